"""Small questions for tests."""

import textwrap

from problemgen.questions.files.question import parse_question

RISKS = """
title: Two ways to compare risks
topics: [odds ratio, relative risk]
sample:
  ratio: pick(3/2, 2, 3)
  target: integer(4, 9)
given:
  p2: (target - ratio) / (ratio * (target - 1))
  p1: ratio * p2
require:
  - nice(p1, p2, denominator=12)
solve:
  rr: p1 / p2
  odds_ratio: odds(p1) / odds(p2)
  slope: ln(odds_ratio)
text: A seed germinates with probability $<< p1 >>$ if soaked and $<< p2 >>$ if not.
parts:
  - ask: Find the relative risk and the odds ratio for soaking.
    answers:
      rr:
        label: RR
      odds_ratio:
        marks: 2
        valid: odds_ratio > 0
        mistakes:
          - value: rr
            say: That compares the probabilities.
    solution: The ratio is $<< odds_ratio >>$.
  - ask: Use (a) to give the coefficient.
    answers:
      slope: {}
      why:
        ask: Explain.
        rubric: [It is a log odds ratio.]
    solution: It is $<< slope >>$.
examples:
  - given: {p1: 1/2, p2: 1/4}
    expect: {rr: 2, odds_ratio: 3, slope: ln(3)}
"""


def question(source=RISKS, id="risks"):
    return parse_question(textwrap.dedent(source).lstrip("\n"), id, f"{id}.yaml")
