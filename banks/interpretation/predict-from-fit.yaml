title: Predicting from a fitted equation
style: computation
minutes: 12
topics: [prediction, odds ratio, classification, extrapolation]

stories:
  - {event: a rubber seal fails, predictor: the air temperature in °F, unit: degree, sign: -1, yes: failure, no: no failure}
  - {event: a seed germinates, predictor: the soil moisture in per cent, unit: point of moisture, sign: 1, yes: germination, no: no germination}
  - {event: a shopper accepts an offer, predictor: the price in euros, unit: euro, sign: -1, yes: acceptance, no: refusal}
  - {event: a candidate passes, predictor: the mark in a mock exam, unit: mark, sign: 1, yes: a pass, no: a fail}
sample:
  start: integer(35, 55)
  stop: start + integer(20, 30)
  at_x: pick(integer(start + 2, stop - 2), pick(start - integer(5, 14), stop + integer(5, 14)))
  slope: number(story.sign)*integer(4, 25)/100
  # The curve crosses 1/2 among the data, so that both outcomes were seen.
  intercept: integer(-30, 30)/100 - slope*integer(start + 4, stop - 4)
given:
  b0: intercept
  b1: slope
  x0: at_x
  low: start
  high: stop
  cut: pick(0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)
require:
  # Below this range two decimal places say too little about the odds.
  - -2 <= eta <= 4 and abs(eta) >= 0.1
  - abs(p - cut) > 0.02
  # Either exponential, written to four or five decimal places, must lead to the same rounded probability.
  - all(round(probability(w), 4) == round(p, 4) for k in [4, 5] for w in [round(odds, k), 1/round(1/odds, k)])
solve:
  eta: b0 + b1*x0
  odds: exp(eta)
  p: probability(odds)
  factor: exp(b1)
  outside: not low <= x0 <= high

text: |
  Let $p$ be the probability that << story.event >>, and $x$ << story.predictor >>. From cases with $x$ between << low >> and << high >>,
  maximum likelihood gives
  $$\operatorname{logit} p = << dec(b0) >> + << dec(b1) >>x.$$
parts:
  - ask: Find the fitted logit, odds and probability at $x = << x0 >>$.
    open:
      then: Give the first two to 2 decimal places, and the last to 4.
    answers:
      eta:
        label: logit
        dp: 2
        valid: abs(eta) < 50
      odds:
        label: odds
        dp: 2
        valid: odds > 0
        mistakes:
          - value: exp(-eta)
            say: Those are the odds against. The odds in favour are the exponential of the logit itself.
      p:
        label: $p$
        dp: 4
        valid: 0 < p < 1
        mistakes:
          - value: eta
            say: That is the logit. It has still to be converted to a probability.
          - value: odds
            say: Those are the odds. They have still to be converted to a probability.
          - value: 1 - p
            say: That is $1/(1 + e^{\eta})$ for the logit $\eta$, which is the probability that the event does not happen.
    solution: |
      The logit is $<< dec(b0) >> << "+" if b1 > 0 else "-" >> << dec(abs(b1)) >> \times << x0 >> = << dec(eta) >>$. The odds are its exponential,
      and the probability is odds/(1 + odds):
      $$e^{<< dec(eta) >>} << approx(odds, 2) >>, \qquad p = \frac{e^{<< dec(eta) >>}}{1 + e^{<< dec(eta) >>}} << approx(p, 4) >>.$$
  - ask: By what factor are the odds multiplied when $x$ rises by 1?
    open:
      then: Give 4 decimal places, and say what $p$ does as $x$ rises.
    answers:
      factor:
        label: factor
        dp: 4
        valid: factor > 0
        mistakes:
          - value: b1
            say: That is added to the logit. The odds are on the exponential scale.
          - value: 1 + b1
            say: That is only a first-order approximation. Exponentiate the slope.
      direction:
        ask: What does $p$ do as $x$ rises?
        options:
          rises: It rises throughout.
          falls: It falls throughout.
          peak: It rises and then falls.
          dip: It falls and then rises.
        value: rises if factor > 1 else falls
    solution: |
      Each extra << story.unit >> adds $<< dec(b1) >>$ to the logit, and so multiplies the odds by $e^{<< dec(b1) >>} << approx(factor, 4) >>$. This factor is
      << "above" if b1 > 0 else "below" >> 1 and is the same at every $x$. Since $p$ moves with the odds, it << direction >> throughout.
  - ask: A rule predicts << story.yes >> when $p > << dec(cut) >>$. What does it predict for the case in (a)?
    open: {}
    answers:
      predicted:
        options:
          event: << capital(story.yes) >>
          none: << capital(story.no) >>
        value: event if p > cut else none
        mistakes:
          - value: event if p > 1/2 else none
            say: That uses a cut-off of 0.5. Compare $p$ with the cut-off in this rule.
    solution: |
      The fitted probability, << dec(p, 4) >>, is << "above" if p > cut else "below" >> << dec(cut) >>, so the rule predicts
      << story.yes if p > cut else story.no >>.
  - ask: Is the prediction in (a) an extrapolation?
    open:
      then: Why does that matter?
    answers:
      extrapolation:
        options: {yes: "Yes", no: "No"}
        value: outside
      reason:
        ask: In general, why is extrapolation risky?
        rubric:
          - The data can check that the logit is linear only where there are cases. Beyond them, a prediction rests on an untested shape.
    solution: |
      The data run from << low >> to << high >>, so $x = << x0 >>$ lies << "outside" if outside else "inside" >> their range. The straight-line logit can be
      checked only where there are cases.
      <% if outside %>Out here the number in (a) comes from the assumed shape alone, and a curve that fits the data equally well could give a different one.
      <% else %>Here there are cases on both sides, so the prediction can be checked against them. Beyond the data it would rest on the assumed shape alone.<% endif %>

examples:
  - given: {b0: 15.05, b1: -0.23, x0: 31, low: 53, high: 81, cut: 0.5}
    expect: {eta: 198/25, odds: 2751.77, p: 0.99964, factor: 0.7945, direction: falls, predicted: event, extrapolation: yes}
