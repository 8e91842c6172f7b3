"""The five rules, case by case, as an instructor meets them. The machine's marks add up to 6."""

import sys
from datetime import timedelta
from io import BytesIO

import pikepdf
import pytest

from problemgen.course.handin.rules import same_answer
from problemgen.course.handin.submissions import held, work_of
from problemgen.course.issue.issuing import issue_more
from problemgen.course.store.assignment import Store
from problemgen.course.store.database import now
from tests.course.classroom import gradebook, hand_in, marks, read_csv, right, run, sheet, write_csv
from tests.lms.filling import fill
from tests.lms.samples import zipped

ON_TIME, LATE = "2021-03-05 16:00", "2021-03-05 18:00"


def mark(store, rows, *options, name="form.csv"):
    return run("mark", store.folder, write_csv(store.folder.parent / name, rows), *options)


def mark_files(store, files, code=0):
    for name, data in files.items():
        (store.folder.parent / name).write_bytes(data)
    return run("mark", store.folder, *(store.folder.parent / name for name in files), code=code)


def row(store, id, time=None, **changes):
    changed = {field: changes[box.answer] for field, box in store.boxes.items() if box.answer in changes}
    return {"id": id} | ({"time": time} if time else {}) | right(store, id) | changed


def totals(store):
    return [each["score"] for each in gradebook(store.folder).values()]


def resit(store, id):
    issue_more(store, [sheet(store, id).student], "me")


@pytest.fixture
def due(store):
    run("deadline", store.folder, "2021-03-05 17:00", "--time-zone", "Europe/London", "--late-penalty", "20%")
    return store


@pytest.mark.parametrize("name", ["form.csv", "corrected.csv"])
def test_a_table_corrected_after_a_resit_corrects_the_first_attempt(store, name):
    corrected = row(store, "001")
    mark(store, [row(store, "001", square="-1")])
    resit(store, "001")
    mark(store, [corrected], name=name)
    assert totals(store)[0] == "6" and not work_of(store, sheet(store, "001").id).ordered


def test_a_row_that_could_not_be_read_is_forgotten_once_it_is_corrected(store):
    good = [row(store, "001", ON_TIME), row(store, "002", ON_TIME)]
    mark(store, good)
    assert "leaves out a further file" in mark(store, [*good, row(store, "001", "some day")])
    assert "leaves out a further file" in mark(store, good, name="other.csv")
    assert "leaves out a further file" not in mark(store, good)


def test_the_resits_answers_in_the_same_table_go_to_the_resit(store):
    mark(store, [row(store, "001", square="-1")])
    resit(store, "001")
    mark(store, [row(store, "001")])
    output = run("show", store.folder, "001")
    assert "Attempt 1: 3 of 10" in output and "Attempt 2: 6 of 10" in output


def test_a_row_that_fits_neither_attempt_is_held_until_a_person_says_which(store):
    mark(store, [row(store, "001")])
    resit(store, "001")
    assert "which attempt" in mark(store, [{"id": "001", "2a_square": "-1"}], name="more.csv")
    assert totals(store)[0] == "6"
    assert "no attempt 3" in run("approve", store.folder, 2, "--attempt", 3, code=1)
    assert "001 (Student One): 6 to 3 of 10" in run("approve", store.folder, 2, "--attempt", 1)


@pytest.mark.parametrize("feedback", [False, True])
def test_a_corrected_time_zone_takes_the_penalty_back(due, feedback):
    rows = [row(due, "001", "2021-03-05 17:10", square="-1"), row(due, "001", "2021-03-05 17:40")]
    assert "applied a late penalty to 1 student" in mark(due, rows)
    assert totals(due)[0] == "4"
    if feedback:
        run("release", due.folder)
    mark(due, rows, "--time-zone", "Europe/Paris")
    assert totals(due)[0] == "6"
    assert "6 to 4 of 10, after a late penalty of 2" in mark(due, rows)


@pytest.mark.parametrize("mine_first", [True, False])
def test_a_classmates_row_under_my_id_is_held_until_the_id_is_corrected(store, mine_first):
    mine, theirs = row(store, "001"), row(store, "002")
    rows = [mine, theirs | {"id": "001"}][:: 1 if mine_first else -1]
    mark(store, rows)
    assert totals(store) == ["6", "", "", ""] and len(held(store)) == 1
    output = run("approve", store.folder)
    assert "fit the sheet of 002 (Student Two)" in output
    run("export", store.folder, "--to", "brightspace", "--out-of", 10, "--zero-missing", "--provisional")
    assert "#002" not in [each["OrgDefinedId"] for each in read_csv(store.private / "brightspace-grades.csv")]
    mark(store, [mine, theirs][:: 1 if mine_first else -1])
    assert totals(store) == ["6", "6", "", ""] and not held(store)


