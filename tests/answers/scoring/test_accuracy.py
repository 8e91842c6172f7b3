"""Rounded answers, arithmetic on rounded numbers, and the reasons given for wrong ones."""

import random
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

import pytest

from problemgen.answers.marker import judge
from problemgen.answers.records import Mistake

CI = "[0.3912, 5.2488]"


@pytest.mark.parametrize(
    ("kind", "key", "settings", "right", "wrong"),
    [
        ("interval", CI, {"dp": 2}, ["2.82 ± 2.43", "2.82 +/- 1.96*1.239"], ["2.82 ± 2.34", "2.8 ± 2.4"]),
        ("interval", CI, {"sf": 3}, ["2.82 ± 2.43"], ["2.8 ± 2.4"]),
        ("interval", "[0.386, 5.262]", {"dp": 2}, ["2.82 ± 2.44"], ["2.82 ± 2.45", "[0.38, 5.26]"]),
        ("interval", "[4.2, 23.9]", {"dp": 0}, ["14 ± 10"], ["14 ± 9"]),
        (
            "interval",
            "[-0.46826, 1.40826]",
            {"dp": 3},
            ["0.470 ± 0.938", "0.4700 ± 1.96 × 0.4787", "CI = 0.47 ± 1.96 × 0.479 = [-0.468, 1.408]"],
            ["0.47 ± 1.96 × 0.48", "0.4700 ± 2 × 0.4787", "0.47 ± 0.94 = [-0.47, 1.41]"],
        ),
        ("interval", "[e^-0.46826, e^1.40826]", {"dp": 2}, ["exp(0.470 ± 0.938)"], ["exp(0.5 ± 0.9)"]),
        ("interval", CI, {"dp": 2, "ends_count": False}, ["0.39 5.25", "0.39 - 5.25"], ["-0.39 5.25"]),
        ("interval", "[-3.87, -1.41]", {"dp": 2, "ends_count": False}, ["-3.87 -1.41"], ["-3.87 1.41"]),
        ("number", "sqrt(11)", {"dp": 2}, ["6.633/2", "sqrt(11.0)", "6.633/2 = 3.32"], ["6.6/2", "10/3"]),
        ("number", "sqrt(11)", {"sf": 3}, ["6.64/2"], ["6.6/2"]),
        ("number", "121", {"sf": 2}, ["120"], ["5!"]),
        ("number", "pi", {"dp": 2}, ["2*1.571"], ["22/7"]),
        ("number", "10*ln(3)", {"dp": 2}, ["10*1.099"], ["10*1.10"]),
        ("set", "{2.824+2.438, 2.824-2.438}", {"dp": 2}, ["2.82 ± 2.44"], ["2.8 ± 2.4"]),
        ("list", "ln(9), ln(27)", {"dp": 2}, ["2*1.099, 3*1.099"], ["2*1.09, 3*1.099"]),
        ("matrix", "[[1/3, 2/3], [1, 0]]", {"dp": 2}, ["0.333 [1, 2; 3, 0]"], ["0.33 [1, 2; 3, 0]"]),
    ],
)
def test_arithmetic_on_rounded_numbers_is_a_rounded_answer(kind, key, settings, right, wrong):
    verdicts = {answer: judge(key, answer, kind, **settings).verdict for answer in right + wrong}
    assert verdicts == dict.fromkeys(right, "correct") | dict.fromkeys(wrong, "incorrect")


def test_working_that_does_not_lead_to_its_interval_goes_to_a_person():
    assert judge(CI, "2.82 ± 1.43 = [0.39, 5.25]", "interval", dp=2).verdict == "unreadable"


@pytest.mark.parametrize(
    ("kind", "key", "answer", "verdict"),
    [
        ("exact", "sqrt(11)", "6.633/2", "inexact"),
        ("exact", "2*ln(3)", "2*1.0986", "inexact"),
        ("exact", "3", "e^1.0986", "inexact"),
        ("set", "{1-sqrt(2), 1+sqrt(2)}", "1 ± 1.414", "inexact"),
        ("exact", "sqrt(11)", "6.643/2", "incorrect"),
        ("exact", "1/4", "0.5*0.51", "incorrect"),
        ("exact", "sqrt(2)-1.4", "1.41-1.4", "incorrect"),
        ("exact", "0", "1.25-1.24", "incorrect"),
        ("exact", "96.2", "100", "incorrect"),
        ("exact", "99.7", "100", "inexact"),
    ],
)
def test_where_the_exact_value_was_wanted_it_earns_half(kind, key, answer, verdict):
    assert judge(key, answer, kind).verdict == verdict


