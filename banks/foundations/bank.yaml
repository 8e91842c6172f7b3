title: Foundations of statistics
order:
  - normal-probabilities
  - binomial-probabilities
  - density
  - reading-plots
  - one-sample-t
  - two-sample-t
  - anova-table
  - simple-regression
  - logistic-lab
  - poisson-lab
