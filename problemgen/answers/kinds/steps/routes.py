"""Whether a chain whose links all hold leads from the start to the end by way of the milestones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from problemgen.answers.context import Marking, correct, review
from problemgen.answers.kinds.steps.chains import read_step
from problemgen.answers.kinds.steps.likeness import likeness
from problemgen.answers.notation import start_marking
from problemgen.answers.records import Key, Result
from problemgen.answers.scoring.structure import structure
from problemgen.errors import UserError
from problemgen.maths.numeric.tree import Node, Unreadable

# The signs that left minus right may have.
SIGNS = {"=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
REVERSED = str.maketrans("<>", "><")
# From the furthest from a proof to the nearest.
_SHORTFALLS = ("sides-not-joined", "relation-not-shown", "unforeseen-route")


def overall(relations: Sequence[str]) -> str | None:
    """What a run of links proves about its ends; None if they point both ways."""
    unequal = {relation for relation in relations if relation not in ("=", "")}
    if len({relation[0] for relation in unequal}) > 1:
        return None
    return min(unequal, key=len, default="=")


def implies(proved: str | None, claimed: str) -> bool:
    return proved is not None and SIGNS[proved] <= SIGNS[claimed]


@lru_cache(maxsize=8192)
def _formula(text: str, key: Key) -> Node:
    marking = start_marking(key)
    try:
        return read_step(marking.tokens(text), marking)
    except Unreadable as problem:
        raise UserError(f"The step '{text}' of the key cannot be read. {problem}") from problem


def ends_of(model: Node | None, key: Key) -> tuple[Node | None, Node | None]:
    if model is None:
        for spellings in key.milestones:
            for text in spellings:
                _formula(text, key)
    first, last = (model.args[0].args[0], model.args[-1].args[0]) if model else (None, None)
    return _formula(key.start, key) if key.start else first, _formula(key.end, key) if key.end else last


@dataclass(frozen=True, slots=True)
class _Shape:
    formula: Node
    exact: str
    loose: str


def _shape(formula: Node, marking: Marking) -> _Shape:
    return _Shape(formula, structure(formula), likeness(formula, marking))


@dataclass(frozen=True, slots=True)
class _Milestone:
    exact: frozenset[str]
    loose: frozenset[str]

    def is_met_by(self, step: _Shape) -> bool:
        return step.exact in self.exact or step.loose in self.loose


@dataclass(frozen=True, slots=True)
class _Route:
    start: _Shape
    end: _Shape
    relation: str
    milestones: tuple[_Milestone, ...]


@lru_cache(maxsize=1024)
def _route(model: Node, key: Key) -> _Route:
    start, end = (_shape(formula, start_marking(key)) for formula in ends_of(model, key) if formula)
    inner = [_shape(step.args[0], start_marking(key)) for step in model.args[1:-1]]
    listed = [[_shape(_formula(text, key), start_marking(key)) for text in texts] for texts in key.milestones]
    groups = listed or [[step] for step in inner]
    landmarks = [start, end, *inner, *(step for group in groups for step in group)]
    milestones = []
    for group in groups:
        exact = frozenset(step.exact for step in group)
        # Where the author tells two steps apart, the respelling between them is part of the argument.
        others = {step.loose for step in landmarks if step.exact not in exact}
        milestones.append(_Milestone(exact, frozenset(step.loose for step in group) - others))
    relation = key.relation if key.start else overall([step.text for step in model.args[1:]]) or "="
    return _Route(start, end, relation, tuple(milestones))


def _is_end(step: _Shape, end: _Shape, route: _Route, marking: Marking) -> bool:
    if step.exact == end.exact:
        return True
    if route.start.loose == route.end.loose or any(m.is_met_by(step) for m in route.milestones):
        return False
    if step.loose == end.loose:
        return True
    # A constant bound may be written in any way: -2 ln 2 is ln(1/4).
    is_bare = not any(node.varies or node.definition for s in (step, end) for node in s.formula.walk())
    return is_bare and route.relation != "=" and marking.compare.equal(step.formula, end.formula)


def _passes(steps: Sequence[_Shape], route: _Route) -> bool:
    index = 0
    for milestone in route.milestones:
        index = next((i for i in range(index, len(steps)) if milestone.is_met_by(steps[i])), len(steps))
    has_working = any(step.exact not in (route.start.exact, route.end.exact) for step in steps)
    return bool(route.milestones) and has_working and index < len(steps)


_Run = tuple[list[_Shape], list[str]]


def _turned(run: _Run) -> _Run:
    steps, links = run
    return steps[::-1], [link.translate(REVERSED) for link in reversed(links)]


def _runs(chain: Sequence[Node], marking: Marking) -> Iterator[_Run]:
    """The chain either way round, and with its last line turned if that works back to meet the rest."""
    steps, links = [_shape(step.args[0], marking) for step in chain], [step.text for step in chain[1:]]
    runs = [(steps, links)]
    last = max((index for index, link in enumerate(links, 1) if not link), default=0)
    if last and steps[last - 1].loose == steps[-1].loose:
        back, back_links = _turned((steps[last:], links[last:]))
        runs.append((steps[:last] + back, [*links[: last - 1], "=", *back_links]))
    for run in runs:
        yield from (run, _turned(run))


def _stretches(run: _Run, route: _Route, marking: Marking) -> Iterator[_Run]:
    """From the start to the end. Working that follows a leap to the end does not justify the leap."""
    steps, links = run
    first = None
    for index, step in enumerate(steps):
        if first is not None and _is_end(step, route.end, route, marking):
            yield steps[first : index + 1], links[first:index]
            first = None if step.exact == route.end.exact else first
        elif first is None and _is_end(step, route.start, route, marking):
            first = index


def judge_route(chains: Sequence[Sequence[Node]], model: Node, marking: Marking) -> Result:
    """One of the chains has to be the proof; the others are true remarks."""
    route = _route(model, marking.key)
    nearest = 0
    for run in (run for chain in chains for run in _runs(chain, marking)):
        for steps, links in _stretches(run, route, marking):
            is_proved = implies(overall(links), route.relation)
            if is_proved and _passes(steps, route):
                return correct("proved")
            nearest = max(nearest, 1 + is_proved)
    return review(_SHORTFALLS[nearest])
