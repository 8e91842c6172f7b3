title: Log-linear models
order:
  - zero-sum-parameters
  - independence-parameters
  - poisson-likelihood-equations
  - hierarchy-check
  - generators-to-independence
  - constraints-parameter-count
  - three-way-fitted-values
  - loglinear-lrt
  - aic-bic-nonnested
  - model-selection-table
  - loglinear-to-logit
