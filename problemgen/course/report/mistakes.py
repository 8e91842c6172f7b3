"""The commonest mistakes that have a name: those a question lists, and those made in any question."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from problemgen.answers.records import Verdict
from problemgen.course.report.answer_values import value_of
from problemgen.course.report.cohort import Cohort, Reply

ROUNDED = "rounded where the exact value was asked for"


@dataclass(frozen=True, slots=True)
class ListedMistake:
    field: str
    # The author's message as prose, in the words of one variant.
    say: str
    students: int


@dataclass(frozen=True, slots=True)
class GenericMistake:
    name: str
    students: int
    answers: int
    # The fields where it is commonest, with how often.
    fields: list[tuple[str, int]]


def listed_mistakes(cohort: Cohort) -> list[ListedMistake]:
    """The commonest first."""
    found = []
    for box in cohort.boxes:
        replies = Counter(entrant.replies[box.field] for entrant in cohort.entrants)
        in_step = len({len(reply.item.answer.key.mistakes) for reply in replies}) == 1
        messages: dict[Hashable, Counter[str]] = defaultdict(Counter)
        for reply, students in replies.items():
            if reply.mistake and reply.lost_marks and reply.is_listed_mistake:
                say = next(m.say for m in reply.item.answer.key.mistakes if m.id == reply.mistake)
                messages[_which(reply, in_step)][say] += students
        found += [
            ListedMistake(box.field, says.most_common(1)[0][0], says.total()) for says in messages.values()
        ]
    return sorted(found, key=lambda mistake: -mistake.students)


def _which(reply: Reply, in_step: bool) -> Hashable:
    """The same for one mistake in every variant, although its message may quote the variant's numbers."""
    key = reply.item.answer.key
    place, mistake = next((i, m) for i, m in enumerate(key.mistakes) if m.id == reply.mistake)
    if key.options and (chosen := value_of(key, mistake.value, reply.item.option_ids)):
        return chosen.identity
    return place if in_step else re.sub(r"\$[^$]*\$|\d+", "", mistake.say)


def generic_mistakes(cohort: Cohort) -> list[GenericMistake]:
    """Those that most students made first."""
    fields: dict[str, Counter[str]] = defaultdict(Counter)
    students: dict[str, set[int]] = defaultdict(set)
    for entrant in cohort.entrants:
        for field, reply in entrant.replies.items():
            name = reply.mistake or (ROUNDED if reply.verdict is Verdict.INEXACT else None)
            if name and reply.lost_marks and not reply.is_listed_mistake:
                fields[name][field] += 1
                students[name].add(entrant.sheet.id)
    found = [
        GenericMistake(name, len(students[name]), counts.total(), counts.most_common(3))
        for name, counts in fields.items()
    ]
    return sorted(found, key=lambda mistake: -mistake.students)
