"""`mark`, on files as they come back."""

import json
from io import BytesIO

import pikepdf
import pytest

from problemgen.course.handin.matching import Directory
from problemgen.course.handin.submissions import held, work_of
from problemgen.course.issue.batch import issue
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, gradebook, make_class, marks, people, right, run, write_csv
from tests.lms.filling import fill
from tests.lms.samples import zipped


@pytest.fixture
def store(issued):
    return issued


def filled(store, student):
    return fill((store.folder / "students" / f"{student}.pdf").read_bytes(), right(store, student))


def flattened(pdf):
    with pikepdf.open(BytesIO(pdf)) as document:
        for page in document.pages:
            page.Annots = []
        del document.Root.AcroForm
        document.save(data := BytesIO())
    return data.getvalue()


def mark(store, files, *options, code=0):
    paths = [store.folder.parent / name for name in files]
    for path, content in zip(paths, files.values(), strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return run("mark", store.folder, *paths, *options, code=code)


def totals(store):
    return [row["score"] for row in gradebook(store.folder).values()]


def test_the_model_answers_earn_every_machine_mark_and_a_classmates_do_not(store, tmp_path):
    run("mark", store.folder, store.private / "answers.csv")
    assert {(row["score"], row["pending"]) for row in gradebook(store.folder).values()} == {("6", "4")}
    others = [{"id": f"00{n}", **right(store, f"00{n % 4 + 1}")} for n in range(1, 5)]
    run("mark", store.folder, write_csv(tmp_path / "copied.csv", others))
    assert totals(store) == ["0"] * 4


def test_any_mix_of_files_and_one_bad_file_stops_nothing(store):
    square = right(store, "002")["2a_square"]
    files = {
        "broken.pdf": b"%PDF-1.7 and no more",
        "002.pdf": filled(store, "001"),
        "form.csv": f"Email,2a_square,2a_sqare\nS2@Example.edu,{square},1\ns9@example.edu,1,1\n",
        "script.json": json.dumps([{"id": "3", **right(store, "003")}]),
    }
    output = mark(store, files)
    assert totals(store) == ["6", "3", "6", ""]
    assert "broken.pdf" in output and "2a_sqare" in output
    assert "No student is known as 's9@example.edu'. For a late joiner" in output
    assert "Not submitted (1): 004 (Student Four)" in output
    before = store._db.rows("SELECT * FROM submissions"), store.events(), gradebook(store.folder)
    assert "3 with nothing new" in mark(store, files)
    assert (store._db.rows("SELECT * FROM submissions"), store.events(), gradebook(store.folder)) == before


def test_a_missing_file_fails_the_command_but_the_rest_is_marked(store):
    assert "nowhere.csv" in run("mark", store.folder, "nowhere.csv", store.private / "answers.csv", code=1)
    assert totals(store) == ["6"] * 4


def test_the_blank_workbook_and_blank_sheets_give_nobody_a_zero(store):
    run("mark", store.folder, store.folder / "responses.xlsx", store.folder / "students", code=1)
    assert totals(store) == [""] * 4


def test_canvas_zip(store, tmp_path):
    issue(load_sheet([str(QUESTIONS)]), people(4), tmp_path / "other")
    stray = fill((tmp_path / "other" / "students" / "004.pdf").read_bytes(), {"1a_half": "1"})
    download = {
        "onestudent_50101_11_sheet.pdf": filled(store, "001"),
        "twostudent_50102_12_sheet.pdf": filled(store, "001"),
        "threestudent_50103_13_sheet.pdf": flattened(filled(store, "003")),
        "fourstudent_50104_14_sheet.pdf": stray,
    }
    output = mark(store, {"submissions.zip": zipped(download)})
    assert totals(store) == ["6", "", "", ""]
    assert "work of 001 (Student One), but was handed in under the account of 002 (Student Two)" in output
    assert "from 004 (Student Four): This sheet is from another assignment" in output
    assert "no score yet: 002 (Student Two), 003 (Student Three), 004 (Student Four)" in output
    assert "Not submitted" not in output
    run("approve", store.folder, "--all")
    assert work_of(store, 1).account.value == "50101"


def test_moodle_zip_is_joined_by_name(store):
    download = {
        "Student One_7001_assignsubmission_file/a.pdf": filled(store, "001"),
        "Student Two_7002_assignsubmission_file/a.pdf": filled(store, "003"),
        "Student Four_7004_assignsubmission_file/a.csv": "id,1a_half\n001,0\n",
    }
    mark(store, {"moodle.zip": zipped(download)})
    assert totals(store) == ["6", "", "", ""]
    assert {submission.sheet for submission in held(store)} == {1, 3}
    assert work_of(store, 1).account.value == "7001"


def test_moodles_worksheet_joins_blind_names_and_gives_the_time(store):
    run("deadline", store.folder, "2021-01-04 12:00", "--time-zone", "Europe/London", "--late-penalty", "20%")
    worksheet = (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission)\n"
        'Participant 7001,S. One,s1@example.edu,Submitted,,10,"Monday, 4 January 2021, 3:08 PM"\n'
        'Participant 7002,S. Two,s2@example.edu,Submitted,,10,"Monday, 4 January 2021, 9:00 AM"\n'
    )
    download = {
        "Participant_7001_assignsubmission_file/a.pdf": filled(store, "001"),
        "Participant_7002_assignsubmission_file/a.pdf": filled(store, "003"),
    }
    output = mark(store, {"moodle.zip": zipped(download), "worksheet.csv": worksheet})
    assert totals(store) == ["4", "", "", ""]
    assert "Late: 001 (1 day)" in output and "under the account of 002" in output
    assert [problem.cause.code for problem in store.hand_ins.problems(2)] == ["other-account"]


