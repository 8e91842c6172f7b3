"""Scans that are sent to the desk in pieces, and then read in the background, one upload after another."""

import re
import shutil
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from problemgen.course.handin.intake import Intake, mark_files
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.web.base import log

# Well under the limit on one request, here and in a proxy.
PIECE_BYTES = 4_000_000
TOTAL_BYTES = 4_000_000_000
_LONGEST_NAME = 60
_PREFIX = ".upload-"


class _Stopped(BaseException):
    """Like Ctrl+C, it must pass every handler of a damaged page."""


@dataclass(slots=True)
class ScanUpload:
    folder: Path
    # By their place in the upload.
    files: dict[int, Path] = field(default_factory=dict)
    size: int = 0
    # Empty until every piece has come.
    stage: str = ""
    share: float = 0
    intake: Intake | None = None
    failure: str = ""

    @property
    def is_being_read(self) -> bool:
        return bool(self.stage) and not (self.intake or self.failure)


class ScanUploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._uploads: dict[str, ScanUpload] = {}
        self._lock = threading.Lock()
        self._reader = ThreadPoolExecutor(1)
        self._is_closing = False
        # A server that was killed has left its own.
        self._remove_folders()

    def sent(self) -> list[ScanUpload]:
        return [upload for upload in self._uploads.copy().values() if upload.stage]

    def begin(self) -> str:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=self._store.private))
        self._uploads[folder.name] = ScanUpload(folder)
        return folder.name

    def add(self, id: str, place: int, name: str, offset: int, piece: bytes) -> None:
        """A piece may be sent again, since its reply may have been lost."""
        with self._lock:
            upload = self._find(id)
            safe = re.sub(r"[^\w.() -]", "_", name)[-_LONGEST_NAME:].strip(". ") or "scan"
            path = upload.files.get(place, upload.folder / str(place) / safe)
            held = path.stat().st_size if place in upload.files else 0
            if upload.stage or offset > held:
                raise UserError(f"Part of {name} went missing on the way. Choose it again.")
            if (size := upload.size - held + offset + len(piece)) > TOTAL_BYTES:
                raise UserError(f"One upload may hold up to {TOTAL_BYTES / 1e9:g} GB. Send it in parts.")
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as file:
                file.truncate(offset)
                file.write(piece)
            upload.files[place], upload.size = path, size

    def read(self, id: str) -> None:
        with self._lock:
            upload = self._find(id)
            if not upload.stage:
                upload.stage = "Waiting its turn"
                self._reader.submit(self._read, upload)

    def close(self) -> None:
        """The pages that were read so far are kept, and the same file can be sent again for the rest."""
        self._is_closing = True
        self._reader.shutdown(cancel_futures=True)
        self._remove_folders()

    def _remove_folders(self) -> None:
        for folder in self._store.private.glob(f"{_PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)

    def _find(self, id: str) -> ScanUpload:
        if id not in self._uploads:
            raise UserError("The server was restarted during this upload. Choose the files again.")
        return self._uploads[id]

    def _read(self, upload: ScanUpload) -> None:
        def progress(stage: str, share: float) -> None:
            if self._is_closing:
                raise _Stopped
            upload.stage, upload.share = stage, share

        try:
            upload.intake = mark_files(
                self._store, upload.files.values(), progress=progress, are_uploads=True
            )
        except UserError as error:
            upload.failure = str(error)
        except Exception:
            log.exception("Reading an upload of scans failed")
            upload.failure = "The server could not read all of it. Its log says why."
        finally:
            shutil.rmtree(upload.folder, ignore_errors=True)
