"""Decisions that templates ask for. The size and place of a box never depend on a secret value."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from problemgen.questions.paper import Field, Paper
from problemgen.questions.variant import Answer, Figure, Part, Variant
from problemgen.render.pictures.formula import FormulaError, typeset
from problemgen.render.pictures.picture import EM
from problemgen.render.pictures.plotting import draw
from problemgen.render.prose import Formula, runs
from problemgen.support.translation import gettext

# In ems: the mean width of a letter, and the room for a box's number.
_LETTER, _NUMBER = 0.47, 2.4
# The type size of a box's hint.
_HINT = 0.82
_NARROWEST_CELL, _WIDEST_CELL = 6.5, 9
# Units are short and full of wide letters, such as m and W.
_UNIT_LETTER = 0.6
# Boxes stand on a grid of columns, so that their edges line up. The gutter is a share of the line.
_COLUMNS, _GUTTER = 4, 0.028
# Handwriting is this much wider than type.
_PEN = 1.2
# In millimetres: a box that holds a stacked fraction, a line of handwriting, and the tallest box.
_BOX_HEIGHT, _WRITTEN_LINE, _TALLEST_BOX = 12, 8, 96
_MATRIX_LINES = 4
# As many as can be written in half a line.
_FEW_ENTRIES = 3
# In ems, for an option's tick box, its letter and the gap after it.
_OPTION_ROOM = 4.4
_STANDS_ALONE = re.compile(r"\$\$|\n\s*(\n|[|*-])")


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """Roughly how many ems a line of prose takes."""
    try:
        return sum(
            typeset(*run).width / EM if isinstance(run, Formula) else len(run) * _LETTER for run in runs(text)
        )
    except FormulaError:
        return len(text) * _LETTER


@lru_cache(maxsize=4096)
def spoken(text: str) -> str:
    """A line of prose as a screen reader should say it."""
    try:
        return "".join(typeset(*run).speech if isinstance(run, Formula) else run for run in runs(text))
    except FormulaError:
        return text


class BoxName(NamedTuple):
    """In a template it prints as the field's name, and `label` is the number that students see."""

    name: str
    label: str

    def __str__(self) -> str:
        return self.name


def field_names(number: int, variant: Variant, part: Part) -> tuple[tuple[str, BoxName], ...]:
    """Each answer's name, with its box's."""
    fields = (Field(number, variant, part, answer) for answer in part.answers)
    return tuple((field.answer.name, BoxName(field.name, field.label)) for field in fields)


def all_field_names(number: int, variant: Variant) -> tuple[tuple[str, BoxName], ...]:
    return tuple(pair for part in variant.parts for pair in field_names(number, variant, part))


def has_boxes(paper: Paper) -> bool:
    return any(not answer.key.on_paper for variant in paper.variants for answer in variant.answers)


def has_ticks(paper: Paper) -> bool:
    return any(is_ticked(answer) for variant in paper.variants for answer in variant.answers)


def is_ticked(answer: Answer) -> bool:
    return answer.key.traits.letters == "ticked"


def is_multiline(answer: Answer) -> bool:
    return answer.key.traits.written


def lines_for(answer: Answer) -> int:
    """How tall a box is. A matrix's is the same whatever its rows, which the student has to find."""
    kind = answer.key.traits
    if kind.written:
        return min(8, max(kind.lines, round(1 + answer.marks)))
    return _MATRIX_LINES if kind.entries == "in rows" or answer.shape.rows else kind.lines


def box_height(answer: Answer) -> int:
    """In millimetres. A pen needs nearly twice the lines of a keyboard, and one more for each mark."""
    if is_multiline(answer):
        return min(_TALLEST_BOX, _WRITTEN_LINE * (2 * answer.key.traits.lines - 1 + round(answer.marks)))
    return _BOX_HEIGHT + _WRITTEN_LINE * (lines_for(answer) - 1)


def answer_groups(answers: Iterable[Answer]) -> list[list[Answer]]:
    """Runs of answers whose boxes may share rows. Only the first of a run has wording of its own."""
    groups: list[list[Answer]] = []
    for answer in answers:
        if not groups or answer.ask or answer.options or is_multiline(answer) or is_multiline(groups[-1][0]):
            groups.append([])
        groups[-1].append(answer)
    return groups


