"""Files that are written whole or not at all, and folders to work in meanwhile."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Replace a file in one step, so that a reader or a crash never meets half of it."""
    with replacing(path) as file:
        if private:
            Path(file.name).chmod(0o600)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """A folder that only its owner can enter, and that is removed afterwards.

    A run that is killed outright leaves its folder, so the next one removes those that nobody has locked.
    """
    from filelock import FileLock, Timeout

    parent.mkdir(parents=True, exist_ok=True)
    for other in parent.glob(f"{glob.escape(prefix)}*"):
        if other.suffix != ".lock":
            with suppress(Timeout, OSError), FileLock(f"{other}.lock", timeout=0):
                _remove_scratch(other)
    folder = parent / f"{prefix}{secrets.token_hex(6)}"
    with FileLock(f"{folder}.lock"):
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            _remove_scratch(folder)


def _remove_scratch(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    # Windows cannot remove a file that is locked; there, releasing the lock does it.
    with suppress(OSError):
        Path(f"{folder}.lock").unlink()
