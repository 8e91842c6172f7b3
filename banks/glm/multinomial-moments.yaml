title: Moments of multinomial counts
style: proof
minutes: 18
topics: [multinomial distribution, covariance]

symbols: {p1: "(0, 1)", p2: "(0, 1)"}
stories:
  - {units: customers each choose one of, categories: set menus}
  - {units: seedlings each show one of, categories: leaf patterns}
  - {units: calls are each sent to one of, categories: help desks}
  - {units: drivers each leave a roundabout by one of, categories: exits}
sample:
  parts: pick(5, 6, 8, 10)
given:
  ps: split(parts, pick(3, 3, 4))/parts
  n: lcm(denominator(ps))^2*integer(1, 4)
  pair: sorted(subset(range(len(ps)), 2))
require:
  - len(set(ps)) > 1
solve:
  means: n*ps
  covariance: diag(means) - outer(means, ps)
  i: pair[0]
  j: pair[1]
  sum_variance: covariance[i][i] + covariance[j][j] + 2*covariance[i][j]
notation:
  m1: p1
  m2: p2
  m11: p1
  m12: 0
  v: p1*(1 - p1)
  c: -p1*p2
  E(W1): m1
  E(W2): m2
  E(W1^2): m11
  E(W1 W2): m12
  Var(W1): v
  Cov(W1, W2): c
  E((W1 - m1)^2): v
  E((W1 - p1)^2): v
  E((W1 - m1)(W2 - m2)): c
  E((W1 - p1)(W2 - p2)): c
  E(W2 W1): m12
  P(W1 = 0): 1 - p1
  P(W1 = 1): 1 - P(W1 = 0)
  P(W2 = 1): p2
  P(W1 = 1 and W2 = 1): 0
  # An arbitrary value, so that the remarks W1^2 = W1 and W1 W2 = 0 hold and no others do.
  W1: 7/11
  W1^2: W1
  W1 W2: 0
  # These are events, which a remark may mention.
  W1 = 0: 0
  W1 = 1: 1
  W2 = 0: 0
  W2 = 1: 1

text: |
  A trial ends in exactly one of three or more categories, and in category $j$ with probability $p_j$. Let $W_j$ be 1 if it ends in category $j$
  and 0 if not.
