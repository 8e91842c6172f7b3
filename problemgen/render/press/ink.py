"""A Picture as PDF drawing operators."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from unicodedata import combining

from problemgen.questions.companion import Companion
from problemgen.render.pictures.picture import EM, Contour, Glyph, Picture, segments
from problemgen.render.press.blocks import MATHS, Block
from problemgen.render.press.fonts.glyph_masks import GlyphMask, mask_of

# Holds a picture's place in a block's ink.
GAP = b"<gap %d>"

_GAPS = re.compile(rb"<gap (\d+)>")
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


def fill_gaps(block: Block, pictures: Sequence[Picture]) -> Block:
    """The block with its pictures drawn in."""
    if not pictures:
        return block
    inks, masks = zip(*map(_picture_ink, pictures), strict=True)
    slices = (
        piece._replace(ink=_GAPS.sub(lambda gap: inks[int(gap[1])], piece.ink)) for piece in block.slices
    )
    glyphs = block.glyphs | {MATHS: reduce(or_, masks)}
    return block._replace(slices=tuple(slices), glyphs=glyphs, images=frozenset(images_in(pictures)))


def images_in(pictures: Iterable[Picture]) -> dict[str, Companion]:
    """The files that figures show, by the names that their ink gives them."""
    images = (inset.picture.image for picture in pictures for inset in picture.insets)
    return {_image_name(image): image for image in images if image}


def _image_name(image: Companion) -> str:
    return f"Picture{image.digest[:16]}"


@lru_cache(maxsize=4096)
def _picture_ink(picture: Picture) -> tuple[bytes, GlyphMask]:
    """The operators that draw a picture in its own units, and the numbers of the glyphs that they use."""
    outlines: set[int] = set()
    return " ".join(_operators(picture, outlines)).encode("ascii"), mask_of(outlines)


def _operators(picture: Picture, outlines: set[int]) -> Iterator[str]:
    if picture.image:
        yield f"q {picture.width:.0f} 0 0 {picture.height:.0f} 0 0 cm /{_image_name(picture.image)} Do Q"
    yield from map(_shape, picture.shapes)
    if picture.glyphs:
        outlines.update(glyph.outline.number for glyph in picture.glyphs)
        # Glyph by glyph, a half would copy as "12".
        stacked = (
            picture.shapes or any(glyph.y for glyph in picture.glyphs) or any(map(combining, picture.text))
        )
        if stacked:
            yield f"/Span<</ActualText<feff{picture.text.encode('utf-16-be').hex()}>>>BDC"
        yield from _text(picture.glyphs)
        if stacked:
            yield "EMC"
    for inset in picture.insets:
        scale = f"{inset.scale:.3f}"
        matrix = f"0 {scale} -{scale} 0" if inset.turned else f"{scale} 0 0 {scale}"
        yield f"q {matrix} {inset.x:.0f} {inset.y:.0f} cm"
        yield from _operators(inset.picture, outlines)
        yield "Q"


def _shape(shape: Contour) -> str:
    path = " ".join(f"{numbers.strip()} {_OPERATORS[verb]}" for verb, numbers in segments(shape.path))
    if shape.stroke:
        dashes = " ".join(f"{dash:g}" for dash in shape.dashes)
        return f"q {_rgb(shape.colour)} RG {shape.stroke:g} w 1 J 1 j [{dashes}] 0 d {path} S Q"
    return f"q {_rgb(shape.colour)} rg {path} f Q" if shape.colour else f"{path} f"


def _text(glyphs: tuple[Glyph, ...]) -> Iterator[str]:
    yield "BT"
    x = y = 0
    current, colour = "", ""
    for glyph in glyphs:
        if (wanted := f"/{MATHS} {glyph.scale * EM:.0f} Tf") != current:
            yield (current := wanted)
        if glyph.colour != colour:
            yield f"{_rgb(colour := glyph.colour)} rg"
        yield f"{round(glyph.x) - x} {round(glyph.y) - y} Td<{glyph.outline.number:04x}>Tj"
        x, y = round(glyph.x), round(glyph.y)
    yield "ET"


def _rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3g}" for channel in bytes.fromhex(colour[1:] or "000000"))
