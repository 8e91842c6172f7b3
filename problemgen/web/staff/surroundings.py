"""What a marker is shown around an answer: its prompt, its model and the student's earlier answers."""

from dataclasses import dataclass, replace
from itertools import takewhile

from problemgen.course.by_hand import Group
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.questions.variant import Answer, Part, Variant


@dataclass(frozen=True, slots=True)
class Surroundings:
    # The question, cut down so that it ends with the words that ask for this answer.
    prompt: Variant
    # The part, with only its model figures, and with only its worked solution.
    figures: Part
    working: Part
    # Each different set of machine-marked answers that the group gave before this one, in its question.
    earlier: list[tuple[tuple[str, str], ...]]


def surroundings_of(store: Store, group: Group) -> Surroundings:
    box, variant = store.boxes[group.first.field], store.variant(group.first.variant)
    part = next(part for part in variant.parts if part.letter == box.letter)
    asking = replace(part, answers=_with_table(part, box.answer), figures=())
    # Blank axes tell a marker nothing.
    drawn = (figure for figure in part.figures if figure.traces)
    return Surroundings(
        prompt=replace(variant, figures=(*variant.figures, *drawn), parts=(asking,)),
        figures=replace(part, answers=(), solution=""),
        working=replace(part, answers=(), solution_figures=()),
        earlier=_earlier_answers(store, group),
    )


def _with_table(part: Part, name: str) -> tuple[Answer, ...]:
    """The named answer, and those that the part's table needs."""
    return tuple(answer for answer in part.answers if answer.name == name or answer in part.cells)


def _earlier_answers(store: Store, group: Group) -> list[tuple[tuple[str, str], ...]]:
    own = store.boxes[group.first.field]
    before = takewhile(lambda box: box != own, store.boxes.values())
    fields = [box.field for box in before if box.number == own.number and not box.by_hand]
    works = (work_of(store, mark.sheet).answers for mark in group.marks)
    sets = (tuple((name, work[name]) for name in fields if work.get(name, "").strip()) for work in works)
    return [answers for answers in dict.fromkeys(sets) if answers]
