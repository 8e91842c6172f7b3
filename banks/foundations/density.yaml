title: A probability density
minutes: 7
topics: [density, distribution function, median]

symbols: [x]
stories:
  - {quantity: 'The wait for a lift, in minutes,'}
  - {quantity: 'The time that a repair takes, in hours,'}
  - {quantity: "A garage's daily sale of diesel, in thousands of litres,"}
given:
  top: integer(3, 6)
  a: integer(1, 8)
  b: top + integer(0, 5)
  cut: integer(1, top - 1)
require:
  - b - a != top              # a symmetric density would need no working
  - steady(middle, 0.001, 2)
solve:
  g: (x + a)*(b - x)
  primitive: integrate(expand(g), x)
  area(end): at(primitive, x, end) - at(primitive, x, 0)
  c: 1/area(top)
  beyond: 1 - c*area(cut)
  middle: uniroot(c*area(x) - 1/2, x, 0, top)

text: |
  << story.quantity >> is a random variable $X$. Its density is $f(x) = c\,g(x)$ for $0 \le x \le << top >>$ and 0 elsewhere,
  where $g(x) = (x + << a >>)(<< b >> - x)$.
parts:
  - ask: Find the indefinite integral of $g$, and hence the exact value of $c$.
    answers:
      primitive:
        kind: antiderivative
        label: $\int g(x)\,dx$
        valid: true
        mistakes:
          (x^2/2 + a*x)*(b*x - x^2/2): A product cannot be integrated factor by factor. Expand it first.
      c: {label: $c$, valid: c > 0, mistakes: {1/c: 'That is the area under $g$, which $c$ must scale to 1.'}}
    open: {}
    solution: |
      $g(x) = << expand(g) >>$, whose integral is $G(x) + C$ with $G(x) = << primitive >>$.
      A density has area 1, and $G(<< top >>) - G(0) = << area(top) >>$, so $c = << c >>$.
  - ask: Use (a) to find $P(X > << cut >>)$ exactly.
    answers:
      beyond: {label: $P(X > << cut >>)$, mistakes: {1 - beyond: That is the area to the left of << cut >>.}}
    solution: The distribution function is $F(x) = c\,G(x)$, so $P(X > << cut >>) = 1 - << c >> \times << area(cut) >> = << beyond >>$.
  - ask: Use (a) to find the median of $X$ numerically, by bisection or with a solver.
    answers:
      middle: {label: median, dp: 2, marks: 2, mistakes: {top/2: That halves the range. The median halves the area.}}
    solution: |
      The median solves $F(x) = \frac12$. Now $F(<< dec(round(middle, 2) - 0.005) >>) << approx(c*area(round(middle, 2) - 0.005), 4) >>$ and
      $F(<< dec(round(middle, 2) + 0.005) >>) << approx(c*area(round(middle, 2) + 0.005), 4) >>$, so it rounds to << dec(middle, 2) >>.

examples:
  - given: {top: 3, a: 1, b: 3, cut: 2}
    expect: {primitive: 3*x + x^2 - x^3/3, c: 1/9, beyond: 5/27, middle: 1.21}
