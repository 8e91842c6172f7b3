title: Predicting tomorrow from today
style: computation
minutes: 18
topics: [maximum likelihood, score equations, time series]

symbols: {y: real, z: real, p: "(0, 1)", p0: "(0, 1)", p1: "(0, 1)"}
stories:
  - {one: it rains at a weather station, zero: it stays dry}
  - {one: there is a frost at dawn, zero: there is none}
  - {one: the morning ferry leaves late, zero: it leaves on time}
  - {one: a camera trap records a fox, zero: it records none}
given:
  series: integers(integer(11, 21), 0, 1)
require:
  - min(counts) > 0
  # In every story, like days tend to come in spells.
  - fitted0 < fitted1
solve:
  days: len(series)
  steps: zip(series[:-1], series[1:])
  counts: '[[count(steps, (i, j)) for j in [0, 1]] for i in [0, 1]]'
  totals: '[sum(row) for row in counts]'
  score_terms: '[y - p, z*(y - p)]'
  score: '[counts[0][1] + counts[1][1] - totals[0]*p0 - totals[1]*p1, counts[1][1] - totals[1]*p1]'
  fitted0: counts[0][1]/totals[0]
  fitted1: counts[1][1]/totals[1]
  intercept: logit(fitted0)
  slope: combine_logs(logit(fitted1) - intercept)
  last: series[-1]
  forecast: fitted1 if last == 1 else fitted0
  later_forecast: forecast*fitted1 + (1 - forecast)*fitted0

text: |
  On day $i$, $z_i = 1$ if << story.one >> and $z_i = 0$ if << story.zero >>. The values on << days >> days in a row, spaced in fives, are
  $$<< tex(join([join(series[i:i + 5], "\,") for i in range(0, days, 5)], "\quad ")) >>$$
  A logistic regression, with intercept $\beta_0$ and slope $\beta_1$, predicts tomorrow's value $y_i = z_{i+1}$ from today's value $z_i$. Given today, earlier days are
  assumed not to matter. The likelihood takes the first day as fixed.
