"""A photo may say where it was taken, and so may a PDF, a document or a zip that holds one."""

import base64
import re
import struct
import zlib
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from problemgen.support.file_types import signatures
from problemgen.support.file_types.zip_members import ZipChanger

if TYPE_CHECKING:
    import pikepdf

# A JPEG's EXIF or XMP segment, with its length.
_SEGMENT = re.compile(rb"\xff\xe1(..)(?:Exif\0|http://ns\.adobe\.com/x)", re.DOTALL)
_PLACE = re.compile(rb"GPS(?:Latitude|Longitude)")
_XMP_PLACE = re.compile(rb"(?:GPS|Gps)\w{1,30}(?:=[\"']|>)([^\"'<]*)")
# A moving photo's film gives its place as in +51.5007-000.1246/.
_FILM_PLACE = re.compile(rb"[+-]\d\d\.\d{3,12}[+-]\d{3}\.\d{3,12}")
_PICTURE_NAME = re.compile(
    r"\.(?:jpe?g|jfif|png|hei[cf]|avif|tiff?|dng|webp|gif|jxl|mov|mp4)$", re.IGNORECASE
)
_PICTURE_START = re.compile(rb"\xff\xd8|\x89PNG|II\*\0|MM\0\*|....ftyp|RIFF", re.DOTALL)
_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_NOTES = (b"eXIf", b"tEXt", b"zTXt", b"iTXt")
# In every format, EXIF data is laid out as a TIFF file.
_TIFF = re.compile(rb"II\*\0|MM\0\*")
_GPS_TAG, _ENTRY_BYTES, _MOST_ENTRIES = 0x8825, 12, 200
# By the number of a TIFF entry's type. The other types that GPS entries use have one byte.
_VALUE_BYTES = {3: 2, 4: 4, 5: 8, 10: 8}
# More than any photo, and little enough to hold.
_MOST_UNPACKED = 64_000_000
# A photo may lie in a document, in a student's zip, in the zip of a whole class.
_ZIP_DEPTH, _MOST_UNZIPPED = 3, 200_000_000
_ZIP_NAME = re.compile(r"\.(?:zip|docx|pptx|xlsx|od[tps]|pages)$", re.IGNORECASE)
_UNPACKERS = {
    "/FlateDecode": lambda data: zlib.decompressobj().decompress(data, _MOST_UNPACKED),
    "/ASCII85Decode": lambda data: base64.a85decode(data.strip().removesuffix(b"~>")),
}


def without_geotags(name: str, data: bytes) -> bytes:
    """The same bytes, unless there was something to take out."""
    return _cleared(ZipChanger(_MOST_UNZIPPED), _ZIP_DEPTH, name, data)


def is_locked_pdf(data: bytes) -> bool:
    """Nothing can be taken out of a PDF that needs a password."""
    import pikepdf

    try:
        pikepdf.open(BytesIO(data)).close()
    except pikepdf.PikepdfError as error:
        return isinstance(error, pikepdf.PasswordError)
    return False


def _cleared(zips: ZipChanger, depth: int, name: str, data: bytes) -> bytes:
    if _PICTURE_START.match(data):
        return _cleared_picture(data)
    if data.startswith(signatures.OLD_OFFICE):
        # Its photos lie in it as they were.
        return _without_gps(data)
    if signatures.is_pdf(data):
        may_tell = b"/DCTDecode" in data or b"/Metadata" in data or _SEGMENT.search(data)
        return _cleared_pdf(data) if may_tell else data
    if depth and (data.startswith(signatures.ZIP) or _ZIP_NAME.search(name)):
        return zips.changed(data, partial(_cleared, zips, depth - 1))
    return _cleared_picture(data) if _PICTURE_NAME.search(name) else data


def _cleared_picture(data: bytes) -> bytes:
    """Nothing is decoded, so this works on what cannot be opened, and without the `scan` extra."""
    data = _without_gps(_without_png_notes(data) if data.startswith(_PNG) else _blanked(data))
    return _FILM_PLACE.sub(lambda place: b" " * len(place[0]), data)


def _without_gps(data: bytes) -> bytes:
    """Only the values are blanked, so nothing moves."""
    cleared = bytearray(data)
    for header in _TIFF.finditer(data):
        with suppress(struct.error):
            _blank_gps(cleared, header.start())
    for place in _XMP_PLACE.finditer(data):
        cleared[place.start(1) : place.end(1)] = b" " * len(place[1])
    return bytes(cleared)


def _without_png_notes(data: bytes) -> bytes:
    chunks, start = [_PNG], len(_PNG)
    while start < len(data):
        # A chunk's length leaves out itself, the chunk's type and its checksum.
        end = start + int.from_bytes(data[start : start + 4]) + 12
        if data[start + 4 : start + 8] not in _PNG_NOTES:
            chunks.append(data[start:end])
        start = end
    return b"".join(chunks)


def _blank_gps(data: bytearray, header: int) -> None:
    order = "<" if data[header] == ord("I") else ">"

    def entries(offset: int) -> list[tuple[int, ...]]:
        """Each has a tag, a type, a count, and a value or its offset."""
        (count,) = struct.unpack_from(f"{order}H", data, header + offset)
        first = header + offset + 2
        count = min(count, _MOST_ENTRIES, (len(data) - first) // _ENTRY_BYTES)
        return list(struct.iter_unpack(f"{order}HHII", data[first : first + count * _ENTRY_BYTES]))

    def blank(offset: int, length: int) -> None:
        span = slice(header + offset, header + offset + length)
        data[span] = bytes(len(data[span]))

    for tag, _, pointers, directory in entries(*struct.unpack_from(f"{order}I", data, header + 4)):
        if (tag, pointers) == (_GPS_TAG, 1):
            places = entries(directory)
            for _, kind, count, offset in places:
                # A longer value is damage, and blanking it would wipe the picture.
                if 4 < (length := count * _VALUE_BYTES.get(kind, 1)) < 1000:
                    blank(offset, length)
            blank(directory, 2 + len(places) * _ENTRY_BYTES)


def _cleared_pdf(data: bytes) -> bytes:
    import pikepdf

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


def _clear(stream: "pikepdf.Stream") -> bool:
    """Says whether the stream had to be changed."""
    import pikepdf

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
