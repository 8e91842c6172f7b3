title: Why two statistics nearly agree
style: proof
minutes: 10
topics: [likelihood-ratio test, chi-square test, taylor series]

symbols: {x: "(-1, 1)", d: real, m: positive}
sample:
  two_way: pick(true, false)
  weights: pick([1, 1, 1], [1, 2, 1], [1, 2, 3], [2, 2, 1], [1, 1, 1, 1], [4, 3, 2, 1])
  # A gap of up to a third of the expected count is small enough for the series, and large enough to show.
  gap(least): integer(ceil(least/6), floor(least/3))
  unit: pick(15, 20, 24, 30)
  shift: pick(-1, 1)*[(-1)^j*gap(unit) for j in range(len(weights) - 1)]
  line: unit*weights + [*shift, -sum(shift)]
  base: pick(5, 6, 10)*outer(integers(2, 1, 3), integers(2, 2, 4))
  square: base + pick(-1, 1)*gap(min(base))*[[1, -1], [-1, 1]]
given:
  order: pick(2, 2, 3)
  counts: square if two_way else [line]
  # The probabilities that a one-way table is tested against. A two-way table is tested for independence.
  shares: '[] if two_way else weights/sum(weights)'
require:
  - min(counts) > 0 and largest <= 1/3
  - x2 > 1 and steady(x2, 0.0002, 2) and steady_log_sum(2*counts, counts/fitted, 2)
  - abs(statistic - x2) > 0.015
solve:
  series: taylor(ln(1 + x), x, order)
  multiplied: 2*(m + d)*at(series, x, d/m)
  cell: sum(coefficient(multiplied, d, power)*d^power for power in seq(0, order))
  fitted: expected(counts) if len(shares) == 0 else [total(counts)*shares]
  statistic: g2(counts, fitted)
  x2: pearson(counts, fitted)
  largest: max(abs(counts - fitted)/fitted)
  cells: zip(flatten(counts), flatten(fitted))

text: |
  A model's expected counts have the same total as the observed counts. Write a cell's expected count as $m$ and its observed count as $m + d$, so that
  it contributes $2(m + d)\ln(1 + d/m)$ to the likelihood-ratio statistic $G^2$.
