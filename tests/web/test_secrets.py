import logging
import re
from datetime import timedelta
from functools import partial
from io import BytesIO

import pypdfium2
import pytest

from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.release import describe_release
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.questions.sources import load_sheet
from problemgen.web.student import sheet_pages as student_routes
from problemgen.web.student.disclosure import Disclosure, disclosure
from tests.course.classroom import hand_in, people, right, run, sheet
from tests.course.export.halves import QUESTION
from tests.web.visitors import Visitor, answers, due_in, extend_by

VERDICTS, SOLUTIONS = ("That doubles it", "Full marks"), ("Divide it by two", "whole number")
STUDENT_ROUTES = ["student", "uploads", "photos"]


@pytest.fixture
def handed_in(store):
    good = right(store, "001")
    doubled = str(2 * int(good["1a_half"].removesuffix("/2")))
    hand_in(store, "001", {"1a_half": doubled, "2a_square": good["2a_square"]})


def routes(web, blueprints):
    """Every route of these blueprints, filled in."""
    for rule in web.app.url_map.iter_rules():
        if rule.endpoint.partition(".")[0] in blueprints:
            path = re.sub("<[^>]*>", "1", rule.rule.partition("<token>/")[2].replace("<field>", "3a_why"))
            yield "post" if "POST" in rule.methods else "get", path


def all_that_reaches(web, id="001", skip=("sheet.pdf",)):
    student, texts = web.student(id), []
    for method, path in routes(web, STUDENT_ROUTES):
        if path not in skip:
            response = getattr(student, method)(path)
            texts.append(pdf_text(response.data) if response.mimetype == "application/pdf" else response.text)
    return "\n".join(texts)


def pdf_text(data):
    with pypdfium2.PdfDocument(BytesIO(data)) as pdf:
        return " ".join(page.get_textpage().get_text_bounded() for page in pdf)


def shown(web, id="001"):
    text = all_that_reaches(web, id, skip=("sheet.pdf", "feedback.pdf", "upload"))
    verdicts, solutions = ({words in text for words in some} for some in (VERDICTS, SOLUTIONS))
    assert len(verdicts) == len(solutions) == 1
    if True not in solutions:
        assert web.student(id).get("feedback.pdf").status_code == 404
    return "out of 10" in text, *verdicts, *solutions


def test_nothing_secret_reaches_a_student_before_release(web, store, handed_in):
    text, good = all_that_reaches(web, skip=()), right(store, "001")
    assert "Halve it again" in text
    for secret in (*VERDICTS, *SOLUTIONS, good["1a_half"], good["1b_quarter"], "out of", "seed"):
        assert secret not in text


def test_a_right_answer_and_a_wrong_one_get_the_same_replies(web, store):
    good = right(store, "001")["2a_square"]
    wrong = good[:-1] + str((int(good[-1]) + 1) % 10)

    def replies(id, text):
        student = web.student(id)
        reading = student.post("read", {"answers": {"2a_square": text}}).json["2a_square"]
        told = student.save("2a_square", text).text + student.get("state").text
        # Only times and the answer itself have digits.
        return re.sub(r"\d", "0", told), re.sub("<svg.*", "", reading["html"])

    assert replies("001", good) == replies("002", wrong)


def test_a_preview_uses_the_real_key_only_once_feedback_is_out(web, store, monkeypatch):
    monkeypatch.setattr(student_routes, "reading", lambda answer, typed, secret: secret)
    ask = partial(web.student().post, "read?marked", {"answers": {"1a_half": "1"}})
    assert ask().json == {"1a_half": True}
    run("release", store.folder)
    assert ask().json == {"1a_half": False}


def test_results_come_in_stages_as_extensions_pass(web, store, handed_in):
    due_in(store, -60)
    extend_by(store, "002", 600)
    assert shown(web) == (False, False, False)
    assert "once the last deadline has passed" in run("release", store.folder)
    assert shown(web) == (True, False, False)
    assert shown(web, "002") == (False, False, False)
    extend_by(store, "002", -1)
    assert shown(web) == (True, True, True)
    assert "Divide it by two" in pdf_text(web.student().get("feedback.pdf").data)
    extend_by(store, "003", 600)
    assert shown(web) == (True, False, False)
    run("release", store.folder, "--solutions", "now")
    assert shown(web) == (True, True, True)
    extend_by(store, "003", -1)
    web.instructor().post("release", {"solutions": "withheld"})
    assert shown(web) == (True, True, False)
    run("release", store.folder, "--withdraw")
    assert shown(web) == (False, False, False)


def test_release_asks_before_cutting_time_short(web, store, handed_in):
    due_in(store, 600)
    assert "still have time: 4" in run("release", store.folder, typed="n\n", code=1)
    assert (
        "4 students would lose" in web.instructor().post("release?forecast", {"solutions": "now"}).json["ask"]
    )
    assert shown(web) == (False, False, False)


def test_an_earlier_release_shows_nothing_of_a_resit(web, store, handed_in):
    run("release", store.folder)
    issue_more(store, [sheet(store, "001").student], "test")
    assert shown(web) == (False, False, False)
    assert "still have time: 1" in run("release", store.folder, typed="n\n", code=1)


def test_naming_an_attempt_shows_no_more_than_its_own_release(web, store, handed_in):
    issue_more(store, [sheet(store, "001").student], "test")
    for attempt in (1, 2):
        assert "Full marks" not in web.student().get(f"?attempt={attempt}").text
        assert web.student().get(f"feedback.pdf?attempt={attempt}").status_code == 404
    assert web.student("002").get("?attempt=2").status_code == 404


