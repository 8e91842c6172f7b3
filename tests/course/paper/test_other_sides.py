"""An empty box waits while any side of its script has writing outside the boxes."""

import cv2
import numpy as np
import pytest

from problemgen.course import by_hand
from problemgen.course.handin.intake import mark_files
from problemgen.course.paper import confirming, placing
from problemgen.course.paper.taking_in import take_photos
from problemgen.course.store.database import now
from tests.course.classroom import marks, right, run, scores, sheet
from tests.course.paper.pens import encoded, page_of, saved, written

SETTLED, WAITING = [0, 0, 3, 0, 0], [None, None, 3, None, None]


def scribbled(page):
    cv2.putText(page, "x = 46", (600, len(page) - 260), cv2.FONT_HERSHEY_SIMPLEX, 2, 0, 4)
    return page


def script(store, student="001"):
    return written(store, student, {"2a_square": right(store, student)["2a_square"]})


def scan(store, path, pages):
    mark_files(store, [saved(path, pages)])
    return store.scans.pages()[-1].id


def add_scrap(store, tmp_path):
    scrap = scan(store, tmp_path / "scrap.png", [scribbled(np.full((2339, 1654), 255, np.uint8))])
    placing.place(store, scrap, sheet(store, "001"), None, "Ana")
    return scrap


@pytest.mark.parametrize("step", [1, -1])
def test_writing_on_another_page_holds_empty_boxes_in_either_order(store, tmp_path, step):
    pages = script(store)
    assert page_of(store, "001", "1a_half") == 0 and len(pages) == 2
    scribbled(pages[1])
    for number, page in enumerate(pages[::step]):
        scan(store, tmp_path / f"{number}.png", [page])
        marks(store, "001")
    assert scores(store, "001") == WAITING
    ((_, box),) = confirming.waiting(store, "1a_half")
    assert "outside its boxes" in str(box.doubt)
    (side,) = store.scans.with_loose_ink(sheet(store, "001").id)
    said = run("review", store.folder, typed=f"blank\n= {right(store, '001')['1b_quarter']}\nquit\n")
    assert f"scan-{side.id}.png" in said and "outside its boxes" in said
    assert scores(store, "001")[:2] == [0, 2]


def test_an_extra_sheet_holds_them_only_while_it_is_in_the_script(store, tmp_path):
    scan(store, tmp_path / "a.tiff", script(store) + script(store, "002"))
    assert scores(store, "001") == scores(store, "002") == SETTLED
    scrap = add_scrap(store, tmp_path)
    assert (scores(store, "001"), scores(store, "002")) == (WAITING, SETTLED)
    assert "outside its boxes" in marks(store, "001")["3a_why"].reason
    placing.place(store, scrap, sheet(store, "002"), None, "Ana")
    assert (scores(store, "001"), scores(store, "002")) == (SETTLED, WAITING)
    placing.set_aside(store, scrap, "Ana")
    assert scores(store, "002") == SETTLED


def test_no_decision_is_redone_as_a_side_comes_and_goes(store, tmp_path):
    scan(store, tmp_path / "a.tiff", script(store))
    id = sheet(store, "001").id
    confirming.confirm(store, {marks(store, "001")["1a_half"].box: ""}, "Ana")
    by_hand.override(store, id, "4a_parity", 1, "Ana", "")
    scrap = add_scrap(store, tmp_path)
    assert scores(store, "001") == [0, None, 3, None, 1]
    by_hand.override(store, id, "3a_why", 1, "Ana", "")
    assert scores(store, "001") == [0, None, 3, 1, 1]
    placing.set_aside(store, scrap, "Ana")
    assert scores(store, "001") == [0, 0, 3, 1, 1]


def test_a_students_own_word_that_a_box_is_blank_counts(store):
    own, pages = sheet(store, "001"), script(store)
    scribbled(pages[1])
    take_photos(store, own, "a.tiff", encoded(pages, "TIFF"), now())
    assert scores(store, "001") == WAITING
    confirming.confirm_own(store, own, {marks(store, "001")["1a_half"].box: ""}, now())
    assert scores(store, "001")[:2] == [0, None]
