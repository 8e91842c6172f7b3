title: Log-linear models in an hour
instructions: Logarithms are natural. You will need a calculator.
questions:
  - loglinear/independence-parameters
  - loglinear/generators-to-independence
  - loglinear/three-way-fitted-values
  - loglinear/model-selection-table
  - loglinear/loglinear-to-logit
