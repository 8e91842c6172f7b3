"""Paints one laid-out element as a Block. The only module that knows WeasyPrint's box tree.

WeasyPrint would paint a whole page, in layers. Walking the boxes instead gives each line by itself and in
reading order, with the formulas among the words.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import pairwise
from typing import Any

import pydyf
from weasyprint.draw import draw_background, draw_replacedbox, draw_table
from weasyprint.draw.border import draw_border
from weasyprint.draw.text import draw_text
from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.pdf.stream import Stream

from problemgen.render.pictures.picture import EM
from problemgen.render.places import BoxKind
from problemgen.render.press.blocks import Block, Page, PdfStream, PdfValue, Slice, Spot
from problemgen.render.press.ink import GAP

Box = Any

_SIDES = ("top", "right", "bottom", "left")
_TABLE_PARTS = (boxes.TableBox, boxes.TableRowGroupBox, boxes.TableRowBox, boxes.TableCellBox)
_MARKED_KINDS: tuple[BoxKind, ...] = ("multiline", "tick", "area")
# What asks not to be split is split all the same when it is taller than this share of a page.
_TALLEST_WHOLE = 0.85
_SHOWN = re.compile(rb"/([A-Z]{6}) [\d.]+ Tf|\[([^\]]*)\] TJ")
_GLYPH = re.compile(rb"[0-9a-f]{4}(?=(?:[0-9a-f]{4})*>)")
# Words with no underline or transparency, and what stands before and after their position.
_PLAIN_TEXT = re.compile(rb"([\d. ]+ rg\nBT\n1 0 0 -1 )\S+ \S+ Tm(.*\nET)", re.DOTALL)
_RESOURCES = ("ExtGState", "XObject", "Pattern", "Shading", "ColorSpace")


class _Recorder(Stream):  # type: ignore[misc]
    def set_alpha(self, alpha: float, stroke: bool = False, fill: bool | None = None) -> None:
        # Opaque is the default, and saying so would need a resource on every page.
        if alpha != 1 or self._resources["ExtGState"]:
            super().set_alpha(alpha, stroke, fill)


def paint(box: Box, page: Page, fonts: dict[Any, Any]) -> Block:
    """The ink marks each gap's place, for `fill_gaps`. WeasyPrint adds the fonts it meets to `fonts`."""
    return _Canvas(box, page, fonts).block()


def elements(document: Any) -> tuple[Page, list[Box]]:
    """The page's size and margins, and the box of each child of the body."""
    page = document.pages[0]._page_box
    margins = (getattr(page, f"margin_{side}") for side in _SIDES)
    body = page.children[0].children[0]
    return Page(page.margin_width(), 0, *margins), list(body.children)


