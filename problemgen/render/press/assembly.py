"""Writes composed pages into a PDF, with their fonts, pictures, form fields and layers."""

from collections.abc import Sequence
from itertools import groupby
from typing import BinaryIO
from urllib.parse import quote

from problemgen.questions.paper import DRAWING_KEY, IDENTITY_KEY
from problemgen.render.press.blocks import Block, PdfValue, Spot
from problemgen.render.press.composing import POINTS_PER_PIXEL, Composed, Composer, Edges, PageParts, Side
from problemgen.render.press.embedded_images import embed_image
from problemgen.render.press.embedded_tables import embed_tables
from problemgen.render.press.fonts.embedding import embed_fonts
from problemgen.render.press.fonts.glyph_masks import GlyphMask, add_masks
from problemgen.render.press.pagination import Placed
from problemgen.render.press.planning import Plan
from problemgen.render.press.revealing import Overlay, Revealer
from problemgen.render.press.widgets import Form
from problemgen.render.press.writer import Writer, text_string

# How far a button's ground reaches above and below its line.
_BLEED = 3


def assemble(plan: Plan, parts: PageParts, file: BinaryIO, ready: Composed | None = None) -> None:
    """A file of one document."""
    assembly = Assembly([plan], parts, file)
    assembly.add_document(plan, ready=ready)
    assembly.close()


class Assembly:
    """One file. Several plans, or a stamped one that is not fillable, are for printing, on whole leaves."""

    def __init__(self, plans: Sequence[Plan], parts: PageParts, file: BinaryIO) -> None:
        self.parts, self.writer = parts, Writer(file)
        self.title = plans[0].title
        self.identity = plans[0].identity if len(plans) == 1 else ""
        self.data_files = plans[0].data_files if len(plans) == 1 else ()
        is_stamped = any(plan.stamp for plan in plans)
        self.whole_leaves = len(plans) > 1 or (is_stamped and not self.identity)
        self.composer = Composer(parts, is_stamped)
        self.page = self.composer.page
        self.tree, self.resources = self.writer.reserve(), self.writer.reserve()
        self.pages: list[bytes] = []
        self.form = Form(self.writer, parts.field_size)
        self.revealer = Revealer(self.writer, self.form, self.resources, parts.language)
        self.glyphs: dict[str, GlyphMask] = {}
        self.objects: dict[str, PdfValue] = {}
        self.attached: dict[str, list[list[Placed]]] = {}

    def add_document(self, plan: Plan, with_places: bool = False, ready: Composed | None = None) -> Composed:
        """`ready` is the same pages, as a file on whole leaves has composed them."""
        attached = self.attached_pages(plan.attached) if plan.attached else []
        composed = ready or self.composer.compose(plan, attached, self.whole_leaves, with_places)
        for block in composed.blocks:
            self.use(block)
        for side in composed.sides:
            self.add_page(side)
        if composed.back and self.whole_leaves:
            self.add_page(composed.back)
        return composed

    def attached_pages(self, encoded: str) -> list[list[Placed]]:
        """They are copied into the file once, however many documents end with them."""
        from problemgen.render.press.attachments import attach

        if encoded not in self.attached:
            drawings = attach(self.writer, encoded, self.page)
            self.objects |= {name: reference for name, reference, _ in drawings}
            self.attached[encoded] = [[Placed(piece, 0, 1, "")] for *_, piece in drawings]
        return self.attached[encoded]

    def use(self, block: Block) -> None:
        add_masks(self.glyphs, block.glyphs)
        self.objects |= block.objects
        for name in sorted(block.images.difference(self.objects)) if block.images else ():
            self.objects[name] = embed_image(self.writer, self.parts.glyph_set.images[name])

    def add_page(self, side: Side) -> None:
        page, k = self.page, POINTS_PER_PIXEL
        reference = self.writer.reserve()
        is_first = not self.pages
        annotations = [self.form.identity(self.identity, reference)] if self.identity and is_first else []
        for layer, run in groupby(side.placed, lambda item: item.layer):
            items = list(run)
            if layer:
                lay_over = self.revealer.hidden if layer == "hidden" else self.revealer.on_screen
                annotations += lay_over(self.overlay(items, reference))
            for item in items:
                for spot in item.slice.spots:
                    annotations += self.annotations(spot, item, reference)
        for font, number in side.code_glyphs:
            self.glyphs[font] = self.glyphs.get(font, 0) | 1 << number
        content = self.writer.add(side.content)
        self.writer.add(
            b"<</Type/Page/Parent %s/MediaBox[0 0 %.2f %.2f]" % (self.tree, page.width * k, page.height * k)
            + b"/Resources %s/Contents %s" % (self.resources, content)
            + (b"%s(%d)" % (DRAWING_KEY.encode(), side.checksum) if self.identity else b"")
            + (b"/Annots[%s]>>" % b" ".join(annotations) if annotations else b">>"),
            reference,
        )
        self.pages.append(reference)

    def overlay(self, placed: list[Placed], on_page: bytes) -> Overlay:
        page, first, last = self.page, placed[0], placed[-1]
        bleed = _BLEED if first.layer == "screen" else 0
        top, bottom = page.top + first.y - bleed, page.top + last.y + last.height + bleed
        return Overlay(on_page, self.rectangle((0, top, page.width, bottom)), self.composer.ink(placed))

    def rectangle(self, edges: Edges) -> bytes:
        (left, top, right, bottom), height, k = edges, self.page.height, POINTS_PER_PIXEL
        return b"%.2f %.2f %.2f %.2f" % (left * k, (height - bottom) * k, right * k, (height - top) * k)

    def annotations(self, spot: Spot, item: Placed, on_page: bytes) -> list[bytes]:
        if spot.kind not in ("toggle", "link") and not self.identity:
            return []
        place = b"/P %s/Rect[%s]" % (on_page, self.rectangle(self.composer.edges(spot, item)))
        if spot.kind == "toggle":
            return self.revealer.button(place)
        if spot.kind == "link":
            address = text_string(quote(spot.target, safe="%/:?#[]@!$&'()*+,;="))
            link = b"<</Type/Annot/Subtype/Link%s/Border[0 0 0]/A<</S/URI/URI%s>>>>" % (place, address)
            return [self.writer.add(link)]
        return self.form.answer(spot, place, on_page)

    def close(self) -> None:
        writer = self.writer
        fonts = writer.add(embed_fonts(writer, self.glyphs, self.parts.glyph_set))
        resources: PdfValue = {"Font": fonts, "XObject": {**self.objects}}
        writer.add(writer.value(resources, fonts), self.resources)
        writer.add(b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self.pages), b" ".join(self.pages)), self.tree)
        catalog = b"/Type/Catalog/Pages %s/Lang(%s)" % (self.tree, self.parts.language.code.encode())
        catalog += b"/ViewerPreferences<</DisplayDocTitle true>>"
        info = b"/Title%s/Producer(problemgen)" % text_string(self.title)
        if self.identity:
            info += IDENTITY_KEY.encode() + text_string(self.identity)
        catalog += embed_tables(writer, self.data_files)
        catalog += self.revealer.close()
        catalog += self.form.catalog_entry
        writer.close(b"<<%s>>" % catalog, b"<<%s>>" % info)
