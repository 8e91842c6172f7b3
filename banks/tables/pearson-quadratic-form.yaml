title: Pearson's statistic as a quadratic form
style: proof
minutes: 17
topics: [chi-square test, multinomial distribution, matrices]

symbols: {a: "(0, 1/3)", b: "(0, 1/3)", c: "(0, 1/3)"}
sample:
  parts: pick([2, 3, 6], [2, 3, 6], [2, 4, 4], [2, 4, 8, 8], [3, 3, 6, 6], [3, 4, 4, 6], [2, 5, 5, 10])
  size: lcm(parts)*integer(ceil(12/lcm(parts)), floor(60/lcm(parts)))
  shift: integers(len(parts) - 1, -3, 3)
given:
  shares: 1/shuffle(parts)
  counts: size*shares + [*shift, -sum(shift)]
  entry: subset(seq(1, len(parts) - 1), 2)
require:
  - min(counts) > 0 and sum(shift) != 0
solve:
  k: len(shares)
  n: sum(counts)
  p: shares[:-1]
  V: diag(p) - outer(p, p)
  W: diag(1/p) + 1/shares[-1]
  deviations: counts[:-1]/n - p
  form: n*(deviations @ W @ deviations)
  contributions: (counts - n*shares)^2/(n*shares)
  letters: '[a, b, c][:k - 1]'
  x: letters[entry[0] - 1]
  y: letters[entry[1] - 1]
  others: '[letter for letter in letters if letter != x]'
  spare: '[letter for letter in others if letter != y]'
  # The plain terms of a row of V times a column of W, as a student types them.
  plain_terms(rest): join([join([" - ", x, "*", letter, "/q"]) for letter in rest])
  typed_last: join([1, *letters], " - ")
  last: terms(1, *(-letters))
notation:
  q: << typed_last >>
  D: << x >>*(1 - << x >>)*(1/<< x >> + 1/q)<< plain_terms(others) >>
  F: << x >>*(1 - << x >>)/q - << x >>*<< y >>*(1/<< y >> + 1/q)<< plain_terms(spare) >>
  V11: a*(1 - a)
  V12: -a*b
  V13: -a*c
  V21: -b*a
  V22: b*(1 - b)
  V23: -b*c
  V31: -c*a
  V32: -c*b
  V33: c*(1 - c)
  W11: 1/a + 1/q
  W12: 1/q
  W13: 1/q
  W21: 1/q
  W22: 1/b + 1/q
  W23: 1/q
  W31: 1/q
  W32: 1/q
  W33: 1/c + 1/q

