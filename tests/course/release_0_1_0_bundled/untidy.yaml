title: Untidy
style: computation
minutes: 1
given:
  m: integer(3, 99)
solve:
  next: m + 1
text: >
  Let $m = << m >> = << m >>$, $y = 1 + << -ln(m) >>x$, $z = -<< m - m >>$ and $w = << 4*exp(-2)/(m + exp(-2)) >>$.
parts:
  - ask: Find $m + 1$.
    answers:
      next:
        marks: 1
    solution: It is $<< next >>$.
examples:
  - given: {m: 4}
    expect: {next: 5}
