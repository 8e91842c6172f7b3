title: Logistic regression in an hour
instructions: Logarithms are natural.
questions:
  - logistic/lpm-failure
  - logistic/odds-ladder
  - logistic/odds-ratio-vs-risk
  - logistic/coefficient-critique
  - logistic/intercept-only-mle
  - logistic/nested-deviance
  - logistic/roc-auc
  - question: logistic/separation
    parts: [a, b]
