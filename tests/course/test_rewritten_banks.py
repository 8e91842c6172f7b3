"""What release 0.1.0 issued from bundled questions outlives any change to them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from problemgen.bundled import BANKS
from problemgen.course import regrade
from problemgen.course.grading import self_marking
from problemgen.course.grading.first_banks import first_edition, is_on_pages
from problemgen.course.store.assignment import STORE_FILE, Store
from problemgen.lms.reading.pdf_forms import printed_text
from problemgen.questions import sources
from problemgen.questions.sampling import draw, draw_pool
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
    for module in (regrade, self_marking, sources):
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
    run("add", folder, "1003", "Cy Three")
    run("resit", folder, "1001")
    with Store.open(folder) as store:
        assert [(q.source, q.revision) for q in store.questions()] == [(first_edition(ID).source, 0)]
        rows = [{"id": id, **right(store, id)} for id in ("1001", "1003")]
    run("mark", folder, write_csv(tmp_path / "later.csv", rows))
    assert [(row["score"], row["max"]) for row in gradebook(folder).values()] == [("14", "14")] * 3


def test_a_practice_pdf_is_marked(banks):
    assert "Total: 14 of 14" in run("mark", RELEASED / "practice.pdf")


def test_it_is_marked_though_formulas_are_now_printed_differently(monkeypatch):
    monkeypatch.setattr(self_marking, "wording_of", lambda variant: ["another spelling"])
    assert "Total: 14 of 14" in run("mark", RELEASED / "practice.pdf")


def test_other_numbers_are_not_taken_for_those_on_the_pages():
    pages, question = printed_text((RELEASED / "practice.pdf").read_bytes()), first_edition(ID)
    assert is_on_pages(draw(question, "7"), pages)
    fitting = [variant for variant in draw_pool(question, "7", 20) if is_on_pages(variant, pages)]
    assert fitting == [draw(question, "7")]


def test_a_copy_of_a_bundled_bank_is_the_users_own(tmp_path):
    copy = shutil.copytree(QUESTIONS, tmp_path / "banks" / "logistic")
    assert not sources.is_bundled(copy / "squares.yaml")
    assert sources.is_bundled(BANKS / "logistic" / "bank.yaml")
