title: Where the expected counts come from
style: proof
minutes: 10
topics: [maximum likelihood, lagrange multipliers, independence]

symbols: {r1: "(0, 1)", r2: "(0, 1)", c1: "(0, 1)", c2: "(0, 1)", c3: "(0, 1)", lambda: real, mu: real, R: positive, n: positive}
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
  by_row: diff(lagrangian, rs[row - 1])
  by_column: diff(lagrangian, cs[column - 1])
  row_shares: '[at(estimate, [R, n], [count, size_of_sample]) for count in rows]'
  column_shares: '[at(estimate, [R, n], [count, size_of_sample]) for count in columns]'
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
  coefficient. Type $\ell$, $r_1$, $c_1$, $\lambda$ and $\mu$ as l, r1, c1, lambda and mu.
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
    solution: |
      The likelihood is proportional to $\prod (r_ic_j)^{n_{ij}}$, so $\ell = \sum n_{ij}\ln(r_ic_j) = \sum n_{ij}(\ln r_i + \ln c_j)$. Each $\ln r_i$ collects the counts in its row, and
      each $\ln c_j$ those in its column:
      $$\ell = << reduced >>.$$
      Only the margins of the table remain.
  - ask: |
      Form the Lagrangian $L$ from (a), with multiplier $\lambda$ for the $r_i$ and $\mu$ for the $c_j$. For each constraint, subtract its
      multiplier times (sum − 1). Write $L$ out in full, and find the two partial derivatives named below.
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
      by_row:
        label: $\partial L/\partial << rs[row - 1] >>$
        vars: [r1, r2, c1, c2, c3, lambda, mu]
        hint: a formula
        mistakes:
          - value: diff(loglik, rs[row - 1])
            say: That differentiates $\ell$ alone. The constraint term contributes too.
      by_column:
        label: $\partial L/\partial << cs[column - 1] >>$
        vars: [r1, r2, c1, c2, c3, lambda, mu]
        hint: a formula
        mistakes:
          - value: diff(loglik, cs[column - 1])
            say: That differentiates $\ell$ alone. The constraint term contributes too.
    solution: |
      There is one term for each constraint:
      $$L = \ell - \lambda(<< terms(*rs, -1) >>) - \mu(<< terms(*cs, -1) >>),$$
      with $\ell$ as in (a). Each probability appears in one logarithm and one constraint, so
      $$\frac{\partial L}{\partial << rs[row - 1] >>} = << terms(rows[row - 1]/rs[row - 1], -lambda) >>, \qquad
      \frac{\partial L}{\partial << cs[column - 1] >>} = << terms(columns[column - 1]/cs[column - 1], -mu) >>.$$
  - answers:
      argument:
        ask: Build the argument that leads from (b) to the maximum likelihood estimates of the $r_i$.
        marks: 2
        blocks:
          stationary: Set each $\partial L/\partial r_i$ to 0 and multiply it by $r_i$, which makes $\lambda r_i$ a known number.
          add:
            text: Add these equations over $i$.
            after: stationary
          constraint:
            text: In that sum $\sum r_i = 1$, which leaves the value of $\lambda$.
            after: add
          back:
            text: Put this $\lambda$ back in each equation to get $r_i$. As $\ell$ is concave, that is the maximum.
            after: constraint
        distractors:
          unconstrained: Set each $\partial\ell/\partial r_i$ to 0, since the $r_i$ can vary separately.
          unit: A multiplier equals the total that its constraint fixes, so $\lambda = 1$.
          saturated: Estimate each product $r_ic_j$ by its own cell's share of the sample.
      multipliers:
        ask: Find both multipliers for this table. Then give $\hat r_i$ for any table, in terms of that row's total $R$ and the sample size $n$.
        label: $\lambda, \mu$
        value: '[size_of_sample, size_of_sample]'
        mistakes:
          - value: '[1, 1]'
            say: It is the probabilities that add up to 1. Add the stationarity equations to find each multiplier.
          - value: -multipliers
            say: Check the sign. The constraint terms are subtracted from $\ell$.
      estimate:
        label: $\hat r_i$
        value: R/n
        valid: true
    solution: |
      Setting $\partial L/\partial r_i = n_{i+}/r_i - \lambda$ to 0 gives $\lambda r_i = n_{i+}$. Adding over $i$ and using $\sum r_i = 1$ gives $\lambda = n = << size_of_sample >>$, so
      $\hat r_i = n_{i+}/n = R/n$. In the same way $\mu = << size_of_sample >>$ and $\hat c_j = n_{+j}/n$. As $\ell$ is concave and the constraints are linear, this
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
            text: The sum is therefore just the part of $\ell$ that involves the $<< share >>$.
            after: independent
          single: The only constraint is $\sum << share >> = 1$, so one multiplier is enough.
          same:
            text: So the stationarity equations for the $<< share >>$, and their solution, are the same as before.
            after: [collect, single]
        distractors:
          separate: Each << fixed >> has its own unknown probabilities, so each needs its own multiplier.
          both: Fixing the << fixed >> totals also fixes the << free >> totals.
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
