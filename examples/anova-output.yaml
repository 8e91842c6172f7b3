title: Gaps in an ANOVA table
style: computation
minutes: 10
topics: [analysis of variance, F test]

sample:
  means: integers(integer(3, 5), 40, 48)
  size: integer(4, 6)
given:
  feed: '[letter for letter in "ABCDE"[:len(means)] for _ in range(size)]'
  gain: round(rnorm(len(feed), [m for m in means for _ in range(size)], 4))
require:
  - between(f, 1.2, 12)
  - abs(f - critical) > 0.2
solve:
  result: 'aov("gain ~ feed", {"gain": gain, "feed": feed})'
  ss: round(result.ss, 2)     # as printed, since that is what the student works from
  df_feed: result.df[0]
  df_error: result.df[1]
  ms_feed: ss[0]/df_feed
  ms_error: ss[1]/df_error
  f: ms_feed/ms_error
  critical: qf(0.95, df_feed, df_error)

text: |
  A farmer shares << len(gain) >> lambs at random among << word(len(set(feed))) >> feeds, and records their gains in weight.
parts:
  - ask: |
      Complete the output.
      << summary(result, places=2, gaps={"p": "", "feed.df": box("df_feed"), "feed.ms": box("ms_feed"),
         "feed.f": box("f"), "Residuals.df": box("df_error"), "Residuals.ms": box("ms_error")}) >>
    answers:
      df_feed:
        valid: df_feed > 0
        mistakes: [{value: df_feed + 1, say: One degree of freedom goes on the overall mean.}]
      ms_feed: {dp: 2, valid: ms_feed > 0}
      f: {dp: 2, valid: f > 0}
      df_error: {valid: df_error > 0}
      ms_error: {dp: 2, valid: ms_error > 0}
    solution: Each mean square is a sum of squares over its df, and $F$ is their ratio.
  - ask: Use the table in (a) to test, at the 5% level, whether the feeds differ.
    answers:
      critical: {label: critical value, dp: 2, valid: critical > 0}
      verdict:
        options: {reject: The mean gains are not all equal., retain: The data are consistent with equal means.}
        value: reject if f > critical else retain
    solution: Compare $F$ with the upper 5% point of $F_{<< df_feed >>, << df_error >>}$, which is $<< dec(critical, 2) >>$.

examples:
  - given: {feed: 'list("AABBCC")', gain: '[40, 42, 43, 45, 46, 48]'}
    expect: {df_feed: 2, df_error: 3, ms_feed: 18, ms_error: 2, f: 9, critical: 9.55, verdict: retain}
