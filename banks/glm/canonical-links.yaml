title: Using a canonical link
style: concept
minutes: 12
topics: [link functions, exponential dispersion family]

symbols: {eta: real, theta: real, mu: positive, x: real}
sample:
  edge: integer(3, 12)
  width: pick(3, 6)
  steepness: pick(-1, 1)*pick(1/4, 1/2, 2)
given:
  # Even a multiple of a cumulant gives it away, so no family is drawn that gamma-edf or edf-identify asks for. The gamma is only pinned below.
  family: pick("compound poisson", "compound poisson", "compound poisson", "hyperbolic secant", "hyperbolic secant", "normal")
  k: integer(2, 9)
  slope: sign(steepness)*pi/(2*width) if family == "hyperbolic secant" else steepness
  intercept: -slope*edge
  x0: edge - sign(slope)*pick(2, 4)
  low: x0 - integer(1, 4)
  high: x0 + integer(1, 6)
require:
  - low >= 0
  - row.ends[0] < eta0 < row.ends[1]
  - all(end not in [low, high] for end in crossings)
solve:
  row: |
    {"gamma": {"b": -ln(-eta), "shown": "-\ln(-\theta)", "ends": [-oo, 0], "means": "positive", "name": "gamma"},
     "compound poisson": {"b": -k/eta, "shown": latex_of(-k, "/\theta"), "ends": [-oo, 0], "means": "positive", "name": "compound Poisson"},
     "hyperbolic secant": {"b": -k*ln(cos(eta)), "shown": latex_of(-k, "\ln\cos\theta"), "ends": [-pi/2, pi/2], "means": "real",
                           "name": "generalised hyperbolic secant"},
     "normal": {"b": k*eta^2/2, "shown": k*theta^2/2, "ends": [-oo, oo], "means": "real", "name": "normal"}}[family]
  unrestricted: family == "normal"
  # This only respells sympy's sin/cos as tan.
  response: at(diff(row.b, eta), sin(eta), tan(eta)*cos(eta))
  # An even response function has two inverses, and the predictor is the negative one.
  link: solve(at(sqrt(response), abs(eta), -eta) - sqrt(mu), eta) if family == "compound poisson" else solve(response - mu, eta)
  predictors: interval(row.ends[0], row.ends[1], "()")
  eta0: intercept + slope*x0
  fitted: at(response, eta, eta0)
  crossings: sorted(([lower(predictors), upper(predictors)] - intercept)/slope)
  x_range: interval(crossings[0], crossings[1], "()")
  stays: lower(x_range) < low and high < upper(x_range)

text: |
  In an exponential dispersion family the mean is $\mu = b'(\theta)$. One such family has $b(\theta) = << row.shown >>$, where $\theta$ ranges over the largest open
  interval around $-1$ on which $b$ is defined. A regression uses the canonical link, so its linear predictor $\eta$ equals $\theta$.<% if boxed %> Type $\eta$ as `eta` and $\mu$ as `mu`.<% endif %>
