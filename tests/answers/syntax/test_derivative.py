"""Derivatives and the functions that are written round their arguments."""

import mpmath
import pytest
from flint import fmpq

from problemgen.answers.syntax.derivative import derivative
from problemgen.answers.syntax.parser import parse
from problemgen.answers.syntax.tokens import tokenise
from problemgen.answers.syntax.vocabulary import TRIGONOMETRIC, vocabulary
from problemgen.maths.numeric.balls import midpoint
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.tree import Unreadable

ORACLES = {
    **{f"{name}(x)": getattr(mpmath, name) for name in (*TRIGONOMETRIC, "exp", "ln", "sqrt", "erf", "erfc")},
    **{f"arc{name}(x)": getattr(mpmath, f"a{name}") for name in ("sin", "cos", "tan", "sinh", "tanh")},
    "arccosh(1 + x)": lambda x: mpmath.acosh(1 + x),
    "|x - 1|": lambda x: 1 - x,
    "expit(x)": mpmath.sigmoid,
    "logit(x)": lambda x: mpmath.log(x / (1 - x)),
    "Phi(x)": mpmath.ncdf,
    "qnorm(x)": lambda x: mpmath.sqrt(2) * mpmath.erfinv(2 * x - 1),
    "log(x, 3)": lambda x: mpmath.log(x, 3),
    "log(3, x)": lambda x: mpmath.log(3, x),
    "cbrt(x - 1)": lambda x: -mpmath.cbrt(1 - x),
    "min(x, x^2, 1)": lambda x: x**2,
    "max(x^2, 2x)": lambda x: 2 * x,
}


def read(text):
    known = vocabulary(("x",))
    return parse(tokenise(text, known), known)


@pytest.mark.parametrize("formula", ORACLES)
def test_a_slope_agrees_with_numerical_differentiation(formula):
    slope = Comparer(()).at({"x": fmpq(3, 8)}).value(derivative(read(formula), "x"))
    assert float(midpoint(slope)) == pytest.approx(float(mpmath.diff(ORACLES[formula], 0.375)))


@pytest.mark.parametrize("formula", ["floor(x)", "sign(x)", "x!", "C(x, 2)"])
def test_jumps_and_factorials_are_not_differentiated(formula):
    with pytest.raises(Unreadable):
        derivative(read(formula), "x")


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("floor", ["floor(x)", "⌊x⌋", "FLOOR(x)", "⌊|x| + ⌈x⌉⌋"]),
        ("ceiling", ["ceil(x)", "ceiling(x)", "⌈x/2⌉"]),
        ("sign", ["sign(x)", "sgn x"]),
        ("log", ["log(x, 2)", "log(x,2)", "LOG(125; 5)", "log(125, 5)"]),
    ],
)
def test_spellings_of_functions(name, spellings):
    assert {read(spelling).text for spelling in spellings} == {name}


@pytest.mark.parametrize("text", ["log(2,5)", "log_2(8, 2)", "ln(8, 2)", "⌊x⌉", "⌊x"])
def test_an_unclear_base_or_bracket_is_refused(text):
    with pytest.raises(Unreadable):
        read(text)
