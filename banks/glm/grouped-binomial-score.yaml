title: Score equations for grouped binary data
style: computation
minutes: 15
topics: [maximum likelihood, score equations, grouped data]

symbols: {n: positive, y: "(0, 1)", p: "(0, 1)", z: real, eta: real}
stories:
  - {units: patients, event: report nausea, column: nausea, covariate: the number of tablets taken daily}
  - {units: learners, event: fail a test, column: failed, covariate: the number of lessons missed}
  - {units: seedlings, event: wilt, column: wilted, covariate: the number of days without water}
  - {units: parcels, event: arrive late, column: late, covariate: the number of depots passed through}
sample:
  first: pick(0, 0, 1, 2, 3)
given:
  zs: '[first, first + pick(1, 2, 3)]'
  sizes: integers(2, 80, 1200)
  events: '[integer(ceil(sizes[0]/25), floor(sizes[0]/4)), integer(ceil(sizes[1]/8), floor(sizes[1]*3/5))]'
require:
  - sizes[0] != sizes[1] and events[1]/sizes[1] > events[0]/sizes[0] + 1/20
solve:
  loglik: n*(y*eta - ln(1 + exp(eta)))
  score: '[n*(y - p), n*z*(y - p)]'
  fitted: events/sizes
  gap: zs[1] - zs[0]
  logits: logit(fitted)
  slope: (logits[1] - logits[0])/gap
  intercept: logits[0] - slope*zs[0]
  odds_ratio: exp(slope)
  variances: 1/(sizes*fitted*(1 - fitted))
  errors: '[sqrt(zs[1]^2*variances[0] + zs[0]^2*variances[1])/gap, sqrt(sum(variances))/gap]'

text: |
  Group $i$ has $n_i$ << story.units >>, and a proportion $y_i$ of them << story.event >>. They do so independently, each with probability $p_i$, where
  $\operatorname{logit} p_i = \eta_i = \beta_0 + \beta_1 z_i$ and $z_i$ is << story.covariate >>.<% if boxed %> In formulas, drop the subscript $i$ and type $\eta$ as `eta`.<% endif %>
