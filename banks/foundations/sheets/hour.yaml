title: Foundations of statistics in an hour
instructions: You need a calculator, and tables of the normal, t and F distributions.
questions:
  - foundations/normal-probabilities
  - foundations/binomial-probabilities
  - foundations/reading-plots
  - foundations/one-sample-t
  - foundations/two-sample-t
  - foundations/anova-table
  - foundations/simple-regression
