title: Testing for a linear trend
style: computation
minutes: 9
topics: [ordinal data, trend test, correlation]

stories:
  - {units: employees, row: Pay band, rows: pay band, columns: job satisfaction, c1: Low, c2: Medium, c3: High, trend: rises}
  - {units: patients, row: Dose level, rows: dose, columns: nausea, c1: None, c2: Mild, c3: Severe, trend: rises}
  - {units: trees, row: Traffic band, rows: nearby traffic, columns: lichen cover, c1: Sparse, c2: Patchy, c3: Dense, trend: falls}
  - {units: hotel guests, row: Floor, rows: floor, columns: quality of sleep, c1: Poor, c2: Fair, c3: Good, trend: either}
sample:
  size: pick(2, 3, 3, 4)
  way: pick(-1, 1) if story.trend == "either" else 1 if story.trend == "rises" else -1
  tilt: way*pick(0, 1, 2, 3, 4)*outer(seq(-1, 1, 2/(size - 1)), [-1, 0, 1])
given:
  counts: integer_table(size, 3, 5, 11) + round(tilt)
  u: pick(seq(1, size), seq(0, size - 1), seq(-1, 1) if size == 3 else seq(1, size))
  v: pick([1, 2, 3], [0, 1, 2], [-1, 0, 1], [0, 1, 3])
  shift: pick(5, 10, 20)
  stretch: pick(-5, -2, 2, 10)
require:
  - n <= 100 and way*centred[0] > 0 and r_squared > 0.005
  - abs(m2/chi2_point(1) - 1) >= 0.05
solve:
  n: total(counts)
  rows: margin(counts, 0)
  columns: margin(counts, 1)
  sums: '[u @ rows, v @ columns, u^2 @ rows, v^2 @ columns, u @ counts @ v]'
  centred: '[n*sums[4] - sums[0]*sums[1], n*sums[2] - sums[0]^2, n*sums[3] - sums[1]^2]'
  r_squared: centred[0]^2/(centred[1]*centred[2])
  r: centred[0]/sqrt(centred[1]*centred[2])
  m2: (n - 1)*r^2
  df: 1
  products(weights, values): terms([latex_of(w, " \times ", paren(x) if x < 0 else x) for w, x in zip(weights, values)])

text: |
  A random sample of << n >> << story.units >> is classified by << story.rows >> and << story.columns >>. Each individual is given the score $u$ of its row and
  the score $v$ of its column.
  << table(with_totals(counts), [*[text(name, " (", latex_of("v = ", score), ")") for name, score in zip([story.c1, story.c2, story.c3], v)], "Total"],
           [*[text(story.row, " ", i, " (", latex_of("u = ", score), ")") for i, score in enumerate(u, 1)], "Total"]) >>
