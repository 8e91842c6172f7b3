title: Fitting a three-way table by hand
style: computation
minutes: 10
topics: [log-linear model, expected counts, goodness of fit]

symbols: {n: positive, n_X: positive, n_Y: positive, n_Z: positive, n_XY: positive, n_XZ: positive, n_YZ: positive}
stories:
  - {units: Survey replies, X: answer to one question, Y: answer to another, Z: age group}
  - {units: Rejected castings, X: kind of defect, Y: furnace, Z: shift}
  - {units: Seedlings in a forest plot, X: species, Y: type of soil, Z: level of shade}
  - {units: Online orders, X: means of payment, Y: delivery option, Z: region}
sample:
  drawn: relabel(pick(["a", "b", "c"], ["ab", "c"], ["ab", "c"], ["ac", "bc"], ["ac", "bc"]), "abc", shuffle("XYZ"))
  dimensions: shuffle([2, 2, pick(2, 3, 3)])
  # One factor for each generator makes a table that the model fits exactly.
  factors: '[(axes, integer_table(3, 3, 2, 5 if len(drawn) == 3 else 9)) for axes in model_axes(drawn)]'
  smooth(cell): product([weights[cell[axes[0]]][cell[axes[-1]]] for axes, weights in factors])
  # A three-factor contrast changes no two-way margin, and so no fitted count.
  signs: '[shuffle([1, -1, 0][:size]) for size in dimensions]'
  step: integer(4, 13)
given:
  model: drawn
  counts: >-
    [[[smooth([i, j, k]) + step*signs[0][i]*signs[1][j]*signs[2][k] for k in range(dimensions[2])] for j in range(dimensions[1])] for i in range(dimensions[0])]
require:
  - min(counts) >= 5
  - steady_log_sum(2*counts, counts/expected(counts, model_axes(model)), 1)
  - abs(g2(counts, expected(counts, model_axes(model)))/chi2_point(df) - 1) >= 0.05
solve:
  sizes: shape(counts)
  levels: '{letter: size for letter, size in zip("XYZ", sizes)}'
  symbol_of: '{"": n, "X": n_X, "Y": n_Y, "Z": n_Z, "XY": n_XY, "XZ": n_XZ, "YZ": n_YZ}'
  shared: independence(model)[1]
  top: product([symbol_of[term] for term in model])
  formula: top/symbol_of[shared]^(len(model) - 1)
  totals: '{term: margin(counts, *[index("XYZ", letter) for letter in term]) for term in symbol_of}'
  around(i, j, k): '[totals[""], totals.X[i], totals.Y[j], totals.Z[k], totals.XY[i][j], totals.XZ[i][k], totals.YZ[j][k]]'
  first(term): around(0, 0, 0)[index(symbol_of, term)]
  fitted: >-
    [[at(formula, [n, n_X, n_Y, n_Z, n_XY, n_XZ, n_YZ], around(i, j, k)) for j in range(sizes[1])] for k in range(sizes[2]) for i in range(sizes[0])]
  observed: '[row for layer in layers(counts, 2) for row in layer]'
  # Ten places are ample, and a plain number is far quicker to draw and mark than a sum of logarithms.
  statistic: round(g2(observed, fitted), 10)
  df: residual_df(model, levels)
  verdict: '"reject" if statistic > chi2_point(df) else "retain"'
  header: '[tex("Z"), tex("X"), *[latex_of("Y = ", j) for j in seq(1, sizes[1])]]'
  shown(value): value if is_whole(value) else dec(value, 3)

text: |
  << story.units >> are classified by << story.X >> ($X$), << story.Y >> ($Y$) and << story.Z >> ($Z$). The log-linear model $<< model_name(model) >>$ is to be
  fitted to the counts $n_{ijk}$.
  << layered_table(header, counts) >>
