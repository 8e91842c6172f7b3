"""The files in a zip, within the limits on what one may hold."""

import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from problemgen.support import limits
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message


class ZipAllowance:
    """The limits hold for one zip together with those inside it."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def spend(self, members: Sequence[ZipInfo]) -> None:
        files = self._files + len(members)
        size = self._bytes + sum(member.file_size for member in members)
        if files > limits.ZIP_FILES:
            raise UnreadableError(message("zip-too-many-files", limits.ZIP_FILES))
        limits.check_unpacked_size(size, limits.ZIP_UNPACKED_BYTES)
        self._files, self._bytes = files, size


def open_zip(file: Path | BytesIO) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise UnreadableError(message("zip-damaged")) from error
    except OSError as error:
        raise UnreadableError(limits.refused_by_system(error)) from error


def files_in(archive: ZipFile) -> list[ZipInfo]:
    members = [each for each in archive.infolist() if not each.is_dir() and not is_clutter(path_of(each))]
    if not members:
        raise UnreadableError(message("zip-empty"))
    return members


def path_of(member: ZipInfo) -> list[str]:
    return member.filename.replace("\\", "/").split("/")


def is_clutter(path: Sequence[str]) -> bool:
    """What operating systems and office programs leave beside real files."""
    name = path[-1]
    return "__MACOSX" in path or name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    limits.check_size(member.file_size)
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError(message("zip-member-locked"))
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise UnreadableError(message("zip-member-damaged")) from error
