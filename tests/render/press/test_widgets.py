"""Typing into fields and ticking boxes, through PDFium."""

import ctypes
import io

import pikepdf
import pypdfium2.raw as pdfium
import pytest

from problemgen.lms.reading.pdf_forms import read_pdf
from problemgen.questions.variant import Part
from problemgen.render.documents import Document
from problemgen.render.overwriting import holds_work
from problemgen.render.pdf import pdf_bytes
from tests.lms.filling import fill
from tests.render.samples import PAPER, answer, opened, paper, text_of, variant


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


def drawn(data):
    with opened(data) as pdf:
        return pdf[0].render(1).to_pil().convert("L")


@pytest.fixture(scope="module")
def fillable():
    return pdf_bytes(Document(PAPER, name="Ada", identity="a1:(007)"))


def test_every_typed_answer_has_a_labelled_field(fillable):
    found = fields(fillable)
    typed = [f.name for f in PAPER.fields if not f.answer.key.on_paper]
    assert list(found) == ["problemgen_id", *typed[:5], "2a_best:A", "2a_best:B", "2a_best:C", *typed[5:]]
    assert found["1a_p"]["label"] == "1a.3: p hat (2 d.p.)"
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


def test_nothing_that_a_student_sees_holds_a_field_name(fillable):
    seen = text_of(fillable) + " ".join(field["label"] for field in fields(fillable).values())
    assert [field.name for field in PAPER.fields if field.name in seen] == []
    assert [field.label for field in PAPER.fields] == [
        "1a.1",
        "1a.2",
        "1a.3",
        "1b",
        "2a.1",
        "2a.2",
        "2b",
        "2c",
    ]
    assert all(field.label in text_of(fillable) for field in PAPER.fields)


def changed(data, values):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for field in pdf.Root.AcroForm.Fields:
            if str(field.T) in values:
                field.V = values[str(field.T)]
        pdf.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("letters", ["B", "A, C"])
def test_ticks_are_read_as_letters(fillable, letters):
    read = read_pdf("a.pdf", fill(fillable, {"2a_best": letters}))
    assert (read.answers["2a_best"], read.damaged) == (letters, {})
    assert list(read.answers) == [field.name for field in PAPER.fields if not field.answer.key.on_paper]


def test_a_tick_can_be_taken_back(fillable):
    cleared = fill(fill(fillable, {"2a_best": "B", "1a_rr": "2"}), {"2a_best": ""})
    assert read_pdf("a.pdf", cleared).answers["2a_best"] == ""


@pytest.mark.parametrize("values", [{"2a_best": "B"}, {"2a_best:B": pikepdf.Name.Yes}, {"2a_best:B": "/Yes"}])
def test_a_program_may_set_the_letter_or_the_tick(fillable, values):
    assert read_pdf("a.pdf", changed(fillable, values)).answers["2a_best"] == "B"


def test_a_letter_that_disagrees_with_the_ticks_goes_to_a_person(fillable):
    read = read_pdf("a.pdf", changed(fill(fillable, {"2a_best": "C"}), {"2a_best": "B"}))
    assert "'B' and 'C'" in str(read.damaged["2a_best"])


def test_ink_over_a_tick_box_goes_to_a_person(fillable):
    with pikepdf.open(io.BytesIO(fill(fillable, {"1a_rr": "2"}))) as pdf:
        tick = next(field for field in pdf.Root.AcroForm.Fields if field.T == "2a_best:B")
        tick.P.Annots.append(pikepdf.Dictionary(Subtype=pikepdf.Name.Ink, Rect=tick.Rect))
        pdf.save(saved := io.BytesIO())
    assert list(read_pdf("a.pdf", saved.getvalue()).damaged) == ["2a_best"]


def test_only_a_tick_that_is_on_is_work(fillable, tmp_path):
    path = tmp_path / "a.pdf"
    ticked = fill(fillable, {"2a_best": "B"})
    reveal = pdf_bytes(Document(PAPER, "reveal"))
    for data, expected in (
        (fillable, False),
        (ticked, True),
        (fill(ticked, {"2a_best": ""}), False),
        (reveal, False),
    ):
        path.write_bytes(data)
        assert holds_work(path) == expected


def test_ticks_made_in_firefox_are_read(firefox, fillable, tmp_path):
    (tmp_path / "sheet.pdf").write_bytes(fillable)
    firefox.goto(f"{(tmp_path / 'sheet.pdf').as_uri()}#page=2")
    for letter in "ABCB":
        firefox.click(f'input[name="2a_best:{letter}"]')
    saved = firefox.evaluate("PDFViewerApplication.pdfDocument.saveDocument().then((bytes) => [...bytes])")
    read = read_pdf("a.pdf", bytes(saved))
    assert (read.answers["2a_best"], read.damaged) == ("A, C", {})


def test_the_buttons_that_reveal_solutions_are_not_answer_boxes():
    assert "no answer boxes" in read_pdf("a.pdf", pdf_bytes(Document(PAPER, "reveal"))).message
