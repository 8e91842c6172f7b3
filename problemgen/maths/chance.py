"""Random choices that are the same on every machine and in every version of Python."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

_Entry = TypeVar("_Entry")


class Chance:
    """Built on `random()` alone: it is the one method whose results Python promises to keep."""

    def __init__(self, *seed: str) -> None:
        self._uniform = random.Random("\0".join(seed)).random

    def below(self, limit: int) -> int:
        return int(self._uniform() * limit)

    def pick(self, options: Sequence[_Entry]) -> _Entry:
        return options[self.below(len(options))]

    def shuffled(self, entries: Iterable[_Entry]) -> list[_Entry]:
        return sorted(entries, key=lambda _: self._uniform())
