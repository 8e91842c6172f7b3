"""One student's total, or the range in which it will lie."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

WorkState = Literal[
    "marked", "pending", "held", "unreadable", "open", "unowned", "missing", "unissued", "unmatched"
]


@dataclass(frozen=True, slots=True)
class TermEntry:
    """One student's work for one assignment."""

    state: WorkState
    # The marks so far.
    score: float | None = None
    # The lowest and highest shares of the maximum that it could end with.
    least: Fraction = Fraction(0)
    most: Fraction = Fraction(1)
    is_excused: bool = False

    @property
    def is_settled(self) -> bool:
        return self.is_excused or self.least == self.most


@dataclass(frozen=True, slots=True)
class TermTotal:
    # In per cent.
    least: Fraction
    most: Fraction
    # The assignments that are not among the best, as things stand.
    dropped: tuple[str, ...]

    @property
    def is_final(self) -> bool:
        return self.least == self.most


@dataclass(frozen=True, slots=True)
class Weighting:
    # By assignment.
    weights: Mapping[str, Fraction]
    # Only the `best` of these count. Their weights are equal, so the best are the highest shares.
    rivals: tuple[str, ...] = ()
    best: int = 0

    def total(self, entries: Mapping[str, TermEntry]) -> TermTotal:
        counting = {name: entry for name, entry in entries.items() if not entry.is_excused}
        least = {name: entry.least for name, entry in counting.items()}
        most = {name: entry.most for name, entry in counting.items()}
        return TermTotal(self._percent(least), self._percent(most), self._dropped(least))

    def _dropped(self, shares: Mapping[str, Fraction]) -> tuple[str, ...]:
        ranked = sorted((name for name in self.rivals if name in shares), key=lambda name: -shares[name])
        return tuple(name for name in self.rivals if name in ranked[self.best :])

    def _percent(self, shares: Mapping[str, Fraction]) -> Fraction:
        kept = shares.keys() - self._dropped(shares)
        earned = sum((self.weights[name] * shares[name] for name in kept), Fraction(0))
        return 100 * earned / sum(self.weights[name] for name in kept)


def exactly(number: float) -> Fraction:
    """The decimal as it is printed, so that equal totals are equal."""
    return Fraction(str(number))
