"""What the commands tell the instructor, as lines of plain text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from problemgen.course.access import still_working
from problemgen.course.deadlines import days_late, due_for
from problemgen.course.grading.grades import grades
from problemgen.course.grading.marks import pending_counts
from problemgen.course.grading.self_marking import PracticeMark
from problemgen.course.handin.intake import Intake, problems_of, with_later_problems
from problemgen.course.handin.submissions import held, work_of
from problemgen.course.history import marks_text
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Deadline, Grade, Received
from problemgen.lms.systems.gradebooks import label
from problemgen.support.counts import counted

if TYPE_CHECKING:
    from problemgen.course.grading.feedback import Returned
    from problemgen.course.grading.worksheet import Imported
    from problemgen.course.issue.batch import Issued
    from problemgen.course.regrade import Regrade

_NAMES_LISTED = 40


def listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f", and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return ", ".join(names[:_NAMES_LISTED]) + more


def batch_lines(issued: "Issued") -> Iterator[str]:
    questions = len(issued.pools)
    yield (
        f"Each has {counted(questions, 'question')}, {counted(issued.answers, 'answer')} "
        f"and {marks_text(issued.marks)} marks."
    )
    if issued.combinations < issued.sheets:
        most = -(-issued.sheets // issued.combinations)
        remedy = "Raise --variants" if issued.wanted in issued.pools.values() else "Add a question"
        yield (
            f"The combinations ran out: there are only {counted(issued.combinations, 'different sheet')}, so "
            f"repeats are spread evenly, with at most {most} of each. {remedy} to have more."
        )
    elif issued.most_shared:
        yield f"No two are the same, and any two share at most {issued.most_shared} of {questions} questions."
    elif issued.sheets > 1:
        yield "No two have the same numbers in any question."
    for id, size in issued.pools.items():
        if size < issued.wanted:
            yield f"{id} has only {counted(size, 'variant')}."
    total = issued.by_hand * issued.sheets
    yield f"{counted(total, 'answer')} will need marking by hand ({issued.by_hand} on each sheet)."
    yield from issued.warnings


def intake_lines(intake: Intake) -> Iterator[str]:
    words = {
        "counted": "marked",
        "unchanged": "with nothing new",
        "older": "replaced by later work",
        "held": "held for approval",
        "rejected": "that you rejected or unmarked before",
    }
    parts = [
        f"{intake.outcomes[status]:,} {text}" for status, text in words.items() if intake.outcomes[status]
    ]
    yield f"Read {counted(intake.outcomes.total(), 'submission')}{': ' if parts else ''}{', '.join(parts)}."
    if intake.problems:
        yield f"Not marked ({len(intake.problems):,}):"
        yield from (f"  {problem.source}: {problem.message}" for problem in intake.problems)
    if intake.notes:
        yield "Notes:"
        yield from (f"  {note.source}: {note.message}" for note in intake.notes)


def standing_lines(store: Store) -> Iterator[str]:
    """Who has handed in, and what still needs a person."""
    everyone, deadline, folder = grades(store), store.assignment().deadline, store.folder
    submitted = [grade for grade in everyone if grade.submitted]
    yield f"{len(submitted):,} of {counted(len(everyone), 'student')} handed in work that counts."
    if pending := sum(pending_counts(store).values()):
        yield f"Waiting for a person: {counted(pending, 'answer')}. Mark with: problemgen review {folder}"
    yield from awaited_lines(store)
    waiting = held(store)
    if waiting:
        yield f"Held for approval ({len(waiting):,}). Decide with: problemgen approve {folder}"
        yield from (f"  {line}" for line in held_lines(store, waiting))
    yield from _lateness(store, deadline, submitted)
    holding = {submission.sheet for submission in waiting}
    missing = [grade.sheet for grade in everyone if not grade.submitted and grade.sheet.id not in holding]
    unreadable = {sheet.id: label(sheet.student) for sheet in missing if problems_of(store, sheet.id)}
    if unreadable:
        yield f"Handed in a file that could not be marked, so no score yet: {listed(unreadable.values())}."
    yield from later_problem_lines(store, everyone)
    if absent := [label(sheet.student) for sheet in missing if sheet.id not in unreadable]:
        yield f"Not submitted ({len(absent):,}): {listed(absent)}."


def later_problem_lines(store: Store, everyone: Iterable[Grade]) -> Iterator[str]:
    doubtful = with_later_problems(store)
    if names := [label(grade.student) for grade in everyone if grade.sheet.id in doubtful]:
        yield f"The score leaves out a further file that could not be marked (see `show`): {listed(names)}."


def awaited_lines(store: Store) -> Iterator[str]:
    if counts := pending_counts(store, awaited=True):
        total = counted(sum(counts.values()), "answer")
        yield f"Pending, because no file had a place for them: {total} in {listed(counts)}."
        yield f"  Supply them, or count them as blank with: problemgen mark {store.folder} --absent-blank"


def pending_lines(store: Store) -> Iterator[str]:
    yield f"Still pending: {counted(sum(pending_counts(store).values()), 'answer')}."
    yield from awaited_lines(store)


def _lateness(store: Store, deadline: Deadline, submitted: Sequence[Grade]) -> Iterator[str]:
    late, flagged, untimed = [], [], 0
    for sheet in (grade.sheet for grade in submitted if due_for(deadline, grade.sheet)):
        work = work_of(store, sheet.id)
        if days := days_late(deadline, sheet, work):
            late.append(f"{sheet.student.id} ({counted(days, 'day')})")
        elif not sheet.handed_in and work.flagged_late:
            flagged.append(label(sheet.student))
        elif not sheet.handed_in and not work.changed:
            untimed += 1
    if late:
        yield f"Late: {listed(late)}."
    if flagged:
        yield (
            f"The LMS calls these late but gives no time, so they have no penalty: {listed(flagged)}. "
            f"Give the time with: problemgen handed-in {store.folder} STUDENT TIME"
        )
    if untimed and deadline.penalty:
        yield f"The work of {counted(untimed, 'student')} carries no hand-in time, so it has no late penalty."


def held_lines(store: Store, submissions: Iterable[Received]) -> Iterator[str]:
    for submission in submissions:
        student = label(store.sheet(submission.sheet).student)
        yield f"#{submission.id} {student}, {submission.source}: {submission.reason}"


def grade_rows(store: Store) -> Iterator[tuple[str, ...]]:
    """Id, name, score, maximum, marks pending and a remark."""
    holding = {submission.sheet for submission in held(store)}
    for grade in grades(store):
        if grade.sheet.id in holding:
            remark = "work held for approval"
        elif not grade.submitted:
            remark = "file not marked" if problems_of(store, grade.sheet.id) else "not submitted"
        else:
            remark = f"late: {grade.penalty:g} off" if grade.penalty else ""
        score = "" if grade.score is None else f"{grade.score:g}"
        pending = f"{grade.pending:g}" if grade.pending_answers else ""
        yield grade.student.id, grade.student.name, score, marks_text(grade.maximum), pending, remark


def import_lines(store: Store, imported: "Imported") -> Iterator[str]:
    yield (
        f"Marked {counted(imported.marked, 'answer')} and retyped {imported.retyped}; "
        f"{imported.unchanged} had their mark already."
    )
    for heading, lines in (("Conflicts", imported.conflicts), ("Not read", imported.problems)):
        yield from [f"{heading} ({len(lines)}):"] if lines else []
        yield from (f"  {line}" for line in lines)
    yield from pending_lines(store)


def feedback_lines(store: Store, returned: "Returned") -> Iterator[str]:
    yield f"Wrote feedback for {counted(len(returned.paths), 'student')} in {store.private / 'feedback'}."
    if pending := sum(grade.pending_answers for grade in grades(store) if grade.student.id in returned.paths):
        yield f"It shows {counted(pending, 'answer')} as pending. Run this again once they are marked."
    if extended := [label(sheet.student) for sheet in returned.extended]:
        yield f"There is none yet for those whose extension is running: {listed(extended)}."
    if working := [label(sheet.student) for sheet in still_working(store)]:
        yield f"It holds solutions, and time is not yet up for: {listed(working)}. Hold it back till then."
    yield from returned.warnings


def regrade_lines(regrade: "Regrade") -> Iterator[str]:
    yield from regrade.notes
    for correction in regrade.corrections:
        question = correction.question
        yield f"Question {question.number} ({question.id}) has changed in {question.path}."
        for field, count in correction.keys.items():
            yield f"  {field}: a new key in {count} of {counted(len(correction.pool), 'variant')}."
        if correction.reworded:
            yield "  Its wording differs from what was printed; check that it asks the same thing."
    if regrade.corrections:
        students = len({change.sheet.student.id for change in regrade.changes})
        yield f"{counted(len(regrade.changes), 'mark')} of {counted(students, 'student')} would change."
    yield from (f"  {label(change.sheet.student)} {change}" for change in regrade.changes)


def practice_lines(marks: Sequence[PracticeMark]) -> Iterator[str]:
    for mark in marks:
        answer, result = mark.field.answer, mark.result
        score = f"{marks_text(mark.score)} of {marks_text(answer.marks)}"
        yield f"{mark.field.name}: {mark.typed!r}: {score} ({result.verdict}). {result.reason}"
    earned = sum(mark.score or 0 for mark in marks)
    pending = sum(mark.field.answer.marks for mark in marks if mark.score is None)
    total = f"Total: {marks_text(earned)} of {marks_text(sum(mark.field.answer.marks for mark in marks))}"
    yield total + (f", with {marks_text(pending)} more for a person to judge." if pending else ".")
