"""Glyphs ready to embed, from a text font's file or from the maths font's outlines."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

import uharfbuzz
from fontTools.pens.basePen import BasePen

from problemgen.render.pictures.picture import EM, Outline, segments
from problemgen.render.press.blocks import FontGlyph
from problemgen.render.press.fonts.cff import charstring


class _Pen(BasePen):  # type: ignore[misc]
    """BasePen turns TrueType's quadratic curves into cubic ones."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self.scale = scale
        self.segments: list[tuple[str, list[float]]] = []

    def _add(self, verb: str, *points: Sequence[float]) -> None:
        self.segments.append((verb, [length * self.scale for point in points for length in point]))

    def _moveTo(self, point: Sequence[float]) -> None:
        self._add("M", point)

    def _lineTo(self, point: Sequence[float]) -> None:
        self._add("L", point)

    def _curveToOne(self, *points: Sequence[float]) -> None:
        self._add("C", *points)


@lru_cache(maxsize=20_000)
def text_glyph(file: bytes, index: int, number: int, width: int, text: str) -> FontGlyph:
    font = _opened(file, index)
    pen = _Pen(EM / font.face.upem)
    font.draw_glyph_with_pen(number, pen)
    return FontGlyph(width, text, charstring(width, pen.segments))


@cache
def maths_glyph(outline: Outline) -> FontGlyph:
    # Only text selection uses the width, since every glyph is placed by itself.
    width = round(max(0, outline.right + min(max(outline.left, 0), 60)))
    drawing = ((verb, [float(n) for n in numbers.split()]) for verb, numbers in segments(outline.path))
    return FontGlyph(width, _maths_text()[outline.number], charstring(width, drawing))


@lru_cache(maxsize=32)
def _opened(file: bytes, index: int) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(file, index))


@cache
def _maths_text() -> list[str]:
    return list(json.loads((files("problemgen.render.press.fonts") / "glyph_text.json").read_bytes()))
