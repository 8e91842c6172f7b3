title: A one-sample t test
style: computation
minutes: 10
topics: [t test, confidence interval]

given:
  label: pick(250, 400, 500)
  weights: round(rnorm(integer(7, 10), label - 3, 4), 1)
require:
  - between(-t, 1.2, 4)
  - not between(p, 0.04, 0.06)
solve:
  n: len(weights)
  xbar: mean(weights)
  s: sd(weights)
  t: (xbar - label)/(s/sqrt(n))
  p: 2*pt(-abs(t), n - 1)
  limits: '[xbar + side*qt(0.975, n - 1)*s/sqrt(n) for side in [-1, 1]]'

text: |
  Bags of rice are labelled << label >> g. A random sample of << word(n) >> bags weighs, in grams,
  << dec(weights, 1) >>. Assume that the weights are normal.
parts:
  - ask: Find the sample mean and standard deviation.
    answers:
      xbar: {label: $\bar x$, dp: 2, valid: xbar > 0}
      s:
        label: $s$
        dp: 2
        valid: s > 0
        mistakes: [{value: s*sqrt((n - 1)/n), say: Divide the sum of squares by $n - 1$.}]
    solution: $\bar x << approx(xbar, 2) >>$ and $s << approx(s, 2) >>$.
  - ask: Use (a) to test, at the 5% level, whether the mean weight differs from the label.
    answers:
      t: {label: $t$, dp: 2, valid: true}
      p:
        label: $p$-value
        dp: 3
        valid: between(p, 0, 1)
        mistakes: [{value: p/2, say: The test is two-sided.}]
      verdict:
        options: {reject: The mean differs from the label., retain: The data are consistent with the label.}
        value: reject if p < 0.05 else retain
    solution: $t = (\bar x - << label >>)/(s/\sqrt{<< n >>}) << approx(t, 2) >>$ on << n - 1 >> df, so $p << approx(p, 3) >>$.
  - ask: Use (a) to give a 95% confidence interval for the mean weight.
    answers:
      limits: {label: 'lower, upper', dp: 1}
    solution: The limits are $\bar x \pm << dec(qt(0.975, n - 1), 3) >>\,s/\sqrt{<< n >>}$.

examples:
  - given: {label: 250, weights: '[244, 246, 247, 248, 249, 250, 252]'}
    expect: {xbar: 248, s: 2.65, t: -2, p: 0.092, verdict: retain}
