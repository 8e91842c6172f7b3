"""Commands that need no class: each is mostly start-up, or one bank's worth of drawing."""

import secrets
from statistics import median_low

from benchmarks.latex_baseline import R_EXAMS_COLD, pdflatex
from benchmarks.markdown import cost_row, cost_table
from benchmarks.workbench import Workbench
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet

REPEATS = 5


def _latex_pass(bench: Workbench, source: str, solutions: bool = False) -> float:
    paper = make_paper(load_sheet([source]), secrets.token_hex(4))
    return median_low(pdflatex(paper, solutions, bench.folder) for _ in range(REPEATS)).wall


def sheets(bench: Workbench) -> None:
    one_pass, with_solutions = _latex_pass(bench, "logistic"), _latex_pass(bench, "logistic", True)
    print(f"\nOne pdflatex pass of a `logistic` sheet takes {one_pass:.2f} s.")
    cost_table("Command", "pdflatex passes", "Target")
    for command, target in (
        ("--help", "under 1"),
        ("list", "under 3"),
        ("judge 2*ln(3) ln(9)", ""),
        ("key logistic", ""),
    ):
        cost = bench.run(command, REPEATS)
        cost_row(f"`{command}`", cost, f"{cost.wall / one_pass:.1f}", target)
    cost_table("Command", "pdflatex passes", "Times R/exams' speed", "Target")
    for command, rival, target in (
        ("sheet logistic", one_pass, "0.7"),
        ("sheet tables", _latex_pass(bench, "tables"), ""),
        ("sheet logistic/roc-auc", _latex_pass(bench, "logistic/roc-auc"), ""),
        ("sheet logistic --solutions", one_pass + with_solutions, ""),
        ("sheet logistic --reveal -o reveal.html", with_solutions, ""),
    ):
        cost = bench.run(command, REPEATS)
        passes = cost.wall / rival
        # The factor holds for one PDF from a cold start.
        speed = "" if "--" in command else f"{R_EXAMS_COLD / passes:.2f}"
        cost_row(f"`{command}`", cost, f"{passes:.1f}", speed, target)


def authoring(bench: Workbench) -> None:
    cost_table("Command")
    for command in (
        "check logistic/roc-auc",
        "check logistic",
        "export logistic/roc-auc --to moodle-xml",
        "export logistic --to moodle-xml",
    ):
        cost_row(f"`{command}`", bench.run(command))
