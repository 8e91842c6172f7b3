title: What a positive test is worth
style: computation
minutes: 12
topics: [diagnostic tests, bayes' theorem, odds ratio]

symbols: {a: "(0, 1)", f: "(0, 1)", t: "(0, 1)"}
stories:
  - {test: A blood test screens adults for an infection, unit: adult, units: adults, has: infected, lacks: uninfected, most: 0.1}
  - {test: An ultrasound test screens welds for cracks, unit: weld, units: welds, has: cracked, lacks: sound, most: 0.1}
  - {test: A swab test screens batches of food for bacteria, unit: batch, units: batches, has: contaminated, lacks: clean, most: 0.05}
  - {test: An optical test screens banknotes for forgery, unit: note, units: notes, has: forged, lacks: genuine, most: 0.01}
given:
  # These have whole odds, so the odds ratio is whole too.
  sensitivity: pick(0.75, 0.8, 0.9, 0.95, 0.96, 0.98, 0.99)
  specificity: pick(0.8, 0.9, 0.95, 0.96, 0.98, 0.99)
  prevalence: pick([share for share in [*seq(0.001, 0.008, 0.001), 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.1] if share <= number(story.most)])
require:
  - 0.01 < ppv < 1/2
solve:
  conditional: '[[sensitivity, 1 - sensitivity], [1 - specificity, specificity]]'
  hit: sensitivity*prevalence
  alarm: (1 - specificity)*(1 - prevalence)
  ppv: hit/(hit + alarm)
  joint: conditional*[prevalence, 1 - prevalence]
  theta: odds_ratio(joint)
notation:
  J: a*t
  K: f*(1 - t)
  Q: J + K
  PPV: J/Q
  P(positive): Q
  P(<< story.has >>): t
  P(<< story.lacks >>): 1 - t
  P(<< story.has >> and positive): J
  P(positive and << story.has >>): J
  P(<< story.lacks >> and positive): K
  P(positive and << story.lacks >>): K
  P(<< story.has >> | positive): PPV
  P(positive | << story.has >>): a
  P(positive | << story.lacks >>): f

text: |
  << story.test >>. It has sensitivity $a$ and specificity $1 - f$, and a proportion $t$ of << story.units >> are << story.has >>. Its positive predictive
  value, PPV, is the probability that a randomly chosen << story.unit >> that tests positive is << story.has >>.
parts:
  - answers:
      bayes:
        ask: |
          Write $J = P(\text{<< story.has >> and positive})$, $K = P(\text{<< story.lacks >> and positive})$ and $Q = P(\text{positive})$. With these letters, give a
          chain that starts from PPV and proves that $\text{PPV} = \dfrac{at}{at + f(1 - t)}$.
        marks: 2
        chain: PPV = J/Q = J/(J + K) = a*t/(a*t + f*(1 - t))
        milestones:
          - ["J/(J + K)", "a*t/(J + K)", "a*t/(a*t + K)", "J/(a*t + f*(1 - t))", "a*t/Q"]
    open:
      ask: Prove that $\text{PPV} = \dfrac{at}{at + f(1 - t)}$.
      solution: |
        By the multiplication rule, $P(\text{<< story.has >> and positive}) = at$ and $P(\text{<< story.lacks >> and positive}) = f(1 - t)$. Every
        positive << story.unit >> is of just one of these kinds, so the two add up to $P(\text{positive})$. By the definition of conditional probability,
        $$\text{PPV} = \frac{P(\text{<< story.has >> and positive})}{P(\text{positive})} = \frac{at}{at + f(1 - t)}.$$
    solution: |
      By the definition of conditional probability, $\text{PPV} = J/Q$. Every positive << story.unit >> is either << story.has >> or << story.lacks >>, so $Q = J + K$.
      The multiplication rule gives $J = at$ and $K = f(1 - t)$, since $f$ is the probability of a positive result for << story.lacks >> << story.units >>. So
      $$\text{PPV} = \frac{J}{Q} = \frac{J}{J + K} = \frac{at}{at + f(1 - t)}.$$
  - ask: |
      The sensitivity is << dec(sensitivity) >>, the specificity is << dec(specificity) >>, and << percent(prevalence) >> of << story.units >> are << story.has >>.
      Use (a) to find the PPV.
    answers:
      ppv:
        label: PPV
        dp: 3
        mistakes:
          - value: sensitivity
            say: That is the probability of a positive result given the condition. The PPV conditions the other way round.
          - value: hit/(hit + specificity*(1 - prevalence))
            say: The specificity has been used for $f$. It is the probability of a *negative* result when the condition is absent.
    open:
      then: Give 3 decimal places.
    solution: |
      Here $f = 1 - << dec(specificity) >> = << dec(1 - specificity) >>$, so
      $$\text{PPV} = \frac{<< dec(sensitivity) >> \times << dec(prevalence) >>}{<< dec(sensitivity) >> \times << dec(prevalence) >> + << dec(1 - specificity) >> \times << dec(1 - prevalence) >>}
      = \frac{<< dec(hit) >>}{<< dec(hit + alarm) >>} << approx(ppv, 3) >>.$$
  - ask: With the figures in (b), give the table of joint probabilities. Put the true state in rows (<< story.has >> first) and the test result in columns (positive first).
    answers:
      joint:
        label: table
        kind: matrix
        dp: 5
        marks: 2
        valid: between(joint, 0, 1)
        mistakes:
          - value: conditional
            say: Those are conditional on the row. The four joint probabilities must add up to 1.
          - value: '[joint[0], reversed(joint[1])]'
            say: The second row is the wrong way round. The specificity is the probability of a negative result.
    open: With the figures in (b), tabulate the joint probabilities of the true state (rows, << story.has >> first) and the test result (columns, positive first).
    solution: |
      Multiply along each branch of the tree: the probability of the row, times that of the result given the row.
      << table(dec(with_totals(joint)), ["Positive", "Negative", "Total"], [capital(story.has), capital(story.lacks), "Total"]) >>
    solution_figure:
      describe: A probability tree that branches first on the true state and then on the test result.
      axes: false
      width: 10
      height: 3.6
      x:
        range: [0, 10]
      y:
        range: [-0.4, 6.4]
      draw:
        - line: '[[(0, 3), (2.5, 5)], [(0, 3), (2.5, 1)], *[[(5, y), (8, y + rise)] for y in [1, 5] for rise in [-0.8, 0.8]]]'
        - at: '[(2.5, 5), (2.5, 1), (8, 5.8), (8, 4.2), (8, 1.8), (8, 0.2)]'
          labels: '[story.has, story.lacks, "positive", "negative", "positive", "negative"]'
          side: right
        - at: '[(1, 4.1), (6.5, 5.4), (6.5, 1.4)]'
          labels: dec([prevalence, sensitivity, 1 - specificity])
        - at: '[(1, 1.9), (6.5, 4.6), (6.5, 0.6)]'
          labels: dec([1 - prevalence, 1 - sensitivity, specificity])
          side: below
  - ask: Find the odds ratio $\theta$ of the table in (c).
    answers:
      theta:
        label: $\theta$
        mistakes:
          - value: sensitivity/(1 - specificity)
            say: That is a ratio of probabilities. Compare the odds of a positive result in the two rows.
      readings:
        ask: Which statements are true?
        options:
          forward: The odds of a positive result are $\theta$ times as high for << story.has >> << story.units >> as for << story.lacks >> ones.
          backward: The odds of being << story.has >> are $\theta$ times as high after a positive result as after a negative one.
          chance: The probability of a positive result is $\theta$ times as high for << story.has >> << story.units >> as for << story.lacks >> ones.
          posterior: After a positive result, the odds of being << story.has >> are $\theta$ to 1.
          depends: The same test would have a larger $\theta$ if more << story.units >> were << story.has >>.
        value: '{forward, backward}'
    open: Find the odds ratio $\theta$ of the table in (c), and interpret it both by rows and by columns.
    solution: |
      The factors $t$ and $1 - t$ cancel from the cross-product ratio, so it does not depend on how common the condition is:
      $$\theta = \frac{a(1 - f)}{(1 - a)f} = \frac{<< dec(sensitivity) >> \times << dec(specificity) >>}{<< dec(1 - sensitivity) >> \times << dec(1 - specificity) >>} = << theta >>.$$
      An odds ratio reads both ways. The odds of a positive result are $<< theta >>$ times as high for << story.has >> << story.units >> as for << story.lacks >> ones, and
      the odds of being << story.has >> are $<< theta >>$ times as high after a positive result as after a negative one.
      It is not a ratio of probabilities, nor the odds after a positive result, which are only $<< dec(hit) >>/<< dec(alarm) >> << approx(hit/alarm, 3) >>$.
  - answers:
      why:
        ask: Use (c) to explain the size of the PPV in (b) to someone who knows only the test's sensitivity and specificity.
        rubric:
          - So few << story.units >> are << story.has >> that the false alarms, a small share of a large group, outnumber the true positives.
    open: Use (c) to explain the size of the PPV in (b) to someone who knows only the test's sensitivity and specificity.
    solution: |
      Among << 100000 >> << story.units >> we expect only << 100000*prevalence >> to be << story.has >>, and << 100000*hit >> of those to test positive. The other
      << 100000*(1 - prevalence) >> produce << 100000*alarm >> false alarms. A small error rate in a large group outweighs a high detection rate in a small one, so
      most positive results are false.

examples:
  - given: {sensitivity: 0.95, specificity: 0.95, prevalence: 0.005}
    expect:
      joint: [[0.00475, 0.00025], [0.04975, 0.94525]]
      ppv: 19/218
      theta: 361
