"""Copies of the files that were handed in, readable or not. Each lies in a folder named after its digest."""

import hashlib
import re
from pathlib import Path

from problemgen.support.file_types.geotags import without_geotags
from problemgen.support.files import write_whole

# Well within every file system's limit, even at four bytes to a letter.
_LONGEST_NAME = 60


class KeptFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep(self, name: str, data: bytes) -> str:
        """Returns the copy's path within the folder. It is on disk before anything can refer to it."""
        data = without_geotags(name, data)
        safe = re.sub(r"[^\w.() -]", "_", name)[-_LONGEST_NAME:].strip(". ") or "file"
        copy = f"{hashlib.sha256(data).hexdigest()[:24]}/{safe}"
        if not self.path(copy).exists():
            write_whole(self.path(copy), data, private=True)
        return copy

    def path(self, copy: str) -> Path:
        return self.folder / copy

    def copy_out(self, copy: str, folder: Path) -> Path:
        """Its name gains the start of its digest, since a student's files often share a name."""
        source = self.path(copy)
        target = folder / f"{source.stem}-{copy[:8]}{source.suffix}"
        if not target.exists():
            write_whole(target, source.read_bytes(), private=True)
        return target
