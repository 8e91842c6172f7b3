title: Checking a fit to 0/1 data
style: critique
minutes: 8
topics: [deviance, residuals, diagnostics, marginal model plot]

symbols: {x: real}
stories:
  # Each event is common, and may rise or fall with its predictor.
  - {event: a voter backs a proposal, cases: voters, predictor: age}
  - {event: a plot holds heather, cases: plots, predictor: altitude}
  - {event: a borrower repays early, cases: borrowers, predictor: loan size}
  - {event: a trial casting cracks, cases: castings, predictor: pouring temperature}
sample:
  # A quadratic logit, and the straight logit that best fits it for x spread evenly from -2 to 2.
  pair: >-
    pick(([-1.5, 0.5, 1], [-0.21, 0.36]), ([-1, 0.8, 0.9], [0.04, 0.56]), ([-2, 0.3, 1.1], [-0.46, 0.23]),
    ([-1.2, 0.6, 0.8], [-0.19, 0.48]), ([-1.8, 0.9, 1.2], [-0.32, 0.61]))
  flips: pick(1, -1)*[1, pick(1, -1), 1]
  curved: pick(true, false)
given:
  n: integer(80, 200, 10)
  loglik: -round(n*integer(50, 62)/100 + integer(1, 9)/10, 1)
  truths: '[pick(true, false) for i in range(5)]'
  scatter: '[(i/50, 1 if integer(1, 50) <= i else 0) for i in subset(seq(6, 44), 30)]'
  p: pick(1/5, 4/5, 1/10, 9/10, 4/13, 9/13, 1/17, 16/17, 9/25, 16/25, 4/29, 25/29, 9/34, 25/34, 16/41, 25/41)
  actual: flips*pair[0] if curved else flips*[pair[1][0], 2*pair[1][1], 0]
  fit: (flips[:2]*pair[1]) if curved else actual[:2]
require:
  - 1 <= sum(truths) <= 4
  # The plot must look like a sound fit: each outcome occurs on both sides of 1/2.
  - all(count([(fitted < 1/2, y) for fitted, y in scatter], (low, outcome)) >= 3 for low in [true, false] for outcome in [0, 1])
solve:
  saturated: 0
  deviance: 2*(saturated - loglik)
  claims: '{claim for claim, truth in zip(["absolute", "difference", "bands", "events", "parameters"], truths) if truth}'
  residuals: '{(y - p)/sqrt(p*(1 - p)) for y in [0, 1]}'
  # The ripple stands for the sampling noise that is left in a smooth.
  data_smooth: expit(actual[0] + actual[1]*x + actual[2]*x^2 + sin(4*x + 1)/10)
  model_smooth: expit(fit[0] + fit[1]*x)

text: |
  A logistic regression for whether << story.event >> is fitted to << n >> << story.cases >>. Each gives one 0/1 outcome $y$, and no two have the same
  predictors. The maximised log-likelihood is $\ell = << dec(loglik) >>$.
