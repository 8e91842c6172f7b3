"""Typing into fields and printing layers, through PDFium."""

import ctypes
import io

import pikepdf
import pypdfium2.raw as pdfium
import pytest
from PIL import ImageChops

from problemgen.questions.variant import Part
from problemgen.render.documents import Document
from problemgen.render.pdf import pdf_bytes
from tests.render.samples import PAPER, SECRET, answer, opened, paper, risks, text_of, variant


def fields(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        return {
            str(f.T): {
                "value": str(f.V),
                "flags": int(f.Ff),
                "label": str(f.get("/TU")),
                "rect": list(f.Rect),
            }
            for f in pdf.Root.AcroForm.Fields
        }


def drawn(data, printing=False):
    with opened(data) as pdf:
        return pdf[0].render(1, extra_flags=pdfium.FPDF_PRINTING if printing else 0).to_pil().convert("L")


def differ(first, second):
    return ImageChops.difference(first, second).getbbox()


@pytest.fixture(scope="module")
def fillable():
    return pdf_bytes(Document(PAPER, name="Ada", identity="a1:(007)"))


def test_every_typed_answer_has_a_labelled_field(fillable):
    found = fields(fillable)
    assert list(found) == ["problemgen_id", *(f.name for f in PAPER.fields if not f.answer.key.on_paper)]
    assert found["1a_p"]["label"] == "1a_p: p hat (2 d.p.)"
    assert [name for name, field in found.items() if field["flags"] & 4096] == ["2b_why"]


@pytest.mark.parametrize(("kind", "hint"), [("matrix", ""), ("witness", "row by row")])
def test_a_matrix_has_a_box_of_several_lines(kind, hint):
    part = Part("a", "Find them.", (answer("m", "$M$", kind, hint=hint), answer("x", "$x$")), "")
    found = fields(pdf_bytes(Document(paper(variant("", part)), identity="a")))
    matrix, number = (found[name]["rect"][3] - found[name]["rect"][1] for name in ("1a_m", "1a_x"))
    assert found["1a_m"]["flags"] & 4096
    assert matrix > 2 * number


def test_the_identity_is_in_a_hidden_field_and_the_document_info(fillable):
    with pikepdf.open(io.BytesIO(fillable)) as pdf:
        field = pdf.Root.AcroForm.Fields[0]
        assert (str(field.V), field.Ff, field.F) == ("a1:(007)", 1, 2)
        assert pdf.docinfo.ProblemgenId == "a1:(007)"
        assert "/FontDescriptor" not in pdf.Root.AcroForm.DR.Font.Helv


def test_a_field_lies_on_its_printed_box(fillable):
    left, bottom, right, top = map(float, fields(fillable)["1a_odds"]["rect"])
    page = drawn(fillable)
    box = page.crop((left - 1, page.height - top - 1, right + 1, page.height - bottom + 1))
    assert box.point(lambda shade: shade < 200).getbbox()[2:] == pytest.approx(box.size, abs=2)
    assert box.crop((4, 4, box.width - 4, box.height - 4)).getextrema() == (255, 255)


def test_an_answer_typed_in_a_viewer_is_saved(fillable):
    left, bottom, *_ = map(float, fields(fillable)["1a_odds"]["rect"])
    saved = io.BytesIO()
    with opened(fillable) as pdf:
        pdf.init_forms()
        page = pdf[0]
        for click in (pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
            click(pdf.formenv, page, 0, ctypes.c_double(left + 5), ctypes.c_double(bottom + 5))
        for character in "1/4 −ln 3":
            pdfium.FORM_OnChar(pdf.formenv, page, ord(character), 0)
        pdfium.FORM_ForceToKillFocus(pdf.formenv)
        pdf.save(saved)
    assert fields(saved.getvalue())["1a_odds"]["value"] == "1/4 −ln 3"


def test_a_sheet_without_an_identity_has_no_form():
    with pikepdf.open(io.BytesIO(pdf_bytes(Document(PAPER)))) as pdf:
        assert "/AcroForm" not in pdf.Root


def clicked(data, button):
    """The file as a viewer shows it after a click on that button, and the button's height on the page."""
    changed = io.BytesIO()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        link = pdf.pages[0].Annots[button]
        verb, layer = link.A.State
        assert (link.A.S, verb) == ("/SetOCGState", "/Toggle")
        settings = pdf.Root.OCProperties.D
        settings.OFF = [other for other in settings.OFF if other.objgen != layer.objgen]
        pdf.save(changed)
        return changed.getvalue(), float(pdf.pages[0].MediaBox[3] - link.Rect[1])


def test_each_button_shows_the_solution_below_it_which_is_never_printed():
    data = pdf_bytes(Document(paper(risks()), "reveal"))
    assert SECRET in text_of(data)
    (first, first_button), (second, second_button) = clicked(data, 0), clicked(data, 1)
    _, top, _, bottom = differ(drawn(data), drawn(first))
    assert first_button <= top < bottom < second_button
    assert differ(drawn(data), drawn(second))[1] >= second_button
    # Its place is blank until then.
    assert drawn(data).crop((0, top, 595, bottom)).getextrema() == (255, 255)
    assert differ(drawn(data, printing=True), drawn(first, printing=True)) is None


def test_the_buttons_are_not_printed():
    data = pdf_bytes(Document(paper(risks()), "reveal"))
    _, button = clicked(data, 0)
    band = (0, button - 9, 595, button - 2)
    assert drawn(data).crop(band).getextrema() != (255, 255)
    assert drawn(data, printing=True).crop(band).getextrema() == (255, 255)
