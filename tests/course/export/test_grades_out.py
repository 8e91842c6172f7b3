from zipfile import ZipFile

import pytest

from problemgen.course.by_hand import override
from problemgen.course.deadlines import amended, set_deadline
from problemgen.course.handin.intake import mark_files
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import NO_DEADLINE
from tests.course.export.halves import ONE, THREE, TWO, filled, gradebook, issue, models, rows, run
from tests.lms.samples import ROSTERS, WORKSHEET, zipped


def test_canvas(marked):
    folder = marked("roster-canvas.csv")
    output = run(folder, "--to", "canvas", "--out-of", 10)
    assert rows(folder / "private/canvas-grades.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Sheet 1 - hw"],
        ["    Points Possible", "", "", "", "", "10"],
        ["Student One", "50101", ONE, "sone1", "", "6.67"],
        ["Zoë Two", "50102", TWO, "ztwo2", "", "0"],
    ]
    assert "2 students, out of 10 (scaled from 3)" in output
    assert f"{THREE} (Seán O'Three): 1 answer still to be marked" in output
    assert output.count("no submission") == 3


def test_a_student_number_never_goes_under_canvas_id(marked):
    folder = marked("roster-plain.csv")
    run(folder, "--to", "canvas", "--out-of", 3)
    assert rows(folder / "private/canvas-grades.csv")[2] == ["Student One", "", ONE, "", "", "2"]


def test_a_gradebook_supplies_identifiers_column_and_maximum(marked):
    folder = marked("roster-plain.csv")
    run(folder, "--to", "canvas", "--gradebook", ROSTERS / "roster-canvas.csv", "--column", "sheet 2")
    header, points, first, _ = rows(folder / "private/canvas-grades.csv")
    assert (header[-1], points[-1], first[1], first[-1]) == ("Sheet 2 (90002)", "10", "50101", "6.67")
    output = run(folder, "--to", "canvas", "--gradebook", ROSTERS / "roster-canvas.csv", "--column", "Quiz")
    assert "--column with one of 'Sheet 1', 'Sheet 2'" in output


def test_blackboard_needs_usernames_and_takes_back_its_own_encoding(marked):
    folder = marked("roster-plain.csv")
    assert "Username, which the roster lacked" in run(folder, "--to", "blackboard", fails=True)
    run(folder, "--to", "blackboard", "--gradebook", ROSTERS / "roster-blackboard.xls")
    assert rows(folder / "private/blackboard-grades.xls", "utf-16", "\t") == [
        ["Username", "Sheet 1 [Total Pts: 10 Score] |700002"],
        ["sone1", "6.67"],
        ["ztwo2", "0"],
    ]


def test_blackboard_warns_of_a_new_column_unless_its_heading_is_given(marked, tmp_path):
    folder = marked("roster-blackboard.xls")
    assert "counts for nothing" in run(folder, "--to", "blackboard", "--out-of", 3)
    output = run(
        folder, "--to", "blackboard", "--column", "Q [Total Pts: 6 Score] |7", "-o", tmp_path / "b.csv"
    )
    assert "counts for nothing" not in output
    assert (
        (tmp_path / "b.csv").read_bytes().startswith(b'"Username","Q [Total Pts: 6 Score] |7"\r\n"sone1","4"')
    )


def test_brightspace(marked):
    folder = marked("roster-brightspace.csv")
    run(folder, "--to", "brightspace", "--out-of", 3)
    assert rows(folder / "private/brightspace-grades.csv") == [
        ["OrgDefinedId", "Sheet 1 - hw Points Grade", "End-of-Line Indicator"],
        [f"#{ONE}", "2", "#"],
        [f"#{TWO}", "0", "#"],
    ]
    run(folder, "--to", "brightspace", "--gradebook", ROSTERS / "roster-brightspace.csv")
    assert rows(folder / "private/brightspace-grades.csv")[1] == [f"#{ONE}", "6.67", "#"]