parts:
  - ask: |
      Write $m_1 = E(W_1)$, $m_2 = E(W_2)$, $m_{11} = E(W_1^2)$, $m_{12} = E(W_1W_2)$, $v = \operatorname{Var}(W_1)$ and $c = \operatorname{Cov}(W_1, W_2)$.
      Prove each result by a chain in these letters, typing $m_{12}$ as `m12`, $p_1$ as `p1`, and so on.
    answers:
      mean_proof:
        ask: Prove that $m_1 = p_1$.
        vars: [p1, p2]
        chain: m1 = 1*p1 + 0*(1 - p1) = p1
        milestones:
          - ["1*p1 + 0*(1 - p1)", "1*p1 + 0", "P(W1 = 1)", "1*P(W1 = 1) + 0*P(W1 = 0)"]
      variance_proof:
        ask: Prove that $v = p_1(1 - p_1)$.
        vars: [p1, p2]
        chain: v = m11 - m1^2 = m1 - m1^2 = p1 - p1^2 = p1*(1 - p1)
        milestones:
          - - m11 - m1^2
            - m11 - p1^2
            - m11 - m1*m1
            - p1*(1 - p1)^2 + (1 - p1)*p1^2
            - p1*(1 - p1)^2 + (1 - p1)*(0 - p1)^2
            - 1^2*p1 + 0^2*(1 - p1) - p1^2
            - p1*(1 - m1)^2 + (1 - p1)*(0 - m1)^2
      covariance_proof:
        ask: Prove that $c = -p_1p_2$.
        vars: [p1, p2]
        chain: c = m12 - m1*m2 = 0 - p1*p2 = -p1*p2
        milestones:
          - ["m12 - m1*m2", "m12 - p1*p2", "0 - m1*m2"]
    solution: |
      $W_1$ is 1 with probability $p_1$ and otherwise 0, so $m_1 = 1 \times p_1 + 0 \times (1 - p_1) = p_1$. Both values are their own squares, so
      $W_1^2 = W_1$ and $m_{11} = m_1$:
      $$v = m_{11} - m_1^2 = m_1 - m_1^2 = p_1 - p_1^2 = p_1(1 - p_1).$$
      A trial cannot end in two categories, so $W_1W_2 = 0$ always and $m_{12} = 0$:
      $$c = m_{12} - m_1m_2 = 0 - p_1p_2 = -p_1p_2.$$
    open:
      ask: |
        Prove that $E(W_1) = p_1$, $\operatorname{Var}(W_1) = p_1(1 - p_1)$ and $\operatorname{Cov}(W_1, W_2) = -p_1p_2$.
      solution: |
        $W_1$ is 1 with probability $p_1$ and otherwise 0, so $E(W_1) = p_1$. Both values are their own squares, so $W_1^2 = W_1$ and
        $$\operatorname{Var}(W_1) = E(W_1^2) - (E(W_1))^2 = p_1 - p_1^2 = p_1(1 - p_1).$$
        A trial cannot end in two categories, so $W_1W_2 = 0$ always, and
        $$\operatorname{Cov}(W_1, W_2) = E(W_1W_2) - E(W_1)E(W_2) = -p_1p_2.$$
  - answers:
      counts_proof:
        ask: |
          The vector $\mathbf{Y}$ holds the category counts in $n$ independent trials. Using (a), prove that it has mean $n\mathbf{p}$ and covariance matrix
          $n\Sigma$, where $\Sigma = \operatorname{diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^\top$.
        marks: 2
        blocks:
          single: One trial's vector of indicators has mean $\mathbf{p}$ and covariance matrix $\Sigma$.
          total: $\mathbf{Y}$ is the sum of the $n$ trials' vectors of indicators.
          cross: Indicators from different trials are independent, so have covariance 0.
          add:
            text: The trials' mean vectors add up to that of $\mathbf{Y}$, and so do their covariance matrices.
            after: [total, cross]
          done:
            text: Adding $n$ equal terms gives $n\mathbf{p}$ and $n\Sigma$.
            after: [single, add]
        distractors:
          scaled: $\mathbf{Y}$ is $n$ times the first trial's vector of indicators.
          within: Indicators from the same trial are independent, so have covariance 0.
    solution: |
      Part (a) holds for any categories, so one trial's vector $\mathbf{W}$ has mean $\mathbf{p}$, and its covariance matrix has $p_j - p_j^2$ on the
      diagonal and $-p_jp_l$ off it. That matrix is $\Sigma$. Now $\mathbf{Y} = \mathbf{W}^{(1)} + \dots + \mathbf{W}^{(n)}$. Means always add. Covariance
      matrices add here because different trials are independent, which removes every cross term. This gives $n\mathbf{p}$ and $n\Sigma$.
    open: |
      The vector $\mathbf{Y}$ holds the category counts in $n$ independent trials. Using (a), prove that it has mean $n\mathbf{p}$ and covariance matrix
      $n\Sigma$, where $\Sigma = \operatorname{diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^\top$.
  - ask: |
      Independently, << n >> << story.units >> << word(len(ps)) >> << story.categories >>, with probabilities $\mathbf{p} = << point(ps) >>$. Use (b) to find
      the mean and the covariance matrix of the counts $\mathbf{Y}$, and the variance of $Y_{<< i + 1 >>} + Y_{<< j + 1 >>}$.
    answers:
      means:
        label: $E(\mathbf{Y})$
        valid: between(means, 0, n)
      covariance:
        label: $\operatorname{Cov}(\mathbf{Y})$
        kind: matrix
        marks: 3
        valid: all(covariance[k][k] > 0 for k in range(len(ps))) and covariance == transpose(covariance)
        mistakes:
          - value: diag(n*ps*(1 - ps))
            say: The counts have a fixed total, so they are not uncorrelated.
          - value: abs(covariance)
            say: Check the signs. When one count is high, less of the total is left for the others.
          - value: n*covariance
            say: That has the factor $n^2$, which belongs to $n$ times one trial. This is a sum of $n$ independent trials.
      sum_variance:
        label: $\operatorname{Var}(Y_{<< i + 1 >>} + Y_{<< j + 1 >>})$
        marks: 2
        mistakes:
          - value: covariance[i][i] + covariance[j][j]
            say: Variances simply add only for uncorrelated variables. Include the covariance.
          - value: covariance[i][i] + covariance[j][j] + covariance[i][j]
            say: The covariance enters the variance of a sum twice.
    solution: |
      The mean is $<< n >>\,\mathbf{p} = << point(means) >>$. The diagonal entries are $np_j(1 - p_j)$ and the others $-np_jp_l$:
      $$\operatorname{Cov}(\mathbf{Y}) = << matrix(covariance) >>.$$
      Each row adds up to 0, because the total is fixed. The variance of the sum is
      $<< covariance[i][i] >> + << covariance[j][j] >> + 2 \times << covariance[i][j] >> = << sum_variance >>$. As a check, merging the two categories gives a
      binomial count, with variance $<< n >> \times << ps[i] + ps[j] >> \times << 1 - ps[i] - ps[j] >> = << sum_variance >>$.
    open: {}

examples:
  - given:
      ps: [1/2, 1/3, 1/6]
      n: 36
      pair: [0, 1]
    expect:
      means: [18, 12, 6]
      covariance: [[9, -6, -3], [-6, 8, -2], [-3, -2, 5]]
      sum_variance: 5
