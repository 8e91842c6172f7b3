title: Three ways to misread a coefficient
style: critique
minutes: 15
topics: [coefficients, odds ratio, confidence interval, relative risk]

stories:
  - {up: a loan is repaid, down: a borrower defaults, unit: year of employment, units: years}
  - {up: a cutting takes root, down: a cutting dies, unit: hour of daily light, units: hours}
  - {up: a student passes, down: a student fails, unit: tutorial attended, units: tutorials}
  - {up: a pump needs repair, down: a pump passes inspection, unit: year in service, units: years}
sample:
  wald: pick(3/2, 3/2, 5/2, 3, 4)
given:
  b: pick(1/4, 2/5, 1/2, 3/5, 3/4)*pick(1, -1)
  s: abs(b)/wald
  d: integer(2, 6)
  p0: pick(1/4, 1/2, 3/4)
require:
  - d*abs(b) > 1
solve:
  factor: exp(b)
  factor_d: factor^d
  bound: abs(b)/4
  limits: interval(exp(b - 2*s), exp(b + 2*s), "()")
  centre: sqrt(lower(limits)*upper(limits))
  z: b/s
  p_new: probability(odds(p0)*factor)
  rr: denominator(p0)*factor/(denominator(p0)*(1 - p0 + p0*factor))
  event: story.up if b > 0 else story.down
  direction: '"raises" if b > 0 else "lowers"'

text: |
  In a logistic regression for the probability $p$ that << event >>, a step of one << story.unit >> has
  coefficient $b = << b >>$, with standard error $s = << s >>$. Take 2 as the critical value.
  <% if boxed %>Each claim below is false.<% else %>Name the error in each claim precisely.<% endif %>
