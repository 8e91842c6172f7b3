title: Two outcomes of one exposure
style: computation
minutes: 9
topics: [risk difference, relative risk, odds ratio]

stories:
  - {what: dying of each of two causes, exposed: smokers, unexposed: non-smokers, exposure: smoking, rare: lung cancer, common: heart disease}
  - {what: developing each of two conditions, exposed: quarry workers, unexposed: office workers, exposure: quarry work, rare: lung fibrosis, common: bronchitis}
  - {what: developing each of two faults, exposed: coastal pylons, unexposed: inland pylons, exposure: a coastal site, rare: severe corrosion, common: insulator failure}
  - {what: making each of two kinds of claim, exposed: thatched houses, unexposed: tiled houses, exposure: thatch, rare: fire, common: storm damage}
sample:
  low: integer(6, 24, 2)
  high: integer(300, 800)
  rare_pair: '[low*integer(10, 40)/2, low]'
  common_pair: '[round(high*integer(120, 200)/100), high]'
given:
  rare_first: pick(true, false)
  rates: ([rare_pair, common_pair] if rare_first else [common_pair, rare_pair])/100000
  people: pick(100000, 200000, 300000, 500000)
require:
  - common_pair[0] - high > 1.3*(rare_pair[0] - low)
solve:
  outcomes: '[story.rare, story.common] if rare_first else [story.common, story.rare]'
  p1: transpose(rates)[0]
  p2: transpose(rates)[1]
  gaps: p1 - p2
  rrs: p1/p2
  ors: odds(p1)/odds(p2)
  by_ratio: 0 if rrs[0] > rrs[1] else 1
  by_gap: 0 if gaps[0] > gaps[1] else 1
  avoided: people*gaps[by_gap]

text: |
  A long study of << story.exposed >> and << story.unexposed >> estimates the yearly probability of << story.what >>.
  << table(dec(rates, 5), [capital(story.exposed), capital(story.unexposed)], [capital(name) for name in outcomes]) >>
  The reference group is << story.unexposed >>.<% if boxed %> In each list give << outcomes[0] >> first.<% endif %>
parts:
  - ask: Find the difference in risk for each outcome.
    answers:
      gaps:
        label: differences
        labels: ["<< outcomes[0] >>", "<< outcomes[1] >>"]
        dp: 5
        marks: 2
        valid: between(gaps, 0, 1)
        mistakes:
          - value: -gaps
            say: The subtraction is the wrong way round. Take the reference group's risk from the other's.
    open: {}
    solution: |
      For << outcomes[0] >>, $<< dec(p1[0], 5) >> - << dec(p2[0], 5) >> = << dec(gaps[0], 5) >>$. For << outcomes[1] >>,
      $<< dec(p1[1], 5) >> - << dec(p2[1], 5) >> = << dec(gaps[1], 5) >>$.
  - ask: Find the relative risk and the odds ratio for each outcome. The odds are tiny, so do not round them.
    answers:
      rrs:
        label: relative risks
        labels: ["<< outcomes[0] >>", "<< outcomes[1] >>"]
        marks: 2
        dp: 2
        valid: between(rrs, 0, oo)
      ors:
        label: odds ratios
        labels: ["<< outcomes[0] >>", "<< outcomes[1] >>"]
        marks: 2
        dp: 2
        mistakes:
          - value: rrs
            say: Those are the relative risks. The odds ratios are close to them, but not the same.
          - value: rrs*(1 - 10*p2)/(1 - 10*p1)
            say: A decimal place has slipped in $1 - p$. Check that each $p$ and its $1 - p$ add up to 1.
    open: Find the relative risk and the odds ratio for each outcome, to 2 decimal places. Why are they so close?
    solution: |
      The relative risk divides the probabilities, and the odds ratio divides the odds $p/(1 - p)$.
      <% for i in range(2) %>For << outcomes[i] >>,
      $$\text{RR} = \frac{<< dec(p1[i], 5) >>}{<< dec(p2[i], 5) >>} << approx(rrs[i], 2) >>, \qquad
      \text{OR} = \frac{<< dec(p1[i], 5) >>/<< dec(1 - p1[i], 5) >>}{<< dec(p2[i], 5) >>/<< dec(1 - p2[i], 5) >>} << approx(ors[i], 2) >>.$$
      <% endfor %>Each odds ratio is near its relative risk only because the outcomes are rare, so that every $1 - p$ is nearly 1.
  - ask: Using (a) and (b), for which outcome does << story.exposure >> go with the greater proportional rise in risk?
    answers:
      proportional:
        options: {first: '<< capital(outcomes[0]) >>', second: '<< capital(outcomes[1]) >>'}
        value: first if by_ratio == 0 else second
        mistakes:
          - value: first if by_gap == 0 else second
            say: That outcome has the larger difference. A proportional rise compares the risk with its own baseline.
    open: {}
    solution: |
      A proportional rise is measured by the relative risk. It is $<< dec(rrs[by_ratio], 2) >>$ for << outcomes[by_ratio] >>, against only
      $<< dec(rrs[by_gap], 2) >>$ for << outcomes[by_gap] >>.
  - ask: |
      Suppose that both associations are causal, and that << story.exposed >> could be given the risks of << story.unexposed >>. Using (a) and (b),
      for which outcome would more cases be avoided? How many would that be each year among $<< people >>$ << story.exposed >>?
    answers:
      more_cases:
        options: {first: '<< capital(outcomes[0]) >>', second: '<< capital(outcomes[1]) >>'}
        value: first if by_gap == 0 else second
        mistakes:
          - value: first if by_ratio == 0 else second
            say: That outcome has the larger ratio, but a large multiple of a tiny risk can still be few cases.
      avoided:
        label: cases a year
        mistakes:
          - value: people*gaps[by_ratio]
            say: That is the number for the outcome with the larger ratio. Work out the other outcome's too.
          - value: people*p1[by_gap]
            say: That counts all the cases in the group. Some would occur even at the reference group's risk.
    open: {}
    solution: |
      The number avoided is the group's size times the difference in risk. For << outcomes[by_gap] >> it is
      $<< people >> \times << dec(gaps[by_gap], 5) >> = << avoided >>$ a year, against $<< people*gaps[by_ratio] >>$ for << outcomes[by_ratio] >>.
      The two measures rank the outcomes differently because << outcomes[by_gap] >> is far more common to begin with. Without the causal
      assumption these figures would only describe the groups, and would not predict the effect of a change.

examples:
  - given:
      rare_first: true
      rates: [[0.00140, 0.00010], [0.00669, 0.00413]]
      people: 100000
    expect:
      gaps: [0.00130, 0.00256]
      rrs: [14, 1.620]
      ors: [14.02, 1.62]
      proportional: first
      more_cases: second
      avoided: 256
