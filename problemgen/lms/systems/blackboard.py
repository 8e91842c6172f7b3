"""Blackboard: the file for Upload Grades."""

import re

from problemgen.errors import UserError
from problemgen.lms.systems.gradebooks import MAXIMUM, Column, System
from problemgen.lms.tables.writing import csv_text
from problemgen.support.tables.cells import guard

_NOT_IN_POINTS = re.compile(r"(?:up to [^\[\]]*|Percentage|Letter|Complete/Incomplete|Text)\] ?\|\d+$")


def _write(column: Column, suffix: str) -> bytes:
    if _NOT_IN_POINTS.search(column.heading or ""):
        raise UserError(
            f"The column '{column.heading}' is not entered in points, so Blackboard may misread them. "
            "Choose a graded column, set it to show a score, and download it again."
        )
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
    re.compile(rf"(?P<title>.+?)(?: \[[^\[\]\d]*{MAXIMUM}[^\[\]]*\])? ?\|\d+"),
    _write,
    "Blackboard will make '{title}' a new text column that counts for nothing. "
    "To fill a graded column, make it first and supply its download with --gradebook.",
    (".csv", ".xls"),
)
