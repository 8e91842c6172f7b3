"""Students whose wrong answers in several questions are exactly the keys of one other student's sheet.

Variants share small values and a class offers many sheets, so such matches do arise by chance. Each
question's match is therefore ranked among all the matches in the class, and a sheet is named only if hardly
any pair of a student and a sheet should match that well in that many questions.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from problemgen.course.report.cohort import Cohort, Entrant, Reply
from problemgen.course.store.contents import IssuedSheet

FEWEST_QUESTIONS = 3
# How many students may be named by chance, on average, in an honest class.
FALSE_ALARMS = 0.05
# Students this unlikely are left out of the ranking, so that several who copied do not make it look usual.
_SET_ASIDE = 3
# These bound the search. A match that the average student has with more sheets than this says nothing,
# and nor does a value that is the key to more variants.
_MOST_SHEETS, _MOST_VARIANTS = 30, 50


@dataclass(frozen=True, slots=True)
class Resemblance:
    sheet: IssuedSheet
    # The sheet whose keys were given, and any others that fit as well.
    sources: list[IssuedSheet]
    # The wrong answers that are its keys, in printed order.
    replies: list[Reply]
    # How many of the student's wrong answers could be compared.
    compared: int

    @property
    def questions(self) -> list[int]:
        return sorted({reply.item.box.number for reply in self.replies})


@dataclass(frozen=True, slots=True, eq=False)
class _Match:
    """A student's wrong answers to one question that are the keys of another variant."""

    entrant: Entrant
    variant: int
    replies: list[Reply]
    # Greater for more answers, and for values that fewer classmates gave.
    strength: float


def resemblances(cohort: Cohort) -> list[Resemblance]:
    """Students who gave another sheet's keys, those with most matching answers first."""
    search = _Search(cohort)
    unlikely = {found.sheet.id for found in search.run(_SET_ASIDE, set())}
    return sorted(search.run(FALSE_ALARMS, unlikely), key=lambda found: -len(found.replies))


class _Search:
    def __init__(self, cohort: Cohort) -> None:
        self.cohort = cohort
        self.holders: dict[int, list[int]] = defaultdict(list)
        for place, sheet in enumerate(cohort.sheets):
            for variant in sheet.variant_ids:
                self.holders[variant].append(place)
        self.pairs = len(cohort.entrants) * (len(cohort.sheets) - 1)
        wrong = {entrant: _unexplained(entrant) for entrant in cohort.entrants}
        self.matches = self._matches(wrong)
        # Weak students have more wrong answers in every question, so their chance matches come together.
        loads = [len(replies) + 0.1 * len(cohort.boxes) for replies in wrong.values()]
        usual = fmean(loads) if loads else 1
        self.clustering = {
            count: fmean((load / usual) ** count for load in loads)
            for count in range(1, len(self.matches) + 1)
        }

    def _matches(self, wrong: dict[Entrant, dict[tuple[str, Hashable], Reply]]) -> list[list[_Match]]:
        """The matches in each question that has any, with the strongest first."""
        keyed: dict[tuple[str, Hashable], list[int]] = defaultdict(list)
        for variant, items in self.cohort.items.items():
            for field, item in items.items():
                if item.answer.key.traits.valued and item.key:
                    keyed[field, item.key.identity].append(variant)
        own: dict[str, set[int]] = defaultdict(set)
        for sheet in self.cohort.sheets:
            own[sheet.student.id].update(sheet.variants)
        givers = Counter(value for values in wrong.values() for value in values)
        by_question: dict[int, list[_Match]] = defaultdict(list)
        for entrant, replies in wrong.items():
            hits: dict[int, list[tuple[str, Hashable]]] = defaultdict(list)
            for value in replies:
                if len(variants := keyed.get(value, [])) <= _MOST_VARIANTS:
                    for variant in variants:
                        hits[variant].append(value)
            for variant, values in hits.items():
                if variant not in own[entrant.sheet.student.id]:
                    strength = sum(math.log((len(wrong) + 1) / givers[value]) for value in values)
                    match = _Match(entrant, variant, [replies[value] for value in values], strength)
                    by_question[match.replies[0].item.box.number].append(match)
        return [
            sorted(by_question[number], key=lambda match: -match.strength) for number in sorted(by_question)
        ]

    def run(self, allowance: float, set_aside: Collection[int]) -> Iterator[Resemblance]:
        chances: dict[Entrant, dict[_Match, float]] = defaultdict(dict)
        for matches in self.matches:
            for match, chance in self._chances(matches, set_aside):
                chances[match.entrant][match] = chance
        for entrant, own in chances.items():
            counts: Counter[int] = Counter()
            for match in own:
                counts.update(self.holders[match.variant])
            by_variant = {match.variant: match for match in own}
            fits: dict[tuple[_Match, ...], list[IssuedSheet]] = defaultdict(list)
            for sheet in (self.cohort.sheets[place] for place, n in counts.items() if n >= FEWEST_QUESTIONS):
                fits[tuple(by_variant[id] for id in sheet.variants if id in by_variant)].append(sheet)
            expected = {fit: self._expected(sorted(own[match] for match in fit)) for fit in fits}
            if expected and (least := min(expected.values())) < allowance:
                best = [fit for fit in fits if expected[fit] == least]
                replies = [reply for match in best[0] for reply in match.replies]
                sources = [sheet for fit in best for sheet in fits[fit]]
                yield Resemblance(entrant.sheet, sources, replies, len(_unexplained(entrant)))

    def _chances(self, matches: list[_Match], set_aside: Collection[int]) -> Iterator[tuple[_Match, float]]:
        """The share of all pairs of a student and a sheet that match as strongly in this question."""
        stronger = 0
        for _, equals in groupby(matches, key=lambda match: match.strength):
            sheets = {match: len(self.holders[match.variant]) for match in equals}
            counted = {m: count for m, count in sheets.items() if m.entrant.sheet.id not in set_aside}
            stronger += sum(counted.values())
            for match, count in sheets.items():
                # A small class cannot show how rare a match is, but each further answer makes it rarer.
                unseen = count * 0.25 ** min(len(match.replies) - 1, 3)
                pairs = stronger - counted.get(match, 0) + unseen
                if pairs <= _MOST_SHEETS * len(self.cohort.entrants):
                    yield match, pairs / self.pairs

    def _expected(self, chances: list[float]) -> float:
        """How many honest pairs should match as well. Each further question gets half the allowance."""
        return min(
            self.pairs
            * math.comb(len(self.matches), count)
            * self.clustering[count]
            * _together(chances[:count])
            * 2.0 ** (count - FEWEST_QUESTIONS + 1)
            for count in range(FEWEST_QUESTIONS, len(chances) + 1)
        )


def _together(chances: list[float]) -> float:
    """The chance of matches as rare as these in given questions.

    The weakest to the power of their number is a strict bound, but ignores how rare the others are. Their
    product understates the chance, since other mixes are as rare; hence the factor 3, set by simulation.
    No match counts for more than 50 times the weakest, so one striking question cannot carry two dull ones.
    """
    weakest = max(chances)
    return min(weakest ** len(chances), math.prod(3 * max(chance, weakest / 50) for chance in chances))


def _unexplained(entrant: Entrant) -> dict[tuple[str, Hashable], Reply]:
    """Wrong values that no known mistake explains, by field and value. Letters coincide too easily."""
    return {
        (field, reply.wrong.identity): reply
        for field, reply in entrant.replies.items()
        if reply.wrong and not reply.mistake and reply.item.answer.key.traits.valued
    }
