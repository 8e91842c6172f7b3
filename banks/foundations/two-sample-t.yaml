title: A pooled two-sample t test
minutes: 9
topics: [t test, pooled variance]

stories:
  - {units: Pupils, treatment: revision methods, response: test score}
  - {units: Seedlings, treatment: composts, response: height in centimetres}
  - {units: Trainees, treatment: sets of instructions, response: assembly time in minutes}
given:                        # at most 30 df, which every printed table has
  ns: subset(seq(6, 16), 2)
  means: integer(450, 650)/10 + [integer(15, 95)/10, 0]
  sds: integers(2, 45, 80)/10
  level: pick(1, 5, 10)
require:
  - steady(pooled, 0.0001, 2) and abs(se - welch) > 0.03 and abs(t - critical) > 0.1
solve:
  df: sum(ns) - 2
  pooled: sum((ns - 1)*sds^2)/(sum(ns) - 2)
  se: sqrt(pooled*sum(1/ns))
  welch: sqrt(sum(sds^2/ns))
  t: (means[0] - means[1])/se
  critical: qt(1 - level/100, df)

text: |
  << story.units >> are assigned at random to two << story.treatment >>, A and B. The response is the << story.response >>.
  << table(zip(ns, dec(means, 1), dec(sds, 1)), ["Size", "Mean", "Standard deviation"], ["A", "B"]) >>
  Assume normal populations with one variance, so use the pooled test and not Welch's. Keep at least four decimal places in your working.
open: true
parts:
  - ask: Find the pooled estimate of the variance, and the standard error of $\bar x_A - \bar x_B$.
    answers:
      pooled: {label: $s_p^2$, labels: [pooled variance], dp: 2, valid: pooled > 0, mistakes: {mean(sds^2): Weight each variance by its degrees of freedom.}}
      se: {label: SE, dp: 2, tolerance: 0.01, valid: se > 0, mistakes: {welch: "That is Welch's standard error. Use the pooled variance."}}
    solution: |
      $s_p^2 = (<< ns[0] - 1 >> \times << dec(sds[0]) >>^2 + << ns[1] - 1 >> \times << dec(sds[1]) >>^2)/<< df >> << approx(pooled, 2) >>$, and
      $\text{SE} = \sqrt{s_p^2(1/<< ns[0] >> + 1/<< ns[1] >>)} << approx(se, 2) >>$.
  - ask: The study was planned to find out whether A gives a higher mean than B. Use (a) to test this at the << level >>% level.
    answers:
      t: {label: $t$ for A minus B, dp: 2, tolerance: 0.01, valid: true}
      df: {label: df, valid: df >= 1, mistakes: {sum(ns) - 1: Each of the two means costs a degree of freedom.}}
      critical: {label: critical value, labels: [t, t*, t crit, critical t], dp: 2, valid: critical > 0, mistakes: {'qt(1 - level/200, df)': The test is one-sided.}}
      verdict:
        evidence: A's mean is higher
        reject_if: t > critical
        options: {proved: The test shows that the means are equal.}
    solution: |
      For $H_0\colon \mu_A = \mu_B$ against $H_1\colon \mu_A > \mu_B$, $t = << dec(means[0] - means[1]) >>/<< dec(se, 4) >> << approx(t, 2) >>$. On << df >> df the upper
      << level >>% point is << dec(critical, 3) >>, so there is << "evidence" if verdict == "reject" else "too little evidence" >> that A's mean is higher.

examples:
  - given: {ns: [6, 12], means: [58, 52], sds: [7, 5], level: 5}
    expect: {pooled: 32.5, se: 2.85, t: 2.10, df: 16, critical: 1.746, verdict: reject}
