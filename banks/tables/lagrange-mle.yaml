title: Where the expected counts come from
style: proof
minutes: 19
topics: [maximum likelihood, lagrange multipliers, independence]

symbols: {r1: "(0, 1)", r2: "(0, 1)", c1: "(0, 1)", c2: "(0, 1)", c3: "(0, 1)", lambda: real, mu: real}
stories:
  - {units: patients, r1: Tablets, r2: Injections, c1: Better, c2: Unchanged, c3: Worse}
  - {units: library loans, r1: Adult, r2: Child, c1: Fiction, c2: Non-fiction, c3: Audio}
  - {units: beetles, r1: Male, r2: Female, c1: Green, c2: Bronze, c3: Black}
sample:
  size: pick(2, 3)
  shift: integers(size - 1, -6, 6)
  base: pick(4, 5, 10)*outer(integers(2, 1, 3), integers(size, 1, 4))
given:
  counts: base + outer([1, -1], [*shift, -sum(shift)])
  row: integer(1, 2)
  column: integer(1, size)
  fixed: pick("row", "column")
require:
  - min(counts) >= 2 and counts != base
solve:
  rs: '[r1, r2]'
  cs: '[c1, c2, c3][:len(counts[0])]'
  rows: margin(counts, 0)
  columns: margin(counts, 1)
  size_of_sample: total(counts)
  loglik: sum(rows*ln(rs)) + sum(columns*ln(cs))
  lagrangian: loglik - lambda*(sum(rs) - 1) - mu*(sum(cs) - 1)
  unknown: cs[column - 1] if fixed == "row" else rs[row - 1]
  derivative: diff(lagrangian, unknown)
  row_shares: rows/size_of_sample
  column_shares: columns/size_of_sample
  fitted: size_of_sample*outer(row_shares, column_shares)
  cells: '[(count, r, c) for line, r in zip(counts, rs) for count, c in zip(line, cs)]'
  added(pieces): join([join(piece) for piece in pieces], " + ")
  reduced: terms([*(rows*ln(rs)), *(columns*ln(cs))])
  free: '"column" if fixed == "row" else "row"'
  share: tex("c_j" if fixed == "row" else "r_i")
  free_total: tex("n_{+j}" if fixed == "row" else "n_{i+}")
notation:
  l: << loglik >>
  n11: << counts[0][0] >>
  n12: << counts[0][1] >>
  n13: << counts[0][-1] >>
  n21: << counts[1][0] >>
  n22: << counts[1][1] >>
  n23: << counts[1][-1] >>
  sum n_{ij} ln(r_i c_j): l

text: |
  One multinomial sample of << story.units >> gives these counts $n_{ij}$.
  << table(counts, [story.c1, story.c2, story.c3][:len(cs)], [story.r1, story.r2]) >>
  Under independence, cell $(i, j)$ has probability $r_ic_j$, where $\sum r_i = 1$ and $\sum c_j = 1$. Let $\ell$ be the log-likelihood, without the multinomial
  coefficient.<% if boxed %> Type $\ell$, $r_1$, $c_1$, $\lambda$ and $\mu$ as l, r1, c1, lambda and mu.<% endif %>
