title: A likelihood-ratio test from reported fits
style: computation
minutes: 9
topics: [likelihood-ratio test, deviance, software output]

stories:
  - {event: a baby has a low birth weight, cases: births}
  - {event: a trainee completes a course, cases: trainees}
  - {event: a hive survives the winter, cases: hives}
  - {event: an appeal succeeds, cases: appeals}
sample:
  extra: integer(1, 5)
  gain: round(chi2_point(extra)*pick(integer(200, 930), integer(1070, 1900))/2000, 3)
  start: -integer(50000, 200000)/1000
given:
  convention: pick("loglik", "negative", "deviance")
  reported: '{"loglik": 1, "negative": -1, "deviance": -2}[convention]*[start, start + gain]'
  k0: pick(0, integer(1, 4))
  k1: k0 + extra
solve:
  logliks: 'reported/{"loglik": 1, "negative": -1, "deviance": -2}[convention]'
  statistic: 2*(logliks[1] - logliks[0])
  df: k1 - k0
  p_value: chi2_tail(statistic, df)
  quantity: '{"loglik": "maximised log-likelihood", "negative": "minimised negative log-likelihood", "deviance": "deviance"}[convention]'

text: |
  Two logistic regressions for whether << story.event >> are fitted to the same << story.cases >>. The smaller has
  <% if k0 == 0 %>only an intercept. The larger has an intercept and << word(k1) >> numerical predictor<< "s" if k1 > 1 else "" >>.
  <% else %>an intercept and << word(k0) >> numerical predictor<< "s" if k0 > 1 else "" >>. The larger keeps these terms, and has << word(k1) >> numerical predictors in all.<% endif %>
  The software reports the << quantity >>: $<< dec(reported[0], 3) >>$ for the smaller model and $<< dec(reported[1], 3) >>$ for the larger.
parts:
  - ask: Find the likelihood-ratio statistic for comparing them.
    open:
      then: Give 2 decimal places.
    answers:
      statistic:
        label: statistic
        dp: 2
        marks: 2
        valid: 0 < statistic < 200
        mistakes:
          - value: statistic/2
            say: That is the difference in log-likelihood. The statistic is on the scale of $-2\ell$.
          - value: 2*statistic
            when: convention == "deviance"
            say: A deviance already includes the factor 2.
          - value: -statistic
            say: The subtraction is the wrong way round. The larger model cannot fit worse, so the statistic cannot be negative.
    solution: |
      <% if convention == "deviance" %>A deviance is $-2\ell$ plus a constant, so it already holds the factor 2. The statistic $2(\ell_1 - \ell_0)$ is the plain difference,
      $<< dec(reported[0], 3) >> - << dec(reported[1], 3) >> << approx(statistic, 2) >>$.
      <% else %><% if convention == "negative" %>A log-likelihood of 0/1 outcomes cannot be positive. These figures are $-\ell$, so the smaller one is the better fit.<% endif %>
      With $\ell_0$ for the smaller model and $\ell_1$ for the larger, the statistic is
      $2(\ell_1 - \ell_0) = 2(<< dec(logliks[1], 3) >> + << dec(-logliks[0], 3) >>) << approx(statistic, 2) >>$.<% endif %>
  - ask: How many degrees of freedom has the statistic in (a)?
    open: {}
    answers:
      df:
        label: df
        valid: is_whole(df) and 0 < df < 12
        mistakes:
          - value: k1 + 1
            say: That counts every coefficient of the larger model. The intercept is in both models, and is not being tested.
          - value: k1
            when: k0 > 0
            say: Count only the predictors that the smaller model lacks.
    solution: |
      The larger model has << k1 + 1 >> coefficients and the smaller has << k0 + 1 >>. The null hypothesis sets the other << df >> to 0, so there
      << "is" if df == 1 else "are" >> << df >> df.
  - ask: From (a) and (b), find the p-value with a calculator or software. Test at the 5% level.
    open: From (a) and (b), find the p-value to 4 decimal places, and test at the 5% level.
    answers:
      p_value:
        label: p-value
        dp: 4
        valid: 0 <= p_value < 1
        mistakes:
          - value: 1 - p_value
            say: That is the lower tail. It is large values of the statistic that count against the smaller model.
      verdict:
        options:
          reject: Reject the smaller model.
          retain: Do not reject the smaller model.
        value: reject if p_value < 0.05 else retain
    solution: |
      If the smaller model is true, the statistic is roughly $\chi^2_{<< df >>}$, and $P(\chi^2_{<< df >>} > << dec(statistic, 3) >>) << approx(p_value, 4) >>$.
      <% if verdict == "reject" %>This is below 0.05, as the statistic is above the 5% point << dec(chi2_point(df), 3) >>. Reject the smaller model: there is evidence that
      << "the added coefficient" if df == 1 else "at least one added coefficient" >> is not 0.
      <% else %>This is above 0.05, as the statistic is below the 5% point << dec(chi2_point(df), 3) >>. Do not reject the smaller model: the gain in fit is no more than
      chance could well produce.<% endif %>
  - ask: Which test would compare the same two sets of predictors in a normal linear regression?
    open:
      then: Why do the two settings need different reference distributions?
    answers:
      analogue:
        options:
          overall: The overall $F$ test, of all the slopes at once
          partial: A partial $F$ test, of some slopes with others kept in
          intercept: The $t$ test of the intercept, with all slopes kept in
          variances: An $F$ test that two groups have equal variances
        value: overall if k0 == 0 else partial
      reason:
        ask: Why do the two settings need different reference distributions?
        rubric:
          - The linear model's test divides by an estimate of the unknown error variance. A 0/1 outcome's variance is fixed by its mean, so there is none to estimate.
    solution: |
      <% if k0 == 0 %>The smaller model has no predictors, so the counterpart is the overall $F$ test.
      <% else %>The smaller model keeps some of the larger one's predictors, so the counterpart is a partial $F$ test.<% endif %>
      In linear regression the drop in the residual sum of squares has the unknown scale $\sigma^2$, and dividing by an estimate of it gives an $F$ ratio. A 0/1 outcome has variance
      $p(1 - p)$, with no further parameter. There is nothing to cancel, so the statistic is referred straight to $\chi^2$.

examples:
  - given:
      convention: '"negative"'
      reported: [117.336, 111.440]
      k0: 0
      k1: 3
    expect: {statistic: 11.79, df: 3, p_value: 0.0081, verdict: reject, analogue: overall}
