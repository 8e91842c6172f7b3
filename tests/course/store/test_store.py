"""The store's guarantees: its format, several writers at once, and being killed."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from benchmarks.classes import class_answers
from problemgen.course.grading import marks
from problemgen.course.grading.grades import grades
from problemgen.course.grading.judging import Judge
from problemgen.course.handin.submissions import submissions_of, work_of
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.store import database
from problemgen.course.store.assignment import STORE_FILE, Store
from problemgen.course.store.contents import Deadline
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.sources import load_sheet
from tests.course.classroom import (
    QUESTIONS,
    gradebook,
    hand_in,
    make_class,
    people,
    right,
    run,
    save_answers,
    scores,
    sheet,
    write_csv,
)

# Runs a command, and dies without any clearing up just before its nth SQL statement that changes something.
DYING = """
import os, sqlite3, sys
from problemgen.cli.main import main

left, connect = int(sys.argv[1]), sqlite3.connect

def count(statement):
    global left
    left -= statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT"))
    if left == 0:
        os._exit(9)

def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(count)
    return connection

sqlite3.connect = traced
main(sys.argv[2:])
"""

SAVING = """
import itertools, pathlib, sys
from problemgen.course.store.assignment import Store
from tests.course.classroom import save_answers

store = Store.open(pathlib.Path(sys.argv[1]))
for n in itertools.count(1):
    save_answers(store, store.sheet(1), {"1a_half": str(n), "2a_square": str(n)}, "web")
    print(n, flush=True)
