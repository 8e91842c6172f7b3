title: Three-way tables in an hour
instructions: Give exact answers unless a rounding is stated. Logarithms are natural. You will need a calculator.
questions:
  - stratified/table-notation
  - stratified/marginal-vs-conditional
  - stratified/mantel-haenszel
  - stratified/simpson-reversal
  - stratified/joint-conditional-proof
