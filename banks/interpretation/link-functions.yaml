title: Three links for a probability
style: computation
minutes: 7
topics: [link functions, probit, complementary log-log]

symbols: {eta: real}
stories:
  - {trials: beetles, event: die, setting: dose of an insecticide}
  - {trials: fasteners, event: break, setting: test load}
  - {trials: households, event: subscribe, setting: level of discount}
  - {trials: cultures, event: grow, setting: concentration of a nutrient}
given:
  eta0: pick(1, -1)*integer(1, 40)/20
require:
  # An exponential written to four or five decimal places must lead to the same rounded probabilities.
  - >-
    all(round([probability(w), 1/(1 + round(exp(-eta0), k)), 1 - round(exp(-w), k)], 4) == round([fitted[0], fitted[0], fitted[2]], 4)
    for k in [4, 5] for w in [round(exp(eta0), k)])
solve:
  inverse_logit: exp(eta)/(1 + exp(eta))
  inverse_probit: Phi(eta)
  inverse_cloglog: 1 - exp(-exp(eta))
  fitted: at([inverse_logit, inverse_probit, inverse_cloglog], eta, eta0)
notation:
  p: e^eta/(1 + e^eta)

text: |
  When the << story.setting >> is $x_i$, a count $Y_i$ out of $m_i$ << story.trials >> << story.event >>. A link $g$ ties the probability $p$ of this event to a linear
  predictor, $g(p) = \eta = b_0 + b_1x$. With $\Phi$ the standard normal distribution function, three choices of $g(p)$ are:
  << table([[tex("\ln\bigl(p/(1 - p)\bigr)"), tex("\Phi^{-1}(p)"), tex("\ln\bigl(-\ln(1 - p)\bigr)")]], ["logit", "probit", "complementary log-log (cloglog)"]) >>
