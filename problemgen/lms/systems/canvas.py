"""Canvas: the gradebook CSV, and the names that "Re-upload submissions" expects."""

import re

from problemgen.errors import UserError
from problemgen.lms.exchange import Account, IdKind
from problemgen.lms.systems.gradebooks import Column, System
from problemgen.lms.tables.writing import csv_text
from problemgen.support.tables.cells import guard

_KEYS: dict[IdKind, str] = {"canvas": "ID", "number": "SIS User ID", "username": "SIS Login ID"}
_TAKEN_FOR_A_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")


def _write(column: Column, suffix: str) -> bytes:
    # Canvas finds the assignment's id only in plain brackets.
    heading = re.sub(r"（(\d+)）$", r"(\1)", column.heading) if column.heading else column.title
    if total := _TAKEN_FOR_A_TOTAL.search(heading):
        raise UserError(f"Canvas ignores a column whose name holds '{total[0]}'. Give another with --column.")
    rows: list[list[str | float]] = [
        ["Student", *_KEYS.values(), "Section", guard(heading)],
        ["    Points Possible", "", "", "", "", column.maximum],
    ]
    for score in column.scores:
        identifiers = [guard(score.student.identifiers.get(kind, "")) for kind in _KEYS]
        rows.append([guard(score.student.name or score.student.id), *identifiers, "", score.marks])
    return csv_text(rows).encode("utf-8")


def feedback_name(account: Account) -> str | None:
    """Canvas finds the submission from the first two numbers in the name."""
    if account.kind != "canvas" or account.upload is None or not account.value.isdigit():
        return None
    return f"{account.name}_{account.value}_{account.upload}_feedback.pdf"


CANVAS = System(
    "Canvas",
    _KEYS,
    "the file from Grades > Export",
    re.compile(r"(?P<title>.+) [(（]\d+[)）]"),
    _write,
    "Canvas will offer to make the assignment '{title}'. "
    "If it exists already, it keeps its own points, which must be {out_of}.",
    sets_new_maximum=True,
)
