"""Describes a step by the values of its parts, so that a milestone need not be listed in every spelling.

The question's notation is given arbitrary values here. What it stands for is usually the thing to be proved,
so `n(m4 - m2^2)` must be like `n m4 - n m2^2` and unlike `3n - n`.
"""

from contextlib import suppress
from itertools import product as every_choice
from math import prod
from zlib import crc32

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.kinds.steps.likeness import abbreviated, is_plain_exponential, is_small, likeness
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import NotReal, OutOfRange, midpoint
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.points import any_points
from problemgen.maths.numeric.tree import Node, Unreadable, negative, product, quotient, unsigned

MAX_TERMS = 40
_PRIME = 1_000_003


def _with_notation_unknown(node: Node, marking: Marking) -> Node:
    if is_plain_exponential(node):
        return node
    if node.definition:
        share = crc32(likeness(abbreviated(node), marking).encode()) % _PRIME
        return Node("number", text="unknown", value=fmpq(share + _PRIME, 4 * _PRIME))
    arguments = tuple(_with_notation_unknown(argument, marking) for argument in node.args)
    return Node(node.op, arguments, node.text, node.value)


def _terms(node: Node) -> list[Node]:
    sign, size = unsigned(node)
    terms = [term for part in size.args for term in _terms(part)] if size.op == "sum" else [size]
    return terms if sign > 0 else [negative(term) for term in terms]


def _multiplied_out(node: Node) -> list[Node]:
    """The terms once brackets are multiplied out, with nothing collected."""
    if node.op == "sum":
        return [term for part in node.args for term in _multiplied_out(part)]
    if node.op == "negative":
        return [negative(term) for term in _multiplied_out(node.args[0])]
    if node.op == "quotient":
        return [quotient(term, node.args[1]) for term in _multiplied_out(node.args[0])]
    factors = [_multiplied_out(factor) for factor in node.args] if node.op == "product" else [[node]]
    if prod(map(len, factors)) > MAX_TERMS:
        return [node]
    return [product(*chosen) for chosen in every_choice(*factors)]


def _sides(node: Node) -> tuple[list[Node], list[Node]]:
    """The factors above and below the line, once it is written as one fraction with nothing cancelled."""
    node = unsigned(node)[1]
    if node.op == "power" and unsigned(node.args[1])[0] < 0 and unsigned(node.args[1])[1].is_integer:
        return [], [tree.power(node.args[0], negative(node.args[1]))]
    if node.op not in ("product", "quotient"):
        return [node], []
    parts = [_sides(part) for part in node.args]
    if node.op == "quotient":
        parts[1] = parts[1][::-1]
    return [factor for above, _ in parts for factor in above], [f for _, below in parts for f in below]


class _Values:
    def __init__(self, marking: Marking) -> None:
        ranges = ranges_of(marking.key.variables)
        # The work is bounded by the step's size, so it is not taken from the allowance for the links.
        self.compare = Comparer(ranges)
        self.points = any_points(ranges, 9)[::4]

    def numbers(self, node: Node) -> list[float]:
        return [float(midpoint(self.compare.at(point).value(node))) for point in self.points]

    def of(self, node: Node) -> str:
        return " ".join(f"{number + 0:.10g}" for number in self.numbers(node))

    def of_terms(self, terms: list[Node]) -> str:
        """One term that is 0 says as much as several."""
        values = [self.of(term) for term in terms]
        zero = self.of(tree.rational(0))
        return ", ".join(sorted([value for value in values if value != zero] + list({zero} & {*values})))


def outlines(step: Node, marking: Marking, *, by_value: bool) -> frozenset[str]:
    """Two steps that share an outline differ only by routine algebra within their parts.

    `by_value` adds the value of a whole step that has notation in it.
    """
    if step.op == "series":
        # Only the author's series is ever accepted.
        return frozenset({"series"})
    found = set()
    with suppress(NotReal, OutOfRange, Unreadable, OverflowError):
        if not is_small(step):
            return frozenset()
        values, formula = _Values(marking), _with_notation_unknown(step, marking)
        whole = values.of(formula)
        if by_value and any(node.text == "unknown" for node in formula.walk()):
            # The 0 of `0 - ab` is there to show that something has vanished.
            has_zero = any(term.value == 0 for term in _terms(formula))
            found.add(f"value {whole} {has_zero}")
        for terms in (_terms(formula), _multiplied_out(formula)):
            if len(terms) > 1:
                found.add(f"terms {values.of_terms(terms)}")
        below = values.numbers(product(tree.ONE, *_sides(formula)[1]))
        if len(set(below)) > 1 and all(below):
            found.add(f"fraction {whole} over " + " ".join(f"{size / below[0]:.10g}" for size in below))
    return frozenset(found)
