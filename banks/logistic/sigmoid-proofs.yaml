title: The shape of the logistic curve
style: proof
minutes: 20
topics: [sigmoid, calculus]

symbols: {z: real}
given:
  k: pick(1/3, 1/2, 3/2, 2, 3, 4, 5, ln(2), ln(3), ln(5))
  m: integer(-5, 5)
  height: pick(3/5, 2/3, 3/4, 4/5, 9/10)
solve:
  curve: expit(k*(z - m))
  # The standard curve needs no letter for its exponent.
  is_standard: k == 1 and m == 0
  letter: '"z" if is_standard else "u"'
  exponent: tex(letter)
  mirror: 1 - height
  steepest_at: solve(k*(z - m), z)
  steepest: at(diff(curve, z), z, m)
  convex: interval(-oo, steepest_at, "()")
  concave: interval(steepest_at, oo, "()")
  inflection: '[steepest_at, 1/2]'
notation:
  u: << k >>*(<< z - m >>)
  f(z): 1/(1 + e^(-<< k >>*(<< z - m >>)))
  p: f(z)
  f'(z): << diff(curve, z) >>
  f''(z): << diff(diff(curve, z), z) >>
  p': f'(z)
  p'': f''(z)
  u': << k >>

text: |
  <% if is_standard %>Let $f(z) = 1/(1 + e^{-z})$.<% else %>Let $f(z) = 1/(1 + e^{-u})$, where
  $u = <% if k == 1 %><< z - m >><% elif m == 0 %><< k >>z<% else %><< k >>(<< z - m >>)<% endif %>$.<% endif %>
  <% if boxed %>Give each proof as a chain of steps, in which you may write $p$ for $f(z)$.<% endif %>
