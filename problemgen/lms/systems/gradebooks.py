"""What every LMS's grade file has in common: the key it matches on, the column and the scale."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from problemgen.errors import UserError
from problemgen.lms.exchange import Export, IdKind, Score
from problemgen.lms.reading.accounts import RowFinder
from problemgen.lms.reading.people import People
from problemgen.lms.tables.headings import role_of
from problemgen.support.counts import counted, marks_text
from problemgen.support.name_lists import quoted_list
from problemgen.support.tables.cells import ABSENT, Cell
from problemgen.support.tables.table import Table, named, read_file, read_tables
from problemgen.support.tables.tidying import tidy

# A maximum in a heading, perhaps with its thousands set apart.
MAXIMUM = r"(?P<maximum>\d(?:[\d.,]|[ '’](?=\d{3}))*)"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d+)?")
_THREE_DECIMALS = re.compile(r"\d+[.,]\d\d[1-9]")


@dataclass(frozen=True, slots=True)
class MissingWork(Score):
    """A 0 for handing nothing in, which gives way to any sign of work in the LMS."""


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
    # Its download states each column's maximum.
    states_maximum: bool = True
    # A column that the import makes takes its maximum from the file.
    sets_new_maximum: bool = False


def read_gradebook(path: Path, encoding: str | None = None) -> Table:
    with named(path):
        return read_tables(read_file(path), role_of, encoding)[0]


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
    left_out: list[str] = []
    title = titles[0]
    existing = (_existing_column(system, each, gradebook) for each in (titles if gradebook else [title]))
    heading, own_maximum = next(filter(None, existing), (None, None))
    if gradebook:
        scores, left_out = _joined(scores, gradebook, heading)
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
    if own_maximum is not None:
        out_of = agreed_maximum(system.name, own_maximum, out_of)
    elif gradebook and heading is None and system.sets_new_maximum:
        out_of = out_of or maximum
    elif out_of is None:
        raise UserError(_unknown_maximum(system, heading or title, maximum, gradebook))
    notes = []
    if heading is None:
        notes.append(system.new_column.format(title=title, out_of=marks_text(out_of)))
    if heading is None and gradebook:
        notes += _other_columns(system, gradebook)
    keyed = [replace(score, marks=scaled(score.marks, maximum, out_of)) for score in keyed]
    data = system.write(Column(title, heading, out_of, key, keyed), suffix)
    return Export(data, describe_grades(len(keyed), maximum, out_of), tuple(left_out), tuple(notes))


def describe_grades(students: int, maximum: float, out_of: float) -> str:
    scale = f" (scaled from {marks_text(maximum)})" if out_of != maximum else ""
    return f"Grades for {counted(students, 'student')}, out of {marks_text(out_of)}{scale}"


def agreed_maximum(system: str, stated: float, out_of: float | None) -> float:
    """An import never changes a column's maximum, so grades on any other scale would be wrong there."""
    if not stated > 0:
        raise UserError(f"The column is worth no points in {system}. Set its points, and download it again.")
    if out_of not in (None, stated):
        raise UserError(
            f"The column is out of {marks_text(stated)} in {system}, and importing does not change that. "
            "Leave out --out-of, or change the maximum there and download the file again."
        )
    return stated


def shows_work(cell: Cell) -> bool:
    """Whether an LMS's grade cell holds what a 0 must not replace: a grade, `EX` or `Needs Grading`."""
    return cell.text.strip() not in ("", "-") and cell.number != 0


def _unknown_maximum(system: System, column: str, maximum: float, gradebook: Table | None) -> str:
    cause = f"The maximum of '{column}' in {system.name} is not known"
    remedy = "Give it with --out-of N"
    if not system.states_maximum:
        cause += ", since its gradebook export holds none"
        remedy += ", or give the assignment's grading worksheet with --worksheet FILE"
    elif not gradebook:
        remedy += f", or give {system.download} with --gradebook FILE"
    scale = f"The marks here are out of {marks_text(maximum)}, and are scaled to it."
    return " ".join([f"{cause}. {remedy}.", scale, *(_other_columns(system, gradebook) if gradebook else [])])


def _other_columns(system: System, gradebook: Table) -> Iterator[str]:
    if others := [found["title"] for found in map(system.heading.fullmatch, gradebook.header) if found]:
        yield f"To fill another column of the gradebook, give --column with one of {quoted_list(others)}."


def _joined(scores: Sequence[Score], gradebook: Table, heading: str | None) -> tuple[list[Score], list[str]]:
    """The scores with the gradebook's identifiers in place of the roster's, and who is left out."""
    people = People.of(gradebook)
    listed_people = [people.identifiers(row) for row in gradebook.rows]
    directory = RowFinder(listed_people)
    column = gradebook.column(heading) if heading else None
    joined, left_out = [], []
    for score in scores:
        if (row := directory.find(score.student)) is None:
            left_out.append(f"{score.student.label}: not in the gradebook")
            continue
        cell = ABSENT if column is None else gradebook.rows[row].cells[column]
        if isinstance(score, MissingWork) and shows_work(cell):
            left_out.append(f"{score.student.label}: no submission here, but the gradebook has '{cell.text}'")
        else:
            joined.append(replace(score, student=replace(score.student, identifiers=listed_people[row])))
    return joined, left_out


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
            f"Give --column with one of {quoted_list([match[0] for match in found])}."
        )
    match = found[0] if found else system.heading.fullmatch(title)
    if match is None:
        return None
    if stated := match.groupdict().get("maximum"):
        return match[0], read_maximum(stated)
    if gradebook and found:
        return match[0], _points_possible(gradebook, headings.index(match[0]))
    return match[0], None


def _points_possible(gradebook: Table, column: int) -> float | None:
    """Canvas gives the maximum in a row of its own, which in any language names nobody."""
    people = People.of(gradebook)
    if "canvas" not in people.roles:
        return None
    stated = (
        read_maximum(row.cells[column].text) for row in gradebook.rows[:3] if not people.identifiers(row)
    )
    return next((points for points in stated if points is not None), None)


def read_maximum(text: str) -> float | None:
    """No LMS pads a maximum to three decimals, so `1,000` is a thousand. There is no telling `1,125`."""
    text = tidy(unicodedata.normalize("NFKC", text))
    if grouped := _THOUSANDS.fullmatch(text):
        return None if _THREE_DECIMALS.fullmatch(text) else Cell(text.replace(grouped["mark"], "")).number
    return Cell(text).number


def _same_title(one: str, other: str) -> bool:
    # Punctuation counts: `Sheet 1.1` is not `Sheet 11`.
    return one.casefold().split() == other.casefold().split()
