"""One cell of a table, and what a spreadsheet may have done to it."""

import re
from typing import Literal, NamedTuple

from problemgen.support.dates import date_or_time
from problemgen.support.messages import Message, message

_ERROR = re.compile(r"#[A-ZÀ-Þ¡¿][A-ZÀ-Þ/0.]+[!?]|#N/[AD]|#NV|#{3,}|Err:\d{3}")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")

# `verbatim` is text that no spreadsheet has touched; `calculated` is a number that nobody typed.
CellKind = Literal["text", "verbatim", "number", "calculated", "date", "time", "error", "absent"]


class Cell(NamedTuple):
    # The value: a number in plain digits, a date in ISO form.
    text: str
    kind: CellKind = "text"
    # What was typed to get that value, where it differs and can be told: `25%`, `=1/3`.
    entry: str = ""

    @property
    def typed(self) -> str:
        return self.entry or self.text

    @property
    def blank(self) -> bool:
        return not self.typed.strip()

    @property
    def number(self) -> float | None:
        text = self.text.strip()
        return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None

    @property
    def damage(self) -> Message | None:
        """Why what was typed is lost, if it is."""
        if self.entry:
            return None
        text = self.text.strip()
        kind = _apparent_kind(text) if self.kind == "text" else self.kind
        if kind == "calculated":
            return message("cell-calculated", text)
        if kind in ("date", "time"):
            return message("cell-became-date" if kind == "date" else "cell-became-time", text)
        return message("cell-became-error", text) if kind == "error" else None


ABSENT = Cell("", "absent")


def _apparent_kind(text: str) -> CellKind:
    return date_or_time(text) or ("error" if _ERROR.fullmatch(text) else "text")


# An apostrophe keeps a CSV cell from being run as a formula. Moodle's downloads do the same.
_NEEDS_GUARD = re.compile(r"'*[\s=+\-@]")
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) and text != "-" and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    if text.startswith("'") and _NEEDS_GUARD.match(text):
        return text[1:]
    if text.startswith("=") and (quoted := _QUOTED_FORMULA.fullmatch(text)):
        return quoted[1]
    return text
