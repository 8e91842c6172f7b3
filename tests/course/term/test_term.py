import random
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from problemgen.course.deadlines import amended, set_deadline
from problemgen.course.handin.intake import mark_files
from problemgen.course.handin.submissions import held
from problemgen.course.issue.issuing import create_store
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import NO_DEADLINE
from problemgen.course.term.enrolments import match_students
from problemgen.course.term.term_totals import TermEntry, Weighting
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, hand_in, people, read_csv, right, run, sheet, write_csv

ALL = ("hw1", "hw2", "hw3")
# The answers that earn each score out of 10. With `why`, 4 more marks are pending.
EARNING = {0: (), 1: ("1a_half",), 3: ("2a_square",), 6: ("1a_half", "1b_quarter", "2a_square")}


def issue(name, students, scores, pending=()):
    with create_store(Path(name), load_sheet([str(QUESTIONS)]), students, seed=name) as store:
        for id, score in scores.items():
            answers = {
                field: text if field in EARNING[score] else "" for field, text in right(store, id).items()
            }
            answers["1a_half"] = answers["1a_half"] or "-999"
            hand_in(store, id, answers | {"3a_why": "Because." if id in pending else ""})


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    """002 misses hw2, 003 has marks pending in hw3, and 004 joins after hw1. hw3's ids are emails."""
    folder = tmp_path_factory.mktemp("term")
    four = people(4)
    four[0] = replace(four[0], name="=Student One")
    by_email = [Student(s.identifiers["email"], s.name, {"email": s.identifiers["email"]}) for s in four]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        issue("hw1", four[:3], {"001": 6, "002": 3, "003": 6})
        issue("hw2", four, {"001": 0, "003": 6, "004": 1})
        issue(
            "hw3",
            by_email,
            dict(zip([s.id for s in by_email], [3, 6, 1, 6], strict=True)),
            ["s3@example.edu"],
        )
    return folder


@pytest.fixture
def term(issued, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(issued, tmp_path / "term"))
    return tmp_path / "term"


def table(term, *options, folders=ALL):
    run("grades", *folders, *options, "-o", "term.csv")
    return {row["id"]: list(row.values())[2:] for row in read_csv(term / "term.csv")}


def totals(term, *options):
    return [row[-2] for row in table(term, *options).values()]


def test_unfinished_work_is_not_zero(term):
    assert table(term) == {
        "001": ["6", "0", "3", "30", ""],
        "002": ["3", "missing", "6", "not final", "between 30 and 63.33"],
        "003": ["6", "6", "pending (1 so far)", "not final", "between 43.33 and 56.67"],
        "004": ["not issued", "1", "6", "not final", "between 23.33 and 56.67"],
    }
    printed = run("grades", *ALL)
    assert "pending (1 so far)" in printed and "Final for 1 of 4 students." in printed
    assert "--zero-missing" in printed and "--unissued" in printed


def test_missing_and_unissued_work_are_settled_apart(term):
    assert totals(term, "--zero-missing") == ["30", "30", "not final", "not final"]
    assert totals(term, "--unissued", "excuse") == ["30", "not final", "not final", "35"]
    assert totals(term, "--unissued", "zero")[3] == "23.33"


def test_pending_work_that_cannot_be_among_the_best_holds_nothing_up(term):
    assert totals(term, "--best", 2) == ["45", "not final", "60", "not final"]
    assert table(term, "--best", 2)["001"][-1] == "without hw2"


def test_weights(term):
    options = ("--best", 1, "--always", "hw3/", "--weight", "./hw3=1.5")
    assert totals(term, *options)[0] == "42"
    assert "40% from the best 1 of hw1, hw2; 60% from hw3." in run("grades", *ALL, *options)


def test_work_that_is_held_or_not_due_could_lower_a_score(term):
    with Store.open(term / "hw1") as store:
        store.set_time(sheet(store, "001").id, "shown_at", datetime(2020, 1, 1, tzinfo=UTC))
        hand_in(store, "001", {"1a_half": "5000"})
        assert held(store)
    assert table(term)["001"] == ["held (6 so far)", "0", "3", "not final", "between 10 and 43.33"]
    with Store.open(term / "hw2") as store:
        set_deadline(
            store, amended(NO_DEADLINE, f"{datetime.now(UTC).year + 2}-01-01 12:00", "UTC", None), "me"
        )
    assert table(term, "--zero-missing")["002"][1:4] == ["still open", "6", "not final"]


@pytest.mark.parametrize("name", ["broken.pdf", "page.png"])
def test_a_file_that_is_nobodys_holds_back_zeros(term, name):
    (term / "broken.pdf").write_bytes(b"%PDF-1.7 broken")
    Image.radial_gradient("L").resize((800, 1100)).save(term / "page.png")
    with Store.open(term / "hw2") as store:
        mark_files(store, [term / name])
    assert "No zeros are given" in run("export", "hw2", "--to", "canvas", "--out-of", 10, "--zero-missing")
    assert table(term, "--zero-missing")["002"][1:4] == ["perhaps missing", "6", "not final"]
    assert totals(term, "--zero-missing", "--ignore-unowned")[1] == "30"


