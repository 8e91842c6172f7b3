"""Dealing variants so that no two students share a sheet, and any two share few questions."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

Hand = tuple[int, ...]


class Dealer:
    """`pools` holds each question's variant ids. Sets of students are bit masks, which keeps this fast."""

    def __init__(self, pools: Sequence[Sequence[int]], seed: str, dealt: Iterable[Hand] = ()) -> None:
        self._pools = pools
        self._random = Random(seed)
        self._holders = {variant: 0 for pool in pools for variant in pool}
        self._uses: Counter[int] = Counter()
        self._hands: Counter[Hand] = Counter()
        self._students = 0
        self.combinations = math.prod(map(len, pools))
        for hand in dealt:
            self._record(hand)

    def deal(self, avoid: Iterable[Hand] = ()) -> Hand:
        """One variant of each question. `avoid` holds the same student's earlier sheets."""
        hand = self._least_shared({variant for earlier in avoid for variant in earlier})
        fewest = min(self._hands.values()) if len(self._hands) == self.combinations else 0
        if self._hands[hand] > fewest:
            hand = next(other for other in self._starting_from(hand) if self._hands[other] == fewest)
        self._record(hand)
        return hand

    def _least_shared(self, seen: set[int]) -> Hand:
        # sharing[k] holds the students who have more than k of the variants chosen so far.
        sharing: list[int] = []
        chosen: dict[int, int] = {}
        for question in self._random.sample(range(len(self._pools)), len(self._pools)):
            pool = self._pools[question]
            fresh = [variant for variant in pool if variant not in seen] or pool
            least = min(self._uses[variant] for variant in fresh)
            # A little slack in how evenly variants are used buys much less overlap.
            candidates = [variant for variant in fresh if self._uses[variant] <= least + (least > 0)]
            for students in reversed(sharing):
                if len(candidates) > 1:
                    costs = [(self._holders[variant] & students).bit_count() for variant in candidates]
                    lowest = min(costs)
                    candidates = [v for v, cost in zip(candidates, costs, strict=True) if cost == lowest]
            self._random.shuffle(candidates)
            chosen[question] = min(candidates, key=self._uses.__getitem__)
            sharing = _joined(sharing, self._holders[chosen[question]])
        return tuple(chosen[question] for question in range(len(self._pools)))

    def _starting_from(self, hand: Hand) -> Iterator[Hand]:
        """Every combination, those most like this one first."""
        starts = [pool.index(variant) for pool, variant in zip(self._pools, hand, strict=True)]
        return product(*([*pool[at:], *pool[:at]] for pool, at in zip(self._pools, starts, strict=True)))

    def _record(self, hand: Hand) -> None:
        self._hands[hand] += 1
        for variant in hand:
            self._holders[variant] |= 1 << self._students
            self._uses[variant] += 1
        self._students += 1


def most_shared(hands: Sequence[Hand]) -> int:
    """The most questions that any two of these sheets have in common."""
    holders: dict[int, int] = {}
    most = 0
    for index, hand in enumerate(hands):
        sharing: list[int] = []
        for variant in hand:
            sharing = _joined(sharing, holders.get(variant, 0))
            holders[variant] = holders.get(variant, 0) | 1 << index
        most = max(most, len(sharing))
    return most


def _joined(sharing: list[int], holders: int) -> list[int]:
    """Who shares how much, once a variant with these holders is added to the hand."""
    levels = zip([*sharing, 0], [holders, *sharing], strict=True)
    return [students for own, fewer in levels if (students := own | (fewer & holders))]
