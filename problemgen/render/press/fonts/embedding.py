"""Embeds exactly the glyphs that a file uses, with what each copies as."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from problemgen.render.press.blocks import FontGlyph, GlyphSet
from problemgen.render.press.fonts.cff import font_program
from problemgen.render.press.fonts.glyph_masks import GlyphMask, numbers_in
from problemgen.render.press.writer import Writer, stream

_MAP_ENTRIES = 100


class _Subset(NamedTuple):
    """In PDF syntax."""

    program: bytes
    widths: bytes
    unicode_map: bytes


def embed_fonts(writer: Writer, glyphs: Mapping[str, GlyphMask], glyph_set: GlyphSet) -> bytes:
    """The font dictionary. A font's key is six capitals, as the name of a subset must begin with."""
    entries = []
    for key, mask in sorted(item for item in glyphs.items() if item[1]):
        name, known = f"{key}+{glyph_set.names[key]}".encode(), glyph_set.glyphs[key]
        subset = _subset(name, tuple((number, known[number]) for number in numbers_in(mask)))
        entries.append(b"/%s %s" % (key.encode(), _font(writer, name, subset)))
    return b"<<%s>>" % b"".join(entries)


@lru_cache(maxsize=256)
def _subset(name: bytes, numbered: tuple[tuple[int, FontGlyph], ...]) -> _Subset:
    """Most of a class's files use the same glyphs of a font."""
    program = font_program(name, {number: glyph.charstring for number, glyph in numbered})
    widths = b"".join(b"%d[%d]" % (number, glyph.width) for number, glyph in numbered)
    return _Subset(stream(program, b"/Subtype/CIDFontType0C"), widths, _unicode_map(dict(numbered)))


def _font(writer: Writer, name: bytes, subset: _Subset) -> bytes:
    descriptor = writer.add(
        b"<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[-500 -400 1500 1000]/ItalicAngle 0"
        b"/Ascent 762/Descent -238/CapHeight 660/StemV 80/FontFile3 %s>>" % (name, writer.add(subset.program))
    )
    descendant = writer.add(
        b"<</Type/Font/Subtype/CIDFontType0/BaseFont/%s/FontDescriptor %s/W[%s]"
        b"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
        % (name, descriptor, subset.widths)
    )
    return writer.add(
        b"<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%s]/ToUnicode %s>>"
        % (name, descendant, writer.add(subset.unicode_map))
    )


def _unicode_map(glyphs: dict[int, FontGlyph]) -> bytes:
    entries = [
        f"<{n:04x}><{glyph.text.encode('utf-16-be').hex()}>" for n, glyph in glyphs.items() if glyph.text
    ]
    sections = (entries[start : start + _MAP_ENTRIES] for start in range(0, len(entries), _MAP_ENTRIES))
    lines = (
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def",
        "/CMapName/Adobe-Identity-UCS def/CMapType 2 def",
        "1 begincodespacerange<0000><ffff>endcodespacerange",
        *(f"{len(section)} beginbfchar\n{' '.join(section)}\nendbfchar" for section in sections),
        "endcmap CMapName currentdict/CMap defineresource pop end end",
    )
    return stream("\n".join(lines).encode())
