"""Tolerances, units, equations, antiderivatives, words and boxes in tables, before and after a slip."""

import pytest

from tests.questions.marking.test_follow_through import FOLLOWS, RIGHT, WRONG, results, verdicts
from tests.questions.marking.test_printed_tables import SOURCE as NORMAL
from tests.questions.writing import question

MOTION = question("""
title: Motion
symbols: {t: real, y: real}
given: {metres: 100, seconds: 7}
solve:
  speed: metres/seconds
  distance: 60*speed
  energy: 35*speed^2
  rate: 3*t^2
  position: integrate(rate, t)
  travelled: at(position, t, 3) - at(position, t, 1)
  slope: at(rate, t, 2)
parts:
  - answers:
      speed: {tolerance: 1%, unit: m/s}
      distance: {dp: 0, unit: m}
      energy: {tolerance: 5}
      rate: {}
      position: {kind: antiderivative, vars: [t]}
      travelled: {}
      slope: {}
      tangent: {kind: equation, value: y = slope*(t - 2) + 8}
      trend:
        kind: words
        value: '"rising | increasing" if slope > 0 else "falling | decreasing"'
    solution: So.
examples: [{}]
""")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"speed": "14.2", "distance": "852"}, [RIGHT, FOLLOWS]),
        ({"speed": "14.2", "distance": "854"}, [RIGHT, FOLLOWS]),
        ({"speed": "14.2", "distance": "870"}, [RIGHT, WRONG]),
        ({"speed": "72 km/h", "distance": "1200"}, [WRONG, FOLLOWS]),
        ({"speed": "20 m/s", "distance": "1.2 km"}, [WRONG, FOLLOWS]),
        ({"speed": "72 km/h", "distance": "4320"}, [WRONG, WRONG]),
        ({"speed": "20.0", "energy": "14004"}, [WRONG, FOLLOWS]),
        ({"speed": "20.0", "energy": "14070"}, [WRONG, FOLLOWS]),
        ({"speed": "20.0", "energy": "14100"}, [WRONG, WRONG]),
        ({"rate": "6t^2", "position": "2t^3 + K", "travelled": "52"}, [WRONG, FOLLOWS, FOLLOWS]),
        ({"rate": "6t^2", "position": "2t^3", "travelled": "52"}, [WRONG, "partial", FOLLOWS]),
        ({"position": "3t^3 + 5 + C", "travelled": "78"}, [WRONG, FOLLOWS]),
        ({"position": "t^3 + 5 + C", "travelled": "31"}, [RIGHT, WRONG]),
        ({"slope": "5", "tangent": "5t - y = 2"}, [WRONG, FOLLOWS]),
        ({"slope": "5", "tangent": "y = 5t + 8"}, [WRONG, WRONG]),
        ({"slope": "-12", "trend": "decreasing"}, [WRONG, FOLLOWS]),
        ({"slope": "5", "trend": "decreasing"}, [WRONG, "review"]),
    ],
)
def test_each_is_carried_and_follows(typed, expected):
    assert verdicts(MOTION, **typed) == expected


def test_a_missing_constant_still_costs_half_after_a_slip():
    assert results(MOTION, {"rate": "6t^2", "position": "2t^3"})["position"].credit == 0.5


@pytest.mark.parametrize(("tolerance", "expected"), [("0", WRONG), ("0.0005", WRONG), ("0.002", RIGHT)])
def test_an_authors_tolerance_replaces_the_allowance_for_tables(tolerance, expected):
    asked = question(NORMAL.replace("p: {dp: 4,", f"p: {{dp: 4, tolerance: {tolerance},"))
    assert verdicts(asked, p="0.9015") == [expected]


def test_boxes_in_a_table_follow_from_one_another():
    asked = question("""
    title: Analysis of variance
    solve: {df: 12, ms: 50/df, f: 20/ms}
    parts:
      - ask: << table([[box("df"), box("ms"), box("f")]], ["df", "MS", "F"], ["Error"]) >>
        answers: {df: {}, ms: {dp: 2}, f: {dp: 3}}
        solution: So.
    examples: [{}]
    """)
    assert verdicts(asked, df="14", ms="3.57", f="5.600") == [WRONG, FOLLOWS, FOLLOWS]
    assert verdicts(asked, df="14", ms="3.57", f="5.607") == [WRONG, FOLLOWS, WRONG]
