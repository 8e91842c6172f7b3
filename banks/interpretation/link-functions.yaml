title: Three links for a probability
style: computation
minutes: 16
topics: [link functions, probit, complementary log-log]

symbols: {eta: real, x: real}
stories:
  - {trials: beetles, event: die, setting: dose of an insecticide}
  - {trials: fasteners, event: break, setting: test load}
  - {trials: households, event: subscribe, setting: level of discount}
  - {trials: cultures, event: grow, setting: concentration of a nutrient}
sample:
  # At the tenths left out, other than 0, an exponential written to four or five decimal places changes a rounded probability.
  target: pick(set(seq(-20, 20)) - {-20, -14, -13, -11, -10, -5, -4, 0, 1, 10, 11, 12, 13})/10
given:
  # In every story the event is uncommon at x = 0, and becomes more probable as x rises.
  b1: pick(set(seq(3, 15)) - {10})/10
  x0: integer(2, 6)
  b0: target - b1*x0
  eta0: b0 + b1*x0
require:
  - -6 <= b0 <= -1
solve:
  linear: b0 + b1*x
  shown: latex_of(dec(b0), " + ", dec(b1), "x")
  inverse_logit: exp(linear)/(1 + exp(linear))
  inverse_probit: Phi(linear)
  inverse_cloglog: 1 - exp(-exp(linear))
  fitted: at([inverse_logit, inverse_probit, inverse_cloglog], x, x0)
notation:
  p: e^eta/(1 + e^eta)

text: |
  When the << story.setting >> is $x_i$, a count $Y_i$ out of $m_i$ << story.trials >> << story.event >>. A link $g$ ties the probability $p$ of this event to a linear
  predictor, $g(p) = \eta = b_0 + b_1x$. With $\Phi$ the standard normal distribution function, three choices of $g(p)$ are:
  << table([[tex("\ln\bigl(p/(1 - p)\bigr)"), tex("\Phi^{-1}(p)"), tex("\ln\bigl(-\ln(1 - p)\bigr)")]], ["logit", "probit", "complementary log-log (cloglog)"]) >>
parts:
  - ask: Take $\eta = << dec(b0) >> + << dec(b1) >>x$. Under each link, give $p$ in terms of $x$.<% if boxed %> Type `Phi` for $\Phi$.<% endif %>
    open: {}
    answers:
      inverse_logit:
        label: logit
        without: [expit]
        valid: 0 < at(inverse_logit, x, x0) < 1
        mistakes:
          - value: 1/(1 + exp(linear))
            say: That is $1 - p$. The probability should rise with $\eta$.
          - value: exp(linear)
            say: Those are the odds. Go on to solve for $p$.
      inverse_probit:
        label: probit
        labels: [probability]
        valid: 0 < at(inverse_probit, x, x0) < 1
      inverse_cloglog:
        label: cloglog
        labels: [probability]
        valid: 0 < at(inverse_cloglog, x, x0) < 1
        mistakes:
          - value: exp(-exp(linear))
            say: That is $1 - p$. One more step is needed.
    solution: |
      Undo each link from the outside in. For the logit, $p/(1 - p) = e^\eta$, so $p = e^\eta/(1 + e^\eta)$. For the probit, apply $\Phi$ to both sides to get
      $p = \Phi(\eta)$. For the cloglog, $-\ln(1 - p) = e^\eta$, so $1 - p = \exp(-e^\eta)$ and $p = 1 - \exp(-e^\eta)$. In turn, these are
      $$\frac{e^{<< shown >>}}{1 + e^{<< shown >>}}, \qquad \Phi(<< shown >>), \qquad 1 - \exp(-e^{<< shown >>}).$$
  - ask: |
      Under the logit, $p$ can be written as a simple fraction using $e^\eta$, or as one using $e^{-\eta}$ just once. Show that the two are
      equal<% if boxed %>, by a chain from one to the other with at least one step between. Type $e^\eta$ as `exp(eta)`<% endif %>.
    open: {}
    answers:
      two_forms:
        chain: e^eta/(1 + e^eta) = (e^eta*e^(-eta))/((1 + e^eta)*e^(-eta)) = 1/(1 + e^(-eta))
        vars: eta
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
  - ask: Use (a) to find $p$ at $x = << x0 >>$ under the logit, the probit and the cloglog<% if boxed %>, in that order<% else %>, to 4 decimal places<% endif %>.
    open: {}
    answers:
      fitted:
        label: $p$
        dp: 4
        marks: 3
        mistakes:
          - value: '[fitted[0], fitted[1], 1 - fitted[2]]'
            say: The last entry is $1 - p$ under the cloglog.
    solution: |
      Here $\eta = << dec(eta0) >>$ and $e^\eta << approx(exp(eta0), 4) >>$. The logit gives $e^\eta/(1 + e^\eta) << approx(fitted[0], 4) >>$. The probit gives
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
        - curve: expit(eta)
          legend: logit
        - curve: Phi(eta)
          stroke: dashed
          legend: probit
        - curve: 1 - exp(-exp(eta))
          stroke: dotted
          legend: cloglog
        - points: '[(eta0, p) for p in fitted]'
  - open: Which links satisfy $g(1 - p) = -g(p)$ for every $p$? Under which is $e^{b_1}$ an odds ratio? Justify both answers.
    answers:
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
  - open: State the model for the $Y_i$ in full. If all three links are fitted to the same data, where will the curves disagree most, and when does that matter?
    answers:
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
      The counts are independent, with $Y_i \sim \text{Binomial}(m_i,\ g^{-1}(\eta_i))$. There is no separate error term: the mean fixes the variance.

      Each fit chooses its own coefficients, so the curves nearly coincide at middling probabilities, where most data lie. They approach 0 and 1 at different
      rates. So they disagree in the tails, and an extrapolation to a very small or very large $p$ depends on a choice that the data can hardly check.

examples:
  - given: {b0: -3, b1: 1.5, x0: 2}
    expect: {fitted: [0.5000, 0.5000, 0.6321]}
  - given: {b0: -2, b1: 0.6, x0: 5}
    expect: {fitted: [0.7311, 0.8413, 0.9340]}
  - given: {b0: -4, b1: 0.5, x0: 4}
    expect: {fitted: [0.1192, 0.0228, 0.1266]}
