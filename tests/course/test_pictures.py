"""A question's pictures, from its folder to every place where a student or a marker sees it."""

import io
import re
import shutil
from base64 import b64decode
from contextlib import closing
from dataclasses import replace

import numpy as np
import pikepdf
import pypdfium2
import pytest
import segno
from PIL import Image

from problemgen.authoring.preview import Preview
from problemgen.course.export_questions import export_issued_quiz
from problemgen.course.issue.batch import issue
from problemgen.course.issue.handouts import sheet_path
from problemgen.course.store.assignment import Store
from problemgen.questions.sources import load_sheet
from problemgen.web.practice.question_pages import practice_app
from problemgen.web.site import Site
from tests.course.classroom import hand_in, people, right, run, scores, sheet
from tests.course.paper.pens import saved, written
from tests.web.visitors import Visitors

QUESTION = """
title: Look
given:
  n: integer(2, 900)
  kind: pick("telltale_one", "telltale_two")
text: Consider << n >>.
figure:
  - {describe: A code., image: [telltale_one.png, telltale_two.png], choose: kind, width: 3}
  - {describe: 'A "dark" photo <q>.', image: photo.jpg, width: 8}
parts:
  - ask: Which is green?
    answers:
      colour:
        figures:
          green: {describe: A square., image: green.svg, width: 2}
          other: {describe: A square., image: photo.jpg, width: 8}
        value: green
      why: {ask: Why?, rubric: [It is.]}
    solution: Look.
    solution_figure: {describe: The working., image: working.png}
"""
# Each raster is known by its width in pixels.
CODE, PHOTO, WORKING = 290, 320, 77


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    (folder / "look.yaml").write_text(QUESTION, "utf-8")
    for name in ("one", "two"):
        segno.make_qr(name).save(folder / f"telltale_{name}.png", scale=10)
    Image.fromarray(np.random.default_rng(0).integers(0, 120, (100, PHOTO), "uint8")).save(
        folder / "photo.jpg"
    )
    Image.new("RGB", (WORKING, 40), "red").save(folder / "working.png")
    (folder / "green.svg").write_text(
        '<svg viewBox="0 0 9 9"><path d="M0 0H9V9H0" fill="#0f0"/></svg>', "utf-8"
    )
    return folder


@pytest.fixture(scope="module")
def issued(folder):
    """The bank is gone, so all that follows comes from the store."""
    bank = shutil.copytree(folder, folder.with_name("bank"))
    issue(load_sheet([str(bank / "look.yaml")]), people(6), folder.with_name("issued"), seed="test")
    shutil.rmtree(bank)
    return folder.with_name("issued")


@pytest.fixture
def store(issued, tmp_path):
    with Store.open(shutil.copytree(issued, tmp_path / "week")) as opened:
        yield opened


def widths_in_pdf(content):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        return sorted(int(each.Width) for each in streams if each.get("/Subtype") == "/Image")


def widths_in_page(html):
    files = re.findall(r'data:image/(?:png|jpeg);base64,([^"]*)', html)
    assert "data:image/svg+xml" in html and "<q>." not in html
    return {Image.open(io.BytesIO(b64decode(file))).width for file in files}


def test_a_students_file_has_its_own_pictures_and_the_class_file_has_each_once(store):
    content = sheet_path(store, sheet(store, "001")).read_bytes()
    assert widths_in_pdf(content) == [CODE, PHOTO] and b"telltale" not in content
    assert widths_in_pdf(next(store.folder.rglob("print.pdf")).read_bytes()) == [CODE, CODE, PHOTO]
    with pypdfium2.PdfDocument(content) as pdf:
        pixels = np.asarray(pdf[0].render(25.4 / 72).to_pil().convert("RGB"))
    # At one pixel to the millimetre.
    assert (pixels == (0, 255, 0)).all(axis=2).sum() == pytest.approx(20 * 20, rel=0.15)


def test_the_solutions_picture_waits_for_the_release(store):
    hand_in(store, "001", right(store, "001") | {"1a_why": "It is."})
    with closing(Site(store)) as site:
        web = Visitors(site)
        page = web.student().get().text
        assert widths_in_page(page) == {CODE, PHOTO} and "telltale" not in page
        assert widths_in_page(web.instructor().get("marking/1a_why/").text) == {CODE, PHOTO, WORKING}
        store.set_release(
            replace(store.assignment().release, marks=sheet(store, "001").issued, solutions="now")
        )
        assert widths_in_page(web.student().get().text) == {CODE, PHOTO, WORKING}
        assert WORKING in widths_in_pdf(web.student().get("feedback.pdf").data)


def test_a_scan_with_a_dark_photograph_and_a_foreign_code_is_read(store, tmp_path):
    ticked = {f"1a_colour:{right(store, '001')['1a_colour']}": "cross"}
    said = run("mark", store.folder, saved(tmp_path / "pile.pdf", written(store, "001", ticked), quality=80))
    assert "1 placed" in said and scores(store, "001") == [1, 0]


def test_moodle_gets_the_files_under_plain_names(store):
    quiz = export_issued_quiz(store).data.decode()
    text, _, feedback = (
        quiz.partition("</question>")[2].partition("</question>")[0].partition("</questiontext>")
    )
    assert re.findall(r'<file name="figure\d\.(\w+)"', text) == ["png", "jpg", "svg", "svg"]
    assert re.findall(r'<file name="figure\d\.(\w+)"', feedback) == ["png"]
    assert "telltale" not in quiz


@pytest.mark.parametrize("view", ["", "--solutions", "--reveal"])
def test_problem_sheets_show_them(folder, tmp_path, view):
    for name in ("sheet.pdf", "sheet.html"):
        run("sheet", folder / "look.yaml", "--seed", 1, "-o", tmp_path / name, *view.split())
    expected = {CODE, PHOTO, WORKING} if view else {CODE, PHOTO}
    assert set(widths_in_pdf((tmp_path / "sheet.pdf").read_bytes())) == expected
    assert widths_in_page((tmp_path / "sheet.html").read_text("utf-8")) == expected


def test_practice_shows_them(folder):
    client = practice_app([load_sheet([str(folder / "look.yaml")])]).test_client()
    assert widths_in_page(client.get("/question/look", follow_redirects=True).text) == {CODE, PHOTO}


def test_the_preview_notices_a_changed_picture(folder, tmp_path):
    bank = shutil.copytree(folder, tmp_path / "bank")
    preview = Preview([str(bank / "look.yaml")], 1)
    stamp = preview.stamp()
    assert widths_in_page(preview.page(1)) == {CODE, PHOTO, WORKING}
    Image.new("L", (55, 40)).save(bank / "working.png")
    assert preview.stamp() != stamp
    assert widths_in_page(preview.page(1)) == {CODE, PHOTO, 55}
    (bank / "working.png").unlink()
    assert "no file working.png" in preview.findings()


@pytest.mark.parametrize(("changed", "was_printed"), [("photo.jpg", True), ("working.png", False)])
def test_a_regrade_says_when_a_printed_picture_has_changed(store, folder, tmp_path, changed, was_printed):
    bank = shutil.copytree(folder, tmp_path / "bank")
    Image.new("L", (55, 40)).save(bank / changed)
    said = run("regrade", store.folder, bank / "look.yaml", "--yes")
    assert ("from what was printed" in said) == was_printed
    assert 55 in widths_in_pdf((store.private / "solutions" / "001.pdf").read_bytes())
