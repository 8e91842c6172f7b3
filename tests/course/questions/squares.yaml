title: Squares
style: computation
minutes: 1
given:
  m: integer(3, 99)
solve:
  square: m^2
text: Let $m = << m >>$.
parts:
  - ask: Square $m$.
    answers:
      square:
        marks: 3
    solution: It is $<< square >>$.
examples:
  - given: {m: 4}
    expect: {square: 16}
