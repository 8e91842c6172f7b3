title: Is the logit a straight line?
style: sketch
minutes: 9
topics: [empirical logits, model checking, odds]

symbols: {x: real, u: real}
stories:
  - {event: a seed germinates, units: seeds, first: the level of watering, second: the level of fertiliser}
  - {event: an advert is clicked, units: adverts, first: the size band, second: the position on the page}
  - {event: a component fails, units: components, first: the load setting, second: the temperature setting}
  - {event: a moth is trapped, units: moths, first: the brightness of the lamp, second: the height of the trap}
sample:
  chances: probability(pick(2, 3, 1/2, 1/3)^(seq(1, 5) - integer(2, 4)))
  smallest: lcm(denominator(chances))
  start: integer(-3, 3)
  rise: integer(-3, 3)
  bend: pick(-2, -1, 1, 2)
  second_odds: pick(2, 3)^[start + rise*i + bend*i*(i - 1)/2 for i in range(4)]
given:
  size: smallest*integer(1, max(1, floor(150/smallest)))
  successes: size*chances
  second_shares: probability(second_odds)
require:
  - between(second_odds, 1/82, 82)
solve:
  xs: seq(1, 5)
  us: seq(1, 4)
  odds: successes/(size - successes)
  logits: expand_logs(ln(odds))
  points: zip(xs, logits)
  slope: (logits[4] - logits[0])/4
  intercept: logits[0] - slope
  shares: successes/size
  odds2: odds(second_shares)
  logits2: expand_logs(ln(odds2))
  rises2: differences(logits2)
  bend2: rises2[1] - rises2[0]
  formula: factor(logits2[0] + rises2[0]*(u - 1) + bend2*(u - 1)*(u - 2)/2)

text: |
  An experiment records whether << story.event >>. At each value of $x$, << story.first >>, there are << size >> << story.units >>.
  << table([successes], [tex("x"), *xs], ["successes"]) >>
