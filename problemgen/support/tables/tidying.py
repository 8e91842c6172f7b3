"""Headings and names, without the differences that nobody means."""

import re
import unicodedata
from functools import lru_cache

# With a terminal's colour codes, which a script may leave in what it prints.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]")


def tidy(text: str) -> str:
    """One line, singly spaced, with accents composed and invisible spaces dropped."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
