title: When a table may be collapsed
style: proof
minutes: 10
topics: [three-way table, collapsibility, conditional independence, odds ratio]

symbols: {a: positive, b: positive, c: positive, d: positive, A: positive, B: positive, C: positive, D: positive, s: positive, t: positive}
sample:
  order: shuffle([0, 1, 2])
  u: integer_table(2, 2, 1, 6)
  v: integer_table(2, 2, 1, 5)
  drawn: '[[[u[i][k]*v[j][k] for k in range(2)] for j in range(2)] for i in range(2)]'
given:
  # The axes of the two conditionally independent variables, then that of the given one.
  roles: order
  # The steps in the first and the given variable that lead to the cells a, b, c and d.
  corners: shuffle([[0, 0], [0, 1], [1, 0], [1, 1]])
  counts: margin(drawn, *[index(order, axis) for axis in range(3)])
require:
  - odds_ratio(u) != 1 and odds_ratio(v) != 1
solve:
  first: '"XYZ"[roles[0]]'
  dropped: '"XYZ"[roles[1]]'
  shared: '"XYZ"[roles[2]]'
  i: '"ijk"[roles[0]]'
  j: '"ijk"[roles[1]]'
  k: '"ijk"[roles[2]]'
  prob(entries): latex_of("\pi_{", join([entries[index(roles, axis)] for axis in range(3)], ","), "}")
  corner(steps, middle): prob([i + ["", "+1"][steps[0]], middle, k + ["", "+1"][steps[1]]])
  arranged(items): '[[items[index(corners, [row, column])] for column in range(2)] for row in range(2)]'
  cells: arranged([a, b, c, d])
  sums: arranged([A, B, C, D])
  factors: '[[s, t][steps[1]] for steps in corners]'
  local: odds_ratio(cells)
  partials: margin(counts, roles[1], roles[0], roles[2])
  ratios: '[odds_ratio(partial) for partial in [*partials, sum(partials)]]'
  others: margin(counts, roles[2], roles[0], roles[1])
  other_ratios: '[odds_ratio(partial) for partial in [*others, sum(others)]]'
  square(middle): '[[corner([row, column], middle) for column in range(2)] for row in range(2)]'
  spelled(n): frac(latex_of(n[0][0], "\,", n[1][1]), latex_of(n[0][1], "\,", n[1][0]))
  share(level): frac(prob(["{+}", j, level]), prob(["{+}", "{+}", level]))
  pair(one, other): listing(tex(sorted([one, other])))
  cross(n): latex_of("\dfrac{", n[0][0], " \times ", n[1][1], "}{", n[0][1], " \times ", n[1][0], "} = ", odds_ratio(n))
notation:
  a: << A*factors[0] >>
  b: << B*factors[1] >>
  c: << C*factors[2] >>
  d: << D*factors[3] >>
  L: << odds_ratio(sums) >>
  M: << odds_ratio(sums) >>
  << corner(corners[0], j) >>: a
  << corner(corners[1], j) >>: b
  << corner(corners[2], j) >>: c
  << corner(corners[3], j) >>: d
  << corner(corners[0], "{+}") >>: A
  << corner(corners[1], "{+}") >>: B
  << corner(corners[2], "{+}") >>: C
  << corner(corners[3], "{+}") >>: D
  # The totals of the given variable are arbitrary, since only s and t enter the proof.
  << prob(["{+}", "{+}", k]) >>: 3/7
  << prob(["{+}", "{+}", k + "+1"]) >>: 4/11
  << prob(["{+}", j, k]) >>: 3s/7
  << prob(["{+}", j, k + "+1"]) >>: 4t/11

text: |
  The variables $X$, $Y$ and $Z$ have positive cell probabilities $\pi_{i,j,k}$, and a $+$ marks an index that has been summed over. Suppose that
  << independence_text([first, dropped], shared) >>.<% if boxed %>
  Name four neighbouring cells as below, and write $A$, $B$, $C$ and $D$ for their respective sums over $<< j >>$.
  << table([[corner(steps, j) for steps in corners]], [a, b, c, d]) >>
  <% endif %>
