"""A level run of characters, read by the model and then checked against the ink."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined, middle_line
from problemgen.scans.handwriting.recogniser import Character, Recogniser
from problemgen.scans.handwriting.strikes import is_struck
from problemgen.scans.page_contents import Handwritten
from problemgen.scans.pixels import PER_MM, Pixels, nth_darkest, padded, square
from problemgen.support.messages import Message, message

_CONFIDENT = 0.75
# The model reads handwriting best when it is drawn a little wide.
_STRETCH, _SECOND_STRETCH = 1.25, 1.7
# Any other character may have one loop, as a hurried 1, 2 or 3 does.
_TWO_LOOPS = "08Bg%∞"
_UNCLEAR = message("writing-unclear")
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


def is_small(glyph: Blot, line_height: float) -> bool:
    return max(glyph.width, glyph.height) < 0.42 * line_height


def read_run(dark: Pixels, glyphs: list[Blot], recogniser: Recogniser, numeric: bool) -> Handwritten:
    first = _look(dark, glyphs, recogniser, numeric, _STRETCH)
    if first.doubt != _UNCLEAR:
        return first
    # A second look may settle a reading, but never replaces it.
    second = _look(dark, glyphs, recogniser, numeric, _SECOND_STRETCH)
    return second if second.text == first.text else first


def _look(
    dark: Pixels, glyphs: list[Blot], recogniser: Recogniser, numeric: bool, stretch: float
) -> Handwritten:
    """Points, commas and minus signs are told by their shape and place, since the model drops them."""
    marks = marks_among(glyphs)
    body = [glyph for glyph in glyphs if glyph not in marks]
    if not body:
        text = "".join(marks[glyph] for glyph in glyphs)
        return Handwritten(text.replace("?", ""), _UNACCOUNTED if "?" in text else None)
    picture, places = _set_close(dark, body)
    characters = recogniser.read(picture, numeric, stretch)
    if len(characters) == len(body):
        owners = body
    else:
        owners = [body[int(np.argmin([_distance(c.x, *place) for place in places]))] for c in characters]
    read = {
        glyph: [c for c, owner in zip(characters, owners, strict=True) if owner is glyph] for glyph in body
    }
    read = {glyph: _with_continental_one(glyph, found) for glyph, found in read.items()}
    text = "".join(marks.get(glyph) or "".join(c.text for c in read[glyph]) for glyph in glyphs)
    doubts = [_UNACCOUNTED if "?" in text else None]
    doubts += [_doubt(glyph, read[glyph], alone=len(body) == 1) for glyph in body]
    if not all(_is_penned_point(dark, glyph, body) for glyph in marks if marks[glyph] == "."):
        doubts.append(_UNACCOUNTED)
    if _has_wide_gap(glyphs, read):
        doubts.append(message("writing-layout"))
    return Handwritten(_spelled(text.replace("?", "")), next(filter(None, doubts), None))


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


def marks_among(glyphs: list[Blot]) -> dict[Blot, str]:
    """What each glyph is that is too small or flat for the model; "?" if it makes no sense there."""
    solid = [glyph for glyph in glyphs if not glyph.is_dash and glyph.height > 1.2 * PER_MM]
    if not solid:
        return {glyph: "-" if glyph.is_dash else "?" for glyph in glyphs}
    tallest = max(glyph.height for glyph in solid)
    highest = min(glyph.top for glyph in solid)
    full = [g for g in solid if g.height > 0.55 * tallest and g.top < highest + 0.55 * tallest] or solid
    marks = {}
    for glyph in glyphs:
        near = min(full, key=lambda other: abs(other.x - glyph.x))
        if mark := _mark(glyph, near, first=glyph is glyphs[0]):
            marks[glyph] = mark
    return marks


def _mark(glyph: Blot, near: Blot, first: bool) -> str | None:
    depth = (glyph.y - near.top) / near.height
    small = is_small(glyph, near.height)
    flat = glyph.is_dash or (small and glyph.width > max(1.5 * glyph.height, 0.6 * PER_MM))
    if flat and (first or not small or (depth < 0.75 and glyph.width > 1.1 * PER_MM)):
        return "-" if 0.1 < depth < 1.15 else "?"
    hangs = not first and glyph.top > near.y and glyph.bottom > near.bottom + 0.12 * near.height
    one_stroke = glyph.mask.sum(axis=1).max() <= PER_MM and not glyph.holes
    if hangs and one_stroke and glyph.height > 0.3 * near.height:
        return ","
    if not small or min(glyph.width, glyph.height) > 1.2 * PER_MM:
        return None
    # A point in front of all the digits is too like dust, unless it is as heavy as a pen makes it.
    return "." if 0.4 < depth < 1.4 and not (first and len(glyph.xs) < 9) else "?"


def _is_penned_point(dark: Pixels, point: Blot, body: list[Blot]) -> bool:
    """Whether it is as large and dark as this pen's dot, and low in a gap of its own. Dust seldom is."""
    writing = joined(body)
    is_large = len(point.xs) > 0.6 * writing.pen_width**2
    is_dark = dark[point.ys, point.xs].max() > 0.9 * np.median(dark[writing.ys, writing.xs])
    before, after = [g for g in body if g.x < point.x][-1:], [g for g in body if g.x >= point.x][:1]
    is_low = all(point.y > glyph.top + 0.6 * glyph.height for glyph in before + after)
    has_room = all(b.left - a.right > 0.25 * writing.height for a in before for b in after)
    return bool(is_large and is_dark and is_low and has_room)


