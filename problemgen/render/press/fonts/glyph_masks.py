"""A set of glyph numbers as the bits of an integer. Python's own sets would be most of a block's memory."""

import re
from collections.abc import Iterable, Mapping

GlyphMask = int


def mask_of(numbers: Iterable[int]) -> GlyphMask:
    return sum(1 << number for number in set(numbers))


def numbers_in(mask: GlyphMask) -> list[int]:
    return [bit.start() for bit in re.finditer("1", f"{mask:b}"[::-1])]


def add_masks(total: dict[str, GlyphMask], more: Mapping[str, GlyphMask]) -> None:
    """Both are by font."""
    for font, mask in more.items():
        total[font] = total.get(font, 0) | mask
