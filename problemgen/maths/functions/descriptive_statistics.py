"""Summaries of a list of numbers, as in R. `mean` is under [Probability](#probability)."""

import math
import operator
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

import sympy
from flint import fmpq

from problemgen.maths.library import Anything, Flag, Items, Scalar, Whole, function
from problemgen.maths.numeric.precision import square_root
from problemgen.maths.statistics.chart_numbers import Whiskered, binned, five_numbers, in_order, whiskered
from problemgen.maths.statistics.parameters import unit_interval
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import (
    Expr,
    UndefinedError,
    Value,
    approximate,
    as_value,
    compare,
    map_leaves,
    scalar,
)

_USUAL_REACH = sympy.Rational(3, 2)


def _are_rational(items: tuple[Value, ...]) -> bool:
    """Then flint can work on them, which on thousands of rows is many times quicker than sympy."""
    return all(isinstance(item, sympy.Rational) for item in items)


def _deviations(items: tuple[Value, ...]) -> list[Expr]:
    if len(items) < 2:
        raise UndefinedError("it takes at least two values")
    centre = sympy.Add(*map(scalar, items)) / len(items)
    return [scalar(item) - centre for item in items]


@function()
def cov(x: Items, y: Items) -> Expr:
    """The sample covariance, with divisor n - 1."""
    if len(x) != len(y):
        raise MathsError(f"lists of {len(x)} and {len(y)} entries cannot be paired")
    if len(x) > 1 and _are_rational(x) and _are_rational(y):
        xs, ys = ([fmpq(number.p, number.q) for number in items] for items in (x, y))
        products = sum(map(operator.mul, xs, ys), fmpq()) - sum(xs, fmpq()) * sum(ys, fmpq()) / len(x)
        return sympy.Rational(int(products.p), int(products.q)) / (len(x) - 1)
    return sympy.Add(*(a * b for a, b in zip(_deviations(x), _deviations(y), strict=True))) / (len(x) - 1)


@function()
def var(x: Items) -> Expr:
    """The sample variance, with divisor n - 1."""
    return cov(x, x)


@function()
def sd(x: Items) -> Expr:
    """The sample standard deviation, with divisor n - 1."""
    return square_root(var(x))


@function()
def cor(x: Items, y: Items) -> Expr:
    """Pearson's correlation."""
    return cov(x, y) / square_root(var(x) * var(y))


@function()
def median(x: Items) -> Value:
    """The middle value, or the mean of the middle two."""
    return quantile(x, sympy.S.Half)


@function()
def quantile(x: Items, probs: Anything, type: Whole = 7) -> Value:
    """The quantile for a probability, or for each of a list. `type` is R's, from 1 to 9.

    Type 7 interpolates at place 1 + (n - 1)p, type 6 at (n + 1)p, and type 2 averages at a jump.
    """
    if not 1 <= type <= 9:
        raise MathsError("the type is from 1 to 9")
    order: Any = (lambda number: fmpq(number.p, number.q)) if _are_rational(x) else cmp_to_key(compare)
    if not (ordered := sorted(map(scalar, x), key=order)):
        raise UndefinedError("the list is empty")

    def at(place: int) -> Expr:
        return ordered[min(max(place, 1), len(ordered)) - 1]

    def one(value: Value) -> Expr:
        p = sympy.Rational(approximate(unit_interval(value)))
        shifts = (0, 0, -sympy.S.Half, 0, sympy.S.Half, p, 1 - p, (p + 1) / 3, (2 * p + 3) / 8)
        place = len(ordered) * p + shifts[type - 1]
        below = math.floor(place)
        share = place - below
        if type <= 3:
            share = 1 if share else (0, sympy.S.Half, below % 2)[type - 1]
        return (1 - share) * at(below) + share * at(below + 1)

    return map_leaves(probs, one)


@function()
def fivenum(x: Items) -> Value:
    """The least value, Tukey's lower hinge, the median, the upper hinge and the greatest value."""
    return five_numbers(in_order(x))


@function()
def boxplot_stats(x: Items, whiskers: Scalar = _USUAL_REACH, quartiles: Whole | None = None) -> Value:
    """What a `boxplot` figure draws: `stats`, its five levels from the lowest, and `out`, its outliers."""
    return box_and_whiskers(x, approximate(whiskers), quartiles)._asdict()


def box_and_whiskers(values: Value, reach: Fraction, quartiles: int | None) -> Whiskered:
    ordered = in_order(values)
    if quartiles is None:
        return whiskered(ordered, five_numbers(ordered)[1:4], reach)
    box = quantile(as_value(ordered), as_value(Fraction(n, 4) for n in (1, 2, 3)), quartiles)
    return whiskered(ordered, list(map(approximate, box)), reach)


@function()
def hist(x: Items, breaks: Anything | None = None, right: Flag = True) -> Value:
    """What a `histogram` figure draws: its `breaks`, `counts` and `density`."""
    bins = binned(x, breaks, right)
    return {"breaks": bins.breaks, "counts": bins.counts, "density": bins.density}
