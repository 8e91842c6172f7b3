"""Points, commas and minus signs, told by their shape and place, since the model drops them."""

import numpy as np

from problemgen.scans.handwriting.blots import Blot, joined
from problemgen.scans.pixels import PER_MM, Pixels

# A dot's ink, where a square as wide and as dark as the pen's stroke has 1.
# Nearly every point is heavier than the first, and nearly all dust is lighter than the second.
_LIGHTEST_POINT, _HEAVIEST_DUST = 0.48, 1.0
_DUST_ACROSS = 0.55 * PER_MM


def is_small(glyph: Blot, line_height: float) -> bool:
    return max(glyph.width, glyph.height) < 0.42 * line_height


def without_dust(dark: Pixels, blots: list[Blot]) -> list[Blot]:
    """Specks are dropped, unless they stand where a decimal point could."""
    large = [blot for blot in blots if max(blot.width, blot.height) > _DUST_ACROSS]

    def may_be_point(speck: Blot) -> bool:
        level = [b for b in large if not b.is_dash and 0.35 < (speck.y - b.top) / b.height < 1.3]
        after = [b for b in level if b.x > speck.x and b.left - speck.x < 1.5 * b.height]
        if any(b.x < speck.x < b.right + 1.5 * b.height for b in level):
            return bool(after)
        leads = any(b.left - speck.x < 0.6 * b.height and speck.y > b.y + 0.15 * b.height for b in after)
        return leads and _weight(dark, speck, joined(large)) > _LIGHTEST_POINT

    return [blot for blot in blots if blot in large or may_be_point(blot)]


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
    hangs = not first and glyph.top > near.y and glyph.bottom > near.bottom + 0.12 * near.height
    one_stroke = glyph.is_dash or glyph.mask.sum(axis=1).max() <= 1.3 * PER_MM
    if hangs and one_stroke and glyph.height > 0.25 * near.height and not glyph.holes:
        return ","
    flat = glyph.is_dash or (small and glyph.width > max(1.5 * glyph.height, 0.6 * PER_MM))
    if flat and first:
        return "-" if -0.1 < depth < 1.4 else "?"
    if flat and (not small or (depth < 0.6 and glyph.width > 1.1 * PER_MM)):
        return "-" if 0.1 < depth < 1.15 else "?"
    if not small or min(glyph.width, glyph.height) > max(1.2 * PER_MM, 0.3 * near.height):
        return None
    # A point in front of all the digits is too like dust, unless it is as heavy as a pen makes it.
    return "." if 0.4 < depth < 1.4 and not (first and len(glyph.xs) < 9) else "?"


def weighed_dots(
    dark: Pixels, marks: dict[Blot, str], body: list[Blot], digits: str
) -> tuple[dict[Blot, str], bool]:
    """The marks with "" for each that is dust, and whether every dot is clearly either that or a point.

    `digits` is what the model read in the body.
    """
    writing = joined(body)
    weights = {dot: _weight(dark, dot, writing) for dot, mark in marks.items() if mark in ".?"}
    is_one_number = digits.isdigit() and "," not in marks.values()
    has_point = is_one_number and any(marks[dot] == "." and weights[dot] > _HEAVIEST_DUST for dot in weights)
    settled, is_clear = dict(marks), True
    for dot, weight in weights.items():
        before, after = [g for g in body if g.x < dot.x][-1:], [g for g in body if g.x >= dot.x][:1]
        depth = np.mean([(dot.y - glyph.top) / glyph.height for glyph in before + after])
        is_low = bool(depth > (0.52 if before else 0.68))
        if _is_smudge(dark, dot, writing):
            is_clear = False
        elif weight > _HEAVIEST_DUST:
            is_clear &= is_low
        elif before and after and marks[dot] == "." and not is_low and weight > 1.5 * _LIGHTEST_POINT:
            # Some write their points half way up.
            is_clear = False
        elif has_point or marks[dot] == "?" or not is_low or depth > 1.15:
            settled[dot] = ""
        elif not before or weight < _LIGHTEST_POINT:
            # A leading 0 calls for a point, however light.
            is_clear &= digits.startswith("0") and before == body[:1]
    return settled, is_clear


def _weight(dark: Pixels, dot: Blot, writing: Blot) -> float:
    stroke = np.median(dark[writing.ys, writing.xs]) * writing.pen_width**2
    # Blur spreads a small dot's ink past its edge.
    spread = dark[max(0, dot.top - 1) : dot.bottom + 1, max(0, dot.left - 1) : dot.right + 1]
    return float(spread.sum() / stroke)


def _is_smudge(dark: Pixels, dot: Blot, writing: Blot) -> bool:
    """Whether it is paler than the pen, though too large for blur to have made it so."""
    is_pale = dark[dot.ys, dot.xs].max() < 0.83 * np.median(dark[writing.ys, writing.xs])
    return bool(is_pale and len(dot.xs) > 0.5 * writing.pen_width**2)
