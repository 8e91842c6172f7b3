import pytest
import sympy

from problemgen import judge
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Phi, equal, symbol
from tests.maths.test_language import value

x = symbol("x")


@pytest.mark.parametrize(
    ("left", "right", "same"),
    [
        ("abs(x - 5)", "5 - x", False),
        ("abs(x + 10^7)", "x + 10^7", False),
        ("abs(x*y)", "x*y", False),
        ("sqrt(x^2 - 20*x + 100)", "10 - x", False),
        ("x + 1/10^70", "x", False),
        ("sqrt(x^2 - 10*x + 25)", "abs(x - 5)", True),
        ("ln(2*x - 200)", "ln(2) + ln(x - 100)", True),
        ("(x + y)^2", "x^2 + 2*x*y + y^2", True),
        ("1/(1 + exp(-x))", "exp(x)/(1 + exp(x))", True),
        ("sin(x)^2", "1 - cos(x)^2", True),
    ],
)
def test_question_files_and_the_marker_agree_on_equality(left, right, same):
    assert value(f"{left} == {right}") is same
    assert (judge(left, right, kind="expression", vars=["x", "y"]).verdict == "correct") is same


def test_formulas_are_compared_where_both_are_real():
    assert equal(sympy.log(x**2), 2 * sympy.log(x))
    assert not equal(sympy.log(-(x**2) - 1), x)
    assert not equal(x + sympy.oo, x)


def test_functions_that_sympy_brings_in_are_compared_too():
    assert equal(x * sympy.sign(x), abs(x))
    assert equal(Phi(sympy.sqrt(2) * sympy.erfinv(2 * x - 1)), x)
    with pytest.raises(MathsError, match="polygamma cannot be compared"):
        equal(sympy.polygamma(0, x), x)
