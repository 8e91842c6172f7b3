title: What the cumulant function determines
style: proof
minutes: 19
topics: [exponential dispersion family, variance function, maximum likelihood]

symbols: {theta: real, mu: positive, phi: positive, y: real, ybar: real, w: positive, n: natural}
given:
  # Even a multiple of a cumulant gives it away, so no family is drawn that gamma-edf or edf-identify asks for. The Poisson is only pinned below.
  family: pick("normal", "compound poisson", "hyperbolic secant")
  k: integer(2, 9)
  several: pick(true, false)
  observed: integer(1, 12)
solve:
  row: |
    {"normal": {"b": k*theta^2/2, "range": "\theta \text{ real}", "name": "normal"},
     "poisson": {"b": k*exp(theta), "range": "\theta \text{ real}", "name": "Poisson"},
     "compound poisson": {"b": -k/theta, "range": "\theta < 0", "name": "compound Poisson"},
     "hyperbolic secant": {"b": -k*ln(cos(theta)), "range": "-\pi/2 < \theta < \pi/2", "name": "generalised hyperbolic secant"}}[family]
  shown: |
    {"normal": row.b, "poisson": row.b, "compound poisson": latex_of(-k, "/\theta"), "hyperbolic secant": latex_of(-k, "\ln\cos\theta")}[family]
  seen: ybar if several else y
  seen_tex: tex("\bar y" if several else "y")
  size: n if several else 1
  score: size*(seen - mu)/(phi*w)
  # This only respells sympy's sin/cos as tan.
  tidy(f): at(f, sin(theta), tan(theta)*cos(theta))
  mean: tidy(diff(row.b, theta))
  # An even mean function has two inverses, and theta is the negative one.
  natural: solve(at(sqrt(mean), abs(theta), -theta) - sqrt(mu), theta) if family == "compound poisson" else solve(mean - mu, theta)
  curvature: tidy(factor(diff(mean, theta)))
  variance_function: expand(factor(at(at(curvature, theta, natural), abs(mu), mu)))
  estimate: at(natural, mu, observed)
# The chain is about any family, so its links are tested on one that has no special relation between b and its derivatives.
notation:
  b(theta): cosh(2theta)/2 + theta
  b'(theta): sinh(2theta) + 1
  b''(theta): 2cosh(2theta)
  mu'(theta): 2cosh(2theta)
  theta(mu): arcsinh(mu - 1)/2
  theta'(mu): 1/(2sqrt(1 + (mu - 1)^2))
  V(mu): 2sqrt(1 + (mu - 1)^2)
  dtheta/dmu: theta'(mu)
  dmu/dtheta: mu'(theta(mu))
  E(Y): mu
  Var(Y): phi*V(mu)

text: |
  The response $Y$ has a density from an exponential dispersion family,
  $$f(y) = \exp\left(\frac{y\theta - b(\theta)}{\phi} + c(y, \phi)\right),$$
  with $\phi > 0$ known and $b'' > 0$. Its mean is $\mu$ and its variance is $\phi V(\mu)$. You may differentiate under the integral sign, and
  for a discrete $Y$ the integrals are sums.<% if boxed %> Type Greek letters as `theta`, `mu` and `phi`.<% endif %>
