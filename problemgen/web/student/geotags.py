"""A PDF that was made from photos may still say where they were taken."""

import base64
import re
import zlib
from io import BytesIO

import pikepdf

# A JPEG's EXIF or XMP segment, with its length.
_SEGMENT = re.compile(rb"\xff\xe1(..)(?:Exif\0|http://ns\.adobe\.com/x)", re.DOTALL)
_PLACE = re.compile(rb"GPS(?:Latitude|Longitude)")
# More than any photo, and little enough to hold.
_MOST_UNPACKED = 64_000_000
_UNPACKERS = {
    "/FlateDecode": lambda data: zlib.decompressobj().decompress(data, _MOST_UNPACKED),
    "/ASCII85Decode": lambda data: base64.a85decode(data.strip().removesuffix(b"~>")),
}


def without_geotags(data: bytes) -> bytes:
    """The same bytes, unless there was something to take out."""
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
            if sum(map(_clear, streams)):
                pdf.save(cleared := BytesIO(), deterministic_id=True, fix_metadata_version=False)
                return cleared.getvalue()
    except (pikepdf.PdfError, pikepdf.PasswordError, zlib.error, ValueError):
        # A damaged file is kept too, and its photos lie in it as they were.
        return _blanked(data)
    return data


def _clear(stream: pikepdf.Stream) -> bool:
    """Says whether the stream had to be changed."""
    listed = stream.get("/Filter", pikepdf.Array())
    filters = list(map(str, listed if isinstance(listed, pikepdf.Array) else [listed]))
    is_photo = "/DCTDecode" in filters
    if not is_photo and stream.get("/Type") != pikepdf.Name.Metadata:
        return False
    content = stream.read_raw_bytes()
    for name in filters:
        content = _UNPACKERS.get(name, bytes)(content)
    if is_photo and _SEGMENT.search(content):
        stream.write(_blanked(content), filter=pikepdf.Name.DCTDecode)
    elif not is_photo and _PLACE.search(content):
        stream.write(b"")
    else:
        return False
    return True


def _blanked(data: bytes) -> bytes:
    """Segments keep their lengths, so that nothing after them moves."""
    blanked, done = bytearray(data), 0
    for segment in _SEGMENT.finditer(data):
        start = max(segment.end(1), done)
        done = max(start, min(segment.start(1) + int.from_bytes(segment[1]), len(data)))
        blanked[start:done] = bytes(done - start)
    return bytes(blanked)
