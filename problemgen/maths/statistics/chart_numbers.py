"""The numbers behind a histogram, a box plot and a Q-Q plot, by R's rules. Figures and keys share them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from problemgen.maths.numeric.precision import DECIMALS
from problemgen.maths.statistics.families import LINKS
from problemgen.maths.statistics.fits import Fitting
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, Value, approximate, entries, scalar, whole

MAX_BINS = 200
# Each round step, and how many times nearer the last one must be to be preferred to it.
_ROUND_STEPS = ((2, Fraction(3, 2)), (5, Fraction(11, 4)), (10, Fraction(3, 2)))
# A point with this leverage is fitted exactly, whatever its response.
_FULL_LEVERAGE = 1 - 1e-9


class Bins(NamedTuple):
    breaks: list[Fraction]
    counts: list[int]

    @property
    def widths(self) -> list[Fraction]:
        return [right - left for left, right in pairwise(self.breaks)]

    @property
    def density(self) -> list[Fraction]:
        total = sum(self.counts)
        return [count / (total * width) for count, width in zip(self.counts, self.widths, strict=True)]


class Whiskered(NamedTuple):
    # The lower whisker's end, the box's lower edge, the median, the upper edge and the upper end.
    stats: tuple[Fraction, ...]
    out: list[Fraction]


def in_order(values: Value) -> list[Fraction]:
    numbers = [approximate(scalar(value)) for value in entries(values)]
    if not numbers:
        raise UndefinedError("the list is empty")
    # Fractions are slow to compare, so they only settle ties.
    return sorted(numbers, key=lambda number: (float(number), number))


def pretty(low: Fraction, high: Fraction, steps: int) -> list[Fraction]:
    """About so many round steps that cover the range."""
    cell = (high - low) / steps or abs(low) / 10 or Fraction(1)
    unit = base = Fraction(10) ** math.floor(math.log10(cell))
    for size, bias in _ROUND_STEPS:
        if size * base - cell < bias * (cell - unit):
            unit = size * base
    last = math.ceil(high / unit)
    return [unit * index for index in range(min(math.floor(low / unit), last - 1), last + 1)]


def binned(values: Value, breaks: Value | None, right: bool) -> Bins:
    """`breaks` is the edges, or about how many bins there are. By default that is Sturges's number."""
    ordered = in_order(values)
    if isinstance(breaks, tuple):
        edges = [approximate(scalar(edge)) for edge in breaks]
    else:
        wanted = (len(ordered) - 1).bit_length() + 1 if breaks is None else whole(breaks)
        edges = pretty(ordered[0], ordered[-1], wanted) if 1 <= wanted <= MAX_BINS else []
    if not 1 <= len(edges) - 1 <= 2 * MAX_BINS or any(a >= b for a, b in pairwise(edges)):
        raise MathsError(f"`breaks` is a number of bins up to {MAX_BINS}, or their edges in rising order")
    if ordered[0] < edges[0] or ordered[-1] > edges[-1]:
        raise UndefinedError("some values lie outside the `breaks`")
    how_many_before = bisect_right if right else bisect_left
    totals = [0, *(how_many_before(ordered, edge) for edge in edges[1:-1]), len(ordered)]
    return Bins(edges, [after - before for before, after in pairwise(totals)])


def five_numbers(ordered: Sequence[Fraction]) -> list[Fraction]:
    """Tukey's hinges are the medians of the two halves, which share the middle value of an odd number."""
    size = len(ordered)
    hinge = Fraction((size + 3) // 2, 2)
    places = (1, hinge, Fraction(size + 1, 2), size + 1 - hinge, size)
    return [(ordered[math.floor(place) - 1] + ordered[math.ceil(place) - 1]) / 2 for place in places]


def whiskered(ordered: Sequence[Fraction], box: Sequence[Fraction], reach: Fraction) -> Whiskered:
    """Whiskers go to the furthest values within `reach` box lengths, or to the extremes if that is 0."""
    if reach < 0:
        raise MathsError("the whiskers' reach cannot be negative")
    lower, middle, upper = box
    span = reach * (upper - lower)
    first = bisect_left(ordered, lower - span) if reach else 0
    end = bisect_right(ordered, upper + span) if reach else len(ordered)
    near = ordered[first:end] or box
    stats = (min(near[0], lower), lower, middle, upper, max(near[-1], upper))
    return Whiskered(stats, [*ordered[:first], *ordered[end:]])


def plotting_positions(size: int) -> list[float]:
    """R's `ppoints`."""
    shift = 3 / 8 if size <= 10 else 1 / 2
    return [(rank - shift) / (size + 1 - 2 * shift) for rank in range(1, size + 1)]


def standardised_residuals(fit: Fitting) -> list[float]:
    """R's `rstandard`, to be drawn. Points that are fitted exactly, whatever their response, have none."""
    import numpy as np

    if fit.n == fit.width or not fit.dispersion:
        raise UndefinedError("the model fits exactly, so its residuals cannot be standardised")
    design = np.array(fit.matrix.columns, dtype=np.float64).T
    if not fit.is_linear:
        coef = np.array(fit.estimates(fit.width).coef, dtype=np.float64)
        predictors = design @ coef + np.array(fit.matrix.offset, dtype=np.float64)
        design *= np.sqrt(_working_weights(fit, predictors.tolist()))[:, None]
    else:
        design *= np.sqrt(np.array(fit.weights, dtype=np.float64))[:, None]
    residuals = fit.record["pearson_residuals" if fit.is_linear else "residuals"]
    leverages = (np.linalg.qr(design).Q ** 2).sum(axis=1).tolist()
    dispersion = float(fit.dispersion)
    return [
        residual.p / residual.q / math.sqrt(dispersion * (1 - leverage))
        for residual, leverage in zip(residuals, leverages, strict=True)
        if leverage < _FULL_LEVERAGE
    ]


def _working_weights(fit: Fitting, predictors: list[float]) -> list[float]:
    link, weights = LINKS[fit.model.link], []
    with localcontext(DECIMALS):
        for predictor, prior in zip(predictors, fit.weights, strict=True):
            mean, slope = link.inverse(Decimal(f"{predictor:.12g}"))
            weights.append(float(slope**2 / fit.family.variance(mean)) * prior)
    return weights
