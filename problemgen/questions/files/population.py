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
_GAPS = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", ".", "?"}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
# With more different numbers than this, a column is not the levels of a factor such as 0, 1, 2 and 3+.
_MOST_LEVELS = 10


class Population:
    def __init__(self, file: Companion) -> None:
        from problemgen.support.tables.table import OVERFLOW, read_tables

        content = file.content
        table = read_tables(content, lambda heading: Cell(heading).number is None)[0]
        for row in table.rows:
            if row.overflows:
                raise UserError(f"Row {row.number}: {OVERFLOW}")
        if not table.rows:
            raise UserError("It has no rows under its headings.")
        self._numbers = [row.number for row in table.rows]
        self._has_semicolons = b";" in content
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
        tidied = {cell: tidy(cell) for cell in set(cells)}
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
        distinct = dict.fromkeys(cells)
        pointed = {cell: cell.replace("−", "-").replace(",", ".") for cell in distinct}
        numbers = [cell for cell in distinct if PLAIN_NUMBER.fullmatch(pointed[cell])]

        def fault(cell: str, problem: str) -> UserError:
            return UserError(f"Row {rows[cells.index(cell)]} has '{cell[:40]}' under '{name}', {problem}")

        if len(numbers) < len(distinct):
            if len(numbers) > max(_MOST_LEVELS, len(distinct) / 2):
                odd = next(cell for cell in distinct if not PLAIN_NUMBER.fullmatch(pointed[cell]))
                raise fault(odd, "where the other rows have plain numbers. Correct it, or leave it empty.")
            return cells
        commas, points = ([cell for cell in numbers if mark in cell] for mark in ",.")
        if commas and (points or (all(map(_THOUSANDS.fullmatch, commas)) and not self._has_semicolons)):
            remedy = "Save the numbers with decimal points, and no marks between thousands."
            raise fault(commas[0], f"whose comma may mark thousands or decimals. {remedy}")
        return [pointed[cell] for cell in cells]


def column_name(heading: str) -> str:
    """A name that R and our formulas both take as it stands: `Body mass (g)` is Body_mass_g."""
    name = re.sub(r"\W+", " ", unicodedata.normalize("NFKC", heading)).strip().replace(" ", "_")
    return name if name[:1].isalpha() else f"X{name}"


@lru_cache(maxsize=8)
def population_in(file: Companion) -> Population:
    return Population(file)
