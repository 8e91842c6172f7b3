title: One test across several layers
style: computation
minutes: 12
topics: [mantel-haenszel test, conditional independence, odds ratio, three-way table]

stories:
  - {data: Patients are given a new ointment or the usual one at random, layers: clinics, Z: Clinic, X: Ointment, r1: New, r2: Usual,
     c1: Healed, c2: Not healed, event: healing, g1: the new ointment, g2: the usual one}
  - {data: Cuttings are planted in peat or in coir at random, layers: nurseries, Z: Nursery, X: Compost, r1: Peat, r2: Coir,
     c1: Rooted, c2: Failed, event: rooting, g1: peat, g2: coir}
  - {data: Borrowers are reminded by text or by email at random, layers: libraries, Z: Library, X: Reminder, r1: Text, r2: Email,
     c1: On time, c2: Late, event: a return on time, g1: a text, g2: an email}
  - {data: Learners are taught online or in a classroom at random, layers: colleges, Z: College, X: Course, r1: Online, r2: Classroom,
     c1: Passed, c2: Failed, event: passing, g1: the online course, g2: the classroom}
sample:
  size: pick(2, 3, 3, 4)
  lean: pick(1, -1)
  cancelling: pick(true, false, false, false)
  signs: shuffle([lean, -lean if cancelling else lean, *[pick(1, -1) if cancelling else lean for _ in range(size - 2)]])
  # Shifting a table of independent counts in this pattern leaves its margins, and so its expected counts, alone.
  layer(side): >-
    integer(2, 4)*outer(pick([1, 1], [2, 2], [1, 2], [2, 1], [2, 3], [3, 2]), integers(2, 2, 5))
    + side*(integer(3, 6) if cancelling else integer(1, 5))*[[1, -1], [-1, 1]]
given:
  counts: margin([layer(side) for side in signs], 1, 2, 0)
require:
  - min(counts) >= 3
  - statistic >= 0.05 and abs(statistic/3.841 - 1) >= 0.05
  - round(gap^2/sum(round(variances, 3)), 2) == round(statistic, 2)
  - steady(statistic, 0.0003, 2) and round(sum(round(main/sizes, 4))/sum(round(other/sizes, 4)), 3) == round(common, 3)
solve:
  partials: layers(counts, 2)
  K: len(partials)
  sizes: margin(counts, 2)
  rows: margin(counts, 2, 0)
  columns: margin(counts, 2, 1)
  observed: counts[0][0]
  means: '[r[0]*c[0]/n for r, c, n in zip(rows, columns, sizes)]'
  variances: '[product(r)*product(c)/(n^2*(n - 1)) for r, c, n in zip(rows, columns, sizes)]'
  deviations: observed - means
  gap: sum(deviations)
  statistic: gap^2/sum(variances)
  df: 1
  verdict: '"reject" if statistic > chi2_point(df) else "retain"'
  main: counts[0][0]*counts[1][1]
  other: counts[0][1]*counts[1][0]
  common: sum(main/sizes)/sum(other/sizes)
  shown(value): value if is_whole(value) else dec(value, 3)

text: |
  << story.data >>, in each of << word(K) >> << story.layers >>. Let $\theta_k$ be the population odds ratio of << story.event >> in layer $k$ of the table, for
  << story.g1 >> against << story.g2 >>.
  << table([[k, name, *row] for k, partial in enumerate(partials, 1) for name, row in zip([story.r1, story.r2], partial)],
           [text(story.Z, " ", tex("k")), story.X, story.c1, story.c2]) >>
