title: Reading a logistic regression
style: computation
minutes: 6
topics: [logistic regression, odds ratio]

given:
  dose: seq(1, 6)
  batch: pick(20, 25, 30)
  dead: rbinom(6, batch, expit(-2 + dose*integer(4, 7)/10))
  new_dose: pick(1.5, 2.5, 4.5, 5.5)
require:
  - z > 2.5
solve:
  fit: 'glm("cbind(dead, batch - dead) ~ dose", "binomial", {"dose": dose, "dead": dead, "batch": batch})'
  b: round(fit.coef, 4)       # as printed, since that is what the student works from
  z: b[1]/round(fit.se[1], 4)
  ratio: exp(b[1])
  eta: 'predict(fit, {"dose": new_dose}, coef=b)'
  risk: expit(eta)

text: |
  Batches of << batch >> beetles get doses of 1 to 6 mg of an insecticide. The numbers that die are << dead >>.
parts:
  - ask: |
      Complete the output of the logistic regression.
      << summary(fit, {"dose.statistic": box("z")}) >>
    answers:
      z: {dp: 2}
    solution: $z$ is the estimate divided by its standard error.
  - ask: Use (a) to estimate the odds ratio for one more milligram.
    answers:
      ratio:
        label: OR
        dp: 2
        mistakes: {'b[1]': That is the logarithm of the odds ratio.}
    solution: $e^{<< dec(b[1], 4) >>} << approx(ratio, 2) >>$.
  - ask: Use (a) to estimate the log odds and the probability of death at << dec(new_dose) >> mg.
    answers:
      eta: {label: log odds, dp: 3, valid: true}
      risk: {label: probability, dp: 3}
    solution: $\eta = << dec(b[0], 4) >> + << dec(b[1], 4) >> \times << dec(new_dose) >>$, and the probability is $1/(1 + e^{-\eta})$.

examples:
  - given: {batch: 20, dead: '[1, 4, 9, 13, 18, 20]', new_dose: 2.5}
    expect: {z: 5.94, ratio: 3.52}
