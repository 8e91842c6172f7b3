"""Each student's score in one assignment, with whatever could still change it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from problemgen.course.access import still_working
from problemgen.course.handin.submissions import held
from problemgen.course.paper.scripts import unplaced
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade
from problemgen.lms.exchange import Student
from problemgen.support.counts import rounded_marks


@dataclass(frozen=True, slots=True)
class StudentResult:
    student: Student
    # Their deadline or extension has yet to pass.
    has_time: bool
    # None if no copy is known to be theirs.
    grade: Grade | None = None
    # The marks so far, out of the assignment's maximum.
    score: float | None = None
    is_held: bool = False
    # Nothing that they handed in could be marked.
    is_unreadable: bool = False


def student_results(store: Store, everyone: Sequence[Grade]) -> Iterator[StudentResult]:
    waiting = {store.sheet(submission.sheet).student.id for submission in held(store)}
    in_time, maximum = {sheet.student.id for sheet in still_working(store)}, store.maximum()
    for student in store.without_sheet():
        yield StudentResult(student, has_time=bool(in_time))
    for grade in everyone:
        if grade.sheet.is_unnamed:
            continue
        id = grade.student.id
        yield StudentResult(
            grade.student,
            has_time=id in in_time,
            grade=grade,
            # Dropping part of one alternative lowers only some students' maximum, and an LMS has just one.
            score=grade.score and rounded_marks(grade.score * maximum / grade.maximum),
            is_held=id in waiting,
            is_unreadable=not grade.submitted
            and any(store.hand_ins.problems(sheet.id) for sheet in store.attempts(id)),
        )


def unowned_files(store: Store) -> list[str]:
    """The unreadable files, and those with unplaced pages, that could hold anybody's work."""
    pages = [page for page in unplaced(store) if page.sender is None]
    return sorted({stray.source for stray in store.hand_ins.strays()} | {page.source for page in pages})
