"""Stacks ready-made blocks into a PDF, and adds running heads, page numbers, form fields and layers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO
from urllib.parse import quote

from problemgen.questions.paper import IDENTITY_FIELD, IDENTITY_KEY
from problemgen.render.press.blocks import Block, GlyphSet, Page, PdfStream, PdfValue, Spot
from problemgen.render.press.fonts.embedding import embed_fonts
from problemgen.render.press.pagination import Placed, paginate
from problemgen.render.press.passages import Plan
from problemgen.render.press.writer import Writer, stream, text_string

_POINTS_PER_PIXEL = 0.75
# The gap between the text and the running head or foot.
_RUNNING_GAP = 16
_SCREEN_LAYER = "Screen"
_MULTILINE, _NO_SPELLING = 1 << 12, 1 << 22
# Fields use a font that every viewer has: an embedded one would have to be whole.
_FIELD_FONT = b"/Helv<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
_FIELD_DEFAULTS = b"/DR<</Font<<%s>>>>/DA(/Helv 10 Tf 0 g)" % _FIELD_FONT


@dataclass(frozen=True, slots=True)
class PageParts:
    """Everything that pages are made from."""

    page: Page
    glyph_set: GlyphSet
    passage: Callable[[int], list[Block]]
    # Given a document's length, this gives the blocks that number each of its pages.
    page_numbers: Callable[[int], list[list[Block]]]
    field_size: int


def assemble(plans: Sequence[Plan], parts: PageParts, file: BinaryIO) -> None:
    """With several plans, the file is for printing on both sides: each starts on a fresh leaf."""
    assembly = _Assembly(parts, Writer(file), plans[0].identity if len(plans) == 1 else "")
    for plan in plans:
        assembly.add_document(plan, whole_leaves=len(plans) > 1)
    assembly.close(plans[0].title)


class _Assembly:
    def __init__(self, parts: PageParts, writer: Writer, identity: str) -> None:
        self.parts, self.writer, self.identity = parts, writer, identity
        self.tree, self.resources = writer.reserve(), writer.reserve()
        self.pages: list[bytes] = []
        self.fields: list[bytes] = []
        self.layers: dict[str, bytes] = {}
        self.glyphs: dict[str, set[int]] = {}
        self.objects: dict[str, PdfStream] = {}
        # The hidden layers, in order, that are still waiting for their buttons.
        self.toggled: list[str] = []

    def add_document(self, plan: Plan, whole_leaves: bool) -> None:
        page = self.parts.page
        pages = paginate(self.body(plan), page.room)
        numbers = self.parts.page_numbers(len(pages))
        footer = self.running(self.parts.passage(plan.footer), page.room + _RUNNING_GAP)
        header = self.running(self.parts.passage(plan.header), -_RUNNING_GAP) if len(pages) > 1 else []
        for i, placed in enumerate(pages):
            number = self.running(numbers[i], page.room + _RUNNING_GAP)
            self.add_page([*(header if i else ()), *placed, *footer, *number])
        if whole_leaves and len(pages) % 2:
            self.add_page([])

    def body(self, plan: Plan) -> Iterator[tuple[Block, str]]:
        for number, role in plan.body:
            layer = ""
            if role != "always":
                layer = _SCREEN_LAYER if role == "screen" else f"Solution{len(self.layers)}"
                if layer not in self.layers:
                    self.layers[layer] = self.writer.add(_layer(layer))
                if role == "hidden":
                    self.toggled.append(layer)
            for block in self.parts.passage(number):
                self.use(block)
                yield block, layer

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
        content = [b"%g 0 0 %g %.2f %.2f cm" % (k, -k, page.left * k, (page.height - page.top) * k)]
        annotations = [self.identity_field(reference)] if self.identity and not self.pages else []
        for item in placed:
            piece, scale = item.slice, item.scale
            ink = b"q %.4g 0 0 %.4g 0 %.2f cm\n%s\nQ" % (scale, scale, item.y - piece.top * scale, piece.ink)
            content.append(b"/OC/%s BDC %s EMC" % (item.layer.encode(), ink) if item.layer else ink)
            annotations += [
                found for spot in piece.spots if (found := self.annotation(spot, item, reference))
            ]
        self.writer.add(
            b"<</Type/Page/Parent %s/MediaBox[0 0 %.2f %.2f]" % (self.tree, page.width * k, page.height * k)
            + b"/Resources %s/Contents %s" % (self.resources, self.writer.add(stream(b"\n".join(content))))
            + (b"/Annots[%s]>>" % b" ".join(annotations) if annotations else b">>"),
            reference,
        )
        self.pages.append(reference)

    def annotation(self, spot: Spot, item: Placed, on_page: bytes) -> bytes | None:
        page = self.parts.page
        left, right = (page.left + x * item.scale for x in (spot.left, spot.right))
        bottom, top = (
            page.height - page.top - item.y - (y - item.slice.top) * item.scale
            for y in (spot.bottom, spot.top)
        )
        corners = b" ".join(b"%.2f" % (length * _POINTS_PER_PIXEL) for length in (left, bottom, right, top))
        common = b"/Type/Annot/P %s/Rect[%s]" % (on_page, corners)
        if spot.kind == "toggle":
            action = b"/S/SetOCGState/State[/Toggle %s]" % self.layers[self.toggled.pop(0)]
        elif spot.kind == "link":
            action = b"/S/URI/URI%s" % text_string(quote(spot.target, safe="%/:?#[]@!$&'()*+,;="))
        else:
            return self.answer_field(spot, common) if self.identity else None
        return self.writer.add(b"<<%s/Subtype/Link/Border[0 0 0]/A<<%s>>>>" % (common, action))

    def answer_field(self, spot: Spot, common: bytes) -> bytes:
        flags = _MULTILINE if spot.kind == "multiline" else _NO_SPELLING
        return self.field(spot.target, b"%s/F 4/Ff %d/TU%s/V()" % (common, flags, text_string(spot.label)))

    def identity_field(self, on_page: bytes) -> bytes:
        hidden_read_only = b"/Type/Annot/P %s/Rect[0 0 1 1]/F 2/Ff 1" % on_page
        value = text_string(self.identity)
        # The default too, so that "Clear form" keeps it.
        return self.field(IDENTITY_FIELD, b"%s/V%s/DV%s" % (hidden_read_only, value, value))

    def field(self, name: str, entries: bytes) -> bytes:
        look = b"/DA(/Helv %d Tf 0 0 .45 rg)" % self.parts.field_size
        self.fields.append(
            self.writer.add(b"<</Subtype/Widget/FT/Tx/T%s%s%s>>" % (text_string(name), look, entries))
        )
        return self.fields[-1]

    def close(self, title: str) -> None:
        writer = self.writer
        fonts = writer.add(embed_fonts(writer, self.glyphs, self.parts.glyph_set))
        resources: PdfValue = {"Font": fonts, "XObject": {**self.objects}, "Properties": {**self.layers}}
        writer.add(writer.value(resources, fonts), self.resources)
        writer.add(b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self.pages), b" ".join(self.pages)), self.tree)
        catalog = b"/Type/Catalog/Pages %s/Lang(en)/ViewerPreferences<</DisplayDocTitle true>>" % self.tree
        info = b"/Title%s/Producer(problemgen)" % text_string(title)
        if self.identity:
            catalog += b"/AcroForm<</Fields[%s]%s>>" % (b" ".join(self.fields), _FIELD_DEFAULTS)
            info += IDENTITY_KEY.encode() + text_string(self.identity)
        if self.layers:
            catalog += _layer_settings(self.layers)
        writer.close(b"<<%s>>" % catalog, b"<<%s>>" % info)


def _layer(name: str) -> bytes:
    # No view state: with one, PDFium shows a layer that is switched off.
    shown = "Buttons" if name == _SCREEN_LAYER else name.replace("Solution", "Solution ")
    return b"<</Type/OCG/Name%s/Usage<</Print<</PrintState/OFF>>>>>>" % text_string(shown)


def _layer_settings(layers: dict[str, bytes]) -> bytes:
    every = b" ".join(layers.values())
    hidden = b" ".join(layer for name, layer in layers.items() if name != _SCREEN_LAYER)
    never_printed = b"/AS[<</Event/Print/OCGs[%s]/Category[/Print]>>]" % every
    return b"/OCProperties<</OCGs[%s]/D<</OFF[%s]/Order[%s]%s>>>>" % (every, hidden, every, never_printed)