parts:
  - ask: Under each link, give $p$ in terms of $\eta$. Type `eta` for $\eta$ and `Phi` for $\Phi$.
    answers:
      inverse_logit:
        label: logit
        without: [expit]
        valid: 0 < at(inverse_logit, eta, eta0) < 1
        mistakes:
          - value: ln(eta/(1 - eta))
            say: That is the link itself. Set it equal to $\eta$ and solve for $p$.
          - value: 1/(1 + exp(eta))
            say: That is $1 - p$. The probability should rise with $\eta$.
          - value: exp(eta)
            say: Those are the odds. Go on to solve for $p$.
      inverse_probit:
        label: probit
        labels: [probability]
        valid: 0 < at(inverse_probit, eta, eta0) < 1
      inverse_cloglog:
        label: cloglog
        labels: [probability]
        valid: 0 < at(inverse_cloglog, eta, eta0) < 1
        mistakes:
          - value: exp(-exp(eta))
            say: That is $1 - p$. One more step is needed.
          - value: ln(-ln(1 - eta))
            say: That is the link itself. Set it equal to $\eta$ and solve for $p$.
    solution: |
      Undo each link from the outside in. For the logit, $p/(1 - p) = e^\eta$, so $p = e^\eta/(1 + e^\eta)$. For the probit, apply $\Phi$ to both sides to get
      $p = \Phi(\eta)$. For the cloglog, $-\ln(1 - p) = e^\eta$, so $1 - p = \exp(-e^\eta)$ and $p = 1 - \exp(-e^\eta)$.
  - ask: |
      The inverse of the logit in (a) can be written as a simple fraction using $e^\eta$, or as one using $e^{-\eta}$ just once. Show that the two are equal,
      by a chain from one to the other with at least one step between. It is safest to type $e^\eta$ as `exp(eta)`.
    answers:
      two_forms:
        chain: e^eta/(1 + e^eta) = (e^eta*e^(-eta))/((1 + e^eta)*e^(-eta)) = 1/(1 + e^(-eta))
        milestones:
          - - (e^eta*e^(-eta))/((1 + e^eta)*e^(-eta))
            - (e^eta/(1 + e^eta))*(e^(-eta)/e^(-eta))
            - (e^eta*e^(-eta))/(e^(-eta) + e^eta*e^(-eta))
            - (e^eta/e^eta)/((1 + e^eta)/e^eta)
            - (e^eta/e^eta)/(1/e^eta + e^eta/e^eta)
            - e^eta/(e^eta*(e^(-eta) + 1))
            - e^eta/(e^eta + e^eta*e^(-eta))
            - (1/(1 + e^(-eta)))*(e^eta/e^eta)
            - 1/(e^(-eta)*(1 + e^eta))
            - 1/((1 + e^eta)/e^eta)
            - 1/(1/e^eta + 1)
            - e^0/(e^(-eta) + e^0)
            - e^eta/(e^eta + e^0)
            - (e^eta*e^(-eta))/(e^(-eta) + 1)
            - (e^eta/e^eta)/(1/e^eta + 1)
            - e^(eta - eta)/(e^(-eta) + e^(eta - eta))
            - 1 - e^(-eta)/(1 + e^(-eta))
            - 1/(1/e^eta + e^eta/e^eta)
            - 1/(e^(-eta) + e^eta*e^(-eta))
            - 1/(e^(-eta) + e^0)
            - e^eta/(e^eta + e^eta/e^eta)
            - e^eta/(e^eta + e^(eta - eta))
            - e^eta/(e^eta*(1 + 1/e^eta))
            - (1/e^(-eta))/(1 + 1/e^(-eta))
            - e^eta*(1 + e^(-eta)) = e^eta + 1
            - 1/((1 + e^(-eta))*e^eta/e^eta)
    solution: |
      Multiply the top and the bottom by $e^{-\eta}$, which is never 0:
      $$\frac{e^\eta}{1 + e^\eta} = \frac{e^\eta e^{-\eta}}{(1 + e^\eta)e^{-\eta}} = \frac{1}{1 + e^{-\eta}}.$$
  - ask: Use (a) to find $p$ at $\eta = << dec(eta0) >>$ under the logit, the probit and the cloglog, in that order.
    answers:
      fitted:
        label: $p$
        dp: 4
        marks: 3
        mistakes:
          - value: '[fitted[0], fitted[1], 1 - fitted[2]]'
            say: The last entry is $1 - p$ under the cloglog.
    solution: |
      With $e^\eta << approx(exp(eta0), 4) >>$, the logit gives $e^\eta/(1 + e^\eta) << approx(fitted[0], 4) >>$. The probit gives
      $\Phi(<< dec(eta0) >>) << approx(fitted[1], 4) >>$, and the cloglog gives $1 - \exp(-e^\eta) << approx(fitted[2], 4) >>$. The same $\eta$ means
      different things under different links, so their coefficients cannot be compared directly.
    solution_figure:
      describe: Three S-shaped curves rising from 0 to 1. The logit and probit curves cross at (0, 1/2), and the cloglog curve reaches 1 soonest.
      width: 9
      x: {label: $\eta$, range: [-4, 4]}
      y:
        label: $p$
        range: [0, 1]
        ticks: seq(0, 1, 1/4)
      draw:
        - curve: inverse_logit
          legend: logit
        - curve: inverse_probit
          stroke: dashed
          legend: probit
        - curve: inverse_cloglog
          stroke: dotted
          legend: cloglog
        - points: '[(eta0, p) for p in fitted]'
  - answers:
      symmetry:
        ask: Which links satisfy $g(1 - p) = -g(p)$ for every $p$?
        options: {logit: Logit, probit: Probit, cloglog: Cloglog}
        value: '{logit, probit}'
        mistakes:
          - value: cloglog
            say: Try $p = \frac12$. A link with this property must be 0 there.
      ratio:
        ask: Under which links is $e^{b_1}$ the odds ratio for one more unit of $x$?
        options: {logit: The logit only, two: The logit and the probit, other: The logit and the cloglog, every: All three}
        value: logit
        mistakes:
          - value: two
            say: The probit curve looks like the logistic one, but its $\eta$ is not a log odds.
          - value: other
            say: Under the cloglog, $e^{b_1}$ multiplies $-\ln(1 - p)$, which is not the odds.
          - value: every
            say: Exponentiating a slope gives an odds ratio only if $\eta$ is the log odds.
    solution: |
      Exchanging $p$ and $1 - p$ inverts the odds, which negates the logit. The normal density is symmetric about 0, so it negates the probit too. The property
      forces $g(\frac12) = 0$, but the cloglog has $g(\frac12) = \ln\ln 2 \approx -0.367$. Under that link it matters which outcome is called the event.

      One more unit of $x$ adds $b_1$ to $\eta$. Only under the logit is $\eta$ the log odds, so only there is $e^{b_1}$ an odds ratio.
  - answers:
      model:
        ask: Which is the model for the data?
        options:
          binomial: The $Y_i$ are independent, with $Y_i \sim \text{Binomial}(m_i,\ g^{-1}(\eta_i))$.
          uninverted: The $Y_i$ are independent, with $Y_i \sim \text{Binomial}(m_i,\ g(\eta_i))$.
          transformed: The $g(Y_i/m_i)$ are independent and normal, with means $\eta_i$ and equal variances.
          additive: The $Y_i/m_i$ are independent and normal, with means $g^{-1}(\eta_i)$ and equal variances.
        value: binomial
        mistakes:
          - value: uninverted
            say: The link takes a probability to the linear predictor. Here the journey is the other way.
          - value: transformed
            say: The link is applied to the probability, not to the observed proportion, which may be 0 or 1.
      differ:
        ask: All three links are fitted to the same data. Where will the fitted curves disagree most, and when does that matter?
        rubric:
          - They nearly agree at middling probabilities and part in the tails, so the link matters when extrapolating to $p$ near 0 or 1.
    solution: |
      Each count is binomial, independently of the others, with probability $g^{-1}(\eta_i)$. There is no separate error term: the mean fixes the variance.

      Each fit chooses its own coefficients, so the curves nearly coincide at middling probabilities, where most data lie. They approach 0 and 1 at different
      rates. So they disagree in the tails, and an extrapolation to a very small or very large $p$ depends on a choice that the data can hardly check.

examples:
  - given: {eta0: 0}
    expect: {fitted: [0.5000, 0.5000, 0.6321]}
  - given: {eta0: 1}
    expect: {fitted: [0.7311, 0.8413, 0.9340]}
  - given: {eta0: -2}
    expect: {fitted: [0.1192, 0.0228, 0.1266]}
