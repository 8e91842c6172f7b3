title: Why the fit keeps the margins
style: proof
minutes: 14
topics: [log-linear model, maximum likelihood, lagrange multipliers, poisson]

symbols:
  {L: real, a1: real, a2: real, a3: real, b1: real, b2: real, b3: real, s: real, t: real, T: positive, R1: positive, R2: positive, R3: positive,
   K: positive, k: positive, u: positive, v: positive, U: positive, V: positive}
sample:
  outline: pick(["ab", "c"], ["ab", "ac"], ["ab", "ac", "bc"], ["ab", "cd"], ["ab", "bc", "d"], ["ab", "bc", "cd"], ["ab", "ac", "ad"], ["abc", "d"])
  letters: model_variables(outline)
given:
  coding: pick("first", "last", "zero")
  counts: integer_table(integer(2, 3), integer(2, 3), 4, 40)
  other: relabel(outline, letters, shuffle("WXYZ"[-len(letters):]))
require:
  - distinct([*rows, *columns])
solve:
  rows: margin(counts, 0)
  columns: margin(counts, 1)
  size: total(counts)
  row_terms: '[a1, a2, a3][:len(rows)]'
  column_terms: '[b1, b2, b3][:len(columns)]'
  row_fits: '[R1, R2, R3][:len(rows)]'
  constraint(xs): sum(xs) if coding == "zero" else xs[0] if coding == "first" else xs[-1]
  linear: '[size*L, *(rows*row_terms), *(columns*column_terms)]'
  kernel: sum(linear) - T
  lagrangian: kernel - s*constraint(row_terms) - t*constraint(column_terms)
  bracketed(xs): paren(constraint(xs)) if coding == "zero" else constraint(xs)
  written: latex_of("\ell - s", bracketed(row_terms), " - t", bracketed(column_terms))
  # T is a function of the parameters, and `inner` is its derivative.
  slope(parameter, inner): diff(lagrangian, parameter) + diff(lagrangian, T)*inner
  by_constant: slope(L, T)
  by_rows: '[slope(parameter, fit) for parameter, fit in zip(row_terms, row_fits)]'
  by_column: slope(column_terms[-1], K)
  margins: model_generators(other)
notation:
  E: k*u*v
  r: k*u*V
  c: k*U*v
  n: k*U*V
  E_ij: E
  T: k*U*V
  e^L: k
  e^(a_i): u
  e^(b_j): v
  n_{i+}: r
  n_{+j}: c
  n_{++}: n
  E_{i+}: r
  E_{+j}: c
  E_{++}: n

text: |
  The counts $n_{ij}$ below are independent Poisson variables, with means $E_{ij}$.
  << table(counts, [latex_of("j = ", j) for j in seq(1, len(columns))], [latex_of("i = ", i) for i in seq(1, len(rows))]) >>
  The independence model is written $\ln E_{ij} = L + a_i + b_j$, with the constraints $<< constraint(row_terms) >> = 0$ and
  $<< constraint(column_terms) >> = 0$. Let $T$ be the sum of all the $E_{ij}$.<% if boxed %> Type a1 for $a_1$, and so on.<% endif %>
