"""Credit for an answer that is right given the student's own earlier values.

Those values are put into the question's `solve` graph, and what depends on them is worked out again.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from problemgen.answers.marker import mark
from problemgen.answers.records import Key, Result, Verdict
from problemgen.errors import UserError
from problemgen.maths.functions.algebra import SEARCHING
from problemgen.maths.library import REFUSALS
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Value, equal
from problemgen.questions.files.audit import audited
from problemgen.questions.files.question import Question
from problemgen.questions.marking.carrying import exact_value, is_tame, may_carry, trivialises
from problemgen.questions.marking.outcomes import CHECK_WORKING, LOSES_MARKS, MAY_FOLLOW
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import key_text
from problemgen.questions.variant import Answer, Givens, Variant
from problemgen.support.messages import message

ROUNDED_CARRY = "follows-rounding"

_Pairs = tuple[tuple[str, str], ...]


class FollowThrough:
    """What is shared by all the marking of one question."""

    def __init__(self, question: Question, issued: Sequence[Variant]) -> None:
        self.question = question
        self.program = audited(question)
        self.slots = {slot.name: slot for slot in question.slots}
        self.whose_key = lru_cache(maxsize=4_096)(self._find_whose_key)
        self._graph = lru_cache(maxsize=512)(self._build_graph)
        self._issued_keys: dict[str, dict[Key, set[int]]] = defaultdict(lambda: defaultdict(set))
        for index, variant in enumerate(issued):
            for answer in variant.answers:
                if answer.key.traits.valued:
                    self._issued_keys[answer.name][replace(answer.key, mistakes=())].add(index)

    def graph(self, variant: Variant) -> Graph:
        return self._graph(tuple(variant.givens.values.items()), tuple(variant.givens.story.items()))

    def _build_graph(self, values: _Pairs, story: _Pairs) -> Graph:
        return Graph.of(self.question, Givens(dict(values), dict(story), {}))

    def _find_whose_key(self, name: str, text: str) -> frozenset[int]:
        """The issued variants for which this text is the right answer."""
        keys = self._issued_keys.get(name, {}).items()
        return frozenset().union(*(who for key, who in keys if mark(key, text).verdict == Verdict.CORRECT))

    def searches(self, source: str, target: str) -> bool:
        """Whether working from one value to another makes sympy search, as solving an equation does."""
        upstream, solve = self.program.upstream, self.program.solve
        between = [name for name in (target, *upstream[target]) if source in upstream.get(name, ())]
        calls = {read for name in between for read in solve[name].reads if read.endswith("()")}
        calls = calls.union(*(upstream.get(call, ()) for call in calls))
        return any(f"{name}()" in calls for name in SEARCHING)

    def revise(
        self, variant: Variant, typed: Mapping[str, str], results: dict[str, Result]
    ) -> dict[str, Result]:
        upstream = self.program.upstream
        attempt = _Attempt(self, variant, typed, dict(results))
        answers = [a for a in variant.answers if a.key.traits.has_one_answer and a.name in upstream]
        # What an answer depends on always has fewer dependencies of its own, so it is settled first.
        for answer in sorted(answers, key=lambda answer: len(upstream[answer.name])):
            if results[answer.name].verdict in LOSES_MARKS:
                earlier = [a for a in answers if a.name in upstream[answer.name] and not a.key.options]
                attempt.reconsider(answer, earlier)
        return attempt.results


@dataclass(slots=True)
class _Attempt:
    """One student's answers to one variant."""

    shared: FollowThrough
    variant: Variant
    typed: Mapping[str, str]
    results: dict[str, Result]
    _own: dict[str, Value] = field(default_factory=dict)
    # What each answer that followed through was before the student rounded it.
    _unrounded: dict[str, Value] = field(default_factory=dict)

    def reconsider(self, answer: Answer, earlier: list[Answer]) -> None:
        own = {a.name: value for a in earlier if (value := self._own_value(a)) is not None}
        if not own:
            return
        graph = self.shared.graph(self.variant)
        right = {a.name: graph[a.name] for a in earlier if self._verdict(a.name) == Verdict.CORRECT}
        slips = [name for name in own if not self._is_rounded(name)]
        if any(not is_tame(own[n], graph[n]) and self.shared.searches(n, answer.name) for n in own):
            if not self._is_listed(answer):
                self._refer(answer, MAY_FOLLOW)
            return
        # A student may go on from what they wrote down, or from the digits in their calculator.
        unrounded = {name: self._unrounded.get(name, own[name]) for name in slips}
        routes = [unrounded, own, *(unrounded | {name: own[name]} for name in own)]
        for index, values in enumerate(routes):
            if (
                values
                and values not in routes[:index]
                and self._follows(answer, graph, right | values, slips)
            ):
                return

    def _verdict(self, name: str) -> Verdict:
        return self.results[name].verdict

    def _is_rounded(self, name: str) -> bool:
        if self._verdict(name) == Verdict.FOLLOW_THROUGH:
            return self.results[name].code == ROUNDED_CARRY
        return self._verdict(name) in (Verdict.CORRECT, Verdict.INEXACT)

    def _own_value(self, answer: Answer) -> Value:
        """The student's value, if it is not the key and may be carried."""
        name, key = answer.name, answer.key
        if name not in self._own:
            self._own[name] = None
            rounded = self._verdict(name) == Verdict.CORRECT and (key.dp is not None or key.sf)
            if rounded or self._verdict(name) in (*LOSES_MARKS, Verdict.FOLLOW_THROUGH):
                value, graph = exact_value(key, self.typed[name]), self.shared.graph(self.variant)
                if (
                    value is not None
                    and may_carry(graph, self.shared.slots[name], value, foreseen=self._is_listed(answer))
                    and (answer.key.variables or not equal(value, graph[name]))
                ):
                    self._own[name] = value
        return self._own[name]

    def _is_listed(self, answer: Answer) -> bool:
        return any(mistake.id == self.results[answer.name].mistake for mistake in answer.key.mistakes)

    def _follows(self, answer: Answer, graph: Graph, values: dict[str, Value], slips: list[str]) -> bool:
        """Judges the answer against these earlier values, and keeps the result if it is better."""
        name, key = answer.name, answer.key
        try:
            value = graph.replacing(values)[name]
            if not key.options and trivialises(value, graph[name]) and not self._all_listed(slips):
                return False
            order = self.variant.givens.orders.get(name, ())
            own_key = replace(
                key, value=key_text(self.shared.slots[name], key.traits, value, order), mistakes=()
            )
            result = mark(own_key, self.typed[name])
        except (MathsError, UserError, *REFUSALS):
            # The earlier value leads to no answer at all.
            return False
        if (result.credit or 0) <= (self.results[name].credit or 0):
            return False
        if slips and self._looks_copied(answer, slips):
            self._refer(answer, CHECK_WORKING)
            return True
        if result.verdict == Verdict.CORRECT:
            self._unrounded[name] = value
            why = message("follows-slip" if slips else ROUNDED_CARRY)
            result = Result(Verdict.FOLLOW_THROUGH, 1.0, why, result.read_as)
        else:
            result = replace(result, why=message("after-slip" if slips else "after-rounding", result.why))
        self.results[name] = result
        return result.verdict == Verdict.FOLLOW_THROUGH

    def _all_listed(self, slips: list[str]) -> bool:
        roots = [a for a in self.variant.answers if a.name in slips and a.name not in self._unrounded]
        return bool(roots) and all(map(self._is_listed, roots))

    def _looks_copied(self, answer: Answer, slips: list[str]) -> bool:
        """Whether the slips and this answer are all another issued variant's keys."""
        # A choice's letter belongs to one sheet, so only the values behind it can be compared.
        names = slips if answer.key.options else [*slips, answer.name]
        sheets = frozenset.intersection(*(self.shared.whose_key(name, self.typed[name]) for name in names))
        if sheets and self._all_listed(slips):
            # Small numbers often coincide. A listed slip is believed if the student also has
            # something right that the other sheet would not have given them.
            for other in self.variant.answers:
                if other.key.traits.valued and self._verdict(other.name) == Verdict.CORRECT:
                    sheets &= self.shared.whose_key(other.name, self.typed[other.name])
        return bool(sheets)

    def _refer(self, answer: Answer, code: str) -> None:
        self.results[answer.name] = Result(
            Verdict.REVIEW, None, message(code), self.results[answer.name].read_as
        )
