"""Fisher scoring for many rows, in floats that are the same on every machine.

Each step orthogonalises the weighted columns, as R does. The normal equations would lose twice the digits.
"""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from problemgen.maths.numeric.doubles import Doubles, exp, expit, ln, normal_area, normal_density, total
from problemgen.maths.repeats import per_object
from problemgen.maths.statistics.estimation import MAX_ITERATIONS, NO_ESTIMATE, ByRow, Estimates, Rows
from problemgen.maths.statistics.families import LINKS
from problemgen.maths.values import UndefinedError

# Keeps a fitted probability off 0 and 1, and a mean off 0, where the weights would be undefined.
_EDGE = 2.0**-52
_SETTLED = 1e-14
# Below this, steps that have stopped shrinking are rounding error.
_NOISY = 1e-9

_Pair = tuple[Doubles, Doubles]


def _probability(p: Doubles, slope: Doubles) -> _Pair:
    return np.clip(p, _EDGE, 1 - _EDGE), np.maximum(slope, _EDGE)


def _logistic(eta: Doubles) -> _Pair:
    p = expit(eta)
    return _probability(p, p * (1 - p))


def _extreme_value(eta: Doubles) -> _Pair:
    hazard = exp(np.minimum(eta, 700))
    survival = exp(-hazard)
    return _probability(1 - survival, hazard * survival)


def _growth(eta: Doubles) -> _Pair:
    mean = np.maximum(exp(eta), _EDGE)
    return mean, mean


# The link, which only starts the fit, and then the mean with its derivative.
_LINKS: dict[str, tuple[Callable[[Doubles], Doubles], Callable[[Doubles], _Pair]]] = {
    "identity": (lambda mean: mean, lambda eta: (eta, np.ones_like(eta))),
    "log": (ln, _growth),
    "inverse": (lambda mean: 1 / mean, lambda eta: (1 / eta, -1 / (eta * eta))),
    "logit": (lambda p: ln(p / (1 - p)), _logistic),
    "probit": (lambda p: 0.6 * ln(p / (1 - p)), lambda z: _probability(normal_area(z), normal_density(z))),
    "cloglog": (lambda p: ln(-ln(1 - p)), _extreme_value),
}


def _y_log_ratio(y: Doubles, mean: Doubles) -> Doubles:
    return y * ln(np.where(y == 0, 1, y / mean))


# The variance, a row's share of the deviance, and a starting mean from the response and its trials.
_FAMILIES: dict[str, tuple[Callable[..., Doubles], ...]] = {
    "gaussian": (np.ones_like, lambda y, mean: (y - mean) * (y - mean), lambda y, _: y + 0.1),
    "binomial": (
        lambda p: p * (1 - p),
        lambda y, p: 2 * (_y_log_ratio(y, p) + _y_log_ratio(1 - y, 1 - p)),
        lambda y, trials: (trials * y + 0.5) / (trials + 1),
    ),
    "poisson": (
        lambda mean: mean,
        lambda y, mean: 2 * (_y_log_ratio(y, mean) - y + mean),
        lambda y, _: y + 0.1,
    ),
    "Gamma": (lambda mean: mean * mean, lambda y, mean: 2 * (y / mean - 1 - ln(y / mean)), lambda y, _: y),
}


def _floats(values: list[Fraction]) -> Doubles:
    return np.array(per_object(float, values))


def _fractions(values: Doubles) -> list[Fraction]:
    return list(map(Fraction, values.tolist()))


def _weighted_fit(columns: Doubles, target: Doubles, weights: Doubles) -> _Pair:
    """The coefficients and their unscaled covariance, by modified Gram-Schmidt."""
    width = len(columns)
    left = np.vstack([columns, target]) * np.sqrt(weights)
    # Row j says how to make what is left of column j from the original columns.
    recipes, sizes = np.eye(width + 1), np.zeros(width)
    for j in range(width):
        products = total(left[j:] * left[j])
        sizes[j], shares = products[0], products[1:, None] / products[0]
        left[j + 1 :] -= shares * left[j]
        recipes[j + 1 :] -= shares * recipes[j]
    basis = recipes[:width, :width].T
    return -recipes[width, :width], total(basis[:, None] * basis[None, :] / sizes)


def scoring_in_floats(
    columns: Rows,
    response: list[Fraction],
    offset: list[Fraction],
    trials: list[Fraction],
    family: str,
    link: str,
) -> Estimates:
    """There may be no `columns`, for the model that is its offset alone."""
    variance, deviance, start = _FAMILIES[family.removeprefix("quasi")]
    of_mean, inverse = _LINKS[link]
    least_scale = LINKS[link].least_scale
    x, y, shift, weights = np.array(list(map(_floats, columns))), *map(_floats, (response, offset, trials))
    coef, unscaled, eta = np.zeros(0), np.zeros((0, 0)), shift
    with np.errstate(all="ignore"):
        if columns:
            eta, step = of_mean(start(y, weights)), np.inf
            for _ in range(MAX_ITERATIONS):
                mean, slope = inverse(eta)
                working = eta - shift + (y - mean) / slope
                coef, unscaled = _weighted_fit(x, working, weights * slope * slope / variance(mean))
                previous, eta = eta, total(x.T * coef) + shift
                last_step, step = step, abs(eta - previous).max() / (least_scale + abs(eta).max())
                if not step > _SETTLED or last_step <= step < _NOISY:
                    break
            else:
                raise UndefinedError(NO_ESTIMATE)
        mean = inverse(eta)[0]
        deviances = abs(weights * deviance(y, mean))
        pearsons = weights * (y - mean) * (y - mean) / variance(mean)
    if not (
        all(np.isfinite(each).all() for each in (unscaled, deviances, pearsons)) and variance(mean).min() > 0
    ):
        raise UndefinedError(NO_ESTIMATE)
    return Estimates(
        _fractions(coef),
        list(map(_fractions, unscaled)),
        Fraction(float(total(deviances))),
        Fraction(float(total(pearsons))),
        lambda: ByRow(*map(_fractions, (mean, deviances, pearsons))),
    )
