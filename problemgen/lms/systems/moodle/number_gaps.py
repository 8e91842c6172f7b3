"""The alternatives of a gap for one number. Moodle tries them in order, and the first that fits counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from string import ascii_lowercase

from problemgen.answers.records import Key
from problemgen.lms.systems.moodle.decimals import (
    ARITHMETIC,
    WORDS,
    as_usually_typed,
    between,
    rounded,
    spellings,
)

# Moodle stores a row for each alternative.
MOST_ALTERNATIVES = 200
MOST_DIGITS = 12
_MOST_CELLS = 100_000


class NeedsPersonError(Exception):
    """Why Moodle cannot mark an answer."""


@dataclass(frozen=True, slots=True)
class Target:
    """A value that earns the mark, and the tolerance around it."""

    value: Fraction
    margin: Fraction = Fraction(0)


def _leading_place(value: Fraction) -> int:
    return rounded(value, 40).adjusted()


def places_for(value: Fraction, key: Key, places: int | None) -> int:
    """`places` is what an exact value is asked for to, or None if the question sets its own rounding."""
    if key.sf:
        return key.sf - 1 - _leading_place(value) if value else 0
    return (key.dp or 0) if places is None else places


def _to_figures(value: Fraction, key: Key, extra: int = 0) -> Decimal:
    """9.96 to two figures is 10, not 10.0."""
    once = rounded(value, places_for(value, key, None) + extra)
    return rounded(Fraction(once), places_for(Fraction(once), key, None) + extra)


def _too_wide() -> NeedsPersonError:
    return NeedsPersonError("its tolerance allows more values than a gap can list")


def _by_figures(target: Target, key: Key) -> Iterator[Decimal]:
    """Every decimal with the figures asked for that is a rounding of the value, or within its tolerance."""
    value, margin = target.value, target.margin
    yield _to_figures(value, key)
    # Below a power of ten the figures are one place finer.
    unit = Fraction(10) ** -(places_for(value, key, None) + 1)
    reach = max(margin, 5 * unit)
    if reach > unit * 10 * MOST_ALTERNATIVES:
        raise _too_wide()
    for step in range(ceil((value - reach) / unit), floor((value + reach) / unit) + 1):
        near = step * unit
        half = min(5 * unit, Fraction(10) ** -places_for(near, key, None) / 2)
        if _to_figures(near, key) == near and abs(near - value) <= max(margin, half):
            yield _to_figures(near, key)


def _range(target: Target, key: Key, places: int) -> list[str]:
    """It is followed to one place more than was asked for, or to a hundredth of a bare tolerance."""
    reach, finest = max(target.margin, Fraction(10) ** -places / 2), places + 1
    if target.margin and key.dp is None:
        reach, finest = target.margin, max(1, 2 - _leading_place(target.margin))
    if reach * 10**finest > _MOST_CELLS:
        raise _too_wide()
    return between(target.value - reach, target.value + reach, finest)


def _with_unit(texts: Sequence[str], key: Key) -> list[str]:
    """A student may well copy the unit, unless it has a sign that Moodle's patterns use."""
    if not key.unit or set(key.unit) & set("*}#~\\&<>"):
        return []
    return [
        f"{typed}{space}{key.unit}"
        for text in texts
        for typed in as_usually_typed(text)
        for space in ("", " ")
    ]


def alternatives(
    targets: Sequence[Target], slips: Sequence[tuple[Fraction, str]], key: Key, places: int | None
) -> list[str]:
    """The first target is the key. Each slip comes with its feedback."""

    def as_asked(value: Fraction) -> Decimal:
        return _to_figures(value, key) if key.sf else rounded(value, places_for(value, key, places))

    if abs(targets[0].value) * Fraction(10) ** places_for(targets[0].value, key, places) >= 10**MOST_DIGITS:
        raise NeedsPersonError(f"it has more than {MOST_DIGITS} digits")
    if places is not None and targets[0].margin:
        # Moodle shows the first alternative as the answer, so it must lie within the tolerance.
        places = max(places, 1 - _leading_place(targets[0].margin))
    right = [as_asked(target.value) for target in targets]
    ranges: list[str] = []
    halves: list[Decimal] = []
    if key.sf:
        right = [decimal for target in targets for decimal in _by_figures(target, key)]
        halves = [_to_figures(targets[0].value, key, extra) for extra in range(1, 7)]
    elif places != 0 or targets[0].margin:
        ranges = [
            text for target in targets for text in _range(target, key, places_for(target.value, key, places))
        ]
    exact = [text for decimal in right for text in spellings(decimal)]
    found = [f"={text}" for text in (*exact, *_with_unit([f"{right[0]:f}"], key))]
    found += [f"%50%{text}" for half in halves if half not in right for text in as_usually_typed(f"{half:f}")]
    if ranges:
        with_unit = _with_unit([text for text in ranges if "," not in text and text[0] != "."], key)[1::2]
        letters = [f"*{letter}*" for letter in ascii_lowercase] if key.unit else []
        found += [*ARITHMETIC, *(f"={text}" for text in with_unit), *WORDS, *letters]
        found += [f"={text}" for text in ranges]
    found = list(dict.fromkeys(found))
    if len(found) > MOST_ALTERNATIVES:
        raise _too_wide()
    for slip, feedback in slips:
        written = dict.fromkeys([f"{as_asked(slip):f}", f"{as_asked(slip).normalize():f}"])
        found += [f"%0%{typed}{feedback}" for text in written for typed in as_usually_typed(text)]
    return found
