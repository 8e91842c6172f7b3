"""Slips that instructors, students and forms make, none of which may cost a mark unnoticed."""

import json
from zipfile import ZipFile, ZipInfo

import pytest

from problemgen.course.handin.submissions import work_of
from problemgen.course.issue.file_names import file_stem
from tests.course.classroom import (
    gradebook,
    hand_in,
    make_class,
    pending_groups,
    read_csv,
    right,
    run,
    scores,
    sheet,
    write_csv,
)


def mark(store, name, text, *options, code=0):
    (path := store.folder.parent / name).write_text(text, "utf-8")
    return run("mark", store.folder, path, *options, code=code)


def answers(store, student):
    return work_of(store, sheet(store, student).id).answers


def zeroed(store):
    run("export", store.folder, "--to", "brightspace", "--zero-missing", "--provisional", "--out-of", "10")
    return [row["OrgDefinedId"] for row in read_csv(store.private / "brightspace-grades.csv")]


def test_a_column_that_the_form_lacked_is_pending_and_not_in_the_queue(store):
    square = right(store, "001")["2a_square"]
    output = mark(store, "form.csv", f"id,2a_square,3a_why\n001,{square},\n002,1,\n")
    assert "4 answers in 1a_half, 1b_quarter" in output
    assert scores(store, "001") == [None, None, 3, 0]
    assert not pending_groups(store)
    assert "nothing to export" in run("export", store.folder, "--to", "canvas", code=1)

    mark(store, "rest.csv", "id,1a_half\n002,-1\n")
    assert scores(store, "002") == [0, None, 0, 0]
    assert "no file had a place" not in run("mark", store.folder, "--absent-blank")
    assert [row["pending"] for row in gradebook(store.folder).values()] == ["0", "0", "", ""]

    mark(store, "old.csv", f"id,time,1a_half\n001,2021-01-01 10:00,{right(store, '001')['1a_half']}\n")
    assert scores(store, "001") == [1, 0, 3, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "id,field,answer\n001,1a_half,-1\n002,2a_square,1\n"),
        ("a.json", '{"001": {"1a_half": -1}, "002": {"2a_square": 1}}'),
        ("a.csv", "id,1a_half,2a_square\n001,-1\n002,,1\n"),
    ],
)
def test_an_answer_that_only_classmates_gave_is_blank(store, name, text):
    mark(store, name, text)
    assert scores(store, "001") == [0, None, 0, None]


def test_typing_one_question_into_the_blank_table_clears_no_other(store):
    output = mark(store, "ana.csv", "id,1a_half,2a_square\n001,5,\n002,6,\n")
    assert "No row has an answer to '2a_square'" in output
    mark(store, "ben.csv", "id,1a_half,2a_square\n001,,7\n002,,\n")
    assert answers(store, "001") == {"1a_half": "5", "2a_square": "7"}
    mark(store, "script.json", '{"001": {"1a_half": null, "2a_square": 8}, "002": {"2a_square": 9}}')
    assert answers(store, "001") == {"1a_half": "5", "2a_square": "8"}


def test_times_that_lie_in_the_future_still_give_the_order(store):
    for hour in (15, 11, 13):
        mark(store, "form.csv", f"id,time,1a_half\n001,2150-01-01 {hour}:00,{hour}\n")
    assert answers(store, "001") == {"1a_half": "15"}


def test_an_old_moodle_download_loaded_last_replaces_nothing(store, tmp_path):
    for day in (5, 3):
        with ZipFile(tmp_path / "moodle.zip", "w") as archive:
            member = ZipInfo("Student One_7001_assignsubmission_file/a.csv", (2021, 3, day, 9, 0, 0))
            archive.writestr(member, f"id,1a_half\n001,{day}\n")
        run("mark", store.folder, tmp_path / "moodle.zip")
    assert answers(store, "001") == {"1a_half": "5"}


def test_a_mistyped_id_does_not_overwrite_a_classmates_work(store):
    output = mark(store, "form.csv", "id,name,1a_half\n001,Stu One,5\n001,Student Two,6\n")
    assert "names different students" in output
    assert answers(store, "001") == {"1a_half": "5"}
    assert zeroed(store) == ["#001", "#003", "#004"]


