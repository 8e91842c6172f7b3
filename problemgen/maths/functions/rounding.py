"""Conditions for `require`, which refuse numbers whose rounded answer depends on how the working is rounded.

"By hand" means that any of the steps may be written down to four decimal places, or any to five.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

from problemgen.maths.library import Anything, Flag, Numbers, Scalar, Whole, function
from problemgen.maths.values import UndefinedError, Value, leaves, scalar

_Step = Callable[[float], float]
_WORKING_PLACES = (4, 5)
# Lifts a tie, such as 1/32 at four places, clear of floating-point error.
_NUDGE = 1e-7


def _rounded(x: float, places: int) -> float:
    return math.copysign(math.floor(abs(x) * 10.0**places + 0.5 + _NUDGE), x) / 10.0**places


def _floats(value: Value) -> list[float]:
    return [float(scalar(entry)) for entry in leaves(value)]


def _positive(value: Value) -> list[float]:
    numbers = _floats(value)
    if min(numbers) < 10.0 ** -min(_WORKING_PLACES):
        raise UndefinedError("every count and ratio must be at least 0.0001")
    return numbers


def _routes(steps: int) -> Iterator[tuple[_Step, ...]]:
    """Every choice of the steps to round, starting with none."""
    for places in _WORKING_PLACES:
        choices: tuple[_Step, ...] = (float, partial(_rounded, places=places))
        yield from itertools.product(choices, repeat=steps)


def _agree(results: Iterator[float], places: int) -> bool:
    first = _rounded(next(results), places)
    return all(_rounded(result, places) == first for result in results)


@function()
def steady(values: Anything, slack: Scalar, places: Whole) -> bool:
    """Whether every number, in lists too, rounds in the same way after an error of up to `slack`."""
    return all(_agree(iter((x - float(slack), x + float(slack))), places) for x in _floats(values))


@function()
def steady_log_sum(weights: Numbers, ratios: Numbers, places: Whole) -> bool:
    """Whether the sum of weight × ln(ratio), such as G², has the same rounded value by hand."""
    pairs = list(zip(_floats(weights), _positive(ratios), strict=True))
    sums = (sum(w * log(math.log(ratio(r))) for w, r in pairs) for ratio, log in _routes(2))
    return _agree(sums, places)


def _standard_error(counts: list[float], reciprocal: _Step, variance: _Step, root: _Step) -> float:
    return root(math.sqrt(variance(sum(reciprocal(1 / count) for count in counts))))


@function()
def steady_se(table: Numbers, places: Whole) -> bool:
    """Whether the standard error of a table's log odds ratio has the same rounded value by hand."""
    counts = _positive(table)
    return _agree((_standard_error(counts, *route) for route in _routes(3)), places)


@function()
def steady_wald(ratios: Anything, table: Numbers, z: Scalar, places: Whole, logged: Flag = False) -> bool:
    """Whether a table's Wald limits, for the odds ratio or its logarithm, round alike by hand.

    `ratios` are the values that a student may start from, such as the odds ratio and its rounded form.
    """
    counts = _positive(table)

    def limits(centre: float, signed_z: float) -> Iterator[float]:
        for ratio, log, margin, *route in _routes(6):
            limit = log(math.log(ratio(centre))) + margin(signed_z * _standard_error(counts, *route))
            yield limit if logged else math.exp(limit)

    return all(
        _agree(limits(centre, side), places)
        for centre in set(_positive(ratios))
        for side in (-float(z), float(z))
    )
