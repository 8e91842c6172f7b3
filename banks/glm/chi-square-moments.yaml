title: Moments of the chi-square distribution
style: proof
minutes: 19
topics: [chi-square distribution, normal distribution, moments]

symbols: {n: natural}
given:
  dfs: subset(seq(1, 12), pick(2, 3))
  weights: integers(len(dfs), 1, 4)
  power: pick(6, 8, 10)
require:
  - len(set(weights)) > 1
solve:
  total_df: sum(dfs)
  fourth: product(seq(1, 3, 2))
  higher: fourth*product(seq(5, power - 1, 2))
  variance: n*(fourth - 1)
  weighted_mean: sum(weights*dfs)
  variances: '[at(variance, n, df) for df in dfs]'
  weighted_variance: sum(weights^2*variances)
  xs: '[latex_of("X_", i + 1) for i in range(len(dfs))]'
notation:
  m2: 1
  m4: 3
  mu: n
  v: 2n
  E(X): mu
  Var(X): v
  E(Z): 0
  Var(Z): 1
  E(Z^2): m2
  E(Z^4): m4
  E((Z^2)^2): m4
  Var(Z^2): m4 - m2^2
  E(Z_i^2): m2
  E(Z_i^4): m4
  Var(Z_i^2): m4 - m2^2
  E(Z_1^2): m2
  E(Z_1^4): m4
  Var(Z_1^2): m4 - m2^2
  E(Z_1^2 + ... + Z_n^2): mu
  Var(Z_1^2 + ... + Z_n^2): v
  E(Z_1^2) + ... + E(Z_n^2): n*m2
  Var(Z_1^2) + ... + Var(Z_n^2): n*(m4 - m2^2)
  m2 + ... + m2: n*m2
  m2 + m2 + ... + m2: n*m2
  E(X^2): v + mu^2
  sum E(Z_i^2): n*m2
  sum Var(Z_i^2): n*(m4 - m2^2)
  E(sum Z_i^2): mu
  Var(sum Z_i^2): v

text: |
  The $\chi^2$ distribution on $n$ degrees of freedom (df) is that of $Z_1^2 + \dots + Z_n^2$, where the $Z_i$ are independent and standard normal, with
  density $f(z) = e^{-z^2/2}/\sqrt{2\pi}$. The variables << listing(xs) >> are independent and $\chi^2$, on << listing(dfs) >> df respectively.
