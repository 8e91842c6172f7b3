"""`steps`: a chain of equalities and inequalities from a start to an end, by way of milestones.

Sampling can refute an inequality but never prove one, since it may fail only in a sliver. So an inequality is
accepted only between quantities that the author's own chain orders that way; any other goes to a person.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from flint import fmpq

from problemgen.answers.arithmetic import Point, TooMuchWork
from problemgen.answers.marking import Marking, correct, incorrect, review
from problemgen.answers.notation import start_marking
from problemgen.answers.points import real_points, simple_points
from problemgen.answers.reading import read_formula, with_decimal_commas
from problemgen.answers.records import Key, Result
from problemgen.answers.structure import structure
from problemgen.answers.tokens import Token, cut, find, is_word
from problemgen.answers.tree import Node, Unreadable, difference
from problemgen.errors import UserError

MAX_STEPS = 40
_RELATIONS = {"=": "=", "<": "<", ">": ">", "≤": "<=", "≥": ">="}
_BREAKS = frozenset({"\n", ";", ",", ".", "⇒"})
# The signs that left minus right may have.
_SIGNS = {"=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
_REVERSED = str.maketrans("<>", "><")


@dataclass(frozen=True, slots=True)
class _Route:
    start: Node | None
    end: Node | None
    milestones: tuple[frozenset[str], ...]


@lru_cache(maxsize=1024)
def _route(key: Key) -> _Route:
    def formula(text: str) -> Node:
        marking = start_marking(key)
        try:
            return read_formula(marking.tokens(text), marking)
        except Unreadable as problem:
            raise UserError(f"The step '{text}' of the key cannot be read. {problem.reason}") from problem

    milestones = tuple(frozenset(structure(formula(text)) for text in texts) for texts in key.milestones)
    return _Route(
        formula(key.start) if key.start else None, formula(key.end) if key.end else None, milestones
    )


def _ends(model: Node | None, key: Key) -> tuple[Node | None, Node | None]:
    route = _route(key)
    first, last = (model.args[0].args[0], model.args[-1].args[0]) if model else (None, None)
    return route.start or first, route.end or last


def _is_filler(token: Token) -> bool:
    return token.kind in ("&", "∎", "□", "■", "✓") or is_word(token, "qed")


def _as_sign(token: Token) -> Token:
    """`so` starts a new statement. Dropping it would multiply the formulas on either side."""
    return token._replace(kind="⇒") if is_word(token, "so", "hence", "thus", "therefore") else token


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    """A step that begins a new line without a relation is given the relation ""."""
    tokens = with_decimal_commas([_as_sign(t) for t in marking.tokens(typed) if not _is_filler(t)])
    start, end = _ends(like, marking.key)
    marks = find(tokens, _BREAKS | _RELATIONS.keys())
    steps: list[Node] = []
    pending: Token | None = None
    for piece, mark in zip(cut(tokens, marks), [*(tokens[index] for index in marks), None], strict=True):
        if piece:
            side = {"lhs": start, "rhs": end}.get(piece[0].text.lower()) if len(piece) == 1 else None
            if pending and not steps and start:
                steps.append(Node("step", (start,)))
            relation = _RELATIONS[pending.kind] if pending else ""
            steps.append(Node("step", (side or read_formula(piece, marking),), relation))
            if len(steps) > MAX_STEPS:
                raise Unreadable(f"This has more than {MAX_STEPS} steps: shorten it.", piece[0].position)
            pending = None
        if mark and mark.kind in _RELATIONS:
            # A relation may end one line and be repeated at the start of the next.
            if pending and pending.kind != mark.kind:
                raise Unreadable("A step is missing between these signs: add it.", mark.position)
            pending = mark
    if pending or not steps:
        raise Unreadable("The chain stops short: add the last step.", pending.position if pending else 0)
    return Node("chain", tuple(steps))


def _overall(relations: Sequence[str]) -> str | None:
    """What a run of links proves about its ends; None if they point both ways."""
    unequal = {relation for relation in relations if relation not in ("=", "")}
    if len({relation[0] for relation in unequal}) > 1:
        return None
    return min(unequal, key=len, default="=")


def _implies(proved: str | None, claimed: str) -> bool:
    return proved is not None and _SIGNS[proved] <= _SIGNS[claimed]


def _shown(value: fmpq) -> str:
    return str(value) if value.q < 1000 else f"{float(value):.6g}"


class _Checker:
    def __init__(self, model: Node, domain: Node, marking: Marking) -> None:
        self.compare = marking.compare
        self.domain = domain
        self.model = model
        self.variables = marking.key.variables
        self.points = real_points(domain, self.variables) if self.variables else ({},)
        self.simple = simple_points(self.variables) if self.variables else ()

    def counterexample(self, left: Node, relation: str, right: Node) -> Point | None:
        gap = difference(left, right)
        is_equation = relation == "="
        for point in (*self.simple[: 8 if is_equation else 60], *self.points[: 20 if is_equation else None]):
            sign = self.compare.sign(gap, point)
            if (
                sign is not None
                and sign not in _SIGNS[relation]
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
        steps = self.model.args
        for first, last in ((i, j) for j in range(len(steps)) for i in range(j)):
            proved = _overall([step.text for step in steps[first + 1 : last + 1]])
            # The same gap between the sides is the same inequality, whatever was moved across.
            gap = difference(steps[first].args[0], steps[last].args[0])
            if _implies(proved, relation) and self._same(difference(left, right), gap):
                return True
            if _implies(proved, relation.translate(_REVERSED)) and self._same(difference(right, left), gap):
                return True
        return False


def _passes(shapes: list[str], milestones: Sequence[frozenset[str]]) -> bool:
    index = 0
    for spellings in milestones:
        index = next((i for i in range(index, len(shapes)) if shapes[i] in spellings), len(shapes))
    return index < len(shapes)


def _judge_route(answer: Node, model: Node, start: Node, end: Node, key: Key) -> Result:
    shapes = [structure(step.args[0]) for step in answer.args]
    proved = _overall([step.text for step in answer.args[1:]])
    ends = structure(start), structure(end)
    if (shapes[0], shapes[-1]) != ends:
        shapes, proved = shapes[::-1], proved and proved.translate(_REVERSED)
    if (shapes[0], shapes[-1]) != ends:
        return review(
            "Every link holds, but the chain does not visibly join the two sides, so a person will read it."
        )
    claimed = key.relation if key.start else _overall([step.text for step in model.args[1:]]) or "="
    if not _implies(proved, claimed):
        return review(
            "Every link holds, but together they do not give the relation, so a person will read it."
        )
    milestones = _route(key).milestones or [frozenset({structure(step.args[0])}) for step in model.args[1:-1]]
    if not milestones or set(shapes) <= set(ends) or not _passes(shapes, milestones):
        return review(
            "Every link holds, but steps are skipped or the route is new, so a person will read it."
        )
    return correct("Every link holds, and the chain passes through the key steps.")


def _judge_links(answer: Node, checker: _Checker) -> Result | None:
    """None if every link holds."""
    links = [(before.args[0], step.text, step.args[0]) for before, step in pairwise(answer.args)]
    if any(not relation and not checker.is_established(left, "=", right) for left, relation, right in links):
        # A separate line, such as `p = 1/2`, may be a remark or a case rather than an identity.
        return review("The lines do not form one chain, so a person will read them.")
    doubt = None
    for number, (left, relation, right) in enumerate(links, 1):
        point = checker.counterexample(left, relation or "=", right)
        if point is not None:
            where = ", ".join(f"{name} = {_shown(value)}" for name, value in point.items())
            link = f"Link {number} (from step {number} to step {number + 1}) is false"
            return incorrect(f"{link} at {where}." if where else f"{link}.")
        if not doubt and not checker.is_established(left, relation or "=", right):
            doubt = review(f"Link {number} could not be settled, so a person will read the proof.")
    return doubt


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    start, end = _ends(wanted, marking.key)
    assert start and end
    try:
        fault = _judge_links(answer, _Checker(wanted, _domain(start, end), marking))
    except TooMuchWork:
        return review("The chain is too long to check, so a person will read it.")
    return fault or _judge_route(answer, wanted, start, end, marking.key)


@lru_cache(maxsize=1024)
def _domain(start: Node, end: Node) -> Node:
    """A formula that is real wherever both ends are."""
    return Node("sum", (start, end))


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether the chain has the mistaken step, or steps."""
    return {structure(step.args[0]) for step in mistake.args} <= {
        structure(step.args[0]) for step in answer.args
    }