parts:
  - ask: Which hypotheses is the Mantel–Haenszel test designed for?
    answers:
      hypotheses:
        options:
          conditional: $H_0$ is that every $\theta_k$ is 1, and $H_1$ that they share another value.
          equal: $H_0$ is that the $\theta_k$ are all equal, and $H_1$ that at least two differ.
          marginal: $H_0$ is that the marginal odds ratio is 1, and $H_1$ that it is not.
          zero: $H_0$ is that every $\theta_k$ is 0, and $H_1$ that they share another value.
        value: conditional
        mistakes:
          - value: equal
            say: That is a test of homogeneity. Equal odds ratios can still show a strong association.
          - value: marginal
            say: The test compares the groups within layers, and never uses the marginal table.
          - value: zero
            say: No association makes two odds equal. Ask what their ratio is then.
    solution: |
      The null hypothesis is conditional independence: within each layer the two groups have the same odds, so every $\theta_k$ is 1. The alternative is that the
      $\theta_k$ share a value other than 1.
    open: |
      State the hypotheses $H_0$ and $H_1$ of the Mantel–Haenszel test, in terms of the $\theta_k$.
  - ask: For each layer in turn, find the mean $E_k$ and the variance $V_k$ of its top-left count under $H_0$, given the layer's row and column totals.
    answers:
      means:
        label: $E_k$
        marks: 2
        dp: 3
        hint: in order, to 3 d.p. if not whole
        valid: between(means, 0, oo)
      variances:
        label: $V_k$
        marks: 3
        dp: 3
        valid: between(variances, 0, oo)
        mistakes:
          - value: variances*(sizes - 1)/sizes
            say: The divisor is not $n^3$. With both margins fixed, the count is hypergeometric.
    solution: |
      Given its row totals $r_1, r_2$ and column totals $c_1, c_2$, a layer of size $n$ has a hypergeometric top-left count, with
      $$E_k = \frac{r_1c_1}{n}, \qquad V_k = \frac{r_1r_2c_1c_2}{n^2(n - 1)}.$$
      << table([[k + 1, *rows[k], *columns[k], sizes[k], shown(means[k]), dec(variances[k], 3)] for k in range(K)],
               tex(["k", "r_1", "r_2", "c_1", "c_2", "n", "E_k", "V_k"])) >>
    open: |
      Find the mean $E_k$ and the variance $V_k$ (3 d.p.) of each layer's top-left count under $H_0$, given the layer's totals.
  - ask: |
      Use (b) to find the Mantel–Haenszel $\chi^2$ statistic, with no continuity correction, and test at the 5% level. The upper 5% points of $\chi^2$ on
      1, 2, 3 and 4 degrees of freedom are << listing(dec(chi2_point(seq(1, 4)), 3)) >>.
    answers:
      statistic:
        label: statistic
        marks: 2
        dp: 2
        valid: statistic >= 0
        mistakes:
          - value: sum(deviations^2)/sum(variances)
            say: The deviations were squared one by one. Add them first, with their signs, and square the sum.
          - value: sum(deviations^2/variances)
            say: That adds a separate statistic for each layer. Add the deviations first, with their signs, and square the sum.
          - value: (abs(gap) - 1/2)^2/sum(variances)
            say: That includes a continuity correction.
      df:
        label: df
        valid: is_whole(df) and 1 <= df <= 4
        mistakes:
          - value: K
            say: The layers do not each bring a degree of freedom. Ask how many normal quantities are squared.
      verdict:
        options: {reject: Reject $H_0$., retain: Do not reject $H_0$.}
    solution: |
      The top-left counts minus their means are << listing([shown(value) for value in deviations]) >>. They are added before squaring:
      $$\frac{\left(\sum (n_{11k} - E_k)\right)^2}{\sum V_k} \approx \frac{<< paren(shown(gap)) if gap < 0 else shown(gap) >>^2}{<< dec(sum(variances), 3) >>} \approx << dec(statistic, 2) >>.$$
      This is the square of one standardised sum, so it has 1 degree of freedom however many layers there are. It is
      <% if verdict == "reject" %>above 3.841, so we reject $H_0$: allowing for the layers, the odds of << story.event >> are << "higher" if gap > 0 else "lower" >> overall with << story.g1 >>.
      <% else %>below 3.841, so we do not reject $H_0$. That does not show that $H_0$ is true.<% endif %>
    open: |
      Use (b) to find the test statistic (2 d.p., no continuity correction) and its degrees of freedom, and test at the 5% level. The upper 5% points of
      $\chi^2$ on 1 to 4 degrees of freedom are << listing(dec(chi2_point(seq(1, 4)), 3)) >>.
  - ask: Find the Mantel–Haenszel estimate $\hat\theta_{MH}$ of the odds ratio.
    answers:
      common:
        label: $\hat\theta_{MH}$
        marks: 2
        dp: 3
        mistakes:
          - value: 1/common
            say: The ratio is upside down. The products on the main diagonal go on top.
          - value: sum(main)/sum(other)
            when: len(set(sizes)) > 1
            say: Divide each cross-product by the size of its layer before adding.
          - value: mean(main/other)
            say: That is the plain average of the layers' odds ratios, which ignores how much each layer tells us.
      weakness:
        ask: When is the test likely to miss an association that is strong in every layer?
        options:
          opposite: When the $\theta_k$ lie on both sides of 1
          below: When the $\theta_k$ all lie well below 1
          rates: When the layers differ in their overall rates
          sizes: When the layers differ in their sample sizes
        value: opposite
        mistakes:
          - value: below
            say: The sum is squared, so the test detects either direction equally well.
    solution: |
      For layers with rows $(a, b)$ and $(c, d)$,
      $$\hat\theta_{MH} = \frac{\sum ad/n}{\sum bc/n} = \frac{<< terms([frac(top, n) for top, n in zip(main, sizes)]) >>}{<< terms([frac(top, n) for top, n in zip(other, sizes)]) >>} << approx(common, 3) >>.$$
      Odds ratios on opposite sides of 1 give deviations of opposite signs, which cancel in the sum. So a small statistic does not establish conditional independence.
      Here the layers' sample odds ratios are << listing(dec(main/other, 2)) >>.
      <% if min(deviations) < 0 < max(deviations) %>They do lie on both sides of 1, so the test and the common estimate are poor summaries, and the layers should be reported separately.
      <% else %>They are all << "above" if gap > 0 else "below" >> 1, so nothing cancels.<% endif %>
    open: |
      Find the Mantel–Haenszel estimate of the odds ratio (3 d.p.). When can the test miss an association that is strong in every layer, and why?

examples:
  - given:
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      means: [72.479, 104.167]
      variances: [5.853, 11.263]
      statistic: 10.419
      df: 1
      verdict: reject
      common: 2.448
