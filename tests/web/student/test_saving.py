import io
from datetime import timedelta
from io import BytesIO

import pikepdf
import pytest

from problemgen.course.access import release_marks
from problemgen.course.deadlines import set_deadline
from problemgen.course.grading.grades import grade_of
from problemgen.course.handin.intake import mark_files
from problemgen.course.handin.submissions import append, held, settle, submissions_of, work_of
from problemgen.course.issue.handouts import write_answers
from problemgen.course.issue.issuing import issue_more
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from problemgen.lms.exchange import Submission
from problemgen.support.messages import message
from problemgen.web import limits
from problemgen.web.student import saving
from problemgen.web.student.saving import Save
from tests.course.classroom import marks, right, run, sheet
from tests.lms.filling import fill
from tests.web.visitors import answers, due_in, extend_by


def standing(student):
    return student.get("state").json["standing"]


def test_a_save_changes_only_its_own_field_and_sheet(web, store):
    student = web.student()
    student.save("1a_half", "1/2")
    assert student.save("2a_square", "9").json["saved"] == ["2a_square"]
    assert student.get("state").json["answers"] == answers(store) == {"1a_half": "1/2", "2a_square": "9"}
    assert answers(store, "002") == {}


def test_an_answer_can_be_emptied_and_given_again(web, store):
    student = web.student()
    for before, text in (("", "1"), ("1", ""), ("", "1")):
        assert student.save("1a_half", text, [before]).json["saved"]
        assert answers(store) == {"1a_half": text}


def test_a_repeat_after_a_lost_reply_is_acknowledged_and_recorded_once(web, store):
    student = web.student()
    first, again = (student.save("1a_half", "1").json | {"standing": None} for _ in range(2))
    assert first == again
    assert len(submissions_of(store, 1)) == 1


def test_a_delayed_request_does_not_undo_a_later_one(web, store):
    student = web.student()
    student.save("1a_half", "right", sequence=1)
    student.save("1a_half", "right", ["right", "slip"], sequence=3)
    assert student.save("1a_half", "slip", ["right"], sequence=2).json["saved"] == []
    assert answers(store) == {"1a_half": "right"}


def test_saves_count_in_the_order_stored_whenever_they_arrived(web, store):
    for sequence, (text, age) in enumerate((("first", 1), ("second", 2))):
        save = Save(
            attempt=1, tab="", sequence=sequence, changes={"1a_half": {"text": text, "over": ["", "first"]}}
        )
        assert web.site.saver.save(sheet(store, "001"), save, now() - timedelta(seconds=age)).saved
    assert answers(store) == {"1a_half": "second"}


def test_another_tab_cannot_overwrite_what_it_has_not_seen(web, store):
    student = web.student()
    student.save("1a_half", "mine")
    changes = {"1a_half": {"text": "stale", "over": [""]}, "2a_square": {"text": "4", "over": [""]}}
    receipt = student.post("save", {"attempt": 1, "tab": "two", "sequence": 1, "changes": changes}).json
    assert (receipt["saved"], receipt["conflicts"]) == (["2a_square"], {"1a_half": "mine"})
    assert answers(store) == {"1a_half": "mine", "2a_square": "4"}


def test_a_save_sent_again_days_later_does_not_undo_what_came_after_it(web, store):
    student = web.student()
    since = student.save("1a_half", "A").json["version"]
    student.save("1a_half", "B", ["A"])
    student.save("1a_half", "A", ["B"], tab="two")

    def again(text):
        changes = {"1a_half": {"text": text, "over": ["A", text], "since": since}}
        return student.post("save", {"attempt": 1, "tab": "three", "sequence": 1, "changes": changes}).json

    assert again("B")["replaced"] == answers(store) == {"1a_half": "A"}
    assert again("never arrived")["saved"] == ["1a_half"]


def test_boxes_left_empty_score_nothing_and_wait_for_nobody(web, store):
    web.student().save("2a_square", right(store, "001")["2a_square"])
    assert (grade_of(store, 1).score, grade_of(store, 1).pending) == (3, 0)


def test_a_page_left_open_does_not_write_on_a_resit(web, store):
    issue_more(store, [sheet(store, "001").student], "test")
    web.student().save("1a_half", "old page")
    assert answers(store) == {}
    assert work_of(store, 1).answers == {"1a_half": "old page"}
    assert web.student().save("1a_half", "1", attempt=3).status_code == 404


def test_saves_on_their_way_at_the_deadline_are_on_time(web, store):
    due_in(store, -1, penalty=50)
    student, good = web.student(), right(store, "001")["2a_square"]
    for before, text in (("", good), (good, "0"), ("0", good)):
        assert student.save("2a_square", text, [before]).json["saved"]
    grade = grade_of(store, 1)
    assert (grade.score, grade.penalty) == (3, 0)


