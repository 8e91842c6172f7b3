"""Whether two formulas are equal, and whether a decimal is a rounding of one."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import chain, islice

from flint import fmpq

from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import (
    WORK_PER_ANSWER,
    Allowance,
    Calculator,
    NotReal,
    OutOfRange,
    Point,
    Pole,
    Real,
    midpoint,
)
from problemgen.maths.numeric.jumps import JUMPING, points_at_jumps
from problemgen.maths.numeric.points import WANTED, Range, any_points, points_near, real_points
from problemgen.maths.numeric.tree import Node, call, difference, product

# Two formulas without these agree everywhere once they agree on a few points of each sign.
_KINKED = JUMPING | {"abs", "sqrt", "root", "min", "max", "arcsin", "arccos", "arctan", "arccosh"}
_FACTORIALS = frozenset({"factorial", "Gamma", "C"})
# The factorial of a larger number that is not whole needs more precision than an answer can afford.
_MODEST = 12
SMOOTH_POINTS, NEARBY_POINTS, FEWEST_POINTS = 20, 48, 6
_NOWHERE: Point = {}


def _has_kink(formula: Node) -> bool:
    return any(
        (node.op == "call" and node.text in _KINKED)
        or (node.op == "power" and node.args[0].varies and not tree.unsigned(node.args[1])[1].is_integer)
        for node in formula.walk()
    )


def _exactly(value: fmpq) -> Node:
    return Node("number", value=value)


def _unit(place: int) -> fmpq:
    return fmpq(10) ** place


class Comparer:
    """The comparisons made for one answer, which share one allowance of work."""

    def __init__(self, variables: tuple[Range, ...], allowance: int = WORK_PER_ANSWER) -> None:
        self.variables = variables
        self.work = Allowance(allowance)
        self._calculators: dict[int, tuple[Point, Calculator]] = {}

    def at(self, point: Point) -> Calculator:
        self.work.spend(2)
        if id(point) not in self._calculators:
            self._calculators[id(point)] = point, Calculator(point, self.work)
        return self._calculators[id(point)][1]

    def value(self, formula: Node) -> Real | None:
        """The value of a formula without variables, or None if it has no real one."""
        try:
            return None if formula.varies else self.at(_NOWHERE).value(formula)
        except NotReal:
            return None
        except OutOfRange:
            raise tree.too_large() from None

    def below(self, left: Node, right: Node) -> bool:
        """Whether one constant, which may be infinite, is certainly less than another."""
        if tree.infinite(left) or tree.infinite(right):
            return tree.infinite(left) < tree.infinite(right)
        gap = self.value(difference(right, left))
        return gap is not None and gap > 0

    def equal(self, answer: Node, wanted: Node, domain: Node | None = None) -> bool:
        """Whether they are equal wherever `domain`, a part of the key and by default `wanted`, is real."""
        gap = difference(answer, wanted)
        if not gap.varies:
            return self.value(gap) == 0
        domain = domain or wanted
        is_smooth = not _has_kink(gap)
        points = self._points(gap, domain, SMOOTH_POINTS if is_smooth else WANTED)
        affordable = max(FEWEST_POINTS, self.work.left // (6 * gap.size))
        if is_smooth:
            return self._vanishes(gap, points[: min(affordable, SMOOTH_POINTS)])
        if not self._vanishes(gap, points[:affordable]):
            return False
        # A kink tends to lie at one of the formula's own numbers, as that of |x + 10^7| does.
        numbers = (part for node in gap.walk() if node.varies for part in node.args if not part.varies)
        values = (self.value(number) for number in numbers)
        marks = dict.fromkeys(midpoint(value) for value in values if value is not None and value != 0)
        nearby = islice(points_near(marks, points[0], self.variables), min(affordable, NEARBY_POINTS))
        at_jumps = islice(points_at_jumps(gap, points[0], self.variables, self.work), NEARBY_POINTS)
        return not any(
            self.sign(gap, point) and self.sign(domain, point) is not None
            for point in chain(nearby, at_jumps)
        )

    def _points(self, gap: Node, domain: Node, enough: int) -> Sequence[Point]:
        if not any(node.text in _FACTORIALS and node.op == "call" and node.varies for node in gap.walk()):
            return real_points(domain, self.variables, enough)
        points = real_points(domain, self.variables)
        real = [variable.name for variable in self.variables if not variable.integer]

        def size(point: Point) -> fmpq:
            return max((abs(point[name]) for name in real), default=fmpq(0))

        modest = [point for point in points if size(point) <= _MODEST]
        return modest if len(modest) >= FEWEST_POINTS else sorted(points, key=size)[:FEWEST_POINTS]

    def is_near(self, answer: Node, wanted: Node) -> bool:
        """Whether a formula is within 2% of a key at most points, where the key has a number to round."""
        divisors = (tree.quotient(tree.ONE, node.args[1]) for node in wanted.walk() if node.op == "quotient")
        constants = map(self.value, [*wanted.walk(), *divisors])
        if all(value is None or (isinstance(value, fmpq) and (value * 100).q == 1) for value in constants):
            return False
        allowed = product(_exactly(fmpq(1, 50)), call("abs", wanted))
        room = difference(allowed, call("abs", difference(answer, wanted)))
        points = real_points(wanted, self.variables, FEWEST_POINTS)
        return 2 * sum(self.sign(room, point) == 1 for point in points) > len(points)

    def sign(self, formula: Node, point: Point) -> int | None:
        """None where it is not real, or is beyond the limits."""
        try:
            return self.at(point).sign(formula)
        except (NotReal, OutOfRange):
            return None

    def _vanishes(self, gap: Node, points: Sequence[Point]) -> bool:
        agreed = poles = 0
        for point in points:
            try:
                if self.at(point).sign(gap):
                    return False
                agreed += 1
            except Pole:
                # Only whole numbers can land on an isolated pole.
                if not any(variable.integer for variable in self.variables):
                    return False
                poles += 1
            except NotReal:
                return False
            except OutOfRange:
                pass
        if 3 * agreed < len(points) and not poles:
            raise tree.too_large()
        return 3 * agreed >= len(points)

    def may_be_equal(self, left: Node, right: Node) -> bool:
        """For two of the student's own formulas: no difference shows where both are real."""
        gap = difference(left, right)
        if not gap.varies:
            return self.value(gap) == 0
        return not any(self.sign(gap, point) for point in any_points(self.variables, 5))

    def within(self, answer: Node, exact: Node, distance: Node) -> bool:
        room = self.value(difference(distance, call("abs", difference(answer, exact))))
        return room is not None and room >= 0

    def within_half_unit(self, decimal: Node, exact: Node, place: int) -> bool:
        """`place` is the power of ten of the last digit that counts."""
        return self.within(decimal, exact, _exactly(_unit(place) / 2))

    def rounds_or_cuts(self, decimal: Node, exact: Node, place: int) -> bool:
        if self.within_half_unit(decimal, exact, place):
            return True
        written, lost = self.value(decimal), self.value(difference(exact, decimal))
        if written is None or lost is None or (written != 0 and (lost > 0) != (written > 0)):
            return False
        return self.below(call("abs", difference(exact, decimal)), _exactly(_unit(place)))

    def _floor(self, formula: Node) -> int:
        value = self.value(call("floor", formula))
        if value is None:
            raise NotReal
        return int(midpoint(value).p)

    def leading_place(self, formula: Node) -> int:
        """The power of ten of the first significant digit."""
        return self._floor(call("log", call("abs", formula), tree.TEN)) if self.value(formula) else 0

    def rounded(self, formula: Node, place: int) -> Decimal:
        """Half away from zero."""
        scaled = product(call("abs", formula), _exactly(_unit(-place)))
        units = self._floor(Node("sum", (scaled, _exactly(fmpq(1, 2)))))
        is_negative = units > 0 and self.below(formula, _exactly(fmpq(0)))
        return Decimal((is_negative, tuple(map(int, str(units))), place))