def test_an_earlier_attempt_still_waits_for_a_classmates_extension(web, store, handed_in):
    run("release", store.folder)
    issue_more(store, [sheet(store, "001").student], "test", due=now() + timedelta(hours=1))
    assert "Full marks" in web.student().get("?attempt=1").text
    extend_by(store, "002", 600)
    assert "Full marks" not in web.student().get("?attempt=1").text


def test_a_running_resit_leaves_classmates_their_feedback(web, store, handed_in):
    run("release", store.folder)
    issue_more(store, [sheet(store, "002").student], "test", due=now() + timedelta(hours=1))
    assert shown(web) == (True, True, True)
    assert describe_release(store) == "Students see their marks, feedback and solutions."


def test_a_resit_issued_before_the_release_holds_everyone_back(web, store, handed_in):
    issue_more(store, [sheet(store, "002").student], "test", due=now() + timedelta(hours=1))
    run("release", store.folder)
    assert shown(web) == (True, False, False)


def test_a_resit_hides_the_feedback_of_a_classmate_with_its_numbers_and_says_so(tmp_path):
    question = QUESTION.replace("integer(11, 99)", "integer(11, 12)")
    (tmp_path / "halves.yaml").write_text(question, "utf-8")
    with create_store(tmp_path / "hw", load_sheet([str(tmp_path / "halves.yaml")]), people(4)) as store:
        run("release", store.folder)
        said = run("resit", store.folder, "001", "--deadline", "2099-01-01 17:00")
        resit, *others = store.sheets()
        sharing = [each.student.id for each in others if each.variants == resit.variants]
        assert len(sharing) == 2 and f"see only totals: {', '.join(sharing)}." in said
        for each in others:
            expected = Disclosure.TOTAL if each.student.id in sharing else Disclosure.SOLUTIONS
            assert disclosure(store, each) == expected


def test_the_front_door_only_asks_for_a_link(web):
    assert "Use your own link" in web.client.get("/").text


def test_an_assignment_has_no_route_without_a_link_but_static_ones(web):
    open_to_all = {rule.rule for rule in web.app.url_map.iter_rules() if "<token>" not in rule.rule}
    assert open_to_all == {"/", "/sheet.css", "/custom.css", "/fonts/<name>", "/static/<path:filename>"}


def test_each_link_opens_only_its_own_routes(web):
    refused = [
        (
            web.student().root.replace("/s/", "/d/"),
            ["desk", "record", "rubric", "queue", "crops", "sides", "scans"],
        ),
        (web.assistant().root, ["desk", "record", "rubric", "scans"]),
        (web.assistant().root.replace("/d/", "/s/"), STUDENT_ROUTES),
        (web.instructor().root.replace("/d/", "/s/"), STUDENT_ROUTES),
        (web.student().root[:-2] + "/", STUDENT_ROUTES),
    ]
    for root, blueprints in refused:
        for method, path in routes(web, blueprints):
            response = getattr(Visitor(web.client, root), method)(path)
            assert (response.status_code, "does not open" in response.text) == (404, True), path


def test_revoked_links_stop_at_once_and_work_is_kept(web, store):
    old = web.student(), web.assistant(), web.instructor()
    old[0].save("1a_half", "7")
    run("links", store.folder, "--revoke", "s1@example.edu", "--revoke-assistant", "sam", "--revoke-desk")
    for holder, path in zip(old, ("", "marking/", ""), strict=True):
        assert holder.get(path).status_code == 404
    assert web.student().get("state").json["answers"] == {"1a_half": "7"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "application/x-www-form-urlencoded"},
    ],
)
def test_requests_from_other_sites_change_nothing(web, store, headers):
    headers = {"Content-Type": "application/json"} | headers
    response = web.client.post(
        web.instructor().root + "release", data='{"solutions": "now"}', headers=headers
    )
    assert response.status_code in (403, 415)
    assert store.assignment().release.marks is None


def test_pages_are_not_cached_framed_or_named_in_referrers(web):
    for response in (web.student().get(), web.instructor().get("grades.csv"), web.student().get("nothing")):
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.headers["Cache-Control"] == "no-store"
        assert "frame-ancestors 'none'; script-src 'self';" in response.headers["Content-Security-Policy"]


def test_a_failure_tells_the_student_no_key_and_the_log_no_link(web, monkeypatch, caplog):
    def fail(*_):
        raise UserError("The key 22/7 cannot be read.")

    monkeypatch.setattr(student_routes, "reading", fail)
    with caplog.at_level(logging.ERROR):
        response = web.student().post("read", {"answers": {"1a_half": "1"}})
    assert (response.status_code, "22/7" in response.text) == (500, False)
    assert "22/7" in caplog.text
    assert web.student().root not in caplog.text


def test_typed_text_stays_text_on_every_page(web, store):
    markup = '</script><b id="typed">$x$ << 7*7 >>'
    student, desk = web.student(), web.instructor()
    for field in ("1a_half", "3a_why"):
        student.save(field, markup)
    seen = re.search('name="seen" value="(.*?)"', desk.get("sheets/1/").text)[1]
    pages = [desk.get(f"marking/{field}/") for field in ("1a_half", "3a_why")]
    pages.append(desk.get("marking/3a_why/list"))
    assert desk.post("sheets/1/1a_half/override", {"seen": seen, "score": 1, "note": markup}).json["said"]
    desk.post("links/add", {"text": markup})
    desk.post("release", {"solutions": "now"})
    student.save("2a_square", markup)
    pages += [student.get(), desk.get(), desk.get("sheets/1/"), desk.get("links/")]
    for page in pages:
        assert "&lt;b id=" in page.text
        assert "<b id=" not in page.text
    assert "<b id" not in student.post("read", {"answers": {"1a_half": markup}}).json["1a_half"]["html"]
    assert answers(store)["3a_why"] == markup
