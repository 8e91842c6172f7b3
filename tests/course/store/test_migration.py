"""An assignment that release 0.1.0 made opens whole, however the opening goes."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from problemgen.course import access, by_hand
from problemgen.course.grading.marks import marks_of, pending_counts
from problemgen.course.handin.submissions import apply_rules, submissions_of, work_of
from problemgen.course.joining import reprint
from problemgen.course.store.assignment import STORE_FILE, Store
from problemgen.course.store.formats import format_1
from problemgen.lms.reading.pdf_forms import printed_text
from problemgen.questions.files.question import parse_question
from problemgen.questions.solve.solving import solve
from problemgen.render.documents import USUAL_LAYOUT
from problemgen.support.messages import message
from tests.course.classroom import gradebook, hand_in, marks, read_csv, right, run, write_csv
from tests.lms.filling import fill

RELEASED = Path(__file__).parent / "release_0_1_0"
SEEN = json.loads((RELEASED / "seen.json").read_text("utf-8"))
COPY = STORE_FILE.with_name("assignment.format-1.sqlite")

# Opens a store, and waits for a line of input before each statement that starts with the given text.
PAUSING = """
import pathlib, sqlite3, sys
from problemgen.course.store.assignment import Store

connect = sqlite3.connect

def pause(statement):
    if statement.startswith(sys.argv[2]):
        print("paused", flush=True)
        sys.stdin.readline()

def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    # With so small a cache, unfinished changes reach the disk, as those to a large store do.
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(pause)
    return connection

sqlite3.connect = traced
Store.open(pathlib.Path(sys.argv[1])).close()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old" / "private").mkdir(parents=True)
    with closing(sqlite3.connect(tmp_path / "old" / STORE_FILE)) as connection:
        connection.executescript((RELEASED / "store.sql").read_text("utf-8"))
    return tmp_path / "old"


