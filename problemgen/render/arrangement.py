"""Decisions that templates ask for. The size and place of a box never depend on a secret value."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

from problemgen.questions.paper import Field, Paper
from problemgen.questions.variant import Answer, Figure, Part, Variant
from problemgen.render.pictures.formula import FormulaError, typeset
from problemgen.render.pictures.picture import EM
from problemgen.render.pictures.plotting import draw, label
from problemgen.render.prose import Formula, runs

# In ems: the mean width of a letter, the least box for options' letters, and the gap between boxes.
_LETTER = 0.47
_LETTERS_BOX = 8
_GUTTER = 1.2
_OPTION_INDENT = 1.8
# The type size of a box's caption, and the width of a letter of its field name.
_CAPTION, _FIELD_LETTER = 0.82, 0.49
_WIDEST_CAPTION = 17
_WIDEST_CELL = 9
# Units are short and full of wide letters, such as m and W.
_UNIT_LETTER = 0.6
_MOST_COLUMNS = 4
_MATRIX_LINES = 4
_MOST_ENTRIES_IN_A_SHARED_ROW = 6
# The widest box that is set beside its wording, as a share of the line.
_BESIDE = 0.42
_STANDS_ALONE = re.compile(r"\$\$|\n\s*(\n|[|*-])")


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


def all_field_names(number: int, variant: Variant) -> tuple[tuple[str, str], ...]:
    return tuple(pair for part in variant.parts for pair in field_names(number, variant, part))


def has_boxes(paper: Paper) -> bool:
    return any(not answer.key.on_paper for variant in paper.variants for answer in variant.answers)


def is_multiline(answer: Answer) -> bool:
    return answer.key.traits.written


def lines_for(answer: Answer) -> int:
    """How tall a box is. A matrix's is the same whatever its rows, which the student has to find."""
    kind = answer.key.traits
    if kind.written:
        return min(8, max(kind.lines, round(1 + answer.marks)))
    return _MATRIX_LINES if kind.entries == "in rows" or answer.shape.rows else kind.lines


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
    answers = tuple(replace(answer, ask=_with_direction(answer)) for answer in part.answers)
    if part.ask.strip() or not answers:
        return replace(part, answers=answers)
    return replace(part, ask=answers[0].ask, answers=(replace(answers[0], ask=""), *answers[1:]))


def without_cells(part: Part) -> Part:
    """The part with only the answers whose boxes come after its wording."""
    cells = part.cells
    return replace(part, answers=tuple(answer for answer in part.answers if answer not in cells))


def by_name(answers: Iterable[Answer]) -> dict[str, Answer]:
    return {answer.name: answer for answer in answers}


def cell_width(answer: Answer) -> float:
    """In ems, for a box in a table with its unit, and its field's name underneath."""
    box = min(answer.key.traits.width, _WIDEST_CELL) + unit_width(answer)
    return round(max(box, _CAPTION * (len(answer.name) + 4) * _FIELD_LETTER), 1)


def unit_width(answer: Answer) -> float:
    """The ems that a unit takes at the right of its box."""
    return round(0.5 + len(answer.unit) * _UNIT_LETTER, 1) if answer.unit else 0


def _with_direction(answer: Answer) -> str:
    is_order = answer.key.traits.letters == "ordered"
    if answer.shape.directed or not (is_order or answer.key.several):
        return answer.ask
    direction = "Put the steps in order; you may not need them all." if is_order else "Choose all that apply."
    ask = answer.ask.strip()
    return ask + ("\n\n" if _STANDS_ALONE.search(ask) else " ") + f"*{direction}*"


def sketch_axes(part: Part) -> tuple[Figure, ...]:
    """The blank axes that go after the words asking for a sketch, when those come later in the part."""
    asked_later = any(answer.key.on_paper and answer.ask for answer in part.answers)
    return tuple(figure for figure in part.figures if asked_later and not figure.traces)


def box_rows(answers: Sequence[Answer], line: float) -> list[list[tuple[Answer, float]]]:
    """As few rows as will hold the boxes, and each box's share of the line. Equal shares where they fit."""
    needs = [min(1, (_width_needed(answer) + _GUTTER) / (line + _GUTTER)) for answer in answers]
    if len(answers) == 1 and _has_many_values(answers[0]):
        return [[(answers[0], 1)]]
    ragged: list[list[int]] = []
    for i, need in enumerate(needs):
        if not ragged or len(ragged[-1]) == _MOST_COLUMNS or sum(needs[j] for j in ragged[-1]) + need > 1:
            ragged.append([])
        ragged[-1].append(i)
    columns = ceil(len(answers) / len(ragged))
    if columns > 1 and max(needs) <= 1 / columns:
        return [[(a, 1 / columns) for a in answers[i : i + columns]] for i in range(0, len(answers), columns)]
    totals = [sum(needs[i] for i in row) for row in ragged]
    return [
        [(answers[i], needs[i] / total if total > 0.5 else needs[i] / total / 2) for i in row]
        for row, total in zip(ragged, totals, strict=True)
    ]


def share_beside(answers: Sequence[Answer], line: float) -> float:
    """The share of the line for a lone box set beside the end of its wording; 0 if it goes underneath."""
    answer = answers[0]
    share = max(0.28, _width_needed(answer) / line)
    if len(answers) > 1 or share > _BESIDE or _has_many_values(answer) or lines_for(answer) > 1:
        return 0
    # The box narrows the last two options, which would look ragged if that made them wrap.
    if any(width_of(option) > line * (1 - share) - _OPTION_INDENT for option in answer.options[-2:]):
        return 0
    words = answer.options[-1] if answer.options else answer.ask
    fits = words and not _STANDS_ALONE.search(words.strip()) and width_of(words) < line * 1.1
    return share if fits else 0


def _width_needed(answer: Answer) -> float:
    is_long = not answer.options and answer.shape.entries > _MOST_ENTRIES_IN_A_SHARED_ROW
    if is_multiline(answer) or answer.key.path or is_long:
        return float("inf")
    box = _LETTERS_BOX if answer.options else answer.key.traits.width
    return max(label_width(answer) + box + unit_width(answer), min(caption_width(answer), _WIDEST_CAPTION))


def _has_many_values(answer: Answer) -> bool:
    return answer.key.traits.is_collection and not answer.options


def caption_width(answer: Answer) -> float:
    """The field's name and the hint, in ems of the text."""
    return _CAPTION * ((len(answer.name) + 4) * _FIELD_LETTER + 1 + width_of(answer.hint))


def label_width(answer: Answer) -> float:
    """The ems that a label takes at the left of its box."""
    if not answer.label:
        return 0
    try:
        width = label(answer.label).width / EM
    except FormulaError:
        width = len(answer.label)
    return round(width + (1.45 if connective(answer) == " =" else 0.5), 1)


def label_fits_beside(answer: Answer, line: float) -> bool:
    return not is_multiline(answer) and label_width(answer) < line * 0.55


def options_fit_one_line(answer: Answer, line: float) -> bool:
    fits = sum(width_of(option) + 3 for option in answer.options) <= line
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