parts:
  - ask: Give the Taylor polynomial of $\ln(1 + x)$ about $x = 0$, up to and including the term in $x^<< order >>$.
    answers:
      series:
        label: polynomial
        valid: at(series, x, 0) == 0 and diff(series, x, 6) == 0
        mistakes:
          - value: -at(series, x, -x)
            say: Check the signs. The second derivative of $\ln(1 + x)$ is negative.
          - value: x - x^2/2 + x^3/6
            when: order == 3
            say: Check the last coefficient. The third derivative at 0 is not 1.
    open: {}
    solution: |
      At $x = 0$ the function is 0, and its derivatives $(1 + x)^{-1}$, $-(1 + x)^{-2}$<% if order == 3 %>, $2(1 + x)^{-3}$<% endif %> are
      << listing([1, -1, 2][:order]) >>. Dividing each by its factorial gives $\ln(1 + x) \approx << terms([x, -x^2/2, x^3/3][:order]) >>$ for small $x$.
  - ask: Use (a) to expand one cell's contribution to $G^2$ in powers of $d$, up to and including the term in $d^<< order >>$. Drop all higher powers.
    answers:
      cell:
        label: contribution
        marks: 2
        mistakes:
          - value: 2*d + 2*d^2/m
            say: That takes the logarithm to first order only. Its next term, multiplied by $m$, is also of order $d^2$.
          - value: 2*m*at(series, x, d/m)
            say: The cross terms are missing. The series is multiplied by $d$ as well as by $m$.
          - value: multiplied
            say: That still holds a higher power of $d$. Multiply out, and drop it.
          - value: cell/2
            say: The factor 2 has been lost.
    open: Use (a) to expand one cell's contribution to $G^2$ in powers of $d$, as far as $d^<< order >>$.
    solution: |
      Put $x = d/m$, and multiply the series by $2m$ and by $2d$ in turn, keeping powers up to $d^<< order >>$:
      $$\left(<< terms([2*d, -d^2/m, 2*d^3/(3*m^2)][:order]) >>\right) + \left(<< terms([2*d^2/m, -d^3/m^2][:order - 1]) >>\right)
      = << terms([2*d, d^2/m, -d^3/(3*m^2)][:order]) >>.$$
  - answers:
      argument:
        ask: Use (b) to prove that, to second order, $G^2$ equals Pearson's $X^2$.
        marks: 2
        blocks:
          add: To second order, $G^2$ is the sum over the cells of the linear and quadratic terms of (b).
          totals: The observed and expected counts have the same total.
          zero:
            text: The differences $d$ add up to 0.
            after: totals
          remain:
            text: To second order, $G^2$ is the sum of the quadratic terms alone, which is $X^2$.
            after: [add, zero]
        distractors:
          each: The difference $d$ is 0 in every cell.
          small: In each cell the linear term is negligible beside the quadratic one.
    open: Use (b) to prove that, to second order, $G^2$ equals Pearson's $X^2$.
    solution: |
      Adding over the cells, $G^2 \approx 2\sum d + \sum d^2/m$. The observed and expected totals agree, so $\sum d = 0$, and what is left is
      $\sum d^2/m = X^2$. A cell's own linear term is not negligible. These terms cancel only in the sum.
  - ask: |
      <% if len(shares) == 0 %>Find both statistics<% if not boxed %>, to 2 decimal places,<% endif %> for testing independence in this table, with no continuity correction.
      << table(counts, ["Column 1", "Column 2"], ["Row 1", "Row 2"]) >>
      <% else %>Find both statistics<% if not boxed %>, to 2 decimal places,<% endif %> for testing these counts against the stated probabilities.
      << table([counts[0], shares], ["Category", *seq(1, len(shares))], ["Count", "Probability"]) >>
      <% endif %>
    answers:
      statistic:
        label: $G^2$
        marks: 2
        dp: 2
        mistakes:
          - value: x2
            say: That is $X^2$. The two agree only approximately, so work $G^2$ out from its logarithms.
          - value: statistic/2
            say: The factor 2 has been lost.
      x2:
        label: $X^2$
        dp: 2
        mistakes:
          - value: pearson(fitted, counts)
            say: Each squared difference is divided by the expected count, not the observed one.
      good:
        ask: Which condition ensures that the ratio of the two statistics is near 1?
        options:
          relative: Every $\lvert d \rvert/m$ is small.
          cancel: The observed and expected totals agree.
          many: The table has many cells.
          equal: The expected counts are all equal.
        value: relative
        mistakes:
          - value: cancel
            say: That is true however badly the model fits. Ask when the later terms of the series can be ignored.
    open:
      then: Under what condition is their ratio near 1?
    solution: |
      The expected counts are << listing(flatten(fitted)) >><% if len(shares) == 0 %>, row by row<% endif %>. So
      $$G^2 = 2\left(<< terms([latex_of(n, "\ln", frac(n, mean)) for n, mean in cells]) >>\right) << approx(statistic, 2) >>,$$
      $$X^2 = << terms([frac((n - mean)^2, mean) for n, mean in cells]) >> << approx(x2, 2) >>.$$
      The third-order term, $-d^3/(3m^2)$, is the cell's term of $X^2$ times $-d/(3m)$. So the agreement is good when every $\lvert d \rvert/m$ is
      small. Here the largest is $<< largest >>$.

examples:
  - given:
      order: 2
      counts: [[50, 20], [30, 40]]
      shares: []
    expect: {series: x - x^2/2, cell: 2*d + d^2/m, statistic: 11.85, x2: 11.67}
  - given:
      order: 3
      counts: [[50, 20], [30, 40]]
      shares: []
    expect: {cell: 2*d + d^2/m - d^3/(3*m^2)}
