"""A student's page in Chromium, against a real server."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from problemgen.course.deadlines import set_deadline
from problemgen.course.grading.grades import grade_of
from problemgen.course.handin.intake import mark_files
from problemgen.course.handin.submissions import held, settle, submissions_of
from problemgen.course.issue.handouts import write_answers
from problemgen.course.issue.issuing import issue_more
from problemgen.course.release import release, withdraw
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from tests.course.classroom import hand_in, marks, right, sheet
from tests.lms.filling import fill
from tests.web.pages import PHONE, assert_accessible, box, follow, reply, student_urls
from tests.web.student.test_saving import written_over
from tests.web.visitors import answers, due_in, extend_by


@pytest.fixture
def url(server, store):
    return student_urls(store)["001"]


def look_again(page):
    with page.expect_response("**/state*"):
        page.dispatch_event("body", "focus")


def type_and_save(page, field, text):
    with page.expect_response("**/save"):
        box(page, field).fill(text)


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def upload(page, data):
    page.set_input_files("#file", {"name": "mine.pdf", "mimeType": "application/pdf", "buffer": data})


def agree_to_be_late(page):
    """Gives the question that was agreed to."""
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="hand in late").click()
    return asked.value.message


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def test_handing_in_loses_nothing(server, url, store, visit):
    page = visit(url, **PHONE)
    box(page, "1a_half").fill("3/4")
    box(page, "2a_square").fill("2+")
    expect(page.locator("#unreadable")).to_have_text("1 unreadable")
    says(page, "All saved")
    assert answers(store) == {"1a_half": "3/4", "2a_square": "2+"}
    assert_accessible(page)

    # Saves are dropped, and the page is reloaded before any gets through.
    page.route("**/save", lambda route: route.abort())
    box(page, "3a_why").fill("Typed on a train")
    says(page, "Not saved yet")
    page.reload()
    expect(box(page, "3a_why")).to_have_value("Typed on a train")
    expect(box(page, "1a_half")).to_have_value("3/4")
    says(page, "Not saved yet")
    page.unroute("**/save")
    says(page, "All saved")
    assert answers(store)["3a_why"] == "Typed on a train"

    # A save arrives but its reply does not, and the student goes back to the earlier text.
    page.route("**/save", lambda route: (route.fetch(), route.abort()))
    box(page, "1a_half").fill("slip")
    says(page, "Not saved yet")
    assert answers(store)["1a_half"] == "slip"
    box(page, "1a_half").fill("3/4")
    page.unroute_all(behavior="ignoreErrors")
    says(page, "All saved")
    assert answers(store)["1a_half"] == "3/4"

    box(page, "3a_why").fill("x" * 10_001)
    says(page, "too long")
    box(page, "3a_why").fill("Short")
    says(page, "All saved")

    # Another device changes an answer that this page then edits.
    other = visit(url)
    page.route("**/state", lambda route: route.abort())
    with other.expect_response("**/save"):
        box(other, "1a_half").fill("5")
    box(page, "1a_half").fill("6")
    expect(reply(page, "1a_half")).to_contain_text("saved as “5”")
    assert answers(store)["1a_half"] == "5"
    assert_accessible(page)
    page.unroute("**/state")
    page.get_by_role("button", name="Keep this one").click()
    says(page, "All saved")
    assert answers(store)["1a_half"] == "6"

    with page.expect_download() as sheet:
        page.get_by_role("link", name="Download PDF").click()
    filled = fill(sheet.value.path().read_bytes(), {"1a_half": "8", "1b_quarter": "4"})
    page.set_input_files("#file", {"name": "mine.pdf", "mimeType": "application/pdf", "buffer": filled})
    expect(page.locator("dialog td")).to_have_text(["Box 1a", "6", "8"])
    page.get_by_role("button", name="Use the PDF’s").click()
    expect(page.locator("#message")).to_contain_text("Saved 2 answers")
    expect(box(page, "1a_half")).to_have_value("8")
    assert answers(store) == {"1a_half": "8", "1b_quarter": "4", "2a_square": "2+", "3a_why": "Short"}

    # The page is left in the middle of a word, and the answer is there on the other device.
    box(page, "3a_why").fill("Last wor")
    page.goto(server.url)
    other.reload()
    expect(box(other, "3a_why")).to_have_value("Last wor")

    # A page closes without hearing that its save arrived, and the answer is changed back elsewhere.
    page.goto(url)
    page.route("**/save", lambda route: (route.fetch(), route.abort()))
    box(page, "1b_quarter").fill("second thought")
    says(page, "Not saved yet")
    page.route("**/save", lambda route: route.abort())
    page.goto(server.url)
    page.unroute_all(behavior="ignoreErrors")
    other.reload()
    expect(box(other, "1b_quarter")).to_have_value("second thought")
    with other.expect_response("**/save"):
        box(other, "1b_quarter").fill("4")
    with page.expect_response("**/save"):
        page.goto(url)
    expect(box(page, "1b_quarter")).to_have_value("4")
    assert answers(store)["1b_quarter"] == "4"


def test_a_conflict_left_open_at_the_deadline_keeps_the_saved_answer(url, store, visit):
    first = visit(url)
    second = second_tab(first)
    second.route("**/state", lambda route: route.abort())
    type_and_save(first, "1a_half", "saved")
    box(second, "1a_half").fill("undecided")
    says(second, "changed elsewhere")
    second.unroute("**/state")
    # Just past the deadline, a save would still be taken as on time.
    due_in(store, -1)
    look_again(second)
    for _ in ("now", "after a reload"):
        says(second, "1 change here not saved")
        expect(box(second, "1a_half")).to_have_value("saved")
        expect(reply(second, "1a_half")).to_contain_text("never saved: “undecided”")
        second.reload()
    assert (answers(store), held(store)) == ({"1a_half": "saved"}, [])

    extend_by(store, "001", 3600)
    look_again(second)
    expect(box(second, "1a_half")).to_have_value("undecided")
    second.get_by_role("button", name="Use the other").click()
    says(second, "All saved")
    second.reload()
    says(second, "All saved")
    assert [each.answers for each in submissions_of(store, 1)] == [{"1a_half": "saved"}]


def test_two_offline_tabs_both_keep_their_drafts(url, store, visit):
    first = visit(url)
    second, context = second_tab(first), first.context
    context.set_offline(True)
    for tab, text in ((first, "one"), (second, "two")):
        box(tab, "1a_half").fill(text)
        says(tab, "Not saved yet")
    second.close()
    with first.expect_event("requestfailed", lambda request: request.url.endswith("/save")):
        pass
    first.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(reply(page, "1a_half")).to_contain_text("saved as “one”")
    expect(box(page, "1a_half")).to_have_value("two")
    page.get_by_role("button", name="Keep this one").click()
    says(page, "All saved")
    assert answers(store) == {"1a_half": "two"}
    assert page.evaluate("localStorage.length") == 0


def test_the_deadline_warns_before_it_locks_and_owns_up_to_cutting_an_answer_short(url, store, visit):
    due_in(store, 3600)
    page = visit(url, **PHONE)
    says(page, "Nothing handed in yet")
    expect(page.locator("#countdown")).to_be_empty()
    due_in(store, 590)
    type_and_save(page, "2a_square", "2*")
    says(page, "The boxes lock in under 10 minutes")
    due_in(store, 4)
    type_and_save(page, "2a_square", "2*(3")
    expect(box(page, "2a_square")).not_to_be_editable()
    says(page, "Locked while you were typing. Handed in on time")
    expect(page.locator("#status")).not_to_have_class(re.compile("good"))
    expect(reply(page, "2a_square")).to_contain_text("Only what is shown above was handed in")
    assert_accessible(page)

    empty = visit(student_urls(store)["002"])
    says(empty, "Nothing handed in")
    assert "are handed in" not in empty.locator("body").inner_text()


def test_a_late_change_says_what_it_costs_when_held_rejected_and_approved(server, url, store, visit):
    hand_in(store, "001", right(store, "001"), time=now() - timedelta(minutes=5))
    due_in(store, 3600, penalty=20)
    page = visit(url, **PHONE)
    due_in(store, -60, penalty=20)
    box(page, "3a_why").fill("An afterthought")
    says(page, "1 change waiting for approval")
    says(page, "Handed in on time")
    expect(box(page, "3a_why")).to_have_value("")
    expect(reply(page, "3a_why")).to_contain_text("if your instructor approves: “An afterthought”")
    expect(page.locator("#notice")).to_contain_text("whole sheet late, and it would lose 2 marks (20%")
    assert_accessible(page)

    desk = visit(server.desk)
    expect(desk.locator("main")).to_contain_text("It makes the whole sheet late")
    desk.get_by_role("button", name="Approve").click()
    expect(desk.locator("#said")).to_contain_text("after a late penalty of 2")
    look_again(page)
    says(page, "Handed in late: penalty of 2 marks")
    assert "approval" not in page.locator("body").inner_text()
    assert grade_of(store, 1).penalty == 2


def test_rejected_work_stays_in_sight_until_the_box_is_answered_again(url, store, visit):
    page = visit(url)
    due_in(store, -60)
    type_and_save(page, "1a_half", "rejected")
    says(page, "Nothing counts yet")
    settle(store, held(store)[0].id, False, "test")
    look_again(page)
    says(page, "1 change rejected")
    expect(reply(page, "1a_half")).to_contain_text("does not count: “rejected”")
    assert "Rejected, and not counted: rejected" in downloaded(page, "Download my answers").decode()
    extend_by(store, "001", 3600)
    look_again(page)
    page.get_by_role("button", name="Use it as my answer").click()
    says(page, "All saved")
    assert answers(store) == {"1a_half": "rejected"}


def test_agreeing_to_be_late_does_not_outlast_a_later_extension(url, store, visit):
    due_in(store, -600, penalty=10)
    page = visit(url)
    assert "loses 1 mark (10% of the maximum)" in agree_to_be_late(page)
    hand_in(store, "001", {"2a_square": right(store, "001")["2a_square"]}, time=now() - timedelta(minutes=5))
    look_again(page)
    says(page, "Handed in late: penalty of 1 mark")
    extend_by(store, "001", 3600)
    look_again(page)
    says(page, "All saved")

    # The page does not hear of the extension's end, and the server must not take its old consent.
    extend_by(store, "001", -30)
    type_and_save(page, "1a_half", "stray")
    says(page, "waiting for approval")
    expect(box(page, "1a_half")).not_to_be_editable()
    assert grade_of(store, 1).score == 3
    assert "makes the whole sheet late" in agree_to_be_late(page)
    type_and_save(page, "1a_half", "meant")
    says(page, "Handed in late")
    expect(page.locator("#status")).not_to_contain_text("approval")
    assert grade_of(store, 1).score == 2


def test_a_sheet_whose_solutions_were_seen_stays_closed_and_a_resit_keeps_them_in_reach(url, store, visit):
    good = right(store, "001")
    hand_in(store, "001", {"2a_square": good["2a_square"]})
    page, stale = visit(url), visit(url)
    stale.route("**/state", lambda route: route.abort())
    release(store, "now", "test")
    withdraw(store, "test")
    extend_by(store, "001", 3600)
    page.reload()
    expect(page.locator("#notice")).to_contain_text("ask your instructor about a resit")
    expect(box(page, "1a_half")).not_to_be_editable()
    box(stale, "1a_half").fill(good["1a_half"])
    says(stale, "1 change waiting for approval")
    assert grade_of(store, 1).score == 3

    extend_by(store, "001", -1)
    release(store, "after-deadlines", "test")
    issue_more(store, [sheet(store, "001").student], "test", due=now() + timedelta(hours=1))
    page.reload()
    says(page, "Attempt 1 counts")
    expect(page.locator(".result, .verdict, .reveal")).to_have_count(0)
    type_and_save(page, "1a_half", "1")
    follow(page, "Attempt 1", exact=True)
    says(page, "Attempt 2 counts")
    expect(page.locator(".result")).to_contain_text("3 out of 10")
    expect(reply(page, "2a_square")).to_contain_text("Full marks")
    assert downloaded(page, "Download feedback").startswith(b"%PDF")
    assert_accessible(page)


def test_an_extension_in_the_past_says_that_it_closes_the_sheet(server, url, visit):
    desk = visit(server.desk)
    follow(desk, "Student One")
    desk.locator("details:has(form[action$='extension']) > summary").click()
    desk.locator("form[action$='extension'] input").first.fill("2020-01-01T12:00")
    desk.keyboard.press("Enter")
    expect(desk.locator("#said")).to_contain_text("That time has passed, so their sheet is closed")
    expect(visit(url).locator("#notice")).to_contain_text("This sheet is closed")


def test_a_pdf_written_over_is_marked_as_mark_would_and_can_be_fetched_back(url, store, visit, tmp_path):
    def annotated(page):
        good = right(store, "001")["1a_half"]
        return written_over(fill(downloaded(page, "Download PDF"), {"1a_half": good}), "2a_square")

    page = visit(url, **PHONE)
    upload(page, sent := annotated(page))
    expect(page.locator("#message")).to_contain_text("Saved 1 answer from your PDF. 1 could not be read")
    (tmp_path / "two.pdf").write_bytes(annotated(visit(student_urls(store)["002"])))
    mark_files(store, [tmp_path / "two.pdf"])
    by_page, by_mark = ([mark.score for mark in marks(store, id).values()] for id in ("001", "002"))
    assert by_page == by_mark == [1, 0, None, 0]

    page.reload()
    says(page, "1 left to a marker")
    expect(reply(page, "2a_square")).to_contain_text("could not be read from your file")
    page.get_by_text("Your uploads (1)").click()
    assert downloaded(page, "Uploaded") == sent
    assert_accessible(page)
    box(page, "2a_square").fill(right(store, "001")["2a_square"])
    says(page, "All saved")
    assert grade_of(store, 1).score == 4

    upload(page, sent[:300])
    says(page, "A file could not be used")


def test_a_rehearsal_shows_a_student_nothing(url, store, visit):
    write_answers(store)
    mark_files(store, [store.private / "answers.csv"])
    page = visit(url)
    says(page, "Nothing handed in yet")
    key = right(store, "001")["1a_half"]
    assert key not in page.content() + downloaded(page, "Download my answers").decode()


def test_a_daily_penalty_warns_before_it_rises_and_asks_again(url, store, visit):
    def due(ago):
        set_deadline(store, Deadline(now() - ago, penalty=10, daily=True), "test")

    due(timedelta(days=1, seconds=-500))
    page = visit(url)
    assert "loses 1 mark" in agree_to_be_late(page)
    says(page, "The penalty rises and the boxes lock in under")
    due(timedelta(days=1, seconds=1))
    look_again(page)
    assert "loses 2 marks" in agree_to_be_late(page)
