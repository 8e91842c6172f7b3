"""How much one file may hold. Each limit is well above what a class of thousands needs."""

from problemgen.errors import UserError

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


def check_size(size: int, limit: int = FILE_BYTES, verb: str = "is") -> None:
    if size > limit:
        raise UnreadableError(
            f"It {verb} {size / MEGABYTE:,.1f} MB, over the limit of {limit // MEGABYTE:,} MB. "
            "Supply it in smaller pieces."
        )


def check_cells(count: int) -> None:
    if count > TABLE_CELLS:
        raise UnreadableError(
            f"It spans more than {TABLE_CELLS:,} cells, which is the limit. "
            "Delete stray cells far from the table, or split the file."
        )
