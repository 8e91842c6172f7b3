"""Rebuilds templates/fonts/*.woff2 and problemgen/render/press/fonts/glyph_text.json.

Usage: python scripts/make_fonts.py FOLDER, where FOLDER holds the OpenType files of STIX Two (Text and
Math) and Latin Modern Mono. STIX Two Math must be the release inside mathra: a test checks the result.
"""

import json
import sys
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parent.parent
LATIN = "20-7e,a0-17f,2010-2027,2030-2033,20ac,2212"
WIDER = f"{LATIN},1a0-1b0,218-21b,300-30c,384-3ce,400-45f,490-491,1ea0-1ef9,2070-2089"
FACES = {
    "text": ("STIXTwoText-Regular.otf", WIDER),
    "text-bold": ("STIXTwoText-Bold.otf", WIDER),
    "text-italic": ("STIXTwoText-Italic.otf", LATIN),
    "text-bold-italic": ("STIXTwoText-BoldItalic.otf", LATIN),
    "symbols": (
        "STIXTwoMath-Regular.otf",
        "2102,2115,211a,211d,2124,2190-2194,21d0-21d4,2200-222b,2248-2287",
    ),
    "mono": ("lmmono10-regular.otf", LATIN),
}


def shrink(source: Path, ranges: str, target: Path) -> None:
    options = subset.Options(layout_features=["kern", "liga", "mark", "ccmp"], hinting=False)
    options.drop_tables += ["MATH"]
    options.name_IDs += [13, 14]  # The licence.
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(ranges))
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(target)


def glyph_text(source: Path) -> list[str]:
    """What each glyph copies as. Script sizes and stretched forms copy as their plain character."""
    font = TTFont(source)
    text = {}
    for code, name in sorted(font.getBestCmap().items(), reverse=True):
        character = chr(code)
        if unicodedata.category(character) not in ("Co", "Cc"):
            styled = unicodedata.decomposition(character).startswith("<font>") and code > 0xFFFF
            text[name] = unicodedata.normalize("NFKC", character) if styled or code == 0x210E else character
    forms = []
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for wrapped in lookup.SubTable:
            table = getattr(wrapped, "ExtSubTable", wrapped)
            forms += getattr(table, "alternates", {}).items()
            forms += [(name, [to]) for name, to in getattr(table, "mapping", {}).items() if type(to) is str]
    variants = font["MATH"].table.MathVariants
    for way in ("Vert", "Horiz"):
        names = getattr(variants, f"{way}GlyphCoverage").glyphs
        for name, sizes in zip(names, getattr(variants, f"{way}GlyphConstruction"), strict=True):
            forms.append((name, [size.VariantGlyph for size in sizes.MathGlyphVariantRecord]))
    for name, others in forms * 2:  # Twice, for forms of forms.
        for other in others:
            if name in text:
                text.setdefault(other, text[name])
    return [text.get(name, "") for name in font.getGlyphOrder()]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for face, (file, ranges) in FACES.items():
        shrink(folder / file, ranges, ROOT / "templates" / "fonts" / f"{face}.woff2")
    table = json.dumps(glyph_text(folder / "STIXTwoMath-Regular.otf"), ensure_ascii=False, separators=",:")
    (ROOT / "problemgen" / "render" / "press" / "fonts" / "glyph_text.json").write_text(
        table + "\n", encoding="utf-8"
    )
