from datetime import date, datetime, time
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
import xlsxwriter

from problemgen import judge
from problemgen.lms.exchange import Note, Problem, Submission
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking
from tests.lms.samples import ods, opening, read, xlsx, zipped

LONDON = ZoneInfo("Europe/London")


def only(kind, findings):
    (finding,) = findings
    assert isinstance(finding, kind), finding
    return finding


@pytest.mark.parametrize(
    "content",
    [
        'id,1a_rr,1b_slope\n007,"1,2",-ln 3\n',
        "Week 1, answers\n\nID;1A_RR;Q1b slope\n007;1,2;'-ln 3\n;;\n",
        "student\t1a_rr\t1b_slope\n007\t1,2\t-ln 3\n".encode("utf-16"),
        'Who are you?,1a_rr,1b_slope\n007,"1,2",-ln 3\n008,,\n',
        'id,field,answer\n007,1a_rr,"1,2"\n008,1a_rr,\n007,1b_slope,-ln 3\n',
        'id,question,field,response\n007,1,1a_rr,"1,2"\n007,1,1b_slope,-ln 3\n',
        'id,Find RR (1a_rr).,"1b_slope: use 1a_rr"\n007,"1,2",-ln 3\n',
        'Date,id,1a_rr,1b_slope\n2027-01-04,007,"1,2",-ln 3\nTotal,,3,\n',
        'id,1a_rr,1b_slope,1a_rr\n007,,-ln 3,"1,2"\n',
        'id,1a_rr,1a_rr [Punktzahl],1b_slope,Punkte - 1b_slope\n007,"1,2",1,-ln 3,0\n',
        xlsx(["id", "1a_rr", "1b_slope"], [(7, "000"), "1,2", "-ln 3"]),
        ods(["id", "1a_rr", "1b_slope"], ["007", "1,2", "-ln 3"]),
    ],
    ids=opening,
)
def test_layouts_give_the_same_answers(content):
    submission = only(Submission, read("a.csv", content, identifiers={"007", "008"}))
    assert submission.identifiers == ("007",)
    assert submission.answers == {"1a_rr": "1,2", "1b_slope": "-ln 3"}
    assert not submission.damaged


LABELS = {"1a.1": "1a_rr", "1a.2": "1a_odds_ratio", "1b": "1b_slope"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,1a.1,1b\n007,2,3\n"),
        ("a.csv", "id,Q1A1,1(b)\n007,2,3\n"),
        ("a.csv", "id,1a_rr,1b\n007,2,3\n"),
        (
            "a.csv",
            "id,Find RR (1a.1).,1b. Use 1a.1 for the slope,1b. Use 1a.1 for the slope [Score]\n007,2,3,0\n",
        ),
        ("a.csv", "id,field,answer\n007,1a.1,2\n007,1b,3\n"),
        ("a.json", '{"id": "007", "answers": {"1a.1": 2, "1b": 3}}'),
        ("a.xlsx", xlsx(["id", "1a.1", "1b"], ["007", "2", "3"])),
    ],
    ids=opening,
)
def test_a_box_may_be_named_by_its_number(name, content):
    assert only(Submission, read(name, content, labels=LABELS)).answers == {"1a_rr": "2", "1b_slope": "3"}


@pytest.mark.parametrize(
    "heading", ["1a", "1a.3", "Use 1a.1 to find it", "Use (1a.1) here", "1a.1 or (1a.2)"]
)
def test_a_heading_that_does_not_single_out_a_box_is_reported(heading):
    submission, note = read("a.csv", f"id,1b,{heading}\n007,3,4\n", labels=LABELS)
    assert submission.answers == {"1b_slope": "3"}
    assert "names no answer box" in note.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("typed", ["−2", "√2/π", "x²·½", "±2", "p̂ ≤ 1", "3×4÷5"])
def test_mathematical_signs_survive_every_encoding(typed, encoding):
    data = f"id,1a_rr\n7,{typed}\n".encode(encoding, "replace")
    found = read("a.csv", data)[0]
    if (typed, encoding) == ("3×4÷5", "cp1252"):
        assert "--encoding windows-1252  3×4÷5" in found.message
    else:
        assert found.answers["1a_rr"] == typed.encode(encoding, "replace").decode(encoding)


