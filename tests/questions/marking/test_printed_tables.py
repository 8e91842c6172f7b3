"""A student who reads printed tables keeps the marks. The tables' entries here come from scipy."""

import pytest
from scipy.stats import norm

from problemgen.questions.marking.printed_tables import table_keys
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw_pool
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.questions.marking.test_follow_through import FOLLOWS, RIGHT, WRONG, results, verdicts
from tests.questions.writing import question

SOURCE = """
title: Normal
given: {top: 9}
solve:
  z: top/7
  p: Phi(z)
  expected: 2000*(1 - p)
  between: Phi(z) - Phi(-z/3)
  pair: '[expit(z), Phi(z)]'
  margin: 40*probit(0.95)
  size: ceiling((probit(0.995)*30)^2)
  ratio: 100/chi2_point(1)
parts:
  - answers:
      z: {dp: 4}
      p: {dp: 4, mistakes: [{value: 1 - p, say: That is the upper tail.}]}
      expected: {dp: 1}
      between: {dp: 4}
      pair: {dp: 4}
      margin: {dp: 2}
      size: {}
      ratio: {dp: 2}
      verdict: {options: {reject: Reject, retain: Retain}, value: reject if p > 0.901 else retain}
    solution: So.
examples: [{}]
"""
NORMAL = question(SOURCE)


def table(z):
    return round(norm.cdf(round(z, 2)), 4)


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("p", "0.9007", RIGHT),
        ("p", "0.9015", RIGHT),
        ("p", "0.9011", WRONG),
        ("p", "0.8997", WRONG),
        ("expected", "197.0", RIGHT),
        ("expected", "198.6", RIGHT),
        ("expected", "198.0", WRONG),
        ("between", f"{table(9 / 7) - table(-3 / 7):.4f}", RIGHT),
        ("pair", "0.7834, 0.9015", RIGHT),
        ("pair", "0.7838, 0.9015", "partial"),
        ("margin", "65.79", RIGHT),
        ("margin", "65.80", RIGHT),
        ("margin", "65.60", RIGHT),
        ("margin", "66.00", RIGHT),
        ("margin", "65.70", WRONG),
        ("size", "5972", RIGHT),
        ("size", "5973", RIGHT),
        ("size", "5991", RIGHT),
        ("size", "5980", WRONG),
        ("ratio", "26.04", RIGHT),
        ("verdict", "reject", RIGHT),
    ],
)
def test_what_a_table_gives_is_right_and_nothing_in_between(name, typed, expected):
    assert verdicts(NORMAL, **{name: typed}) == [expected]


def test_a_table_may_be_read_at_the_students_own_z():
    typed = {"z": "1.4349", "p": f"{table(1.4349)}", "expected": f"{2000 * (1 - table(1.4349)):.1f}"}
    assert verdicts(NORMAL, **typed) == [WRONG, FOLLOWS, FOLLOWS]


def test_a_listed_mistake_is_named_when_made_with_a_table():
    marked = results(NORMAL, {"p": "0.0985", "expected": "1803.0"})
    assert (marked["p"].credit, marked["p"].mistake, marked["expected"].verdict) == (0, "listed-1", FOLLOWS)


def test_a_reading_that_is_also_a_listed_mistake_goes_to_a_person():
    asked = question(SOURCE.replace("value: 1 - p", "value: Phi(1.29)"))
    assert results(asked, {"p": "0.9015"})["p"].code == "table-or-mistake"


def test_the_keys_from_tables_are_listed_for_export():
    keys = table_keys(NORMAL, example(NORMAL))
    assert [key.value for key in keys["p"]] == ["1803/2000", "9007/10000"]
    assert "z" not in keys


def test_the_bundled_probit_may_come_from_a_table():
    asked = load_sheet(["interpretation/link-functions"]).items[0].question
    marker = QuestionMarker(lambda: asked)
    for variant in draw_pool(asked, "tables", 5):
        (answer,) = (answer for answer in variant.answers if answer.name == "fitted")
        logit, _, cloglog = answer.model.split(", ")
        top, _, bottom = variant.givens.values["eta0"].partition("/")
        typed = f"{logit}, {table(int(top) / int(bottom or 1))}, {cloglog}"
        assert marker.mark(variant, {"fitted": typed})["fitted"].verdict == RIGHT
