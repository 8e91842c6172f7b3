title: Equal steps in the odds
style: computation
minutes: 14
topics: [odds, odds ratio, coefficients]

symbols: {x: real, beta0: real, beta1: real}
stories:
  - {up: a larva dies, down: a larva survives, predictor: the dose of insecticide}
  - {up: a visitor buys something, down: a visitor buys nothing, predictor: the number of products viewed}
  - {up: a patient is readmitted, down: a patient avoids readmission, predictor: a frailty score}
  - {up: a weld cracks, down: a weld holds, predictor: the load setting}
sample:
  factor: pick(2, 3, 4, 5, 3/2)^pick(1, -1)
  before: integer(1, 3)
given:
  r: factor
  m: integer(before, 5)
  first: m - before
  d: pick(2, 3, 4)
  # The three changes are the two that touch x = m and one further out.
  skip: pick({0, 1} & {before - 1, before - 2})
solve:
  slope: ln(r)
  intercept: -m*ln(r)
  xs: seq(first, first + 4)
  odds: exp(slope*(xs - m))
  probabilities: probability(odds)
  ratio: odds[1]/odds[0]
  ratio_d: ratio^d
  changes: differences(probabilities[skip:skip + 4])
notation:
  w(x): e^(beta0 + beta1*x)
  p: expit(beta0 + beta1*x)

text: |
  The probability $p$ that << story.up if r > 1 else story.down >> depends on << story.predictor >>, $x$, through
  $\operatorname{logit} p = << intercept >> + << slope >>x$.
parts:
  - ask: Find the odds and the probability at $x = << xs >>$.
    answers:
      odds:
        label: odds
        marks: 2
        valid: between(odds, 0, oo)
        mistakes:
          - value: slope*(xs - m)
            say: Those are the log odds. Exponentiate them.
      probabilities:
        label: $p$
        marks: 2
        valid: between(probabilities, 0, 1)
        mistakes:
          - value: odds
            say: Those are the odds. The probability is $\text{odds}/(1 + \text{odds})$.
    open: {}
    solution: |
      The logit is $<< slope >>(<< x - m >>)$, so the odds are $<< r >>^{<< x - m >>}$, and $p = \text{odds}/(1 + \text{odds})$.
      << table([odds, probabilities], [tex("x"), *xs], ["odds", tex("p")]) >>
  - ask: Find the odds ratio for an increase in $x$ of 1, and of << d >>.
    answers:
      ratio:
        label: step of 1
        labels: [odds ratio]
        valid: ratio > 0
        mistakes:
          - value: slope
            say: That is the coefficient, which is the logarithm of the odds ratio.
      ratio_d:
        label: step of << d >>
        labels: [odds ratio]
        mistakes:
          - value: d*ratio
            say: Each step multiplies the odds, so several steps give a power of the ratio, not a multiple of it.
      anywhere:
        ask: |
          Let $w(x)$ be the odds when $\operatorname{logit} p = \beta_0 + \beta_1 x$. Show that the starting point does not
          matter, by a chain from $w(x + 1)/w(x)$ to an expression without $x$.
        marks: 2
        hint: steps joined by =; type beta0 and beta1
        chain: w(x + 1)/w(x) = e^(beta0 + beta1*(x + 1))/e^(beta0 + beta1*x) = e^beta1
        milestones:
          - - e^(beta0 + beta1*(x + 1))/e^(beta0 + beta1*x)
            - e^(beta0 + beta1*x + beta1)/e^(beta0 + beta1*x)
            - e^(beta0 + beta1*x)*e^beta1/e^(beta0 + beta1*x)
            - e^beta0*e^(beta1*x)*e^beta1/(e^beta0*e^(beta1*x))
            - e^beta0*e^(beta1*(x + 1))/(e^beta0*e^(beta1*x))
            - e^(beta0 + beta1*(x + 1) - (beta0 + beta1*x))
            - e^(beta0 + beta1*(x + 1) - beta0 - beta1*x)
            - e^(beta0 + beta1*x + beta1 - beta0 - beta1*x)
            - w(x)*e^beta1/w(x)
            - ln(w(x + 1)) - ln(w(x)) = beta0 + beta1*(x + 1) - (beta0 + beta1*x)
            - ln(w(x + 1)/w(x)) = beta0 + beta1*(x + 1) - (beta0 + beta1*x)
            - w(x + 1) = e^(beta0 + beta1*x)*e^beta1
    open: |
      Find the odds ratio for an increase in $x$ of 1, and of << d >>. Prove that the starting value of $x$ does not matter.
    solution: |
      Write the odds as $w(x) = e^{\beta_0 + \beta_1 x}$. Wherever $x$ starts,
      $$\frac{w(x + 1)}{w(x)} = \frac{e^{\beta_0 + \beta_1(x + 1)}}{e^{\beta_0 + \beta_1 x}} = e^{\beta_1}.$$
      Here $e^{\beta_1} = << ratio >>$. Taking << word(d) >> such steps multiplies the odds by $<< ratio >>^{<< d >>} = << ratio_d >>$.
  - ask: |
      From (a), find the change in $p$, with its sign, as $x$ goes from
      << listing([text(start, " to ", start + 1) for start in xs[skip:skip + 3]]) >>.
    answers:
      changes:
        label: changes
        marks: 2
      reconcile:
        ask: Reconcile these changes with (b), and explain their pattern.
        rubric:
          - It is the odds that change by a constant factor, and the probability is not a linear function of the log odds.
          - The steps in probability mirror each other about $\frac12$ and shrink towards 0 and 1.
    open:
      then: |
        Reconcile these changes with (b), and explain their pattern.
    solution: |
      The changes are
      <% for i in range(3) %>
      $<< probabilities[skip + i + 1] >> - << probabilities[skip + i] >> = << changes[i] >>$<< [",", " and", "."][i] >>
      <% endfor %>
      Every step multiplies the *odds* by $<< ratio >>$, but $p$ is an S-shaped function of the log odds. The two steps that touch
      $p = \frac12$, at $x = << m >>$, are mirror images and so are equal. The step further out is smaller in size, because the
      curve flattens towards 0 and 1.

examples:
  - given: {r: 3, m: 2, first: 0, d: 2, skip: 1}
    expect:
      odds: [1/9, 1/3, 1, 3, 9]
      probabilities: [1/10, 1/4, 1/2, 3/4, 9/10]
      ratio: 3
      ratio_d: 9
      changes: [1/4, 1/4, 3/20]
