title: Screening cases by leverage
style: computation
minutes: 8
topics: [leverage, diagnostics]

stories:
  - {event: a wound heals within a month, cases: patients}
  - {event: a firm survives its first year, cases: firms}
  - {event: a nest produces young, cases: nests}
  - {event: a weld passes inspection, cases: welds}
sample:
  size: pick(20, 25, 40, 50, 100)
  width: integer(1, min(5, size/5 - 1))
  high: integer(1, 3)
  # Leverages as percentages of their mean, each with a residual. One case has a large residual and little leverage.
  usual(): pick(1, -1)*integer(3, 15)/10
  rows: >-
    shuffle([*[(integer(220, 340), usual()) for i in range(high)], (integer(120, 180), usual()),
    (integer(30, 90), pick(1, -1)*integer(22, 29)/10), *[(integer(30, 110), usual()) for i in range(4 - high)]])
  unit: (width + 1)/size/100
given:
  n: size
  k: width
  cases: sorted(subset(seq(1, n - 1), 6))
  leverages: '[round(row[0]*unit, 3) for row in rows]'
  residuals: '[row[1] for row in rows]'
  others: k + 1 - sum(leverages) - round(integer(40, 260)*unit, 3)
require:
  - others > (n - 7)*40*unit
solve:
  h_bar: (k + 1)/n
  cut: 2*h_bar
  above(c): '{case for case, h in zip(cases, leverages) if h > c}'
  flagged: above(cut)
  lost: n*h_bar - sum(leverages) - others
  places: 3 if is_whole(1000*leverages) else 4

text: |
  A logistic regression for whether << story.event >> is fitted to << n >> << story.cases >>. It has an intercept and
  << word(k) >> other coefficient<< "" if k == 1 else "s" >>. Here are the diagnostics for six of the cases.
  << table([dec(leverages, places), dec(residuals, 1)], ["case", *cases], ["leverage", "Pearson residual"]) >>
parts:
  - ask: Find the mean leverage of all << n >> cases, and the usual cut-off of twice that mean.
    open: {}
    answers:
      h_bar:
        label: mean
        valid: 0 < h_bar < 1
        mistakes:
          - value: k/n
            say: The intercept is a fitted coefficient too, and must be counted.
          - value: mean(leverages)
            say: That averages only the six cases shown. The total over all cases is fixed by the size of the model.
      cut:
        label: cut-off
        valid: 0 < cut < 1
        mistakes:
          - value: h_bar
            say: That is the mean itself. It has still to be doubled.
    solution: |
      The leverages are the diagonal of the hat matrix, a projection whose trace is the number of coefficients. With the intercept that is << k + 1 >>. So the
      mean is $<< k + 1 >>/<< n >> = << dec(h_bar) >>$, and the cut-off is $<< dec(cut) >>$.
  - ask: Which of the six cases have high leverage, by the rule in (a)?<% if boxed %> Give their case numbers.<% endif %>
    open: {}
    answers:
      flagged:
        label: cases
        mistakes:
          - value: above(h_bar)
            when: above(h_bar) != flagged
            say: Those are above the mean. The cut-off is twice the mean.
          - value: '{case for case, r in zip(cases, residuals) if abs(r) > 2}'
            say: A large residual marks a surprising outcome. Leverage is a different thing, the pull that a case has on its own fitted value.
          - value: flagged | {case for case, r in zip(cases, residuals) if abs(r) > 2}
            say: A large residual does not give a case high leverage. Judge by the leverages alone.
    solution: |
      The leverage exceeds << dec(cut) >> for case<< "s" if len(flagged) > 1 else "" >> << listing(flagged) >>. The residuals play no part. Leverage measures how
      strongly a case can pull the fit towards itself, and a residual measures how far its outcome is from the fit. A case can have either without the other.
  - ask: |
      The leverage of case << n >> has been lost. Apart from it and the six shown, the other << n - 7 >> leverages add up to << dec(others, places) >>.
      Use (a) to recover it.
    open: {}
    answers:
      lost:
        label: leverage
        mistakes:
          - value: lost - 1
            say: A leverage cannot be negative. The total counts the intercept as well.
          - value: lost + sum(leverages)
            say: The six leverages in the table must be subtracted too.
    solution: |
      All << n >> leverages add up to << k + 1 >>, and the six shown add up to << dec(sum(leverages), places) >>. That leaves
      $<< k + 1 >> - << dec(sum(leverages), places) >> - << dec(others, places) >> = << dec(lost, places) >>$.
  - ask: |
      With high-leverage cases present, the Wald test of one coefficient and the test by difference in deviance disagree. Which is the better guide?
    open:
      then: Say why.
    answers:
      preference:
        options:
          deviance: The deviance test, as it refits the model without that coefficient.
          wald: The Wald test, as its standard error already allows for leverage.
          smaller: Whichever has the smaller p-value, as it has more power.
          neither: Neither, as the two tests have different null hypotheses.
        value: deviance
        mistakes:
          - value: wald
            say: The Wald test treats the log-likelihood as a parabola, and the disagreement shows that it is not one.
          - value: smaller
            say: Choosing a test by its result makes false positives more frequent than the stated level.
    solution: |
      Both test whether the coefficient is 0. The Wald test replaces the log-likelihood by a parabola fitted at its peak, which can be a poor likeness when a few
      cases dominate. The deviance test refits the model and compares the actual heights, so prefer it. It is also wise to refit without the flagged cases.

examples:
  # One binary predictor with groups of 4 and 16: each case's leverage is 1 over the size of its group.
  - given:
      n: 20
      k: 1
      cases: [2, 3, 7, 11, 14, 18]
      leverages: [1/4, 1/4, 1/16, 1/16, 1/16, 1/16]
      residuals: [1, -1, -0.4, 2.6, -0.4, -0.4]
      others: 19/16
    expect: {h_bar: 1/10, cut: 1/5, flagged: '{2, 3}', lost: 1/16}
