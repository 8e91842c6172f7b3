"""Looks among all the values that round to a student's earlier answers for some that give a later one.

It only proposes values. Each is worked out exactly from one set of earlier values and then put to the marker,
so both ends of an interval must come from the same unrounded number.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import sympy

from problemgen.maths.values import Expr, Value, is_finite, leaves, map_leaves
from problemgen.questions.marking.written import WrittenValue, half_unit

# Each number that may move costs one more working of the question.
_MOST_NUMBERS = 36
_CORRECTIONS, _SWEEPS = 6, 300
# Aiming a little inside the later answer's rounding leaves room for the curvature that the slopes ignore.
_INSIDE = 0.98
# A tie rounds both ways, and would let one number stand for two different answers.
_EDGE = 0.999
_SAME = 1e-8
_SIMPLE_DENOMINATOR = 100


@dataclass(frozen=True, slots=True)
class Spread:
    """A value, and how far each of its leaves may move either way."""

    centre: Value
    leeways: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Proposal:
    earlier: dict[str, Value]
    value: Value


Work = Callable[[dict[str, Value]], Value | None]


def floats(value: Value) -> list[float] | None:
    """Its leaves, if all are numbers."""
    entries = list(leaves(value))
    if not all(is_finite(entry) or entry in (sympy.oo, -sympy.oo) for entry in entries):
        return None
    try:
        return [float(entry) for entry in entries]
    except TypeError:
        # sympy finds out that a number is complex only when it evaluates it.
        return None


def gaps(value: Value, later: WrittenValue) -> list[float] | None:
    """How far each entry is above the one that was typed, if they can be compared."""
    worked, typed = floats(value), floats(later.value)
    if worked is None or typed is None or len(worked) != len(typed):
        return None
    differences = [0 if one == other else one - other for one, other in zip(worked, typed, strict=True)]
    return differences if all(map(math.isfinite, differences)) else None


def proposals(spreads: Mapping[str, Spread], work: Work, later: WrittenValue | None) -> Iterator[Proposal]:
    """`work` gives the later value from earlier ones. `later` is what was typed for it, unless a choice."""
    search = _Search(spreads, work)
    if not 0 < search.count <= _MOST_NUMBERS:
        return
    if later and (found := search.aimed_at(later)):
        yield found
    # These serve what does not move smoothly, such as a verdict, and what must be exact, such as a formula.
    for shifts in ([_EDGE] * search.count, [-_EDGE] * search.count, search.to_simple_fractions()):
        if proposal := search.at(shifts):
            yield proposal


class _Search:
    """A point is a shift for each number that may move, from -1 to 1 times its leeway."""

    def __init__(self, spreads: Mapping[str, Spread], work: Work) -> None:
        self.spreads, self.work = spreads, work
        self.moving = [
            (float(entry), leeway)
            for spread in spreads.values()
            for entry, leeway in zip(leaves(spread.centre), spread.leeways, strict=True)
            if leeway
        ]
        self.count = len(self.moving)

    def at(self, shifts: list[float]) -> Proposal | None:
        remaining = iter(shifts)
        leeways = (leeway for spread in self.spreads.values() for leeway in spread.leeways)

        def shifted(entry: Value) -> Value:
            leeway = next(leeways)
            return _fraction(float(entry) + next(remaining) * leeway, leeway) if leeway else entry

        earlier = {name: map_leaves(spread.centre, shifted) for name, spread in self.spreads.items()}
        value = self.work(earlier)
        return None if value is None else Proposal(earlier, value)

    def to_simple_fractions(self) -> list[float]:
        """0.63 is more often 5/8 than anything else."""
        shifts = []
        for centre, leeway in self.moving:
            nearest = ((round(centre * q) / q - centre) / leeway for q in range(1, _SIMPLE_DENOMINATOR))
            shifts.append(next((shift for shift in nearest if abs(shift) <= 1 + _SAME), 0))
        return shifts

    def aimed_at(self, later: WrittenValue) -> Proposal | None:
        """Newton's method, with the slopes found once: over one rounding they hardly change."""
        shifts = [0.0] * self.count
        proposal = self.at(shifts)
        misses = gaps(proposal.value, later) if proposal else None
        if not misses or not (slopes := self._slopes(misses, later)):
            return None
        slack = [_INSIDE * half_unit(later.asked_places(entry)) for entry in leaves(later.value)]
        # An entry that is out of reach is a further slip, and must not drag the others with it.
        rows = [
            row
            for row, miss in enumerate(misses)
            if later.key.tolerance or abs(miss) <= 2 * (sum(map(abs, slopes[row])) + slack[row])
        ]
        edge = _EDGE if later.key.is_approximate else 1
        for _ in range(_CORRECTIONS):
            moved = _nearest([(slopes[row], misses[row], slack[row]) for row in rows], shifts, edge)
            if math.dist(moved, shifts) < _SAME:
                break
            shifts, proposal = moved, self.at(moved)
            if not proposal or not (misses := gaps(proposal.value, later)):
                return None
        if proposal and not later.decimals and _vanish(misses, later):
            # The earlier value may be irrational, and then no fraction leads to the later one exactly.
            return Proposal(proposal.earlier, later.value)
        return proposal

    def _slopes(self, misses: list[float], later: WrittenValue) -> list[list[float]] | None:
        """For each entry of the later value, its change for a whole shift of each number."""
        columns = []
        for index in range(self.count):
            proposal = self.at([float(other == index) for other in range(self.count)])
            if not proposal or not (moved := gaps(proposal.value, later)):
                return None
            columns.append([after - before for after, before in zip(moved, misses, strict=True)])
        return [list(row) for row in zip(*columns, strict=True)]


def _fraction(number: float, leeway: float) -> Expr:
    """Short enough for sympy to take its root, and exact where the number is a simple fraction."""
    return sympy.Rational(Fraction(number).limit_denominator(math.ceil(10_000 / min(leeway, 1))))


def _vanish(misses: list[float], later: WrittenValue) -> bool:
    sizes = floats(later.value) or []
    return all(abs(miss) <= _SAME * abs(size) for miss, size in zip(misses, sizes, strict=True))


def _nearest(rows: list[tuple[list[float], float, float]], start: list[float], edge: float) -> list[float]:
    """Shifts that bring each row's miss within its slack, found by meeting one row after another."""
    shifts = start
    for _ in range(_SWEEPS):
        before = shifts
        for slopes, miss, slack in rows:
            now = miss + sum(s * (new - old) for s, new, old in zip(slopes, shifts, start, strict=True))
            steepness = sum(slope * slope for slope in slopes)
            if abs(now) > slack and steepness:
                step = (now - math.copysign(slack, now)) / steepness
                moved = (shift - step * slope for shift, slope in zip(shifts, slopes, strict=True))
                shifts = [max(-edge, min(edge, shift)) for shift in moved]
        if math.dist(shifts, before) < _SAME:
            break
    return shifts
