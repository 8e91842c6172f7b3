"""Copies without names, and saying who wrote them."""

import shutil

import pytest

from problemgen.course.issue.copies import stand_ins
from problemgen.course.store.assignment import Store
from problemgen.lms.exchange import Student
from tests.course.classroom import QUESTIONS, gradebook, people, read_csv, right, run, write_csv
from tests.lms.filling import fill


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    rows = [{"id": each.id, "name": each.name, "email": each.identifiers["email"]} for each in people(3)]
    arguments = ["--versions", 3, "--roster", write_csv(folder / "class.csv", rows), "--machine-only"]
    run("batch", QUESTIONS, *arguments, "-o", folder / "quiz")
    return folder / "quiz"


@pytest.fixture
def quiz(issued, tmp_path):
    return shutil.copytree(issued, tmp_path / "quiz")


def key_of(quiz, copy):
    with Store.open(quiz) as store:
        (sheet,) = (sheet for sheet in store.all_sheets() if sheet.copy == copy)
        return right(store, sheet.student.id)


def mark(quiz, *rows, name="typed.csv", code=0):
    return run("mark", quiz, write_csv(quiz.parent / name, rows), code=code)


def scores(quiz):
    return {id: row["score"] for id, row in gradebook(quiz).items() if row["score"]}


def test_letters_run_past_z_and_pass_over_usernames():
    codes = [each.id for each in stand_ins(28, [Student("aa", "", {})])]
    assert codes[:2] + codes[-3:] == ["A", "B", "Z", "AB", "AC"]


def test_a_copy_is_marked_before_its_writer_is_known_and_the_marks_follow_a_correction(quiz):
    output = mark(quiz, {"id": "B", **key_of(quiz, "B")})
    assert "Nobody's yet: B." in output and "Not submitted" not in output
    assert scores(quiz) == {"B": "6"} and "003" in gradebook(quiz)
    assert "Handed in, but nobody's yet: B." in run("assign", quiz)
    run("assign", quiz, "b", "001")
    assert scores(quiz) == {"001": "6"}
    assert "no longer that of" in run("assign", quiz, "B", "Student Two")
    assert scores(quiz) == {"002": "6"}
    mark(quiz, {"id": "B", **key_of(quiz, "B")})
    assert scores(quiz) == {"002": "6"}
    run("assign", quiz, "B", "--nobody")
    assert scores(quiz) == {"B": "6"}


def test_a_slip_in_naming_changes_nothing(quiz):
    run("assign", quiz, "A", "001")
    assert "has copy A already" in run("assign", quiz, "B", "001", code=1)
    assert "No student is known as '004'" in run("assign", quiz, "B", "004", code=1)
    assert "has that id already" in run("assign", quiz, "B", "002", "Someone Else", code=1)
    assert "no copy 'Q'" in run("assign", quiz, "Q", "002", code=1)
    assert "what a copy is called" in run("assign", quiz, "B", "C", "Someone", code=1)
    assert "nothing handed in: B, C" in run("assign", quiz).replace(" and ", ", ")


def test_several_students_on_photocopies_of_one_version(quiz):
    for id in ("001", "002", "001"):
        run("assign", quiz, "A", id, "--photocopy")
    mark(quiz, {"id": "001", **key_of(quiz, "A")}, {"id": "002", **key_of(quiz, "A"), "2a_square": "1"})
    assert scores(quiz) == {"001": "6", "002": "3"}


def test_a_second_script_never_replaces_the_first_on_one_copy(quiz, tmp_path):
    blank = (quiz / "students" / "A.pdf").read_bytes()
    for name, changes in (("first.pdf", {}), ("second.pdf", {"2a_square": "1"})):
        (tmp_path / name).write_bytes(fill(blank, key_of(quiz, "A") | changes))
        output = run("mark", quiz, tmp_path / name)
    assert scores(quiz) == {"A": "6"} and "--photocopy" in output
    output = mark(quiz, {"id": "B", **key_of(quiz, "B")}, {"id": "B", **key_of(quiz, "B"), "2a_square": "1"})
    assert scores(quiz)["B"] == "6"


def test_no_grade_or_zero_is_exported_while_it_may_be_anybodys(quiz, tmp_path):
    export = ["export", quiz, "--to", "moodle", "--out-of", 6, "--zero-missing", "-o", tmp_path / "up.csv"]
    mark(quiz, *({"id": copy, **key_of(quiz, copy)} for copy in "AB"))
    assert "Say whose these copies are" in run(*export, code=1)
    run("assign", quiz, "A", "001")
    assert "Copy B" in run(*export)
    assert len(read_csv(tmp_path / "up.csv")) == 1
    run("assign", quiz, "B", "003")
    run(*export)
    assert [list(row.values())[-1] for row in read_csv(tmp_path / "up.csv")] == ["0", "6", "6"]


def test_without_a_roster_through_to_a_resit(tmp_path):
    quiz = tmp_path / "quiz"
    run("batch", QUESTIONS, "--versions", 2, "--machine-only", "-o", quiz)
    run("mark", quiz, quiz / "private" / "answers.csv")
    assert scores(quiz) == {"A": "6", "B": "6"}
    run("assign", quiz, "A", "77", "Sam", "Seven")
    mark(quiz, {"id": "77", **key_of(quiz, "A")})
    assert scores(quiz) == {"77": "6"} and gradebook(quiz)["77"]["name"] == "Sam Seven"
    for command in (["feedback"], ["report"], ["resit", "77"], ["reprint"]):
        run(command[0], quiz, *command[1:])
    assert (quiz / "students" / "77-attempt2.pdf").is_file()
