"""What every LMS's grade file has in common: the key it matches on, the column and the scale."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from problemgen.errors import UserError
from problemgen.lms.exchange import Export, IdKind, Score, Student
from problemgen.lms.reading.accounts import RowFinder
from problemgen.lms.reading.people import People
from problemgen.lms.tables.cells import Cell
from problemgen.lms.tables.headings import fold, role_of
from problemgen.lms.tables.table import Table, listed, named, read_file, read_tables
from problemgen.support.counts import counted, marks_text


@dataclass(frozen=True, slots=True)
class Column:
    """One assignment's grades, ready for a system to write."""

    title: str
    # As in the instructor's own gradebook, if it has this column.
    heading: str | None
    maximum: float
    # The identifier that every one of these students has.
    key: IdKind
    scores: Sequence[Score]


@dataclass(frozen=True, slots=True)
class System:
    name: str
    # The identifiers it can match on, best first, with its names for them.
    keys: dict[IdKind, str]
    # The download that holds them.
    download: str
    # Matches a grade column's heading, with the group `title` and perhaps `maximum`.
    heading: re.Pattern[str]
    # Takes the output file's suffix too.
    write: Callable[[Column, str], bytes]
    # What importing does when the column is not known to exist.
    new_column: str
    suffixes: tuple[str, ...] = (".csv",)


def read_gradebook(path: Path) -> Table:
    with named(path):
        return read_tables(read_file(path), role_of)[0]


def scaled(marks: float, maximum: float, out_of: float) -> float:
    exact = Decimal(str(marks)) * Decimal(str(out_of)) / Decimal(str(maximum))
    return min(float(exact.quantize(Decimal("0.01"), ROUND_HALF_UP)), out_of)


def grade_file(
    system: System,
    scores: Sequence[Score],
    titles: Sequence[str],
    maximum: float,
    suffix: str = ".csv",
    out_of: float | None = None,
    gradebook: Table | None = None,
) -> Export:
    """The column is the first of `titles` that the gradebook has, or else a new one with the first title."""
    left_out, notes = [], []
    title = titles[0]
    existing = (_existing_column(system, each, gradebook) for each in (titles if gradebook else [title]))
    heading, own_maximum = next(filter(None, existing), (None, None))
    if heading is None:
        notes.append(system.new_column.format(title=title))
    if heading is None and gradebook:
        others = [found["title"] for found in map(system.heading.fullmatch, gradebook.header) if found]
        if others:
            notes.append(f"To fill a column of the gradebook, give --column with one of {listed(others)}.")
    if gradebook:
        scores, strangers = _joined(scores, gradebook)
        left_out += [f"{student.label}: not in the gradebook" for student in strangers]
    key = max(system.keys, key=lambda kind: sum(kind in score.student.identifiers for score in scores))
    keyed = [score for score in scores if key in score.student.identifiers]
    if not keyed:
        raise UserError(
            f"{system.name} matches students on {' or '.join(system.keys.values())}, which "
            + ("the gradebook gives for none of them. Supply " if gradebook else "the roster lacked. Supply ")
            + f"{system.download} with --gradebook FILE. It must share an identifier with the roster."
        )
    left_out += [
        f"{score.student.label}: no {system.keys[key]}; supply {system.download} with --gradebook"
        for score in scores
        if key not in score.student.identifiers
    ]
    out_of = out_of or own_maximum or maximum
    keyed = [replace(score, marks=scaled(score.marks, maximum, out_of)) for score in keyed]
    data = system.write(Column(title, heading, out_of, key, keyed), suffix)
    return Export(data, describe_grades(len(keyed), maximum, out_of), tuple(left_out), tuple(notes))


def describe_grades(students: int, maximum: float, out_of: float) -> str:
    scale = f" (scaled from {marks_text(maximum)})" if out_of != maximum else ""
    return f"Grades for {counted(students, 'student')}, out of {marks_text(out_of)}{scale}"


def _joined(scores: Sequence[Score], gradebook: Table) -> tuple[list[Score], list[Student]]:
    """The scores with the gradebook's identifiers in place of the roster's, and who is not in it."""
    people = People.of(gradebook)
    listed_people = [people.identifiers(row) for row in gradebook.rows]
    directory = RowFinder(listed_people)
    joined, strangers = [], []
    for score in scores:
        if (row := directory.find(score.student)) is None:
            strangers.append(score.student)
        else:
            joined.append(replace(score, student=replace(score.student, identifiers=listed_people[row])))
    return joined, strangers


def _existing_column(system: System, title: str, gradebook: Table | None) -> tuple[str, float | None] | None:
    """The heading and maximum of the column. `title` may be a whole heading, copied from the LMS."""
    headings = gradebook.header if gradebook else []
    found = [
        match
        for match in map(system.heading.fullmatch, headings)
        if match and (title == match[0] or _same_title(title, match["title"]))
    ]
    if len(found) > 1:
        raise UserError(
            f"The gradebook has several columns called '{title}'. "
            f"Give --column with one of {listed([match[0] for match in found])}."
        )
    match = found[0] if found else system.heading.fullmatch(title)
    if match is None:
        return None
    if stated := match.groupdict().get("maximum"):
        return match[0], Cell(stated).number
    if gradebook and found:
        # Canvas gives the maximum in a row of its own.
        points = (row for row in gradebook.rows[:3] if fold(row.cells[0].text) == "pointspossible")
        return match[0], next((row.cells[headings.index(match[0])].number for row in points), None)
    return match[0], None


def _same_title(one: str, other: str) -> bool:
    # Punctuation counts: `Sheet 1.1` is not `Sheet 11`.
    return one.casefold().split() == other.casefold().split()
