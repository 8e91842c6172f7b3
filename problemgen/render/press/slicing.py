"""Gathers a laid-out element's ink and boxes into a Block, sliced wherever a page may end.

Lengths are CSS pixels from the left margin and from the top of the element.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from problemgen.render.places import BoxKind
from problemgen.render.press.blocks import Block, Page, PdfStream, Slice, Spot
from problemgen.render.press.fonts.glyph_masks import GlyphMask, add_masks
from problemgen.render.press.ink import GAP

_MARKED_KINDS: tuple[BoxKind, ...] = ("multiline", "tick", "area")
# What asks not to be split is split all the same when it is taller than this share of a page.
TALLEST_WHOLE = 0.85


class Keeping(NamedTuple):
    """Where an element asks that no page end."""

    before: bool = False
    after: bool = False
    inside: bool = False
    orphans: int = 2
    widows: int = 2


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(slots=True)
class Flow:
    """An element as pagination sees it. It holds either other elements or lines."""

    keeping: Keeping
    # From the top of its parent.
    y: float = 0
    height: float = 0
    margin_top: float = 0
    margin_bottom: float = 0
    children: Sequence["Flow"] = ()
    line_tops: list[float] = field(default_factory=list)
    # Rows and columns are never split, however tall.
    is_rigid: bool = False
    is_table_part: bool = False


class Canvas:
    def __init__(self, flow: Flow, page: Page) -> None:
        self._flow, self._page = flow, page
        self._line_width = self._right = page.width - page.right - page.left
        self._cuts = sorted(set(_cuts(flow, 0, page.room * TALLEST_WHOLE)))
        self._edges = [0, *self._cuts, flow.height]
        self._inks: list[list[bytes]] = [[] for _ in range(len(self._cuts) + 1)]
        self._spots: list[list[Spot]] = [[] for _ in self._inks]
        self._glyphs: dict[str, GlyphMask] = {}
        self.objects: dict[str, PdfStream] = {}
        self.has_table = False

    def block(self) -> Block:
        slices = tuple(
            Slice(snap(top), snap(bottom - top), b"\n".join(ink), tuple(spots))
            for (top, bottom), ink, spots in zip(pairwise(self._edges), self._inks, self._spots, strict=True)
        )
        first, last = list(_edge(self._flow, 0, 0)), list(_edge(self._flow, 0, -1))
        bottom = self._flow.height - 0.01
        return Block(
            slices,
            margin_top=collapsed([flow.margin_top for flow, y in first if y < 0.01]),
            margin_bottom=collapsed([flow.margin_bottom for flow, y in last if y + flow.height > bottom]),
            keep_with_previous=any(flow.keeping.before for flow, _ in first),
            keep_with_next=any(flow.keeping.after for flow, _ in last),
            scale=min(1, self._line_width / self._right),
            glyphs=self._glyphs,
            objects=self.objects,
            has_table=self.has_table,
        )

    def reach(self, right: float) -> None:
        """A block that reaches beyond the line is shrunk."""
        if right > self._right + 1:
            self._right = right

    def use(self, glyphs: Mapping[str, GlyphMask]) -> None:
        add_masks(self._glyphs, glyphs)

    def write(self, baseline: float, ink: bytes) -> None:
        self._inks[bisect_right(self._cuts, baseline - 1)].append(ink)

    def leave_gap(self, number: int, x: float, baseline: float, scale: float, colour: bytes) -> None:
        """Marks a picture's place, for `fill_gaps`."""
        place = b"%.6f 0 0 %.6f %.2f %.2f" % (scale, -scale, snap(x), snap(baseline))
        self.write(baseline, b"q %s rg %s cm %s Q" % (colour, place, GAP % number))

    def decorate(self, area: Area, ink: bytes) -> None:
        """A background or border goes in every slice that it crosses, each showing its own band."""
        if not ink:
            return
        first = bisect_right(self._cuts, area.y + 0.01)
        last = max(first, bisect_right(self._cuts, area.y + area.height - 0.01))
        if first == last:
            self._inks[first].append(ink)
            return
        for i in range(first, last + 1):
            band = (snap(self._edges[i]), self._page.width * 8, snap(self._edges[i + 1] - self._edges[i]))
            self._inks[i].append(b"q -99 %.2f %.0f %.2f re W n %s Q" % (*band, ink))

    def note_spot(self, area: Area, attributes: Mapping[str, str]) -> None:
        y = snap(area.y)
        corners = (area.x, y, area.x + area.width, y + snap(area.height))
        spots = self._spots[bisect_right(self._cuts, y + area.height / 2)]
        if name := attributes.get("data-field"):
            option = attributes.get("data-tick", "")
            if all((spot.target, spot.option) != (name, option) for spot in spots):
                spots.append(
                    Spot(_box_kind(attributes), name, attributes.get("data-label", ""), *corners, option)
                )
        elif "data-toggle" in attributes:
            spots.append(Spot("toggle", "", "", *corners))
        elif attributes.get("href", "").startswith(("https://", "http://", "mailto:")):
            spots.append(Spot("link", attributes["href"], "", *corners))


def solid_border(area: Area, widths: Sequence[float], colours: Sequence[bytes]) -> bytes:
    """Bare rectangles, which are small and crisp, clockwise from the top. A side with no colour is clear."""
    x, y, w, h = snap(area.x), snap(area.y), area.width, snap(area.height)
    top, right, bottom, left = widths
    rules = (x, y, w, top), (x + w - right, y, right, h), (x, y + h - bottom, w, bottom), (x, y, left, h)
    return b"".join(
        b"\n%s rg %.2f %.2f %.2f %.2f re f" % (colour, *rule)
        for width, colour, rule in zip(widths, colours, rules, strict=True)
        if width and colour
    )


def snap(length: float) -> float:
    """Rounded so that a block comes out the same wherever in a batch it was laid out."""
    return round(length + 1e-6, 2)


def collapsed(margins: Sequence[float]) -> float:
    """The space that adjoining margins leave."""
    return max(0, 0, *margins) + min(0, 0, *margins)


def _box_kind(attributes: Mapping[str, str]) -> BoxKind:
    return next((kind for kind in _MARKED_KINDS if f"data-{kind}" in attributes), "field")


def _edge(flow: Flow, y: float, end: int) -> Iterator[tuple[Flow, float]]:
    """An element, its first (or last) child, that child's first, and so on, each with its top."""
    yield flow, y
    if flow.children and not (child := flow.children[end]).is_table_part:
        yield from _edge(child, y + child.y, end)


def _cuts(flow: Flow, y: float, tallest_whole: float) -> Iterator[float]:
    """The heights at which a page may end."""
    keeping = flow.keeping
    if flow.is_rigid or (keeping.inside and flow.height <= tallest_whole):
        return
    for top in flow.line_tops[keeping.orphans : len(flow.line_tops) - keeping.widows + 1]:
        yield y + top
    for before, after in pairwise(flow.children):
        if before.height and not (before.keeping.after or after.keeping.before):
            yield y + before.y + before.height
    for child in flow.children:
        yield from _cuts(child, y + child.y, tallest_whole)
