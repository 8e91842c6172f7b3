import base64
import json
import shutil

import pikepdf
import pytest

from problemgen.course.grading.self_marking import practice_identity
from problemgen.course.issue.file_names import PRACTICE_PREFIX
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Document
from problemgen.render.pdf import pdf_bytes
from tests.course.classroom import QUESTIONS, run
from tests.lms.filling import fill


def fillable(path, source, *options):
    """Filled in with the key."""
    run("sheet", source, "--fillable", "-o", path, *options)
    key = json.loads(run("key", source, "--json", *options))
    path.write_bytes(fill(path.read_bytes(), {entry["field"]: entry["answer"] for entry in key}))
    return path


@pytest.mark.parametrize("options", [["--seed", "7"], ["--example"]])
def test_a_bundled_sheet_marks_on_its_own(tmp_path, options):
    path = fillable(tmp_path / "any.pdf", "logistic/odds-ratio-vs-risk", "--machine-only", *options)
    earned, _, maximum = run("mark", path).splitlines()[-1].removeprefix("Total: ").rstrip(".").split()
    assert earned == maximum != "0"


def test_own_questions_are_named_by_the_user_and_must_not_have_changed(tmp_path):
    bank = shutil.copytree(QUESTIONS, tmp_path / "bank")
    path = fillable(tmp_path / "sheet.pdf", bank, "--seed", "7")
    assert "--questions" in run("mark", path, code=1)
    assert "Total: 6 of 10, with 4 more" in run("mark", path, "--questions", bank)
    original = (bank / "squares.yaml").read_text("utf-8")
    for old, new in (("(3, 99)", "(300, 999)"), ("Square $m$", "Cube $m$"), ("square", "power")):
        (bank / "squares.yaml").write_text(original.replace(old, new), "utf-8")
        assert "has changed since this sheet was printed" in run("mark", path, "--questions", bank, code=1)


def recipe(**entry):
    body = {"seed": "1", "questions": [{"id": "x", "marks": {"square": 1}, "printed": ""} | entry]}
    return PRACTICE_PREFIX + base64.urlsafe_b64encode(json.dumps(body).encode()).decode()


@pytest.mark.parametrize(
    ("identity", "message"),
    [
        (recipe(id=str(QUESTIONS / "squares.yaml")), "not among the bundled"),
        (recipe(id="logistic/../../tests/course/questions/squares"), "not among the bundled"),
        (recipe(id="logistic/roc-auc", marks={}), "damaged"),
        (recipe(id="logistic/roc-auc"), "has changed"),
        (recipe(marks={"square": -1}), "damaged"),
        (PRACTICE_PREFIX + "abc", "damaged"),
        ("assignment1:a:b", "problemgen mark DIR"),
    ],
    ids=range(7),
)
def test_an_identity_cannot_choose_what_is_read(tmp_path, identity, message):
    paper = make_paper(load_sheet([str(QUESTIONS / "squares.yaml")]), "1")
    (tmp_path / "a.pdf").write_bytes(fill(pdf_bytes(Document(paper, identity=identity)), {"1a_square": "1"}))
    assert message in run("mark", tmp_path / "a.pdf", code=1)


def test_the_identity_does_not_depend_on_the_answers(tmp_path):
    bank = shutil.copytree(QUESTIONS, tmp_path / "bank")
    identity = practice_identity(make_paper(load_sheet([str(bank)]), "1"), "1")
    (bank / "squares.yaml").write_text(
        (bank / "squares.yaml").read_text("utf-8").replace("m^2", "m^3"), "utf-8"
    )
    assert practice_identity(make_paper(load_sheet([str(bank)]), "1"), "1") == identity


def test_a_box_that_is_missing_from_the_pdf_waits_for_a_person(tmp_path):
    path = fillable(tmp_path / "sheet.pdf", QUESTIONS / "squares.yaml", "--seed", "7")
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        for field in pdf.Root.AcroForm.Fields:
            if field.T == "1a_square":
                field.T = pikepdf.String("renamed")
        pdf.save()
    said = run("mark", path, "--questions", QUESTIONS / "squares.yaml")
    assert "1a: '': pending" in said and "This box is missing from the PDF." in said
