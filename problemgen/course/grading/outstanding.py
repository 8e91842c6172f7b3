"""Whose work is missing, late or incomplete."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from problemgen.course.deadlines import days_late
from problemgen.course.handin.submissions import held, work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade
from problemgen.lms.exchange import Student
from problemgen.support.name_lists import listed

Obstacle = Literal["held", "unreadable", "absent"]


@dataclass(slots=True)
class Lateness:
    # By student id.
    days: dict[str, int] = field(default_factory=dict)
    # The LMS calls their work late, but gives no time.
    flagged: list[Student] = field(default_factory=list)
    untimed: int = 0


def obstacles(store: Store, everyone: Iterable[Grade]) -> dict[int, Obstacle | None]:
    """What keeps each sheet's latest work from counting, by the sheet's id."""
    holding = {submission.sheet for submission in held(store)}

    def obstacle(grade: Grade) -> Obstacle | None:
        if grade.sheet.id in holding:
            return "held"
        if grade.submitted:
            return None
        return "unreadable" if store.hand_ins.problems(grade.sheet.id) else "absent"

    return {grade.sheet.id: obstacle(grade) for grade in everyone}


def find_lateness(store: Store, submitted: Iterable[Grade]) -> Lateness:
    deadline, lateness = store.assignment().deadline, Lateness()
    for sheet in (grade.sheet for grade in submitted if grade.sheet.due(deadline)):
        work = work_of(store, sheet.id)
        if days := days_late(deadline, sheet, work):
            lateness.days[sheet.student.id] = days
        elif not sheet.handed_in and work.flagged_late:
            lateness.flagged.append(sheet.student)
        elif not sheet.handed_in and not work.changed:
            lateness.untimed += 1
    return lateness


def later_problem_lines(store: Store, everyone: Iterable[Grade]) -> Iterator[str]:
    doubtful = store.hand_ins.with_later_problems()
    if names := [grade.student.label for grade in everyone if grade.sheet.id in doubtful]:
        yield f"The score leaves out a further file that could not be marked (see `show`): {listed(names)}."