parts:
  - answers:
      moments_proof:
        ask: Prove that $\mu = b'(\theta)$, and then that $\operatorname{Var}(Y) = \phi b''(\theta)$.
        marks: 3
        blocks:
          total: For every $\theta$, $\displaystyle\int f\,dy = 1$.
          slope: The derivative of $f$ in $\theta$ is $(y - b'(\theta))f/\phi$.
          once:
            text: The derivative of the total probability gives $\displaystyle\int (y - b'(\theta))f\,dy = 0$.
            after: [total, slope]
          first:
            text: The mean is $\mu = b'(\theta)$.
            after: once
          twice:
            text: The second derivative of the total probability gives $\displaystyle\int \bigl((y - b'(\theta))^2/\phi - b''(\theta)\bigr)f\,dy = 0$.
            after: once
          second:
            text: The variance is $\operatorname{Var}(Y) = \phi b''(\theta)$.
            after: [first, twice]
        distractors:
          in_y: The derivative of $f$ in $\theta$ is $(\theta - b'(\theta))f/\phi$.
          product: The second derivative of the total probability gives $\displaystyle\int -b''(\theta)f\,dy = 0$.
    solution: |
      By the chain rule, $\partial f/\partial\theta = (y - b'(\theta))f/\phi$. The integral of $f$ is 1 for every $\theta$, so its derivative is 0:
      $$\int (y - b'(\theta))f\,dy = 0, \quad\text{that is}\quad \mu = b'(\theta).$$
      Both factors depend on $\theta$, so differentiating again needs the product rule:
      $$\int \left(\frac{(y - b'(\theta))^2}{\phi} - b''(\theta)\right)f\,dy = 0.$$
      As $b'(\theta)$ is the mean, the first term integrates to $\operatorname{Var}(Y)/\phi$. Hence $\operatorname{Var}(Y) = \phi b''(\theta)$.
    open: |
      Prove that $\mu = b'(\theta)$, and then that $\operatorname{Var}(Y) = \phi b''(\theta)$.
  - answers:
      inverse_proof:
        ask: |
          By (a), $\theta$ is a function of the mean, with $b'(\theta(\mu)) = \mu$. Differentiate this identity, and use the result in a chain from
          $\theta'(\mu)$ to $1/V(\mu)$. Type primes for derivatives and give every function its argument, as in `theta'(mu)` and `b'(theta(mu))`.
        marks: 2
        vars: [mu, phi]
        chain: theta'(mu) = 1/b''(theta(mu)) = 1/V(mu)
        milestones:
          - ["1/b''(theta(mu))", "1/mu'(theta(mu))", "b''(theta(mu))*theta'(mu)/V(mu)", "b''(theta(mu))*theta'(mu) = 1"]
    solution: |
      As $b'' > 0$, the function $b'$ is increasing and has an inverse, $\theta(\mu)$. Differentiating $b'(\theta(\mu)) = \mu$ gives $b''(\theta(\mu))\,\theta'(\mu) = 1$.
      By (a), $V(\mu)$ is $b''$ evaluated at $\theta(\mu)$, so
      $$\theta'(\mu) = \frac{1}{b''(\theta(\mu))} = \frac{1}{V(\mu)}.$$
    open: |
      Deduce from (a) that $\theta$ is a function of $\mu$, and that $d\theta/d\mu = 1/V(\mu)$.
  - ask: |
      <% if several %>
      There are $n$ independent observations of $Y$, with average $\bar y$<% if boxed %> (type `ybar`)<% endif %>.
      <% else %>
      There is one observation, $y$.
      <% endif %>
      Use (b) to find the score $d\ell/d\mu$, where $\ell$ is the log-likelihood. <% if boxed %>Write $w$ for the value of $V(\mu)$.<% endif %>
    answers:
      score:
        label: $d\ell/d\mu$
        marks: 2
        vars: [mu, phi, w]
        mistakes:
          - value: score*w
            say: That is the derivative in $\theta$. The chain rule needs one more factor.
          - value: score*w^2
            say: That multiplies by $d\mu/d\theta$. The chain rule needs $d\theta/d\mu$.
          - value: score*phi
            say: The dispersion $\phi$ has been lost. It is not part of $V(\mu)$.
          - value: score/n
            when: several
            say: Each of the $n$ observations contributes a term.
      estimate_proof:
        ask: Suppose that $<< seen_tex >>$ lies inside the range of possible means. Prove that it is the maximum likelihood estimate of $\mu$.
        marks: 2
        blocks:
          positive: The dispersion and the variance function are both positive.
          signs:
            text: The score is positive for $\mu < << seen_tex >>$ and negative for $\mu > << seen_tex >>$.
            after: positive
          shape:
            text: The log-likelihood rises until $\mu$ reaches $<< seen_tex >>$, and falls afterwards.
            after: signs
          done:
            text: The maximum over the possible means is attained at $<< seen_tex >>$.
            after: shape
        distractors:
          backwards: The score is negative for $\mu < << seen_tex >>$ and positive for $\mu > << seen_tex >>$.
          zero: The log-likelihood is 0 when $\mu = << seen_tex >>$, and negative elsewhere.
    solution: |
      <% if several %>Summing over the observations, $d\ell/d\theta = n(\bar y - b'(\theta))/\phi$<% else %>Here $d\ell/d\theta = (y - b'(\theta))/\phi$<% endif %>. By the chain rule and (b),
      $$\frac{d\ell}{d\mu} = \frac{d\ell}{d\theta}\,\theta'(\mu) = \frac{<< latex_of("n(\bar y - \mu)" if several else "y - \mu") >>}{\phi <% if boxed %>w<% else %>V(\mu)<% endif %>}.$$
      The denominator is positive, so $\ell$ rises while $\mu < << seen_tex >>$ and falls once $\mu > << seen_tex >>$. Hence $\hat\mu = << seen_tex >>$. The condition on
      $<< seen_tex >>$ matters: for Poisson data with $<< seen_tex >> = 0$, no positive mean maximises $\ell$.
    open:
      then: |
        Prove that $<< seen_tex >>$ is the maximum likelihood estimate of $\mu$, if it lies inside the range of possible means.
  - ask: |
      Now let $\phi = 1$ and $b(\theta) = << shown >>$, for $<< row.range >>$. Use (a) to find $\mu$ in terms of $\theta$, and then $\theta$ and $V$ in
      terms of $\mu$. By (c), what is the maximum likelihood estimate of $\theta$ when $<< seen_tex >> = << observed >>$?
    answers:
      mean:
        label: $\mu(\theta)$
        vars: [theta]
        valid: true
      natural:
        label: $\theta(\mu)$
        vars: [mu]
        valid: true
      variance_function:
        label: $V(\mu)$
        vars: [theta, mu]
        hint: in terms of $\mu$
        mistakes:
          - value: curvature
            when: family != "normal"
            say: That is $b''$ as a function of $\theta$. Substitute $\theta(\mu)$ to get a function of the mean.
      estimate:
        label: $\hat\theta$
        mistakes:
          - value: observed
            say: That is the estimate of the mean. Convert it to $\theta$.
    solution: |
      The mean is $\mu = b'(\theta) = << mean >>$, and solving for $\theta$ gives $\theta = << natural >>$. Next, $b''(\theta) = << curvature >>$. Putting
      $\theta(\mu)$ into that gives $V(\mu) = << variance_function >>$. By (c), $\hat\mu = << observed >>$, so $\hat\theta = \theta(<< observed >>) = << estimate >>$.
      The distribution is << row.name >>.
    open: {}

examples:
  - given: {family: '"poisson"', k: 1, several: false, observed: 3}
    expect: {score: (y - mu)/(phi*w), mean: exp(theta), natural: ln(mu), variance_function: mu, estimate: ln(3)}
