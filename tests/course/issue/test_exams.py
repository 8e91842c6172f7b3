"""A sheet file's exam paper: its own pages, its alternatives and its shuffled order."""

import json
import shutil
from collections import Counter
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pikepdf
import pypdfium2
import pytest

from problemgen.course import by_hand
from problemgen.course.export_grades import GradeOptions, export_grades
from problemgen.course.export_questions import export_autograder, export_issued_quiz
from problemgen.course.grading.feedback import feedback_document
from problemgen.course.grading.grades import grades
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.lms.systems.gradescope import autograder
from problemgen.questions.filters import Filters
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, gradebook, hand_in, people, right, run, sheet, write_csv
from tests.lms.filling import fill

# Out of 10: one of the first two questions (6), and the prose (4).
VARYING = """
shuffle: true
questions:
  - one_of: [halves, squares]
    marks: 6
  - reasons
"""


def sheet_file(folder, text):
    bank = shutil.copytree(QUESTIONS, folder / "bank", dirs_exist_ok=True)
    (bank / "exam.yaml").write_text(text, "utf-8")
    return str(bank / "exam.yaml")


def pages_of(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def formula_pdf(path, turned=0):
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page()
        font = pikepdf.Dictionary(
            Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica
        )
        page.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F1=pdf.make_indirect(font)))
        page.Contents = pdf.make_stream(b"BT /F1 12 Tf 72 700 Td (Useful identities) Tj ET")
        page.Rotate = turned
        pdf.save(path)


def batch(folder, source, students=8):
    roster = write_csv(
        folder / "class.csv", [{"id": each.id, "name": each.name} for each in people(students)]
    )
    return run("batch", source, "--roster", roster, "-o", folder / "exam")


@pytest.fixture
def exam(tmp_path):
    loaded = load_sheet([sheet_file(tmp_path, VARYING)])
    with create_store(tmp_path / "exam", loaded, people(24), seed="test") as store:
        for student in people(24):
            hand_in(store, student.id, right(store, student.id))
        yield store


def test_the_cover_the_breaks_and_a_formula_sheet_in_prose(tmp_path):
    source = sheet_file(
        tmp_path,
        "cover: No *calculators*.\ntime: 90\nformulas: Recall that $1 + 1 = 2$.\n"
        "questions: [halves, squares, {question: reasons, new_page: true}]",
    )
    batch(tmp_path, source, 1)
    cover, first, second, formulas = pages_of(tmp_path / "exam" / "students" / "001.pdf")
    assert "Time allowed: 90 minutes" in cover and "No calculators" in cover and "Student One" in cover
    assert "Marks 3 3 4" in cover and "Halves" not in cover
    assert "1. Halves" in first and "2. Squares" in first and "3. " in second
    assert "Recall that" in formulas and "Page 4 of 4" in formulas
    assert len(pages_of(tmp_path / "exam" / "private" / "solutions" / "001.pdf")) == 1
    run("sheet", source, "-o", tmp_path / "exam.html")
    page = (tmp_path / "exam.html").read_text("utf-8")
    assert "90 minutes" in page and "Recall that" in page and page.count('<div class="new-page">') == 3


@pytest.mark.parametrize("turned", [0, 90])
def test_a_pdf_formula_sheet_is_in_every_copy_and_is_kept(tmp_path, turned):
    source = sheet_file(tmp_path, "formulas: tables.pdf\nquestions: [squares]")
    formula_pdf(tmp_path / "bank" / "tables.pdf", turned)
    batch(tmp_path, source, 2)
    assert ["Useful identities" in page for page in pages_of(tmp_path / "exam" / "print.pdf")] == [
        False,
        True,
    ] * 2
    shutil.rmtree(tmp_path / "bank")
    run("add", tmp_path / "exam", "009", "Late Joiner")
    last = pages_of(tmp_path / "exam" / "students" / "009.pdf")[-1]
    assert "Useful identities" in last and "Page 2 of 2" in last


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("questions: [{one_of: [halves, reasons]}]", "halves has 3, bank/reasons has 4; add `marks`"),
        ("questions: [{one_of: [halves, squares]}, squares]", "already on this sheet"),
        ("questions: [{one_of: [halves], question: squares}]", "either `question` or `one_of`"),
        ("questions: [{one_of: [halves, squares], parts: a}]", "inside `one_of`"),
        ("questions: [squares]\nformulas: none.pdf", "there is no file"),
        ("questions: [squares]\nformulas: ../out.pdf", "cannot read outside"),
        ("questions: [squares]\nformulas: text.pdf", "is not a PDF"),
    ],
)
def test_a_faulty_sheet_file(tmp_path, text, message):
    source = sheet_file(tmp_path, text)
    (tmp_path / "bank" / "text.pdf").write_text("Not a PDF")
    with pytest.raises(UserError, match=message):
        load_sheet([source])


