# A working question: change it, and watch it with `problemgen preview` on this file.
title: A price after two changes
style: computation            # computation, proof, critique, sketch or concept
minutes: 5                    # `problemgen check` says if this is far out
topics: [percentages]

stories:                      # optional; one is drawn, and read as story.item
  - {item: a bicycle}
  - {item: a violin}
sample:                       # private random choices
  rise_percent: pick(10, 20, 25, 50)
  cut_percent: pick(10, 20, 25, 40)
given:                        # what the student is told; every number is exact
  price: integer(200, 1600, 20)
  rise: rise_percent / 100
  cut: cut_percent / 100
require:                      # the draw is repeated until these hold
  - is_whole(final)
  - final != price
solve:                        # use earlier answers, so that a slip is carried forward and costs only once
  raised: price * (1 + rise)
  final: raised * (1 - cut)

# Prose is Markdown. $…$ holds LaTeX, and << >> inserts a value.
text: |
  The price of << story.item >> is << price >> euros. It rises by << percent(rise) >>,
  and the new price is later cut by << percent(cut) >>.
parts:
  - ask: Find the price after the rise, and the final price.
    answers:
      raised:                 # the name of a value under `solve`
        label: after the rise
        valid: raised > 0     # which wrong values may be carried forward
      final:
        label: final
        marks: 2
        valid: final > 0
        mistakes:             # wrong answers that get their own feedback
          - value: price * (1 + rise - cut)
            say: The cut applies to the raised price, not to the first one.
    solution: |
      The rise gives $<< price >> \times << dec(1 + rise) >> = << raised >>$ euros, and the cut then
      gives $<< raised >> \times << dec(1 - cut) >> = << final >>$ euros.
  - ask: What if the cut had come first?
    answers:
      swapped:
        options:              # shuffled for each student
          same: The final price would be the same.
          higher: It would be higher.
          lower: It would be lower.
        value: same
    open: Prove that the order of the two changes does not matter.   # for the sheet without boxes
    solution: Each change multiplies the price, and the order of factors does not matter.

examples:                     # worked by hand; `problemgen check` compares them with `solve`
  - given: {price: 200, rise: 1/4, cut: 1/10}
    expect: {raised: 250, final: 225}
