title: A recommendation from pooled data
style: critique
minutes: 15
topics: [simpson's paradox, confounding, marginal table, odds ratio, confidence interval]

stories:
  - {data: A hospital's records show whether patients recovered within a month under two treatments, units: patients, X: Treatment, thing: treatment,
     Z: Illness, third: severity of illness, z1: Mild, z2: Severe, easy: mild cases, hard: severe cases, c1: Recovered, c2: Did not, event: recovery}
  - {data: A shop's records show whether parcels sent by two couriers arrived the next day, units: parcels, X: Courier, thing: courier,
     Z: Address, third: kind of address, z1: Urban, z2: Rural, easy: urban parcels, hard: rural parcels, c1: Next day, c2: Later, event: next-day arrival}
  - {data: An insurer's records show whether two workshops mended laptops at the first attempt, units: laptops, X: Workshop, thing: workshop,
     Z: Fault, third: kind of fault, z1: Simple, z2: Complex, easy: simple faults, hard: complex faults, c1: Mended, c2: Sent back, event: a first-time repair}
  - {data: A forestry firm's records show whether saplings from two suppliers survived their first year, units: saplings, X: Supplier, thing: supplier,
     Z: Site, third: kind of site, z1: Sheltered, z2: Exposed, easy: sheltered saplings, hard: exposed saplings, c1: Survived, c2: Died, event: survival}
sample:
  row(w, size): '[numerator(w), denominator(w)]*ceil(size/(numerator(w) + denominator(w)))'
  high: pick(3/2, 2, 5/2, 3)
  low: pick(1/5, 1/4, 1/3, 2/5, 1/2)
  edge: '[pick(4/3, 3/2, 5/3, 2) for _ in range(2)]'
  # The group that is ahead in both layers has most of its cases in the layer with the low rates.
  ahead: '[row(edge[0]*high, integer(15, 35)), row(edge[1]*low, integer(60, 130))]'
  behind: '[row(high, integer(60, 130)), row(low, integer(15, 35))]'
  small: integer(1, 3)
  large: integer(8, 12)
  # With these sizes, one of the `completions` always reverses the association.
  turned: shuffle([[small*integer(3, 5), small], [large + integer(1, 8), large]])
given:
  counts: margin(shuffle([ahead, behind]), 0, 2, 1)
  start: pick(turned, [reversed(row) for row in turned])
require:
  - min(counts) >= 3
  - theta <= 3/4 if ratios[0] > 1 else theta >= 4/3
  - abs(abs(centre)/(1.645*spread) - 1) >= 0.05
  - steady_wald([theta, round(theta, 3)], pooled, 1.645, 2)
solve:
  partials: layers(counts, 2)
  pooled: sum(partials)
  theta: odds_ratio(pooled)
  se: log_odds_ratio_se(pooled)
  limits: interval(*theta*exp([-1.645, 1.645]*se), "()")
  # Decimal copies are much quicker to test and to print than the exact values.
  centre: round(ln(theta), 8)
  spread: round(se, 8)
  log_ends: centre + [-1.645, 1.645]*spread
  ratios: '[odds_ratio(partial) for partial in partials]'
  zy: margin(counts, 2, 1)
  xz: margin(counts, 0, 2)
  zy_ratio: odds_ratio(zy)
  xz_ratio: odds_ratio(xz)
  better: 1 if ratios[0] > 1 else 2
  groups: margin(counts, 0, 2)
  rates: '[counts[i][0]/groups[i] for i in range(2)]'
  overall: '[row[0]/sum(row) for row in pooled]'
  layer_ends: '[ratio*round(exp([-1.645, 1.645]*round(log_odds_ratio_se(partial), 8)), 8) for ratio, partial in zip(ratios, partials)]'
  covering: sum([pair[0] < 1 < pair[1] for pair in layer_ends])
  flips(t): '[t, reversed(t), [reversed(row) for row in t], [reversed(row) for row in reversed(t)]]'
  side(t): sign(odds_ratio(t) - 1)
  reverses(second): side(second) == side(start) and side(start + second) == -side(start)
  completions: '[second for second in flips([[10, 40], [1, 5]]) if reverses(second)]'
  completion: completions[0]
  larger: 1 if sum(completion[0]) > sum(completion[1]) else 2
  cross(t): latex_of("\dfrac{", t[0][0], " \times ", t[1][1], "}{", t[0][1], " \times ", t[1][0], "}")

text: |
  << story.data >>. An analyst plans to ignore the << story.third >>, and to recommend the << story.thing >> with the higher overall rate of << story.event >>.
  << table([[name, i, *row] for name, partial in zip([story.z1, story.z2], partials) for i, row in enumerate(partial, 1)],
           [text(story.Z, " (", tex("Z"), ")"), text(story.X, " (", tex("X"), ")"), text(story.c1, " (", tex("Y = 1"), ")"), text(story.c2, " (", tex("Y = 2"), ")")]) >>
  Keep every variable's levels in the order shown, and take the odds ratio of a table with rows $(a, b)$ and $(c, d)$ to be $ad/(bc)$.
parts:
  - ask: Find the analyst's table, with a row for each << story.thing >> and a column for each outcome.
    answers:
      pooled:
        label: table
        kind: matrix
        valid: is_whole(pooled) and min(pooled) > 0
        mistakes:
          - value: margin(counts, 2, 1)
            say: The wrong variable has been summed out. The analyst ignores $Z$.
    solution: |
      Add the two layers cell by cell:
      $$<< matrix(partials[0]) >> + << matrix(partials[1]) >> = << matrix(pooled) >>.$$
    open: {}
  - ask: |
      For the table in (a), find the odds ratio $\hat\theta$ and a 90% Wald interval for the population odds ratio $\theta$. Use the critical value 1.645, and keep four
      decimal places in your working.
    answers:
      theta:
        label: $\hat\theta$
        dp: 3
        valid: theta > 0
        mistakes:
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
          - value: odds(mean(rates[0]))/odds(mean(rates[1]))
            say: That averages the layers' rates as if the layers were equally large. Use the summed counts.
      limits:
        label: for $\theta$
        marks: 2
        dp: 2
        valid: 0 < lower(limits) and upper(limits) < oo
        mistakes:
          - value: interval(*round(log_ends, 6))
            say: Those limits are still on the log scale.
          - value: interval(*round(exp(centre + [-1.96, 1.96]*spread), 6))
            say: That is a 95% interval.
      verdict:
        ask: Test the marginal independence of $X$ and $Y$ at the 10% level.
        options: {reject: Reject independence., retain: Do not reject independence.}
        value: retain if lower(limits) <= 1 <= upper(limits) else reject
    solution: |
      $$\hat\theta = << cross(pooled) >> << approx(theta, 3) >>, \qquad \text{SE}(\ln\hat\theta) = \sqrt{<< terms(1/flatten(pooled)) >>} << approx(spread, 4) >>.$$
      On the log scale, $<< dec(centre, 4) >> \pm 1.645 \times << dec(spread, 4) >>$ gives $<< point(dec(log_ends, 3)) >>$. Exponentiating gives
      $<< point(dec(exp(log_ends), 2)) >>$ for $\theta$. This << "excludes" if verdict == "reject" else "contains" >> 1, so marginal independence is
      << "rejected" if verdict == "reject" else "not rejected" >> at the 10% level. The overall rates are << listing(percent(overall, 1)) >>, so the analyst would
      recommend << story.thing >> << 3 - better >>.
    open: |
      For the table in (a), find the odds ratio (3 d.p.) and a 90% Wald interval for the population odds ratio $\theta$ (2 d.p., with $z = 1.645$).
      Test the marginal independence of $X$ and $Y$ at the 10% level.
  - ask: Find the odds ratio of $X$ and $Y$ among the << story.easy >>, and then among the << story.hard >>.
    answers:
      ratios:
        label: odds ratios
        labels: [["<< story.z1 >>", "<< story.easy >>"], ["<< story.z2 >>", "<< story.hard >>"]]
        marks: 2
        valid: between(ratios, 0, oo)
        mistakes:
          - value: 1/ratios
            say: Both ratios are upside down. The first row's odds go on top.
    solution: |
      Each layer has its own cross-product ratio:
      $$<< cross(partials[0]) >> = << ratios[0] >>, \qquad << cross(partials[1]) >> = << ratios[1] >>.$$
      Both are << "above" if better == 1 else "below" >> 1, so in this
      sample << story.thing >> << better >> does better in each layer.
    open: {}
  - ask: Find the odds ratios of the marginal tables of $Z$ and $Y$, and of $X$ and $Z$.
    answers:
      zy_ratio:
        label: $Z$ and $Y$
        dp: 3
        mistakes:
          - value: 1/zy_ratio
            say: The cross-product is upside down. Keep the levels in the order shown.
      xz_ratio:
        label: $X$ and $Z$
        dp: 3
        mistakes:
          - value: 1/xz_ratio
            say: The cross-product is upside down. Keep the levels in the order shown.
    solution: |
      Summing over $X$ gives the $ZY$ table $<< matrix(zy) >>$, with odds ratio << dec(zy_ratio, 3) >>: the << story.easy >> have higher odds of << story.event >>.
      Summing over $Y$ gives the $XZ$ table $<< matrix(xz) >>$, with odds ratio << dec(xz_ratio, 3) >>: << story.thing >> << better >> has most of the << story.hard >>.
    open: |
      Find the odds ratios (3 d.p.) of the marginal tables of $Z$ and $Y$, and of $X$ and $Z$.
  - answers:
      effect:
        ask: What is the name for the contrast between (b) and (c)?
        options:
          simpson: Simpson's paradox
          regression: Regression to the mean
          overdispersion: Overdispersion
          base: The base-rate fallacy
        value: simpson
      rebuttal:
        ask: >-
          Use (b), (c) and (d) to tell the analyst how the plan misleads, and why. Say what should be done instead, and how firm a conclusion the odds ratios
          alone allow.
        marks: 4
        rubric:
          - The pooled table favours << story.thing >> << 3 - better >>, but each layer favours << story.thing >> << better >>.
          - The << story.third >> is tied to both variables. << story.X >> << better >> has most of the << story.hard >>, which do worse with either << story.thing >>.
          - The comparison should be made within layers, or by a method that adjusts for them.
          - The layers' odds ratios are only estimates. A test or an interval is needed before << story.thing >> << better >> is called the better one.
    solution: |
      This is Simpson's paradox: the pooled table favours << story.thing >> << 3 - better >>, but each layer favours << story.thing >> << better >>.
      An overall rate is an average of the
      layers' rates, weighted by that << story.thing >>'s own mix of << story.units >>. The << story.hard >> do worse with either << story.thing >>, and they make up
      << percent(groups[better - 1][1]/sum(groups[better - 1]), 0) >> of the total for << story.thing >> << better >> against
      << percent(groups[2 - better][1]/sum(groups[2 - better]), 0) >> for << story.thing >> << 3 - better >>. So the pooled table confounds the << story.thing >> with the
      << story.third >>, and the comparison should be made within layers.

      A reversal in the sample does not prove that << story.thing >> << better >> is better. The layers' 90% Wald intervals are
      $<< point(dec(layer_ends[0], 2)) >>$ and $<< point(dec(layer_ends[1], 2)) >>$, and << ["neither contains", "one of them contains", "both contain"][covering] >> 1. A Mantel–Haenszel test
      would combine their evidence. These are records and not an experiment, so there may be other confounders too.
    solution_figure:
      describe: The rate of << story.event >> for each << story.thing >>. The lines for the two layers slope one way, and the pooled line slopes the other.
      caption: The area of a marker is proportional to the number of << story.units >>.
      width: 8
      x: {label: << story.X >>, range: "[0.7, 2.3]", ticks: "[1, 2]"}
      y:
        label: rate
        range: [0, 1]
        ticks: seq(0, 1, 1/4)
      draw:
        - line: '[[(1, rates[0][k]), (2, rates[1][k])] for k in range(2)]'
          stroke: thin
        - line: zip([1, 2], overall)
          stroke: dashed
        - points: '[(i + 1, rates[i][0]) for i in range(2)]'
          sizes: '[group[0]/25 for group in groups]'
          marker: circle
          legend: << story.z1 >>
        - points: '[(i + 1, rates[i][1]) for i in range(2)]'
          sizes: '[group[1]/25 for group in groups]'
          marker: dot
          legend: << story.z2 >>
        - points: zip([1, 2], overall)
          sizes: '[sum(group)/25 for group in groups]'
          marker: square
          legend: Pooled
    open: |
      Name the contrast between (b) and (c), and use (d) to explain it. What should the analyst do instead, and how firm a conclusion do the odds ratios alone allow?
  - ask: |
      In another study the first layer is $<< matrix(start) >>$. Invent a second layer, of positive whole numbers, so that the odds ratio is << "above" if side(start) > 0 else "below" >> 1 in both layers and
      << "below" if side(start) > 0 else "above" >> 1 in their sum.
    answers:
      invented:
        label: second layer
        marks: 3
        hint: row by row, with ; between rows
        unknowns: layer
        condition: is_whole(layer) and min(layer) > 0 and reverses(layer)
        value: completion
    solution: |
      The first layer has odds ratio $<< odds_ratio(start) >>$, and most of its cases are in column << 1 if start[0][0] > start[0][1] else 2 >>. Give the second layer an odds ratio just
      << "above" if side(start) > 0 else "below" >> 1, with most of its cases in the other column. Make its row << larger >> much the larger, so that it dominates that row of the sum.
      For example, $<< matrix(completion) >>$ has odds ratio $<< odds_ratio(completion) >>$, while the sum $<< matrix(start + completion) >>$ has odds ratio
      about << dec(odds_ratio(start + completion), 2) >>.
    open: {}

examples:
  - given:
      counts: [[[20, 32], [3, 47]], [[50, 5], [14, 15]]]
      start: [[8, 2], [21, 10]]
    expect:
      pooled: [[52, 50], [55, 29]]
      theta: 0.548
      se: 0.3031
      limits: interval(0.333, 0.903, "()")
      verdict: reject
      ratios: [28/15, 96/47]
      zy_ratio: 6.900
      xz_ratio: 0.091
      covering: 2
