"""Recognises the dates and times that a spreadsheet makes of fractions and ratios."""

import re
from typing import Literal

# English in full, then the short forms in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH = (
    r"(?:january|february|march|april|june|july|august|september|october|november|december"
    r"|janv?|jän|ene|gen|feb|f[eé]vr?|m[aä]r[sz]?|mrz|mrt|a[pvb]r|ma[yig]|mei|ju[nl]i?|juin|juil|giu|lug"
    r"|aug|août|ago|sept?|set|o[ckut]t|nov|d[eéi]c|dez)\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-/. ] ?{_MONTH}(?:[-/. ] ?\d+)?|{_MONTH}[-/. ] ?\d+"
    r"|(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d"
    r"|0\d([-/.])\d\d?\3\d\d|\d\d?([-/.])0\d\4\d\d)(?:[ T]\d\d?:\d\d.*)?",
    re.IGNORECASE,
)
# Without a leading zero or a century, `9/4/27` may also be arithmetic.
_SHORT_DATE = re.compile(r"(\d\d?)([-/])(\d\d?)\2\d\d")
# `2:15` alone is a ratio.
_TIME = re.compile(r"\d\d?:(?:0\d|\d\d:\d\d|\d\d(?::\d\d)?\s[AP]M)", re.IGNORECASE)


def date_or_time(text: str) -> Literal["date", "time"] | None:
    if _DATE.fullmatch(text):
        return "date"
    return "time" if _TIME.fullmatch(text) else None


def may_be_date(text: str) -> bool:
    match = _SHORT_DATE.fullmatch(text)
    if not match:
        return False
    month, day = sorted((int(match[1]), int(match[3])))
    return 1 <= month <= 12 and day <= 31
