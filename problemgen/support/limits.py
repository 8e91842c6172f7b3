"""How much one file may hold. Each limit is well above what a class of thousands needs."""

from problemgen.errors import UserError
from problemgen.support.messages import Message, message

MEGABYTE = 1_000_000

FILE_BYTES = 50 * MEGABYTE
WORKBOOK_UNPACKED_BYTES = 200 * MEGABYTE
TABLE_CELLS = 3_000_000
ZIP_UNPACKED_BYTES = 4_000 * MEGABYTE
ZIP_FILES = 20_000
ZIP_DEPTH = 2
PDF_FORM_OBJECTS = 20_000
PDF_VALUE_BYTES = 100_000


class UnreadableError(UserError):
    """Why a file cannot be read. Whoever opened it adds its name."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.in_english


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise UnreadableError(message("file-too-large", *_megabytes(size, FILE_BYTES)))


def check_unpacked_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(message("unpacks-too-large", *_megabytes(size, limit)))


def _megabytes(size: int, limit: int) -> tuple[str, int]:
    return f"{size / MEGABYTE:,.1f}", limit // MEGABYTE


def check_cells(count: int) -> None:
    if count > TABLE_CELLS:
        raise UnreadableError(message("too-many-cells", TABLE_CELLS))


def refused_by_system(error: OSError) -> Message:
    return message("system-error", str(error.strerror))
