"""A box's printed number stands for its field wherever one is named."""

import shutil

import openpyxl
import pytest

from problemgen.course.grading.feedback import feedback_document
from problemgen.course.issue.handouts import write_responses
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, hand_in, marks, people, right, run, sheet


@pytest.fixture
def bank(tmp_path):
    """Question 1 has one part, with two boxes."""
    bank = shutil.copytree(QUESTIONS, tmp_path / "bank")
    text = (bank / "halves.yaml").read_text()
    between = text[text.index("    solution: Half of") : text.index("      quarter:\n        marks")]
    (bank / "halves.yaml").write_text(text.replace(between, ""))
    return bank


@pytest.fixture
def store(tmp_path, bank):
    with create_store(tmp_path / "week1", load_sheet([str(bank)]), people(2), seed="test") as opened:
        yield opened


def test_the_workbook_shows_only_numbers_and_is_marked(store):
    assert write_responses(store)
    assert write_responses(store), "A blank workbook must not pass for someone's work."
    path = store.folder / "responses.xlsx"
    book = openpyxl.load_workbook(path)
    assert [cell.value for cell in book.active[1]] == ["id", "name", "1a.1", "1a.2", "2a", "3a"]
    for column, answer in enumerate(right(store, "001").values(), 3):
        book.active.cell(2, column, answer)
    book.save(path)
    assert not write_responses(store)
    run("mark", store.folder, path)
    assert {field: mark.typed for field, mark in marks(store, "001").items()} == right(store, "001")


def test_commands_take_numbers(store):
    hand_in(store, "001", {"1a_half": "777", "2a_square": "778", "3a_why": "It is even."})
    run("override", store.folder, "001", "1A.2", "1", "--note", "On paper")
    run("retype", store.folder, "001", "1a.1", right(store, "001")["1a_half"])
    run("accept", store.folder, "001", "2a", "778")
    assert [bool(mark.score) for mark in marks(store, "001").values()] == [True, True, True, False]
    assert "It is even." not in run("review", store.folder, "--field", "1a.1")
    run("drop", store.folder, "1a.1")
    assert store.dropped() == {"1a_half"}
    notes = feedback_document(store, sheet(store, "001")).feedback.notes
    assert notes == ("Answer 1a.1 was dropped, and counts for nobody.",)


def test_on_a_shuffled_paper_a_number_is_the_one_on_that_student_s_copy(tmp_path, bank):
    listed = "".join(f"  - {name}.yaml\n" for name in ("halves", "squares", "reasons"))
    (bank / "exam.yaml").write_text(f"title: Exam\nshuffle: true\nquestions:\n{listed}")
    exam = load_sheet([str(bank / "exam.yaml")])
    with create_store(tmp_path / "exam", exam, people(5), seed="test") as store:
        moved = next(each for each in store.sheets() if each.numbers[0] != 1)
        run(
            "override",
            store.folder,
            moved.student.id,
            f"{moved.numbers.index(1) + 1}a.1",
            "1",
            "--note",
            "Yes",
        )
        assert [field for field, mark in marks(store, moved.student.id).items() if mark.score] == ["1a_half"]
        assert "differs from copy to copy" in run("drop", store.folder, "1a.1", code=1)
