"""Moodle's offline grading worksheet: the join from participant numbers to students."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from problemgen.lms.limits import UnreadableError
from problemgen.lms.people import People
from problemgen.lms.records import Expected, IdKind
from problemgen.lms.tables import Row, Table
from problemgen.lms.times import date_order, read_time


@dataclass(frozen=True, slots=True)
class Participant:
    number: str
    # Both are empty under blind marking.
    name: str
    identifiers: dict[IdKind, str]
    submitted: datetime | None
    row: Row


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
