title: Logistic regression in an hour
instructions: Logarithms are natural.
questions:
  - logistic/odds-ladder
  - logistic/coefficient-critique
  - logistic/intercept-only-mle
  - logistic/nested-deviance
