title: Logistic regression
order:
  - lpm-failure
  - sigmoid-proofs
  - odds-ladder
  - odds-ratio-vs-risk
  - coefficient-critique
  - intercept-only-mle
  - binary-predictor-mle
  - nested-deviance
  - empirical-logits
  - roc-auc
  - separation
  - glm-critique
