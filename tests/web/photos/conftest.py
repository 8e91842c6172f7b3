import shutil

import pytest

from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.course.issue.batch import issue
from problemgen.questions.sources import load_sheet
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from tests.course.classroom import QUESTIONS, people

SKETCH = """
title: Doubling
style: sketch
minutes: 2
given:
  a: integer(2, 60)
text: Let $y = << a >>x$.
parts:
  - ask: Does it rise?
    answers:
      trend:
        options: {rises: It rises., falls: It falls.}
        value: rises if a > 0 else falls
    solution: Its slope is positive.
  - ask: Sketch it.
    answers:
      graph:
        on_paper: true
        marks: 2
        rubric:
          - {point: A straight line., marks: 2}
    solution: It is a line through the origin.
examples:
  - given: {a: 2}
    expect: {trend: rises}
"""


@pytest.fixture(scope="package")
def issued(tmp_path_factory):
    """Printed sheets that all have the same variants, and end with 4a_trend and the drawing 4b_graph."""
    folder = tmp_path_factory.mktemp("photos")
    bank = shutil.copytree(QUESTIONS, folder / "bank")
    (bank / "doubling.yaml").write_text(SKETCH, "utf-8")
    (bank / "week.yaml").write_text("questions: [halves, squares, reasons, doubling]", "utf-8")
    issue(load_sheet([str(bank / "week.yaml")]), people(2), folder / "week1", seed="test", variants=1)
    return folder / "week1"


@pytest.fixture(scope="package")
def model_folder(tmp_path_factory):
    return make_model_folder(tmp_path_factory.mktemp("model"))


@pytest.fixture(autouse=True)
def _with_model(model_folder, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(model_folder))
