title: A logistic regression from four counts
style: computation
minutes: 14
topics: [odds ratio, relative risk, wald test, software output]

stories:
  - {first: men, second: women, event: drink beer weekly, yes: drink weekly, no: do not}
  - {first: renters, second: owners, event: move within five years, yes: move, no: stay}
  - {first: online customers, second: shop customers, event: return an item, yes: return an item, no: do not}
  - {first: commuting students, second: resident students, event: resit an exam, yes: resit, no: do not}
sample:
  sizes: integers(2, 1500, 9900)
  base: integer(15, 42)/100
  ratio: integer(125, 230)/100
  events: round(sizes*[probability(ratio*odds(base)), base])
given:
  coded: pick(0, 1)
  counts: transpose([events, sizes - events])
  sound: pick("odds", "risk")
require:
  - min(counts) >= 200 and max(counts) <= 9000
  - risks[1] <= 1/2 and abs(odds_ratio([one, zero]) - rr) >= 0.05
solve:
  one: counts[coded]
  zero: counts[1 - coded]
  top: '[story.first, story.second][coded]'
  bottom: '[story.first, story.second][1 - coded]'
  b0: ln(zero[0]/zero[1])
  b1: ln(one[0]/one[1]) - b0
  ratio_of_odds: exp(b1)
  change: 100*(ratio_of_odds - 1)
  risks: '[one[0]/sum(one), zero[0]/sum(zero)]'
  rr: risks[0]/risks[1]
  se: log_odds_ratio_se(counts)
  z: b1/se
  se0: sqrt(1/zero[0] + 1/zero[1])
  z0: b0/se0
  entry: '[[one[0], sum(one)], [zero[0], sum(zero)]]'

text: |
  A survey counts how many << story.first >> and << story.second >> << story.event >>. With $p$ the probability of doing so, the model is
  $\operatorname{logit} p = b_0 + b_1x$, where $x = 1$ for << top >> and $x = 0$ for << bottom >>.
  << table(counts, [story.yes, story.no], [story.first, story.second]) >>
  Work from the counts, and round only at the end of each calculation.
