"""Marks added up."""

from itertools import groupby
from pathlib import Path

from problemgen.course.deadlines import days_late, penalty_share
from problemgen.course.grading.marks import refresh
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box, Grade, IssuedSheet, Subtotal
from problemgen.lms.tables.writing import table_bytes
from problemgen.support.counts import rounded_marks
from problemgen.support.files import write_whole


def grades(store: Store) -> list[Grade]:
    """Each student's grade, in roster order. A resit counts once any of it is handed in."""
    refresh(store)
    with store.reading():
        totals = store.marks.subtotals()
        counting: dict[str, IssuedSheet] = {}
        for sheet in store.all_sheets():
            earlier = counting.get(sheet.student.id)
            if not earlier or sheet.id in totals or earlier.id not in totals:
                counting[sheet.student.id] = sheet
        grader = _Grader(store)
        return [grader.grade(sheet, totals.get(sheet.id, {})) for sheet in counting.values()]


def grade_of(store: Store, sheet: int) -> Grade:
    refresh(store, sheet)
    with store.reading():
        return _Grader(store).grade(store.sheet(sheet), store.marks.subtotals(sheet).get(sheet, {}))


def counting_grade(store: Store, student: str) -> Grade:
    """The grade that `grades` gives this student: that of their latest attempt with any work."""
    attempts = [grade_of(store, sheet.id) for sheet in store.attempts(student)]
    return next((grade for grade in reversed(attempts) if grade.submitted), attempts[-1])


class _Grader:
    """Reads once what a whole class's grades have in common."""

    def __init__(self, store: Store) -> None:
        self._store, self._deadline = store, store.assignment().deadline
        dropped = store.dropped()
        counting = (box for box in store.boxes.values() if box.field not in dropped)
        self._boxes = {number: list(own) for number, own in groupby(counting, lambda box: box.number)}
        self._maxima: dict[tuple[int, ...], float] = {}

    def grade(self, sheet: IssuedSheet, totals: dict[int, Subtotal]) -> Grade:
        if sheet.numbers not in self._maxima:
            self._maxima[sheet.numbers] = self._store.maximum(sheet)
        maximum = self._maxima[sheet.numbers]
        counted = {n: _subtotal(totals, n, self._boxes[n]) for n in sheet.numbers if n in self._boxes}
        earned = {number: total.earned for number, total in counted.items() if total.earned is not None}
        days = (
            days_late(self._deadline, sheet, work_of(self._store, sheet.id)) if self._deadline.penalty else 0
        )
        penalty = min(penalty_share(self._deadline, days) * maximum, sum(earned.values()))
        return Grade(
            sheet,
            submitted=bool(totals),
            score=rounded_marks(sum(earned.values()) - penalty) if earned else None,
            maximum=maximum,
            pending=rounded_marks(sum(total.pending for total in counted.values())),
            pending_answers=sum(total.pending_answers for total in counted.values()),
            penalty=rounded_marks(penalty),
            questions={
                number: rounded_marks(earned[number]) if number in earned else None for number in counted
            },
        )


def _subtotal(totals: dict[int, Subtotal], number: int, boxes: list[Box]) -> Subtotal:
    if not totals or number in totals:
        return totals.get(number, Subtotal())
    # A question that a student changed while it was being marked has no marks yet.
    return Subtotal(pending=sum(box.marks for box in boxes), pending_answers=len(boxes))


def write_grades(store: Store) -> Path:
    """Rewrite private/grades.csv from the store."""
    questions = [question for question in store.questions() if not question.dropped]
    header = ["id", "name", "score", "max", "pending"]
    header += [f"{question.number}_{question.name}" for question in questions]
    if store.assignment().deadline.penalty:
        header.append("late_penalty")
    rows = []
    for grade in grades(store):
        pending, penalty = (grade.pending, grade.penalty) if grade.submitted else (None, None)
        earned = [grade.questions.get(question.number) for question in questions]
        row = [grade.student.id, grade.student.name, grade.score, grade.maximum, pending, *earned, penalty]
        rows.append(row[: len(header)])
    blanks = [None] * (len(header) - 4)
    rows += [[absent.id, absent.name, None, store.maximum(), *blanks] for absent in store.without_sheet()]
    path = store.private / "grades.csv"
    write_whole(path, table_bytes(".csv", header, rows))
    return path
