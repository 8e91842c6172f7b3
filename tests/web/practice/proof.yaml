title: Even squares
style: proof
minutes: 2
topics: [parity]
given:
  k: integer(2, 9)
text: Let $n = << 2*k >>m$ for a whole number $m$.
parts:
  - ask: Show that $n^2$ is even.
    answers:
      proof:
        blocks:
          even: The number $n$ is even.
          product: {text: So $n \times n$ has an even factor., after: even}
          done: {text: Hence $n^2$ is even., after: product}
        distractors:
          odd: The number $n$ is odd.
      divisors:
        ask: Which must divide $n^2$?
        options: {two: $2$, four: $4$, eleven: $11$}
        value: '{two, four}'
    solution: A product with an even factor is even.
examples:
  - given: {k: 2}