parts:
  - ask: |
      Find the odds and the log odds at each $x$.
    figure:
      describe: Blank axes, with x from 0 to 6 and log odds from -4 to 4.
      grid: true
      x: {label: $x$, range: [0, 6]}
      y: {label: log odds, range: [-4, 4]}
    answers:
      odds:
        label: odds
        valid: between(odds, 0, oo)
        mistakes:
          - value: shares
            say: Those are proportions. Odds divide the successes by the failures.
      logits:
        label: log odds
        valid: between(logits, -oo, oo)
        mistakes:
          - value: ln(shares)
            say: Those are logs of the proportions. Take logs of the odds.
      points:
        ask: List the points ($x$, log odds).
        label: points
      slope:
        ask: Give the slope and intercept of the line through them.
        label: slope
        valid: -oo < slope < oo
      intercept:
        label: intercept
        mistakes:
          - value: logits[0]
            say: That is the log odds at $x = 1$. The intercept is the value at $x = 0$.
      logit_plot:
        ask: Plot the points on the axes, labelling each.
        on_paper: true
        rubric:
          - Five labelled points in the right places, on a << "rising" if slope > 0 else "falling" >> straight line.
    solution: |
      The odds are successes divided by failures.
      << table([size - successes, odds, logits], [tex("x"), *xs], ["failures", "odds", "log odds"]) >>
      Each step in $x$ adds $<< slope >>$ to the log odds, so the points lie on a line with that slope. One step back from $x = 1$ gives the
      intercept, $<< intercept >>$.
    solution_figure:
      describe: Five log odds that lie on one straight line.
      grid: true
      x: {label: $x$, range: [0, 6]}
      y: {label: log odds, range: [-4, 4]}
      draw:
        - curve: intercept + slope*x
          stroke: thin
        - points: points
          labels: logits
  - ask: Find the proportion of successes at each $x$.
    figure:
      describe: Blank axes, with x from 0 to 6 and the proportion from 0 to 1.
      grid: true
      x: {label: $x$, range: [0, 6]}
      y: {label: proportion, range: [0, 1]}
    answers:
      shares:
        label: proportions
      share_plot:
        ask: Plot them, with a smooth curve through them.
        on_paper: true
        rubric:
          - Five points in the right places, on an S-shaped curve that stays between 0 and 1.
      against:
        ask: The proportions do not lie on a straight line. Does that count against a logistic model that is linear in $x$?
        options: {yes: "Yes", no: "No"}
        value: no
        mistakes:
          - value: yes
            say: The model is linear on the logit scale, so that is the scale on which to judge it.
      why:
        ask: Give your reason.
        rubric:
          - A straight line in the log odds implies an S-shaped curve in the probability, so linearity must be judged on the logit scale.
    solution: |
      Dividing by << size >> gives << shares >>. The steps between them, << differences(shares) >>, are unequal, and the model says that they
      should be: a straight logit makes the probability S-shaped. Linearity is judged on the logit scale, where (a) found an exact line.
    solution_figure:
      describe: The five proportions on an S-shaped curve, below a dashed line at 1.
      x: {label: $x$, range: [-3, 9]}
      y:
        label: proportion
        range: [0, 1.1]
        ticks: seq(0, 1, 1/4)
      draw:
        - horizontal: 1
          stroke: dashed
        - curve: expit(intercept + slope*x)
          stroke: thin
        - points: zip(xs, shares)
  - ask: |
      A second experiment varies $u$, << story.second >>. Find the odds and the log odds at each $u$.
      << table([second_shares], [tex("u"), *us], ["proportion"]) >>
    answers:
      odds2:
        label: odds
        valid: between(odds2, 0, oo)
      logits2:
        label: log odds
        valid: between(logits2, -oo, oo)
        mistakes:
          - value: ln(second_shares)
            say: Those are logs of the proportions. Take logs of the odds.
      shape:
        ask: What shape do the log odds make against $u$?
        options:
          convex: A convex curve (bending upwards)
          concave: A concave curve (bending downwards)
          straight: A straight line
        value: convex if bend2 > 0 else concave if bend2 < 0 else straight
      formula:
        ask: Find the polynomial in $u$ of lowest degree that gives these log odds exactly.
        label: $\operatorname{logit} p$
        marks: 2
      remedy:
        ask: What should be done with a model that is linear in $u$?
        options:
          flexible: Add a squared term or a spline in $u$.
          keep: Keep it as it is.
          more: Keep it, but collect more cases at the same values of $u$.
          rescale: Standardise $u$.
        value: flexible
    solution: |
      The odds are $p/(1 - p)$.
      << table([odds2, logits2], [tex("u"), *us], ["odds", "log odds"]) >>
      The first differences of the log odds are << rises2 >>. The second differences are constant at $<< bend2 >>$, so the log odds are
      a << shape >> quadratic. Building it from the first value and those differences,
      $$\operatorname{logit} p = << terms(logits2[0], rises2[0]*(u - 1), bend2*(u - 1)*(u - 2)/2) >>.$$
      No line fits, however many cases there are and however $u$ is scaled. A squared term or a spline is needed.
    solution_figure:
      describe: Four log odds on a parabola, which bends away from the line through the first two.
      x: {label: $u$, range: [0.5, 4.5], ticks: us}
      y:
        label: log odds
        range: [min(logits2) - 1, max(logits2) + 1]
      draw:
        - curve: formula
          stroke: thin
        - curve: logits2[0] + rises2[0]*(u - 1)
          stroke: dashed
          legend: line through the first two
        - points: zip(us, logits2)

examples:
  - given:
      size: 90
      successes: [10, 18, 30, 45, 60]
      second_shares: [1/2, 2/3, 8/9, 64/65]
    expect:
      shares: [1/9, 1/5, 1/3, 1/2, 2/3]
      odds: [1/8, 1/4, 1/2, 1, 2]
      logits: '[-3, -2, -1, 0, 1]*ln(2)'
      slope: ln(2)
      intercept: -4*ln(2)
      odds2: [1, 2, 8, 64]
      formula: ln(2)*u*(u - 1)/2
      shape: convex
