title: Reading a table of coefficients
style: computation
minutes: 15
topics: [software output, wald test, odds ratio, likelihood-ratio test]

stories:
  - event: a baby has a low birth weight
    first: age
    first_is: the mother's age in years
    second: weight
    second_is: her weight in pounds
    third: visits
    third_is: her number of check-ups
    flag: smoke
    flag_is: she smokes
    signs: '---+'
    first_mean: 25
    second_mean: 130
  - event: a customer renews a policy
    first: tenure
    first_is: the years since joining
    second: premium
    second_is: the monthly price in euros
    third: claims
    third_is: the number made so far
    flag: online
    flag_is: the policy was bought on the web
    signs: '+---'
    first_mean: 8
    second_mean: 60
  - event: a pond holds newts
    first: slope
    first_is: the angle of the bank in degrees
    second: area
    second_is: in square metres
    third: inlets
    third_is: the number of streams feeding it
    flag: shade
    flag_is: trees overhang it
    signs: '-+--'
    first_mean: 20
    second_mean: 150
  - event: a used car sells within a week
    first: age
    first_is: in years
    second: power
    second_is: in kilowatts
    third: owners
    third_is: the number it has had
    flag: diesel
    flag_is: it has a diesel engine
    signs: '-+--'
    first_mean: 7
    second_mean: 90
sample:
  size: pick(1, 2, 2, 3, 3)
  spreads: '[*[integer(200, 480), integer(45, 95), integer(900, 1900)][:size], integer(2000, 4800)]/10000'
  strength(): pick(integer(50, 175), integer(220, 360))/100
  # A story gives the plausible sign of each predictor's effect, in order.
  signs: '[1 if mark == "+" else -1 for mark in list(story.signs)]'
  scores: '[direction*strength() for direction in [*signs[:size], signs[3]]]'
  slopes: scores*spreads
  # The intercept gives a typical case a middling probability.
  typical: '[*[number(story.first_mean), number(story.second_mean), 2][:size], 1/2]'
  intercept: integer(-8000, 8000)/10000 - sum(slopes*typical)
given:
  estimates: round([intercept, *slopes], 4)
  errors: '[round(sqrt(1/25 + sum((spreads*typical)^2)), 4), *spreads]'
  dropped: integer(1, size)
  stepped: integer(1, size)
  step: pick([(3, 4, 5), (10, 15, 20), (2, 3)][stepped - 1])
  full: integer(1500000, 3800000)/10000
  reduced: full + round(scores[dropped - 1]^2*integer(90, 115)/100, 4)
require:
  - min(abs(scores)) < 1.96 < max(abs(scores))
  - abs(drop/chi2_point(1) - 1) >= 0.05 and (drop > chi2_point(1)) == (abs(z) > 1.96)
  - abs(drop - wald) > 0.02 and abs(se - errors[-1]) < 0.002 and round(se, 2) == round(errors[-1], 2)
  - steady(wald, 0.0004, 2)
solve:
  last: len(estimates) - 1
  names: '["intercept", *[story.first, story.second, story.third][:last - 1], story.flag]'
  meanings: '[story.first_is, story.second_is, story.third_is][:last - 1]'
  printed: round(estimates/errors, 2)
  z: estimates[dropped]/errors[dropped]
  wald: z^2
  se: estimates[last]/printed[last]
  zs: '[z if i == dropped else printed[i] for i in range(last + 1)]'
  significant: '{name for name, score in zip(names[1:], zs[1:]) if abs(score) > 1.96}'
  largest: names[1 + index(abs(estimates[1:]), max(abs(estimates[1:])))]
  ratio_step: exp(step*estimates[stepped])
  ratio_flag: exp(estimates[last])
  drop: reduced - full
  rejects: '[abs(z) > 1.96, drop > chi2_point(1)]'
  p_values: '[2*Phi(-abs(z)), chi2_tail(drop, 1)]'

text: |
  A logistic regression models the probability that << story.event >>. The predictors are
  << listing([*["*" + name + "* (" + meaning + ")" for name, meaning in zip(names[1:last], meanings)], "*" + story.flag + "* (1 if " + story.flag_is + ", otherwise 0)"]) >>.
  Two entries of the output are missing.
  << table([[dec(estimates[i], 4), tex("?") if i == last else dec(errors[i], 4), tex("?") if i == dropped else dec(printed[i], 2)] for i in range(last + 1)],
           ["estimate", "SE", tex("z")], names) >>