parts:
  - answers:
      symmetry:
        ask: Prove that $f(<< 2*m - z >>) = 1 - f(z)$.
        marks: 2
        chain: >-
          f(<< 2*m - z >>) = 1/(1 + e^<< letter >>) = e^(-<< letter >>)/(1 + e^(-<< letter >>))
          = 1 - 1/(1 + e^(-<< letter >>)) = 1 - f(z)
        milestones:
          - ["1/(1 + e^<< letter >>)", "f(z) = e^<< letter >>/(1 + e^<< letter >>)", "f(z) + f(<< 2*m - z >>) = 1/(1 + e^(-<< letter >>)) + 1/(1 + e^<< letter >>)"]
          - - e^(-<< letter >>)/(1 + e^(-<< letter >>))
            - (1 + e^(-<< letter >>) - 1)/(1 + e^(-<< letter >>))
            - 1 - e^<< letter >>/(1 + e^<< letter >>)
            - (1 + e^<< letter >> - e^<< letter >>)/(1 + e^<< letter >>)
            - f(z) + f(<< 2*m - z >>) = (1 + e^<< letter >>)/(1 + e^<< letter >>)
            - f(z) + f(<< 2*m - z >>) = e^<< letter >>/(1 + e^<< letter >>) + 1/(1 + e^<< letter >>)
      derivative:
        ask: Prove that $f'(z) = << k >>f(z)f(<< 2*m - z >>)$.
        marks: 2
        chain: >-
          f'(z) = << k >>*e^(-<< letter >>)/(1 + e^(-<< letter >>))^2
          = << k >>*(1/(1 + e^(-<< letter >>)))*(e^(-<< letter >>)/(1 + e^(-<< letter >>)))
          = << k >>*f(z)*f(<< 2*m - z >>)
        milestones:
          - - << k >>*e^(-<< letter >>)/(1 + e^(-<< letter >>))^2
            - << k >>*e^<< letter >>/(1 + e^<< letter >>)^2
            - (0 + << k >>*e^(-<< letter >>))/(1 + e^(-<< letter >>))^2
            - << k >>*e^(-<< letter >>)*p^2
            - u'*e^(-<< letter >>)/(1 + e^(-<< letter >>))^2
            - << k >>*(e^<< letter >>*(1 + e^<< letter >>) - e^<< letter >>*e^<< letter >>)/(1 + e^<< letter >>)^2
      mirror:
        ask: For a certain $d$, $f(<< terms(m, tex("d")) >>) = << height >>$. Find $f(<< terms(m, tex("-d")) >>)$.
        mistakes:
          - value: -height
            say: The curve is not an odd function. It is always positive, and its centre of symmetry is at height $\frac12$.
    open: |
      Prove that $f(<< 2*m - z >>) = 1 - f(z)$ and that $f'(z) = << k >>f(z)f(<< 2*m - z >>)$.
      If $f(<< terms(m, tex("d")) >>) = << height >>$, what is $f(<< terms(m, tex("-d")) >>)$?
    solution: |
      <% if not is_standard %>Replacing $z$ by $<< 2*m - z >>$ changes the sign of $u$.<% endif %>
      Multiplying top and bottom by $e^{-<< exponent >>}$,
      $$f(<< 2*m - z >>) = \frac{1}{1 + e^{<< exponent >>}} = \frac{e^{-<< exponent >>}}{1 + e^{-<< exponent >>}} = 1 - \frac{1}{1 + e^{-<< exponent >>}} = 1 - f(z).$$
      By the chain rule,<% if not is_standard %> with $du/dz = << k >>$,<% endif %>
      $$f'(z) = \frac{<< k >>e^{-<< exponent >>}}{(1 + e^{-<< exponent >>})^2} = << k >>\left(\frac{1}{1 + e^{-<< exponent >>}}\right)\left(\frac{e^{-<< exponent >>}}{1 + e^{-<< exponent >>}}\right)
      = << k >>f(z)f(<< 2*m - z >>).$$
      The points $<< terms(m, tex("d")) >>$ and $<< terms(m, tex("-d")) >>$ are mirror images, so $f(<< terms(m, tex("-d")) >>) = 1 - << height >> = << mirror >>$.
  - answers:
      bound:
        ask: |
          Use (a), and complete the square in $p$, to give a chain from $f'(z)$ to the smallest constant $M$ for which
          $f'(z) \le M$ everywhere.
        marks: 2
        chain: f'(z) = << k >>*p*(1 - p) = << k/4 >> - << k >>*(p - 1/2)^2 <= << k/4 >>
        milestones:
          - - << k/4 >> - << k >>*(p - 1/2)^2
            - << k >>*(1/4 - (p - 1/2)^2)
            - << k/4 >>*(1 - (2p - 1)^2)
            - << k/4 >> - << k/4 >>*(2p - 1)^2
      steepest:
        ask: State $M$, and the only $z$ at which $f'(z) = M$.
        label: $M$
        mistakes:
          - value: 1/4
            say: That is the largest value of $p(1 - p)$. The chain rule also brings out the factor $du/dz$.
      steepest_at:
        label: $z$
        valid: -oo < steepest_at < oo
    open: |
      Find the greatest slope of $f$, and prove that it is attained at one point only.
    solution: |
      Write $p = f(z)$. By (a), $f'(z) = << k >>p(1 - p) = << steepest >> - << k >>\left(p - \frac12\right)^2 \le << steepest >>$, since a square is
      never negative. Equality needs $p = \frac12$, which happens only at $z = << m >>$.
  - answers:
      second:
        ask: Prove that $f''(z) = << k >>f'(z)(1 - 2f(z))$.
        marks: 2
        chain: f''(z) = << k >>*(f'(z)*(1 - f(z)) - f(z)*f'(z)) = << k >>*f'(z)*(1 - 2f(z))
        milestones:
          - - << k >>*(f'(z)*(1 - f(z)) - f(z)*f'(z))
            - << k >>*f'(z)*(1 - f(z)) - << k >>*f(z)*f'(z)
            - << k >>*(f'(z) - 2f(z)*f'(z))
            - d/dz (<< k >>*p - << k >>*p^2)
            - d/dz (<< k >>*(p - p^2))
            - << k >>*d/dz (p - p^2)
            - << k >>*f'(z) - << 2*k >>*f(z)*f'(z)
            - << k >>*(f'(z) - f(z)*f'(z) - f(z)*f'(z))
            - << k >>*(f'(z)*f(<< 2*m - z >>) - f(z)*f'(<< 2*m - z >>))
            - << k >>*f'(z)*f(<< 2*m - z >>) - << k >>*f(z)*f'(<< 2*m - z >>)
      convex:
        ask: Find where $f$ is convex, and its point of inflection.
        label: convex on
        mistakes:
          - value: concave
            say: The two sides are exchanged. The curve is convex where $f'' > 0$, that is where $f < \frac12$.
      inflection:
        label: $(z, f(z))$
      meaning:
        ask: In a logistic regression, where does a predictor move the probability most, and where least?
        rubric:
          - The effect of a small change is greatest where the probability is $\frac12$.
          - It fades as the probability nears 0 or 1.
    open: |
      Prove that $f'' = << k >>f'(1 - 2f)$. Find where $f$ is convex, where it is concave, and its point of inflection.
      What does this shape say about a predictor's effect on a probability?
    solution: |
      Differentiate $f' = << k >>f(1 - f)$ by the product rule:
      $$f'' = <% if k == 1 %>f'(1 - f) - ff'<% else %><< k >>\bigl(f'(1 - f) - ff'\bigr)<% endif %> = << k >>f'(1 - 2f).$$
      As $f' > 0$, the sign of $f''$ is that of $1 - 2f$. It is positive on $<< convex >>$, where $f$ is convex, and negative on
      $<< concave >>$, where $f$ is concave. The inflection is at $<< point(inflection) >>$.

      So a predictor moves the probability most when that is near $\frac12$, and less and less as it nears 0 or 1.
    solution_figure:
      describe: An S-shaped curve from 0 to 1, with its steepest tangent at height one half.
      width: 8
      x:
        label: $z$
        range: [m - ceil(5/k), m + ceil(5/k)]
      y:
        label: $f(z)$
        range: [0, 1]
        ticks: seq(0, 1, 1/4)
      draw:
        - curve: curve
        - curve: 1/2 + steepest*(z - m)
          stroke: dashed
          legend: tangent of slope $<< steepest >>$
        - points: '[inflection]'

examples:
  - given: {k: 1, m: 0, height: 3/4}
    expect:
      steepest: 1/4
      steepest_at: 0
      convex: interval(-oo, 0, "()")
      concave: interval(0, oo, "()")
      inflection: [0, 1/2]
