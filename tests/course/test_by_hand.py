from fractions import Fraction

import openpyxl
import pytest

from problemgen.course import by_hand
from problemgen.course.export_questions import export_autograder, export_issued_quiz
from problemgen.course.grading.feedback import feedback_document
from problemgen.course.grading.grades import grades
from problemgen.course.report.page import report_html
from problemgen.course.store.assignment import Store
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.render.pdf import pdf_bytes
from tests.course.classroom import (
    gradebook,
    hand_in,
    make_class,
    marks,
    pending_groups,
    read_csv,
    right,
    run,
    scores,
    sheet,
    write_csv,
)
from tests.render.samples import page_texts


@pytest.fixture
def store(tmp_path):
    """Everyone has the same variants. Two students give the same prose."""
    with make_class(tmp_path, 5, variants=1) as opened:
        for student, why in (("001", "It is  even."), ("002", " It is even.\n"), ("003", "=1+1")):
            hand_in(opened, student, right(opened, student) | {"3a_why": why})
        yield opened


def prose(store):
    return [grade.questions[3] for grade in grades(store)]


def test_identical_answers_are_marked_once_by_rubric(store):
    output = run("review", store.folder, "--by", "Ana", typed="9\na # Nearly.\n\n")
    assert "(1 of 2), 2 students" in output and "a) [3] It is twice" in output and "from 0 to 4" in output
    assert "Student One" not in output
    assert prose(store) == [3, 3, None, None, None]
    assert marks(store, "002")["3a_why"].decision.points == (0,)
    assert gradebook(store.folder)["002"]["score"] == "9"
    assert "Ana  002: 3a_why: marked 3 of 4 by hand (was pending). Nearly." in run("log", store.folder)
    hand_in(store, "004", {"3a_why": "It is even."})
    assert prose(store) == [3, 3, None, 3, None]


def test_marks_given_before_an_interrupt_are_kept(store):
    run("review", store.folder, typed="+\n", code=1)
    assert gradebook(store.folder)["001"]["score"] == "10"


def test_the_same_words_for_different_variants_are_marked_apart(tmp_path):
    with make_class(tmp_path / "varied") as store:
        for student in ("001", "002"):
            hand_in(store, student, {"3a_why": "It is twice 7."})
        assert len(pending_groups(store)) == 2


def test_a_manual_mark_survives_marking_until_its_answer_changes(store):
    run("override", store.folder, "001", "2A_SQUARE", "1,5", "--note", "No working.")
    hand_in(store, "001", right(store, "001") | {"1a_half": "0"})
    assert scores(store, "001")[2] == 1.5
    assert scores(store, "002")[2] == 3
    hand_in(store, "001", {"2a_square": "5"})
    mark = marks(store, "001")["2a_square"]
    assert mark.score is None and "changed since it was marked by hand. It had 1.5" in mark.reason
    run("override", store.folder, "001", "2a_square", "--undo")
    assert scores(store, "001")[2] == 0


def test_marking_by_hand_never_asks_the_machine_again(store, monkeypatch):
    before = marks(store, "001")
    monkeypatch.setattr(QuestionMarker, "mark", None)
    by_hand.override(store, 1, "1a_half", 0, "Ana", "Copied.")
    assert marks(store, "001")["1b_quarter"] == before["1b_quarter"]
    by_hand.undo(store, 1, "1a_half", "Ana")
    assert marks(store, "001") == before


def test_a_mark_for_an_answer_that_changed_while_it_was_read_does_not_count(store):
    group = pending_groups(store)[0]
    hand_in(store, "001", {"3a_why": "Something else."})
    by_hand.decide(store, group.marks, 4, "Ana")
    assert prose(store)[:2] == [None, 4]


