title: Three measures of association
style: computation
minutes: 9
topics: [odds ratio, relative risk, risk difference]

stories:
  - {rate: rare, data: Road accident records classify drivers by seat belt use and injury, r1: No belt, r2: Belt, c1: Fatal, c2: Not fatal,
     event: a fatal injury, g1: drivers without a belt, g2: drivers with a belt}
  - {rate: common, data: A trial compares two treatments for back pain, r1: Exercise, r2: Massage, c1: Recovered, c2: Not recovered,
     event: recovery, g1: patients given exercises, g2: patients given massage}
  - {rate: common, data: A nursery raises cuttings in two kinds of compost, r1: Bark, r2: Coir, c1: Rooted, c2: Not rooted,
     event: rooting, g1: cuttings in bark, g2: cuttings in coir}
  - {rate: low, data: A charity sends its appeal in two forms, r1: Letter, r2: Email, c1: Replied, c2: No reply,
     event: a reply, g1: people sent a letter, g2: people sent an email}
  - {rate: rare, data: A courier classifies a month's parcels by packing and condition, r1: Bag, r2: Box, c1: Damaged, c2: Intact,
     event: damage, g1: parcels in bags, g2: parcels in boxes}
sample:
  plausible_odds: '[1/12, 1/9, 1/7, 1/6, 1/5, 1/4, 1/3] if story.rate == "low" else [1/3, 2/5, 1/2, 2/3, 3/4, 1, 4/3, 3/2, 2, 5/2, 3, 4]'
  two_odds: subset(plausible_odds, 2)
  small: '[[numerator(w), denominator(w)]*integer(4, 15) for w in two_odds]'
  # A belt or a box protects, so the second row's risk is always the lower.
  large: '[[integer(180, 480), integer(4000, 9000)], [integer(90, 300), integer(30000, 60000)]]'
given:
  counts: large if story.rate == "rare" else small
require:
  - story.rate == "rare" or between(two_odds[0]/two_odds[1], 1/7, 7)
  - margin(counts, 0) != margin(counts, 1) and counts[0][1] != counts[1][1]
solve:
  sizes: margin(counts, 0)
  events: '[row[0] for row in counts]'
  risks: events/sizes
  difference: risks[0] - risks[1]
  rr: risks[0]/risks[1]
  theta: odds(risks[0])/odds(risks[1])
  rearranged: '[1/theta, theta]'

text: |
  << story.data >>.
  << table(counts, [story.c1, story.c2], [story.r1, story.r2]) >>
  The event is << story.event >>. Every comparison sets the first row against the second, which is the reference. Work from the counts, and round only at the end.
parts:
  - ask: Estimate the risk (the probability of the event) in each row, the difference of the risks and the relative risk.
    answers:
      risks:
        label: risks
        labels: [["<< story.r1 >>", "<< story.g1 >>", row 1, p1], ["<< story.r2 >>", "<< story.g2 >>", row 2, p2]]
        dp: 4
        valid: between(risks, 0, 1)
        mistakes:
          - value: events/sum(events)
            say: Those are shares of the first column. A risk divides the events in a row by that row's total.
          - value: odds(risks)
            say: Those are odds. A risk divides by the whole row's total.
      difference:
        label: difference
        dp: 4
        mistakes:
          - value: -difference
            say: The subtraction is the wrong way round. The second row is the reference.
      rr:
        label: RR
        dp: 2
        mistakes:
          - value: 1/rr
            say: The ratio is upside down. The reference row goes underneath.
    open:
      then: Give the relative risk to 2 decimal places and the others to 4.
    solution: |
      Divide the events in each row by the row's total: $p_1 = << frac(events[0], sizes[0]) >> << approx(risks[0], 4) >>$ and
      $p_2 = << frac(events[1], sizes[1]) >> << approx(risks[1], 4) >>$. From the unrounded risks, the difference is $p_1 - p_2 << approx(difference, 4) >>$ and
      $$\text{RR} = \frac{<< events[0] >>/<< sizes[0] >>}{<< events[1] >>/<< sizes[1] >>} << approx(rr, 2) >>.$$
  - ask: Find the sample odds ratio, $\theta$.
    answers:
      theta:
        label: $\theta$
        dp: 2
        valid: theta > 0
        mistakes:
          - value: rr
            say: That is the ratio of the risks. Odds divide the events by the non-events.
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
    open: Find the sample odds ratio $\theta$, to 2 decimal places.
    solution: |
      The odds are $<< frac(*counts[0]) >>$ and $<< frac(*counts[1]) >>$, so
      $$\theta = \frac{<< counts[0][0] >> \times << counts[1][1] >>}{<< counts[0][1] >> \times << counts[1][0] >>} << approx(theta, 2) >>.$$
      <% if max(risks) < 0.11 %>It is near the relative risk because the event is uncommon in both rows.<% else %>It lies further from 1 than the relative risk does.<% endif %>
  - ask: Which statement about this sample does $\theta$ in (b) support?
    answers:
      reading:
        options:
          right: The odds of << story.event >> for << story.g1 >> are $\theta$ times those for << story.g2 >>.
          chance: The chance of << story.event >> for << story.g1 >> is $\theta$ times that for << story.g2 >>.
          backwards: The odds of << story.event >> for << story.g2 >> are $\theta$ times those for << story.g1 >>.
          number: There are $\theta$ times as many events among << story.g1 >> as among << story.g2 >>.
        value: right
        mistakes:
          - value: chance
            say: That describes the relative risk.
          - value: backwards
            say: Check which row is the reference.
    open: Interpret $\theta$ from (b) in one sentence.
    solution: |
      In this sample, the odds of << story.event >> for << story.g1 >> are $\theta << approx(theta, 2) >>$ times those for << story.g2 >>.
      It compares odds, not chances or counts.
  - ask: What does the odds ratio in (b) become if the two rows are swapped? And if instead the original table is transposed?
    answers:
      rearranged:
        label: swapped, transposed
        dp: 2
        mistakes:
          - value: '[1/theta, 1/theta]'
            say: Write out the transposed table, and see which cells its cross-products pair up.
          - value: '[-theta, theta]'
            say: It is the log odds ratio that changes sign. An odds ratio cannot be negative.
    open:
      then: Give 2 decimal places.
    solution: |
      For rows $(a, b)$ and $(c, d)$, $\theta = ad/(bc)$. Swapping the rows gives $cb/(da) = 1/\theta << approx(1/theta, 2) >>$. Transposing only exchanges
      $b$ and $c$, so it leaves $\theta << approx(theta, 2) >>$: the odds ratio does not depend on which variable is treated as the response.

examples:
  - given:
      counts: [[433, 8049], [570, 554883]]
    expect:
      theta: 52.37
      risks: [0.05105, 0.00103]
      difference: 0.05002
      rr: 49.75
  - story: 2
    given:
      counts: [[50, 20], [30, 40]]
    expect:
      theta: 10/3
      risks: [5/7, 3/7]
      difference: 2/7
      rr: 5/3
      rearranged: [3/10, 10/3]
