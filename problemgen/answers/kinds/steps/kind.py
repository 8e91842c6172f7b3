"""`steps`: a chain of equalities and inequalities from a start to an end, by way of milestones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from problemgen.answers.context import Marking, incorrect, review
from problemgen.answers.kinds.steps.chains import Statement, is_certain, read_chain, statements_of
from problemgen.answers.kinds.steps.checker import Checker
from problemgen.answers.kinds.steps.paths import Proof
from problemgen.answers.kinds.steps.routes import ends_of, route_of
from problemgen.answers.kinds.steps.side_working import moved_across
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric.balls import Point, TooMuchWork
from problemgen.maths.numeric.tree import Node
from problemgen.support.translation import gettext


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return read_chain(typed, marking, *ends_of(like, marking.key))


def _shown(value: fmpq) -> str:
    return str(value) if value.q < 1000 else f"{float(value):.6g}"


def _terms(series: Node) -> tuple[Node, ...]:
    written = series.args[0]
    return written.args if written.op == "sum" else (written,)


def _summed(statement: Statement, model: Node, marking: Marking) -> Statement | None:
    """Gives each `a + b + ...` its value: that of the step before the author's series that starts so."""
    sums = [(after.args[0], before.args[0]) for before, after in pairwise(model.args) if after.text == "="]
    steps = []
    for step in statement.steps:
        formula: Node | None = step
        if step.op == "series":
            terms = _terms(step)
            known = (
                value
                for series, value in sums
                if series.op == "series" and min(2, len(_terms(series))) <= len(terms) <= len(_terms(series))
                if all(map(marking.compare.equal, terms, _terms(series)))
            )
            formula = next(known, None)
        if formula is None:
            return None
        steps.append(formula)
    return replace(statement, steps=steps)


def _without_rounding(statement: Statement, checker: Checker) -> Statement:
    """A last step such as `= -1.386` only restates the one before."""
    if (
        statement.relations
        and statement.steps[-2].op != "series"
        and checker.is_rounding(*statement.links[-1])
    ):
        return Statement(statement.role, statement.steps[:-1], statement.relations[:-1])
    return statement


def _is_one_chain(statements: Sequence[Statement], checker: Checker) -> bool:
    return all(
        checker.same(above.steps[-1], below.steps[0])
        or structure(above.steps[0]) == structure(below.steps[0])
        for above, below in pairwise(statements)
    )


def _false_link(number: int, point: Point) -> Result:
    where = ", ".join(f"{name} = {_shown(value)}" for name, value in point.items())
    return incorrect("false-link-at" if where else "false-link", number, number + 1, where)


def _judge_links(statements: Sequence[Statement], checker: Checker, is_sure: bool) -> Result | None:
    """The result for a proof with a false or doubtful link, or None if every link holds."""
    doubt, first = None, 1
    for statement in statements:
        for number, link in enumerate(statement.links, first):
            point = checker.counterexample(*link)
            if point is None:
                if not doubt and not (checker.is_established(*link) or checker.is_evident(*link)):
                    doubt = review("link-unsettled", number)
            elif checker.may_be_rounded(*link, point):
                doubt = review("link-unsettled", number)
            elif is_sure and _is_one_chain(statements, checker):
                return _false_link(number, point)
            else:
                # A separate line, such as `p = 1/2`, may be a remark or a case rather than an identity.
                return review("link-fails-as-read", number)
        first += len(statement.steps)
    return doubt


def _judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    route = route_of(wanted, marking.key)
    whole = Statement(
        "claim", [step.args[0] for step in wanted.args], [step.text for step in wanted.args[1:]]
    )
    model = _summed(whole, wanted, marking)
    if model is None:
        return review("series-unknown")
    checker = Checker(model, route.start.formula, route.end.formula, marking)
    written = [
        moved_across(_without_rounding(statement, checker), checker.start, checker.end)
        for statement in statements_of(answer)
        if not (statement.role == "case" and checker.is_case_of_equality(statement))
    ]
    valued = [summed for statement in written if (summed := _summed(statement, wanted, marking))]
    if len(valued) < len(written):
        return review("series-unknown")
    if fault := _judge_links(valued, checker, is_certain(answer)):
        return fault
    remarks = {
        step
        for statement, summed in zip(written, valued, strict=True)
        for step, link in zip(statement.steps[1:], summed.links, strict=True)
        if link[1] != "=" and not checker.is_established(*link)
    }
    return Proof(written, route, checker, marking).judge(remarks)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    try:
        return _judge(answer, wanted, marking)
    except TooMuchWork:
        return review("chain-too-long")


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether the chain has the mistaken step, or steps."""
    return {structure(step.args[0]) for step in mistake.args} <= {
        structure(step.args[0]) for step in answer.args
    }


def hint(key: Key, shape: Shape) -> str:
    return (
        gettext("steps joined by =") if key.relation == "=" else gettext("steps joined by =, <, <=, > or >=")
    )


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    """Typing "rhs" would otherwise print where the chain has to end."""
    ends = (("LHS", "0"), ("RHS", "0"))
    return replace(key, value="0 = 0", start="LHS", end="RHS", definitions=key.definitions + ends)
