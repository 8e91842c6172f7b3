"""A typed PDF whose other answers a tablet's app has drawn into the pages themselves."""

import pikepdf
import pytest

from problemgen.course.handin import intake
from problemgen.course.handin.intake import mark_files
from problemgen.course.issue.handouts import sheet_path
from problemgen.course.paper import confirming, taking_in
from problemgen.lms.reading import pdf_forms
from problemgen.lms.reading.handed_in import read_upload
from problemgen.support.messages import message
from tests.course.classroom import marks, right, scores, sheet
from tests.course.paper.pens import page_of
from tests.lms.filling import fill


def typed(store):
    blank = sheet_path(store, sheet(store, "001")).read_bytes()
    return fill(blank, {"1a_half": right(store, "001")["1a_half"]})


def drawn(store, path, *names, colour=b"0 0 1", rotation=0, in_place=False):
    path.write_bytes(typed(store))
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        fields = {str(field.T): field for field in pdf.Root.AcroForm.Fields}
        for name in names:
            left, bottom, right, top = map(float, fields[name].Rect)
            middle, page = (left + right) / 2, pdf.pages[page_of(store, "001", name)]
            stroke = b"%s RG 0.8 w %f %f m %f %f l S" % (colour, middle - 1, bottom + 3, middle + 1, top - 3)
            if in_place:
                page.Contents.write(b"q %s Q %s" % (page.Contents.read_bytes(), stroke))
            else:
                page.contents_add(b"q\n", prepend=True)
                page.contents_add(b"\nQ " + stroke)
            page.Rotate = rotation
        pdf.save(path)
    return path


def test_the_ink_is_read(store, tmp_path):
    assert mark_files(store, [drawn(store, tmp_path / "inked.pdf", "2a_square")]).problems == []
    assert confirming.waiting_counts(store) == {"2a_square": 1} and scores(store, "001")[:3] == [1, 0, None]


def test_without_the_extra_it_waits_for_a_person(store, tmp_path, monkeypatch):
    monkeypatch.setattr(taking_in, "missing_extra", lambda: message("scan-extra-missing"))
    mark_files(store, [drawn(store, tmp_path / "inked.pdf", "2a_square")])
    assert scores(store, "001")[:3] == [1, 0, None] and marks(store, "001")["4a_parity"].score == 0


@pytest.mark.parametrize("style", [{}, {"colour": b"1 .6 .2"}, {"rotation": 90}, {"in_place": True}])
@pytest.mark.parametrize("name", ["2a_square", "3a_why", "4a_parity:B"])
def test_an_upload_names_only_the_inked_box(store, tmp_path, name, style):
    (found,) = read_upload("sheet.pdf", drawn(store, tmp_path / "inked.pdf", name, **style).read_bytes())
    assert list(found.damaged) == [name.partition(":")[0]]


def test_a_page_that_lost_its_widgets_is_not_blank(store, tmp_path):
    (path := tmp_path / "typed.pdf").write_bytes(typed(store))
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        del pdf.pages[page_of(store, "001", "4a_parity")].Annots
        pdf.save(path)
    (found,) = read_upload("sheet.pdf", path.read_bytes())
    assert "4a_parity" in found.damaged and found.drawn_on


def test_a_page_that_was_only_typed_into_is_not_drawn(store, monkeypatch):
    monkeypatch.delattr(pdf_forms, "inked")
    (found,) = read_upload("sheet.pdf", typed(store))
    assert not found.damaged and not found.drawn_on


def in_margin(store, path, how):
    path.write_bytes(typed(store))
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        page = pdf.add_blank_page() if how == "on an added page" else pdf.pages[1]
        if how == "as a note":
            note = pikepdf.Dictionary(Subtype=pikepdf.Name.Ink, Rect=[200, 90, 260, 120])
            note.InkList, note.C = [[205, 95, 230, 115, 255, 95]], [0, 0, 1]
            page.Annots.append(pdf.make_indirect(note))
        else:
            page.contents_add(b"q\n", prepend=True)
            stroke = b"" if how == "not at all" else b"0 0 1 RG 0.8 w 205 95 m 230 115 l 255 95 l S"
            page.contents_add(b"\nQ " + stroke)
        pdf.save(path)
    return path


def test_ink_that_touches_no_box_holds_the_empty_ones_and_is_shown(store, tmp_path):
    mark_files(store, [in_margin(store, tmp_path / "margin.pdf", "on the page")])
    assert scores(store, "001") == [1, None, None, None, None]
    assert [side.page for side in store.scans.with_loose_ink(sheet(store, "001").id)] == [2]


def test_ink_on_an_added_page_holds_the_empty_boxes(store, tmp_path):
    mark_files(store, [in_margin(store, tmp_path / "longer.pdf", "on an added page")])
    assert scores(store, "001") == [1, None, None, None, None]


@pytest.mark.parametrize("how", ["on the page", "as a note"])
def test_where_ink_cannot_be_read_the_empty_boxes_go_to_a_marker(store, tmp_path, monkeypatch, how):
    for module in (intake, taking_in):
        monkeypatch.setattr(module, "missing_extra", lambda: message("scan-extra-missing"))
    mark_files(store, [in_margin(store, tmp_path / "margin.pdf", how)])
    assert scores(store, "001") == [1, None, None, None, None]
    assert "outside the boxes" in marks(store, "001")["2a_square"].reason


def test_a_page_that_a_viewer_only_rewrote_has_no_ink(store, tmp_path):
    mark_files(store, [in_margin(store, tmp_path / "saved.pdf", "not at all")])
    assert scores(store, "001") == [1, 0, 0, 0, 0] and store.scans.pages() == []


def test_a_note_on_a_sheet_that_was_printed_without_codes(store, tmp_path, monkeypatch):
    monkeypatch.setattr(store.printings, "of_sheet", lambda sheet: [])
    monkeypatch.setattr(type(store.printings), "side", lambda self, code: None)
    mark_files(store, [in_margin(store, tmp_path / "old.pdf", "as a note")])
    assert scores(store, "001") == [1, None, None, None, None]
