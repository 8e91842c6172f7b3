"""Reading the PDF that a sheet file attaches as its formula sheet."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from problemgen.errors import UserError

# It is printed in every copy, so its size is multiplied by the class's.
MOST_PAGES, MOST_MEGABYTES = 20, 5


def read_formula_pdf(path: Path) -> str:
    """The file in base 64, once it is known to be printable."""
    import pikepdf

    if not path.is_file():
        raise UserError(f"there is no file {path}")
    if path.stat().st_size > MOST_MEGABYTES * 10**6:
        raise UserError(f"{path.name} is larger than {MOST_MEGABYTES} MB")
    data = path.read_bytes()
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            pages = len(pdf.pages)
    except (pikepdf.PdfError, pikepdf.PasswordError):
        raise UserError(f"{path.name} is not a PDF that opens without a password") from None
    if not 1 <= pages <= MOST_PAGES:
        raise UserError(f"{path.name} has {pages} pages, and a formula sheet may have 1 to {MOST_PAGES}")
    return b64encode(data).decode()
