"""Small pieces of HTML about one answer, and what templates may call."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from problemgen.answers.marker import read
from problemgen.course.deadlines import show_time
from problemgen.questions.variant import Answer, Variant
from problemgen.render import arrangement, html
from problemgen.web import limits

_CONTEXT = 20


def reading(answer: Answer, typed: str) -> dict[str, str | bool]:
    """How an answer is read. Nothing here depends on whether it is right."""
    found = read(answer.key, typed)
    if found.problem:
        shown = Markup("<b>Cannot be read.</b> {} {}").format(found.problem, _pointed(typed, found.position))
    elif found.read_as:
        shown = Markup('<span class="quiet">Read as</span> {}').format(html.formula_html(found.read_as))
    else:
        shown = Markup()
    return {"html": shown, "unreadable": bool(found.problem)}


def _pointed(typed: str, position: int | None) -> Markup:
    """The text around the character at fault."""
    if position is None:
        return Markup()
    start, end = max(0, position - _CONTEXT), position + 1 + _CONTEXT
    before = "…" * (start > 0) + typed[start:position]
    after = typed[position + 1 : end] + "…" * (end < len(typed))
    return Markup("<code>{}<mark>{}</mark>{}</code>").format(before, typed[position : position + 1], after)


def _only_part(variant: Variant, answer: Answer) -> Variant:
    return replace(variant, parts=tuple(part for part in variant.parts if answer in part.answers))


HELPERS: dict[str, object] = {
    "question_html": html.question_html,
    "solution_html": html.solution_html,
    "reason_html": html.reason_html,
    "prose_html": html.prose_html,
    "formula_html": html.formula_html,
    "connective": arrangement.connective,
    "is_multiline": arrangement.is_multiline,
    "lines_for": arrangement.lines_for,
    "spoken": arrangement.spoken,
    "only_part": _only_part,
    "show_time": show_time,
    "limits": limits,
}
FILTERS: dict[str, Callable[..., str]] = {
    "number": lambda value: f"{round(value, 2):g}",
    "counted": lambda value, noun: f"{round(value, 2):g} {noun}{'' if value == 1 else 's'}",
    "letter": lambda index: chr(ord("A") + index),
}
