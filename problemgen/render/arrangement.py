"""Decisions about answer boxes and options that templates ask for. None depends on a secret value."""

from collections.abc import Iterable, Sequence

from problemgen.questions.paper import Field, Paper
from problemgen.questions.variant import Answer, Figure, Part, Variant
from problemgen.render.figure import draw
from problemgen.render.formula import FormulaError, typeset
from problemgen.render.picture import EM
from problemgen.render.prose import Formula, runs

# In ems: the mean width of a letter, and the least box that each kind needs.
_LETTER = 0.47
_BOX = {"exact": 7, "number": 6, "choice": 5, "interval": 11, "order": 11, "expression": 14}
_OTHER_BOX = 13
_SHORT_OPTION = 15


def width_of(text: str) -> float:
    """Roughly how many ems a line of prose takes."""
    try:
        return sum(
            typeset(*run).width / EM if isinstance(run, Formula) else len(run) * _LETTER for run in runs(text)
        )
    except FormulaError:
        return len(text) * _LETTER


def spoken(text: str) -> str:
    """A line of prose as a screen reader should say it."""
    try:
        return "".join(typeset(*run).speech if isinstance(run, Formula) else run for run in runs(text))
    except FormulaError:
        return text


def field_names(number: int, variant: Variant, part: Part) -> tuple[tuple[str, str], ...]:
    """Each answer's name, with its field's."""
    return tuple((answer.name, Field(number, variant, part, answer).name) for answer in part.answers)


def has_boxes(paper: Paper) -> bool:
    return any(not answer.key.on_paper for variant in paper.variants for answer in variant.answers)


def is_multiline(answer: Answer) -> bool:
    return answer.key.kind in ("text", "steps")


def lines_for(answer: Answer) -> int:
    """How tall a multi-line box is."""
    return min(8, round((3 if answer.key.kind == "steps" else 1) + 1.2 * max(answer.marks, 1)))


def answer_groups(answers: Iterable[Answer]) -> list[list[Answer]]:
    """Runs of answers whose boxes may share rows. Only the first of a run has wording of its own."""
    groups: list[list[Answer]] = []
    for answer in answers:
        if not groups or answer.ask or answer.options or is_multiline(answer) or is_multiline(groups[-1][0]):
            groups.append([])
        groups[-1].append(answer)
    return groups


def boxes_per_row(answers: Sequence[Answer], line: float) -> int:
    """As many equal columns as a line of that many ems holds, with no lone box on the last row."""
    widest = max(width_of(answer.label) + 1.5 + _BOX.get(answer.key.kind, _OTHER_BOX) for answer in answers)
    columns = max(1, min(3, int(line // widest)))
    if any(width_of(answer.hint) > 18 for answer in answers) or len(answers) in (1, 2, 4):
        return min(columns, 2)
    return columns


def label_fits_beside(answer: Answer, line: float) -> bool:
    return not is_multiline(answer) and width_of(answer.label) < line * 0.55


def options_are_short(answer: Answer) -> bool:
    return answer.key.kind == "choice" and max(map(width_of, answer.options)) <= _SHORT_OPTION


def connective(answer: Answer) -> str:
    """What stands between a label and its value: "$x$ = 2", but "Decision: reject"."""
    label = answer.label.strip()
    if not label or label.rstrip("$ {}").endswith(("=", ":", "?", "<", ">", r"\approx", r"\in")):
        return ""
    is_symbol = label.startswith("$") and label.endswith("$") and label.count("$") == 2
    is_value = answer.key.kind in ("exact", "number", "expression", "matrix")
    return " =" if is_value and (is_symbol or label.isupper()) else ":"


def working_lines(variant: Variant, part: Part) -> int:
    """Blank lines for a part's working: three for each minute that its share of the marks should take."""
    minutes = variant.minutes * (part.marks / variant.marks if variant.marks else 1 / len(variant.parts))
    return max(3, min(16, round(3 * minutes)))


def figure_rows(figures: Iterable[Figure], line: float) -> list[list[Figure]]:
    """Figures side by side, in rows that fit the line when shrunk by at most an eighth."""
    rows: list[list[Figure]] = []
    for figure in figures:
        if rows and sum(figure_width(other) + 1 for other in (*rows[-1], figure)) * 7 / 8 <= line:
            rows[-1].append(figure)
        else:
            rows.append([figure])
    return rows


def figure_width(figure: Figure) -> float:
    return draw(figure).width / EM
