"""Moodle: the gradebook CSV, and the names in a zip of feedback files."""

import re

from problemgen.lms.exchange import Account, IdKind
from problemgen.lms.systems.gradebooks import Column, System
from problemgen.lms.tables.writing import csv_text
from problemgen.support.tables.cells import guard

_KEYS: dict[IdKind, str] = {"number": "ID number", "email": "Email address", "username": "Username"}


def _write(column: Column, suffix: str) -> bytes:
    # One student whom Moodle cannot find stops the whole import, so only complete columns are offered.
    kinds = [kind for kind in _KEYS if all(kind in score.student.identifiers for score in column.scores)]
    rows: list[list[str | float]] = [
        [*(_KEYS[kind] for kind in kinds), guard(column.heading or column.title)]
    ]
    rows += [
        [*(guard(score.student.identifiers[kind]) for kind in kinds), score.marks] for score in column.scores
    ]
    return csv_text(rows).encode("utf-8")


def feedback_name(account: Account) -> str | None:
    """Moodle splits the folder's name at underscores and reads only the number."""
    if account.kind != "participant":
        return None
    name = re.sub(r"[^\w' -]|_", " ", account.name).strip() or "Participant"
    return f"{name}_{account.value}_assignsubmission_file/feedback.pdf"


MOODLE = System(
    "Moodle",
    _KEYS,
    "the file from Grades > Export, or the assignment's grading worksheet,",
    re.compile(r"(?:[^:]+: )?(?P<title>.+) \(Real\)"),
    _write,
    "When importing, map '{title}' to a grade item whose maximum is {out_of}.",
    states_maximum=False,
)