@pytest.fixture
def old(folder):
    with Store.open(folder) as opened:
        yield opened


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def everything(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()


def paused(folder, before):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", PAUSING, folder, before], **pipes)
    assert process.stdout.readline().strip() == b"paused"
    return process


def assert_as_released(store):
    sheets = [sheet.id for sheet in store.all_sheets()]
    found = [mark for sheet in sheets for mark in marks_of(store, sheet).values()]
    assert SEEN["marks"] == [
        [m.sheet, m.field, m.score, m.typed, m.retyped, m.result.verdict, m.result.reason, m.reason, m.basis]
        for m in found
    ]
    submissions = [each for sheet in sheets for each in submissions_of(store, sheet)]
    assert SEEN["submissions"] == [[each.id, each.source, each.standing, each.reason] for each in submissions]
    assert SEEN["links"] == [[link.token, link.role, link.name] for link in access.links(store)]
    run("grades", store.folder)
    assert list(gradebook(store.folder).values()) == read_csv(RELEASED / "grades.csv")
    assert store._db.rows("PRAGMA integrity_check") == [("ok",)]
    assert not store._db.rows("PRAGMA foreign_key_check")


def test_every_mark_note_and_link_survives(old):
    assert_as_released(old)
    assert sum(pending_counts(old, awaited=True).values()) == 6


def test_they_survive_being_marked_again(old):
    old.marks.outdate([sheet.id for sheet in old.all_sheets()], [1, 2, 3, 4])
    assert_as_released(old)


def test_todays_marker_gives_the_same_marks_though_it_may_word_its_reasons_better(old):
    sheets = [sheet.id for sheet in old.all_sheets()]
    old._db.run("DELETE FROM marks")
    old.marks.outdate(sheets, [1, 2, 3, 4])
    found = [mark for sheet in sheets for mark in marks_of(old, sheet).values()]
    assert [[*seen[:6], seen[-1]] for seen in SEEN["marks"]] == [
        [m.sheet, m.field, m.score, m.typed, m.retyped, m.result.verdict, m.basis] for m in found
    ]


def test_they_survive_todays_rules_being_applied_to_every_sheet(old):
    for sheet in old.all_sheets():
        stored = work_of(old, sheet.id)
        apply_rules(old, sheet.id)
        assert work_of(old, sheet.id) == stored
    assert_as_released(old)


def test_an_answer_that_was_erased_and_a_space_that_was_late_then_stay_so(folder):
    with closing(sqlite3.connect(folder / STORE_FILE, isolation_level=None)) as connection:
        for day, answers in enumerate(
            ({"1a_half": "1", "3a_why": "So."}, {"1a_half": ""}, {"3a_why": "So. "}), 1
        ):
            time = f"2021-01-0{day}T00:00:00+00:00"
            connection.execute(
                "INSERT INTO submissions (sheet, digest, source, received, time, ordered, answers, damaged, "
                "skipped) VALUES (8, ?1, 'form.csv', ?1, ?1, ?1, ?2, '{}', '[]')",
                (time, json.dumps(answers)),
            )
    with Store.open(folder) as store:
        apply_rules(store, 8)
        work = work_of(store, 8)
    assert (work.answers, work.changed.day) == ({"1a_half": "", "3a_why": "So. "}, 3)


def test_those_who_had_feedback_then_are_known_to_have_seen_solutions(old):
    assert [sheet.student.id for sheet in old.all_sheets() if sheet.shown_at] == ["001", "002"]


def test_verdicts_are_kept_without_asking_the_marker_again(old, monkeypatch):
    monkeypatch.setattr("problemgen.questions.marking.whole_variant.QuestionMarker.mark", None)
    old.marks.outdate([1, 2, 3, 4, 6, 7], [1, 2, 3, 4])
    assert_as_released(old)


def test_damage_and_unreadable_files_keep_their_words_as_codes(old):
    causes = {
        id: json.loads(text) for id, text in query(old.folder / COPY, "SELECT id, damaged FROM submissions")
    }
    now = {each.id: each.damaged for each in old.hand_ins.everything()}
    assert {id: {field: str(why) for field, why in own.items()} for id, own in now.items()} == causes
    assert old.hand_ins.work(3).damaged["1a_half"] == message("cell-became-error", "#VALUE!")
    problems = query(old.folder / COPY, "SELECT sheet, message FROM problems")
    assert [(sheet, old.hand_ins.problems(sheet)[0].message) for sheet, _ in problems] == problems != []


def test_every_row_that_is_not_converted_is_the_same_and_in_the_same_order(old):
    tables = {
        name for (name,) in query(old.folder / COPY, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    }
    for table in tables - {
        "variants",
        "marks",
        "holds",
        "retyped",
        "work",
        "problems",
        "sqlite_sequence",
        "stale",
    }:
        names = (column[1] for column in query(old.folder / COPY, f"PRAGMA table_info({table})"))
        columns = ", ".join(name for name in names if name not in ("digest", "damaged"))
        columns = columns.removesuffix(", dropped")
        marks_only = "WHERE body NOT NULL" if table == "decisions" else ""
        select = f"SELECT {columns} FROM {table} {marks_only} ORDER BY rowid"
        assert old._db.rows(select) == query(old.folder / COPY, select) != [], table


def test_old_marks_and_retypings_can_be_replaced_restored_and_taken_back(old):
    given = marks_of(old, 2)["3a_why"]
    by_hand.override(old, 2, "3a_why", 1, "Ana", "Appeal.")
    assert marks_of(old, 2)["3a_why"].reason == "Say why it is whole. Appeal."
    by_hand.undo(old, 2, "3a_why", "Ana")
    assert marks_of(old, 2)["3a_why"] == given
    assert_as_released(old)
    by_hand.undo(old, 2, "3a_why", "Ana", identical=True)
    assert [marks_of(old, sheet)["3a_why"].score for sheet in (1, 2, 3)] == [3, None, 3]
    run("retype", old.folder, "003", "2a_square", "--undo")
    assert marks(old, "003")["2a_square"].answer == "about a thousand"


def test_a_dropped_question_stays_dropped(folder):
    with closing(sqlite3.connect(folder / STORE_FILE)) as connection, connection:
        connection.execute("UPDATE questions SET dropped = number = 1")
    with Store.open(folder) as store:
        assert store.dropped() == {box.field for box in store.boxes.values() if box.number == 1} != set()
        assert [question.number for question in store.questions() if question.dropped] == [1]


def test_the_schema_is_that_of_a_new_store(old, store):
    for sql in ("SELECT type, name, sql FROM sqlite_schema ORDER BY name", "PRAGMA user_version"):
        assert old._db.rows(sql) == store._db.rows(sql)
    assert old._db.value("PRAGMA foreign_keys") == 1


def test_sentences_that_were_states_become_codes(old):
    holds = {each.id: each.hold.code for each in old.hand_ins.everything() if each.hold}
    assert holds == {
        7: "unmarked",
        8: "other-account",
        10: "after-feedback",
        11: "after-feedback",
        12: "after-deadline",
    }
    listed = marks_of(old, 4)["4a_even"].result
    assert (listed.code, listed.mistake) == ("listed-mistake", "listed-3")
    rounded = marks(old, "005")["4a_scaled"].result
    assert (rounded.code, rounded.mistake) == ("follows-rounding", None)
    assert marks(old, "002")["1b_quarter"].result.code == "check-working"
    run("unmark", old.folder, "mistaken.csv", "--undo")
    assert marks(old, "001")["2a_square"].typed == "0"


def test_old_variants_have_the_shapes_and_mistake_ids_of_new_ones(old):
    for stored in old.questions():
        question = parse_question(stored.source, stored.id, stored.path)
        for variant in old.pool(stored.number).values():
            for was, now in zip(variant.answers, solve(question, variant.givens).answers, strict=True):
                assert (was.shape, was.key.mistakes) == (now.shape, now.key.mistakes)


def test_a_mistake_that_cannot_be_placed_takes_no_other_mistakes_id():
    templates = ["It is << a >>.", "It is << b >>.", "No."]
    assert format_1._mistake_id([{"say": "It is 3."}], 0, templates) == "listed: It is 3."


def test_worksheets_written_then_still_import(old, tmp_path):
    rows = [
        row | {"mark": "1"} for name in ("worksheet.csv", "paper.csv") for row in read_csv(RELEASED / name)
    ]
    run("import-marks", old.folder, write_csv(tmp_path / "filled.csv", rows))
    assert not [field for field in pending_counts(old) if marks(old, "007")[field].score is None]
    assert marks(old, "008")["2a_square"].score == marks(old, "005")["3a_why"].score == 1
    assert marks(old, "003")["1a_half"].score == 1


def test_a_pdf_issued_then_is_still_marked(old, tmp_path):
    (tmp_path / "work.pdf").write_bytes(fill((RELEASED / "008.pdf").read_bytes(), right(old, "008")))
    run("mark", old.folder, tmp_path / "work.pdf")
    assert gradebook(old.folder)["008"]["score"] == "10"


def test_a_file_marked_then_is_known_again(old, tmp_path):
    run("mark", old.folder, shutil.copy(RELEASED / "answers.csv", tmp_path))
    assert_as_released(old)


def test_the_old_file_is_kept_privately_with_what_was_still_in_its_log(folder):
    with closing(sqlite3.connect(folder / STORE_FILE, isolation_level=None)) as running:
        running.execute("UPDATE students SET name = 'Renamed'")
        before = everything(folder / STORE_FILE)
        Store.open(folder).close()
    assert everything(folder / COPY) == before
    assert sys.platform == "win32" or (folder / COPY).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("before", ["DROP TABLE", "INSERT INTO marks", "PRAGMA user_version =", "COMMIT"])
def test_a_killed_migration_changes_nothing_and_the_next_finishes(folder, before):
    untouched = everything(folder / STORE_FILE)
    with paused(folder, before) as process:
        process.kill()
    assert everything(folder / STORE_FILE) == untouched
    with Store.open(folder) as store:
        assert_as_released(store)
    assert everything(folder / COPY) == untouched


def test_two_processes_open_an_old_store_at_once(folder):
    untouched = everything(folder / STORE_FILE)
    # Both have seen format 1 before either may go on.
    with paused(folder, "BEGIN IMMEDIATE") as one, paused(folder, "BEGIN IMMEDIATE") as other:
        one.stdin.close()
        other.stdin.close()
    assert (one.returncode, other.returncode) == (0, 0)
    assert everything(folder / COPY) == untouched
    with Store.open(folder) as store:
        assert_as_released(store)


def test_nothing_is_migrated_if_the_copy_cannot_be_kept(folder):
    untouched = everything(folder / STORE_FILE)
    (folder / COPY).mkdir()
    assert COPY.name in run("grades", folder, code=1)
    assert everything(folder / STORE_FILE) == untouched


def test_a_late_joiner_a_resit_and_a_regrade_work_from_the_stored_questions(old, tmp_path):
    before = {sheet.id: (sheet.variants, sheet.numbers) for sheet in old.all_sheets()}
    first = old.sheets()[0].student.id
    run("add", old.folder, "900", "Late Joiner")
    run("resit", old.folder, first)
    run("regrade", old.folder, RELEASED / "shapes.yaml", "--yes")
    after = {sheet.id: (sheet.variants, sheet.numbers) for sheet in old.all_sheets()}
    assert before.items() < after.items() and len(after) == len(before) + 2
    hand_in(old, "900", right(old, "900"))
    assert {mark.result.credit for mark in marks(old, "900").values() if mark.typed} == {1}


def test_reprinting_gives_its_sheets_codes(old):
    sheet = old.sheets()[0]
    assert old.printings.of_sheet(sheet.id) == []
    reprint(old, [sheet], USUAL_LAYOUT)
    ((first, *_),) = old.printings.of_sheet(sheet.id)
    assert str(first.code) in printed_text((old.handouts / f"{sheet.stem}.pdf").read_bytes())
    assert_as_released(old)