@pytest.mark.parametrize(("penalty", "accepts"), [(0, False), (0, True), (10, False)])
def test_late_work_is_kept_for_approval_and_costs_nothing(web, store, penalty, accepts):
    student, good = web.student(), right(store, "001")["2a_square"]
    due_in(store, -60, penalty)
    agreed = standing(student)["terms"] if accepts else ""
    assert student.save("2a_square", good, agreed=agreed).json["held"] == ["2a_square"]
    assert answers(store) == {}
    assert standing(student)["held"] == {"2a_square": good}
    web.instructor().post(f"held/{held(store)[0].id}", {"choice": "approve"})
    assert answers(store) == {"2a_square": good}


def test_late_work_counts_with_the_penalty_once_that_is_accepted(web, store):
    due_in(store, -60, penalty=10)
    told = standing(web.student())
    assert told["phase"] == "late"
    web.student().save("2a_square", right(store, "001")["2a_square"], agreed=told["terms"])
    assert grade_of(store, 1).score == 2


def test_agreeing_to_one_days_penalty_is_not_agreeing_to_two(web, store):
    set_deadline(store, Deadline(now() - timedelta(hours=23), penalty=10, daily=True), "test")
    changes = {"1a_half": {"text": "1", "over": [""]}}
    save = Save(attempt=1, tab="", sequence=0, agreed=standing(web.student())["terms"], changes=changes)
    assert web.site.saver.save(sheet(store, "001"), save, now() + timedelta(hours=2)).held
    assert web.site.saver.save(sheet(store, "001"), save, now()).saved


def test_an_extension_keeps_one_sheet_open_even_after_release(web, store):
    due_in(store, -60)
    extend_by(store, "001", 600)
    release_marks(store, True, "test")
    assert web.student("001").save("1a_half", "1").json["saved"]
    assert web.student("002").save("1a_half", "1").json["held"]


def test_bad_saves_are_refused_whole(web, store):
    student = web.student()
    assert student.save("9z_nothing", "1").status_code == 400
    assert "10000 characters" in student.save("3a_why", "x" * 10_001).json["error"]
    assert student.save("3a_why", "\ud800").status_code == 400
    assert student.post("save", {"changes": 3}).status_code == 400
    assert student.save("3a_why", "x", ["y" * limits.JSON_BYTES]).status_code == 413
    assert answers(store) == {}


