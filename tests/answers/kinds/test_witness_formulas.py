"""A witness's condition compares formulas as the marker does: at every value of their variables."""

import pytest

from problemgen.answers.marker import judge
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.solving import solve
from problemgen.questions.variant import Givens
from tests.questions.writing import question

SOURCE = """
title: A distance
style: concept
minutes: 1
topics: [functions]
symbols:
  x: {range}
solve:
  g: {example}
text: Think of a function.
parts:
  - ask: Give it.
    answers:
      g:
        condition: {condition}
        unknowns: [g]
        vars: [x]
    solution: One will do.
"""


@pytest.mark.parametrize(
    ("range", "example", "condition", "right", "wrong"),
    [
        (
            "real",
            "abs(x - 5)",
            "g == abs(x - 5)",
            ["|5-x|", "sqrt((x-5)^2)", "max(x-5, 5-x)"],
            ["5-x", "x-5"],
        ),
        ("real", "abs(x + 10^7)", "g == abs(x + 10^7)", ["|x+10^7|"], ["x+10^7"]),
        ("real", "x", "g == x", ["ln(e^x)"], ["|x|", "min(x, 500)"]),
        ("real", "x", "g != abs(x - 5)", ["5-x"], ["|5-x|"]),
        ("real", "abs(x - 5)", "g^2 == (x - 5)^2", ["5-x", "|x-5|"], ["x+5"]),
        ("real", "abs(x - 5)", "g in [abs(x - 5), 0]", ["0", "|5-x|"], ["5-x"]),
        ("(0, 5)", "abs(x - 5)", "g == abs(x - 5)", ["5-x", "|x-5|"], ["x-5"]),
        ("positive", "x", "g == x", ["sqrt(x^2)"], ["-x"]),
    ],
)
def test_a_condition_holds_only_if_it_does_throughout_the_range(range, example, condition, right, wrong):
    asked = question(SOURCE.format(range=range, example=example, condition=condition))
    variant = solve(asked, Givens({}, {}, {}))
    marker = QuestionMarker(lambda: asked)
    verdicts = {answer: marker.mark(variant, {"g": answer})["g"].verdict for answer in right + wrong}
    assert verdicts == dict.fromkeys(right, "correct") | dict.fromkeys(wrong, "incorrect")


def test_a_formula_that_agrees_only_where_it_is_real_goes_to_a_person():
    assert (
        judge("g == abs(x - 5)", "sqrt((5-x)^3)/sqrt(5-x)", "witness", "x", unknowns="g").verdict == "review"
    )
    assert judge("at(g, x, 1) == 0", "ln(x)", "witness", "x", unknowns="g").verdict == "correct"


def test_judge_takes_unknowns_that_are_formulas():
    results = [judge("g == abs(x - 5)", g, "witness", "x", unknowns="g") for g in ("|5 - x|", "5 - x")]
    assert [result.verdict for result in results] == ["correct", "incorrect"]