parts:
  - ask: |
      Give a formula for the fitted count of a cell. Write $n$ for the grand total, and name the cell's other totals by the variables that are not summed over:
      $n_X = n_{i++}$, $n_{XY} = n_{ij+}$, and likewise $n_Y$, $n_Z$, $n_{XZ}$ and $n_{YZ}$.
    open: Say what the model assumes, and derive a formula for its fitted counts in terms of the margins.
    answers:
      formula:
        label: $\hat E_{ijk}$
        marks: 2
        vars: [n, n_X, n_Y, n_Z, n_XY, n_XZ, n_YZ]
        hint: type `n_XY` for $n_{XY}$
        valid: true
        mistakes:
          - value: top/n
            when: len(model) == 3
            say: Check the power of $n$. The fitted counts must add up to $n$.
          - value: top/n
            when: shared != ""
            say: The independence holds within each level of one variable, so the grand total is the wrong divisor.
          - value: top/n^2
            when: len(model) == 2
            say: That is not on the scale of a count. The fitted counts must add up to $n$.
    solution: |
      <% if not boxed %>Name a total by the variables that are not summed over, as in $n_X = n_{i++}$ and $n_{XY} = n_{ij+}$.<% endif %>
      The model says that << independence_text(*independence(model)) >>.
      <% if shared == "" %>
      A cell's probability is then the product of << word(len(model)) >> marginal probabilities, each estimated by a total divided by $n$. Multiplying by $n$ gives
      <% else %>
      Each level of $<< shared >>$ is then a two-way table under independence, fitted by row total times column total over that table's own total:
      <% endif %>
      $$\hat E_{ijk} = << formula >>.$$
  - ask: Use (a) to find the fitted counts, laid out like the observed ones.
    open: Find the fitted counts<% if not is_whole(fitted) %>, to 3 decimal places<% endif %>.
    answers:
      fitted:
        label: $\hat E_{ijk}$
        kind: matrix
        marks: 4
        # This admits three decimal places, as `dp` would, but prints a whole count as 27 and not 27.000.
        tolerance: 0.0005
        hint: row by row, with ; between rows, to 3 d.p. if not whole
        valid: min(fitted) > 0
    solution: |
      The first cell has << listing([latex_of(symbol_of[term], " = ", first(term)) for term in [*model, shared]]) >>, so its fitted count is
      $<< join([first(term) for term in model], " \times ") >>/<< first(shared) >><% if len(model) == 3 %>^2<% endif %> << approx(fitted[0][0], 3) >>$. The whole table is:
      << table([[place // sizes[0] + 1, place % sizes[0] + 1, *[shown(value) for value in row]] for place, row in enumerate(fitted)], header) >>
      As a check, it has the same << listing(tex(list(model))) >> margins as the data.
  - ask: |
      Use (b) to test the model against the saturated model at the 5% level, by the likelihood-ratio statistic $G^2$<% if not boxed %>, to 1 decimal place<% endif %>.
      The upper 5% points of $\chi^2$ are:
      << table([dec(chi2_point(seq(1, 8)), 3)], ["df", *seq(1, 8)], ["point"]) >>
    open: {}
    answers:
      statistic:
        label: $G^2$
        marks: 2
        dp: 1
        valid: statistic > 0
        mistakes:
          - value: statistic/2
            say: The factor 2 is missing.
      df:
        label: df
        valid: is_whole(df) and 1 <= df <= 8
        mistakes:
          - value: df + 1
            say: Count the constant among the model's parameters.
      verdict:
        options: {reject: Reject the model., retain: Do not reject the model.}
    solution: |
      Summing over the cells,
      $$G^2 = 2\sum n_{ijk}\ln\frac{n_{ijk}}{\hat E_{ijk}} = 2\left(<< observed[0][0] >>\ln << frac(observed[0][0], shown(fitted[0][0])) >> + \cdots +
      << observed[-1][-1] >>\ln << frac(observed[-1][-1], shown(fitted[-1][-1])) >>\right) << approx(statistic, 1) >>.$$
      The constant and the terms << listing(tex(list(model_terms(model)))) >> have
      $<< terms([1, *[term_parameters(term, levels) for term in model_terms(model)]]) >> = << parameter_count(model, levels) >>$ free parameters, so the
      << product(sizes) >> cells leave << df >> degrees of freedom. The statistic is << "above" if verdict == "reject" else "below" >> the 5% point,
      $<< dec(chi2_point(df), 3) >>$, so the model is << "rejected" if verdict == "reject" else "not rejected" >>.
  - ask: How are the fitted counts of the model $[XY, XZ, YZ]$ found?
    open: Why does the method of (a) fail for the model $[XY, XZ, YZ]$, and how is that model fitted?
    answers:
      method:
        options:
          iterate: By rescaling a table to each two-way margin in turn, until it settles
          ratio: By dividing the product of the two-way totals by that of the one-way totals
          average: By averaging the fits of the three models of conditional independence
          copy: By copying the observed counts, since every pair of variables interacts
        value: iterate
        mistakes:
          - value: ratio
            say: That formula does not in general reproduce the two-way margins, as the fit must.
          - value: copy
            say: Without the three-factor term the model is not saturated.
    solution: |
      The fit must reproduce all three two-way margins. The model states no independence by which to factorise a cell's probability, and it has no closed form.
      Iterative proportional fitting starts from a table of ones and rescales it to each margin in turn, until it converges.

examples:
  - given:
      model: '{"XZ", "YZ"}'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      formula: n_XZ*n_YZ/n_Z
      fitted: [[72.479, 163.521], [9.521, 21.479], [104.167, 190.833], [20.833, 38.167]]
      statistic: 11.666
      df: 2
      verdict: reject
  - given:
      model: '{"X", "Y", "Z"}'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      formula: n_X*n_Y*n_Z/n^2
      fitted: [[76.101, 152.203], [12.899, 25.797], [100.899, 201.797], [17.101, 34.203]]
      statistic: 16.318
      df: 4
  - given:
      model: '{"XY", "Z"}'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      formula: n_XY*n_Z/n
      fitted: [[81.691, 146.614], [7.309, 31.386], [108.309, 194.386], [9.691, 41.614]]
      statistic: 5.581
      df: 3
      verdict: retain
