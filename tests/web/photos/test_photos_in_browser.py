"""A student hands in paper from a phone."""

from playwright.sync_api import expect

from tests.course.classroom import marks, right, run
from tests.web.pages import assert_accessible, box, reply, student_urls
from tests.web.photos.phone import drawing, photo
from tests.web.student.test_hand_in_pages import says

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
SQUARE, SKETCH = "2a_square", "4b_graph"


def choose(page, button, *photos):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(
        [{"name": "IMG.jpg", "mimeType": "image/jpeg", "buffer": data} for data in photos]
    )


def add_pages(page, *photos):
    choose(page, page.locator("#add-photos"), *photos)


def reading(page, field):
    return page.locator(f"[data-about='{field}']")


def test_a_sheet_is_photographed_checked_and_marked(server, store, visit):
    page, good = visit(student_urls(store)["001"], **PHONE), right(store, "001")
    first = {SQUARE: "35", "1a_half": "3//4", "3a_why": "2 7"}
    add_pages(page, photo(store, first, blur=6), photo(store, first, "002"))
    news = page.locator("#photo-news")
    expect(news).to_contain_text("Photo 2: Not used. This page is not from your sheet.")
    expect(news).to_contain_text("blurred")
    says(page, "Nothing handed in yet")
    choose(page, news.get_by_role("button", name="Take it again").first, photo(store, first))
    expect(page.locator("#lacking")).to_contain_text("Still missing: page 2")
    expect(reading(page, SQUARE).locator("input")).to_have_value("35")
    reading(page, SQUARE).locator("input").fill(good[SQUARE])
    says(page, "Not saved: confirm your corrections")
    add_pages(page, photo(store, {"4a_trend:A": "cross"}))
    expect(reading(page, "4a_trend").locator("input")).to_have_value("A")
    assert_accessible(page)
    page.get_by_role("button", name="Confirm page 1").click()
    expect(page.locator("#photo-pages")).to_contain_text("Page 1 is confirmed.")
    says(page, "1 drawing not attached")
    choose(page, reply(page, SKETCH).get_by_role("button", name="Attach a picture"), drawing())
    says(page, "All saved and handed in")
    expect(reply(page, SKETCH).get_by_role("img", name="Your picture 1")).to_be_visible()
    assert [marks(store, "001")[field].score for field in ("1a_half", SQUARE)] == [0, 3]
    run("release", store.folder)
    page.reload()
    expect(reply(page, SQUARE)).to_contain_text("Full marks")
    expect(reply(page, "1a_half")).to_contain_text("read as 3/4")
    for field in (SQUARE, SKETCH):
        expect(reply(page, field).get_by_role("img", name="Your writing")).to_be_visible()


def test_typing_and_a_photo_from_another_device_ask_before_replacing(server, store, visit):
    url = student_urls(store)["001"]
    laptop, phone = visit(url), visit(url, **PHONE)
    laptop.route("**/state*", lambda route: route.abort())
    add_pages(phone, photo(store, {SQUARE: "35"}))
    expect(reply(phone, SQUARE)).to_contain_text("An answer given here would replace it.")
    box(laptop, SQUARE).fill("7")
    expect(reply(laptop, SQUARE)).to_contain_text("Not saved. Your photo answers this with “35”")
    assert marks(store, "001")[SQUARE].answer == "35"
    with laptop.expect_response("**/save"):
        laptop.get_by_role("button", name="Keep this one").click()
    assert marks(store, "001")[SQUARE].answer == "7"
    phone.reload()
    expect(reading(phone, SQUARE)).to_contain_text("You typed “7”, and that counts.")
    phone.get_by_role("button", name="Use the photo’s").click()
    expect(reading(phone, SQUARE)).to_contain_text("What you typed counts.")
    assert marks(store, "001")[SQUARE].answer == "35"
