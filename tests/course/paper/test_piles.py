"""`mark` on scans: every page ends in one state, and nothing is lost or replaced unseen."""

import zipfile
from datetime import UTC, datetime

import cv2
import numpy as np
import pikepdf
import pytest
from PIL import Image

from benchmarks.paper import spoiling
from problemgen.course.handin.intake import mark_files
from problemgen.course.handin.submissions import held
from problemgen.course.issue.handouts import sheet_path
from problemgen.course.paper import confirming, placing, scripts, taking_in, writers
from problemgen.course.store.contents import Deadline
from problemgen.support.messages import message
from tests.course.classroom import gradebook, marks, right, run, scores, sheet, write_csv
from tests.course.paper.pens import (
    PER_MM,
    all_right,
    encoded,
    flattened,
    one_page,
    page_of,
    saved,
    sides,
    written,
)


def states(store):
    return [page.state for page in store.scans.pages()]


def without_codes(page):
    page = page.copy()
    page[:190] = page[-190:] = 255
    return page


def test_a_shuffled_pile_with_every_kind_of_page(store, tmp_path):
    first = written(store, "001", all_right(store, "001"))
    assert len(first) == 2
    partial = written(store, "002", all_right(store, "002"))[0]
    shrunk = cv2.resize(first[0], None, fx=0.94, fy=0.94, interpolation=cv2.INTER_AREA)
    pile = [first[1][::-1, ::-1], partial, without_codes(first[0]), np.full_like(partial, 255)]
    path = saved(tmp_path / "pile.pdf", [*pile, *written(store, "003", {}), np.rot90(shrunk)], quality=90)
    said = run("mark", store.folder, path)
    assert "Read 7 pages: 3 placed, 2 unused, 1 blank, 1 unknown." in said
    assert "Scripts: 1 complete, 1 with pages missing, 1 unused." in said
    assert "002 (Student Two) lacks page 2." in said and "It follows a page of 002" in said
    assert gradebook(store.folder)["003"]["score"] == ""
    assert scores(store, "002")[-1] is None and marks(store, "002")["4a_parity"].awaited
    before = store.hand_ins.everything(), store.scans.pages()
    assert "Taken in already: 7." in run("mark", store.folder, path)
    assert (store.hand_ins.everything(), store.scans.pages()) == before
    assert all(0 < store.files.path(page.image).stat().st_size < 150_000 for page in before[1])
    run("pages", store.folder, 3, "--for", "002")
    assert store.scans.page(3).state == "extra" and scripts.unplaced(store) == []
    run("mark", store.folder, "--absent-blank")
    assert scores(store, "002")[-1] == 0 and marks(store, "003") == {}
    run("unmark", store.folder, "pile.pdf")
    assert marks(store, "001") == {} and "counted" not in states(store)


def test_a_run_that_dies_keeps_its_pages_and_all_cores_finish_it(store, tmp_path, monkeypatch):
    path = saved(
        tmp_path / "pile.tiff", [*written(store, "001", all_right(store, "001")), *written(store, "002", {})]
    )
    monkeypatch.setattr(taking_in, "_PAGES_PER_COMMIT", 1)

    def die(stage, share):
        if stage == "Reading pages":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mark_files(store, [path], progress=die)
    assert states(store) == ["counted"]
    monkeypatch.setattr(taking_in, "_SMALL_PILE", 0)
    mark_files(store, [path])
    assert states(store) == ["counted", "counted", "unused", "unused"]
    assert scores(store, "001") == [1, 2, 3, None, 1]


def test_a_second_scan_keeps_decisions_and_other_ink_is_a_conflict(store, tmp_path):
    page = one_page(store, "001", {"2a_square": "46"})
    mark_files(store, [saved(tmp_path / "a.png", [page])])
    confirming.confirm(store, {marks(store, "001")["2a_square"].box: "46"}, "Ana")
    other = one_page(store, "001", {"2a_square": right(store, "001")["2a_square"]}, seed=1)
    rect = next(
        box.rect for side in sides(store, "001") for box in side.page.boxes if box.name == "2a_square"
    )
    x, y = round(PER_MM * (rect.x + rect.width + 1.2)), round(PER_MM * (rect.y + 3))
    dusty = page.copy()
    dusty[y : y + 3, x : x + 3] = 0
    again = saved(tmp_path / "b.jpg", [np.roll(dusty, 9, axis=1)[::-1, ::-1]])
    said = run("mark", store.folder, again, saved(tmp_path / "c.png", [other]))
    assert states(store) == ["counted", "duplicate", "conflict"] and "Scan 1 has different writing" in said
    assert scores(store, "001")[2] == 0
    assert "'46 (handwritten)' counts now" in run("approve", store.folder)
    run("pages", store.folder, 3, "--keep")
    assert scores(store, "001")[2] == 3
    run("pages", store.folder, 1, "--keep")
    assert states(store) == ["counted", "set-aside", "set-aside"] and scores(store, "001")[2] == 0


