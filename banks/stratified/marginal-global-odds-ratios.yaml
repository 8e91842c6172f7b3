title: Two margins of one table
style: computation
minutes: 15
topics: [three-way table, marginal table, odds ratio, ordinal data, confidence interval]

# A story fixes the `trend` and the `bend` that are plausible over X, and the level of Z that is `ahead`.
stories:
  - {units: job seekers, X: Age, rows: age, x1: Young, x2: Middle, x3: Older, Z: Area, z1: Rural, z2: Urban, c1: Found work, c2: Did not, event: finding work,
     trend: falling, bend: peak, ahead: second}
  - {units: tomato plants, X: Watering, rows: watering, x1: Light, x2: Moderate, x3: Heavy, Z: Site, z1: Indoors, z2: Outdoors, c1: Fruited, c2: Did not, event: fruiting,
     trend: rising, bend: peak, ahead: first}
  - {units: music students, X: Nerves, rows: nervousness, x1: Low, x2: Medium, x3: High, Z: Lessons, z1: Group, z2: Private, c1: Passed, c2: Failed, event: passing,
     trend: falling, bend: peak, ahead: second}
  - {units: a town's residents, X: Age, rows: age, x1: Child, x2: Adult, x3: Elderly, Z: Clinic, z1: Near, z2: Far, c1: Saw a doctor, c2: Did not, event: seeing a doctor last year,
     trend: rising, bend: trough, ahead: first}
sample:
  three: sorted(subset([1/4, 3/10, 2/5, 1/2, 3/5, 7/10, 3/4, 4/5], 3), reverse=story.trend == "falling")
  # A middle level far from both ends tends to put the two global odds ratios on opposite sides of 1.
  sides: subset([3/10, 1/3, 2/5, 9/20], 2)
  peaked: '[sides[0], pick(2/3, 7/10, 3/4, 4/5), sides[1]]'
  shares: pick(three, peaked if story.bend == "peak" else 1 - peaked)
  xy: '[[share, 1 - share]*denominator(share)*ceil(integer(40, 110)/denominator(share)) for share in shares]'
  # Each column has its own share in the first layer, which ties Z to Y.
  tilt: sorted(subset([0.38, 0.46, 0.54, 0.62], 2), reverse=story.ahead == "first")
  parted(n, first): '[first, n - first]'
given:
  counts: '[[parted(n, round(n*part) + integer(-2, 2)) for n, part in zip(row, tilt)] for row in xy]'
require:
  - min(counts) >= 4
  - (theta > 1) == (story.ahead == "first")
  - not any(between(ratio, 0.9, 1.1) for ratio in [theta, *global_ratios])
  - pattern in ["rising", "falling"] or min(global_ratios) < 1 < max(global_ratios)
  - all(steady_wald([ratio, round(ratio, 3)], t, 1.96, 2) for ratio, t in zip([theta, *global_ratios], [zy, *cuts]))
solve:
  wald(ratio, se): interval(*ratio*exp([-1.96, 1.96]*se), "()")
  # Decimal limits are much quicker to test and to print than exact ones.
  log_limits(ratio, se): round(ln(ratio), 8) + [-1.96, 1.96]*round(se, 8)
  local_limits(t): interval(*round(exp(log_limits(odds_ratio(t), log_odds_ratio_se(t))), 6))
  zy: margin(counts, 2, 1)
  theta: odds_ratio(zy)
  se: log_odds_ratio_se(zy)
  limits: wald(theta, se)
  log_ends: log_limits(theta, se)
  pooled: margin(counts, 0, 1)
  cuts: '[collapse(pooled, [range(i), range(i, 3)], [[0], [1]]) for i in [1, 2]]'
  global_ratios: '[odds_ratio(cut) for cut in cuts]'
  errors: '[log_odds_ratio_se(cut) for cut in cuts]'
  first_limits: wald(global_ratios[0], errors[0])
  second_limits: wald(global_ratios[1], errors[1])
  cut_ends: '[log_limits(ratio, error) for ratio, error in zip(global_ratios, errors)]'
  rates: '[row[0]/sum(row) for row in pooled]'
  pattern: >-
    ("rising" if rates[1] < rates[2] else "peak") if rates[0] < rates[1] else ("trough" if rates[1] < rates[2] else "falling")
  row_of(i): >-
    [matrix(cuts[i]), dec(global_ratios[i], 3), dec(mean(cut_ends[i]), 4), dec(errors[i], 4), point(dec(cut_ends[i], 3)), point(dec(exp(cut_ends[i]), 2))]

text: |
  A random sample of << story.units >> gives these counts.
  << table([[name, level, *row] for name, partial in zip([story.z1, story.z2], layers(counts, 2)) for level, row in zip([story.x1, story.x2, story.x3], partial)],
           [text(story.Z, " (", tex("Z"), ")"), text(story.X, " (", tex("X"), ")"), text(story.c1, " (", tex("Y = 1"), ")"), text(story.c2, " (", tex("Y = 2"), ")")]) >>
  Each odds ratio compares the odds of << story.event >>, with the group listed first in the numerator. Give 95% Wald intervals for the population odds ratios, using the critical
  value 1.96 and keeping four decimal places in your working.<% if not boxed %> Round limits to 2 d.p., and other results to 3 d.p.<% endif %>
