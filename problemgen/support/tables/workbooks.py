"""The sheets of an xlsx, xls or ods file, as cells."""

import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
from math import isclose, isfinite
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from problemgen.support import limits
from problemgen.support.file_types import signatures
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message
from problemgen.support.tables.cells import Cell
from problemgen.support.tables.workbook_entries import Entry, entries_by_sheet
from problemgen.support.translation import current_language

# A spreadsheet keeps this many digits of what is typed.
KEPT_DIGITS = 15

# A formula that uses other cells is bookkeeping, not a typed answer.
_REFERENCE = re.compile(r"(?<![\w.])(?!LOG10)\$?[A-Z]{1,3}\$?\d+(?![\w(])|[\[\"]")
_NO_ENTRY = Entry()


def is_workbook(data: bytes) -> bool:
    return data.startswith((signatures.ZIP, signatures.OLD_OFFICE))


def read_sheets(data: bytes) -> dict[str, list[list[Cell]]]:
    try:
        return dict(_visible_sheets(data))
    except (
        CalamineError,
        BadZipFile,
        ParseError,
        zlib.error,
        LookupError,
        ValueError,
        RuntimeError,
    ) as error:
        raise UnreadableError(message("workbook-damaged")) from error


def _visible_sheets(data: bytes) -> Iterator[tuple[str, list[list[Cell]]]]:
    entries = {}
    if data.startswith(signatures.ZIP):
        with ZipFile(BytesIO(data)) as package:
            unpacked = sum(part.file_size for part in package.infolist())
            limits.check_unpacked_size(unpacked, limits.WORKBOOK_UNPACKED_BYTES)
            entries = entries_by_sheet(package)
    cells = 0
    with CalamineWorkbook.from_filelike(BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            limits.check_cells(cells)
            typed = entries.get(about.name, {})
            rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield (
                about.name,
                [
                    [_cell(value, typed.get((down, across), _NO_ENTRY)) for across, value in enumerate(row)]
                    for down, row in enumerate(rows)
                ],
            )


def _cell(value: object, entry: Entry) -> Cell:
    formula = "" if entry.formula and _REFERENCE.search(entry.formula) else entry.formula
    if isinstance(value, str):
        return Cell(value, "text", formula)
    if isinstance(value, CellError):
        return Cell(value.value, "error", formula)
    if isinstance(value, date):
        return Cell(str(value), "date", formula)
    if isinstance(value, time | timedelta):
        return Cell(str(value), "time", formula)
    if isinstance(value, bool) or not isinstance(value, int | float) or not isfinite(value):
        return Cell(str(value), "text", formula)
    number = Decimal(f"{value:.{KEPT_DIGITS}g}")
    text = f"{number:f}"
    if re.fullmatch("0+", entry.format):
        text = text.zfill(len(entry.format))
    typed = formula or _as_typed(number, entry.format)
    too_long_to_type = float(number) != value and len(number.as_tuple().digits) >= KEPT_DIGITS - 1
    return Cell(text, "calculated" if too_long_to_type else "number", "" if typed == text else typed)


def _as_typed(number: Decimal, code: str) -> str:
    """Typing `25%` or `1 1/3` sets a cell's format, so the format tells what was typed. Never rounds."""
    if "%" in code:
        return f"{number.scaleb(2):f}%"
    if re.search(r"[?0]/[?\d]", code):
        fraction = Fraction(number).limit_denominator(10_000)
        return str(fraction) if isclose(fraction, number, rel_tol=1e-13) else ""
    if "#,##0" in code and abs(number) >= 1000:
        # It may have been the pair `4,240`. Under a decimal comma, a space leaves both meanings open.
        return f"{number:,f}".replace(",", " " if current_language().has_decimal_comma else ",")
    if (places := re.fullmatch(r"0+\.(0+)", code)) and len(f"{number:f}".partition(".")[2]) < len(places[1]):
        return f"{number:.{len(places[1])}f}".replace(".", current_language().decimal_mark)
    return ""
