"""Laid-out content as plain data, which any process can put on a page.

Lengths are CSS pixels from a block's top left corner, with y downwards.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from problemgen.render.picture import Outline

# Stands for the maths font among the names of text fonts.
MATHS = "M"


class PdfStream(NamedTuple):
    entries: dict[str, "PdfValue"]
    content: bytes


# A PDF object that has no number yet; bytes are PDF syntax.
PdfValue = bytes | PdfStream | dict[str, "PdfValue"] | list["PdfValue"]


class Spot(NamedTuple):
    """A rectangle that can be clicked."""

    kind: Literal["field", "multiline", "toggle", "link"]
    # A field's name, or a link's address.
    target: str
    label: str
    left: float
    top: float
    right: float
    bottom: float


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
    glyphs: dict[str, frozenset[int]]
    objects: dict[str, PdfStream]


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


@dataclass(slots=True)
class Face:
    """A text font. Blocks use its own glyph numbers, so those from different processes go together."""

    name: str
    file: bytes
    index: int
    ascent: int
    descent: int
    widths: dict[int, int]
    text: dict[int, str]


@dataclass(slots=True)
class Typecase:
    """The fonts behind a set of blocks."""

    faces: dict[str, Face] = field(default_factory=dict)
    outlines: dict[int, Outline] = field(default_factory=dict)

    def add(self, other: "Typecase") -> None:
        self.outlines |= other.outlines
        for key, face in other.faces.items():
            known = self.faces.setdefault(key, face)
            known.widths = face.widths | known.widths
            known.text = face.text | known.text
