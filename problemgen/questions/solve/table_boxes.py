"""Boxes in the cells of a table: each must be where its field can be printed, and is named by its place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from problemgen.errors import did_you_mean
from problemgen.maths.syntax import MathsError
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Answer, Part, Variant
from problemgen.support.placed_boxes import PLACED
from problemgen.support.translation import gettext

# A | inside a formula, or after a backslash, does not end a cell.
_CELL = re.compile(r"((?:\\.|\$(?:\\.|[^\\$])+\$|[^|])*)\|")
_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?\s*)?\s*")


def with_table_boxes(graph: Graph, variant: Variant) -> Variant:
    """A box with no label is given its row's and column's headings, for feedback and screen readers."""
    for place, text in _other_prose(variant):
        if stray := PLACED.search(text):
            with graph.blaming(place):
                raise MathsError(f"the box '{stray[1]}' can stand only in the `ask` of its own part")
    parts = []
    for index, part in enumerate(variant.parts):
        with graph.blaming(("parts", index, "ask")):
            parts.append(_labelled(variant, part) if PLACED.search(part.ask) else part)
    return replace(variant, parts=tuple(parts))


def _other_prose(variant: Variant) -> Iterator[tuple[Place, str]]:
    yield ("text",), variant.text
    for index, part in enumerate(variant.parts):
        yield ("parts", index, "solution"), part.solution
        for answer in part.answers:
            texts = (answer.ask, answer.label, answer.hint, answer.shown, *answer.options)
            yield ("parts", index, "answers", answer.name), " ".join(texts)


def _labelled(variant: Variant, part: Part) -> Part:
    check_cells(part, variant.parts)
    headings = dict(_headings(part.ask))
    answers = (
        replace(answer, label=answer.label or headings.get(answer.name, "")) for answer in part.answers
    )
    return replace(part, answers=tuple(answers))


def check_cells(part: Part, others: tuple[Part, ...] = ()) -> None:
    names, headings = PLACED.findall(part.ask), dict(_headings(part.ask))
    own = {answer.name: answer for answer in part.answers}
    for name in names:
        if name not in own:
            raise MathsError(_not_here(name, others, part))
        if names.count(name) > 1:
            raise MathsError(f"the box '{name}' is placed twice")
        if name not in headings:
            raise MathsError(f"the box '{name}' must be alone in a cell of a table, under a heading")
        if not _fits_a_cell(own[name]):
            raise MathsError(f"the box '{name}' needs a one-line answer with no `options` or `ask`")


def _not_here(name: str, others: tuple[Part, ...], part: Part) -> str:
    for other in others:
        if any(answer.name == name for answer in other.answers):
            return f"the box '{name}' belongs to part ({other.letter}); move the box or the answer"
    return f"this part has no answer called '{name}'.{did_you_mean(name, [a.name for a in part.answers])}"


def _fits_a_cell(answer: Answer) -> bool:
    return not (answer.options or answer.ask or answer.key.traits.written or answer.shape.rows)


def _headings(prose: str) -> Iterator[tuple[str, str]]:
    """Each box that is a whole cell in the body of a pipe table, with the headings of its row and column."""
    lines = prose.splitlines()
    for start in range(1, len(lines)):
        header = _cells(lines[start - 1])
        if not _RULE.fullmatch(lines[start]) or len(_cells(lines[start])) != len(header):
            continue
        for number, line in enumerate(lines[start + 1 :], 1):
            if "|" not in line:
                break
            cells = _cells(line)
            row = gettext("Row {number}", number=number) if PLACED.search(cells[0]) else cells[0]
            for column, cell in zip(header, cells, strict=False):
                if placed := PLACED.fullmatch(cell):
                    yield placed[1], ", ".join(filter(None, (row, column)))


def _cells(line: str) -> list[str]:
    inside = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in _CELL.findall(f"{inside}|")]
