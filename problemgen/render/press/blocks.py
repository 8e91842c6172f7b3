"""Laid-out content as plain data, which any process can put on a page.

Lengths are CSS pixels from a block's top left corner, with y downwards.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from problemgen.questions.companion import Companion
from problemgen.render.places import BoxKind
from problemgen.render.press.fonts.glyph_masks import GlyphMask

PIXELS_PER_MM = 96 / 25.4
# Stands for the maths font among the names of text fonts.
MATHS = "MATHEM"


class PdfStream(NamedTuple):
    entries: dict[str, "PdfValue"]
    content: bytes


# A PDF object that has no number yet; bytes are PDF syntax.
PdfValue = bytes | PdfStream | dict[str, "PdfValue"] | list["PdfValue"]


class Spot(NamedTuple):
    """A box for an answer, or something to click."""

    kind: BoxKind | Literal["toggle", "link"]
    # A field's name, or a link's address.
    target: str
    label: str
    left: float
    top: float
    right: float
    bottom: float
    # A tick box's letter.
    option: str = ""


class Slice(NamedTuple):
    """A band of a block that is never split between pages."""

    top: float
    height: float
    # PDF drawing operators.
    ink: bytes
    spots: tuple[Spot, ...]


class Block(NamedTuple):
    slices: tuple[Slice, ...]
    margin_top: float
    margin_bottom: float
    keep_with_previous: bool
    keep_with_next: bool
    # Less than 1 for something too wide for the line.
    scale: float
    # The glyph numbers used from each font, and the images and other objects that the ink names.
    glyphs: dict[str, GlyphMask]
    objects: dict[str, PdfStream]
    has_table: bool = False
    # The names of the question's own pictures, whose bytes are kept once, in the `GlyphSet`.
    images: frozenset[str] = frozenset()


# A block with its layer, which is "hidden" or "screen" if it is not printed.
Layered = tuple[Block, str]
# A portion of a document. A field's name stands where a student's marked answer goes.
LaidPortion = list[Layered | str]


class Page(NamedTuple):
    width: float
    height: float
    top: float
    right: float
    bottom: float
    left: float

    @property
    def room(self) -> float:
        return self.height - self.top - self.bottom


class FontGlyph(NamedTuple):
    """A glyph as a PDF embeds it."""

    # In thousandths of an em.
    width: int
    # The text that a reader gets by copying it.
    text: str
    charstring: bytes


@dataclass(slots=True)
class GlyphSet:
    """The glyphs that some blocks use, by font. Each keeps its font's own number, so all processes agree."""

    names: dict[str, str] = field(default_factory=dict)
    glyphs: dict[str, dict[int, FontGlyph]] = field(default_factory=dict)
    images: dict[str, Companion] = field(default_factory=dict)

    def add(self, other: "GlyphSet") -> None:
        self.names |= other.names
        self.images |= other.images
        for font, glyphs in other.glyphs.items():
            self.glyphs.setdefault(font, {}).update(glyphs)
