"""Whether one link of a chain holds.

Sampling can refute an inequality but never prove one, since it may fail only in a sliver. So an inequality is
accepted only between quantities that the author's own chain orders that way, or between a square and 0.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.kinds.steps.chains import Statement
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import Point, midpoint
from problemgen.maths.numeric.comparison import SMOOTH_POINTS
from problemgen.maths.numeric.points import WANTED, real_points, simple_points
from problemgen.maths.numeric.tree import Node, decimal_of, difference, product

# The signs that left minus right may have.
SIGNS = {"=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
REVERSED = str.maketrans("<>", "><")
_WHOLE_NUMBERS = tuple(map(fmpq, range(-12, 13)))


def overall(relations: Sequence[str]) -> str | None:
    """What a run of links proves about its ends; None if they point both ways."""
    unequal = {relation for relation in relations if relation not in ("=", "")}
    if len({relation[0] for relation in unequal}) > 1:
        return None
    return min(unequal, key=len, default="=")


def implies(proved: str | None, claimed: str) -> bool:
    return proved is not None and SIGNS[proved] <= SIGNS[claimed]


@lru_cache(maxsize=1024)
def _domain(start: Node, end: Node) -> Node:
    """A formula that is real wherever both ends are."""
    return Node("sum", (start, end))


def _last_place(step: Node) -> int | None:
    """The place of the last digit of a decimal that is long enough to be a rounding."""
    written = decimal_of(step)
    place = int(written.as_tuple().exponent) if written is not None else 0
    return place if place < -1 else None


class Checker:
    def __init__(self, model: Statement, start: Node, end: Node, marking: Marking) -> None:
        self.compare = marking.compare
        self.model, self.start, self.end = model, start, end
        self.domain = _domain(start, end)
        self.ranges = ranges_of(marking.key.variables)
        self.first_points = self._points(SMOOTH_POINTS)
        self.simple = simple_points(self.ranges) if self.ranges else ()

    def _points(self, count: int = WANTED) -> tuple[Point, ...]:
        return real_points(self.domain, self.ranges, count) if self.ranges else ({},)

    def counterexample(self, left: Node, relation: str, right: Node) -> Point | None:
        gap = difference(left, right)
        simple, others = (8, self.first_points) if relation == "=" else (60, self._points())
        for point in (*self.simple[:simple], *others):
            sign = self.compare.sign(gap, point)
            if sign is None or sign in SIGNS[relation]:
                continue
            if self.compare.sign(self.domain, point) is not None:
                return point
        return None

    def same(self, left: Node, right: Node) -> bool:
        return self.compare.equal(left, right, self.domain)

    def _gaps(self, relation: str) -> Iterator[Node]:
        """Differences that the author's chain shows to stand in this relation to 0."""
        steps = self.model.steps
        for first, last in combinations(range(len(steps)), 2):
            proved = overall(self.model.relations[first:last])
            if proved == "=":
                continue
            for left, right in ((steps[first], steps[last]), (steps[last], steps[first])):
                if implies(proved, relation if left is steps[first] else relation.translate(REVERSED)):
                    yield difference(left, right)
                    if all(side.op == "call" and side.text == "ln" for side in (left, right)):
                        yield difference(left.args[0], right.args[0])

    def _is_multiple(self, gap: Node, known: Node) -> bool:
        """Whether one varying gap is a positive constant times another."""
        point = next((point for point in self._points() if self.compare.sign(known, point)), None)
        if not known.varies or not point or self.compare.sign(product(gap, known), point) != 1:
            return False
        values = tuple(map(tree.rational, point.values()))
        fixed = (Node("notation", values, definition=tree.Notation(tuple(point), g)) for g in (known, gap))
        return self.same(product(gap, next(fixed)), product(known, next(fixed)))

    def is_established(self, left: Node, relation: str, right: Node) -> bool:
        if "=" in relation and self.same(left, right):
            return True
        if relation == "=":
            return False
        greater, lesser = (left, right) if relation[0] == ">" else (right, left)
        if "=" in relation and lesser.value == 0 and greater.op == "power" and greater.args[1].value == 2:
            return True
        # The same gap between the sides is the same inequality, whatever was moved across or divided out.
        gap = difference(left, right)
        return any(self.same(gap, known) or self._is_multiple(gap, known) for known in self._gaps(relation))

    def _is_positive(self, node: Node) -> bool:
        if not node.varies:
            return self.compare.sign(node, {}) == 1
        if node.op == "variable":
            return any(r.name == node.text and r.low is not None and r.low >= 0 for r in self.ranges)
        if node.op == "power":
            return self._is_positive(node.args[0])
        is_built_up = node.op in ("sum", "product", "quotient") and all(map(self._is_positive, node.args))
        return is_built_up or (node.op == "call" and node.text == "exp")

    def is_evident(self, left: Node, relation: str, right: Node) -> bool:
        """For an unrefuted remark, such as `e^x > 0` or `f(z) < 1`, on which no proof is allowed to rest."""
        greater, lesser = (left, right) if relation[0] == ">" else (right, left)
        if relation == "=":
            return False
        if not (left.varies or right.varies):
            return self.compare.sign(difference(left, right), {}) in SIGNS[relation]
        if "notation" in (left.op, right.op):
            return True
        if lesser.op == "variable" and greater.value is not None:
            return any(r.name == lesser.text and r.high == greater.value for r in self.ranges)
        return lesser.value == 0 and self._is_positive(greater)

    def is_rounding(self, exact: Node, relation: str, decimal: Node) -> bool:
        place = _last_place(decimal)
        if relation != "=" or place is None or exact.varies or self.same(exact, decimal):
            return False
        return self.compare.rounds_or_cuts(decimal, exact, place)

    def may_be_rounded(self, left: Node, relation: str, right: Node, point: Point) -> bool:
        """Whether a link fails by so little that its decimals may be to blame."""
        gap = difference(left, right)
        if all(_last_place(node) is None for node in gap.walk()):
            return False
        if relation != "=" and isinstance(self.compare.value(self.end), fmpq):
            return False
        size, miss = (abs(midpoint(self.compare.at(point).value(node))) for node in (left, gap))
        return bool(miss * 20 < size)

    @cached_property
    def _tight_points(self) -> list[Point]:
        """Where the inequality to be proved is an equality."""
        if overall(self.model.relations) == "=" or len(self.ranges) != 1:
            return []
        candidates = [*self.simple, *({self.ranges[0].name: value} for value in _WHOLE_NUMBERS)]
        gap = difference(self.start, self.end)
        return [point for point in candidates if self.compare.sign(gap, point) == 0]

    def is_case_of_equality(self, statement: Statement) -> bool:
        """Whether it holds where the bound is attained, though not everywhere."""
        gaps = [(difference(left, right), SIGNS[relation]) for left, relation, right in statement.links]
        holds = (all(self.compare.sign(gap, at) in signs for gap, signs in gaps) for at in self._tight_points)
        return any(holds) and any(self.counterexample(*link) for link in statement.links)
