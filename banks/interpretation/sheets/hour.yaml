title: Reading a fitted model in an hour
instructions: >-
  Give exact answers unless a rounding is stated, and round only at the end. Logarithms are natural. You need a calculator with the
  chi-square distribution.
questions:
  - interpretation/prob-odds-logit
  - interpretation/predict-from-fit
  - interpretation/half-probability-point
  - interpretation/binary-fit-diagnostics
  - interpretation/lrt-from-loglik
  - interpretation/read-software-output