parts:
  - ask: Summing over all the individuals, find $\sum u$, $\sum v$, $\sum u^2$, $\sum v^2$ and $\sum uv$<% if boxed %>, in that order<% endif %>.
    answers:
      sums:
        label: sums
        marks: 4
        valid: centred[1] > 0 and centred[2] > 0 and r_squared <= 1
        mistakes:
          - value: '[sum(u), sum(v), sum(u^2), sum(v^2), sum(u)*sum(v)]'
            say: Those count each category once. Weight each score by the number of individuals who have it.
    open: {}
    solution: |
      Weight each score by the number who have it. The row totals give $\sum u = << products(rows, u) >> = << sums[0] >>$ and, with the scores squared,
      $\sum u^2 = << sums[2] >>$. The column totals give $\sum v = << products(columns, v) >> = << sums[1] >>$ and $\sum v^2 = << sums[3] >>$.
      Within the rows, $v$ adds up to << listing(counts @ v) >>, so $\sum uv = << products(u, counts @ v) >> = << sums[4] >>$.
  - ask: From (a), find the correlation $r$ between $u$ and $v$. Round only at the end.
    answers:
      r:
        label: $r$
        marks: 2
        dp: 4
        valid: between(r, -1, 1)
        mistakes:
          - value: sums[4]/sqrt(sums[2]*sums[3])
            when: sums[0] != 0 or sums[1] != 0
            say: The sums have not been centred. A correlation measures each score from its mean.
    open: From (a), find the correlation $r$ between $u$ and $v$, to 4 decimal places.
    solution: |
      Centre each sum of squares or products, with $n = << n >>$:
      $$r = \frac{n\sum uv - \sum u\sum v}{\sqrt{\bigl(n\sum u^2 - (\sum u)^2\bigr)\bigl(n\sum v^2 - (\sum v)^2\bigr)}}
      = \frac{<< centred[0] >>}{\sqrt{<< centred[1] >> \times << centred[2] >>}} << approx(r, 4) >>.$$
  - ask: |
      From (b), find the linear trend statistic $M^2$<% if not boxed %>, to 2 decimal places,<% endif %> and its degrees of freedom, and test independence at the 5% level. The upper 5% points of $\chi^2$ are:
      << table([dec(chi2_point(seq(1, 6)), 3)], ["df", *seq(1, 6)], ["point"]) >>
    answers:
      m2:
        label: $M^2$
        marks: 2
        dp: 2
        valid: m2 > 0
        mistakes:
          - value: n*r^2
            say: The multiplier is not quite the sample size.
          - value: (n - 1)*r
            say: The correlation must be squared.
      df:
        label: df
        valid: is_whole(df) and between(df, 0, 7)
        mistakes:
          - value: 2*(len(u) - 1)
            say: That is for the general test, which ignores the order. Ask how many quantities this test looks at.
      verdict:
        options: {reject: Reject independence., retain: Do not reject independence.}
        value: reject if m2 > chi2_point(df) else retain
    open: {}
    solution: |
      With $r$ unrounded, $M^2 = (n - 1)r^2 = << n - 1 >> \times << dec(r_squared, 6) >> << approx(m2, 2) >>$. It tests a single correlation, so it has 1 degree of
      freedom whatever the size of the table. It is
      <% if verdict == "reject" %>above 3.841, so we reject independence. As $r$ is << "positive" if r > 0 else "negative" >>, << story.columns >> tends to
      << "rise" if r > 0 else "fall" >> from the first row to the last.
      <% else %>below 3.841, so we do not reject independence. The test looks only for a linear trend in these scores, and could miss dependence of another shape.<% endif %>
  - ask: Each row score $u$ is replaced by $<< shift >> + << stretch >>u$. What happens to $r$ in (b) and $M^2$ in (c)?
    answers:
      rescaled:
        options:
          same: Neither $r$ nor $M^2$ changes.
          flipped: $r$ changes sign, and $M^2$ is unchanged.
          both: Both $r$ and $M^2$ change sign.
          scaled: $r$ is multiplied by $<< stretch >>$, and $M^2$ by $<< stretch^2 >>$.
        value: same if stretch > 0 else flipped
        mistakes:
          - value: scaled
            say: The covariance is rescaled, but so is the standard deviation that divides it.
    open:
      then: Give a reason.
    solution: |
      Adding << shift >> changes no deviation from the mean. The factor multiplies the covariance by $<< stretch >>$ and the standard deviation of $u$ by
      $<< abs(stretch) >>$, so $r$ << "is unchanged" if stretch > 0 else "changes sign" >> and $M^2$ stays the same. Only the relative spacing of the scores matters to the test.

examples:
  - given:
      counts: [[15, 25, 5], [21, 47, 21], [64, 248, 100], [73, 474, 311]]
      u: [1, 2, 3, 4]
      v: [1, 2, 3]
      shift: 5
      stretch: 10
    expect:
      sums: [4891, 3072, 17837, 7282, 10832]
      r: 0.1948
      m2: 53.25
      df: 1
      verdict: reject
      rescaled: same
