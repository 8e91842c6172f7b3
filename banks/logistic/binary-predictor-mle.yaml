title: One binary predictor, solved exactly
style: proof
minutes: 19
topics: [maximum likelihood, odds ratio, separation]

symbols:
  n0: positive
  n1: positive
  s0: positive
  s1: positive
  f0: positive
  f1: positive
  p0: (0, 1)
  p1: (0, 1)
stories:
  - {success: recover within a week, worse: untreated patients, better: treated patients}
  - {success: pass at the first attempt, worse: self-taught drivers, better: drivers who had lessons}
  - {success: flower in their first year, worse: plants grown outdoors, better: plants grown under glass}
  - {success: are answered, worse: surveys sent by post, better: surveys sent by email}
sample:
  chances: probability(subset([1/4, 1/3, 1/2, 2/3, 3/2, 2, 3, 4], 2))
given:
  size0: denominator(chances[0])*pick(5, 8, 10, 12, 15, 20)
  size1: denominator(chances[1])*pick(5, 8, 10, 12, 15, 20)
  hits0: size0*chances[0]
  hits1: size1*chances[1]
  edge_group: pick(0, 1)
  edge_value: pick(0, 1)
require:
  - size0 != size1
solve:
  fitted0: hits0/size0
  fitted1: hits1/size1
  intercept: logit(fitted0)
  slope: combine_logs(logit(fitted1) - intercept)
  groups: '[story.worse, story.better] if hits1/size1 > hits0/size0 else [story.better, story.worse]'
  edge_sign: 1 if edge_value == 1 else -1
notation:
  n0: s0 + f0
  n1: s1 + f1
  p0: s0/(s0 + f0)
  p1: s1/(s1 + f1)
  beta0: ln(s0/f0)
  beta1: ln(s1*f0/(f1*s0))
  p0_hat: p0
  p1_hat: p1
  beta0_hat: beta0
  beta1_hat: beta1
  OR: s1*f0/(f1*s0)
  odds0: s0/f0
  odds1: s1/f1

text: |
  Let $\operatorname{logit} p = \beta_0 + \beta_1 x$, where $x$ is 0 or 1. The $n_g$ independent cases with $x = g$ have success
  probability $p_g$, and give $s_g > 0$ successes and $f_g > 0$ failures.<% if boxed %> Type $n_0$ as `n0`, $\beta_1$ as `beta1`, and so on.<% endif %>
