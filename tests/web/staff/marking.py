"""A marker's actions in a browser."""

from playwright.sync_api import expect

from tests.course.classroom import marks


def shows(page, words):
    expect(page.locator("main:not([aria-busy])")).to_contain_text(words)


def press(page, keys, then):
    page.keyboard.type(keys)
    shows(page, then)


def told(page, words):
    expect(page.locator("#said")).to_contain_text(words)
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def prose_scores(store):
    return [marks(store, id)["3a_why"].score for id in ("001", "002", "003")]


def change_form(page, field):
    """Opens an answer's form on a student's page."""
    page.locator(f"#marks-{field[0]} > summary").click()
    page.locator(f"#change-{field}").click()
    return page.locator(f"#answer-{field}")


def asked(page, button, agree=True):
    """Clicks a button, answers the question that it asks, and returns that question."""
    page.evaluate(
        "agree => { window.asked = null; confirm = (words) => (window.asked = words, agree) }", agree
    )
    page.get_by_role("button", name=button).click()
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    return page.evaluate("window.asked")
