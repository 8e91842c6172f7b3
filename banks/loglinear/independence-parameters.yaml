title: Parameters of the independence model
style: computation
minutes: 13
topics: [log-linear model, constraints, independence, maximum likelihood]

symbols:
  {u: positive, v: positive, w: positive, n: positive, r1: positive, r2: positive, r3: positive, c1: positive, c2: positive, c3: positive}
stories:
  - {units: Calls to a help desk, x: the product concerned, y: the team that answered}
  - {units: Beetles caught in a survey, x: species, y: type of trap}
  - {units: Library loans, x: branch, y: type of item}
  - {units: Flaws found in rolls of cloth, x: loom, y: kind of flaw}
sample:
  down: subset([1, 2, 3, 4, 6], integer(2, 3))
  across: subset([1, 2, 3, 4, 6], integer(2, 3))
  contrast(size): '[1, -1] if size == 2 else shuffle([1, 1, -2])'
given:
  coding: pick("first", "last", "zero")
  counts: pick(4, 6, 8, 9, 12)*outer(down, across) + pick(-3, -2, -1, 1, 2, 3)*outer(contrast(len(down)), contrast(len(across)))
require:
  - min(counts) >= 2 and total(counts) <= 600
solve:
  rows: margin(counts, 0)
  columns: margin(counts, 1)
  size: total(counts)
  base: 0 if coding == "first" else -1
  reference: (1, 1) if coding == "first" else shape(counts)
  shown: 2 if coding == "first" else 1
  # The level, or the average of the levels, from which an effect is measured.
  origin(xs): mean(ln(xs)) if coding == "zero" else ln(xs[base])
  column: '[u, v, w][:len(rows)]'
  rs: '[r1, r2, r3][:len(rows)]'
  cs: '[c1, c2, c3][:len(columns)]'
  effect_formula: ln(column[shown - 1]) - origin(column)
  constant_formula: origin(rs) + origin(cs) - ln(n)
  constant: expand_logs(at(constant_formula, [n, *rs, *cs], [size, *rows, *columns]))
  effects(totals): expand_logs(ln(totals) - origin(totals)) if coding == "zero" else ln(totals/totals[base])
  row_effects: effects(rows)
  column_effects: effects(columns)
  fitted: rows[0]*columns[0]/size

text: |
  << story.units >> are classified by << story.x >>, $X$, and << story.y >>, $Y$.
  << table(counts, [latex_of("Y = ", j) for j in seq(1, len(columns))], [latex_of("X = ", i) for i in seq(1, len(rows))]) >>
  The counts are Poisson, and their means $E_{ij}$ follow the independence model
  $$<< model_formula(["X", "Y"]) >>,$$
  where each main effect <% if coding == "zero" %>sums to 0 over its levels<% else %>is 0 at its << coding >> level<% endif %>.
