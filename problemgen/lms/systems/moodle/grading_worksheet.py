"""Moodle's offline grading worksheet: the join from participant numbers to students, and a grade file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from problemgen.errors import UserError
from problemgen.lms.exchange import Account, Expected, Export, IdKind, Score
from problemgen.lms.limits import UnreadableError
from problemgen.lms.reading.accounts import RowFinder, belongs_to
from problemgen.lms.reading.people import People
from problemgen.lms.systems.gradebooks import describe_grades, scaled
from problemgen.lms.tables.cells import guard
from problemgen.lms.tables.headings import fold
from problemgen.lms.tables.table import Row, Table
from problemgen.lms.tables.times import date_order, read_time
from problemgen.lms.tables.writing import csv_text
from problemgen.support.counts import marks_text


@dataclass(frozen=True, slots=True)
class Participant:
    number: str
    # Both are empty under blind marking.
    name: str
    identifiers: dict[IdKind, str]
    submitted: datetime | None
    row: Row

    @property
    def account(self) -> Account:
        return Account("participant", self.number, self.name, self.identifiers)


def is_worksheet(table: Table) -> bool:
    return table.column("Grade") is not None and "participant" in People.of(table).roles


def participants(table: Table, expected: Expected) -> Iterator[Participant]:
    people = People.of(table)
    order = date_order((people.text(row, "time") for row in table.rows), expected.date_order)
    for row in table.rows:
        identifiers = people.identifiers(row)
        submitted = None
        # Someone who has not submitted has a dash.
        with suppress(UnreadableError):
            submitted = read_time(people.text(row, "time"), expected.zone, order)
        if number := identifiers.pop("participant", None):
            yield Participant(number, people.name(row), identifiers, submitted, row)


def participants_of(scores: Sequence[Score], worksheet: Table) -> list[Participant | None]:
    """Each student's row: by an identifier or, under blind marking, by the account they uploaded from."""
    people = list(participants(worksheet, Expected(date_order="dmy")))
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
    """The worksheet as it was downloaded, with grades in it."""
    grade, limit, open_to_change = map(worksheet.column, ("Grade", "Maximum grade", "Grade can be changed"))
    allowed = worksheet.rows[0].cells[limit].number if limit is not None and worksheet.rows else None
    if grade is None or not allowed:
        raise UserError("The worksheet has no 'Maximum grade'. Set the assignment to be graded in points.")
    if out_of and out_of > allowed:
        raise UserError(
            f"Moodle skips grades above the assignment's maximum, {marks_text(allowed)}. Leave out --out-of."
        )
    out_of = out_of or allowed
    grades, left_out = {}, []
    for score, person in zip(scores, participants_of(scores, worksheet), strict=True):
        if person is None:
            left_out.append(f"{score.student.label}: no row of the worksheet is clearly theirs")
        elif open_to_change is not None and fold(person.row.cells[open_to_change].text) == "no":
            left_out.append(f"{score.student.label}: the grade is locked in Moodle")
        else:
            grades[person.row.number] = scaled(score.marks, maximum, out_of)
    if not grades:
        raise UserError(
            "No marked student has a row that can be changed in the worksheet. It must be this assignment's, "
            "and share an email address or ID number with the roster."
        )
    rows: list[list[str | float]] = [list(map(guard, worksheet.header))]
    for row in worksheet.rows:
        rows.append([guard(cell.text) for cell in row.cells])
        rows[-1][grade] = grades.get(row.number, rows[-1][grade])
    notes = ("Check the grades of 0 after uploading: Moodle may skip them.",) if 0 in grades.values() else ()
    summary = describe_grades(len(grades), maximum, out_of)
    return Export(csv_text(rows).encode("utf-8-sig"), summary, tuple(left_out), notes)
