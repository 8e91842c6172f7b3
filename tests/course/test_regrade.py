import shutil

import pytest

from problemgen.course import by_hand, regrade
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.sources import load_sheet
from tests.course.classroom import (
    QUESTIONS,
    gradebook,
    hand_in,
    marks,
    people,
    read_csv,
    right,
    run,
    scores,
    sheet,
)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def square(store, student):
    return str(int(store.paper(sheet(store, student)).variants[1].givens.values["m"]) ** 2)


@pytest.fixture
def bank(tmp_path):
    return shutil.copytree(QUESTIONS, tmp_path / "bank")


@pytest.fixture
def store(tmp_path, bank):
    """Issued with a wrong key, since corrected. 001 and 003 were right; 002 gave the wrong key."""
    edit(bank / "squares.yaml", "m^2", "m^3")
    with create_store(tmp_path / "week1", load_sheet([str(bank)]), people(4), seed="test") as opened:
        edit(bank / "squares.yaml", "m^3", "m^2")
        for student in ("001", "002", "003"):
            true = {} if student == "002" else {"2a_square": square(opened, student)}
            hand_in(opened, student, right(opened, student) | {"3a_why": "So."} | true)
        yield opened


def test_marking_uses_what_was_issued_wherever_the_folder_and_bank_go(store, bank, tmp_path):
    shutil.rmtree(bank)
    store.close()
    with Store.open(store.folder.rename(tmp_path / "moved #1 ?%20é")) as moved:
        hand_in(moved, "004", {"1a_half": "1000", "1b_quarter": "500"})
        assert scores(moved, "002") == [1, 2, 3, None]
        assert scores(moved, "004") == [0, 2, None, None]
        assert "Say where they are" in run("regrade", moved.folder, code=1)


def test_the_preview_says_whose_marks_would_change_and_why(store):
    output = run("regrade", store.folder, typed="n\n")
    assert "3 marks of 3 students would change" in output
    wrong, true = right(store, "001")["2a_square"], square(store, "001")
    assert (
        f"001 (Student One) 2a_square: '{true}' goes from 0 to 3. The key was {wrong} and is {true}."
        in output
    )
    assert scores(store, "001")[2] == 0


def test_applying_keeps_the_numbers_and_manual_marks_whose_key_is_the_same(store):
    givens = [variant.givens for variant in store.paper(sheet(store, "001")).variants]
    by_hand.override(store, 1, "3a_why", 4, "me", "Good.")
    by_hand.override(store, 3, "2a_square", 2, "me", "The key looks wrong.")
    run("regrade", store.folder, typed="y\n")
    assert [variant.givens for variant in store.paper(sheet(store, "001")).variants] == givens
    assert [scores(store, student)[2:] for student in ("001", "002", "003")] == [
        [3, 4],
        [0, None],
        [None, None],
    ]
    assert gradebook(store.folder)["001"]["score"] == "10"
    assert read_csv(store.private / "answers.csv")[3]["2a_square"] == square(store, "004")
    assert "Regraded 2a_square" in run("show", store.folder, "002")
    assert "No question file has changed" in run("regrade", store.folder)
    issue_more(store, [Student("new", "")], "me")
    assert right(store, "new")["2a_square"] == square(store, "new")


def test_a_new_listed_mistake_label_or_solution_outdates_no_manual_mark(store, bank):
    by_hand.override(store, 1, "1a_half", 0.5, "me", "Untidy.")
    edit(bank / "halves.yaml", "That doubles it.", "Halve, do not double.")
    edit(bank / "halves.yaml", "marks: 2", "marks: 5")
    edit(bank / "halves.yaml", "      half:\n", "      half:\n        label: h\n")
    plan = regrade.preview(store, [str(bank / "halves.yaml")])
    assert not plan.changes and "keeps the marks that were printed" in plan.notes[0]
    regrade.apply(store, plan, "me")
    assert marks(store, "001")["1a_half"].score == 0.5


def test_a_corrected_copy_outside_the_bank(store, bank, tmp_path):
    run("regrade", store.folder, shutil.move(bank / "squares.yaml", tmp_path), "--yes")
    assert scores(store, "001")[2] == 3


def test_changed_wording_is_pointed_out_and_changed_fields_are_refused(store, bank):
    edit(bank / "squares.yaml", "Square $m$", "Cube $m$")
    assert "wording differs" in run("regrade", store.folder, typed="n\n")
    edit(bank / "squares.yaml", "square", "power")
    assert "Keep the parts and names as issued" in run("regrade", store.folder, "--yes", code=1)


def test_a_preview_that_is_out_of_date_is_not_applied(store):
    plan = regrade.preview(store)
    issue_more(store, [Student("new", "")], "me")
    with pytest.raises(UserError, match="changed since the preview"):
        regrade.apply(store, plan, "me")
    assert scores(store, "001")[2] == 0
