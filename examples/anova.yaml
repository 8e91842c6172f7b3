title: Completing an analysis of variance
style: computation
minutes: 14
topics: [analysis of variance, F test]

sample:                       # choose tidy mean squares, then work back to the sums
  noise: pick(4, 5, 6, 8, 12)
  signal: integer(6, 70)
given:
  groups: integer(3, 5)
  plots: integer(4, 7)
  ss_feed: signal*(groups - 1)
  ss_total: ss_feed + noise*groups*(plots - 1)
require:
  - f_ratio > 1
solve:
  df_feed: groups - 1
  df_total: groups*plots - 1
  df_error: df_total - df_feed
  ss_error: ss_total - ss_feed
  ms_feed: ss_feed/df_feed
  ms_error: ss_error/df_error
  f_ratio: ms_feed/ms_error
  se: sqrt(2*ms_error/plots)

text: |
  A grower compares << word(groups) >> feeds. Each is given to << word(plots) >> tomato plants, chosen at random,
  and each plant's crop is weighed in kilograms.
parts:
  - ask: |
      Complete the table.

      | Source | df | SS | MS | $F$ |
      |:--|:-:|:-:|:-:|:-:|
      | Feed | << box("df_feed") >> | << ss_feed >> | << box("ms_feed") >> | << box("f_ratio") >> |
      | Error | << box("df_error") >> | << box("ss_error") >> | << box("ms_error") >> | |
      | Total | << df_total >> | << ss_total >> | | |
    answers:
      df_feed:
        valid: df_feed > 0
        mistakes:
          groups: One degree of freedom goes on the overall mean.
      ms_feed: {valid: ms_feed > 0}
      f_ratio:
        dp: 2
        mistakes:
          ms_error/ms_feed: The error mean square is the denominator.
      df_error: {valid: df_error > 0}
      ss_error: {valid: ss_error > 0}
      ms_error: {valid: ms_error > 0}
    solution: |
      The feeds have $<< groups >> - 1$ degrees of freedom. The first two rows add up to the total, both for df and
      for SS. Each mean square is SS divided by df, and $F = << frac(ms_feed, ms_error) >> << approx(f_ratio, 2) >>$.
  - ask: Use the table in (a) to find the standard error of the difference between two feeds' mean crops.
    answers:
      se:
        label: SE
        labels: [standard error, SED]
        tolerance: 1%
        unit: kg
        mistakes:
          sqrt(ms_error/plots): That is the standard error of one mean. A difference has two.
    solution: Each mean has variance $\sigma^2/<< plots >>$, so the estimate is $\sqrt{2 \times << ms_error >>/<< plots >>}$.
  - answers:
      assumption:
        ask: The test assumes that the crop varies equally under every feed. What is this assumption called?
        kind: words
        value: homoscedasticity | homoskedasticity | homogeneity of variance | equal variances
        mistakes:
          heteroscedasticity | heteroskedasticity: That is the name for its failure.
      conclusion:
        ask: Suppose that the test rejects its null hypothesis. What has been shown?
        options:
          all: Every feed's mean crop differs from every other's.
          best: The feed with the largest sample mean is the best.
          some: The feeds' mean crops are not all equal.
          none: None of these.
        last: none
        value: some
    solution: Pooling needs one variance for all the feeds. Rejection does not say which of the means differ.

examples:
  - given: {groups: 3, plots: 5, ss_feed: 60, ss_total: 156}
    expect: {df_error: 12, ms_error: 8, f_ratio: 3.75, se: 1.789, assumption: equal variances}
