"""Whether two formulas are equal, and whether a decimal is a rounding of one."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from math import floor, log10

from flint import fmpq

from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import (
    ORDINARY_BITS,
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
_FLOAT_BITS = 300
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


def _are_built_alike(one: Node, other: Node) -> bool:
    if (one.op, one.text, one.size, len(one.args)) != (other.op, other.text, other.size, len(other.args)):
        return False
    is_same = one.value == other.value and one.definition is other.definition
    return is_same and all(map(_are_built_alike, one.args, other.args))


@lru_cache(maxsize=256)
def _workings_of(key: Node) -> dict[int, tuple[Calculator, int]]:
    """A key's value at each point, by the point's id, and the work that it took. Every answer needs them."""
    return {}


class Comparer:
    """The comparisons made for one answer, which share one allowance of work."""

    def __init__(self, variables: tuple[Range, ...], allowance: int = WORK_PER_ANSWER) -> None:
        self.variables = variables
        self.work = Allowance(allowance)
        self._calculators: dict[int, tuple[Point, Calculator]] = {}
        self._values: dict[Node, Real] = {}

    def at(self, point: Point) -> Calculator:
        self.work.spend(2)
        held = self._calculators.get(id(point))
        if held is None:
            held = self._calculators[id(point)] = point, Calculator(point, self.work)
        return held[1]

    def _knowing(self, key: Node, point: Point, workings: dict[int, tuple[Calculator, int]]) -> Calculator:
        """Remembered work is charged too, so that no verdict depends on which answer came first."""
        if id(point) not in workings:
            worked = Calculator(point, Allowance())
            value = worked.value(key)
            worked.known = {key: value}
            workings[id(point)] = worked, WORK_PER_ANSWER - worked.work.left
        worked, cost = workings[id(point)]
        calculator = self.at(point)
        if key not in calculator.known:
            self.work.spend(cost)
            calculator.adopt(key, worked)
        return calculator

    def value(self, formula: Node) -> Real | None:
        """The value of a formula without variables, or None if it has no real one."""
        if formula.varies:
            return None
        if formula.value is not None and formula.value.height_bits() <= ORDINARY_BITS:
            return formula.value
        try:
            if formula not in self._values:
                self._values[formula] = self.at(_NOWHERE).value(formula)
            return self._values[formula]
        except NotReal:
            return None
        except OutOfRange:
            raise tree.too_large() from None

    def rough(self, formula: Node, point: Point | None = None) -> float | None:
        """Its value as a float, if it has one that floats hold well. This can rule out slow comparisons."""
        try:
            value = self.at(point).value(formula) if point else self.value(formula)
        except (NotReal, OutOfRange):
            return None
        if value is None or (isinstance(value, fmpq) and value.height_bits() > _FLOAT_BITS):
            return None
        size = float(value)
        return size if 2.0**-_FLOAT_BITS < abs(size) < 2.0**_FLOAT_BITS else None

    def below(self, left: Node, right: Node) -> bool:
        """Whether one constant, which may be infinite, is certainly less than another."""
        if tree.infinite(left) or tree.infinite(right):
            return tree.infinite(left) < tree.infinite(right)
        gap = self.value(difference(right, left))
        return gap is not None and gap > 0

    def equal(self, answer: Node, wanted: Node, domain: Node | None = None) -> bool:
        """Whether they are equal wherever `domain`, a part of the key and by default `wanted`, is real."""
        if not (answer.varies or wanted.varies):
            return self._are_equal_constants(answer, wanted)
        gap, key = difference(answer, wanted), wanted if domain is None and wanted.args else None
        domain = domain or wanted
        is_smooth = not _has_kink(gap)
        points = self._points(gap, domain, SMOOTH_POINTS if is_smooth else WANTED)
        if domain is wanted and _are_built_alike(answer, wanted):
            return True
        affordable = max(FEWEST_POINTS, self.work.left // (6 * gap.size))
        if is_smooth:
            return self._vanishes(gap, points[: min(affordable, SMOOTH_POINTS)], key)
        if not self._vanishes(gap, points[:affordable], key):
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

    def _are_equal_constants(self, answer: Node, wanted: Node) -> bool:
        given = self.value(answer)
        right = None if given is None else self.value(wanted)
        # Balls are unequal only if they do not overlap.
        if right is None or given != right:
            return False
        are_exact = isinstance(given, fmpq) and isinstance(right, fmpq)
        return are_exact or self.value(difference(answer, wanted)) == 0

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

    def _vanishes(self, gap: Node, points: Sequence[Point], key: Node | None) -> bool:
        agreed = poles = 0
        workings = _workings_of(key) if key else {}
        for point in points:
            try:
                calculator = self._knowing(key, point, workings) if key else self.at(point)
                if calculator.value(gap) != 0:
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
        given, right, reach = self.value(answer), self.value(exact), self.value(distance)
        if isinstance(given, fmpq) and isinstance(right, fmpq) and isinstance(reach, fmpq):
            return bool(abs(given - right) <= reach)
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
        if (size := self.rough(formula)) and 0.001 < (logarithm := log10(abs(size))) % 1 < 0.999:
            return floor(logarithm)
        return self._floor(call("log", call("abs", formula), tree.TEN)) if self.value(formula) else 0

    def rounded(self, formula: Node, place: int) -> Decimal:
        """Half away from zero."""
        scaled = product(call("abs", formula), _exactly(_unit(-place)))
        units = self._floor(Node("sum", (scaled, _exactly(fmpq(1, 2)))))
        is_negative = units > 0 and self.below(formula, _exactly(fmpq(0)))
        return Decimal((is_negative, tuple(map(int, str(units))), place))