def test_moodle_with_provisional_marks_and_zeros_on_request(marked, tmp_path):
    folder = marked("roster-moodle.csv")
    with Store.open(folder) as store:
        (tmp_path / "empty.pdf").write_bytes(filled(store, "20260004", {}))
        mark_files(store, [tmp_path / "empty.pdf"])
    output = run(
        folder, "--to", "moodle", "--provisional", "--zero-missing", "--column", "=Quiz", "--out-of", 3
    )
    header, *grades = rows(folder / "private/moodle-grades.csv")
    assert header == ["ID number", "Email address", "'=Quiz"]
    assert {row[0]: row[2] for row in grades} == {
        ONE: "2",
        TWO: "0",
        THREE: "2",
        "20260005": "0",
        "20260006": "0",
    }
    assert "20260004 (José María de la Four): what was handed in could not be marked" in output
    assert "provisional for 1 student" in output


CANVAS = (
    'Student,ID,SIS User ID,SIS Login ID,Section,hw (9)\n,,,,,Manual Posting\nPunkte,,,,,"{}"\nA,5,{},a,S,\n'
)
BLACKBOARD = 'Username,Student ID,"hw [Total Pts: {} Score] |7"\na,{},\n'
BRIGHTSPACE = 'OrgDefinedId,"hw Points Grade <Numeric MaxPoints:{} Weight:5>"\n#{},\n'


@pytest.mark.parametrize(
    ("system", "layout"), [("canvas", CANVAS), ("blackboard", BLACKBOARD), ("brightspace", BRIGHTSPACE)]
)
def test_grades_are_on_the_scale_that_the_gradebook_states(marked, system, layout):
    folder = marked("roster-plain.csv")
    thousands = ["1,000", "1.000", "1\u00a0000", "1'000", "1,000.00", "1.000,00", "1000"]
    for stated, grade in [*((text, "666.67") for text in thousands), ("7,5", "5"), ("1.50", "1")]:
        run(folder, "--to", system, *gradebook(folder, layout.format(stated, ONE)))
        assert grade in rows(folder / f"private/{system}-grades.csv")[-1], stated
    for stated, options, message in [
        ("1,125", [], "is not known"),
        ("0", [], "worth no points"),
        ("10", ["--out-of", 29], "is out of 10"),
    ]:
        given = gradebook(folder, layout.format(stated, ONE))
        assert message in run(folder, "--to", system, *given, *options, fails=True)


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_a_maximum_is_never_assumed(marked, system):
    folder = marked("roster-brightspace.csv")
    assert "--out-of N" in run(folder, "--to", system, fails=True)
    given = gradebook(folder, f"ID number,Username,Assignment: hw (Real)\n{ONE},a,-\n")
    if system == "canvas":
        # The gradebook shows that the column is new, and Canvas makes it with the file's points.
        assert "out of 3" in run(folder, "--to", system, *given)
    else:
        assert "--out-of N" in run(folder, "--to", system, *given, fails=True)
        assert not list(folder.glob("private/*-grades.*"))
    assert "out of 1000" in run(folder, "--to", system, *given, "--out-of", 1000)


@pytest.mark.parametrize("kind", ["10 Percentage", "10 Letter", "up to 10 Score"])
def test_blackboard_columns_that_take_no_points_are_refused(marked, kind):
    column = f"hw [Total Pts: {kind}] |7"
    output = run(marked("roster-blackboard.xls"), "--to", "blackboard", "--column", column, fails=True)
    assert "not entered in points" in output