def test_alternatives_take_the_time_of_one(tmp_path):
    assert len(load_sheet([sheet_file(tmp_path, VARYING)], Filters(minutes=1)).items) == 2


def test_a_practice_sheet_chooses_and_shuffles_by_its_seed(tmp_path):
    source = sheet_file(tmp_path, VARYING)
    papers = [make_paper(load_sheet([source]), str(seed)) for seed in range(24)]
    assert len({tuple(variant.question for variant in paper.variants) for paper in papers}) == 4
    assert {paper.marks for paper in papers} == {10}
    path = tmp_path / "practice.pdf"
    run("sheet", source, "--fillable", "--seed", 5, "-o", path)
    key = json.loads(run("key", source, "--json", "--seed", 5))
    path.write_bytes(fill(path.read_bytes(), {entry["field"]: entry["answer"] for entry in key}))
    assert "Total: 6 of 10" in run("mark", path, "--questions", source)


def test_alternatives_are_dealt_evenly_and_everyone_has_their_own_numbers(exam):
    sheets = exam.sheets()
    assert {each.numbers for each in sheets} == {(1, 3), (3, 1), (2, 3), (3, 2)}
    assert Counter(min(each.numbers) for each in sheets) == {1: 12, 2: 12}
    assert len({each.variants[min(each.numbers) - 1] for each in sheets}) == 24
    assert {(grade.score, grade.maximum, grade.pending) for grade in grades(exam)} == {(6, 10, 0)}


def test_a_field_keeps_its_name_and_prints_its_place_on_the_copy(exam):
    fields = {(field.name, field.label) for each in exam.sheets() for field in exam.paper(each).fields}
    assert {label for name, label in fields if name == "2a_square"} == {"1a", "2a"}


def test_a_resit_has_the_same_questions_with_new_numbers(exam):
    for before, after in zip(exam.sheets(), issue_more(exam, people(24), "me"), strict=True):
        assert after.numbers == before.numbers
        assert after.variants[min(after.numbers) - 1] != before.variants[min(after.numbers) - 1]


def test_dropping_part_of_an_alternative_touches_only_those_who_had_it(exam):
    by_hand.drop(exam, "reasons", "me")
    by_hand.drop(exam, "1b", "me")
    assert exam.events()[-1].message == "Part 1(b) (Halves) dropped."
    assert {(min(g.sheet.numbers), g.score, g.maximum) for g in grades(exam)} == {(1, 2, 2), (2, 6, 6)}
    exported = export_grades(exam, "moodle", GradeOptions(out_of=100)).data.decode().splitlines()
    assert [row.rpartition(",")[2].strip('"') for row in exported[1:]] == ["100"] * 24
    notes = {each.numbers: feedback_document(exam, each).feedback.notes for each in exam.sheets()}
    assert [note.partition(" was")[0] for note in notes[3, 1]] == ["Question 1", "Part 2(b)"]
    assert [note.partition(" was")[0] for note in notes[2, 3]] == ["Question 2"]
    with pytest.raises(UserError, match="only one left"):
        by_hand.drop(exam, "squares", "me")


def test_dropping_from_an_alternative_tells_each_maximum(exam):
    assert "is now 6 to 10, depending on the sheet." in run("drop", exam.folder, "1b")
    assert "is still 6 to 10" in run("drop", exam.folder, "1b")


def test_a_moodle_quiz_draws_among_the_alternatives(exam):
    export = export_issued_quiz(exam)
    assert export.data.decode().count("/1 One of these/") == 2
    assert "6 of the 10 marks" in export.summary


def test_gradescope_marks_each_copys_own_questions_out_of_one_maximum(tmp_path):
    batch(tmp_path, sheet_file(tmp_path, VARYING), 2)
    with Store.open(tmp_path / "exam") as store:
        for what in ("reasons", "1b"):
            by_hand.drop(store, what, "me")
        export = export_autograder(store)
        assert "points to 6." in export.notes[0]
        for id in ("001", "002"):
            root = tmp_path / id
            ZipFile(BytesIO(export.data)).extract(autograder.SCHEME_FILE, root / "source")
            (root / "submission").mkdir()
            filled = fill((store.handouts / f"{id}.pdf").read_bytes(), right(store, id))
            (root / "submission" / "work.pdf").write_bytes(filled)
            (root / "submission_metadata.json").write_text(json.dumps({"users": [{"sid": id}]}))
            autograder.run(root)
            assert json.loads((root / "results" / "results.json").read_text("utf-8"))["score"] == 6


