"""What release 0.1.0 issued from bundled questions outlives any change to them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from problemgen.bundled import BANKS, is_bundled
from problemgen.course import regrade_sources
from problemgen.course.grading import self_marking
from problemgen.course.grading.first_banks import first_edition
from problemgen.course.store.assignment import STORE_FILE, Store
from problemgen.questions import sources
from problemgen.questions.sampling import draw
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, gradebook, right, run, write_csv

RELEASED = Path(__file__).parent / "release_0_1_0_bundled"
ID = "logistic/intercept-only-mle"


@pytest.fixture(params=["rewritten", "removed"])
def banks(request, tmp_path, monkeypatch):
    """An installation in which the question is another altogether, or has gone."""
    bank = shutil.copytree(QUESTIONS, tmp_path / "problemgen" / "banks" / "logistic")
    (tmp_path / "problemgen" / "bundled.py").touch()
    if request.param == "rewritten":
        (bank / "squares.yaml").rename(bank / "intercept-only-mle.yaml")
    for module in (regrade_sources, self_marking, sources):
        monkeypatch.setattr(module, "BANKS", bank.parent)
    return bank.parent


@pytest.mark.parametrize("installed", ["elsewhere", "in the same place"])
def test_an_assignment_keeps_its_questions(banks, tmp_path, installed):
    folder, script = tmp_path / "old", (RELEASED / "store.sql").read_text("utf-8")
    if installed == "in the same place":
        script = script.replace("/uninstalled/problemgen/banks", banks.as_posix())
    (folder / "private").mkdir(parents=True)
    with closing(sqlite3.connect(folder / STORE_FILE)) as connection:
        connection.executescript(script)
    output = run("regrade", folder)
    assert ("stays as it was issued" in output) == (banks / f"{ID}.yaml").exists()
    # The rewritten question has other boxes, so naming it would be refused.
    assert "To try that" not in output
    run("add", folder, "1003", "Cy Three")
    run("resit", folder, "1001")
    with Store.open(folder) as store:
        assert [(q.source, q.revision) for q in store.questions()] == [(first_edition(ID).source, 0)]
        rows = [{"id": id, **right(store, id)} for id in ("1001", "1003")]
    run("mark", folder, write_csv(tmp_path / "later.csv", rows))
    assert [(row["score"], row["max"]) for row in gradebook(folder).values()] == [("14", "14")] * 3


def test_a_practice_pdf_is_marked(banks):
    assert "Total: 14 of 14" in run("mark", RELEASED / "practice.pdf")


def test_an_own_question_is_marked_though_it_now_prints_more_tidily():
    question = RELEASED / "untidy.yaml"
    assert "Total: 1 of 1" in run("mark", RELEASED / "untidy.pdf", "--questions", question)
    text = draw(load_sheet([str(question)]).items[0].question, "7").text
    assert "= -0" not in text and text.count("=") == 4


@pytest.mark.parametrize(("old", "new"), [("(3, 99)", "(4, 99)"), ("y = 1 +", "y = 1 -"), ("m + 1", "m - 1")])
def test_it_is_refused_once_a_number_or_a_sign_differs(tmp_path, old, new):
    edited = tmp_path / "untidy.yaml"
    edited.write_text((RELEASED / "untidy.yaml").read_text("utf-8").replace(old, new), "utf-8")
    assert "has changed" in run("mark", RELEASED / "untidy.pdf", "--questions", edited, code=1)


def test_a_copy_of_a_bundled_bank_is_the_users_own(tmp_path):
    copy = shutil.copytree(QUESTIONS, tmp_path / "banks" / "logistic")
    assert not is_bundled(copy / "squares.yaml")
    assert is_bundled(BANKS / "logistic" / "bank.yaml")
