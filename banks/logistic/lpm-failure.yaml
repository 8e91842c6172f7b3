title: Why a straight line will not do
style: computation
minutes: 12
topics: [linear probability model, binary response]

symbols: {x: real}
stories:
  - {up: a seedling survives the winter, down: a seedling dies in the winter, predictor: its height in cm}
  - {up: a customer renews, down: a customer cancels, predictor: the months subscribed}
  - {up: a parcel is late, down: a parcel is on time, predictor: its journey in km}
  - {up: a nest box is occupied, down: a nest box is empty, predictor: its distance from a path in metres}
sample:
  left: integer(2, 10)
  width: pick(10, 20, 25, 40, 50)
  rising: pick(true, false)
  inside: sorted(subset(range(left + 1, left + width), 2))
given:
  a: -left/width if rising else (left + width)/width
  b: 1/width if rising else -1/width
  x_below: integer(0, left - 1)
  x_above: left + width + integer(1, 9)
  x1: inside[0]
  x2: inside[1]
require:
  - fit(x1) + fit(x2) != 1
solve:
  fit(x): a + b*x
  errors(p): '{(1 - p, p), (-p, 1 - p)}'
  swapped(p): '{(1 - p, 1 - p), (-p, p)}'
  spread(law): sum(w*v^2 for v, w in law) - sum(w*v for v, w in law)^2
  is_law(law): len(law) == 2 and all(len(pair) == 2 and 0 < pair[1] < 1 for pair in law)
  zero_at: solve(fit(x), x)
  one_at: solve(fit(x) - 1, x)
  allowed: interval(min(zero_at, one_at), max(zero_at, one_at))
  fit_below: fit(x_below)
  fit_above: fit(x_above)
  errors1: errors(fit(x1))
  variance1: spread(errors1)
  variance2: spread(errors(fit(x2)))

text: |
  Let $Y$ be 1 if << story.up if b > 0 else story.down >> and 0 if not, and let $x$ be << story.predictor >>.
  An analyst models $p = P(Y = 1)$ by the least-squares line $p = << a >> + << b >>\,x$.
parts:
  - ask: For which $x$ does the line give a value in $[0, 1]$? Evaluate it at $x = << x_below >>$ and at $x = << x_above >>$.
    answers:
      allowed:
        label: $x$ in
        mistakes:
          - value: interval(zero_at, 1/b)
            when: b > 0
            say: The line reaches 1 where $a + bx = 1$, not where $bx = 1$. The intercept counts at both ends.
          - value: interval(0, abs(1/b))
            say: That interval has the right length, but it ignores the intercept.
      fit_below:
        label: $p(<< x_below >>)$
      fit_above:
        label: $p(<< x_above >>)$
    open: {}
    solution: |
      The line equals 0 at $x = << zero_at >>$ and 1 at $x = << one_at >>$, and it is monotone, so it gives a
      probability exactly on $<< allowed >>$. Outside that interval,
      $$p(<< x_below >>) = << a >> + << b >> \times << x_below >> = << fit_below >>, \qquad
      p(<< x_above >>) = << a >> + << b >> \times << x_above >> = << fit_above >>.$$
      One is negative and the other exceeds 1, so neither can be a probability.
    solution_figure:
      describe: The fitted line crosses the band from 0 to 1 and leaves it on both sides.
      width: 8
      x:
        label: $x$
        range: [0, x_above + 2]
      y:
        label: fitted $p$
        range: [min(fit(0), fit(x_above + 2)) - 1/10, max(fit(0), fit(x_above + 2)) + 1/10]
        ticks: [0, 1/2, 1]
      draw:
        - area: '[(lower(allowed), 0), (upper(allowed), 0), (upper(allowed), 1), (lower(allowed), 1)]'
        - horizontal: [0, 1]
          stroke: dashed
        - curve: fit(x)
        - points: '[(x_below, fit_below), (x_above, fit_above)]'
  - ask: |
      Take the line as the true $p$. Give the distribution of the error $\varepsilon = Y - p$ at $x = << x1 >>$, and its variance
      there and at $x = << x2 >>$.
    answers:
      errors1:
        label: $\varepsilon$ at $<< x1 >>$
        hint: (value, probability) pairs, exact
        valid: is_law(errors1)
        mistakes:
          - value: swapped(fit(x1))
            when: fit(x1) != 1/2
            say: The probabilities are exchanged. The error is $1 - p$ when $Y = 1$, which has probability $p$.
      variance1:
        label: variance at $<< x1 >>$
        mistakes:
          - value: fit(x1)
            say: That is the mean of $Y$. A 0/1 variable has variance $p(1 - p)$.
          - value: fit(x1)^2
            when: fit(x1) != 1/2
            say: That squares only one of the two errors. Weight each squared error by its probability.
      variance2:
        label: variance at $<< x2 >>$
        mistakes:
          - value: fit(x2)
            say: That is the mean of $Y$. A 0/1 variable has variance $p(1 - p)$.
          - value: fit(x2)^2
            when: fit(x2) != 1/2
            say: That squares only one of the two errors. Weight each squared error by its probability.
    open: {}
    solution: |
      The error is $1 - p$ when $Y = 1$, with probability $p$, and $-p$ otherwise. Its mean is 0, so its variance is
      $p(1 - p)^2 + (1 - p)p^2 = p(1 - p)$.

      <% for at, variance in [(x1, variance1), (x2, variance2)] %>
      - At $x = << at >>$, $p = << fit(at) >>$: the error is $<< 1 - fit(at) >>$ with probability $<< fit(at) >>$ and
        $<< -fit(at) >>$ with probability $<< 1 - fit(at) >>$, and the variance is $<< variance >>$.
      <% endfor %>
  - answers:
      shown_by_b:
        ask: Which assumptions of the normal linear model does (b) contradict?
        options:
          variance: The errors have equal variances.
          normal: The errors are normal.
          mean: The errors have mean 0.
          independent: The errors are independent.
        value: '{variance, normal}'
      why:
        ask: Which defect in (a) or (b) remains with a large sample and corrected standard errors? What is needed instead?
        rubric:
          - The fitted values outside $[0, 1]$ remain, because the fault is in the mean function itself.
          - A different functional form is needed, such as a logistic curve.
    open: |
      Name the defects that (a) and (b) expose. Which of them survives a large sample and corrected standard errors, and why?
    solution: |
      Part (a) found fitted values outside $[0, 1]$. Part (b) found errors that take only two values, so are not normal, and
      whose variance changes with $x$, from $<< variance1 >>$ to $<< variance2 >>$.<% if boxed %> Their mean is 0, and nothing here bears on independence.<% endif %>

      Unequal variances spoil the usual standard errors, and robust or weighted ones repair that. Non-normal errors matter
      little in a large sample. Both remedies assume that the mean really is linear in $x$, which (a) shows to be impossible
      over this range. Only a new form for the mean will do, one that stays between 0 and 1.

examples:
  - given: {a: -1/5, b: 1/20, x_below: 2, x_above: 30, x1: 8, x2: 14}
    expect:
      allowed: interval(4, 24)
      fit_below: -1/10
      fit_above: 13/10
      errors1: '{(4/5, 1/5), (-1/5, 4/5)}'
      variance1: 4/25
      variance2: 1/4