parts:
  - ask: |
      The log-likelihood $\ell$ is a sum over the groups. Find one group's term in terms of $n$, $y$ and $\eta$, leaving out the logarithm of the binomial coefficient.
    answers:
      loglik:
        label: term of $\ell$
        marks: 2
        mistakes:
          - value: loglik/n
            say: That treats the group as one case. The number of events is $ny$, out of $n$.
          - value: y*eta - n*ln(1 + exp(eta))
            say: Here $y$ is a proportion, so the number of events is $ny$.
    solution: |
      <% if not boxed %>Take one group, and drop its subscript.<% endif %>
      The group has $ny$ events and $n(1 - y)$ non-events. Since $\ln(p/(1 - p)) = \eta$ and $1 - p = 1/(1 + e^\eta)$, its term is
      $$ny\ln p + n(1 - y)\ln(1 - p) = ny\ln\frac{p}{1 - p} + n\ln(1 - p) = n\bigl(y\eta - \ln(1 + e^\eta)\bigr).$$
      Up to the binomial coefficients, $\ell = \sum_i n_i\bigl(y_i\eta_i - \ln(1 + e^{\eta_i})\bigr)$.
    open: |
      Find the log-likelihood $\ell$ in terms of the $n_i$, $y_i$ and $\eta_i$, up to a constant.
  - ask: From (a), find that group's terms in $\partial\ell/\partial\beta_0$ and $\partial\ell/\partial\beta_1$, in that order, in terms of $n$, $y$, $p$ and $z$.
    answers:
      score:
        labels: [[dl/db0, b0], [dl/db1, b1]]
        label: terms of the score
        marks: 2
        mistakes:
          - value: score/n
            say: The group's size is missing. A proportion based on more cases carries more weight.
    solution: |
      The derivative of $\ln(1 + e^\eta)$ is $e^\eta/(1 + e^\eta) = p$, so the term's derivative in $\eta$ is $n(y - p)$. As $\partial\eta/\partial\beta_0 = 1$ and
      $\partial\eta/\partial\beta_1 = z$,
      $$\frac{\partial\ell}{\partial\beta_0} = \sum_i n_i(y_i - p_i), \qquad \frac{\partial\ell}{\partial\beta_1} = \sum_i n_iz_i(y_i - p_i).$$
    open: |
      From (a), derive the score, $\partial\ell/\partial\beta_0$ and $\partial\ell/\partial\beta_1$, in terms of the $p_i$.
  - ask: |
      A study has two groups.
      << table(zip(zs, sizes, events), ["group", tex("z"), story.units, story.column], ["1", "2"]) >>
      Solve the score equations from (b). Give the fitted probabilities as fractions, the coefficients to 4 decimal places, and the odds ratio per unit of $z$ to 3.
      Do not round on the way.
    answers:
      fitted:
        label: $\hat p_1, \hat p_2$
        valid: between(fitted, 0, 1)
      slope:
        label: $\hat\beta_1$
        dp: 4
        marks: 2
        valid: -20 < slope < 20
        mistakes:
          - value: logits[1]
            say: That is the log odds in group 2. The slope compares the two groups' log odds.
          - value: ln(fitted[1]/fitted[0])/gap
            say: That uses the logarithms of the proportions. The model is linear in their logits.
          - value: slope*gap
            when: gap > 1
            say: That is the whole change in log odds between the groups. The slope is the change per unit of $z$.
      intercept:
        label: $\hat\beta_0$
        dp: 4
        mistakes:
          - value: logits[0]
            when: zs[0] > 0
            say: That is the log odds in group 1, where $z$ is not 0.
          - value: ln(fitted[0])
            when: zs[0] == 0
            say: That is the logarithm of the proportion. The model is linear in its logit.
      odds_ratio:
        label: odds ratio
        dp: 3
      errors:
        ask: |
          The two fitted logits are independent, with estimated variances $1/(n_i\hat p_i(1 - \hat p_i))$. Find the standard errors of $\hat\beta_0$ and $\hat\beta_1$, in that order, to 4 decimal places.
        label: standard errors
        labels: [[SE(b0), SE0, b0, intercept], [SE(b1), SE1, b1, slope]]
        dp: 4
        marks: 2
        mistakes:
          - value: errors^2
            say: Those are the variances. Take their square roots.
    solution: |
      Write $d_i = n_i(y_i - p_i)$. The equations are $d_1 + d_2 = 0$ and $z_1d_1 + z_2d_2 = 0$. As $z_1 \ne z_2$, they force $d_1 = d_2 = 0$, so the fitted probabilities are the
      observed proportions, $<< frac(events[0], sizes[0]) >>$ and $<< frac(events[1], sizes[1]) >>$. Their logits are
      $$L_1 = \ln << frac(events[0], sizes[0] - events[0]) >> << approx(logits[0], 6) >>, \qquad L_2 = \ln << frac(events[1], sizes[1] - events[1]) >> << approx(logits[1], 6) >>.$$
      The fitted line joins $(<< zs[0] >>, L_1)$ to $(<< zs[1] >>, L_2)$, so
      $$\hat\beta_1 = << latex_of("L_2 - L_1") if gap == 1 else frac(tex("L_2 - L_1"), gap) >> << approx(slope, 4) >>, \qquad
      \hat\beta_0 = L_1 <% if zs[0] > 0 %> - << zs[0] >>\hat\beta_1 <% endif %> << approx(intercept, 4) >>,$$
      and the odds ratio is $\exp(\hat\beta_1) << approx(odds_ratio, 3) >>$.

      The logits have variances $v_1 << approx(variances[0], 6) >>$ and $v_2 << approx(variances[1], 6) >>$. Each coefficient is a linear combination of them, with
      $\hat\beta_0 = << zs[1]/gap >>L_1 <% if zs[0] > 0 %> - << zs[0]/gap >>L_2 <% endif %>$, so
      $$\text{SE}(\hat\beta_0) = \sqrt{<< zs[1]^2/gap^2 >>v_1 <% if zs[0] > 0 %> + << zs[0]^2/gap^2 >>v_2 <% endif %>} << approx(errors[0], 4) >>, \qquad
      \text{SE}(\hat\beta_1) = << 1/gap >>\sqrt{v_1 + v_2} << approx(errors[1], 4) >>.$$
    open:
      then: |
        The fitted logits are independent, with estimated variances $1/(n_i\hat p_i(1 - \hat p_i))$.
        Find the coefficients' standard errors, to 4 decimal places.
  - ask: The data in (c) are entered again as << sum(sizes) >> separate 0/1 outcomes, and the same model is fitted.
    answers:
      unchanged:
        ask: Which of these are the same as in the grouped fit?
        marks: 2
        options:
          score: The score, as a function of the coefficients
          estimates: The estimated coefficients
          errors: The standard errors of the coefficients
          loglik: The maximised log-likelihood, with every constant included
          deviance: The residual deviance
          df: The residual degrees of freedom
        value: '{score, estimates, errors}'
        mistakes:
          - value: '{score, estimates, errors, deviance}'
            say: A deviance is measured from the saturated model. Ask what that model is for each layout.
      why:
        ask: Explain why each of them changes or stays the same.
        rubric:
          - The log-likelihoods differ only by the logarithms of the binomial coefficients, which are free of $\beta_0$ and $\beta_1$, so all their derivatives agree.
          - The saturated model has one parameter for each row of data, so it changes with the layout, and the deviance and its df change with it.
    solution: |
      The ungrouped log-likelihood is exactly the sum of the terms in (a). The grouped one adds the logarithms of the binomial coefficients, a constant. So the two have different values
      but the same derivatives, and hence the same score, estimates and standard errors.

      The deviance compares a fit with the saturated model, which has a parameter for each row of data. With two rows our model is saturated, and has deviance 0 on 0 df. With
      << sum(sizes) >> rows it cannot fit every 0 and 1, and has a positive deviance on << sum(sizes) - 2 >> df.
    open:
      then: |
        What happens to the score, the estimates, their standard errors, the maximised log-likelihood, and the deviance and its df? Explain.

examples:
  - given:
      zs: [0, 1]
      sizes: [1043, 286]
      events: [51, 41]
    expect:
      intercept: -2.9679
      slope: 1.1802
      odds_ratio: 3.255
      errors: [0.1436, 0.2216]