parts:
  - ask: Find the response function $h$, for which $\mu = h(\eta)$, and the link function $g$.
    answers:
      response:
        label: $h(\eta)$
        valid: -oo < at(response, eta, -1) < oo
        mistakes:
          - value: at(link, mu, eta)
            when: family != "gamma"
            say: That is the link. The response function goes the other way, from the predictor to the mean.
      link:
        label: $g(\mu)$
        mistakes:
          - value: at(response, eta, mu)
            when: family != "gamma"
            say: That is the response function. The link is its inverse.
          - value: ln(mu)
            when: row.means == "positive"
            say: A positive mean does not make the logarithm canonical. Invert this family's $b'$.
    solution: |
      With $\theta = \eta$, the mean is $h(\eta) = b'(\eta) = << response >>$. Solving $\mu = h(\eta)$ for $\eta$ gives the link, $g(\mu) = << link >>$. This is the << row.name >> family.
    open: {}
  - ask: Which values of $\eta$ are admissible, in that they give a member of the family?
    answers:
      predictors:
        label: values of $\eta$
        vars: [eta]
        ends: true
        valid: lower(predictors) < -1 < upper(predictors)
    solution: |
      As $\eta = \theta$, the predictor must lie where $b$ is defined.
      <% if unrestricted %>
      Here $b$ is defined everywhere, so every real $\eta$ is admissible.
      <% elif family == "hyperbolic secant" %>
      The logarithm needs $\cos\eta > 0$, and around $-1$ that holds for $-\pi/2 < \eta < \pi/2$.
      <% elif family == "compound poisson" %>
      It is defined except at 0, and the interval must contain $-1$, so $\eta < 0$.
      <% else %>
      The logarithm needs $-\eta > 0$, so $\eta < 0$.
      <% endif %>
    open: {}
  - ask: |
      The fitted predictor is $\eta = << terms(intercept, slope*x) >>$. Use (a) and (b) to find the exact fitted mean at $x = << x0 >>$, and all the real $x$ at which $\eta$ is admissible.
    answers:
      fitted:
        label: fitted mean
        mistakes:
          - value: eta0
            say: That is the linear predictor. Apply the response function to it.
      x_range:
        label: values of $x$
        vars: [x]
        valid: lower(x_range) < upper(x_range)
      stays:
        ask: Does the model give a valid prediction for every $x$ from << low >> to << high >>?
        options: {yes: "Yes", no: "No"}
    solution: |
      At $x = << x0 >>$ the predictor is $<< eta0 >>$, so the mean is $h\left(<< eta0 >>\right) = << fitted >>$.
      <% if unrestricted %>
      Every predictor is admissible, so every real $x$ is too, including those from << low >> to << high >>.
      <% else %>
      <% if family == "hyperbolic secant" %>
      The predictor reaches $\pm\pi/2$ at $x = << crossings[0] >>$ and $x = << crossings[1] >>$, and is admissible strictly between them.
      <% else %>
      The predictor reaches 0 at $x = << -intercept/slope >>$, and is negative for $x << "<" if slope > 0 else ">" >> << -intercept/slope >>$.
      <% endif %>
      That << "covers" if stays else "does not cover" >> the whole range from << low >> to << high >>, so the model << "can" if stays else "cannot" >> be used throughout it.
      <% endif %>
    open:
      then: |
        Can the model be used for every $x$ from << low >> to << high >>?
  - answers:
      safe_link:
        ask: Which link maps this family's possible means onto the whole real line?
        options: {real: The identity link, positive: The log link, unit: The logit link, root: The square-root link}
        value: row.means
      compulsory:
        ask: Must a generalised linear model use its family's canonical link?
        options:
          free: No. The link is chosen separately from the family.
          mean: Yes. With another link the mean is not $b'(\theta)$.
          fit: Yes. With another link there is no likelihood to maximise.
          normal: No, provided that the responses are normally distributed.
        value: free
        mistakes:
          - value: mean
            say: The mean is $b'(\theta)$ under any link. The link only says how the mean depends on the predictors.
    solution: |
      <% if row.means == "real" %>
      The mean can be any real number, so the identity link rules nothing out.
      <% else %>
      The mean can be any positive number, and the logarithm maps those onto the real line.
      <% endif %>
      << "For this family it gives the same fitted means as the canonical link." if unrestricted else "For this family that is safer than the canonical link." >> The canonical link simplifies the score
      equations, but it is not compulsory: any smooth, strictly monotone link defines a generalised linear model with the same family.
    open: |
      Name a link that maps this family's possible means onto the whole real line. Must a generalised linear model use the canonical link? Explain.

examples:
  - given: {family: '"compound poisson"', k: 3, slope: 1/4, intercept: -2, x0: 6, low: 2, high: 7}
    expect: {response: 3/eta^2, link: -sqrt(3/mu), fitted: 12, stays: yes}
  - given: {family: '"gamma"', k: 1, slope: 1/4, intercept: -2, x0: 4, low: 0, high: 10}
    expect:
      response: -1/eta
      link: -1/mu
      predictors: interval(-oo, 0, "()")
      fitted: 1
      x_range: interval(-oo, 8, "()")
      stays: no
      safe_link: positive
