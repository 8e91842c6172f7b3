"""The instructor's pages for the class and for one student, in Chromium against a real server."""

import sys
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from problemgen.course import by_hand
from problemgen.course.grading.grades import grade_of
from problemgen.course.issue.handouts import write_answers
from problemgen.course.issue.issuing import issue_more
from problemgen.course.release import release
from problemgen.course.store.database import now
from problemgen.lms.exchange import Student
from tests.course.classroom import gradebook, hand_in, marks, pending_groups, right, run, sheet
from tests.web.pages import assert_accessible, box, follow, student_urls
from tests.web.staff.marking import asked, change_form, press, prose_scores, shows, told
from tests.web.visitors import due_in


def test_an_override_just_after_an_assistants_mark_loses_nothing(server, sam, store, visit):
    desk = visit(server.desk + "sheets/1/")
    form = change_form(desk, "3a_why")
    press(sam, "1cSay what of\n", "Luck")
    form.get_by_label("Mark", exact=True).fill("1")
    desk.keyboard.press("Enter")
    told(desk, "Sam gave this answer 3 marks, with the comment “Say what of”")
    assert prose_scores(store) == [3, 3, None]

    form.get_by_label("Also for 1 identical answer").uncheck()
    form.get_by_role("button", name="Override").click()
    shows(desk, "Earlier: 3 from Sam")
    assert (prose_scores(store), marks(store, "001")["3a_why"].reason) == ([1, 3, None], "Say what of")
    form.get_by_role("button", name="Take back").click()
    shows(desk, "Marked by Sam. Say what of")
    assert prose_scores(store) == [3, 3, None]

    form.get_by_label("Mark", exact=True).fill("0")
    desk.keyboard.press("Enter")
    told(desk, "here and for 1 identical answer")
    assert prose_scores(store) == [0, 0, None]


def test_a_students_page_has_totals_a_jump_points_and_hand_ins(server, prose, store, visit):
    hand_in(store, "001", {"2a_square": "(("}, file=store.files.keep("mine.pdf", b"%PDF"))
    by_hand.decide(store, pending_groups(store, "3a_why")[0].marks, 3, "Sam", points=[0])
    desk = visit(server.desk + "sheets/1/")
    expect(desk.locator(".total")).to_have_text(["3 / 3", "1 pending – / 3", "3 / 4"])
    assert desk.evaluate("document.documentElement.scrollHeight") < 800
    desk.keyboard.press("p")
    expect(desk.locator("#answer-2a_square")).to_be_in_viewport()
    expect(desk.locator(".awarded b")).to_have_text(["✓ 3", "✗ 0"])
    desk.get_by_text("History", exact=True).click()
    expect(desk.locator("#history .held")).to_have_count(2)
    with desk.expect_download() as file:
        desk.get_by_role("link", name="Download the file").click()
    assert file.value.path().read_bytes() == b"%PDF"
    assert_accessible(desk)


def test_one_paper_mark_neither_fills_the_queue_nor_moves_the_mean(server, prose, store, visit):
    desk = visit(server.desk + "sheets/4/")
    change_form(desk, "1a_half").get_by_label("Mark", exact=True).fill("1")
    press(desk, "\n", "3 boxes have no mark")
    expect(desk.locator(".figure")).to_have_text("1 of 10 so far")
    follow(desk, "Class")
    expect(desk.locator(".stats .figure")).to_have_text(["3 of 4", "3 Start marking", "6 of 10"])
    follow(desk, "Report")
    shows(desk, "Finish entering 1 paper")
    shows(desk, "Mark 3 pending answers")
    assert "grade is not final: 004" in run("review", store.folder, "--field", "1")
    desk.goto(server.desk + "sheets/4/")
    assert asked(desk, "Give 0 to the rest") == "Give 0 to 3 boxes?"
    assert (grade_of(store, 4).score, grade_of(store, 4).final) == (1, True)


