"""A one-question assignment, out of 3, issued to the sample rosters."""

import csv
from io import StringIO

from click.testing import CliRunner

from problemgen.cli.main import main
from problemgen.course.issue.issuing import create_store
from problemgen.lms.reading.rosters import read_roster
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Document
from problemgen.render.pdf import pdf_bytes
from tests.lms.filling import fill
from tests.lms.samples import ROSTERS

QUESTION = """\
title: Halves
style: computation
minutes: 1
given: {n: 'integer(11, 99)'}
solve: {half: n / 2, quarter: half / 2}
text: Let $n = << n >>$.
parts:
  - ask: Halve it twice, and say why.
    answers:
      half: {}
      quarter: {valid: quarter > 0}
      why: {rubric: [Gives a reason.], model: Because.}
    solution: Divide.
examples:
  - {given: {n: 12}, expect: {half: 6}}
"""
ONE, TWO, THREE = "00123456", "20260002", "20260003"


def issue(folder, roster):
    (folder / "halves.yaml").write_text(QUESTION, "utf-8")
    (folder / "sheet.yaml").write_text("title: Sheet 1\nquestions: [halves.yaml]\n", "utf-8")
    students = read_roster(ROSTERS / roster).students
    return create_store(folder / "hw", load_sheet([str(folder / "sheet.yaml")]), students, 6, seed="1")


def models(store, student):
    return {field.name: field.answer.model for field in store.paper(store.attempts(student)[-1]).fields}


def filled(store, student, answers):
    sheet = store.attempts(student)[-1]
    return fill(pdf_bytes(Document(store.paper(sheet), identity=sheet.identity)), answers)


def run(*arguments, fails=False):
    result = CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


def rows(path, encoding="utf-8-sig", separator=","):
    return list(csv.reader(StringIO(path.read_text(encoding)), delimiter=separator))


def gradebook(folder, text):
    (folder.parent / "gradebook.csv").write_text(text, "utf-8")
    return "--gradebook", folder.parent / "gradebook.csv"
