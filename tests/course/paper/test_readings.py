"""A reading may give marks unaided; only a person may take them away."""

from datetime import timedelta
from fractions import Fraction

import cv2
import pytest

from problemgen.course import by_hand
from problemgen.course.grading.marks import pending_counts
from problemgen.course.handin.intake import mark_files
from problemgen.course.paper import confirming
from problemgen.course.paper.taking_in import attach, take_photos
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.support.messages import message
from tests.course.classroom import marks, read_csv, right, run, scores, sheet, write_csv
from tests.course.paper.pens import PER_MM, all_right, encoded, one_page, saved, sides, written


def scan(store, tmp_path, answers):
    return mark_files(store, [saved(tmp_path / "scan.tiff", written(store, "001", answers))])


def box(store, field):
    return marks(store, "001")[field].box


def test_right_readings_earn_and_prose_waits_for_a_marker(store, tmp_path):
    scan(store, tmp_path, all_right(store, "001"))
    assert scores(store, "001") == [1, 2, 3, None, 1]
    assert pending_counts(store) == {"3a_why": 1} and confirming.waiting_counts(store) == {}
    assert [each.reading for _, each in confirming.credited(store, "2a_square")] == [
        right(store, "001")["2a_square"]
    ]


def test_a_wrong_reading_waits_and_is_then_marked_as_if_typed(store, tmp_path):
    wrong = next(letter for letter in "ABC" if letter != right(store, "001")["4a_parity"])
    scan(store, tmp_path, {"1a_half": "46", "1b_quarter": "23", "3a_why": "2", f"4a_parity:{wrong}": "cross"})
    assert scores(store, "001") == [None, None, 0, None, 0]
    confirming.confirm(store, {box(store, "1b_quarter"): "23"}, "Ana")
    assert marks(store, "001")["1b_quarter"].result.code == "after-unconfirmed"
    step = confirming.confirm(store, {box(store, "1a_half"): "46"}, "Ana")
    assert scores(store, "001")[:2] == [0, 2]
    confirming.take_back(store, step, "Ana")
    assert scores(store, "001")[:2] == [None, None]
    confirming.confirm(store, {box(store, "1a_half"): None}, "Ana")
    assert pending_counts(store) == {"1a_half": 1, "1b_quarter": 1, "3a_why": 1}


@pytest.mark.parametrize("ticks", [{"A": "filled"}, {"A": "cross", "B": "cross"}])
def test_a_corrected_tick_goes_to_a_person(store, tmp_path, ticks):
    scan(store, tmp_path, {f"4a_parity:{letter}": style for letter, style in ticks.items()})
    assert confirming.waiting_counts(store) == {"4a_parity": 1}


def test_without_the_model_a_person_types_and_later_reading_redoes_nothing(store, tmp_path, monkeypatch):
    answers = all_right(store, "001")
    with monkeypatch.context() as patch:
        patch.setenv("PROBLEMGEN_HANDWRITING_MODEL", str(tmp_path))
        assert "inference.onnx" in scan(store, tmp_path, answers).notes[0].message
    assert scores(store, "001") == [None, None, None, None, 1]
    run("retype", store.folder, "001", "2a_square", "5")
    scan(store, tmp_path, answers)
    assert scores(store, "001") == [1, 2, 0, None, 1]
    run("retype", store.folder, "001", "2a_square", "--undo")
    assert scores(store, "001")[2] == 3


def test_review_in_the_terminal(store, tmp_path):
    scan(store, tmp_path, {"2a_square": "46", "3a_why": "2"})
    said = run("review", store.folder, typed="3\nok\n4\n")
    assert "Read:   46" in said and "type `= 3`" in said
    assert all(line.endswith(".png") for line in said.splitlines() if "See:" in line) and "See:" in said
    assert scores(store, "001")[2:4] == [0, 4]


def test_review_in_a_spreadsheet(store, tmp_path):
    scan(store, tmp_path, {"1a_half": "46", "2a_square": "46"})
    run("review", store.folder, "-o", path := tmp_path / "work.csv")
    half, square = read_csv(path)
    assert (half["answer"], half["key"]) == ("46", "")
    assert (tmp_path / "work-pictures" / half["picture"].split()[0]).is_file()
    meant = str(float(Fraction(right(store, "001")["1a_half"])))
    run("import-marks", store.folder, write_csv(path, [half | {"retype": meant}, square | {"mark": "ok"}]))
    assert scores(store, "001")[:3] == [1, 0, 0]


def test_a_student_cannot_change_an_answer_after_the_deadline_by_correcting_it(store):
    own, key = sheet(store, "001"), right(store, "001")["2a_square"]
    store.set_deadline(Deadline(due := now() + timedelta(hours=1)))
    take_photos(store, own, "a.png", encoded([one_page(store, "001", {"2a_square": "46"})], "PNG"), now())
    texts = {box(store, "2a_square"): key}
    with pytest.raises(UserError):
        confirming.confirm_own(store, sheet(store, "002"), texts, now())
    confirming.confirm_own(store, own, texts, due + timedelta(hours=1))
    assert scores(store, "001")[2] is None and store.scans.box(*texts).suggestion == key
    confirming.confirm_own(store, own, texts, now())
    assert scores(store, "001")[2] == 3


def test_a_late_or_foreign_photo_does_not_count(store):
    photo = encoded([one_page(store, "001", {"2a_square": "46"})], "PNG")
    (foreign,) = take_photos(store, sheet(store, "002"), "a.png", photo, now())
    (late,) = take_photos(store, sheet(store, "001"), "a.png", photo, now(), message("after-deadline"))
    assert (foreign.problem.code, foreign.sheet, late.state) == ("page-not-yours", None, "held")
    assert marks(store, "001") == marks(store, "002") == {}


def test_a_further_picture_sends_a_marked_answer_back(store):
    own = sheet(store, "001")
    first, second = (encoded([one_page(store, "001", {"3a_why": n})[300:-300]], "PNG") for n in "24")
    attach(store, own, "3a_why", "a.png", first, now())
    assert pending_counts(store) == {"3a_why": 1}
    by_hand.override(store, own.id, "3a_why", 2, "Ana", "Half of it.")
    attach(store, own, "3a_why", "b.png", second, now())
    assert scores(store, "001")[3] is None and len(marks(store, "001")["3a_why"].attached) == 2


def test_a_new_answer_beside_the_box_stops_the_old_one_being_credited(store, tmp_path):
    page = one_page(store, "001", {"2a_square": right(store, "001")["2a_square"]})
    (rect,) = (
        each.rect for side in sides(store, "001") for each in side.page.boxes if each.name == "2a_square"
    )
    corner = round(PER_MM * (rect.x + rect.width + 4)), round(PER_MM * (rect.y + 6))
    cv2.putText(page, "46", corner, cv2.FONT_HERSHEY_SIMPLEX, 1.6, 0, 3)
    mark_files(store, [saved(tmp_path / "changed.png", [page])])
    assert confirming.waiting_counts(store) == {"1a_half": 1, "1b_quarter": 1, "2a_square": 1}
    run("review", store.folder, "-o", tmp_path / "work.csv")
    (row,) = (row for row in read_csv(tmp_path / "work.csv") if row["field"] == "2a_square")
    assert "writing beside the box" in row["why"] and "scan-1.png" in row["picture"]
    assert "writing beside the box" in run("review", store.folder, typed="blank\nblank\nq\n")