parts:
  - answers:
      sum_proof:
        ask: Prove that the sum of two independent $\chi^2$ variables, $U$ and $V$, is $\chi^2$.
        marks: 2
        blocks:
          take: Take independent standard normals, one for each df of $U$ and a further one for each df of $V$.
          sums:
            text: Let $U^*$ be the sum of the squares of the first group, and $V^*$ that of the second.
            after: take
          joint:
            text: The pair $(U^*, V^*)$ has the joint distribution of $(U, V)$, so $U^* + V^*$ is distributed as $U + V$.
            after: sums
          squares:
            text: $U^* + V^*$ is a sum of squares of independent standard normals.
            after: sums
          done:
            text: $U + V$ meets the definition of a $\chi^2$ variable.
            after: [joint, squares]
        distractors:
          square: $U^* + V^*$ is the square of a sum of independent standard normals.
          shared: Take independent standard normals, and use the same ones for $U$ as for $V$.
      total_df:
        ask: How many df has $<< terms(xs) >>$?
        label: df
    solution: |
      Build $U^*$ and $V^*$ as sums of squares from two separate groups of independent standard normals, with as many in each group as $U$ and $V$ have df.
      The pair $(U^*, V^*)$ has the same joint distribution as $(U, V)$, because each pair is independent and the margins agree. So $U + V$ is distributed as $U^* + V^*$,
      which is $\chi^2$ by definition, with one df for each normal used. The df therefore add: $<< terms(dfs) >> = << total_df >>$.
    open: |
      Prove that the sum of two independent $\chi^2$ variables, $U$ and $V$, is $\chi^2$. How many df has $<< terms(xs) >>$?
  - answers:
      parts_proof:
        ask: For a standard normal $Z$ and a whole number $k \ge 1$, prove that $E(Z^{k+1}) = kE(Z^{k-1})$. Integrals are over the real line.
        marks: 2
        blocks:
          slope: The density satisfies $f'(z) = -zf(z)$.
          rewrite:
            text: $\displaystyle E(Z^{k+1}) = -\int z^k f'(z)\,dz$.
            after: slope
          by_parts:
            text: By parts, $\displaystyle E(Z^{k+1}) = \bigl[-z^k f(z)\bigr]_{-\infty}^{\infty} + k\int z^{k-1} f(z)\,dz$.
            after: rewrite
          vanish: As $z \to \pm\infty$, $z^k f(z) \to 0$.
          done:
            text: With no boundary term, $E(Z^{k+1}) = kE(Z^{k-1})$.
            after: [by_parts, vanish]
        distractors:
          plain: The density satisfies $f'(z) = -f(z)$.
          sign: By parts, $\displaystyle E(Z^{k+1}) = \bigl[z^k f(z)\bigr]_{-\infty}^{\infty} - k\int z^{k-1} f(z)\,dz$.
      fourth:
        ask: Hence find $E(Z^4)$ and $E(Z^{<< power >>})$.
        label: $E(Z^4)$
        valid: fourth > 0
        mistakes:
          - value: 1
            say: That is the square of $E(Z^2)$. The mean of a square is not the square of the mean.
          - value: 4
            say: The factor in the recurrence is one less than the power on the left.
      higher:
        label: $E(Z^{<< power >>})$
        mistakes:
          - value: power - 1
            say: That is only the last factor. Multiply it by the even moment before.
    solution: |
      Since $f'(z) = -zf(z)$, integration by parts gives
      $$E(Z^{k+1}) = -\int z^k f'(z)\,dz = \bigl[-z^k f(z)\bigr]_{-\infty}^{\infty} + k\int z^{k-1} f(z)\,dz = kE(Z^{k-1}).$$
      The bracket is 0 because $e^{-z^2/2}$ falls faster than any power grows. From $E(Z^0) = 1$ we get $E(Z^2) = 1$, $E(Z^4) = 3 \times 1 = 3$,
      and so on, up to $E(Z^{<< power >>}) = << tex(join(reversed(seq(1, power - 1, 2)), " \times ")) >> = << higher >>$.
    open: |
      For a standard normal $Z$ and a whole number $k \ge 1$, prove that $E(Z^{k+1}) = kE(Z^{k-1})$. Hence find $E(Z^4)$ and $E(Z^{<< power >>})$.
  - ask: |
      A $\chi^2$ variable on $n$ df has mean $\mu$ and variance $v$. Write $m_2 = E(Z^2)$ and $m_4 = E(Z^4)$, whose values follow from (b). Type these
      as `mu`, `v`, `m2` and `m4`.
    answers:
      mean_proof:
        ask: Prove that $\mu = n$, by a chain that uses $m_2$.
        vars: n
        chain: mu = n*m2 = n
        milestones:
          - ["n*m2", "m2 + ... + m2", "m2 + m2 + ... + m2"]
      variance_proof:
        ask: Give a chain, using $m_2$ and $m_4$, from $v$ to a formula in $n$ alone.
        vars: n
        chain: v = n*(m4 - m2^2) = n*(3 - 1) = 2n
        milestones:
          - ["n*(m4 - m2^2)", "n*m4 - n*m2^2", "n*(m4 - 1)", "n*(m4 - m2*m2)", "n*m4 + n*(n - 1)*m2^2 - (n*m2)^2", "n*m4 + n*(n - 1)*m2^2 - mu^2",
             "n*m4 + n*(n - 1)*m2^2 - n^2", "Var(Z^2) = m4 - m2^2", "Var(Z_i^2) = m4 - m2^2", "m4 - m2^2 = 2"]
      variance:
        ask: State that formula for the variance.
        label: $v$
        vars: n
        valid: at(variance, n, 1) > 0
        mistakes:
          - value: fourth*n
            say: That takes $E(Z^4)$ for the variance of $Z^2$. Subtract the square of the mean of $Z^2$.
          - value: (fourth - 1)*n^2
            say: That is the variance of $nZ^2$. Here $n$ independent terms are added.
    solution: |
      Each $Z_i^2$ has mean $m_2 = 1$ and variance $E(Z^4) - (E(Z^2))^2 = m_4 - m_2^2$. Means add, and so do the variances of independent terms:
      $$\mu = nm_2 = n, \qquad v = n(m_4 - m_2^2) = n(3 - 1) = 2n.$$
    open:
      ask: |
        Using (b), derive the mean and the variance of a $\chi^2$ variable on $n$ df.
      solution: |
        By (b), each $Z_i^2$ has mean 1 and variance $E(Z^4) - (E(Z^2))^2 = 3 - 1 = 2$. Means add, and so do the variances of independent terms. The sum
        of $n$ terms therefore has mean $n$ and variance $2n$.
  - ask: Use (c) to find the mean and variance of $T = << terms([latex_of("" if w == 1 else w, x) for w, x in zip(weights, xs)]) >>$.
    answers:
      weighted_mean:
        label: $E(T)$
      weighted_variance:
        label: $\operatorname{Var}(T)$
        marks: 3
        mistakes:
          - value: sum(weights*variances)
            say: A weight is squared when it comes out of a variance. The weighted sum is not itself $\chi^2$.
    solution: |
      The means are << listing(dfs) >>, and the variances << listing(variances) >>. A weight multiplies the mean, and its square multiplies the variance. By independence,
      $$E(T) = << terms([latex_of(w, " \times ", df) for w, df in zip(weights, dfs)]) >> = << weighted_mean >>,$$
      $$\operatorname{Var}(T) = << terms([latex_of(w, "^2 \times ", s) for w, s in zip(weights, variances)]) >> = << weighted_variance >>.$$
    open: {}

examples:
  - given:
      dfs: [3, 5]
      weights: [1, 1]
      power: 6
    expect: {total_df: 8, fourth: 3, higher: 15, variance: 2*n, weighted_mean: 8, weighted_variance: 16}
  - given:
      dfs: [3, 5]
      weights: [2, 1]
      power: 8
    expect: {higher: 105, weighted_mean: 11, weighted_variance: 34}
