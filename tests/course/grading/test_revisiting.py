"""Marks given by hand have a history, and their rubric can change."""

import pytest

from problemgen.course import by_hand
from problemgen.course.grading.feedback import feedback_document
from problemgen.course.grading.rubrics import change_rubric, reworded
from problemgen.questions.variant import RubricPoint
from tests.course.classroom import hand_in, make_class, marks, pending_groups, right, run, sheet

IDS = ("001", "002", "003")


@pytest.fixture
def store(tmp_path):
    """Three students share a mark of 3. The third's answer came after it was given."""
    with make_class(tmp_path, 3, variants=1) as opened:
        for id in IDS:
            hand_in(opened, id, right(opened, id) | {"3a_why": "Twice."})
            if id == "002":
                by_hand.decide(opened, pending_groups(opened)[0].marks, 3, "Sam", "Of what?", [0])
        yield opened


def prose(store):
    return [marks(store, id)["3a_why"].score for id in IDS]


def override(store, id, *arguments):
    return run("override", store.folder, id, "3a_why", *arguments)


def test_an_override_names_what_it_replaces_and_can_reach_the_group(store):
    output = override(store, "001", "0", "--note", "Copied.")
    assert "It had 3 from Sam. Of what?" in output and "stays at 3 for 2 identical answers" in output
    override(store, "003", "2", "--note", "Second look.", "--identical")
    assert prose(store) == [0, 2, 2]
    override(store, "001", "--undo")
    assert prose(store) == [2, 2, 2]
    override(store, "002", "--undo", "--identical")
    assert prose(store) == [3, 3, 3]


@pytest.mark.parametrize("id", IDS)
def test_one_student_leaves_a_shared_mark_and_marking_them_again_reunites_the_group(store, id):
    override(store, id, "--undo")
    assert prose(store) == [None if each == id else 3 for each in IDS]
    run("review", store.folder, typed="0\n")
    assert prose(store) == [0, 0, 0]


def test_undoing_a_retyping_restores_the_text_and_the_mark_before_it(store):
    hand_in(store, "001", {"2a_square": "(("})
    by_hand.override(store, 1, "2a_square", 1, "Ana", "Nearly.")
    before = marks(store, "001")["2a_square"]
    assert "3 of 3" in run("retype", store.folder, "001", "2a_square", right(store, "001")["2a_square"])
    by_hand.override(store, 1, "2a_square", 2, "Ana", "Untidy.")
    run("retype", store.folder, "001", "2a_square", "--undo")
    assert marks(store, "001")["2a_square"] == before
    assert "not been retyped" in run("retype", store.folder, "001", "2a_square", "--undo", code=1)


def test_a_new_value_reaches_replaced_marks_and_keeps_what_was_added_by_hand(store):
    variant = sheet(store, "001").variants[2]
    first, second = store.answer(variant, "3a_why").rubric
    by_hand.decide(store, [marks(store, "001")["3a_why"]], 3.5, "Ana", points=[0], shared=False)
    change = change_rubric(store, variant, "3a_why", [RubricPoint(first.text, 2), second], "Ana")
    assert (prose(store), change.marks_changed, change.total) == ([2.5, 2, 2], 3, 3)
    by_hand.undo(store, 1, "3a_why", "Ana")
    assert prose(store) == [2, 2, 2]


def test_new_wording_reaches_each_variants_feedback_with_its_own_numbers(tmp_path):
    with make_class(tmp_path / "varied", 3) as store:
        for id in IDS:
            hand_in(store, id, {"3a_why": "Twice."})
            by_hand.override(store, sheet(store, id).id, "3a_why", 1, "Ana", "")
        old = [store.answer(each.variants[2], "3a_why").rubric for each in store.sheets()]
        points = [RubricPoint(old[0][0].text.replace("It is twice", "Doubles"), 3), old[0][1]]
        change_rubric(store, store.sheet(1).variants[2], "3a_why", points, "Ana")
        papers = [feedback_document(store, each).paper for each in store.sheets()]
        new = [next(paper.variants[2].answers).rubric for paper in papers]
        assert [each[0].text for each in new] == [
            each[0].text.replace("It is twice", "Doubles") for each in old
        ]
        assert len({each[0].text for each in new}) == 3 and prose(store) == [1, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "other", "expected"),
    [
        ("Odds $3$, so 75%.", "75% from $3$.", "Odds $4$, so 80%.", "80% from $4$."),
        ("Odds $3$.", "Gives the odds.", "Odds $4$.", "Gives the odds."),
        ("Odds $3$.", "Odds $6/2$.", "Odds $4$.", None),
        ("Odds 3.", "Odds 3 to 3 places.", "Odds 4.", None),
        ("2 of 2.", "Has 2 of 2.", "2 of 5.", None),
        ("It rises.", "It goes up.", "It falls.", None),
    ],
)
def test_wording_is_carried_to_another_variant_only_where_that_is_no_guess(old, new, other, expected):
    assert reworded(old, new, other) == expected