def test_held_work_shows_both_sides_and_can_be_given_to_its_owner(store):
    mine, theirs = row(store, "001", ON_TIME), row(store, "002", LATE) | {"id": "001"}
    mark(store, [mine, theirs])
    for output in (run("approve", store.folder), run("show", store.folder, "001")):
        assert f"2a_square: '{mine['2a_square']}' counts now; this has '{theirs['2a_square']}'" in output
        assert "takes the grade from 6 to 0 of 10" in output
    assert totals(store)[0] == "6" and not store.events("001")[1:]
    run("approve", store.folder, 2, "--for", "Student Two")
    mark(store, [mine, theirs])
    assert totals(store) == ["6", "6", "", ""] and not held(store)


@pytest.mark.parametrize("times", [(ON_TIME, LATE), (None, None)])
def test_a_second_response_that_fixes_one_box_blanks_no_other(store, times):
    second = row(store, "001", times[1], half="", quarter="")
    mark(store, [row(store, "001", times[0], square="-1"), second])
    assert totals(store)[0] == "6"


def test_a_lower_row_with_no_time_does_not_undo_a_right_answer(store):
    assert "neither row has a time" in mark(store, [row(store, "001"), row(store, "001", square="-1")])
    assert totals(store)[0] == "6"


@pytest.mark.parametrize("with_the_first", [True, False])
def test_the_same_answers_again_are_not_late(due, with_the_first):
    first = row(due, "001", ON_TIME, why="It is even.")
    again = first | {"time": LATE, "2a_square": first["2a_square"] + " ", "3a_why": "It  is even ."}
    mark(due, [first])
    mark(due, [first, again] if with_the_first else [again])
    assert totals(due)[0] == "6"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("x+1", " x + 1 ", True),
        ("3/2", "3 / 2", True),
        ("11/2", "1 1/2", False),
        ("1,234", "1, 234", False),
        ("2-3", "2 -3", False),
    ],
)
def test_only_a_space_that_may_separate_two_values_makes_another_answer(one, other, same):
    assert same_answer(one, other) == same


@pytest.mark.parametrize("time", [None, ON_TIME])
def test_a_cell_that_is_changed_back_is_changed_back(store, time):
    mark(store, [row(store, "001", time)])
    assert "This lowered 1 grade.\n  001 (Student One): 6 to 3 of 10." in mark(
        store, [row(store, "001", time, square="-1")]
    )
    assert "lowered" not in mark(store, [row(store, "001", time)])
    assert totals(store)[0] == "6"


def test_marking_a_table_again_does_not_undo_a_later_one(store):
    mark(store, [row(store, "001", square="-1")])
    mark(store, [{"id": "001", "2a_square": right(store, "001")["2a_square"]}], name="fixes.csv")
    assert "Later work by 001" in mark(store, [row(store, "001", square="-1")])
    assert totals(store)[0] == "6"


def test_a_rejected_row_stays_rejected_when_its_table_is_marked_again(store):
    run("release", store.folder)
    mark(store, [row(store, "001")])
    run("approve", store.folder, "--all", "--reject")
    assert "rejected or unmarked before" in mark(store, [row(store, "001")])
    assert totals(store)[0] == "" and not held(store)


def test_downloads_of_only_the_new_responses_add_up_however_often_they_are_marked(store):
    first = row(store, "001", ON_TIME, square="-1")
    second = row(store, "001", LATE, half="", quarter="")
    for rows in ([first], [second], [second], [second, row(store, "002", LATE)], [first]):
        mark(store, rows)
    assert totals(store) == ["6", "6", "", ""]


def test_a_row_deleted_from_a_table_stops_counting_and_counts_again_if_put_back(store):
    rows = [row(store, "001", ON_TIME), row(store, "001", LATE, square="-1")]
    for some, total in ((rows, "3"), (rows[:1], "6"), (rows, "3")):
        mark(store, some)
        assert totals(store)[0] == total


def test_unmarking_the_model_answers_ends_the_rehearsal(issued):
    run("mark", issued.folder, issued.private / "answers.csv")
    assert "rehearsal" in run(
        "export", issued.folder, "--to", "canvas", "--out-of", 10, "--provisional", code=1
    )
    assert "rehearsal has ended" in run("unmark", issued.folder, "answers.csv")
    assert totals(issued) == [""] * 4


