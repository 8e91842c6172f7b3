title: Reading a fitted model
order:
  - prob-odds-logit
  - predict-from-fit
  - half-probability-point
  - log-transform-readings
  - link-functions
  - leverage-threshold
  - binary-fit-diagnostics
  - bernoulli-likelihood
  - two-group-output
  - indicators-interactions
  - lrt-from-loglik
  - read-software-output
