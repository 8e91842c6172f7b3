title: Comparing nested models
style: computation
minutes: 14
topics: [deviance, likelihood-ratio test, wald test, confidence interval]

stories:
  - {event: a patient is readmitted, first: age in decades, others: blood measurements}
  - {event: a customer cancels, first: a price band, others: measures of usage}
  - {event: a sapling survives, first: a soil moisture score, others: measures of the site}
  - {event: a flight is delayed, first: the wind force, others: measures of airport traffic}
sample:
  wald: pick(3/2, 3/2, 5/2, 3, 7/2, 4)
  extra: integer(2, 5)
  point: chi2_point(extra)
  first_drop: round(wald^2) + integer(-2, 2)
  second_drop: pick(integer(1, floor(0.95*point)), ceil(1.05*point) + integer(0, 9))
given:
  k: extra
  d0: integer(120, 400)
  d1: d0 - first_drop
  d2: d1 - second_drop
  s: pick(1/10, 1/5, 1/4)
  b: wald*s
require:
  - first_drop > 0 and 0 < abs(first_drop - wald^2) <= 2
  - (first_drop > chi2_point(1)) == (wald > 2)
  - all(abs(drop/chi2_point(df) - 1) >= 0.05 for drop, df in zip(drops, dfs))
solve:
  drops: '[d0 - d1, d1 - d2, d0 - d2]'
  dfs: '[1, k, k + 1]'
  verdicts: '["reject" if drop > chi2_point(df) else "retain" for drop, df in zip(drops, dfs)]'
  z: b/s
  z_squared: z^2
  limits: interval(exp(b - 2*s), exp(b + 2*s), "()")
  gap_ratio: exp((ln(upper(limits)) - ln(lower(limits)))/2)
  tests: '[tex("M_1 \text{ v } M_0"), tex("M_2 \text{ v } M_1"), tex("M_2 \text{ v } M_0")]'

text: |
  Three logistic models for whether << story.event >> are fitted to the same cases. $M_0$ has only an intercept, $M_1$ adds
  << story.first >>, and $M_2$ adds << word(k) >> numerical << story.others >> to $M_1$. Their deviances are $D_0 = << d0 >>$,
  $D_1 = << d1 >>$ and $D_2 = << d2 >>$. The upper 5% points of $\chi^2$ on 1 to 7 degrees of freedom are
  << listing(dec(chi2_point(seq(1, 7)), 3)) >>.