def test_fields_that_differ_only_in_case_stay_apart():
    submission = only(Submission, read("a.csv", "id,1_P,1_p\n7,a,b\n", fields=["1_p", "1_P"]))
    assert submission.answers == {"1_P": "a", "1_p": "b"}


def test_an_empty_cell_is_blank_and_a_missing_one_is_absent():
    submission = only(Submission, read("a.csv", "id,1a_rr,1a_odds_ratio,1b_slope\n7,2,\n"))
    assert submission.answers == {"1a_rr": "2", "1a_odds_ratio": ""}


def test_google_forms():
    content = (
        '"Timestamp","Username","Total score","Your student ID","Give 1a_rr","Give 1a_rr [Score]",'
        '"Give 1a_rr [Feedback]"\n'
        '"2027/01/04 3:08:44 PM GMT+1","a@x.edu","0.00 / 2","007","1/4","0.00 / 2",""\n'
        '"2027/01/04 4:00:00 PM GMT+1","a@x.edu","0.00 / 2","007","1/3","0.00 / 2",""\n'
    )
    first, second = read("Week 1.csv.zip", zipped({"Week 1.csv": content}))
    assert first.source == "Week 1.csv.zip: Week 1.csv, row 2"
    assert first.identifiers == ("007", "a@x.edu")
    assert first.time.isoformat() == "2027-01-04T15:08:44+01:00"
    assert (first.answers, second.answers) == ({"1a_rr": "1/4"}, {"1a_rr": "1/3"})


@pytest.mark.parametrize("times", [["Start time", "Completion time"], ["Startzeit", "Fertigstellungszeit"]])
def test_microsoft_forms_counter_is_not_a_student(times):
    content = xlsx(
        [
            "ID",
            *times,
            "Email",
            "Name",
            "Total points",
            "Email",
            "1a_rr ",
            "Points - 1a_rr",
            "Feedback - 1a_rr",
        ],
        [
            1,
            datetime(2027, 7, 4, 9),
            datetime(2027, 7, 4, 10),
            "anonymous",
            None,
            0,
            "a@x.edu",
            "1/4",
            0,
            None,
        ],
    )
    submission = only(Submission, read("a.xlsx", content, identifiers={"1", "a@x.edu"}, zone=LONDON))
    assert (submission.identifiers, submission.answers) == (("a@x.edu",), {"1a_rr": "1/4"})
    assert submission.time.isoformat() == "2027-07-04T10:00:00+01:00"


def test_a_repeated_field_starts_a_later_submission():
    found = read("a.csv", "id,field,answer\n7,1a_rr,1\n7,1b_slope,2\n7,1a_rr,3\n")
    assert [submission.answers for submission in found] == [{"1a_rr": "1", "1b_slope": "2"}, {"1a_rr": "3"}]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2027-01-04 15:08", "2027-01-04T15:08:00+00:00"),
        ("2027-01-04T15:08:00−0530", "2027-01-04T15:08:00-05:30"),
        ("2027/01/04 3:08:00 PM GMT+5:30", "2027-01-04T15:08:00+05:30"),
        ("2027/01/04 3:08:00 PM EST", "2027-01-04T15:08:00-05:00"),
        ("2027/07/04 3:08:00 PM GMT", "2027-07-04T15:08:00+00:00"),
        ("25/1/2027 15:08", "2027-01-25T15:08:00+00:00"),
        ("1/25/27 3:08 pm", "2027-01-25T15:08:00+00:00"),
        ("04.07.2027 15:08", "2027-07-04T15:08:00+01:00"),
        ("4 Jan 2027 15:08", "2027-01-04T15:08:00+00:00"),
        ("1799075280", "2027-01-04T15:08:00+00:00"),
        ("46391.5", "2027-01-04T12:00:00+00:00"),
    ],
)
def test_timestamps(written, meant):
    submission = only(Submission, read("a.csv", f"Timestamp,id,1a_rr\n{written},7,2\n", zone=LONDON))
    assert submission.time.isoformat() == meant


def test_an_ambiguous_date_is_settled_by_its_column_or_the_option():
    content = "Timestamp,id,1a_rr\n3/4/2027 10:00,7,2\n"
    assert "3/4/2027" in only(Problem, read("a.csv", content)).message
    assert "--dates dmy" in only(Problem, read("a.csv", content)).message
    assert read("a.csv", content, date_order="mdy")[0].time.month == 3
    assert read("a.csv", content + "13/4/2027 10:00,8,2\n")[0].time.month == 4


