"""A lab with data, from issuing to regrading."""

import html
import json
import re
import shutil
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pandas as pd
import pikepdf
import pytest
import statsmodels.formula.api as smf

from problemgen.authoring.new import new
from problemgen.authoring.preview import Preview
from problemgen.course import regrade
from problemgen.course.export_questions import export_autograder, export_issued_quiz
from problemgen.course.handin.intake import mark_files
from problemgen.course.issue.batch import issue
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.store.assignment import Store
from problemgen.lms.systems.gradescope import autograder
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.web.practice.question_pages import practice_app
from problemgen.web.site import Site
from tests.course.classroom import hand_in, people, run, scores, sheet
from tests.lms.samples import saved, xlsx, zipped
from tests.web.visitors import Visitors

EXAMPLE = Path(__file__).parents[3] / "banks" / "foundations" / "logistic-lab.yaml"
LAB = """
title: Trees
data: {file: trees.csv, from: data/forest.csv, rows: 12}
solve:
  slope: lm("height ~ Q1a", data).coef[1]
  double: 2*slope
parts:
  - ask: Find the slope, and double it.
    answers:
      slope: {dp: 4, valid: true}
      double: {dp: 3}
    solution: Fit the line.
"""
# One heading looks like a box's number, and one cell like a heading of a class list.
FOREST = "Q1a,height,planter\n" + "".join(f"{n},{3 * n + n * n % 7},student\n" for n in range(60))


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "bank" / "data").mkdir(parents=True)
    (folder / "bank" / "data" / "forest.csv").write_text(FOREST, "utf-8")
    (folder / "bank" / "lab.yaml").write_text(LAB, "utf-8")
    issue(load_sheet([str(folder / "bank")]), people(2), folder / "week1", seed="test")
    return folder


@pytest.fixture
def store(issued, tmp_path):
    shutil.copytree(issued, tmp_path, dirs_exist_ok=True)
    with Store.open(tmp_path / "week1") as store:
        yield store


def own_rows(store, student):
    return (store.handouts / f"{student}.trees.csv").read_bytes()


def slope_in(rows):
    return smf.ols("height ~ Q1a", pd.read_csv(BytesIO(rows))).fit().params["Q1a"]


def attached(pdf):
    with pikepdf.open(pdf) as opened:
        return {name: file.get_file().read_bytes() for name, file in opened.attachments.items()}


def filled_in(store, student, *answers):
    with pikepdf.open(store.handouts / f"{student}.pdf") as pdf:
        typed = dict(zip(("1a_slope", "1a_double"), answers, strict=True))
        for field in pdf.Root.AcroForm.Fields:
            field.V = typed.get(str(field.T), field.get("/V", ""))
        return saved(pdf)


def test_each_pdf_has_its_own_rows_and_the_pile_has_none(store):
    assert own_rows(store, "001") != own_rows(store, "002")
    for student in ("001", "002"):
        assert attached(store.handouts / f"{student}.pdf") == {"trees.csv": own_rows(store, student)}
    assert attached(store.folder / "print.pdf") == {}


def test_marking_and_reprinting_need_no_original(store, tmp_path):
    rows = own_rows(store, "001")
    shutil.rmtree(tmp_path / "bank")
    shutil.rmtree(store.handouts)
    run("reprint", store.folder, "001")
    assert own_rows(store, "001") == rows
    hand_in(store, "001", {"1a_slope": f"{slope_in(rows):.4f}", "1a_double": f"{2 * slope_in(rows):.3f}"})
    hand_in(store, "002", {"1a_slope": "7.1234", "1a_double": "14.247"})
    assert (scores(store, "001"), scores(store, "002")) == ([1, 1], [0, 1])
    (late,) = issue_more(store, people(3)[2:], "me")
    assert len(store.paper(late).data_files[0].content.splitlines()) == 13


@pytest.mark.parametrize(
    ("forest", "note"),
    [(FOREST.replace("student", "x"), "keeps the rows"), ("Q1a,height\n1,\n", "stored copy"), (None, "")],
    ids=["changed", "spoilt", "gone"],
)
def test_a_regrade_uses_the_issued_rows(store, tmp_path, forest, note):
    rows, listed = own_rows(store, "001"), tmp_path / "bank" / "data" / "forest.csv"
    hand_in(store, "001", {"1a_slope": f"{slope_in(rows):.4f}", "1a_double": f"{3 * slope_in(rows):.3f}"})
    (tmp_path / "bank" / "lab.yaml").write_text(LAB.replace("2*slope", "3*slope"), "utf-8")
    listed.unlink()
    if forest:
        listed.write_text(forest, "utf-8")
    preview = regrade.preview(store, [str(tmp_path / "bank")])
    regrade.apply(store, preview, "me")
    assert [note in each for each in preview.notes] == ([True] if note else [])
    assert scores(store, "001") == [1, 1]
    assert store.paper(sheet(store, "001")).data_files[0].content == rows