def test_approving_says_first_what_lateness_will_cost(server, store, visit):
    hand_in(store, "002", right(store, "002"), time=now() - timedelta(hours=1))
    due_in(store, 600, penalty=20)
    student = visit(student_urls(store)["002"])
    expect(box(student, "3a_why")).to_be_editable()
    due_in(store, -60, penalty=20)
    with student.expect_response("**/save"):
        box(student, "3a_why").fill("Late words")
    desk = visit(server.desk)
    expect(desk.locator(".held td")).to_have_text(["3a_why", "empty", "Late words"])
    shows(desk, "from 6 to 4 of 10, with 4 pending, after a late penalty of 2")
    assert_accessible(desk)
    assert "late penalty to the whole sheet" in asked(desk, "Approve", agree=False)
    assert grade_of(store, 2).score == 6
    asked(desk, "Approve")
    assert grade_of(store, 2).score == 4


def test_release_withdraw_and_extension_say_first_what_they_will_do(server, prose, store, visit):
    desk = visit(server.desk)
    assert "will close 4 sheets" in asked(desk, "Release marks", agree=False)
    assert not store.assignment().release.marks and not sheet(store, "001").shown_at
    asked(desk, "Release marks")
    assert "4 students could see them, so their new work is held" in asked(desk, "Withdraw")
    follow(desk, "Student One")
    desk.locator("#settings summary").click()
    for time, words in (("2099-01-01T09:00", "new work is held"), ("2020-01-01T09:00", "time has passed")):
        desk.get_by_label("Extension until").fill(time)
        assert words in asked(desk, "Save extension", agree=False)
    assert sheet(store, "001").extension is None


def test_work_held_because_solutions_were_seen_offers_a_resit(server, prose, store, visit):
    release(store, "now", "test")
    hand_in(store, "001", {"3a_why": "Copied out"}, time=now())
    desk = visit(server.desk)
    asked(desk, "Offer a resit")
    told(desk, "Issued attempt 2")
    assert (store.handouts / f"{sheet(store, '001').stem}.pdf").exists() and sheet(store, "001").attempt == 2


def test_a_rehearsal_is_labelled(server, store, visit):
    write_answers(store)
    run("mark", store.folder, store.private / "answers.csv")
    desk = visit(server.desk)
    shows(desk, "This is a rehearsal")
    follow(desk, "Marking", exact=True)
    expect(desk.locator(".bar")).to_contain_text("Rehearsal")


def test_the_report_ranks_whole_questions_and_has_the_desks_tabs(server, prose, store, visit):
    for id in ("001", "002"):
        hand_in(store, id, {"2a_square": "-1"})
    desk = visit(server.desk + "report")
    expect(desk.locator(".questions tbody tr")).to_contain_text(["30%", "100%", "pending"])
    expect(desk.locator(".questions tbody th")).to_contain_text(["2.", "1.", "3."])
    follow(desk, "Class", exact=True)
    expect(desk.locator("h1")).to_have_text("Class")


def test_search_ignores_accents_apostrophes_and_word_order(server, store, visit):
    issue_more(store, [Student("5", "Seán O’Brien"), Student("6", "Łukasz Bjørn")], "test")
    desk = visit(server.desk)
    for words, name in (("obrien sean", "Seán"), ("O'Brien, Sean", "Seán"), ("bjorn lukasz", "Łukasz")):
        desk.get_by_label("Find a student").fill(words)
        rows = desk.locator("#class tbody tr:visible")
        expect(rows).to_have_count(1)
        expect(rows).to_contain_text(name)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal.")
def test_the_grades_file_is_current_after_sigterm(server, store, visit):
    student = visit(student_urls(store)["001"])
    with student.expect_response("**/save"):
        box(student, "2a_square").fill(right(store, "001")["2a_square"])
    server.process.terminate()
    assert server.process.wait(30) == 0
    assert gradebook(store.folder)["001"]["score"] == "3"
