"""Any table a user saves, as a header and numbered rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from problemgen.errors import UserError, nearest
from problemgen.support import limits
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import Message, message
from problemgen.support.name_lists import quoted_list
from problemgen.support.tables.cells import ABSENT, Cell, unguard
from problemgen.support.tables.decoding import decode
from problemgen.support.tables.tidying import fold, tidy
from problemgen.support.tables.workbooks import is_workbook, read_sheets

# Says whether a heading is one that the caller is looking for.
Recogniser = Callable[[str], object]

_SEPARATORS = "\t;,|"
_HEADER_WITHIN_ROWS = 30
_RULE = re.compile(r"[-=_:`\s]*")
OVERFLOW = message("row-overflows")

csv.field_size_limit(limits.FILE_BYTES)


class Row(NamedTuple):
    # As a spreadsheet would number it.
    number: int
    # One for each heading.
    cells: list[Cell]
    # It has too many cells, so they may be under the wrong headings.
    overflows: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]
    rows: list[Row]
    # Named only where the file has several.
    sheet: str = ""
    row_word: str = "row"

    def place(self, row: Row) -> str:
        place = f"{self.row_word} {row.number}"
        return f"sheet '{self.sheet}', {place}" if self.sheet else place

    def column(self, heading: str) -> int | None:
        if heading in self.header:
            return self.header.index(heading)
        return next((index for index, own in enumerate(self.header) if fold(own) == fold(heading)), None)

    def missing(self, heading: str) -> UnreadableError:
        advice = suggestion(heading, self.header) or message("columns-are", quoted_list(self.header))
        return UnreadableError(message("one-then-another", message("no-such-column", heading), advice))


def suggestion(heading: str, known: Sequence[str]) -> Message | None:
    near = nearest(heading, known)
    return message("did-you-mean", near) if near else None


@contextmanager
def named(path: Path) -> Iterator[None]:
    """Puts the file's name on whatever goes wrong in reading it."""
    try:
        yield
    except UnreadableError as error:
        raise UserError(f"{path}: {error}") from error


def read_file(path: Path) -> bytes:
    try:
        limits.check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(limits.refused_by_system(error)) from error


def read_tables(data: bytes, recognise: Recogniser, encoding: str | None = None) -> list[Table]:
    """A table for each sheet with anything on it, those with the most recognised headings first."""
    if is_workbook(data):
        sheets = {name: grid for name, grid in read_sheets(data).items() if any(map(_is_filled, grid))}
    else:
        sheets = {"": _split(decode(data, encoding), recognise)}
    tables = [
        _table(grid, recognise, name if len(sheets) > 1 else "")
        for name, grid in sheets.items()
        if any(map(_is_filled, grid))
    ]
    if not tables:
        raise UnreadableError(message("file-empty"))
    return sorted(tables, key=lambda table: -_score(table.header, recognise))


def read_rows(
    path: Path, required: Sequence[str], encoding: str | None = None
) -> list[tuple[int, dict[str, Cell]]]:
    """Each row's number and its cells by heading, from the sheet that has the required headings."""
    wanted = {fold(heading) for heading in required}
    with named(path):
        table = read_tables(read_file(path), lambda heading: fold(heading) in wanted, encoding)[0]
        header = list(table.header)
        for heading in required:
            if (column := table.column(heading)) is None:
                raise table.missing(heading)
            header[column] = heading
        for row in table.rows:
            if row.overflows:
                raise UserError(f"{path}, {table.place(row)}: {OVERFLOW.in_english}")
    return [(row.number, dict(zip(header, row.cells, strict=True))) for row in table.rows]


def _score(headings: Sequence[str], recognise: Recogniser) -> int:
    return sum(1 for heading in headings if heading and recognise(heading))


def _is_filled(cells: Sequence[Cell]) -> bool:
    return any(not _RULE.fullmatch(cell.typed) for cell in cells)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)


def _split(text: str, recognise: Recogniser) -> list[list[Cell]]:
    # Spaces after a closing quote at the end of a line would otherwise be an error.
    text = re.sub(r'(?<=[^"\s]") +(?=[\r\n]|\Z)', "", text)
    start = text[:200_000]

    def fit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(islice(filter(any, _records(start, separator)), _HEADER_WITHIN_ROWS))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        best_header = max((_score([tidy(cell) for cell in row], recognise) for row in rows), default=0)
        return best_header, max(widths.values(), default=0)

    separator = max((mark for mark in _SEPARATORS if mark in start), key=fit, default=",")
    grid: list[list[Cell]] = []
    width = 1
    # Most cells repeat, so sharing them saves much time and memory.
    cell_of = cache(lambda text: Cell(unguard(text)))
    try:
        for record in _records(text, separator):
            width = max(width, len(record))
            limits.check_cells((len(grid) + 1) * width)
            grid.append(list(map(cell_of, record)))
    except csv.Error as error:
        raise UnreadableError(message("quote-not-closed", len(grid) + 1)) from error
    return grid


def _table(grid: list[list[Cell]], recognise: Recogniser, sheet: str) -> Table:
    filled = [(number, cells) for number, cells in enumerate(grid, 1) if _is_filled(cells)]
    candidates = [[tidy(cell.text) for cell in cells] for _, cells in filled[:_HEADER_WITHIN_ROWS]]
    header = max(candidates, key=lambda headings: (_score(headings, recognise), len(headings) > 1))
    top = candidates.index(header)
    # Files joined end to end repeat their header.
    body = [(number, cells) for number, cells in filled[top + 1 :] if cells != filled[top][1]]
    width = len(header)
    # A separator at the end of every line is harmless.
    allowed = max(width, min((len(cells) for _, cells in body), default=0))
    rows = [
        Row(
            number,
            cells[:width] + [ABSENT] * (width - len(cells)),
            len(cells) > allowed or not all(cell.blank for cell in cells[width:]),
        )
        for number, cells in body
    ]
    return Table(header, rows, sheet)