def test_an_override_is_not_shared_and_a_shared_mark_can_be_taken_back(store):
    run("override", store.folder, "001", "3a_why", "2", "--note", "Appeal.")
    assert prose(store)[:2] == [2, None]
    run("override", store.folder, "001", "3a_why", "--undo")
    run("review", store.folder, typed="1\nq\n")
    run("override", store.folder, "001", "3a_why", "--undo")
    assert prose(store)[:2] == [None, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["override", "001", "2a_square", "4", "--note", "x"], "from 0 to 3"),
        (["override", "001", "2a_square", "-1", "--note", "x"], "from 0 to 3"),
        (["override", "001", "2a_square", "nan", "--note", "x"], "from 0 to 3"),
        (["override", "001", "2a_sqare", "1", "--note", "x"], "Did you mean '2a_square'"),
        (["override", "001", "2a_square", "--undo"], "no mark given by hand"),
        (["retype", "001", "2a_square", "(("], "cannot be read"),
        (["retype", "001", "2a_square", "1", "--attempt", "2"], "only 1 attempt"),
        (["accept", "001", "3a_why"], "marked by hand"),
        (["accept", "005", "2a_square"], "empty answer"),
        (["drop", "9"], "from 1 to 3"),
        (["show", "nobody"], "No student is known"),
    ],
)
def test_mistakes_get_a_message_and_change_nothing(store, arguments, message):
    before = store.events()
    assert message in run(arguments[0], store.folder, *arguments[1:], code=1)
    assert store.events() == before


def test_retyping_marks_the_answer_and_what_follows_from_it(store):
    hand_in(store, "001", {"1a_half": "1000 (I think", "1b_quarter": "500"})
    assert scores(store, "001")[:2] == [None, 0]
    run("review", store.folder, "--field", "1", typed="= ((\n= 1000\n")
    found = marks(store, "001")
    assert (found["1a_half"].typed, found["1a_half"].retyped) == ("1000 (I think", "1000")
    assert (found["1b_quarter"].score, found["1b_quarter"].result.verdict) == (2, "follow-through")
    hand_in(store, "001", right(store, "001") | {"3a_why": "New."})
    assert scores(store, "001")[:2] == [1, 2]
    assert "'-1/2'" in run("retype", store.folder, "001", "1a_half", "-1/2")


def test_a_further_answer_is_accepted_for_that_variant_only(tmp_path):
    with make_class(tmp_path / "two", 4, variants=2) as store:
        for issued in store.sheets():
            hand_in(store, issued.student.id, {"2a_square": "2/4" if issued.id > 1 else "0.5"})
        run("accept", store.folder, "001", "2a_square")
        same = [issued.variants[1] == store.sheet(1).variants[1] for issued in store.sheets()]
        assert 1 < sum(same) < 4
        assert [grade.score for grade in grades(store)] == [3 * alike for alike in same]
        run("accept", store.folder, "001", "2a_square", "--undo")
        assert {grade.score for grade in grades(store)} == {0}


def test_a_dropped_question_leaves_the_score_the_maximum_and_the_queue(store):
    run("drop", store.folder, "reasons")
    assert list(gradebook(store.folder)["001"].values())[2:] == ["6", "6", "0", "3", "3"]
    assert "Nothing is waiting" in run("review", store.folder)
    run("drop", store.folder, "1")
    assert "only one left" in run("drop", store.folder, "2", code=1)
    run("drop", store.folder, "3", "--undo")
    assert (grades(store)[0].maximum, grades(store)[0].pending) == (7, 4)


@pytest.mark.parametrize("name", ["1b", "1(b)", "1B_quarter"])
def test_a_part_or_a_field_can_be_dropped(store, name):
    assert "Part 1(b) dropped. The maximum is now 8." in run("drop", store.folder, name)
    assert list(gradebook(store.folder)["001"].values())[2:] == ["4", "8", "4", "1", "3", ""]
    feedback = feedback_document(store, sheet(store, "001")).feedback
    assert feedback.notes == ("Part 1(b) was dropped, and counts for nobody.",)
    assert [field for field, answer in feedback.answers.items() if answer.dropped] == ["1b_quarter"]
    assert "Part 1(b) was dropped" in report_html(store)
    assert "points to 8." in export_autograder(store).notes[0]
    assert b"quarter" not in export_issued_quiz(store).data
    run("drop", store.folder, "1a")
    assert "1_halves" not in gradebook(store.folder)["001"]
    run("drop", store.folder, "1", "--undo")
    assert (grades(store)[0].score, grades(store)[0].maximum) == (6, 10)
    assert "no part (c)" in run("drop", store.folder, "1c", code=1)


