"""Embeds the glyphs that a file uses: text as font subsets, maths as Type 3 fonts. Both copy as Unicode."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import uharfbuzz

from problemgen.render.picture import Outline
from problemgen.render.press.blocks import MATHS, Face, Typecase
from problemgen.render.press.ink import FONT_SIZE, path_operators
from problemgen.render.press.writer import Writer, stream

# Kept in every subset, so that most files of a batch can use the same one.
_COMMON_CHARACTERS = range(0x20, 0x7F)
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"vhea", b"vmtx", b"VORG")
_MAP_ENTRIES = 100


def embed_fonts(writer: Writer, glyphs: Mapping[str, set[int]], typecase: Typecase) -> bytes:
    """The font dictionary."""
    return b"<<%s>>" % b"".join(
        b"/%s %s" % (k.encode(), font) for k, font in _fonts(writer, glyphs, typecase)
    )


@cache
def glyph_text() -> list[str]:
    """What each glyph of the maths font copies as."""
    return list(json.loads((files("problemgen.render") / "glyph_text.json").read_bytes()))


def _fonts(writer: Writer, glyphs: Mapping[str, set[int]], typecase: Typecase) -> Iterator[tuple[str, bytes]]:
    for key, numbers in sorted(glyphs.items()):
        if key != MATHS:
            yield key, _text_font(writer, key, typecase.faces[key], sorted(numbers))
            continue
        for font, group in groupby(sorted(numbers), lambda number: number // FONT_SIZE):
            yield f"{MATHS}{font}", _maths_font(writer, [typecase.outlines[number] for number in group])


def _text_font(writer: Writer, key: str, face: Face, numbers: list[int]) -> bytes:
    name = f"/{key}+{face.name}".encode()
    rare = frozenset(numbers) - _opened(face.file, face.index)[1]
    is_cff, program = _subset(face.file, face.index, rare)
    descriptor = writer.add(
        b"<</Type/FontDescriptor/FontName%s/Flags 4/FontBBox[-500 %d 1500 %d]/ItalicAngle 0"
        b"/Ascent %d/Descent %d/CapHeight 660/StemV 80/FontFile%d %s>>"
        % (
            name,
            face.descent,
            face.ascent,
            face.ascent,
            face.descent,
            3 if is_cff else 2,
            writer.add(program),
        )
    )
    widths = b"".join(b"%d[%d]" % (number, face.widths[number]) for number in numbers)
    descendant = writer.add(
        b"<</Type/Font/Subtype/CIDFontType%s/BaseFont%s/FontDescriptor %s/W[%s]"
        b"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
        % (b"0" if is_cff else b"2/CIDToGIDMap/Identity", name, descriptor, widths)
    )
    text = writer.add(_unicode_map({number: face.text[number] for number in numbers}, 4))
    return writer.add(
        b"<</Type/Font/Subtype/Type0/BaseFont%s/Encoding/Identity-H/DescendantFonts[%s]/ToUnicode %s>>"
        % (name, descendant, text)
    )


@lru_cache(maxsize=32)
def _opened(file: bytes, index: int) -> tuple[uharfbuzz.Face, frozenset[int]]:
    face = uharfbuzz.Face(file, index)
    font = uharfbuzz.Font(face)
    return face, frozenset(font.get_nominal_glyph(code) or 0 for code in _COMMON_CHARACTERS)


@lru_cache(maxsize=512)
def _subset(file: bytes, index: int, rare: frozenset[int]) -> tuple[bool, bytes]:
    """Whether the outlines are CFF, and the font's stream. Glyphs keep their numbers."""
    face, common = _opened(file, index)
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(common | rare)
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    flags = uharfbuzz.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.DESUBROUTINIZE | flags.DOWNGRADE_CFF2
    wanted.pin_all_axes_to_default(face)
    program = wanted.subset(face).blob.data
    is_cff = program.startswith(b"OTTO")
    return is_cff, stream(program, b"/Subtype/OpenType" if is_cff else b"/Length1 %d" % len(program))


def _maths_font(writer: Writer, outlines: list[Outline]) -> bytes:
    by_code = {outline.number % FONT_SIZE: outline for outline in outlines}
    first, last = min(by_code), max(by_code)
    widths = (_advance(by_code[code]) if code in by_code else 0 for code in range(first, last + 1))
    drawings = b"".join(
        b"/g%d %s" % (code, writer.add(_drawing(outline))) for code, outline in by_code.items()
    )
    text = _unicode_map({code: glyph_text()[outline.number] for code, outline in by_code.items()}, 2)
    box = [pick(outline[side] for outline in outlines) for side, pick in enumerate((min, min, max, max), 2)]
    return writer.add(
        b"<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[%d %d %d %d]/Resources<<>>"
        % (*box,)
        + b"/FirstChar %d/LastChar %d/Widths[%s]"
        % (first, last, b" ".join(b"%d" % width for width in widths))
        + b"/Encoding<</Differences[%s]>>" % b" ".join(b"%d/g%d" % (code, code) for code in by_code)
        + b"/CharProcs<<%s>>/ToUnicode %s>>" % (drawings, writer.add(text))
    )


def _advance(outline: Outline) -> float:
    """Only text selection uses it, since every glyph is placed by itself."""
    return max(0, outline.right + min(max(outline.left, 0), 60))


@cache
def _drawing(outline: Outline) -> bytes:
    metrics = b"%d 0 %d %d %d %d d1 " % (_advance(outline), *outline[2:])
    return stream(metrics + path_operators(outline.path).encode() + b" f")


def _unicode_map(text: Mapping[int, str], digits: int) -> bytes:
    entries = [
        f"<{code:0{digits}x}><{chars.encode('utf-16-be').hex()}>" for code, chars in text.items() if chars
    ]
    sections = (entries[start : start + _MAP_ENTRIES] for start in range(0, len(entries), _MAP_ENTRIES))
    lines = (
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def",
        "/CMapName/Adobe-Identity-UCS def/CMapType 2 def",
        f"1 begincodespacerange<{'0' * digits}><{'f' * digits}>endcodespacerange",
        *(f"{len(section)} beginbfchar\n{' '.join(section)}\nendbfchar" for section in sections),
        "endcmap CMapName currentdict/CMap defineresource pop end end",
    )
    return stream("\n".join(lines).encode())
