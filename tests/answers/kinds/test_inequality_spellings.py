"""Intervals written with ≠, or as a distance from a point."""

import pytest

from problemgen.answers.marker import judge


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        ("t != 4", "4!=t", "correct"),
        ("t != -4", "-4 ≠ t", "correct"),
        ("t != 4", "5!=t", "incorrect"),
        ("(-5, 5)", "abs(t)<5", "correct"),
        ("[-5, 5]", "5 >= |t|", "correct"),
        ("(-5, 5)", "{t : |t| < 5}", "correct"),
        ("(-5, 5)", "|t| <= 5", "incorrect"),
        ("(-5, 5)", "|t| > 5", "incorrect"),
        ("(-oo, -5] U [5, oo)", "|t| >= 5", "correct"),
        ("(-oo, -5) U (5, oo)", "5 < |t|", "correct"),
        ("(-4, 6)", "|t - 1| < 5", "review"),
        ("(-4, 6)", "|t + 1| < 5", "incorrect"),
        ("(-5, 5)", "|2t| < 10", "unreadable"),
        ("(-5, 5)", "|t| < -5", "unreadable"),
        ("(-5, 5)", "|t| <", "unreadable"),
        ("(-5, 5)", "|t| - |t| < 5", "unreadable"),
        ("(-5, 5)", "!= ", "unreadable"),
    ],
)
def test_spellings(key, answer, verdict):
    assert judge(key, answer, "interval", "t").verdict == verdict


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        ("(-oo, -1) U (pi, oo)", "pi < x or x < -1", "correct"),
        ("(-oo, -1) U (pi, oo)", "pi > x or x > 4", "incorrect"),
        ("(pi, 4]", "π < t <= 4", "correct"),
        ("(-oo, pi) U (pi, oo)", "pi != x", "correct"),
        ("(0, 1)", "0 < π < 1", "correct"),
        ("(1/2, oo)", "pi > 1/2", "correct"),
    ],
)
def test_pi_is_the_unknown_only_where_nothing_else_can_be(key, typed, verdict):
    assert judge(key, typed, kind="interval").verdict == verdict
