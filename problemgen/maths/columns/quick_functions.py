"""The commonest functions, for a whole column at once. Parameters are named as in the language.

A sampler returns None for parameters that it cannot use, and the language's own then draws or explains.
"""

import math
from collections.abc import Callable

import numpy as np

from problemgen.maths.chance import Chance
from problemgen.maths.numeric import doubles
from problemgen.maths.numeric.doubles import Doubles, exp, ln

# Lifts a value that is exactly on a step, such as 2.675 at two places, clear of rounding error.
_NUDGE = 1e-9
_MOST_PLACES, _MOST_FACTORS = 12, 16
# Counting up from 0 takes about this many steps at most, and its first mass does not underflow.
_LARGEST_MEAN = 500
_AREAS = 2**52


def _floor(x: Doubles) -> Doubles:
    return np.floor(x + _NUDGE)


def _round(x: Doubles, places: Doubles = 0) -> Doubles | None:
    if np.ndim(places) or places % 1 or abs(places) > _MOST_PLACES:
        return None
    scale = float(f"1e{int(places)}")
    return np.sign(x) * _floor(abs(x) * scale + 0.5) / scale


def power(base: Doubles, exponent: Doubles) -> Doubles | None:
    if not np.ndim(exponent) and exponent % 1 == 0 and abs(exponent) <= _MOST_FACTORS:
        product = math.prod([base] * int(abs(exponent)), start=np.ones_like(base))
        return product if exponent >= 0 else 1 / product
    return exp(exponent * ln(base)) if np.all(base > 0) else None


def _areas(chance: Chance, count: int) -> Doubles:
    """Strictly between 0 and 1."""
    return (np.array([chance.below(_AREAS) for _ in range(count)], dtype=float) + 0.5) / _AREAS


def _normals(chance: Chance, n: int) -> Doubles:
    """Marsaglia's polar method, which needs no sine."""
    normals = np.zeros(0)
    while len(normals) < n:
        points = 2 * _areas(chance, 2 * n).reshape(2, n) - 1
        squares = points[0] * points[0] + points[1] * points[1]
        inside = squares[squares < 1]
        normals = np.append(normals, points[:, squares < 1] * np.sqrt(-2 * ln(inside) / inside))
    return normals[:n]


def _rnorm(chance: Chance, n: int, mean: Doubles = 0, sd: Doubles = 1) -> Doubles | None:
    return mean + sd * _normals(chance, n) if np.all(sd > 0) else None


def _runif(chance: Chance, n: int, min: Doubles = 0, max: Doubles = 1) -> Doubles | None:
    return min + (max - min) * _areas(chance, n) if np.all(min < max) else None


def _rexp(chance: Chance, n: int, rate: Doubles = 1) -> Doubles | None:
    return -ln(_areas(chance, n)) / rate if np.all(rate > 0) else None


def _gammas(chance: Chance, n: int, shape: Doubles) -> Doubles:
    """Marsaglia and Tsang's method. A shape below 1 is drawn one higher, and then scaled down."""
    centres = np.broadcast_to(np.where(shape < 1, shape + 1, shape) - 1 / 3, n)
    drawn, waiting = np.zeros(n), np.arange(n)
    while len(waiting):
        centre, z = centres[waiting], _normals(chance, len(waiting))
        root = 1 + z / np.sqrt(9 * centre)
        cube = root * root * root
        is_kept = ln(_areas(chance, len(waiting))) < z * z / 2 + centre * (1 - cube + ln(cube))
        drawn[waiting], waiting = centre * cube, waiting[~is_kept]
    return drawn * np.where(shape < 1, exp(ln(_areas(chance, n)) / shape), 1)


def _rgamma(
    chance: Chance, n: int, shape: Doubles, rate: Doubles | None = None, scale: Doubles | None = None
) -> Doubles | None:
    spreads = [spread for spread in (rate, scale) if spread is not None]
    if len(spreads) > 1 or not all(np.all(setting > 0) for setting in (shape, *spreads)):
        return None
    return _gammas(chance, n, shape) * (1 if scale is None else scale) / (1 if rate is None else rate)


def _rchisq(chance: Chance, n: int, df: Doubles) -> Doubles | None:
    return _rgamma(chance, n, df / 2, scale=2)


def _rt(chance: Chance, n: int, df: Doubles) -> Doubles | None:
    return _normals(chance, n) / np.sqrt(2 * _gammas(chance, n, df / 2) / df) if np.all(df > 0) else None


def _rbeta(chance: Chance, n: int, shape1: Doubles, shape2: Doubles) -> Doubles | None:
    if not np.all((shape1 > 0) & (shape2 > 0)):
        return None
    first = _gammas(chance, n, shape1)
    return first / (first + _gammas(chance, n, shape2))


def _counted(areas: Doubles, mass: Doubles, ratio: Callable[[int], Doubles]) -> Doubles:
    """Quantiles, from the mass at 0 and the ratio of each mass to the one before."""
    counts, reached, count = np.zeros(len(areas)), mass, 0
    while True:
        mass = mass * ratio(count)
        if not (beyond := (areas > reached) & (mass > 0)).any():
            return counts
        counts, reached, count = counts + beyond, reached + mass, count + 1


def _rbinom(chance: Chance, n: int, size: Doubles, prob: Doubles) -> Doubles | None:
    rarer = np.minimum(prob, 1 - prob)
    if not np.all((rarer >= 0) & (size >= 0) & (size % 1 == 0) & (size * rarer <= _LARGEST_MEAN)):
        return None
    odds = rarer / (1 - rarer)
    counts = _counted(_areas(chance, n), exp(size * ln(1 - rarer)), lambda k: odds * (size - k) / (k + 1))
    return np.where(prob > 0.5, size - counts, counts)


def _rpois(chance: Chance, n: int, lambda_: Doubles) -> Doubles | None:
    if not np.all((lambda_ > 0) & (lambda_ <= _LARGEST_MEAN)):
        return None
    return _counted(_areas(chance, n), exp(-lambda_), lambda k: lambda_ / (k + 1))


FUNCTIONS: dict[str, Callable[..., Doubles | None]] = {
    "exp": exp,
    "ln": ln,
    "expit": doubles.expit,
    "Phi": doubles.normal_area,
    "pnorm": doubles.normal_area,
    "sqrt": lambda x: np.sqrt(x),
    "abs": lambda x: abs(x),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "round": _round,
}
SAMPLERS: dict[str, Callable[..., Doubles | None]] = {
    "rnorm": _rnorm,
    "runif": _runif,
    "rexp": _rexp,
    "rgamma": _rgamma,
    "rchisq": _rchisq,
    "rt": _rt,
    "rbeta": _rbeta,
    "rbinom": _rbinom,
    "rpois": _rpois,
}
