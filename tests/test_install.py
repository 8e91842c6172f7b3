"""A wheel built here works in a clean environment outside the checkout."""

import csv
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_prints_issues_and_marks(tmp_path):
    def run(*command):
        # An ASCII locale shows up any file that is read or written without a stated encoding.
        environment = os.environ | {
            "PYTHONPATH": "",
            "LC_ALL": "C",
            "PYTHONUTF8": "0",
            "PYTHONCOERCECLOCALE": "0",
        }
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace")

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    venv.create(tmp_path / "clean", with_pip=True)
    programs = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    (wheel,) = tmp_path.glob("*.whl")
    run(programs / "python", "-m", "pip", "install", "--constraint", ROOT / "constraints.txt", wheel)
    problemgen = programs / "problemgen"

    home = Path(
        run(programs / "python", "-c", "import problemgen; print(problemgen.__file__)").strip()
    ).parent
    assert home.is_relative_to(tmp_path) and (home / "py.typed").is_file()
    assert wheel.name.split("-")[1] in run(problemgen, "--version")
    assert "glm/gamma-edf" in run(problemgen, "list")

    run(problemgen, "sheet", "logistic/hour", "-o", "sheet.pdf")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    roster = ROOT / "examples" / "class" / "roster.csv"
    run(problemgen, "batch", "logistic/odds-ladder", "--machine-only", "--roster", roster, "-o", "week")
    run(problemgen, "mark", "week", "week/private/answers.csv")
    with (tmp_path / "week" / "private" / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = list(csv.DictReader(file))
    assert [row["score"] for row in grades] == [row["max"] for row in grades] and len(grades) == 6
    assert "Zoë Two" in run(problemgen, "grades", "week")
    for command in (
        ["feedback", "week"],
        ["new", "mine"],
        ["check", "mine.yaml"],
        ["show", "week", "20260005"],
    ):
        run(problemgen, *command)
