"""The route that the author asks for: its two ends, and the milestones between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from problemgen.answers.context import Marking
from problemgen.answers.kinds.steps.chains import read_step
from problemgen.answers.kinds.steps.checker import overall
from problemgen.answers.kinds.steps.likeness import likeness
from problemgen.answers.kinds.steps.outlines import outlines
from problemgen.answers.kinds.steps.signs import step_tokens
from problemgen.answers.notation import start_marking
from problemgen.answers.records import Key
from problemgen.answers.scoring.structure import structure
from problemgen.answers.syntax.tokens import split
from problemgen.errors import UserError
from problemgen.maths.numeric.tree import Node, Unreadable


@lru_cache(maxsize=8192)
def _formulas(text: str, key: Key) -> tuple[Node, ...]:
    """One step, or the steps of a milestone that is a chain of equalities itself."""
    marking = start_marking(key)
    try:
        pieces = split(step_tokens(text, marking), ("=",))
        if not all(pieces):
            raise Unreadable("step-missing")
        return tuple(read_step(piece, marking) for piece in pieces)
    except Unreadable as problem:
        raise UserError(f"The step '{text}' of the key cannot be read. {problem}") from problem


def ends_of(model: Node | None, key: Key) -> tuple[Node | None, Node | None]:
    if model is None:
        for spellings in key.milestones:
            for text in spellings:
                _formulas(text, key)
    first, last = (model.args[0].args[0], model.args[-1].args[0]) if model else (None, None)
    start = _formulas(key.start, key)[0] if key.start else first
    end = _formulas(key.end, key)[0] if key.end else last
    return start, end


class Step:
    """A formula, and the ways in which it is recognised."""

    def __init__(self, formula: Node, marking: Marking, relation: str) -> None:
        self.formula, self.marking, self.relation = formula, marking, relation
        self.exact = structure(formula)

    @cached_property
    def loose(self) -> str:
        return likeness(self.formula, self.marking)

    @cached_property
    def outlines(self) -> frozenset[str]:
        # An inequality rests on the form of a step, such as a completed square, and not just on its value.
        return outlines(self.formula, self.marking, by_value=self.relation == "=")

    @property
    def has_notation(self) -> bool:
        return any(node.definition for node in self.formula.walk())


class Milestone:
    """Where the author tells two steps apart, the respelling between them is part of the argument.

    The looser ways to meet it are worked out only for a step that is not spelt as listed.
    """

    def __init__(
        self, spellings: Sequence[Step], landmarks: Sequence[Step], lemmas: Sequence[Sequence[Step]] = ()
    ) -> None:
        self.exact = frozenset(step.exact for step in spellings)
        # Chains that stand for the milestone when they are shown beside the main one.
        self.lemmas = [[Milestone([step], lemma) for step in lemma] for lemma in lemmas]
        self._spellings = spellings
        self._others = [step for step in landmarks if step.exact not in self.exact]

    @cached_property
    def _loose(self) -> set[str]:
        return {step.loose for step in self._spellings} - {step.loose for step in self._others}

    @cached_property
    def _outlines(self) -> set[str]:
        own = {outline for step in self._spellings for outline in step.outlines}
        return own.difference(*(step.outlines for step in self._others))

    def is_met_by(self, step: Step) -> bool:
        if step.exact in self.exact or step.loose in self._loose:
            return True
        return bool(self._outlines and self._outlines & step.outlines)


def _renames(step: Step, end: Step) -> bool:
    """As `b_hat` may rename `b`, and `d/dz f(z)` may rename `f'(z)`."""
    formula = step.formula
    if formula.op == "derivative":
        return formula.args[0].op == "notation" and end.formula.text.endswith("'")
    return bool(
        end.formula.definition and formula.definition and structure(formula.definition.body) == end.exact
    )


@dataclass(frozen=True, slots=True)
class Route:
    start: Step
    end: Step
    relation: str
    milestones: tuple[Milestone, ...]
    # What the ends stand for, if a chain may begin or stop there without naming them.
    opening: Milestone | None
    closing: Milestone | None

    def opens_with(self, step: Step) -> bool:
        """Whether a chain that begins so has begun at the start, without writing it alone."""
        holds_start = step.formula.op in ("product", "quotient") and any(
            structure(part) == self.start.exact for part in step.formula.walk()
        )
        return (
            holds_start or _renames(step, self.start) or bool(self.opening and self.opening.is_met_by(step))
        )

    def closes_with(self, step: Step) -> bool:
        return _renames(step, self.end) or bool(self.closing and self.closing.is_met_by(step))

    def is_at(self, step: Step, end: Step) -> bool:
        if step.exact == end.exact:
            return True
        if self.start.loose == self.end.loose:
            return False
        is_alike = step.loose == end.loose
        # A constant bound may be written in any way: -2 ln 2 is ln(1/4).
        if self.relation != "=" and not any(s.formula.varies or s.has_notation for s in (step, end)):
            is_alike = step.formula.op != "series" and step.marking.compare.equal(step.formula, end.formula)
        return is_alike and not any(milestone.is_met_by(step) for milestone in self.milestones)


@lru_cache(maxsize=1024)
def route_of(model: Node, key: Key) -> Route:
    relation = key.relation if key.start else overall([step.text for step in model.args[1:]]) or "="

    def steps(formulas: Sequence[Node | None]) -> list[Step]:
        return [Step(formula, start_marking(key), relation) for formula in formulas if formula]

    start, end = steps(ends_of(model, key))
    inner = steps([step.args[0] for step in model.args[1:-1]])
    listed = [[steps(_formulas(text, key)) for text in texts] for texts in key.milestones]
    listed = listed or [[[step]] for step in inner]
    groups = [[chain[0] for chain in chains if len(chain) == 1] for chains in listed]
    landmarks = [start, end, *inner, *(step for group in groups for step in group)]
    milestones = []
    for index, (group, chains) in enumerate(zip(groups, listed, strict=True)):
        # Milestones with another between them may be alike, since one step cannot serve for both.
        distant = {step.exact for far in (*groups[: max(0, index - 1)], *groups[index + 2 :]) for step in far}
        near = [step for step in landmarks if step.exact not in distant]
        milestones.append(Milestone(group, near, [chain for chain in chains if len(chain) > 1]))
    opening = closing = None
    if inner and start.has_notation and model.args[1].text == "=":
        is_listed = inner[0].exact in milestones[0].exact
        opening = milestones[0] if is_listed else Milestone(inner[:1], landmarks)
    named = end.formula.definition
    if inner and named and not end.formula.args and structure(named.body) == inner[-1].exact:
        closing = Milestone(inner[-1:], landmarks)
    return Route(start, end, relation, tuple(milestones), opening, closing)
