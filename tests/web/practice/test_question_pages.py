"""Practice, in Chromium against a real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.web.practice.question_pages import practice_app
from tests.course.classroom import QUESTIONS
from tests.web.pages import PHONE, assert_accessible, box, follow, reply

PROOF = Path(__file__).parent / "proof.yaml"


@pytest.fixture(scope="module")
def server():
    with serving(QUESTIONS, PROOF) as server:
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
        page.get_by_role("link", name="Print").click()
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
