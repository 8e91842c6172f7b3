import random
from io import BytesIO

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from problemgen.lms.exchange import Problem, Submission
from tests.lms.filling import fill
from tests.lms.samples import blank_form, read, saved

# These tests damage forms on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:This document has . form widget")

TYPED = {"1a_rr": "1/4 −ln 3", "1a_odds_ratio": "", "1b_slope": "√2\nand (π)"}


@pytest.fixture(scope="module")
def filled():
    return fill(blank_form(), TYPED)


@pytest.fixture
def pdf(filled):
    with pikepdf.open(BytesIO(filled)) as document:
        yield document


def one(data):
    (finding,) = read("any name.pdf", data if isinstance(data, bytes) else saved(data))
    return finding


def split_copies(pdf):
    pdf.Root.AcroForm.Fields = Array([pdf.make_indirect(Dictionary(f)) for f in pdf.Root.AcroForm.Fields])


@pytest.mark.parametrize("incremental", [False, True])
def test_what_is_typed_is_read(incremental):
    submission = one(fill(blank_form(), TYPED, incremental))
    assert (submission.identity, submission.answers, submission.damaged) == ("sheet-1", TYPED, {})


def lose_field_list(pdf):
    pdf.Root.AcroForm.Fields = Array(pdf.Root.AcroForm.Fields[:1])


def lose_form_and_metadata(pdf):
    del pdf.Root.AcroForm, pdf.trailer.Info


def lose_hidden_field(pdf):
    del pdf.Root.AcroForm.Fields[-1], pdf.pages[0].Annots[-1]


def edit_only_the_page(pdf):
    split_copies(pdf)
    del pdf.Root.AcroForm.Fields[0].V


def edit_only_the_form(pdf):
    split_copies(pdf)
    pdf.pages[0].Annots[0].V = ""


def move_values_to_parents(pdf):
    for widget in pdf.pages[0].Annots:
        widget.Parent = pdf.make_indirect(Dictionary(T=widget.T, V=widget.get("/V", ""), Kids=[widget]))
        for key in {"/T", "/V"} & set(widget.keys()):
            del widget[key]
    del pdf.Root.AcroForm


def make_a_cycle(pdf):
    widget = pdf.pages[0].Annots[1]
    widget.Parent, widget.Kids = widget, Array([widget])


def store_as_stream(pdf):
    widget = pdf.pages[0].Annots[0]
    widget.V = pdf.make_stream(bytes(widget.V))


@pytest.mark.parametrize(
    "damage",
    [
        lose_field_list,
        lose_form_and_metadata,
        lose_hidden_field,
        edit_only_the_page,
        edit_only_the_form,
        move_values_to_parents,
        make_a_cycle,
        store_as_stream,
    ],
)
def test_a_viewers_rewriting_loses_nothing(pdf, damage):
    damage(pdf)
    submission = one(pdf)
    assert (submission.identity, submission.answers, submission.damaged) == ("sheet-1", TYPED, {})


def test_conflicting_copies_need_a_person(pdf):
    split_copies(pdf)
    pdf.pages[0].Annots[0].V = "1/5"
    assert list(one(pdf).damaged) == ["1a_rr"]
    assert "'1/4 −ln 3' and '1/5'" in str(one(pdf).damaged["1a_rr"])


def test_a_text_box_over_an_empty_field_is_not_a_blank(pdf):
    annotations = pdf.pages[0].Annots
    annotations.append(Dictionary(Subtype=Name.FreeText, Contents="3", Rect=annotations[1].Rect))
    assert list(one(pdf).damaged) == ["1a_odds_ratio"]


def test_the_saving_time_is_not_the_handing_in_time(pdf):
    pdf.docinfo["/ModDate"] = "D:20270104150800+01'00'"
    assert (one(pdf).saved.isoformat(), one(pdf).time) == ("2027-01-04T15:08:00+01:00", None)


def test_a_flattened_sheet_is_reported_with_its_owner(pdf):
    pdf.flatten_annotations()
    assert "flattened" in one(pdf).message
    assert one(pdf).identity == "sheet-1"


def test_files_without_answers_are_reported(pdf, filled):
    scan = BytesIO()
    Image.new("L", (20, 20)).save(scan, "PDF")
    incremental = fill(blank_form(), TYPED, incremental=True)
    cases = {
        "scan": scan.getvalue(),
        "empty": blank_form(),
        "password": saved(pdf, encryption=pikepdf.Encryption(user="x", owner="y")),
        "damaged": b"<html>Please log in</html>",
        "cut short": incremental[: len(blank_form()) + 200],
    }
    for cause, data in cases.items():
        assert cause in one(data).message


def test_a_sheet_that_only_forbids_editing_is_read(pdf):
    assert one(saved(pdf, encryption=pikepdf.Encryption(user="", owner="y"))).answers == TYPED


def test_two_sheets_in_one_file_are_reported(pdf):
    pdf.pages[0].Annots.append(Dictionary(Subtype=Name.Widget, T="problemgen_id", V="sheet-2"))
    assert "more than one sheet" in one(pdf).message


def test_corruption_never_raises(filled):
    chance = random.Random(1)
    for _ in range(100):
        data = bytearray(filled)
        start = chance.randrange(len(data))
        data[start : start + 8] = chance.randbytes(chance.randrange(12))
        assert isinstance(one(bytes(data)), Submission | Problem)