def test_a_changed_file_alone_is_a_changed_question(store, tmp_path):
    assert not regrade.preview(store, [str(tmp_path / "bank")]).corrections
    (tmp_path / "bank" / "data" / "forest.csv").write_text(FOREST + "60,1,x\n", "utf-8")
    assert regrade.preview(store, [str(tmp_path / "bank")]).corrections


def test_returned_data_are_not_answers(store, tmp_path):
    rows = own_rows(store, "001")
    worked_on = [[*line.replace('"', "").split(","), "residual"] for line in rows.decode().splitlines()]
    one, two = "Student One_11_assignsubmission_file", "Student Two_12_assignsubmission_file"
    files = {
        f"{one}/001.pdf": filled_in(store, "001", f"{slope_in(rows):.4f}", ""),
        f"{one}/trees.csv": rows,
        f"{one}/working.xlsx": xlsx(*worked_on),
        f"{two}/trees.csv": own_rows(store, "002"),
    }
    (tmp_path / "work.zip").write_bytes(zipped(files))
    intake = mark_files(store, [tmp_path / "work.zip"])
    assert scores(store, "001") == [1, 0]
    assert [("Two" in each.source, "holds no answers" in each.message) for each in intake.problems] == [
        (True, True)
    ]
    assert len(store.hand_ins.everything()) == 1


def test_a_student_can_fetch_their_own_rows_and_no_others(store):
    with closing(Site(store)) as site:
        one, two = (Visitors(site).student(id) for id in ("001", "002"))
        address = re.search(r'download="trees.csv" href="([^"]+)"', one.get().text)[1]
        assert one.get(address).data == own_rows(store, "001")
        assert two.get(address).status_code == 404


def test_practice_preview_and_html_sheets_have_the_rows_of_their_seed(issued, tmp_path):
    source = str(issued / "bank" / "lab.yaml")
    rows = make_paper(load_sheet([source]), "7").data_files[0].content

    def link(page):
        return html.unescape(re.search(r'download="trees.csv" href="([^"]+)"', page)[1])

    client = practice_app([load_sheet([source])]).test_client()
    assert client.get(link(client.get("/question/lab?seed=7").text)).data == rows
    run("sheet", source, "--seed", 7, "-o", tmp_path / "lab.html")
    assert b64decode(link((tmp_path / "lab.html").read_text("utf-8")).partition(",")[2]) == rows
    assert (tmp_path / "lab.trees.csv").read_bytes() == rows
    assert link(Preview([source], 1).page(1)).startswith("data:text/csv;base64,")


def test_moodle_gets_each_variant_with_its_rows(store):
    texts = ElementTree.fromstring(export_issued_quiz(store).data).findall("question/questiontext")
    assert {b64decode(text.find("file").text) for text in texts} == {
        own_rows(store, id) for id in ("001", "002")
    }
    assert all('href="@@PLUGINFILE@@/trees.csv"' in text.find("text").text for text in texts)


def test_gradescope_follows_through_from_the_bundled_rows(store, tmp_path):
    with ZipFile(BytesIO(export_autograder(store).data)) as bundle:
        bundle.extractall(tmp_path / "source", [n for n in bundle.namelist() if "problemgen/" not in n])
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission" / "a.pdf").write_bytes(filled_in(store, "002", "7.1234", "14.247"))
    (tmp_path / "submission_metadata.json").write_text('{"users": []}', "utf-8")
    autograder.run(tmp_path)
    assert json.loads((tmp_path / "results" / "results.json").read_bytes())["score"] == 1


def test_a_copy_of_a_question_brings_its_files(issued, tmp_path):
    new(str(tmp_path / "mine.yaml"), str(issued / "bank" / "lab.yaml"))
    assert (tmp_path / "data" / "forest.csv").read_text("utf-8") == FOREST
    both = run("sheet", tmp_path / "mine.yaml", issued / "bank", "-o", tmp_path / "a.html", code=1)
    assert "both call their data trees.csv" in both


def test_the_example_has_the_keys_that_statsmodels_finds(tmp_path):
    with create_store(tmp_path / "lab", load_sheet([str(EXAMPLE)]), people(2), seed="test") as store:
        for variant in store.pool(1).values():
            table = pd.read_csv(BytesIO(variant.givens.data.content))
            fit = smf.logit("event ~ age + smoker", table).fit(disp=False)
            risk = fit.predict(pd.DataFrame({"age": [int(variant.givens.values["new_age"])], "smoker": 1}))[0]
            models = {answer.name: answer.model for answer in variant.answers}
            assert (models["b_smoker"], models["risk"]) == (f"{fit.params['smoker']:.3f}", f"{risk:.3f}")
    with create_store(
        tmp_path / "next", load_sheet([str(EXAMPLE)]), people(1), seed="test", avoid=[tmp_path / "lab"]
    ) as other:
        assert other.variant(1).givens.values not in [givens.values for givens in other.avoided(1)]


def test_whoever_adds_a_student_is_told_of_their_data(store):
    assert "Hand out the data too" in run("add", store.folder, "009", "Student Nine")
    assert own_rows(store, "009")
