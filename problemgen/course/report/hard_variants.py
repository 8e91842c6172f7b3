"""Variants on which students did worse than their other work predicts, by more than luck allows."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from problemgen.course.report.cohort import Cohort, Entrant
from problemgen.course.report.scores import varies
from problemgen.course.store.contents import Box, IssuedSheet

# The chance of any alarm at all in a class whose variants are equally hard.
FALSE_ALARM = 0.05
# A share of the question's marks. In a large class a smaller gap can be real without mattering.
SMALLEST_GAP = 0.1
FEWEST_STUDENTS = 3

_TILTS = [1.3**step / 2 for step in range(20)]


@dataclass(frozen=True, slots=True)
class HardVariant:
    number: int
    variant: int
    sheets: list[IssuedSheet]
    # Shares of the question's marks: what they earned, and what such students earned on other variants.
    earned: float
    expected: float
    # Where they lost most against the class.
    field: str


def hard_variants(cohort: Cohort) -> list[HardVariant]:
    """Variants on which students did worse than on the others, with the widest gap first."""
    means = {box.field: _mean_score(cohort.entrants, box) for box in cohort.scored}
    questions = cohort.scored_by_question()
    tests = len({e.sheet.variants[n - 1] for e in cohort.entrants for n in e.sheet.numbers if n in questions})
    wholes = [_lead(entrant, cohort.scored, means) for entrant in cohort.entrants]
    found: list[HardVariant] = []
    for boxes in questions.values():
        residuals = _residuals(cohort.entrants, boxes, means, wholes)
        found += _outliers(residuals, boxes, means, tests)
    return sorted(found, key=lambda hard: hard.earned - hard.expected)


def _mean_score(entrants: Sequence[Entrant], box: Box) -> float | None:
    scores = [score for entrant in entrants if (score := entrant.score(box)) is not None]
    return statistics.fmean(scores) if scores else None


def _lead(entrant: Entrant, boxes: list[Box], means: dict[str, float | None]) -> tuple[float, float]:
    """The marks above the class's mean in the boxes that are marked, and the marks available in them."""
    marked = [box for box in boxes if entrant.score(box) is not None]
    earned, available = entrant.totals(marked)
    return earned - sum(means[box.field] or 0 for box in marked), available


def _residuals(
    entrants: list[Entrant],
    boxes: list[Box],
    means: dict[str, float | None],
    wholes: list[tuple[float, float]],
) -> dict[Entrant, float]:
    """Each student's share of the question's marks, less what a line through the other questions predicts."""
    own, rest = {}, []
    for entrant, (whole_lead, whole) in zip(entrants, wholes, strict=True):
        lead, available = _lead(entrant, boxes, means)
        if available:
            own[entrant] = lead / available
            rest.append((whole_lead - lead) / (whole - available) if whole > available else 0)
    slope = statistics.linear_regression(rest, list(own.values())).slope if varies(rest) else 0
    return {
        entrant: lead - slope * ability for (entrant, lead), ability in zip(own.items(), rest, strict=True)
    }


def _outliers(
    residuals: dict[Entrant, float], boxes: list[Box], means: dict[str, float | None], tests: int
) -> Iterator[HardVariant]:
    number = boxes[0].number
    groups: dict[int, list[Entrant]] = defaultdict(list)
    for entrant in residuals:
        groups[entrant.sheet.variants[number - 1]].append(entrant)
    if len(groups) < 2:
        return
    total = sum(residuals.values())
    # Marks are too skewed for a normal tail. Chernoff's bound holds for any group drawn from the class.
    cumulants = [
        math.log(statistics.fmean(math.exp(min(-tilt * residual, 600)) for residual in residuals.values()))
        for tilt in _TILTS
    ]
    for variant, group in groups.items():
        size, own = len(group), sum(residuals[entrant] for entrant in group)
        gap = (total - own) / (len(residuals) - size) - own / size
        log_chance = min(
            size * cumulant + tilt * own for tilt, cumulant in zip(_TILTS, cumulants, strict=True)
        )
        if size >= FEWEST_STUDENTS and gap >= SMALLEST_GAP and log_chance < math.log(FALSE_ALARM / tests):
            earned = statistics.fmean(got / out_of for got, out_of in (e.totals(boxes) for e in group))
            worst = min(boxes, key=lambda box: sum(_lead(entrant, [box], means)[0] for entrant in group))
            sheets = [entrant.sheet for entrant in group]
            yield HardVariant(number, variant, sheets, earned, min(earned + gap, 1), worst.field)
