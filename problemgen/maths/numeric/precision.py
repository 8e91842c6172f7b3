"""Numbers that have no exact form.

Hardware floating point differs between machines in its last bits, which can tip a rounded key or a condition
under `require`. So these are worked to 50 digits in software and kept as decimals of 20. The spare digits
also put a disguised tie, such as pf(1, 4, 4) = 1/2, back on the tie.
"""

import threading
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import mpmath
import sympy

from problemgen.maths.values import Expr, UndefinedError, approximate

# An mpmath number.
Precise: TypeAlias = Any

WORKING_DIGITS = 50
KEPT_DIGITS = 20
DECIMALS = Context(prec=WORKING_DIGITS, Emin=MIN_EMIN, Emax=MAX_EMAX)
_LARGEST_EXPONENT = 300
# sympy tries to factorise a number before it takes the root.
_EXACT_ROOT_BITS = 100


class _PerThread(threading.local):
    """mpmath changes a context's precision while it works, so threads cannot share one."""

    def __init__(self) -> None:
        self.context = mpmath.MPContext()
        self.context.dps = WORKING_DIGITS


_THREAD = _PerThread()


def working_context() -> Any:
    return _THREAD.context


def precise(number: Expr) -> Precise:
    mp = working_context()
    if number.is_infinite:
        return mp.inf if number is sympy.oo else -mp.inf
    fraction = approximate(number)
    return mp.mpf(fraction.numerator) / fraction.denominator


def as_decimal(number: Fraction) -> Decimal:
    return DECIMALS.divide(number.numerator, number.denominator)


def kept(number: Precise | Decimal | Fraction | float, digits: int = KEPT_DIGITS) -> Expr:
    """The number to so many significant digits. As in R, one below 10^-300 is 0."""
    decimal = as_decimal(number) if isinstance(number, Fraction) else Decimal(str(number))
    if decimal.is_zero() or decimal.adjusted() < -_LARGEST_EXPONENT:
        return sympy.S.Zero
    if not decimal.is_finite() or decimal.adjusted() > _LARGEST_EXPONENT:
        raise UndefinedError("the result is too large to be worked out")
    return sympy.Rational(*Context(prec=digits).plus(decimal).as_integer_ratio())


def square_root(number: Expr) -> Expr:
    """Exact, unless the number is already too long to be anything but rounded."""
    if number.is_Rational and (number.p * number.q).bit_length() > _EXACT_ROOT_BITS:
        return kept(DECIMALS.sqrt(as_decimal(approximate(number))))
    return sympy.sqrt(number)