parts:
  - ask: Find the log-likelihood $\ell$ of this table, leaving out the terms that hold no parameter. Use $T$ in place of any exponentials, and do not apply the constraints yet.
    open: Find the log-likelihood $\ell$, up to a constant, and show that the data enter it only through their margins.
    answers:
      kernel:
        label: $\ell$
        marks: 2
        vars: [L, T, a1, a2, a3, b1, b2, b3]
        hint: in terms of $L$, $T$, the $a_i$ and the $b_j$
        valid: diff(kernel, L) != 0
        mistakes:
          - value: sum(linear)
            say: The factor $e^{-E_{ij}}$ of each Poisson probability depends on the parameters, so it cannot be left out.
          - value: sum(linear) + T
            say: Check the sign of the exponent in the Poisson probability.
    solution: |
      A cell contributes $n_{ij}\ln E_{ij} - E_{ij} - \ln n_{ij}!$, and the last term holds no parameter. In $\sum n_{ij}(L + a_i + b_j)$, the coefficient of $L$
      is the grand total, that of $a_i$ is the total of row $i$, and that of $b_j$ is the total of column $j$. So
      $$\ell = << terms([*linear, -T]) >>.$$
      The data enter only through their margins.
  - ask: |
      With $\ell$ from (a) and multipliers $s$ and $t$, the Lagrangian is
      $F = << written >>$.
      Find these derivatives. Write $R_i$ for the sum of the $E_{ij}$ in row $i$, and $K$ for their sum in the last column.
    open: Form the Lagrangian, with multipliers $s$ and $t$ for the two constraints. Differentiate it with respect to $L$, each $a_i$ and $<< column_terms[-1] >>$.
    answers:
      by_rows:
        label: $\partial F/\partial a_i$
        marks: 2
        vars: [T, R1, R2, R3, s, t]
        hint: one formula for each $i$, in order
        mistakes:
          - value: rows - row_fits
            say: Differentiate the constraint's term as well.
          - value: by_rows + row_fits
            say: The means in row $i$ depend on $a_i$, so $T$ is not a constant.
      by_column:
        label: $\partial F/\partial << column_terms[-1] >>$
        vars: [T, K, s, t]
        hint: a formula
        mistakes:
          - value: at(by_column, K, T)
            say: Only the means in the last column depend on this parameter.
    solution: |
      <% if not boxed %>The Lagrangian is $F = << written >>$. Write $R_i$ for the sum of the $E_{ij}$ in row $i$, and $K$ for their sum in the last column.<% endif %>
      Since $E_{ij} = e^{L + a_i + b_j}$, its derivative is $E_{ij}$ for each parameter that it contains, and 0 for the others. So $T$ has derivative $T$ for $L$,
      $R_i$ for $a_i$ and $K$ for $<< column_terms[-1] >>$. A multiplier appears only where its constraint contains the parameter:
      $$\frac{\partial F}{\partial L} = << by_constant >>, \qquad \frac{\partial F}{\partial << column_terms[-1] >>} = << terms(columns[-1], -K, by_column - columns[-1] + K) >>,$$
      $$<% for parameter, observed, fit, whole in zip(row_terms, rows, row_fits, by_rows) %>\frac{\partial F}{\partial << parameter >>} = << terms(observed, -fit, whole - observed + fit) >><< tex("." if fit == row_fits[-1] else ", \qquad ") >><% endfor %>$$
  - ask: Use the Lagrangian in (b) to prove that, at the maximum, both multipliers are 0 and the fitted row and column totals equal the observed ones.
    open: {}
    answers:
      margins_proof:
        marks: 3
        blocks:
          whole: The equation for $L$ says that the fitted and observed grand totals agree.
          added: The equations for the $a_i$, added up, make $s$ a multiple of the gap between the grand totals. Those for the $b_j$ do the same for $t$.
          fixed:
            text: Both multipliers are 0.
            after: [whole, added]
          by_row:
            text: The equation for each $a_i$ or $b_j$ reduces to the equality of a fitted total and an observed one.
            after: fixed
        distractors:
          cell: Each cell has an equation of its own, which says that its fitted and observed counts agree.
          design: Poisson sampling fixes the grand total in advance, and this determines the multipliers.
    solution: |
      The equation for $L$ gives $T = << size >>$. The $R_i$ add up to $T$, so adding the equations for the $a_i$ gives
      $<< size >> - T - << diff(-sum(by_rows), s)*s >> = 0$. Hence $s = 0$, and these equations become << listing([latex_of(fit, " = ", observed) for fit, observed in zip(row_fits, rows)]) >>.
      In the same way $t = 0$ and every column total is reproduced, the last one by $K = << columns[-1] >>$. The multipliers vanish because these constraints cost
      nothing: they choose among parameter values that all give the same means.
  - ask: |
      At the maximum, one cell has $E = kuv$, where $k = e^L$, $u = e^{a_i}$ and $v = e^{b_j}$. Let $U$ be the sum of all the $e^{a_i}$, and $V$ that of all the $e^{b_j}$.
      The cell's observed row and column totals are $r$ and $c$, and the grand total is $n$. Use (c) to give a chain from $rc/n$ to $E$.
    open:
      ask: Deduce that each fitted count is its row total times its column total, divided by the grand total.
      solution: |
        Write a cell's fitted count as $kuv$, where $k = e^L$, $u = e^{a_i}$ and $v = e^{b_j}$, and let $U = \sum e^{a_i}$ and $V = \sum e^{b_j}$. The fitted counts add up to
        $kuV$ along its row, $kUv$ down its column and $kUV$ over the table. These equal the observed totals $r$, $c$ and $n$, so
        $$\frac{rc}{n} = \frac{(kuV)(kUv)}{kUV} = kuv.$$
    answers:
      chain:
        marks: 2
        vars: [k, u, v, U, V]
        chain: r*c/n = (k*u*V)*(k*U*v)/(k*U*V) = k*u*v = E
        milestones:
          - ["(k*u*V)*(k*U*v)/(k*U*V)", "k^2*u*v*U*V/(k*U*V)"]
    solution: |
      By (c), each observed total equals the fitted one. Summing $ke^{a_i}e^{b_j}$ along the row gives $r = kuV$, down the column $c = kUv$, and over the table $n = kUV$. So
      $$\frac{rc}{n} = \frac{(kuV)(kUv)}{kUV} = kuv = E.$$
      For example, the top left cell has fitted count $<< rows[0] >> \times << columns[0] >>/<< size >> << approx(rows[0]*columns[0]/size, 2) >>$.
  - ask: |
      A table with << word(len(model_variables(other))) >> variables is fitted by
      $$<< model_formula(other) >>.$$
      Which marginal tables must the fit reproduce<% if boxed %>? Name each by its letters, as in AB, and leave out any that is a margin of another in your list.<% else %>, and why?<% endif %>
    open: {}
    answers:
      margins:
        label: margins
        marks: 2
        names: list(model_variables(other))
        mistakes:
          - value: '{model_variables(other)}'
            say: That would reproduce every cell, which only the saturated model must do.
          - value: set(model_variables(other))
            say: These are reproduced, but each interaction has likelihood equations too.
          - value: model_terms(other)
            say: All these are reproduced, but some are margins of others in your list.
    solution: |
      As in (b), differentiating with respect to a term equates the fitted and observed margins for that term's variables. A term that lies inside another adds
      nothing, since its margin is a sum of the larger one's entries. So the fit reproduces the << listing(tex(list(margins))) >> margins, one for each generator. No equation singles
      out a cell, so the cells themselves need not be reproduced.

examples:
  - given:
      coding: '"last"'
      counts: [[50, 20], [30, 40]]
      other: '{"XY", "XZ"}'
    expect:
      kernel: 140*L + 70*a1 + 70*a2 + 80*b1 + 60*b2 - T
      by_constant: 140 - T
      by_rows: [70 - R1, 70 - R2 - s]
      by_column: 60 - K - t
      margins: '{"XY", "XZ"}'
