"""An empty box waits while any side of its script has writing outside the boxes."""

import cv2
import numpy as np
import pytest

from problemgen.course import by_hand
from problemgen.course.handin.intake import mark_files
from problemgen.course.paper import confirming, placing, scripts
from problemgen.course.paper.own_writing import writing_of
from problemgen.course.paper.taking_in import take_photos
from problemgen.course.store.database import now
from tests.course.classroom import marks, right, run, scores, sheet
from tests.course.paper.pens import PER_MM, encoded, page_of, saved, sides, written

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


def test_an_answer_from_outside_its_box_is_shown_by_the_side_that_has_it(store, tmp_path):
    scan(store, tmp_path / "a.tiff", script(store))
    scrap = add_scrap(store, tmp_path)
    confirming.confirm(store, {marks(store, "001")["1a_half"].box: "46"}, "Ana")
    by_hand.override(store, sheet(store, "001").id, "3a_why", 1, "Ana", "")
    shown = {name: writing_of(store, mark) for name, mark in marks(store, "001").items()}
    for name in ("1a_half", "3a_why"):
        assert [(each.scan, each.is_page) for each in shown[name]] == [(scrap, True)]
    assert [each.is_page for each in shown["2a_square"]] == [False] and shown["1b_quarter"] == ()


def test_prose_just_beside_its_box_is_shown_by_its_page(store, tmp_path):
    pages, index = script(store), page_of(store, "001", "3a_why")
    (rect,) = (box.rect for box in sides(store, "001")[index].page.boxes if box.name == "3a_why")
    at = (round((rect.x + rect.width + 2) * PER_MM), round((rect.y + 8) * PER_MM))
    cv2.putText(pages[index], "so", at, cv2.FONT_HERSHEY_SIMPLEX, 1.5, 0, 4)
    scan(store, tmp_path / "a.tiff", pages)
    mark = marks(store, "001")["3a_why"]
    assert store.scans.box(mark.box).doubt.code == "ink-beside-box"
    assert [each.is_page for each in writing_of(store, mark)] == [True]


def test_a_blurred_photo_needs_nobody_once_the_script_is_whole(store):
    own, pages = sheet(store, "001"), script(store)
    (blurred,) = take_photos(
        store, own, "a.png", encoded([cv2.GaussianBlur(pages[1], (0, 0), 6)], "PNG"), now()
    )
    scrap = scribbled(np.full((2339, 1654), 255, np.uint8))
    (working,) = take_photos(store, own, "b.png", encoded([scrap], "PNG"), now())
    take_photos(store, own, "c.png", encoded(pages[:1], "PNG"), now())
    assert scripts.unplaced(store) == [blurred, working]
    take_photos(store, own, "d.png", encoded(pages[1:], "PNG"), now())
    assert scripts.unplaced(store) == [working]
