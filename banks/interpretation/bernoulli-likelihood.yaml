title: Building a likelihood case by case
style: computation
minutes: 12
topics: [likelihood, maximum likelihood]

stories:
  - {event: a cutting takes root, predictor: the number of feeds, trials: cuttings, success: take root, measured: stem lengths}
  - {event: a recruit passes a test, predictor: the number of practice runs, trials: recruits, success: pass, measured: completion times}
  - {event: a customer returns, predictor: the number of reminders, trials: customers, success: return, measured: bills}
  - {event: a joint holds, predictor: the number of extra coats of glue, trials: joints, success: hold, measured: breaking loads}
sample:
  size: integer(3, 5)
  r: pick(2, 2, 3)
  # In every story more of x helps, so no slope is negative.
  vectors: subset([(0, 1), (-1, 1), (-2, 1), (-3, 1), (-1, 2), (-2, 2), (-3, 2)] if r == 2 else [(-1, 1), (-2, 1), (0, 1)], 2)
given:
  xs: sorted(subset([0, 1, 1, 2, 2, 3], size))
  ys: integers(size, 0, 1)
  first: vectors[0]*ln(r)
  second: pick([0, 0], vectors[1]*ln(r))
  n: pick(12, 15, 20, 25, 30, 40)
  s: integer(2, n - 2)
  values: subset(seq(11, 29), 4)
  sd: integer(4, 6)
require:
  - 0 < sum(ys) < size and 2*s != n
  - sum(xs*ys) >= mean(xs)*sum(ys)
  - nice(chances(first), chances(second), denominator=10)
  - likelihood != rival
solve:
  chances(b): probability(exp(b[0] + b[1]*xs))
  contributions(b): '[p if y == 1 else 1 - p for p, y in zip(chances(b), ys)]'
  factors: contributions(first)
  likelihood: product(factors)
  loglik: ln(likelihood)
  rival: product(contributions(second))
  p_hat: s/n
  mu_hat: mean(values)

text: |
  Let $y = 1$ if << story.event >>, and let $x$ be << story.predictor >>. These independent cases are modelled by $\operatorname{logit} p = b_0 + b_1x$,
  where $p = P(y = 1)$.
  << table([ys], [tex("x"), *xs], [tex("y")]) >>
parts:
  - ask: Why not write $y = p + \varepsilon$ with a normal error $\varepsilon$, as in linear regression?
    open: {}
    answers:
      errors:
        options:
          two: At each $x$ the error can take only two values.
          biased: At each $x$ the error has a mean other than 0.
          dependent: Errors of 0/1 outcomes are never independent.
          predictor: Normal errors need a normally distributed $x$.
        value: two
        mistakes:
          - value: biased
            say: The mean of $y$ is $p$, so the error does average 0. Look at its shape.
    solution: |
      The error is either $1 - p$ or $-p$. It has mean 0, but a two-point distribution is not normal, and its variance $p(1 - p)$ changes with $x$. So the
      likelihood is built from Bernoulli probabilities instead.
  - ask: |
      Take $(b_0, b_1) = << point(first) >>$. Find each case's factor in the likelihood<% if boxed %>, in the order of the table<% endif %>. Then find the likelihood $L$ and the
      log-likelihood $\ell$.
    open: {}
    answers:
      factors:
        label: factors
        marks: 2
        valid: between(factors, 0, 1)
        mistakes:
          - value: chances(first)
            say: A factor is the probability of the outcome that was seen. For a case with $y = 0$ that is not $p$.
      likelihood:
        label: $L$
        valid: likelihood > 0
        mistakes:
          - value: sum(factors)
            say: The probabilities of independent outcomes are multiplied, not added.
          - value: product(chances(first))
            when: product(chances(first)) != likelihood
            say: That uses $p$ for every case, including those with $y = 0$.
      loglik:
        label: $\ell$
    solution: |
      The odds are $e^{b_0 + b_1x}$, and $p$ is odds/(1 + odds). A case contributes $p$ if $y = 1$, and $1 - p$ if $y = 0$.
      << table([exp(first[0] + first[1]*xs), chances(first), ys, factors], [tex("x"), *xs], ["odds", tex("p"), tex("y"), "factor"]) >>
      The cases are independent, so $L$ is the product of the factors, $<< likelihood >>$, and $\ell = << loglik >> << approx(loglik, 3) >>$.
  - ask: Find the likelihood at $(b_0, b_1) = << point(second) >>$. Do the data favour these coefficients, or those in (b)?
    open: {}
    answers:
      rival:
        label: $L$
        valid: 0 < rival < 1
      favoured:
        options:
          earlier: Those in (b), $<< point(first) >>$
          later: These, $<< point(second) >>$
        value: earlier if likelihood > rival else later
        mistakes:
          - value: later if likelihood > rival else earlier
            say: The data favour the coefficients that make them more probable. That means the larger $L$, and the $\ell$ nearer to 0.
    solution: |
      The factors are now << contributions(second) >>, with product $<< rival >> << approx(rival, 4) >>$. In (b), $L << approx(likelihood, 4) >>$. The data are more probable
      under $<< point(first if likelihood > rival else second) >>$, so that vector is favoured. Maximum likelihood makes this comparison among all vectors.
  - ask: |
      Give the maximum likelihood estimates in two simpler problems. First, of a common probability $p$, when << s >> of << n >> independent << story.trials >> << story.success >>.
      Second, of a mean $\mu$, when << story.measured >> of << listing(values) >> are independent and normal with standard deviation << sd >>.
    open: {}
    answers:
      p_hat:
        label: $\hat p$
        mistakes:
          - value: s/(n - s)
            say: Those are the estimated odds, not the probability.
      mu_hat:
        label: $\hat\mu$
    solution: |
      In the first, $\ell = << s >>\ln p + << n - s >>\ln(1 - p)$ plus a constant. Its derivative $<< s >>/p - << n - s >>/(1 - p)$ falls through 0 at $\hat p = << p_hat >>$.
      In the second, $\ell = -\sum(y_i - \mu)^2/<< 2*sd^2 >>$ plus a constant. Maximising it means minimising the sum of squares, so $\hat\mu$ is the average,
      $<< sum(values) >>/<< len(values) >> = << dec(mu_hat) >>$, whatever the standard deviation.

examples:
  - given:
      xs: [0, 1, 2]
      ys: [0, 1, 1]
      first: [-ln(2), ln(2)]
      second: [0, 0]
      n: 20
      s: 7
      values: [14, 21, 17, 24]
      sd: 4
    expect:
      factors: [2/3, 1/2, 2/3]
      likelihood: 2/9
      loglik: ln(2/9)
      rival: 1/8
      favoured: earlier
      p_hat: 7/20
      mu_hat: 19
