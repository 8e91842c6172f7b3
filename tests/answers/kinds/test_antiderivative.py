import random

import pytest
import sympy

from problemgen import judge
from problemgen.answers.marker import mark
from problemgen.answers.model_answers import mistake_text, model_text
from problemgen.answers.records import Key, Mistake, Variable
from problemgen.errors import UserError


def credit(key, answer, **settings):
    return judge(key, answer, "antiderivative", **{"vars": "x", **settings}).credit


@pytest.mark.parametrize(
    "constant", ["+ C", "+ c", "- K", "+ k", "+ A", "+ C1", "+ c_1", "+ C₂", "+ const", "+ 5 + C", "+ C/2"]
)
def test_any_letter_will_do(constant):
    assert credit("2*sin(x)^2", f"-cos(2x) {constant}") == 1


@pytest.mark.parametrize(
    ("key", "answer", "earned"),
    [
        ("x^2", "F(x) = C + x^2", 1),
        ("x^2", "y = x^2 + C", 1),
        ("x^2", "∫ 2x dx = x^2 + C", 1),
        ("x^2", "x^2 + C, where C is a constant", 1),
        ("x^2 + C", "x^2 + k", 1),
        ("x^2/2", "(x^2 + C)/2", 1),
        ("x^2", "x^2", 0.5),
        ("x^2", "x^2 + 7", 0.5),
        ("x^2", "x^2 + C - C", 0.5),
        ("x^2", "x^2 + Cx", 0),
        ("x^2", "C x^2", 0),
        ("x^2", "2x + C", 0),
        ("x^2", "C", 0),
        ("x^2", "x|x| + C", 0),
        ("x^3/3", "0.333x^3 + C", None),
        ("ln(abs(x))", "ln|2x| + C", 1),
        ("ln(abs(x))", "ln(x^2)/2 + C", 1),
        ("ln(abs(x))", "ln|Cx|", 1),
        ("ln(x)", "ln|x| + C", 1),
        ("ln(abs(x))", "ln(x) + C", 0.5),
        ("ln(abs(x-3))", "ln(3-x) + C", 0.5),
        ("ln(abs(x))", "ln(x)", 0.25),
        ("ln(abs(x))", "2ln(x) + C", 0),
        ("arcsin(x)", "-arccos(x) + C", 1),
        ("tan(x)^2/2", "sec(x)^2/2 + C", 1),
        ("arctan(x)", "-arctan(1/x) + C", None),
    ],
)
def test_marks(key, answer, earned):
    assert credit(key, answer) == earned


def test_bars_are_not_needed_for_a_positive_variable():
    assert credit("ln(abs(x))", "ln(3x) + C", positive="x") == 1


def test_the_first_variable_is_integrated_and_the_rest_are_parameters():
    assert credit("a*t^2", "a t^2 + a^2 + C", vars="t a") == 1
    assert credit("a*t^2", "a t^2 + a^2 + C", vars="a t") == 0
    assert credit("e^(k*x)/k", "e^(kx)/k", vars="x k") == 0.5
    assert credit("x^2 + C", "x^2 + C", vars="x C") == 1
    with pytest.raises(UserError, match="vars"):
        credit("3", "3", vars="")


def test_the_model_and_the_mistakes_carry_a_constant():
    slip = Mistake("cos(x)", "Check the sign.")
    key = Key("antiderivative", "-cos(x)", (Variable("x"),), mistakes=(slip,))
    assert mark(key, model_text(key)).credit == 1
    assert mark(key, model_text(key)).read_as.endswith("+ C")
    assert mark(key, mistake_text(key, slip)).reason == mark(key, "cos x + 1").reason == slip.say


def test_agrees_with_differentiation_by_sympy():
    x, stream = sympy.Symbol("x", real=True), random.Random(5)
    families = [
        [sympy.sin(x) ** 2, -(sympy.cos(x) ** 2), -sympy.cos(2 * x) / 2, sympy.cos(2 * x)],
        [(x + 1) ** 2, x**2 + 2 * x, x**2 + x],
        [1 / (1 + x**2), -(x**2) / (1 + x**2), x / (1 + x**2)],
        [sympy.log(1 + sympy.exp(x)), x + sympy.log(2 + 2 * sympy.exp(-x)), sympy.exp(x)],
    ]
    for _ in range(40):
        chosen = stream.sample(families, 2)
        key, answer = (sum(stream.choice(family) for family in chosen) for _ in "ab")
        same = all(abs((key - answer).diff(x).subs(x, at).evalf(30)) < 1e-12 for at in (-1.3, 0.4, 2.1))
        assert credit(str(key), f"{answer} + C") == same, (key, answer)
