"""`steps`: a chain of equalities and inequalities from a start to an end, by way of milestones.

Sampling can refute an inequality but never prove one, since it may fail only in a sliver. So an inequality is
accepted only between quantities that the author's own chain orders that way, or between a square and 0.
Any other goes to a person.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from flint import fmpq

from problemgen.answers.context import Marking, incorrect, review
from problemgen.answers.kinds.steps.chains import read_chain
from problemgen.answers.kinds.steps.routes import REVERSED, SIGNS, ends_of, implies, judge_route, overall
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric.balls import Point, TooMuchWork
from problemgen.maths.numeric.points import real_points, simple_points
from problemgen.maths.numeric.tree import Node, difference


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return read_chain(typed, marking, *ends_of(like, marking.key))


def _shown(value: fmpq) -> str:
    return str(value) if value.q < 1000 else f"{float(value):.6g}"


class _Checker:
    def __init__(self, model: Node, domain: Node, marking: Marking) -> None:
        self.compare = marking.compare
        self.domain = domain
        self.model = model
        self.variables = marking.key.variables
        self.points = real_points(domain, ranges_of(self.variables)) if self.variables else ({},)
        self.simple = simple_points(ranges_of(self.variables)) if self.variables else ()

    def counterexample(self, left: Node, relation: str, right: Node) -> Point | None:
        gap = difference(left, right)
        is_equation = relation == "="
        for point in (*self.simple[: 8 if is_equation else 60], *self.points[: 20 if is_equation else None]):
            sign = self.compare.sign(gap, point)
            if (
                sign is not None
                and sign not in SIGNS[relation]
                and self.compare.sign(self.domain, point) is not None
            ):
                return point
        return None

    def _same(self, left: Node, right: Node) -> bool:
        return self.compare.equal(left, right, self.domain)

    def is_established(self, left: Node, relation: str, right: Node) -> bool:
        if "=" in relation and self._same(left, right):
            return True
        if relation == "=":
            return False
        greater, lesser = (left, right) if relation[0] == ">" else (right, left)
        if "=" in relation and lesser.value == 0 and greater.op == "power" and greater.args[1].value == 2:
            return True
        steps = self.model.args
        for first, last in ((i, j) for j in range(len(steps)) for i in range(j)):
            proved = overall([step.text for step in steps[first + 1 : last + 1]])
            # The same gap between the sides is the same inequality, whatever was moved across.
            gap = difference(steps[first].args[0], steps[last].args[0])
            if implies(proved, relation) and self._same(difference(left, right), gap):
                return True
            if implies(proved, relation.translate(REVERSED)) and self._same(difference(right, left), gap):
                return True
        return False


def _terms(series: Node) -> tuple[Node, ...]:
    written = series.args[0]
    return written.args if written.op == "sum" else (written,)


def _summed(chain: Node, model: Node, marking: Marking) -> Node | None:
    """Gives each `a + b + ...` its value: that of the step before the author's series that starts so."""
    sums = [(after.args[0], before.args[0]) for before, after in pairwise(model.args) if after.text == "="]
    steps = []
    for step in chain.args:
        formula: Node | None = step.args[0]
        if formula and formula.op == "series":
            terms = _terms(formula)
            known = (
                value
                for series, value in sums
                if series.op == "series" and min(2, len(_terms(series))) <= len(terms) <= len(_terms(series))
                if all(map(marking.compare.equal, terms, _terms(series)))
            )
            formula = next(known, None)
        if formula is None:
            return None
        steps.append(Node("step", (formula,), step.text))
    return Node("chain", tuple(steps))


def _judge_links(answer: Node, breaks: list[int], checker: _Checker) -> Result | None:
    """The result for a chain with a false or doubtful link, or None if every link holds."""
    doubt = None
    for number, (before, step) in enumerate(pairwise(answer.args), 1):
        left, relation, right = before.args[0], step.text, step.args[0]
        if not relation:
            continue
        point = checker.counterexample(left, relation, right)
        if point is not None and breaks:
            # A separate line, such as `p = 1/2`, may be a remark or a case rather than an identity.
            return review("broken-chain")
        if point is not None:
            where = ", ".join(f"{name} = {_shown(value)}" for name, value in point.items())
            return incorrect("false-link-at" if where else "false-link", number, number + 1, where)
        if not doubt and not checker.is_established(left, relation, right):
            doubt = review("link-unsettled", number)
    return doubt


def _judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    start, end = ends_of(wanted, marking.key)
    assert start and end
    valued, model = _summed(answer, wanted, marking), _summed(wanted, wanted, marking)
    if valued is None or model is None:
        return review("series-unknown")
    checker = _Checker(model, _domain(start, end), marking)
    breaks = [
        index
        for index, (before, step) in enumerate(pairwise(valued.args), 1)
        if not step.text and not checker.is_established(before.args[0], "=", step.args[0])
    ]
    chains = [answer.args[first:last] for first, last in pairwise([0, *breaks, len(answer.args)])]
    return _judge_links(valued, breaks, checker) or judge_route(chains, wanted, marking)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    try:
        return _judge(answer, wanted, marking)
    except TooMuchWork:
        return review("chain-too-long")


@lru_cache(maxsize=1024)
def _domain(start: Node, end: Node) -> Node:
    """A formula that is real wherever both ends are."""
    return Node("sum", (start, end))


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether the chain has the mistaken step, or steps."""
    return {structure(step.args[0]) for step in mistake.args} <= {
        structure(step.args[0]) for step in answer.args
    }


def hint(key: Key, shape: Shape) -> str:
    return "steps joined by =" if key.relation == "=" else "steps joined by =, <, <=, > or >="


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    """Typing "rhs" would otherwise print where the chain has to end."""
    ends = (("LHS", "0"), ("RHS", "0"))
    return replace(key, value="0 = 0", start="LHS", end="RHS", definitions=key.definitions + ends)
