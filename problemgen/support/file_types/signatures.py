"""How files start, whatever they are called."""

# A zip's first member, and so also an xlsx, ods or docx file.
ZIP = b"PK\x03\x04"
# A .doc, .ppt or .xls file.
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_pdf(data: bytes) -> bool:
    """Viewers allow stray bytes before the header, but a zip may hold a PDF there."""
    return b"%PDF" in data[:1024] and not data.startswith(b"PK")
