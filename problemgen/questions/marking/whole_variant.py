"""Marking a student's answers to one variant, against the keys that were issued."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from problemgen.answers.local.numerals import with_points_taken_otherwise
from problemgen.answers.marker import as_key_text, mark
from problemgen.answers.records import Result, Verdict
from problemgen.errors import UserError
from problemgen.questions.files.question import Question
from problemgen.questions.marking.outcomes import LOSES_MARKS, MAY_FOLLOW
from problemgen.questions.variant import Answer, Variant
from problemgen.support.messages import Message, message
from problemgen.support.translation import cached_by_language, current_language

if TYPE_CHECKING:
    from problemgen.questions.marking.follow_through import FollowThrough


class QuestionMarker:
    """Marks variants of one question. `issued` are all that the class was given, to notice copied keys."""

    def __init__(self, question: Callable[[], Question], issued: Sequence[Variant] = ()) -> None:
        self._question = question
        self._issued = issued
        # Students who share a variant mostly type the same things.
        self._mark = cached_by_language(maxsize=4_096)(mark)

    @cached_property
    def _follow_through(self) -> "FollowThrough":
        # Importing sympy takes longer than marking a class, and right answers never need it.
        from problemgen.questions.marking.follow_through import FollowThrough

        return FollowThrough(self._question(), self._issued)

    def mark(
        self,
        variant: Variant,
        typed: Mapping[str, str],
        accepted: Mapping[str, Sequence[str]] | None = None,
        lost: Mapping[str, Message] | None = None,
    ) -> dict[str, Result]:
        """A result for each of the variant's answers, by name. `accepted` are further right answers.

        An answer in `lost` did not arrive as typed, so it waits for a person and nothing follows from it.
        """
        lost = lost or {}
        typed = {name: text for name, text in typed.items() if name not in lost}
        results = self._followed_through(variant, typed)
        if current_language().has_decimal_comma:
            results |= self._doubts_from_points(variant, typed, results)
        # Last, so that what was worked out from an accepted answer still follows through.
        for answer in variant.answers:
            result, further = results[answer.name], (accepted or {}).get(answer.name, ())
            if result.verdict not in (Verdict.CORRECT, Verdict.BLANK) and any(
                _same(answer, typed.get(answer.name, ""), other) for other in further
            ):
                results[answer.name] = Result(Verdict.CORRECT, 1.0, message("accepted"), result.read_as)
        return results | {name: Result(Verdict.REVIEW, None, why) for name, why in lost.items()}

    def rests_on(self, name: str) -> Collection[str]:
        """The names of all that an answer is worked out from."""
        return self._follow_through.program.upstream.get(name, ())

    def _followed_through(self, variant: Variant, typed: Mapping[str, str]) -> dict[str, Result]:
        results = {
            answer.name: self._judge(variant, answer, typed.get(answer.name, ""))
            for answer in variant.answers
        }
        if any(result.verdict in LOSES_MARKS for result in results.values()):
            return self._follow_through.revise(variant, typed, results)
        return results

    def _doubts_from_points(
        self, variant: Variant, typed: Mapping[str, str], results: Mapping[str, Result]
    ) -> dict[str, Result]:
        """A person decides what follows from a wrong `1.500` only if its point is taken the other way."""
        doubts = {}
        slips = (a.name for a in variant.answers if a.key.traits.valued and results[a.name].credit != 1)
        for slip in slips:
            for other in with_points_taken_otherwise(typed.get(slip, "")):
                for name, result in self._followed_through(variant, {**typed, slip: other}).items():
                    first = results[name]
                    if first.credit is not None and (result.credit or 0) > first.credit:
                        doubts[name] = Result(Verdict.REVIEW, None, message(MAY_FOLLOW), first.read_as)
        return doubts

    def _judge(self, variant: Variant, answer: Answer, text: str) -> Result:
        if answer.key.condition and text.strip():
            return mark(answer.key, text, self._follow_through.graph(variant))
        return (mark if answer.by_hand else self._mark)(answer.key, text)


def _same(answer: Answer, text: str, accepted: str) -> bool:
    if text.split() == accepted.split():
        return True
    if not answer.key.traits.has_one_answer:
        return False
    try:
        key = replace(answer.key, value=as_key_text(answer.key, accepted), mistakes=(), forms=())
        return mark(key, text).verdict == Verdict.CORRECT
    except UserError:
        # An accepted answer that the marker cannot read counts only letter for letter.
        return False
