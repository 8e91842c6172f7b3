"""Trying a question's keys and listed mistakes on the marker, as a student would type them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from problemgen.answers.marker import model_text
from problemgen.answers.records import Verdict
from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.survey import Survey
from problemgen.questions.files.question import Slot
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Answer, Variant


def slots_and_answers(survey: Survey, variant: Variant) -> Iterator[tuple[Slot, Answer]]:
    return zip(survey.question.slots, variant.answers, strict=True)


def model_answers(variant: Variant) -> dict[str, str]:
    return {answer.name: answer.model for answer in variant.answers if not answer.by_hand}


def key_problems(survey: Survey, marker: QuestionMarker) -> Iterator[Finding]:
    document = survey.question.document
    for variant, graph in survey.solved:
        results = marker.mark(variant, model_answers(variant))
        for slot, answer in slots_and_answers(survey, variant):
            result = results[slot.name]
            if not answer.by_hand and result.verdict != Verdict.CORRECT:
                problem = f"the key `{answer.model}` is marked {result.verdict}: {result.reason}"
                yield Finding.at(document, slot.place, problem, variant)
            try:
                if slot.spec.valid and not graph.holds((*slot.place, "valid"), slot.spec.valid):
                    problem = "the right answer itself does not meet this condition"
                    yield Finding.at(document, (*slot.place, "valid"), problem, variant)
            except FileError as error:
                yield Finding.of(error)


def shape_problems(survey: Survey) -> Iterator[Finding]:
    """One column of a spreadsheet, or one box of a form, has to serve every student."""
    for variant in survey.variants[1:]:
        for (slot, answer), first in zip(
            slots_and_answers(survey, variant), survey.variants[0].answers, strict=True
        ):
            if _shape(answer) != _shape(first):
                kinds = " and ".join(sorted((_shape(answer), _shape(first))))
                problem = f"the kind differs between variants ({kinds}); state `kind`, or rule one case out"
                yield Finding.at(survey.question.document, slot.place, problem, variant)


def _shape(answer: Answer) -> str:
    return "choice of several" if answer.key.several else answer.key.kind


def twin_options(survey: Survey) -> Iterator[Finding]:
    for variant in survey.variants:
        for slot, answer in slots_and_answers(survey, variant):
            if len(set(answer.options)) < len(answer.options):
                problem = "two options read the same, so a student cannot tell them apart. Add a `require`"
                yield Finding.at(survey.question.document, slot.place, problem, variant)


def mistake_problems(survey: Survey, marker: QuestionMarker) -> Iterator[Finding]:
    for variant, graph in survey.solved:
        for slot, answer in slots_and_answers(survey, variant):
            for mistake in answer.key.mistakes:
                typed = model_text(replace(answer.key, value=mistake.value, mistakes=()))
                result = marker.mark(variant, {slot.name: typed})[slot.name]
                if result.mistake != mistake.id:
                    place = (*slot.place, "mistakes", messages(graph, slot).index(mistake.say))
                    problem = f"a student who makes this mistake is told something else: {result.reason}"
                    yield Finding.at(survey.question.document, place, problem, variant)


def idle_mistakes(survey: Survey) -> Iterator[Finding]:
    used = set()
    for variant, graph in survey.solved:
        for slot, answer in slots_and_answers(survey, variant):
            said = {mistake.say for mistake in answer.key.mistakes}
            used |= {(slot.name, index) for index, say in enumerate(messages(graph, slot)) if say in said}
    for slot in survey.question.slots:
        for index in range(len(slot.spec.mistakes)):
            if (slot.name, index) not in used:
                problem = (
                    "this mistake applied to no variant: its `when` is false, or its value is undefined, "
                    "right or another mistake's"
                )
                yield Finding.at(survey.question.document, (*slot.place, "mistakes", index), problem)


def messages(graph: Graph, slot: Slot) -> list[str | None]:
    """What each listed mistake says in this variant."""
    said: list[str | None] = [None] * len(slot.spec.mistakes)
    for index, mistake in enumerate(slot.spec.mistakes):
        # A message need not make sense where its mistake cannot be made.
        with suppress(FileError):
            said[index] = graph.prose((*slot.place, "mistakes", index, "say"), mistake.say)
    return said
