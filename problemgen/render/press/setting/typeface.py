"""Measures and draws words in one font at one size, with HarfBuzz, as Pango does for WeasyPrint."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import uharfbuzz

from problemgen.render.press.fonts.glyph_masks import GlyphMask, mask_of
from problemgen.render.press.setting.unusual import UnusualError

# Pango's lengths are whole numbers of this fraction of a pixel.
_UNITS = 1024
# Latin letters, punctuation and signs. Other scripts, marks and soft hyphens need more than shaping.
_PLAIN = re.compile("[ -~\xa0-\xa8\xaa-\xac\xaf-\u024f\u2002\u2003\u2010-\u2027\u2060\u2070-\u208e\u2212]*")
_STRETCHING = re.compile("([ \N{NO-BREAK SPACE}])")


@dataclass(frozen=True, slots=True, eq=False)
class Typeface:
    # The font's name in the ink.
    key: str
    size: float
    font: uharfbuzz.Font
    features: dict[str, int]
    language: str
    # By glyph, its width in thousandths of an em and what it copies as. Both are shared with WeasyPrint.
    widths: dict[int, int]
    meanings: dict[int, str]
    # The positions inside a text at which a line may start.
    line_starts: Callable[[str], Sequence[int]]


class Shaped(NamedTuple):
    width: float
    # Glyph numbers and kerning, for TJ.
    shown: bytes
    glyphs: GlyphMask


class Opportunity(NamedTuple):
    """A place where a line may start, and the width of what comes before, without and with its spaces."""

    position: int
    inked: float
    advanced: float


def sized_font(file: bytes, index: int, size: float) -> uharfbuzz.Font:
    font = uharfbuzz.Font(uharfbuzz.Face(file, index))
    font.scale = (round(size * _UNITS),) * 2
    return font


@lru_cache(maxsize=16_384)
def shaped(face: Typeface, text: str) -> Shaped:
    glyphs = _glyphs(face, text)
    ends = [start for _, start, _ in glyphs[1:]] + [len(text)]
    shown = b""
    for (number, start, advance), end in zip(glyphs, ends, strict=False):
        if number not in face.widths or number not in face.meanings:
            face.widths.setdefault(number, round(_thousandths(face, face.font.get_glyph_h_advance(number))))
            face.meanings.setdefault(number, text[start:end].strip("\N{WORD JOINER}"))
        shown += b"%04x" % number
        if kerning := int(face.widths[number] - _thousandths(face, advance)):
            shown += b">%d<" % kerning
    width = sum(advance for *_, advance in glyphs) / _UNITS
    return Shaped(width, shown, mask_of(number for number, *_ in glyphs))


@lru_cache(maxsize=8192)
def opportunities(face: Typeface, text: str) -> tuple[Opportunity, ...]:
    """Those inside the text, and then its end."""
    advances = [0.0] * len(text)
    for _, start, advance in _glyphs(face, text):
        advances[start] += advance / _UNITS
    before = list(accumulate(advances, initial=0.0))
    return tuple(
        Opportunity(position, before[position - (text[position - 1] == " ")], before[position])
        for position in (*face.line_starts(text), len(text))
    )


def text_ink(face: Typeface, text: str, spacing: float) -> tuple[bytes, GlyphMask]:
    """The operators that show the text with `spacing` pixels added to each space, and their glyphs."""
    if spacing:
        template, glyphs = _stretchable(face, text)
        # As in WeasyPrint, half of it goes before the space, and the rest is rounded towards zero.
        units = int(spacing * _UNITS)
        half, whole = units // 2 / face.size, _thousandths(face, units)
        shown = template % {b"before": -half, b"after": half - whole, b"whole": -whole}
    else:
        _, shown, glyphs = shaped(face, text)
    return b"/%s %.6f Tf[<%s>]TJ" % (face.key.encode(), face.size, shown), glyphs


@lru_cache(maxsize=8192)
def _stretchable(face: Typeface, text: str) -> tuple[bytes, GlyphMask]:
    """The text with places for the stretch of each space. Pango does not kern a space that it stretches."""
    pieces = [shaped(face, piece) for piece in _STRETCHING.split(text)]
    template = pieces[0].shown
    for space, word in zip(pieces[1::2], pieces[2::2], strict=True):
        if template:
            template += b">%(before).2f<" + space.shown + b">%(after)d<" + word.shown
        else:
            template = space.shown + b">%(whole)d<" + word.shown
    return template, reduce(or_, (piece.glyphs for piece in pieces))


def _glyphs(face: Typeface, text: str) -> list[tuple[int, int, int]]:
    """Each glyph's number, its first character's position and its advance."""
    if not _PLAIN.fullmatch(text):
        raise UnusualError("script")
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.language, buffer.flags = face.language, uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    uharfbuzz.shape(face.font, buffer, face.features)
    glyphs = []
    for glyph, place in zip(buffer.glyph_infos or (), buffer.glyph_positions or (), strict=True):
        if not glyph.codepoint or place.x_offset or place.y_offset:
            raise UnusualError("glyph")
        glyphs.append((glyph.codepoint, glyph.cluster, place.x_advance))
    return glyphs


def _thousandths(face: Typeface, units: int) -> float:
    return units * 1000 / _UNITS / face.size