parts:
  - ask: Find both partial derivatives of the log-likelihood $\ell$.
    answers:
      score0:
        label: $\partial\ell/\partial\beta_0$
        value: s0 - n0*p0 + s1 - n1*p1
        vars: [n0, n1, s0, s1, p0, p1]
        mistakes:
          - value: s0 - n0*p0
            say: The intercept is in the linear predictor of both groups, so both contribute.
      score1:
        label: $\partial\ell/\partial\beta_1$
        value: s1 - n1*p1
        vars: [n0, n1, s0, s1, p0, p1]
      agree:
        ask: Deduce that, at the maximum, the fitted and observed numbers of successes agree in each group.
        marks: 2
        blocks:
          stationary: At a maximum both partial derivatives are 0.
          first:
            text: The equation for $\beta_1$ involves one group alone, and makes its two counts agree.
            after: stationary
          subtract:
            text: Putting that into the equation for $\beta_0$ leaves only the terms of the other group.
            after: first
          second:
            text: What is left of that equation makes the other group's two counts agree.
            after: subtract
        distractors:
          alone: The equation for $\beta_0$ involves one group alone, and makes its two counts agree.
          zero: At a maximum the log-likelihood is 0.
    open: |
      Derive the score equations. Deduce that the fitted and observed numbers of successes agree in each group.
    solution: |
      With $\eta_0 = \beta_0$ and $\eta_1 = \beta_0 + \beta_1$, the log-likelihood is
      $$\ell = \sum_g \bigl(s_g\eta_g - n_g\ln(1 + e^{\eta_g})\bigr),$$
      and $\partial\ell/\partial\eta_g = s_g - n_g p_g$. The intercept enters
      both predictors and the slope only $\eta_1$, so
      $$\frac{\partial\ell}{\partial\beta_0} = (s_0 - n_0p_0) + (s_1 - n_1p_1), \qquad \frac{\partial\ell}{\partial\beta_1} = s_1 - n_1p_1.$$
      Both are 0 at a maximum. The second gives $n_1p_1 = s_1$, and the first then gives $n_0p_0 = s_0$.
  - ask: By (a), the fitted probabilities are the sample proportions.
    answers:
      log_odds_ratio:
        ask: Prove that the fitted slope is the log of the sample odds ratio, $\beta_1 = \ln\dfrac{s_1f_0}{f_1s_0}$.
        marks: 2
        vars: [s0, s1, f0, f1]
        chain: beta1 = logit(p1) - logit(p0) = ln(s1/f1) - ln(s0/f0) = ln(s1*f0/(f1*s0))
        milestones:
          - - logit(p1) - logit(p0)
            - ln(p1/(1 - p1)) - ln(p0/(1 - p0))
            - ln(s1/f1) - ln(s0/f0)
            - ln(s1/(n1 - s1)) - ln(s0/(n0 - s0))
            - logit(s1/n1) - logit(s0/n0)
            - ln((s1/n1)/(f1/n1)) - ln((s0/n0)/(f0/n0))
            - ln((p1/(1 - p1))/(p0/(1 - p0)))
            - ln((s1/f1)/(s0/f0))
            - ln((s1/n1)/(1 - s1/n1)) - ln((s0/n0)/(1 - s0/n0))
            - ln(((s1/n1)/(f1/n1))/((s0/n0)/(f0/n0)))
            - ln(p1*(1 - p0)/(p0*(1 - p1)))
            - beta0 + beta1 = logit(p1)
            - logit(p1) - beta0
            - ln(s1/f1) - beta0
            - beta0 + beta1 = ln(s1/f1)
      maximum:
        ask: Prove that this stationary point is the only maximum.
        marks: 2
        blocks:
          split: The log-likelihood is a function of $\eta_0 = \beta_0$ plus a function of $\eta_1 = \beta_0 + \beta_1$.
          curved:
            text: Each of those has second derivative $-n_gp_g(1 - p_g) < 0$, so is strictly concave.
            after: split
          linear: The map from $(\beta_0, \beta_1)$ to $(\beta_0, \beta_0 + \beta_1)$ is linear and invertible.
          concave:
            text: Strict concavity survives such a map, and $\ell$ has it in $(\beta_0, \beta_1)$.
            after: [curved, linear]
          unique:
            text: With that concavity, a stationary point of $\ell$ is its only maximum.
            after: concave
        distractors:
          bounded: As $\ell$ is negative everywhere, any stationary point is a maximum.
          convex: Each of those has second derivative $n_gp_g(1 - p_g) > 0$, so is strictly concave.
    open: |
      Prove that $\hat\beta_1$ is the log of the sample odds ratio, and that the stationary point in (a) is the only maximum.
    solution: |
      The model says $\operatorname{logit} p_0 = \beta_0$ and $\operatorname{logit} p_1 = \beta_0 + \beta_1$. By (a), $p_g = s_g/n_g$ and the odds are $s_g/f_g$, so
      $$\beta_1 = \operatorname{logit} p_1 - \operatorname{logit} p_0 = \ln\frac{s_1}{f_1} - \ln\frac{s_0}{f_0} = \ln\frac{s_1f_0}{f_1s_0}.$$
      The log-likelihood is a sum of one function of $\eta_0$ and one of $\eta_1$, each with second derivative $-n_gp_g(1 - p_g) < 0$.
      An invertible linear change of variables keeps strict concavity, and a strictly concave function has no stationary point
      other than its one maximum.
  - ask: |
      Of << size0 >> << groups[0] >> ($x = 0$), << hits0 >> << story.success >>. Of << size1 >> << groups[1] >> ($x = 1$), << hits1 >> << story.success >>.
      Find the fitted coefficients.
    answers:
      intercept:
        label: $\hat\beta_0$
        hint: exact, without logit
        marks: 2
        valid: -oo < intercept < oo
        mistakes:
          - value: logit((hits0 + hits1)/(size0 + size1))
            say: That pools the groups. The intercept is the log odds in the group with $x = 0$ alone.
      slope:
        label: $\hat\beta_1$
        hint: exact, without logit
        marks: 2
        mistakes:
          - value: logit(fitted1)
            say: That is the log odds when $x = 1$, which is $\beta_0 + \beta_1$.
          - value: ln(fitted1/fitted0)
            say: That is the log of the relative risk. Compare the odds.
      edge:
        ask: |
          Suppose instead that $s_{<< edge_group >>} = << [size0, size1][edge_group]*edge_value >>$, with the other group as before. What happens as
          the likelihood is pushed as high as it will go?
        options:
          slope_up: $\beta_1 \to \infty$ while $\beta_0$ settles.
          slope_down: $\beta_1 \to -\infty$ while $\beta_0$ settles.
          intercept_up: $\beta_0 \to \infty$ and $\beta_1 \to -\infty$.
          intercept_down: $\beta_0 \to -\infty$ and $\beta_1 \to \infty$.
          unbounded: The likelihood itself grows without bound.
        value: '[[intercept_down, intercept_up], [slope_down, slope_up]][edge_group][edge_value]'
        mistakes:
          - value: unbounded
            say: A likelihood of 0/1 outcomes is a probability, so it is at most 1. It is a coefficient that diverges.
      why:
        ask: Is there then a maximum likelihood estimate? Argue from the equations in (a).
        rubric:
          - The score equations would need $p_{<< edge_group >>} = << edge_value >>$.
          - No finite coefficients give that, so the likelihood approaches a finite supremum without attaining it.
    open:
      then: |
        What would go wrong if $s_{<< edge_group >>}$ were << [size0, size1][edge_group]*edge_value >>?
    solution: |
      $\hat p_0 = << frac(hits0, size0) >> = << fitted0 >>$ and $\hat p_1 = << frac(hits1, size1) >> = << fitted1 >>$, with odds $<< odds(fitted0) >>$ and
      $<< odds(fitted1) >>$. So $\hat\beta_0 = << intercept >>$ and, as the odds ratio is $<< odds(fitted1)/odds(fitted0) >>$, $\hat\beta_1 = << slope >>$.

      In the altered data the score equations need $p_{<< edge_group >>} = << edge_value >>$, which no finite coefficients give.
      <% if edge_group == 1 %>
      The group with $x = 0$ still fixes $\beta_0$, so $\beta_1 \to << edge_sign*oo >>$.
      <% else %>
      So $\beta_0 \to << edge_sign*oo >>$, and since the other group still fixes $\beta_0 + \beta_1$, $\beta_1 \to << -edge_sign*oo >>$.
      <% endif %>
      The likelihood stays below 1 throughout: it rises towards a finite supremum that it never attains, so there is no estimate.

examples:
  - given: {size0: 60, hits0: 15, size1: 40, hits1: 30, edge_group: 1, edge_value: 1}
    expect: {fitted0: 1/4, fitted1: 3/4, intercept: -ln(3), slope: ln(9), edge: slope_up}