def test_a_flood_is_refused_and_leaves_classmates_alone(web):
    student = web.student()
    replies = [student.post("read", {"answers": {}, "padding": " " * 500_000}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert int(replies[-1].headers["Retry-After"]) > 0
    assert web.student("002").save("1a_half", "1").json["saved"]


@pytest.fixture
def pdf(web):
    return web.student().get("sheet.pdf").data


def test_an_upload_erases_nothing_and_asks_before_replacing(web, store, pdf):
    student = web.student()
    student.save("1a_half", "typed")
    student.save("3a_why", "only typed")
    filled = fill(pdf, {"1a_half": "from PDF", "2a_square": "49"})
    receipt = student.upload(filled).json
    assert (receipt["conflicts"], receipt["offered"]) == ({"1a_half": "typed"}, {"1a_half": "from PDF"})
    assert answers(store) == {"1a_half": "typed", "3a_why": "only typed"}
    student.upload(filled, keep="saved")
    assert answers(store) == {"1a_half": "typed", "3a_why": "only typed", "2a_square": "49"}
    student.upload(filled, keep="pdf")
    assert answers(store) == {"1a_half": "from PDF", "3a_why": "only typed", "2a_square": "49"}

    due_in(store, -60)
    assert student.upload(fill(pdf, {"1b_quarter": "3"})).json["held"] == ["1b_quarter"]


def test_only_ones_own_filled_in_sheet_is_taken(web, store, pdf):
    other, filled = web.student("002"), fill(pdf, {"1a_half": "1"})
    for data, cause in [
        (filled, "not your sheet"),
        (pdf, "No answers"),
        (filled[:300], "No answers"),
        (b"id,1a_half\n002,5\n", "not a PDF"),
        (b"%PDF" + bytes(limits.UPLOAD_BYTES), "up to 10 MB"),
    ]:
        assert cause in other.upload(data).json["error"]
    assert answers(store, "001") == answers(store, "002") == {}


def test_a_save_that_breaks_half_way_leaves_nothing_and_harms_no_other(web, store, monkeypatch):
    def breaking(store, sheet, *rest):
        outcome = append(store, sheet, *rest)
        if sheet.student.id == "002":
            raise ValueError
        return outcome

    monkeypatch.setattr(saving, "append", breaking)
    ids = ("001", "002", "003")
    assert ["saved" in web.student(id).save("1a_half", id).json for id in ids] == [True, False, True]
    assert [answers(store, id) for id in ids] == [{"1a_half": "001"}, {}, {"1a_half": "003"}]


def test_waiting_for_the_store_does_not_make_a_save_late(web, store, monkeypatch):
    due_in(store, -60)
    monkeypatch.setattr("problemgen.web.site.now", lambda: now() - timedelta(seconds=70))
    assert web.student().save("1a_half", "1").json["saved"] == ["1a_half"]


def written_over(pdf, field):
    with pikepdf.open(BytesIO(pdf)) as document:
        for page in document.pages:
            for box in [note for note in page.get("/Annots", []) if note.get("/T") == field]:
                note = pikepdf.Dictionary(Subtype=pikepdf.Name.FreeText, Rect=box.Rect, Contents="49")
                page.Annots.append(document.make_indirect(note))
        document.save(data := BytesIO())
    return data.getvalue()


def test_an_answer_written_over_its_box_goes_to_a_person_with_the_file(web, store, pdf):
    sent = written_over(fill(pdf, {"1a_half": "1"}), "2a_square")
    receipt = web.student().upload(sent).json
    assert (receipt["saved"], receipt["unclear"]) == (["1a_half"], ["2a_square"])
    assert marks(store, "001")["2a_square"].score is None
    assert store.files.path(submissions_of(store, 1)[0].file).read_bytes() == sent


def test_ink_flattened_into_the_page_goes_to_a_person(web, store, pdf):
    with pikepdf.open(BytesIO(fill(pdf, {"1a_half": "1"}))) as inked:
        for page in inked.pages:
            for widget in (each for each in page.get("/Annots", ()) if each.get("/T") == "2a_square"):
                page.contents_add(b"q\n", prepend=True)
                page.contents_add(b"\nQ %f %f m %f %f l S" % tuple(map(float, widget.Rect)))
        inked.save(sent := BytesIO())
    assert web.student().upload(sent.getvalue()).json["unclear"] == ["2a_square"]
    assert marks(store, "001")["2a_square"].score is None


def test_an_upload_that_cannot_be_read_is_kept_up_to_a_limit(web, store, pdf, monkeypatch):
    monkeypatch.setattr(limits, "FILES_PER_SHEET", 1)
    sent = written_over(pdf, "2a_square")
    assert "No answers" in web.student().upload(sent).json["error"]
    assert "too many uploads" in web.student().upload(pdf).json["error"]
    assert [store.files.path(each.file).read_bytes() for each in store.hand_ins.problems(1)] == [sent]


def test_a_pdf_with_a_password_is_reported_and_not_kept(web, store, pdf):
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        opened.save(locked := io.BytesIO(), encryption=pikepdf.Encryption(user="a", owner="b"))
    assert "password" in web.student().upload(locked.getvalue()).json["error"]
    assert [each.file for each in store.hand_ins.problems(1)] == [""]
    assert list(store.files.folder.rglob("*.pdf")) == []


def test_an_upload_that_waits_for_a_choice_takes_no_room(web, store, pdf):
    web.student().save("1a_half", "typed")
    assert web.student().upload(fill(pdf, {"1a_half": "other"})).json["conflicts"]
    assert list(store.files.folder.rglob("*.pdf")) == []


def test_an_upload_is_given_back_only_to_its_sender(web, pdf):
    web.student().upload(sent := fill(pdf, {"1a_half": "1"}))
    assert web.student().get("uploads/1").data == sent
    assert (
        web.student().get("uploads/0").status_code == web.student("002").get("uploads/1").status_code == 404
    )


def test_held_work_from_elsewhere_is_mentioned_but_never_quoted(web, store):
    row = Submission("a table", {"1a_half": "a classmate's"})
    append(store, sheet(store, "001"), row, message("other-sheet", "One", "Two"))
    student = web.student()
    assert standing(student)["detail"] == "1 change waiting for approval"
    assert "classmate" not in student.get().text + student.get("handed-in.txt").text
    settle(store, held(store)[0].id, False, "test")
    assert standing(student)["detail"] == ""


def test_a_sheet_marked_from_paper_is_not_called_missing(web, store):
    run("override", store.folder, "001", "1a_half", "1", "--note", "From the paper")
    assert standing(web.student())["headline"] == "Handed in on paper"
    assert standing(web.student("002"))["headline"] == "Nothing handed in yet"


def test_the_download_has_each_answer_as_it_was_typed(web):
    web.student().save("3a_why", "a < b & é\nsecond line")
    text = web.student().get("handed-in.txt").text
    assert "1 of 4 answers" in text
    assert "  1a: (empty)\n" in text
    assert "  3a: a < b & é\n      second line\n" in text


def test_a_student_never_sees_a_rehearsal_and_their_first_answer_ends_it(web, store):
    write_answers(store)
    mark_files(store, [store.private / "answers.csv"])
    student = web.student()
    assert answers(store) and student.get("state").json["answers"] == {}
    assert student.save("1a_half", "1").json["saved"] == ["1a_half"]
    assert (answers(store), answers(store, "002")) == ({"1a_half": "1"}, {})
