"""A level run of characters, read by the model and then checked against the ink."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined
from problemgen.scans.handwriting.model_line import characters_in
from problemgen.scans.handwriting.punctuation import is_small, marks_among, weighed_dots
from problemgen.scans.handwriting.recogniser import Character, Recogniser
from problemgen.scans.handwriting.strikes import is_crossed_out
from problemgen.scans.page_contents import Handwritten
from problemgen.scans.pixels import PER_MM, Pixels
from problemgen.support.messages import Message, message

# A misreading gives marks only if it lands on the key, so the likeliest reading is enough.
_CONFIDENT, _CONFIDENT_IF_WIDE = 0.5, 0.9
# A second look shows the run by itself, and this much wider.
_SECOND_STRETCH = 1.5
UNCLEAR = message("writing-unclear")
LAYOUT = message("writing-layout")
CROSSED_OUT = message("writing-crossed-out")
_UNACCOUNTED = message("writing-unaccounted")


def glyphs_of(blots: Sequence[Blot]) -> list[Blot]:
    """Blots from left to right, with the separate strokes of one character joined."""
    tallest = max(blot.height for blot in blots)
    glyphs: list[Blot] = []
    for blot in sorted(blots, key=lambda each: -each.height):
        owner = next((glyph for glyph in glyphs if _belongs_to(blot, glyph, tallest)), None)
        if owner:
            glyphs[glyphs.index(owner)] = joined([owner, blot])
        else:
            glyphs.append(blot)
    return sorted(glyphs, key=lambda glyph: glyph.x)


def read_runs(
    dark: Pixels, runs: list[list[Blot]], recogniser: Recogniser, numeric: bool, alone: bool
) -> list[Handwritten]:
    """`alone` says that the box holds nothing else."""
    marks = [marks_among(glyphs) for glyphs in runs]
    bodies = [[g for g in glyphs if g not in found] for glyphs, found in zip(runs, marks, strict=True)]

    read = characters_in(dark, [body for body in bodies if body], recogniser, numeric, stretch=1)
    readings = []
    for glyphs, found, body in zip(runs, marks, bodies, strict=True):
        reading = _checked(dark, glyphs, found, read, alone)
        if reading.doubt == UNCLEAR:
            again = characters_in(dark, [body], recogniser, numeric, _SECOND_STRETCH)
            second = _checked(dark, glyphs, found, again, alone)
            reading = second if second.sure else reading
        readings.append(reading)
    return readings


def _checked(
    dark: Pixels, glyphs: list[Blot], marks: dict[Blot, str], read: dict[Blot, list[Character]], alone: bool
) -> Handwritten:
    body = [glyph for glyph in glyphs if glyph not in marks]
    digits = "".join(character.text for glyph in body for character in read[glyph])
    marks, dots_are_clear = weighed_dots(dark, marks, body, digits) if body else (marks, True)
    text = "".join(marks[g] if g in marks else "".join(c.text for c in read[g]) for g in glyphs)
    doubts = (_doubt(glyph, read[glyph], alone and len(body) == 1) for glyph in body)
    doubt = next(filter(None, doubts), None)
    may_hide_minus = body[:1] == glyphs[:1] and digits[:1].isdigit() and _has_tail(glyphs[0], digits[0])
    if "?" in text or may_hide_minus or not dots_are_clear:
        doubt = doubt or _UNACCOUNTED
    if _has_wide_gap(glyphs, read):
        doubt = doubt or LAYOUT
    return Handwritten(_spelled(text.replace("?", "").replace("..", ".")), doubt)


def _belongs_to(blot: Blot, glyph: Blot, tallest: int) -> bool:
    shared = blot.shared_width(glyph)
    if blot.is_dash and not glyph.is_dash:
        # The cap of a 5 starts at the top of its body; a raised minus sign starts further off.
        reach = 0 if blot.y < glyph.top or glyph.holes else 0.12 * tallest
        is_cap = blot.y < glyph.top + 0.25 * glyph.height and blot.x > glyph.x and shared > -reach
        return (is_cap and blot.bottom > glyph.top - 0.3 * tallest) or shared > 0.6 * blot.width
    if is_small(blot, tallest) and blot.y > glyph.bottom - 0.25 * glyph.height:
        # A decimal point may sit under a slanting digit.
        return False
    apart = max(blot.top - glyph.bottom, glyph.top - blot.bottom)
    # A whole character above another is an exponent or a second answer.
    stacked = blot.height > 0.4 * glyph.height and apart > -0.3 * blot.height
    return shared > 0.6 * min(blot.width, glyph.width) and apart < 0.5 * tallest and not stacked


def _doubt(glyph: Blot, characters: list[Character], alone: bool) -> Message | None:
    text = "".join(character.text for character in characters)
    if not text:
        return UNCLEAR
    if text.isdigit() and glyph.width > (1.1 + len(text)) * glyph.height:
        return _UNACCOUNTED
    # A 4 may have its bar apart, but a dash above it is the minus sign of an exponent.
    lowest_stray = glyph.height * (0.35 if text[-1] == "4" else 1)
    has_no_dash = text.isdigit() and text[-1] not in "157"
    if has_no_dash and any(piece.is_dash and piece.y <= lowest_stray for piece in glyph.pieces):
        return _UNACCOUNTED
    touching = text.strip("-").replace(".", "")
    if len(touching) > 1 and text[-1].isdigit() and not _is_level(glyph, touching):
        return LAYOUT
    if is_crossed_out(glyph, text, alone):
        return CROSSED_OUT
    # In a glyph with room for two characters, the model may have passed over one, or a root sign.
    needed = (
        _CONFIDENT_IF_WIDE if text.isdigit() and glyph.width > 1.2 * len(text) * glyph.height else _CONFIDENT
    )
    if "-" in text or min(character.confidence for character in characters) < needed:
        return UNCLEAR
    return None


def _is_level(glyph: Blot, text: str) -> bool:
    """Whether characters that touch stand side by side. If not, the last may be an exponent."""
    reach = 0.55 * glyph.width / len(text)
    first, last = glyph.ys[glyph.xs < glyph.left + reach], glyph.ys[glyph.xs >= glyph.right - reach]
    lift, rise = (glyph.bottom - last.max()) / glyph.height, (first.min() - last.min()) / glyph.height
    # The foot of a 2 runs on under its exponent, so there the tops are compared too.
    is_raised = (lift > 0.25 and lift + rise > 0.3) or (text[-2] in "12" and rise > 0.25)
    return glyph.width > 0.3 * len(text) * glyph.height and not is_raised


def _has_tail(glyph: Blot, digit: str) -> bool:
    """Whether a level stroke sticks out on its left, as a minus sign that touches it would."""
    # These have strokes of their own that stick out.
    length = (0.55 if digit == "1" else 0.42 if digit in "247" else 0.25) * glyph.height
    tail = glyph.xs < glyph.left + max(PER_MM, length)
    depth = (glyph.ys[tail].mean() - glyph.top) / glyph.height
    return bool(0.25 < depth < 0.78 and np.ptp(glyph.ys[tail]) < glyph.pen_width + 1.5)


def _has_wide_gap(glyphs: list[Blot], read: dict[Blot, list[Character]]) -> bool:
    """Whether two digits stand so far apart that they may be two answers."""
    digits = {glyph for glyph, found in read.items() if found and found[0].text.isdigit()}
    pairs = [(a, b) for a, b in pairwise(glyphs) if a in digits and b in digits]
    return any(b.left - a.right > 1.1 * max(a.height, b.height) for a, b in pairs)


def _spelled(text: str) -> str:
    """An l and an o are read as digits, so the names that hold them are put right."""
    return text.replace("10g", "log ").replace("1n", "ln ").replace("c0s", "cos").replace(" (", "(").strip()
