"""Packs glyph outlines as a CID-keyed font in the Compact Font Format (Adobe Technical Notes 5176 and 5177).

A subsetter takes milliseconds a font and pads it with every unused glyph number. Joining ready-made glyphs
takes microseconds, and serves the maths, whose outlines come with no font file, just as well.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

_DRAWING = {"M": b"\x15", "L": b"\x05", "C": b"\x08"}
_END_GLYPH = b"\x0e"
_HEADER = b"\x01\x00\x04\x04"
_EMPTY_INDEX = b"\x00\x00"
# A font's own strings are numbered from here.
_ADOBE, _IDENTITY = 391, 392
_CHARSET, _CHARSTRINGS, _PRIVATE, _NOMINAL_WIDTH = b"\x0f", b"\x11", b"\x12", b"\x15"
_ROS, _CID_COUNT, _FD_ARRAY, _FD_SELECT = b"\x0c\x1e", b"\x0c\x22", b"\x0c\x24", b"\x0c\x25"


def charstring(width: float, segments: Iterable[tuple[str, Sequence[float]]]) -> bytes:
    """One glyph, from absolute M, L and C segments in thousandths of an em."""
    code = _number(round(width))
    pen = [0, 0]
    for verb, coordinates in segments:
        for i, coordinate in enumerate(map(round, coordinates)):
            code += _number(coordinate - pen[i % 2])
            pen[i % 2] = coordinate
        code += _DRAWING.get(verb, b"")
    return code + _END_GLYPH


def font_program(name: bytes, charstrings: Mapping[int, bytes]) -> bytes:
    """A font in which each glyph's number is its CID."""
    glyphs = {0: _END_GLYPH} | dict(sorted(charstrings.items()))
    private = _entry(_NOMINAL_WIDTH, 0)
    tables = (
        struct.pack(f">B{len(glyphs) - 1}H", 0, *list(glyphs)[1:]),
        # Every glyph uses the one private dictionary.
        struct.pack(">BHHBH", 3, 1, 0, 0, len(glyphs)),
        _index(list(glyphs.values())),
        private,
    )

    def front(charset: int, select: int, outlines: int, _: int, array: int) -> bytes:
        top = _entry(_ROS, _ADOBE, _IDENTITY, 0) + _entry(_CID_COUNT, max(glyphs) + 1)
        top += _entry(_CHARSET, charset) + _entry(_FD_SELECT, select)
        top += _entry(_CHARSTRINGS, outlines) + _entry(_FD_ARRAY, array)
        return _HEADER + _index([name]) + _index([top]) + _index([b"Adobe", b"Identity"]) + _EMPTY_INDEX

    # Offsets have a fixed size, so the front's length does not depend on them.
    offsets = list(accumulate(map(len, tables), initial=len(front(0, 0, 0, 0, 0))))
    return front(*offsets) + b"".join(tables) + _index([_entry(_PRIVATE, len(private), offsets[3])])


def _number(value: int) -> bytes:
    return bytes([value + 139]) if abs(value) <= 107 else struct.pack(">Bh", 28, value)


def _entry(operator: bytes, *operands: int) -> bytes:
    return b"".join(struct.pack(">Bi", 29, operand) for operand in operands) + operator


def _index(items: list[bytes]) -> bytes:
    offsets = accumulate(map(len, items), initial=1)
    return struct.pack(f">HB{len(items) + 1}I", len(items), 4, *offsets) + b"".join(items)
