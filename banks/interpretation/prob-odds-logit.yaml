title: Probability, odds and logit
style: computation
minutes: 9
topics: [odds, logit]

symbols: {L: real}
stories:
  - {source: A forecaster rates three events for tomorrow, first: Rain, second: Frost, third: Fog, rare: A tornado}
  - {source: A pundit rates three events in a football match, first: A penalty, second: A home win, third: A first-half goal, rare: An abandoned match}
  - {source: An airline rates three events on a flight, first: A delay, second: A full cabin, third: Turbulence, rare: A lightning strike}
  - {source: A warden rates three sightings on a night walk, first: An owl, second: A fox, third: A deer, rare: A wildcat}
sample:
  ratios: subset({u/v for u in seq(1, 9) for v in seq(1, 9)} - {1}, 3)
given:
  p1: probability(ratios[0])
  w2: ratios[1]
  l3: ln(ratios[2])
  N: integer(500, 5000, 100)
require:
  - ratios[0] < 1 < max(ratios)
solve:
  w3: exp(l3)
  missing: '[[odds(p1), logit(p1)], [probability(w2), ln(w2)], [probability(w3), w3]]'
  against: 1/missing[0][0]
  rare_odds: odds(1/N)
  limits: '[0, oo, -oo, oo]'
  complement: -L
  gap: tex("?")

text: << story.source >>, each on a different scale. Odds are in favour of the event unless stated.
parts:
  - ask: |
      Complete the table.<% if boxed %> Give only the missing entries, as three rows of two.<% endif %>
      << table([[p1, gap, gap], [gap, w2, gap], [gap, gap, l3]], ["probability", "odds", "logit"], [story.first, story.second, story.third]) >>
    open: {}
    answers:
      missing:
        label: missing entries
        kind: matrix
        marks: 3
        valid: missing[0][0] > 0
        mistakes:
          - value: '[[1/p1, -ln(p1)], missing[1], missing[2]]'
            say: Odds are not $1/p$. They compare the chance that the event happens with the chance that it does not.
          - value: '[missing[0], [1/w2, ln(w2)], [1/w3, w3]]'
            say: A probability is not the reciprocal of the odds. Solve $w = p/(1 - p)$ for $p$.
          - value: '[[1/odds(p1), -logit(p1)], [1 - probability(w2), ln(w2)], [1 - probability(w3), w3]]'
            say: Those treat the odds as odds against. Odds in favour have the event's own probability on top.
    solution: |
      Odds $w$ say that the event is $w$ times as probable as its complement. So $w = p/(1 - p)$ and $p = w/(1 + w)$, and the logit is $\ln w$.
      In the first row $w = << p1 >> \div << 1 - p1 >> = << odds(p1) >>$. In the second $p = << w2 >> \div << 1 + w2 >> = << probability(w2) >>$.
      In the third, exponentiate the logit to get $w = << w3 >>$, and go on as in the second.
      << table([[probability(w), w, 0 if w == 1 else latex_of(ln(w), approx(ln(w), 3))] for w in [odds(p1), w2, w3]], ["probability", "odds", "logit"],
               [story.first, story.second, story.third]) >>
  - ask: Find the odds against the first event in (a).
    open: Quote the first event in (a) as a bookmaker would, at "$u$ to $v$ against".
    answers:
      against:
        label: odds against
        hint: a fraction, or a ratio u:v
        mistakes:
          - value: odds(p1)
            say: Those are the odds in favour. Odds against put the chance that the event fails first.
          - value: 1/p1
            say: That compares all outcomes with the favourable ones. Compare only the unfavourable ones with them.
    solution: |
      The event fails with probability $<< 1 - p1 >>$ and happens with probability $<< p1 >>$. So the odds against it are $<< against >>$, the reciprocal
      of the odds in favour. A bookmaker would say "<< numerator(against) >> to << denominator(against) >> against".
  - ask: << story.rare >> has probability $p = 1/<< N >>$. Find its odds.
    open:
      then: How do they compare with $p$, and why?
    answers:
      rare_odds:
        label: odds
        valid: rare_odds > 0
        mistakes:
          - value: 1/N
            say: That is the probability itself. Divide it by $1 - p$.
          - value: N - 1
            say: Those are the odds against the event.
          - value: 1/(N + 1)
            say: That converts odds to a probability. Here the probability is given.
      comparison:
        ask: How do the odds of a rare event compare with its probability?
        options: {above: Slightly larger, below: Slightly smaller, equal: Exactly equal, far: Many times larger}
        value: equal if rare_odds == 1/N else below if rare_odds < 1/N else above if rare_odds < 2/N else far
        varies: false
    solution: |
      The odds are $<< 1/N >> \div << 1 - 1/N >> = << rare_odds >>$. Dividing by $1 - p$, which is just below 1, makes them slightly larger than $p$.
      For rare events the two scales nearly agree.
  - open: Find the limits of the odds and of the logit as $p \to 0$ and as $p \to 1$. If an event has logit $L$, what is the logit of its complement?
    answers:
      limits:
        ask: Give the limits of the odds as $p \to 0$ and as $p \to 1$, and then the same two limits of the logit.
        label: limits
        hint: 4 values in order; type inf for ∞
      complement:
        ask: An event has logit $L$. Give the logit of its complement, in terms of $L$.
        label: logit
        mistakes:
          - value: 1 - L
            say: Probabilities of complements add to 1, but logits do not. Write down the odds of the complement first.
          - value: 1/L
            say: It is the odds that are inverted. Take the logarithm of that reciprocal.
    solution: |
      As $p \to 0$ the odds $p/(1 - p)$ tend to 0, so their logarithm tends to $-\infty$. As $p \to 1$ the denominator vanishes, and both
      tend to $\infty$. Passing to the complement inverts the odds, so
      $$\operatorname{logit}(1 - p) = \ln\frac{1 - p}{p} = -\ln\frac{p}{1 - p} = -L.$$
      The logit is antisymmetric about $p = \frac12$, where it is 0.

examples:
  - given: {p1: 1/5, w2: 1.8, l3: -ln(3), N: 1000}
    expect:
      missing: '[[1/4, -ln(4)], [9/14, ln(9/5)], [1/4, 1/3]]'
      against: 4
      rare_odds: 1/999
  - given: {p1: 1/4, w2: 1, l3: ln(2), N: 200}
    expect:
      missing: '[[1/3, -ln(3)], [1/2, 0], [2/3, 2]]'
