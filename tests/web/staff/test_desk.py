import pytest

from problemgen.answers.records import Result, Verdict
from problemgen.course.deadlines import show_time
from problemgen.questions.marking.outcomes import MAY_FOLLOW
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.support.messages import message
from tests.course.classroom import gradebook, hand_in, marks, right, sheet
from tests.web.visitors import found

MARKING = 'id="marking" action="(.*?)"'


@pytest.fixture(autouse=True)
def essays(store):
    for id, text in (("001", "It is twice something."), ("002", "It is  twice something. "), ("003", "Luck")):
        hand_in(store, id, dict.fromkeys(store.boxes, "") | {"3a_why": text})


def send(visitor, page, values, form=MARKING):
    """Posts one of a page's forms, with the state that the page was in."""
    return visitor.post(found(form, page), values | {"seen": found('name="seen" value="(.*?)"', page)})


def scores(store):
    return [marks(store, id)["3a_why"].score for id in ("001", "002", "003")]


def test_identical_answers_are_marked_once_and_can_be_taken_back(web, store):
    desk = web.instructor()
    page = desk.get("marking/3a_why/")
    assert "The answer of 2 students" in page.text
    done = send(desk, page, {"score": "3", "points": ["0"]}).json
    hand_in(store, "004", {"3a_why": "It is twice something."})
    assert (*scores(store), marks(store, "004")["3a_why"].score) == (3, 3, None, 3)
    assert "Luck" in desk.get(done["go"]).text
    undo = found('action="[^"]*(marking/undo/.*?)"', desk.get("marking/"))
    assert web.assistant().post(undo).status_code == 409
    assert desk.post(undo).status_code == 200
    assert (*scores(store), marks(store, "004")["3a_why"].score) == (None,) * 4


def test_names_are_shown_only_to_an_instructor_who_asks(web):
    assert "Student One" not in web.instructor().get("marking/3a_why/").text
    assert "Student One (001)" in web.instructor().get("marking/3a_why/?names=on").text
    assert "Student " not in web.assistant().get("marking/3a_why/?names=on").text


def test_the_second_of_two_markers_is_told_and_changes_nothing(web, store):
    desk, assistant = web.instructor(), web.assistant()
    page = desk.get("marking/3a_why/")
    send(assistant, assistant.get(found('data-here=".*?(marking/.*?)"', page)), {"score": 1})
    assert "Sam gave this answer 1 mark." in send(desk, page, {"score": 4}).json["error"]
    assert scores(store) == [1, 1, None]
    assert marks(store, "001")["3a_why"].decision.who == "Sam"


@pytest.mark.parametrize("score", [5, -1, "nan", "", "inf"])
def test_an_impossible_mark_is_refused(web, store, score):
    desk = web.instructor()
    assert send(desk, desk.get("marking/3a_why/"), {"score": score}).status_code in (400, 422)
    assert scores(store) == [None] * 3


def test_an_unreadable_retyping_is_refused_and_one_sent_twice_is_made_once(web, store):
    hand_in(store, "001", {"2a_square": "about (("})
    assistant, form = web.assistant(), 'retype" action="(.*?)"'
    page = assistant.get("marking/2a_square/")
    assert "cannot be read" in send(assistant, page, {"text": "(("}, form).json["error"]
    for _ in range(2):
        assert (
            "3 of 3" in send(assistant, page, {"text": right(store, "001")["2a_square"]}, form).json["said"]
        )
    assert len(store.hand_marks.history(1, "2a_square")) == 1


def test_an_override_reaches_the_grades_file_unless_the_answer_has_changed(web, store):
    desk = web.instructor()
    seen = found('(?s)3a_why/override.*?name="seen" value="(.*?)"', desk.get("sheets/1/"))
    desk.post("sheets/1/3a_why/override", {"seen": seen, "score": 2.5, "note": "Half way"})
    assert scores(store) == [2.5, None, None]
    web.site.close()
    assert gradebook(store.folder)["001"]["score"] == "2.5"
    hand_in(store, "001", {"3a_why": "Changed"})
    assert desk.post("sheets/1/3a_why/override", {"seen": seen, "score": 4}).status_code == 409


def test_only_a_sheets_own_kept_files_are_served(web, store):
    copy = store.files.keep("work.pdf", b"%PDF")
    hand_in(store, "001", {"1a_half": "1"}, file=copy)
    desk = web.instructor()
    assert desk.get(f"sheets/1/files/{copy}").data == b"%PDF"
    assert desk.get(f"sheets/2/files/{copy}").status_code == 404


@pytest.mark.parametrize("value", ["5", "-1", "lots"])
def test_an_impossible_rubric_value_is_refused(web, store, value):
    variant = sheet(store, "001").variants[2]
    sent = {"wordings": ["Twice", "Whole"], "values": [value, "1"]}
    assert web.instructor().post(f"marking/3a_why/rubric/{variant}", sent).status_code == 422
    assert [point.marks for point in store.answer(variant, "3a_why").rubric] == [3, 1]


def test_an_extension_is_set_and_removed(web, store):
    desk = web.instructor()
    desk.post("sheets/1/extension", {"text": "2099-03-05T17:00"})
    assert show_time(store.assignment().deadline, sheet(store, "001").extension) == "2099-03-05 17:00 UTC"
    assert 'value="2099-03-05T17:00"' in desk.get("sheets/1/").text
    assert desk.post("sheets/1/extension", {"text": "soon"}).status_code == 422
    desk.post("sheets/1/extension", {"text": ""})
    assert sheet(store, "001").extension is None


def test_the_marker_sees_the_answers_that_came_before(web, store):
    hand_in(store, "001", {"1a_half": "<i>1234", "1b_quarter": "((", "2a_square": "5678"})
    page = web.assistant().get("marking/1b_quarter/").text
    assert "&lt;i&gt;1234" in page and "5678" not in page


def test_the_report_and_the_downloads(web):
    desk = web.instructor()
    report = desk.get("report")
    assert "Arithmetic" in report.text
    assert "script-src" not in report.headers["Content-Security-Policy"]
    assert "001,Student One,0,10,4" in desk.get("grades.csv").text
    assert (
        f"001,Student One,s1@example.edu,http://127.0.0.1:8000{web.student().root}"
        in desk.get("links.csv").text
    )


@pytest.mark.parametrize("path", ["sheets/99/", f"sheets/{10**30}/", "marking/nothing/"])
def test_what_does_not_exist_is_not_found(web, path):
    assert web.instructor().get(path).status_code == 404


def test_a_mark_that_rests_on_earlier_answers_is_shared_only_where_those_agree(web, store, monkeypatch):
    referred = Result(Verdict.REVIEW, None, message(MAY_FOLLOW))
    monkeypatch.setattr(
        QuestionMarker, "mark", lambda _, variant, given, *more: dict.fromkeys(given, referred)
    )
    for id, half in (("001", "6"), ("002", "6"), ("003", "7")):
        hand_in(store, id, {"1a_half": half, "1b_quarter": "3"})
    desk = web.instructor()
    send(desk, desk.get("marking/1b_quarter/"), {"score": 2})
    assert [marks(store, id)["1b_quarter"].score for id in ("001", "002", "003")] == [2, 2, None]
