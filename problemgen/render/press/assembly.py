"""Stacks ready-made blocks into a PDF, and adds running heads, page numbers, form fields and layers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import BinaryIO
from urllib.parse import quote

from problemgen.questions.paper import IDENTITY_KEY
from problemgen.render.places import BoxPlace, PagePlaces, Places
from problemgen.render.press.blocks import Block, GlyphSet, Page, PdfValue, Spot
from problemgen.render.press.fonts.embedding import embed_fonts
from problemgen.render.press.pagination import Placed, paginate
from problemgen.render.press.passages import Plan, Role
from problemgen.render.press.revealing import Overlay, Revealer
from problemgen.render.press.widgets import Form
from problemgen.render.press.writer import Writer, stream, text_string

_POINTS_PER_PIXEL = 0.75
_MM_PER_PIXEL = 25.4 / 96
# The gap between the text and the running head or foot.
_RUNNING_GAP = 16
# How far a button's ground reaches above and below its line.
_BLEED = 3

# Left, top, right and bottom, in pixels from the page's top left corner.
_Edges = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class PageParts:
    """Everything that pages are made from."""

    page: Page
    glyph_set: GlyphSet
    passage: Callable[[int], list[Block]]
    # Given a document's length, this gives the blocks that number each of its pages.
    page_numbers: Callable[[int], list[list[Block]]]
    field_size: int


def assemble(plans: Sequence[Plan], parts: PageParts, file: BinaryIO) -> list[Places]:
    """With several plans, the file is for printing on both sides: each starts on a fresh leaf."""
    assembly = _Assembly(parts, Writer(file), plans[0].identity if len(plans) == 1 else "")
    places = [assembly.add_document(plan, whole_leaves=len(plans) > 1) for plan in plans]
    assembly.close(plans[0].title)
    return places


class _Assembly:
    def __init__(self, parts: PageParts, writer: Writer, identity: str) -> None:
        self.parts, self.writer, self.identity = parts, writer, identity
        self.tree, self.resources = writer.reserve(), writer.reserve()
        self.pages: list[bytes] = []
        self.form = Form(writer, parts.field_size)
        self.revealer = Revealer(writer, self.form, self.resources)
        self.glyphs: dict[str, set[int]] = {}
        self.objects: dict[str, PdfValue] = {}
        self.attached: dict[str, list[list[Placed]]] = {}

    def add_document(self, plan: Plan, whole_leaves: bool) -> Places:
        page = self.parts.page
        sections = (plan.body[start:end] for start, end in pairwise((0, *plan.breaks, len(plan.body))))
        pages = [placed for section in sections for placed in paginate(self.body(section), page.room)]
        pages += self.attached_pages(plan.attached) if plan.attached else []
        numbers = self.parts.page_numbers(len(pages))
        footer = self.running(self.parts.passage(plan.footer), page.room + _RUNNING_GAP)
        header = self.running(self.parts.passage(plan.header), -_RUNNING_GAP) if len(pages) > 1 else []
        for i, placed in enumerate(pages):
            number = self.running(numbers[i], page.room + _RUNNING_GAP)
            self.add_page([*(header if i else ()), *placed, *footer, *number])
        if whole_leaves and len(pages) % 2:
            self.add_page([])
        return tuple(map(self.places, pages))

    def attached_pages(self, encoded: str) -> list[list[Placed]]:
        """They are copied into the file once, however many documents end with them."""
        from problemgen.render.press.attachments import attach

        if encoded not in self.attached:
            drawings = attach(self.writer, encoded, self.parts.page)
            self.objects |= {name: reference for name, reference, _ in drawings}
            self.attached[encoded] = [[Placed(piece, 0, 1, "")] for *_, piece in drawings]
        return self.attached[encoded]

    def body(self, section: list[tuple[int, Role]]) -> Iterator[tuple[Block, str]]:
        for number, role in section:
            for block in self.parts.passage(number):
                self.use(block)
                yield block, "" if role == "always" else role

    def use(self, block: Block) -> None:
        for font, numbers in block.glyphs.items():
            self.glyphs.setdefault(font, set()).update(numbers)
        self.objects |= block.objects

    def running(self, blocks: list[Block], y: float) -> list[Placed]:
        """Places a running head or foot. A foot starts at y; a head, whose y is negative, ends there."""
        for block in blocks:
            self.use(block)
        (placed,) = paginate(((block, "") for block in blocks), float("inf"))
        if y < 0 and placed:
            y -= placed[-1].y + placed[-1].height
        return [item._replace(y=item.y + y) for item in placed]

    def add_page(self, placed: list[Placed]) -> None:
        page, k = self.parts.page, _POINTS_PER_PIXEL
        reference = self.writer.reserve()
        is_first = not self.pages
        annotations = [self.form.identity(self.identity, reference)] if self.identity and is_first else []
        for layer, run in groupby(placed, lambda item: item.layer):
            items = list(run)
            if layer:
                lay_over = self.revealer.hidden if layer == "hidden" else self.revealer.on_screen
                annotations += lay_over(self.overlay(items, reference))
            for item in items:
                for spot in item.slice.spots:
                    annotations += self.annotations(spot, item, reference)
        content = self.writer.add(stream(self.ink([item for item in placed if not item.layer])))
        self.writer.add(
            b"<</Type/Page/Parent %s/MediaBox[0 0 %.2f %.2f]" % (self.tree, page.width * k, page.height * k)
            + b"/Resources %s/Contents %s" % (self.resources, content)
            + (b"/Annots[%s]>>" % b" ".join(annotations) if annotations else b">>"),
            reference,
        )
        self.pages.append(reference)

    def ink(self, placed: list[Placed]) -> bytes:
        page, k = self.parts.page, _POINTS_PER_PIXEL
        content = [b"%g 0 0 %g %.2f %.2f cm" % (k, -k, page.left * k, (page.height - page.top) * k)]
        for piece, y, scale, *_ in placed:
            content.append(
                b"q %.4g 0 0 %.4g 0 %.2f cm\n%s\nQ" % (scale, scale, y - piece.top * scale, piece.ink)
            )
        return b"\n".join(content)

    def overlay(self, placed: list[Placed], on_page: bytes) -> Overlay:
        page, first, last = self.parts.page, placed[0], placed[-1]
        bleed = _BLEED if first.layer == "screen" else 0
        top, bottom = page.top + first.y - bleed, page.top + last.y + last.height + bleed
        return Overlay(on_page, self.rectangle((0, top, page.width, bottom)), self.ink(placed))

    def edges(self, spot: Spot, item: Placed) -> _Edges:
        scale, x = item.scale, self.parts.page.left
        y = self.parts.page.top + item.y - item.slice.top * scale
        return x + spot.left * scale, y + spot.top * scale, x + spot.right * scale, y + spot.bottom * scale

    def rectangle(self, edges: _Edges) -> bytes:
        (left, top, right, bottom), height, k = edges, self.parts.page.height, _POINTS_PER_PIXEL
        return b"%.2f %.2f %.2f %.2f" % (left * k, (height - bottom) * k, right * k, (height - top) * k)

    def annotations(self, spot: Spot, item: Placed, on_page: bytes) -> list[bytes]:
        if spot.kind not in ("toggle", "link") and not self.identity:
            return []
        place = b"/P %s/Rect[%s]" % (on_page, self.rectangle(self.edges(spot, item)))
        if spot.kind == "toggle":
            return self.revealer.button(place)
        if spot.kind == "link":
            address = text_string(quote(spot.target, safe="%/:?#[]@!$&'()*+,;="))
            link = b"<</Type/Annot/Subtype/Link%s/Border[0 0 0]/A<</S/URI/URI%s>>>>" % (place, address)
            return [self.writer.add(link)]
        return self.form.answer(spot, place, on_page)

    def places(self, placed: list[Placed]) -> PagePlaces:
        page, k = self.parts.page, _MM_PER_PIXEL
        boxes = []
        for item in placed:
            for spot in item.slice.spots:
                if spot.kind not in ("toggle", "link"):
                    left, top, right, bottom = self.edges(spot, item)
                    size = ((right - left) * k, (bottom - top) * k)
                    boxes.append(BoxPlace(spot.target, spot.kind, spot.option, left * k, top * k, *size))
        return PagePlaces(page.width * k, page.height * k, tuple(boxes))

    def close(self, title: str) -> None:
        writer = self.writer
        fonts = writer.add(embed_fonts(writer, self.glyphs, self.parts.glyph_set))
        resources: PdfValue = {"Font": fonts, "XObject": {**self.objects}}
        writer.add(writer.value(resources, fonts), self.resources)
        writer.add(b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self.pages), b" ".join(self.pages)), self.tree)
        catalog = b"/Type/Catalog/Pages %s/Lang(en)/ViewerPreferences<</DisplayDocTitle true>>" % self.tree
        info = b"/Title%s/Producer(problemgen)" % text_string(title)
        if self.identity:
            info += IDENTITY_KEY.encode() + text_string(self.identity)
        catalog += self.revealer.close()
        catalog += self.form.catalog_entry
        writer.close(b"<<%s>>" % catalog, b"<<%s>>" % info)