def test_a_whole_exam_from_printing_to_regrading(tmp_path):
    source, folder = sheet_file(tmp_path, VARYING), tmp_path / "exam"
    batch(tmp_path, source)
    run("mark", folder, folder / "private" / "answers.csv")
    assert {row["score"] for row in gradebook(folder).values()} == {"6"}
    (tmp_path / "in").mkdir()
    with Store.open(folder) as store:
        for student in people(8):
            own, path = sheet(store, student.id), folder / "students" / f"{student.id}.pdf"
            answers = right(store, student.id) | {"3a_why": "Because."}
            (tmp_path / "in" / path.name).write_bytes(fill(path.read_bytes(), answers))
            assert f"{own.numbers.index(3) + 1}. {store.titles()[3]}" in pages_of(path)[0]
    run("mark", folder, tmp_path / "in")
    assert {(row["score"], row["pending"]) for row in gradebook(folder).values()} == {("6", "4")}
    run("report", folder)
    assert "Squares" in (folder / "private" / "report.html").read_text("utf-8")
    run("feedback", folder)
    squares = tmp_path / "bank" / "squares.yaml"
    squares.write_text(squares.read_text("utf-8").replace("m^2", "m^3").replace("16", "64"), "utf-8")
    run("regrade", folder, "--yes")
    found = Counter((row["1_halves"], row["2_squares"], row["score"]) for row in gradebook(folder).values())
    assert found == {("6", "", "6"): 4, ("", "0", "0"): 4}


def test_a_script_is_typed_in_by_the_numbers_that_it_prints(tmp_path):
    batch(tmp_path, sheet_file(tmp_path, VARYING))
    folder, rows = tmp_path / "exam", []
    with Store.open(folder) as store:
        for each in store.sheets():
            typed = {field.label: field.answer.model for field in store.paper(each).fields}
            rows.append({"id": each.student.id, **typed})
        squares = next(each for each in store.sheets() if 2 in each.numbers)
    with closing(openpyxl.load_workbook(folder / "responses.xlsx")) as blank:
        headings = [cell.value for cell in blank.active[1]]
    assert headings[:3] == ["id", "name", "1a.1"] and "2a.1" in headings and "_" not in "".join(headings)
    run("mark", folder, write_csv(tmp_path / "typed.csv", rows))
    assert {row["score"] for row in gradebook(folder).values()} == {"6"}
    student, place = squares.student.id, squares.numbers.index(2) + 1
    run("retype", folder, student, f"{place}a", "1")
    assert gradebook(folder)[student]["score"] == "0"
    stray = write_csv(tmp_path / "stray.csv", [{"id": student, "1a_half": "3"}])
    assert "has no box 1a_half" in run("mark", folder, stray, code=1)
    assert "no box 1a_half" in run("override", folder, student, "1a_half", 1, "--note", "x", code=1)


def test_an_earlier_assignments_numbers_are_avoided(tmp_path):
    # The question has 97 variants.
    loaded = load_sheet([str(QUESTIONS / "squares.yaml")])
    drawn = []
    for name, earlier in (("first", []), ("second", [tmp_path / "first"])):
        with create_store(tmp_path / name, loaded, people(60), seed="test", avoid=earlier) as store:
            drawn.append({variant.givens.values["m"] for variant in store.pool(1).values()})
    assert len(drawn[0]) == 60 and len(drawn[1]) == 37 and drawn[0].isdisjoint(drawn[1])
    with Store.open(tmp_path / "second") as store:
        issue_more(store, people(3), "me")
        assert {variant.givens.values["m"] for variant in store.pool(1).values()} == drawn[1]
    avoiding = ["--avoid", tmp_path / "first", "--avoid", tmp_path / "second"]
    output = run(
        "batch", QUESTIONS / "squares.yaml", "--versions", 2, "-o", tmp_path / "x", *avoiding, code=1
    )
    assert "no variant that was not used before" in output


def test_bundled_questions_are_said_to_be_public(tmp_path):
    assert "public" in run("batch", "logistic/intercept-only-mle", "--versions", 1, "-o", tmp_path / "a")
    assert "public" not in run("batch", QUESTIONS / "squares.yaml", "--versions", 1, "-o", tmp_path / "b")
