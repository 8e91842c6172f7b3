"""Sending a pile to the desk and settling its pages, in Chromium against a real server."""

import io
from contextlib import closing

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.paper import pen, spoiling
from benchmarks.server import serving
from problemgen.course.handin.intake import mark_files
from problemgen.scans.geometry import Rect
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from problemgen.web.staff.scan_uploads import PIECE_BYTES
from tests.course.classroom import marks, sheet
from tests.web.pages import assert_accessible, follow
from tests.web.paper.written_exam import PER_MM, key_of, print_exam, scanned
from tests.web.staff.marking import shows, told


def scrap():
    paper = np.full((2300, 1650), 255, np.uint8)
    pen.write_at(paper, PER_MM, Rect(30, 50, 80, 20), pen.handwrite("12+34", np.random.default_rng(0)))
    with closing(io.BytesIO()) as file:
        Image.fromarray(paper).save(file, "PNG")
        return file.getvalue()


def upload(page, path):
    page.set_input_files("#pile", path)
    expect(page.locator("main")).to_contain_text("pages read", timeout=120_000)


def test_a_pile_is_sent_in_pieces_and_its_pages_are_settled(server, store, visit, tmp_path):
    first_side = scanned(store, sheet(store, "007"), {"2a_square": "9"})[0]
    rival = scanned(store, sheet(store, "002"), {"2a_square": "75"}, seed=1)[0]
    pile = spoiling.pile([first_side, scrap(), rival])
    # A comment after the first line would move every offset, so the padding goes before the last two lines.
    body, _, end = pile.rpartition(b"startxref")
    (tmp_path / "late.pdf").write_bytes(body + b" " * (3 * PIECE_BYTES) + b"\nstartxref" + end)
    page = visit(server.desk + "scans/")
    upload(page, tmp_path / "late.pdf")
    shows(page, "15 pages")
    expect(page.locator("#scripts tr", has_text="Student 7")).to_contain_text("Missing page 2")
    assert ".upload" not in page.content() and not list(store.private.glob(".upload*"))
    assert_accessible(page)

    expect(page.locator(".rivals img")).to_have_count(2)
    assert marks(store, "002")["2a_square"].typed == "41"
    page.get_by_role("button", name="Keep this one").last.click()
    told(page, "That one counts")
    assert marks(store, "002")["2a_square"].typed == "75"

    whose = page.get_by_label("Student, or the code")
    whose.fill("7KQ2-M9XD4-01X")
    whose.press("Enter")
    told(page, "is mistyped")
    whose.fill("007")
    whose.press("Enter")
    told(page, "Placed as an extra side of 007")
    follow(page, "007 (Student 7)", exact=True)
    expect(page.locator(".thumbnails img")).to_have_count(2)
    assert_accessible(page)


def test_without_the_model_a_person_types_each_crop(store, visit, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "nothing"))
    own = sheet(store, "007")
    square = key_of(store, own)["2a_square"]
    (tmp_path / "one.pdf").write_bytes(spoiling.pile(scanned(store, own, {"2a_square": square})))
    with serving(store.folder) as server:
        page = visit(server.desk + "scans/")
        upload(page, tmp_path / "one.pdf")
        shows(page, "Handwriting is not read")
        page.goto(server.desk + "confirm/2a_square/")
        shows(page, "Accept 5 readings")
        page.keyboard.press("Enter")
        told(page, "Confirmed 5")
        assert marks(store, "007")["2a_square"].is_unconfirmed
        page.goto(server.desk + "confirm/2a_square/")
        expect(page.locator(".crop input")).to_be_focused()
        page.keyboard.type(f"{square}\n")
        shows(page, "Accept 1 reading")
        page.keyboard.press("Enter")
        told(page, "Confirmed 1")
        assert marks(store, "007")["2a_square"].score == 3


def test_the_suggested_writer_of_a_copy_is_confirmed_and_taken_back(visit, tmp_path):
    with print_exam(tmp_path, 3, copies=1) as store:
        (copy,) = store.sheets()
        sides = scanned(store, copy, {"problemgen_student_id": "50102", "2a_square": "9"})
        (tmp_path / "copy.pdf").write_bytes(spoiling.pile(sides))
        mark_files(store, [tmp_path / "copy.pdf"])
        with serving(store.folder) as server:
            page = visit(server.desk + "scans/")
            shows(page, "perhaps 002 (Student Two)")
            assert store.sheet(copy.id).is_unnamed
            page.get_by_role("button", name="Confirm", exact=True).click()
            told(page, "Copy A is by 002")
            follow(page, "002 (Student Two)")
            page.get_by_role("button", name="Not their copy").click()
            told(page, "nobody’s again")
            assert store.sheet(copy.id).is_unnamed