def test_no_zero_where_the_lms_shows_work(marked):
    folder = marked("roster-moodle.csv")
    text = BLACKBOARD.format(3, ONE) + "d,20260004,Needs Grading\ne,20260005,2.00\nf,20260006,\n"
    output = run(folder, "--to", "blackboard", "--zero-missing", *gradebook(folder, text))
    assert rows(folder / "private/blackboard-grades.csv")[1:] == [["a", "2"], ["f", "0"]]
    assert "the gradebook has 'Needs Grading'" in output
    text = "Identifier,ID number,Status,Grade,Maximum grade\n" + "".join(
        f"Participant {n},2026000{n},{status},,3\n"
        for n, status in enumerate(["Submitted for grading", "Draft (not submitted)", "No submission"], 4)
    )
    run(folder, "--to", "moodle", "--zero-missing", *gradebook(folder, text))
    assert [row[3] for row in rows(folder / "private/moodle-grades.csv")[1:]] == ["", "", "0"]


def test_no_zero_while_an_unreadable_file_is_nobodys(marked, tmp_path):
    folder = marked("roster-moodle.csv")
    (tmp_path / "scan.jpg").write_bytes(b"a picture")
    with Store.open(folder) as store:
        mark_files(store, [tmp_path / "scan.jpg"])
    options = (folder, "--to", "moodle", "--out-of", 3, "--zero-missing")
    assert "scan.jpg" in run(*options)
    assert [row[0] for row in rows(folder / "private/moodle-grades.csv")[1:]] == [ONE, TWO]
    run(*options, "--ignore-unowned")
    assert len(rows(folder / "private/moodle-grades.csv")[1:]) == 5


@pytest.mark.parametrize("options", [["--out-of", 3, "--provisional"], ["--feedback"]])
def test_a_rehearsal_cannot_be_exported(tmp_path, options):
    with issue(tmp_path, "roster-canvas.csv") as store:
        (store.private / "answers.csv").write_text(f"id,1a_half\n{ONE},1\n", "utf-8")
        mark_files(store, [store.private / "answers.csv"])
    assert "cannot be exported" in run(tmp_path / "hw", "--to", "canvas", *options, fails=True)
    assert not list(tmp_path.glob("hw/private/canvas*"))


def test_a_small_canvas_id_is_known_by_its_name(tmp_path):
    with issue(tmp_path, "roster-plain.csv") as store:
        upload = {"onestudent_7_12_a.pdf": filled(store, ONE, {"1a_half": "1"})}
        (tmp_path / "all.zip").write_bytes(zipped(upload))
        mark_files(store, [tmp_path / "all.zip"])
    run(tmp_path / "hw", "--to", "canvas", "--feedback")
    with ZipFile(tmp_path / "hw/private/canvas-feedback.zip") as archive:
        assert archive.namelist() == ["onestudent_7_12_feedback.pdf"]


@pytest.mark.parametrize("penalty", [None, "10%"])
def test_late_work_that_was_not_penalised_is_named(tmp_path, penalty):
    with issue(tmp_path, "roster-canvas.csv") as store:
        set_deadline(store, amended(NO_DEADLINE, "2026-03-05 17:00", "UTC", penalty), "me")
        (tmp_path / "one_s_LATE_50101_9_a.pdf").write_bytes(filled(store, ONE, {"1a_half": "1"}))
        table = f"id,time,1a_half,1a_quarter,1a_why\n{TWO},2026-03-06 09:00,1,,\n{THREE},,1,,\n"
        (tmp_path / "form.csv").write_text(table, "utf-8")
        mark_files(store, [tmp_path / "one_s_LATE_50101_9_a.pdf", tmp_path / "form.csv"], absent_blank=True)
    output = " ".join(run(tmp_path / "hw", "--to", "canvas", "--out-of", 3, "--provisional").split())
    assert f"not penalised since it gives no time: {ONE} (Student One)." in output
    assert (f"has no penalty: {TWO} (Zoë Two)." in output) == (not penalty)
    assert ("no hand-in time: 1 student." in output) == bool(penalty)


