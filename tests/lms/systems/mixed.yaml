title: One of each / all kinds
style: computation
minutes: 5
symbols: {x: real}
given:
  n: pick(3, 5, 7)
solve:
  third: 1 / n
  double: 2 * third
text: 'Let $n = << n >>$, where $n < 9$. Braces such as {1:NM:=4} are only text.'
figure:
  describe: A "rising" line.
  x: {label: $x$, range: [0, 1]}
  y: {label: $y$, range: [0, 9]}
  draw:
    - curve: n * x
parts:
  - ask: Find these.
    answers:
      third:
        label: $1/n$
        mistakes:
          - value: 1 / n + 1/2000
            say: 'Not quite: $\frac{1}{n} < 1$ ~ see #2.'
      double: {label: $2/n$, marks: 1.5}
      whole: {value: -n, percent: true, ask: Give the change in per cent.}
      tie: {value: 1000 * n + 1/16, dp: 3}
      figures: {value: 1000 * ln(n), sf: 2}
      entries: {value: "[n, sqrt(n), 0]"}
      table: {kind: matrix, value: "[[1, n], [n^2, 1/2]]", marks: 2}
    solution: Divide by $<< n >>$.
  - ask: Choose.
    answers:
      parity:
        options: {odd: Odd, even: Even}
        value: odd
      facts:
        options: {prime: Prime, small: Small, square: Square, cube: Cube, zero: Zero}
        value: "{prime, small}"
      matched:
        kind: list
        options: {low: Low, high: High}
        value: "[high, low]"
    solution: It is prime.
  - ask: Go on.
    answers:
      share: {value: n / 20, ask: Give a percentage.}
      formula: {value: n * x}
      reduced: {value: n / 9, form: lowest-terms}
      worded: {value: n / 11, ask: Give this as a fraction.}
      limit: {value: oo if n == 7 else n}
      roots: {value: "{n, -n}"}
      why:
        ask: Explain your choice.
        rubric:
          - Mentions the factors.
        model: It has two factors.
    solution: Look at the factors.
examples:
  - given: {n: 3}
    expect: {third: 1/3}