parts:
  - ask: |
      Write down $L$, the local odds ratio of << pair(first, shared) >> that these cells give at level $<< j >>$ of $<< dropped >>$. It divides the odds of
      $<< shared >> = << tex(k) >>$ against $<< shared >> = << tex(k) >> + 1$ at $<< first >> = << tex(i) >>$ by the same odds at $<< first >> = << tex(i) >> + 1$.
    answers:
      local:
        label: $L$
        vars: [a, b, c, d]
        mistakes:
          - value: 1/local
            say: The ratio is upside down. The odds at the earlier level go on top.
    solution: |
      The two odds are $<< cells[0][0] >>/<< cells[0][1] >>$ and $<< cells[1][0] >>/<< cells[1][1] >>$, so $L = \dfrac{<< cells[0][0]*cells[1][1] >>}{<< cells[0][1]*cells[1][0] >>}$.
    open:
      ask: |
        Write down the local odds ratio of << pair(first, shared) >> at $<< dropped >> = << tex(j) >>$, for levels $<< i >>$ and $<< i >> + 1$ of $<< first >>$ and
        levels $<< k >>$ and $<< k >> + 1$ of $<< shared >>$.
      solution: |
        It is the cross-product ratio of four neighbouring cells:
        $$<< spelled(square(j)) >>.$$
  - ask: |
      Let $M$ be the same odds ratio in the marginal table of << pair(first, shared) >>. Prove that $L = M$, by a chain from $L$ to $M$ that substitutes for each cell in (a).
      Use the letters
      $$s = << share(k) >>, \qquad t = << share(k + "+1") >>.$$
    answers:
      proof:
        marks: 3
        vars: [A, B, C, D, s, t]
        chain: >-
          L = << local >> = (<< sums[0][0] >>*s)*(<< sums[1][1] >>*t)/((<< sums[0][1] >>*t)*(<< sums[1][0] >>*s)) = << odds_ratio(sums) >> = M
        milestones:
          - - (<< sums[0][0] >>*s)*(<< sums[1][1] >>*t)/((<< sums[0][1] >>*t)*(<< sums[1][0] >>*s))
            - (<< sums[0][0] >>*s/(<< sums[0][1] >>*t))/(<< sums[1][0] >>*s/(<< sums[1][1] >>*t))
            - (<< sums[0][0] >>*s/(<< sums[1][0] >>*s))/(<< sums[0][1] >>*t/(<< sums[1][1] >>*t))
    solution: |
      By the conditional independence, each cell is its sum over $<< j >>$ times a factor that does not depend on $<< first >>$:
      << listing([latex_of(cell, " = ", whole, factor) for cell, whole, factor in zip([a, b, c, d], [A, B, C, D], factors)]) >>. Each factor appears once above the line and once
      below, so
      $$L = << local >> = \frac{(<< sums[0][0] >>s)(<< sums[1][1] >>t)}{(<< sums[0][1] >>t)(<< sums[1][0] >>s)} = << odds_ratio(sums) >> = M.$$
      The result does not involve $<< j >>$, so it holds at every level of $<< dropped >>$.
    open:
      ask: |
        Prove that the odds ratio in (a) equals the corresponding one in the marginal table of << pair(first, shared) >>.
      solution: |
        Put $s = << share(k) >>$ and $t = << share(k + "+1") >>$. By the conditional independence, $<< corner([0, 0], j) >> = s\,<< corner([0, 0], "{+}") >>$ and
        $<< corner([0, 1], j) >> = t\,<< corner([0, 1], "{+}") >>$. Neither factor depends on $<< i >>$, so the same holds at $<< i >> + 1$. Each factor appears once above the line
        and once below, so
        $$<< spelled(square(j)) >> = \frac{st}{ts} \cdot << spelled(square("{+}")) >> = << spelled(square("{+}")) >>.$$
        This is the marginal odds ratio, whatever the level of $<< dropped >>$.
  - ask: |
      These counts have the same conditional independence. For << pair(first, shared) >>, and then for << pair(first, dropped) >>, find the odds ratio
      $n_{11}n_{22}/(n_{12}n_{21})$ at level 1 of the third variable, at its level 2, and in the marginal table.
      << layered_table([tex("Z"), tex("X"), tex("Y = 1"), tex("Y = 2")], counts) >>
    answers:
      ratios:
        label: << pair(first, shared) >>
        marks: 2
        mistakes:
          - value: [1, 1, 1]
            say: Equal odds ratios need not be 1. These two variables are not the conditionally independent pair.
          - value: 1/ratios
            say: Every ratio is upside down.
      other_ratios:
        label: << pair(first, dropped) >>
        marks: 2
        mistakes:
          - value: [1, 1, 1]
            say: Conditional independence need not survive in the marginal table. Add the layers, and work the last ratio out.
    solution: |
      For << pair(first, shared) >>, the two partial tables and their sum give
      $$<< cross(partials[0]) >>, \qquad << cross(partials[1]) >>, \qquad << cross(sum(partials)) >>.$$
      The three agree, as they must, but they are not 1. For << pair(first, dropped) >>,
      $$<< cross(others[0]) >>, \qquad << cross(others[1]) >>, \qquad << cross(sum(others)) >>.$$
    open: {}
  - ask: Under the conditional independence above, for which pairs must the marginal odds ratios equal the conditional ones?
    answers:
      collapsible:
        marks: 2
        options:
          proved: << pair(first, shared) >>
          mirror: << pair(dropped, shared) >>
          independent: << pair(first, dropped) >>
        value: '{proved, mirror}'
        mistakes:
          - value: '{proved, mirror, independent}'
            say: Two variables that are both tied to a third can be associated marginally, although they are independent at each of its levels.
          - value: '{proved}'
            say: The assumption treats two of the variables alike. Try exchanging them in the proof.
    solution: |
      Part (b) proves it for << pair(first, shared) >>. The assumption is symmetric in << pair(first, dropped) >>, so exchanging them proves it for << pair(dropped, shared) >>.
      It fails for << pair(first, dropped) >>. Their conditional odds ratios are 1, but both may be tied to $<< shared >>$, and in (c) their marginal odds ratio is $<< other_ratios[2] >>$.
    open: |
      Part (b) deals with one pair of variables. For each of the other two pairs, must the marginal odds ratios equal the conditional ones? Justify your answers.

examples:
  # The sheet of examples uses this one, because independence-types asks which independences the next table has.
  - given:
      roles: [0, 1, 2]
      corners: [[0, 0], [0, 1], [1, 0], [1, 1]]
      counts: [[[3, 4], [1, 8]], [[6, 1], [2, 2]]]
    expect:
      ratios: [1/8, 1/8, 1/8]
      other_ratios: [1, 1, 4/9]
  - given:
      roles: [0, 1, 2]
      corners: [[0, 0], [0, 1], [1, 0], [1, 1]]
      counts: [[[3, 3], [1, 6]], [[6, 1], [2, 2]]]
    expect:
      local: a*d/(b*c)
      ratios: [1/6, 1/6, 1/6]
      other_ratios: [1, 1, 24/49]
      collapsible: '{proved, mirror}'
