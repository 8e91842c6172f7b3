"""Blackboard: the file for Upload Grades."""

import re

from problemgen.lms.systems.gradebooks import Column, System
from problemgen.lms.tables.cells import guard
from problemgen.lms.tables.writing import csv_text


def _write(column: Column, suffix: str) -> bytes:
    rows: list[list[str | float]] = [["Username", guard(column.heading or column.title)]]
    rows += [[guard(score.student.identifiers["username"]), score.marks] for score in column.scores]
    # Each as Blackboard's own download of that name is written.
    if suffix == ".xls":
        return ("\ufeff" + csv_text(rows, "\t", quote_all=True)).encode("utf-16-le")
    return csv_text(rows, quote_all=True).encode("utf-8")


BLACKBOARD = System(
    "Blackboard",
    {"username": "Username"},
    "the file from Gradebook > Download Grades",
    re.compile(r"(?P<title>.+?)(?: \[[^\[\]\d]*(?P<maximum>\d[\d.,]*)[^\[\]]*\])? ?\|\d+"),
    _write,
    "Blackboard will make '{title}' a new text column that counts for nothing. "
    "To fill a graded column, make it first and supply its download with --gradebook.",
    (".csv", ".xls"),
)
