title: An interval for an odds ratio
style: computation
minutes: 9
topics: [odds ratio, confidence interval, independence]

stories:
  - {data: A random sample of adults is asked in May and again in October whether they are satisfied with the local buses,
     r1: Yes in May, r2: No in May, c1: Yes in October, c2: No in October, event: satisfaction in October,
     g1: those satisfied in May, g2: the others,
     repeated: yes, note: 'The same people answered twice, but this is a test of whether their two answers are associated, not of whether satisfaction rose or fell.'}
  - {data: A random sample of households is classified by dog ownership and by whether it took a holiday last year,
     r1: Dog, r2: No dog, c1: Holiday, c2: No holiday, event: a holiday, g1: households with a dog, g2: those without,
     repeated: no, note: 'The data are observational, so the test concerns association and not cause.'}
  - {data: A random sample of new businesses is classified by location and by survival for three years,
     r1: High street, r2: Elsewhere, c1: Survived, c2: Closed, event: survival, g1: high street businesses, g2: the others,
     repeated: no, note: 'The data are observational, so the test concerns association and not cause.'}
sample:
  ratio: pick(1/4, 2/5, 1/2, 3/5, 3/4, 3/2, 8/5, 2, 9/4, 5/2, 3, 4)
  second_odds: pick(1/3, 1/2, 2/3, 1, 3/2, 2)
  row(w): '[numerator(w), denominator(w)]*ceil(integer(30, 130)/(numerator(w) + denominator(w)))'
given:
  counts: '[row(ratio*second_odds), row(second_odds)]'
  level: pick(90, 95, 99)
require:
  - ratio > 1 or story.repeated == "no"
  - min(counts) >= 5
  - steady_se(counts, 3) and steady_wald(theta, counts, z, 3, logged=true) and steady_wald(theta, counts, z, 2)
  - abs(abs(ln(theta))/(z*se) - 1) >= 0.05
solve:
  z: 1.645 if level == 90 else 1.96 if level == 95 else 2.576
  theta: odds_ratio(counts)
  se: log_odds_ratio_se(counts)
  ends: ln(theta) + [-z, z]*se
  log_limits: interval(*ends, "()")
  limits: interval(exp(lower(log_limits)), exp(upper(log_limits)), "()")

text: |
  << story.data >>.
  << table(counts, [story.c1, story.c2], [story.r1, story.r2]) >>
  Let $\theta$ be the population odds ratio of << story.event >>, for << story.g1 >> against << story.g2 >>. Keep at least four decimal places in your working.
parts:
  - ask: Find the sample odds ratio $\hat\theta$.
    answers:
      theta:
        label: $\hat\theta$
        dp: 2
        valid: theta > 0
        mistakes:
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
    open: Find the sample odds ratio $\hat\theta$, to 2 decimal places.
    solution: |
      $\hat\theta = \dfrac{<< counts[0][0] >> \times << counts[1][1] >>}{<< counts[0][1] >> \times << counts[1][0] >>} << approx(theta, 2) >>$.
  - ask: Find the large-sample standard error of $\ln\hat\theta$.
    answers:
      se:
        label: SE
        dp: 3
        valid: se > 0
        mistakes:
          - value: se^2
            say: That is the variance. Take its square root.
    open: Find the large-sample standard error of $\ln\hat\theta$, to 3 decimal places.
    solution: |
      The estimated variance is the sum of the reciprocals of the four counts, so
      $$\text{SE} = \sqrt{<< terms(1/flatten(counts)) >>} << approx(se, 3) >>.$$
  - ask: From (a) and (b), find << level >>% Wald intervals for $\ln\theta$ and for $\theta$. Use the critical value << dec(z) >>.
    answers:
      log_limits:
        label: for $\ln\theta$
        marks: 2
        dp: 3
        valid: -50 < lower(log_limits) and upper(log_limits) < 50
        mistakes:
          - value: interval(theta - z*se, theta + z*se)
            say: The standard error belongs to $\ln\hat\theta$, so the interval must be centred there.
          - value: interval(ln(theta) - z*se^2, ln(theta) + z*se^2)
            say: The margin uses the variance. It needs the standard error.
      limits:
        label: for $\theta$
        dp: 2
        valid: 0 < lower(limits) and upper(limits) < oo
        mistakes:
          - value: interval(theta - z*se, theta + z*se)
            say: The margin belongs on the log scale. Form the interval there, then transform its limits.
          - value: log_limits
            say: Those limits are still on the log scale.
    open: From (a) and (b), find << level >>% Wald intervals for $\ln\theta$, to 3 decimal places, and for $\theta$, to 2. Use the critical value << dec(z) >>.
    solution: |
      The estimate is nearer to normal on the log scale, so the interval is formed there:
      $$<< dec(ln(theta), 4) >> \pm << dec(z) >> \times << dec(se, 4) >> \quad\text{gives}\quad << point(dec(ends, 3)) >>.$$
      Exponentiating the unrounded limits gives $<< point(dec(exp(ends), 2)) >>$ for the population odds ratio $\theta$. This interval is not symmetric
      about $\hat\theta$.
  - answers:
      hypotheses:
        ask: Which hypotheses make a two-sided test that the rows and columns are independent?
        options:
          right: $H_0\colon \theta = 1$ against $H_1\colon \theta \ne 1$
          zero: $H_0\colon \theta = 0$ against $H_1\colon \theta \ne 0$
          estimate: $H_0\colon \hat\theta = 1$ against $H_1\colon \hat\theta \ne 1$
          logged: $H_0\colon \ln\theta = 1$ against $H_1\colon \ln\theta \ne 1$
        value: right
        mistakes:
          - value: estimate
            say: The sample odds ratio is known. A hypothesis is about the population.
          - value: zero
            say: Independence makes the two rows' odds equal. Ask what their ratio is then.
      verdict:
        ask: Use (c) to carry out the test at the << 100 - level >>% level.
        options: {reject: Reject independence., retain: Do not reject independence.}
        value: retain if lower(limits) <= 1 <= upper(limits) else reject
    open: State the hypotheses of a two-sided test of independence, and use (c) to carry it out at the << 100 - level >>% level.
    solution: |
      Independence means equal odds in the two rows of the population, so we test $H_0\colon \theta = 1$ against $H_1\colon \theta \ne 1$. The interval for $\theta$
      <% if verdict == "reject" %>lies wholly << "above" if theta > 1 else "below" >> 1, so we reject independence at the << 100 - level >>% level.
      <% else %>contains 1, so we do not reject independence at the << 100 - level >>% level.<% endif %>
      << story.note >>

examples:
  - given:
      counts: [[802, 53], [34, 494]]
      level: 95
    expect:
      theta: 219.86
      se: 0.2270
      log_limits: interval(4.9480, 5.8380, "()")
      limits: interval(140.9, 343.1, "()")
      verdict: reject
