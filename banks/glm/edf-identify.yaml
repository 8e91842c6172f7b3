title: Recognising a dispersion family
style: proof
minutes: 19
topics: [exponential dispersion family, variance function, link functions]

symbols: {y: positive, a: positive, u: positive, w: positive, theta: real, mu: positive}
sample:
  # For each family, round values of its parameter in the plain and in the disguised form.
  # The normal and the hyperbolic secant are left to edf-properties and canonical-links, which print their cumulants. The latter is only pinned below.
  points: |
    {"poisson": [seq(2, 10), [e^power for power in seq(2, 9)]], "inverse gaussian": [[1/2, 2, 3, 4, 5], [1/4, 1/3, 1/2, 2, 3]],
     "binomial": [[1/5, 1/4, 1/3, 2/5, 3/5, 2/3, 3/4, 4/5], [1/4, 1/3, 1/2, 2, 3, 4]], "negative binomial": [[1/4, 1/3, 2/5, 3/5, 2/3, 3/4], [1, 6, 8, 10, 12]]}
given:
  family: pick(list(points))
  disguise: pick(0, 1)
  k: 1 if family == "poisson" else pick(3, 5, 7) if family == "inverse gaussian" else integer(2, 5)
  setting: pick(points[family][disguise])
  lettering: integer(0, 2)
solve:
  t: '[a, u, w][lettering]'
  row: |
    {"name": "Poisson", "phi": 1, "b": exp(theta), "c": -ln(factorial(y)), "theta": [ln(t), ln(ln(t))], "anchor": [1, e], "ends": [-oo, oo]}
      if family == "poisson" else
    {"name": "binomial proportion", "phi": 1/k, "b": ln(1 + exp(theta)), "c": ln(C(k, k*y)), "theta": [ln(t/(1 - t)), ln(t)], "anchor": [1/2, 1],
     "ends": [-oo, oo]} if family == "binomial" else
    {"name": "negative binomial", "phi": 1, "b": -k*ln(1 - exp(theta)), "c": ln(C(y + k - 1, y)), "theta": [ln(t), ln(t/(t + k))], "anchor": [1/2, k],
     "ends": [-oo, 0]} if family == "negative binomial" else
    {"name": "inverse Gaussian", "phi": 1/k, "b": -sqrt(-2*theta), "c": -k/(2*y) - ln(2*pi*y^3/k)/2, "theta": [-1/(2*t^2), -t^2/2], "anchor": [1, 1],
     "ends": [-oo, 0]} if family == "inverse gaussian" else
    {"name": "hyperbolic secant", "phi": 1, "b": -ln(cos(theta)), "c": -ln(2*cosh(pi*y/2)), "theta": [t], "anchor": [0], "ends": [-pi/2, pi/2]}
  anchor: row.anchor[disguise]
  theta_anchor: at(row.theta[disguise], t, anchor)
  b_anchor: at(row.b, theta, theta_anchor)
  natural: row.theta[disguise]
  cumulant: row.b
  other_term: |
    [-ln(1 - t), ln(1 + t)][disguise] if family == "binomial" else
    [-k*ln(1 - t), k*ln(1 + t/k)][disguise] if family == "negative binomial" else
    at(at(row.b, theta, natural), abs(t), t)
  remainder: row.c + (at(cumulant, theta, theta_anchor) - b_anchor)/row.phi
  # These only respell sympy's results: sin/cos as tan, one root in place of a root over its square, and the logit as usual.
  tidy(f): at(at(f, theta, -mu), mu, -theta) if family == "inverse gaussian" else at(f, sin(theta), tan(theta)*cos(theta))
  invert(f): at(solve(f - mu, theta), -mu/(mu - 1), mu/(1 - mu))
  mean: tidy(diff(cumulant, theta))
  variance: row.phi*tidy(factor(diff(mean, theta)))
  inverse: invert(mean)
  variance_function: expand(factor(at(at(variance/row.phi, theta, inverse), abs(mu), mu)))
  theta_here: at(natural, t, setting)
  values: at([mean, variance], theta, theta_here)
  mean_limits: '[limit(mean, theta, row.ends[0], "+"), limit(mean, theta, row.ends[1], "-")]'
  variance_limits: '[row.phi*at(variance_function, mu, end) for end in mean_limits]'

