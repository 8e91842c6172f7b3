"""From givens to a finished variant, whose keys have been tried on the marker."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase

from problemgen.answers.marker import mark, stands_apart
from problemgen.answers.model_answers import mistake_text, model_text
from problemgen.answers.records import Key, Result, Verdict
from problemgen.errors import UserError
from problemgen.maths.chance import Chance
from problemgen.maths.printing.splicing import without_unit_factors
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError
from problemgen.questions.files.figure_schema import FigureSpec
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.yaml_file import FileError, Place
from problemgen.questions.solve import hints
from problemgen.questions.solve.figures import build_figures
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import build_key, options_of
from problemgen.questions.solve.localising import localised
from problemgen.questions.solve.option_figures import with_option_figures
from problemgen.questions.solve.stock_wording import with_conclusions
from problemgen.questions.solve.table_boxes import with_table_boxes
from problemgen.questions.solve.twins import twin_options
from problemgen.questions.variant import Answer, Figure, Givens, Part, RubricPoint, Variant
from problemgen.support.translation import ENGLISH, speaking

Arrange = Callable[[Slot, tuple[str, ...]], tuple[str, ...]]
# An author who writes a factor of 1 into a chain, as in 1*p + 0*(1 - p), means it to be seen.
_WRITTEN_ONE = re.compile(r"(?<![\w.^])1\s*[*(a-zA-Z]")


@dataclass(frozen=True, slots=True)
class _Trial:
    """A key that has been tried on the marker, the text that earned full marks, and how that was read."""

    key: Key
    model: str = ""
    read_as: str = ""


def solve(question: Question, givens: Givens) -> Variant:
    """The variant that these stored givens make of a question, perhaps since corrected."""

    def as_issued(slot: Slot, ids: tuple[str, ...]) -> tuple[str, ...]:
        order = givens.orders.get(slot.name, ids)
        if set(order) != set(ids):
            problem = f"the options differ from those issued ({', '.join(order)}); keep the same ids"
            raise question.document.error(slot.place, problem)
        return order

    graph = Graph.of(question, givens)
    return finish(graph, make_answers(graph, as_issued, strict=False))


def shuffling(stream: Callable[[str], Chance]) -> Arrange:
    def arrange(slot: Slot, ids: tuple[str, ...]) -> tuple[str, ...]:
        order = stream(f"options {slot.name}").shuffled(ids) if slot.spec.shuffle else ids
        last = [id for id in dict.fromkeys(slot.spec.last) if id in ids]
        return (*(id for id in order if id not in last), *last)

    return arrange


@speaking(ENGLISH)
def make_answers(
    graph: Graph, arrange: Arrange, *, strict: bool
) -> dict[str, tuple[Answer, tuple[str, ...]]]:
    """Each answer, with the printed order of its options. The same numbers pass in every language.

    Where a listed mistake cannot be told from the key or another mistake, `strict` refuses the
    numbers; otherwise that mistake is left out. It also refuses two options that are alike.
    """
    answers = {}
    for slot in graph.question.slots:
        options = graph.once(("options", slot.name), options_of, graph, slot)
        order = arrange(slot, tuple(options)) if options else ()
        printed = {id: options[id] for id in order}
        task = ("answer", slot.name, strict, *printed.items())
        answers[slot.name] = graph.once(task, _verified_answer, graph, slot, printed, strict), order
    return answers


def _verified_answer(graph: Graph, slot: Slot, printed: dict[str, str], strict: bool) -> Answer:
    key, options = build_key(graph, slot, printed), tuple(printed.values())
    with graph.blaming(slot.place):
        if strict and key.several and len(key.value.split(",")) == key.options:
            raise UndefinedError("every option is right, so ticking them all would earn the marks")
        if strict and options and twin_options(graph.question, slot, tuple(sorted(options))):
            raise UndefinedError("two options are the same, or equal in value")
        try:
            trial = graph.once((key, strict), _tried, key, graph, strict)
            return _answer(graph, slot, trial, options)
        except FileError:
            raise
        except UserError as error:
            raise MathsError(str(error)) from None


def _tried(key: Key, graph: Graph, strict: bool) -> _Trial:
    # Only a witness's condition reads the question's values.
    scope = graph if key.condition else None
    if key.mistakes:
        key = _told_apart(key, scope, strict=strict and key.traits.letters != "ticked")
    if key.traits.by_hand:
        return _Trial(key)
    model = model_text(key)
    result = mark(key, model, scope)
    if result.verdict != Verdict.CORRECT:
        raise MathsError(f"the key `{model}` is marked {result.verdict}: {result.reason}")
    return _Trial(key, model, result.read_as)


def _told_apart(key: Key, scope: Graph | None, *, strict: bool) -> Key:
    kept = replace(key, mistakes=())
    for mistake in key.mistakes:
        rival = _taken_for(kept, mistake_text(key, mistake), scope)
        if not rival:
            kept = replace(kept, mistakes=(*kept.mistakes, mistake))
        elif strict and rival.mistake != mistake.id:
            whose = "the right answer" if rival.verdict == Verdict.CORRECT else "another mistake's answer"
            raise UndefinedError(f'the mistake "{mistake.say}" gives {whose}')
    return kept


def _taken_for(key: Key, typed: str, scope: Graph | None) -> Result | None:
    """The result, if the text passes for the right answer or for one of the key's listed mistakes."""
    if stands_apart(key, typed, scope):
        return None
    result = mark(key, typed, scope)
    is_listed = result.mistake in [other.id for other in key.mistakes]
    return result if result.verdict == Verdict.CORRECT or is_listed else None


