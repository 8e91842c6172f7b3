title: Shapes
style: computation
minutes: 1
given:
  n: integer(3, 60)
solve:
  pair: "[n, n + 1]"
  root: sqrt(n + 1/2)
  scaled: 100*root
  even: 2*n
text: Let $n = << n >>$.
parts:
  - ask: Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.
    answers:
      pair: {}
      root: {dp: 1}
      scaled: {dp: 1}
      even:
        hint: an even number
        mistakes:
          - {value: n - 1, when: n < 0, say: No variant has this mistake.}
          - {value: n + 2, say: That adds 2 to << n >>.}
          - {value: n, say: That is << n >> itself.}
    solution: They are << pair >>, $<< root >>$, $<< scaled >>$ and $<< even >>$.
examples:
  - given: {n: 4}
    expect: {even: 8}
