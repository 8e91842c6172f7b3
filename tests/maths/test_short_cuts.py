"""Each quick way round sympy must give what sympy gives."""

import random
from fractions import Fraction

import pytest
import sympy

from problemgen.maths.language import evaluate
from problemgen.maths.numeric.constants import binary_digits
from problemgen.maths.values import UndefinedError, approximate, round_half_away, symbol

X = symbol("x")


def formula(chance, leaves, depth):
    if not depth:
        return chance.choice([*leaves, sympy.Rational(chance.randint(1, 9), chance.randint(1, 3))])
    a, b = (formula(chance, leaves, chance.randrange(depth)) for _ in range(2))
    makers = [lambda: a + b, lambda: 2 * a - b, lambda: a * b, lambda: -a * b / 3, lambda: a / (1 + b**2)]
    makers += [lambda: sympy.exp(-(a**2)), lambda: sympy.log(2 + a**2), lambda: sympy.sqrt(1 + a**2)]
    return chance.choice(makers)()


def test_a_derivative_is_written_as_sympy_writes_it():
    chance = random.Random(1)
    for _ in range(80):
        f = formula(chance, [X, X, symbol("y")], 4)
        assert evaluate("diff(f, x)", {"f": f, "x": X}) == sympy.diff(f, X)


def test_constants_have_sympys_digits():
    chance = random.Random(2)
    for _ in range(80):
        number = formula(chance, [sympy.pi, sympy.E, sympy.log(3)], 3)
        wanted = Fraction(*sympy.Rational(number.evalf(90)).as_numer_denom())
        assert abs(approximate(number) - wanted) <= abs(wanted) / 10**60


@pytest.mark.parametrize("source", ["(1 - sqrt(2))^(1/3)", "sqrt(1 - ln(3))"])
def test_a_root_of_a_negative_number_has_no_digits(source):
    with pytest.raises(UndefinedError):
        approximate(evaluate(source, {}))


def test_a_disguised_whole_number_or_zero_is_exact():
    assert binary_digits(sympy.log(8) / sympy.log(2), 203) == 3
    assert approximate(sympy.log(6) - sympy.log(2) - sympy.log(3)) == 0


@pytest.mark.parametrize(
    ("source", "places", "wanted"),
    [("-5/2", 0, -3), ("1250", -2, 1300), ("1249", -2, 1200), ("0.045", 2, "0.05"), ("ln(4)/ln(16)", 0, 1)],
)
def test_ties_round_away_from_zero(source, places, wanted):
    assert round_half_away(evaluate(source, {}), places) == Fraction(wanted)
