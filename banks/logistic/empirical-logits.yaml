title: Is the logit a straight line?
style: sketch
minutes: 25
topics: [empirical logits, model checking, odds]

symbols: {x: real, u: real}
stories:
  - {up: germinate, down: stay dormant, units: seeds, first: level of watering, second: level of fertiliser}
  - {up: fail, down: survive, units: components, first: load setting, second: temperature setting}
  - {up: are noticed, down: are missed, units: signals, first: level of brightness, second: pitch of a background tone}
  - {up: hatch, down: fail to hatch, units: eggs, first: level of humidity, second: temperature setting}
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
  shape: '"convex" if bend2 > 0 else "concave"'
  formula: factor(logits2[0] + rises2[0]*(u - 1) + bend2*(u - 1)*(u - 2)/2)

text: |
  At each << story.first >>, $x$, an experiment counts how many of << size >> << story.units >>
  << story.up if successes[4] > successes[0] else story.down >>.
  << table([successes], [tex("x"), *xs], ["count"]) >>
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
            say: Those are proportions. Odds divide the count by the rest.
      logits:
        label: log odds
        valid: between(logits, -oo, oo)
        mistakes:
          - value: ln(shares)
            say: Those are logs of the proportions. Take logs of the odds.
      slope:
        ask: Give the slope and intercept of the log odds against $x$.
        label: slope
        valid: -oo < slope < oo
      intercept:
        label: intercept
        mistakes:
          - value: logits[0]
            say: That is the log odds at $x = 1$. The intercept is the value at $x = 0$.
      logit_plot:
        ask: Plot the log odds against $x$, labelling each point.
        on_paper: true
        rubric:
          - Five labelled points in the right places, on a << "rising" if slope > 0 else "falling" >> straight line.
    open:
      ask: |
        Find the odds and the log odds. Plot the log odds against $x$, labelling each point, and give the equation that they follow.
      figure:
        describe: Blank axes, with x from 0 to 6 and log odds from -4 to 4.
        width: 4
        height: 4
        grid: true
        x: {label: $x$, range: [0, 6]}
        y: {label: log odds, range: [-4, 4]}
    solution: |
      The odds are the count divided by the rest of the << size >>.
      << table([size - successes, odds, logits], [tex("x"), *xs], ["the rest", "odds", "log odds"]) >>
      Each step in $x$ adds $<< slope >>$ to the log odds, so the points lie on a line with that slope. One step back from $x = 1$ gives the
      intercept, so $\operatorname{logit} p = << intercept >> + << slope >>x$.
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
  - ask: Express each count as a proportion.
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
      why:
        ask: Does this plot count against a logistic model that is linear in $x$? Explain.
        rubric:
          - It does not, since a straight line in the log odds implies an S-shaped curve in the probability.
    open:
      ask: |
        Plot the proportions against $x$. Does their shape count against a logistic model that is linear in $x$?
      figure:
        describe: Blank axes, with x from 0 to 6 and the proportion from 0 to 1.
        width: 4
        height: 4
        grid: true
        x: {label: $x$, range: [0, 6]}
        y: {label: proportion, range: [0, 1]}
    solution: |
      Dividing by << size >> gives << shares >>. The steps between them, << differences(shares) >>, are unequal. That does not count against the
      model: a straight logit makes the probability S-shaped. Linearity is judged on the logit scale, where (a) found an exact line.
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
      A second experiment varies the << story.second >>, $u$.
      << table([second_shares], [tex("u"), *us], ["proportion"]) >>
    figure:
      describe: Blank axes, with u from 0 to 5 and log odds from -6 to 6.
      grid: true
      x: {label: $u$, range: [0, 5]}
      y: {label: log odds, range: [-6, 6]}
    answers:
      logits2:
        ask: Find the log odds at each $u$.
        label: log odds
        valid: between(logits2, -oo, oo)
        mistakes:
          - value: ln(second_shares)
            say: Those are logs of the proportions. Take logs of the odds.
      second_plot:
        ask: Plot them against $u$, with a smooth curve through them.
        on_paper: true
        rubric:
          - Four points in the right places, on a << shape >> curve.
      formula:
        ask: Find the polynomial in $u$ of lowest degree that gives these log odds exactly.
        label: $\operatorname{logit} p$
        marks: 2
      remedy:
        ask: What should be done with a model that is linear in $u$?
        options:
          flexible: Add further terms in $u$.
          keep: Keep it, but drop the intercept.
          more: Keep it, but collect more cases at the same values of $u$.
          rescale: Standardise $u$.
        value: flexible
    open:
      ask: |
        A second experiment varies the << story.second >>, $u$. At $u = 1, 2, 3, 4$ the proportions are << listing(second_shares) >>.
        Plot the log odds, and find a polynomial of lowest degree that gives them exactly. What should be done with a model that is linear in $u$?
      figure:
        describe: Blank axes, with u from 0 to 5 and log odds from -6 to 6.
        width: 4
        height: 4
        grid: true
        x: {label: $u$, range: [0, 5]}
        y: {label: log odds, range: [-6, 6]}
    solution: |
      The odds are $p/(1 - p)$.
      << table([odds2, logits2], [tex("u"), *us], ["odds", "log odds"]) >>
      The first differences of the log odds are << rises2 >>. The second differences are constant at $<< bend2 >>$, so the log odds are
      a << shape >> quadratic. Building it from the first value and those differences,
      $$\operatorname{logit} p = << terms(logits2[0], rises2[0]*(u - 1), bend2*(u - 1)*(u - 2)/2) >> = << formula >>.$$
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
      shape: '"convex"'