def test_the_moodle_worksheet_gains_grades_and_loses_comments(marked, tmp_path):
    folder = marked("roster-moodle.csv")
    worksheet = tmp_path / "Grades.csv"
    worksheet.write_text(WORKSHEET, "utf-8")
    output = run(folder, "--to", "moodle", "--worksheet", worksheet, "--provisional")
    expected = [row[:-1] for row in rows(worksheet)]
    expected[1][4], expected[2][4] = "13.33", "0"
    assert rows(folder / "private/moodle-grades.csv") == expected
    assert "Check the grades of 0" in output
    assert "(Seán O'Three): no row" in output
    assert "out of 20 in Moodle" in run(
        folder, "--to", "moodle", "--worksheet", worksheet, "--out-of", 21, fails=True
    )
    assert "downloaded" in run(
        folder, "--to", "moodle", "--worksheet", worksheet, "-o", worksheet, fails=True
    )


def test_a_worksheet_that_has_been_through_a_spreadsheet(marked):
    folder = marked("roster-moodle.csv")
    text = 'IDENTIFIER,ID NUMBER,GRADE,MAXIMUM GRADE\nParticipant 7,{},,"{}"\nTotal,,,6000\n'
    run(folder, "--to", "moodle", *gradebook(folder, text.format(ONE, "3,000.00")))
    header, first, _ = rows(folder / "private/moodle-grades.csv")
    assert (header[0], header[2], first[2]) == ("Identifier", "Grade", "2000")
    doubtful = gradebook(folder, text.format(ONE, "3,000"))
    assert "could be 3 or 3000" in run(folder, "--to", "moodle", *doubtful, fails=True)
    assert "out of 3000" in run(folder, "--to", "moodle", *doubtful, "--out-of", 3000)


def test_a_gradebook_in_an_older_encoding_with_wide_brackets(marked):
    folder = marked("roster-plain.csv")
    option, path = gradebook(folder, "")
    path.write_text(CANVAS.format(6, ONE).replace("hw (9)", "宿題 （9）"), "shift_jis")
    run(folder, "--to", "canvas", option, path, "--column", "宿題", "--encoding", "shift_jis")
    assert [row[-1] for row in rows(folder / "private/canvas-grades.csv")] == ["宿題 (9)", "6", "4"]


def test_a_blind_worksheet_is_joined_through_the_uploads(tmp_path):
    with issue(tmp_path, "roster-plain.csv") as store:
        upload = filled(store, ONE, models(store, ONE) | {"1a_why": ""})
        (tmp_path / "all.zip").write_bytes(zipped({"Participant_7001_assignsubmission_file/a.pdf": upload}))
        mark_files(store, [tmp_path / "all.zip"])
    (tmp_path / "w.csv").write_text("Identifier,Grade,Maximum Grade\nParticipant 7001,,6\n", "utf-8")
    run(tmp_path / "hw", "--to", "moodle", "--worksheet", tmp_path / "w.csv")
    assert rows(tmp_path / "hw/private/moodle-grades.csv")[1] == ["Participant 7001", "4", "6"]


def test_a_mark_given_by_hand_completes_a_student(marked):
    folder = marked("roster-moodle.csv")
    with Store.open(folder) as store:
        override(store, store.attempts(THREE)[0].id, "1a_why", 0.5, "me", "Half right.")
    run(folder, "--to", "moodle", "--out-of", 3)
    assert [THREE, "sothree3@example.edu", "2.5"] in rows(folder / "private/moodle-grades.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "canvas"], "nothing to export"),
        (["--to", "canvas", "-o", "a.xlsx"], "ending in .csv"),
        (["--to", "canvas", "--seed", "1"], "--seed does not apply"),
        (["--to", "gradescope", "--out-of", "5"], "--out-of does not apply"),
        (["--to", "blackboard", "--feedback"], "Only Canvas and Moodle"),
        (["--to", "canvas", "--zero-missing", "--out-of", "3", "--column", "Final Score"], "Canvas ignores"),
        (["--to", "canvas", "--zero-missing", "--out-of", "nan"], "--out-of"),
    ],
)
def test_mistakes_are_explained(tmp_path, arguments, message):
    issue(tmp_path, "roster-canvas.csv").close()
    assert message in run(tmp_path / "hw", *arguments, fails=True)
