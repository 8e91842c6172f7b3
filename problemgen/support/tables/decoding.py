"""A file's bytes as text, or a message where they could be more than one text."""

import codecs
import math
import re
from collections.abc import Sequence
from contextlib import suppress

from charset_normalizer import CharsetMatch, from_bytes
from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import iana_name

from problemgen.errors import UserError
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message

# Bytes are hardly ever valid in these by chance.
_UNICODE = ("utf_8", "utf_16")
# With the names that `--encoding` is offered under. GB18030 includes GBK.
_LEGACY = {
    "cp1252": "windows-1252",
    "cp1250": "windows-1250",
    "cp1251": "windows-1251",
    "mac_roman": "mac-roman",
    "gb18030": "gb18030",
}
# A class list is little text to judge by, so a reading is ruled out only if it is far messier than the best.
_MESSIER_BY_FACTOR = 3
_MESSIER_BY = 0.03
# These have to win by more. Nearly any bytes look tidy as Mac Roman, Chinese can look tidy as
# Windows-1251, and Cyrillic often looks tidier as Windows-1250 than as itself.
_MESSIER_THAN_BY = {"mac_roman": 0.2, "cp1251": 0.1, "cp1250": math.inf}


def decode(data: bytes, encoding: str | None = None) -> str:
    """`encoding` is for a file that is not Unicode, so that one option serves a mix of files."""
    allowed = [*_UNICODE, *([known_encoding(encoding)] if encoding else _LEGACY)]
    # Mathematics looks like noise to the detector, so no reading is dropped for that alone.
    found = from_bytes(data, cp_isolation=allowed, threshold=1000, preemptive_behaviour=False)
    readings = [reading for reading in found if "\0" not in str(reading)[:10]]
    if not readings:
        raise UnreadableError(message("not-text-as-named", encoding) if encoding else message("not-text"))
    likely = [reading for reading in readings if reading.encoding in _UNICODE] or _likely(readings)
    if len(likely) > 1 and likely[0].encoding not in _UNICODE:
        raise UnreadableError(message("encoding-unclear", _choice(readings)))
    return str(likely[0])


def known_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        if (known := iana_name(codecs.lookup(name).name.removesuffix("-sig"))) in IANA_SUPPORTED:
            return known
    raise UserError(f"There is no encoding called '{name}'. Give one such as {', '.join(_LEGACY.values())}.")


def _likely(readings: Sequence[CharsetMatch]) -> list[CharsetMatch]:
    best = min(readings, key=lambda reading: reading.chaos)
    is_western = "cp1252" in best.could_be_from_charset
    margin = _MESSIER_BY if is_western else _MESSIER_THAN_BY.get(best.encoding, _MESSIER_BY)
    return [reading for reading in readings if reading.chaos <= best.chaos * _MESSIER_BY_FACTOR + margin]


def _choice(readings: Sequence[CharsetMatch]) -> str:
    """Shows each reading of the line on which they differ most."""
    by_name = {
        next(name for code, name in _LEGACY.items() if code in reading.could_be_from_charset): str(reading)
        for reading in readings
    }
    names = [name for name in _LEGACY.values() if name in by_name]
    lines = zip(*(re.split(r"[\r\n]+", by_name[name]) for name in names), strict=True)
    samples = map(_unusual_words, max(lines, key=lambda versions: len(set(versions))))
    options = (f"--encoding {name:<12}  {sample}" for name, sample in zip(names, samples, strict=True))
    return "".join(f"\n  {option}" for option in options)


def _unusual_words(line: str) -> str:
    return " ".join(word for word in re.split(r'[ \t,;"]', line) if not word.isascii())[:60]
