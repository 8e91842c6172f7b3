"""Writes a PDF's objects one after another, so that a file of any length takes little memory."""

import zlib
from typing import BinaryIO

from problemgen.render.press.blocks import PdfStream, PdfValue


def text_string(text: str) -> bytes:
    encoded = text.encode() if text.isascii() else b"\xfe\xff" + text.encode("utf-16-be", "replace")
    return b"<%s>" % encoded.hex().encode()


def stream(content: bytes, entries: bytes = b"") -> bytes:
    if b"/Filter" not in entries:
        content, entries = zlib.compress(content, 3), entries + b"/Filter/FlateDecode"
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(content), content)


class Writer:
    """Objects are bytes in PDF syntax, and are known by their references, such as `7 0 R`."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: list[int] = []
        self._position = file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> bytes:
        self._offsets.append(0)
        return b"%d 0 R" % len(self._offsets)

    def add(self, body: bytes, reserved: bytes | None = None) -> bytes:
        reference = reserved or self.reserve()
        number = int(reference.split()[0])
        self._offsets[number - 1] = self._position
        self._position += self._file.write(b"%d 0 obj\n%s\nendobj\n" % (number, body))
        return reference

    def value(self, value: PdfValue, fonts: bytes) -> bytes:
        """A value's syntax, having added the streams in it. `fonts` replaces the placeholder for them."""
        if isinstance(value, PdfStream):
            return self.add(stream(value.content, self.value(value.entries, fonts)[2:-2]))
        if isinstance(value, dict):
            entries = (b"/%s %s" % (key.encode(), self.value(entry, fonts)) for key, entry in value.items())
            return b"<<%s>>" % b" ".join(entries)
        if isinstance(value, list):
            return b"[%s]" % b" ".join(self.value(entry, fonts) for entry in value)
        return fonts if value == b"FONTS" else value

    def close(self, catalog: bytes, info: bytes) -> None:
        trailer = b"/Root %s/Info %s" % (self.add(catalog), self.add(info))
        size = len(self._offsets) + 1
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.write(b"".join(b"%010d 00000 n \n" % offset for offset in self._offsets))
        self._file.write(
            b"trailer\n<</Size %d%s>>\nstartxref\n%d\n%%%%EOF\n" % (size, trailer, self._position)
        )
