"""Paints one laid-out element as a Block. The only module that knows WeasyPrint's box tree.

WeasyPrint would paint a whole page, in layers. Walking the boxes instead gives each line by itself and in
reading order, with the formulas among the words.
"""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import pydyf
from weasyprint.draw import draw_background, draw_replacedbox, draw_table
from weasyprint.draw.border import draw_border
from weasyprint.draw.text import draw_text
from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.pdf.stream import Stream

from problemgen.render.pictures.picture import EM
from problemgen.render.press.blocks import Block, Page, PdfStream, PdfValue
from problemgen.render.press.fonts.glyph_masks import GlyphMask, mask_of
from problemgen.render.press.slicing import Area, Canvas, Flow, Keeping, snap, solid_border

Box = Any

SIDES = ("top", "right", "bottom", "left")
_TABLE_PARTS = (boxes.TableBox, boxes.TableRowGroupBox, boxes.TableRowBox, boxes.TableCellBox)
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
    return _Painter(box, page, fonts).block()


def elements(document: Any) -> tuple[Page, list[Box]]:
    """The page's size and margins, and the box of each child of the body."""
    page = document.pages[0]._page_box
    margins = (getattr(page, f"margin_{side}") for side in SIDES)
    body = page.children[0].children[0]
    return Page(page.margin_width(), 0, *margins), list(body.children)


def colour_operands(colour: Any) -> bytes:
    return b"%.3g %.3g %.3g" % tuple(colour.to("srgb").coordinates)


def border_colours(style: Any) -> tuple[bytes, ...]:
    """Clockwise from the top, and empty for a side that is clear."""
    given = (style[f"border_{side}_color"] for side in SIDES)
    colours = (style["color"] if colour == "currentcolor" else colour for colour in given)
    return tuple(colour_operands(colour) if colour.alpha else b"" for colour in colours)


def keeping_of(style: Any) -> Keeping:
    before, after, inside = (style[f"break_{where}"] == "avoid" for where in ("before", "after", "inside"))
    return Keeping(before, after, inside, style["orphans"], style["widows"])


def _flow(box: Box, parent_top: float) -> Flow:
    top = box.border_box_y()
    flow = Flow(
        keeping_of(box.style), top - parent_top, box.border_height(), box.margin_top, box.margin_bottom
    )
    flow.is_rigid = isinstance(box, boxes.TableRowBox | boxes.FlexBox | boxes.GridBox)
    flow.is_table_part = not isinstance(box, boxes.BlockLevelBox)
    # A table's headings stay with its first row.
    if isinstance(box, boxes.TableRowGroupBox):
        flow.keeping = flow.keeping._replace(after=True)
    children = [child for child in box.children if child.is_in_normal_flow()]
    if children and isinstance(children[0], boxes.LineBox):
        flow.line_tops = [line.position_y - top for line in children]
    elif not isinstance(box, boxes.TableRowBox):
        flow.children = [_flow(child, top) for child in children]
    return flow


class _Painter:
    def __init__(self, box: Box, page: Page, fonts: dict[Any, Any]) -> None:
        self.box, self.page, self.fonts = box, page, fonts
        self.top, self.height = box.border_box_y(), box.border_height()
        self.canvas = Canvas(_flow(box, self.top), page)

    def block(self) -> Block:
        self.visit(self.box)
        return self.canvas.block()

    def area(self, box: Box) -> Area:
        x, y = box.border_box_x() - self.page.left, box.border_box_y() - self.top
        return Area(x, y, box.border_width(), box.border_height())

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
            self.canvas.has_table |= box.element_tag == "table"
            self.canvas.reach(self.area(box).x + box.border_width())
            # Only WeasyPrint knows which of two collapsed borders wins.
            if in_grid := box.style["border_collapse"] == "collapse":
                self.canvas.decorate(self.area(box), self.record(lambda stream: draw_table(stream, box)))
        if not isinstance(box, boxes.LineBox) and not (in_grid and isinstance(box, _TABLE_PARTS)):
            self.canvas.decorate(self.area(box), self.decoration(box))
            if box.element is not None:
                self.canvas.note_spot(self.area(box), box.element.attrib)
        if isinstance(box, boxes.ReplacedBox):
            self.canvas.decorate(self.area(box), self.record(lambda stream: draw_replacedbox(stream, box)))
        for child in box.children:
            self.visit(child, in_grid)

    def text(self, box: Box) -> None:
        baseline = box.position_y + box.baseline - self.top
        self.canvas.reach(box.position_x - self.page.left + box.width)
        # Moved rather than wrapped in a matrix: text is most of a page.
        x, y = snap(box.position_x - self.page.left), snap(baseline)
        box.position_x, box.position_y = x, y - box.baseline
        # The same words in the same style are drawn once.
        drawn = vars(box.style).setdefault("drawn", {})
        words = (box.pango_layout.text, box.pango_layout.justification_spacing)
        if words in drawn:
            before, after, glyphs = drawn[words]
            ink = b"%s%g %g Tm%s" % (before, x, y, after)
            self.canvas.use(glyphs)
        else:
            ink = self.record(lambda stream: draw_text(stream, box, 0, "clip", "none"), moved=True)
            ink = ink.replace(b">0<", b"")
            if plain := _PLAIN_TEXT.fullmatch(ink):
                drawn[words] = (*plain.groups(), _glyphs(ink))
        self.canvas.write(baseline, ink)

    def picture(self, box: Box) -> None:
        scale = box.style["font_size"] / EM
        x, baseline = box.content_box_x() - self.page.left, box.content_box_y() + box.height - self.top
        self.canvas.reach(x + box.width)
        if box.width < (wanted := box.style["width"].value) - 0.1:
            scale *= box.width / wanted
        colour = colour_operands(box.style["color"])
        self.canvas.leave_gap(int(box.element.get("n")), x, baseline, scale, colour)

    def decoration(self, box: Box) -> bytes:
        ink = self.record(lambda stream: draw_background(stream, box.background)) if box.background else b""
        widths = [getattr(box, f"border_{side}_width") for side in SIDES]
        if not any(widths):
            return ink
        styles = {box.style[f"border_{side}_style"] for side, w in zip(SIDES, widths, strict=True) if w}
        if styles != {"solid"} or any(map(any, box.rounded_border_box()[4:])):
            return ink + self.record(lambda stream: draw_border(stream, box))
        return ink + solid_border(self.area(box), widths, border_colours(box.style))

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
        self.canvas.objects[name] = PdfStream(form, ink)
        return b"/%s Do\n" % name.encode()

    def content(self, stream: Any) -> bytes:
        content = b"\n".join(map(_bytes, stream.stream))
        self.canvas.use(_glyphs(content))
        return content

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


def _glyphs(content: bytes) -> dict[str, GlyphMask]:
    glyphs: dict[str, set[int]] = {}
    used: set[int] = set()
    for font, shown in _SHOWN.findall(content):
        if font:
            used = glyphs.setdefault(font.decode(), set())
        used.update(int(number, 16) for number in set(_GLYPH.findall(shown)))
    return {font: mask_of(numbers) for font, numbers in glyphs.items()}


def _bytes(value: Any) -> bytes:
    return value if isinstance(value, bytes) else pydyf.Array([value]).data[1:-1]
