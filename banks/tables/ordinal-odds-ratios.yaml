title: Odds ratios for ordered categories
style: computation
minutes: 12
topics: [odds ratio, ordinal data, confidence interval]

stories:
  - {units: employees, row: Pay band, rows: pay band, columns: job satisfaction, c1: Low, c2: Medium, c3: High, trend: rises}
  - {units: patients, row: Age group, rows: age group, columns: pain after surgery, c1: Mild, c2: Moderate, c3: Severe, trend: either}
  - {units: apples, row: Size class, rows: size, columns: quality, c1: Poor, c2: Fair, c3: Good, trend: either}
  - {units: students, row: Year, rows: year of study, columns: use of the library, c1: Seldom, c2: Weekly, c3: Daily, trend: rises}
  - {units: used cars, row: Age band, rows: age, columns: condition, c1: Poor, c2: Fair, c3: Good, trend: falls}
sample:
  size: pick(3, 3, 4)
  ratios: '[[pick(1/2, 1, 3/2, 3/2, 2, 2, 3) for j in range(2)] for i in range(size - 1)]'
  # With the second row and column held at 1, the chosen local odds ratios fix every other cell.
  steps: '[[1/left, 1, right] for left, right in ratios]'
  pattern: '[1/steps[0], [1, 1, 1], *[product(steps[1:i]) for i in seq(2, size - 1)]]'
  weights: pattern*outer(integers(size, 1, 3), integers(3, 1, 3))
  scaled: weights*lcm(denominator(weights))
  reduced: scaled/gcd(scaled)
  rising: reduced*ceil(integer(4, 8)/min(reduced))
  way: pick("rises", "falls") if story.trend == "either" else story.trend
given:
  counts: rising if way == "rises" else [reversed(row) for row in rising]
  # Row 0 stands for no reference row: each row is compared with the next.
  reference: pick(0, size)
  cut: '[integer(1, size - 1), integer(1, 2)]'
require:
  - max(counts) <= 150
  - min(global_ratios) > 1.1 if way == "rises" else max(global_ratios) < 0.9
  - min(local_ratios, cumulative_ratios, global_ratios) > 0.1
  - steady_wald([centre, round(centre, 2)], pooled, 1.96, 2)
solve:
  I: len(counts)
  sides(j, size): '[range(j), range(j, size)]'
  local_table(i, j): '[row[j - 1:j + 1] for row in counts[i - 1:i + 1]]'
  two_rows(i, other, j): collapse(counts, [[i - 1], [other - 1]], sides(j, 3))
  global_table(i, j): collapse(counts, sides(i, I), sides(j, 3))
  local_ratios: '[[odds_ratio(local_table(i, j)) for j in [1, 2]] for i in seq(1, I - 1)]'
  adjacent: '[[odds_ratio(two_rows(i, i + 1, j)) for j in [1, 2]] for i in seq(1, I - 1)]'
  against_last: '[[odds_ratio(two_rows(i, I, j)) for j in [1, 2]] for i in seq(1, I - 1)]'
  cumulative_ratios: adjacent if reference == 0 else against_last
  global_ratios: '[[odds_ratio(global_table(i, j)) for j in [1, 2]] for i in seq(1, I - 1)]'
  pooled: global_table(*cut)
  # A student whose table is right may take its odds ratio from the earlier part.
  centre: global_ratios[cut[0] - 1][cut[1] - 1] if pooled == global_table(*cut) else odds_ratio(pooled)
  se: log_odds_ratio_se(pooled)
  ends: centre*exp([-1.96, 1.96]*se)
  limits: interval(*ends, "()")
  lean: sign(global_ratios[0][0] - 1)
  exceptions: '{(i, j) for i in seq(1, I - 1) for j in [1, 2] if lean*(local_ratios[i - 1][j - 1] - 1) < 0}'
  cross(t): latex_of("\dfrac{", t[0][0], " \times ", t[1][1], "}{", t[0][1], " \times ", t[1][0], "} ", approx(odds_ratio(t), 2))
  head: '[tex("j = 1"), tex("j = 2")]'
  stub: '[latex_of("i = ", i) for i in seq(1, I - 1)]'

text: |
  A random sample of << story.units >> is classified by << story.rows >> and << story.columns >>, both in increasing order.
  << table(counts, [story.c1, story.c2, story.c3], [story.row + " " + join([i]) for i in seq(1, I)]) >>
  Each set of odds ratios below is a $<< I - 1 >> \times 2$ matrix. Its entry $(i, j)$ is $ad/(bc)$ for a table with rows $(a, b)$ and $(c, d)$, whose
  rows and columns are taken in the order described.<% if not boxed %> Give odds ratios and their limits to 2 decimal places.<% endif %>
