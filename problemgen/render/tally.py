"""A student's marks added up by question, for the summary that opens their feedback."""

from collections.abc import Iterator
from typing import NamedTuple

from problemgen.questions.paper import Field, Paper, fields_of
from problemgen.render.documents import Feedback, MarkedAnswer

_NOT_ANSWERED = MarkedAnswer("", 0)


class QuestionTally(NamedTuple):
    number: int
    title: str
    earned: float
    # These leave out what was dropped.
    available: float
    lost: float
    pending: float
    # The numbers of the boxes where marks were lost.
    lost_at: tuple[str, ...]


def result_of(field: Field, feedback: Feedback) -> MarkedAnswer:
    return feedback.answers.get(field.name, _NOT_ANSWERED)


def marks_lost(available: float, result: MarkedAnswer) -> float:
    return 0 if result.dropped or result.marks is None else round(available - result.marks, 6)


def tallies(paper: Paper, feedback: Feedback) -> Iterator[QuestionTally]:
    for number, variant in enumerate(paper.variants, 1):
        results = [(field, result_of(field, feedback)) for field in fields_of(number, variant)]
        counted = [(field, result) for field, result in results if not result.dropped]
        losses = {field.label: marks_lost(field.answer.marks, result) for field, result in counted}
        yield QuestionTally(
            number,
            variant.title,
            earned=sum(result.marks or 0 for _, result in counted),
            available=sum(field.answer.marks for field, _ in counted),
            lost=sum(losses.values()),
            pending=sum(field.answer.marks for field, result in counted if result.marks is None),
            lost_at=tuple(label for label, lost in losses.items() if lost),
        )
