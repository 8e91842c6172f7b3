"""Wrong answers that many students gave and no listed mistake explains. Often it is the key that is wrong."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from problemgen.answers.records import Verdict
from problemgen.course.report.answer_values import Value
from problemgen.course.report.cohort import Cohort, IssuedBox, Reply
from problemgen.course.report.relations import relations
from problemgen.course.store.contents import Box, IssuedSheet

FEWEST_STUDENTS = 3
# Of those who answered: in the whole class for a pattern, and on one variant for a single value.
PATTERN_SHARE, VARIANT_SHARE = 0.1, 1 / 3
# How many variants' keys may be doubted by chance, on average, in a class where all are right.
CHANCE_DOUBTS = 0.1
# With nobody to agree with, so many must miss the key, and so many times more than gave it.
FEWEST_MISSING, MISSING_RATIO = 5, 5

NOT_THE_KEY = "something other than the key"
_SAME_OPTION, _SAME_VALUE = "the same choice", "the same value"


@dataclass(frozen=True, slots=True, eq=False)
class Agreement:
    """Students who gave one wrong value on one variant."""

    value: Value
    # Each spelling, the commonest first, with a sheet that has it.
    spellings: list[tuple[Reply, IssuedSheet]]
    students: int
    # How many answered this variant, and how many of them were marked right.
    answered: int
    right: int

    @property
    def item(self) -> IssuedBox:
        return self.spellings[0][0].item

    @property
    def is_listed(self) -> bool:
        return self.spellings[0][0].is_listed_mistake


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    box: Box
    # What the answers have in common across variants; empty for a single variant.
    relation: str
    agreements: list[Agreement]
    answered: int
    right: int
    # More students gave it than gave the key, and too many for chance.
    doubts_key: bool

    @property
    def students(self) -> int:
        return sum(agreement.students for agreement in self.agreements)


def wrong_answers(cohort: Cohort) -> list[WrongAnswer]:
    """Those that put a key in doubt first, then the commonest."""
    boxes = [box for box in cohort.boxes if not box.by_hand]
    tests = len({entrant.replies[box.field].item for box in boxes for entrant in cohort.asked(box)})
    found = [wrong for box in boxes for wrong in _in_box(cohort, box, tests)]
    return sorted(found, key=lambda wrong: (not wrong.doubts_key, -wrong.students))


def _in_box(cohort: Cohort, box: Box, tests: int) -> Iterator[WrongAnswer]:
    answered: Counter[IssuedBox] = Counter()
    right: Counter[IssuedBox] = Counter()
    givers: dict[tuple[IssuedBox, Hashable], dict[Reply, list[IssuedSheet]]] = defaultdict(dict)
    for entrant in cohort.asked(box):
        reply = entrant.replies[box.field]
        answered[reply.item] += bool(reply.text)
        right[reply.item] += reply.verdict is Verdict.CORRECT
        if reply.wrong and reply.score != box.marks:
            givers[reply.item, reply.wrong.identity].setdefault(reply, []).append(entrant.sheet)
    agreements = [_agreement(sheets, answered[item], right[item]) for (item, _), sheets in givers.items()]
    agreements.sort(key=lambda agreement: -agreement.students)
    found = list(_agreed(cohort, box, agreements, answered, right, tests))
    yield from found
    # Students with numbers of their own cannot agree on a value, so a wrong formula shows only in this way.
    missing = sum(agreement.students for agreement in agreements)
    is_rarely_given = missing >= max(FEWEST_MISSING, MISSING_RATIO * right.total())
    if is_rarely_given and len(answered) > 1 and not any(wrong.doubts_key for wrong in found):
        yield WrongAnswer(box, NOT_THE_KEY, agreements, answered.total(), right.total(), True)


def _agreed(
    cohort: Cohort,
    box: Box,
    agreements: list[Agreement],
    answered: Counter[IssuedBox],
    right: Counter[IssuedBox],
    tests: int,
) -> Iterator[WrongAnswer]:
    # Whether each answer that is part of a pattern has already put the key in doubt.
    shown: dict[Agreement, bool] = {}
    unlisted = [agreement for agreement in agreements if not agreement.is_listed]
    for relation, members in _patterns(cohort, unlisted, PATTERN_SHARE * answered.total()):
        students = sum(member.students for member in members)
        # A few students often pick the same wrong option, as there are so few to pick.
        doubts = students > max(right.total(), FEWEST_STUDENTS * (relation == _SAME_OPTION))
        shown |= dict.fromkeys(members, doubts)
        yield WrongAnswer(box, relation, members, answered.total(), right.total(), doubts)

    pairs = sum(math.comb(count, 2) for count in answered.values())
    agreeing = sum(math.comb(agreement.students, 2) for agreement in agreements)
    for one in agreements:
        if one.students < max(FEWEST_STUDENTS, VARIANT_SHARE * one.answered):
            continue
        # How often two students agree on a wrong value elsewhere gives the usual share of one such value.
        # Ten imagined pairs keep a small class from making it look smaller than it can be.
        others = pairs - math.comb(one.answered, 2)
        prior = 1 if one.item.answer.options else 0.1
        usual = math.sqrt((agreeing - math.comb(one.students, 2) + prior) / (others + 10))
        by_chance = tests * _at_least(one.students, one.answered, usual)
        stands_out = by_chance < CHANCE_DOUBTS if len(answered) > 1 else not one.is_listed
        doubts = stands_out and one.students > one.right
        is_new = one not in shown and not one.is_listed
        if is_new or (doubts and not shown.get(one)):
            yield WrongAnswer(box, "", [one], one.answered, one.right, doubts)


def _agreement(sheets: dict[Reply, list[IssuedSheet]], answered: int, right: int) -> Agreement:
    replies = sorted(sheets, key=lambda reply: (-len(sheets[reply]), len(reply.text)))
    value = next(reply.wrong for reply in replies if reply.wrong)
    spellings = [(reply, sheets[reply][0]) for reply in replies]
    return Agreement(value, spellings, sum(map(len, sheets.values())), answered, right)


def _patterns(
    cohort: Cohort, agreements: list[Agreement], fewest: float
) -> Iterator[tuple[str, list[Agreement]]]:
    """Descriptions that fit wrong answers on several variants. Each answer goes to the commonest."""
    fitting: dict[tuple[str, Hashable], list[Agreement]] = defaultdict(list)
    for agreement in agreements:
        for description in _descriptions(cohort, agreement):
            fitting[description].append(agreement)
    taken: set[Agreement] = set()
    for (relation, _), members in sorted(fitting.items(), key=lambda fit: -sum(a.students for a in fit[1])):
        members = [member for member in members if member not in taken]
        students = sum(member.students for member in members)
        if students >= max(FEWEST_STUDENTS, fewest) and len({member.item for member in members}) > 1:
            taken.update(members)
            yield relation, members


def _descriptions(cohort: Cohort, agreement: Agreement) -> Iterator[tuple[str, Hashable]]:
    item, value = agreement.item, agreement.value
    yield _SAME_OPTION if item.answer.options else _SAME_VALUE, value.identity
    if item.key and not item.answer.options:
        for relation in relations(value, item.key):
            yield relation, None
        for field, other in cohort.items[item.variant].items():
            if _is_comparable(item, other) and other.key and other.key.identity == value.identity:
                yield f"the key to {field}", None


def _is_comparable(item: IssuedBox, other: IssuedBox) -> bool:
    """A proof can be the same only as another proof."""
    key = other.answer.key
    return key.traits.has_one_answer or bool(key.condition) or key.kind == item.answer.key.kind


def _at_least(count: int, trials: int, chance: float) -> float:
    """Chernoff's bound on a binomial tail."""
    share = count / trials
    if share <= chance:
        return 1
    rest = (trials - count) * math.log((1 - chance) / (1 - share)) if count < trials else 0
    return math.exp(count * math.log(chance / share) + rest)