def test_a_student_who_is_missing_from_a_table_of_the_same_name_keeps_their_work(store):
    mark(store, [row(store, "001")])
    assert "no longer has these" in mark(store, [row(store, "002")])
    assert totals(store) == ["6", "6", "", ""]


def pdf(store, answers, saved=None):
    with pikepdf.open(BytesIO(fill((store.handouts / "001.pdf").read_bytes(), answers))) as document:
        document.docinfo["/ModDate"] = saved.strftime("D:%Y%m%d%H%M%SZ") if saved else ""
        document.save(data := BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_a_draft_takes_nothing_from_the_final_pdf(issued, together, order):
    key = right(issued, "001")
    files = [("hw.pdf", pdf(issued, {"1a_half": key["1a_half"]})), ("hw (1).pdf", pdf(issued, key))][::order]
    for some in [files] if together else [files[:1], files[1:]]:
        mark_files(issued, dict(some))
    assert totals(issued)[0] == "6" and not held(issued)


def test_of_two_undated_pdfs_that_disagree_the_emptier_is_held(issued):
    files = {"hw.pdf": pdf(issued, {"2a_square": "-1"}), "hw (1).pdf": pdf(issued, right(issued, "001"))}
    assert "nothing says which was written last" in mark_files(issued, files)
    assert totals(issued)[0] == "6"
    assert "6 to 3 of 10" in run("approve", issued.folder, "--all")


def test_a_dated_pdf_replaces_an_undated_one_only_if_it_was_saved_after_that_came(issued):
    issued._db.run("UPDATE sheets SET issued = '2020-01-01T00:00:00+00:00'")
    key = right(issued, "001")
    mark_files(issued, {"draft.pdf": pdf(issued, {"2a_square": "-1"})})
    assert "1 held" in mark_files(issued, {"final.pdf": pdf(issued, key, now() - timedelta(days=1))})
    assert totals(issued)[0] == "0"
    mark_files(issued, {"newer.pdf": pdf(issued, key, now() + timedelta(seconds=2))})
    assert totals(issued)[0] == "6" and not held(issued)


def test_the_model_answers_are_a_rehearsal_that_ends_with_real_work(issued):
    folder, model = issued.folder, issued.private / "answers.csv"
    run("deadline", folder, "2150-01-01", "--time-zone", "UTC")
    for _ in range(2):
        assert "This is a rehearsal" in run("mark", folder, model)
    assert totals(issued) == ["6"] * 4
    run("override", folder, "002", "3a_why", 4, "--note", "Trying it.")
    assert "closed" not in run("feedback", folder)
    assert "rehearsal" in run("release", folder, "--yes", code=1)

    output = mark(issued, [row(issued, "001", square="-1")])
    assert "rehearsal has ended" in output and "lowered" not in output
    assert [(each["score"], each["pending"]) for each in gradebook(folder).values()][:2] == [
        ("3", "0"),
        ("", ""),
    ]
    assert not list((issued.private / "feedback").glob("*.pdf"))
    assert "were not marked" in run("mark", folder, model, code=1)
    assert totals(issued) == ["3", "", "", ""]


def printed_to_pdf(data):
    """Only the pages survive."""
    with pikepdf.open(BytesIO(data)) as document, pikepdf.new() as printout:
        for page in document.pages:
            page.Annots = []
        printout.pages.extend(document.pages)
        printout.save(result := BytesIO())
    return result.getvalue()


def test_a_sheet_printed_to_pdf_is_known_by_its_page_and_kept(issued, tmp_path):
    hand_in(issued, "002", right(issued, "002"))
    printout = printed_to_pdf(pdf(issued, right(issued, "001")))
    assert "homework.pdf, from 001 (Student One):" in mark_files(issued, {"homework.pdf": printout}, code=1)
    run("export", issued.folder, "--to", "brightspace", "--out-of", 10, "--zero-missing")
    exported = read_csv(issued.private / "brightspace-grades.csv")
    assert [each["OrgDefinedId"] for each in exported] == ["#002", "#003", "#004"]
    run("show", issued.folder, "001", "--files", tmp_path / "out")
    assert [path.read_bytes() for path in (tmp_path / "out").glob("*.pdf")] == [printout]


def test_every_file_is_kept_whether_or_not_it_can_be_read(issued):
    inside = {"../a.pdf": pdf(issued, {"1a_half": "1"}), "photo.jpg": b"a photograph", "b.zip": b"not a zip"}
    mark_files(issued, {"all.zip": zipped(inside), "cut.zip": b"PK"})
    kept = [path.read_bytes() for path in issued.files.folder.glob("*/*")]
    assert sorted(kept) == sorted([*inside.values(), b"PK"])
    assert len(issued.hand_ins.strays()) == 3


def moodle(store, status, time="Friday, 5 March 2021, 6:00 PM"):
    worksheet = (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission)\n"
        f'Participant 7001,Student One,s1@example.edu,"{status}",,10,"{time}"\n'
    )
    upload = f"id,2a_square\n001,{right(store, '001')['2a_square']}\n"
    download = store.folder.parent / "moodle.zip"
    if not download.exists():
        download.write_bytes(zipped({"Student One_7001_assignsubmission_file/a.csv": upload.encode()}))
    return mark_files(store, {"moodle.zip": download.read_bytes(), "worksheet.csv": worksheet.encode()})


