import random

import pytest
import sympy

from problemgen import judge
from problemgen.answers.marker import mark
from problemgen.answers.records import Key, Mistake, Variable
from problemgen.errors import UserError

LINE, CIRCLE, LOGIT = "4*x+6*y-5=0", "x^2+y^2=9", "logit(p) = -2 + 3*x"


def verdict(key, answer, positive=()):
    return judge(key, answer, "equation", vars="x y p", positive=positive).verdict


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (LINE, "8x+12y-10=0"),
        (LINE, "y = (5-4x)/6"),
        (LINE, "line: 5 = 6y + 4x"),
        (LINE, "(4x+6y-5)^2 = 0"),
        (LINE, "(4x+6y-5)(x^2+1) = 0"),
        (LINE, "e^x (4x+6y) = 5e^x"),
        (CIRCLE, "9 - y^2 = x^2"),
        (CIRCLE, "sqrt(x^2+y^2) = 3"),
        (CIRCLE, r"\frac{x^2}{9} + \frac{y^2}{9} = 1"),
        (LOGIT, "ln(p/(1-p)) = 3x - 2"),
        (LOGIT, "p = expit(3x-2)"),
        (LOGIT, "p = 1/(1+e^(2-3x))"),
        (LOGIT, "p = exp(3x-2)/(1+exp(3x-2))"),
        (LOGIT, "p/(1-p) = e^(-2) e^(3x)"),
        (LOGIT, "ln(p) - ln(1-p) = 3x-2"),
        (LOGIT, "ln((1-p)/p) = 2-3x"),
        (LOGIT, "x = (logit(p)+2)/3"),
        (LOGIT, "logit(p) = ln(p/(1-p)) = 3x-2"),
        ("logit(p) = -1.25 + 0.37*x", "p = 1/(1+exp(1.25-0.37x))"),
        ("logit(p) = ln(3) + ln(2)*x", "p/(1-p) = 3*2^x"),
        ("probit(p) = 1 + x", "p = Phi(x+1)"),
        ("ln(-ln(1-p)) = x", "p = 1 - exp(-exp(x))"),
        ("ln(y) = 1 + 2*x", "y = e^(2x+1)"),
        ("y = 2^x", "x = ln(y)/ln(2)"),
        ("y = 1/x", "xy = 1"),
        ("y = (x+1)/(x-1)", "x = (y+1)/(y-1)"),
        ("y = x^3", "x = y^(1/3)"),
        ("y = sin(2*x)", "2y = 4 sin(x) cos(x)"),
        ("y = ln(4)*x", "y = 2x ln(2)"),
        ("y = sqrt(2)*x", "sqrt(2) y = 2x"),
        ("y = x^0.37", "y - x^0.37 = 0"),
        ("x = 3", "2x - 6 = 0"),
    ],
)
def test_a_rearrangement_is_right_either_way_round(key, answer):
    assert verdict(key, answer) == verdict(answer, key) == "correct"


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (LINE, "4x+6y=9"),
        (LINE, "4x+6y=5.000001 + 1"),
        ("y = 3*x+2", "x = 3x+2"),
        ("y = 0.25*x+1.5", "y = 0.25x+1.51"),
        (CIRCLE, "0 = 0"),
        (CIRCLE, "1 = 0"),
        (CIRCLE, "x(x^2+y^2-9) = 0"),
        (CIRCLE, "y = sqrt(9-x^2)"),
        (CIRCLE, "(x-77)(x^2+y^2-9) = 0"),
        (LOGIT, "p = -2 + 3x"),
        (LOGIT, "p = e^(3x-2)"),
        (LOGIT, "p = 1/(1+e^(3x-2))"),
        ("y = x", "y^2 = x^2"),
        ("y = x", "y = |x|"),
        ("y = sqrt(x)", "y^2 = x"),
        ("y = x", "sin(y) = sin(x)"),
        ("x = 3", "x^2 = 9"),
    ],
)
def test_other_solutions_are_wrong(key, answer):
    assert verdict(key, answer) == "incorrect"


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (CIRCLE, "((x-71)^2+(y-13)^2)(x^2+y^2-9) = 0"),
        (LINE, "(x-77.7)^2 (4x+6y-5) = 0"),
        ("y = 2*x", "y/x = 2"),
        ("y = 2*x", "ln(y) = ln(2x)"),
        ("y = 2*x", "y + sqrt(x+10^9) = 2x + sqrt(x+10^9)"),
        ("y = x^2", "ln(y) = 2 ln(x)"),
        ("y = x/3 + ln(2)", "y = 0.333x + 0.693"),
        (LINE, "(x+y+p+1)^20 (4x+6y-5)^20 = 0"),
    ],
)
def test_what_can_be_neither_shown_nor_refuted_is_never_credited(key, answer):
    assert verdict(key, answer) in ("review", "incorrect")
    assert verdict(answer, key) != "correct"