def test_answers_on_paper_can_be_typed_in_from_a_spreadsheet(store):
    path, keys = store.folder.parent / "paper.csv", right(store, "004")
    run("review", store.folder, "--paper", "004", "-o", path)
    given = {
        "1a_half": {"retype": keys["1a_half"]},
        "1b_quarter": {"retype": "77"},
        "2a_square": {"mark": "3E+00"},
    }
    write_csv(path, [row | given.get(row["field"], {}) for row in read_csv(path)])
    assert "retyped 2" in run("import-marks", store.folder, path)
    assert scores(store, "004") == [1, 0, 3, None]
    path.write_bytes(pdf_bytes(feedback_document(store, sheet(store, "004"))))
    page = " ".join(page_texts(path))
    assert "No answer" not in page and "Answered on paper" in page and "Read by your marker as: 77" in page


def test_work_on_paper_is_pending_until_each_mark_is_entered(store):
    output = run("review", store.folder, "--paper", typed="+\n0\nq\n")
    assert "004 (Student Four)" in output and f"Key:    {right(store, '004')['1a_half']}" in output
    assert scores(store, "004") == [1, 0, None, None]
    assert not grades(store)[4].submitted


def marked_copy(store, name, given, *options):
    """A marker's spreadsheet, with these columns filled in by the text of the answer or the field."""
    path = store.folder.parent / name
    run("review", store.folder, "-o", path, *options)
    rows = read_csv(path)
    return write_csv(path, [row | given.get(row["answer"] or row["field"], {}) for row in rows])


def test_a_workbook_round_trip_keeps_students_text_as_text(store, tmp_path):
    path = tmp_path / "pending.xlsx"
    run("review", store.folder, "-o", path)
    assert "already exists" in run("review", store.folder, "-o", path, code=1)
    workbook = openpyxl.load_workbook(path)
    header, *rows = workbook.active.rows
    column = {cell.value: cell.column - 1 for cell in header}
    assert (rows[1][column["answer"]].value, rows[1][column["answer"]].data_type) == ("=1+1", "s")
    rows[0][column["mark"]].value, rows[1][column["mark"]].value = "a, b", 0.5
    rows[1][column["note"]].value = "Not a reason."
    workbook.save(path)
    assert "Marked 3 answers" in run("import-marks", store.folder, path)
    assert prose(store)[:3] == [4, 4, 0.5]
    assert marks(store, "003")["3a_why"].reason == "Not a reason."
    events = store.events()
    assert "Marked 0 answers" in run("import-marks", store.folder, path)
    assert store.events() == events


def test_conflicts_between_markers_change_nothing(store):
    ana = marked_copy(store, "ana.csv", {"It is  even.": {"mark": "3"}, "'=1+1": {"mark": "b"}})
    ben = marked_copy(store, "ben.csv", {"It is  even.": {"mark": "2"}, "'=1+1": {"mark": "1"}})
    output = run("import-marks", store.folder, ana, ben, code=1)
    assert "ana.csv, row 2 gives 3" in output and "ben.csv, row 2 gives 2" in output
    assert prose(store)[:3] == [None, None, 1]
    run("import-marks", store.folder, ana)
    assert "gave 3, which stands" in run("import-marks", store.folder, ben, code=1)
    assert prose(store)[:3] == [3, 3, 1]
    run("import-marks", store.folder, ben, "--replace")
    assert prose(store)[:3] == [2, 2, 1]


def test_a_bad_or_outdated_row_is_reported_and_the_rest_are_read(store):
    hand_in(store, "004", {"1a_half": "((", "2a_square": "))"})
    half = right(store, "004")["1a_half"]
    given = {"((": {"retype": f"{float(Fraction(half))}"}, "))": {"mark": "lots"}, "'=1+1": {"mark": "4"}}
    path = marked_copy(store, "ana.csv", given)
    hand_in(store, "003", {"3a_why": "Second thoughts."})
    output = run("import-marks", store.folder, "missing.csv", path, code=1)
    assert (
        "'lots' is not a mark" in output
        and "No answer matches this row" in output
        and "missing.csv" in output
    )
    assert scores(store, "004")[:3] == [1, None, None]
    assert prose(store)[2] is None


def test_paper_marks_through_a_spreadsheet(store):
    given = {field: {"mark": "full"} for field in store.boxes} | {"3a_why": {"mark": "0"}}
    run("import-marks", store.folder, marked_copy(store, "paper.csv", given, "--paper", "005"))
    with Store.open(store.folder) as reopened:
        assert [(grade.score, grade.final) for grade in grades(reopened)[3:]] == [(None, False), (6, True)]
