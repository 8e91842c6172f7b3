"""A range of numbers as the patterns of a short-answer gap, in which `*` stands for any text.

Moodle's numerical gap cannot be used. It drops the comma of `0,246`, and all that follows a number, so that
`3/7` passes for 3.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from problemgen.support.translation import current_language

# What may not follow the digits that a pattern fixes, since it would change their value.
ARITHMETIC = (
    *(f"*{sign}*" for sign in ("/", r"\*", "^", "+", ":", "(", "%")),
    "*.*-*",
    "*,*-*",
    "*.*.*",
    "*,*,*",
)
WORDS = ("* *", "*e*", "*p*", "*x*")
_EXCHANGED_MARKS = str.maketrans(".,", ",.")


def rounded(value: Fraction, places: int) -> Decimal:
    """Half away from zero, with its final zeros."""
    digits = floor(abs(value) * Fraction(10) ** places + Fraction(1, 2))
    return Decimal(f"{-digits if value < 0 else digits}e{-places}")


def _with_either_mark(written: Iterable[str]) -> list[str]:
    forms = []
    for text in written:
        forms += [text, text.replace(".", ",")]
        if text.lstrip("-").startswith("0.") and text.lstrip("-") != "0.*":
            forms.append(text.replace("0.", ".", 1))
    return list(dict.fromkeys(forms))


def as_usually_typed(text: str) -> list[str]:
    """With the language's decimal mark, and then with a calculator's point."""
    return list(dict.fromkeys([text.replace(".", current_language().decimal_mark), text]))


def _without_zeros(text: str) -> Iterator[str]:
    """The text, and each shorter one that drops final zeros after the point."""
    yield text
    while "." in text and text.endswith("0"):
        text = text[:-1].removesuffix(".")
        yield text


def spellings(value: Decimal) -> list[str]:
    """The usual ways of typing exactly this number, starting with its own."""
    text, has_comma = f"{value:f}", current_language().has_decimal_comma
    forms = _with_either_mark(_without_zeros(text if "." in text else f"{text}.00"))
    if abs(value) >= 1000:
        spaced = f"{value:,f}".replace(",", " ")
        forms += [f"{value:,f}".translate(_EXCHANGED_MARKS if has_comma else {}), *as_usually_typed(spaced)]
    if value and not Decimal("0.01") <= abs(value) < 10_000:
        digits, _, exponent = f"{value.normalize():e}".partition("e")
        for power in (f"e{int(exponent)}", f"e{int(exponent):+03}"):
            forms += as_usually_typed(digits + power)
    return list(dict.fromkeys([*as_usually_typed(text), *forms]))


def _beginnings(cells: set[int], places: int) -> Iterator[str]:
    """Each cell is the numbers that start with some digits. Ten that differ only in the last are merged."""
    counts = Counter(cell // 10 for cell in cells)
    merged = {parent for parent, count in counts.items() if count == 10 and places}
    for cell in sorted(cell for cell in cells if cell // 10 not in merged):
        text, *shorter = _without_zeros(f"{Decimal(cell).scaleb(-places):f}")
        yield from [f"{text}*", *shorter] if places else [text, f"{text}.*"]
    if merged:
        yield from _beginnings(merged, places - 1)


def between(low: Fraction, high: Fraction, places: int) -> list[str]:
    """Patterns for the decimals that lie in a closed range once they are cut to `places`."""
    cells = range(ceil(low * 10**places), floor(high * 10**places) + 1)
    above = _beginnings({cell for cell in cells if cell >= 0}, places)
    below = _beginnings({-cell for cell in cells if cell <= 0}, places)
    return _with_either_mark([*above, *(f"-{text}" for text in below)])
