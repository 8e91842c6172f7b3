title: Three faulty uses of a Poisson model
style: critique
minutes: 14
topics: [poisson regression, overdispersion, choice of family]

stories:
  - {counts: calls to a help desk per hour, group: on Mondays, other: on other days, measure: the time taken to resolve a call}
  - {counts: beetles per trap, group: in woodland, other: in grassland, measure: the mass of a trap's catch}
  - {counts: faults per roll of cloth, group: on the old loom, other: on the new one, measure: the length of cloth wasted}
  - {counts: claims per month, group: in winter, other: in other seasons, measure: the size of a claim}
given:
  r: pick(3/2, 2, 3)
  baselines: '[integer(2, 6), pick(10, 12, 20, 30)]'
  phi: pick(2, 3, 4, 6, 9)
  reported: pick(5/2, 3, 3, 4, 4, 5, 6)
  unit: pick(10, 60, 100, 1000)
  m: integer(2, 6)
require:
  - abs(corrected/2 - 1) >= 0.05
solve:
  factor: exp(ln(r))
  gains: (factor - 1)*baselines
  inflation: sqrt(phi)
  corrected: reported/inflation
  rescaled: '[unit*m, unit^2*m]'

text: <% if boxed %>Each statement below is at fault.<% else %>Name the error in each statement precisely.<% endif %>
parts:
  - ask: |
      "In a Poisson log-linear model for << story.counts >>, the coefficient for counts << story.group >> is $<< ln(r) >>$,
      so we expect $<< dec(ln(r), 2) >>$ more than << story.other >>."
    answers:
      error_a:
        ask: What has gone wrong?
        options:
          additive: The coefficient is a difference between the logs of the means.
          odds: The coefficient is a difference between log odds.
          ratio: The coefficient is the ratio of the means.
          logged: The coefficient is the log of the difference between the means.
        value: additive
      gains:
        ask: How many more do we expect, if the mean << story.other >> is << baselines[0] >>? And if it is << baselines[1] >>?
        label: differences
        marks: 2
        mistakes:
          - value: factor*baselines
            say: Those are the new means. Subtract the baselines.
    open:
      then: |
        Find the true difference when the mean << story.other >> is << baselines[0] >>, and when it is << baselines[1] >>.
    solution: |
      The statement reads a multiplicative effect as an additive one. The coefficient is added to $\ln\mu$, so it multiplies the mean by $e^{<< ln(r) >>} = << factor >>$. The rise is $(<< factor >> - 1)\mu$, which depends on the
      baseline: from << baselines[0] >> it is $<< gains[0] >>$, and from << baselines[1] >> it is $<< gains[1] >>$. No single added count describes the effect.
  - ask: |
      "Given the predictors, the counts' variance is << phi >> times their mean. We test a second coefficient
      with the Poisson fit's $z = << dec(reported) >>$."
    answers:
      error_b:
        ask: What has gone wrong?
        options:
          small: The Poisson standard error is too small.
          large: The Poisson standard error is too large.
          bias: The Poisson coefficient is biased away from 0.
          shrunk: The Poisson coefficient is biased towards 0.
        value: small
      corrected:
        ask: What value of $z$ should have been reported?
        label: $z$
        marks: 2
        valid: corrected > 0
        mistakes:
          - value: reported/phi
            say: The variance grows by the dispersion, so the standard error grows only by its square root.
          - value: reported*inflation
            say: A larger standard error makes $z$ smaller. Divide by the factor.
      verdict:
        ask: With critical value 2, is the corrected test significant?
        options: {yes: Significant, no: Not significant}
        value: corrected > 2
      remedies:
        ask: Which of these deal with the fault?
        options:
          quasi: A quasi-Poisson fit
          binomial: A negative binomial model
          sandwich: Sandwich (robust) inference
          centre: Centring the predictors
          more: The same analysis of a larger sample
        value: '{quasi, binomial, sandwich}'
    open:
      then: |
        Redo the test with critical value 2, and suggest a better analysis.
    solution: |
      The statement ignores overdispersion. The Poisson fit assumes that the variance equals the mean. If the mean is modelled correctly the coefficients are still consistent, but their variances are
      << phi >> times those reported. So the standard error is multiplied by $\sqrt{<< phi >>}<% if is_whole(inflation) %> = << inflation >><% endif %>$, and
      $z = << dec(reported) >>/<< inflation >> << approx(corrected, 3) >>$. This is << "above 2, so the effect is still significant" if verdict else "below 2, so the effect is no longer significant" >>.

      Quasi-Poisson and negative binomial fits model the extra variance, and sandwich standard errors allow for it.<% if boxed %> Centring or more data leave it ignored.<% endif %>
  - ask: '"As << story.measure >> is positive and skewed, we model it by Poisson regression with a log link."'
    answers:
      rescaled:
        label: mean, variance
        ask: |
          Suppose that the mean and variance both equal << m >>. The units are changed so that every value is multiplied by << unit >>. Give the new mean and variance.
        marks: 2
        mistakes:
          - value: '[unit*m, unit*m]'
            say: Multiplying a variable by a constant multiplies its variance by the square of that constant.
      better:
        ask: Let $y$ be << story.measure >>. Which of these would suit it?
        options:
          gamma: A gamma GLM with log link
          lognormal: A linear model for $\ln y$
          identity: A Poisson GLM with identity link
          rounded: A Poisson GLM for $y$ rounded to whole numbers
        value: '{gamma, lognormal}'
      why:
        ask: Name the statement's error, and say why your choice avoids it.
        rubric:
          - The family is wrong, since a measurement's variance can equal its mean in one unit at most.
          - A variance proportional to the square of the mean holds in every unit of measurement.
    open:
      then: |
        Illustrate with a fitted mean of << m >> and a change of units that multiplies every value by << unit >>. Propose a better model.
    solution: |
      The Poisson family makes the variance equal the mean. If both are << m >>, then after rescaling the mean becomes $<< unit >> \times << m >> = << rescaled[0] >>$ and the variance $<< unit >>^2 \times << m >> = << rescaled[1] >>$. They no longer agree, so "variance equals
      mean" can hold in one unit at most. Changing the unit leaves a Poisson fit's slopes alone, but it changes their standard errors and tests at will.

      The log link is reasonable; the family is not. Under a gamma GLM, or a linear model for the log of the response, the variance is proportional to the square of
      the mean. Rescaling multiplies both by $<< unit >>^2$, so that relation does not depend on the unit.

examples:
  - given: {r: 2, baselines: [3, 10], phi: 6, reported: 3, unit: 60, m: 2}
    expect: {factor: 2, gains: [3, 10], corrected: sqrt(6)/2, verdict: no, rescaled: [120, 7200]}
