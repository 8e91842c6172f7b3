"""One student's answers to one variant, and which of them later answers may be worked from."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from problemgen.answers.marker import mark
from problemgen.answers.parsed_keys import parse_key
from problemgen.answers.records import Key, Result, Variable, Verdict
from problemgen.errors import UserError
from problemgen.maths.values import Value, equal, leaves
from problemgen.questions.files.question import Slot
from problemgen.questions.marking.carrying import NO_VALUE, exact_value, is_valid, leaves_work
from problemgen.questions.marking.dropped_digits import floats, gaps
from problemgen.questions.marking.workings import Source
from problemgen.questions.marking.written import WrittenValue, as_written
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import key_text
from problemgen.questions.variant import Answer, Variant

# The share of its size by which rounded working may move a value.
_ROUNDING_DRIFT = 0.03


@dataclass(slots=True)
class OwnWork:
    graph: Graph
    slots: Mapping[str, Slot]
    variant: Variant
    typed: Mapping[str, str]
    results: dict[str, Result]
    # For each answer that is right on the student's own terms, its value before they rounded it.
    unrounded: dict[str, Value] = field(default_factory=dict)
    # The answers that earned something by following from a slip.
    after_slip: set[str] = field(default_factory=set)
    _sources: dict[str, Source | None] = field(default_factory=dict)

    def verdict(self, answer: Answer) -> Verdict:
        return self.results[answer.name].verdict

    def is_listed(self, answer: Answer) -> bool:
        return any(mistake.id == self.results[answer.name].mistake for mistake in answer.key.mistakes)

    def all_listed(self, slips: Collection[str]) -> bool:
        """Whether each of these is a listed mistake or follows from one."""
        roots = [a for a in self.variant.answers if a.name in slips and a.name not in self.unrounded]
        return bool(roots) and all(map(self.is_listed, roots))

    def is_the_key(self, answer: Answer) -> bool:
        is_exact = not answer.key.is_approximate and answer.name not in self.unrounded
        return is_exact and self.verdict(answer) == Verdict.CORRECT

    def judged(self, answer: Answer, value: Value) -> Result | None:
        """The answer's result if this value were the key, or None if it could not be one."""
        try:
            return mark(self._key_for(answer, value), self.typed[answer.name])
        except NO_VALUE:
            return None

    def _key_for(self, answer: Answer, value: Value) -> Key:
        name, key = answer.name, answer.key
        text = key_text(self.slots[name], key.traits, value, self.variant.givens.orders.get(name, ()))
        # A slip may leave in letters that should have gone.
        letters = {str(letter) for entry in leaves(value) for letter in getattr(entry, "free_symbols", ())}
        letters -= {variable.name for variable in key.variables}
        further = (v for v in self.graph.program.variables.values() if v.name in letters)
        key = replace(key, value=text, mistakes=(), variables=(*key.variables, *further))
        try:
            parse_key(key)
        except UserError:
            # After a wrong sign, ln(-mu) is real only outside the range of mu.
            return replace(key, variables=tuple(Variable(v.name, integer=v.integer) for v in key.variables))
        return key

    def source(self, answer: Answer) -> Source | None:
        """None if the answer is to be worked out from those before it. Its result must be final."""
        if answer.name not in self._sources:
            self._sources[answer.name] = self._new_source(answer)
        return self._sources[answer.name]

    def _new_source(self, answer: Answer) -> Source | None:
        name, key, verdict = answer.name, answer.key, self.verdict(answer)
        right = self.graph[name]

        def agrees(value: Value) -> bool:
            result = self.judged(answer, value)
            return result is not None and (result.credit or 0) >= (self.results[name].credit or 0)

        if self.is_the_key(answer):
            return Source(name, "right", WrittenValue(key, right, {}), (right,), agrees)
        own = () if self.unrounded.get(name) is None else (self.unrounded[name],)
        if own and name in self.after_slip:
            key = self._key_for(answer, own[0])
        if self.results[name].credit is None or not (written := as_written(key, self.typed.get(name, ""))):
            return None
        is_carried = self._may_carry(answer, written)
        is_right = verdict not in (Verdict.INCORRECT, Verdict.PARTIAL) or equal(written.value, right)
        if is_right and name not in self.after_slip:
            # A right value that rounds to 0 or 1 is no start for more work, but its further digits are.
            start = written if is_carried else replace(written, value=right)
            return Source(name, "right", start, (*own, right), agrees)
        if not is_carried:
            return None
        if own:
            return Source(name, "followed", written, own, agrees)
        # Of the forms that a listed mistake takes, only the one that was typed is carried.
        forms = _listed_values(key, self.results[name].mistake) if self.is_listed(answer) else ()
        made = tuple(value for value in forms if (result := self.judged(answer, value)) and result.credit)
        if made and key.variables:
            # The author's spelling of a formula is the safer one to search with.
            written = replace(written, value=made[0])
        return Source(name, "slip", written, made, agrees)

    def _may_carry(self, answer: Answer, written: WrittenValue) -> bool:
        # A listed mistake was not chosen to save work, so it counts even if it is 0, 1 or impossible.
        if self._is_foreseen(answer):
            return True
        slot = self.slots[answer.name]
        if not leaves_work(slot, written.value, self.graph[answer.name]):
            return False
        if is_valid(self.graph, slot, written.value):
            return True
        # Made on rounded numbers, a listed mistake comes out a little differently.
        return any(_is_close(value, written) for value in _listed_values(answer.key))

    def _is_foreseen(self, answer: Answer) -> bool:
        if answer.name not in self.unrounded:
            return self.is_listed(answer)
        earlier = self.graph.program.upstream[answer.name]
        return self.all_listed(
            [s.name for s in self._sources.values() if s and s.is_slip and s.name in earlier]
        )


def _listed_values(key: Key, id: str | None = None) -> list[Value]:
    values = (exact_value(key, mistake.value) for mistake in key.mistakes if id in (None, mistake.id))
    return [value for value in values if value is not None]


def _is_close(value: Value, written: WrittenValue) -> bool:
    misses, sizes = gaps(value, written), floats(value)
    if not misses or not sizes:
        return False
    return max(map(abs, misses)) <= _ROUNDING_DRIFT * max(map(abs, sizes)) < math.inf