def test_text_stays_text(term):
    run("grades", *ALL, "-o", "term.xlsx")
    row = openpyxl.load_workbook(term / "term.xlsx").active[2]
    assert [cell.value for cell in row[:6]] == ["001", "=Student One", 6, 0, 3, 30]
    assert row[1].data_type == "s"
    table(term)
    assert read_csv(term / "term.csv")[0]["name"] == "'=Student One"


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_an_lms_gets_only_final_totals_against_a_known_maximum(term, system):
    write_csv(term / "class.csv", [{"id": s.id, "username": f"u{s.id}"} for s in people(5)])
    command = ("grades", *ALL, "--roster", "class.csv", "--to", system)
    assert "is not known" in run(*command, code=1)
    assert "002 (Student Two): hw2 is missing" in run(*command, "--out-of", 20)
    rows = read_csv(term / "hw1" / "private" / f"{system}-term.csv")
    column = "Term Points Grade" if system == "brightspace" else "Term"
    assert [row[column] for row in rows] == (["20", "6"] if system == "canvas" else ["6"])
    assert any("001" in cell for cell in rows[-1].values())


def test_a_doubtful_match_gets_no_total_until_a_person_decides(term):
    issue("hw4", [people(2)[1], Student("1", "", {"number": "1"})], {"1": 6, "002": 6})
    folders, pair = ("hw1", "hw4"), ("hw1:001", "hw4:1")
    assert "hw1:001 hw4:1" in run("grades", *folders)
    assert table(term, "--unissued", "zero", folders=folders)["001"][:3] == ["6", "not matched", "not final"]
    assert table(term, "--same", *pair, folders=folders)["001"][:3] == ["6", "6", "60"]
    assert table(term, "--unissued", "zero", "--different", *pair, folders=folders)["001"][2] == "30"


def test_a_roster_joins_ids_of_different_kinds(term):
    issue("hw4", [Student("sone", "", {"number": "sone"})], {"sone": 1})
    assert "--roster FILE" in run("grades", "hw1", "hw4", code=1)
    write_csv(term / "class.csv", [{"id": "001", "username": "sone"}])
    assert table(term, "--roster", "class.csv", folders=("hw1", "hw4"))["001"][:3] == ["6", "1", "35"]


def test_a_rehearsal_is_refused(term):
    issue("hw4", people(1), {})
    with Store.open(term / "hw4") as store:
        mark_files(store, [write_csv(store.private / "answers.csv", [{"id": "001", **right(store, "001")}])])
    assert "hw4: These grades are a rehearsal" in run("grades", "hw1", "hw4", "-o", "term.csv", code=1)
    assert not (term / "term.csv").exists()


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("./hw1", 1, "the same assignment"),
        ("--best 4", 1, "has 3"),
        ("--best 2 --weight hw1=2", 1, "equal weights"),
        ("--always hw1", 1, "goes with --best"),
        ("--weight hw9=2", 1, "not one of the assignments"),
        ("--weight hw1=2 --weight hw1=3", 1, "only one --weight"),
        ("--weight hw1=nan", 2, "a number above 0"),
        ("--weight hw1=0", 2, "a number above 0"),
        ("--out-of 10", 2, "go with --to"),
        ("--same hw1:001 hw2:9", 1, "no student 'hw2:9'"),
        ("-o term.pdf", 1, ".csv or .xlsx"),
        ("-o hw2/students/term.csv", 1, "would be handed out"),
    ],
)
def test_bad_input(term, options, code, message):
    assert message in run("grades", *ALL, *options.split(), code=code)


@pytest.mark.parametrize(
    ("name", "identifiers", "rows", "doubts"),
    [
        ("Lee Ann", {"number": "12", "email": "new@x.edu"}, 1, 0),
        ("Ann Wu", {"number": "12", "email": "ANN@x.edu"}, 1, 0),
        ("", {"username": "12"}, 1, 0),
        ("Bo Wu", {"number": "12"}, 2, 1),
        ("", {"number": "12", "email": "bo@x.edu"}, 2, 1),
        ("Ann Lee", {"number": "13"}, 2, 1),
        ("Bo Wu", {"canvas": "12"}, 2, 0),
        ("Bo Wu", {"participant": "12"}, 2, 0),
    ],
)
def test_who_is_who(name, identifiers, rows, doubts):
    ann = Student("12", "Ann Lee", {"number": "12", "email": "ann@x.edu"})
    found = match_students({"a": [ann], "b": [Student(next(iter(identifiers.values())), name, identifiers)]})
    assert tuple(map(len, found)) == (rows, doubts)


def test_two_students_of_one_roster_are_never_joined():
    twins = [Student(id, "", {"number": id, "email": "home@x.edu"}) for id in "12"]
    assert tuple(map(len, match_students({"a": twins, "b": twins}))) == (2, 0)
    with pytest.raises(UserError, match="would join two in a"):
        match_students({"a": twins, "b": [Student("home@x.edu", "", {"email": "home@x.edu"})]})


def test_the_range_is_that_of_every_outcome_and_every_choice_of_the_best():
    chance = random.Random(1)
    for _ in range(100):
        best, weight = chance.randint(1, 4), Fraction(chance.randint(1, 5))
        ranges = {name: sorted(Fraction(chance.randint(0, 4), 4) for _ in "lh") for name in "abcde"}
        weighting = Weighting(dict.fromkeys("abcd", Fraction(1)) | {"e": weight}, tuple("abcd"), best)
        total = weighting.total({name: TermEntry("pending", 0, *ends) for name, ends in ranges.items()})
        outcomes = [
            100 * (max(map(sum, combinations(shares, best))) + weight * exam) / (best + weight)
            for *shares, exam in product(*ranges.values())
        ]
        assert (total.least, total.most) == (min(outcomes), max(outcomes))
