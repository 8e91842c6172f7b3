title: Two-way tables in an hour
instructions: Give exact answers unless a rounding is stated. Logarithms are natural. You will need a calculator.
questions:
  - tables/odds-ratio-to-proportions
  - tables/diagnostic-ppv
  - tables/odds-ratio-wald-ci
  - tables/chi-square-residuals
  - tables/fisher-exact
  - tables/g2-x2-taylor
