"""Going on from more digits of a slip than were typed. Expected values are worked out here in floats."""

import math
import random

import pytest

from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw
from problemgen.questions.sources import load_sheet
from tests.questions.marking.test_follow_through import FOLLOWS, RIGHT, WRONG, results, verdicts
from tests.questions.writing import question

WALD = question("""
title: An interval
given: {theta0: 8/5}
solve:
  theta: theta0
  se: sqrt(2/15)
  logs: interval(ln(theta) - 2*se, ln(theta) + 2*se)
  limits: interval(exp(lower(logs)), exp(upper(logs)))
  slope: ln(theta)
  line: theta*x + 1
symbols: {x: real}
parts:
  - answers:
      theta: {dp: 2, valid: theta > 0, mistakes: [{value: 1/theta, say: Upside down.}]}
      se: {dp: 3}
      logs: {dp: 3, mistakes: [{value: 'interval(theta - 2*se, theta + 2*se)', say: Not logged.}]}
      limits: {dp: 2, valid: lower(limits) > 0, mistakes: [{value: logs, say: Still logged.}]}
      slope: {}
      line: {}
      verdict: {options: {reject: Reject, retain: Retain}, value: retain if 1 in limits else reject}
    solution: So.
examples: [{}]
""")
SE = math.sqrt(2 / 15)


def intervals(theta, se=SE):
    low, high = math.log(theta) - 2 * se, math.log(theta) + 2 * se
    return {"logs": f"[{low:.3f}, {high:.3f}]", "limits": f"[{math.exp(low):.2f}, {math.exp(high):.2f}]"}


def test_a_listed_mistake_is_carried_exactly_through_the_bundled_intervals():
    asked = load_sheet(["tables/odds-ratio-wald-ci"]).items[0].question
    variant = draw(asked, "4")
    keys = {answer.name: answer for answer in variant.answers}
    counts = [int(n) for n in variant.givens.values["counts"].replace("[", "").replace("]", "").split(",")]
    z = {"90": 1.645, "95": 1.96, "99": 2.576}[variant.givens.values["level"]]
    low, high = (math.log(0.625) + side * z * math.sqrt(sum(1 / n for n in counts)) for side in (-1, 1))
    typed = {
        "theta": "0.63",
        "se": keys["se"].model,
        "log_limits": f"({low:.3f}, {high:.3f})",
        "limits": f"({math.exp(low):.2f}, {math.exp(high):.2f})",
    }
    marked = QuestionMarker(lambda: asked).mark(variant, typed)
    assert marked["theta"].mistake == "listed-1"
    assert [marked[name].verdict for name in typed] == [WRONG, RIGHT, FOLLOWS, FOLLOWS]


@pytest.mark.parametrize("se", [SE, 0.365, 0.3651])
def test_any_value_that_rounds_to_an_unlisted_slip_is_carried_through_every_step(se):
    chance = random.Random(1)
    for theta in (chance.uniform(0.1, 1.4) for _ in range(25)):
        typed = {"theta": f"{theta:.2f}", "se": "0.365", **intervals(theta, se)}
        assert verdicts(WALD, **typed) == [WRONG, RIGHT, FOLLOWS, FOLLOWS], typed
        assert verdicts(WALD, **typed | {"logs": ""})[3] == FOLLOWS, typed


@pytest.mark.parametrize("theta", [0.3635, 0.3765, 0.38])
def test_a_value_that_does_not_round_to_the_slip_is_not_carried(theta):
    assert verdicts(WALD, theta="0.37", logs=intervals(theta)["logs"]) == [WRONG, WRONG]


def test_both_ends_must_come_from_the_same_value():
    mixed = f"[{math.log(0.366) - 2 * SE:.3f}, {math.log(0.374) + 2 * SE:.3f}]"
    assert verdicts(WALD, theta="0.37", logs=mixed) == [WRONG, WRONG]