parts:
  - ask: Find the *local* odds ratios, which use rows $i$ and $i + 1$, and columns $j$ and $j + 1$.
    answers:
      local_ratios:
        label: local
        kind: matrix
        marks: 3
        dp: 2
        valid: between(local_ratios, 0, oo)
        mistakes:
          - value: 1/local_ratios
            say: Every ratio is upside down. The product on the main diagonal goes on top.
    open: {}
    solution: |
      Each uses four neighbouring cells. Entry $(1, 1)$ compares columns 1 and 2 within rows 1 and 2: $<< cross(local_table(1, 1)) >>$. In the same way:
      << table(dec(local_ratios, 2), head, stub) >>
  - ask: |
      Find the *cumulative* odds ratios that use row $i$ and <% if reference == 0 %>row $i + 1$<% else %>the reference row, row << reference >><% endif %>,
      with the columns pooled into those up to $j$ and those after $j$.
    answers:
      cumulative_ratios:
        label: cumulative
        kind: matrix
        marks: 4
        dp: 2
        mistakes:
          - value: 1/cumulative_ratios
            say: Every ratio is upside down. The odds for row $i$ go on top.
          - value: against_last if reference == 0 else adjacent
            say: Check which row is to be compared with row $i$.
    open: {}
    solution: |
      Each compares two rows' odds of falling in column $j$ or earlier. Entry $(1, 1)$ pools columns 2 and 3 within rows 1 and << reference if reference > 0 else 2 >>:
      $<< cross(two_rows(1, reference if reference > 0 else 2, 1)) >>$. In the same way:
      << table(dec(cumulative_ratios, 2), head, stub) >>
  - ask: Find the *global* odds ratios, which pool the rows into those up to $i$ and those after $i$, and the columns into those up to $j$ and those after $j$.
    answers:
      global_ratios:
        label: global
        kind: matrix
        marks: 4
        dp: 2
        valid: between(global_ratios, 0, oo)
        mistakes:
          - value: adjacent
            say: Only the columns have been pooled. A global odds ratio pools the rows too, and uses every cell.
          - value: 1/global_ratios
            say: Every ratio is upside down. The product on the main diagonal goes on top.
    open: {}
    solution: |
      Each cuts the whole table into four blocks and uses their totals. Entry $(1, 1)$ is $<< cross(global_table(1, 1)) >>$. In the same way:
      << table(dec(global_ratios, 2), head, stub) >>
  - ask: |
      Give the $2 \times 2$ table behind entry $<< point(cut) >>$ in (c), and a 95% Wald interval for that global odds ratio in the population. Use the
      critical value 1.96, and keep four decimal places in your working.
    answers:
      pooled:
        label: table
        kind: matrix
        valid: is_whole(pooled) and min(pooled) > 0
      limits:
        label: odds ratio
        marks: 3
        dp: 2
        mistakes:
          - value: interval(*(centre*exp([-1.96, 1.96]*log_odds_ratio_se(local_table(*cut)))))
            say: The standard error must come from the four pooled counts, not from four cells of the original table.
          - value: interval(*ln(ends))
            say: Those limits are still on the log scale.
    open: {}
    solution: |
      Cutting after row << cut[0] >> and column << cut[1] >> gives $<< matrix(pooled) >>$, with odds ratio << dec(centre, 4) >>. Its logarithm, << dec(ln(centre), 4) >>,
      has standard error
      $$\sqrt{<< terms(1/flatten(pooled)) >>} << approx(se, 4) >>.$$
      The limits on the log scale lie 1.96 standard errors to either side, at << listing(dec(ln(ends), 4)) >>. Exponentiate them to get the
      interval $<< point(dec(ends, 2)) >>$.
  - answers:
      direction:
        ask: What do the global odds ratios in (c) show in this sample?
        options:
          positive: << capital(story.columns) >> tends to rise with << story.rows >>.
          negative: << capital(story.columns) >> tends to fall as << story.rows >> rises.
          mixed: The direction depends on where the table is cut.
        value: positive if min(global_ratios) > 1 else negative if max(global_ratios) < 1 else mixed
      exceptions:
        ask: List the entries of (a), if any, that lie strictly on the other side of 1 from entry $(1, 1)$ of (c).
        label: exceptions
        hint: entries as (i, j), or {} for none
    open: Describe the association that (c) shows in this sample. Which entries of (a), if any, go against it?
    solution: |
      Every global odds ratio is << "above" if lean > 0 else "below" >> 1, so wherever the table is cut, the earlier rows have
      << "higher" if lean > 0 else "lower" >> odds of an early column. The association is << direction >>: << story.columns >> tends to
      << "rise" if lean > 0 else "fall" >> as << story.rows >> rises.
      <% if len(exceptions) == 0 %>No local odds ratio is << "below" if lean > 0 else "above" >> 1, so there is no exception.
      <% else %>The local odds ratio is << "below" if lean > 0 else "above" >> 1 at << listing([point(cell) for cell in exceptions]) >>. Pooling can hide such a local reversal.<% endif %>

examples:
  - given:
      counts: [[15, 25, 5], [21, 47, 21], [64, 248, 100], [73, 474, 311]]
      reference: 0
      cut: [2, 2]
    expect:
      local_ratios: [[1.34, 2.23], [1.73, 0.90], [1.68, 1.63]]
      cumulative_ratios: [[1.62, 2.47], [1.68, 1.04], [1.98, 1.77]]
      global_ratios: [[3.80, 3.73], [3.04, 1.99], [2.41, 1.90]]
      pooled: [[108, 26], [859, 411]]
      centre: 1.9875
      se: 0.2265
      limits: interval(1.27, 3.10, "()")
      direction: positive
      exceptions: '{(2, 2)}'
  - given:
      counts: [[15, 25, 5], [21, 47, 21], [64, 248, 100], [73, 474, 311]]
      reference: 4
      cut: [2, 2]
    expect:
      cumulative_ratios: [[5.38, 4.55], [3.32, 1.84], [1.98, 1.77]]
