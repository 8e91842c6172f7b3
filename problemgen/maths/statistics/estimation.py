"""Least squares in fractions, and Fisher scoring in decimals.

numpy holds the decimals as objects. Its own floats could let two machines disagree about whether a fit
converges, and so about whether a draw is repeated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, DecimalException, localcontext
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mat

from problemgen.maths.numeric.precision import DECIMALS, as_decimal
from problemgen.maths.statistics.families import ErrorFamily, LinkFunction
from problemgen.maths.values import UndefinedError

Rows = list[list[Fraction]]

_MAX_ITERATIONS = 100
_SETTLED = Decimal("1e-24")
_COLLINEAR = Fraction(1, 10**30)
_NO_ESTIMATE = "the fit does not converge, as when the data are separated or a group's counts are all 0"


@dataclass(frozen=True, slots=True)
class Estimates:
    coef: list[Fraction]
    # The covariance matrix, before it is multiplied by the dispersion.
    unscaled: Rows
    fitted: list[Fraction]
    # Each observation's share of the deviance, and of Pearson's statistic.
    deviances: list[Fraction]
    pearsons: list[Fraction]


def _matrix(rows: Sequence[Sequence[Fraction | Decimal]]) -> Any:
    return fmpq_mat([[fmpq(*entry.as_integer_ratio()) for entry in row] for row in rows])


def _fractions(matrix: Any) -> Rows:
    return [[Fraction(int(entry.p), int(entry.q)) for entry in row] for row in matrix.tolist()]


def inverse_cross_product(rows: Rows) -> Any:
    x = _matrix(rows)
    cross = x.transpose() * x
    if cross.det() != 0:
        inverse = cross.inv()
        # Rounding hides the exact dependence between columns such as ln(x) and ln(x^2).
        pairs = enumerate(zip(_fractions(cross), _fractions(inverse), strict=True))
        if all(a[i] * b[i] * _COLLINEAR < 1 for i, (a, b) in pairs):
            return inverse
    raise UndefinedError("the coefficients cannot be told apart: some column follows from the others")


def least_squares(rows: Rows, y: list[Fraction], offset: list[Fraction]) -> Estimates:
    if not rows[0]:
        squares = [(a - b) ** 2 for a, b in zip(y, offset, strict=True)]
        return Estimates([], [], offset, squares, squares)
    x, inverse = _matrix(rows), inverse_cross_product(rows)
    coef = inverse * (x.transpose() * _matrix([[a - b] for a, b in zip(y, offset, strict=True)]))
    fitted = [row[0] + shift for row, shift in zip(_fractions(x * coef), offset, strict=True)]
    squares = [(a - b) ** 2 for a, b in zip(y, fitted, strict=True)]
    return Estimates([row[0] for row in _fractions(coef)], _fractions(inverse), fitted, squares, squares)


def fisher_scoring(
    rows: Rows,
    response: list[Fraction],
    offset: list[Fraction],
    trials: list[Fraction],
    family: ErrorFamily,
    link: LinkFunction,
) -> Estimates:
    """`rows` may have no columns, for the model that is its offset alone."""
    import numpy as np

    def decimals(values: Any) -> Any:
        return np.frompyfunc(as_decimal, 1, 1)(np.array(values, dtype=object))

    def each(rule: Any, inputs: int = 1, outputs: int = 1) -> Any:
        # Grouped data repeat their values, and an exponential is dear.
        return np.frompyfunc(cache(rule), inputs, outputs)

    x, y, shift, weights = map(decimals, (rows, response, offset, trials))
    coef: Any = []
    inverse = fmpq_mat(0, 0)
    try:
        with localcontext(DECIMALS):
            eta = each(link.of_mean)(_starting_means(y, weights, family)) if rows[0] else shift
            for _ in range(_MAX_ITERATIONS if rows[0] else 0):
                mean, slope = each(link.inverse, outputs=2)(eta)
                weighted = x.T * (weights * slope**2 / each(family.variance)(mean))
                inverse = _matrix(weighted @ x).inv()
                coef = decimals(_fractions(inverse)) @ (weighted @ (eta - shift + (y - mean) / slope))
                previous, eta = eta, x @ coef + shift
                if max(abs(eta - previous)) <= _SETTLED * (1 + max(abs(eta))):
                    break
            else:
                if rows[0]:
                    raise UndefinedError(_NO_ESTIMATE)
            mean = each(link.inverse, outputs=2)(eta)[0]
            variance = each(family.variance)(mean)
            if min(variance) <= 0:
                raise UndefinedError(_NO_ESTIMATE)
            deviances = abs(weights * each(family.deviance, inputs=2)(y, mean))
            pearsons = weights * (y - mean) ** 2 / variance
    except (DecimalException, ZeroDivisionError):
        raise UndefinedError(_NO_ESTIMATE) from None
    coef, mean, deviances, pearsons = (list(map(Fraction, v)) for v in (coef, mean, deviances, pearsons))
    return Estimates(coef, _fractions(inverse), mean, deviances, pearsons)


def _starting_means(y: Any, weights: Any, family: ErrorFamily) -> Any:
    """The responses, moved off any edge where the link has no value."""
    if not family.allows(Decimal(2)):
        return (weights * y + Decimal("0.5")) / (weights + 1)
    return y + Decimal("0.1") if family.allows(Decimal(0)) else y