def test_the_digits_dropped_from_a_slip_in_an_interval_are_carried():
    limits = f"[{math.exp(0.5104):.2f}, {math.exp(4.2004):.2f}]"
    assert verdicts(WALD, logs="[0.510, 4.200]", limits=limits) == [WRONG, FOLLOWS]


def test_a_right_answer_carries_only_its_own_digits():
    assert verdicts(WALD, theta="1.60", logs=intervals(1.604)["logs"]) == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("theta", "later", "expected"),
    [
        ("0.63", {"slope": "ln(5/8)"}, FOLLOWS),
        ("0.43", {"slope": "ln(3/7)"}, FOLLOWS),
        ("0.43", {"slope": "ln(87/200)"}, FOLLOWS),
        ("0.37", {"slope": "-1"}, FOLLOWS),
        ("0.43", {"slope": "ln(4/9)"}, WRONG),
        ("0.43", {"slope": "-0.847"}, "inexact"),
        ("0.43", {"line": "3x/7 + 1"}, FOLLOWS),
        ("0.43", {"line": "4x/9 + 1"}, WRONG),
    ],
)
def test_exact_answers_follow_from_the_unrounded_slip(theta, later, expected):
    assert verdicts(WALD, theta=theta, **later) == [WRONG, expected]


def test_a_listed_mistake_is_carried_though_it_is_impossible():
    for limits in ("[-0.26, 1.20]", "[-0.27, 1.21]"):
        assert verdicts(WALD, limits=limits, verdict="retain") == [WRONG, RIGHT]
    source = WALD.source.replace("theta0: 8/5", "theta0: 6/5")
    for limits in ("[-0.55, 0.91]", "[-0.54, 0.92]"):
        assert verdicts(question(source), limits=limits, verdict="reject") == [WRONG, FOLLOWS]
    assert verdicts(question(source), limits="[-3, 0.5]", verdict="reject") == [WRONG, WRONG]


def test_a_verdict_may_rest_on_a_dropped_digit_but_not_contradict_the_slip():
    assert verdicts(WALD, limits="[1.00, 5.00]", verdict="reject") == [WRONG, FOLLOWS]
    assert verdicts(WALD, limits="[0.99, 5.00]", verdict="reject") == [WRONG, WRONG]


LISTS = question("""
title: Lists
solve: {shares: '[1/7, 2/7, 4/7]', odds: 100*odds(shares), total: sum(odds), big: 1000*exp(shares)}
parts: [{answers: {shares: {dp: 2}, odds: {dp: 1}, total: {sf: 5}, big: {dp: 0}}, solution: So.}]
examples: [{}]
""")


def test_each_entry_of_a_list_has_its_own_dropped_digits():
    odds = [100 * p / (1 - p) for p in (0.1234, 0.3456, 0.5349)]
    typed = {"shares": "0.12, 0.35, 0.53", "odds": ", ".join(f"{w:.1f}" for w in odds)}
    assert verdicts(LISTS, **typed, total=f"{sum(odds):.2f}") == [WRONG, FOLLOWS, FOLLOWS]


def test_a_second_slip_in_one_entry_costs_only_that_entry():
    marked = results(LISTS, {"shares": "0.12, 0.35, 0.53", "odds": "14.1, 70.0, 115.0"})
    assert marked["odds"].credit == pytest.approx(2 / 3)


@pytest.mark.parametrize("places", [2, 3, 4, 5])
def test_right_answers_may_be_carried_to_any_number_of_places(places):
    big = ", ".join(f"{1000 * math.exp(round(n / 7, places)):.0f}" for n in (1, 2, 4))
    total = sum(100 * p / (1 - p) for p in (round(n / 7, places) for n in (1, 2, 4)))
    marked = results(LISTS, {"shares": "0.14, 0.29, 0.57", "big": big, "total": f"{total:.2f}"})
    assert [result.credit for result in marked.values()] == [1, 1, 1]
