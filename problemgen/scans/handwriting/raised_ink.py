"""Which glyphs of a line are an exponent, and which may be."""

import re
from itertools import pairwise

from problemgen.scans.handwriting.blots import Blot
from problemgen.scans.handwriting.punctuation import is_small, marks_among

# How far a character's foot is above its neighbour's, as a share of that neighbour's height.
_RAISED, _PERHAPS_RAISED = 0.5, 0.3


def first_exponent(glyphs: list[Blot]) -> tuple[Blot, int, int] | None:
    """Its base, and where among the glyphs it starts and ends."""
    for start, base in _steps(glyphs):
        if _lift(glyphs[start], base) <= _RAISED or glyphs[start].top >= base.top:
            continue
        end = start + 1
        while end < len(glyphs) and _lift(glyphs[end], base) > _PERHAPS_RAISED + 0.3 * glyphs[end].is_dash:
            end += 1
        is_negative = glyphs[start - 1].is_dash and _lift(glyphs[start - 1], base) > _RAISED
        return base, start - 1 if is_negative else start, end
    return None


def is_uneven(glyphs: list[Blot], text: str, numeric: bool, in_fraction: bool) -> bool:
    """Whether a line that was read as level may hold an exponent, or something lowered."""
    # Letters hang below the line and brackets span it, so only digits are held to it strictly.
    if "log" in text or not (numeric or re.search(r"\w\d", text)):
        return False
    uneven = [(index, base) for index, base in _steps(glyphs) if _is_out_of_line(glyphs[index], base)]
    if numeric and len(text) == len(glyphs):
        return not all(_only_wanders(text, glyphs, index, base, in_fraction) for index, base in uneven)
    return bool(uneven)


def _only_wanders(text: str, glyphs: list[Blot], index: int, base: Blot, in_fraction: bool) -> bool:
    """Whether a digit that is out of line is still no exponent."""
    glyph = glyphs[index]
    if not text[index].isdigit() or glyph.top > base.bottom - 0.2 * base.height:
        return False
    # No exponent is lower than its base, or has an ordinary digit straight after it.
    comes_down = text[index + 1 : index + 2].isdigit() and _lift(glyphs[index + 1], base) < 0.15
    if _lift(glyph, base) < 0 or comes_down:
        return True
    # Digits drift most in a fraction or after a point.
    if in_fraction or re.fullmatch(r"-?\d+[.,]\d*", text[:index]):
        return text[index] == "0" or glyph.height > 0.85 * base.height
    return glyph.height > 0.92 * base.height and _lift(glyph, base) < 0.35


def _steps(glyphs: list[Blot]) -> list[tuple[int, Blot]]:
    """The place of each character that follows another, and that other. Punctuation is passed over."""
    marks, tallest = marks_among(glyphs), max(glyph.height for glyph in glyphs)
    characters = [
        index
        for index, glyph in enumerate(glyphs)
        if not (
            glyph.is_dash or marks.get(glyph) == "," or (glyph in marks and is_small(glyph, 0.75 * tallest))
        )
    ]
    return [(index, glyphs[before]) for before, index in pairwise(characters)]


def _is_out_of_line(glyph: Blot, base: Blot) -> bool:
    lift, rise = _lift(glyph, base), (base.top - glyph.top) / base.height
    raised = (lift > _PERHAPS_RAISED and lift + rise > 0.25) or min(lift, rise) > 0.2
    return raised or glyph.top > base.y + 0.15 * base.height


def _lift(glyph: Blot, base: Blot) -> float:
    return (base.bottom - glyph.bottom) / base.height
