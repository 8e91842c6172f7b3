"""The main journeys, in Firefox against a real server."""

import pytest

from benchmarks.server import serving
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, hand_in, marks, right
from tests.firefox import ENTER, until
from tests.web.pages import student_urls
from tests.web.practice.test_question_pages import PROOF
from tests.web.visitors import answers


@pytest.fixture(autouse=True)
def no_script_errors(firefox):
    yield
    firefox.goto("about:blank")
    assert firefox.faults == []


def is_downloaded(firefox, pattern):
    return any(path.read_bytes().startswith(b"%PDF") for path in firefox.downloads.glob(pattern))


def test_practice(firefox):
    variant = make_paper(load_sheet([str(PROOF)]), "7").variants[0]
    order, _ = variant.answers
    with serving(QUESTIONS, PROOF) as server:
        firefox.goto(f"{server.url}/question/{variant.question}?seed=7")
        for letter in order.model.split(", "):
            firefox.click(f"[data-letter={letter}] [data-move=add]")
        firefox.click("button[data-check]")
        firefox.wait_for(".verdict.good", "Correct")
        firefox.click("[data-reveal]")
        firefox.wait_for(".reveal .solution")

        firefox.click("a", "Questions")
        firefox.wait_for(".pill", "1 of 2 answers done")
        firefox.click("a", "Halves")
        firefox.click("[id='1a_half']")
        firefox.type("1/3" + ENTER)
        firefox.wait_for(".reading svg")
        firefox.wait_for(".verdict", "Incorrect")
        firefox.click("a", "Questions")
        firefox.click("a", "Halves")
        firefox.wait_for("[id='1a_half']", "1/3")
        firefox.wait_for(".verdict", "Incorrect")
        firefox.click("a", "Print")
        until(lambda: is_downloaded(firefox, "practice-*.pdf"), "the PDF")


def test_hand_in(firefox, store):
    with serving(store.folder):
        url = student_urls(store)["001"]
        firefox.goto(url)
        firefox.click("[id='1a_half']")
        firefox.type("3/4")
        firefox.wait_for(".reading svg")
        until(lambda: answers(store) == {"1a_half": "3/4"}, "a save")

        # The page is left in the middle of a word.
        firefox.click("[id='3a_why']")
        firefox.type("Last wor")
        firefox.goto("about:blank")
        until(lambda: answers(store).get("3a_why") == "Last wor", "a save on leaving")
        firefox.goto(url)
        firefox.wait_for("[id='3a_why']", "Last wor")


def test_the_marking_queue(firefox, store):
    for id, text in (("001", "Twice it"), ("002", "Luck")):
        hand_in(store, id, right(store, id) | {"3a_why": text})
    with serving(store.folder) as server:
        firefox.goto(server.desk + "marking/3a_why/")
        for shown, keys in (("Twice it", "f"), ("Luck", "m0.5")):
            firefox.wait_for("main:not([aria-busy])", shown)
            firefox.type(keys + ENTER)
        until(lambda: marks(store, "002")["3a_why"].score == 0.5, "the last mark")
    assert marks(store, "001")["3a_why"].score == 4
