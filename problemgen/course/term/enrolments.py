"""Who is who across rosters that differ."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from problemgen.errors import UserError
from problemgen.lms.exchange import IdKind, Student
from problemgen.lms.reading.accounts import lasting
from problemgen.support.tables.tidying import fold

# A roster's name, and a student's id in it.
Enrolment = tuple[str, str]
Pair = tuple[Enrolment, Enrolment]


@dataclass(slots=True, eq=False)
class TermStudent:
    # By roster.
    records: dict[str, Student]
    # A roster that lacks them has somebody who may be them.
    is_in_doubt: bool = False


def match_students(
    rosters: Mapping[str, Sequence[Student]], same: Collection[Pair] = (), different: Collection[Pair] = ()
) -> tuple[list[TermStudent], list[Pair]]:
    """Everyone, in order of first appearance, and the pairs that only a person can tell apart or join."""
    records = {(name, student.id): student for name, students in rosters.items() for student in students}
    people = {enrolment: TermStudent({enrolment[0]: student}) for enrolment, student in records.items()}
    alike = [pair for pair in _alike(records) if pair not in different and pair[::-1] not in different]
    for one, other in [*same, *(pair for pair in alike if _are_one(records[pair[0]], records[pair[1]]))]:
        _join(people, one, other)
    for one, other in different:
        if people[one] is people[other]:
            raise UserError(
                f"{spelt(one)} and {spelt(other)} both match a student in a third roster. "
                "Say with --different which of them is not that student."
            )
    apart = {frozenset((people[one], people[other])) for one, other in different}
    doubts: dict[frozenset[TermStudent], Pair] = {}
    for one, other in alike:
        first, second = people[one], people[other]
        both = frozenset((first, second))
        if both not in apart and other[0] not in first.records and one[0] not in second.records:
            first.is_in_doubt = second.is_in_doubt = True
            doubts.setdefault(both, (one, other))
    return list(dict.fromkeys(people.values())), list(doubts.values())


def spelt(enrolment: Enrolment) -> str:
    return ":".join(enrolment)


def _join(people: dict[Enrolment, TermStudent], one: Enrolment, other: Enrolment) -> None:
    kept, merged = people[one], people[other]
    if kept is merged:
        return
    if shared := kept.records.keys() & merged.records.keys():
        roster = min(shared)
        raise UserError(
            f"Taking {spelt(one)} and {spelt(other)} for one student would join two in {roster}: "
            f"{kept.records[roster].label} and {merged.records[roster].label}. "
            "Say who is who with --same and --different."
        )
    kept.records |= merged.records
    for roster, student in merged.records.items():
        people[roster, student.id] = kept


def _alike(records: Mapping[Enrolment, Student]) -> Iterator[Pair]:
    """The pairs from different rosters that share a name or an identifier, but for leading zeros."""
    holders = defaultdict(list)
    for enrolment, student in records.items():
        clues = {(kind, value.lstrip("0")) for kind, value in _keys(student)}
        for clue in sorted(clues | {("name", _name(student))}):
            if clue[1]:
                holders[clue].append(enrolment)
    pairs = dict.fromkeys(pair for holding in holders.values() for pair in combinations(holding, 2))
    return (pair for pair in pairs if pair[0][0] != pair[1][0])


def _are_one(one: Student, other: Student) -> bool:
    """One shared identifier is enough, unless something differs. Then a second thing must agree."""
    shared = _keys(one) & _keys(other)
    if not shared:
        return False
    if len(shared) > 1:
        return True
    if one.name and other.name:
        return _name(one) == _name(other)
    ours, theirs = lasting(one.identifiers), lasting(other.identifiers)
    return all(
        _key(kind, ours[kind]) in shared or _key(kind, theirs[kind]) in shared
        for kind in ours.keys() & theirs.keys()
    )


def _keys(student: Student) -> set[tuple[str, str]]:
    keys = {_key(kind, value) for kind, value in lasting(student.identifiers).items()}
    return keys if student.id in student.identifiers.values() else keys | {_key("number", student.id)}


def _key(kind: IdKind, value: str) -> tuple[str, str]:
    # A roster's plain `id` may be a number, a username or an email, but Canvas's ids are a series apart.
    return ("canvas" if kind == "canvas" else "plain", value.casefold())


def _name(student: Student) -> str:
    return " ".join(sorted(fold(word) or word for word in student.name.split()))