parts:
  - ask: Test $M_1$ against $M_0$, $M_2$ against $M_1$ and $M_2$ against $M_0$, in that order, at the 5% level.
    answers:
      drops:
        labels: [[D0 - D1, M1 vs M0], [D1 - D2, M2 vs M1], [D0 - D2, M2 vs M0]]
        label: statistics
        marks: 2
        valid: between(drops, 0, oo)
        mistakes:
          - value: 2*drops
            say: A deviance already includes the factor 2, so the statistic is just the difference.
          - value: drops/2
            say: Those are differences in log-likelihood. The statistic is the whole difference in deviance.
      dfs:
        labels: [[D0 - D1, M1 vs M0], [D1 - D2, M2 vs M1], [D0 - D2, M2 vs M0]]
        label: df
        valid: is_whole(dfs) and between(dfs, 0, 8)
        mistakes:
          - value: '[2, k + 2, k + 2]'
            say: Those count all the parameters of the larger model. Count only the ones that it adds.
      verdicts:
        labels: [[D0 - D1, M1 vs M0], [D1 - D2, M2 vs M1], [D0 - D2, M2 vs M0]]
        ask: Give the verdict of each test.
        kind: list
        marks: 2
        options:
          reject: Reject the smaller model.
          retain: Do not reject the smaller model.
      theorem:
        ask: Which result gives these statistics their approximate null distribution?
        options: {wilks: Wilks's theorem, gauss: The Gauss–Markov theorem, neyman: The Neyman–Pearson lemma, rao: The Cramér–Rao bound}
        value: wilks
    open: |
      Test $M_1$ against $M_0$, and $M_2$ against each, at the 5% level. Name the theorem that you use.
    solution: |
      By Wilks's theorem, if the smaller model is true, the drop in deviance is approximately $\chi^2$, with one degree of freedom for
      each parameter added.
      << table([[latex_of(pair[0], " - ", pair[1], " = ", drop), df, dec(chi2_point(df), 3), dec(chi2_tail(drop, df), 4) if chi2_tail(drop, df) > 0.0001 else tex("< 0.0001"),
                 "reject" if verdict == "reject" else "do not reject"]
                for pair, drop, df, verdict in zip([(d0, d1), (d1, d2), (d0, d2)], drops, dfs, verdicts)],
               ["statistic", "df", "5% point", "p-value", "verdict"], tests) >>
  - answers:
      why:
        ask: Explain why $D_2 \le D_1 \le D_0$ for any data, and why the third test's statistic and df are the sums of the first two's.
        rubric:
          - Each model is the next with some coefficients set to 0, so the larger model's maximised likelihood cannot be lower.
          - The differences telescope, for the deviances and for the numbers of parameters alike.
    open: |
      Explain why $D_2 \le D_1 \le D_0$ for any data, and why one test's statistic and degrees of freedom are the sums of the others'.
    solution: |
      Setting coefficients to 0 turns $M_2$ into $M_1$, and $M_1$ into $M_0$. A maximum over a larger set cannot be lower, so the deviance
      cannot rise. The differences telescope: $(D_0 - D_1) + (D_1 - D_2) = D_0 - D_2$, here $<< drops[0] >> + << drops[1] >> = << drops[2] >>$. So do
      the numbers of parameters: $1 + << k >> = << k + 1 >>$.
  - ask: In $M_1$ the slope is $<< dec(b) >>$, with standard error $<< dec(s) >>$. Find the Wald statistic on the $\chi^2$ scale.
    answers:
      z_squared:
        label: statistic
        mistakes:
          - value: z
            say: A normal statistic cannot be compared with a $\chi^2$ point until it is squared.
      must_equal:
        ask: Must it equal $D_0 - D_1$?
        options:
          close: No. They agree only asymptotically.
          same: Yes. They are two formulas for one statistic.
          smaller: No. It is always the smaller of the two.
          unrelated: No. They test different hypotheses.
        value: close
    open:
      then: |
        Must it equal $D_0 - D_1$?
    solution: |
      $z = << dec(b) >>/<< dec(s) >> = << dec(z) >>$, so $z^2 = << dec(z_squared) >>$, against a drop in deviance of << drops[0] >>. Both test whether the slope is 0.
      The Wald test uses a quadratic approximation to the log-likelihood and the deviance test uses its actual heights, so they agree only
      asymptotically, and either may be the larger. Here both << "reject" if z > 2 else "fail to reject" >> $M_0$.
  - ask: |
      From (c), with critical value 2, find a 95% interval for the odds ratio per unit. Then divide the distance from the estimated
      odds ratio to the upper limit by its distance to the lower limit.
    answers:
      limits:
        label: limits
        marks: 2
        valid: 0 < lower(limits) and upper(limits) < oo
        mistakes:
          - value: interval(b - 2*s, b + 2*s)
            say: That is the interval for the slope. Exponentiate both limits.
          - value: interval(exp(b) - 2*s, exp(b) + 2*s)
            say: The margin belongs on the log scale. Form $b \pm 2s$ first, then exponentiate.
      gap_ratio:
        label: ratio
    open: |
      From (c), with critical value 2, find a 95% interval for the odds ratio. How many times as far does it reach above the estimate as below it?
    solution: |
      For the slope $b$ with standard error $s$, the interval $b \pm 2s$ is $(<< dec(b - 2*s) >>,\ << dec(b + 2*s) >>)$. For the odds ratio it is
      $<< limits >> \approx (<< dec(lower(limits), 4) >>,\ << dec(upper(limits), 4) >>)$, about the estimate $<< exp(b) >>$. The ratio of the gaps is
      $$\frac{e^{b + 2s} - e^b}{e^b - e^{b - 2s}} = \frac{e^{2s} - 1}{1 - e^{-2s}} = e^{2s} = << gap_ratio >>.$$
      It exceeds 1: an interval that is symmetric on the log scale stretches further above the estimate than below it.

examples:
  - given: {k: 3, d0: 200, d1: 190, d2: 184, b: 3/5, s: 1/5}
    expect:
      drops: [10, 6, 16]
      dfs: [1, 3, 4]
      verdicts: [reject, retain, reject]
      z: 3
      z_squared: 9
      limits: interval(exp(1/5), e, "()")
      gap_ratio: exp(2/5)