def test_a_pdf_cannot_be_made_to_pass_for_a_classmates(store):
    identities = [sheet.identity for sheet in store.sheets()]
    assert all(len(identity.rpartition(":")[2]) >= 24 for identity in identities)
    with pikepdf.open(BytesIO(filled(store, "001"))) as pdf:
        forged = identities[0].rpartition(":")[0] + ":002"
        next(field for field in pdf.Root.AcroForm.Fields if field.T == "problemgen_id").V = forged
        pdf.docinfo["/ProblemgenId"] = forged
        pdf.save(data := BytesIO())
    assert "matches nobody's" in mark(store, {"a.pdf": data.getvalue()}, code=1)
    assert totals(store) == [""] * 4


def test_a_date_in_a_cell_goes_to_review_with_its_cause(store):
    mark(store, {"a.csv": "id,1a_half,2a_square\n001,4-Jan,#NAME?\n"})
    found = marks(store, "001")
    assert found["1a_half"].score is None and "into a date" in found["1a_half"].reason
    assert found["2a_square"].score is None and "into an error" in found["2a_square"].reason


def test_absent_fields_and_emptied_answers_are_pointed_out(store):
    assert "in 1b_quarter, 3a_why" in mark(store, {"a.csv": "id,1a_half,2a_square\n001,1,2\n"})
    assert "001 (Student One) keeps 1a_half" in mark(store, {"a.csv": "id,1a_half,2a_square\n001,,3\n"})


def test_two_rows_for_one_student_with_no_times_are_pointed_out(store):
    assert "row 3: 001 (Student One) has two sets" in mark(store, {"a.csv": "id,1a_half\n001,-1\n001,2\n"})
    assert marks(store, "001")["1a_half"].typed == "2"


def test_students_text_cannot_steer_the_terminal(store):
    attack = "\x1b]0;title\x07\x9b2J[red]x\u202e"
    output = mark(
        store, {"a.json": json.dumps([{"id": "001", "3a_why": attack}, {"id": attack, "3a_why": "x"}])}
    )
    output += run("show", store.folder, "001") + run("review", store.folder, typed="q\n")
    assert "[red]x" in output and not set(output) & set("\x1b\x07\x9b\u202e")


def test_work_after_feedback_waits_for_approval(store):
    mark(store, {"a.csv": "id,1a_half\n001,0\n"})
    run("feedback", store.folder)
    assert "2 held for approval" in mark(
        store, {"a.pdf": filled(store, "001"), "b.pdf": filled(store, "002")}
    )
    assert totals(store) == ["0", "", "", ""]
    assert "#2 001 (Student One)" in run("approve", store.folder)
    assert "not held" in run("approve", store.folder, 2, 99, code=1)
    assert len(held(store)) == 2
    run("approve", store.folder, 2)
    assert totals(store) == ["6", "", "", ""]


def test_after_a_resit_each_file_finds_its_own_attempt(store):
    first, old = filled(store, "001"), "id,2a_square\n001,5\n"
    mark(store, {"old.csv": old})
    run("resit", store.folder, "s1@example.edu")
    mark(store, {"old.csv": old, "first.pdf": first})
    run("approve", store.folder, "--all")
    assert totals(store)[0] == "6"
    resit = (store.folder / "students" / "001-attempt2.pdf").read_bytes()
    mark(store, {"resit.pdf": fill(resit, {"2a_square": right(store, "001")["2a_square"]})})
    assert totals(store)[0] == "3"
    assert "Attempt 1: 6 of 10" in run("show", store.folder, "Student One")


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    students = [
        Student("007", "Ana Lee", {"number": "007", "canvas": "42", "username": "ALee"}),
        Student("07", "Ana Lee", {"number": "07"}),
        Student("42", "Bo Ng", {"number": "42", "email": "bo@example.edu"}),
        Student("0099", "Éva Oh"),
    ]
    with make_class(tmp_path_factory.mktemp("directory"), students) as store:
        return Directory(store.all_sheets())


@pytest.mark.parametrize(
    ("identifiers", "name", "id"),
    [
        (["07"], "", "07"),
        (["alee"], "", "007"),
        (["99"], "", "0099"),
        (["42"], "", "42"),
        (["42", "alee"], "", "007"),
        (["typo", "BO@example.edu"], "", "42"),
        ([], "Oh, Eva", "0099"),
    ],
)
def test_matching(directory, identifiers, name, id):
    assert directory.find(identifiers, name).id == id


@pytest.mark.parametrize(
    ("identifiers", "name", "message"),
    [
        (["7"], "", "could be 007 .* or 07"),
        ([], "Ana Lee", "could be"),
        (["07", "bo@example.edu"], "", "names different students"),
        (["1234"], "Bo Ng", r"Did you mean 42 \(Bo Ng\)"),
        (["bo@exmple.edu"], "", "Did you mean 'bo@example.edu'"),
        ([], "", "does not say whose"),
    ],
)
def test_matching_never_guesses(directory, identifiers, name, message):
    with pytest.raises(UserError, match=message):
        directory.find(identifiers, name)
