title: The gamma distribution as a dispersion family
style: proof
minutes: 21
topics: [exponential dispersion family, gamma distribution, link functions]

# Formulas are compared on moderate ranges, where powers such as y^k stay small enough to calculate.
symbols:
  y: (1/10, 8)
  k: (1/4, 3)
  mu: (1/2, 4)
  v: (1/2, 4)
  phi: (1/4, 10)
  r: positive
  s: positive
  m: positive
  theta: negative
stories:
  - {one: the time to repair a machine, total: the total time to repair, units: machines, unit: hours}
  - {one: the rainfall on a wet day, total: the total rainfall on, units: wet days, unit: millimetres}
  - {one: the size of an insurance claim, total: the total size of, units: insurance claims, unit: thousands of pounds}
  - {one: the time that a ship waits for a berth, total: the total wait for a berth of, units: ships, unit: days}
sample:
  centre: integer(2, 6)
given:
  form: pick("rate", "scale", "mean")
  shape: integer(1, 6)
  setting: '{"rate": shape/centre, "scale": centre/shape, "mean": centre}[form]'
  # The response is a total of this many terms, so that the formulas differ between variants as well as the numbers.
  summands: integer(1, 6)
require:
  - centre != shape
solve:
  letter: '{"rate": r, "scale": s, "mean": m}[form]'
  rate: '{"rate": r, "scale": 1/s, "mean": k/m}[form]'
  anchor: '{"rate": "r = k", "scale": "s = 1/k", "mean": "m = 1"}[form]'
  power: summands*k
  printed: |
    {"rate": latex_of("\frac{r^{", power, "} y^{", power, " - 1} e^{-ry}}{\Gamma(", power, ")}"),
     "scale": latex_of("\frac{y^{", power, " - 1} e^{-y/s}}{s^{", power, "}\,\Gamma(", power, ")}"),
     "mean": latex_of("\left(\frac{k}{m}\right)^{", power, "} \frac{y^{", power, " - 1} e^{-ky/m}}{\Gamma(", power, ")}")}[form]
  natural: -rate/k
  cumulant: -summands*ln(-theta)
  remainder: (at(cumulant, theta, -1) - summands*ln(phi))/phi - ln(Gamma(summands/phi)) + (summands/phi - 1)*ln(y)
  mean: diff(cumulant, theta)
  variance: phi*diff(mean, theta)
  inverse: solve(mean - mu, theta)
  variance_function: at(variance/phi, theta, inverse)
  theta_here: at(natural, [k, letter], [shape, setting])
  mean_here: at(mean, theta, theta_here)
  variance_here: at(variance, [theta, phi], [theta_here, 1/shape])
  gamma_density(a, b): b^a*y^(a - 1)*exp(-b*y)/Gamma(a)
  density: gamma_density(mu^2/v, mu/v) if form == "mean" else gamma_density(power, power/mu)

text: |
  Let $Y$ be <% if summands == 1 %><< story.one >><% else %><< story.total >> << word(summands) >> << story.units >><% endif %>, in << story.unit >>. It has the gamma density
  $$f(y) = << printed >>, \qquad y > 0,$$
  where $k > 0$ and $<< letter >> > 0$ are both unknown.<% if boxed %> Type Greek letters as `theta`, `phi`, `mu` and `Gamma`.<% endif %>
