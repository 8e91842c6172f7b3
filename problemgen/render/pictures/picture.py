"""A formula or a figure as glyphs and shapes, which HTML and PDF both draw.

Lengths are thousandths of the type size, from the left end of the baseline, with y upwards.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from problemgen.questions.companion import Companion
from problemgen.questions.variant import Point

EM = 1000


class Outline(NamedTuple):
    """A glyph of the maths font."""

    number: int
    # SVG path data, of absolute M, L, C and Z only.
    path: str
    left: float
    bottom: float
    right: float
    top: float


class Glyph(NamedTuple):
    outline: Outline
    x: float
    y: float
    scale: float
    # "#rrggbb", or empty for the colour of the text around.
    colour: str = ""


class Contour(NamedTuple):
    # Like `Outline.path`.
    path: str
    # The width of the line; a shape with none is filled.
    stroke: float = 0
    colour: str = ""
    dashes: tuple[float, ...] = ()


class Inset(NamedTuple):
    picture: "Picture"
    x: float
    y: float
    scale: float
    # A quarter turn anticlockwise.
    turned: bool = False


# Compared by identity: pictures come from caches, and hashing every glyph would cost more than drawing it.
@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    width: float
    height: float
    depth: float
    # What a screen reader says, and what copying gives.
    speech: str
    text: str = ""
    shapes: tuple[Contour, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    insets: tuple[Inset, ...] = ()
    # A file that is stretched over the width and the height, behind all else.
    image: Companion | None = None


def segments(path: str) -> list[tuple[str, str]]:
    """Each verb, with its numbers."""
    return re.findall(r"([MLCZ])([^MLCZ]*)", path)


def polyline(points: list[Point]) -> str:
    return "M" + " L".join(f"{x:.0f} {y:.0f}" for x, y in points)


def rectangle(left: float, bottom: float, width: float, height: float) -> str:
    right, top = left + width, bottom + height
    return polyline([(left, bottom), (right, bottom), (right, top), (left, top)]) + " Z"