parts:
  - ask: Find the marginal table of $Z$ (rows) and $Y$ (columns), its odds ratio and the interval.
    answers:
      zy:
        label: table
        kind: matrix
        valid: is_whole(zy) and min(zy) > 0
      theta:
        label: odds ratio
        dp: 3
        valid: theta > 0
        mistakes:
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
      limits:
        label: interval
        marks: 2
        dp: 2
        mistakes:
          - value: interval(*round(log_ends, 6))
            say: Those limits are still on the log scale.
    solution: |
      Summing over $X$ gives $<< matrix(zy) >>$, with odds ratio $\dfrac{<< zy[0][0] >> \times << zy[1][1] >>}{<< zy[0][1] >> \times << zy[1][0] >>} << approx(theta, 3) >>$.
      Its logarithm, << dec(ln(theta), 4) >>, has standard error
      $$\sqrt{<< terms(1/flatten(zy)) >>} << approx(se, 4) >>.$$
      The limits for the logarithm lie 1.96 standard errors to either side, at << listing(dec(log_ends, 3)) >>. Exponentiating gives $<< point(dec(exp(log_ends), 2)) >>$ for the odds ratio.
    open: {}
  - ask: |
      Find the marginal table of $X$ (rows) and $Y$ (columns). Then find its two *global* odds ratios and their intervals. The one at cut $i$ compares the rows up to $i$ with
      the rows after $i$.
    answers:
      pooled:
        label: table
        kind: matrix
        valid: is_whole(pooled) and min(pooled) > 0
      global_ratios:
        label: odds ratios at cuts 1 and 2
        marks: 2
        dp: 3
        valid: between(global_ratios, 0, oo)
        mistakes:
          - value: '[odds_ratio(pooled[:2]), odds_ratio(pooled[1:])]'
            say: Those are local odds ratios, of neighbouring rows. A global one uses all three rows.
          - value: 1/global_ratios
            say: Both ratios are upside down. The odds for the earlier rows go on top.
      first_limits:
        label: interval at cut 1
        marks: 2
        dp: 2
        mistakes:
          - value: interval(*round(cut_ends[0], 6))
            say: Those limits are still on the log scale.
          - value: local_limits(pooled[:2])
            say: That interval is for a local odds ratio. A global one uses all three rows.
      second_limits:
        label: interval at cut 2
        marks: 2
        dp: 2
        mistakes:
          - value: interval(*round(cut_ends[1], 6))
            say: Those limits are still on the log scale.
          - value: local_limits(pooled[1:])
            say: That interval is for a local odds ratio. A global one uses all three rows.
    solution: |
      Summing over $Z$ gives the rows << listing([point(row) for row in pooled]) >>. Cut 1 pools the last two, and cut 2 pools the first two. Each leaves a
      $2 \times 2$ table, whose four counts give the odds ratio and the standard error of its logarithm:
      << table([[i + 1, *row_of(i)] for i in range(2)], ["cut", "table", "OR", "ln OR", "SE", "limits for ln OR", "limits for OR"]) >>
    open: {}
  - ask: What must be true for the odds ratios in (b) to be meaningful?
    answers:
      assumption:
        options:
          ordered: The levels of $X$ have a natural order.
          spaced: The levels of $X$ are equally spaced.
          balanced: The levels of $X$ are equally common.
          linear: The log odds are linear in $X$.
        value: ordered
        mistakes:
          - value: spaced
            say: No scores were given to the levels, so their spacing played no part.
    solution: |
      A cut divides the levels of $X$ into lower and higher ones, so $X$ must be ordinal, as << story.rows >> is. No scores, equal groups or model are needed.
    open: |
      What must be true of $X$ for the odds ratios in (b) to be meaningful?
  - ask: From the table in (b), find the proportion << story.event >> at each level of $X$, and describe the pattern in this sample.
    answers:
      rates:
        label: proportions
        labels: ["<< story.x1 >>", "<< story.x2 >>", "<< story.x3 >>"]
        dp: 3
        valid: between(rates, 0, 1)
        mistakes:
          - value: odds(rates)
            say: Those are odds. Divide by the row's total.
          - value: '[row[0] for row in pooled]/margin(pooled, 1)[0]'
            say: Those are shares of the first column. Divide by each row's own total.
      pattern:
        options:
          rising: Monotone, rising with << story.rows >>
          falling: Monotone, falling with << story.rows >>
          peak: Not monotone, and highest in the middle
          trough: Not monotone, and lowest in the middle
        mistakes:
          - value: rising if rates[0] < rates[2] else falling
            when: pattern in ["peak", "trough"]
            say: That compares only the two ends. Look at the middle level too.
    solution: |
      The proportions are << listing([latex_of(frac(row[0], sum(row)), " ", approx(rate, 3)) for row, rate in zip(pooled, rates)]) >>.
      <% if pattern in ["rising", "falling"] %>They << "rise" if pattern == "rising" else "fall" >> at each step, so the pattern is monotone. This agrees with (b), where both global odds ratios are
      << "below" if pattern == "rising" else "above" >> 1.
      <% else %>The middle level has the << "highest" if pattern == "peak" else "lowest" >>, so the pattern is not monotone. That is why the global odds ratios in (b) can lie on
      opposite sides of 1, and it would be wrong to report one trend with << story.rows >>.<% endif %>
    open: |
      From the table in (b), find the proportion << story.event >> at each level of $X$. Describe the pattern, and relate it to the odds ratios.

examples:
  - given:
      counts: [[[11, 13], [12, 5]], [[42, 52], [11, 5]], [[18, 21], [17, 9]]]
    expect:
      zy: [[71, 40], [86, 19]]
      theta: 0.392
      limits: interval(0.209, 0.736, "()")
      pooled: [[24, 17], [94, 16], [39, 26]]
      global_ratios: [0.446, 2.384]
      first_limits: interval(0.219, 0.908, "()")
      second_limits: interval(1.271, 4.470, "()")
      rates: [0.585, 0.855, 0.600]
      pattern: peak
