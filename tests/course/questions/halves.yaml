title: Halves
style: computation
minutes: 1
sample:
  k: integer(5, 200)
given:
  n: 2*k + 1
solve:
  half: n / 2
  quarter: half / 2
text: Let $n = << n >>$.
parts:
  - ask: Halve $n$.
    answers:
      half:
        valid: half > 0
        mistakes:
          - value: 2*n
            say: That doubles it.
    solution: Half of $n$ is $<< half >>$.
  - ask: Halve it again.
    answers:
      quarter:
        marks: 2
    solution: That leaves $<< quarter >>$.
examples:
  - given: {n: 11}
    expect: {half: 11/2, quarter: 11/4}
