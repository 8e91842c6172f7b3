"""Brightspace: the file for Import Grades."""

import re

from problemgen.lms.exchange import IdKind
from problemgen.lms.systems.gradebooks import MAXIMUM, Column, System
from problemgen.lms.tables.writing import csv_text
from problemgen.support.tables.cells import guard

_KEYS: dict[IdKind, str] = {"number": "OrgDefinedId", "username": "Username"}


def _write(column: Column, suffix: str) -> bytes:
    heading = column.heading or f"{column.title} Points Grade"
    rows: list[list[str | float]] = [[_KEYS[column.key], guard(heading), "End-of-Line Indicator"]]
    rows += [[f"#{score.student.identifiers[column.key]}", score.marks, "#"] for score in column.scores]
    return csv_text(rows).encode("utf-8-sig")


BRIGHTSPACE = System(
    "Brightspace",
    _KEYS,
    "the file from Grades > Enter Grades > Export",
    re.compile(rf"(?P<title>.+) Points Grade(?: <(?:.*?MaxPoints:{MAXIMUM})?.*>)?"),
    _write,
    "Brightspace will fill the item called '{title}', or offer to make it. It must be out of {out_of}.",
)
