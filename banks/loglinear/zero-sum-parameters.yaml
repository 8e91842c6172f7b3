title: Parameters that sum to zero
style: proof
minutes: 16
topics: [log-linear model, constraints, saturated model, odds ratio]

symbols: {I: natural, J: natural, L: real, m: real, u: real, v: real}
sample:
  height: integer(2, 3)
  width: integer(2, 3)
  closed(xs): '[*xs, -sum(xs)]'
  inner: '[closed(row) for row in integer_table(height - 1, width - 1, -1, 1)]'
  across: closed(integers(width - 1, -1, 1))
  powers: '[row + down + across for row, down in zip(closed(inner), closed(integers(height - 1, -2, 2)))]'
given:
  cells: 2^(powers - min(powers) + integer(0, 2))
  theta: pick(4, 9, 16, 25, 36, 81, 256, 625)^pick(1, -1)
  row_summary: pick("mean", "sum")
  column_summary: pick("mean", "sum")
require:
  - max(abs(inner)) > 0 and max(abs(across)) > 0 and max(cells) <= 512
  - any(effect != 0 for effect in row_effects)
solve:
  logs: expand_logs(ln(cells))
  row_means: '[mean(row) for row in logs]'
  column_means: '[mean(column) for column in transpose(logs)]'
  constant: mean(row_means)
  row_effects: row_means - constant
  column_effects: column_means - constant
  row_divisor: J if row_summary == "sum" else 1
  column_divisor: I if column_summary == "sum" else 1
  row_mean: u/row_divisor
  column_mean: v/column_divisor
  leftover(cell, down, across): >-
    at(at(cell_formula, [m, L, u, v], [cell, constant, (constant + down)*row_divisor, (constant + across)*column_divisor]), [I, J], shape(cells))
  interactions: '[[leftover(cell, down, across) for cell, across in zip(row, column_effects)] for row, down in zip(logs, row_effects)]'
  two_by_two: expand_logs(ln(theta)/4)
notation:
  A: 0
  B: 0
  D: 0
  M: I*J*L
  sum m_{ij}: M
  sum lambda^X_i: A
  sum lambda^Y_j: B
  sum lambda^{XY}_{ij}: D

text: |
  A table with $I$ rows and $J$ columns has expected counts $E_{ij}$. The saturated model for $m_{ij} = \ln E_{ij}$ is
  $$m_{ij} = L + \lambda^X_i + \lambda^Y_j + \lambda^{XY}_{ij},$$
  where each term sums to 0 over each of its indices.
