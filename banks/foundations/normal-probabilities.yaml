title: Normal probabilities
minutes: 6
topics: [normal distribution, quantile, sampling distribution]

stories:
  - {thing: apple, things: apples from an orchard, measure: weight, unit: g}
  - {thing: sunflower, things: sunflowers in a field, measure: height, unit: cm}
  - {thing: candle, things: candles of one brand, measure: burning time, unit: min}
given:                        # every z has at most two places, as in a printed table
  mu: integer(140, 190, 5)
  sigma: pick(10, 20, 25)
  high: mu + integer(ceil(sigma/4), 2*sigma)
  share: pick(1, 2, 5, 10, 15, 20, 25)/100
  n: pick(4, 9, 16, 25)
  low: mu - integer(1, floor(5/2*sigma/sqrt(n)))
solve:
  z: (high - mu)/sigma
  above: pnorm(z, lower_tail=false)
  cut: qnorm(share, mu, sigma)
  z_mean: (low - mu)/(sigma/sqrt(n))
  mean_below: pnorm(z_mean)

text: "The << story.measure >>s of << story.things >> are normal, with mean << mu >>\u00a0<< story.unit >> and standard deviation << sigma >>\u00a0<< story.unit >>."
parts:
  - ask: "Find the $z$-score of << high >>\u00a0<< story.unit >>, and the probability that one << story.thing >>'s << story.measure >> exceeds it."
    answers:
      z: {label: $z$, valid: abs(z) < 4, mistakes: {z/sigma: 'Divide by the standard deviation, not the variance.'}}
      above: {label: probability, dp: 4, mistakes: {1 - above: That is the area to the left.}}
    open: {then: Give the probability to 4 decimal places.}
    solution: $z = << frac(high - mu, sigma) >> = << dec(z) >>$, and $P(Z > << dec(z) >>) = 1 - \Phi(<< dec(z) >>) << approx(above, 4) >>$.
  - ask: Below what value do << percent(share) >> of the << story.measure >>s lie?
    answers:
      cut: {dp: 1, unit: << story.unit >>, mistakes: {2*mu - cut: That value cuts off the upper tail.}}
    solution: $\Phi(z) = << dec(share) >>$ at $z \approx << dec(qnorm(share), 4) >>$, so the value is $<< mu >> + << sigma >>z << approx(cut, 1) >>$ << story.unit >>.
  - ask: "Find the probability that the mean << story.measure >> of a random sample of << n >> is below << low >>\u00a0<< story.unit >>."
    answers:
      mean_below:
        label: probability
        dp: 4
        marks: 2
        mistakes:
          pnorm(low, mu, sigma): That is for one << story.thing >>. A mean has standard deviation $\sigma/\sqrt n$.
    solution: |
      The mean is normal, with standard deviation $\sigma/\sqrt n$. So $z = (<< low >> - << mu >>)/(<< sigma >>/<< sqrt(n) >>) = << dec(z_mean) >>$,
      and $\Phi(<< dec(z_mean) >>) << approx(mean_below, 4) >>$.

examples:
  - given: {mu: 150, sigma: 20, high: 175, share: 0.1, n: 16, low: 142}
    expect: {z: 1.25, above: 0.1056, cut: 124.4, mean_below: 0.0548}
