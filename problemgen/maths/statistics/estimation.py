"""Least squares in fractions, and Fisher scoring in decimals.

numpy holds the decimals as objects. Its own floats could let two machines disagree about whether a fit
converges, and so about whether a draw is repeated.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal, DecimalException, localcontext
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat

from problemgen.maths.numeric.precision import DECIMALS, as_decimal
from problemgen.maths.repeats import per_object
from problemgen.maths.statistics.families import ErrorFamily, LinkFunction
from problemgen.maths.values import UndefinedError

Rows = list[list[Fraction]]

MAX_ITERATIONS = 100
_SETTLED = Decimal("1e-24")
_COLLINEAR = Fraction(1, 10**30)
NO_ESTIMATE = "the fit does not converge, as when the data are separated or a group's counts are all 0"


class ByRow(NamedTuple):
    fitted: list[Fraction]
    # Each observation's share of the deviance, and of Pearson's statistic.
    deviances: list[Fraction]
    pearsons: list[Fraction]


@dataclass(frozen=True, slots=True)
class Estimates:
    coef: list[Fraction]
    # The covariance matrix, before it is multiplied by the dispersion.
    unscaled: Rows
    deviance: Fraction
    pearson: Fraction
    # Few questions ask for these, and they cost more than the fit.
    by_row: Callable[[], ByRow]


def _matrix(rows: Sequence[Sequence[Fraction | Decimal]]) -> Any:
    return fmpq_mat([per_object(lambda entry: fmpq(*entry.as_integer_ratio()), row) for row in rows])


def _fractions(matrix: Any) -> Rows:
    return [[Fraction(int(entry.p), int(entry.q)) for entry in row] for row in matrix.tolist()]


def inverse_cross_product(columns: Rows) -> Any:
    transposed = _matrix(columns)
    return _inverse(transposed * transposed.transpose())


def _inverse(cross: Any) -> Any:
    if cross.det() != 0:
        inverse = cross.inv()
        # Rounding hides the exact dependence between columns such as ln(x) and ln(x^2).
        pairs = enumerate(zip(_fractions(cross), _fractions(inverse), strict=True))
        if all(a[i] * b[i] * _COLLINEAR < 1 for i, (a, b) in pairs):
            return inverse
    raise UndefinedError("the coefficients cannot be told apart: some column follows from the others")


def _weighted(rows: Any, weights: Sequence[Fraction]) -> Any:
    if not weights:
        return rows
    (factors,) = _matrix([weights]).tolist()
    return fmpq_mat([list(map(operator.mul, row, factors)) for row in rows.tolist()])


def least_squares(
    columns: Rows, y: list[Fraction], offset: list[Fraction], weights: Sequence[Fraction] = ()
) -> Estimates:
    """There may be no `columns`, for the model that is its offset alone."""
    response = _matrix([y])
    gaps, coef, inverse = response - _matrix([offset]), fmpq_mat(1, 0), fmpq_mat(0, 0)
    if columns:
        transposed = _matrix(columns)
        weighted = _weighted(transposed, weights).transpose()
        inverse = _inverse(transposed * weighted)
        coef = gaps * weighted * inverse
        gaps -= coef * transposed
    ((squares,),) = _fractions(_weighted(gaps, weights) * gaps.transpose())

    def by_row() -> ByRow:
        shares = list(map(operator.mul, *_fractions(_weighted(gaps, weights)), *_fractions(gaps)))
        return ByRow(_fractions(response - gaps)[0], shares, shares)

    return Estimates(_fractions(coef)[0], _fractions(inverse), squares, squares, by_row)


def fisher_scoring(
    columns: Rows,
    response: list[Fraction],
    offset: list[Fraction],
    trials: list[Fraction],
    family: ErrorFamily,
    link: LinkFunction,
) -> Estimates:
    """There may be no `columns`, for the model that is its offset alone."""
    import numpy as np

    def decimals(values: Any) -> Any:
        return np.frompyfunc(as_decimal, 1, 1)(np.array(values, dtype=object))

    def each(rule: Any, inputs: int = 1, outputs: int = 1) -> Any:
        # Grouped data repeat their values, and an exponential is dear.
        return np.frompyfunc(cache(rule), inputs, outputs)

    x = decimals(columns).T
    y, shift, weights = map(decimals, (response, offset, trials))
    coef: Any = []
    inverse = fmpq_mat(0, 0)
    try:
        with localcontext(DECIMALS):
            eta = each(link.of_mean)(_starting_means(y, weights, family)) if columns else shift
            for _ in range(MAX_ITERATIONS if columns else 0):
                mean, slope = each(link.inverse, outputs=2)(eta)
                weighted = x.T * (weights * slope**2 / each(family.variance)(mean))
                inverse = _matrix(weighted @ x).inv()
                coef = decimals(_fractions(inverse)) @ (weighted @ (eta - shift + (y - mean) / slope))
                previous, eta = eta, x @ coef + shift
                if max(abs(eta - previous)) <= _SETTLED * (link.least_scale + max(abs(eta))):
                    break
            else:
                if columns:
                    raise UndefinedError(NO_ESTIMATE)
            mean = each(link.inverse, outputs=2)(eta)[0]
            variance = each(family.variance)(mean)
            if min(variance) <= 0:
                raise UndefinedError(NO_ESTIMATE)
            deviances = abs(weights * each(family.deviance, inputs=2)(y, mean))
            pearsons = weights * (y - mean) ** 2 / variance
    except (DecimalException, ZeroDivisionError):
        raise UndefinedError(NO_ESTIMATE) from None
    coef, mean, deviances, pearsons = (list(map(Fraction, v)) for v in (coef, mean, deviances, pearsons))
    deviance, pearson = sum(deviances, Fraction(0)), sum(pearsons, Fraction(0))
    return Estimates(coef, _fractions(inverse), deviance, pearson, lambda: ByRow(mean, deviances, pearsons))


def _starting_means(y: Any, weights: Any, family: ErrorFamily) -> Any:
    """The responses, moved off any edge where the link has no value."""
    if not family.allows(Decimal(2)):
        return (weights * y + Decimal("0.5")) / (weights + 1)
    return y + Decimal("0.1") if family.allows(Decimal(0)) else y