parts:
  - ask: Find the maximum likelihood estimates.
    open:
      then: Give 4 decimal places.
    answers:
      b0:
        label: $b_0$
        dp: 4
        valid: abs(b0) < 20
        mistakes:
          - value: ln(risks[1])
            say: That is the logarithm of a proportion. Odds divide the events by the non-events, not by the total.
          - value: ln(one[0]/one[1])
            say: That is the logit of the group with $x = 1$. The intercept belongs to the reference group.
      b1:
        label: $b_1$
        dp: 4
        valid: abs(b1) < 20
        mistakes:
          - value: ln(rr)
            say: That is the log relative risk. Odds divide the events by the non-events, not by the total.
          - value: -b1
            say: The groups are the wrong way round. Check which one has $x = 1$.
          - value: b0 + b1
            say: That is the logit at $x = 1$. The slope is a difference of two logits.
    solution: |
      With two coefficients for two groups, the fit reproduces each group's observed odds. At $x = 0$,
      $b_0 = \ln(<< zero[0] >>/<< zero[1] >>) << approx(b0, 4) >>$. At $x = 1$, $b_0 + b_1 = \ln(<< one[0] >>/<< one[1] >>) << approx(b0 + b1, 4) >>$.
      Subtracting before rounding, $b_1 << approx(b1, 4) >>$.
  - ask: From (a), find the odds ratio of << top >> to << bottom >>. Express it also as a percentage change in the odds<% if boxed %>, negative for a fall<% endif %>.
    open:
      then: Give the ratio to 2 decimal places, and the percentage to 1 place.
    answers:
      ratio_of_odds:
        label: OR
        dp: 2
        valid: ratio_of_odds > 0
        mistakes:
          - value: rr
            say: That compares the probabilities. Compare the odds.
      change:
        label: change (%)
        dp: 1
        percent: true
        mistakes:
          - value: 100*ratio_of_odds
            say: That is one group's odds as a percentage of the other's. The change is measured from 100%.
          - value: 100*b1
            say: That shortcut is close only when the slope is tiny. Work from the odds ratio.
    solution: |
      $\text{OR} = e^{b_1} << approx(ratio_of_odds, 4) >>$, or << dec(ratio_of_odds, 2) >> to two places. The change in the odds is
      $100(\text{OR} - 1) << approx(change, 1) >>$ per cent. Keep the digits of $b_1$ until the end, as rounding it early can alter these answers.
  - ask: Find the relative risk of << top >> to << bottom >>.
    open:
      then: Give 2 decimal places.
    answers:
      rr:
        label: RR
        dp: 2
        mistakes:
          - value: ratio_of_odds
            say: That is the odds ratio. A risk divides the events by the group's total.
    solution: |
      The risks are $<< one[0] >>/<< sum(one) >> << approx(risks[0], 4) >>$ and $<< zero[0] >>/<< sum(zero) >> << approx(risks[1], 4) >>$, so
      $\text{RR} << approx(rr, 4) >>$, or << dec(rr, 2) >> to two places. It is nearer to 1 than the odds ratio is.
  - ask: Find the standard error of $b_1$ in (a), and its Wald statistic.
    open:
      then: Give the first to 4 decimal places, and the second to 2.
    answers:
      se:
        label: SE
        dp: 4
        valid: se > 0
        mistakes:
          - value: se^2
            say: That is the variance. Take its square root.
          - value: sqrt(sum(1/flatten(entry)))
            say: The four counts are the events and the non-events, not the events and the totals.
      z:
        label: $z$
        dp: 2
        mistakes:
          - value: ratio_of_odds/se
            say: The standard error belongs to the slope, not to the odds ratio.
    solution: |
      The variance of a log odds ratio is estimated by the sum of the reciprocals of the four counts:
      $$\text{SE} = \sqrt{<< terms([frac(1, count) for count in flatten(counts)]) >>} << approx(se, 4) >>.$$
      Then $z = b_1/\text{SE} << approx(z, 2) >>$. Software would print:
      << table([[dec(b0, 4), dec(se0, 4), dec(z0, 2)], [dec(b1, 4), dec(se, 4), dec(z, 2)]], ["estimate", "SE", tex("z")], ["intercept", tex("x")]) >>
  - ask: With OR and RR as in (b) and (c), which statement truly compares << top >> with << bottom >>?
    open: |
      A report says that << top >> are "OR times as likely" as << bottom >> to << story.event >>, with the odds ratio from (b) for OR. Name the
      error precisely, and write a correct sentence from each of (b) and (c).
    answers:
      sentence:
        options:
          odds: <% if sound == "odds" %>The odds for << top >> are OR times as large.<% endif %>
          risk: <% if sound == "risk" %><< capital(top) >> are RR times as likely to << story.event >>.<% endif %>
          likely: << capital(top) >> are OR times as likely to << story.event >>.
          swapped: The odds for << top >> are RR times as large.
          points: The two probabilities differ by as many percentage points as the change in (b).
        value: odds if sound == "odds" else risk
        mistakes:
          - value: likely
            say: '"Likely" speaks of probabilities, and an odds ratio does not compare probabilities.'
          - value: points
            say: Percentage points measure a difference of probabilities, not a ratio.
    solution: |
      "Likely" speaks of probabilities, but an odds ratio compares odds. The odds for << top >> are << dec(ratio_of_odds, 2) >> times those for << bottom >>.
      By the relative risk, they are << dec(rr, 2) >> times as likely to << story.event >>.
      <% if boxed %>The difference in probability is a third figure, << dec(100*abs(risks[0] - risks[1]), 1) >> percentage points.<% endif %>
  - ask: A program takes these data as two columns, successes and then trials. Give its input, with the row for $x = 1$ first.
    open: {}
    answers:
      entry:
        label: input
        kind: matrix
        mistakes:
          - value: '[one, zero]'
            say: The second column holds failures. The trials are all the members of the group.
          - value: reversed(entry)
            say: The rows are the wrong way round. Check which group has $x = 1$.
    solution: |
      The trials are successes plus failures, so the rows are $<< point(entry[0]) >>$ for << top >> and $<< point(entry[1]) >>$ for << bottom >>. Some programs want successes and
      failures instead, and mixing up the two conventions gives a wrong fit with no warning.

examples:
  - given:
      counts: [[1630, 5550], [1684, 8232]]
      coded: 0
      sound: '"odds"'
    expect:
      b0: -1.5869
      b1: 0.3616
      ratio_of_odds: 1.4357
      change: 43.6
      risks: [0.2270, 0.1698]
      rr: 1.3368
      se0: 0.0267
      se: 0.0388
      z0: -59.33
      z: 9.31
      entry: [[1630, 7180], [1684, 9916]]
