"""Credit for an answer that is right given the student's own earlier values, or given printed tables.

Those values are put into the question's `solve` graph, and what depends on them is worked out again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from problemgen.answers.marker import mark
from problemgen.answers.records import Result, Verdict
from problemgen.maths.functions.algebra import SEARCHING
from problemgen.maths.values import Value
from problemgen.questions.companion import Companion
from problemgen.questions.files.audit import audited
from problemgen.questions.files.question import Question
from problemgen.questions.marking.carrying import exact_value, is_tame, trivialises
from problemgen.questions.marking.issued_keys import IssuedKeys
from problemgen.questions.marking.outcomes import CHECK_WORKING, MAY_FOLLOW
from problemgen.questions.marking.own_work import OwnWork
from problemgen.questions.marking.printed_tables import keys_from_tables, table_graphs, tables_behind
from problemgen.questions.marking.workings import Routes, Source
from problemgen.questions.marking.written import as_written
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.runaways import RunawayError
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
        self.whose_key = IssuedKeys(issued).whose
        # A graph with a table of data is large.
        self._graph = lru_cache(maxsize=8 if question.spec.data else 512)(self._build_graph)

    def graph(self, variant: Variant) -> Graph:
        givens = variant.givens
        return self._graph(tuple(givens.values.items()), tuple(givens.story.items()), givens.data)

    def _build_graph(self, values: _Pairs, story: _Pairs, data: Companion | None) -> Graph:
        return Graph.of(self.question, Givens(dict(values), dict(story), {}, data))

    def searches(self, source: str, target: str) -> bool:
        """Whether working from one value to another makes sympy search, as solving an equation does."""
        upstream, solve = self.program.upstream, self.program.solve
        between = [name for name in (target, *upstream[target]) if source in upstream.get(name, ())]
        calls = [read for name in between for read in solve[name].reads if read.endswith("()")]
        # The author's functions run again, but the values that they read are only looked up.
        for call in calls:
            if call in solve:
                calls += [read for read in solve[call].reads if read.endswith("()") and read not in calls]
        return any(f"{name}()" in calls for name in SEARCHING)

    def revise(
        self, variant: Variant, typed: Mapping[str, str], results: dict[str, Result]
    ) -> dict[str, Result]:
        upstream, results = self.program.upstream, dict(results)
        answers = [a for a in variant.answers if a.key.traits.has_one_answer and a.name in upstream]
        # What an answer depends on always has fewer dependencies of its own, so it is settled first.
        answers.sort(key=lambda answer: len(upstream[answer.name]))
        carried = [a for a in answers if a.key.traits.valued and not a.key.options]
        work = None
        for answer in answers:
            earlier = [a for a in carried if a.name in upstream[answer.name]]
            is_open = results[answer.name].verdict not in (Verdict.CORRECT, Verdict.BLANK)
            if is_open and (earlier or tables_behind(self.program, answer.name)):
                work = work or OwnWork(self.graph(variant), self.slots, variant, typed, results)
                look = _SecondLook(self, work, answer)
                try:
                    look.take(earlier)
                except RunawayError:
                    # A clock must never cost a student marks.
                    look.refer(MAY_FOLLOW)
        return results


@dataclass(slots=True)
class _SecondLook:
    """At one answer that did not earn full marks against the key."""

    shared: FollowThrough
    work: OwnWork
    answer: Answer

    @property
    def _result(self) -> Result:
        return self.work.results[self.answer.name]

    def _set(self, result: Result) -> None:
        self.work.results[self.answer.name] = result

    def refer(self, code: str) -> None:
        self._set(Result(Verdict.REVIEW, None, message(code), self._result.read_as))

    def take(self, earlier: list[Answer]) -> None:
        work, answer = self.work, self.answer
        has_table = tables_behind(self.shared.program, answer.name)
        if has_table and self._is_settled_by_tables():
            return
        if not has_table and all(work.is_the_key(a) or work.verdict(a) == Verdict.BLANK for a in earlier):
            return
        sources = [source for a in earlier if (source := work.source(a))]
        searched = [source for source in sources if self.shared.searches(source.name, answer.name)]
        if not all(is_tame(s.written.value, work.graph[s.name], foreseen=s.is_listed) for s in searched):
            is_explained = work.is_listed(answer) and not any(source.is_listed for source in searched)
            if self._result.credit is not None and not is_explained:
                self.refer(MAY_FOLLOW)
            return
        right = [source for source in sources if source.standing == "right"]
        if not self._follows(sources) and not answer.key.options and 0 < len(right) < len(sources):
            # The student may have gone round their slip, and worked from the right answers before it.
            self._follows(right)

    def _is_settled_by_tables(self) -> bool:
        """Judges the answer, and names its mistake, as if the question were worked with printed tables."""
        work, name = self.work, self.answer.name
        for key in keys_from_tables(work.graph, self.shared.slots[name], self.answer):
            result, is_listed = mark(key, work.typed[name]), work.is_listed(self.answer)
            if result.verdict == Verdict.CORRECT and is_listed:
                self.refer("table-or-mistake")
                return True
            if result.verdict == Verdict.CORRECT:
                self._set(replace(result, why=message("from-table")))
                work.unrounded[name] = exact_value(key, key.value)
                return True
            is_named = result.mistake and not is_listed and result.credit == self._result.credit
            if is_named or self._improves(result):
                self._set(result)
        return False

    def _follows(self, sources: list[Source]) -> bool:
        """Keeps the best result that these earlier values lead to, and says whether it is final."""
        work, answer = self.work, self.answer
        slips = [source.name for source in sources if source.standing != "right"]
        later = as_written(answer.key, work.typed[answer.name]) if self._is_a_value() else None
        # A listed mistake explains a value better than digits that nobody wrote down.
        guesses_digits = not (later and work.is_listed(answer))
        tried: list[Value] = [work.graph[answer.name]]
        is_in_doubt = False
        for graph in (work.graph, *table_graphs(work.graph, answer)):
            for value in Routes(graph, sources, answer.name).values(later, guessing_digits=guesses_digits):
                if value in tried:
                    continue
                tried.append(value)
                if self._dodges_work(value, slips) or not (result := work.judged(answer, value)):
                    continue
                is_in_doubt |= result.verdict == Verdict.REVIEW
                if self._improves(result) and self._keep(value, result, slips, graph is not work.graph):
                    return True
        if is_in_doubt and slips and self._result.credit == 0 and not work.is_listed(answer):
            self.refer(MAY_FOLLOW)
        return False

    def _is_a_value(self) -> bool:
        return self.answer.key.traits.valued and not self.answer.key.options

    def _dodges_work(self, value: Value, slips: list[str]) -> bool:
        if not self._is_a_value() or self.work.all_listed(slips):
            return False
        return trivialises(value, self.work.graph[self.answer.name])

    def _improves(self, result: Result) -> bool:
        before = self._result.credit
        return result.credit == 1 if before is None else (result.credit or 0) > before

    def _keep(self, value: Value, result: Result, slips: list[str], by_table: bool) -> bool:
        if slips and self._looks_copied(slips):
            self.refer(CHECK_WORKING)
            return True
        if slips:
            self.work.after_slip.add(self.answer.name)
        if result.verdict in (Verdict.CORRECT, Verdict.INEXACT):
            self.work.unrounded[self.answer.name] = value
        if result.verdict != Verdict.CORRECT:
            self._set(replace(result, why=message("after-slip" if slips else "after-rounding", result.why)))
            return False
        if by_table and not slips:
            self._set(replace(result, why=message("from-table")))
        else:
            why = message("follows-slip" if slips else ROUNDED_CARRY)
            self._set(Result(Verdict.FOLLOW_THROUGH, 1.0, why, result.read_as))
        return True

    def _looks_copied(self, slips: list[str]) -> bool:
        """Whether the slips and this answer are all another issued variant's keys."""
        work, whose_key = self.work, self.shared.whose_key
        # A choice's letter belongs to one sheet, so only the values behind it can be compared.
        names = [*slips, self.answer.name] if self._is_a_value() else slips
        sheets = frozenset.intersection(*(whose_key(name, work.typed[name]) for name in names))
        if sheets and work.all_listed(slips):
            # Small numbers often coincide. A listed slip is believed if the student also has
            # something right that the other sheet would not have given them.
            for other in work.variant.answers:
                if other.key.traits.valued and work.verdict(other) == Verdict.CORRECT:
                    sheets &= whose_key(other.name, work.typed[other.name])
        return bool(sheets)
