"""Marks added up."""

from collections import defaultdict
from pathlib import Path

from problemgen.course.deadlines import days_late, penalty_share
from problemgen.course.grading.marks import refresh
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade, IssuedSheet
from problemgen.lms.tables.writing import table_bytes
from problemgen.support.files import write_whole

# By question number: the marks earned, the marks pending and the answers pending.
_Totals = dict[int, tuple[float | None, float, int]]


def grades(store: Store) -> list[Grade]:
    """One for each student, in roster order. A resit counts once any of it is handed in."""
    refresh(store)
    with store.reading():
        totals = _totals(store, None)
        counting: dict[str, IssuedSheet] = {}
        for sheet in store.all_sheets():
            earlier = counting.get(sheet.student.id)
            if not earlier or sheet.id in totals or earlier.id not in totals:
                counting[sheet.student.id] = sheet
        return [_grade(store, sheet, totals.get(sheet.id, {})) for sheet in counting.values()]


def grade_of(store: Store, sheet: int) -> Grade:
    refresh(store, sheet)
    with store.reading():
        return _grade(store, store.sheet(sheet), _totals(store, sheet).get(sheet, {}))


def _totals(store: Store, sheet: int | None) -> dict[int, _Totals]:
    totals: dict[int, _Totals] = defaultdict(dict)
    for id, number, earned, pending, count in store.rows(
        "SELECT sheet, number, sum(score), total(iif(score IS NULL, available, 0)), sum(score IS NULL) "
        "FROM marks WHERE sheet BETWEEN coalesce(?, 0) AND coalesce(?, 1e18) GROUP BY sheet, number",
        sheet,
        sheet,
    ):
        totals[id][number] = earned, pending, count
    return totals


def _grade(store: Store, sheet: IssuedSheet, totals: _Totals) -> Grade:
    dropped, maximum, deadline = store.dropped(), store.maximum(), store.assignment().deadline
    numbers = [number for number in range(1, len(sheet.variants) + 1) if number not in dropped]
    counted = {number: totals.get(number, (None, 0.0, 0)) for number in numbers}
    # A question that a student changed while it was being marked has no marks yet.
    for box in store.boxes.values() if totals else ():
        if box.number in counted and box.number not in totals:
            _, pending, count = counted[box.number]
            counted[box.number] = None, pending + box.marks, count + 1
    earned = [marks for marks, _, _ in counted.values() if marks is not None]
    days = days_late(deadline, sheet, work_of(store, sheet.id)) if deadline.penalty else 0
    penalty = min(penalty_share(deadline, days) * maximum, sum(earned))
    return Grade(
        sheet,
        submitted=bool(totals),
        score=_rounded(sum(earned) - penalty) if earned else None,
        maximum=maximum,
        pending=_rounded(sum(pending for _, pending, _ in counted.values())),
        pending_answers=sum(count for _, _, count in counted.values()),
        penalty=_rounded(penalty),
        questions={n: None if marks is None else _rounded(marks) for n, (marks, _, _) in counted.items()},
    )


def _rounded(marks: float) -> float:
    """To two places with halves going up, which binary fractions would leave to chance."""
    return round(marks + 1e-7, 2)


def write_grades(store: Store) -> Path:
    """Rewrite private/grades.csv from the store."""
    questions = [question for question in store.questions() if not question.dropped]
    penalised = store.assignment().deadline.penalty > 0
    header = ["id", "name", "score", "max", "pending"]
    header += [f"{question.number}_{question.id.rpartition('/')[2]}" for question in questions]
    header += ["late_penalty"] * penalised
    rows = [
        [grade.student.id, grade.student.name, grade.score, grade.maximum]
        + [grade.pending if grade.submitted else None]
        + [grade.questions.get(question.number) for question in questions]
        + [grade.penalty if grade.submitted else None] * penalised
        for grade in grades(store)
    ]
    path = store.private / "grades.csv"
    write_whole(path, table_bytes(".csv", header, rows))
    return path
