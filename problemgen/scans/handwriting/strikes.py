"""Strokes that withdraw an answer. The model reads straight through them, and is sure."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from problemgen.scans.handwriting.blots import Blot
from problemgen.scans.pixels import PER_MM

_DEGREES = range(-75, 76, 3)
# Ink this many pixels from the middle of a stroke belongs to another, which touches it if it is within reach.
_CLEAR, _REACH = 3, 5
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


def is_struck(glyph: Blot, text: str, alone: bool) -> bool:
    """Whether a straight stroke that is no part of these characters runs through them."""
    if text in _CROSSED:
        return False
    strikes = [stroke for stroke in _strokes_through(glyph) if _strikes(stroke, glyph, text)]
    if alone or len(text) > 1:
        return bool(strikes)
    # A strike joins up what it crosses, so one that spares the neighbours must be plain to see.
    return any(stroke.ends[0] >= _CLEAR and stroke.length > glyph.height for stroke in strikes)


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
        return stroke.ends[1] >= _CLEAR
    return stroke.ends[0] >= 2 or (is_long and stroke.ends[1] >= PER_MM and text in _ROUND)


def _strokes_through(glyph: Blot) -> Iterator[_Stroke]:
    for degrees in _DEGREES:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        along, across = glyph.xs * cos + glyph.ys * sin, glyph.ys * cos - glyph.xs * sin
        along, across = along - along.min(), across - across.min()
        turned = np.zeros((int(across.max()) + 2, int(along.max()) + 1), np.int8)
        turned[across.astype(int), along.astype(int)] = 1
        # Two rows are taken together, since no hand draws quite straight.
        bands = turned[:-1] | turned[1:]
        starts, stops = bands.argmax(axis=1), bands.shape[1] - bands[:, ::-1].argmax(axis=1)
        lengths = stops - starts
        is_unbroken = bands.sum(axis=1) >= 0.88 * lengths
        for row in np.flatnonzero(is_unbroken & (lengths * cos >= 0.75 * glyph.width)):
            aside = across - (row + 1)
            touching = along[(np.abs(aside) > _CLEAR) & (np.abs(aside) < _REACH)]
            if touching.size:
                ends = [int(touching.min() - starts[row]), int(stops[row] - 1 - touching.max())]
                yield _Stroke(degrees, int(lengths[row]), sorted(ends), min(aside.max(), -aside.min()))
