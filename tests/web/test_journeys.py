"""Hand-in and the desk, in Chromium against a real server."""

from playwright.sync_api import expect

from tests.course.classroom import hand_in, marks, right
from tests.web.pages import PHONE, assert_accessible, follow, reply, student_urls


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
    helper.wait_for_url("**/2a_square/?at=*")
    helper.keyboard.type(f"r{right(store, '003')['2a_square']}\n")
    expect(helper.locator("main:not([aria-busy]) #verdict")).to_contain_text("3 / 3")
    helper.keyboard.press("Enter")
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
    desk.get_by_text("1. Halves").first.click()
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