text: |
  A response $Y$ has the << "probability function" if family in {"poisson", "binomial", "negative binomial"} else "density" >>
  <% if family == "poisson" and disguise == 0 %>
  $$f(y) = \frac{<< t >>^y e^{-<< t >>}}{y!}$$
  for $y = 0, 1, 2, \dots$, where $<< t >> > 0$.
  <% elif family == "poisson" %>
  $$f(y) = \frac{(\ln << t >>)^y}{<< t >>\,y!}$$
  for $y = 0, 1, 2, \dots$, where $<< t >> > 1$.
  <% elif family == "binomial" and disguise == 0 %>
  $$f(y) = \binom{<< k >>}{<< k >>y} << t >>^{<< k >>y}(1 - << t >>)^{<< k >> - << k >>y}$$
  for $y = << seq(0, 1, 1/k) >>$, where $0 < << t >> < 1$.
  <% elif family == "binomial" %>
  $$f(y) = \binom{<< k >>}{<< k >>y}\left(\frac{<< t >>^y}{1 + << t >>}\right)^{<< k >>}$$
  for $y = << seq(0, 1, 1/k) >>$, where $<< t >> > 0$.
  <% elif family == "negative binomial" and disguise == 0 %>
  $$f(y) = \binom{y + << k - 1 >>}{y} << t >>^y (1 - << t >>)^{<< k >>}$$
  for $y = 0, 1, 2, \dots$, where $0 < << t >> < 1$.
  <% elif family == "negative binomial" %>
  $$f(y) = \binom{y + << k - 1 >>}{y}\frac{<< k >>^{<< k >>}\,<< t >>^y}{(<< t >> + << k >>)^{y + << k >>}}$$
  for $y = 0, 1, 2, \dots$, where $<< t >> > 0$.
  <% elif family == "inverse gaussian" and disguise == 0 %>
  $$f(y) = \sqrt{\frac{<< k >>}{2\pi y^3}}\exp\left(-\frac{<< k >>(y - << t >>)^2}{2<< t >>^2 y}\right)$$
  for $y > 0$, where $<< t >> > 0$.
  <% elif family == "inverse gaussian" %>
  $$f(y) = \sqrt{\frac{<< k >>}{2\pi y^3}}\exp\left(-\frac{<< k >>(<< t >>y - 1)^2}{2y}\right)$$
  for $y > 0$, where $<< t >> > 0$.
  <% else %>
  $$f(y) = \frac{e^{<< t >>y}\cos << t >>}{2\cosh(\pi y/2)}$$
  for real $y$, where $-\pi/2 < << t >> < \pi/2$.
  <% endif %>
  <% if boxed %>Type Greek letters as `theta`, `mu` and `pi`<% if family in {"binomial", "negative binomial"} %>, and $\binom{n}{r}$ as `C(n, r)`<% endif %>.<% endif %>
