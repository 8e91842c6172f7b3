title: Generalised linear models
order:
  - model-vocabulary
  - variable-types
  - multinomial-moments
  - chi-square-moments
  - edf-properties
  - gamma-edf
  - edf-identify
  - canonical-links
  - grouped-binomial-score
  - lagged-binary-predictor