def test_significant_figures_agree_with_decimal_rounding_beside_powers_of_ten():
    stream = random.Random(3)
    for _ in range(150):
        figures, scale = stream.randint(1, 3), Decimal(stream.choice((1, -1))).scaleb(stream.randint(-4, 4))
        key = (1 + Decimal(stream.randint(-60, 60)).scaleb(-figures - 1) / 2) * scale
        right = {Context(figures, way).plus(key) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)}
        below = [1 - Decimal(step).scaleb(-figures) for step in range(1, 7)]
        for answer in (value * scale for value in [*below, 1, 1 + Decimal(1).scaleb(1 - figures)]):
            result = judge(f"{key:f}", f"{answer:f}", "number", sf=figures)
            assert result.credit == (answer in right), (key, answer, figures)


def test_only_zero_is_zero_to_some_figures():
    assert [judge("0", answer, "number", sf=2).credit for answer in ("0", "0.0", "0.04")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("kind", "key", "answer", "code"),
    [
        ("number", "ln(3)", "7.25", "wrong-value"),
        ("number", "ln(3)", "ln(7)", "wrong-value"),
        ("number", "sqrt(11)", "3.3", "too-few-digits"),
        ("number", "ln(3)", "1.09", "badly-rounded"),
        ("number", "ln(3)", "1.11", "nearly"),
        ("number", "sqrt(11)", "6.6/2", "rounded-too-early"),
        ("number", "pi", "22/7", "neither-exact-nor-rounded"),
        ("interval", CI, "[0.4, 5.2]", "ends-too-short"),
        ("interval", CI, "[0.39, 5.24]", "ends-inaccurate"),
        ("interval", CI, "[5.25, 0.39]", "ends-exchanged"),
        ("interval", CI, "[0.39, 7]", "upper-end-wrong"),
        ("interval", CI, "[2, 7]", "ends-wrong"),
        ("interval", "[0, 1] U [2, 3]", "[0, 1] U [2, 4]", "one-end-wrong"),
        ("interval", "(-oo, 1)", "(1, oo)", "wrong-side"),
        ("interval", "(-oo, 1) U (2, oo)", "[1, 2]", "wrong-side"),
        ("list", "(1, 2), (3, 4)", "(2, 1), (4, 3)", "coordinates-exchanged"),
        ("set", "{1, 2}", "-1, -2", "wrong-sign"),
        ("matrix", "[[1, 2], [3, 4]]", "[-1, -2; -3, -4]", "wrong-sign"),
        ("list", "1/3, 2/3", "0.3, 0.7", "entries-inaccurate"),
        ("set", "{1/3, 2/3}", "0.7, 0.3", "entries-inaccurate"),
        ("set", "{1/3, 2/3}", "5, 6", "all-wrong"),
        ("set", "{1/3, 2/3}", "{}", "none-given"),
        ("matrix", "[[1, 2], [3, 4]]", "[4, 3; 2, 1]", "entries-misplaced"),
        ("matrix", "[[1, 2], [3, 4]]", "[1, 3; 2, 4]", "transposed"),
    ],
)
def test_the_reason_says_what_is_wrong(kind, key, answer, code):
    result = judge(key, answer, kind, dp=2)
    assert (result.verdict, result.code) == ("incorrect", code)
    assert result.reason.endswith(".")


def test_looking_for_misplaced_entries_leaves_enough_work_to_name_a_mistake():
    entries = [f"(x + 1)^2*(x + {index})*exp(x)/(x^2 + 1)" for index in [1] * 15 + [2]]
    key, wrong = (
        "; ".join(", ".join(order[row : row + 4]) for row in range(0, 16, 4))
        for order in (entries, [entries[-1], *entries[:-1]])
    )
    assert judge(key, wrong, "matrix", "x", mistakes=[Mistake(wrong, "No.", "slip")]).mistake == "slip"
