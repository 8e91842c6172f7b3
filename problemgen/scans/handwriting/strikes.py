"""Strokes that withdraw an answer. The model reads straight through them, and is sure."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined, level_line
from problemgen.scans.pixels import PER_MM, Pixels

_DEGREES = np.arange(-75, 76, 3)
_COS, _SIN = np.cos(np.radians(_DEGREES)), np.sin(np.radians(_DEGREES))
# Ink this many pixels from the middle of a stroke belongs to another, which touches it if it is within reach.
_CLEAR, _REACH = 3, 5
# A stroke has ink along this share of its length.
_UNBROKEN = 0.88
# A bar's thickness over the pen's, times its thickness over its own thinnest. One stroke has about 1.1.
_SWOLLEN = 1.5
# A stroke strays by one more pixel in each such length.
_BOW = 50
# Any other character may have one loop, as a hurried 1, 2 or 3 does.
_TWO_LOOPS = "08Bg%∞"
# These are made of strokes that cross.
_CROSSED = {*"+xXtfyk"}
# No straight stroke of these sticks out far.
_ROUND = {*"038"}


@dataclass(frozen=True)
class _Stroke:
    """A straight stroke across most of a glyph. Lengths are in pixels."""

    degrees: int
    length: int
    # How far its ends stick out past the ink that touches it, the shorter first.
    ends: list[int]
    # How far the ink reaches from it, on the side where that is less.
    depth: float


def is_crossed_out(glyph: Blot, text: str, alone: bool) -> bool:
    """`text` is what the glyph was read as, and `alone` says that the box holds no other character."""
    most_loops = len(text) + sum(character in _TWO_LOOPS for character in text)
    if glyph.holes > (most_loops if alone else most_loops + 1):
        return True
    if (alone or len(text) > 1) and _has_level_line(glyph, text):
        return True
    return is_struck(glyph, text, alone)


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


def is_struck(glyph: Blot, text: str, alone: bool) -> bool:
    """Whether a straight stroke that is no part of these characters runs through them."""
    text = text.replace(".", "")
    if not text or text in _CROSSED:
        return False
    if alone or (len(text) > 1 and glyph.width > 1.4 * glyph.height):
        return any(_strikes(stroke, glyph, text) for stroke in _strokes_through(glyph, 0))
    # A strike joins up what it crosses, so one that spares the neighbours must be plain to see.
    # The bars of a 4 and a 7 stick out by themselves.
    least = (1.3 if text[0] in "47" else 0.7) * PER_MM
    strokes = _strokes_through(glyph, glyph.height)
    return any(stroke.ends[0] >= least and _strikes(stroke, glyph, text) for stroke in strokes)


def _strikes(stroke: _Stroke, glyph: Blot, text: str) -> bool:
    is_long = stroke.length > 0.9 * glyph.height
    if text == "7" and abs(stroke.degrees) < 25 and not is_long:
        # This is the bar of a continental 7.
        return False
    if stroke.depth < 0.7 * PER_MM:
        # It runs along an edge, as the top of a 5 or the foot of a 1 does.
        return stroke.ends[0] >= 0.6 * PER_MM and text in _ROUND
    if text.isdigit() and stroke.length > 1.4 * glyph.height:
        return True
    if text == "4":
        # Its own bar and stem cross, but the bar does not stick out on the left.
        is_wide = glyph.width > 1.05 * glyph.height
        sticks_out = stroke.ends[0] >= (_CLEAR if is_long else _REACH)
        return abs(stroke.degrees) < 55 and (sticks_out or (is_long and is_wide))
    if len(text) > 1 and text.isdigit():
        # Digits that touch do not share one straight stroke.
        return stroke.ends[1] >= _CLEAR and (stroke.ends[0] >= 2 or stroke.length > 1.2 * glyph.height)
    return stroke.ends[0] >= 2 or (is_long and stroke.ends[1] >= PER_MM and text in _ROUND)


def _strokes_through(glyph: Blot, longer_than: int) -> Iterator[_Stroke]:
    # A stroke of the least length must fit in the glyph at that slant.
    least = np.maximum(0.75 * glyph.width / _COS, longer_than + 1)
    fits = (least * _COS <= glyph.width + 2) & (least * np.abs(_SIN) <= glyph.height + 2)
    if not fits.any():
        return
    degrees, cos, sin, least = _DEGREES[fits], _COS[fits, None], _SIN[fits, None], least[fits]
    xs, ys = glyph.xs.astype(float), glyph.ys.astype(float)
    along, across = xs * cos + ys * sin, ys * cos - xs * sin
    along -= along.min(axis=1, keepdims=True)
    across -= across.min(axis=1, keepdims=True)
    # Rows are taken together, since no hand draws quite straight, and a long stroke bows more.
    rows = 2 + glyph.width // _BOW
    for slant, row, start, last in _unbroken_bands(along, across, rows, least):
        aside = across[slant] - (row + rows / 2)
        apart = np.abs(aside)
        touching = along[slant][(apart > _CLEAR) & (apart < _REACH)]
        if touching.size:
            ends = sorted([int(touching.min() - start), int(last - touching.max())])
            yield _Stroke(int(degrees[slant]), last + 1 - start, ends, min(aside.max(), -aside.min()))


def _unbroken_bands(along: Pixels, across: Pixels, rows: int, least: Pixels) -> list[list[int]]:
    """The slant, top row, and first and last column of each band that is long enough and full of ink."""
    height, width = int(across.max()) + rows, int(along.max()) + 1
    # The glyph is drawn at every slant, one under another.
    tops = height * np.arange(len(least))[:, None]
    turned = np.zeros((len(least) * height, width), np.uint8)
    turned.ravel()[(tops + across.astype(int)) * width + along.astype(int)] = 1
    bands = cv2.dilate(turned, np.ones((rows, 1), np.uint8), anchor=(0, 0))
    inked = cv2.reduce(bands, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).reshape(-1, height)[:, : 1 - rows]
    slant, row = np.nonzero(inked >= _UNBROKEN * least[:, None])
    found = bands[slant * height + row]
    start, end = found.argmax(axis=1), width - found[:, ::-1].argmax(axis=1)
    is_unbroken = (end - start >= least[slant]) & (inked[slant, row] >= _UNBROKEN * (end - start))
    unbroken: list[list[int]] = np.array([slant, row, start, end - 1]).T[is_unbroken].tolist()
    return unbroken


def is_bar_struck(dark: Pixels, bar: Blot, spanned: list[Blot]) -> bool:
    """A level line through a fraction runs along its bar. It shows as a fork, a second bar or a swelling."""
    if np.count_nonzero(bar.strokes_down > 1) > 0.5 * PER_MM:
        return True
    if any(_runs_beside(blot, bar) for blot in spanned):
        return True
    digits = joined(spanned)
    pen = digits.pen_width * dark[digits.ys, digits.xs].mean()
    # A stroke tapers at its very ends.
    thin, thick = np.percentile(np.bincount(bar.xs - bar.left, dark[bar.ys, bar.xs])[2:-2], [12, 68])
    # Two strokes are thicker than one, most where they overlap. A copier can thin a part of any stroke.
    return bool(thick * thick > _SWOLLEN * pen * max(pen, thin))


def _runs_beside(blot: Blot, bar: Blot) -> bool:
    """Whether it is a second line beside the bar, alone or joined to a digit."""
    if blot.is_dash:
        return blot.width > 0.5 * bar.width
    is_close = np.abs(blot.ys - bar.level_at(blot.x)) < 1.5 * PER_MM
    return blot.width > 1.1 * blot.height and len(np.unique(blot.xs[is_close])) > 0.85 * bar.width