def test_an_option_that_the_dates_contradict_is_refused():
    found = read("a.csv", "Timestamp,id,1a_rr\n3/4/2027 10:00,7,2\n13/4/2027 10:00,8,2\n", date_order="mdy")
    assert "13/4/2027" in only(Problem, found).message


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *((text, "a date") for text in ["4-Jan", "01-Apr", "May-36", "01. Mai", "1/4/2027", "2027-01-04"]),
        *((text, "a time") for text in ["1:04", "1:04:00 AM"]),
        *((text, "an error") for text in ["#NAME?", "#DIV/0!", "#N/A", "#¿NOMBRE?", "#####"]),
        (date(2027, 1, 4), "a date"),
        (time(1, 40), "a time"),
        (1 / 3, "worked this out"),
    ],
)
def test_what_a_spreadsheet_changed_is_flagged(cell, cause):
    content = f"id,1a_rr\n7,{cell}\n" if isinstance(cell, str) else xlsx(["id", "1a_rr"], [7, cell])
    assert cause in str(only(Submission, read("a.csv", content)).damaged["1a_rr"])


@pytest.mark.parametrize("typed", ["1/4", "1-2", "1/2/3", "1:4", "2-e", "10e5", "3 sec", "A", "-", "N/A"])
def test_real_answers_are_not_flagged(typed):
    submission = only(Submission, read("a.csv", f"id,1a_rr\n7,{typed}\n"))
    assert (submission.answers, submission.damaged) == ({"1a_rr": typed}, {})


@pytest.mark.parametrize(
    ("cell", "typed"),
    [
        (3, "3"),
        (0.00001, "0.00001"),
        ((0.25, "0%"), "25%"),
        ((0.12345, "0.00%"), "12.345%"),
        ((0.25, "0.000"), "0.250"),
        ((0.2567, "0.00"), "0.2567"),
        ((4 / 3, "# ?/?"), "4/3"),
        ((4240, "#,##0"), "4,240"),
    ],
)
def test_numbers_read_as_they_were_typed(cell, typed):
    submission = only(Submission, read("a.xlsx", xlsx(["id", "1a_rr"], [7, cell])))
    assert (submission.answers, submission.damaged) == ({"1a_rr": typed}, {})


def test_a_typed_formula_is_recovered_and_a_reference_gives_its_value():
    data = BytesIO()
    with xlsxwriter.Workbook(data) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["id", "1a_rr", "1a_odds_ratio", "1b_slope"])
        sheet.write(1, 0, 7)
        for column, (formula, value) in enumerate([("=1/3", 1 / 3), ("=Raw!B2", 5), ("=-x", "#NAME?")], 1):
            sheet.write_formula(1, column, formula, None, value)
    submission = only(Submission, read("a.xlsx", data.getvalue()))
    assert submission.answers == {"1a_rr": "=1/3", "1a_odds_ratio": "5", "1b_slope": "=-x"}
    assert not submission.damaged


def test_two_columns_that_disagree_need_a_person():
    assert "'1' and '2'" in str(only(Submission, read("a.csv", "id,1a_rr,1a_rr\n7,1,2\n")).damaged["1a_rr"])


def test_unknown_columns_are_listed_with_near_matches():
    _, note = read("a.csv", "id,1a_rr,1b_slop\n7,1,2\n")
    assert "'1b_slop'" in note.message
    assert "Did you mean '1b_slope'?" in note.message


def test_a_bad_row_does_not_stop_the_others():
    content = "id,time,1a_rr\n,,1\n1.2E+11,,1\n7,,1,2\n8,soon,1\n9,2027-01-04 10:00 XYZ,1\n10,,1\n"
    *problems, good = read("a.csv", content)
    causes = ["no id", "changed the id", "more cells", "'soon'", "XYZ"]
    for row, (problem, cause) in enumerate(zip(problems, causes, strict=True), 2):
        assert problem.source == f"a.csv, row {row}"
        assert cause in problem.message
    assert good.identifiers == ("10",)


