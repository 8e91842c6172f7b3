"""The template calls that make up each view of a question, and the front of a document."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from problemgen.questions.paper import Field
from problemgen.questions.variant import Part, Variant
from problemgen.render.arrangement import (
    all_field_names,
    answer_groups,
    field_names,
    has_boxes,
    has_ticks,
    opened,
    without_cells,
    working_lines,
)
from problemgen.render.documents import Document, Feedback, Layout, View
from problemgen.render.problem_sheet import problem_of, with_axes_gathered
from problemgen.render.tally import result_of, tallies
from problemgen.support.translation import speaking

# A hidden passage is shown by the toggle before it; neither it nor a screen one is printed.
Role = Literal["always", "hidden", "screen"]

# Line breaking takes time in proportion to the square of a paragraph's length.
_STRETCH = re.compile(r"(?s).{1,1500}\Z|.{750,1500}\n|.{750,1500}\s|.{1500}")


class Passage(NamedTuple):
    file: str
    macro: str
    arguments: tuple[Hashable, ...]
    # For naming in errors.
    question: str = ""
    # The code of its author's language, where that may not be the sheet's.
    language: str = ""


Call = tuple[Passage, Role]


class WholeQuestion(NamedTuple):
    """The process that lays it out splits it into passages, so that planning takes little time."""

    number: int
    variant: Variant
    view: View
    boxes: bool


# What is laid out and kept as one.
Portion = Call | WholeQuestion


def calls_in(portion: Portion, layout: Layout) -> Iterator[Call | str]:
    """A field's name stands where a student's marked answer goes."""
    if not isinstance(portion, WholeQuestion):
        yield portion
        return
    number, variant, view, boxes = portion
    with speaking(layout.language):
        calls = list((_question if boxes else _problem)(number, variant, view, layout))
    for call in calls:
        if isinstance(call, Field):
            yield call.name
        else:
            yield call[0]._replace(question=variant.question, language=variant.language), call[1]


def _call(file: str, macro: str, *arguments: Hashable, role: Role = "always") -> Call:
    return Passage(f"{file}.html", macro, arguments), role


def front_of(document: Document, layout: Layout) -> Iterator[Call]:
    paper, view, exam = document.paper, document.view, document.exam
    questions, has_cover = len(paper.variants), exam.cover is not None
    if exam.time or has_cover:
        yield _call(
            "exam", "title", paper.heading, document.version, questions, exam.time, paper.marks, has_cover
        )
    else:
        yield _call(
            "front", "title", paper.heading, view, document.version, questions, paper.minutes, paper.marks
        )
    if document.name or document.student_id:
        yield _call("front", "student", document.name, document.student_id)
    elif document.is_problem_sheet:
        if view == "sheet" and (layout.space or has_cover):
            yield _call("problem", "name_line")
    elif view == "sheet" and (document.version or not document.identity):
        yield _call("front", "name_boxes")
    if document.notice:
        yield _call("front", "notice", document.notice)
    if has_cover:
        worth = tuple(variant.marks for variant in paper.variants)
        yield _call("exam", "cover", exam.cover, worth, exam.has_formulas)
    if view in ("sheet", "reveal"):
        yield _call("front", "instructions", paper.heading.instructions)
        if document.is_problem_sheet:
            yield _call("problem", "note")
        elif has_boxes(paper):
            # A sheet in the pile says the same as its own file, so that both have their boxes in one place.
            yield _call("front", "typing_note", bool(document.identity or document.stamp))
            yield _call("boxes", "changing_note", has_ticks(paper))
    if view == "reveal":
        yield _call("front", "reveal_note", role="screen")
    if marks := document.feedback:
        yield _call(
            "feedback", "total", marks.score, marks.maximum, marks.pending, marks.penalty, marks.notes
        )
        yield _call("summary", "headings")
        yield from (_call("summary", "question", row) for row in tallies(paper, marks))


def _problem(number: int, variant: Variant, view: View, layout: Layout) -> Iterator[Call | Field]:
    problem = problem_of(variant)
    yield _call("problem", "heading", number, problem.title, problem.marks)
    if problem.givens.data:
        yield _call("data", "attached", problem.givens.data.name, "problem-text")
    yield _call("problem", "statement", problem.text, problem.figures)
    is_compact = view == "sheet" and not layout.space
    for part in with_axes_gathered(problem.parts) if is_compact else problem.parts:
        if view == "solutions":
            yield _call("problem", "ask_solved", part)
            yield _call("problem", "working", part, without_cells(part).answers)
        elif view == "reveal":
            yield _call("problem", "ask", part)
            yield _call("problem", "toggle", role="screen")
            yield _call("problem", "working", part, part.answers, role="hidden")
        else:
            yield _call("problem", "ask", part, working_lines(problem, part) if layout.space else 0)


def _question(number: int, variant: Variant, view: View, layout: Layout) -> Iterator[Call | Field]:
    if view == "key":
        yield _call("solution", "key_heading", number, variant.title)
        yield _call("solution", "key", tuple(variant.answers), all_field_names(number, variant))
    else:
        yield _call(
            "question", "heading", number, variant.title, variant.style, variant.minutes, variant.marks
        )
        if variant.givens.data:
            yield _call("data", "attached", variant.givens.data.name)
        yield _call("question", "statement", variant.text, variant.figures)
        for part in variant.parts:
            yield from _part(number, variant, part, view, layout)


def _part(number: int, variant: Variant, part: Part, view: View, layout: Layout) -> Iterator[Call | Field]:
    """A Field stands where a student's marked answer goes."""
    part = opened(part)
    is_solved = view in ("solutions", "feedback")
    if not part.cells:
        yield _call("question", "ask", part)
    elif is_solved:
        yield _call("cells", "ask_with_answers", part)
    else:
        yield _call("cells", "ask_with_boxes", part, field_names(number, variant, part))
    if is_solved:
        for group in answer_groups((part if view == "feedback" else without_cells(part)).answers):
            yield _call("question", "prompt", group[0])
            if view == "feedback":
                yield from (Field(number, variant, part, answer) for answer in group)
            yield _call("solution", "answers", tuple(group))
        yield _call("solution", "working", part)
        return
    # A hidden solution leaves working space of its own.
    working = working_lines(variant, part) if layout.space and view == "sheet" else 0
    boxed = without_cells(part) if layout.templates else _only_boxes(without_cells(part))
    yield _call("boxes", "boxes", boxed, field_names(number, variant, part), working)
    if view == "reveal":
        yield _call("solution", "toggle", role="screen")
        yield _call("solution", "solution", part, role="hidden")


def _only_boxes(part: Part) -> Part:
    """All that our own template for boxes reads, which most variants have in common."""
    answers = tuple(
        replace(answer, key=replace(answer.key, value="", mistakes=()), model="", shown="", rubric=())
        for answer in part.answers
    )
    return Part(part.letter, "", answers, "", part.figures)


def marked(field: Field, feedback: Feedback) -> Passage:
    result = result_of(field, feedback)
    typed = re.sub(r"\n\s*\n", "\n\n", "\n".join(result.typed.strip().splitlines()))
    stretches = tuple(stretch.rstrip() for stretch in _STRETCH.findall(typed))
    return Passage(
        "feedback.html", "marked", (field.answer, field.label, result, stretches), field.variant.question
    )
