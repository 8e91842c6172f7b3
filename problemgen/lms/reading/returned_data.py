"""Telling a student's data file, handed back beside their work, from a table of answers."""

from collections.abc import Collection

from problemgen.lms.exchange import Expected
from problemgen.lms.reading.answer_tables import FieldFinder
from problemgen.lms.tables.headings import role_of
from problemgen.support.tables.table import read_tables


def data_sheets(content: bytes, expected: Expected, finder: FieldFinder) -> set[str]:
    """The sheets that have an issued table's columns, perhaps with the student's own working beside them."""
    if not expected.data_columns:
        return set()
    issued = {name for columns in expected.data_columns for name in columns}

    def is_data(header: Collection[str], columns: Collection[str]) -> bool:
        added = (heading for heading in header if heading not in columns)
        asks = any(finder(heading) or role_of(heading) == "field" for heading in added)
        return all(name in header for name in columns) and not asks

    tables = read_tables(content, issued.__contains__, expected.encoding)
    return {t.sheet for t in tables if any(is_data(t.header, columns) for columns in expected.data_columns)}
