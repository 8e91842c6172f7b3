"""Puts a document's blocks on pages, with running heads, page numbers and codes. No file is involved."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from problemgen.render.places import BoxPlace, PagePlaces, Places
from problemgen.render.press.blocks import Block, GlyphSet, LaidPortion, Layered, Page, Spot
from problemgen.render.press.pagination import Placed, paginate
from problemgen.render.press.planning import Plan
from problemgen.render.press.stamping import Stamper, between_corners, clear_of_corners
from problemgen.render.press.writer import stream
from problemgen.scans.page_codes import PageCode
from problemgen.support.translation import Language

POINTS_PER_PIXEL = 0.75
_MM_PER_PIXEL = 25.4 / 96
# The gap between the text and the running head or foot.
_RUNNING_GAP = 16
# A page's typed code is a little smaller than what is typed into its fields.
_CODE_PIXELS_PER_POINT = 1.17

# Left, top, right and bottom, in pixels from the page's top left corner.
Edges = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class PageParts:
    """Everything that pages are made from."""

    page: Page
    glyph_set: GlyphSet
    portion: Callable[[int], LaidPortion]
    # Given a document's length, this gives the blocks that number each of its pages.
    page_numbers: Callable[[int], list[list[Layered]]]
    code_alphabet: Callable[[], list[Block]]
    field_size: int
    language: Language


class Side(NamedTuple):
    placed: list[Placed]
    # What is printed, as a PDF stream, and its checksum before compression.
    content: bytes
    checksum: int
    # The font and number of each glyph in its typed code.
    code_glyphs: list[tuple[str, int]]


class Composed(NamedTuple):
    """A document's pages, which any number of files may take."""

    blocks: list[Block]
    sides: list[Side]
    # The blank side that makes up a last leaf, if whole leaves were asked for and one is needed.
    back: Side | None
    # Empty unless they were asked for.
    places: Places


def _code(plan: Plan, fingerprint: str, number: int) -> PageCode | None:
    if not plan.stamp:
        return None
    return PageCode(
        plan.stamp.assignment, dict(plan.stamp.earlier).get(fingerprint, plan.stamp.fresh), number
    )


class Composer:
    def __init__(self, parts: PageParts, is_stamped: bool) -> None:
        self._parts = parts
        self.page = clear_of_corners(parts.page) if is_stamped else parts.page
        self._code_size = _CODE_PIXELS_PER_POINT * parts.field_size
        self._stamper: Stamper | None = None
        if is_stamped:
            self._stamper = Stamper(self.page, parts.code_alphabet(), parts.glyph_set, self._code_size)

    def compose(
        self, plan: Plan, attached: list[list[Placed]], whole_leaves: bool, with_places: bool
    ) -> Composed:
        """The `attached` pages follow the plan's own."""
        bounds = pairwise((0, *plan.breaks, len(plan.body)))
        sections = [list(self._blocks(plan.body[start:end], plan)) for start, end in bounds]
        pages = [placed for section in sections for placed in paginate(section, self.page.room)] + attached
        sides, running = self._with_running(pages, plan)
        is_named = plan.stamp and (with_places or plan.stamp.earlier)
        fingerprint = self._fingerprint(sides) if is_named else ""
        codes = [_code(plan, fingerprint, number) for number in range(1, len(sides) + 2)]
        places = (
            self._places(placed)._replace(code=code, fingerprint=fingerprint)
            for placed, code in zip(pages, codes, strict=False)
        )
        return Composed(
            [block for block, _ in chain(*sections, running)],
            list(map(self._side, sides, codes)),
            self._side([], codes[-1]) if whole_leaves and len(sides) % 2 else None,
            tuple(places) if with_places else (),
        )

    def _blocks(self, portions: list[int], plan: Plan) -> Iterator[Layered]:
        for number in portions:
            for entry in self._parts.portion(number):
                if isinstance(entry, str):
                    yield from self._blocks([plan.marked[entry]], plan)
                else:
                    yield entry

    def _with_running(
        self, pages: list[list[Placed]], plan: Plan
    ) -> tuple[list[list[Placed]], list[Layered]]:
        """The pages with their heads, feet and numbers, and the blocks that those are made of."""
        numbers = self._parts.page_numbers(len(pages))
        foot_blocks = list(self._blocks([plan.footer], plan))
        head_blocks = list(self._blocks([plan.header], plan)) if len(pages) > 1 else []
        foot = self.page.room + _RUNNING_GAP
        # The page's code takes the footer's first line.
        footer = self._running(foot_blocks, foot + (self._code_size if plan.stamp else 0))
        header = self._running(head_blocks, -_RUNNING_GAP)
        sides = [
            [*(header if i else ()), *placed, *footer, *self._running(numbers[i], foot)]
            for i, placed in enumerate(pages)
        ]
        return sides, list(chain(*numbers, foot_blocks, head_blocks))

    def _running(self, blocks: Iterable[Layered], y: float) -> list[Placed]:
        """Places a running head or foot. A foot starts at y; a head, whose y is negative, ends there."""
        (placed,) = paginate(blocks, float("inf"))
        if self._stamper:
            x, scale = between_corners(self.page)
            placed = [item._replace(x=x, y=item.y * scale, scale=item.scale * scale) for item in placed]
        if y < 0 and placed:
            y -= placed[-1].y + placed[-1].height
        return [item._replace(y=item.y + y) for item in placed]

    def _fingerprint(self, sides: list[list[Placed]]) -> str:
        digest = hashlib.sha256(repr(self.page).encode())
        for side in sides:
            digest.update(self.ink(side))
            digest.update(repr([spot for item in side for spot in item.slice.spots]).encode())
        return digest.hexdigest()[:24]

    def _side(self, placed: list[Placed], code: PageCode | None) -> Side:
        page, glyphs = self.page, []
        drawing = self.ink([item for item in placed if not item.layer])
        if code and self._stamper:
            stamp = self._stamper.ink(code, page.height - page.bottom + _RUNNING_GAP)
            drawing += b"\n1 0 0 1 %.2f %.2f cm\n%s" % (-page.left, -page.top, stamp)
            glyphs = self._stamper.glyphs(code)
        return Side(placed, stream(drawing), zlib.crc32(drawing), glyphs)

    def ink(self, placed: list[Placed]) -> bytes:
        page, k = self.page, POINTS_PER_PIXEL
        content = [b"%g 0 0 %g %.2f %.2f cm" % (k, -k, page.left * k, (page.height - page.top) * k)]
        for piece, y, scale, *_, x in placed:
            content.append(
                b"q %.4g 0 0 %.4g %.4g %.2f cm\n%s\nQ" % (scale, scale, x, y - piece.top * scale, piece.ink)
            )
        return b"\n".join(content)

    def edges(self, spot: Spot, item: Placed) -> Edges:
        scale, x = item.scale, self.page.left
        y = self.page.top + item.y - item.slice.top * scale
        return x + spot.left * scale, y + spot.top * scale, x + spot.right * scale, y + spot.bottom * scale

    def _places(self, placed: list[Placed]) -> PagePlaces:
        page, k = self.page, _MM_PER_PIXEL
        boxes = []
        for item in placed:
            for spot in item.slice.spots:
                if spot.kind not in ("toggle", "link"):
                    left, top, right, bottom = self.edges(spot, item)
                    size = ((right - left) * k, (bottom - top) * k)
                    boxes.append(BoxPlace(spot.target, spot.kind, spot.option, left * k, top * k, *size))
        return PagePlaces(page.width * k, page.height * k, tuple(boxes))
