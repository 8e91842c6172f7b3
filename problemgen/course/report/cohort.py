"""The work that counts, read from the store once and kept small enough for a class of thousands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from problemgen.answers.records import Verdict
from problemgen.course.by_hand import names_of
from problemgen.course.grading.grades import grades
from problemgen.course.grading.marks import marks_of, unentered_counts
from problemgen.course.report.answer_values import Value, value_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box, Grade, IssuedSheet
from problemgen.questions.variant import Answer, Variant

# Empty boxes score zero at once, so until nearly all prose is marked its marks so far are far too low.
MOST_PROSE_PENDING = 0.1

_NOT_WRONG = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH, Verdict.INEXACT, Verdict.BLANK, Verdict.UNREADABLE)


@dataclass(frozen=True, eq=False)
class IssuedBox:
    """One box of one variant."""

    box: Box
    variant: int
    answer: Answer
    option_ids: tuple[str, ...]

    @cached_property
    def key(self) -> Value | None:
        """Read only when wanted, since a proof is slow to read and is seldom compared with anything."""
        return value_of(self.answer.key, self.answer.model, self.option_ids)


@dataclass(frozen=True, slots=True, eq=False)
class Reply:
    """An answer and its mark. Students who gave the same share one record."""

    item: IssuedBox
    text: str
    score: float | None
    verdict: Verdict
    mistake: str | None
    # Its value, if that differs from the key and does not just follow from an earlier answer.
    wrong: Value | None

    @property
    def lost_marks(self) -> bool:
        return self.score is not None and self.score < self.item.box.marks

    @property
    def is_listed_mistake(self) -> bool:
        return any(mistake.id == self.mistake for mistake in self.item.answer.key.mistakes)


@dataclass(frozen=True, slots=True, eq=False)
class Entrant:
    sheet: IssuedSheet
    # By field, without dropped answers or the alternatives that their sheet did not have.
    replies: dict[str, Reply]

    def score(self, box: Box) -> float | None:
        return self.replies[box.field].score if box.field in self.replies else None

    def totals(self, boxes: Sequence[Box]) -> tuple[float, float]:
        """The marks earned and available in those of these boxes that are marked."""
        earned = available = 0.0
        for box in boxes:
            if (score := self.score(box)) is not None:
                earned += score
                available += box.marks
        return earned, available


@dataclass(frozen=True, slots=True)
class Cohort:
    # Everyone's, whether or not they handed in.
    grades: list[Grade]
    # Those who handed in, each with the attempt that gives their grade.
    entrants: list[Entrant]
    # Every attempt that was issued.
    sheets: list[IssuedSheet]
    # Without dropped answers; `scored` is also without prose that is still being marked.
    boxes: list[Box]
    scored: list[Box]
    variants: dict[int, Variant]
    # By variant and field.
    items: dict[int, dict[str, IssuedBox]]
    # The questions, parts and answers that were dropped, as they are called.
    dropped: list[str]
    # Those with only some marks entered from paper. They are in none of the figures.
    part_entered: list[Grade]

    def asked(self, box: Box) -> list[Entrant]:
        """Those whose sheets had this box."""
        return [entrant for entrant in self.entrants if box.field in entrant.replies]

    def scored_by_question(self) -> dict[int, list[Box]]:
        return {box.number: [b for b in self.scored if b.number == box.number] for box in self.scored}


def read_cohort(store: Store) -> Cohort:
    standings, sheets, dropped = grades(store), store.all_sheets(), store.dropped()
    boxes = [box for box in store.boxes.values() if box.field not in dropped]
    numbers = {id: number for sheet in sheets for number, id in enumerate(sheet.variants, 1) if id}
    variants = {id: store.variant(id) for id in numbers}
    items = {
        id: _items(id, variants[id], [box for box in boxes if box.number == numbers[id]]) for id in numbers
    }
    reply = cache(_reply)
    entrants, unentered = [], unentered_counts(store)
    part_entered = [grade for grade in standings if grade.sheet.id in unentered]
    for sheet in (grade.sheet for grade in standings if grade.submitted and grade.sheet.id not in unentered):
        replies = {
            field: reply(
                items[mark.variant][field], mark.answer, mark.score, mark.result.verdict, mark.result.mistake
            )
            for field, mark in marks_of(store, sheet.id).items()
            if field not in dropped
        }
        # A marker may have undone a sheet's only mark since the grades were read.
        if replies.keys() == store.boxes_of(sheet).keys() - dropped:
            entrants.append(Entrant(sheet, replies))
    scored = [box for box in boxes if not _is_being_marked(box, entrants)]
    return Cohort(
        standings, entrants, sheets, boxes, scored, variants, items, names_of(store, dropped), part_entered
    )


def _items(id: int, variant: Variant, boxes: list[Box]) -> dict[str, IssuedBox]:
    answers = {answer.name: answer for answer in variant.answers}
    items = {}
    for box in boxes:
        answer, ids = answers[box.answer], variant.givens.orders.get(box.answer, ())
        items[box.field] = IssuedBox(box, id, answer, ids)
    return items


def _reply(item: IssuedBox, text: str, score: float | None, verdict: Verdict, mistake: str | None) -> Reply:
    value = None if verdict in _NOT_WRONG else value_of(item.answer.key, text, item.option_ids)
    is_key = value and item.key and value.identity == item.key.identity
    return Reply(item, text.strip(), score, verdict, mistake, None if is_key else value)


def _is_being_marked(box: Box, entrants: list[Entrant]) -> bool:
    scores = [entrant.score(box) for entrant in entrants if box.field in entrant.replies]
    return box.by_hand and scores.count(None) > MOST_PROSE_PENDING * len(scores)