parts:
  - ask: Write << listing(column) >> for the means $E_{i1}$ in the first column, from the top. Express $\lambda^X_{<< shown >>}$ in terms of these alone.
    open:
      ask: Express $\lambda$ and $\lambda^X_i$ in terms of the $E_{ij}$.
      solution: |
        Down the first column $\ln E_{i1} = \lambda + \lambda^Y_1 + \lambda^X_i$, and only the last term changes.
        <% if coding == "zero" %>
        That term averages to 0, so $\lambda^X_i = \ln E_{i1} - \frac{1}{<< len(rows) >>}\sum_s\ln E_{s1}$, and any other column would do as well.
        Averaging over all the cells removes both main effects, so $\lambda = \frac{1}{<< len(rows)*len(columns) >>}\sum_{i,j}\ln E_{ij}$.
        <% else %>
        That term is 0 in the << coding >> row, so $\lambda^X_i = \ln(E_{i1}/E_{<< join([reference[0], 1]) >>})$, and any other column would do as well.
        In the << "top left" if coding == "first" else "bottom right" >> cell both main effects are 0, so $\lambda = \ln E_{<< join(reference) >>}$.
        <% endif %>
    answers:
      effect_formula:
        label: $\lambda^X_{<< shown >>}$
        vars: [u, v, w]
        hint: a formula
        mistakes:
          - value: ln(column[shown - 1])
            say: That logarithm also contains the constant and the column's effect. Compare the rows to remove them.
          - value: ln(column[shown - 1]) - ln(mean(column))
            say: That uses the logarithm of the mean count, which neither kind of constraint leads to.
      constant_is:
        ask: What is $\lambda$?
        options:
          first: The logarithm of the top left $E_{ij}$
          last: The logarithm of the bottom right $E_{ij}$
          zero: The mean of the logarithms of the $E_{ij}$
          pooled: The logarithm of the mean of the $E_{ij}$
        value: coding
    solution: |
      Down the first column $\ln E_{i1} = \lambda + \lambda^Y_1 + \lambda^X_i$, and only the last term changes.
      <% if coding == "zero" %>
      That term averages to 0, so the mean of these logarithms is $\lambda + \lambda^Y_1$. Subtracting it,
      $$\lambda^X_1 = \ln u - \tfrac{1}{<< len(rows) >>}(<< terms(ln(column)) >>).$$
      Averaging $\ln E_{ij}$ over all the cells removes both main effects, and leaves $\lambda$.
      <% else %>
      That term is 0 in the << coding >> row, so $\lambda^X_{<< shown >>} = << ln(column[shown - 1]) >> - << ln(column[base]) >>$. In the
      << "top left" if coding == "first" else "bottom right" >> cell both main effects are 0, so the logarithm of its mean is $\lambda$.
      <% endif %>
  - ask: |
      Write << listing(rs) >> for the row totals, << listing(cs) >> for the column totals and $n$ for the grand total. Find a formula for the maximum
      likelihood estimate $\hat\lambda$, leaving $n$ as it is. Then evaluate it, and the estimates of the main effects at every level, including any that are 0.
      Bracket fractions and logarithms, as in `(1/5)ln(7)`.
    open: Derive the maximum likelihood estimates of all the parameters from the margins, and evaluate them.
    answers:
      constant_formula:
        label: $\hat\lambda$, formula
        vars: [n, r1, r2, r3, c1, c2, c3]
        hint: type r1 for $r_1$
        valid: true
        mistakes:
          - value: origin(rs) + origin(cs)
            say: A fitted count is not just the product of its two totals. The grand total is missing.
          - value: ln(rs[-1 - base]*cs[-1 - base]/n)
            say: That takes the << "last" if coding == "first" else "first" >> levels as the reference. Read the constraints again.
          - value: origin(rs) + origin(cs) - ln(n)/len(cs)
            when: coding == "zero"
            say: The average of a constant over the columns is that constant, not a fraction of it.
      constant:
        label: $\hat\lambda$, value
        mistakes:
          - value: mean(flatten(ln(counts))) if coding == "zero" else ln(counts[base][base])
            say: That uses the observed counts. The parameters describe the fitted counts.
          - value: constant + ln(size)
            say: A fitted count is not just the product of its two totals. The grand total is missing.
      row_effects:
        label: $\hat\lambda^X_i$
        marks: 1.5
        mistakes:
          - value: ln(rows/rows[-1 - base])
            say: Those are measured from the << "last" if coding == "first" else "first" >> level. Read the constraints again.
      column_effects:
        label: $\hat\lambda^Y_j$
        marks: 1.5
        mistakes:
          - value: ln(columns/columns[-1 - base])
            say: Those are measured from the << "last" if coding == "first" else "first" >> level. Read the constraints again.
    solution: |
      With row totals $r_i$, column totals $c_j$ and grand total $n$, the fitted counts are $\hat E_{ij} = r_ic_j/n$, so $\ln\hat E_{ij} = \ln r_i + \ln c_j - \ln n$. Here the row totals are << rows >>, the column totals are
      << columns >>, and $n = << size >>$.
      <% if coding == "zero" %>
      Average over the cells. The constant $\ln n$ averages to itself, so
      $$\hat\lambda = \tfrac{1}{<< len(rows) >>}(<< terms(ln(rs)) >>) + \tfrac{1}{<< len(columns) >>}(<< terms(ln(cs)) >>) - \ln n,$$
      which is $<< constant >>$. In a main effect $\ln n$ and the other variable's totals cancel, leaving the logarithm of a total minus the mean of those logarithms:
      <% else %>
      At the reference cell,
      $$\hat\lambda = \ln\frac{<< rs[base] >><< cs[base] >>}{n} = \ln\frac{<< rows[base] >> \times << columns[base] >>}{<< size >>} = << ln(rows[base]*columns[base]/size) >>.$$
      In a main effect $n$ and the other variable's total cancel, leaving $\ln(r_i/<< rs[base] >>)$ and $\ln(c_j/<< cs[base] >>)$:
      <% endif %>
      $$\hat\lambda^X = << point(row_effects) >>,$$
      $$\hat\lambda^Y = << point(column_effects) >>.$$
  - ask: Find the fitted count in the top left cell.
    open:
      then: What would change under << "corner-point" if coding == "zero" else "sum-to-zero" >> constraints, and why?
    answers:
      fitted:
        label: $\hat E_{11}$
        mistakes:
          - value: counts[0][0]
            say: That is the observed count, which only the saturated model is sure to reproduce.
      other_coding:
        ask: The model is refitted with << "corner-point" if coding == "zero" else "sum-to-zero" >> constraints. What changes?
        options:
          parameters: The parameter estimates, but not the fitted counts
          counts: The fitted counts, but not the parameter estimates
          both: Both the parameter estimates and the fitted counts
          neither: Neither the parameter estimates nor the fitted counts
        value: parameters
    solution: |
      $\hat E_{11} = << rows[0] >> \times << columns[0] >>/<< size >> = << fitted >>$, which is also $\exp(\hat\lambda + \hat\lambda^X_1 + \hat\lambda^Y_1)$.
      Constraints only choose one of many ways to write the same means. Changing them alters the estimates, by moving constants between $\lambda$ and the main effects, but leaves every fitted count as it was.

examples:
  - given:
      coding: '"last"'
      counts: [[50, 20], [30, 40]]
    expect:
      constant: ln(30)
      row_effects: [0, 0]
      column_effects: [ln(4/3), 0]
      fitted: 40
  - given:
      coding: '"zero"'
      counts: [[50, 20], [30, 40]]
    expect:
      constant: ln(1200)/2
      row_effects: [0, 0]
      column_effects: [ln(4/3)/2, -ln(4/3)/2]
      fitted: 40
