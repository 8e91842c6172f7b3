"""What a command cost students, and what approving held work would."""

from collections.abc import Iterator

from problemgen.course.grading.consequences import Consequences, both_sides
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Received
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed

_MOST_LISTED = 40


def consequence_lines(found: Consequences) -> Iterator[str]:
    if found.rehearsal_ended:
        yield "The rehearsal has ended: the model answers and their marks no longer count."
    if lowered := sum(shift.falls for shift in found.costs):
        yield f"This lowered {counted(lowered, 'grade')}."
    if penalised := sum(shift.is_penalised for shift in found.costs):
        yield f"This applied a late penalty to {counted(penalised, 'student')}."
    yield from (f"  {shift.after.student.label}: {shift}." for shift in found.costs[:_MOST_LISTED])
    if len(found.costs) > _MOST_LISTED:
        yield f"  And {len(found.costs) - _MOST_LISTED:,} more, who lose no more than these."
    if closed := [student.id for student in found.closed]:
        yield f"This closed {counted(len(closed), 'sheet')}: {listed(closed, 10)}."
    if overdue := [student.id for student in found.overdue]:
        yield f"Time is up on {counted(len(overdue), 'sheet')}, so changes are late: {listed(overdue, 10)}."


def both_sides_lines(store: Store, submission: Received) -> Iterator[str]:
    sides = both_sides(store, submission)
    for field, (counting, waiting) in sides.answers.items():
        yield f"{field}: {counting!r} counts now; this has {waiting!r}"
    yield f"Approving it takes the grade from {sides.shift}."
    sheet = store.sheet(submission.sheet)
    if submission.hold and submission.hold.code == "after-feedback":
        yield f"For a try on new numbers: problemgen resit {store.folder} {sheet.student.id}"