parts:
  - ask: |
      The saturated model gives every case its own probability. Find its maximised log-likelihood $\ell_S$, and hence the deviance $D$ of the regression.
    open: The saturated model gives every case its own probability. Find these probabilities, its log-likelihood $\ell_S$, and hence the deviance $D$ of the regression.
    answers:
      saturated:
        label: $\ell_S$
        valid: saturated > loglik
        mistakes:
          - value: 1
            say: That is the saturated model's likelihood. Take its logarithm.
      deviance:
        label: $D$
        marks: 2
        dp: 1
        mistakes:
          - value: -loglik
            say: A deviance is twice a difference in log-likelihood.
          - value: -deviance
            say: The subtraction is the wrong way round. No model fits better than the saturated one, so a deviance cannot be negative.
    solution: |
      A case contributes $p$ to the likelihood if $y = 1$ and $1 - p$ if $y = 0$, so the best choice is $p = y$. Every factor is then 1, and $\ell_S = \ln 1 = 0$. Hence
      $D = 2(\ell_S - \ell) = -2\ell = << dec(deviance) >>$.
  - ask: The plot shows raw residuals for some of the cases. Which of these claims about ungrouped 0/1 data are true?
    figure:
      describe: Raw residuals against fitted probabilities. The points lie on two parallel falling lines, one above 0 and one below.
      height: 3
      x:
        label: fitted probability $\hat p$
        range: [0, 1]
      y:
        label: $y - \hat p$
        range: [-1, 1]
        ticks: [-1, 0, 1]
      draw:
        - horizontal: 0
          stroke: thin
        - points: '[(fitted, y - fitted) for fitted, y in scatter]'
    open: |
      The plot shows raw residuals for some of the cases. Say whether each claim about ungrouped 0/1 data is true, and why.

      1. Comparing $D$ with $\chi^2$ on the residual degrees of freedom tests the fit.
      2. When a few needless terms are added, the drop in deviance is roughly $\chi^2$ in large samples.
      3. The two bands in the plot show that a predictor has been left out.
      4. With few events, fitting many predictors tends to make predictions worse.
      5. If the model is right, $-2\ell$ is roughly $\chi^2$, with one degree of freedom for each coefficient.
    answers:
      claims:
        marks: 3
        options:
          absolute: >-
            Comparing $D$ with $\chi^2$ on the residual degrees of freedom is <% if truths[0] %>an invalid<% else %>a valid<% endif %> test of fit.
          difference: >-
            When a few needless terms are added, the drop in deviance is <% if truths[1] %>roughly<% else %>far from<% endif %> $\chi^2$ in large samples.
          bands: >-
            Two bands, as in the plot, appear <% if truths[2] %>even when the model is right<% else %>only when a predictor has been left out<% endif %>.
          events: >-
            With few events, fitting many predictors tends to make predictions for new cases <% if truths[3] %>worse<% else %>better<% endif %>.
          parameters: >-
            If the model is right, $-2\ell$ is <% if truths[4] %>usually far from<% else %>roughly<% endif %> $\chi^2$ with one degree of freedom for each coefficient.
        mistakes:
          - value: absolute
            when: not truths[0]
            say: That approximation needs large counts in a fixed number of groups. Here every group is a single case.
          - value: bands
            when: not truths[2]
            say: Ask how many values a residual can take at a given fitted probability.
          - value: parameters
            when: not truths[4]
            say: The $\chi^2$ result is about the difference between two nested fits, not about one fit alone.
    solution: |
      1. <% if not boxed %>False. <% endif %>$D$ gives no test of fit. The saturated model gains a parameter with every case, so the $\chi^2$ approximation never takes hold. Indeed at the maximum
         $D = -2\sum\bigl(\hat p\ln\hat p + (1 - \hat p)\ln(1 - \hat p)\bigr)$, which depends on the fitted values alone.
      2. <% if not boxed %>True. <% endif %>A drop in deviance between nested models is roughly $\chi^2$ when the smaller is right. The saturated model cancels, leaving a fixed number of parameters.
      3. <% if not boxed %>False. <% endif %>A raw residual is either $1 - \hat p$ or $-\hat p$, so there are two bands whether or not the model is right.
      4. <% if not boxed %>True. <% endif %>With many predictors and few events the coefficients chase noise. They are unstable, and predict new cases badly.
      5. <% if not boxed %>False. <% endif %>$-2\ell$ grows in proportion to the number of cases, so it cannot be $\chi^2$ on the number of coefficients.
  - ask: A case has fitted probability $<< p >>$. Find every value that its Pearson residual can take.
    open: {}
    answers:
      residuals:
        label: residuals
        hint: exact values, separated by commas
        marks: 2
        mistakes:
          - value: '{1 - p, -p}'
            say: Those are the raw residuals. Divide each by the standard deviation of $y$.
          - value: '{1/p, -1/(1 - p)}'
            say: That divides by the variance of $y$. Divide by its standard deviation.
    solution: |
      The Pearson residual is $(y - \hat p)/\sqrt{\hat p(1 - \hat p)}$, and here the denominator is $<< sqrt(p*(1 - p)) >>$. For $y = 1$ it is
      $\sqrt{(1 - \hat p)/\hat p} = << max(residuals) >>$, and for $y = 0$ it is $-\sqrt{\hat p/(1 - \hat p)} = << min(residuals) >>$.
  - ask: |
      The logit is modelled as linear in $x$, the standardised << story.predictor >>. This marginal model plot smooths both the outcomes and the fitted probabilities against $x$.
      What does it suggest?
    figure:
      describe: >-
        Two curves. At x = -2, 0 and 2 the smooth of the outcomes is about << join([round(100*v) for v in [at(data_smooth, x, u) for u in [-2, 0, 2]]], ", ") >> per cent,
        and the smooth of the fitted probabilities about << join([round(100*v) for v in [at(model_smooth, x, u) for u in [-2, 0, 2]]], ", ") >> per cent.
      height: 3
      x: {label: $x$, range: [-2, 2], ticks: [-2, -1, 0, 1, 2]}
      y: {label: probability, range: [0, 1], ticks: [0, 1/2, 1]}
      draw:
        - curve: data_smooth
          legend: smooth of $y$
        - curve: model_smooth
          stroke: dashed
          legend: smooth of $\hat p$
    open:
      then: Explain.
    answers:
      reading:
        options:
          adequate: The model describes the dependence on $x$ adequately.
          bend: The model needs a curved term in $x$.
          drop: The predictor $x$ should be dropped.
          nothing: Nothing, since 0/1 outcomes cannot be smoothed.
        value: bend if actual[2] != 0 else adequate
    solution: |
      The smooth of $y$ estimates the probability at each $x$ without the model, and the smooth of $\hat p$ estimates it through the model. If the model is right they
      should agree.
      <% if actual[2] != 0 %>Here the outcomes lie << "above" if actual[2] > 0 else "below" >> the fit at both ends and << "below" if actual[2] > 0 else "above" >> it in the
      middle. A systematic gap like this calls for a curved term, such as $x^2$.
      <% else %>Here they differ only by small ripples, as sampling noise would cause. That supports the model, though it cannot prove it right.<% endif %>

examples:
  - given:
      n: 100
      loglik: -57.3
      truths: [false, true, false, true, false]
      scatter: >-
        [(0.12, 0), (0.16, 0), (0.2, 1), (0.24, 0), (0.28, 0), (0.32, 1), (0.36, 0), (0.4, 0), (0.44, 1), (0.48, 0), (0.52, 1), (0.56, 0),
        (0.6, 1), (0.64, 1), (0.68, 0), (0.72, 1), (0.76, 1), (0.8, 0), (0.84, 1), (0.88, 1)]
      p: 1/5
      actual: [-1.5, 0.5, 1]
      fit: [-0.21, 0.36]
    expect: {saturated: 0, deviance: 114.6, claims: '{difference, events}', residuals: '{2, -1/2}', reading: bend}
