"""Times every feature beside its rival, in one run, with new seeds and nothing cached on disk."""

import os
import platform
import secrets
import sys
import tempfile
from pathlib import Path
from statistics import mean, median_low

from benchmarks import marking, scanning, serving
from benchmarks.handing_in import write_answers, write_filled_pdfs, write_roster
from benchmarks.latex_baseline import pdflatex
from benchmarks.timing import Cost, problemgen, run
from problemgen.course.store.assignment import Store
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet

CLASS, LARGE_CLASS = 300, 3_000
# pdflatex is timed on this many students' papers, and the time scaled to the class.
LATEX_SAMPLE = 15
REPEATS = 5
# Speed was tuned on `logistic` only.
UNTUNED_BANK = "tables"

_PYTHON_CLASS = """
import pathlib, problemgen as p
p.issue(p.load_sheet(["logistic"]), p.read_roster(pathlib.Path("class.csv")).students, pathlib.Path("python"))
"""
_PYTHON_MARK = """
import pathlib, problemgen as p
with p.Store.open(pathlib.Path("python")) as store:
    p.mark_files(store, [pathlib.Path("python.csv")])
"""


def show(work: str, cost: Cost, comparison: str = "") -> Cost:
    print(f"| {work} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:.0f} | {comparison} |", flush=True)
    return cost


def latex_pass(source: str, folder: Path, solutions: bool = False) -> float:
    paper = make_paper(load_sheet([source]), secrets.token_hex(4))
    return median_low(pdflatex(paper, solutions, folder) for _ in range(REPEATS)).wall


def latex_class(folder: Path, assignment: str) -> float:
    with Store.open(folder / assignment) as store:
        sheets = store.sheets()
        papers = [store.paper(sheet) for sheet in sheets[:LATEX_SAMPLE]]
    passes = (sum(pdflatex(paper, solutions, folder).wall for solutions in (False, True)) for paper in papers)
    return mean(passes) * len(sheets)


def single_commands(folder: Path) -> None:
    one_pass = latex_pass("logistic", folder)
    print(f"| one pdflatex pass of a `logistic` sheet | {one_pass:.2f} | | | |")
    commands = [
        ("--help", one_pass, "under 1"),
        ("list", one_pass, "under 3"),
        ("list logistic", one_pass, "under 3"),
        ("judge 2*ln(3) ln(9)", one_pass, ""),
        ("key logistic", one_pass, ""),
        ("sheet logistic", one_pass, "under 10"),
        ("sheet logistic/roc-auc", latex_pass("logistic/roc-auc", folder), ""),
        ("sheet logistic --solutions", one_pass + latex_pass("logistic", folder, True), ""),
        ("sheet logistic --reveal -o reveal.html", latex_pass("logistic", folder, True), ""),
        (f"sheet {UNTUNED_BANK}", latex_pass(UNTUNED_BANK, folder), ""),
    ]
    for command, rival, target in commands:
        cost = problemgen(command, folder, REPEATS)
        show(
            f"`{command}`",
            cost,
            f"{cost.wall / rival:.1f} × pdflatex's time" + (target and f" (target: {target})"),
        )
    for command in (
        "check logistic/roc-auc",
        "check logistic",
        "export logistic --to moodle-xml -o quiz.xml",
    ):
        show(f"`{command}`", problemgen(command, folder))


def batch(folder: Path, name: str, source: str, roster: str, what: str, options: str = "") -> Cost:
    cost = problemgen(f"batch {source} --roster {roster} -o {name} {options}", folder)
    largest = max(path.stat().st_size for path in (folder / name / "students").iterdir())
    gain = latex_class(folder, name) / cost.wall
    return show(f"`batch {source}`, {what}", cost, f"{gain:.1f} × pdflatex's speed; {largest / 1000:.0f} kB")


def mark(folder: Path, name: str, what: str, rival_rate: float) -> None:
    count = write_answers(folder / name, folder / f"{name}.csv", secrets.randbits(32))
    cost = problemgen(f"mark {name} {name}.csv", folder)
    show(
        f"`mark`, {what}, {count:,} answers",
        cost,
        f"{count / rival_rate / cost.wall:.1f} × Math-Verify's speed",
    )


def classes(folder: Path, rival_rate: float) -> None:
    for name, size in (("few", 6), ("class", CLASS), ("large", LARGE_CLASS)):
        write_roster(folder / f"{name}.csv", size)
    batch(folder, "tiny", "logistic", "few.csv", "6 students")
    usual = batch(folder, "usual", "logistic", "class.csv", f"{CLASS} students")
    batch(
        folder,
        "shared",
        "logistic",
        "class.csv",
        f"{CLASS} students, `--variants 30`",
        "--variants 30",
    )
    batch(folder, "untuned", UNTUNED_BANK, "class.csv", f"{CLASS} students")
    batch(folder, "huge", "logistic", "large.csv", f"{LARGE_CLASS:,} students")
    show(f"Python `issue`, {CLASS} students", run([sys.executable, "-c", _PYTHON_CLASS], folder))
    mark(folder, "tiny", "6 students", rival_rate)
    mark(folder, "usual", f"{CLASS} students", rival_rate)
    mark(folder, "untuned", f"{CLASS} students of `{UNTUNED_BANK}`", rival_rate)
    mark(folder, "huge", f"{LARGE_CLASS:,} students", rival_rate)
    write_answers(folder / "python", folder / "python.csv")
    show(f"Python `mark_files`, {CLASS} students", run([sys.executable, "-c", _PYTHON_MARK], folder))
    write_filled_pdfs(folder / "shared", folder / "filled.zip")
    show(f"`mark`, a zip of {CLASS} students' PDFs", problemgen("mark shared filled.zip", folder))
    cost = problemgen("feedback usual", folder)
    show(f"`feedback`, {CLASS} students", cost, f"{cost.wall / usual.wall:.1f} × the batch (target: under 3)")
    for command in ("report usual", "regrade usual --yes", "review usual -o pending.xlsx", "report huge"):
        size = LARGE_CLASS if "huge" in command else CLASS
        show(f"`{command.split()[0]}`, {size:,} students", problemgen(command, folder))
    show(
        f"`export --to moodle`, {CLASS} students",
        problemgen("export usual --to moodle --out-of 100 --provisional", folder),
    )


def main() -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    figures = marking.measure()
    print(marking.describe(figures), end="\n\n")
    print("| work | wall, s | CPU, s | peak, MB | comparison |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        single_commands(Path(scratch))
        classes(Path(scratch), figures.math_verify.answers_per_second)
    print()
    serving.main()
    print()
    scanning.report(scanning.samples_path())


if __name__ == "__main__":
    main()
