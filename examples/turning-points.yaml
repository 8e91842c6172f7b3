title: Turning points of a cubic
style: computation
minutes: 6
topics: [calculus, differentiation, integration]

symbols: {x: real}
sample:                       # choose the turning points, then integrate back to the cubic
  left: integer(-4, 1)
  right: left + pick(2, 4)
given:
  f: expand(integrate(pick(3, -3)*(x - left)*(x - right), x)) + integer(-12, 12)
require:
  - left*right != 0
solve:
  slope: diff(f, x)
  stationary: set(roots(slope, x))
  bend(c): at(diff(f, x, 2), x, c)
  peak_at: min(c for c in stationary if bend(c) < 0)
  height: at(f, x, peak_at)
  primitive: integrate(f, x)
  total: integrate(f, x, 0, 2)

text: Let $f(x) = << f >>$.
parts:
  - ask: Differentiate $f$, and find every $x$ at which it is stationary.
    answers:
      slope:
        label: $f'(x)$
        valid: diff(slope, x, 3) == 0
        mistakes:
          - value: slope + at(f, x, 0)
            when: at(f, x, 0) != 0
            say: The derivative of a constant term is 0.
      stationary:
        label: $x$
        marks: 2
        valid: len(stationary) == 2
        mistakes:
          - value: '{-c for c in stationary}'
            when: sum(stationary) != 0
            say: Check the signs. A factor $x - c$ is zero at $x = c$.
    solution: |
      Term by term, $f'(x) = << slope >>$. This factorises as $<< factor(slope) >>$, which is zero at
      $x = << min(stationary) >>$ and at $x = << max(stationary) >>$.
  - ask: Find the value of $f$ at its local maximum.
    answers:
      height:
        label: maximum
        marks: 2
        mistakes:
          - value: at(f, x, sum(stationary) - peak_at)
            say: That is the local minimum. At a maximum, $f''$ is negative.
    solution: |
      Since $f''(x) = << diff(f, x, 2) >>$ and $f''(<< peak_at >>) = << bend(peak_at) >>$ is negative, the
      maximum is at $x = << peak_at >>$, where $f$ is $<< height >>$.
    solution_figure:
      describe: The cubic, with its two turning points marked.
      x:
        label: $x$
        range: '[min(stationary) - 2, max(stationary) + 2]'
      y:
        label: $f(x)$
        range: '[min(at(f, x, c) for c in stationary) - 10, height + 10]'
      draw:
        - curve: f
        - points: '[(c, at(f, x, c)) for c in stationary]'
  - ask: Evaluate $\int_0^2 f(x)\,dx$.
    answers:
      total:
        label: integral
        marks: 2
    solution: An antiderivative is $F(x) = << primitive >>$, and $F(2) - F(0) = << total >>$.

examples:
  - given: {f: x^3 - 3*x + 1}
    expect:
      slope: 3*x^2 - 3
      stationary: '{-1, 1}'
      height: 3
      total: 0
