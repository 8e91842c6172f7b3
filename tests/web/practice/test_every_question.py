"""Every bundled question on a narrow phone, with its solutions open. One page visits them all."""

import re

import pytest

from benchmarks.server import serving
from problemgen.bundled import bundled_banks
from problemgen.questions.sources import load_sheet
from tests.web.pages import words_on

SEED = 7

OPEN_SOLUTIONS = """async () => {
    await document.fonts.ready;
    for (const button of document.querySelectorAll("[data-reveal]")) button.click();
    while (document.querySelector(".reveal[hidden]")) await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
}"""

# A table that holds the question's data has to be seen whole. Anything else may scroll, if it says so.
FAULTS = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const edges = (element) => element.getBoundingClientRect();
    const overlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const isWide = (part) => part.scrollWidth > part.clientWidth + 1;
    const saysSo = (part) => getComputedStyle(part, "::after").content.includes("Scroll");
    const isCovered = (block) =>
        all("svg", block).some((formula) => overlap(edges(formula), edges(block.querySelector(".moves"))));
    const sticksOut = (formula) =>
        edges(formula).right > edges(formula.closest("li, .choice, .question")).right;
    const faults = {
        "the page is too wide": document.documentElement.scrollWidth > innerWidth,
        "a table of data is cut off": all(".table:not(.reveal *)").some(isWide),
        "cut off with no sign": all(".table, .display").some((part) => isWide(part) && !saysSo(part)),
        "a formula sticks out": all(".question svg.picture:not(.table *, .display *)").some(sticksOut),
        "a button covers a block": all(".blocks li").some(isCovered),
    };
    for (const add of all("[data-move=add]")) add.click();
    faults["a button covers a step"] = all(".blocks li").some(isCovered);
    return Object.keys(faults).filter((fault) => faults[fault]);
}"""


def internal_names(page, question):
    """A name that is also a word, such as `odds`, counts only where it is set as a name."""
    names = {slot.name for slot in question.slots}
    joined = [
        word for word in re.findall(r"\w+_\w+", words_on(page)) if re.sub(r"^\d+[a-z]?_", "", word) in names
    ]
    return joined + [word for word in page.locator(".field").all_inner_texts() if word in names]


@pytest.mark.parametrize("bank", bundled_banks())
def test_nothing_is_hidden_and_no_internal_name_is_shown(bank, phone):
    page, url = phone
    faults = {}
    for item in load_sheet([bank]).items:
        page.goto(f"{url}/question/{item.question.id}?seed={SEED}")
        page.evaluate(OPEN_SOLUTIONS)
        if found := page.evaluate(FAULTS) + internal_names(page, item.question):
            faults[item.question.id] = found
    assert faults == {}


@pytest.fixture(scope="module")
def phone(browser):
    with serving() as server, browser.new_context(viewport={"width": 375, "height": 740}) as context:
        yield context.new_page(), server.url