parts:
  - ask: '"Each extra << story.unit >> << direction >> $p$ by $<< abs(b) >>$, so << d >> << story.units >> change it by $<< d*b >>$."'
    answers:
      error_a:
        ask: What has gone wrong?
        options:
          scale: $b$ is the change in the log odds, not in $p$.
          plain: $b$ is the change in the odds, not in $p$.
          logged: $b$ is the change in $\ln p$, not in $p$.
          times: $b$ is the factor that multiplies the odds, not the change in $p$.
        value: scale
      factor:
        ask: By what factor do the odds change over one step, and over << d >> steps?
        label: one step
        labels: [odds ratio]
        valid: factor > 0
      factor_d:
        label: << d >> steps
        labels: [odds ratio]
        mistakes:
          - value: d*factor
            say: Each step multiplies the odds, so several steps give a power of the factor, not a multiple of it.
      bound:
        ask: Use the curve's steepest slope to bound the size of the change in $p$ over one step.
        label: bound
    open:
      then: |
        Say what one step and << word(d) >> steps really do, and use the curve's steepest slope to bound the change in $p$ over one step.
    solution: |
      The claim reads a change in the *log odds* as a change in probability. One step multiplies the odds by $<< factor >> << approx(factor, 4) >>$, and
      << word(d) >> steps by $<< factor_d >> << approx(factor_d, 4) >>$.

      The curve's slope is $b\,p(1 - p)$, and $p(1 - p) \le \frac14$. By the mean value theorem one step changes $p$ by at most
      $\lvert b \rvert/4 = << bound >>$. This is only a bound: the steepest slope holds at a single point, so a whole step falls a little short.

      The logistic curve never reaches 0 or 1, so a change of size $<< d*abs(b) >>$, which exceeds 1, is impossible.
  - ask: '"A 95% interval for the odds ratio is its estimate $\pm\, e^{2s}$."'
    answers:
      error_b:
        ask: What has gone wrong?
        options:
          transform: The margin should be applied before exponentiating.
          margin: The margin should be $2s$, with no exponential.
          root: The standard error should first be divided by the root of the sample size.
          centre: The interval should be centred on $b$.
        value: transform
        mistakes:
          - value: margin
            say: The standard error belongs to the log odds ratio, so the margin must be applied before exponentiating.
      limits:
        ask: Give the right interval.
        label: limits
        marks: 2
        valid: 0 < lower(limits) and upper(limits) < oo
        mistakes:
          - value: interval(factor - 2*s, factor + 2*s)
            say: The margin $2s$ belongs on the log scale. Form $b \pm 2s$ first, then exponentiate both limits.
          - value: interval(b - 2*s, b + 2*s)
            say: That is the interval for the slope. Exponentiate both limits.
      excludes:
        ask: Does the interval exclude an odds ratio of 1?
        options: {yes: It excludes 1., no: It contains 1.}
        value: not lower(limits) < 1 < upper(limits)
    open:
      then: |
        Give the right interval. Is the effect significant?
    solution: |
      The claim exponentiates the margin and then adds it. The estimate is roughly normal on the log scale, so the interval is built there: $b \pm 2s$ is
      $<< interval(b - 2*s, b + 2*s, "()") >>$. Exponentiating both limits gives
      $$<< limits >> \approx (<< dec(lower(limits), 4) >>,\ << dec(upper(limits), 4) >>).$$
      The estimate $<< centre >>$ is the geometric mean of the limits, not their midpoint. The claimed lower limit would be
      $<< dec(factor - exp(2*s), 4) >>$<% if b < 2*s %>, which is negative and so cannot be an odds ratio<% endif %>.

      The Wald statistic is $z = b/s = << z >>$. As $\lvert z \rvert$ is << "above" if excludes else "below" >> 2, the interval
      << "excludes" if excludes else "contains" >> 1, and the effect is << "significant" if excludes else "not significant" >> at the 5% level.
  - ask: '"Each extra << story.unit >> makes it $<< percent(abs(factor - 1), 1) >>$ << "more" if b > 0 else "less" >> likely that << event >>."'
    answers:
      error_c:
        ask: What has gone wrong?
        options:
          risk: That is the percentage change in the odds.
          log: That is the percentage change in the log odds.
          points: That is the change in percentage points.
          half: That holds only when $p$ starts at $\frac12$.
        value: risk
      rr:
        ask: Starting from $p = << p0 >>$, by what factor does one step multiply $p$?
        label: factor
        labels: [RR, relative risk]
        marks: 2
        mistakes:
          - value: factor
            say: That is the odds ratio. Apply it to the starting odds, convert back to a probability, and then divide.
          - value: p_new
            say: That is the new probability. Divide it by the starting one.
      sentence:
        ask: Rewrite the claim so that it is true.
        rubric:
          - The *odds* that << event >> are about << percent(abs(factor - 1), 1) >> << "higher" if b > 0 else "lower" >> for each extra << story.unit >>.
    open:
      then: |
        Correct the claim, and find the factor by which one step multiplies $p = << p0 >>$.
    solution: |
      The claim reads the odds ratio, $<< factor >>$, as a relative risk. From $p_0 = << p0 >>$ the odds go from
      $<< odds(p0) >>$ to $<< odds(p0)*factor >>$, so the probability becomes $<< dec(p_new, 4) >>$ and
      $$\text{RR} = \frac{e^{b}}{1 - p_0 + p_0 e^{b}} = << rr >> << approx(rr, 4) >>.$$
      The probability << "rises" if b > 0 else "falls" >> by only << percent(abs(rr - 1), 1) >>, and that figure depends on $p_0$. A true
      sentence is: each extra << story.unit >> << direction >> the *odds* by about << percent(abs(factor - 1), 1) >>.

examples:
  - given: {b: -1/2, s: 1/5, d: 5, p0: 1/2}
    expect:
      factor: 0.6065
      factor_d: 0.0821
      bound: 1/8
      limits: interval(exp(-9/10), exp(-1/10), "()")
      centre: exp(-1/2)
      z: -5/2
      excludes: yes
      p_new: 0.3775
      rr: 2/(1 + exp(1/2))
