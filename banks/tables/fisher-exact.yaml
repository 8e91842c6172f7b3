title: Fisher's exact test
style: computation
minutes: 12
topics: [fisher's exact test, hypergeometric distribution]

symbols: {k: "(0, 3)"}
stories:
  - {judge: taster, items: cups of coffee, kind: decaffeinated, other: ordinary}
  - {judge: dealer, items: drawings, kind: forged, other: genuine}
  - {judge: listener, items: recordings, kind: compressed, other: uncompressed}
  - {judge: jeweller, items: pearls, kind: cultured, other: natural}
sample:
  design: pick([(size, picks) for picks in seq(3, 8) for size in seq(2*picks, 16)])
given:
  M: design[1]
  N: design[0]
  t: M - pick(1, 2)
  level: pick(0.05, 0.025, 0.02, 0.01, 0.002, 0.001, 0.0002, 0.0001)
require:
  - t > M^2/N and C(N, M) != 20
  - abs(20*tail(t) - 1) >= 0.05
solve:
  ways(j): C(M, j)*C(N - M, M - j)
  tail(low): sum(ways(j) for j in seq(low, M))/C(N, M)
  sortings: C(N, M)
  counts: '[[t, M - t], [M - t, N - 2*M + t]]'
  pmf: ways(k)/sortings
  p: sum(at(pmf, k, j) for j in seq(t, M))
  perfect: 1/sortings
  one_error(m): (1 + m^2)/C(2*m, m)
  needed: min([m for m in seq(2, 12) if one_error(m) <= level])

text: |
  A << story.judge >> is presented with << N >> << story.items >> in random order, and is told that exactly << M >> are << story.kind >> and the rest
  << story.other >>. The << story.judge >> must pick out << M >> as << story.kind >>. Let $T$ be the number of those picks that are right. It turns
  out that $T = << t >>$. A result is significant when its p-value is at most the level of the test.
parts:
  - ask: How many different selections could the << story.judge >> make?
    answers:
      sortings:
        label: selections
        valid: is_whole(sortings) and sortings > 1
        mistakes:
          - value: 2^N
            say: That allows any number of picks, but the number is fixed.
          - value: sortings*factorial(M)
            say: That counts the picks in order. Only the set that is picked matters.
    open: {}
    solution: A selection is a set of << M >> out of << N >>, so there are $\binom{<< N >>}{<< M >>} = << sortings >>$.
  - ask: Give the result as a $2 \times 2$ table, with the truth in rows and the << story.judge >>'s call in columns. Put << story.kind >> first in both.
    answers:
      counts:
        label: table
        kind: matrix
    open: Give the result as a $2 \times 2$ table of the truth against the << story.judge >>'s call.
    solution: |
      The design fixes both margins at << M >> and << N - M >>, so $T = << t >>$ determines the other three cells.
      << table(with_totals(counts), ["Called " + story.kind, "Called " + story.other, "Total"], [capital(story.kind), capital(story.other), "Total"]) >>
  - ask: The null hypothesis is that the odds ratio underlying the table in (b) is 1.
    answers:
      meaning:
        ask: What does that say about the << story.judge >>?
        options:
          guessing: The calls are unrelated to the truth.
          faultless: The calls always agree with the truth.
          half: Exactly half of the picks will be right.
          even: The two kinds of error are equally frequent.
        value: guessing
        mistakes:
          - value: even
            say: The design forces that, however skilful the calls are.
      pmf:
        ask: Using (a), give $P(T = k)$ under this hypothesis, for $k = 0, \dots, << M >>$. Functions such as n! and C(n, r) are allowed.
        label: $P(T = k)$
        marks: 2
        valid: between(at(pmf, k, t), 0, 1)
        mistakes:
          - value: C(M, k)/2^M
            say: That treats the picks as independent coin tosses. They are drawn without replacement.
      p:
        ask: Find the one-sided p-value against the alternative that the odds ratio is above 1, and test at the 5% level.
        label: p-value
        marks: 2
        valid: between(p, 0, 1)
        mistakes:
          - value: ways(t)/sortings
            say: That is the probability of the observed score alone. Better scores count too.
          - value: tail(t + 1)
            say: That leaves out the observed score itself.
          - value: sum(C(M, j) for j in seq(t, M))/2^M
            when: sum(C(M, j) for j in seq(t, M))/2^M != p
            say: That is a binomial tail. The picks are not independent coin tosses, because both margins are fixed.
      verdict:
        options: {reject: Reject the null hypothesis., retain: Do not reject the null hypothesis.}
        value: reject if p <= 0.05 else retain
    open:
      then: |
        What does that say about the << story.judge >>? Using (a), find $P(T = k)$ under this hypothesis and the one-sided p-value against
        an odds ratio above 1. Test at the 5% level.
    solution: |
      An odds ratio of 1 means that the calls are independent of the truth: the << story.judge >> is guessing, and all << sortings >> selections are equally
      likely. A score of $k$ takes $k$ of the << M >> << story.kind >> ones and $<< M >> - k$ of the << N - M >> others, so
      $$P(T = k) = \binom{<< M >>}{k}\binom{<< N - M >>}{<< M >> - k} \Big/ << sortings >>.$$
      The p-value is the probability of a score at least as good as the one observed:
      $$P(T \ge << t >>) = \frac{<< terms([ways(j) for j in seq(t, M)]) >>}{<< sortings >>} = << p >> << approx(p, 4) >>.$$
      <% if verdict == "reject" %>This is below 0.05, so we reject the null hypothesis: there is evidence of skill.
      <% else %>This is above 0.05, so we do not reject the null hypothesis. So small an experiment can easily miss real skill.<% endif %>
  - ask: From (a), what would the one-sided p-value be for a perfect score?
    answers:
      perfect:
        label: p-value
        mistakes:
          - value: 1/2^M
            say: That treats the picks as independent coin tosses. Count the selections that are perfect.
    open:
      then: Could any result be significant at the 1% level?
    solution: |
      Only one selection is perfect, so the p-value is $<< perfect >> << approx(perfect, 6) >>$. No result of this experiment can give a smaller one, so
      significance at the 1% level is << "possible" if perfect <= 0.01 else "out of reach" >>.
  - ask: |
      A new experiment will have $m$ << story.kind >> and $m$ << story.other >> << story.items >>, with $m$ picks. Find the smallest $m$ for which a score of
      $m - 1$ is significant, one-sided, at the << percent(level) >> level.
    answers:
      needed:
        label: $m$
        marks: 2
        mistakes:
          - value: 2*needed
            say: That counts both kinds together. Give the number of each.
          - value: min([m for m in seq(2, 12) if 1/C(2*m, m) <= level])
            say: That is enough for a perfect score only. One wrong pick must be allowed.
    open: {}
    solution: |
      A score of $m - 1$ misses one of $m$ and wrongly picks one of $m$, which can happen in $m^2$ ways. With the one perfect selection, the
      p-value is $(1 + m^2)/\binom{2m}{m}$, which falls as $m$ grows. At $m = << needed - 1 >>$ it is
      $<< frac(1 + (needed - 1)^2, C(2*needed - 2, needed - 1)) >> << approx(one_error(needed - 1), 6) >>$, above << dec(level) >>, and at $m = << needed >>$ it is
      $<< frac(1 + needed^2, C(2*needed, needed)) >> << approx(one_error(needed), 6) >>$. So $m = << needed >>$.

examples:
  - given: {N: 8, M: 4, t: 3, level: 0.01}
    expect:
      sortings: 70
      counts: [[3, 1], [1, 3]]
      p: 17/70
      verdict: retain
      perfect: 1/70
      needed: 8
  - given: {N: 8, M: 4, t: 3, level: 0.05}
    expect: {needed: 6}
