title: A square
style: proof
minutes: 1
symbols:
  x: real
text: Let $x$ be real.
parts:
  - answers:
      shown_by_a:
        ask: Prove that $(x + 1)^2 = x^2 + 2x + 1$.
        vars: [x]
        chain: (x + 1)^2 = x*(x + 1) + (x + 1) = x^2 + 2*x + 1
        milestones:
          - ["x*(x + 1) + (x + 1)"]
    solution: Multiply out one bracket at a time.
