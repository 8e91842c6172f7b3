"""Which of a class's variants an answer would be right for.

Marking it against each of hundreds of keys would be slow, so most are first ruled out by their size.
"""

import math
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import sympy

from problemgen.answers.marker import mark
from problemgen.answers.records import Key, Verdict
from problemgen.maths.values import leaves
from problemgen.questions.marking.carrying import NO_VALUE
from problemgen.questions.marking.written import WrittenValue, as_written
from problemgen.questions.variant import Variant
from problemgen.support.translation import ENGLISH, cached_by_language, speaking

# Beyond what rounding explains, no right answer differs in size from its key by this share.
_DRIFT = 0.01


class _Size(NamedTuple):
    """The largest entry's magnitude, which order and repeats do not alter, and how far it may be out."""

    value: float
    reach: float


class IssuedKeys:
    def __init__(self, issued: Sequence[Variant]) -> None:
        self._holders: dict[str, dict[Key, set[int]]] = defaultdict(lambda: defaultdict(set))
        for index, variant in enumerate(issued):
            for answer in variant.answers:
                if answer.key.traits.valued:
                    self._holders[answer.name][replace(answer.key, mistakes=())].add(index)
        self._sized = cache(self._sizes)
        self.whose = cached_by_language(maxsize=4_096)(self._whose)

    def _sizes(self, name: str) -> list[tuple[Key, _Size | None, set[int]]]:
        return [(key, _key_size(key), who) for key, who in self._holders.get(name, {}).items()]

    def _whose(self, name: str, text: str) -> frozenset[int]:
        """The places among the issued variants of those for which this text is the right answer."""
        keys = self._sized(name)
        # Any key can read the text, unless the variants differ in their letters or units.
        typed = _size(as_written(keys[0][0], text)) if keys and "%" not in text else None
        near = (
            (key, who)
            for key, size, who in keys
            if not (size and typed) or abs(size.value - typed.value) <= size.reach + typed.reach
        )
        return frozenset().union(*(who for key, who in near if mark(key, text).verdict == Verdict.CORRECT))


@speaking(ENGLISH)
def _key_size(key: Key) -> _Size | None:
    """None where a right answer may have quite another size, or the key has none."""
    if key.tolerance or key.unit or key.percent or key.traits.written_as != "value":
        return None
    return _size(as_written(key, key.value))


def _size(written: WrittenValue | None) -> _Size | None:
    if not written:
        return None
    try:
        entries = list(leaves(written.value))
        sizes = [abs(float(entry.subs({x: _sample(x) for x in entry.free_symbols}))) for entry in entries]
    except (*NO_VALUE, TypeError, AttributeError):
        return None
    finite = [size for size in sizes if size < math.inf]
    if not finite:
        return None
    return _Size(max(finite), _DRIFT * max(finite) + 2 * max(map(written.leeway, entries)) + 1e-9)


def _sample(letter: sympy.Symbol) -> float:
    """A value that depends only on the letter's name, and lies where most formulas are defined."""
    return 0.2 + zlib.crc32(letter.name.encode()) % 1009 / 2000
