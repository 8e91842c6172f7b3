import re
import threading
import zlib
from datetime import timedelta
from io import BytesIO

import pikepdf
import pytest

from problemgen.course.deadlines import set_deadline
from problemgen.course.grading.grades import grade_of
from problemgen.course.handin.submissions import held, work_of
from problemgen.course.paper import confirming
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from problemgen.web import limits
from problemgen.web.student import photographing, sheet_pages
from tests.course.classroom import marks, right, run, sheet
from tests.lms.filling import fill
from tests.web.photos.phone import PLACE, drawing, page_with, photo
from tests.web.visitors import answers, due_in, found

SQUARE, SKETCH = "2a_square", "4b_graph"


def told(response):
    (only,) = response.json
    return " ".join(only["html"].split())


def standing(student):
    return student.get("state").json["standing"]


def box_of(store, student="001"):
    return confirming.boxes_of(store, sheet(store, student).id)[SQUARE]


def say(student, box, text, over=None, **details):
    word = {"box": box.id, "text": text, "over": box.reading if over is None else over}
    return student.post("photos/confirm", {"attempt": 1, "fields": {box.field: word}} | details)


@pytest.fixture
def student(web, store):
    """Has handed in a page with a wrong square."""
    student = web.student()
    assert told(student.photograph(photo(store, {SQUARE: "35"}))) == "Page 1 is handed in."
    assert box_of(store).reading == "35"
    return student


def test_a_confirmed_reading_needs_no_marker(student, store):
    assert marks(store, "001")[SQUARE].is_unconfirmed
    say(student, box_of(store), "35")
    assert marks(store, "001")[SQUARE].score == 0
    assert say(student, box_of(store), "36", over="34").status_code == 409
    say(student, box_of(store), right(store, "001")[SQUARE])
    assert marks(store, "001")[SQUARE].score == 3


def test_a_right_reading_and_a_wrong_one_get_the_same_replies(web, store):
    good = right(store, "001")[SQUARE]
    wrong = good[:-1] + ("3" if good[-1] != "3" else "2")

    def replies(id, text):
        student = web.student(id)
        said = student.photograph(photo(store, {SQUARE: text}, id)).text
        assert box_of(store, id).reading == text
        for _, box in confirming.waiting(store, SQUARE):
            confirming.confirm(store, {box.id: "something else"}, "Sam")
        said += student.get("state").text + student.get("handed-in.txt").text.split("\n", 2)[2]
        said += say(student, box_of(store, id), text).text + student.get("state").text
        assert box_of(store, id).text == text
        return re.sub(r"\d+", "0", said)

    assert replies("001", good) == replies("002", wrong)
    assert [marks(store, id)[SQUARE].score for id in ("001", "002")] == [3, 0]


def test_a_classmate_s_page_is_refused_and_nothing_of_theirs_is_shown(web, student, store):
    other = web.student("002")
    assert "not from your sheet" in (words := told(other.photograph(photo(store, {SQUARE: "72"}))))
    assert "001" not in words and "One" not in words
    assert standing(other)["headline"] == "Nothing handed in yet"
    box = box_of(store)
    assert box.reading == "35"
    for path in (f"writing/{box.id}.png", f"photos/{box.scan}.png"):
        assert (student.get(path).status_code, other.get(path).status_code) == (200, 404)
    assert say(other, box, "1").status_code == 409


def test_typing_and_photos_do_not_overwrite_each_other(student, store):
    assert student.save(SQUARE, "7").json["conflicts"] == {SQUARE: ""}
    blank = student.get("sheet.pdf").data
    assert student.upload(fill(blank, {SQUARE: "7"})).json["conflicts"] == {SQUARE: "35"}
    assert student.save(SQUARE, "7", over=["", standing(student)["ink"][SQUARE]]).json["saved"] == [SQUARE]
    student.photograph(photo(store, {SQUARE: "42"}))
    assert marks(store, "001")[SQUARE].answer == "7"
    page = student.get("state").json["photos"]["pages"]["1"]
    assert "You typed “7”" in page and "The photo reads “42”" in page


