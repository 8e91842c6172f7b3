title: Two-way contingency tables
order:
  - sampling-schemes
  - two-by-two-measures
  - difference-vs-ratio
  - relative-risk-wording
  - odds-ratio-to-proportions
  - diagnostic-ppv
  - chi-square-residuals
  - g2-independence
  - fisher-exact
  - odds-ratio-wald-ci
  - ordinal-odds-ratios
  - linear-trend
  - lagrange-mle
  - g2-x2-taylor
  - pearson-quadratic-form
