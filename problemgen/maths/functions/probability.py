"""Probabilities, odds and distributions."""

import operator
from functools import cache

import mpmath
import sympy

from problemgen.maths import values
from problemgen.maths.arithmetic import broadcast, check_exponent
from problemgen.maths.functions.lists_and_sets import sum_
from problemgen.maths.functions.numbers import exp
from problemgen.maths.library import Numbers, Scalar, Whole, function
from problemgen.maths.values import Expr, UndefinedError, Value, compare

_MAX_DF = 200
_FIVE_PERCENT = sympy.Rational(1, 20)


@function()
def mean(items: Numbers) -> Value:
    """The average of a list of numbers. Rows are averaged entry by entry."""
    return broadcast(operator.truediv, sum_(items), sympy.Integer(len(items)))


@function(entrywise=True)
def odds(p: Scalar) -> Expr:
    """p/(1 - p)."""
    if p.is_number and not compare(p, sympy.S.Zero) >= 0 > compare(p, sympy.S.One):
        raise UndefinedError("a probability must be from 0 up to 1 to have odds")
    return p / (1 - p)


@function(entrywise=True)
def probability(odds: Scalar) -> Expr:
    """odds/(1 + odds), the inverse of `odds`."""
    if odds.is_number and compare(odds, sympy.S.Zero) < 0:
        raise UndefinedError("odds cannot be negative")
    return odds / (1 + odds)


@function(entrywise=True)
def logit(p: Scalar) -> Expr:
    """ln(p/(1 - p))."""
    return sympy.log(odds(p))


@function(entrywise=True)
def expit(z: Scalar) -> Expr:
    """1/(1 + e^-z), the inverse of `logit`."""
    if z.is_Rational and not z.is_Integer:
        # This is the form that sympy would reach, after a search for a simpler one that takes far longer.
        check_exponent(z)
        bottom = sympy.Add(sympy.S.One, sympy.exp(-z, evaluate=False), evaluate=False)
        return sympy.Pow(bottom, sympy.S.NegativeOne, evaluate=False)
    return 1 / (1 + exp(-z))


@function(name="Phi", entrywise=True)
def normal_cdf(z: Scalar) -> Expr:
    """The standard normal distribution function."""
    return values.Phi(z)


@function(entrywise=True)
def probit(p: Scalar) -> Expr:
    """The inverse of `Phi`: `probit(0.975)` is 1.959963…"""
    if p.is_number and not compare(p, sympy.S.Zero) > 0 > compare(p, sympy.S.One):
        raise UndefinedError("the probability must lie between 0 and 1")
    return values.probit(p)


@function(entrywise=True)
def chi2_tail(x: Scalar, df: Whole) -> Expr:
    """The exact chance that a chi-square variable on `df` degrees of freedom exceeds `x`."""
    if not 1 <= df <= _MAX_DF or compare(x, sympy.S.Zero) < 0:
        raise UndefinedError(f"x cannot be negative, and df must be from 1 to {_MAX_DF}")
    # Each two further degrees of freedom add one term, from integrating by parts.
    odd = df % 2
    tail = 2 * values.Phi(-sympy.sqrt(x)) if odd else sympy.S.Zero
    powers = (sympy.Rational(k, 2) for k in range(odd, df, 2))
    return tail + exp(-x / 2) * sum((x / 2) ** k / sympy.gamma(k + 1) for k in powers)


@function(entrywise=True)
@cache
def chi2_point(df: Whole, level: Scalar = _FIVE_PERCENT) -> Expr:
    """The upper `level` point of chi-square, to 3 decimal places as in a table: `chi2_point(1)` is 3.841."""
    if not 1 <= df <= _MAX_DF or not 1e-9 < float(level) < 1:
        raise UndefinedError(f"df must be from 1 to {_MAX_DF}, and the level between 0 and 1")
    # The bound is past the point for any level allowed. Bisect on the midpoints between thousandths, which
    # finds the rounded value directly.
    low, high = 0, 1_000 * (2 * df + 75)
    while low < high:
        middle = (low + high) // 2
        if mpmath.gammainc(df / 2, (middle + 0.5) / 2000, regularized=True) > float(level):
            low = middle + 1
        else:
            high = middle
    return sympy.Rational(low, 1000)
