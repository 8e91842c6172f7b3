"""Ink that a tablet's app has made part of a PDF's pages, where no annotation tells of it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import pypdfium2
from pikepdf import Page, Stream

from problemgen.questions.paper import DRAWING_KEY
from problemgen.support.pdfium_lock import PDFIUM_LOCK

# Left, bottom, right and top, in points.
Box = tuple[float, float, float, float]

_PAGE_PIXELS = 1000
# A box's own outline lies within this many points of its edge.
_OUTLINE = 2.5
# By how many grey levels a thin, pale stroke differs from the paper.
_CONTRAST = 40
# A longer drawing is not unpacked, and its page is looked at instead.
_DRAWING_BYTES = 4_000_000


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


def _inked_on(pdf: pypdfium2.PdfDocument, index: int, boxes: Sequence[tuple[str, Box]]) -> Iterator[str]:
    with closing(pdf[index]) as page:
        page.set_rotation(0)
        scale = _PAGE_PIXELS / max(page.get_size())
        with closing(page.render(scale, draw_annots=False)) as bitmap:
            picture, to_pixels = bitmap.to_pil(), bitmap.get_posconv(page).to_bitmap
            for name, (left, bottom, right, top) in boxes:
                x0, y0 = to_pixels(left + _OUTLINE, top - _OUTLINE)
                x1, y1 = to_pixels(right - _OUTLINE, bottom + _OUTLINE)
                x0, y0, x1, y1 = max(x0, 0), max(y0, 0), min(x1, picture.width), min(y1, picture.height)
                if x0 < x1 and y0 < y1:
                    darkest, lightest = picture.crop((x0, y0, x1, y1)).convert("L").getextrema()
                    if lightest - darkest > _CONTRAST:
                        yield name
