"""Looks for a point that solves one equation while the other is real there, and false."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from problemgen.maths.numeric.balls import (
    Allowance,
    Calculator,
    NotReal,
    OutOfRange,
    Point,
    TooMuchWork,
    midpoint,
)
from problemgen.maths.numeric.points import Range, any_points, simple_points
from problemgen.maths.numeric.tree import Node, decimal_of, rewritten

_WORK = 40_000
_ROUND_POINTS, _LINES, _HALVINGS = 40, 6, 40
_SIZES = [fmpq(size, 1009) for size in (1, 100, 400, 900, 1700, 3100, 7000, 20_000, 150_000, 10**7, 10**10)]


def misses_a_solution(given: Node, right: Node, variables: tuple[Range, ...]) -> bool:
    """Each equation is given as its left side less its right."""
    return _Search(given, right, variables).refutes(solved=right, other=given)


def has_other_solution(given: Node, right: Node, variables: tuple[Range, ...]) -> bool:
    return _Search(given, right, variables).refutes(solved=given, other=right)


def _nudged(given: Node, right: Node) -> Iterator[tuple[Node, Node]]:
    """For each number that may be a rounding, the answer with that number nearly one unit up, and down."""
    exact = {node.value for node in right.walk()}
    for node in given.walk():
        written = decimal_of(node) if node.op == "number" and "." in node.text else None
        if written is not None and len(written.as_tuple().digits) >= 2 and node.value not in exact:
            step = fmpq(10) ** int(written.as_tuple().exponent) * fmpq(9, 10)
            yield _moved(given, node.text, step), _moved(given, node.text, -step)


def _moved(formula: Node, digits: str, step: fmpq) -> Node:
    def move(node: Node) -> Node:
        is_it = node.value is not None and node.text == digits
        return Node("number", value=node.value + step) if is_it and node.value is not None else node

    return rewritten(formula, move)


def _grid(variable: Range) -> list[fmpq]:
    low, high = variable.low, variable.high
    if low is not None and high is not None:
        return [low + (high - low) * size / (1 + size) for size in _SIZES]
    values = [sign * size + (low or high or 0) for size in _SIZES for sign in (1, -1)]
    return sorted(v for v in values if (low is None or v > low) and (high is None or v < high))


class _Search:
    def __init__(self, given: Node, right: Node, variables: tuple[Range, ...]) -> None:
        self.given, self.right, self.variables = given, right, variables
        self.work = Allowance(_WORK)

    def value(self, formula: Node, point: Point) -> fmpq | None:
        self.work.spend(2)
        try:
            return midpoint(Calculator(point, self.work).value(formula))
        except (NotReal, OutOfRange):
            return None

    def refutes(self, solved: Node, other: Node) -> bool:
        with suppress(TooMuchWork):
            self.work.spend(self.given.size * sum("." in node.text for node in self.given.walk()))
            nudged = list(_nudged(self.given, self.right))
            for low, high in self.solutions(solved):
                if self.is_false(other, low, high) and not self.may_be_rounding(nudged, solved, low):
                    return True
        return False

    def is_false(self, equation: Node, low: Point, high: Point) -> bool:
        """Whether it is far from zero, compared with how much it changes between two close points."""
        first, second = self.value(equation, low), self.value(equation, high)
        return first is not None and second is not None and abs(first) > 10_000 * abs(first - second)

    def may_be_rounding(self, nudged: list[tuple[Node, Node]], solved: Node, point: Point) -> bool:
        """Whether the answer's own decimals could account for the difference, as 0.33 may for a third."""
        if not nudged:
            return False
        if solved is self.given:
            # A rounded equation always has other solutions, so this search would refute them all.
            return True
        value = self.value(self.given, point) or fmpq(0)
        room = fmpq(0)
        for pair in nudged:
            room += max(abs((self.value(moved, point) or fmpq(0)) - value) for moved in pair)
        return abs(value) <= room

    def solutions(self, equation: Node) -> Iterator[tuple[Point, Point]]:
        """Pairs of points that coincide at a solution, or lie very close on either side of one."""
        round_points = simple_points(self.variables)[:_ROUND_POINTS]
        yield from ((point, point) for point in round_points if self.value(equation, point) == 0)
        used = {node.text for node in equation.walk() if node.op == "variable"}
        for start in any_points(self.variables, _LINES):
            for variable in self.variables:
                if variable.name in used and not variable.integer:
                    yield from self.crossings(equation, start, variable)

    def crossings(self, equation: Node, start: Point, variable: Range) -> Iterator[tuple[Point, Point]]:
        line = [{**start, variable.name: value} for value in _grid(variable)]
        values = [self.value(equation, point) for point in line]
        for (low, below), (high, above) in pairwise(zip(line, values, strict=True)):
            if below and above and below * above < 0:
                yield from self.narrowed(equation, (low, below), (high, above), variable.name)

    def narrowed(
        self, equation: Node, low: tuple[Point, fmpq], high: tuple[Point, fmpq], name: str
    ) -> Iterator[tuple[Point, Point]]:
        rises = []
        for _ in range(_HALVINGS):
            middle = {**low[0], name: (low[0][name] + high[0][name]) / 2}
            value = self.value(equation, middle)
            if value is None:
                return
            if value == 0:
                yield middle, middle
                return
            low, high = ((middle, value), high) if value * low[1] > 0 else (low, (middle, value))
            rises.append(abs(high[1] - low[1]))
        # The sign also changes at a pole or a jump, but there the rise does not die away.
        if 1000 * rises[-1] < rises[_HALVINGS // 2]:
            yield low[0], high[0]