"""


def die(after, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", DYING, str(after), *map(str, arguments)], capture_output=True
    )
    assert done.returncode == 9, done.stderr


def assert_whole(store):
    assert store._db.rows("PRAGMA integrity_check") == [("ok",)]
    assert not store._db.rows("PRAGMA foreign_key_check")


def test_a_mark_killed_again_and_again_is_whole_each_time_and_finishes(tmp_path):
    with make_class(tmp_path, 60) as store:
        rows = [{"id": issued.student.id, **right(store, issued.student.id)} for issued in store.sheets()]
    path = write_csv(tmp_path / "answers.csv", rows)
    run("grades", store.folder)
    recorded = []
    for after in (1, 200, 400, 40, 500):
        die(after, "mark", store.folder, path)
        assert len(gradebook(store.folder)) == 60
        with Store.open(store.folder) as reopened:
            assert_whole(reopened)
            recorded.append(reopened._db.value("SELECT count(*) FROM submissions"))
            assert reopened._db.value("SELECT count(*) FROM work") == recorded[-1]
    assert recorded == [0, 0, 50, 50, 60]
    # Reading is enough to finish marking what was recorded.
    with Store.open(store.folder) as reopened:
        assert {grade.score for grade in grades(reopened)} == {6}


def test_a_killed_regrade_changes_every_variant_or_none(store, tmp_path):
    hand_in(store, "001", right(store, "001"))
    before = scores(store, "001")
    question = tmp_path / "bank" / "squares.yaml"
    question.write_text(question.read_text("utf-8").replace("m^2", "m^3"), "utf-8")
    die(4, "regrade", store.folder, "--yes")
    assert_whole(store)
    assert store._db.value("SELECT count(corrected) FROM variants") == 0
    assert scores(store, "001") == before


def test_a_killed_batch_leaves_no_folder_and_the_next_clears_up(tmp_path):
    arguments = ["batch", QUESTIONS, "--roster", write_csv(tmp_path / "class.csv", [{"id": "001"}])]
    die(8, *arguments, "-o", tmp_path / "hw")
    (left,) = tmp_path.glob(".hw.*/")
    assert not (tmp_path / "hw").exists()
    assert sys.platform == "win32" or left.stat().st_mode & 0o077 == 0
    run(*arguments, "-o", tmp_path / "hw")
    assert not left.exists()


def test_an_acknowledged_save_survives_a_kill_while_another_process_marks(store):
    with subprocess.Popen([sys.executable, "-c", SAVING, store.folder], stdout=subprocess.PIPE) as saver:
        try:
            lines = [saver.stdout.readline() for _ in range(20)]
            hand_in(store, "002", right(store, "002"))
            assert scores(store, "002") == [1, 2, 3, 0]
            time.sleep(0.01)
        finally:
            saver.kill()
        acknowledged = int([*lines, *saver.stdout][-1])
    assert_whole(store)
    answers = work_of(store, 1).answers
    assert (
        int(answers["1a_half"]) == int(answers["2a_square"]) == len(submissions_of(store, 1)) >= acknowledged
    )


def test_threads_share_one_store(store):
    def type_and_look(issued):
        for field, text in right(store, issued.student.id).items():
            for end in range(len(text) + 1):
                save_answers(store, issued, {field: text[:end]}, "web")
            grades(store)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(type_and_look, store.sheets()))
    assert [grade.score for grade in grades(store)] == [6] * 4


def test_an_answer_saved_while_it_is_being_marked_is_marked_again(store, monkeypatch):
    hand_in(store, "001", right(store, "001"))
    judge = Judge.marks

    def overtaken(self, *given):
        if self.number == 2:
            monkeypatch.undo()
            with Store.open(store.folder) as other:
                save_answers(other, sheet(other, "001"), {"2a_square": "0"}, "web")
        return judge(self, *given)

    monkeypatch.setattr(Judge, "marks", overtaken)
    assert (grades(store)[0].pending, grades(store)[0].pending) == (3, 0)
    assert scores(store, "001") == [1, 2, 0, 0]


def test_all_cores_mark_as_one_would(tmp_path, monkeypatch):
    with make_class(tmp_path, 30) as store:
        for student, answers in class_answers(store).items():
            hand_in(store, student, answers)
        marks.refresh(store)
        alone = store._db.rows("SELECT * FROM marks ORDER BY sheet, field")
        assert len({grade.score for grade in grades(store)}) > 3
        store._db.run("DELETE FROM marks")
        store.marks.outdate(range(1, 31), [1, 2, 3])
        monkeypatch.setattr(marks, "_SMALL_JOB", 0)
        monkeypatch.setattr(Judge, "marks", None)
        marks.refresh_on_all_cores(store)
        assert store._db.rows("SELECT * FROM marks ORDER BY sheet, field") == alone


def test_a_writer_that_never_finishes_gets_a_message(store, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with (
        store.writing(),
        Store.open(store.folder) as other,
        pytest.raises(UserError, match="Another command"),
    ):
        other.log("me", None, "Hello.")


def test_a_newer_format_is_refused(store):
    store._db.run("PRAGMA user_version = 3")
    assert "newer problemgen" in run("grades", store.folder, code=1)


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "not a problemgen"), (b"junk" * 999, "from a backup")], ids=[0, 1]
)
def test_something_else_in_the_stores_place(tmp_path, content, message):
    assert "is not an assignment" in run("mark", tmp_path, code=1)
    (tmp_path / "private").mkdir()
    (tmp_path / STORE_FILE).write_bytes(content)
    assert message in run("mark", tmp_path, code=1)


def test_a_store_in_format_1_opens_and_marks_as_it_did(tmp_path):
    """The dump is never regenerated: it stands for the stores that users have."""
    (tmp_path / "private").mkdir()
    with closing(sqlite3.connect(tmp_path / STORE_FILE)) as connection:
        connection.executescript((Path(__file__).parent / "format-1.sql").read_text("utf-8"))
    expected = [(9, 0), (3, 4), (None, 0)]
    with Store.open(tmp_path) as store:
        assert [(grade.score, grade.pending) for grade in grades(store)] == expected
        store.marks.outdate([1, 2, 3], [1, 2, 3])
        assert [(grade.score, grade.pending) for grade in grades(store)] == expected
        hand_in(store, "003", right(store, "003"))
        assert scores(store, "003") == [1, 2, 3, 0]
    assert "retyped as '1000'" in run("show", tmp_path, "002")


def test_variants_kept_from_drawing_are_those_that_were_stored(tmp_path):
    questions = load_sheet(["logistic/lpm-failure", "logistic/odds-ladder"])
    with create_store(tmp_path, questions, [Student("s1", "Ada")]) as new, Store.open(tmp_path) as reopened:
        for number in (1, 2):
            kept, read = (store.pool(number).values() for store in (new, reopened))
            assert [(variant.listed, variant) for variant in kept] == [(number, variant) for variant in read]


def test_variants_that_were_never_issued_are_forgotten(store):
    """Their ids are used again, here by another process while the desk stays open."""
    due = database.now() + timedelta(days=2)
    store.set_deadline(Deadline(due))
    with pytest.raises(UserError, match="before the class's deadline"):
        issue_more(store, people(1), "instructor", due - timedelta(days=1))
    with Store.open(store.folder) as other:
        for added in issue_more(other, people(6)[4:], "instructor"):
            assert store.paper(added) == other.paper(added)
            hand_in(other, added.student.id, right(other, added.student.id))
    assert scores(store, "005") == scores(store, "006") == [1, 2, 3, 0]
