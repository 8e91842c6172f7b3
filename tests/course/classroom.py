"""A small assignment, out of 10: 1a_half (1), 1b_quarter (2), 2a_square (3) and the prose 3a_why (4)."""

import csv
import shutil
from pathlib import Path

from click.testing import CliRunner

from problemgen.cli.main import main
from problemgen.course.by_hand import grouped
from problemgen.course.grading.marks import marks_of, pending_marks
from problemgen.course.handin.submissions import append
from problemgen.course.issue.issuing import create_store
from problemgen.course.store.database import now
from problemgen.lms.exchange import Student, Submission
from problemgen.questions.sources import load_sheet

QUESTIONS = Path(__file__).parent / "questions"
NAMES = ["One", "Two", "Three", "Four", "Five", "Six"]


def people(count):
    """Ids 001, 002…, with an email and a Canvas id each."""
    return [
        Student(
            f"{n:03}",
            f"Student {NAMES[n - 1] if n <= len(NAMES) else n}",
            {"number": f"{n:03}", "email": f"s{n}@example.edu", "canvas": f"{50100 + n}"},
        )
        for n in range(1, count + 1)
    ]


def make_class(folder, students=4, **options):
    """A store in folder/week1, without PDFs, from a copy of the questions in folder/bank."""
    bank = shutil.copytree(QUESTIONS, folder / "bank")
    students = people(students) if isinstance(students, int) else students
    return create_store(folder / "week1", load_sheet([str(bank)]), students, seed="test", **options)


def sheet(store, student):
    return store.attempts(student)[-1]


def right(store, student):
    """Every machine mark, and no prose."""
    fields = store.paper(sheet(store, student)).fields
    return {field.name: "" if field.answer.by_hand else field.answer.model for field in fields}


def hand_in(store, student, answers, **details):
    return append(store, sheet(store, student), Submission("a test", answers, **details))


def marks(store, student):
    return marks_of(store, sheet(store, student).id)


def pending_groups(store, field=None):
    return grouped(store, pending_marks(store, field))


def scores(store, student):
    return [mark.score for mark in marks(store, student).values()]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(heading for row in rows for heading in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def gradebook(folder):
    return {row["id"]: row for row in read_csv(folder / "private" / "grades.csv")}


def run(*arguments, code=0, typed=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def save_answers(store, sheet, answers, source):
    """As the web pages do: at this moment, from a page that has every box."""
    skipped = tuple(field for field in store.boxes if field not in answers)
    with store.writing():
        return append(store, sheet, Submission(source, answers, time=now(), skipped=skipped), route="typed")
