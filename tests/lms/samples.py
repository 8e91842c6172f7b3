"""Small files of the kinds that instructors and students hand over."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pikepdf
from pikepdf import Array, Dictionary, Name

from problemgen.lms.exchange import Expected
from problemgen.lms.reading.handed_in import read_upload
from problemgen.lms.tables.writing import table_bytes

ROSTERS = Path(__file__).parent / "rosters"
FIELDS = ("1a_rr", "1a_odds_ratio", "1b_slope")

WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    'Participant 7001,Student One,sone1@example.edu,Submitted for grading,,20.00,Yes,"Monday, 4 January 2027, 3:08 PM",-,\n'  # noqa: E501
    "Participant 7002,Zoë Two,ztwo2@example.edu,No submission,,20.00,Yes,-,-,\n"
)


def read(name, content, **expected):
    data = content.encode() if isinstance(content, str) else content
    return list(read_upload(name, data, Expected(**{"fields": FIELDS, **expected})))


def xlsx(*rows, **sheets):
    """A cell given as a pair is a value and its number format."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, content in (sheets or {"Sheet1": rows}).items():
        sheet = workbook.create_sheet(name)
        for down, row in enumerate(content, 1):
            for across, cell in enumerate(row, 1):
                written = sheet.cell(down, across, cell[0] if isinstance(cell, tuple) else cell)
                if isinstance(cell, tuple):
                    written.number_format = cell[1]
    data = BytesIO()
    workbook.save(data)
    return data.getvalue()


def ods(*rows):
    """A cell is text, or its own XML."""

    def cell(text):
        plain = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        return text if text.startswith("<") else plain

    body = "".join(
        row if isinstance(row, str) else f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def saved(pdf, **options):
    data = BytesIO()
    pdf.save(data, **options)
    return data.getvalue()


def blank_form(identity="sheet-1"):
    pdf = pikepdf.new()
    page = pdf.add_blank_page()
    widgets = [
        pdf.make_indirect(
            Dictionary(
                Type=Name.Annot,
                Subtype=Name.Widget,
                FT=Name.Tx,
                T=name,
                F=4,
                Ff=4096,
                Rect=[50, 700 - 60 * index, 400, 740 - 60 * index],
            )
        )
        for index, name in enumerate((*FIELDS, "problemgen_id"))
    ]
    widgets[-1].V, widgets[-1].F = identity, 2
    page.Annots = Array(widgets)
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    pdf.Root.AcroForm = Dictionary(
        Fields=widgets, DA="/Helv 10 Tf 0 g", DR=Dictionary(Font=Dictionary(Helv=font))
    )
    pdf.docinfo["/ProblemgenId"] = identity
    return saved(pdf)


def write_table(path, header, rows):
    path.write_bytes(table_bytes(path.suffix, header, rows))


def opening(content):
    """Every worker must give a case the same name, and from its eleventh byte a zip holds the time."""
    return repr(content[: 10 if isinstance(content, bytes) else 30])
