"""The same text as a paper, set by one bare pass of pdflatex.

Figures, answer boxes and form fields are left out, which favours pdflatex.
"""

import re
from pathlib import Path

from benchmarks.timing import Cost, run
from problemgen.questions.paper import Paper
from problemgen.questions.variant import Answer
from problemgen.render.prose import runs

# How many times as long R/exams was measured to take: for each student of a batch, and for one cold sheet.
R_EXAMS_IN_BATCH, R_EXAMS_COLD = 2.9, 4.6

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb}\usepackage[margin=2cm]{geometry}
\setlength\parindent{0pt}\setlength\parskip{4pt}
\begin{document}
"""
_TABLE = re.compile(r"(?:^\|.*\|$\n?)+", re.M)


def _text(prose: str) -> str:
    def words(run: str) -> str:
        return re.sub(
            r"[%&#_]", r"\\\g<0>", re.sub(r"[*`^\\{}]", "", run.encode("ascii", "replace").decode())
        )

    def tabular(table: re.Match[str]) -> str:
        header, rule, *rows = (line.strip("|").replace("|", "&") for line in table[0].splitlines())
        body = r"\\".join([header, *rows])
        return rf"\begin{{tabular}}{{{'c' * (rule.count('&') + 1)}}}{body}\end{{tabular}}" + "\n"

    pieces = (
        words(run) if isinstance(run, str) else rf"\[{run.tex}\]" if run.display else f"${run.tex}$"
        for run in runs(prose)
    )
    return _TABLE.sub(tabular, "".join(pieces))


def _answer(answer: Answer, solutions: bool) -> list[str]:
    asked = [answer.ask, *answer.options, f"{answer.label} {answer.shown if solutions else answer.hint}"]
    return [_text(prose) for prose in asked]


def source(paper: Paper, solutions: bool) -> str:
    paragraphs = []
    for variant in paper.variants:
        paragraphs += [rf"\section{{{_text(variant.title)}}}", _text(variant.text)]
        for part in variant.parts:
            paragraphs.append(f"({part.letter}) {_text(part.ask)}")
            paragraphs += [line for answer in part.answers for line in _answer(answer, solutions)]
            paragraphs += [_text(part.solution)] if solutions else []
    return _PREAMBLE + "\n\n".join(paragraphs) + "\n\\end{document}\n"


def pdflatex(paper: Paper, solutions: bool, folder: Path) -> Cost:
    (folder / "baseline.tex").write_text(source(paper, solutions), encoding="utf-8")
    return run(
        ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "baseline.tex"], folder, watch_memory=False
    )
