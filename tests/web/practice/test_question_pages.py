"""Practice, in Chromium against a real server."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.answers.records import Result, Verdict
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.support.messages import message, sentences, without_referral
from problemgen.web import limits
from problemgen.web.practice import question_pages
from problemgen.web.practice.question_pages import practice_app
from tests.course.classroom import QUESTIONS
from tests.web.pages import PHONE, assert_accessible, box, follow, reply

PROOF = Path(__file__).parent / "proof.yaml"
CHAIN = Path(__file__).parent / "chain.yaml"


@pytest.fixture(scope="module")
def server():
    with serving(QUESTIONS, PROOF, CHAIN) as server:
        yield server


def variant_on(page, source):
    return make_paper(load_sheet([str(source)]), page.url.partition("seed=")[2].partition("&")[0]).variants[0]


def test_answer_check_reveal_and_go_again(server, visit):
    page = visit(server.url)
    assert_accessible(page)
    follow(page, "Halves")
    n = int(variant_on(page, QUESTIONS / "halves.yaml").givens.values["n"])

    box(page, "1a_half").fill("1/(")
    expect(reply(page, "1a_half")).to_contain_text("Cannot be read")
    box(page, "1a_half").fill(f"2*{n}")
    expect(reply(page, "1a_half").locator(".reading svg").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(reply(page, "1a_half")).to_contain_text("That doubles it.")
    box(page, "1b_quarter").fill(str(n))
    page.get_by_role("button", name="Check (b)").click()
    expect(reply(page, "1b_quarter")).to_contain_text("Follows from your earlier answer 2 / 2")
    expect(page.get_by_text("That leaves")).to_have_count(0)
    page.get_by_role("button", name="Solution to (b)").click()
    expect(page.get_by_text("That leaves")).to_be_visible()
    assert_accessible(page)

    box(page, "1a_half").fill(f"{n}/2")
    expect(reply(page, "1a_half").locator(".verdict")).to_have_count(0)
    page.reload()
    expect(box(page, "1a_half")).to_have_value(f"{n}/2")
    with page.expect_download() as printed:
        page.get_by_role("link", name="Print", exact=True).click()
    assert printed.value.path().read_bytes().startswith(b"%PDF")
    follow(page, "New numbers", exact=True)
    expect(box(page, "1a_half")).to_have_value("")
    assert int(variant_on(page, QUESTIONS / "halves.yaml").givens.values["n"]) != n


def test_blocks_by_keyboard_and_by_dragging_and_choices_on_a_phone(server, visit):
    page = visit(server.url, **PHONE)
    follow(page, "parity")
    expect(page.locator("li.card")).to_have_count(1)
    follow(page, "Even squares")
    order, choice = variant_on(page, PROOF).answers
    first, second, third = order.model.split(", ")

    for letter in (third, second):
        page.get_by_role("button", name=f"Add block {letter}").press("Enter")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".blocks [role=status]")).to_have_text(f"Block {second} is step 1 of 2.")
    page.locator(f"[data-letter={first}] .grip").drag_to(
        page.locator(f"[data-letter={second}]"), target_position={"x": 10, "y": 2}
    )
    expect(page.locator(".proof li > b")).to_have_text([first, second, third])
    for letter in choice.model.split(", "):
        page.locator(f"input[value={letter}]").check()
    page.get_by_role("button", name="Check (a)").click()
    expect(page.locator(".verdict.good")).to_have_count(2)
    assert_accessible(page)


def slip_and_follow(page):
    """Doubles in (a), and follows that through in (b). Returns the number to be halved."""
    follow(page, "Halves")
    n = int(variant_on(page, QUESTIONS / "halves.yaml").givens.values["n"])
    for field, text in (("1a_half", 2 * n), ("1b_quarter", n)):
        box(page, field).fill(str(text))
        page.keyboard.press("Enter")
        expect(reply(page, field).locator(".verdict")).to_be_visible()
    expect(reply(page, "1b_quarter")).to_contain_text("Follows from")
    return n


def test_a_verdict_goes_when_an_answer_that_it_rests_on_changes(server, visit):
    page = visit(server.url)
    n = slip_and_follow(page)
    later = reply(page, "1b_quarter").locator(".verdict")
    box(page, "1a_half").fill(f"{n}/2")
    expect(later).to_have_text("An earlier answer has changed: check this one again")
    page.keyboard.press("Enter")
    expect(later).to_contain_text("Incorrect 0 / 2")

    # A later answer bears on no earlier one, and a right answer rests on nothing.
    box(page, "1b_quarter").fill(f"{n}/4")
    expect(reply(page, "1a_half")).to_contain_text("Correct")
    page.keyboard.press("Enter")
    expect(later).to_contain_text("Correct 2 / 2")
    box(page, "1a_half").fill("0")
    expect(later).to_contain_text("Correct 2 / 2")


def test_work_is_kept_and_the_list_shows_it(server, visit):
    page = visit(server.url, **PHONE)
    n = slip_and_follow(page)
    address, context = page.url, page.context
    page.close()

    page = context.new_page()
    page.goto(server.url)
    progress = page.locator(".card .pill:visible")
    expect(progress).to_have_text(["1 of 2 answers done"])
    assert_accessible(page)
    follow(page, "Halves")
    assert page.url == address
    expect(box(page, "1a_half")).to_have_value(str(2 * n))
    expect(page.locator(".verdict")).to_contain_text(["That doubles it.", "Follows from"])

    # Two tabs on one question add to each other's work.
    other = context.new_page()
    other.goto(address)
    box(other, "1a_half").fill(f"{n}/2")
    expect(box(page, "1a_half")).to_have_value(f"{n}/2")
    box(page, "1b_quarter").fill(f"{n}/4")
    for letter in "ab":
        page.get_by_role("button", name=f"Check ({letter})").click()
    expect(other.locator(".verdict.good")).to_have_count(2)
    other.close()

    for _ in range(6):
        follow(page, "New numbers", exact=True)
        box(page, "1a_half").fill("1")
    follow(page, "‹ Questions")
    expect(progress).to_have_text(["Done"])
    page.get_by_role("button", name="Forget my work").click()
    expect(progress).to_have_count(0)
    page.goto(address)
    expect(box(page, "1a_half")).to_have_value("")


def test_a_browser_that_keeps_nothing_says_so_and_still_checks(server, visit):
    page = visit(server.url)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    slip_and_follow(page)
    expect(page.get_by_text("not keeping your work")).to_be_visible()


def test_an_unsettled_chain_is_told_why_and_is_done_once_compared(server, visit):
    page = visit(server.url)
    follow(page, "A square")
    page.get_by_role("textbox").fill("(x + 1)^2 = x^2 + 2x + 1")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".verdict")).to_contain_text("the route is new. Compare it with the solution.")
    page.get_by_role("button", name="Solution").click()
    expect(page.locator(".reveal")).to_be_visible()
    follow(page, "‹ Questions")
    expect(page.locator(".card .pill:visible")).to_have_text(["Done"])


def test_practice_never_promises_a_person():
    reasons = [message(code, 1) for code, words in sentences().items() if "person will" in str(words)]
    assert reasons
    reasons += [message("after-slip", reason) for reason in reasons]
    assert [why for why in map(without_referral, reasons) if "person" in str(why)] == []


def test_a_double_click_moves_one_block(server, visit):
    page = visit(server.url)
    follow(page, "Even squares")
    # From the second block on, the list of unused ones slides down by one block at each click.
    page.locator(".spare [data-move=add]").first.click()
    page.locator(".spare [data-move=add]").nth(1).dblclick()
    expect(page.locator(".proof li")).to_have_count(2)
    page.locator(".proof [data-move=remove]").first.dblclick()
    expect(page.locator(".proof li")).to_have_count(1)


def test_an_error_page_leads_back(server, visit):
    page = visit(server.url + "/?topic=parity")
    page.goto(server.url + "/question/nothing")
    assert_accessible(page)
    page.get_by_role("button", name="Go back").click()
    page.wait_for_url("**/?topic=parity")
    page.goto(server.url + "/nothing")
    follow(page, "first page")
    expect(page.locator("h1")).to_have_text("Practice")


def test_a_third_print_waits_its_turn(monkeypatch):
    app, finish = practice_app([load_sheet([str(QUESTIONS)])]), Event()
    monkeypatch.setattr(question_pages, "pdf_bytes", lambda *_: finish.wait(60) and b"%PDF")
    with ThreadPoolExecutor(limits.PDF_PLACES + 1) as pool:
        asked = [
            pool.submit(app.test_client().get, "/sheet.pdf?id=questions/halves", buffered=True)
            for _ in range(limits.PDF_PLACES + 1)
        ]
        beyond_the_queue = next(as_completed(asked)).result()
        finish.set()
    assert beyond_the_queue.headers["Refresh"] == "3"
    assert [each.result().data for each in asked].count(b"%PDF") == limits.PDF_PLACES


def test_five_prints_at_once_are_all_served(server, visit):
    page = visit(server.url)
    follow(page, "Halves")
    statuses = page.evaluate(
        "(url) => Promise.all([1, 2, 3, 4, 5].map(async (n) => (await fetch(`${url}&n=${n}`)).status))",
        page.get_by_role("link", name="Print", exact=True).get_attribute("href"),
    )
    assert statuses == [200] * 5


def test_print_gives_the_problem_sheet_or_the_form_with_boxes(server, visit):
    page = visit(server.url)
    follow(page, "Even squares")
    for link, has_boxes in (("Print", False), ("Print with answer boxes", True)):
        with page.expect_download() as printed:
            page.get_by_role("link", name=link, exact=True).click()
        text = subprocess.check_output(["pdftotext", printed.value.path(), "-"], encoding="utf-8")
        assert "Even squares" in text and ("letters in order" in " ".join(text.split())) == has_boxes


def test_a_print_beyond_the_queue_arrives_by_itself(server, visit):
    page = visit(server.url)
    follow(page, "Halves")
    with ExitStack() as queue:
        for _ in range(limits.PDF_PLACES):
            limits._PDF_QUEUE.acquire()
            queue.callback(limits._PDF_QUEUE.release)
        busy = (
            practice_app([load_sheet([str(QUESTIONS)])]).test_client().get("/sheet.pdf?id=questions/halves")
        )
    page.route(
        lambda url: "sheet.pdf" in url,
        lambda route: route.fulfill(status=503, headers=dict(busy.headers), body=busy.text),
        times=1,
    )
    with page.expect_download():
        page.get_by_role("link", name="Print", exact=True).click()
        expect(page.locator("main")).to_contain_text("Yours will download when its turn comes")


def test_it_answers_only_to_its_own_name(server, visit):
    request = visit(server.url).request
    assert request.get(server.url, headers={"Host": "example.org"}).status == 400
    assert request.get(server.url, headers={"Host": f"localhost:{server.port}"}).status == 200


def test_bad_addresses_are_refused():
    client = practice_app([load_sheet([str(QUESTIONS)])]).test_client()
    for path, status in [
        ("/question/nothing", 404),
        ("/question/questions/halves?seed=" + "1" * 41, 400),
        ("/sheet.pdf", 400),
        ("/sheet.pdf?id=nothing", 404),
    ]:
        assert client.get(path).status_code == status
    assert "No question here has that topic" in client.get("/?topic=nothing").text


def test_a_matrix_keeps_its_lines_and_a_table_with_an_empty_corner_is_accessible(visit):
    with serving("tables/chi-square-residuals") as server:
        page = visit(server.url + "/question/tables/chi-square-residuals?seed=1", **PHONE)
        expect(page.locator("thead td").first).to_be_empty()
        matrix = page.locator("[id$=_fitted]").first
        matrix.fill("1, 2\n3, 4")
        page.reload()
        expect(matrix).to_have_value("1, 2\n3, 4")
        assert_accessible(page)


@pytest.mark.parametrize("verdict", Verdict)
def test_every_verdict_has_its_words(verdict, monkeypatch):
    credit = None if verdict in (Verdict.UNREADABLE, Verdict.REVIEW) else 0.5
    results = {"shown_by_a": Result(verdict, credit, message("inexact"))}
    monkeypatch.setattr(QuestionMarker, "mark", lambda *_: results)
    client = practice_app([load_sheet([str(CHAIN)])]).test_client()
    checked = client.post("/check/chain?seed=1", json={"answers": {}})
    assert checked.status_code == 200
    assert re.search(r"<b>\w", checked.json["1a_shown_by_a"]["html"])
