"""Glyphs set in the line that the model is shown, and what it sees in each."""

from dataclasses import replace

import cv2
import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined
from problemgen.scans.handwriting.recogniser import INK_HEIGHT, Character, Recogniser
from problemgen.scans.pixels import Pixels, nth_darkest, padded, square

# The model's time goes with the line's width, so a character gets at most this share of its height.
_WIDTH_EACH = 0.75
_BETWEEN_RUNS = INK_HEIGHT // 7


def characters_in(
    dark: Pixels, runs: list[list[Blot]], recogniser: Recogniser, numeric: bool, stretch: float
) -> dict[Blot, list[Character]]:
    """The runs make one line, since the model reads a digit better in company."""
    if not runs:
        return {}
    pictures: list[Pixels] = []
    x = 0
    places: dict[Blot, tuple[float, float]] = {}
    for run in runs:
        picture, columns = _set_close(dark, run, stretch)
        pictures += [picture, np.zeros((INK_HEIGHT, _BETWEEN_RUNS), np.uint8)]
        places |= {glyph: (x + left, x + right) for glyph, (left, right) in zip(run, columns, strict=True)}
        x += picture.shape[1] + _BETWEEN_RUNS
    characters = recogniser.read(np.hstack(pictures[:-1]), numeric)
    owners = _owners(characters, places)
    read = {
        glyph: [c for c, owner in zip(characters, owners, strict=True) if owner is glyph] for glyph in places
    }
    return {glyph: _by_shape(glyph, found) for glyph, found in read.items()}


def _owners(characters: list[Character], places: dict[Blot, tuple[float, float]]) -> list[Blot]:
    # The model places a character only roughly, so their order is trusted where the count agrees.
    if len(characters) == len(places):
        return list(places)
    return [_nearest(character.x, places) for character in characters]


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


def _nearest(x: float, places: dict[Blot, tuple[float, float]]) -> Blot:
    return min(places, key=lambda glyph: max(places[glyph][0] - x, x - places[glyph][1]))


def _upstroke(glyph: Blot) -> float:
    """How far below its top it starts on the left, as a share of its height."""
    upper = glyph.mask[: max(1, round(0.6 * glyph.height))]
    tops = upper.argmax(axis=0)[upper.any(axis=0)]
    return float(np.median(tops[: max(1, len(tops) // 3)]) / glyph.height)


def _by_shape(glyph: Blot, characters: list[Character]) -> list[Character]:
    """Puts right the model's habitual mistakes, where the shape leaves no doubt."""
    text = "".join(character.text for character in characters)
    if text == "7" and _is_continental_one(glyph):
        return [replace(characters[0], text="1")]
    if text in ("6", "9") and _is_one_ring(glyph):
        return [replace(characters[0], text="0")]
    return characters


def _is_continental_one(glyph: Blot) -> bool:
    """Those who give their 1 a long upstroke put a bar through their 7."""
    waist = glyph.mask[int(0.45 * glyph.height) : int(0.8 * glyph.height) + 1]
    return _upstroke(glyph) > 0.25 and waist.sum(axis=1).max() <= 0.36 * glyph.height


def _is_one_ring(glyph: Blot) -> bool:
    inside = glyph.height - 2 * glyph.pen_width
    return any(height > 0.8 * inside for height in glyph.hole_heights)
