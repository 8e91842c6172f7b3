"""What the pages' templates may call."""

from dataclasses import replace
from functools import partial

from problemgen.course.deadlines import show_time
from problemgen.questions.variant import Answer, Variant
from problemgen.render import arrangement, html
from problemgen.render.documents import Layout
from problemgen.web import limits


def helpers(layout: Layout) -> dict[str, object]:
    return {
        "question_html": partial(html.question_html, templates=layout.templates),
        "solution_html": partial(html.solution_html, templates=layout.templates),
        "has_own_templates": layout.templates is not None,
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


def _only_part(variant: Variant, answer: Answer) -> Variant:
    return replace(variant, parts=tuple(part for part in variant.parts if answer in part.answers))
