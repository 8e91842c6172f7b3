"""Tail areas and quantiles of the gamma and beta distributions, from which t, chi-square and F follow."""

import itertools
from collections.abc import Callable, Iterator

from problemgen.maths.numeric.precision import Precise, working_context
from problemgen.maths.values import UndefinedError

# Both tails, or a point with its distance from 1. Subtracting would lose the digits of whichever is tiny.
Pair = tuple[Precise, Precise]

_CLOSE = 1e-42
_SETTLED = 1e-32
_MAX_TERMS = 50_000
_MAX_NEWTON_STEPS = 30


def _continued_fraction(first: Precise, terms: Iterator[Pair]) -> Precise:
    """first + a/(b + a/(b + …)) for the pairs (a, b), by Lentz's method."""
    value, upper, lower = first, first, 0
    for a, b in itertools.islice(terms, _MAX_TERMS):
        upper, lower = b + a / upper, 1 / (b + a * lower)
        value *= upper * lower
        if abs(upper * lower - 1) < _CLOSE:
            return value
    raise UndefinedError("the parameters are too large")


def gamma_kernel(x: Precise, shape: Precise) -> Precise:
    mp = working_context()
    return mp.exp(shape * mp.ln(x) - x - mp.loggamma(shape))


def gamma_tails(x: Precise, shape: Precise) -> Pair:
    mp = working_context()
    if x <= 0 or x == mp.inf:
        return mp.mpf(x > 0), mp.mpf(x <= 0)
    if x > shape + 1:
        terms = ((n * (shape - n), x + 2 * n + 1 - shape) for n in itertools.count(1))
        above = gamma_kernel(x, shape) / _continued_fraction(x + 1 - shape, terms)
        return 1 - above, above
    total = term = 1 / shape
    count = 0
    while term > total * _CLOSE:
        count += 1
        term *= x / (shape + count)
        total += term
    below = gamma_kernel(x, shape) * total
    return below, 1 - below


def beta_kernel(point: Pair, a: Precise, b: Precise) -> Precise:
    mp = working_context()
    log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
    return mp.exp(a * mp.ln(point[0]) + b * mp.ln(point[1]) - log_beta)


def beta_tails(point: Pair, a: Precise, b: Precise) -> Pair:
    mp = working_context()
    x, rest = point
    if x <= 0 or rest <= 0:
        return mp.mpf(x > 0), mp.mpf(x <= 0)
    # The fraction converges quickly only on the near side of the mean.
    is_mirrored = x * (b + 1) > rest * (a + 1)
    kernel = beta_kernel(point, a, b)
    if is_mirrored:
        x, a, b = rest, b, a

    def terms() -> Iterator[Pair]:
        for m in itertools.count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1

    near = kernel / (a * _continued_fraction(mp.one, terms()))
    return (1 - near, near) if is_mirrored else (near, 1 - near)


def odds_point(odds: Precise) -> Pair:
    return 1 / (1 + 1 / odds), 1 / (1 + odds)


def _polished(
    start: float, areas: Pair, tails: Callable[[Precise], Pair], slope: Callable[[Precise], Precise]
) -> Precise:
    """Newton's method on the logarithm of the point, until nothing is left of the start's last bits."""
    mp = working_context()
    x = mp.mpf(start)
    for _ in range(_MAX_NEWTON_STEPS):
        if not 1e-300 < x < 1e300:
            break
        below, above = tails(x)
        step = (areas[0] - below if areas[0] < areas[1] else above - areas[1]) / slope(x)
        x *= mp.exp(max(-1, min(1, step)))
        if abs(step) < _SETTLED:
            return x
    raise UndefinedError("the quantile is too far out to be worked out")


def gamma_quantile(areas: Pair, shape: Precise) -> Precise:
    from scipy import special

    inverse = special.gammaincinv if areas[0] < areas[1] else special.gammainccinv
    start = float(inverse(float(shape), float(min(areas))))
    return _polished(start, areas, lambda x: gamma_tails(x, shape), lambda x: gamma_kernel(x, shape))


def beta_quantile_odds(areas: Pair, a: Precise, b: Precise) -> Precise:
    """x/(1 - x) at the quantile x."""
    from scipy import special

    if areas[0] > areas[1]:
        return 1 / beta_quantile_odds((areas[1], areas[0]), b, a)
    x = float(special.betaincinv(float(a), float(b), float(areas[0])))
    rest = float(special.betainccinv(float(b), float(a), float(areas[0])))
    return _polished(
        x / rest,
        areas,
        lambda odds: beta_tails(odds_point(odds), a, b),
        lambda odds: beta_kernel(odds_point(odds), a, b),
    )
