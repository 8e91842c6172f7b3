"""Whether links that all hold lead from the start to the end by way of the milestones.

The links of every statement are pooled, so a proof may run either way, repeat its left side, or work from
both sides. A path visits no step twice: working that follows a leap to the end does not justify the leap.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, pairwise, product

from problemgen.answers.context import Marking, correct, review
from problemgen.answers.kinds.steps.chains import Statement
from problemgen.answers.kinds.steps.checker import REVERSED, Checker, implies, overall
from problemgen.answers.kinds.steps.routes import Milestone, Route, Step
from problemgen.answers.kinds.steps.side_working import readings
from problemgen.answers.records import Result
from problemgen.maths.numeric.tree import Node

# Honest proofs need a few dozen of each.
MAX_VISITS, MAX_READINGS = 2000, 300
# From the furthest from a proof to the nearest.
_SHORTFALLS = ("sides-not-joined", "relation-not-shown", "unforeseen-route")


@dataclass(frozen=True, slots=True)
class _Line:
    statement: Statement
    steps: list[Step]

    @property
    def is_equation(self) -> bool:
        return overall(self.statement.relations) == "="


class Proof:
    def __init__(
        self, statements: Sequence[Statement], route: Route, checker: Checker, marking: Marking
    ) -> None:
        self.route, self.checker, self.marking = route, checker, marking
        # Every mention of one side is the same step. Any other step is a new one each time it is written.
        self.sides: dict[str, Step] = {}
        self.lines = [_Line(s, [self._written(formula) for formula in s.steps]) for s in statements]
        self.starts = [step for step in self.sides.values() if route.is_at(step, route.start)]
        self.ends = [step for step in self.sides.values() if route.is_at(step, route.end)]
        self.links: dict[Step, dict[tuple[Step, str], None]] = defaultdict(dict)
        self.readings: dict[Step, list[Step]] = {}
        self.visits = 0

    def _written(self, formula: Node) -> Step:
        route = self.route
        step = Step(formula, self.marking, route.relation)
        is_side = route.is_at(step, route.start) or route.is_at(step, route.end)
        return self.sides.setdefault(step.exact, step) if is_side else step

    def _is_side(self, step: Step) -> bool:
        return step in self.starts or step in self.ends

    def _join(self, left: Step, relation: str, right: Step) -> None:
        self.links[left][right, relation] = None
        self.links[right][left, relation.translate(REVERSED)] = None

    def _are_equal(self, left: Step, right: Step) -> bool:
        if "series" in (left.formula.op, right.formula.op):
            return left.exact == right.exact
        return self.checker.same(left.formula, right.formula)

    def _join_lines(self, above: _Line, below: _Line) -> None:
        """A line goes on from the one above, unless that has already arrived."""
        last = above.steps[-1]
        if self._is_side(last) and len(above.steps) > 1:
            return
        repeats_left = len(below.steps) > 1 and below.steps[0].loose == above.steps[0].loose
        if repeats_left and above.is_equation:
            self._join(last, below.statement.relations[0], below.steps[1])
        elif self._are_equal(last, below.steps[0]):
            self._join(last, "=", below.steps[0])

    def _join_both_sides(self, claims: Sequence[_Line]) -> None:
        """`LHS = … = a` and `RHS = … = b` meet, once the student goes on to say that the sides are equal."""
        for index, conclusion in enumerate(claims):
            if len(conclusion.steps) != 2 or not all(map(self._is_side, conclusion.steps)):
                continue
            open_ended = [line for line in claims[:index] if not self._is_side(line.steps[-1])]
            lefts = [line.steps[-1] for line in open_ended if line.steps[0] in self.starts]
            rights = [line.steps[-1] for line in open_ended if line.steps[0] in self.ends]
            if lefts and rights and self._are_equal(lefts[-1], rights[-1]):
                self._join(lefts[-1], "=", rights[-1])

    def _join_unnamed_ends(self, line: _Line) -> None:
        route = self.route
        for stands_for_end, step, end, found in (
            (route.opens_with, line.steps[0], route.start, self.starts),
            (route.closes_with, line.steps[-1], route.end, self.ends),
        ):
            if not found and stands_for_end(step) and self._are_equal(step, end):
                found.append(end)
                self._join(end, "=", step)

    def _join_all(self, remarks: Container[Node]) -> None:
        for line in self.lines:
            for (left, right), relation in zip(pairwise(line.steps), line.statement.relations, strict=True):
                if right.formula not in remarks:
                    self._join(left, relation, right)
        claims = [line for line in self.lines if line.statement.role != "reason"]
        for above, below in pairwise(claims):
            self._join_lines(above, below)
        for above, below in combinations(self.lines, 2):
            for one, other in product(above.steps, below.steps):
                if one.loose == other.loose and not (self._is_side(one) or self._is_side(other)):
                    self._join(one, "=", other)
        # Remarks may stand between the lines that repeat a left side.
        for side in (self.starts, self.ends):
            for above, below in pairwise(line for line in claims if line.steps[0] in side):
                self._join_lines(above, below)
        self._join_both_sides(claims)
        for line in self.lines:
            self._join_unnamed_ends(line)

    def _working_for(self, step: Step) -> list[_Line]:
        """What was shown before the step or the conclusion was last written, or is given as a reason."""
        places = [i for i, line in enumerate(self.lines) if not {step, *self.ends}.isdisjoint(line.steps)]
        last = max(places, default=0)
        return [line for i, line in enumerate(self.lines) if i < last or line.statement.role == "reason"]

    def _readings(self, step: Step) -> list[Step]:
        if step not in self.readings:
            working = [line.statement for line in self._working_for(step)]
            room = MAX_READINGS - sum(map(len, self.readings.values()))
            found = islice(readings(step.formula, working, is_end=self._is_side(step)), room)
            self.readings[step] = [Step(formula, self.marking, self.route.relation) for formula in found]
        return self.readings[step]

    def _has_lemma(self, lemma: Sequence[Milestone], step: Step) -> bool:
        for line in self._working_for(step):
            for steps in (iter(line.steps), reversed(line.steps)):
                if line.is_equation and all(any(map(part.is_met_by, steps)) for part in lemma):
                    return True
        return False

    def _meets(self, step: Step, milestone: Milestone) -> bool:
        if not self._is_side(step) and milestone.is_met_by(step):
            return True
        if any(self._has_lemma(lemma, step) for lemma in milestone.lemmas):
            return True
        return any(map(milestone.is_met_by, self._readings(step)))

    def _passes(self, path: Sequence[Step]) -> bool:
        # Without a step between them, it is the start that must be worked out, and not the result.
        path = path if len(path) > 2 else path[:1]
        index = 0
        for milestone in self.route.milestones:
            index = next((i for i in range(index, len(path)) if self._meets(path[i], milestone)), len(path))
        return bool(self.route.milestones) and index < len(path)

    def _paths(self, path: list[Step], relations: list[str]) -> Iterator[tuple[list[Step], list[str]]]:
        for step, relation in self.links[path[-1]]:
            self.visits += 1
            if self.visits > MAX_VISITS:
                return
            if step in path or (step in self.starts and step not in self.ends):
                continue
            if step in self.ends:
                yield [*path, step], [*relations, relation]
            if step.exact != self.route.end.exact:
                yield from self._paths([*path, step], [*relations, relation])

    def judge(self, remarks: Container[Node]) -> Result:
        """`remarks` are the steps whose link is true, but is not one that a proof may rest on."""
        self._join_all(remarks)
        nearest = 0
        for start in self.starts:
            for path, relations in self._paths([start], []):
                is_proved = implies(overall(relations), self.route.relation)
                if is_proved and self._passes(path):
                    return correct("proved")
                nearest = max(nearest, 1 + is_proved)
        return review(_SHORTFALLS[nearest])
