"""What a command cost students, and what approving held work would."""

from collections.abc import Iterator

from problemgen.course.grading.consequences import Consequences, both_sides
from problemgen.course.grading.cost_lines import DONE, cost_lines
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Received

_MOST_LISTED = 40


def consequence_lines(found: Consequences) -> Iterator[str]:
    if found.rehearsal_ended:
        yield "The rehearsal has ended: the model answers and their marks no longer count."
    yield from cost_lines(found, DONE, _MOST_LISTED)


def both_sides_lines(store: Store, submission: Received) -> Iterator[str]:
    sides = both_sides(store, submission)
    for field, (counting, waiting) in sides.answers.items():
        yield f"{field}: {counting!r} counts now; this has {waiting!r}"
    yield f"Approving it takes the grade from {sides.shift}."
    sheet = store.sheet(submission.sheet)
    if submission.hold and submission.hold.code == "after-feedback":
        yield f"For a try on new numbers: problemgen resit {store.folder} {sheet.student.id}"
