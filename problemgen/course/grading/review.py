"""What waits for a person: the queue of answers, held work, and marks as they are typed."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from problemgen.course import by_hand
from problemgen.course.by_hand import Group
from problemgen.course.grading.grades import counting_grade, grades
from problemgen.course.grading.marks import marks_of, pending_marks
from problemgen.course.handin.matching import find_sheets
from problemgen.course.handin.submissions import settle, work_of
from problemgen.course.paper import confirming
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box, IssuedSheet, Mark
from problemgen.errors import UserError
from problemgen.questions.paper import fields_of
from problemgen.questions.variant import Answer
from problemgen.support.counts import counted, marks_text
from problemgen.support.tables.cells import Cell


def sheet_of(store: Store, student: str, attempt: int | None = None) -> IssuedSheet:
    """The sheet of that attempt or, by default, of the one that gives the student's grade."""
    sheets = store.attempts(find_sheets(store, [student])[0].student.id)
    if attempt is None:
        return counting_grade(store, sheets[0].student.id).sheet
    if attempt > len(sheets):
        raise UserError(f"{sheets[0].student.label} has only {counted(len(sheets), 'attempt')}.")
    return sheets[attempt - 1]


def queue(store: Store, sheets: Sequence[IssuedSheet], fields: Sequence[str], paper: bool) -> list[Group]:
    """Readings and then pending answers, by field; or, on paper, each student's unmarked empty boxes."""
    wanted = {box.field for name in fields for box in store.boxes_named(name)} or set(store.boxes)
    if paper:
        dropped = store.dropped()
        sheets = sheets or [g.sheet for g in grades(store) if not work_of(store, g.sheet.id).ordered]
        marks = [
            mark
            for sheet in sheets
            for mark in by_hand.paper_marks(store, sheet.id).values()
            if not (mark.answer.strip() or mark.decision or mark.field in dropped)
        ]
    else:
        own = {attempt.id for sheet in sheets for attempt in store.attempts(sheet.student.id)}
        unread = [
            mark for field in confirming.waiting_counts(store) for mark, _ in confirming.waiting(store, field)
        ]
        marks = [mark for mark in unread + pending_marks(store) if not own or mark.sheet in own]
    return by_hand.grouped(store, (mark for mark in marks if mark.field in wanted))


def printed_number(store: Store, group: Group) -> str:
    """The box's number on the paper, unless the group's papers differ in that."""
    sheets = [store.sheet(mark.sheet) for mark in group.marks]
    places = {sheet.numbers.index(group.first.number) + 1 for sheet in sheets}
    fields = fields_of(min(places), store.variant(group.first.variant))
    return (
        next(field.label for field in fields if field.name == group.first.field) if len(places) == 1 else ""
    )


def rubric_lines(answer: Answer) -> list[str]:
    points = zip(ascii_lowercase, answer.rubric, strict=False)
    return [f"{letter}) [{marks_text(point.marks)}] {point.text}" for letter, point in points]


def read_mark(answer: Answer, text: str) -> tuple[float, tuple[int, ...]]:
    """A number, `+` or `full`, or the letters of the rubric points earned. Gives the mark and the points."""
    text = text.strip().lower()
    letters = re.sub(r"[\s,;+]", "", text)
    if text in ("full", "+"):
        return answer.marks, tuple(range(len(answer.rubric)))
    if letters and set(letters) <= set(ascii_lowercase[: len(answer.rubric)]):
        points = tuple(sorted(set(map(ascii_lowercase.index, letters))))
        return by_hand.rubric_score(answer, points), points
    score = Cell(text).number
    # Marks are shown to two places, and typing back what is shown means all of them.
    if score is not None and abs(score - answer.marks) < 0.0051:
        return answer.marks, ()
    if score is None or not 0 <= score <= answer.marks:
        rubric = ", or the letters of the rubric points earned" if answer.rubric else ""
        raise UserError(
            f"'{text}' is not a mark. Give a number from 0 to {marks_text(answer.marks)}{rubric}."
        )
    return score, ()


def read_confirmation(mark: Mark, text: str) -> str | None:
    """What a box holds, if a marker has typed `ok` or `blank` in place of a mark for its reading."""
    word = text.strip().lower()
    if not mark.is_unconfirmed or word not in ("ok", "blank"):
        return None
    if word == "ok" and not mark.typed:
        raise UserError("Nothing was read from this box. Type what it says, or `blank`.")
    return mark.typed if word == "ok" else ""


def override_as_typed(
    store: Store, sheet: IssuedSheet, box: Box, text: str, who: str, note: str, identical: bool = False
) -> None:
    score, _ = read_mark(store.answer(sheet.variants[box.number - 1], box.field), text)
    by_hand.override(store, sheet.id, box.field, score, who, note, identical)


def settle_together(store: Store, numbers: Sequence[int], approve: bool, who: str) -> None:
    """Approves or rejects all of these held submissions, or none if one is refused."""
    with store.writing():
        for number in numbers:
            settle(store, number, approve, who)


def still_open(store: Store, group: Group) -> Group | None:
    """Another marker, or a retyped earlier answer, may have settled it since the queue was made."""
    current = (marks_of(store, mark.sheet).get(mark.field, mark) for mark in group.marks)
    marks = tuple(mark for mark in current if mark.basis == group.id and by_hand.is_open(mark))
    return Group(marks, group.answer) if marks else None
