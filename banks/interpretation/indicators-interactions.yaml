title: Factors, indicators and interactions
style: computation
minutes: 14
topics: [indicator variables, interaction, likelihood-ratio test]

stories:
  - {event: a baby has a low birth weight, x: the mother's weight in units of 20 kg, sign: -1, kind: numerical, other: smoking, factor: group, second: clinic}
  - {event: a baby has a low birth weight, x: smoking, sign: 1, kind: '0/1', other: the mother's weight, factor: group, second: clinic}
  - {event: a tree is diseased, x: its age in centuries, sign: 1, kind: numerical, other: altitude, factor: species, second: site}
  - {event: a parcel arrives late, x: the distance in thousands of km, sign: 1, kind: numerical, other: the parcel's weight, factor: courier, second: depot}
  - {event: a pupil passes an exam, x: having a tutor, sign: 1, kind: '0/1', other: attendance, factor: school, second: syllabus}
sample:
  levels: integer(3, 5)
  point: chi2_point(levels - 1)
  wanted: pick((true, false), (true, true), (true, true), (false, false))
  falls: '[round(point*(integer(11000, 26000) if large else integer(1200, 9000))/10000, 4) for large in wanted]'
  # The odds ratio for x is on the story's side of 1 at every level.
  effects: subset([3/2, 2, 5/2, 3, 4], 4)^number(story.sign)
given:
  G: levels
  reference: integer(1, G)
  cases: shuffle([reference, *subset(set(seq(1, G)) - {reference}, 2)])
  H: pick({3, 4} - {G})
  base: integer(1, H)
  slope: ln(effects[0])
  shifts: ln(effects[1:H]/effects[0])
  deviances: integer(1500000, 4000000)/10000 - cumulative([0, *falls])
solve:
  indicated: sorted(set(seq(1, G)) - {reference})
  indicators: G - 1
  coding: '[[1 if level == case else 0 for level in indicated] for case in cases]'
  with_x: indicators
  with_factor: indicators*(H - 1)
  by_level(first, rest): '[*rest[:base - 1], first, *rest[base - 1:]]'
  slopes: by_level(slope, slope + shifts)
  ratios: exp(slopes)
  drops: -differences(deviances)
  dfs: '[indicators, with_x]'
  verdicts: '["reject" if drop > chi2_point(df) else "retain" for drop, df in zip(drops, dfs)]'
  p_values: '[chi2_tail(drop, df) for drop, df in zip(drops, dfs)]'
  interacts: drops[1] > chi2_point(dfs[1])

text: |
  A logistic regression with an intercept models whether << story.event >>. One predictor is << story.x >>, a << story.kind >> variable $x$. Another is the factor
  *<< story.factor >>*, with levels 1 to << G >>, of which level << reference >> is the reference.
parts:
  - ask: |
      How many 0/1 indicators does *<< story.factor >>* need? Give their values for three cases, at levels << listing(cases) >>.<% if boxed %> Use one row for each case, and put
      the indicators in increasing order of level.<% endif %>
    open: {}
    answers:
      indicators:
        label: indicators
        valid: is_whole(indicators) and 0 < indicators < 7
        mistakes:
          - value: G
            say: With an indicator for every level, they would add up to the intercept's column of ones.
      coding:
        label: values
        kind: matrix
        mistakes:
          - value: '[[1 if level == case else 0 for level in seq(1, G)] for case in cases]'
            say: The reference level has no indicator of its own.
    solution: |
      The intercept stands for the reference level, and each other level has an indicator. That makes << indicators >>, for levels << listing(indicated) >>. A case at the
      reference level has 0 in all of them.
      << table(coding, [text("indicator of ", level) for level in indicated], [text("case at level ", case) for case in cases]) >>
  - ask: |
      With the coding in (a) and the main effects already fitted, how many coefficients does an interaction of *<< story.factor >>* with $x$ add? How many does its interaction with
      *<< story.second >>*, a factor with << H >> levels, add?
    open: {}
    answers:
      with_x:
        label: with $x$
        valid: is_whole(with_x) and 0 < with_x < 7
        mistakes:
          - value: G
            say: The reference level's slope is already in the model, as the coefficient of $x$.
      with_factor:
        label: with *<< story.second >>*
        mistakes:
          - value: G*H
            say: That counts all the combinations of levels. The intercept and the main effects already account for some of them.
          - value: G + H - 2
            say: That counts the main effects. An interaction has a coefficient for each pair of indicators.
    solution: |
      An interaction multiplies each column of one term by each column of the other. As $x$ is a single column, it adds << with_x >> coefficients. The factor
      *<< story.second >>* has << H - 1 >> indicators, so it adds $<< indicators >> \times << H - 1 >> = << with_factor >>$.
  - ask: |
      In another study, $x$ interacts only with *<< story.second >>*. These are all the coefficients that involve $x$. Find the odds ratio for a rise of 1 in $x$
      at each of levels 1 to << H >><% if boxed %>, in that order<% endif %>.
      << table([[slope, *shifts]], [tex("x"), *[text(tex("x"), " × ", story.second, " ", level) for level in seq(1, H) if level != base]]) >>
    open: {}
    answers:
      ratios:
        label: odds ratios
        marks: 2
        mistakes:
          - value: exp(by_level(slope, shifts))
            say: An interaction coefficient is not a level's slope. It is the difference from the reference level's slope.
          - value: slopes
            say: Those are the slopes. Exponentiate them.
          - value: by_level(exp(slope), exp(slope) + exp(shifts))
            say: Coefficients add, so their exponentials multiply.
    solution: |
      Level << base >> has no interaction term, so it is the reference, and its slope is the coefficient of $x$. At any other level, add that level's interaction coefficient.
      Then exponentiate.
      << table([by_level(slope, [terms(slope, shift) for shift in shifts]), ratios], [story.second, *seq(1, H)], ["slope", "odds ratio"]) >>
  - ask: |
      The first study reports these deviances. Every model also includes << story.other >>. Using (a) and (b), test first for *<< story.factor >>* and then for its
      interaction with $x$, each against the model before it, at the 5% level.
      << table([dec(deviances, 4)], ["terms", tex("x"), text(tex("x"), " + ", story.factor), text(tex("x"), " + ", story.factor, " + ", tex("x"), " × ", story.factor)], ["deviance"]) >>
      The upper 5% points of $\chi^2$ on 1 to 6 df are << listing(dec(chi2_point(seq(1, 6)), 3)) >>.
    open:
      then: Why not judge the factor by a separate Wald test of each indicator?
    answers:
      drops:
        label: statistics
        dp: 2
        valid: between(drops, 0, oo)
        mistakes:
          - value: 2*drops
            say: A deviance already includes the factor 2.
          - value: '[drops[0], sum(drops)]'
            say: To test the interaction alone, both models must contain the factor.
      verdicts:
        ask: Give the verdict of each test.
        kind: list
        options:
          reject: Reject the smaller model.
          retain: Do not reject the smaller model.
      separately:
        ask: Why not judge the factor by a separate Wald test of each indicator?
        options:
          reference: Those tests depend on which level is the reference.
          binary: Wald tests do not apply to 0/1 predictors.
          same: Those tests all have the same p-value.
          intercept: Those tests need a model with no intercept.
        value: reference
    solution: |
      Each statistic is a drop in deviance, with one degree of freedom for each coefficient added.
      << table([[dec(drop, 2), df, dec(chi2_point(df), 3), dec(p, 4), "reject" if verdict == "reject" else "do not reject"]
                for drop, df, p, verdict in zip(drops, dfs, p_values, verdicts)],
               ["statistic", "df", "5% point", "p-value", "smaller model"], [story.factor, "interaction"]) >>
      The Wald test of an indicator compares one level with the reference, so a different reference gives different tests, and there are several chances of a false alarm.
      The deviance test takes the factor as a whole, and is the same under any coding.
  - ask: In the model that (d) leads to, may an odds ratio for $x$ be quoted without naming the level of *<< story.factor >>*?
    open:
      then: Explain.
    answers:
      quoting:
        options:
          common: Yes, because the slope of $x$ is the same at every level.
          main: Yes, because the coefficient of $x$ is the average of the levels' slopes.
          varies: No, because the slope of $x$ differs between the levels.
          baseline: No, because the intercept differs between the levels.
        value: varies if interacts else common
        mistakes:
          - value: baseline
            say: Different intercepts move the lines up or down. An odds ratio for $x$ depends only on their slopes.
          - value: main
            say: With an interaction, the coefficient of $x$ is the slope at the reference level. It is not an average.
    solution: |
      <% if interacts %>No. The interaction is kept, so each level has its own slope, and the coefficient of $x$ describes level << reference >> alone.
      <% else %>Yes. The interaction is dropped, so one slope serves for every level. A difference in intercept would cancel from the odds ratio.<% endif %>

examples:
  - given:
      G: 3
      reference: 1
      cases: [2, 1, 3]
      H: 4
      base: 1
      slope: ln(2)
      shifts: [ln(3), -ln(2), ln(2)]
      deviances: [224.3407, 215.0147, 213.5163]
    expect:
      indicators: 2
      coding: [[1, 0], [0, 0], [0, 1]]
      with_factor: 6
      ratios: [2, 6, 1, 4]
      drops: [9.3260, 1.4984]
      dfs: [2, 2]
      p_values: [0.009, 0.473]
      verdicts: [reject, retain]
      quoting: common
  - story: 2
    given:
      G: 3
      reference: 1
      cases: [2, 1, 3]
      H: 4
      base: 2
      slope: ln(2)
      shifts: [ln(3), -ln(2), ln(2)]
      deviances: [224.3407, 215.0147, 212.6114]
    expect:
      ratios: [6, 2, 1, 4]
      drops: [9.3260, 2.4033]
      p_values: [0.0094, 0.3007]
