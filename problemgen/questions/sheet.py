"""Which questions a sheet sets, which of their answers, and for how many marks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from problemgen.errors import UserError, did_you_mean
from problemgen.questions.exam import NO_EXAM, Exam
from problemgen.questions.files.question import Question, mentioned_parts
from problemgen.questions.filters import Filters
from problemgen.questions.paper import Heading
from problemgen.questions.variant import Answer, Part, Variant
from problemgen.support.translation import ENGLISH, Language


@dataclass(frozen=True, slots=True)
class Item:
    question: Question
    # The answers that are set, by name, and their marks.
    marks: dict[str, float]

    @classmethod
    def whole(cls, question: Question) -> "Item":
        return cls(question, {slot.name: slot.spec.worth for slot in question.slots})

    @property
    def total(self) -> float:
        return round(sum(self.marks.values()), 6)

    @property
    def by_hand(self) -> set[str]:
        return {slot.name for slot in self.question.slots if slot.spec.traits.by_hand} & self.marks.keys()

    @property
    def machine_marks(self) -> float:
        return self.without(self.by_hand).total

    @property
    def letters(self) -> set[str]:
        return {slot.letter for slot in self.question.slots if slot.name in self.marks}

    @property
    def minutes(self) -> int:
        """The question's time, in proportion to how much of it is set."""
        worth = Item.whole(self.question).marks
        share = sum(worth.get(name, 0) for name in self.marks) / sum(worth.values())
        return max(1, round(self.question.spec.minutes * share))

    def without(self, names: Iterable[str]) -> "Item":
        dropped = set(names)
        return replace(self, marks={name: marks for name, marks in self.marks.items() if name not in dropped})

    def dangling(self) -> list[tuple[str, str]]:
        """Each set part whose wording refers to a part, such as "(a)", that is not set; and that part."""
        found = []
        for letter, part in zip(ascii_lowercase, self.question.spec.parts, strict=False):
            asks = [answer.ask for name, answer in part.answers.items() if name in self.marks]
            mentioned = mentioned_parts(" ".join([part.ask, *asks])) if asks else set()
            found += [(letter, other) for other in sorted(mentioned - self.letters) if other < letter]
        return found

    def machine_only(self) -> "Item":
        item = self.without(self.by_hand)
        while stranded := {letter for letter, _ in item.dangling()}:
            item = item.without(slot.name for slot in self.question.slots if slot.letter in stranded)
        return item

    def restrict(self, variant: Variant) -> Variant:
        """Parts keep their letters, so that references and field names stay the same."""
        parts = (self._restrict_part(part) for part in variant.parts)
        kept = tuple(part for part in parts if part.answers)
        return replace(variant, minutes=self.minutes, parts=kept, language=self.question.language)

    def _restrict_part(self, part: Part) -> Part:
        answers = tuple(self._reweigh(answer) for answer in part.answers if answer.name in self.marks)
        sketch_dropped = any(a.key.on_paper for a in part.answers) and not any(
            a.key.on_paper for a in answers
        )
        figures = tuple(figure for figure in part.figures if figure.traces or not sketch_dropped)
        return replace(part, answers=answers, figures=figures)

    def _reweigh(self, answer: Answer) -> Answer:
        marks = self.marks[answer.name]
        if marks == answer.marks and not answer.rubric:
            return answer
        rubric = tuple(replace(point, marks=point.marks * marks / answer.marks) for point in answer.rubric)
        return replace(answer, marks=marks, rubric=rubric)


@dataclass(frozen=True, slots=True)
class Sheet:
    heading: Heading
    # With every one of a group of alternatives.
    items: tuple[Item, ...]
    exam: Exam = NO_EXAM
    language: Language = ENGLISH

    @property
    def places(self) -> list[list[int]]:
        return self.exam.places([item.question.id for item in self.items])


def selected(items: Sequence[Item], filters: Filters, exam: Exam = NO_EXAM) -> tuple[Item, ...]:
    known = sorted({topic.casefold() for item in items for topic in item.question.spec.topics})
    topics = {topic.casefold().strip() for topic in filters.topics}
    for topic in sorted(topics.difference(known)):
        near = did_you_mean(topic, known) or f" The topics are: {', '.join(known) or 'none'}."
        raise UserError(f"No question here has the topic '{topic}'.{near}")
    chosen = []
    # Alternatives share a place, which takes as long as the longest of them.
    spent: dict[tuple[str, ...], int] = {}
    for whole in items:
        item, spec = whole.machine_only() if filters.machine_only else whole, whole.question.spec
        on_topic = not topics or not topics.isdisjoint(map(str.casefold, spec.topics))
        group = exam.group_of(item.question.id)
        with_it = spent | {group: max(item.minutes, spent.get(group, 0))}
        fits = filters.minutes is None or sum(with_it.values()) <= filters.minutes
        if item.marks and on_topic and fits and spec.style in (filters.styles or [spec.style]):
            chosen.append(item)
            spent = with_it
    if not chosen:
        raise UserError("No question meets all of those conditions. Loosen one, or allow more minutes.")
    for group in exam.alternatives:
        if problem := unequal_marks([item for item in chosen if item.question.id in group]):
            raise UserError(f"Without what a person has to mark, {problem}. Leave out --machine-only.")
    return tuple(chosen)


def unequal_marks(alternatives: Sequence[Item]) -> str:
    """Why these cannot stand in for one another, if they cannot."""
    if len({item.total for item in alternatives}) <= 1:
        return ""
    worth = ", ".join(f"{item.question.id} has {item.total:g}" for item in alternatives)
    return f"alternatives need equal marks, but {worth}"
