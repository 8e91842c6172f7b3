"""Reads a block's ink back into where each glyph, picture and rule stands, so that two can be compared."""

import re

_TOKENS = re.compile(
    rb"1 0 0 -1 (?P<x>\S+) (?P<y>\S+) Tm|/(?P<font>[A-Z]{6}) (?P<size>\S+) Tf|\[(?P<shown>[^\]]*)\] ?TJ"
    rb"|(?P<scale>\S+) 0 0 \S+ (?P<at>\S+ \S+) cm <gap (?P<gap>\d+)>|(?P<colour>\S+ \S+ \S+) rg"
    rb"|q 1 0 0 1 (?P<moved>\S+ \S+) cm|(?P<rule>\S+ \S+ \S+ \S+) re(?= f|\nf)|(?P<back> Q)"
)


def marks(ink, fonts):
    """Pairs of what is drawn and its numbers. `fonts` has each font's glyphs."""
    x = y = size = 0
    font = colour = None
    moved = (0, 0)
    for token in _TOKENS.finditer(ink):
        if token["x"]:
            x, y = float(token["x"]), float(token["y"])
        elif token["font"]:
            font, size = token["font"].decode(), float(token["size"])
        elif token["colour"]:
            colour = tuple(round(255 * float(part)) for part in token["colour"].split())
        elif token["gap"]:
            yield (token["gap"], token["scale"], colour), tuple(map(float, token["at"].split()))
        elif token["moved"] or token["back"]:
            moved = tuple(map(float, (token["moved"] or b"0 0").split()))
        elif token["rule"]:
            left, top, width, height = map(float, token["rule"].split())
            yield ("rule", colour), (left + moved[0], top + moved[1], width, height)
        else:
            for glyphs, step in re.findall(rb"<([0-9a-f]*)>|([-\d.e]+)", token["shown"]):
                x -= float(step or 0) * size / 1000
                for number in (int(glyphs[i : i + 4], 16) for i in range(0, len(glyphs), 4)):
                    width, text, _ = fonts[font][number]
                    if text.strip():
                        yield (font, round(size, 3), number, colour), (x, y)
                    x += width * size / 1000


def described(block, fonts):
    """Everything about a block: what must be equal, and the lengths that must be near."""
    flags = (block.keep_with_previous, block.keep_with_next, block.has_table)
    yield flags, (block.margin_top, block.margin_bottom, block.scale * 100)
    for piece in block.slices:
        yield "slice", (piece.top, piece.height)
        yield from marks(piece.ink, fonts)
        for spot in piece.spots:
            yield (spot.kind, spot.target, spot.label, spot.option), spot[3:7]


def difference(one, other, fonts, tolerance=0.15):
    """The first mark in which two blocks differ, or None. The tolerance is in pixels."""
    ones, others = list(described(one, fonts)), list(described(other, fonts))
    for (what, where), (other_what, other_where) in zip(ones, others, strict=False):
        if what != other_what or any(abs(a - b) > tolerance for a, b in zip(where, other_where, strict=True)):
            return what, where, other_what, other_where
    return None if len(ones) == len(others) else (len(ones), len(others))