parts:
  - ask: |
      Show that this is an exponential dispersion family, by writing $\ln f(y) = (y\theta - b(\theta))/\phi + c(y)$. To make the form unique, take
      $\phi = << row.phi >>$, and let $\theta = << theta_anchor >>$ and $b(\theta) = << b_anchor >>$ when $<< t >> = << anchor >>$. Give $\theta$ in terms of $<< t >>$, $b$ in
      terms of $\theta$, and $c$ in terms of $y$.
    answers:
      natural:
        label: $\theta$
        valid: row.ends[0] < at(natural, t, setting) < row.ends[1]
        mistakes:
          - value: natural/row.phi
            when: row.phi != 1
            say: That is the whole coefficient of $y$, which is $\theta/\phi$.
      cumulant:
        label: $b(\theta)$
        marks: 2
        valid: -oo < at(cumulant, theta, theta_anchor) < oo
        mistakes:
          - value: -cumulant
            say: Check the sign. The form subtracts $b(\theta)$.
          - value: cumulant/row.phi
            when: row.phi != 1
            say: That is $b(\theta)/\phi$. The dispersion divides both terms in $\theta$.
      remainder:
        label: $c(y)$
        marks: 2
        mistakes:
          - value: -remainder
            say: Check the sign. The form adds $c$, so a factor in the denominator of $f$ enters with a minus.
    solution: |
      Take logarithms, and gather the terms that involve $<< t >>$ over $\phi = << row.phi >>$:
      $$\ln f(y) = << "" if row.phi == 1 else 1/row.phi >>\left[y \times << paren(natural) >> - << paren(other_term) >>\right] + c(y).$$
      The coefficient of $y$ in the square bracket is $\theta = << natural >>$. Writing the other term with $\theta$ gives $b(\theta) = << cumulant >>$, and both take the required values at
      $<< t >> = << anchor >>$. What is left is free of $<< t >>$:
      $$c(y) = << remainder >>.$$
      This is the << row.name >> family.
    open: {}
  - ask: |
      From (a), find the mean $\mu$ and the variance in terms of $\theta$ alone, and the variance function $V(\mu)$, for which $\operatorname{Var}(Y) = \phi V(\mu)$. Then evaluate the mean and
      the variance at $<< t >> = << setting >>$.
    answers:
      mean:
        label: $\mu$
        vars: [theta]
        valid: -oo < at(mean, theta, theta_anchor) < oo
        mistakes:
          - value: -mean
            say: The mean is $b'(\theta)$. Check the sign of your $b$, and of its derivative.
      variance:
        label: $\operatorname{Var}(Y)$
        vars: [theta]
        valid: -oo < at(variance, theta, theta_anchor) < oo
        mistakes:
          - value: variance/row.phi
            when: row.phi != 1
            say: That is $b''(\theta)$ alone. The variance also involves the dispersion.
      variance_function:
        label: $V(\mu)$
        vars: [mu]
        valid: -oo < at(variance_function, mu, 1/2) < oo
        mistakes:
          - value: row.phi*variance_function
            when: row.phi != 1
            say: That is the whole variance. The variance function leaves out $\phi$.
      values:
        label: mean, variance
    solution: |
      In any such family the mean is $b'(\theta)$ and the variance is $\phi b''(\theta)$:
      $$\mu = << mean >>, \qquad \operatorname{Var}(Y) = << variance >>.$$
      The first equation gives $\theta = << inverse >>$, and putting that into $b''(\theta)$ gives $V(\mu) = << variance_function >>$. At $<< t >> = << setting >>$ we have
      $\theta = << theta_here >>$, so the mean is $<< values[0] >>$ and the variance is $<< values[1] >>$.
    open: {}
  - ask: |
      Find the limits of the mean and the variance in (b) as $\theta$ approaches the ends of its range.<% if boxed %> Give the lower end first, and type $\infty$ as `inf`.<% endif %>
    answers:
      mean_limits:
        label: limits of the mean
        valid: mean_limits[0] != mean_limits[1]
      variance_limits:
        label: limits of the variance
    solution: |
      As $<< t >>$ runs over its range, $\theta$ covers $<< interval(row.ends[0], row.ends[1], "()") >>$. The mean increases with $\theta$, because $b'' > 0$, from
      $<< mean_limits[0] >>$ to $<< mean_limits[1] >>$. The variance is $<< row.phi*variance_function >>$, so it tends to $<< variance_limits[0] >>$ at the lower end and to
      $<< variance_limits[1] >>$ at the upper end.
    open: {}
  - ask: Find the canonical link, the function $g$ for which $g(\mu)$ is the $\theta$ of (a).
    answers:
      link:
        label: $g(\mu)$
        value: inverse
        mistakes:
          - value: at(mean, theta, mu)
            when: family != "inverse gaussian"
            say: That is the response function, which turns $\theta$ into the mean. The link is its inverse.
    solution: |
      The canonical link undoes $b'$. Solving $\mu = << mean >>$ for $\theta$ gives $g(\mu) = << inverse >>$.
    open: {}

examples:
  - given: {family: '"hyperbolic secant"', disguise: 0, k: 1, setting: pi/4, lettering: 0}
    expect:
      natural: a
      cumulant: -ln(cos(theta))
      remainder: -ln(2*cosh(pi*y/2))
      mean: tan(theta)
      variance: 1/cos(theta)^2
      variance_function: 1 + mu^2
      values: [1, 2]
      mean_limits: [-oo, oo]
      variance_limits: [oo, oo]
      link: arctan(mu)
