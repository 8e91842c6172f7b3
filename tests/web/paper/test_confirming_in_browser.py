"""Confirming handwriting and marking pictures, in Chromium against a real server."""

from playwright.sync_api import expect

from problemgen.course.access import link_for
from problemgen.course.paper import confirming
from tests.course.classroom import marks, sheet
from tests.web.pages import assert_accessible, words_on
from tests.web.paper.written_exam import key_of
from tests.web.staff.marking import press, shows, told

SQUARES = "confirm/2a_square/"
WRONG = ("001", "002", "003", "004", "005")


def squares(store):
    return [marks(store, id)["2a_square"].score for id in WRONG]


def square_of(store, id):
    return key_of(store, sheet(store, id))["2a_square"]


def correct(page, place, text):
    page.locator(".crop img").nth(place).click()
    page.keyboard.type(f"{text}\n")


def accept(page, count):
    shows(page, f"Accept {count} reading")
    page.keyboard.press("Enter")
    told(page, "Confirmed")


def test_an_assistant_corrects_a_few_accepts_the_rest_and_takes_it_back(server, store, visit):
    page = visit(f"{server.url.rstrip('/')}/d/{link_for(store, 'assistant', 'Sam').token}/{SQUARES}")
    shows(page, "Accept 5 readings")
    assert [box.input_value() for box in page.locator(".crop input").all()] == ["40", "41", "42", "43", "44"]
    assert not {square_of(store, id) for id in WRONG} & set(words_on(page).split())
    assert_accessible(page)
    correct(page, 0, square_of(store, "001"))
    correct(page, 1, "-")
    page.get_by_role("button", name="Marker").nth(2).click()
    assert squares(store) == [None] * 5
    accept(page, 5)
    assert squares(store) == [3, 0, None, 0, 0]
    assert [marks(store, id)["2a_square"].typed for id in ("002", "004")] == ["", "43"]

    shows(page, "4a_kind")
    press(page, "u", "2a_square")
    assert squares(store) == [None] * 5
    expect(page.locator(".crop input").first).to_have_value("40")


def test_only_crops_that_were_on_screen_are_accepted(server, store, visit):
    page = visit(server.desk + SQUARES, viewport={"width": 600, "height": 400})
    shows(page, "Accept 2 readings")
    # The second stroke comes before anyone could have read the next screenful.
    page.evaluate(
        """document.addEventListener("swapped", () => setTimeout(() =>
            document.getElementById("crops").requestSubmit(), 50), { once: true })"""
    )
    accept(page, 2)
    shows(page, "Accept 2 readings")
    expect(page.locator(".crop input").first).to_have_value("42")
    assert squares(store) == [0, 0, None, None, None]


def test_the_second_of_two_people_overwrites_nothing(server, store, visit):
    page = visit(server.desk + SQUARES)
    first = confirming.waiting(store, "2a_square")[0][1]
    confirming.confirm(store, {first.id: square_of(store, "001")}, "Sam")
    accept(page, 5)
    told(page, f"Where you said “40”, Sam had just said “{square_of(store, '001')}”")
    assert squares(store) == [3, 0, 0, 0, 0]


def test_a_credited_reading_and_a_doubtful_tick_are_corrected_alike(server, store, visit):
    assert marks(store, "006")["2a_square"].score == 3
    page = visit(server.desk + SQUARES + "?show=credited")
    correct(page, 0, "7")
    accept(page, 1)
    assert marks(store, "006")["2a_square"].score == 0
    page.goto(server.desk + "confirm/4a_kind/")
    correct(page, 0, key_of(store, sheet(store, "001"))["4a_kind"].lower())
    accept(page, 1)
    assert marks(store, "001")["4a_kind"].score == 1


def test_pictures_are_marked_beside_the_rubric_with_the_page_a_key_away(server, store, visit):
    boxes = [box.id for _, box in confirming.waiting(store, "2a_square")]
    confirming.confirm(store, dict.fromkeys(boxes[:2]), "Sam")
    page = visit(server.desk + f"marking/3a_why/?at={marks(store, '001')['3a_why'].basis}")
    expect(page.locator(".answer-pane img")).to_be_visible()
    shows(page, "More ink on page 1")
    page.keyboard.press("w")
    expect(page.locator("#whole img")).to_have_count(2)
    page.locator("#whole img").first.evaluate("image => image.decode()")
    assert_accessible(page)
    page.keyboard.type("0w")
    expect(page.locator("#whole")).to_be_hidden()
    expect(page.locator(".score")).to_have_value("")
    page.keyboard.type("1\n")
    told(page, "Gave 3 of 4")
    assert marks(store, "001")["3a_why"].score == 3

    page.goto(server.desk + "marking/2a_square/")
    shows(page, "1 of 2")
    page.keyboard.type("f\n")
    told(page, "to 1 answer")
    assert sorted(squares(store)[:2], key=str) == [3, None]
