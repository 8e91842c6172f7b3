"""The CSV file beside a question that students' rows are drawn from, as its author saved it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import compress

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.support.counts import counted
from problemgen.support.tables.cells import Cell
from problemgen.support.tables.tidying import tidy

PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_GAPS = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", ".", "?"}
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#NV")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
# Such as $1,200.50, (0.25), 3 750 or 39.1 mm.
_DRESSED_NUMBER = re.compile(r"[-(<>$€£]*\s?\d+(?:[ ,.']\d{3})*(?:[.,]\d+)?\s?(?:[-)%€]|[^\W\d]{1,4})?")
_FINELY_MEASURED = re.compile(r"\d[ ,.']\d|\d{3}")
# The levels of a factor, such as 0, 1 and 2+, or 0.5 mg and 1 mg, are few and come again and again.
_MOST_LEVELS, _ROWS_TO_A_LEVEL = 10, 3


class Population:
    def __init__(self, file: Companion) -> None:
        from problemgen.support.tables.table import OVERFLOW, read_tables

        content = file.content
        table = read_tables(content, lambda heading: Cell(heading).number is None)[0]
        for row in table.rows:
            if row.overflows:
                raise UserError(f"Row {row.number}: {OVERFLOW.in_english}")
        if not table.rows:
            raise UserError("It has no rows under its headings.")
        self._numbers = [row.number for row in table.rows]
        self._has_semicolons = content.count(b";") >= len(table.rows) * max(1, len(table.header) - 1)
        self._cells: dict[str, list[str]] = {}
        for place, heading in enumerate(table.header):
            # R and pandas write the rows' own numbers under an empty heading.
            if heading:
                self._add(heading, [row.cells[place].text for row in table.rows])

    def _add(self, heading: str, cells: list[str]) -> None:
        if Cell(heading).number is not None:
            raise UserError(f"Its first row must name the columns, but has the number {heading}.")
        name = column_name(heading)
        if name in self._cells:
            raise UserError(f"Two of its columns would be called '{name}'. Rename one.")
        tidied = {cell: "" if _SPREADSHEET_ERROR.fullmatch(cell) else tidy(cell) for cell in set(cells)}
        self._cells[name] = [tidied[cell] for cell in cells]

    @property
    def names(self) -> list[str]:
        return list(self._cells)

    def columns(self, names: Collection[str], drop_gaps: bool) -> dict[str, list[str]]:
        """These columns, with numbers written as R reads them."""
        rows = zip(self._numbers, *(self._cells[name] for name in names), strict=True)
        complete = [_GAPS.isdisjoint(row) for row in rows]
        if not (all(complete) or drop_gaps):
            first = complete.index(False)
            name = next(name for name in names if self._cells[name][first] in _GAPS)
            raise UserError(
                f"Row {self._numbers[first]} has no value for '{name}', and the file has gaps in "
                f"{counted(complete.count(False), 'row')}. Fill them in, add `gaps: drop` to leave those "
                "rows out, or `keep` only complete columns."
            )
        if not any(complete):
            raise UserError("Every row has a gap. List the columns that you need under `keep`.")
        numbers = list(compress(self._numbers, complete))
        return {
            name: self._read(name, list(compress(self._cells[name], complete)), numbers) for name in names
        }

    def _read(self, name: str, cells: list[str], rows: Sequence[int]) -> list[str]:
        pointed = {cell: _with_point(cell) for cell in cells}
        numbers = [cell for cell in pointed if PLAIN_NUMBER.fullmatch(pointed[cell])]
        texts = [cell for cell in pointed if not PLAIN_NUMBER.fullmatch(pointed[cell])]
        if texts and not _are_measurements(numbers, texts, len(cells)):
            return cells
        if texts:
            cell, problem = (
                texts[0],
                "which is not a plain number. Remove any unit or note, or leave it empty.",
            )
        elif doubtful := self._may_mark_thousands(numbers):
            cell = doubtful[0]
            problem = (
                f"whose {'comma' if ',' in cell else 'point'} may mark thousands or decimals. "
                "Save the file with commas between cells, decimal points, and no marks between thousands."
            )
        else:
            return [pointed[cell] for cell in cells]
        raise UserError(f"Row {rows[cells.index(cell)]} has '{cell[:40]}' under '{name}', {problem}")

    def _may_mark_thousands(self, numbers: list[str]) -> list[str]:
        """Semicolons stand between cells where a comma is the decimal mark, and a point marks thousands."""
        commas, points = ([cell for cell in numbers if mark in cell] for mark in ",.")
        usual, other = (commas, points) if self._has_semicolons else (points, commas)
        return other if usual or all(map(_THOUSANDS.fullmatch, other)) else []


def _with_point(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace(",", ".")


def _are_measurements(numbers: list[str], texts: list[str], rows: int) -> bool:
    """Whether a column's different values are meant as numbers, though some are not written as plain ones."""
    dressed = [text for text in texts if _DRESSED_NUMBER.fullmatch(text)]
    amounts = [*numbers, *dressed]
    if len(amounts) < len(texts) - len(dressed):
        return False
    is_repeated = rows >= _ROWS_TO_A_LEVEL * (len(numbers) + len(texts))
    return len(amounts) > _MOST_LEVELS or (any(map(_FINELY_MEASURED.search, amounts)) and not is_repeated)


def column_name(heading: str) -> str:
    """A name that R and our formulas both take as it stands: `Body mass (g)` is Body_mass_g."""
    name = re.sub(r"\W+", " ", unicodedata.normalize("NFKC", heading)).strip().replace(" ", "_")
    return name if name[:1].isalpha() else f"X{name}"


@lru_cache(maxsize=8)
def population_in(file: Companion) -> Population:
    return Population(file)