def _set_close(dark: Pixels, glyphs: list[Blot]) -> tuple[Pixels, list[tuple[int, int]]]:
    """The glyphs evenly spaced, as the model knows text, and the columns that each takes."""
    whole = joined(glyphs)
    gap = max(3, whole.height // 7)
    picture = np.zeros((whole.height + 2, sum(glyph.width + gap for glyph in glyphs) - gap + 2), np.float32)
    bordered, places, x = padded(dark, 1), [], 0
    for glyph in glyphs:
        ink = bordered[glyph.top : glyph.bottom + 2, glyph.left : glyph.right + 2]
        y = glyph.top - whole.top
        picture[y : y + glyph.height + 2, x : x + glyph.width + 2] = ink * cv2.dilate(
            padded(glyph.mask, 1), square(3)
        )
        places.append((x, x + glyph.width))
        x += glyph.width + gap
    # Pencil is made as dark as pen, and the haze round each stroke is taken off.
    share = picture / nth_darkest(dark[whole.ys, whole.xs], 1 + len(whole.xs) // 5)
    return (255 * np.clip((share - 0.2) / 0.8, 0, 1)).astype(np.uint8), places


def _distance(x: float, left: int, right: int) -> float:
    return max(left - x, x - right, 0)


def _doubt(glyph: Blot, characters: list[Character], alone: bool) -> Message | None:
    text = "".join(character.text for character in characters)
    if not text or (text.isdigit() and glyph.width > (0.9 + len(text)) * glyph.height):
        return _UNACCOUNTED
    if text.isdigit() and text[-1] not in "157" and any(piece.is_dash for piece in glyph.pieces):
        return _UNACCOUNTED
    if len(text) > 1 and text[-1].isdigit() and not _is_level(glyph, len(text)):
        return message("writing-layout")
    most_loops = len(text) + sum(character in _TWO_LOOPS for character in text)
    if glyph.holes > most_loops or _has_level_line(glyph, text) or is_struck(glyph, text, alone):
        return message("writing-crossed-out")
    if min(character.confidence for character in characters) < _CONFIDENT:
        return _UNCLEAR
    if "." in text or "-" in text or (text == "7" and _upstroke(glyph) > 0.25):
        return _UNCLEAR
    return None


def _is_level(glyph: Blot, count: int) -> bool:
    """Whether characters that touch stand side by side. If not, the last may be an exponent."""
    reach = 0.55 * glyph.width / count
    first, last = glyph.ys[glyph.xs < glyph.left + reach], glyph.ys[glyph.xs >= glyph.right - reach]
    # The foot of a 2 runs on under its exponent, so the tops are compared too.
    step = max(glyph.bottom - last.max(), first.min() - last.min())
    return bool(glyph.width > 0.38 * count * glyph.height and step < 0.22 * glyph.height)


def _has_level_line(glyph: Blot, text: str) -> bool:
    """Whether one straight stroke runs right through it."""
    if text in "+=<>" or glyph.width < (1.15 if text in "47AHtf" else 0.7) * glyph.height:
        return False
    rows, share = middle_line(glyph, 0.25)
    if share < 0.95:
        return False
    # Part of a lone character can be straight too, but does not stick out on both sides.
    off_line = np.abs(glyph.ys - glyph.top - rows[glyph.xs - glyph.left]) > 3
    at_ends = (glyph.xs < glyph.left + 3) | (glyph.xs >= glyph.right - 3)
    return len(text) > 1 or not (off_line & at_ends).any()


def _upstroke(glyph: Blot) -> float:
    """How far below its top it starts on the left, as a share of its height."""
    upper = glyph.mask[: max(1, round(0.6 * glyph.height))]
    tops = upper.argmax(axis=0)[upper.any(axis=0)]
    return float(np.median(tops[: max(1, len(tops) // 3)]) / glyph.height)


def _with_continental_one(glyph: Blot, characters: list[Character]) -> list[Character]:
    """The model takes a 1 with a long upstroke for a 7. Those who write it so put a bar through their 7."""
    if [character.text for character in characters] != ["7"] or _upstroke(glyph) < 0.32:
        return characters
    waist = glyph.mask[int(0.4 * glyph.height) : int(0.8 * glyph.height) + 1]
    barred = waist.sum(axis=1).max() > 0.36 * glyph.height
    return characters if barred else [replace(characters[0], text="1")]


def _has_wide_gap(glyphs: list[Blot], read: dict[Blot, list[Character]]) -> bool:
    """Whether two digits stand so far apart that they may be two answers."""
    digits = {glyph for glyph, found in read.items() if found and found[0].text.isdigit()}
    pairs = [(a, b) for a, b in pairwise(glyphs) if a in digits and b in digits]
    return any(b.left - a.right > 1.1 * max(a.height, b.height) for a, b in pairs)


def _spelled(text: str) -> str:
    """An l and an o are read as digits, so the names that hold them are put right."""
    return text.replace("10g", "log ").replace("1n", "ln ").replace("c0s", "cos").replace(" (", "(").strip()
