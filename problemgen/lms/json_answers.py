"""Answers in JSON, laid out as a table so that the same rules read both."""

import json
from collections import Counter

from problemgen.lms import limits
from problemgen.lms.cells import ABSENT, Cell
from problemgen.lms.headings import fold
from problemgen.lms.limits import UnreadableError
from problemgen.lms.tables import Row, Table, decode

_FORM = 'Write it like [{"id": "00123456", "answers": {"1a_rr": "3/2"}}].'


def json_table(data: bytes) -> Table:
    try:
        records = [_flatten(number, entry) for number, entry in enumerate(_entries(decode(data)), 1)]
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"It is not JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from error
    except RecursionError as error:
        raise UnreadableError(f"It is nested too deeply. {_FORM}") from error
    if not any(records):
        raise UnreadableError(f"It has no entries. {_FORM}")
    header = list(dict.fromkeys(key for record in records for key in record))
    limits.check_cells(len(header) * len(records))
    rows = [
        Row(number, [record.get(key, ABSENT) for key in header]) for number, record in enumerate(records, 1)
    ]
    return Table(header, [row for row in rows if not all(cell.blank for cell in row.cells)], row_word="entry")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise UnreadableError(f"The key '{_valid(key)}' comes twice in one object. Keep one of them.")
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
        if isinstance(value, list):
            entries += value
        elif isinstance(value, dict) and all(isinstance(inner, dict) for inner in value.values()):
            entries += [{"id": student, **answers} for student, answers in value.items()]
        else:
            entries.append(value)


def _flatten(number: int, entry: object) -> dict[str, Cell]:
    if not isinstance(entry, dict):
        raise UnreadableError(f"Entry {number} is not an object. {_FORM}")
    flat: dict[str, object] = {}
    for key, value in entry.items():
        flat |= value if fold(key) == "answers" and isinstance(value, dict) else {key: value}
    return {_valid(key): Cell(_valid(_typed(value)), "verbatim") for key, value in flat.items()}


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(f"[{_typed(item)}]" if isinstance(item, list) else _typed(item) for item in value)
    return "" if value is None else str(value)


def _valid(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no file or database can hold."""
    return text.encode("utf-8", "replace").decode("utf-8")
