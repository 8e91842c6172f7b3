"""The commonest mistakes that have a name: those a question lists, and those made in any question."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from problemgen.answers.records import Verdict
from problemgen.course.report.cohort import Cohort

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
    """The listed mistakes that cost students marks, with the commonest first."""
    found = []
    for box in cohort.boxes:
        # A message may quote its variant's numbers, so the commonest wording stands for the rest.
        messages: dict[str, Counter[str]] = defaultdict(Counter)
        for reply in (entrant.replies[box.field] for entrant in cohort.asked(box)):
            made = next((m for m in reply.item.answer.key.mistakes if m.id == reply.mistake), None)
            if made and reply.lost_marks:
                messages[made.id][made.say] += 1
        found += [
            ListedMistake(box.field, says.most_common(1)[0][0], says.total()) for says in messages.values()
        ]
    return sorted(found, key=lambda mistake: -mistake.students)


def generic_mistakes(cohort: Cohort) -> list[GenericMistake]:
    """Slips that any question allows, such as a wrong sign. Those that most students made come first."""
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
