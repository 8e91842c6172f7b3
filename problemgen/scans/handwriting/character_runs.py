"""A level run of characters, read by the model and then checked against the ink."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined, level_line
from problemgen.scans.handwriting.punctuation import is_small, marks_among, weighed_dots
from problemgen.scans.handwriting.recogniser import INK_HEIGHT, Character, Recogniser
from problemgen.scans.handwriting.strikes import is_struck
from problemgen.scans.page_contents import Handwritten
from problemgen.scans.pixels import PER_MM, Pixels, nth_darkest, padded, square
from problemgen.support.messages import Message, message

# A misreading gives marks only if it lands on the key, so the likeliest reading is enough.
_CONFIDENT = 0.5
# The model's time goes with the line's width, so a character gets at most this share of its height.
_WIDTH_EACH = 0.75
# A second look draws the characters this much wider.
_SECOND_STRETCH = 1.5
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


def read_runs(
    dark: Pixels, runs: list[list[Blot]], recogniser: Recogniser, numeric: bool, alone: bool
) -> list[Handwritten]:
    """The runs are shown to the model as one line, since it reads a digit better in company.

    `alone` says that the box holds nothing else.
    """
    marks = [marks_among(glyphs) for glyphs in runs]
    bodies = [[g for g in glyphs if g not in found] for glyphs, found in zip(runs, marks, strict=True)]

    def look(stretch: float) -> list[Handwritten]:
        read = _characters(dark, [body for body in bodies if body], recogniser, numeric, stretch)
        return [_checked(dark, *run, read, alone) for run in zip(runs, marks, strict=True)]

    first = look(1)
    if not any(run.doubt == _UNCLEAR for run in first):
        return first
    second = look(_SECOND_STRETCH)
    return [
        new if old.doubt == _UNCLEAR and new.sure else old for old, new in zip(first, second, strict=True)
    ]


def _characters(
    dark: Pixels, bodies: list[list[Blot]], recogniser: Recogniser, numeric: bool, stretch: float
) -> dict[Blot, list[Character]]:
    """What the model sees in each glyph."""
    if not bodies:
        return {}
    pictures, places, x = [], [], 0
    for body in bodies:
        picture, columns = _set_close(dark, body, stretch)
        pictures += [picture, np.zeros((INK_HEIGHT, INK_HEIGHT // 7), np.uint8)]
        places += [(x + left, x + right) for left, right in columns]
        x += picture.shape[1] + INK_HEIGHT // 7
    glyphs = [glyph for body in bodies for glyph in body]
    characters = recogniser.read(np.hstack(pictures[:-1]), numeric)
    nearest = [glyphs[int(np.argmin([_distance(c.x, *place) for place in places]))] for c in characters]
    owners = glyphs if len(characters) == len(glyphs) else nearest
    return {
        glyph: _with_continental_one(
            glyph, [c for c, owner in zip(characters, owners, strict=True) if owner is glyph]
        )
        for glyph in glyphs
    }


def _checked(
    dark: Pixels, glyphs: list[Blot], marks: dict[Blot, str], read: dict[Blot, list[Character]], alone: bool
) -> Handwritten:
    body = [glyph for glyph in glyphs if glyph not in marks]
    digits = "".join(character.text for glyph in body for character in read[glyph])
    marks, dots_are_clear = weighed_dots(dark, marks, body, digits) if body else (marks, True)
    text = "".join(marks[g] if g in marks else "".join(c.text for c in read[g]) for g in glyphs)
    doubts = [_doubt(glyph, read[glyph], alone and len(body) == 1) for glyph in body]
    if "?" in text:
        doubts.append(_UNACCOUNTED)
    if body[:1] == glyphs[:1] and digits[:1].isdigit() and _has_tail(glyphs[0], digits[0]):
        doubts.append(_UNACCOUNTED)
    if not dots_are_clear:
        doubts.append(_UNACCOUNTED)
    if _has_wide_gap(glyphs, read):
        doubts.append(message("writing-layout"))
    return Handwritten(_spelled(text.replace("?", "").replace("..", ".")), next(filter(None, doubts), None))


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


def _set_close(dark: Pixels, glyphs: list[Blot], stretch: float) -> tuple[Pixels, list[tuple[float, float]]]:
    """The glyphs evenly spaced and sized, as the model knows text, and the columns that each takes."""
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
    clean = (255 * np.clip((share - 0.2) / 0.8, 0, 1)).astype(np.uint8)
    # A wide glyph may be several characters that touch.
    count = sum(max(1, 1.3 * glyph.width / whole.height) for glyph in glyphs)
    width = max(2, round(stretch * INK_HEIGHT * min(clean.shape[1] / len(clean), _WIDTH_EACH * count)))
    method = cv2.INTER_AREA if len(clean) > INK_HEIGHT else cv2.INTER_LINEAR
    factor = width / clean.shape[1]
    sized = cv2.resize(clean, (width, INK_HEIGHT), interpolation=method)
    return sized, [(factor * left, factor * right) for left, right in places]


def _distance(x: float, left: float, right: float) -> float:
    return max(left - x, x - right, 0)


def _doubt(glyph: Blot, characters: list[Character], alone: bool) -> Message | None:
    text = "".join(character.text for character in characters)
    if not text:
        return _UNCLEAR
    if text.isdigit() and glyph.width > (1.1 + len(text)) * glyph.height:
        return _UNACCOUNTED
    if text.isdigit() and text[-1] not in "1457" and any(piece.is_dash for piece in glyph.pieces):
        return _UNACCOUNTED
    count = len(text.strip("-").replace(".", ""))
    if count > 1 and text[-1].isdigit() and not _is_level(glyph, text.strip("-").replace(".", "")):
        return message("writing-layout")
    most_loops = len(text) + sum(character in _TWO_LOOPS for character in text)
    if glyph.holes > most_loops + (not alone):
        return message("writing-crossed-out")
    if (alone or len(text) > 1) and _has_level_line(glyph, text):
        return message("writing-crossed-out")
    if is_struck(glyph, text, alone):
        return message("writing-crossed-out")
    if min(character.confidence for character in characters) < _CONFIDENT:
        return _UNCLEAR
    if "-" in text:
        return _UNCLEAR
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


def _has_level_line(glyph: Blot, text: str) -> bool:
    """Whether one straight stroke runs right through it."""
    if text in "+=<>" or glyph.width < (1.15 if text in "47AHtf" else 0.7) * glyph.height:
        return False
    rows, share = level_line(glyph, glyph.y, 0.25 * glyph.height)
    if share < 0.95:
        return False
    # Part of a lone character can be straight too, but does not stick out on both sides.
    off_line = np.abs(glyph.ys - glyph.top - rows[glyph.xs - glyph.left]) > 3
    ends = (glyph.xs < glyph.left + 3, glyph.xs >= glyph.right - 3)
    bare_ends = sum(not (off_line & end).any() for end in ends)
    return bare_ends >= (1 if len(text) > 1 else 2)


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
