title: Where the odds are even
style: computation
minutes: 6
topics: [logistic curve, median effective level]

symbols: {x: real}
stories:
  - {event: a rubber seal fails, predictor: the air temperature in °C, sign: -1}
  - {event: a listener hears a tone, predictor: its level in decibels above a reference tone, sign: 1}
  - {event: a bud survives the night, predictor: the lowest temperature in °C, sign: 1}
  - {event: a guest books a room, predictor: its price minus a rival's in tens of euros, sign: -1}
sample:
  h: pick(set(seq(-9, 12)) - {-1, 0, 1})
  r: pick(2, 3, 4)
given:
  b1: number(story.sign)*pick(ln(r), pick(0.2, 0.4, 0.6, 0.8, 1.2))
  b0: -b1*h
  q: probability(r^pick(-2, -1, 1, 2))
solve:
  x_half: -b0/b1
  target: x_half + expand_logs(logit(q))/expand_logs(b1)
  slope: b1/4
  region: interval(x_half, oo, "()") if b1 > 0 else interval(-oo, x_half, "()")
  show(v): dec(v) if is_rational(v) else v

text: |
  The probability $p$ that << story.event >> depends on $x$, << story.predictor >>. A fit of $\operatorname{logit} p = b_0 + b_1x$ gives
  $b_0 = << show(b0) >>$ and $b_1 = << show(b1) >>$.
parts:
  - ask: At what $x$ is $p = \frac12$?
    open: {}
    answers:
      x_half:
        label: $x$
        valid: -oo < x_half < oo
        mistakes:
          - value: -b1/b0
            say: The ratio is upside down. Set the logit to its value at even odds, and solve for $x$.
          - value: b0/b1
            say: The sign is wrong. The intercept changes sign when it crosses the equation.
          - value: (1/2 - b0)/b1
            say: It is $p$ that equals $\frac12$, not its logit.
    solution: |
      At $p = \frac12$ the odds are 1 and the logit is 0. So $b_0 + b_1x = 0$, and
      $$x = -\frac{b_0}{b_1} = -<< frac(show(b0), show(b1)) >> = << x_half >><% if not is_whole(x_half) %> << approx(x_half, 2) >><% endif %>.$$
      This needs $b_1 \ne 0$: a flat curve has no single point of even odds.
  - ask: At what $x$ is $p = << q >>$?
    open: {}
    answers:
      target:
        label: $x$
        marks: 2
        mistakes:
          - value: (q - b0)/b1
            say: The linear predictor equals the logit of the probability, not the probability itself.
          - value: (odds(q) - b0)/b1
            say: The linear predictor equals the logarithm of the odds, not the odds.
          - value: 2*x_half - target
            say: That is where the complement has this probability. Check which way up the odds are.
    solution: |
      The odds are $<< odds(q) >>$, so the logit must be $<< logit(q) >>$. Then
      $$x = \frac{\operatorname{logit} p - b_0}{b_1} = << x_half >> + << frac(logit(q), show(b1)) >>
      <% if is_rational(target) %>= << target >><% else %><< approx(target, 2) >><% endif %>.$$
  - ask: Find the slope $dp/dx$ at the point in (a).
    open: {}
    answers:
      slope:
        label: $dp/dx$
        hint: exact; bracket any logarithm, as in ln(7)
        mistakes:
          - value: b1
            say: That is the slope of the logit. The slope of $p$ has a further factor, from the chain rule.
          - value: b1/2
            say: The chain rule brings in both $p$ and $1 - p$.
    solution: |
      Differentiating $\ln p - \ln(1 - p) = b_0 + b_1x$ gives $dp/dx = b_1\,p(1 - p)$. At $p = \frac12$ this is $b_1/4 = << show(slope) >>$. The curve is
      nowhere steeper.
  - ask: Use (a) to find all the real $x$ at which $p > \frac12$.
    open: {}
    answers:
      region:
        label: $x$ in
        mistakes:
          - value: interval(x_half, oo, "()") if b1 < 0 else interval(-oo, x_half, "()")
            say: That is the wrong side. The sign of $b_1$ says whether $p$ rises or falls with $x$.
    solution: |
      We have $p > \frac12$ exactly when $b_1x > -b_0$. Dividing by $b_1$, which is
      << "positive, keeps" if b1 > 0 else "negative, reverses" >> the inequality: $x << ">" if b1 > 0 else "<" >> << x_half >>$.

examples:
  - given: {b0: 15.05, b1: -0.23, q: 9/10}
    expect: {x_half: 1505/23, target: 55.88, slope: -0.0575, region: 'interval(-oo, 1505/23, "()")'}
  - story: 2
    given: {b0: -3*ln(2), b1: ln(2), q: 4/5}
    expect: {x_half: 3, target: 5}
