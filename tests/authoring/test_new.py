import json
from pathlib import Path

import pytest

from problemgen.authoring.checks.checking import check
from problemgen.bundled import BANKS
from problemgen.questions.sources import load_sheet
from tests.authoring.files import run, write


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def schema_title(path):
    reference = path.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
    return json.loads((path.parent / reference).read_text(encoding="utf-8"))["title"]


@pytest.mark.parametrize("name", ["risks", "risks.yaml"])
def test_a_new_question_names_a_schema_beside_it(name):
    assert run("new", name).exit_code == 0
    assert schema_title(Path("risks.yaml")) == "problemgen question file"


@pytest.mark.parametrize("arguments", [["mine", "--bank"], ["mine/"]])
def test_a_new_bank_works_as_it_is(arguments):
    run("new", *arguments)
    assert [(r.id, r.problems, r.advice) for r in check(["mine"])] == [("mine/question", (), ())]
    assert len(load_sheet(["mine/homework.yaml"]).items) == 2
    assert schema_title(Path("mine/homework.yaml")) == "problemgen sheet file"
    assert schema_title(Path("mine/bank.yaml")) == "problemgen bank file"


def test_a_copy_is_the_original_under_one_schema_line():
    run("new", "--from", "logistic/roc-auc")
    run("new", "again/", "--from", "roc-auc.yaml")
    copy = Path("again/roc-auc.yaml").read_text(encoding="utf-8")
    assert copy.partition("\n")[2] == (BANKS / "logistic" / "roc-auc.yaml").read_text(encoding="utf-8")


def test_a_copied_banks_sheet_sets_the_copies():
    run("new", "mine", "--from", "logistic")
    copies, originals = load_sheet(["mine/hour"]).items, load_sheet(["logistic/hour"]).items
    assert [item.question.id for item in copies] == [f"mine/{item.question.stream}" for item in originals]


@pytest.mark.parametrize(
    "arguments", [["mine/question"], ["mine", "--bank"], ["mine/question", "--from", "logistic/roc-auc"]]
)
def test_nothing_is_replaced_or_half_written(arguments):
    mine = write(Path("mine/question.yaml"), "my work")
    result = run("new", *arguments)
    assert (result.exit_code, "already exists" in result.output) == (1, True)
    assert list(Path("mine").iterdir()) == [mine]
    assert mine.read_text(encoding="utf-8") == "my work"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name the new file"),
        (["bank.yaml"], "a bank's own file"),
        (["--bank", "--from", "logistic/roc-auc"], "not a bank"),
        (["--from", "roc-auc"], "Did you mean 'logistic/roc-auc'?"),
    ],
)
def test_a_request_that_makes_no_sense_is_explained(arguments, message):
    result = run("new", *arguments)
    assert (result.exit_code, message in result.output, list(Path().iterdir())) == (1, True, [])
