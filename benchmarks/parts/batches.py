"""Every student's sheet and solutions, and print.pdf."""

import sys
from statistics import mean

from benchmarks.latex_baseline import R_EXAMS_IN_BATCH, pdflatex
from benchmarks.markdown import cost_row, cost_table
from benchmarks.timing import run
from benchmarks.workbench import CLASS, FEW, LARGE_CLASS, SEMINAR, Job, Workbench
from problemgen.course.store.assignment import Store

# pdflatex is timed on this many students' papers, and the time scaled to the class.
LATEX_SAMPLE = 6

_FROM_PYTHON = """
import pathlib, sys, problemgen as p
students = p.read_roster(pathlib.Path(sys.argv[1])).students
p.issue(p.load_sheet(["logistic"]), students, pathlib.Path("from-python"))
"""


def usual(bench: Workbench) -> None:
    _heading()
    _batch(bench, Job("logistic", FEW))
    _batch(bench, Job("logistic", SEMINAR), "4")
    _batch(bench, Job("logistic", CLASS), "8")
    _batch(bench, Job("logistic", CLASS, "--variants 30"))
    _batch(bench, Job("tables", SEMINAR))
    cost = run([sys.executable, "-c", _FROM_PYTHON, bench.roster(SEMINAR)], bench.folder)
    cost_row(f"`logistic`, {SEMINAR} students, from Python", cost, f"{cost.wall / SEMINAR:.3f}", "", "", "")


def large(bench: Workbench) -> None:
    _heading()
    _batch(bench, Job("logistic", LARGE_CLASS), f"as for {CLASS}, under 1 GB")


def _heading() -> None:
    cost_table("`batch`", "A student, s", "Largest PDF, kB", "Times R/exams' speed", "Target")


def _batch(bench: Workbench, job: Job, target: str = "") -> None:
    done = bench.issued(job)
    largest = max(path.stat().st_size for path in (bench.folder / done.name / "students").glob("*.pdf"))
    each = done.cost.wall / job.students
    speed = R_EXAMS_IN_BATCH * _latex_for_a_student(bench, done.name) / each
    cost_row(str(job), done.cost, f"{each:.3f}", f"{largest / 1000:.0f}", f"{speed:.1f}", target)


def _latex_for_a_student(bench: Workbench, name: str) -> float:
    with Store.open(bench.folder / name) as store:
        papers = [store.paper(sheet) for sheet in store.sheets()[:LATEX_SAMPLE]]
    return mean(
        sum(pdflatex(paper, solutions, bench.folder).wall for solutions in (False, True)) for paper in papers
    )
