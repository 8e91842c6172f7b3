"""What a change cost students, or would cost them, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from problemgen.course.grading.consequences import Consequences
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed

_MOST_IDS = 10


@dataclass(frozen=True, slots=True)
class Tense:
    lowered: str
    penalised: str
    closed: str
    overdue: str


DONE = Tense(
    lowered="This lowered {grades}.",
    penalised="This applied a late penalty to {students}.",
    closed="This closed {sheets}: {ids}.",
    overdue="Time is up on {sheets}, so changes are late: {ids}.",
)
FORESEEN = Tense(
    lowered="This will lower {grades}.",
    penalised="This will apply a late penalty to the whole sheet of {students}.",
    closed="This will close {sheets}: {ids}.",
    overdue="Time will be up on {sheets}: {ids}.",
)


def cost_lines(found: Consequences, tense: Tense, most_listed: int) -> Iterator[str]:
    if lowered := sum(shift.falls for shift in found.costs):
        yield tense.lowered.format(grades=counted(lowered, "grade"))
    if penalised := sum(shift.is_penalised for shift in found.costs):
        yield tense.penalised.format(students=counted(penalised, "student"))
    yield from (f"  {shift.after.student.label}: {shift}." for shift in found.costs[:most_listed])
    if len(found.costs) > most_listed:
        yield f"  And {len(found.costs) - most_listed:,} more, who lose no more than these."
    for sentence, students in ((tense.closed, found.closed), (tense.overdue, found.overdue)):
        if ids := [student.id for student in students]:
            yield sentence.format(sheets=counted(len(ids), "sheet"), ids=listed(ids, _MOST_IDS))