text: |
  A multinomial sample of size $n$ has << word(k) >> categories. The first << word(k - 1) >> have probabilities $\mathbf{p} = << point(letters) >>^T$, and the last has
  probability $q = << last >>$. With $J$ for the $<< k - 1 >> \times << k - 1 >>$ matrix whose entries are all 1, let
  $$V = \operatorname{diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^T, \qquad W = \operatorname{diag}<< point(1/letters) >> + \frac{1}{q}J.$$
parts:
  - ask: The claim is that $W = V^{-1}$. In each chain, first write out the row times the column, and then show the step at which $q$ cancels.
    answers:
      diagonal:
        ask: Let $D$ be entry $<< point(entry[0], entry[0]) >>$ of $VW$. Starting from $D$, prove that $D = 1$.
        marks: 3
        chain: >-
          D = << x >>*(1 - << x >>)*(1/<< x >> + 1/q)<< plain_terms(others) >>
          = 1 - << x >> + << x >>*(<< typed_last >>)/q = 1 - << x >> + << x >> = 1
        milestones:
          - - << x >>*(1 - << x >>)*(1/<< x >> + 1/q)<< plain_terms(others) >>
            - (<< x >> - << x >>^2)*(1/<< x >> + 1/q)<< plain_terms(others) >>
            - << x >>*(1 - << x >>)/<< x >> + << x >>*(1 - << x >>)/q<< plain_terms(others) >>
            - 1 - << x >> + << x >>*(1 - << x >>)/q<< plain_terms(others) >>
            - 1 - << x >> + (<< x >> - << x >>^2)/q<< plain_terms(others) >>
            - << x >>*(1 - << x >>)*(1/<< x >> + 1/q) - << x >>*(<< sum(others) >>)/q
          - - 1 - << x >> + << x >>*(<< typed_last >>)/q
            - 1 - << x >> + << x >>*q/q
            - 1 - << x >> + << x >>
      off_diagonal:
        ask: Let $F$ be entry $<< point(entry) >>$ of $VW$. Starting from $F$, prove that $F = 0$.
        marks: 3
        chain: >-
          F = << x >>*(1 - << x >>)/q - << x >>*<< y >>*(1/<< y >> + 1/q)<< plain_terms(spare) >>
          = -<< x >> + << x >>*(<< typed_last >>)/q = -<< x >> + << x >> = 0
        milestones:
          - - << x >>*(1 - << x >>)/q - << x >>*<< y >>*(1/<< y >> + 1/q)<< plain_terms(spare) >>
            - (<< x >> - << x >>^2)/q - << x >>*<< y >>*(1/<< y >> + 1/q)<< plain_terms(spare) >>
            - << x >>*(1 - << x >>)/q - << x >>*<< y >>/<< y >><< plain_terms(others) >>
            - << x >>*(1 - << x >>)/q - << x >><< plain_terms(others) >>
            - (<< x >> - << x >>^2)/q - << x >><< plain_terms(others) >>
          - - -<< x >> + << x >>*(<< typed_last >>)/q
            - -<< x >> + << x >>*q/q
            - -<< x >> + << x >>
            - << x >>*(<< typed_last >> - q)/q
            - << x >>*(q - q)/q
      V:
        ask: Evaluate $V$ and its inverse when the << word(k) >> probabilities are << listing(shares) >>, in that order.
        label: $V$
        kind: matrix
        mistakes:
          - value: diag(shares) - outer(shares, shares)
            say: With every category included the matrix is singular, and has no inverse. Leave out the last.
      W:
        label: $V^{-1}$
        kind: matrix
        valid: min(W) >= 0
        mistakes:
          - value: diag(1/p)
            say: That inverts $\operatorname{diag}(\mathbf{p})$ alone. The last category adds something to every entry.
    open:
      ask: |
        Prove that $W = V^{-1}$, by working out entries $<< point(entry[0], entry[0]) >>$ and $<< point(entry) >>$ of $VW$. Evaluate $V$ and $V^{-1}$ when the
        << word(k) >> probabilities are << listing(shares) >>, in that order.
    solution: |
      Row << entry[0] >> of $V$ has $<< x >>(1 - << x >>)$ on the diagonal and << listing(-x*others) >> off it. A column of $W$ has $1/q$ everywhere, and an extra
      reciprocal on the diagonal. Collecting the terms over $q$, and using $<< last >> = q$,
      $$<% if boxed %>D<% else %>(VW)_{<< entry[0] >>,<< entry[0] >>}<% endif %> = << x >>(1 - << x >>)\left(\frac{1}{<< x >>} + \frac1q\right)<% for letter in others %> - \frac{<< x*letter >>}{q}<% endfor %>
      = 1 - << x >> + \frac{<< x >>(<< last >>)}{q} = 1 - << x >> + << x >> = 1,$$
      $$<% if boxed %>F<% else %>(VW)_{<< entry[0] >>,<< entry[1] >>}<% endif %> = \frac{<< x >>(1 - << x >>)}{q} - << x*y >>\left(\frac{1}{<< y >>} + \frac1q\right)<% for letter in spare %> - \frac{<< x*letter >>}{q}<% endfor %>
      = -<< x >> + \frac{<< x >>(<< last >>)}{q} = -<< x >> + << x >> = 0.$$
      The other entries follow by renaming the letters, so $VW = I$. With the given probabilities, $1/q = << 1/shares[-1] >>$ and
      $$V = << matrix(V) >>, \qquad V^{-1} = << matrix(W) >>.$$
  - ask: |
      Category $j$ has probability $p_j$ and count $O_j$. Let $e_j = O_j/n - p_j$, and let $\mathbf{e}$ hold the first << word(k - 1) >> of these.
    answers:
      argument:
        ask: Use (a) to prove that $n\mathbf{e}^TV^{-1}\mathbf{e}$ is Pearson's $X^2$.
        marks: 3
        blocks:
          expand: $\mathbf{e}^TV^{-1}\mathbf{e} = \sum_{j < << k >>} e_j^2/p_j + (\sum_{j < << k >>} e_j)^2/q$.
          totals: The sample proportions add up to 1, and so do the probabilities.
          final:
            text: $\sum_{j < << k >>} e_j = -e_<< k >>$.
            after: totals
          every:
            text: $\mathbf{e}^TV^{-1}\mathbf{e} = \sum_{j \le << k >>} e_j^2/p_j$.
            after: [expand, final]
          scale:
            text: $n\mathbf{e}^TV^{-1}\mathbf{e} = \sum_{j \le << k >>} (O_j - np_j)^2/(np_j)$.
            after: every
        distractors:
          vanish: $\sum_{j < << k >>} e_j = 0$.
          squares: $\mathbf{e}^TV^{-1}\mathbf{e} = \sum_{j < << k >>} e_j^2/p_j + \sum_{j < << k >>} e_j^2/q$.
          singular: The $<< k >> \times << k >>$ covariance matrix of all the sample proportions is invertible.
      form:
        ask: Evaluate this form for the probabilities in (a) and the counts << listing(counts) >>.
        label: $n\mathbf{e}^TV^{-1}\mathbf{e}$
        marks: 2
        mistakes:
          - value: sum(contributions[:-1])
            say: The last category is missing. It is left out of $\mathbf{e}$, but it still contributes to the statistic.
          - value: form/n
            say: The factor $n$ is missing.
    open:
      then: |
        Use (a) to prove that $n\mathbf{e}^TV^{-1}\mathbf{e}$ is Pearson's $X^2$. Evaluate it for the probabilities in (a) and the counts << listing(counts) >>.
    solution: |
      The diagonal part of $W$ gives $\sum_{j < << k >>} e_j^2/p_j$, and $J/q$ gives $(\sum_{j < << k >>} e_j)^2/q$. All << word(k) >> of the $e_j$ add up to 0, so the second part is
      $e_<< k >>^2/p_<< k >>$, the missing last term. Finally $ne_j^2/p_j = (O_j - np_j)^2/(np_j)$.

      Here $n = << n >>$ and $\mathbf{e} = << point(deviations) >>^T$, so $V^{-1}\mathbf{e} = << point(W @ deviations) >>^T$ and $n\mathbf{e}^TV^{-1}\mathbf{e} = << form >>$. The expected counts are
      << listing(n*shares) >>, and they give the same value:
      $$X^2 = << terms([frac((count - mean)^2, mean) for count, mean in zip(counts, n*shares)]) >> = << sum(contributions) >>.$$
  - ask: As $n$ grows, the statistic in (b) tends in distribution to $\chi^2$. On how many degrees of freedom?
    answers:
      df:
        label: df
        value: k - 1
        mistakes:
          - value: k
            say: The counts have a fixed total, so they are not all free to vary.
    open:
      then: Give a reason.
    solution: |
      By the central limit theorem $\sqrt{n}\,\mathbf{e}$ tends to a normal vector with mean 0 and the invertible covariance matrix $V$. Its quadratic form in $V^{-1}$
      is then a sum of << word(k - 1) >> independent squared standard normals, so there are << k - 1 >> degrees of freedom.

examples:
  - given:
      shares: [1/2, 1/3, 1/6]
      counts: [5, 5, 2]
      entry: [1, 2]
    expect:
      V: [[1/4, -1/6], [-1/6, 2/9]]
      W: [[8, 6], [6, 9]]
      form: 5/12
      df: 2
