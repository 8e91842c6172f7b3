"""Marks one filled-in PDF where there is no store: for a practice sheet, and inside Gradescope."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from problemgen.answers.records import Result
from problemgen.lms.exchange import Submission
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Field, fields_of
from problemgen.questions.variant import Variant
from problemgen.support.messages import message


@dataclass(frozen=True, slots=True)
class MarkedField:
    field: Field
    typed: str
    result: Result

    @property
    def score(self) -> float | None:
        return None if self.result.credit is None else self.result.credit * self.field.answer.marks


def mark_fields(
    marker: QuestionMarker,
    number: int,
    variant: Variant,
    submission: Submission,
    accepted: Mapping[str, Sequence[str]] | None = None,
) -> list[MarkedField]:
    """The answers to question `number`. One whose box is damaged or missing waits for a person."""
    fields = {field.answer.name: field for field in fields_of(number, variant)}
    typed = {name: submission.answers.get(field.name, "") for name, field in fields.items()}
    lost = {}
    for name, field in fields.items():
        if cause := submission.damaged.get(field.name):
            lost[name] = cause
        elif field.name not in submission.answers and not field.answer.key.on_paper:
            lost[name] = message("box-missing")
    results = marker.mark(variant, typed, accepted, lost)
    return [MarkedField(field, typed[name], results[name]) for name, field in fields.items()]


def totals(marked: Sequence[MarkedField]) -> tuple[float, float]:
    """The marks earned, and the marks that wait for a person."""
    pending = sum(each.field.answer.marks for each in marked if each.score is None)
    return sum(each.score or 0 for each in marked), pending