parts:
  - ask: Find $z$ and the Wald $\chi^2$ statistic for *<< names[dropped] >>*, and the standard error for *<< story.flag >>*.
    open:
      then: Give 2 decimal places.
    answers:
      z:
        label: $z$
        dp: 2
        valid: abs(z) < 100
      wald:
        label: Wald $\chi^2$
        dp: 2
      se:
        label: SE
        dp: 2
        mistakes:
          - value: 1/se
            say: The ratio is upside down. Rearrange the definition of $z$.
    solution: |
      In every row $z$ is the estimate divided by its standard error. For *<< names[dropped] >>*,
      $z = << dec(estimates[dropped], 4) >>/<< dec(errors[dropped], 4) >> << approx(z, 2) >>$, and squaring before rounding gives $z^2 << approx(wald, 2) >>$.
      For *<< story.flag >>*, $\text{SE} = << dec(abs(estimates[last]), 4) >>/<< dec(abs(printed[last]), 2) >> << approx(se, 2) >>$.
  - ask: With the table completed as in (a), name the predictors that are significant at the 5% level (critical value 1.96). Leave out the intercept.
    open: With the table completed as in (a), which predictors are significant at the 5% level? What can be concluded about one that is not?
    answers:
      significant:
        label: predictors
        names: names
        hint: names, separated by commas
        mistakes:
          - value: '{largest}'
            when: '{largest} != significant'
            say: The size of a coefficient depends on its predictor's units. Judge each one against its standard error.
          - value: '{name for name, score in zip(names[1:], zs[1:]) if score > 1.96}'
            when: min(zs[1:]) < -1.96 and max(zs[1:]) > 1.96 and {name for name, score in zip(names[1:], zs[1:]) if score > 1.96} != {largest}
            say: The test is two-sided, so a large negative $z$ counts too.
      meaning:
        ask: In general, what follows when a predictor is not significant?
        options:
          unclear: The 95% Wald interval for its coefficient contains 0.
          none: It has no effect once the other predictors are allowed for.
          alone: It would not be significant as the only predictor either.
          small: Its coefficient is smaller than those of the significant ones.
        value: unclear
        mistakes:
          - value: none
            say: Failing to find an effect does not show that there is none. The confidence interval holds other values besides 0.
          - value: small
            say: The size of a coefficient depends on its predictor's units, so sizes cannot be ranked in this way.
    solution: |
      We need $\lvert z \rvert > 1.96$, which holds for << listing(["*" + name + "*" for name in names if name in significant]) >>. The sizes of the estimates are no guide, since they depend on the units.
      A predictor with $\lvert z \rvert < 1.96$ has 0 within 1.96 standard errors of its estimate, and so inside its 95% interval. Other values lie there too, so the predictor has
      not been shown to have no effect.
  - ask: |
      With the other predictors held fixed, find the odds ratio for a rise of << step >> in *<< names[stepped] >>*, and for *<< story.flag >>* being 1 rather than 0.
    open:
      then: Give 3 decimal places.
    answers:
      ratio_step:
        label: '*<< names[stepped] >>*'
        labels: [odds ratio]
        dp: 3
        mistakes:
          - value: step*exp(estimates[stepped])
            say: Each unit multiplies the odds, so several units give a power of the one-unit ratio, not a multiple of it.
          - value: exp(estimates[stepped])
            say: That is the odds ratio for a rise of only 1.
      ratio_flag:
        label: '*<< story.flag >>*'
        labels: [odds ratio]
        dp: 3
        mistakes:
          - value: estimates[last]
            say: That is the log odds ratio. Exponentiate it.
    solution: |
      A rise of << step >> adds $<< step >> \times << dec(estimates[stepped], 4) >> = << dec(step*estimates[stepped], 4) >>$ to the logit, so the odds ratio is
      $e^{<< dec(step*estimates[stepped], 4) >>} << approx(ratio_step, 3) >>$. For *<< story.flag >>* it is $e^{<< dec(estimates[last], 4) >>} << approx(ratio_flag, 3) >>$.
  - ask: |
      The model's deviance is << dec(full, 4) >>. Refitted without *<< names[dropped] >>*, it is << dec(reduced, 4) >>. Find the likelihood-ratio statistic for this predictor.
    open:
      then: Give 2 decimal places. At the 5% level, does this test agree with the Wald test in (a)?
    answers:
      drop:
        label: statistic
        dp: 2
        valid: drop > 0
        mistakes:
          - value: 2*drop
            say: A deviance already includes the factor 2.
      comparison:
        ask: The upper 5% point of $\chi^2_1$ is 3.841. Of this test and the Wald test in (a), which reject a coefficient of 0?
        options:
          both: Both
          neither: Neither
          only_wald: Only the Wald test
          only_deviance: Only the likelihood-ratio test
        value: (both if rejects[1] else only_wald) if rejects[0] else (only_deviance if rejects[1] else neither)
    solution: |
      The statistic is $<< dec(reduced, 4) >> - << dec(full, 4) >> << approx(drop, 2) >>$, on 1 df. Like the Wald statistic << dec(wald, 2) >>, it is
      << "above" if rejects[1] else "below" >> 3.841, so << "both tests reject" if rejects[1] else "neither test rejects" >>.
  - open: Explain why the Wald and likelihood-ratio statistics in (d) differ, and say when they would be equal.
    answers:
      reason:
        ask: Explain why the Wald and likelihood-ratio statistics in (d) differ, and say when they would be equal.
        rubric:
          - The Wald test predicts the fall in log-likelihood from the curvature at the maximum, while the likelihood-ratio test measures the actual fall.
          - They would be equal if the log-likelihood were exactly quadratic.
    solution: |
      Both ask how far the log-likelihood falls when the coefficient is forced to 0. The likelihood-ratio test refits the model and measures the fall. The Wald test predicts it
      from the curvature at the maximum, as if the log-likelihood were a parabola. They would be equal if it were one, and in large samples it nearly is. Here the p-values are
      << dec(p_values[0], 4) >> (Wald) and << dec(p_values[1], 4) >>.

examples:
  - given:
      estimates: [1.3682, -0.0390, -0.0121, 0.6708]
      errors: [1.0143, 0.0327, 0.0061, 0.3259]
      dropped: 1
      stepped: 2
      step: 10
      full: 222.8794
      reduced: 224.3407
    expect:
      z: -1.19
      se: 0.33
      significant: '{"weight", "smoke"}'
      ratio_step: 0.886
      ratio_flag: 1.956
      drop: 1.46
      p_values: [0.233, 0.227]
      comparison: neither
  - given:
      estimates: [1.3682, -0.0390, -0.0121, 0.6708]
      errors: [1.0143, 0.0327, 0.0061, 0.3259]
      dropped: 2
      stepped: 1
      step: 5
      full: 222.8794
      reduced: 227.2763
    expect:
      drop: 4.40
      p_values: [0.047, 0.036]
      comparison: both
