title: Fitting an intercept by hand
style: computation
minutes: 16
topics: [maximum likelihood, newton's method, wald test, deviance]

symbols: {b: real}
stories:
  - {units: seeds sown, success: germinate}
  - {units: free throws, success: are scored}
  - {units: invitations, success: are accepted}
  - {units: tagged birds, success: return next spring}
sample:
  # The odds are a ratio of small numbers, so the estimate and the deviance are short.
  ratio: >-
    shuffle(pick((2, 1), (3, 1), (4, 1), (5, 1), (3, 2), (5, 2), (4, 3), (5, 3), (7, 3), (5, 4), (6, 5), (7, 5)))
  multiple: integer(3, 20)
given:
  n: multiple*sum(ratio)
  s: multiple*ratio[0]
require:
  - abs(abs(ln(s/(n - s)))*sqrt(s*(n - s)/n) - 2) > 0.1
solve:
  loglik: s*b - n*ln(1 + exp(b))
  score: diff(loglik, b)
  mle: solve(score, b)
  curvature: diff(score, b)
  newton: -at(score, b, 0)/at(curvature, b, 0)
  hessian: at(curvature, b, mle)
  se: 1/sqrt(-hessian)
  z: mle/se
  deviance: expand_logs(-2*at(loglik, b, mle))
  lean: abs(2*s/n - 1)
  larger_odds: max(s/(n - s), (n - s)/s)
notation:
  y: << lean >>
  b_hat: << mle >>
  b1: << newton >>

text: |
  Of << n >> << story.units >>, << s >> << story.success >>. Treat them as independent 0/1 outcomes with
  $\operatorname{logit} p = b$.
parts:
  - ask: Find the log-likelihood $\ell(b)$, the score $\ell'(b)$ and the maximum likelihood estimate $\hat b$.
    answers:
      loglik:
        label: $\ell(b)$
        marks: 2
        valid: at(loglik, b, 0) < 0
      score:
        label: $\ell'(b)$
        valid: at(score, b, 0) != 0
      mle:
        label: $\hat b$
        hint: exact, without logit
        valid: -oo < mle < oo
        mistakes:
          - value: s/n
            say: That estimates $p$. The parameter $b$ is its logit.
    open: {}
    solution: |
      A success contributes $\ln p = b - \ln(1 + e^b)$ and a failure $\ln(1 - p) = -\ln(1 + e^b)$, so
      $$\ell(b) = << s >>b - << n >>\ln(1 + e^b), \qquad \ell'(b) = << s >> - \frac{<< n >>e^b}{1 + e^b} = << s >> - << n >>p.$$
      The score is 0 when $p = << s/n >>$, that is at $\hat b = \ln << frac(s, n - s) >> = << mle >>$. This is the maximum, since
      $\ell''(b) = -<< n >>p(1 - p) < 0$ everywhere.
  - ask: Take one Newton step from $b = 0$, to $b_1$.
    answers:
      newton:
        label: $b_1$
        valid: -oo < newton < oo
        mistakes:
          - value: -newton
            say: The step has the wrong sign. Newton's method subtracts $\ell'/\ell''$, and $\ell''$ is negative.
      lands:
        ask: Where does the step land?
        options:
          short: Short of $\hat b$
          past: Past $\hat b$
          exact: Exactly on $\hat b$
        value: exact if newton == mle else past if (newton - mle)*mle > 0 else short
        varies: false
      compare:
        ask: |
          Prove it without a calculator, by a chain from your value of $\lvert \hat b \rvert$ to your value of $\lvert b_1 \rvert$. Put
          $y = \lvert 2 \times << frac(s, n) >> - 1 \rvert$, and use $\ln\dfrac{1 + y}{1 - y} = 2y + \dfrac{2y^3}{3} + \dfrac{2y^5}{5} + \cdots$.
        marks: 2
        vars: b
        chain: ln(<< larger_odds >>) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = << 2*lean >>
        milestones:
          - 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ...
    open: |
      Take one Newton step from $b = 0$. Decide, with proof and without a calculator, whether it falls short of $\hat b$ or
      overshoots. You may use the series for $\ln\frac{1 + y}{1 - y}$.
    solution: |
      At $b = 0$, $p = \frac12$, so $\ell'(0) = << at(score, b, 0) >>$ and $\ell''(0) = << at(curvature, b, 0) >>$. The step leads to
      $b_1 = 0 - \ell'(0)/\ell''(0) = << newton >>$, which has the sign of $\hat b$.

      With $y = << lean >>$, every term of $\ln\frac{1 + y}{1 - y} = 2y + \frac23 y^3 + \cdots$ is positive, so
      $$\lvert \hat b \rvert = \ln << larger_odds >> = \ln\frac{1 + y}{1 - y} > 2y = << 2*lean >> = \lvert b_1 \rvert.$$
      The step falls short. From 0 it always does, because $\ell$ is more sharply curved there than anywhere else.
  - ask: Find the Hessian $\ell''(\hat b)$, the standard error of $\hat b$ and the Wald statistic $z$ for $H_0\colon b = 0$.
    answers:
      hessian:
        label: $\ell''(\hat b)$
        valid: hessian < 0
      se:
        label: SE
        valid: se > 0
        mistakes:
          - value: sqrt(s*(n - s)/n^3)
            say: That is the standard error of $\hat p$. For $\hat b$, use the curvature of $\ell(b)$.
          - value: -1/hessian
            say: That is the variance. Take its square root.
      z:
        label: $z$
        valid: -oo < z < oo
      verdict:
        ask: |
          Test $H_0$ with critical value 2. You need no calculator: $e^{2\,\text{SE}} \approx << dec(exp(2*se), 2) >>$.
        options: {reject: Reject $H_0$., retain: Do not reject $H_0$.}
        value: reject if abs(z) > 2 else retain
    open: |
      Find $\ell''(\hat b)$ and the standard error of $\hat b$. Carry out the Wald test of $H_0\colon b = 0$ with critical value 2,
      given that $e^{2\,\text{SE}} \approx << dec(exp(2*se), 2) >>$.
    solution: |
      $\ell''(\hat b) = -<< n >> \times << s/n >> \times << 1 - s/n >> = << hessian >>$. The variance is estimated by $-1/\ell''(\hat b)$, so
      $\text{SE} = <% if is_rational(se) %><< se >><% else %>\sqrt{<< -1/hessian >>}<% endif %>$ and $z = \hat b/\text{SE} = <% if is_rational(se) %><< z >><% else %>\sqrt{<< -hessian >>}\,\ln << s/(n - s) >><% endif %>
      << approx(z, 3) >>$.

      Now $\lvert z \rvert > 2$ means $e^{\lvert \hat b \rvert} > e^{2\,\text{SE}}$. Here $e^{\lvert \hat b \rvert} = << larger_odds >>$ is
      << "above" if verdict == "reject" else "below" >> $<< dec(exp(2*se), 2) >>$, so $H_0$ is << "rejected" if verdict == "reject" else "not rejected" >>.
  - ask: Find the deviance $D$ of the fit to the << n >> separate outcomes.
    answers:
      deviance:
        label: $D$
        marks: 2
        mistakes:
          - value: -deviance/2
            say: That is the maximised log-likelihood. The deviance is $-2$ times it.
          - value: 0
            say: The deviance is 0 only if the data are entered as one binomial count. Here each outcome is its own observation.
    open: {}
    solution: |
      The saturated model fits each 0/1 outcome exactly and has log-likelihood 0, so
      $$D = -2\ell(\hat b) = -2\left(<< s >>\ln << s/n >> + << n - s >>\ln << 1 - s/n >>\right) = << deviance >> << approx(deviance, 3) >>.$$
      This holds for ungrouped data only. Entered as one binomial count, the same data would have deviance 0.

examples:
  - given: {n: 12, s: 9}
    expect: {mle: ln(3), newton: 1, lands: short, hessian: -9/4, se: 2/3, z: 3*ln(3)/2, verdict: retain, deviance: 48*ln(2) - 18*ln(3)}
