"""Random choices. These work only under `sample` and `given`."""

from fractions import Fraction
from itertools import pairwise
from math import gcd

from problemgen.maths.chance import Chance
from problemgen.maths.library import Anything, Items, Whole, function
from problemgen.maths.values import UndefinedError, Value, check_size, entries


@function()
def pick(chance: Chance, *options: Anything) -> Value:
    """One of the options, or one entry of a single list or set, all equally likely."""
    pool = entries(options[0]) if len(options) == 1 and isinstance(options[0], tuple | frozenset) else options
    if not pool:
        raise UndefinedError("there is nothing to pick from")
    return chance.pick(pool)


@function()
def integer(chance: Chance, low: Whole, high: Whole, step: Whole = 1) -> int:
    """A whole number from `low` to `high`, both included, in steps of `step`."""
    options = range(low, high + 1, step)
    if not options:
        raise UndefinedError(f"no whole number lies from {low} to {high}")
    return chance.pick(options)


@function()
def integers(chance: Chance, count: Whole, low: Whole, high: Whole) -> list[int]:
    """A list of whole numbers from `low` to `high`, which may repeat."""
    check_size(count)
    return [integer(chance, low, high) for _ in range(count)]


@function()
def integer_table(chance: Chance, rows: Whole, columns: Whole, low: Whole, high: Whole) -> list[list[int]]:
    """A table of whole numbers from `low` to `high`."""
    check_size(max(rows, rows * columns))
    return [integers(chance, columns, low, high) for _ in range(rows)]


@function()
def proportion(chance: Chance, denominator: Whole) -> Fraction:
    """A fraction strictly between 0 and 1, whose denominator is at most `denominator`."""
    check_size(denominator * denominator)
    options = [Fraction(p, q) for q in range(2, denominator + 1) for p in range(1, q) if gcd(p, q) == 1]
    return chance.pick(options)


@function()
def subset(chance: Chance, options: Items, count: Whole) -> list[Value]:
    """A list of `count` entries of `options`, without repeats, in random order."""
    if not 0 <= count <= len(options):
        raise UndefinedError(f"cannot take {count} entries from {len(options)}")
    return chance.shuffled(options)[:count]


@function()
def shuffle(chance: Chance, items: Items) -> list[Value]:
    """The entries in random order."""
    return chance.shuffled(items)


@function()
def split(chance: Chance, total: Whole, count: Whole) -> list[int]:
    """A list of `count` positive whole numbers that add up to `total`."""
    check_size(total)
    cuts = sorted(subset(chance, tuple(range(1, total)), count - 1))
    return [high - low for low, high in pairwise([0, *cuts, total])]
