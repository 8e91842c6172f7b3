"""Hand-in and the desk, in Chromium against a real server."""

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.course.grading.grades import grade_of
from tests.course.classroom import hand_in, marks, right
from tests.lms.filling import fill
from tests.web.pages import PHONE, assert_accessible, box, follow, reply, student_urls
from tests.web.visitors import answers, due_in, extend_by


@pytest.fixture
def server(store):
    with serving(store.folder) as server:
        yield server
        assert server.log.read_text(encoding="utf-8") == ""


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def test_handing_in_loses_nothing(server, store, visit):
    url = student_urls(store)["001"]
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
    expect(page.locator("dialog td")).to_have_text(["1a_half", "6", "8"])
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


def test_the_page_follows_the_deadline(server, store, visit):
    due_in(store, 600, penalty=10)
    page = visit(student_urls(store)["001"])
    expect(box(page, "1a_half")).to_be_editable()
    due_in(store, -60, penalty=10)
    box(page, "1a_half").fill("too late")
    says(page, "Waiting for approval")
    expect(reply(page, "1a_half")).to_contain_text("if your instructor approves: “too late”")
    expect(box(page, "1a_half")).not_to_be_editable()

    extend_by(store, "001", 2)
    page.reload()
    page.get_by_role("button", name="hand in late").click()
    extend_by(store, "001", -30)
    box(page, "2a_square").fill(right(store, "001")["2a_square"])
    expect(page.locator(".contents a").nth(1)).to_contain_text("filled")
    assert grade_of(store, 1).score == 2


def test_marking_by_keyboard_then_release(server, store, visit):
    for id, text in (("001", "Twice it"), ("002", "Twice it"), ("003", "Luck")):
        hand_in(store, id, right(store, id) | {"3a_why": text})
    hand_in(store, "003", {"2a_square": "(("})
    desk = visit(server.desk)
    expect(desk.locator(".stats .figure")).to_have_text(["3 of 4", "4 Start marking", "5 of 10"])
    assert_accessible(desk)
    desk.keyboard.type("/nothing")
    expect(desk.locator("#class tbody tr:visible")).to_contain_text(["Student Four"])

    follow(desk, "Links")
    desk.get_by_label("New assistant’s name").fill("Sam")
    desk.keyboard.press("Enter")
    helper = visit(desk.get_by_label("Sam").input_value())
    assert_accessible(desk)
    expect(helper.locator(".tabs a")).to_have_text(["Marking"])
    assert_accessible(helper)
    helper.keyboard.press("Enter")
    helper.wait_for_url("**/2a_square/")
    helper.keyboard.type(f"r{right(store, '003')['2a_square']}\n")
    expect(helper.locator("h1")).to_have_text("3a_why")
    assert_accessible(helper)

    desk.goto(server.desk + "marking/3a_why/")
    for keys, then in [
        ("j", "Luck"),
        ("k", "Twice it"),
        ("n", "Student One (001), Student Two (002)"),
        ("f\n", "Luck"),
        ("u", "Twice it"),
        ("1cSay what of\n", "Luck"),
        ("m0.5\n", "Nothing to mark"),
    ]:
        desk.keyboard.type(keys)
        expect(desk.locator("main:not([aria-busy])")).to_contain_text(then)
    assert [marks(store, id)["3a_why"].score for id in ("001", "002", "003")] == [3, 3, 0.5]

    follow(desk, "Class")
    follow(desk, "Student One")
    desk.locator("#change-1a_half").press("Enter")
    desk.keyboard.press("Tab")
    desk.keyboard.type("0.5\n")
    expect(desk.locator(".figure")).to_have_text("8.5 of 10")
    desk.set_viewport_size(PHONE["viewport"])
    assert_accessible(desk)

    follow(desk, "Report")
    expect(desk.locator("h1")).to_contain_text("Arithmetic")
    desk.go_back()

    student = visit(student_urls(store)["001"], **PHONE)
    expect(student.locator(".result")).to_have_count(0)
    follow(desk, "Class")
    desk.get_by_role("button", name="Release marks").click()
    expect(desk.locator("#said")).to_contain_text("Students see their marks")
    student.dispatch_event("body", "focus")
    expect(student.locator(".result")).to_contain_text("8.5 out of 10")
    expect(reply(student, "3a_why")).to_contain_text("Say what of")
    student.get_by_text("Solution to (b)").click()
    expect(student.get_by_text("That leaves")).to_be_visible()
    assert_accessible(student)