def _answer(graph: Graph, slot: Slot, trial: _Trial, options: tuple[str, ...]) -> Answer:
    spec, place, key = slot.spec, slot.place, trial.key
    value = graph.get(slot.name) if key.traits.is_solved else None
    scale = spec.worth / (sum(point.marks for point in spec.rubric) or 1)
    rubric = tuple(
        RubricPoint(graph.prose((*place, "rubric", index), point.point), point.marks * scale)
        for index, point in enumerate(spec.rubric)
    )
    if key.traits.by_hand:
        model = shown = graph.prose((*place, "model"), spec.model) or " ".join(point.text for point in rubric)
    else:
        model, shown = trial.model, hints.shown(key, value, trial.model, trial.read_as, options)
        if spec.chain and not _WRITTEN_ONE.search(spec.chain):
            shown = without_unit_factors(shown)
    label, ask = graph.prose((*place, "label"), spec.label), graph.prose((*place, "ask"), spec.ask)
    if spec.hint is None:
        shape = replace(hints.usual_shape(key, value), directed=hints.is_directed(key, ask))
        hint = hints.usual_hint(key, shape)
    else:
        hint = graph.prose((*place, "hint"), spec.hint)
        shape = hints.worded_shape(key, hint, ask)
    return Answer(slot.name, label, spec.worth, key, model, shown, hint, ask, options, rubric, shape)


def _figures(graph: Graph, place: Place, specs: list[FigureSpec]) -> tuple[Figure, ...]:
    return graph.once(place, build_figures, graph, place, specs) if specs else ()


def finish(graph: Graph, answers: Mapping[str, tuple[Answer, tuple[str, ...]]]) -> Variant:
    question, spec = graph.question, graph.question.spec
    parts = tuple(
        Part(
            ascii_lowercase[index],
            graph.prose(("parts", index, "ask"), part.ask),
            tuple(answers[name][0] for name in part.answers),
            graph.prose(("parts", index, "solution"), part.solution),
            _figures(graph, ("parts", index, "figure"), part.figure),
            _figures(graph, ("parts", index, "solution_figure"), part.solution_figure),
        )
        for index, part in enumerate(spec.parts)
    )
    orders = {name: order for name, (_, order) in answers.items() if order}
    if any(slot.spec.figures for slot in question.slots):
        parts = tuple(with_option_figures(graph, index, part, orders) for index, part in enumerate(parts))
    if any(slot.spec.evidence for slot in question.slots):
        parts = tuple(with_conclusions(graph, index, part, orders) for index, part in enumerate(parts))
    # Plain text, so that a process which only prints the variant need not import sympy.
    story = {str(name): str(text) for name, text in graph.get("story", {}).items()}
    variant = Variant(
        question.id,
        spec.title,
        spec.style,
        spec.minutes,
        graph.prose(("text",), spec.text),
        parts,
        Givens(graph.given_sources(), story, orders, graph.data),
        _figures(graph, ("figure",), spec.figure),
    )
    return localised(with_table_boxes(graph, variant))