parts:
  - ask: |
      Write $M$ for the sum of all the $m_{ij}$, and $A$, $B$ and $D$ for the sums of all the $\lambda^X_i$, all the $\lambda^Y_j$ and all the
      $\lambda^{XY}_{ij}$. Prove that $L$ is the mean of the $m_{ij}$, by a chain from $M/(IJ)$ to $L$ with a step that shows how $A$, $B$ and $D$ enter.
    open: Prove that $L$ is the mean of all the $m_{ij}$.
    answers:
      grand_mean:
        marks: 2
        vars: [I, J, L]
        chain: M/(I*J) = (I*J*L + J*A + I*B + D)/(I*J) = I*J*L/(I*J) = L
        milestones:
          - ["(I*J*L + J*A + I*B + D)/(I*J)", "L + A/I + B/J + D/(I*J)", "L + (J*A + I*B + D)/(I*J)", "L + J*A/(I*J) + I*B/(I*J) + D/(I*J)",
             "I*J*L/(I*J) + J*A/(I*J) + I*B/(I*J) + D/(I*J)"]
    solution: |
      Add the model over all $IJ$ cells. The constant appears in every cell, each $\lambda^X_i$ in the $J$ cells of its row, and each $\lambda^Y_j$ in the
      $I$ cells of its column. So
      $$\sum_{i,j} m_{ij} = IJL + J\sum_i\lambda^X_i + I\sum_j\lambda^Y_j + \sum_{i,j}\lambda^{XY}_{ij}.$$
      The constraints make the three sums on the right 0, and dividing by $IJ$ gives the result.
      <% if boxed %>As a chain, $M/(IJ) = (IJL + JA + IB + D)/(IJ) = L$.<% endif %>
  - ask: Prove that $\lambda^X_i$ is the mean of the $m_{ij}$ in row $i$, minus $L$.
    open:
      then: State the matching result for $\lambda^Y_j$.
    answers:
      row_proof:
        marks: 2
        blocks:
          average: The mean of the $m_{ij}$ in row $i$ is the sum of the averages, over $j$, of the model's four terms.
          stay: The terms $L$ and $\lambda^X_i$ do not depend on $j$, so averaging over $j$ leaves them as they are.
          vanish: The terms $\lambda^Y_j$ and $\lambda^{XY}_{ij}$ sum to 0 over $j$, so their averages over $j$ are 0.
          done:
            text: The mean of the $m_{ij}$ in row $i$ is $L + \lambda^X_i$.
            after: [average, stay, vanish]
        distractors:
          own: The terms $\lambda^X_i$ sum to 0, so they average to 0 along row $i$.
          each: The constraints make every $\lambda^{XY}_{ij}$ in row $i$ equal to 0.
    solution: |
      Averaging the model along row $i$ leaves $L$ and $\lambda^X_i$ alone, since neither depends on $j$, and removes $\lambda^Y_j$ and $\lambda^{XY}_{ij}$, which
      sum to 0 over $j$. So the row's mean is $L + \lambda^X_i$, as required. In the same way, $\lambda^Y_j$ is the mean of column $j$, minus $L$.
  - ask: >-
      A cell has $m_{ij} = m$. The $m_{ij}$ in its row have << row_summary >> $u$, and those in its column have << column_summary >> $v$.
      Use (b) to find its interaction term.
    open: {}
    answers:
      cell_formula:
        label: $\lambda^{XY}_{ij}$
        marks: 2
        value: m - row_mean - column_mean + L
        vars: [I, J, L, m, u, v]
        valid: true
        mistakes:
          - value: m - L - row_mean - column_mean
            say: A row's or a column's mean is not its main effect. Each mean also contains the constant.
          - value: m - row_mean - column_mean
            say: The constant is in both means, so this removes it too often.
          - value: m - u/(I if row_summary == "sum" else 1) - v/(J if column_summary == "sum" else 1) + L
            when: '"sum" in [row_summary, column_summary]'
            say: Check how many cells there are in one row, and how many in one column.
    solution: |
      A row has $J$ cells and a column has $I$. By (b), the main effects are $<< row_mean >> - L$ and $<< column_mean >> - L$. The interaction is what the other terms leave over:
      $$\lambda^{XY}_{ij} = m - L - \left(<< row_mean >> - L\right) - \left(<< column_mean >> - L\right) = << terms(m, -row_mean, -column_mean, L) >>.$$
  - ask: |
      Use (a), (b) and (c) to find all the parameters for these expected counts.<% if boxed %> Give them exactly, typing a multiple of $\ln 2$ with brackets, as in `(3/7)ln(2)`.<% endif %>
      << table(cells, [latex_of("Y = ", j) for j in seq(1, len(cells[0]))], [latex_of("X = ", i) for i in seq(1, len(cells))]) >>
    open: {}
    answers:
      constant:
        label: $L$
        valid: constant > 0
        mistakes:
          - value: ln(mean(flatten(cells)))
            say: That is the logarithm of the mean count. Take logarithms first, and then average.
      row_effects:
        label: $\lambda^X_i$
        valid: between(row_effects, -oo, oo)
        mistakes:
          - value: row_means
            say: Those are the rows' means, which still contain the constant.
      column_effects:
        label: $\lambda^Y_j$
        valid: between(column_effects, -oo, oo)
        mistakes:
          - value: column_means
            say: Those are the columns' means, which still contain the constant.
      interactions:
        label: $\lambda^{XY}_{ij}$
        kind: matrix
        marks: 2
    solution: |
      In units of $\ln 2$, the logarithms and their means are:
      << table([[*row, mean(row)] for row in [*logs, column_means]]/ln(2), [*[latex_of("Y = ", j) for j in seq(1, len(cells[0]))], "mean"],
               [*[latex_of("X = ", i) for i in seq(1, len(cells))], "mean"]) >>
      The grand mean is $L = << constant >>$. Taking it from the row means gives $\lambda^X = << point(row_effects) >>$, and from the column means
      $\lambda^Y = << point(column_effects) >>$. Each cell minus its row and column means, plus the grand mean, gives
      $$\lambda^{XY} = << matrix(interactions/ln(2)) >>\ln 2.$$
      As a check, every row and every column of this matrix sums to 0.
  - ask: Another table is $2 \times 2$, with odds ratio $E_{11}E_{22}/(E_{12}E_{21}) = << theta >>$. Find its $\lambda^{XY}_{11}$.
    open: {}
    answers:
      two_by_two:
        label: $\lambda^{XY}_{11}$
        mistakes:
          - value: ln(theta)
            say: That holds under corner-point constraints. Here all four interaction terms contribute to the log odds ratio.
          - value: ln(theta)/2
            say: Count the interaction terms in $m_{11} - m_{12} - m_{21} + m_{22}$ again.
    solution: |
      In the log odds ratio $m_{11} - m_{12} - m_{21} + m_{22}$, the constant and the main effects cancel. The constraints give
      $\lambda^{XY}_{11} = \lambda^{XY}_{22} = -\lambda^{XY}_{12} = -\lambda^{XY}_{21}$, so what remains is $4\lambda^{XY}_{11}$. Hence
      $\lambda^{XY}_{11} = \frac14\ln << theta >> = << two_by_two >>$.

examples:
  - given:
      cells: [[32, 4], [2, 4]]
      theta: 16
      row_summary: '"mean"'
      column_summary: '"mean"'
    expect:
      cell_formula: m - u - v + L
      constant: 5*ln(2)/2
      row_effects: [ln(2), -ln(2)]
      column_effects: [ln(2)/2, -ln(2)/2]
      interactions: [[ln(2), -ln(2)], [-ln(2), ln(2)]]
      two_by_two: ln(2)
