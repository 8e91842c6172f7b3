title: Reading a headline
style: concept
minutes: 6
topics: [relative risk, odds ratio]

stories:
  - {g1: night workers, g2: day workers, first: report poor sleep, second: join a sports club, way: less}
  - {g1: cyclists, g2: drivers, first: be injured on the way to work, second: be overweight, way: less}
  - {g1: renters, g2: home owners, first: move within a year, second: insure their belongings, way: less}
  - {g1: online students, g2: campus students, first: have a full-time job, second: take a year out, way: more}
  - {g1: new drivers, g2: experienced drivers, first: make an insurance claim, second: be stopped for speeding, way: more}
  - {g1: dog owners, g2: other adults, first: walk for an hour a day, second: know their neighbours by name, way: more}
given:
  k: integer(12, 30)/10
  q: pick(set(seq(5, 80, 5)) - {50})/100
  less: story.way == "less"
solve:
  change: -q if less else q
  stated: 1 + change
  exchanged: 1/stated

parts:
  - ask: A headline says, "<< capital(story.g1) >> are $<< dec(k) >>$ times as likely as << story.g2 >> to << story.first >>."
    answers:
      measure:
        ask: Taken at its word, which measure does it state?
        options: {risk: A relative risk, odds: An odds ratio, gap: A difference of proportions, log: A log odds ratio}
        value: risk
        mistakes:
          - value: odds
            say: Ask what quantity says how *likely* an event is.
      doubt:
        ask: Explain why the original study might have found something different.
        rubric:
          - Reports use "likely" loosely, so the study's figure may have been an odds ratio.
    open:
      then: Taken at its word, which measure of association does it state? Why might the original study have found something different?
    solution: |
      How likely an event is means its probability, so the headline states a ratio of probabilities: a relative risk of $<< dec(k) >>$. But
      many studies estimate odds ratios, and reports often describe those in the same words. The two are close only if the event is rare
      in both groups or the association is weak.
  - ask: |
      The article adds that << story.g1 >> are << percent(q) >> << "less" if less else "more" >> likely than << story.g2 >> to << story.second >>.
      Express this as a value of the measure in (a), with << story.g2 >> as the reference group.
    answers:
      stated:
        label: value
        valid: stated > 0
        mistakes:
          - value: q
            say: That is the size of the change, as a share of the reference probability. Compare the two probabilities themselves.
          - value: 1 - change
            say: The change goes in the wrong direction.
    open: {}
    solution: |
      If the probability for << story.g2 >> is $p$, that for << story.g1 >> is $p << "-" if less else "+" >> << dec(q) >>p = << dec(stated) >>p$. The relative
      risk is $<< dec(stated) >>$.
  - ask: Give the value for the statement in (b) when << story.g1 >> are the reference group instead.
    answers:
      exchanged:
        label: value
        mistakes:
          - value: 1 - change
            say: The same percentage does not apply in reverse, because it is now a percentage of a different baseline.
          - value: -stated
            say: A ratio of probabilities cannot be negative. It is its logarithm that changes sign.
    open: {}
    solution: |
      Exchanging the groups turns the ratio over: $1 \div << dec(stated) >> = << exchanged >>$. So, to the nearest whole per cent, << story.g2 >> are
      << percent(abs(exchanged - 1), 0) >> << "more" if less else "less" >> likely to << story.second >>. The percentage is now taken of a different baseline.

examples:
  - given: {k: 1.7, q: 0.45, less: true}
    expect: {measure: risk, stated: 11/20, exchanged: 20/11}
