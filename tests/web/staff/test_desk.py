import pytest

from problemgen.answers.records import Result, Verdict
from problemgen.course.deadlines import show_time
from problemgen.questions.marking.outcomes import MAY_FOLLOW
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.support.messages import message
from tests.course.classroom import gradebook, hand_in, marks, right, sheet
from tests.web.visitors import found

MARKING = '<form id="marking" action="(.*?)"'


@pytest.fixture(autouse=True)
def essays(store):
    for id, text in (("001", "It is twice something."), ("002", "It is  twice something. "), ("003", "Luck")):
        hand_in(store, id, dict.fromkeys(store.boxes, "") | {"3a_why": text})


def scores(store):
    return [marks(store, id)["3a_why"].score for id in ("001", "002", "003")]


def test_identical_answers_are_marked_once_and_can_be_taken_back(web, store):
    desk = web.instructor()
    page = desk.get("marking/3a_why/")
    assert "The answer of 2 students" in page.text
    done = desk.post(found(MARKING, page), {"score": "3", "points": ["0"]}).json
    hand_in(store, "004", {"3a_why": "It is twice something."})
    assert (*scores(store), marks(store, "004")["3a_why"].score) == (3, 3, None, 3)
    assert "Luck" in desk.get(done["go"]).text
    assert web.assistant().post(done["undo"].removeprefix(desk.root)).status_code == 409
    assert desk.post(done["undo"]).status_code == 200
    assert (*scores(store), marks(store, "004")["3a_why"].score) == (None,) * 4


def test_names_are_shown_only_to_an_instructor_who_asks(web):
    assert "Student One" not in web.instructor().get("marking/3a_why/").text
    assert "Student One (001)" in web.instructor().get("marking/3a_why/?names=on").text
    assert "Student " not in web.assistant().get("marking/3a_why/?names=on").text


def test_the_second_of_two_markers_is_told_and_changes_nothing(web, store):
    desk, assistant = web.instructor(), web.assistant()
    action = found(MARKING, desk.get("marking/3a_why/")).removeprefix(desk.root)
    assistant.post(action, {"score": 1})
    assert desk.post(action, {"score": 4}).status_code == 409
    assert scores(store) == [1, 1, None]
    assert marks(store, "001")["3a_why"].decision.who == "Sam"


@pytest.mark.parametrize("score", [5, -1, "nan", "", "inf"])
def test_an_impossible_mark_is_refused(web, store, score):
    desk = web.instructor()
    assert desk.post(found(MARKING, desk.get("marking/3a_why/")), {"score": score}).status_code in (400, 422)
    assert scores(store) == [None] * 3


def test_retyping_marks_again_and_leads_to_the_next_part(web, store):
    hand_in(store, "001", {"2a_square": "about (("})
    assistant = web.assistant()
    action = found('retype" action="(.*?)"', assistant.get("marking/2a_square/"))
    assert "cannot be read" in assistant.post(action, {"text": "(("}).json["error"]
    done = assistant.post(action, {"text": right(store, "001")["2a_square"]}).json
    assert marks(store, "001")["2a_square"].score == 3
    assert "<h1>3a_why" in assistant.get(done["go"], follow_redirects=True).text


def test_an_override_reaches_the_grades_file_unless_the_answer_has_changed(web, store):
    desk, seen = web.instructor(), marks(store, "001")["3a_why"].basis
    desk.post("sheets/1/3a_why/override", {"basis": seen, "score": 2.5, "note": "Half way"})
    assert scores(store) == [2.5, None, None]
    web.site.close()
    assert gradebook(store.folder)["001"]["score"] == "2.5"
    hand_in(store, "001", {"3a_why": "Changed"})
    assert desk.post("sheets/1/3a_why/override", {"basis": seen, "score": 4}).status_code == 409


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
    desk.post(found(MARKING, desk.get("marking/1b_quarter/")), {"score": 2})
    assert [marks(store, id)["1b_quarter"].score for id in ("001", "002", "003")] == [2, 2, None]