parts:
  - ask: |
      Show that this is an exponential dispersion family, by writing $\ln f(y) = (y\theta - b(\theta))/\phi + c(y, \phi)$. To make the form unique, take
      $\phi = 1/k$, and let $\theta = -1$ and $b(\theta) = 0$ when $<< anchor >>$. Give $\theta$ in terms of the original parameters, $b$ in terms of $\theta$, and $c$ in terms
      of $y$ and $\phi$.
    answers:
      natural:
        label: $\theta$
        vars: [k]
        valid: at(natural, [k, letter], [shape, setting]) != 0
        mistakes:
          - value: -rate
            say: That is the whole coefficient of $y$, which is $\theta/\phi$. It would be $\theta$ only if $\phi$ were 1.
      cumulant:
        label: $b(\theta)$
        marks: 2
        valid: -oo < at(cumulant, theta, -2) < oo
        mistakes:
          - value: -cumulant
            say: Check the sign. The form subtracts $b(\theta)$.
      remainder:
        label: $c(y, \phi)$
        marks: 2
        mistakes:
          - value: remainder + summands*ln(phi)/phi
            say: A term in $k$ alone is missing. It appears when the logarithm of the parameter is rewritten with $\theta$.
          - value: remainder + 2*summands*ln(phi)/phi
            say: Check the sign of the term that comes from $\ln k$, remembering that $k = 1/\phi$.
    solution: |
      Take logarithms, and pull the factor $k = 1/\phi$ out of the terms that involve $<< letter >>$:
      $$\ln f(y) = k\left(-<< -natural >>\,y + << summands >>\ln\left(<< -natural >>\right)\right) + << power >>\ln k - \ln\Gamma(<< power >>) + (<< power >> - 1)\ln y.$$
      The coefficient of $y$ in the bracket is $\theta = << natural >>$. The bracket's other term is $-b(\theta)$, so $b(\theta) = << cumulant >>$, which is 0 at $\theta = -1$.
      What is left is free of $\theta$. As $k\ln k = -(\ln\phi)/\phi$,
      $$c(y, \phi) = -\frac{<< summands >>\ln\phi}{\phi} - \ln\Gamma\left(<< summands/phi >>\right) + \left(<< summands/phi >> - 1\right)\ln y.$$
    open: {}
  - ask: |
      From (a), find the mean $\mu$ and the variance in terms of $\theta$ and $\phi$, and the function $V$ for which $\operatorname{Var}(Y) = \phi V(\mu)$.
      Then evaluate the mean and the variance for $k = << shape >>$ and $<< letter >> = << setting >>$.
    answers:
      mean:
        label: $\mu$
        vars: [theta, phi]
        valid: -oo < at(mean, [theta, phi], [-2, 1]) < oo
      variance:
        label: $\operatorname{Var}(Y)$
        valid: -oo < at(variance, [theta, phi], [-2, 1]) < oo
        mistakes:
          - value: variance/phi
            say: That is $b''(\theta)$ alone. The variance also involves the dispersion.
      variance_function:
        label: $V(\mu)$
        hint: in terms of $\mu$
        mistakes:
          - value: phi*variance_function
            say: That is the whole variance. The variance function leaves out $\phi$.
      mean_here:
        label: value of the mean
      variance_here:
        label: value of the variance
        mistakes:
          - value: shape*variance_here
            when: shape > 1
            say: That leaves out the dispersion $\phi$.
    solution: |
      In any such family the mean is $b'(\theta)$ and the variance is $\phi b''(\theta)$. So $\mu = << mean >>$ and $\operatorname{Var}(Y) = << variance >>$, which
      makes $V(\mu) = << variance_function >>$. The standard deviation is proportional to the mean.

      The given values make $\theta = << theta_here >>$ and $\phi = << 1/shape >>$, so the mean is $<< mean_here >>$ and the variance is
      $<< variance_here >>$.
    open: {}
  - ask: |
      For general parameters again, use (b) to write the density in terms of $y$,
      <% if form == "mean" %>the mean $\mu$ and the variance $v$.<% else %>$k$ and the mean $\mu$.<% endif %>
    answers:
      density:
        label: $f(y)$
        marks: 2
        mistakes:
          - value: gamma_density(power, mu/power)
            when: form != "mean"
            say: The ratio of $k$ and $\mu$ is upside down. A larger mean must make the density fall more slowly.
          - value: gamma_density(power, 1/mu)
            when: form != "mean"
            say: That density has mean $<< power >>\mu$. The mean depends on $k$ too.
    solution: |
      <% if form == "mean" %>
      By (b), $\mu = << summands*m >>$ and $v = << mu^2/power >>$. So $<< power >> = \mu^2/v$ and $k/m = \mu/v$, which give
      $$f(y) = \left(\frac{\mu}{v}\right)^{\mu^2/v} \frac{y^{\mu^2/v - 1} e^{-\mu y/v}}{\Gamma(\mu^2/v)}.$$
      <% else %>
      By (b), $\mu = << power/rate >>$. So $<< letter >> = << power/mu if form == "rate" else mu/power >>$, which gives
      $$f(y) = \left(\frac{<< power >>}{\mu}\right)^{<< power >>} \frac{y^{<< power >> - 1} e^{-<< power >>y/\mu}}{\Gamma(<< power >>)}.$$
      <% endif %>
    open: {}
  - ask: Find the canonical link, the function $g$ for which $g(\mu)$ is the $\theta$ of (a).
    answers:
      link:
        label: $g(\mu)$
        value: inverse
        mistakes:
          - value: -inverse
            say: That would only reverse the signs of the coefficients, but here $g(\mu)$ must equal $\theta$ itself.
          - value: ln(mu)
            say: That link is popular for gamma responses, but it is not the one that equals $\theta$.
      drawback:
        ask: What is the drawback of this link in a regression?
        options:
          sign: The linear predictor must never change sign.
          bounded: The fitted mean can never be greater than 1.
          concave: The log-likelihood has several local maxima.
          constant: The variance can no longer change with the mean.
        value: sign
      alternative:
        ask: Which link avoids that drawback, and allows every possible mean?
        options: {log: The log link, identity: The identity link, root: The square-root link, logit: The logit link}
        value: log
    solution: |
      Inverting $\mu = << mean >>$ gives $g(\mu) = << inverse >>$. (Software often uses $1/\mu$, which only multiplies the coefficients by a constant.) A positive mean needs a negative
      linear predictor, yet any line that is not flat crosses 0 somewhere. The log link avoids this, because $\mu = e^\eta$ is positive for every real $\eta$.
    open:
      then: |
        What is its drawback in a regression, and which link would you use instead?

examples:
  - given: {form: '"rate"', shape: 4, setting: 2, summands: 1}
    expect:
      natural: -r/k
      cumulant: -ln(-theta)
      remainder: -ln(phi)/phi - ln(Gamma(1/phi)) + (1/phi - 1)*ln(y)
      variance_function: mu^2
      theta_here: -1/2
      mean_here: 2
      variance_here: 1
      density: (k/mu)^k*y^(k - 1)*exp(-k*y/mu)/Gamma(k)
      link: -1/mu
