"""Lists of `n` random values, as in R. These work only under `sample` and `given`.

A parameter may be a list with an entry for each value: `rpois(50, exp(1 + xs/10))`. Continuous values are
drawn to 6 significant digits before they are shifted and scaled, so `round` them as a measurement would be.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

import sympy
from sympy import S

from problemgen.maths.chance import Chance
from problemgen.maths.functions import continuous_distributions as continuous
from problemgen.maths.library import Whole, function
from problemgen.maths.numeric.precision import kept
from problemgen.maths.statistics import count_laws, parameters
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Value, approximate, check_size, scalar

_DIGITS = 6
# Far more than scipy's quantiles differ by, from one machine or version to another.
_DOUBT = 1e-8
_AREAS = 2**32
_MAX_COUNTED = 20_000_000


def _each(check: Callable[[Value], Any]) -> Callable[[Value], Any]:
    return lambda value: tuple(map(check, value)) if isinstance(value, tuple) else check(value)


Reals: TypeAlias = Annotated[Any, _each(scalar)]
Positives: TypeAlias = Annotated[Any, _each(parameters.positive)]
Shapes: TypeAlias = Annotated[Any, _each(parameters.shape)]
Probabilities: TypeAlias = Annotated[Any, _each(parameters.unit_interval)]
Sizes: TypeAlias = Annotated[Any, _each(parameters.size)]


def _rows(n: int, *settings: Value) -> list[tuple[Any, ...]]:
    """The parameters of each draw."""
    check_size(n)
    if n < 0 or any(isinstance(setting, tuple) and len(setting) != n for setting in settings):
        raise MathsError("n cannot be negative, and a list of parameters must have n entries")
    return [tuple(s[i] if isinstance(s, tuple) else s for s in settings) for i in range(n)]


def _area(chance: Chance) -> float:
    """Strictly between 0 and 1, and exact as a float."""
    return (chance.below(_AREAS) + 0.5) / _AREAS


def _draw(chance: Chance, quick: Callable[..., float], exact: Callable[..., Expr], *shapes: Expr) -> Expr:
    """A random quantile. Floating point decides its digits unless it falls near a tie in rounding."""
    area = _area(chance)
    point = float(quick(*map(float, shapes), area))
    if math.isfinite(point):
        low, high = (kept(point * (1 + error), _DIGITS) for error in (-_DOUBT, _DOUBT))
        if low == high:
            return low
    return kept(approximate(exact(sympy.Rational(area), *shapes)), _DIGITS)


def _counts(
    chance: Chance, n: int, law_of: Callable[..., count_laws.CountLaw], *settings: Value
) -> list[int]:
    latest_law = lru_cache(maxsize=1)(law_of)
    drawn, counted, previous = [], 0, None
    for row in _rows(n, *settings):
        drawn.append(latest_law(*row).quantile(Decimal(_area(chance))))
        # Each new law is counted up from its lowest value.
        counted += drawn[-1] if row != previous else 0
        previous = row
        if counted > _MAX_COUNTED:
            raise MathsError(f"counts with different parameters may add up to at most {_MAX_COUNTED:,}")
    return drawn


@function()
def rnorm(chance: Chance, n: Whole, mean: Reals = S.Zero, sd: Positives = S.One) -> list[Expr]:
    """Normal values: `round(rnorm(10, 50, 4), 1)`."""
    from scipy.special import ndtri

    return [m + s * _draw(chance, ndtri, continuous.qnorm) for m, s in _rows(n, mean, sd)]


@function()
def rt(chance: Chance, n: Whole, df: Shapes) -> list[Expr]:
    """Values of Student's t."""
    from scipy.special import stdtrit

    return [_draw(chance, stdtrit, continuous.qt, *row) for row in _rows(n, df)]


@function()
def rchisq(chance: Chance, n: Whole, df: Shapes) -> list[Expr]:
    """Chi-square values."""
    return rgamma(chance, n, tuple(d / 2 for (d,) in _rows(n, df)), S.Half)


@function()
def rf(chance: Chance, n: Whole, df1: Shapes, df2: Shapes) -> list[Expr]:
    """Values of F."""
    from scipy.special import fdtri

    return [_draw(chance, fdtri, continuous.qf, *row) for row in _rows(n, df1, df2)]


@function()
def runif(chance: Chance, n: Whole, min: Reals = S.Zero, max: Reals = S.One) -> list[Expr]:
    """Uniform values."""
    return [continuous.qunif(kept(_area(chance), _DIGITS), *row) for row in _rows(n, min, max)]


@function()
def rexp(chance: Chance, n: Whole, rate: Positives = S.One) -> list[Expr]:
    """Exponential values."""
    return rgamma(chance, n, S.One, rate)


@function()
def rgamma(
    chance: Chance, n: Whole, shape: Shapes, rate: Positives | None = None, scale: Positives | None = None
) -> list[Expr]:
    """Gamma values."""
    from scipy.special import gammaincinv

    return [
        _draw(chance, gammaincinv, continuous.qgamma, a) / continuous.gamma_rate(*spread)
        for a, *spread in _rows(n, shape, rate, scale)
    ]


@function()
def rbeta(chance: Chance, n: Whole, shape1: Shapes, shape2: Shapes) -> list[Expr]:
    """Beta values."""
    from scipy.special import betaincinv

    return [_draw(chance, betaincinv, continuous.qbeta, *row) for row in _rows(n, shape1, shape2)]


@function()
def rbinom(chance: Chance, n: Whole, size: Sizes, prob: Probabilities) -> list[int]:
    """Binomial counts. `rbinom(n, 1, ps)` gives a 0 or a 1 for each probability."""
    return _counts(chance, n, count_laws.binomial_law, size, prob)


@function()
def rpois(chance: Chance, n: Whole, lambda_: Shapes) -> list[int]:
    """Poisson counts."""
    return _counts(chance, n, count_laws.poisson_law, lambda_)


@function()
def rgeom(chance: Chance, n: Whole, prob: Probabilities) -> list[int]:
    """Numbers of failures before the first success."""
    return _counts(chance, n, count_laws.geometric_law, prob)


@function()
def rhyper(chance: Chance, nn: Whole, m: Sizes, n: Sizes, k: Sizes) -> list[int]:
    """`nn` counts of the white balls among `k` drawn from `m` white and `n` black."""
    return _counts(chance, nn, count_laws.hypergeometric_law, m, n, k)
