"""The CSV file that a student gets, and the values that it holds. Keys are worked out from those alone."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import StringIO

from problemgen.maths.columns.column_values import exact_number
from problemgen.maths.repeats import per_value
from problemgen.maths.values import Value, Words
from problemgen.questions.companion import Companion
from problemgen.questions.files.population import PLAIN_NUMBER
from problemgen.questions.variant import DATA, DATA_FILE
from problemgen.support.tables.cells import guard, unguard

# The spellings that R reads as truth values, if a column has nothing else.
_TRUTH = re.compile("T|TRUE|[Tt]rue|(?P<false>F|FALSE|[Ff]alse)")
# Students' tables mostly have the same few thousand numbers, which can then be shared.
_number = lru_cache(maxsize=50_000)(exact_number)


class DataTable(dict[Value, Value]):
    """A record of columns, with the file that it was read from."""

    file: Companion


def data_file(name: str, columns: Mapping[str, Sequence[str]]) -> Companion:
    cells = (per_value(_cell, column) for column in columns.values())
    # Excel refuses a file that starts with a bare ID, so headings are quoted too.
    lines = [",".join(map(_cell, columns)), *map(",".join, zip(*cells, strict=True)), ""]
    text = "\r\n".join(lines)
    # Excel garbles accents without a byte-order mark, and some programs stumble over one.
    return Companion.of(name, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _cell(text: str) -> str:
    return text if PLAIN_NUMBER.fullmatch(text) else '"{}"'.format(guard(text).replace('"', '""'))


def values_of(column: Sequence[str]) -> tuple[Value, ...]:
    """Numbers, truth values or text, as R's read.csv decides it."""
    distinct = set(column)
    if all(map(PLAIN_NUMBER.fullmatch, distinct)):
        return tuple(per_value(_number, column))
    if all(map(_TRUTH.fullmatch, distinct)):
        return tuple(text[0] in "Tt" for text in column)
    return tuple(per_value(lambda text: Words(unguard(text)), column))


@lru_cache(maxsize=4)
def _table_in(file: Companion) -> DataTable:
    columns = zip(*csv.reader(StringIO(file.content.decode("utf-8-sig"), newline="")), strict=True)
    table = DataTable({Words(column[0]): values_of(column[1:]) for column in columns})
    table.file = file
    return table


def data_scope(file: Companion) -> dict[str, Value]:
    """What a question's expressions can read of its data."""
    return {DATA: _table_in(file), DATA_FILE: Words(file.name)}
