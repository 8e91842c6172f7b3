"""Numbers and elementary functions. Given a list, most of these work on each entry."""

import math
from collections.abc import Callable
from fractions import Fraction

import sympy

from problemgen.maths.arithmetic import check_exponent, check_factorial, power
from problemgen.maths.library import Anything, Scalar, Text, Whole, function
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import (
    Expr,
    UndefinedError,
    Value,
    compare,
    leaves,
    round_half_away,
    scalar,
    whole,
)


@function(entrywise=True)
def ln(x: Scalar) -> Expr:
    """The natural logarithm."""
    return sympy.log(x)


@function(entrywise=True)
def log(x: Scalar, base: Scalar | None = None) -> Expr:
    """The logarithm to a base, which must be given: `log(8, 2)` is 3."""
    if base is None:
        raise MathsError("the base is missing. Write ln for the natural logarithm")
    if base.is_number and compare(base, sympy.S.Zero) <= 0:
        raise UndefinedError("the base must be positive")
    return sympy.log(x, base)


@function(entrywise=True)
def log10(x: Scalar) -> Expr:
    """The logarithm to base 10."""
    return sympy.log(x, 10)


@function(entrywise=True)
def exp(x: Scalar) -> Expr:
    """The exponential, the same as `e^x`."""
    check_exponent(x)
    return sympy.exp(x)


@function(entrywise=True)
def sqrt(x: Scalar) -> Expr:
    """The square root."""
    return power(x, sympy.S.Half)


def _add_circular(name: str, rule: Callable[[Expr], Expr], meaning: str) -> None:
    def apply(x: Scalar) -> Expr:
        return rule(x)

    apply.__doc__ = f"The {meaning}."
    function(name=name, entrywise=True)(apply)


_add_circular("sin", sympy.sin, "sine, of an angle in radians")
_add_circular("cos", sympy.cos, "cosine")
_add_circular("tan", sympy.tan, "tangent")
_add_circular("arcsin", sympy.asin, "inverse sine")
_add_circular("arccos", sympy.acos, "inverse cosine")
_add_circular("arctan", sympy.atan, "inverse tangent")
_add_circular("sinh", sympy.sinh, "hyperbolic sine")
_add_circular("cosh", sympy.cosh, "hyperbolic cosine")
_add_circular("tanh", sympy.tanh, "hyperbolic tangent")


@function(entrywise=True)
def abs_(x: Scalar) -> Expr:
    """The absolute value."""
    return x * sign(x) if x.is_number else sympy.Abs(x)


@function(entrywise=True)
def sign(x: Scalar) -> Expr:
    """-1, 0 or 1."""
    return compare(x, sympy.S.Zero) if x.is_number else sympy.sign(x)


@function(entrywise=True)
def round_(x: Scalar, places: Whole = 0) -> Fraction:
    """The exact value of `x` rounded half away from zero. Use `dec` to print it as a decimal."""
    return round_half_away(x, places)


@function(entrywise=True)
def floor(x: Scalar) -> Expr:
    """The largest whole number not above `x`."""
    return math.floor(round_half_away(x, 30)) if x.is_number else sympy.floor(x)


@function(entrywise=True)
def ceiling(x: Scalar) -> Expr:
    """The smallest whole number not below `x`."""
    return -floor(-x) if x.is_number else sympy.ceiling(x)


@function(entrywise=True)
def ceil(x: Scalar) -> Expr:
    """The same as `ceiling`."""
    return ceiling(x)


@function(entrywise=True)
def numerator(x: Scalar) -> Expr:
    """The top of a fraction in lowest terms."""
    return x.as_numer_denom()[0]


@function(entrywise=True)
def denominator(x: Scalar) -> Expr:
    """The bottom of a fraction in lowest terms."""
    return x.as_numer_denom()[1]


@function()
def gcd(*numbers: Anything) -> int:
    """The greatest common divisor of whole numbers, or of lists of them."""
    return math.gcd(*map(whole, leaves(numbers)))


@function()
def lcm(*numbers: Anything) -> int:
    """The least common multiple of whole numbers, or of lists of them."""
    return math.lcm(*map(whole, leaves(numbers)))


@function(entrywise=True)
def factorial(n: Scalar) -> Expr:
    """n!"""
    return sympy.factorial(check_factorial(n))


@function(name="C")
def binomial(n: Scalar, k: Scalar) -> Expr:
    """The number of ways to choose `k` things from `n`. Either may be a formula, or not whole."""
    return sympy.binomial(n, check_factorial(k))


@function(name="Gamma", entrywise=True)
def gamma(x: Scalar) -> Expr:
    """The gamma function."""
    return sympy.gamma(check_factorial(x))


@function()
def nice(*values: Anything, denominator: Whole = 12) -> bool:
    """Whether every number, in lists too, is a fraction whose denominator is at most `denominator`."""
    return all(scalar(x).is_Rational and scalar(x).q <= denominator for x in leaves(values))


@function()
def is_whole(*values: Anything) -> bool:
    """Whether every number, in lists too, is a whole number."""
    return nice(*values, denominator=1)


@function()
def is_rational(*values: Anything) -> bool:
    """Whether every number, in lists too, is a fraction or a whole number."""
    return all(scalar(x).is_Rational for x in leaves(values))


@function()
def between(values: Anything, low: Scalar, high: Scalar) -> bool:
    """Whether a number, or every number in a list or table, lies strictly between `low` and `high`."""
    return all(compare(low, x) < 0 < compare(high, x) for x in leaves(values))


@function()
def interval(low: Scalar, high: Scalar, ends: Text = "[]") -> Value:
    """The interval from `low` to `high`. `ends` is "[]", "()", "(]" or "[)". Join intervals with `|`."""
    if ends not in ("[]", "()", "(]", "[)"):
        raise MathsError('ends must be "[]", "()", "(]" or "[)"')
    if compare(low, high) >= 0:
        raise UndefinedError("an interval's lower end must be below its upper end")
    is_open = (ends[0] == "(" or low is -sympy.oo, ends[1] == ")" or high is sympy.oo)
    # Interval() would compare the ends again, which is slow unless they are rational.
    return sympy.Basic.__new__(sympy.Interval, low, high, *map(sympy.sympify, is_open))


@function()
def lower(interval: Anything) -> Expr:
    """An interval's lower end."""
    return scalar(next(leaves(interval)))


@function()
def upper(interval: Anything) -> Expr:
    """An interval's upper end."""
    return scalar(list(leaves(interval))[-1])


@function()
def number(text: Text) -> Fraction:
    """The number that a text spells, such as a story's field: `number(story.dose)`."""
    parse(text)  # Applies the limits on size.
    return Fraction(text)
