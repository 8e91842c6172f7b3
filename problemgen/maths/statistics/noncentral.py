"""Lower tails of the non-central t, chi-square and F, each a Poisson mixture of central ones."""

import math
from collections.abc import Callable, Iterator

from problemgen.maths.numeric.precision import Precise, working_context
from problemgen.maths.statistics import tails

# The sums subtract, so they are right to so many decimal places, however small the tail.
PLACES = 30
LARGEST_NCP = 10_000
LARGEST_T_NCP = 100


def _falling(area: Precise, drop: Precise, ratio: Callable[[int], Precise]) -> Iterator[Precise]:
    """The lower tail as a shape goes up by 1 at a time. Each drop is a multiple of the one before."""
    step = 0
    while True:
        yield area
        area, drop, step = area - drop, drop * ratio(step), step + 1


def _gamma_areas(x: Precise, shape: Precise) -> Iterator[Precise]:
    drop = tails.gamma_kernel(x, shape) / shape
    return _falling(tails.gamma_tails(x, shape)[0], drop, lambda j: x / (shape + j + 1))


def _beta_areas(odds: Precise, a: Precise, b: Precise) -> Iterator[Precise]:
    point = tails.odds_point(odds)
    drop = tails.beta_kernel(point, a, b) / a
    return _falling(tails.beta_tails(point, a, b)[0], drop, lambda j: point[0] * (a + b + j) / (a + j + 1))


def _mixture(areas: Iterator[Precise], mean: Precise, start: float = 0) -> Precise:
    """The areas, weighted by the Poisson formula at `start`, `start` + 1 and so on."""
    mp = working_context()
    weight, total = mp.exp(-mean) * mean**start / mp.gamma(start + 1), mp.zero
    # The weights beyond these add up to less than 10^-40.
    for step in range(1, math.ceil(mean + 15 * mp.sqrt(mean)) + 60):
        total += weight * next(areas)
        weight *= mean / (start + step)
    return total


def chi_square_below(x: Precise, df: Precise, ncp: Precise) -> Precise:
    if not 0 < x < math.inf:
        return working_context().mpf(x > 0)
    return _mixture(_gamma_areas(x / 2, df / 2), ncp / 2)


def f_below(x: Precise, df1: Precise, df2: Precise, ncp: Precise) -> Precise:
    if not 0 < x < math.inf:
        return working_context().mpf(x > 0)
    return _mixture(_beta_areas(x * df1 / df2, df1 / 2, df2 / 2), ncp / 2)


def t_below(t: Precise, df: Precise, ncp: Precise) -> Precise:
    mp = working_context()
    if t < 0:
        return 1 - t_below(-t, df, -ncp)
    if t in (0, mp.inf):
        return mp.one if t else mp.ncdf(-ncp)
    even, odd = (
        _mixture(_beta_areas(t**2 / df, mp.mpf(start + 0.5), df / 2), ncp**2 / 2, start) for start in (0, 0.5)
    )
    return mp.ncdf(-ncp) + (even + mp.sign(ncp) * odd) / 2
