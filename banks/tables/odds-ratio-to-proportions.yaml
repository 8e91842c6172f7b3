title: A press release to check
style: critique
minutes: 8
topics: [odds ratio, relative risk]

stories:
  - {event: surviving a shipwreck, g1: women, g2: men}
  - {event: passing a driving test, g1: learners who took lessons, g2: self-taught learners}
  - {event: renewing a subscription, g1: daily readers, g2: occasional readers}
  - {event: surviving the winter, g1: insulated hives, g2: bare hives}
sample:
  second_odds: pick(1/8, 1/7, 1/6, 1/5, 1/4, 2/7, 3/10, 1/3, 2/5, 1/2, 3/5, 2/3, 3/4, 4/5, 1)
  # In steps of this size, the odds and the odds ratio both have one decimal place at most.
  step: numerator(second_odds)/10
given:
  w: step*integer(ceil(1/step), floor(min(6, 20*second_odds)/step))
  theta: w/second_odds
require:
  - theta/ratio >= 3/2 and ratio != theta - 1
solve:
  p1: probability(w)
  p2: probability(odds(p1)/theta)
  ratio: p1/p2

text: |
  A study of << story.event >> finds an odds ratio of $<< dec(theta) >>$ for << story.g1 >> against << story.g2 >>. Its press release says,
  "The probability of << story.event >> was $<< dec(theta) >>$ times as high for << story.g1 >> as for << story.g2 >>."
parts:
  - ask: What is wrong with that sentence?
    answers:
      judgement:
        options:
          odds: It names the wrong quantity. The ratio $p/(1 - p)$ was $<< dec(theta) >>$ times as high.
          groups: It has the groups backwards. The probability was higher for << story.g2 >>.
          excess: It forgets to subtract 1. The probability was $<< dec(theta - 1) >>$ times as high.
          points: It mistakes a difference for a ratio. The probability was $<< dec(theta) >>$ percentage points higher.
        value: odds
        mistakes:
          - value: excess
            say: Subtracting 1 gives a proportional rise, but of the same quantity. Ask which quantity the study compared.
    open: Name the error precisely, and correct the sentence.
    solution: |
      The sentence reads an odds ratio as a relative risk. It should say that the *odds* of << story.event >>, $p/(1 - p)$, were
      $<< dec(theta) >>$ times as high for << story.g1 >> as for << story.g2 >>.
  - ask: Which condition would make the press release's figure roughly right?
    answers:
      condition:
        options:
          rare: The event is rare in both groups.
          common: The event is very common in both groups.
          large: Both samples are very large.
          balanced: The two groups are of the same size.
        value: rare
        mistakes:
          - value: large
            say: A larger sample estimates the odds ratio more precisely, but it is still an odds ratio.
    open: When would such a sentence be roughly true, and why?
    solution: |
      With probabilities $p_1$ and $p_2$, $\text{OR} = \text{RR} \times (1 - p_2)/(1 - p_1)$. When the event is rare in both groups the last factor is near 1,
      so the two measures nearly agree. The sample sizes play no part.
  - ask: The odds of << story.event >> for << story.g1 >> were $<< dec(w) >>$. Find the proportion with this outcome in each group.
    answers:
      p1:
        label: << story.g1 >>
        labels: [proportion]
        valid: between(p1, 0, 1)
        mistakes:
          - value: w
            say: Those are the odds. Convert them to a proportion.
      p2:
        label: << story.g2 >>
        labels: [proportion]
        marks: 2
        valid: between(p2, 0, 1)
        mistakes:
          - value: p1/theta
            say: That repeats the press release's error. The odds ratio divides the odds, not the proportion.
          - value: probability(w*theta)
            say: The odds ratio has been applied the wrong way round. This group has the smaller odds.
          - value: w/theta
            say: Those are this group's odds. Convert them to a proportion.
    open: {}
    solution: |
      Odds $w$ correspond to the proportion $w/(1 + w)$. For << story.g1 >> that is $<< dec(w) >> \div << dec(1 + w) >> = << p1 >>$. For
      << story.g2 >> the odds are $<< dec(w) >> \div << dec(theta) >> = << w/theta >>$, so the proportion is $<< w/theta >> \div << 1 + w/theta >> = << p2 >>$.
  - ask: From (c), find the ratio of the probability for << story.g1 >> to that for << story.g2 >>.
    answers:
      ratio:
        label: ratio
        mistakes:
          - value: theta
            say: That is the odds ratio again. Divide the two proportions.
    open: {}
    solution: |
      The relative risk is $<< p1 >> \div << p2 >> = << ratio >> << approx(ratio, 2) >>$, well below $<< dec(theta) >>$. The event is not rare here, so the press
      release overstates the ratio.

examples:
  - given: {theta: 11.4, w: 2.9}
    expect: {p1: 29/39, p2: 29/143, ratio: 11/3}
