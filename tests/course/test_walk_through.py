"""Runs the commands in docs/homework.md, playing the students and the assistant in between."""

import re
import shlex
from pathlib import Path

import openpyxl

from benchmarks.classes import class_answers
from problemgen.course.store.assignment import Store
from tests.course.classroom import gradebook, run
from tests.lms.filling import fill
from tests.lms.samples import zipped

PAGE = (Path(__file__).parents[2] / "docs" / "homework.md").read_text("utf-8")
WEEK = Path("week1")


def students_hand_in():
    with Store.open(WEEK) as store:
        answers = class_answers(store, absent=0)
        prose = next(box.field for box in store.boxes.values() if box.by_hand)
    del answers["20270004"]
    files = {
        f"{id}.pdf": fill((WEEK / "students" / f"{id}.pdf").read_bytes(), given | {prose: f"So says {id}."})
        for id, given in answers.items()
    }
    Path("submissions.zip").write_bytes(zipped(files))


def assistant_marks():
    workbook = openpyxl.load_workbook("pending.xlsx")
    header, *rows = workbook.active.rows
    for row in rows:
        row[[cell.value for cell in header].index("mark")].value = 0.5
    workbook.save("pending.xlsx")


def test_one_homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(re.search(r"```csv\n(.*?)```", PAGE, re.S)[1], "utf-8")
    lines = re.findall(r"^\$ (.*)", PAGE.replace("\\\n", ""), re.M)
    beforehand = {"mark": students_hand_in, "import-marks": assistant_marks}
    for program, command, *arguments in map(shlex.split, lines):
        assert program == "problemgen"
        beforehand.get(command, lambda: None)()
        run(command, *arguments, typed="+\nquit\n")

    grades = gradebook(WEEK)
    assert [row["pending"] for row in grades.values()] == ["0", "0", "0", ""]
    assert all(0 < float(row["score"]) <= float(row["max"]) for row in grades.values() if row["pending"])
    assert {"20270001.pdf", "20270003.pdf"} <= {
        path.name for path in (WEEK / "private" / "feedback").iterdir()
    }
    assert (WEEK / "private" / "report.html").is_file()