def test_no_zero_goes_to_anyone_whose_row_or_file_failed_or_who_still_has_time(store):
    mark(store, "form.csv", "id,time,1a_half\n001,2021-01-01 10:00,5\n002,noon on the 45th,6\n")
    mark(store, "003.jpg", "a photograph", code=1)
    assert zeroed(store) == ["#001", "#004"]
    run("extend", store.folder, "004", "2150-01-01")
    assert zeroed(store) == ["#001"]


def test_a_later_file_that_failed_is_pointed_out_until_it_is_replaced(store):
    hand_in(store, "001", right(store, "001"))
    assert "leaves out a further file" in mark(store, "001.pdf", "not a PDF", code=1)
    assert "leaves out a further file" in run("export", store.folder, "--to", "canvas", "--out-of", "10")
    assert "leaves out a further file" not in mark(store, "again.csv", "id,1a_half\n001,5\n")


def test_a_file_marked_by_mistake_can_be_unmarked(store):
    mark(store, "real.csv", "id,1a_half\n001,5\n")
    mark(store, "unreal.csv", "id,1a_half\n001,8\n002,9\n")
    run("mark", store.folder, "--absent-blank")
    assert "Unmarked 2 submissions" in run("unmark", store.folder, "unreal.csv")
    assert answers(store, "001") == {"1a_half": "5"}
    assert [row["score"] for row in gradebook(store.folder).values()] == ["0", "", "", ""]
    assert "unmarked before" in run("mark", store.folder, store.folder.parent / "unreal.csv")

    assert "Restored 2 submissions" in run("unmark", store.folder, "unreal.csv", "--undo")
    assert "Unmarked 1 submission" in run("unmark", store.folder, "real.csv")
    assert answers(store, "001") == {"1a_half": "8"}
    assert "No submission came from" in run("unmark", store.folder, "eal.csv", code=1)


def test_absent_answers_can_be_made_blank_again_after_unmarking(store):
    for name, half in (("wrong.csv", 8), ("right.csv", 5)):
        mark(store, name, f"id,1a_half\n001,{half}\n", "--absent-blank")
        assert scores(store, "001") == [0, 0, 0, 0]
        run("unmark", store.folder, name)


def test_answers_that_a_spreadsheet_turned_into_the_same_error_are_marked_apart(tmp_path):
    with make_class(tmp_path, variants=1) as store:
        mark(store, "form.csv", "id,1a_half\n001,#NAME?\n002,#NAME?\n")
        output = run("review", store.folder, typed="1\nquit\n")
        assert "001 (Student One)" in output
        assert [scores(store, student)[0] for student in ("001", "002")] == [1, None]


def test_accepting_an_answer_keeps_the_marks_that_followed_from_it(store):
    hand_in(store, "001", {"1a_half": "1000", "1b_quarter": "500"})
    run("accept", store.folder, "001", "1a_half")
    assert scores(store, "001")[:2] == [1, 2]


@pytest.mark.parametrize(
    "content",
    [
        {"assignment": "week1", "submissions": [{"id": "002", "answers": {"1a_half": 5}}]},
        {"answers": {"002": {"1a_half": 5}}},
        {"student": {"id": "002"}, "answers": {"1a_half": {"value": 5}}},
        [{"studentId": 2, "responses": [{"field": "1a_half", "answer": "5"}]}],
    ],
)
def test_json_as_scripts_write_it(store, content):
    mark(store, "a.json", json.dumps(content))
    assert answers(store, "002") == {"1a_half": "5"}


def test_keys_and_marks_are_never_written_among_the_sheets(store):
    hand_in(store, "001", {"3a_why": "It is."})
    for command in (["review"], ["export", "--to", "canvas", "--provisional"]):
        assert "handed out" in run(*command, store.folder, "-o", store.handouts / "x.csv", code=1)
    assert not store.handouts.exists()


def test_a_markers_total_row_is_passed_over(store, tmp_path):
    hand_in(store, "001", {"3a_why": "It is."})
    run("review", store.folder, "-o", path := tmp_path / "marks.csv")
    write_csv(path, [read_csv(path)[0] | {"mark": 3}, {"field": "Total", "mark": 3}])
    assert "Marked 1 answer" in run("import-marks", store.folder, path)


def test_contradictory_commands_change_nothing(store):
    assert "either" in run("approve", store.folder, 1, "--all", code=2)
    assert "001 (Student One) has that id" in run("add", store.folder, "001", "Sam Seven", code=1)


def test_an_id_in_any_script_names_its_file():
    assert [file_stem(id, 1, set()) for id in ("学生1", "zoë")] == ["学生1", "zoë"]
