"""Trying a question's keys and listed mistakes on the marker, as a student would type them."""

from collections.abc import Iterator, Sequence

from problemgen.answers.model_answers import mistake_text
from problemgen.answers.records import Verdict
from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.printed import slots_and_answers
from problemgen.authoring.checks.survey import Survey
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.keys import mistake_ids
from problemgen.questions.solve.twins import twin_options
from problemgen.questions.variant import Answer, Variant


def model_answers(variant: Variant) -> dict[str, str]:
    return {answer.name: answer.model for answer in variant.answers if not answer.by_hand}


def key_problems(survey: Survey, marker: QuestionMarker) -> Iterator[Finding]:
    document = survey.question.document
    for variant, graph in survey.solved:
        results = marker.mark(variant, model_answers(variant))
        for slot, answer in slots_and_answers(survey.question, variant):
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
            slots_and_answers(survey.question, variant), survey.variants[0].answers, strict=True
        ):
            if _kind(answer) != _kind(first):
                kinds = " and ".join(sorted((_kind(answer), _kind(first))))
                problem = f"the kind differs between variants ({kinds}); state `kind`, or rule one case out"
                yield Finding.at(survey.question.document, slot.place, problem, variant)


def _kind(answer: Answer) -> str:
    return "choice of several" if answer.key.several else answer.key.kind


def twin_problems(question: Question, variants: Sequence[Variant]) -> Iterator[Finding]:
    """The sampler never draws two options that are alike, but an example's givens may lead to them."""
    for variant in variants:
        for slot, answer in slots_and_answers(question, variant):
            if twins := twin_options(question, slot, answer.options):
                problem = f"two options are the same, or equal in value: `{twins[0]}` and `{twins[1]}`"
                yield Finding.at(question.document, slot.place, problem, variant)


def unplaced_boxes(survey: Survey) -> Iterator[Finding]:
    """Beside a table with boxes, an answer that nothing names was meant to be in it."""
    for variant in survey.variants:
        beside_a_table = {answer.name for part in variant.parts if part.cells for answer in part.answers}
        for slot, answer in slots_and_answers(survey.question, variant):
            if answer.name in beside_a_table and not (answer.label or answer.ask or answer.options):
                problem = (
                    f'this box is never placed. Put box("{answer.name}") in the table, '
                    "or give the answer a `label` or an `ask`"
                )
                yield Finding.at(survey.question.document, slot.place, problem, variant)


def mistake_problems(survey: Survey, marker: QuestionMarker) -> Iterator[Finding]:
    for variant in survey.variants:
        for slot, answer in slots_and_answers(survey.question, variant):
            for mistake in answer.key.mistakes:
                result = marker.mark(variant, {slot.name: mistake_text(answer.key, mistake)})[slot.name]
                if result.mistake != mistake.id:
                    place = (*slot.place, "mistakes", mistake_ids(slot).index(mistake.id))
                    problem = f"a student who makes this mistake is told something else: {result.reason}"
                    yield Finding.at(survey.question.document, place, problem, variant)


def idle_mistakes(survey: Survey) -> Iterator[Finding]:
    answers = [answer for variant in survey.variants for answer in variant.answers]
    used = {(answer.name, mistake.id) for answer in answers for mistake in answer.key.mistakes}
    for slot in survey.question.slots:
        for index, id in enumerate(mistake_ids(slot)):
            if (slot.name, id) not in used:
                problem = (
                    "this mistake applied to no variant: its `when` is false, or its value is undefined, "
                    "right or another mistake's"
                )
                yield Finding.at(survey.question.document, (*slot.place, "mistakes", index), problem)
