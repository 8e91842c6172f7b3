"""Data sets, model fits, exams with pools, other languages and a term's total. None was tuned to."""

import json
import re
from pathlib import Path

from benchmarks.classes import sample_students
from benchmarks.markdown import cost_row, cost_table
from benchmarks.workbench import CLASS, FEW, SEMINAR, Job, Workbench
from problemgen.bundled import BANKS
from problemgen.course.handin.intake import mark_files
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sources import load_sheet

_LAB = "foundations/logistic-lab"
_FITS = "foundations/simple-regression foundations/anova-table"
_POOLS = (
    ("stratified/marginal-vs-conditional", "stratified/mantel-haenszel"),
    ("loglinear/independence-parameters", "loglinear/aic-bic-nonnested"),
    ("loglinear/three-way-fitted-values", "loglinear/loglinear-lrt"),
)
# Its choices are quick to mark, and a total costs the same whatever earned the marks.
_WEEKLY = "loglinear/generators-to-independence"


def batches_and_marking(bench: Workbench) -> None:
    _write_sources(bench.folder)
    cost_table("Work")
    for what, source, options, sizes in (
        ("A lab with its own data set", _LAB, "", (FEW, CLASS)),
        ("The same with 10,000 rows", "large-lab.yaml", "", (SEMINAR,)),
        ("A regression and an analysis of variance", _FITS, "", (FEW, CLASS)),
        ("A shuffled exam with three pools", "exam.yaml", "", (FEW, CLASS)),
        ("That exam in German", "exam.yaml", "--language de", (FEW, CLASS)),
    ):
        for students in sizes:
            job = Job(source, students, options)
            cost_row(f"{what}: `batch`, {students} students", bench.issued(job).cost)
            cost_row(f"and `mark`, {bench.marked(job).answers:,} answers", bench.marked(job).cost)


def _write_sources(folder: Path) -> None:
    lab = (BANKS / f"{_LAB}.yaml").read_text("utf-8")
    large, changed = re.subn(r"(?m)^  rows: .*", "  rows: 10000", lab)
    if changed != 1:
        raise SystemExit(f"{_LAB} no longer says how many rows it has, so it cannot be enlarged.")
    (folder / "large-lab.yaml").write_text(large, "utf-8")
    pools = [{"one_of": pool, "marks": 12} for pool in _POOLS]
    exam = {"time": 60, "cover": True, "shuffle": True, "questions": pools}
    (folder / "exam.yaml").write_text(json.dumps(exam), "utf-8")


def term(bench: Workbench) -> None:
    cost_table("`grades`")
    for weeks, students in ((2, FEW), (10, CLASS)):
        names = " ".join(_marked_week(bench, week, students) for week in range(weeks))
        cost = bench.run(f"grades {names} --best {weeks - 1} --zero-missing -o term{students}.xlsx")
        cost_row(f"A term of {weeks} assignments and {students} students", cost)


def _marked_week(bench: Workbench, week: int, students: int) -> str:
    """Nothing is printed, and the variants are few, since a total reads neither."""
    name = f"week{week}-of-{students}"
    with create_store(bench.folder / name, load_sheet([_WEEKLY]), sample_students(students), 5) as store:
        bench.answers(name)
        mark_files(store, [bench.folder / f"{name}.csv"])
    return name