def test_a_correction_after_the_deadline_is_late_work(student, store):
    set_deadline(store, Deadline(now(), penalty=10), "test")
    box, terms = box_of(store), standing(student)["terms"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("problemgen.web.student.saving.GRACE", timedelta(0))
        assert say(student, box, "36").json["held"] == [SQUARE]
        say(student, box, "35", agreed=terms)
        assert marks(store, "001")[SQUARE].answer == "35"
        assert "late" not in standing(student)["headline"]
        good = right(store, "001")[SQUARE]
        assert say(student, box, good, agreed=terms).json["saved"] == [SQUARE]
    assert marks(store, "001")[SQUARE].score == 3
    assert grade_of(store, sheet(store, "001").id).penalty > 0


def test_a_closed_sheet_holds_photos_and_corrections(student, store):
    student.photograph(drawing(), field=SKETCH)
    (scan,) = work_of(store, sheet(store, "001").id).attached[SKETCH]
    run("release", store.folder)
    say(student, box_of(store), "35")
    assert say(student, box_of(store), "36").json["held"] == [SQUARE]
    assert "only if your instructor approves" in told(student.photograph(photo(store, {SQUARE: "42"})))
    assert student.post(f"photos/{scan}/remove").status_code == 409
    assert (box_of(store).text, box_of(store).confirmation) == ("35", None)
    assert len(held(store)) == 2 and "1 photo" in standing(student)["notice"]


def test_a_sheet_is_not_complete_without_its_pages_and_its_drawing(student, store):
    assert standing(student)["headline"] == "Saved, but not complete"
    assert "1 page missing · 1 drawing not attached" in standing(student)["detail"]
    student.photograph(photo(store, {SKETCH: ""}))
    assert "missing" not in standing(student)["detail"]
    student.save(SKETCH, "See my paper.")
    assert standing(student)["headline"] == "Saved, but not complete"
    assert told(student.photograph(drawing(), field=SKETCH)) == "The picture is handed in."
    assert standing(student)["headline"] == "All saved and handed in"
    assert answers(store)[SKETCH] == "See my paper."
    (scan,) = work_of(store, sheet(store, "001").id).attached[SKETCH]
    student.post(f"photos/{scan}/remove")
    assert standing(student)["headline"] == "Saved, but not complete"


def test_the_desk_shows_an_attached_picture(web, student):
    student.photograph(drawing(), field=SKETCH)
    desk = web.instructor()
    record = desk.get(found(r'href="([^"]*)"[^>]*>(?:<bdi>)?Student One', desk.get()))
    assert desk.get(found(r'<img [^>]*src="([^"]*/sides/\d+\.png)"', record)).mimetype == "image/png"


def with_photo(pdf_data, jpeg, packed):
    with pikepdf.open(BytesIO(pdf_data)) as pdf:
        filters = [pikepdf.Name.FlateDecode, pikepdf.Name.DCTDecode] if packed else pikepdf.Name.DCTDecode
        image = pdf.make_stream(zlib.compress(jpeg) if packed else jpeg, Filter=filters)
        pdf.pages[0].obj.Thumb = image
        pdf.Root.Metadata = pdf.make_stream(b"<exif:GPSLatitude>" + PLACE, Type=pikepdf.Name.Metadata)
        pdf.save(file := BytesIO(), fix_metadata_version=False, compress_streams=False)
    return file.getvalue()


def test_nothing_that_is_kept_says_where_it_was_taken(student, store):
    student.photograph(drawing(), field=SKETCH)
    student.photograph(photo(store, {SQUARE: "1"}, "002"))
    student.photograph(drawing()[:2000])
    blank = student.get("sheet.pdf").data
    assert student.upload(with_photo(fill(blank, {"3a_why": "Twice."}), drawing(), False)).json["saved"]
    assert student.upload(with_photo(blank, drawing(), True)).status_code == 422
    assert student.upload(b"%PDF-1.4 damaged " + drawing()).status_code == 422
    kept = [path.read_bytes() for path in store.folder.rglob("*") if path.is_file()]
    assert not any(PLACE in data for data in kept)
    with pikepdf.open(BytesIO(student.get("uploads/2").data)) as pdf:
        jpeg = pdf.pages[0].obj.Thumb.read_raw_bytes()
    assert PLACE not in jpeg and jpeg[-5000:] == drawing()[-5000:]


def test_what_is_past_a_limit_is_refused_unread(web, monkeypatch):
    student = web.student()
    assert "not a PDF, TIFF, JPEG" in student.photograph(b"words").json["error"]
    assert student.photograph(drawing(), field=SQUARE).status_code == 400
    huge = re.sub(rb"(?s)(\xff\xc0...)....", rb"\1" + (20_000).to_bytes(2) * 2, drawing(), count=1)
    assert "limit is 210 million" in told(student.photograph(huge))
    monkeypatch.setattr(photographing, "take_photos", None)
    monkeypatch.setattr(limits, "PHOTOS_PER_SHEET", 1)
    assert "too many photos" in student.photograph(drawing()).json["error"]
    monkeypatch.setattr(limits, "PHOTO_BYTES", 10)
    assert student.photograph(drawing()).status_code == 413


def test_a_busy_server_saves_answers_and_makes_no_photo_late(web, store, monkeypatch):
    student, page = web.student(), photo(store, {SQUARE: "35"})
    with monkeypatch.context() as busy:
        busy.setattr(limits, "_PDF_QUEUE", threading.Semaphore(0))
        assert student.photograph(page).status_code == 503
        assert student.save("1a_half", "1").json["saved"] == ["1a_half"]
    monkeypatch.setattr("problemgen.web.student.saving.GRACE", timedelta(0))
    due_in(store, 0)
    assert told(student.photograph(page)) == "Page 1 is handed in."
    assert "arrived late" in told(student.photograph(photo(store, {SQUARE: "42"})))


def test_without_the_model_the_student_types_what_the_boxes_say(web, store, monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    student = web.student()
    student.photograph(photo(store, {SQUARE: "35"}))
    page = student.get("state").json["photos"]["pages"][str(page_with(store, SQUARE).code.page)]
    assert "cannot read handwriting" in page
    assert student.save(SQUARE, "7").json["conflicts"] == {SQUARE: ""}
    say(student, box_of(store), "35")
    assert marks(store, "001")[SQUARE].score == 0


def test_without_the_extra_the_page_says_so_and_takes_typing(web, monkeypatch):
    for module in (photographing, sheet_pages):
        monkeypatch.setattr(module, "missing_extra", lambda: "It is missing.")
    student = web.student()
    assert "cannot take photos" in student.get().text and "add-photos" not in student.get().text
    assert "cannot take photos" in student.photograph(drawing()).json["error"]
    assert student.save(SQUARE, "7").json["saved"] == [SQUARE]