parts:
  - answers:
      reduction:
        ask: |
          Give a chain that starts from $\ell$, writes it cell by cell for this table, and ends with one multiple of each of << listing(ln([*rs, *cs])) >>.
          Do not use the constraints yet.
        marks: 2
        vars: [r1, r2, c1, c2, c3]
        chain: >-
          l = << added([[count, " ln(", r, "*", c, ")"] for count, r, c in cells]) >>
          = << added([[count, "(ln(", r, ") + ln(", c, "))"] for count, r, c in cells]) >>
          = << loglik >>
        milestones:
          - - << added([[count, " ln(", r, "*", c, ")"] for count, r, c in cells]) >>
            - << added([[count, "(ln(", r, ") + ln(", c, "))"] for count, r, c in cells]) >>
            - << added([[count, " ln(", r, ") + ", count, " ln(", c, ")"] for count, r, c in cells]) >>
            - ln(<< join([join(["(", r, "*", c, ")^", count]) for count, r, c in cells], "*") >>)
    open:
      ask: Prove that $\ell$ depends on the counts only through the row totals $n_{i+}$ and the column totals $n_{+j}$.
      solution: |
        The likelihood is proportional to $\prod (r_ic_j)^{n_{ij}}$. In its logarithm each $\ln r_i$ collects the counts in its row, and each $\ln c_j$ those in its column:
        $$\ell = \sum_{i,j} n_{ij}(\ln r_i + \ln c_j) = \sum_i n_{i+}\ln r_i + \sum_j n_{+j}\ln c_j.$$
    solution: |
      The likelihood is proportional to $\prod (r_ic_j)^{n_{ij}}$, so $\ell = \sum n_{ij}\ln(r_ic_j) = \sum n_{ij}(\ln r_i + \ln c_j)$. Each $\ln r_i$ collects the counts in its row, and
      each $\ln c_j$ those in its column:
      $$\ell = << reduced >>.$$
      Only the margins of the table remain.
  - ask: |
      Form the Lagrangian $L$ from (a), with multiplier $\lambda$ for the $r_i$ and $\mu$ for the $c_j$. For each constraint, subtract its
      multiplier times (sum − 1). Write $L$ out in full, and find $\partial L/\partial << unknown >>$.
    answers:
      lagrangian:
        label: $L$
        vars: [r1, r2, c1, c2, c3, lambda, mu]
        hint: a formula
        valid: diff(lagrangian, r1) != 0
        mistakes:
          - value: loglik
            say: The constraints are missing. Without them $\ell$ just rises with every probability.
          - value: 2*loglik - lagrangian
            say: The constraint terms have been added. The convention here is to subtract them.
      derivative:
        label: $\partial L/\partial << unknown >>$
        vars: [r1, r2, c1, c2, c3, lambda, mu]
        hint: a formula
        mistakes:
          - value: diff(loglik, unknown)
            say: That differentiates $\ell$ alone. The constraint term contributes too.
    open:
      ask: From (a), form a Lagrangian for maximising $\ell$, and find its stationarity conditions.
      solution: |
        With one multiplier for each constraint, $L = \ell - \lambda(\sum r_i - 1) - \mu(\sum c_j - 1)$. Each probability appears in one logarithm and one
        constraint, so the conditions are the two constraints and, for every $i$ and $j$,
        $$\frac{\partial L}{\partial r_i} = \frac{n_{i+}}{r_i} - \lambda = 0, \qquad \frac{\partial L}{\partial c_j} = \frac{n_{+j}}{c_j} - \mu = 0.$$
    solution: |
      There is one term for each constraint:
      $$L = \ell - \lambda(<< terms(*rs, -1) >>) - \mu(<< terms(*cs, -1) >>),$$
      with $\ell$ as in (a). Each probability appears in one logarithm and one constraint, so
      $$\frac{\partial L}{\partial << unknown >>} = << terms(diff(loglik, unknown), -mu if fixed == "row" else -lambda) >>.$$
  - answers:
      argument:
        ask: Build the argument that leads from (b) to the maximum likelihood estimates of the $r_i$.
        marks: 2
        blocks:
          stationary: At a stationary point of $L$, the data fix each product $\lambda r_i$.
          add:
            text: The data fix the sum of the $\lambda r_i$ over the rows.
            after: stationary
          constraint: The $r_i$ add up to 1.
          multiplier:
            text: The data fix $\lambda$.
            after: [add, constraint]
          back:
            text: Division by $\lambda$ gives each $r_i$, and the point is a maximum because $\ell$ is concave.
            after: multiplier
        distractors:
          unconstrained: At the maximum each $\partial\ell/\partial r_i$ is 0, since the $r_i$ can vary separately.
          unit: A multiplier equals the total that its constraint fixes, so $\lambda = 1$.
          saturated: Each product $r_ic_j$ is estimated by its own cell's share of the sample.
      multipliers:
        ask: Find both multipliers for this table.
        label: $\lambda, \mu$
        value: '[size_of_sample, size_of_sample]'
        mistakes:
          - value: '[1, 1]'
            say: It is the probabilities that add up to 1. Add the stationarity equations to find each multiplier.
          - value: -multipliers
            say: Check the sign. The constraint terms are subtracted from $\ell$.
    open: Solve the conditions in (b) for the multipliers and the maximum likelihood estimates, and say why this is a maximum.
    solution: |
      At a stationary point $n_{i+}/r_i - \lambda = 0$, so $\lambda r_i = n_{i+}$. Adding over $i$ and using $\sum r_i = 1$ gives $\lambda = n = << size_of_sample >>$, so
      $\hat r_i = n_{i+}/n$. In the same way $\mu = << size_of_sample >>$ and $\hat c_j = n_{+j}/n$. As $\ell$ is concave and the constraints are linear, this
      stationary point is the maximum.
  - answers:
      homogeneity:
        ask: |
          Suppose instead that the << fixed >> totals were fixed in advance, and that every << fixed >> has the same probabilities $<< share >>$ of falling in
          each << free >>. Prove that the estimates of the $<< share >>$ are those that the method of (c) gives.
        marks: 2
        blocks:
          independent: The << fixed >>s are independent multinomial samples, so their log-likelihoods add.
          collect:
            text: The whole log-likelihood is the part of $\ell$ that involves the $<< share >>$.
            after: independent
          single: The only constraint is $\sum << share >> = 1$.
          same:
            text: The stationarity equations for the $<< share >>$, and their solution, are those for a single sample.
            after: [collect, single]
        distractors:
          separate: Each << fixed >> has its own unknown probabilities, so each needs its own multiplier.
          both: Fixing the << fixed >> totals also fixes the << free >> totals.
    open:
      ask: |
        Suppose instead that the << fixed >> totals were fixed in advance, and that every << fixed >> has the same probabilities $<< share >>$ of falling in
        each << free >>. Prove that their estimates are the same as in (c).
    solution: |
      The << fixed >>s are independent multinomials with common probabilities, so the log-likelihood is
      $\sum_{i,j} n_{ij}\ln << share >> = \sum << free_total >>\ln << share >>$. This is the part of $\ell$ that involves the $<< share >>$, and it has the one constraint
      $\sum << share >> = 1$. The argument of (c) applies unchanged: the multiplier is $n$, and the estimates are $<< free_total >>/n$. So the two sampling
      schemes lead to the same expected counts.
  - ask: For the original sample, use (c) to find the estimates and the expected counts.
    answers:
      row_shares:
        label: the $\hat r_i$
        valid: between(row_shares, 0, 1)
      column_shares:
        label: the $\hat c_j$
        valid: between(column_shares, 0, 1)
      fitted:
        label: expected counts
        kind: matrix
        mistakes:
          - value: counts
            say: Those come from estimating each cell by its own share. Under independence a cell's probability is a product.
          - value: fitted/size_of_sample
            say: Those are the fitted probabilities. Turn them into counts.
    open: {}
    solution: |
      Dividing the margins by << size_of_sample >> gives $\hat{\mathbf{r}} = << point(row_shares) >>$ and $\hat{\mathbf{c}} = << point(column_shares) >>$. The expected counts are
      $n\hat r_i\hat c_j = n_{i+}n_{+j}/n$:
      << table(fitted, [story.c1, story.c2, story.c3][:len(cs)], [story.r1, story.r2]) >>

examples:
  - given:
      counts: [[50, 20], [30, 40]]
      row: 1
      column: 2
      fixed: '"row"'
    expect:
      multipliers: [140, 140]
      row_shares: [1/2, 1/2]
      column_shares: [4/7, 3/7]
      fitted: [[40, 30], [40, 30]]
