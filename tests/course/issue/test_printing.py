"""Every printed side names itself, and the store knows where its boxes are."""

import shutil
from contextlib import closing

import numpy as np
import pikepdf
import pypdfium2
import pytest

from problemgen.course import joining
from problemgen.course.issue.batch import issue
from problemgen.course.issue.handouts import layout_of, sheet_path
from problemgen.course.store.assignment import Store
from problemgen.course.store.printings import CleanCopies
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Layout
from problemgen.scans.alignment import placed_by_symbols
from problemgen.scans.finding_codes import find_page
from problemgen.scans.page_codes import PageCode, parse_page_code, symbol_squares
from problemgen.scans.page_reading import read_page
from problemgen.scans.pixels import darkness
from problemgen.scans.strays import CLEAN_DPI
from tests.course.classroom import people
from tests.course.issue.test_exams import formula_pdf, sheet_file

DPI = 150
EXAM = "cover: No calculators.\nformulas: tables.pdf\nquestions: [halves, squares, reasons]"


def issued(folder, layout, copies=0):
    source = sheet_file(folder, EXAM)
    formula_pdf(folder / "bank" / "tables.pdf")
    issue(load_sheet([source]), people(2), folder / "exam", layout=layout, copies=copies)
    return Store.open(folder / "exam")


def sides(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [
            (page.render(DPI / 72, grayscale=True).to_numpy().copy(), page.get_textpage().get_text_bounded())
            for page in pdf
        ]


def read_back(store, path):
    """Each side must be found by all its symbols and by its typed code, and be seen to be unused."""
    found = []
    for grey, text in sides(path):
        sighting = find_page(grey)
        assert len(sighting.symbols) == 4
        assert sighting.code in map(parse_page_code, text.split())
        side = store.printings.side(sighting.code)
        placement, clean = placed_by_symbols(sighting, side.page), np.asarray(side.clean(CLEAN_DPI))
        assert read_page(darkness(grey), placement, side.page, None, clean).unused
        found.append(side)
    return found


@pytest.mark.parametrize(("layout", "copies"), [(Layout(), 0), (Layout("letter", large_print=True), 2)])
def test_every_side_of_the_pile_names_itself(tmp_path, layout, copies):
    with issued(tmp_path, layout, copies) as store:
        pile = read_back(store, store.folder / "print.pdf")
        assert len({side.code for side in pile}) == len(pile)
        for sheet in store.sheets():
            own = [side for side in pile if side.sheet == sheet.id]
            assert [side.code.page for side in own] == list(range(1, len(own) + 1)) and len(own) % 2 == 0
            assert read_back(store, sheet_path(store, sheet)) == [side for side in own if not side.is_back]
            assert store.printings.of_sheet(sheet.id) == [own]
            names = {box.name.partition(":")[0] for side in own for box in side.page.boxes}
            assert {name for name in names if not name.startswith("problemgen")} == set(store.boxes)
        code = pile[0].code
        assert store.printings.side(PageCode(code.assignment, code.sheet, 99)) is None
        assert store.printings.side(PageCode(code.assignment, code.sheet, 0)) is None


def test_a_text_field_is_the_box_that_is_read(tmp_path):
    with issued(tmp_path, Layout()) as store:
        path, compared = sheet_path(store, store.sheets()[0]), 0
        with pikepdf.open(path) as pdf:
            for page, side in zip(pdf.pages, read_back(store, path), strict=True):
                fields = {str(field.T): field.Rect for field in page.get("/Annots", ())}
                for box in side.page.boxes:
                    left, bottom, right, top = (float(edge) * 25.4 / 72 for edge in fields[box.name])
                    place = (box.rect.x, box.rect.y, box.rect.width, box.rect.height)
                    assert place == pytest.approx((left, 297 - top, right - left, top - bottom), abs=0.05)
                    compared += 1
        assert compared >= len(store.boxes)


def test_an_earlier_printing_is_read_after_its_boxes_moved_and_its_file_was_lost(tmp_path):
    with issued(tmp_path, Layout()) as store:
        sheet = store.sheets()[0]
        path = sheet_path(store, sheet)
        first = shutil.copy(path, tmp_path / "first.pdf")
        joining.reprint(store, [], layout_of(store))
        assert path.read_bytes() == (tmp_path / "first.pdf").read_bytes()
        assert len(list(store.printings.folder.iterdir())) == 1
        joining.set_large_print(store, [sheet], True, "me")
        joining.reprint(store, [], layout_of(store))
        large = read_back(store, path)
        shutil.rmtree(store.handouts)
        earlier = read_back(store, first)
        assert {side.sheet for side in (*large, *earlier)} == {sheet.id}
        assert large[0].code != earlier[0].code
        assert [side.page for side in large] != [side.page for side in earlier]
        assert read_back(store, store.folder / "print.pdf")[0].code == earlier[0].code
        with closing(CleanCopies()) as copies:
            for side in (earlier[0], earlier[1], large[0], earlier[0]):
                assert copies.of(side, CLEAN_DPI) == side.clean(CLEAN_DPI) is not None
        shutil.rmtree(store.printings.folder)
        assert earlier[0].clean(CLEAN_DPI) is None


def test_a_users_narrow_margins_leave_the_corners_clear(tmp_path):
    templates = tmp_path / "templates"
    templates.mkdir()
    (templates / "custom.css").write_text("@page { margin: 6mm } .sheet { text-transform: lowercase }")
    with issued(tmp_path, Layout(templates=templates)) as store:
        path = sheet_path(store, store.sheets()[0])
        read_back(store, path)
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            for page in pdf:
                for square in symbol_squares(210, 297):
                    near, k = square.grown(2), 72 / 25.4
                    edges = (near.x, 297 - near.y - near.height, near.x + near.width, 297 - near.y)
                    assert not page.get_textpage().get_text_bounded(*(k * edge for edge in edges))
