"""What would print badly, for an author to mend."""

import re

from problemgen.questions.variant import Figure
from problemgen.render.pictures.breaking import pieces
from problemgen.render.pictures.formula import FormulaError
from problemgen.render.pictures.picture import EM
from problemgen.render.pictures.plotting import label, labels_collide
from problemgen.render.prose import Formula, paragraphs, runs
from problemgen.render.templating import LINE

_CODE = re.compile(r"(`+).+?\1", re.DOTALL)
_FAULTS = (
    (
        re.compile(r"(?<!\\)\$(?!\d)"),
        r"A $ has no partner. Close the formula, or write \$ for a dollar sign.",
    ),
    (
        re.compile(r"!\[[^\]]*\]\("),
        "Markdown's images are not printed. Add a `figure` with `image` and `describe`.",
    ),
    (re.compile(r"\\[a-zA-Z]{2,}"), "LaTeX outside $…$ is printed as it stands. Put it in a formula."),
)


def prose_problems(text: str) -> list[str]:
    """One sentence for each formula that cannot be typeset or fit the line, and each likely slip."""
    problems = []
    formulas = []
    for run in runs(text):
        if isinstance(run, Formula):
            formulas.append(run)
            problems += _formula_problems(run)
        else:
            problems += [message for fault, message in _FAULTS if fault.search(without_code(run))]
    if "|" in text and _printed_formulas(text) < len(formulas):
        problems.append("A table row has more cells than the table has headings, so some are not printed.")
    return list(dict.fromkeys(problems))


def without_code(text: str) -> str:
    return _CODE.sub("", text)


def figure_labels(figure: Figure) -> list[str]:
    labels = [text for axis in (figure.x, figure.y) for text in (axis.label, *(t for _, t in axis.ticks))]
    return labels + [text for trace in figure.traces for text in (trace.legend, *trace.labels)]


def figure_problems(figure: Figure) -> list[str]:
    problems = prose_problems(figure.caption)
    for text in figure_labels(figure):
        try:
            label(text)
        except FormulaError as error:
            problems.append(str(error))
    if not problems and any(trace.shape == "bars" for trace in figure.traces) and labels_collide(figure):
        problems.append(
            "The labels along the x axis overlap. Give the figure more `width`, or `horizontal: true`."
        )
    return list(dict.fromkeys(problems))


def _formula_problems(formula: Formula) -> list[str]:
    try:
        widest = max(piece.width for piece in pieces(*formula)) / EM
    except FormulaError as error:
        return [str(error)]
    if widest <= LINE[False]:
        return []
    return [
        f"The formula ${formula.tex[:60]}…$ cannot be broken to fit the line, and would be shrunk to "
        f"{LINE[False] / widest:.0%}. Split it, or give it more rows."
    ]


def _printed_formulas(text: str) -> int:
    return "".join(paragraphs(text, lambda *_: "<formula>")).count("<formula>")
