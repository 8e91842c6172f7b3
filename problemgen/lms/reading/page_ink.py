"""Ink that a tablet's app has made part of a PDF's pages, where no annotation tells of it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import cast

import pypdfium2
from pikepdf import Page, Stream
from PIL import Image, ImageChops, ImageFilter

from problemgen.lms.exchange import CleanPage
from problemgen.questions.paper import DRAWING_KEY
from problemgen.support.pdfium_lock import PDFIUM_LOCK

# Left, bottom, right and top, in points.
Box = tuple[float, float, float, float]

_PAGE_PIXELS = 1000
# A box's own outline lies within this many points of its edge.
_OUTLINE = 2.5
# By how many grey levels a thin, pale stroke differs from the paper.
_CONTRAST = 40
_PAPER = 255
# A longer drawing is not unpacked, and its page is looked at instead.
_DRAWING_BYTES = 4_000_000


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and one[2] > other[0] and one[1] < other[3] and one[3] > other[1]


def is_as_issued(page: Page) -> bool:
    """A page that fails this may only have been rewritten by a viewer, or made by release 0.1.0."""
    drawing = page.obj.get("/Contents")
    if not isinstance(drawing, Stream):
        return False
    try:
        unpacked = zlib.decompressobj().decompress(drawing.read_raw_bytes(), _DRAWING_BYTES)
    except zlib.error:
        return False
    return page.obj.get(DRAWING_KEY) == str(zlib.crc32(unpacked))


def inked(data: bytes, boxes: Mapping[int, Sequence[tuple[str, Box]]]) -> set[str]:
    """The names of the boxes, given by the index of their page, in which the page itself draws something."""
    try:
        with PDFIUM_LOCK, pypdfium2.PdfDocument(data) as pdf:
            return {name for index, named in boxes.items() for name in _inked_on(pdf, index, named)}
    except pypdfium2.PdfiumError:
        # A box that cannot be seen is not known to be blank.
        return {name for named in boxes.values() for name, _ in named}


def has_loose_ink(
    data: bytes, boxes: Mapping[int, Sequence[Box]], printings: Sequence[Sequence[CleanPage]]
) -> bool:
    """Whether any of these pages draws, outside its boxes, something that no printing of its sheet has."""
    if not (boxes and printings):
        return False
    try:
        with PDFIUM_LOCK, pypdfium2.PdfDocument(data) as pdf:
            return any(_is_loose_on(pdf, index, each, printings) for index, each in boxes.items())
    except pypdfium2.PdfiumError:
        return True


def _inked_on(pdf: pypdfium2.PdfDocument, index: int, boxes: Sequence[tuple[str, Box]]) -> Iterator[str]:
    picture, _, insides = _drawn(pdf, index, [box for _, box in boxes], -_OUTLINE)
    for (name, _), (x0, y0, x1, y1) in zip(boxes, insides, strict=True):
        if x0 < x1 and y0 < y1 and _has_contrast(picture.crop((x0, y0, x1, y1))):
            yield name


def _is_loose_on(
    pdf: pypdfium2.PdfDocument, index: int, boxes: Sequence[Box], printings: Sequence[Sequence[CleanPage]]
) -> bool:
    picture, dpi, areas = _drawn(pdf, index, boxes, _OUTLINE)
    for area in areas:
        picture.paste(_PAPER, area)
    issued = [pages[index](dpi) for pages in printings if index < len(pages)]
    if not issued:
        # It was added to the sheet.
        return _has_contrast(picture)
    return all(clean and _adds_to(clean.resize(picture.size), picture) for clean in issued)


def _adds_to(clean: Image.Image, picture: Image.Image) -> bool:
    # A viewer that rewrites a page may move its print a little, so only bare paper is looked at.
    near_print = clean.filter(ImageFilter.BoxBlur(2)).point(lambda grey: 0 if grey == _PAPER else _PAPER)
    return _has_contrast(ImageChops.lighter(picture, near_print))


def _has_contrast(picture: Image.Image) -> bool:
    darkest, lightest = cast(tuple[int, int], picture.getextrema())
    return lightest - darkest > _CONTRAST


def _drawn(
    pdf: pypdfium2.PdfDocument, index: int, boxes: Sequence[Box], margin: float
) -> tuple[Image.Image, float, list[tuple[int, int, int, int]]]:
    """The page in grey without its annotations, its resolution, and each box in pixels with this margin."""
    with closing(pdf[index]) as page:
        page.set_rotation(0)
        scale = _PAGE_PIXELS / max(page.get_size())
        with closing(page.render(scale, draw_annots=False)) as bitmap:
            picture, to_pixels = bitmap.to_pil().convert("L"), bitmap.get_posconv(page).to_bitmap
            areas = []
            for left, bottom, right, top in boxes:
                x0, y0 = to_pixels(left - margin, top + margin)
                x1, y1 = to_pixels(right + margin, bottom - margin)
                areas.append((max(x0, 0), max(y0, 0), min(x1, picture.width), min(y1, picture.height)))
            return picture, 72 * scale, areas
