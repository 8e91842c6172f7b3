"""The codes that name a printed side, and the room that they need."""

import re
from functools import cache, lru_cache
from itertools import groupby

from problemgen.render.press.blocks import PIXELS_PER_MM, Block, GlyphSet, Page
from problemgen.render.press.fonts.glyph_masks import numbers_in
from problemgen.scans.page_codes import (
    INSET_MM,
    MODULES,
    QUIET_MM,
    SYMBOL_MM,
    PageCode,
    symbol_squares,
    symbols,
)

# Nothing else is printed this near to two edges at once.
_CORNER = (INSET_MM + SYMBOL_MM + QUIET_MM) * PIXELS_PER_MM
# The foot needs this much to stay where a printer can reach.
_LEAST_FOOT = 18 * PIXELS_PER_MM
_DARK = re.compile(b"\x01+")


def clear_of_corners(page: Page) -> Page:
    """Lines that are long enough to reach the symbols start below them, and end above them."""
    if min(page.left, page.right) < _CORNER:
        return page._replace(top=max(page.top, _CORNER), bottom=max(page.bottom, _CORNER))
    return page._replace(bottom=max(page.bottom, _LEAST_FOOT))


def between_corners(page: Page) -> tuple[float, float]:
    """How far to indent a running head or foot, and the scale at which it then fits."""
    left, right = max(page.left, _CORNER), max(page.right, _CORNER)
    return left - page.left, (page.width - left - right) / (page.width - page.left - page.right)


def _symbol_ink(rows: list[bytes]) -> bytes:
    return b" ".join(filter(None, map(_row_ink, range(MODULES), rows)))


@lru_cache(maxsize=16_384)
def _row_ink(y: int, row: bytes) -> bytes:
    """A rectangle for each run of dark modules. Most rows recur from one page to the next."""
    return b" ".join([_run_ink(y, run.span()) for run in _DARK.finditer(row)])


@cache
def _run_ink(y: int, span: tuple[int, int]) -> bytes:
    return b"%d %d %d 1 re" % (span[0], y, span[1] - span[0])


class Stamper:
    """Its ink is in pixels from the page's top left corner. Laying each code out as text would be slow."""

    def __init__(self, page: Page, alphabet: list[Block], glyph_set: GlyphSet, size: float) -> None:
        self._size = size
        self._left = max(page.left, _CORNER)
        self._squares = symbol_squares(page.width / PIXELS_PER_MM, page.height / PIXELS_PER_MM)
        self._glyphs = {
            glyph_set.glyphs[font][number].text: (font, number)
            for block in alphabet
            for font, mask in block.glyphs.items()
            for number in numbers_in(mask)
        }

    def glyphs(self, code: PageCode) -> list[tuple[str, int]]:
        return [self._glyphs[character] for character in str(code)]

    def ink(self, code: PageCode, top: float) -> bytes:
        content = [b"0 g BT 1 0 0 -1 %.2f %.2f Tm" % (self._left, top + 0.87 * self._size)]
        for font, run in groupby(self.glyphs(code), lambda glyph: glyph[0]):
            numbers = b"".join(b"%04x" % number for _, number in run)
            content.append(b"/%s %.1f Tf<%s>Tj" % (font.encode(), self._size, numbers))
        content.append(b"ET")
        module = SYMBOL_MM / MODULES * PIXELS_PER_MM
        for square, rows in zip(self._squares, symbols(code), strict=True):
            x, y = square.x * PIXELS_PER_MM, square.y * PIXELS_PER_MM
            # The white ground covers whatever a user's own CSS has pushed into the margin.
            content.append(b"q %.4f 0 0 %.4f %.2f %.2f cm 1 g -4 -4 29 29 re f 0 g" % (module, module, x, y))
            # One fill for the whole symbol leaves no seams between its rows.
            content.append(_symbol_ink(rows))
            content.append(b"f Q")
        return b"\n".join(content)
