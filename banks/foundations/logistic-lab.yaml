title: "Lab: logistic regression"
minutes: 11
topics: [logistic regression, odds ratio, likelihood-ratio test, computer lab]

stories:
  - {patients: patients with heart failure, event: is readmitted within a year}
  - {patients: patients who had major surgery, event: has a complication}
  - {patients: patients with bronchitis, event: has a relapse within six months}
sample:                       # the true effects stay private
  per_year: integer(3, 6)/100
  for_smoking: integer(6, 12)/10
  extra: pick(0, 0.06)
given:
  new_age: integer(45, 75)
data:
  file: patients.csv
  rows: 400
  columns:
    age: round(runif(rows, 40, 85))
    smoker: rbinom(rows, 1, 0.35)
    event: rbinom(rows, 1, expit(-1 + (per_year + extra*smoker)*(age - 62) + for_smoking*smoker))
require:
  - min(fit.statistic[1:]) > 2 and abs(drop - 3.841) > 0.3 and drop > 0.05
solve:
  fit: glm("event ~ age + smoker", "binomial", data)
  b_smoker: fit.coef[2]
  se: fit.se[2]
  ends: b_smoker + [-1.96, 1.96]*se
  limits: interval(*exp(ends), "()")
  eta: fit.coef[0] + fit.coef[1]*new_age + b_smoker
  risk: expit(eta)
  drop: fit.deviance - glm("event ~ age*smoker", "binomial", data).deviance

text: |
  `<< data_file >>` has the `age` in years of 400 << story.patients >>. `smoker` is 1 for a smoker, and `event` is 1 if the patient << story.event >>.
  Use software to fit a logistic regression of `event` on `age` and `smoker`.
open: true
parts:
  - ask: Give the coefficient of `smoker`, its standard error, and the 95% Wald interval for its odds ratio. (In R, `confint` does not give Wald intervals.)
    answers:
      b_smoker: {label: coefficient, dp: 3, tolerance: 0.001, valid: abs(b_smoker) < 10}
      se: {label: SE, dp: 3, tolerance: 0.001, valid: 'between(se, 0, 10)'}
      limits: {label: 95% CI for OR, dp: 2, tolerance: 1%, mistakes: {interval(*ends): Those limits are still on the log scale.}}
    solution: |
      In R, `glm(event ~ age + smoker, binomial, patients)` gives:
      << summary(fit, {"statistic": "", "p": "", "aic": ""}) >>
      The coefficient, << dec(b_smoker, 3) >> with SE << dec(se, 3) >>, is a log odds ratio, so the limits are $\exp(<< dec(b_smoker, 4) >> \pm 1.96 \times << dec(se, 4) >>)$, or $<< point(dec(exp(ends), 2)) >>$.
  - ask: Use the fit in (a) to estimate the probability that a smoker aged << new_age >> << story.event >>.
    answers:
      risk: {label: probability, dp: 3, tolerance: 0.002, mistakes: {eta: That is the log odds. Convert it to a probability.}}
    solution: The fitted log odds are $\eta << approx(eta, 4) >>$, so the probability is $1/(1 + e^{-\eta}) << approx(risk, 3) >>$.
  - ask: Add an interaction to the model in (a). Carry out a likelihood-ratio test of it at the 5% level.
    answers:
      drop: {label: drop in deviance, labels: [LRT], dp: 2, tolerance: 0.02, valid: drop >= 0, mistakes: {drop/2: 'That is the gain in log-likelihood. Double it.'}}
      verdict:
        evidence: the odds ratio for smoking varies with age
        reject_if: drop > 3.841
        options: {none: The test shows that smoking has no effect.}
    open: {then: Say what the result means.}
    solution: |
      Adding `age:smoker` lowers the deviance by << dec(drop, 2) >>, on 1 df. The upper 5% point of $\chi^2_1$ is 3.841, so there is
      << "evidence" if verdict == "reject" else "too little evidence" >> that the odds ratio for smoking varies with age.

examples:
  - given: {new_age: 60}
    expect: {b_smoker: 0.6363, se: 0.2264, risk: 0.4461, drop: 19.16, verdict: reject}
