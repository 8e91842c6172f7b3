title: Who is readmitted?
minutes: 15
topics: [logistic regression, computer lab]

sample:                       # the true effects stay private
  per_year: integer(3, 6)/100
  for_smoking: integer(6, 11)/10
given:
  new_age: integer(50, 75, 5)
data:
  file: patients.csv
  rows: 500
  columns:
    age: round(rnorm(rows, 62, 11))
    smoker: pick("no", "no", "yes")
    readmitted: rbinom(rows, 1, expit(-1 + per_year*(age - 62) + for_smoking*(smoker == "yes")))
require:
  - fit.p[2] < 0.05
solve:
  fit: glm("readmitted ~ age + smoker", "binomial", data)
  slope: fit.coef[2]
  ratio: exp(slope)
  risk: 'predict(fit, {"age": new_age, "smoker": "yes"}, "response")'

text: |
  `<< data_file >>` says which of << len(data.age) >> patients were readmitted within a year. It begins:
  << head(data, 4) >>
  Fit a logistic regression of `readmitted` on `age` and `smoker`.
parts:
  - ask: Give the coefficient of smoking, and the odds ratio for a smoker against a non-smoker of the same age.
    answers:
      slope: {label: coefficient, dp: 3, valid: true}
      ratio: {label: OR, dp: 2, mistakes: {slope: That is the logarithm of the odds ratio.}}
    solution: |
      `glm(readmitted ~ age + smoker, binomial, patients)` gives this, and the odds ratio is $e^{<< dec(slope, 4) >>}$.
      << summary(fit) >>
  - ask: Estimate the probability that a smoker aged << new_age >> is readmitted.
    answers:
      risk: {dp: 3, tolerance: 0.005}
    solution: Use `predict` with `type = "response"`, which gives << dec(risk, 3) >>.

examples:
  - given: {new_age: 60}
