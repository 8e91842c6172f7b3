"""Answers in JSON, laid out as a table so that the same rules read both."""

import json
from collections import Counter
from collections.abc import Iterator

from problemgen.lms.tables.headings import role_of
from problemgen.support import limits
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message
from problemgen.support.storable_text import storable
from problemgen.support.tables.cells import ABSENT, Cell
from problemgen.support.tables.decoding import decode
from problemgen.support.tables.table import Row, Table
from problemgen.support.tables.tidying import fold

_FORM = message("write-it-like", '[{"id": "00123456", "answers": {"1a.1": "3/2"}}]')
_WHO = ("id", "number", "username", "email", "canvas")
# Keys that hold one entry's answers or student, and keys that hold all the entries.
_GROUPS = ("answers", "responses", "fields", "student", "user")
_WRAPPERS = ("submissions", "students", "responses", "answers", "results", "entries", "data", "rows")


def json_table(data: bytes, encoding: str | None = None) -> Table:
    try:
        records = [
            _flatten(number, entry) for number, entry in enumerate(_entries(decode(data, encoding)), 1)
        ]
    except json.JSONDecodeError as error:
        raise UnreadableError(message("not-json", error.lineno, error.colno, error.msg)) from error
    except RecursionError as error:
        raise UnreadableError(message("json-too-deep", _FORM)) from error
    if not any(records):
        raise UnreadableError(message("json-empty", _FORM))
    header = list(dict.fromkeys(key for record in records for key in record))
    limits.check_cells(len(header) * len(records))
    rows = [
        Row(number, [record.get(key, ABSENT) for key in header]) for number, record in enumerate(records, 1)
    ]
    return Table(header, [row for row in rows if not all(cell.blank for cell in row.cells)], row_word="entry")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise UnreadableError(message("json-key-repeated", storable(key)))
    return dict(pairs)


def _entries(text: str) -> list[object]:
    # Numbers stay as written, since 0.250 says more than 0.25.
    decoder = json.JSONDecoder(
        parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_without_repeats
    )
    entries: list[object] = []
    position = 0
    # Several values in a row are JSON Lines.
    while True:
        while text[position : position + 1].isspace():
            position += 1
        if position == len(text):
            return entries
        value, position = decoder.raw_decode(text, position)
        entries += _unwrapped(value)


def _unwrapped(value: object) -> list[object]:
    """The entries in a list, in an object by id, or in an object that wraps either."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    if any(role_of(key) in _WHO or fold(key) == "student" for key in value):
        return [value]
    for key, inner in value.items():
        if fold(key) in _WRAPPERS and _holds_entries(inner):
            return _unwrapped(inner)
    if _holds_entries(value):
        return [{"id": student, **answers} for student, answers in value.items()]
    return [value]


def _holds_entries(value: object) -> bool:
    items = list(value.values()) if isinstance(value, dict) else value
    return isinstance(items, list) and all(isinstance(item, dict) for item in items)


def _flatten(number: int, entry: object) -> dict[str, Cell]:
    if not isinstance(entry, dict):
        raise UnreadableError(message("json-not-object", number, _FORM))
    flat = _without_repeats(list(_pairs(entry)))
    return {storable(key): _cell(value) for key, value in flat.items()}


def _pairs(entry: dict[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in entry.items():
        if fold(key) in _GROUPS and isinstance(value, dict):
            yield from value.items()
        elif fold(key) in _GROUPS and isinstance(value, list) and all(isinstance(v, dict) for v in value):
            for answer in value:
                by_role = {role_of(heading): inner for heading, inner in answer.items()}
                if not {"field", "answer"} <= by_role.keys():
                    raise UnreadableError(message("json-answer-incomplete", storable(key), _FORM))
                yield _typed(by_role["field"]), by_role["answer"]
        else:
            yield key, value


def _cell(value: object) -> Cell:
    if isinstance(value, dict):
        value = next((inner for key, inner in value.items() if role_of(key) == "answer"), value)
    return Cell(storable(_typed(value)), "verbatim")


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(f"[{_typed(item)}]" if isinstance(item, list) else _typed(item) for item in value)
    return "" if value is None else str(value)
