"""What every kind is handed while it marks one answer, and the results it hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from problemgen.answers.records import Key, Result, Verdict
from problemgen.answers.syntax.tokens import Token
from problemgen.answers.syntax.vocabulary import Vocabulary
from problemgen.answers.wording.answer_tokens import answer_tokens
from problemgen.maths.numeric.comparison import Comparer
from problemgen.support.messages import Detail, Message


@dataclass(frozen=True, slots=True)
class Marking:
    key: Key
    known: Vocabulary
    compare: Comparer
    # Names that a witness's condition may use.
    scope: Mapping[str, Any]

    def tokens(self, typed: str) -> list[Token]:
        tokens = answer_tokens(typed, self.key, self.known)
        return ([token for token in tokens if token.kind != "%"] or tokens) if self.key.percent else tokens


def correct(code: str, *details: Detail) -> Result:
    return Result(Verdict.CORRECT, 1.0, Message(code, details))


def incorrect(code: str, *details: Detail) -> Result:
    return Result(Verdict.INCORRECT, 0.0, Message(code, details))


def review(code: str, *details: Detail) -> Result:
    return Result(Verdict.REVIEW, None, Message(code, details))


def part_credit(share: float, why: Message, key: Key) -> Result:
    """A share of the marks, which only a question gives."""
    if key.in_question and share > 0:
        return Result(Verdict.PARTIAL, share, why)
    return Result(Verdict.INCORRECT, 0.0, why)
