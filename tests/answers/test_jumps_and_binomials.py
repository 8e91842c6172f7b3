"""floor, ceiling, sign, logarithms to a base, and C(m, r) in real variables."""

import pytest
import sympy

from problemgen.answers.marker import judge, mark
from problemgen.answers.records import Key, Variable
from problemgen.maths.values import symbol
from problemgen.questions.marking.carrying import exact_value


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("floor(3.7)", "3"),
        ("floor(-3.7)", "-4"),
        ("ceiling(-3.7)", "-3"),
        ("floor(log(1000, 10))", "3"),
        ("ceiling(sqrt(2)^2)", "2"),
        ("floor(3 - e^(-400))", "2"),
        ("ceiling(3 + e^(-400))", "4"),
        ("floor(10^200*sqrt(2)^2) - 2*10^200", "0"),
        ("sign(ln(6) - ln(2) - ln(3))", "0"),
        ("sign(-e^(-800))", "-1"),
        ("log(125, 5)", "3"),
        ("C(1/2, 2)", "-1/8"),
        ("C(5/2, 7/2)", "0"),
    ],
)
def test_values_are_right_even_at_a_jump(formula, value):
    assert judge(value, formula).verdict == "correct"


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("ceiling(x)", "-floor(-x)", "floor(x) + 1"),
        ("floor(2*x)", "floor(x) + floor(x + 1/2)", "2 floor(x)"),
        ("ceiling((x - 0.37)/7)", "-floor((0.37 - x)/7)", "floor((x - 0.37)/7) + 1"),
        ("floor(sqrt(x))", "floor(sqrt(floor(x)))", "ceiling(sqrt(x)) - 1"),
        ("floor(x)", "floor(x + 1) - 1", "floor(x + 1/10^9)"),
        ("sign(3*x - 700)", "-sign(700/3 - x)", "sign(3x - 701)"),
        ("abs(x)", "x sign(x)", "x"),
        ("1 + x^2", "sign(x^2 + 1) + x^2", "sign(x)^2 + x^2"),
        ("ln(x)/ln(2)", "log(x, 2)", "log(2, x)"),
    ],
)
def test_formulas_are_compared_at_their_jumps(key, right, wrong):
    verdicts = [judge(key, answer, "expression", "x").verdict for answer in (right, wrong)]
    assert verdicts == ["correct", "incorrect"]


def test_whole_variables_are_compared_at_whole_numbers_only():
    key = Key("expression", "ceiling(n/500)", (Variable("n", "0", integer=True),))
    assert [mark(key, answer).credit for answer in ("floor((n + 499)/500)", "floor(n/500) + 1")] == [1, 0]


@pytest.mark.parametrize("positive", ["", "m r"])
def test_binomial_coefficients_in_real_variables(positive):
    right = ["C(m,r)", "m!/(r!(m-r)!)", "C(m,m-r)", "C(m-1,r)+C(m-1,r-1)", "(m/r) C(m-1,r-1)"]
    wrong = ["C(r,m)", "m!/(m-r)!", "C(m+1,r)"]
    credits = [judge("C(m,r)", answer, "expression", "m r", positive).credit for answer in right + wrong]
    assert credits == [1] * len(right) + [0] * len(wrong)


def test_they_can_be_carried_into_later_answers():
    x = symbol("x")
    key = Key("expression", "x", (Variable("x"),))
    assert exact_value(key, "floor(x) + sign(x) ceiling(pi)") == sympy.floor(x) + 4 * sympy.sign(x)
