title: Gaps in an ANOVA table
minutes: 11
topics: [analysis of variance, F test]

stories:
  - {units: lambs, treatments: feeds, response: final weight}
  - {units: plots of wheat, treatments: fertilisers, response: yield}
  - {units: batteries, treatments: chargers, response: charging time}
sample:                       # at most 30 residual df, which every printed table has
  means: integers(integer(3, 5), 40, 48)
  size: integer(4, 7)
given:
  group: '[letter for letter in "ABCDE"[:len(means)] for _ in range(size)]'
  y: round(rnorm(len(group), [m for m in means for _ in range(size)], 4))
  level: pick(1, 5)
require:
  - between(f, 1.2, 12) and abs(f - critical) > 0.2 and steady([ms_group, ms_error], 0.0001, 2)
solve:
  result: aov(y, group)
  ss_group: round(result.ss[0], 2)      # as printed, since that is what the student works from
  ss_error: round(result.ss[1], 2)
  df_group: result.df[0]
  df_error: len(y) - 1 - df_group
  ms_group: ss_group/df_group
  ms_error: ss_error/df_error
  f: ms_group/ms_error
  critical: qf(1 - level/100, df_group, df_error)

text: |
  An experiment assigns << len(y) >> << story.units >> at random to << word(len(set(group))) >> << story.treatments >>, and records each one's << story.response >>.
  Assume normal populations with one variance.
open: true
parts:
  - ask: |
      Complete the one-way analysis of variance.
      << summary(result, places=2, gaps={"p": "", "group.df": box("df_group"), "group.ms": box("ms_group"),
         "group.f": box("f"), "Residuals.df": box("df_error"), "Residuals.ms": box("ms_error")}) >>
    answers:
      df_group: {valid: df_group >= 1, mistakes: {df_group + 1: One degree of freedom goes on the overall mean.}}
      ms_group: {dp: 2, valid: ms_group > 0}
      f: {dp: 2, tolerance: 0.01, valid: f > 0, mistakes: {ss_group/ss_error: 'Compare the mean squares, not the sums of squares.'}}
      df_error: {valid: df_error >= 1, mistakes: {len(y) - 1: That is the total. Take away the groups' df.}}
      ms_error: {dp: 2, valid: ms_error > 0}
    solution: |
      The groups have $<< df_group + 1 >> - 1 = << df_group >>$ df, and the residuals $<< len(y) >> - << df_group + 1 >> = << df_error >>$. Dividing each sum of squares by its df gives
      mean squares of << dec(ms_group, 2) >> and << dec(ms_error, 2) >>, whose ratio is $F << approx(f, 2) >>$.
  - ask: Use (a) to test, at the << level >>% level, whether the mean << story.response >> depends on which of the << story.treatments >> is used.
    answers:
      critical:
        label: critical value
        labels: [F, F crit, critical F]
        dp: 2
        valid: critical > 0
        mistakes: {'qf(1 - level/100, df_error, df_group)': The groups' df come first.}
      verdict:
        evidence: some of the means differ
        reject_if: f > critical
        options: {every: There is evidence that every pair of means differs.}
    solution: |
      $H_0$ says that the << word(df_group + 1) >> population means are equal, and $H_1$ that some differ. The upper << level >>% point of $F_{<< df_group >>, << df_error >>}$ is << dec(critical, 2) >>,
      so there is << "evidence" if verdict == "reject" else "too little evidence" >> that some of the means differ.

examples:
  - given: {group: 'list("AABBCC")', y: '[40, 42, 43, 45, 46, 48]', level: 5}
    expect: {df_group: 2, df_error: 3, ms_group: 18, ms_error: 2, f: 9, critical: 9.55, verdict: retain}
