title: The shape of the logistic curve
style: proof
minutes: 7
topics: [sigmoid, calculus]

symbols: {z: real}
given:
  k: pick(1/2, 1, 2, 3, 4, ln(2), ln(3))
  m: integer(-3, 3)
  height: pick(3/5, 2/3, 3/4, 4/5, 9/10)
solve:
  curve: expit(k*(z - m))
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
  f''(z): << diff(curve, z, 2) >>
  p': f'(z)
  p'': f''(z)
  u': << k >>

text: |
  Let $f(z) = \dfrac{1}{1 + e^{-u}}$, where $u = <% if k == 1 %><< z - m >><% elif m == 0 %><< k >>z<% else %><< k >>(<< z - m >>)<% endif %>$.
  Work from this formula. Give each proof as a chain of steps, in which you may write $u$, and $p$ for $f(z)$.
parts:
  - answers:
      symmetry:
        ask: Prove that $f(<< 2*m - z >>) = 1 - f(z)$.
        marks: 2
        chain: f(<< 2*m - z >>) = 1/(1 + e^u) = e^(-u)/(1 + e^(-u)) = 1 - 1/(1 + e^(-u)) = 1 - f(z)
        milestones:
          - ["1/(1 + e^u)", "f(z) = e^u/(1 + e^u)", "f(z) + f(<< 2*m - z >>) = 1/(1 + e^(-u)) + 1/(1 + e^u)"]
          - - e^(-u)/(1 + e^(-u))
            - (1 + e^(-u) - 1)/(1 + e^(-u))
            - 1 - e^u/(1 + e^u)
            - (1 + e^u - e^u)/(1 + e^u)
            - f(z) + f(<< 2*m - z >>) = (1 + e^u)/(1 + e^u)
            - f(z) + f(<< 2*m - z >>) = e^u/(1 + e^u) + 1/(1 + e^u)
      derivative:
        ask: Prove that $f'(z) = << k >>f(z)f(<< 2*m - z >>)$.
        marks: 2
        chain: >-
          f'(z) = << k >>*e^(-u)/(1 + e^(-u))^2 = << k >>*(1/(1 + e^(-u)))*(e^(-u)/(1 + e^(-u)))
          = << k >>*f(z)*f(<< 2*m - z >>)
        milestones:
          - - << k >>*e^(-u)/(1 + e^(-u))^2
            - << k >>*e^u/(1 + e^u)^2
            - (0 + << k >>*e^(-u))/(1 + e^(-u))^2
            - << k >>*e^(-u)*p^2
            - u'*e^(-u)/(1 + e^(-u))^2
            - << k >>*(e^u*(1 + e^u) - e^u*e^u)/(1 + e^u)^2
      mirror:
        ask: For a certain $d$, $f(<< terms(m, tex("d")) >>) = << height >>$. Find $f(<< terms(m, tex("-d")) >>)$.
        mistakes:
          - value: -height
            say: The curve is not an odd function. It is always positive, and its centre of symmetry is at height $\frac12$.
    solution: |
      Replacing $z$ by $<< 2*m - z >>$ changes the sign of $u$. Multiplying top and bottom by $e^{-u}$,
      $$f(<< 2*m - z >>) = \frac{1}{1 + e^{u}} = \frac{e^{-u}}{1 + e^{-u}} = 1 - \frac{1}{1 + e^{-u}} = 1 - f(z).$$
      By the chain rule, with $du/dz = << k >>$,
      $$f'(z) = \frac{<< k >>e^{-u}}{(1 + e^{-u})^2} = << k >>\left(\frac{1}{1 + e^{-u}}\right)\left(\frac{e^{-u}}{1 + e^{-u}}\right)
      = << k >>f(z)f(<< 2*m - z >>).$$
      The two points in the last question are mirror images, so the value wanted is $1 - << height >> = << mirror >>$.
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
    solution: |
      By (a), $f'(z) = << k >>p(1 - p) = << steepest >> - << k >>\left(p - \frac12\right)^2 \le << steepest >>$, since a square is
      never negative. Equality needs $p = \frac12$, that is $u = 0$, which happens only at $z = << m >>$.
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
        ask: Find where $f$ is convex, where it is concave, and its point of inflection.
        label: convex on
        mistakes:
          - value: concave
            say: The two sides are exchanged. The curve is convex where $f'' > 0$, that is where $f < \frac12$.
      concave:
        label: concave on
        mistakes:
          - value: convex
            say: The two sides are exchanged. The curve is concave where $f'' < 0$, that is where $f > \frac12$.
      inflection:
        label: $(z, f(z))$
      meaning:
        ask: In a logistic regression, what does this shape imply about a predictor's effect on the probability?
        rubric:
          - The effect of a small change is greatest where the probability is $\frac12$.
          - It fades as the probability nears 0 or 1, so no single change in probability describes the effect.
    solution: |
      Differentiate $f' = << k >>f(1 - f)$ by the product rule:
      $$f'' = << k >>\bigl(f'(1 - f) - ff'\bigr) = << k >>f'(1 - 2f).$$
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
