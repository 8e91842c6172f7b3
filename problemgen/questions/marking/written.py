"""A value as a student wrote it, and the digits that writing it down may have dropped."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import sympy

from problemgen.answers.local.reading import read_answer
from problemgen.answers.notation import start_marking
from problemgen.answers.numeric.exact_value import value_of
from problemgen.answers.parsed_keys import parse_key
from problemgen.answers.records import Key
from problemgen.answers.syntax.normalising import is_blank
from problemgen.maths.numeric.tree import Unreadable, decimal_of, last_place
from problemgen.maths.values import Expr, Value, is_finite, map_leaves, round_half_away

# Nobody copies out more than this many further digits, and few stop short of five decimal places.
_FURTHER_DIGITS, _WORKING_PLACES = 3, 5
_MOST_PLACES = 20


@dataclass(frozen=True, slots=True)
class WrittenValue:
    key: Key
    value: Value
    # The decimal places of each number that was typed with some, by its size.
    decimals: Mapping[Expr, int]

    def asked_places(self, entry: Value) -> int | None:
        if not is_finite(entry):
            return None
        if self.key.sf is None or self.key.dp is not None:
            return self.key.dp
        size = abs(float(entry))
        return self.key.sf - 1 - math.floor(math.log10(size)) if 0 < size < math.inf else None

    def places(self, entry: Value) -> int | None:
        """To how many places one of its entries was rounded, or None if it is exact."""
        if not is_finite(entry):
            return None
        asked, typed = self.asked_places(entry), self.decimals.get(abs(entry))
        # 0.5 is a half, and not anything from 0.45 to 0.55.
        if typed is not None and abs(entry) * 10**typed >= 10:
            return typed
        if asked is None:
            return (typed or 0) if self.key.tolerance else None
        return asked if typed is None else max(asked, typed)

    def leeway(self, entry: Value) -> float:
        """How far from one of its entries a number may be and still round to it."""
        return half_unit(self.places(entry))

    def roundings(self, value: Value) -> Iterator[Value]:
        """The value to the places that were asked for, and to each further place that a person might keep."""
        fewest = min(self.decimals.values(), default=None) if self.key.dp is None else self.key.dp
        if fewest is None and self.key.sf is None:
            return
        for further in range(max(_FURTHER_DIGITS, _WORKING_PLACES - (fewest or 0)) + 1):

            def rounded(entry: Value, further: int = further) -> Value:
                asked = self.asked_places(entry)
                places = ((fewest or 0) if asked is None else asked) + further
                if not is_finite(entry) or abs(places) > _MOST_PLACES:
                    return entry
                return sympy.Rational(round_half_away(entry, places))

            yield map_leaves(value, rounded)


def half_unit(places: int | None) -> float:
    return 0 if places is None or abs(places) > _MOST_PLACES else 10.0**-places / 2


def as_written(key: Key, typed: str) -> WrittenValue | None:
    """None if the answer is blank, unreadable, not real, or too elaborate for sympy to handle at once."""
    if is_blank(typed):
        return None
    parsed, marking = parse_key(key), start_marking(key)
    try:
        answer = read_answer(typed, parsed, marking)
    except Unreadable:
        return None
    value = value_of(answer, marking)
    if value is None:
        return None
    decimals = {}
    for node in answer.walk():
        if (number := decimal_of(node)) is not None and (places := -last_place(number)) > 0:
            decimals[abs(sympy.Rational(*number.as_integer_ratio()))] = places
    return WrittenValue(key, value, decimals)
