title: A one-sample t test and interval
minutes: 9
topics: [t test, confidence interval]

stories:
  - {things: bags of rice, measure: weight, unit: g}
  - {things: cartons of juice, measure: volume, unit: ml}
  - {things: rolls of tape, measure: length, unit: cm}
given:
  label: pick(250, 300, 400, 500, 750)
  xs: round(rnorm(integer(6, 10), label + pick(-4, -3, 3, 4), 4))
  level: pick(90, 95, 99)
require:
  - steady([xbar, s], 0.0001, 2) and between(s, 2, 6) and between(abs(t), 0.8, 6) and abs(abs(t) - critical) > 0.15
solve:
  n: len(xs)
  xbar: mean(xs)
  s: sd(xs)
  t: (xbar - label)/(s/sqrt(n))
  critical: qt(1/2 + level/200, n - 1)
  limits: interval(xbar - critical*s/sqrt(n), xbar + critical*s/sqrt(n), "()")

text: |
  << capital(story.things) >> are labelled << label >> << story.unit >>. A random sample of << word(n) >> has these << story.measure >>s, in << story.unit >>:
  << xs >>. Assume that << story.measure >>s are normal, with mean $\mu$. Keep at least four decimal places in your working.
open: true
parts:
  - ask: Find the sample mean and the sample standard deviation.
    answers:
      xbar: {label: $\bar x$, dp: 2, valid: xbar > 0}
      s: {label: $s$, dp: 2, valid: s > 0, mistakes: {s*sqrt((n - 1)/n): Divide the sum of squares by $n - 1$.}}
    solution: $\bar x = << frac(sum(xs), n) >> << approx(xbar, 2) >>$, and $s^2 = \sum (x_i - \bar x)^2/<< n - 1 >> << approx(s^2, 4) >>$, so $s << approx(s, 2) >>$.
  - ask: Use (a) to test, at the << 100 - level >>% level, whether $\mu$ differs from the label.
    answers:
      t: {label: $t$, dp: 2, tolerance: 0.01, valid: true, mistakes: {t/sqrt(n): 'Divide by the standard error, $s/\sqrt n$.'}}
      critical:
        label: critical value of $|t|$
        labels: [t, t*, t crit, critical t]
        dp: 2
        valid: critical > 0
        mistakes:
          qt(level/100, n - 1): The test is two-sided, so each tail has half of the << 100 - level >>%.
          qnorm(1/2 + level/200): The standard deviation is estimated, so use $t$ and not the normal.
      verdict:
        evidence: $\mu$ differs from the label
        reject_if: abs(t) > critical
        options: {proved: The test shows that $\mu$ equals the label.}
    solution: |
      For $H_0\colon \mu = << label >>$ against $H_1\colon \mu \ne << label >>$, $t = (\bar x - << label >>)/(s/\sqrt{<< n >>}) << approx(t, 2) >>$.
      On << n - 1 >> df the critical value of $|t|$ is << dec(critical, 3) >>, so there is << "evidence" if verdict == "reject" else "too little evidence" >> that $\mu$ differs from the label.
  - ask: Use (a) and (b) to give a << level >>% confidence interval for $\mu$.
    answers:
      limits: {dp: 2, tolerance: 0.02, marks: 2, mistakes: {'interval(xbar - critical*s, xbar + critical*s)': 'The margin needs $s/\sqrt n$, not $s$.'}}
    solution: $<< dec(xbar, 4) >> \pm << dec(critical, 4) >> \times << dec(s/sqrt(n), 4) >>$ gives $<< point(dec([lower(limits), upper(limits)], 2)) >>$ << story.unit >>.

examples:
  - given: {label: 250, xs: '[244, 246, 247, 248, 249, 250, 252]', level: 95}
    expect: {xbar: 248, s: 2.65, t: -2, critical: 2.447, verdict: retain, limits: 'interval(245.55, 250.45, "()")'}