parts:
  - ask: Count the steps from one day to the next, in a table with rows for today (0, then 1) and columns for tomorrow (0, then 1).
    answers:
      counts:
        label: counts
        kind: matrix
        marks: 2
        valid: is_whole(counts) and between(counts, 0, days)
        mistakes:
          - value: '[[counts[i][j] + (1 if i == last and j == 0 else 0) for j in [0, 1]] for i in [0, 1]]'
            say: There is one step too many. The last day has no tomorrow.
          - value: '[[counts[i][j] + (1 if i == last and j == 1 else 0) for j in [0, 1]] for i in [0, 1]]'
            say: There is one step too many. The last day has no tomorrow.
          - value: transpose(counts)
            when: counts[0][1] != counts[1][0]
            say: The rows and columns are exchanged. Rows are for today.
      components:
        ask: Identify the model's (i) distribution for the response, (ii) linear predictor and (iii) link function.
        kind: list
        marks: 2
        options:
          bernoulli: Bernoulli
          poisson: Poisson
          normal: Normal
          today: $\beta_0 + \beta_1 z_i$
          day: $\beta_0 + \beta_1 i$
          logit: $u \mapsto \ln(u/(1 - u))$
          expit: $u \mapsto 1/(1 + e^{-u})$
        value: '[bernoulli, today, logit]'
        mistakes:
          - value: '[bernoulli, today, expit]'
            say: That function turns the linear predictor into the mean. The link goes the other way.
    solution: |
      The last day has no tomorrow, so << days >> days give << days - 1 >> steps.
      << table([[*row, sum(row)] for row in counts], ["", "tomorrow 0", "tomorrow 1", "total"], ["today 0", "today 1"]) >>
      Given today's value, $y_i$ is 0 or 1, so it is Bernoulli. The logit link, $u \mapsto \ln(u/(1 - u))$, takes its mean to the linear predictor $\beta_0 + \beta_1 z_i$.
    open:
      then: |
        State the model's response distribution, linear predictor and link function.
  - answers:
      score_terms:
        labels: [[dl/db0, b0], [dl/db1, b1]]
        ask: |
          One step has predictor $z$, response $y$ and probability $p$ that the response is 1. In terms of these, find its contributions to the derivatives
          $\partial\ell/\partial\beta_0$ and $\partial\ell/\partial\beta_1$ of the log-likelihood, in that order.
        label: one step
        marks: 2
      score:
        labels: [[dl/db0, b0], [dl/db1, b1]]
        ask: |
          Let $p_0$ and $p_1$ (type `p0` and `p1`) be the probabilities of a 1 tomorrow when today is 0 and when it is 1. Use (a) to write the two derivatives for the whole series in terms of them.
        label: whole series
        marks: 2
    solution: |
      With $\eta = \beta_0 + \beta_1 z$, a step from $z$ to $y$ adds $y\eta - \ln(1 + e^\eta)$ to $\ell$. Its derivative in $\eta$ is $y - p$, where $p$ is the probability of a 1, so the contributions are $y - p$ and $z(y - p)$. Every step
      counts in the first sum, but only those from a 1 count in the second:
      $$\frac{\partial\ell}{\partial\beta_0} = (<< counts[0][1] >> - << totals[0] >>p_0) + (<< counts[1][1] >> - << totals[1] >>p_1), \qquad
      \frac{\partial\ell}{\partial\beta_1} = << counts[1][1] >> - << totals[1] >>p_1.$$
    open: |
      Derive the score, $\partial\ell/\partial\beta_0$ and $\partial\ell/\partial\beta_1$. Using (a), write it in terms of $p_0$ and $p_1$, the probabilities of a 1 tomorrow
      when today is 0 and when it is 1.
  - ask: Solve the score equations from (b) for the two probabilities, and then find the coefficients exactly.
    answers:
      fitted0:
        label: $\hat p_0$
        valid: 0 < fitted0 < 1
        mistakes:
          - value: counts[0][1]/(totals[0] + 1)
            when: last == 0
            say: That counts the last day among the days that start a step, but it has no tomorrow.
      fitted1:
        label: $\hat p_1$
        valid: 0 < fitted1 < 1
        mistakes:
          - value: counts[1][1]/(totals[1] + 1)
            when: last == 1
            say: That counts the last day among the days that start a step, but it has no tomorrow.
      intercept:
        label: $\hat\beta_0$
        valid: -oo < intercept < oo
      slope:
        label: $\hat\beta_1$
        mistakes:
          - value: logit(fitted1)
            say: That is the log odds after a 1, which is $\beta_0 + \beta_1$.
    solution: |
      The second equation gives $\hat p_1 = << fitted1 >>$, and the first then gives $\hat p_0 = << fitted0 >>$. The odds are $<< odds(fitted0) >>$ after a 0 and $<< odds(fitted1) >>$
      after a 1. So $\hat\beta_0 = \operatorname{logit}\hat p_0 = << intercept >>$ and $\hat\beta_1 = \operatorname{logit}\hat p_1 - \operatorname{logit}\hat p_0 = << slope >>$. The slope is
      positive: in this series a 1 is more likely after a 1 than after a 0.
    open: {}
  - ask: From (c), estimate the probability of a 1 on day << days + 1 >>, and on day << days + 2 >>.
    answers:
      forecast:
        label: day << days + 1 >>
        labels: [probability]
        valid: 0 < forecast < 1
        mistakes:
          - value: mean(series)
            say: That is the share of 1s in the whole series. The forecast should use the latest value.
          - value: fitted0 if last == 1 else fitted1
            say: That is the forecast after the other value. Look at how the series ends.
      later_forecast:
        label: day << days + 2 >>
        labels: [probability]
        mistakes:
          - value: forecast*fitted1
            say: That needs a 1 on both days. The day between could also be a 0.
    solution: |
      Only the latest value matters, and it is << last >>, so the forecast for day << days + 1 >> is $\hat p_{<< last >>} = << forecast >>$. For day << days + 2 >>, average over the two values that the day between
      can take: $<< forecast >> \times << fitted1 >> + << 1 - forecast >> \times << fitted0 >> = << later_forecast >>$.
    open: {}
  - answers:
      why:
        ask: |
          Explain why the probabilities in (c) can be found before the coefficients, but could not be if the predictor took three different values.
        rubric:
          - The predictor takes two values and the model has two coefficients, so any two probabilities strictly between 0 and 1 come from exactly one pair of coefficients.
          - With three values the three logits must lie on a line, so the probabilities cannot be chosen separately.
    solution: |
      The predictor takes two values and there are two coefficients. A line can be drawn through any two logits, so $(p_0, p_1)$ is just another way to write $(\beta_0, \beta_1)$, and each
      probability is free to match its own proportion. With three values there would be three probabilities but only two score equations. Their logits would have to lie on a line, and the
      equations would in general need solving by iteration.
    open: |
      Explain why the probabilities in (c) can be found before the coefficients, but could not be if the predictor took three different values.

examples:
  - given:
      series: [0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0]
    expect:
      counts: [[4, 2], [2, 2]]
      fitted0: 1/3
      fitted1: 1/2
      intercept: -ln(2)
      slope: ln(2)
      forecast: 1/3
      later_forecast: 7/18