@pytest.mark.parametrize(
    "answer",
    ["p(x) = expit(3x-2)", "ln(p(x)/(1-p(x))) = 3x-2", "logit(p̂) = 3x-2", "the fit is logit(p_hat) = 3x-2"],
)
def test_a_fitted_function_may_be_written_as_one(answer):
    assert verdict(LOGIT, answer) == "correct"


def test_rounded_coefficients_go_to_a_person():
    assert verdict("y = x/3 + ln(2)", "y = 0.333x + 0.693") == "review"
    assert verdict("y = x/3 + ln(2)", "y = 0.433x + 0.693") == "incorrect"


@pytest.mark.parametrize("answer", ["y/x^2 = 1", "ln(y) = 2 ln(x)", "x = sqrt(y)", "xy = x^3"])
def test_ranges_count(answer):
    assert verdict("y = x^2", answer, positive="x y") == "correct"


@pytest.mark.parametrize("answer", ["3x+2", "y < 3x", "y =", "x = y = 2", "not y = x", "y = oo"])
def test_what_is_not_one_equation_is_unreadable(answer):
    assert verdict("y = x", answer) == "unreadable"


def test_a_listed_mistake_is_known_in_any_rearrangement():
    key = Key(
        "equation", "y = 2*x", (Variable("x"), Variable("y")), mistakes=(Mistake("x = 2*y", "Swapped."),)
    )
    assert mark(key, "y = x/2").reason == "Swapped."


@pytest.mark.parametrize("key", ["4*x+6*y-5=0", "y = 3*x+2", "logit(y) = x"])
def test_an_equation_is_refused_as_the_key_of_one_value(key):
    with pytest.raises(UserError, match="kind 'equation'"):
        judge(key, "x", "expression", vars="x y")


@pytest.mark.parametrize("key", ["y = 2*x", "f(x) = 2*x", "x + x = 2*x"])
def test_a_labelled_key_is_still_one_value(key):
    assert judge(key, "2x", "expression", vars="x").verdict == "correct"


def test_equations_in_one_unknown_agree_with_sympy():
    x, stream = sympy.Symbol("x", real=True), random.Random(3)
    parts = [x - 1, x + 2, 2 * x - 7, x**2 + 1, x**2 - 2, (x - 1) ** 2, 3, x**2 + x + 1]
    seen = set()
    for _ in range(150):
        gaps = [sympy.expand((x - 1) * sympy.prod(stream.sample(parts, stream.randint(1, 2)))) for _ in "ab"]
        same = set(sympy.real_roots(gaps[0])) == set(sympy.real_roots(gaps[1]))
        found = judge(f"{gaps[0]} = 0", f"{gaps[1] + x} = x", "equation", vars="x").verdict
        assert found in (("correct", "review") if same else ("incorrect",)), gaps
        seen.add(found)
    assert {"correct", "incorrect"} <= seen
