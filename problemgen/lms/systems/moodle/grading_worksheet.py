"""Moodle's offline grading worksheet: the join from participant numbers to students, and a grade file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import multimode

from problemgen.errors import UserError
from problemgen.lms.exchange import Account, Expected, Export, IdKind, Score
from problemgen.lms.reading.accounts import RowFinder, belongs_to
from problemgen.lms.reading.people import People
from problemgen.lms.systems.gradebooks import (
    MissingWork,
    agreed_maximum,
    describe_grades,
    read_maximum,
    scaled,
    shows_work,
)
from problemgen.lms.tables.times import date_order, read_time
from problemgen.lms.tables.writing import csv_text
from problemgen.support.counts import marks_text
from problemgen.support.tables.cells import Cell, guard
from problemgen.support.tables.table import Row, Table
from problemgen.support.tables.tidying import fold, tidy

# Moodle finds these only as it spells them.
_REQUIRED = {fold(heading): heading for heading in ("Identifier", "Grade", "Last modified (grade)")}
# The parts of a status are joined by dashes: `Submitted for grading - Extension granted until: …`.
_EXTENSION = re.compile(r"Extension granted until:? (.+?)(?: -(?: |$)|$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Participant:
    number: str
    # Both are empty under blind marking.
    name: str
    identifiers: dict[IdKind, str]
    row: Row
    status: str
    # The time of submission as written, and as read. Both are empty for someone who uploaded nothing.
    clock: str
    submitted: datetime | None = None
    # Their own deadline in Moodle, from an extension or an override.
    extension: datetime | None = None

    @property
    def draft(self) -> bool:
        return fold(self.status).startswith("draft")

    @property
    def uploaded(self) -> bool:
        return bool(self.clock) or fold(self.status).startswith(("submitted", "draft", "reopened"))

    @property
    def account(self) -> Account:
        return Account("participant", self.number, self.name, self.identifiers)


def is_worksheet(table: Table) -> bool:
    return table.column("Grade") is not None and "participant" in People.of(table).roles


def participants(table: Table, expected: Expected) -> Iterator[Participant]:
    people = list(_people(table))
    granted = [found[1] if (found := _EXTENSION.search(person.status)) else "" for person in people]
    due = [_text(table, person.row, "Due date") for person in people]
    order = date_order([*(person.clock for person in people), *granted, *due], expected.date_order)

    def time(text: str) -> datetime | None:
        return read_time(text, expected.zone, order) if text else None

    # Once anyone has an override, every row has a due date. Most rows have the assignment's own.
    usual = min(filter(None, map(time, multimode(due))), default=None)
    for person, until, own_due in zip(people, granted, map(time, due), strict=True):
        override = own_due if own_due and (usual is None or own_due > usual) else None
        yield replace(person, submitted=time(person.clock), extension=time(until) or override)


def _people(table: Table) -> Iterator[Participant]:
    """Without their times, which writing grades does not need."""
    people = People.of(table)
    for row in table.rows:
        identifiers = people.identifiers(row)
        if (number := identifiers.pop("participant", "")).isdigit():
            status, clock = _text(table, row, "Status"), people.text(row, "time").strip("-")
            yield Participant(number, people.name(row), identifiers, row, status, clock)


def _text(table: Table, row: Row, heading: str) -> str:
    """Moodle writes a dash for nothing."""
    column = table.column(heading)
    return "" if column is None else tidy(row.cells[column].text).strip("- ")


def participants_of(scores: Sequence[Score], worksheet: Table) -> list[Participant | None]:
    """Each student's row: by an identifier or, under blind marking, by the account they uploaded from."""
    people = list(_people(worksheet))
    directory = RowFinder([person.identifiers for person in people])
    by_number = {person.number: person for person in people}
    found: list[Participant | None] = []
    for score in scores:
        if (row := directory.find(score.student)) is not None:
            found.append(people[row])
            continue
        account = score.account
        person = by_number.get(account.value) if account and account.kind == "participant" else None
        found.append(None if person and belongs_to(person.account, score.student) is False else person)
    claims = Counter(person.number for person in found if person)
    return [person if person and claims[person.number] == 1 else None for person in found]


def fill_worksheet(
    worksheet: Table, scores: Sequence[Score], maximum: float, out_of: float | None = None
) -> Export:
    """The worksheet as it was downloaded, with grades in it and without its comments."""
    grade, open_to_change = map(worksheet.column, ("Grade", "Grade can be changed"))
    if grade is None:
        raise UserError("The worksheet has no 'Grade'. Download it again, in English.")
    out_of = _maximum_grade(worksheet, out_of)
    grades, left_out = {}, []
    for score, person in zip(scores, participants_of(scores, worksheet), strict=True):
        if person is None:
            left_out.append(f"{score.student.label}: no row of the worksheet is clearly theirs")
        elif open_to_change is not None and fold(person.row.cells[open_to_change].text) == "no":
            left_out.append(f"{score.student.label}: the grade is locked in Moodle")
        elif isinstance(score, MissingWork) and (person.uploaded or shows_work(person.row.cells[grade])):
            left_out.append(
                f"{score.student.label}: no submission here, but Moodle has their work or a grade"
            )
        else:
            grades[person.row.number] = scaled(score.marks, maximum, out_of)
    if not grades:
        raise UserError(
            "No marked student has a row that can be changed in the worksheet. It must be this assignment's, "
            "and share an email address or ID number with the roster."
        )
    rows: list[list[str | float]] = [[_REQUIRED.get(fold(each), guard(each)) for each in worksheet.header]]
    for row in worksheet.rows:
        rows.append([guard(cell.text) for cell in row.cells])
        rows[-1][grade] = grades.get(row.number, rows[-1][grade])
    # Moodle downloads comments as plain text, and would put that in place of the formatted ones.
    if (comments := worksheet.column("Feedback comments")) is not None:
        for cells in rows:
            del cells[comments]
    notes = ("Check the grades of 0 after uploading: Moodle may skip them.",) if 0 in grades.values() else ()
    summary = describe_grades(len(grades), maximum, out_of)
    return Export(csv_text(rows).encode("utf-8-sig"), summary, tuple(left_out), notes)


def _maximum_grade(worksheet: Table, out_of: float | None) -> float:
    """Moodle can pad it to three decimals, so `1,000` may be one or a thousand."""
    written = {_text(worksheet, person.row, "Maximum grade") for person in _people(worksheet)}
    readings = {each for text in written for each in (Cell(text).number, read_maximum(text)) if each}
    if not readings:
        raise UserError("The worksheet has no 'Maximum grade'. Set the assignment to be graded in points.")
    if len(readings) == 1:
        return agreed_maximum("Moodle", readings.pop(), out_of)
    if out_of is None or out_of not in readings:
        either = " or ".join(map(marks_text, sorted(readings)))
        raise UserError(f"The worksheet's 'Maximum grade' could be {either}. Say which with --out-of.")
    return out_of
