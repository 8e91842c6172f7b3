"""How the class scored, as a whole and on each part. An answer that is pending is left out, never zero."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from problemgen.course.report.cohort import Cohort
from problemgen.course.store.contents import Box

# With fewer students a correlation's 95% interval is wider than ±0.45, and quartiles mean little.
FEWEST_FOR_STATISTICS = 20
BANDS = 10
_NORMAL_95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Distribution:
    """Of each student's share of the marks that are decided, before any late penalty."""

    students: int
    mean: float
    median: float
    lowest: float
    highest: float
    quartiles: tuple[float, float] | None
    # How many students are in each tenth; full marks are in the last.
    bands: list[int]


@dataclass(frozen=True, slots=True)
class Correlation:
    value: float
    # A 95% interval.
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class PartFigures:
    number: int
    letter: str
    marks: float
    # Those with any mark in the part.
    students: int
    pending_answers: int
    facility: float | None
    discrimination: Correlation | None

    @property
    def name(self) -> str:
        return f"{self.number}{self.letter}"


def distribution(cohort: Cohort) -> Distribution | None:
    totals = (entrant.totals(cohort.scored) for entrant in cohort.entrants)
    shares = sorted(earned / available for earned, available in totals if available)
    if not shares:
        return None
    bands = [0] * BANDS
    for share in shares:
        bands[min(int(round(share * BANDS, 6)), BANDS - 1)] += 1
    quartiles = None
    if len(shares) >= FEWEST_FOR_STATISTICS:
        lower, _, upper = statistics.quantiles(shares, method="inclusive")
        quartiles = lower, upper
    mean, median = statistics.fmean(shares), statistics.median(shares)
    return Distribution(len(shares), mean, median, shares[0], shares[-1], quartiles, bands)


def part_figures(cohort: Cohort) -> list[PartFigures]:
    return _figures(cohort, lambda box: (box.number, box.letter))


def question_figures(cohort: Cohort) -> list[PartFigures]:
    """The same figures for each whole question, the lowest facility first. They have no letter."""
    found = [replace(each, letter="") for each in _figures(cohort, lambda box: box.number)]
    return sorted(found, key=lambda each: math.inf if each.facility is None else each.facility)


def _figures(cohort: Cohort, key: Callable[[Box], object]) -> list[PartFigures]:
    wholes = [entrant.totals(cohort.scored) for entrant in cohort.entrants]
    return [_part(cohort, list(boxes), wholes) for _, boxes in groupby(cohort.boxes, key)]


def _part(cohort: Cohort, boxes: list[Box], wholes: list[tuple[float, float]]) -> PartFigures:
    scored = [box for box in boxes if box in cohort.scored]
    totals = [entrant.totals(scored) for entrant in cohort.entrants]
    marked = sum(available for _, available in totals)
    pairs = [
        (earned / available, (all_earned - earned) / (all_available - available))
        for (earned, available), (all_earned, all_available) in zip(totals, wholes, strict=True)
        if 0 < available < all_available
    ]
    return PartFigures(
        boxes[0].number,
        boxes[0].letter,
        marks=sum(box.marks for box in boxes),
        students=sum(available > 0 for _, available in totals),
        pending_answers=sum(e.score(box) is None for box in boxes for e in cohort.asked(box)),
        facility=sum(earned for earned, _ in totals) / marked if marked else None,
        discrimination=_correlation([own for own, _ in pairs], [rest for _, rest in pairs]),
    )


def varies(shares: Sequence[float]) -> bool:
    """By more than the rounding of a sum of marks."""
    return max(shares, default=0) - min(shares, default=0) > 1e-9


def _correlation(own: list[float], rest: list[float]) -> Correlation | None:
    if len(own) < FEWEST_FOR_STATISTICS or not (varies(own) and varies(rest)):
        return None
    value = statistics.correlation(own, rest)
    # Fisher's transformation, which is infinite at ±1.
    centre = math.atanh(max(-0.999999, min(value, 0.999999)))
    reach = _NORMAL_95 / math.sqrt(len(own) - 3)
    return Correlation(value, math.tanh(centre - reach), math.tanh(centre + reach))
