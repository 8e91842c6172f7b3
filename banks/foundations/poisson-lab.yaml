title: "Lab: Poisson regression"
minutes: 11
topics: [Poisson regression, offset, overdispersion, computer lab]

stories:
  - {sites: road junctions, events: collisions}
  - {sites: stretches of road, events: breakdowns}
  - {sites: sets of traffic lights, events: reported faults}
sample:                       # the true effects stay private
  base: -integer(3, 7)/10
  per_thousand: integer(6, 11)/100
  steadiness: pick(2, 1000)   # the shape of each site's own gamma multiplier
given:
  new_traffic: integer(4, 16)
  new_years: integer(2, 5)
data:
  file: sites.csv
  rows: 150
  columns:
    traffic: round(runif(rows, 2, 18), 1)
    years: integer(1, 6)
    count: rpois(rows, years*exp(base + per_thousand*traffic)*rgamma(rows, steadiness, steadiness))
require:
  - fit.statistic[1] > 3 and (between(dispersion, 0.85, 1.15) or dispersion > 2)
solve:
  fit: glm("count ~ traffic + offset(log(years))", "poisson", data)
  intercept: fit.coef[0]
  slope: fit.coef[1]
  ratio: exp(5*slope)
  expected: new_years*exp(intercept + slope*new_traffic)
  dispersion: sum(fit.pearson_residuals^2)/fit.df

text: |
  `<< data_file >>` describes 150 << story.sites >>. Each has its `traffic`, in thousands of vehicles a day, and a `count` of << story.events >>
  over the number of `years` for which it was watched.
open: true
parts:
  - ask: Use software to fit a Poisson regression in which the logarithm of the yearly rate is linear in `traffic`. Give its coefficients.
    each: {dp: 4, tolerance: 0.0001}
    answers:
      intercept: {label: intercept, valid: abs(intercept) < 10}
      slope:
        label: slope
        valid: abs(slope) < 1
        mistakes:
          glm("count ~ traffic", "poisson", data).coef[1]: The sites were watched for different times. Use the logarithm of `years` as an offset.
    solution: |
      The mean count is the rate times `years`, so in R we fit `glm(count ~ traffic + offset(log(years)), poisson, sites)`.
      << summary(fit, {"statistic": "", "p": "", "aic": ""}) >>
  - ask: Use (a) to estimate the rate ratio for 5000 more vehicles a day, and the mean count in << word(new_years) >> years at << 1000*new_traffic >> vehicles a day.
    answers:
      ratio: {label: rate ratio, dp: 3, tolerance: 0.002, mistakes: {exp(slope): 'That is for 1000 more vehicles.', 5*exp(slope): 'Rate ratios multiply, so take the fifth power.'}}
      expected: {label: mean count, dp: 2, tolerance: 0.03, mistakes: {expected/new_years: That is the rate for one year.}}
    solution: |
      With intercept $a$ and slope $b$, the rate ratio is $e^{5b} << approx(ratio, 3) >>$ and the mean count is $<< new_years >>e^{a + << new_traffic >>b} << approx(expected, 2) >>$.
  - ask: For the fit in (a), divide Pearson's $X^2$ by the residual degrees of freedom.
    answers:
      dispersion: {label: $X^2$/df, dp: 2, tolerance: 0.01, valid: dispersion > 0, mistakes: {fit.deviance/fit.df: That uses the deviance. Add up the squared Pearson residuals.}}
      verdict:
        ask: What does this suggest about the model's standard errors?
        options: {small: They are much too small., fair: They are about right., large: They are much too large.}
        value: small if dispersion > 1.5 else fair if dispersion > 0.5 else large
    open: {then: Say what the result suggests about the model and its standard errors.}
    solution: |
      $X^2/\text{df} = << dec(dispersion*fit.df, 2) >>/<< fit.df >> << approx(dispersion, 2) >>$, where Poisson counts would give about 1.
      <% if verdict == "small" %>The counts are overdispersed, so the standard errors are too small, by a factor of about << dec(sqrt(dispersion), 1) >>.
      <% else %>There is no sign of overdispersion, so the standard errors are about right.<% endif %>

examples:
  - given: {new_traffic: 10, new_years: 3}
    expect: {intercept: -0.4830, slope: 0.0840, ratio: 1.522, expected: 4.29, dispersion: 1.02, verdict: fair}
