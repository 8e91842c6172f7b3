"""A variant as the problem sheet words it. Only what prints that sheet pays for this."""

from dataclasses import replace
from string import ascii_lowercase

from problemgen.questions.files.prose_templates import BOXED
from problemgen.questions.files.question import Question, mentioned_parts
from problemgen.questions.files.schema import AnswerSpec, OpenSpec, PartSpec
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.figures import build_figures
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.hints import hint_on_paper
from problemgen.questions.solve.localising import with_local_numbers
from problemgen.questions.solve.stock_wording import rounding_direction, speaking_as
from problemgen.questions.solve.table_boxes import check_cells
from problemgen.questions.variant import Answer, Part, Variant, continued
from problemgen.support.translation import gettext

# An answer with any of these has something to say that its part's `ask` may not.
_OWN_WORDS = ("ask", "hint", "unit", "percent", "form", "without", "options", "blocks", "chain", "rubric")


def with_open_form(question: Question, variant: Variant) -> Variant:
    """The variant may be one that a sheet has cut down to some of its parts or answers."""
    graph = Graph.of(question, variant.givens)
    graph.boxed = False
    letters = {part.letter for part in variant.parts}
    parts = tuple(_part(graph, part, letters) for part in variant.parts)
    text = _reworded(graph, ("text",), question.spec.text, variant.text)
    return replace(
        variant, open_form=with_local_numbers(replace(variant, text=text, parts=parts, open_form=None))
    )


def _reworded(graph: Graph, place: Place, template: str, boxed: str) -> str:
    """Most prose is the same in both forms, and filling it again would solve the question again."""
    return graph.prose(place, template) if BOXED in template else boxed


def _part(graph: Graph, part: Part, letters: set[str]) -> Part:
    index = ascii_lowercase.index(part.letter)
    spec, place = graph.question.spec.parts[index], ("parts", index)
    part = replace(
        part,
        ask=_reworded(graph, (*place, "ask"), spec.ask, part.ask),
        solution=_reworded(graph, (*place, "solution"), spec.solution, part.solution),
    )
    # An open wording asks for the whole part, so it cannot stand for what is left of one.
    if len(part.answers) == len(spec.answers):
        opened = _opened(graph, (*place, "open"), spec.open, part) if spec.open else _asked(graph, spec, part)
        if opened and all(
            letter in letters for letter in mentioned_parts(opened.ask) if letter < part.letter
        ):
            return opened
    return replace(part, answers=tuple(_answer(graph, index, answer, part.ask) for answer in part.answers))


def _answer(graph: Graph, index: int, answer: Answer, part_ask: str) -> Answer:
    spec = graph.question.spec.parts[index].answers[answer.name]
    place = ("parts", index, "answers", answer.name)
    ask, own_hint = graph.prose((*place, "ask"), spec.ask), graph.prose((*place, "hint"), spec.hint or "")
    return replace(
        answer, ask=ask, hint=hint_on_paper(answer.key, own_hint, f"{part_ask} {ask}", answer.label)
    )


def _asked(graph: Graph, spec: PartSpec, part: Part) -> Part | None:
    """The part under `open: true`, unless its `ask` and our own directions cannot say all that it wants."""
    if not (graph.question.spec.open and part.ask) or any(map(_has_own_words, spec.answers.values())):
        return None
    # A label that was made from a table's row and column does not read well in a sentence.
    values = [
        a if spec.answers[a.name].label else replace(a, label="") for a in part.answers if not a.options
    ]
    with speaking_as(graph.question):
        directions = rounding_direction(values)
        if directions is None:
            return None
        if any(answer.evidence for answer in spec.answers.values()):
            directions = continued(directions, gettext("State the hypotheses and your conclusion."))
    return _asking(part, continued(part.ask, directions))


def _has_own_words(spec: AnswerSpec) -> bool:
    if spec.evidence:
        return bool(spec.ask)
    has_bare_tolerance = spec.is_approximate and spec.dp is None and spec.sf is None
    return has_bare_tolerance or any(getattr(spec, key) for key in _OWN_WORDS)


def _asking(part: Part, ask: str) -> Part:
    answers = tuple(replace(answer, ask="", hint="", options=()) for answer in part.answers)
    return replace(part, ask=ask, answers=answers, is_open=True)


def _opened(graph: Graph, place: Place, spec: OpenSpec, part: Part) -> Part:
    ask = part.ask if spec.ask is None else graph.prose((*place, "ask"), spec.ask)
    ask = continued(ask, graph.prose((*place, "then"), spec.then))
    if not ask:
        raise graph.question.document.error(place, "this part has no `ask`, so give its open wording one")
    part = _asking(part, ask)
    with graph.blaming(place):
        check_cells(part)
    if spec.solution:
        part = replace(part, solution=graph.prose((*place, "solution"), spec.solution))
    if spec.figure is not None:
        part = replace(part, figures=build_figures(graph, (*place, "figure"), spec.figure))
    if spec.solution_figure is not None:
        drawn = build_figures(graph, (*place, "solution_figure"), spec.solution_figure)
        part = replace(part, solution_figures=drawn)
    return part
