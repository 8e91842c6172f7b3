"""From format 1, which release 0.1.0 wrote, to format 2.

This works on plain rows and JSON, and spells out format 1's sentences itself, so that no later change to
a record or a message can alter what an old store means. A table that is not named here is copied as it is,
and a new table or a new column with a default needs nothing.
"""

import json
import re

from problemgen.course.store.database import Row, Tables

_HOLDS = {
    "after-feedback": r"It arrived after feedback was given\.",
    "unmarked": r"It was unmarked\.",
    "other-account": r"It is the work of (?P<owner>.*), but was handed in under the account of (?P<uploader>.*)\.",
    "verbatim": r"(?P<text>.*)",
}


def upgraded(tables: Tables) -> Tables:
    return tables | {
        "holds": map(_hold, tables["holds"]),
        "marks": map(_mark, tables["marks"]),
    }


def _coded(sentence: str, patterns: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The code of the first pattern that fits, and the details that it picks out."""
    matches = ((code, re.fullmatch(pattern, sentence, re.DOTALL)) for code, pattern in patterns.items())
    return next((code, match.groupdict()) for code, match in matches if match)


def _hold(row: Row) -> Row:
    cause, details = _coded(row.pop("reason"), _HOLDS)
    return row | {"cause": cause, "details": json.dumps(details)}


def _mark(row: Row) -> Row:
    mark = json.loads(row["body"])
    return row | {"awaited": mark.get("awaited", False), "body": json.dumps(mark)}