def test_a_page_that_comes_after_feedback_is_held(store, tmp_path):
    first, second = written(store, "001", all_right(store, "001"))
    mark_files(store, [saved(tmp_path / "a.png", [first])])
    store.set_time(sheet(store, "001").id, "feedback_at", datetime.now(UTC))
    mark_files(store, [saved(tmp_path / "b.png", [second])])
    assert states(store) == ["counted", "held"] and scores(store, "001")[-1] is None
    run("approve", store.folder, "--all")
    assert scores(store, "001")[-1] == 1


def test_two_students_on_photocopies_of_one_version(unnamed, tmp_path):
    key = right(unnamed, "A")["2a_square"]
    pages = [one_page(unnamed, "A", {"2a_square": text}, seed) for seed, text in enumerate(("46", key))]
    mark_files(unnamed, [saved(tmp_path / "a.tiff", pages)])
    run("assign", unnamed.folder, "A", "002", "--photocopy")
    run("pages", unnamed.folder, 2, "--for", "002", "--page", unnamed.scans.page(2).page)
    assert states(unnamed) == ["counted", "counted"]
    assert (scores(unnamed, "A")[2], scores(unnamed, "002")[2]) == (None, 3)


def test_a_page_without_codes_is_placed_by_hand_and_read_by_a_person(store, tmp_path):
    page = without_codes(one_page(store, "001", {"2a_square": "46"}))
    run("mark", store.folder, saved(tmp_path / "torn.png", [page]), code=1)
    assert "mistyped" in run("pages", store.folder, 1, "--code", "7KQ2", code=1)
    run("pages", store.folder, 1, "--code", sides(store, "001")[page_of(store, "001", "2a_square")].code)
    assert set(scores(store, "001")) == {None} and "2a_square" in confirming.waiting_counts(store)
    run("pages", store.folder, 1, "--aside")
    assert marks(store, "001") == {}


def test_a_page_placed_by_hand_has_crops_only_as_the_page_that_it_is(store, tmp_path):
    page, own = without_codes(one_page(store, "001", {"2a_square": "46"})), sheet(store, "001")
    (path := tmp_path / "torn.jpg").write_bytes(spoiling.photographed(page, PER_MM, np.random.default_rng(1)))
    mark_files(store, [path])
    index = page_of(store, "001", "2a_square")
    placing.place(store, 1, own, 2 - index, "Ana")
    assert not any(store.scans.crop(box.id) for box in store.scans.boxes_on(1))
    placing.place(store, 1, own, index + 1, "Ana")
    ((_, box),) = confirming.waiting(store, "2a_square")
    assert box.reading == "46" and store.scans.crop(box.id) and set(scores(store, "001")) == {None}


def test_writing_outside_the_boxes_is_not_taken_for_blanks(store, tmp_path):
    page = written(store, "001", {})[0]
    cv2.putText(page, "x = 46", (600, 110), cv2.FONT_HERSHEY_SIMPLEX, 2, 0, 3)
    mark_files(store, [saved(tmp_path / "margin.png", [page])])
    assert set(scores(store, "001")) == {None}


def test_a_script_with_only_a_name_on_it_is_named(unnamed, tmp_path):
    pages = written(unnamed, "A", {"problemgen_name": "123"})
    assert "every box is blank, so look at the pages: A." in run(
        "mark", unnamed.folder, saved(tmp_path / "a.tiff", pages)
    )


def test_the_same_photo_with_moodles_worksheet_takes_its_time(store, tmp_path):
    photo = encoded([one_page(store, "001", {"2a_square": right(store, "001")["2a_square"]})], "PNG")
    with zipfile.ZipFile(path := tmp_path / "moodle.zip", "w") as archive:
        archive.writestr("Student One_31_assignsubmission_file_/photo.png", photo)
    store.set_deadline(Deadline(datetime(2020, 3, 1, tzinfo=UTC), penalty=10))
    mark_files(store, [path])
    assert gradebook(store.folder)["001"]["late_penalty"] == "0"
    row = {"Identifier": "Participant 31", "Full name": "Student One", "Email address": "s1@example.edu"}
    row |= {"Status": "Submitted for grading", "Grade": "", "Maximum Grade": "11.00"}
    row |= {"Last modified (submission)": "Monday, 2 March 2020, 9:00 AM", "Last modified (grade)": "-"}
    mark_files(store, [path, write_csv(tmp_path / "worksheet.csv", [row])])
    assert gradebook(store.folder)["001"]["late_penalty"] == "1.1" and states(store) == ["counted"]