def opened(part: Part) -> Part:
    """The part as printed: directions are added, and if it has no wording it takes its first answer's."""
    answers = tuple(_with_direction(answer, part) for answer in part.answers)
    if part.ask.strip() or not answers:
        return replace(part, answers=answers)
    return replace(part, ask=answers[0].ask, answers=(replace(answers[0], ask=""), *answers[1:]))


def without_cells(part: Part) -> Part:
    """The part with only the answers whose boxes come after its wording."""
    cells = part.cells
    if not cells:
        return part
    return replace(part, answers=tuple(answer for answer in part.answers if answer not in cells))


def by_name(answers: Iterable[Answer]) -> dict[str, Answer]:
    return {answer.name: answer for answer in answers}


def cell_width(answer: Answer) -> float:
    """In ems, for a box in a table with its unit."""
    return round(min(max(answer.key.traits.width, _NARROWEST_CELL), _WIDEST_CELL) + unit_width(answer), 1)


def unit_width(answer: Answer) -> float:
    """The ems that a unit takes at the right of its box."""
    return round(0.5 + len(answer.unit) * _UNIT_LETTER, 1) if answer.unit else 0


def _with_direction(answer: Answer, part: Part) -> Answer:
    is_order = answer.key.traits.letters == "ordered"
    part_says_so = answer.key.several and len(part.answers) == 1 and "that apply" in part.ask
    if answer.shape.directed or part_says_so or not (is_order or answer.key.several):
        return answer
    direction = (
        gettext("Put the steps in order; you may not need them all.")
        if is_order
        else gettext("Choose all that apply.")
    )
    ask = answer.ask.strip()
    gap = "\n\n" if _STANDS_ALONE.search(ask) else " "
    return replace(answer, ask=f"{ask}{gap}*{direction}*")


def sketch_axes(part: Part) -> tuple[Figure, ...]:
    """The blank axes that go in the area for the part's sketch."""
    has_sketch = any(answer.key.on_paper for answer in part.answers)
    return tuple(figure for figure in part.figures if has_sketch and not figure.traces)


def box_rows(answers: Sequence[Answer], line: float) -> list[list[tuple[Answer, float]]]:
    """The boxes in rows, each with its width as a share of the line."""
    rows: list[list[tuple[Answer, float]]] = []
    free = 0
    for answer in answers:
        columns = _columns_for(answer, line)
        if columns > free:
            rows.append([])
            free = _COLUMNS
        rows[-1].append((answer, _share(columns)))
        free -= columns
    return rows


def _share(columns: int) -> float:
    return columns * (1 + _GUTTER) / _COLUMNS - _GUTTER


def _columns_for(answer: Answer, line: float) -> int:
    kind = answer.key.traits
    is_long = kind.is_collection and not answer.options and not 0 < answer.shape.entries <= _FEW_ENTRIES
    if is_multiline(answer) or answer.key.path or is_long:
        return _COLUMNS
    writing = _PEN * kind.width + unit_width(answer)
    # The caption may take two lines, but its label stays whole.
    named = _NUMBER + width_of(answer.label)
    needed = max(writing, named, min(_HINT * width_of(answer.hint), line * _share(2)))
    return next((columns for columns in (1, 2) if needed <= line * _share(columns)), _COLUMNS)


def options_fit_one_line(answer: Answer, line: float) -> bool:
    fits = sum(width_of(option) + _OPTION_ROOM for option in answer.options) <= line
    return fits and answer.key.traits.letters != "ordered"


def repeats_rubric(answer: Answer) -> bool:
    return answer.shown == " ".join(point.text for point in answer.rubric)


def key_rows(answers: Iterable[Answer], line: float) -> list[list[Answer]]:
    """Two short answers to a row of the key."""
    rows: list[list[Answer]] = []
    for is_short, run in groupby(answers, lambda a: not a.rubric and width_of(a.shown) < line * 0.6 - 12):
        waiting, size = list(run), 2 if is_short else 1
        rows += [waiting[i : i + size] for i in range(0, len(waiting), size)]
    return rows


def connective(answer: Answer) -> str:
    """What stands between a label and its value: "$x$ = 2", but "Decision: reject"."""
    words = answer.label.strip()
    if not words or words.rstrip("$ {}").endswith(
        ("=", ":", "?", "<", ">", r"\approx", r"\in", " in", " on")
    ):
        return ""
    is_symbol = words.startswith("$") and words.endswith("$") and words.count("$") == 2
    kind = answer.key.traits
    is_value = kind.entries in ("one", "in rows") or kind.written_as == "antiderivative"
    return " =" if is_value and (is_symbol or words.isupper()) else ":"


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
