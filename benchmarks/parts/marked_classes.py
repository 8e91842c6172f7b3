"""Marking a class's made-up answers, and what follows from the marks."""

import shutil
import sys

from benchmarks.handing_in import write_filled_pdfs
from benchmarks.markdown import cost_row, cost_table, row, table
from benchmarks.timing import run
from benchmarks.workbench import CLASS, FEW, LARGE_CLASS, SEMINAR, Job, Workbench

_FROM_PYTHON = """
import pathlib, problemgen as p
with p.Store.open(pathlib.Path("unmarked")) as store:
    p.mark_files(store, [pathlib.Path("unmarked.csv")])
"""


def judge(bench: Workbench) -> None:
    figures = bench.marker
    wrong, right = f"Wrong ones accepted, of {figures.wrong}", f"Right ones refused, of {figures.right}"
    table("", "Answers a second", wrong, right)
    for name, score in (("problemgen", figures.problemgen), ("Math-Verify", figures.math_verify)):
        row(name, f"{score.answers_per_second:,.0f}", score.wrong_accepted, score.right_refused)
    print(f"\nThat is {figures.speedup:.0f} times as fast, against a target of 40.")


def marking(bench: Workbench) -> None:
    seminar = bench.folder / bench.issued(Job("logistic", SEMINAR)).name
    _heading()
    for job in (Job("logistic", FEW), Job("logistic", CLASS), Job("tables", SEMINAR)):
        _mark(bench, job)
    shutil.copytree(seminar, bench.folder / "unmarked")
    answers = bench.answers("unmarked")
    cost = run([sys.executable, "-c", _FROM_PYTHON], bench.folder)
    cost_row(f"`logistic`, {SEMINAR} students, from Python", cost, f"{answers:,}", "")
    shared = Job("logistic", CLASS, "--variants 30")
    name = bench.issued(shared).name
    write_filled_pdfs(bench.folder / name, bench.folder / "filled.zip")
    cost_row(f"{shared}, as a zip of PDFs", bench.run(f"mark {name} filled.zip"), "", "")


def results(bench: Workbench) -> None:
    cost_table("Work")
    for students in (FEW, CLASS):
        name = bench.marked(Job("logistic", students)).name
        for command, arguments in (
            ("report", name),
            ("review -o", f"{name}.xlsx {name}"),
            ("regrade --yes", name),
            ("export --to moodle", f"{name} --out-of 100 --provisional"),
            ("feedback", name),
        ):
            cost_row(f"`{command}`, {students} students", bench.run(f"{command} {arguments}"))


def large(bench: Workbench) -> None:
    job = Job("logistic", LARGE_CLASS)
    _heading()
    _mark(bench, job)
    cost_row("`report` on them", bench.run(f"report {bench.marked(job).name}"), "", "")


def _heading() -> None:
    cost_table("`mark`", "Answers", "Times Math-Verify's speed")


def _mark(bench: Workbench, job: Job) -> None:
    done = bench.marked(job)
    speed = done.answers / bench.marker.math_verify.answers_per_second / done.cost.wall
    cost_row(str(job), done.cost, f"{done.answers:,}", f"{speed:.1f}")
