"""The seeded points at which formulas in variables are compared."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq

from problemgen.errors import UserError
from problemgen.maths.numeric.balls import Allowance, Calculator, NotReal, OutOfRange, Point, TooMuchWork
from problemgen.maths.numeric.tree import Node

WANTED, FEWEST, TRIED = 64, 6, 1500
# Powers of ten. Most points are of everyday size; the rest find a kink such as that of |x + 200|.
_MAGNITUDES = (-0.5, 0.3, -1, 0.8, 1.5, -0.3, 2.3, -2, 0, 4, -0.7, 1, 6, -4, 0.5)
_SIMPLE = [
    fmpq(*pair)
    for pair in (
        (1, 1), (1, 2), (2, 1), (0, 1), (-1, 1), (1, 4), (3, 1), (1, 3), (-2, 1), (3, 4), (2, 3), (-1, 2),
        (4, 1), (-3, 1), (3, 2), (5, 1), (1, 5), (1, 10), (9, 10), (10, 1), (-10, 1),
    )
]  # fmt: skip

_NUDGES = (fmpq(1025, 1024), fmpq(1023, 1024))


class Range(NamedTuple):
    """A variable and the open interval that it lies in. None is an infinite end."""

    name: str
    low: fmpq | None = None
    high: fmpq | None = None
    integer: bool = False

    def __hash__(self) -> int:
        # Ranges are looked up for every comparison, and flint is slow to hash the ends.
        return hash(self.name)

    def allows(self, value: fmpq) -> bool:
        is_inside = (self.low is None or value > self.low) and (self.high is None or value < self.high)
        return is_inside and (value.q == 1 or not self.integer)


def _draw(variable: Range, magnitude: float, sign: int, stream: random.Random) -> fmpq:
    low, high = variable.low, variable.high
    if variable.integer:
        first = int(low.floor()) + 1 if low is not None else None
        last = int(high.ceil()) - 1 if high is not None else None
        step = stream.randrange(4 if magnitude < 0 else 12 if magnitude < 2 else 60)
        if first is not None and last is not None:
            is_near_first = magnitude < 0 and first + step <= last
            return fmpq(first + step if is_near_first else stream.randint(first, last))
        return fmpq(first + step if first is not None else last - step if last is not None else sign * step)
    # An odd number over a power of two: never a whole number, nor an odd root of a negative base.
    size = fmpq(stream.randrange(2**23, 2**25) | 1, 2 ** (24 - round(magnitude * math.log2(10))))
    if low is not None and high is not None:
        share = size / (1 + size)
        return low + (high - low) * (share if sign > 0 else 1 - share)
    if low is not None:
        return size if low < 0 and sign > 0 else low + size
    if high is not None:
        return -size if high > 0 and sign < 0 else high - size
    return sign * size


@lru_cache(maxsize=8192)
def _point(variables: tuple[Range, ...], index: int) -> Point:
    stream = random.Random(index)
    point = {}
    for variable in variables:
        magnitude, sign = stream.choice(_MAGNITUDES), stream.choice((1, -1))
        if index % 4 == 0:
            # Many keys are real only when all their letters are probabilities.
            magnitude, sign = stream.choice((-0.4, -0.7, -1)), 1
        elif variable is variables[0]:
            magnitude, sign = _MAGNITUDES[index // 2 % len(_MAGNITUDES)], 1 if index % 8 in (1, 2, 6) else -1
        point[variable.name] = _draw(variable, magnitude, sign, stream)
    return point


def points_near(marks: Iterable[fmpq], base: Point, variables: tuple[Range, ...]) -> Iterator[Point]:
    """`base` with one variable at a time moved to either side of each mark, and of its negative."""
    for mark, variable, sign, factor in itertools.product(marks, variables, (1, -1), _NUDGES):
        value = sign * mark * factor
        if variable.integer:
            value = fmpq(value.ceil() if value > sign * mark else value.floor())
        if variable.allows(value):
            yield {**base, variable.name: value}


def any_points(variables: tuple[Range, ...], count: int) -> list[Point]:
    return [_point(variables, index) for index in range(count)]


@lru_cache(maxsize=2048)
def real_points(formula: Node, variables: tuple[Range, ...], count: int = WANTED) -> tuple[Point, ...]:
    """Points at which a key is real. Those where it is zero say little, so only a few come first."""
    found: list[Point] = []
    zeros: list[Point] = []
    work = Allowance(60_000)
    for index in range(TRIED if formula.varies else WANTED):
        if len(found) >= count or work.left < 0:
            break
        point = _point(variables, index)
        with suppress(NotReal, OutOfRange, TooMuchWork):
            is_zero = Calculator(point, work).sign(formula) == 0
            if is_zero:
                zeros.append(point)
            if not is_zero or len(zeros) <= FEWEST:
                found.append(point)
    found += zeros[FEWEST:][: count - len(found)]
    if len(found) < FEWEST:
        raise UserError("The key is real for too few values of its variables: give each variable a range.")
    return tuple(found)


@lru_cache(maxsize=256)
def simple_points(variables: tuple[Range, ...]) -> tuple[Point, ...]:
    """Round values, simplest first: easy to check by hand, and where inequalities tend to be tight."""
    choices = []
    for variable in variables:
        low, high = variable.low, variable.high
        middle = [(low + high) / 2] if low is not None and high is not None else []
        near = [end + step for end, step in ((low, 1), (high, -1)) if end is not None]
        allowed = list(filter(variable.allows, dict.fromkeys(_SIMPLE + middle + near)))
        choices.append(allowed[: max(2, int(200 ** (1 / len(variables))))])
    ranks = sorted(itertools.islice(itertools.product(*(range(len(c)) for c in choices)), 256), key=sum)
    return tuple({variables[i].name: choices[i][index] for i, index in enumerate(rank)} for rank in ranks)
