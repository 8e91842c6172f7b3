title: The likelihood-ratio test of independence
style: computation
minutes: 10
topics: [likelihood-ratio test, chi-square test, independence, odds ratio]

stories:
  - {data: Patients with migraine are assigned at random to two drugs, r1: New drug, r2: Old drug, c1: Relief, c2: No relief,
     event: relief, g1: with the new drug, g2: with the old drug}
  - {data: Readers of a news website are shown an article in one of two layouts at random, r1: One page, r2: Three pages, c1: Finished, c2: Left early,
     event: finishing, g1: with one page, g2: with three pages}
  - {data: Seeds are assigned at random to be chilled or not before sowing, r1: Chilled, r2: Unchilled, c1: Germinated, c2: Failed,
     event: germination, g1: for chilled seeds, g2: for unchilled seeds}
  - {data: People invited to a health check are reminded in one of two ways at random, r1: Text, r2: Call, c1: Attended, c2: Missed,
     event: attending, g1: after a text, g2: after a call}
sample:
  base: pick(4, 5, 6, 10)*outer(integers(2, 1, 3), integers(2, 2, 4))
  d: pick(-1, 1)*integer(2, 10)
given:
  counts: base + d*[[1, -1], [-1, 1]]
require:
  - min(counts) >= 4 and min(base) < max(base)
  - steady_log_sum(2*counts, counts/fitted, 2)
  - (x2 > 3.841) == (statistic > 3.841)
  - x2 > 1/2 and abs(statistic/3.841 - 1) >= 0.05
solve:
  theta: odds_ratio(counts)
  fitted: expected(counts)
  statistic: g2(counts, fitted)
  df: 1
  x2: pearson(counts, fitted)
  cells: zip(flatten(counts), flatten(fitted))

text: |
  << story.data >>.
  << table(with_totals(counts), [story.c1, story.c2, "Total"], [story.r1, story.r2, "Total"]) >>
parts:
  - ask: Find the sample odds ratio $\theta$ of << story.event >>, for the first row against the second.
    answers:
      theta:
        label: $\theta$
        valid: theta > 0 and theta != 1
        mistakes:
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
      reading:
        ask: What does it say about this sample?
        options:
          higher: The odds of << story.event >> are higher << story.g1 >>, at $\theta$ times those << story.g2 >>.
          lower: The odds of << story.event >> are lower << story.g1 >>, at $\theta$ times those << story.g2 >>.
          likelier: The chance of << story.event >> is higher << story.g1 >>, at $\theta$ times that << story.g2 >>.
          rarer: The chance of << story.event >> is lower << story.g1 >>, at $\theta$ times that << story.g2 >>.
        value: higher if theta > 1 else lower
        mistakes:
          - value: likelier if theta > 1 else rarer
            say: The direction is right, but that reads an odds ratio as a relative risk.
    open: Find the sample odds ratio $\theta$ of << story.event >>, for the first row against the second, and interpret it.
    solution: |
      $\theta = \dfrac{<< counts[0][0] >> \times << counts[1][1] >>}{<< counts[0][1] >> \times << counts[1][0] >>} = << theta >>$, which is
      << "above" if theta > 1 else "below" >> 1. The odds of << story.event >> are << reading >> << story.g1 >>, at $<< theta >>$ times those << story.g2 >>.
  - ask: Find the expected counts under independence.
    answers:
      fitted:
        label: expected counts
        kind: matrix
        marks: 2
        valid: between(fitted, 0, oo)
    open: {}
    solution: |
      Each is its row total times its column total, divided by << total(counts) >>. The first is
      $<< sum(counts[0]) >> \times << margin(counts, 1)[0] >>/<< total(counts) >> = << fitted[0][0] >>$.
      << table(fitted, [story.c1, story.c2], [story.r1, story.r2]) >>
  - ask: From (b), find the likelihood-ratio statistic $G^2$.
    answers:
      statistic:
        label: $G^2$
        marks: 2
        dp: 2
        valid: statistic > 0
        mistakes:
          - value: statistic/2
            say: That is the log of the likelihood ratio. A factor is missing.
          - value: statistic/ln(10)
            say: Those logarithms are to base 10. Use natural logarithms.
          - value: -g2(fitted, counts)
            say: Each logarithm is weighted by the observed count, not the expected one. $G^2$ is never negative.
    open: From (b), find the likelihood-ratio statistic $G^2$, to 2 decimal places.
    solution: |
      $G^2 = 2\sum n_{ij}\ln(n_{ij}/E_{ij})$, with natural logarithms and the observed counts as weights:
      $$G^2 = 2\left(<< terms([latex_of(n, "\ln", frac(n, m)) for n, m in cells]) >>\right) << approx(statistic, 2) >>.$$
  - ask: |
      Give the degrees of freedom, and use (c) to test independence at the 5% level. The upper 5% points of $\chi^2$ on 1, 2, 3 and 4 degrees of freedom
      are << listing(dec(chi2_point(seq(1, 4)), 3)) >>.
    answers:
      df:
        label: df
        valid: df in [1, 2, 3, 4]
        mistakes:
          - value: 3
            say: That would hold if the cell probabilities were known. Ask how many cells are free once the margins are given.
      verdict:
        options: {reject: Reject independence., retain: Do not reject independence.}
        value: reject if statistic > chi2_point(df) else retain
    open: {}
    solution: |
      There is $(2 - 1)(2 - 1) = 1$ degree of freedom. As << dec(statistic, 2) >> is
      <% if verdict == "reject" %>above 3.841, we reject independence: the data are evidence that the population odds ratio is not 1.
      <% else %>below 3.841, we do not reject independence: a sample odds ratio of $<< theta >>$ could well arise by chance.<% endif %>
  - ask: For comparison, find Pearson's $X^2$ from (b), with no continuity correction.
    answers:
      x2:
        label: $X^2$
        mistakes:
          - value: pearson(fitted, counts)
            say: Each squared difference is divided by the expected count, not the observed one.
    open: {}
    solution: |
      Every count differs from its expected value by << abs(counts[0][0] - fitted[0][0]) >>, so
      $$X^2 = << abs(counts[0][0] - fitted[0][0]) >>^2\left(<< terms(1/flatten(fitted)) >>\right) = << x2 >> << approx(x2, 2) >>.$$
      It has the same limiting distribution as $G^2$, and here it gives the same verdict.

examples:
  - given:
      counts: [[50, 20], [30, 40]]
    expect:
      theta: 10/3
      fitted: [[40, 30], [40, 30]]
      statistic: 11.849
      df: 1
      verdict: reject
      x2: 35/3