class _Canvas:
    def __init__(self, box: Box, page: Page, fonts: dict[Any, Any]) -> None:
        self.box, self.page, self.fonts = box, page, fonts
        self.top, self.height = box.border_box_y(), box.border_height()
        self.right = page.width - page.right
        self.cuts = sorted(set(_cuts(box, page.room * _TALLEST_WHOLE)))
        self.inks: list[list[bytes]] = [[] for _ in range(len(self.cuts) + 1)]
        self.spots: list[list[Spot]] = [[] for _ in self.inks]
        self.glyphs: dict[str, set[int]] = {}
        self.objects: dict[str, PdfStream] = {}
        self.has_table = False

    def block(self) -> Block:
        self.visit(self.box)
        edges = pairwise([self.top, *self.cuts, self.top + self.height])
        slices = tuple(
            Slice(_snap(top - self.top), _snap(bottom - top), b"\n".join(ink), tuple(spots))
            for (top, bottom), ink, spots in zip(edges, self.inks, self.spots, strict=True)
        )
        first, last = list(_edge(self.box, 0)), list(_edge(self.box, -1))
        bottom = self.top + self.height
        line_width = self.page.width - self.page.right - self.page.left
        return Block(
            slices,
            margin_top=_collapsed([box.margin_top for box in first if box.border_box_y() < self.top + 0.01]),
            margin_bottom=_collapsed([box.margin_bottom for box in last if _bottom(box) > bottom - 0.01]),
            keep_with_previous=any(box.style["break_before"] == "avoid" for box in first),
            keep_with_next=any(box.style["break_after"] == "avoid" for box in last),
            scale=min(1, line_width / (self.right - self.page.left)),
            glyphs={font: frozenset(numbers) for font, numbers in self.glyphs.items()},
            objects=self.objects,
            has_table=self.has_table,
        )

    def visit(self, box: Box, in_grid: bool = False) -> None:
        if isinstance(box, AbsolutePlaceholder):
            box = box._box
        if isinstance(box, boxes.TextBox):
            if box.text.strip():
                self.text(box)
            return
        if box.element_tag == "x-picture":
            self.picture(box)
            return
        if isinstance(box, boxes.TableBox):
            self.has_table |= box.element_tag == "table"
            self.extend_right(box.border_box_x() + box.border_width())
            # Only WeasyPrint knows which of two collapsed borders wins.
            if in_grid := box.style["border_collapse"] == "collapse":
                self.decorate(box, self.record(lambda stream: draw_table(stream, box)))
        if not isinstance(box, boxes.LineBox) and not (in_grid and isinstance(box, _TABLE_PARTS)):
            self.decorate(box, self.decoration(box))
            self.note_spot(box)
        if isinstance(box, boxes.ReplacedBox):
            self.decorate(box, self.record(lambda stream: draw_replacedbox(stream, box)))
        for child in box.children:
            self.visit(child, in_grid)

    def extend_right(self, right: float) -> None:
        if right > self.right + 1:
            self.right = right

    def text(self, box: Box) -> None:
        baseline = box.position_y + box.baseline
        self.extend_right(box.position_x + box.width)
        # Moved rather than wrapped in a matrix: text is most of a page.
        x, y = _snap(box.position_x - self.page.left), _snap(baseline - self.top)
        box.position_x, box.position_y = x, y - box.baseline
        # The same words in the same style are drawn once.
        drawn = vars(box.style).setdefault("drawn", {})
        words = (box.pango_layout.text, box.pango_layout.justification_spacing)
        if words in drawn:
            before, after, glyphs = drawn[words]
            ink = b"%s%g %g Tm%s" % (before, x, y, after)
            self.use(glyphs)
        else:
            ink = self.record(lambda stream: draw_text(stream, box, 0, "clip", "none"), moved=True)
            ink = ink.replace(b">0<", b"")
            if plain := _PLAIN_TEXT.fullmatch(ink):
                drawn[words] = (*plain.groups(), _glyphs(ink))
        self.inks[bisect_right(self.cuts, baseline - 1)].append(ink)

    def picture(self, box: Box) -> None:
        scale = box.style["font_size"] / EM
        ink = GAP % int(box.element.get("n"))
        x, baseline = box.content_box_x(), box.content_box_y() + box.height
        self.extend_right(x + box.width)
        if box.width < (wanted := box.style["width"].value) - 0.1:
            scale *= box.width / wanted
        colour = _colour(box.style["color"])
        place = b"%.6f 0 0 %.6f %.2f %.2f" % (scale, -scale, x - self.page.left, _snap(baseline - self.top))
        self.inks[bisect_right(self.cuts, baseline - 1)].append(b"q %s rg %s cm %s Q" % (colour, place, ink))

    def decoration(self, box: Box) -> bytes:
        ink = self.record(lambda stream: draw_background(stream, box.background)) if box.background else b""
        widths = [getattr(box, f"border_{side}_width") for side in _SIDES]
        if not any(widths):
            return ink
        styles = {box.style[f"border_{side}_style"] for side, w in zip(_SIDES, widths, strict=True) if w}
        if styles != {"solid"} or any(map(any, box.rounded_border_box()[4:])):
            return ink + self.record(lambda stream: draw_border(stream, box))
        # Plain rules as bare rectangles: a fifth of the size, and crisp.
        x, y = box.border_box_x() - self.page.left, _snap(box.border_box_y() - self.top)
        w, h = box.border_width(), _snap(box.border_height())
        top, right, bottom, left = widths
        rules = (x, y, w, top), (x + w - right, y, right, h), (x, y + h - bottom, w, bottom), (x, y, left, h)
        for side, width, rule in zip(_SIDES, widths, rules, strict=True):
            colour = box.style[f"border_{side}_color"]
            colour = box.style["color"] if colour == "currentcolor" else colour
            if width and colour.alpha:
                ink += b"\n%s rg %.2f %.2f %.2f %.2f re f" % (_colour(colour), *rule)
        return ink

    def decorate(self, box: Box, ink: bytes) -> None:
        """A background or border goes in every slice that it crosses, each showing its own band."""
        if not ink:
            return
        first = bisect_right(self.cuts, box.border_box_y() + 0.01)
        last = max(first, bisect_right(self.cuts, _bottom(box) - 0.01))
        if first == last:
            self.inks[first].append(ink)
            return
        edges = [self.top, *self.cuts, self.top + self.height]
        for i in range(first, last + 1):
            band = (_snap(edges[i] - self.top), self.page.width * 8, _snap(edges[i + 1] - edges[i]))
            self.inks[i].append(b"q -99 %.2f %.0f %.2f re W n %s Q" % (*band, ink))

    def note_spot(self, box: Box) -> None:
        attributes = box.element.attrib if box.element is not None else {}
        x, y = box.border_box_x() - self.page.left, _snap(box.border_box_y() - self.top)
        corners = (x, y, x + box.border_width(), y + _snap(box.border_height()))
        spots = self.spots[bisect_right(self.cuts, self.top + y + box.border_height() / 2)]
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

    def record(self, draw: Callable[[Any], None], moved: bool = False) -> bytes:
        """The ink that a WeasyPrint function draws. `moved` says that the box is placed in its block."""
        resources: dict[str, Any] = {kind: {} for kind in _RESOURCES}
        images: dict[str, Any] = {}
        area = (0, self.top, self.page.width, self.height)
        stream = _Recorder(self.fonts, area, resources, images, None, {}, None)
        draw(stream)
        ink = self.content(stream)
        if ink and not moved:
            ink = b"q 1 0 0 1 %.2f %.2f cm %s Q" % (-self.page.left, -self.top, ink)
        if not any(resources.values()):
            return ink
        # Images, gradients and transparency keep their own resources, in an object of their own.
        size = b"[-99 -99 %.0f %.0f]" % (self.page.width * 8, self.height + 99)
        form = {"Subtype": b"/Form", "BBox": size, "Resources": self.resources(resources, images)}
        name = "X" + sha256(repr((form, ink)).encode()).hexdigest()[:16]
        self.objects[name] = PdfStream(form, ink)
        return b"/%s Do\n" % name.encode()

    def content(self, stream: Any) -> bytes:
        content = b"\n".join(map(_bytes, stream.stream))
        self.use(_glyphs(content))
        return content

    def use(self, glyphs: dict[str, set[int]]) -> None:
        for font, numbers in glyphs.items():
            self.glyphs.setdefault(font, set()).update(numbers)

    def resources(self, resources: dict[str, Any], images: dict[str, Any]) -> PdfValue:
        for name in resources["XObject"].keys() & images.keys():
            resources["XObject"][name] = images[name]["image"].get_x_object(True, 1)
        return {kind: self.pdf_value(resources[kind], images) for kind in _RESOURCES} | {"Font": b"FONTS"}

    def pdf_value(self, value: Any, images: dict[str, Any]) -> PdfValue:
        if isinstance(value, pydyf.Stream):
            entries = {
                key: self.pdf_value(entry, images) for key, entry in value.extra.items() if key != "Resources"
            }
            if "Resources" in value.extra:
                entries["Resources"] = self.resources(value.extra["Resources"], images)
            is_image = entries.get("Subtype") == b"/Image"
            return PdfStream(
                entries, b"".join(map(_bytes, value.stream)) if is_image else self.content(value)
            )
        if isinstance(value, dict):
            return {key: self.pdf_value(entry, images) for key, entry in value.items()}
        return (
            [self.pdf_value(entry, images) for entry in value] if isinstance(value, list) else _bytes(value)
        )


