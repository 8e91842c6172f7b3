title: Generalised linear models in an hour
instructions: Give exact answers unless a rounding is stated. Logarithms are natural.
questions:
  - glm/model-vocabulary
  - glm/variable-types
  - glm/multinomial-moments
  - glm/gamma-edf
  - glm/grouped-binomial-score
