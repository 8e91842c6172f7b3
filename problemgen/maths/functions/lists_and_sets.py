"""Lists, sets and records. Entries count from 0."""

import itertools
import math
import operator
from collections.abc import Iterable
from functools import cmp_to_key, lru_cache, reduce

import sympy

from problemgen.maths.arithmetic import broadcast
from problemgen.maths.library import Anything, Flag, Items, Scalar, Whole, function
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import (
    UndefinedError,
    Value,
    approximate,
    as_set,
    check_size,
    compare,
    entries,
    equal,
    leaves,
    sort_key,
    truth,
)


@function()
def range_(start: Whole, stop: Whole | None = None, step: Whole = 1) -> range:
    """Whole numbers from `start` up to, but without, `stop`. `range(3)` is 0, 1, 2."""
    return range(start) if stop is None else range(start, stop, step)


@function()
@lru_cache(maxsize=64)
def seq(first: Scalar, last: Scalar, step: Scalar = sympy.S.One) -> tuple[Value, ...]:
    """Numbers from `first` to `last`, both included: `seq(0, 1, 1/4)`."""
    count = math.floor(approximate((last - first) / step)) + 1
    check_size(count)
    return tuple(first + index * step for index in range(count))


@function()
def len_(items: Items) -> int:
    """The number of entries."""
    return len(items)


@function()
def sum_(items: Items) -> Value:
    """The sum of the entries. True counts as 1, and rows are added entry by entry."""
    return reduce(lambda a, b: broadcast(operator.add, a, b), items, sympy.S.Zero)


@function()
def product(items: Items) -> Value:
    """The product of the entries."""
    return reduce(lambda a, b: broadcast(operator.mul, a, b), items, sympy.S.One)


@function()
def cumulative(items: Items) -> Iterable[Value]:
    """The running totals."""
    return itertools.accumulate(items, lambda a, b: broadcast(operator.add, a, b))


@function()
def differences(items: Items) -> list[Value]:
    """Each entry minus the one before it."""
    return [broadcast(operator.sub, b, a) for a, b in itertools.pairwise(items)]


def _ascending(values: tuple[Value, ...]) -> list[Value]:
    if not (numbers := sorted(leaves(values), key=cmp_to_key(compare))):
        raise UndefinedError("the list is empty")
    return numbers


@function()
def min_(*values: Anything) -> Value:
    """The smallest of some numbers, lists or tables."""
    return _ascending(values)[0]


@function()
def max_(*values: Anything) -> Value:
    """The largest of some numbers, lists or tables."""
    return _ascending(values)[-1]


@function()
def sorted_(items: Items, reverse: Flag = False) -> list[Value]:
    """Numbers by size, text by length and then by alphabet, lists by their first entries."""
    return sorted(items, key=sort_key, reverse=reverse)


@function()
def reversed_(items: Items) -> Iterable[Value]:
    """The entries, last first."""
    return items[::-1]


@function()
def zip_(*lists: Items) -> Iterable[Value]:
    """The first entries together, then the second, and so on. The lists must be equally long."""
    return zip(*lists, strict=True)


@function()
def enumerate_(items: Items, start: Whole = 0) -> Iterable[Value]:
    """Pairs of a position and an entry."""
    return enumerate(items, start)


@function()
def flatten(items: Items) -> Iterable[Value]:
    """All the entries of a table, row by row, as one list."""
    return leaves(items)


@function()
def repeat(value: Anything, count: Whole) -> Iterable[Value]:
    """A list of `count` copies."""
    return itertools.repeat(value, count)


@function()
def all_(conditions: Items) -> bool:
    """Whether every entry is true."""
    return all(map(truth, conditions))


@function()
def any_(conditions: Items) -> bool:
    """Whether some entry is true."""
    return any(map(truth, conditions))


@function()
def count(items: Items, value: Anything) -> int:
    """How many entries equal `value`."""
    return sum(equal(item, value) for item in items)


@function()
def index(items: Items, value: Anything) -> int:
    """The position of the first entry that equals `value`."""
    for position, item in enumerate(items):
        if equal(item, value):
            return position
    raise UndefinedError("the list does not hold that value")


@function()
def distinct(*values: Anything) -> bool:
    """Whether the values, or the entries of a single list, all differ."""
    items = entries(values[0]) if len(values) == 1 else values
    return not any(equal(a, b) for a, b in itertools.combinations(items, 2))


@function()
def set_(items: Items = ()) -> frozenset[Value]:
    """The entries as a set. `set()` is the empty set. Sets have `|`, `&`, `-` and `<=`."""
    return as_set(items)


@function()
def list_(items: Items) -> tuple[Value, ...]:
    """A set's entries in sorted order, a record's keys, or a text's letters."""
    return items


@function()
def pairs(record: Anything) -> Iterable[Value]:
    """A record's keys, each with its value."""
    if not isinstance(record, dict):
        raise MathsError("expected a record")
    return record.items()


@function()
def combinations(items: Items, size: Whole) -> Iterable[Value]:
    """Every way to take `size` entries, keeping their order."""
    return itertools.combinations(items, size)
