"""Changing the files inside a zip, such as a Word document, even if the zip is damaged."""

import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from problemgen.support.file_types import signatures

# Takes a member's name and contents, and gives its new contents.
Change = Callable[[str, bytes], bytes]

# What comes before each member: its flags, method, checksum, two sizes, and the lengths of two fields.
_HEADER = struct.Struct("<4sHHHIIIIHH")
_NEXT_RECORD = re.compile(rb"PK\x03\x04|PK\x01\x02|\Z")
_LOCKED, _SIZES_FOLLOW = 1, 8
_PIECE = 1024
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class ZipChanger:
    """One of these unpacks only so many bytes in all, however zips are nested."""

    def __init__(self, allowance: int) -> None:
        self._left = allowance

    def changed(self, data: bytes, change: Change) -> bytes:
        """The same bytes, unless some member was changed."""
        with suppress(*_DAMAGE), ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            is_plain = all(member.compress_type in (ZIP_STORED, ZIP_DEFLATED) for member in members)
            if is_plain and sum(member.file_size for member in members) <= self._left:
                return self._rewritten(archive, change) or data
        return self._spliced(data, change)

    def _rewritten(self, archive: ZipFile, change: Change) -> bytes | None:
        members, old = archive.infolist(), []
        for member in members:
            with archive.open(member) as stream:
                old.append(stream.read(member.file_size + 1))
        self._left -= sum(map(len, old))
        new = [change(member.filename, content) for member, content in zip(members, old, strict=True)]
        if new == old:
            return None
        with ZipFile(file := BytesIO(), "w") as copy:
            for member, content in zip(members, new, strict=True):
                copy.writestr(member, content)
        return file.getvalue()

    def _spliced(self, data: bytes, change: Change) -> bytes:
        """Members are found as repair tools find them. All bytes outside a changed one are kept."""
        pieces, done, end = [], 0, 0
        while (start := data.find(signatures.ZIP, end)) >= 0 and start + _HEADER.size <= len(data):
            mark, version, flags, method, time, _, size, _, named, extra = _HEADER.unpack_from(data, start)
            label = start + _HEADER.size
            end = body = min(label + named + extra, len(data))
            if flags & _LOCKED or method not in (ZIP_STORED, ZIP_DEFLATED):
                end = label
                continue
            old, end = self._inflated(data, body) if method else self._stored(data, body, size)
            new = change(data[label : label + named].decode(errors="replace"), old)
            if new != old:
                packed = zlib.compress(new, wbits=-zlib.MAX_WBITS) if method else new
                sizes = (zlib.crc32(new), len(packed), len(new), named, extra)
                header = _HEADER.pack(mark, version, flags & ~_SIZES_FOLLOW, method, time, *sizes)
                pieces += [data[done:start], header, data[label:body], packed]
                done = end
        return b"".join([*pieces, data[done:]])

    def _stored(self, data: bytes, start: int, size: int) -> tuple[bytes, int]:
        following = _NEXT_RECORD.search(data, start + size)
        end = min(following.start() if following else len(data), start + max(0, self._left))
        self._left -= end - start
        return data[start:end], end

    def _inflated(self, data: bytes, start: int) -> tuple[bytes, int]:
        """As much as can be unpacked, and where that ends."""
        inflater, parts, end = zlib.decompressobj(-zlib.MAX_WBITS), [], start
        with suppress(zlib.error):
            while self._left > 0 and not inflater.eof and (piece := data[end : end + _PIECE]):
                parts.append(inflater.decompress(piece))
                self._left -= len(parts[-1])
                end += len(piece) - len(inflater.unused_data)
        return b"".join(parts), end