def test_photos_in_an_lms_zip_go_by_the_rules_and_keep_no_location(store, tmp_path):
    run("mark", store.folder, store.private / "answers.csv")
    exif = Image.Exif()
    exif[0x010F] = "a telltale phone"
    with zipfile.ZipFile(path := tmp_path / "submissions.zip", "w") as archive:
        for name, student in (("onestudent_50101_7", "001"), ("threestudent_50103_8", "002")):
            page = one_page(store, student, {"2a_square": right(store, student)["2a_square"]})
            archive.writestr(f"{name}_photo.jpg", encoded([page], "JPEG", exif=exif))
        archive.writestr("broken.jpg", b"\xff\xd8 and no more")
    intake = mark_files(store, [path])
    assert states(store) == ["counted", "held"] and [each.hold.code for each in held(store)] == [
        "other-account"
    ]
    assert ["damaged" in problem.message for problem in intake.problems] == [True]
    assert not store.hand_ins.is_rehearsal() and scores(store, "001")[2] == 3 and marks(store, "002") == {}
    assert not any(b"telltale" in file.read_bytes() for file in store.files.folder.glob("*/*"))


def test_a_typed_sheet_that_was_flattened(store, tmp_path):
    key = right(store, "001")["2a_square"]
    mark_files(store, [flattened(store, "001", {"2a_square": key}, tmp_path / "printed.pdf")])
    assert marks(store, "001")["2a_square"].typed == key and scores(store, "001")[:3] == [0, 0, 3]


@pytest.mark.parametrize("is_also_typed", [False, True])
def test_ink_from_a_tablet(store, tmp_path, is_also_typed):
    with pikepdf.open(sheet_path(store, sheet(store, "001"))) as pdf:
        fields = {str(field.T): field for field in pdf.Root.AcroForm.Fields}
        left, bottom, _, top = map(float, fields["2a_square"].Rect)
        stroke = [left + 20, bottom + 5, left + 24, top - 5]
        ink = pikepdf.Dictionary(
            Subtype=pikepdf.Name.Ink, Rect=fields["2a_square"].Rect, InkList=[stroke], C=[0, 0, 1]
        )
        pdf.pages[page_of(store, "001", "2a_square")].Annots.append(pdf.make_indirect(ink))
        if is_also_typed:
            fields["1a_half"].V = right(store, "001")["1a_half"]
        pdf.save(tmp_path / "inked.pdf")
    assert mark_files(store, [tmp_path / "inked.pdf"]).problems == []
    assert confirming.waiting_counts(store) == {"2a_square": 1} and scores(store, "001")[0] == is_also_typed


def test_without_the_extra_the_file_is_kept_and_the_remedy_named(store, tmp_path, monkeypatch):
    monkeypatch.setattr(taking_in, "missing_extra", lambda: message("scan-extra-missing"))
    path = saved(tmp_path / "a.png", written(store, "001", {})[:1])
    assert "pip install '.[scan]'" in run("mark", store.folder, path, code=1)
    assert store.files.path(store.hand_ins.strays()[0].file).read_bytes() == path.read_bytes()


def test_a_neighbours_named_sheet_is_marked_by_its_own_numbers(store, tmp_path):
    page = one_page(store, "001", {"2a_square": right(store, "001")["2a_square"]})
    mark_files(store, [saved(tmp_path / "a.png", [page])])
    assert "questions of 001" in run(
        "pages", store.folder, 1, "--for", "002", "--page", store.scans.page(1).page, code=1
    )
    run("assign", store.folder, "001", "002", "--swap")
    assert marks(store, "001") == {} and scores(store, "002")[2] == 3 and sheet(store, "002").stem == "002"


def test_an_unnamed_copy_suggests_its_writer(unnamed, tmp_path):
    answers = {"problemgen_student_id": "002", "2a_square": right(unnamed, "B")["2a_square"]}
    said = run("mark", unnamed.folder, saved(tmp_path / "a.tiff", written(unnamed, "B", answers)))
    assert "may be by 002 (Student Two)." in said and gradebook(unnamed.folder)["002"]["score"] == ""
    run("assign", unnamed.folder, "B", "002")
    assert scores(unnamed, "002")[2] == 3 and writers.suggestions(unnamed) == []
