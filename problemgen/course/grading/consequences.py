"""What a change costs students, found by comparing the class before it with the class after it."""

from dataclasses import dataclass, replace

from problemgen.course.access import Phase, phase_of
from problemgen.course.grading.grades import counting_grade, grades
from problemgen.course.handin.rules import differences
from problemgen.course.handin.submissions import settle, work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade, Received, Work
from problemgen.course.store.database import now
from problemgen.lms.exchange import Student
from problemgen.support.counts import marks_text
from problemgen.support.messages import message


@dataclass(frozen=True, slots=True)
class Snapshot:
    # Both are by the student's id.
    grades: dict[str, Grade]
    phases: dict[str, Phase]
    is_rehearsal: bool


@dataclass(frozen=True, slots=True)
class Shift:
    """One student's grade before and after a change."""

    before: Grade
    after: Grade

    @property
    def falls(self) -> bool:
        was, now = self.before.score, self.after.score
        return was is not None and (now is None or now < was)

    @property
    def is_penalised(self) -> bool:
        return self.after.penalty > self.before.penalty

    def __str__(self) -> str:
        was, now = (
            "no score" if each.score is None else marks_text(each.score) for each in (self.before, self.after)
        )
        text = f"{was} to {now} of {marks_text(self.after.maximum)}"
        if self.after.pending > self.before.pending:
            text += f", with {marks_text(self.after.pending)} pending"
        if self.is_penalised:
            text += f", after a late penalty of {marks_text(self.after.penalty)}"
        return text


@dataclass(frozen=True, slots=True)
class Consequences:
    # The grades that fell or took a greater penalty, the greatest loss first.
    costs: list[Shift]
    closed: list[Student]
    # Their sheets were open, and any change now makes them late.
    overdue: list[Student]
    rehearsal_ended: bool


def snapshot(store: Store) -> Snapshot:
    assignment, time = store.assignment(), now()
    return Snapshot(
        {grade.student.id: grade for grade in grades(store)},
        {sheet.student.id: phase_of(assignment, sheet, time) for sheet in store.sheets()},
        store.hand_ins.is_rehearsal(),
    )


def consequences(before: Snapshot, after: Snapshot) -> Consequences:
    ended = before.is_rehearsal and not after.is_rehearsal
    shifts = [Shift(grade, after.grades[id]) for id, grade in before.grades.items()]
    if ended:
        # Nobody earned the model answers' marks, so nobody loses them.
        shifts = [replace(shift, before=replace(shift.before, score=None)) for shift in shifts]
    costs = [shift for shift in shifts if shift.is_penalised or shift.falls]
    costs.sort(key=lambda shift: (shift.after.score or 0) - (shift.before.score or 0))
    moved = [(after.grades[id].student, was, after.phases[id]) for id, was in before.phases.items()]
    return Consequences(
        costs,
        closed=[student for student, was, now in moved if was != "closed" and now == "closed"],
        overdue=[student for student, was, now in moved if was == "open" and now == "late"],
        rehearsal_ended=ended,
    )


@dataclass(frozen=True, slots=True)
class BothSides:
    """What approving a held submission would do."""

    # By field: the answer that counts now, and the one that would.
    answers: dict[str, tuple[str, str]]
    shift: Shift


def both_sides(store: Store, submission: Received) -> BothSides:
    sheet = submission.sheet
    student = store.sheet(sheet).student.id
    with store.trying():
        before, was = work_of(store, sheet), counting_grade(store, student)
        settle(store, submission.id, True, "")
        after, now = work_of(store, sheet), counting_grade(store, student)
    changed = differences(before, after)
    answers = {field: (_shown(store, before, field), _shown(store, after, field)) for field in changed}
    return BothSides(answers, Shift(was, now))


def _shown(store: Store, work: Work, field: str) -> str:
    typed = work.answers.get(field, "")
    if not work.has_ink(field):
        return typed
    box, _ = work.ink(field)
    return str(message("handwritten", typed or (store.scans.box(box).text if box else ""))).strip()
