"""The digits of an everyday constant, such as 3·ln 2, in a small part of the time that sympy takes."""

from fractions import Fraction

import sympy
from flint import arb, ctx, fmpq

from problemgen.maths.numeric.balls import PRECISION_LOCK

_SPARE_BITS = 64
_MOST_MAGNITUDE_BITS = 1_000


def binary_digits(number: sympy.Expr, bits: int) -> Fraction | None:
    """Rounded to so many significant bits. None if it is unusual, not real, huge, tiny or perhaps zero."""
    with PRECISION_LOCK:
        outer, ctx.prec = ctx.prec, bits + 2 * _SPARE_BITS
        try:
            ball = _ball(number)
            if not ball.is_finite() or ball.rel_accuracy_bits() < bits + _SPARE_BITS:
                return None
            mantissa, exponent = map(int, ball.mid().man_exp())
        finally:
            ctx.prec = outer
    if not mantissa or abs(exponent + mantissa.bit_length()) > _MOST_MAGNITUDE_BITS:
        return None
    if (spare := mantissa.bit_length() - bits) > 0:
        mantissa, exponent = (mantissa + (1 << spare - 1)) >> spare, exponent + spare
    return Fraction(mantissa << max(exponent, 0), 1 << max(-exponent, 0))


def _ball(number: sympy.Expr) -> arb:
    """As in sympy, and unlike in an answer, no root of a negative number is real."""
    if number.is_Rational:
        return arb(fmpq(number.p, number.q))
    if number is sympy.E:
        return arb.const_e()
    if number is sympy.pi:
        return arb.pi()
    if not isinstance(number, sympy.Add | sympy.Mul | sympy.Pow | sympy.exp | sympy.log):
        return arb.nan()
    result, *others = map(_ball, number.args)
    if not all(ball.is_finite() for ball in (result, *others)):
        return arb.nan()
    if number.is_Function:
        return result.exp() if isinstance(number, sympy.exp) else result.log()
    for other in others:
        result = result + other if number.is_Add else result * other if number.is_Mul else result**other
    return result
