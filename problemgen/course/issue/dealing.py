"""Dealing variants so that no two students share a sheet, and any two share few questions."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from random import Random

Hand = tuple[int, ...]
Pools = Sequence[Sequence[int]]

# How often a hand is begun again after a dead end, and how many others are tried in place of a repeat.
_FRESH_STARTS, _MOST_TRIED = 50, 20_000


class ClashError(Exception):
    """No hand could be dealt. Its arguments are two variants that stood in the way."""


class Dealer:
    """`pools` holds the variant ids for each place. Sets of students are bit masks, which keeps this fast.

    Two variants that `clash` are kept off one sheet.
    """

    def __init__(
        self,
        pools: Pools,
        seed: str,
        dealt: Iterable[Hand] = (),
        clash: Callable[[int, int], bool] = lambda one, other: False,
    ) -> None:
        self._pools = pools
        self._clash = clash
        self._random = Random(seed)
        self._holders = {variant: 0 for pool in pools for variant in pool}
        self._uses = dict.fromkeys(self._holders, 0)
        self._hands: Counter[Hand] = Counter()
        self._students = 0
        self.combinations = math.prod(map(len, pools))
        for hand in dealt:
            self._record(hand)

    def deal(self, avoid: Iterable[Hand] = (), within: Pools = (), must_not_clash: bool = True) -> Hand:
        """`avoid` holds the same student's earlier sheets, and `within` narrows the pools for them."""
        pools, seen = within or self._pools, {variant for earlier in avoid for variant in earlier}
        hand = self._first_hand(pools, seen, must_not_clash)
        fewest = min(self._hands.values()) if len(self._hands) == self.combinations else 0
        if self._hands[hand] > fewest:
            others = islice(_starting_from(hand, pools), _MOST_TRIED)
            rarer = (other for other in others if self._hands[other] == fewest and self._is_sound(other))
            hand = next(rarer, hand)
        self._record(hand)
        return hand

    def _is_sound(self, hand: Hand) -> bool:
        return not any(self._clash(one, other) for one, other in combinations(hand, 2))

    def _first_hand(self, pools: Pools, seen: set[int], must_not_clash: bool) -> Hand:
        for _ in range(_FRESH_STARTS):
            with suppress(ClashError):
                return self._least_shared(pools, seen, strict=True)
        return self._least_shared(pools, seen, must_not_clash)

    def _least_shared(self, pools: Pools, seen: set[int], strict: bool) -> Hand:
        # sharing[k] holds the students who have more than k of the variants chosen so far.
        sharing: list[int] = []
        chosen: dict[int, int] = {}
        for place in self._random.sample(range(len(pools)), len(pools)):
            pool = list(pools[place])
            while True:
                best = self._best([variant for variant in pool if variant not in seen] or pool, sharing)
                rival = next((other for other in chosen.values() if self._clash(best, other)), None)
                if rival is None:
                    break
                pool = [variant for variant in pool if not self._clash(variant, rival)]
                if not pool and strict:
                    raise ClashError(best, rival)
                if not pool:
                    break
            chosen[place] = best
            sharing = _joined(sharing, self._holders[best])
        return tuple(chosen[place] for place in range(len(pools)))

    def _best(self, pool: list[int], sharing: list[int]) -> int:
        uses, holders = self._uses, self._holders
        least = min(map(uses.__getitem__, pool))
        # A little slack in how evenly variants are used buys much less overlap.
        most = least + 1 if least else 0
        candidates = [variant for variant in pool if uses[variant] <= most]
        for students in reversed(sharing):
            if len(candidates) > 1:
                costs = [(holders[variant] & students).bit_count() for variant in candidates]
                lowest = min(costs)
                candidates = [v for v, cost in zip(candidates, costs, strict=True) if cost == lowest]
        fewest = min(map(uses.__getitem__, candidates))
        return self._random.choice([variant for variant in candidates if uses[variant] == fewest])

    def _record(self, hand: Hand) -> None:
        self._hands[hand] += 1
        for variant in hand:
            self._holders[variant] |= 1 << self._students
            self._uses[variant] += 1
        self._students += 1


def _starting_from(hand: Hand, pools: Pools) -> Iterator[Hand]:
    """Every combination, those most like this one first."""
    starts = [pool.index(variant) for pool, variant in zip(pools, hand, strict=True)]
    return product(*([*pool[at:], *pool[:at]] for pool, at in zip(pools, starts, strict=True)))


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
