"""A question's pinned instances."""

import re
from collections.abc import Collection, Iterator, Mapping

import sympy

from problemgen.errors import did_you_mean
from problemgen.maths.chance import Chance
from problemgen.maths.language import evaluate
from problemgen.maths.printing.plain import source
from problemgen.maths.values import Value, equal, leaves, round_half_away
from problemgen.questions.companion import Companion
from problemgen.questions.files.audit import audited
from problemgen.questions.files.program import option_ids
from problemgen.questions.files.question import Question
from problemgen.questions.files.terms import answer_expression
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.solve.graph import Graph, blaming, define, is_derivable, outer_scope
from problemgen.questions.solve.keys import spellings_of
from problemgen.questions.solve.solving import finish, make_answers, shuffling
from problemgen.questions.variant import Givens, Variant


def example(question: Question, index: int = 0) -> Variant:
    graph = _graph(question, index)
    arrange = shuffling(lambda purpose: Chance("example", question.stream, purpose))
    return finish(graph, make_answers(graph, arrange, strict=False))


def _graph(question: Question, index: int) -> Graph:
    spec, place = question.spec, ("examples", index)
    if index >= len(spec.examples):
        raise question.document.error(
            (), "there is no pinned instance; add one under `examples`, or use a seed"
        )
    pinned = spec.examples[index]
    if pinned.story > max(len(spec.stories), 1):
        raise question.document.error((*place, "story"), f"the question has {len(spec.stories)} stories")
    story = spec.stories[pinned.story - 1] if spec.stories else {}
    values = {}
    for name, expression in pinned.given.items():
        if name not in spec.given:
            problem = f"this is not a given.{did_you_mean(name, spec.given)}"
            raise question.document.error((*place, "given", name), problem)
        with blaming(question, (*place, "given", name)):
            values[name] = source(evaluate(expression, outer_scope(question, story)))
    if lacking := _lacking(question, values, story):
        wanted = ", ".join(f"`{name}`" for name in lacking)
        problem = f"this pinned example has no value for {wanted}. Add that to its `given`"
        raise question.document.error((*place, "given"), problem)
    if pinned.data and not spec.data:
        raise question.document.error((*place, "data"), "the question has no `data` section")
    return Graph.of(
        question, Givens(values, story, {}, _rows(question, index, values, story) if spec.data else None)
    )


def _rows(question: Question, index: int, pinned: Mapping[str, str], story: Mapping[str, str]) -> Companion:
    """Those of the example's own file, or else a table that is drawn the same every time."""
    from problemgen.questions.data.drawing_rows import draw_table, pinned_table

    if name := question.spec.examples[index].data:
        return pinned_table(question, ("examples", index, "data"), name)
    program, drawn = audited(question), outer_scope(question, story)
    chance = Chance("example", str(index))
    for name, definition in (*program.sample.items(), *program.given.items()):
        with blaming(question, definition.place):
            drawn[name] = (
                evaluate(pinned[name], drawn) if name in pinned else define(definition, drawn, chance)
            )
    return draw_table(question, drawn, chance)


def _lacking(question: Question, pinned: Collection[str], story: Mapping[str, str]) -> list[str]:
    """The givens that are neither pinned nor follow from those above them."""
    known, lacking = set(outer_scope(question, story)), []
    for name, definition in audited(question).given.items():
        if name not in pinned and not is_derivable(question, definition, known):
            lacking.append(name)
        known.add(name)
    return lacking


def unmet_expectations(question: Question, index: int) -> Iterator[FileError]:
    graph = _graph(question, index)
    slots = {slot.name: slot for slot in question.slots}
    for name, written in question.spec.examples[index].expect.items():
        place = ("examples", index, "expect", name)
        if name not in graph:
            yield question.document.error(place, f"nothing is called '{name}'.{did_you_mean(name, graph)}")
            continue
        actual, slot = graph[name], slots.get(name)
        if slot:
            wanted = graph.value(place, answer_expression(question, slot, written), option_ids(slot))
        else:
            wanted = graph.value(place, written)
        if isinstance(actual, bool) and isinstance(wanted, str):
            actual = "yes" if actual else "no"
        if slot and slot.spec.traits.written_as == "term":
            with graph.blaming(place):
                agrees = set(spellings_of(wanted)) <= set(spellings_of(actual))
        else:
            agrees = equal(actual, wanted) or _agrees_when_rounded(actual, wanted, written)
        if not agrees:
            yield question.document.error(place, f"expected {written.strip()}, but it is {source(actual)}")


def _agrees_when_rounded(actual: Value, wanted: Value, expression: str) -> bool:
    places = max(map(len, re.findall(r"\.(\d+)", expression)), default=0)
    found, pinned = list(leaves(actual)), list(leaves(wanted))
    numbers = all(isinstance(x, sympy.Expr) and x.is_number and x.is_finite for x in found + pinned)
    if not (places and numbers and len(found) == len(pinned)):
        return False
    return all(sympy.Rational(round_half_away(x, places)) == y for x, y in zip(found, pinned, strict=True))