def test_moodles_extension_is_granted(due):
    moodle(due, "Submitted for grading")
    assert totals(due)[0] == "1"
    status = "Submitted for grading - Extension granted until: Monday, 8 March 2021, 5:00 PM"
    assert "Extension until 2021-03-08 17:00" in moodle(due, status)
    assert totals(due)[0] == "3"
    assert "Extension until" not in moodle(due, status)


def test_moodles_draft_is_held_until_it_is_submitted(store):
    assert "as a draft" in moodle(store, "Draft (not submitted)")
    assert totals(store)[0] == ""
    moodle(store, "Submitted for grading", "Friday, 5 March 2021, 7:00 PM")
    assert totals(store)[0] == "3" and not held(store)


def test_feedback_before_the_deadline_asks_first(store):
    run("deadline", store.folder, "2150-01-01", "--time-zone", "UTC")
    hand_in(store, "001", right(store, "001"))
    assert "closes 4 sheets before the deadline" in run("feedback", store.folder, typed="n\n", code=1)
    assert hand_in(store, "002", right(store, "002")).status == "counted"
    assert "This closed 4 sheets" in run("feedback", store.folder, "--yes")


def test_each_command_says_what_it_costs(due):
    folder = due.folder
    mark(due, [row(due, "001", ON_TIME)])
    penalty = "001 (Student One): 6 to 4 of 10, after a late penalty of 2."
    assert penalty in run("handed-in", folder, "001", LATE)
    assert "has passed" in run("extend", folder, "001", "2021-03-06")
    assert penalty in run("extend", folder, "001", "none")
    run("handed-in", folder, "001", "none")
    assert "This closed 4 sheets" in run("release", folder)
    mark(due, [row(due, "001", LATE, why="It is.")])
    assert "to 4 of 10, with 4 pending, after a late penalty of 2" in run("approve", folder)
    assert "after a late penalty of 2" in run("approve", folder, "--all")
    run("unmark", folder, 2)
    assert penalty in run("deadline", folder, "2021-03-05 15:00")
    assert "4 to no score of 10" in run("unmark", folder, "form.csv")


@pytest.mark.parametrize(
    "commands",
    [
        [["release"], ["release", "--withdraw"]],
        [["release"], ["extend", "001", "2150-01-01"]],
        [["release"], ["deadline", "2150-01-01", "--time-zone", "UTC"], ["release", "--withdraw"]],
        [["feedback"], ["extend", "001", "2150-01-01"]],
    ],
)
def test_once_solutions_could_be_seen_new_work_is_held_and_a_resit_counts(store, commands):
    hand_in(store, "001", {"2a_square": "-1"})
    for name, *arguments in commands:
        output = run(name, store.folder, *arguments)
    assert "Offer a resit" in output
    assert hand_in(store, "001", right(store, "001")).status == "held"
    assert marks(store, "001")["2a_square"].score == 0
    assert "problemgen resit" in run("approve", store.folder)
    resit(store, "001")
    assert hand_in(store, "001", right(store, "001")).status == "counted"


def test_a_release_that_showed_only_totals_can_be_withdrawn(store):
    run("deadline", store.folder, "2150-01-01", "--time-zone", "UTC")
    run("release", store.folder, "--yes")
    run("release", store.folder, "--withdraw")
    assert hand_in(store, "001", right(store, "001")).status == "counted"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_opening_makes_the_private_folder_private_again(store):
    store.private.chmod(0o755)
    Store.open(store.folder).close()
    assert store.private.stat().st_mode & 0o777 == 0o700
