"""What a command did, once it has run."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from problemgen.cli.text.history import score_text
from problemgen.cli.text.standing import pending_lines
from problemgen.course.access import still_working
from problemgen.course.grading.grades import grades
from problemgen.course.store.assignment import Store
from problemgen.lms.marked_fields import MarkedField, totals
from problemgen.support.counts import counted, marks_text
from problemgen.support.name_lists import listed

if TYPE_CHECKING:
    from problemgen.course.grading.feedback import Returned
    from problemgen.course.grading.worksheet import Imported
    from problemgen.course.issue.batch import Issued
    from problemgen.course.regrade import Regrade


def batch_lines(issued: "Issued") -> Iterator[str]:
    questions = issued.questions
    answers = _about(issued.answers, issued) + counted(round(issued.answers / issued.sheets), "answer")
    yield f"Each has {counted(questions, 'question')}, {answers} and {counted(issued.marks, 'mark')}."
    short = {id: size for id, size in issued.pools.items() if size < issued.wanted[id]}
    if issued.combinations < issued.sheets:
        most = -(-issued.sheets // issued.combinations)
        remedy = "Raise --variants" if len(short) < len(issued.pools) else "Add a question"
        yield (
            f"The combinations ran out: there are only {counted(issued.combinations, 'different sheet')}, so "
            f"repeats are spread evenly, with at most {most} of each. {remedy} to have more."
        )
    elif issued.most_shared:
        yield f"No two are the same, and any two share at most {issued.most_shared} of {questions} questions."
    elif issued.sheets > 1:
        yield "No two have the same numbers in any question."
    for id, size in short.items():
        yield f"{id} has only {counted(size, 'variant')}."
    if issued.bundled:
        yield (
            f"These are bundled, and so public with their solutions: {listed(issued.bundled, 4)}. "
            "For unsupervised assessment, set questions of your own."
        )
    if issued.by_hand:
        each = f"{_about(issued.by_hand, issued)}{round(issued.by_hand / issued.sheets)}"
        yield f"{counted(issued.by_hand, 'answer')} will need marking by hand ({each} on each sheet)."
    else:
        yield "Every answer can be marked by machine."
    yield from issued.warnings


def _about(total: int, issued: "Issued") -> str:
    """Alternatives may differ in how many answers they have."""
    return "about " if total % issued.sheets or len(issued.pools) > issued.questions else ""


def handing_out_lines(folder: Path, has_data: bool, has_versions: bool) -> Iterator[str]:
    students, pile = folder / "students", folder / "print.pdf"
    if has_data:
        yield (
            f"Each sheet's data is attached to its PDF in {students}, and lies beside it as a CSV file. "
            f"print.pdf has none: hand them out by the {'version' if has_versions else 'id'} in its name."
        )
    if has_versions:
        yield f"Print {pile}. The keys are in {folder / 'private' / 'keys'}."
        yield f"Afterwards, say who wrote each: problemgen assign {folder} COPY STUDENT"
    else:
        yield f"Hand out {students} or print {pile}. Keep the private folder secret."


def import_lines(store: Store, imported: "Imported") -> Iterator[str]:
    yield (
        f"Marked {counted(imported.marked, 'answer')} and retyped {imported.retyped}; "
        f"{imported.unchanged} had their mark already."
    )
    for heading, lines in (("Conflicts", imported.conflicts), ("Not read", imported.problems)):
        if lines:
            yield f"{heading} ({len(lines)}):"
        yield from (f"  {line}" for line in lines)
    yield from pending_lines(store)


def feedback_lines(store: Store, returned: "Returned") -> Iterator[str]:
    yield f"Wrote feedback for {counted(len(returned.paths), 'student')} in {store.private / 'feedback'}."
    if pending := sum(grade.pending_answers for grade in grades(store) if grade.student.id in returned.paths):
        yield f"It shows {counted(pending, 'answer')} as pending. Run this again once they are marked."
    if extended := [sheet.student.label for sheet in returned.extended]:
        yield f"There is none yet for those whose extension is running: {listed(extended)}."
    working = [sheet.student.label for sheet in still_working(store)]
    if working and not store.hand_ins.is_rehearsal():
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
            yield "  A figure or the wording differs from what was printed; check that it asks the same."
    if regrade.corrections:
        students = len({change.sheet.student.id for change in regrade.changes})
        yield f"{counted(len(regrade.changes), 'mark')} of {counted(students, 'student')} would change."
    yield from (f"  {change.sheet.student.label} {change}" for change in regrade.changes)


def practice_lines(marks: Sequence[MarkedField]) -> Iterator[str]:
    for mark in marks:
        answer, result = mark.field.answer, mark.result
        score = f"{score_text(mark.score)} of {marks_text(answer.marks)}"
        yield f"{mark.field.label}: {mark.typed!r}: {score} ({result.verdict}). {result.reason}"
    earned, pending = totals(marks)
    total = f"Total: {marks_text(earned)} of {marks_text(sum(mark.field.answer.marks for mark in marks))}"
    yield total + (f", with {marks_text(pending)} more for a person to judge." if pending else ".")