def test_every_sheet_with_answers_is_read():
    content = xlsx(Help=[["Type below"]], A=[["id", "1a_rr"], [7, 1]], B=[["id", "1a_rr"], [8, 2]])
    first, second, note = read("a.xlsx", content)
    assert (first.source, second.source) == ("a.xlsx, sheet 'A', row 2", "a.xlsx, sheet 'B', row 2")
    assert isinstance(note, Note)


def test_a_blank_template_is_nobodys_submission():
    assert "no answers" in only(Note, read("a.csv", "id,name,1a_rr\n7,A,\n")).message


def test_a_table_with_only_names_gives_the_names():
    submission = only(Submission, read("a.csv", 'Name,Submitted,1a_rr\n"Two, Zoë",yes,2\n'))
    assert (submission.identifiers, submission.name, submission.time) == ((), "Zoë Two", None)


def test_an_unknown_field_in_a_row_per_answer_is_listed():
    _, note = read("a.csv", "id,field,answer\n7,1a_rr,1\n7,1b_slop,2\n")
    assert "Did you mean '1b_slope'?" in note.message


@pytest.mark.parametrize("heading", ["1a_odds_rato", "Attempt"])
@pytest.mark.parametrize("ids", [{"001", "002"}, {"1", "2"}])
@pytest.mark.parametrize("first", ["b@x.edu", "y@x.edu"])
def test_a_column_of_small_numbers_is_never_taken_for_ids(heading, ids, first):
    content = f"Email,1a_rr,{heading}\n{first},9,1\nz@x.edu,1,1\n"
    one, other, note = read("a.csv", content, identifiers={*ids, "b@x.edu"})
    assert (one.identifiers, other.identifiers) == ((first,), ("z@x.edu",))
    assert heading in note.message


def test_a_misspelt_field_is_never_taken_for_ids():
    found = read("a.csv", "1a_rr,1a_odds_rato\n1,123456\n", identifiers={"123456"})
    assert "--id-column" in only(Problem, found).message


def test_the_id_column_can_be_named():
    content = "Code,1a_rr\nx7,2\n"
    assert "--id-column" in only(Problem, read("a.csv", content)).message
    assert only(Submission, read("a.csv", content, id_column="code")).identifiers == ("x7",)


@pytest.mark.parametrize(
    "content",
    [
        '[{"id": "007", "answers": {"1a_rr": 0.250, "1b_slope": [1, "1/2"]}}]',
        '{"id": "007", "1a_rr": "0.250", "1b_slope": "1, 1/2"}',
        '{"007": {"1a_rr": 0.250, "1b_slope": "1, 1/2"}}',
        '{"id": "007", "field": "1a_rr", "answer": 0.250}\n'
        '{"id": "007", "field": "1b_slope", "answer": "1, 1/2"}\n',
    ],
)
def test_json(content):
    submission = only(Submission, read("a.json", content))
    assert (submission.identifiers, submission.answers) == (
        ("007",),
        {"1a_rr": "0.250", "1b_slope": "1, 1/2"},
    )


def test_json_leaves_absent_fields_alone_and_can_clear_an_answer():
    first, second = read(
        "a.json",
        '[{"id": 1, "time": "2027-01-04T10:00Z", "1a_rr": "4-Jan"}, {"id": 2, "1a_rr": 1, "1b_slope": null}]',
    )
    assert (first.answers, first.damaged, first.time.hour) == ({"1a_rr": "4-Jan"}, {}, 10)
    assert second.answers == {"1a_rr": "1", "1b_slope": ""}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"id": 1,}]', "line 1, column 1"),
        ("[1]", "Entry 1 is not an object"),
        ("[]", "no entries"),
        ('{"1": {"1a_rr": 1}, "1": {"1a_rr": 2}}', "comes twice"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json(content, cause):
    assert cause in only(Problem, read("a.json", content)).message


@pytest.mark.parametrize(
    ("cell", "key"),
    [(2.135, "2.135"), ((1, "0.000"), "1"), ((4240, "#,##0"), "4240"), ((0.125, "0.0%"), "1/8")],
)
def test_a_numeric_cell_keeps_its_value_under_a_decimal_comma(cell, key):
    with speaking(find_language("de")):
        (row,) = read("a.xlsx", xlsx(["id", "1a_rr"], ["007", cell]))
        assert judge(key, row.answers["1a_rr"]).verdict == "correct"
