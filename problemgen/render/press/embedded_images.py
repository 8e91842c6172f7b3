"""A question's picture as a PDF object that fills the unit square. Its bytes are copied, never decoded."""

import struct
from collections.abc import Iterator
from io import BytesIO

from problemgen.questions.companion import Companion
from problemgen.render.press.writer import Writer, stream

_PNG_SIGNATURE_BYTES = 8


def embed_image(writer: Writer, image: Companion) -> bytes:
    """Its reference. A raster is grey or RGB, in 8 bits, as `questions/illustrations/rasters` makes it."""
    if image.name.endswith(".pdf"):
        from problemgen.render.press.attachments import copy_drawing

        return copy_drawing(writer, image.content)
    from PIL import Image

    content = image.content
    with Image.open(BytesIO(content)) as header:
        (width, height), is_grey = header.size, header.mode == "L"
    entries = b"/Subtype/Image/Width %d/Height %d/BitsPerComponent 8" % (width, height)
    entries += b"/ColorSpace/DeviceGray" if is_grey else b"/ColorSpace/DeviceRGB"
    if image.name.endswith(".jpg"):
        return writer.add(stream(content, entries + b"/Filter/DCTDecode"))
    rows = b"/Predictor 15/Colors %d/Columns %d" % (1 if is_grey else 3, width)
    entries += b"/Filter/FlateDecode/DecodeParms<<%s>>" % rows
    return writer.add(stream(b"".join(_pixel_chunks(content)), entries))


def _pixel_chunks(png: bytes) -> Iterator[bytes]:
    start = _PNG_SIGNATURE_BYTES
    while start < len(png):
        # A chunk is its length, its kind, its data and a checksum.
        length, kind = struct.unpack_from(">I4s", png, start)
        if kind == b"IDAT":
            yield png[start + 8 : start + 8 + length]
        start += length + 12
