title: Alles
symbols: {x: real, y: real, p: real}
given:
  n: pick(3)
solve:
  third: 1 / n
  double: 2 * third
text: 'Sei $n = << n >>$.'
parts:
  - ask: Rechnen Sie.
    answers:
      third: {mistakes: {n: Anders.}}
      double: {marks: 1.5}
      length: {value: n / 7, dp: 2, unit: m, mistakes: {n: Anders.}}
      formula: {value: third * x, mistakes: {n * x: Anders.}}
      integral: {kind: antiderivative, value: third * x^3, mistakes: {n * x: Anders.}}
      line: {value: y = third * x + 1, mistakes: {y = n * x: Anders.}}
      term: {kind: words, value: '["Logit"]', mistakes: {'"Probit"': Anders.}}
      span: {value: 'interval(third, n)', mistakes: {'interval(0, n)': Anders.}}
      entries: {value: '[third, n]', mistakes: {'[n, n]': Anders.}}
      roots: {value: '{third, n}', mistakes: {'{0, n}': Anders.}}
      grid: {kind: matrix, value: '[[third, n], [0, 1]]', mistakes: {'[[n, n], [n, n]]': Anders.}}
      sign:
        options: {small: Klein, large: Gross, none: Nichts}
        shuffle: false
        value: small if third < 1 else large
        mistakes: {none: Anders.}
      example: {unknowns: [a], condition: a * n == 1, value: third, mistakes: {n: Anders.}}
      chain: {chain: p(1 - p) = 1/4 - (p - 1/2)^2 <= 1/4, vars: p}
      proof:
        blocks: {first: Erstens., last: {text: Zweitens., after: first}}
        distractors: {never: Niemals.}
      why: {rubric: Darum.}
    solution: Darum.
