import re
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from problemgen.authoring.preview import Preview
from problemgen.authoring.preview_server import preview_app
from tests.authoring.files import SOUND, edited, run, write

PATIENCE = 30_000


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "sums.yaml", SOUND)


@pytest.fixture
def address(file):
    command = [sys.executable, "-m", "problemgen", "preview", str(file), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        finally:
            process.terminate()


def client(*sources):
    return preview_app(Preview([str(source) for source in sources], 3)).test_client()


def test_the_page_follows_the_file_through_an_error_and_back(browser, file, address):
    def shows(selector, text):
        expect(page.locator(selector).first).to_contain_text(text, timeout=PATIENCE)

    with browser.new_page() as page:
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.goto(address)
        expect(page.locator("article")).to_have_count(3)
        shows("article .givens", "pinned example · a = 2 · b = 3")
        shows("article .problem-solution.values", "Result")
        shows("article .solution:not(.problem-solution)", "Answer")
        shows(".mistakes", "If total is -1: Add, do not subtract.")
        shows("#findings", "sums has no problems")

        write(file, edited(("2*total", "2*totl")))
        shows("#findings", "line 7: solve.double: nothing is called 'totl'")
        expect(page.locator(".fault")).to_have_count(1)
        expect(page.locator("article")).to_have_count(0)

        file.unlink()
        shows("[role=alert]", "There is no bank, question or file")

        write(file, edited(("Add them.", "Find their sum.")))
        shows("article", "Find their sum.")
        expect(page.locator(".fault")).to_have_count(0)

        before = page.locator(".givens").all_inner_texts()
        page.get_by_text("Other variants").click()
        shows("article .givens", "variant 1")
        assert set(page.locator(".givens").all_inner_texts()).isdisjoint(before)
        assert complaints == []


def test_a_request_under_another_name_is_refused(file):
    assert client(file).get("/", headers={"Host": "localhost:8000"}).status_code == 200
    assert client(file).get("/", headers={"Host": "other.test"}).status_code == 400


def test_the_page_goes_on_watching_after_a_fault_in_problemgen(file, monkeypatch):
    monkeypatch.setattr("problemgen.authoring.preview.draw_pool", lambda *_: 1 / 0)
    page = client(file).get("/").text
    assert "ZeroDivisionError" in page
    assert f'data-stamp="{client(file).get("/stamp").text}"' in page


def test_markup_in_a_file_stays_text(file):
    write(file, edited(("title: Sums", "title: Sums\n<img src=x>: 1")))
    for route in ("/", "/findings"):
        page = client(file).get(route).text
        assert "&lt;img src=x&gt;" in page
        assert "<img" not in page


def test_a_sheet_is_refreshed_when_one_of_its_questions_is_saved(file):
    preview = client(write(file.with_name("week.yaml"), "questions:\n- {question: sums, parts: b}\n"))
    before = preview.get("/stamp").text
    assert "Add them." not in preview.get("/").text
    assert preview.get("/stamp").text == before
    assert "no part" not in preview.get("/findings").text
    write(file, SOUND[: SOUND.index("  - ask: Double")])
    assert preview.get("/stamp").text != before
    assert "no part" in preview.get("/findings").text


def test_a_missing_file_or_a_busy_port_is_one_message(file):
    assert "There is no bank" in run("preview", file.with_name("gone.yaml"), "--no-browser").output
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in run("preview", file, "--no-browser", "--port", busy.getsockname()[1]).output


def test_both_wordings_are_shown(tmp_path):
    opened = ("Double that.", "Double that.\n    open: {ask: Prove it even., solution: Two divides it.}")
    page = client(write(tmp_path / "sums.yaml", edited(opened))).get("/").text
    assert [page.count(words) for words in ("Prove it even.", "Two divides it.", "Double that.")] == [3] * 3