def _box_kind(attributes: dict[str, str]) -> BoxKind:
    return next((kind for kind in _MARKED_KINDS if f"data-{kind}" in attributes), "field")


def _glyphs(content: bytes) -> dict[str, set[int]]:
    glyphs: dict[str, set[int]] = {}
    used: set[int] = set()
    for font, shown in _SHOWN.findall(content):
        if font:
            used = glyphs.setdefault(font.decode(), set())
        used.update(int(number, 16) for number in set(_GLYPH.findall(shown)))
    return glyphs


def _bytes(value: Any) -> bytes:
    return value if isinstance(value, bytes) else pydyf.Array([value]).data[1:-1]


def _snap(length: float) -> float:
    """Rounded so that a block comes out the same wherever in a batch it was laid out."""
    return round(length + 1e-6, 2)


def _colour(colour: Any) -> bytes:
    return b"%.3g %.3g %.3g" % tuple(colour.to("srgb").coordinates)


def _bottom(box: Box) -> float:
    return float(box.border_box_y() + box.border_height())


def _collapsed(margins: list[float]) -> float:
    return max(0, *margins) + min(0, *margins)


def _in_flow(box: Box) -> list[Box]:
    return [child for child in box.children if child.is_in_normal_flow()]


def _edge(box: Box, end: int) -> Iterator[Box]:
    """A box, its first (or last) child, that child's first, and so on down to the lines."""
    yield box
    if (children := _in_flow(box)) and isinstance(children[end], boxes.BlockLevelBox):
        yield from _edge(children[end], end)


def _cuts(box: Box, tallest_whole: float) -> Iterator[float]:
    """The heights at which a page may end."""
    children = _in_flow(box)
    if not children or isinstance(box, boxes.TableRowBox | boxes.FlexBox | boxes.GridBox):
        return
    if box.style["break_inside"] == "avoid" and box.border_height() <= tallest_whole:
        return
    if isinstance(children[0], boxes.LineBox):
        for line in children[box.style["orphans"] : len(children) - box.style["widows"] + 1]:
            yield line.position_y
        return
    for before, after in pairwise(children):
        is_allowed = "avoid" not in (before.style["break_after"], after.style["break_before"])
        # A table's headings stay with its first row.
        if is_allowed and not isinstance(before, boxes.TableRowGroupBox) and before.border_height():
            yield _bottom(before)
    for child in children:
        yield from _cuts(child, tallest_whole)
