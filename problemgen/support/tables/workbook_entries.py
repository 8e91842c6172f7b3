"""What was typed into the cells of an xlsx or ods file: formulas and display formats.

Calamine gives only values, which lose an id's leading zeros and turn `=1/3` into a decimal. It also
allocates a sheet's whole rectangle, so the size is checked here first.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from problemgen.support.limits import check_cells

Position = tuple[int, int]

_BUILT_IN_FORMATS = {
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    "12": "?/?",
    "13": "?/?",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


class Entry(NamedTuple):
    formula: str = ""
    # A format code such as `0.00%`, or the displayed text, whose digits serve as one.
    format: str = ""


def entries_by_sheet(package: ZipFile) -> dict[str, dict[Position, Entry]]:
    names = package.namelist()
    if "xl/workbook.xml" in names:
        formats = _xlsx_formats(package) if "xl/styles.xml" in names else {}
        return {sheet: _xlsx_entries(package, part, formats) for sheet, part in _xlsx_sheets(package)}
    return dict(_ods_sheets(package)) if "content.xml" in names else {}


def _xlsx_sheets(package: ZipFile) -> Iterator[tuple[str, str]]:
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    for sheet in ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        link_id = next(value for name, value in sheet.items() if name.endswith("}id"))
        yield sheet.attrib["name"], posixpath.join("xl", targets[link_id]).lstrip("/")


def _xlsx_formats(package: ZipFile) -> dict[str, str]:
    styles = ElementTree.fromstring(package.read("xl/styles.xml"))
    codes = _BUILT_IN_FORMATS | {
        code.attrib["numFmtId"]: code.attrib["formatCode"] for code in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): codes.get(style.get("numFmtId", ""), "") for index, style in cell_styles}


@cache
def _column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()))) - 1


def _xlsx_entries(package: ZipFile, part: str, formats: dict[str, str]) -> dict[Position, Entry]:
    entries = {}
    row, width = -1, 0
    with package.open(part) as stream:
        for _, element in ElementTree.iterparse(stream):
            if not element.tag.endswith("}row"):
                continue
            row = int(element.get("r", row + 2)) - 1
            column = -1
            formula_tag = element.tag.removesuffix("row") + "f"
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")[:4]
                column = _column_index(letters) if letters else column + 1
                if len(cell) == 0:
                    continue
                width = max(width, column + 1)
                check_cells((row + 1) * width)
                formula = cell.findtext(formula_tag)
                code = formats.get(cell.get("s", ""), "")
                if formula or code:
                    entries[row, column] = Entry(f"={formula}" if formula else "", code)
            element.clear()
    return entries


def _ods_sheets(package: ZipFile) -> Iterator[tuple[str, dict[Position, Entry]]]:
    entries: dict[Position, Entry] = {}
    row = width = earlier_sheets = cells = 0
    with package.open("content.xml") as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == f"{_TABLE}table":
                yield element.get(f"{_TABLE}name", ""), entries
                entries, row, width, earlier_sheets = {}, 0, 0, cells
            elif element.tag == f"{_TABLE}table-row":
                rows = range(row, row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                columns = range(0)
                for cell in element:
                    repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                    columns = range(columns.stop, columns.stop + repeats)
                    if len(cell) == 0 and _VALUE_TYPE not in cell.attrib:
                        continue
                    width = max(width, columns.stop)
                    cells = earlier_sheets + rows.stop * width
                    check_cells(cells)
                    if entry := _ods_entry(cell):
                        entries |= {(down, across): entry for down in rows for across in columns}
                row = rows.stop
                element.clear()


def _ods_entry(cell: ElementTree.Element) -> Entry | None:
    formula = cell.get(f"{_TABLE}formula", "").removeprefix("of:")
    if not formula and cell.get(_VALUE_TYPE) not in ("float", "percentage"):
        return None
    return Entry(formula, re.sub(r"\d", "0", "".join(cell.itertext()).strip().lstrip("-")))
