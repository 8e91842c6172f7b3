"""Tables written so that text stays text."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from io import BytesIO, StringIO
from types import MappingProxyType
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from problemgen.errors import UserError
from problemgen.support.tables.cells import guard

Rows = Iterable[Sequence[str | float | None]]
_UNIX = 3
_NO_WIDTHS: Mapping[str, int] = MappingProxyType({})


def table_bytes(
    suffix: str, header: Sequence[str], rows: Rows, widths: Mapping[str, int] = _NO_WIDTHS
) -> bytes:
    """A table for people to open. `widths` are in characters, by heading."""
    if suffix.lower() == ".xlsx":
        return _workbook(header, rows, widths)
    if suffix.lower() == ".csv":
        guarded = (
            [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)
        )
        # Without the byte-order mark, Excel garbles accents.
        return csv_text(guarded).encode("utf-8-sig")
    raise UserError(f"A table cannot be written as '{suffix}'. Give the file a name ending in .csv or .xlsx.")


def csv_text(rows: Rows, separator: str = ",", quote_all: bool = False) -> str:
    """Text is written as given: the caller guards any that came from users."""
    text = StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    return text.getvalue()


def zip_bytes(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A file that starts with `#!` is marked executable."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files:
            member = ZipInfo(name, datetime.now().timetuple()[:6])
            member.create_system = _UNIX
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return data.getvalue()


def _workbook(header: Sequence[str], rows: Rows, widths: Mapping[str, int]) -> bytes:
    from xlsxwriter import Workbook

    data = BytesIO()
    with Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        bold = workbook.add_format({"num_format": "@", "bold": True, "bottom": 1})
        text = workbook.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        number = workbook.add_format({"valign": "top"})
        sheet.freeze_panes(1, 1)
        for across, heading in enumerate(header):
            sheet.set_column(across, across, widths.get(heading, max(14, len(heading) + 2)), text)
        for down, row in enumerate((header, *rows)):
            style = text if down else bold
            for across, cell in enumerate(row):
                if cell is None or cell == "":
                    sheet.write_blank(down, across, None, style)
                elif not isinstance(cell, str):
                    sheet.write_number(down, across, cell, number)
                elif cell.startswith("<r>"):
                    # XlsxWriter would copy this into the file as markup, unless it comes in pieces.
                    sheet.write_rich_string(down, across, "<", "r", cell[2:], style)
                else:
                    sheet.write_string(down, across, cell, style)
    return data.getvalue()
