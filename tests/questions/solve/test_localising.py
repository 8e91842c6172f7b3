"""A variant drawn, printed and marked in German."""

import re

import pytest

from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import ENGLISH, speaking
from tests.questions.writing import question

FITTED = """
title: A line
topics: [regression]
given:
  n: integer(4, 9)
solve:
  fit: 'lm("y ~ x", {"x": [1, 2, 3, 4], "y": [1, 3, 2, n]})'
  eighth: n / 8 + 1
text: Take $0.5$. << summary(fit) >>
parts:
  - ask: Find it.
    answers:
      eighth:
        dp: 3
        mistakes: [{value: n, say: Multiply by $0.125$.}]
    solution: It is so.
examples:
  - given: {n: 5}
    expect: {eighth: 13/8}
"""


@pytest.fixture(autouse=True)
def german():
    with speaking(find_language("de")):
        yield


def verdicts(asked, typed, accepted=None):
    results = QuestionMarker(lambda: asked).mark(example(asked), typed, accepted)
    return [results[name].verdict for name in typed]


def test_a_seed_gives_the_same_keys_and_their_german_models_earn_full_marks():
    with_commas = 0
    for item in load_sheet(["tables"]).items:
        variant = draw(item.question, "1")
        with speaking(ENGLISH):
            english = draw(item.question, "1")
        assert variant.givens == english.givens
        assert [a.key.value for a in variant.answers] == [a.key.value for a in english.answers]
        models = {answer.name: answer.model for answer in variant.answers if not answer.by_hand}
        results = QuestionMarker(lambda item=item: item.question).mark(variant, models)
        assert {results[name].verdict for name in models} <= {"correct"}
        assert not any(re.search(r"\d\.\d", model) for model in models.values())
        with_commas += sum("," in model and ", " not in model for model in models.values())
    assert with_commas >= 3


def test_only_r_output_keeps_its_points():
    variant = example(question(FITTED))
    (answer,) = variant.answers
    assert variant.text.startswith("Take $0{,}5$.")
    assert "$1{.}1000$" in variant.text
    assert (answer.model, answer.shown) == ("1,625", "$1{,}625$")
    assert answer.key.mistakes[0].say == "Multiply by $0{,}125$."


@pytest.mark.parametrize(
    ("odds_ratio", "slope", "expected"),
    [
        ("2,135", "ln(2,135)", "follow-through"),
        ("2.135", "ln(2,135)", "follow-through"),
        ("2.135", "ln(2135)", "review"),
        ("2,135", "ln(2135)", "incorrect"),
    ],
)
def test_a_slip_is_followed_through_as_it_was_meant(odds_ratio, slope, expected):
    assert verdicts(question(), {"odds_ratio": odds_ratio, "slope": slope}) == ["incorrect", expected]


def test_an_accepted_answer_is_read_as_a_student_would_type_it():
    assert verdicts(question(), {"rr": "17/8"}, {"rr": ["2,125"]}) == ["correct"]
    assert verdicts(question(), {"rr": "2125"}, {"rr": ["2,125"]}) == ["incorrect"]
