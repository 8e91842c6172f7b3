title: Generalised linear models in an hour
instructions: Logarithms are natural.
questions:
  - glm/model-vocabulary
  - glm/variable-types
  - glm/multinomial-moments
  - glm/gamma-edf
  - glm/grouped-binomial-score
