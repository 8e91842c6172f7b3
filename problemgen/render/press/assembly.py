"""Stacks ready-made blocks into a PDF, and adds running heads, page numbers, form fields and layers."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise
from typing import BinaryIO
from urllib.parse import quote

from problemgen.questions.companion import Companion
from problemgen.questions.paper import DRAWING_KEY, IDENTITY_KEY
from problemgen.render.places import BoxPlace, PackedPlaces, PagePlaces, Places
from problemgen.render.press.blocks import Block, GlyphSet, LaidPortion, Layered, Page, PdfValue, Spot
from problemgen.render.press.embedded_images import embed_image
from problemgen.render.press.embedded_tables import embed_tables
from problemgen.render.press.fonts.embedding import embed_fonts
from problemgen.render.press.fonts.glyph_masks import GlyphMask, add_masks
from problemgen.render.press.pagination import Placed, paginate
from problemgen.render.press.planning import Plan
from problemgen.render.press.revealing import Overlay, Revealer
from problemgen.render.press.stamping import Stamper, between_corners, clear_of_corners
from problemgen.render.press.widgets import Form
from problemgen.render.press.writer import Writer, stream, text_string
from problemgen.scans.page_codes import PageCode
from problemgen.support.translation import Language

_POINTS_PER_PIXEL = 0.75
_MM_PER_PIXEL = 25.4 / 96
# The gap between the text and the running head or foot.
_RUNNING_GAP = 16
# A page's typed code is a little smaller than what is typed into its fields.
_CODE_PIXELS_PER_POINT = 1.17
# How far a button's ground reaches above and below its line.
_BLEED = 3

# Left, top, right and bottom, in pixels from the page's top left corner.
_Edges = tuple[float, float, float, float]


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


def assemble(
    plans: Sequence[Plan], parts: PageParts, file: BinaryIO, with_places: bool = False
) -> PackedPlaces:
    """Several plans, or a stamped one that is not fillable, are for printing: each takes whole leaves."""
    identity = plans[0].identity if len(plans) == 1 else ""
    is_stamped = any(plan.stamp for plan in plans)
    if is_stamped:
        parts = replace(parts, page=clear_of_corners(parts.page))
    assembly = _Assembly(parts, Writer(file), identity, is_stamped)
    whole_leaves = len(plans) > 1 or (is_stamped and not identity)
    places = PackedPlaces()
    for plan in plans:
        if placed := assembly.add_document(plan, whole_leaves, with_places):
            places.append(placed)
    assembly.close(plans[0].title, plans[0].data_files if len(plans) == 1 else ())
    return places


def _code(plan: Plan, fingerprint: str, number: int) -> PageCode | None:
    if not plan.stamp:
        return None
    return PageCode(
        plan.stamp.assignment, dict(plan.stamp.earlier).get(fingerprint, plan.stamp.fresh), number
    )


class _Assembly:
    def __init__(self, parts: PageParts, writer: Writer, identity: str, is_stamped: bool) -> None:
        self.parts, self.writer, self.identity = parts, writer, identity
        self.tree, self.resources = writer.reserve(), writer.reserve()
        self.pages: list[bytes] = []
        self.form = Form(writer, parts.field_size)
        self.revealer = Revealer(writer, self.form, self.resources, parts.language)
        self.glyphs: dict[str, GlyphMask] = {}
        self.objects: dict[str, PdfValue] = {}
        self.attached: dict[str, list[list[Placed]]] = {}
        self.code_size = _CODE_PIXELS_PER_POINT * parts.field_size
        self.stamper: Stamper | None = None
        if is_stamped:
            self.stamper = Stamper(parts.page, parts.code_alphabet(), parts.glyph_set, self.code_size)

    def add_document(self, plan: Plan, whole_leaves: bool, with_places: bool) -> Places:
        page = self.parts.page
        sections = (plan.body[start:end] for start, end in pairwise((0, *plan.breaks, len(plan.body))))
        pages = [placed for section in sections for placed in paginate(self.blocks(section, plan), page.room)]
        pages += self.attached_pages(plan.attached) if plan.attached else []
        numbers = self.parts.page_numbers(len(pages))
        for block, _ in chain(*numbers):
            self.use(block)
        foot = page.room + _RUNNING_GAP
        # The page's code takes the footer's first line.
        footer = self.running(self.blocks([plan.footer], plan), foot + (self.code_size if plan.stamp else 0))
        header = self.running(self.blocks([plan.header], plan), -_RUNNING_GAP) if len(pages) > 1 else []
        sides = [
            [*(header if i else ()), *placed, *footer, *self.running(numbers[i], foot)]
            for i, placed in enumerate(pages)
        ]
        fingerprint = self.fingerprint(sides) if plan.stamp and (with_places or plan.stamp.earlier) else ""
        codes = [_code(plan, fingerprint, number) for number in range(1, len(sides) + 2)]
        for side, code in zip(sides, codes, strict=False):
            self.add_page(side, code)
        if whole_leaves and len(sides) % 2:
            self.add_page([], codes[-1])
        if not with_places:
            return ()
        return tuple(
            self.places(placed)._replace(code=code, fingerprint=fingerprint)
            for placed, code in zip(pages, codes, strict=False)
        )

    def fingerprint(self, sides: list[list[Placed]]) -> str:
        digest = hashlib.sha256(repr(self.parts.page).encode())
        for side in sides:
            digest.update(self.ink(side))
            digest.update(repr([spot for item in side for spot in item.slice.spots]).encode())
        return digest.hexdigest()[:24]

    def stamp(self, code: PageCode | None) -> bytes:
        if not (code and self.stamper):
            return b""
        for font, number in self.stamper.glyphs(code):
            self.glyphs[font] = self.glyphs.get(font, 0) | 1 << number
        page = self.parts.page
        ink = self.stamper.ink(code, page.height - page.bottom + _RUNNING_GAP)
        return b"\n1 0 0 1 %.2f %.2f cm\n%s" % (-page.left, -page.top, ink)

    def attached_pages(self, encoded: str) -> list[list[Placed]]:
        """They are copied into the file once, however many documents end with them."""
        from problemgen.render.press.attachments import attach

        if encoded not in self.attached:
            drawings = attach(self.writer, encoded, self.parts.page)
            self.objects |= {name: reference for name, reference, _ in drawings}
            self.attached[encoded] = [[Placed(piece, 0, 1, "")] for *_, piece in drawings]
        return self.attached[encoded]

    def blocks(self, portions: list[int], plan: Plan) -> Iterator[Layered]:
        for number in portions:
            for entry in self.parts.portion(number):
                if not isinstance(entry, str):
                    self.use(entry[0])
                    yield entry
                else:
                    yield from self.blocks([plan.marked[entry]], plan)

    def use(self, block: Block) -> None:
        add_masks(self.glyphs, block.glyphs)
        self.objects |= block.objects
        for name in sorted(block.images.difference(self.objects)) if block.images else ():
            self.objects[name] = embed_image(self.writer, self.parts.glyph_set.images[name])

    def running(self, blocks: Iterable[Layered], y: float) -> list[Placed]:
        """Places a running head or foot. A foot starts at y; a head, whose y is negative, ends there."""
        (placed,) = paginate(blocks, float("inf"))
        if self.stamper:
            x, scale = between_corners(self.parts.page)
            placed = [item._replace(x=x, y=item.y * scale, scale=item.scale * scale) for item in placed]
        if y < 0 and placed:
            y -= placed[-1].y + placed[-1].height
        return [item._replace(y=item.y + y) for item in placed]

    def add_page(self, placed: list[Placed], code: PageCode | None) -> None:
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
        printed = self.ink([item for item in placed if not item.layer])
        drawing = printed + self.stamp(code)
        content = self.writer.add(stream(drawing))
        self.writer.add(
            b"<</Type/Page/Parent %s/MediaBox[0 0 %.2f %.2f]" % (self.tree, page.width * k, page.height * k)
            + b"/Resources %s/Contents %s" % (self.resources, content)
            + (b"%s(%d)" % (DRAWING_KEY.encode(), zlib.crc32(drawing)) if self.identity else b"")
            + (b"/Annots[%s]>>" % b" ".join(annotations) if annotations else b">>"),
            reference,
        )
        self.pages.append(reference)

    def ink(self, placed: list[Placed]) -> bytes:
        page, k = self.parts.page, _POINTS_PER_PIXEL
        content = [b"%g 0 0 %g %.2f %.2f cm" % (k, -k, page.left * k, (page.height - page.top) * k)]
        for piece, y, scale, *_, x in placed:
            content.append(
                b"q %.4g 0 0 %.4g %.4g %.2f cm\n%s\nQ" % (scale, scale, x, y - piece.top * scale, piece.ink)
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

    def close(self, title: str, data_files: Sequence[Companion]) -> None:
        writer = self.writer
        fonts = writer.add(embed_fonts(writer, self.glyphs, self.parts.glyph_set))
        resources: PdfValue = {"Font": fonts, "XObject": {**self.objects}}
        writer.add(writer.value(resources, fonts), self.resources)
        writer.add(b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self.pages), b" ".join(self.pages)), self.tree)
        catalog = b"/Type/Catalog/Pages %s/Lang(%s)" % (self.tree, self.parts.language.code.encode())
        catalog += b"/ViewerPreferences<</DisplayDocTitle true>>"
        info = b"/Title%s/Producer(problemgen)" % text_string(title)
        if self.identity:
            info += IDENTITY_KEY.encode() + text_string(self.identity)
        catalog += embed_tables(writer, data_files)
        catalog += self.revealer.close()
        catalog += self.form.catalog_entry
        writer.close(b"<<%s>>" % catalog, b"<<%s>>" % info)
