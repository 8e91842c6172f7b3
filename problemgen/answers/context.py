"""What every kind is handed while it marks one answer, and the results it hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from problemgen.answers.numeric.comparison import Comparer
from problemgen.answers.records import Key, Result, Verdict
from problemgen.answers.syntax.tokens import Token, tokenise
from problemgen.answers.syntax.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Marking:
    key: Key
    known: Vocabulary
    compare: Comparer
    # Names that a witness's condition may use.
    scope: Mapping[str, Any]

    def tokens(self, typed: str) -> list[Token]:
        tokens = tokenise(typed, self.known)
        return ([token for token in tokens if token.kind != "%"] or tokens) if self.key.percent else tokens


def correct(reason: str) -> Result:
    return Result(Verdict.CORRECT, 1.0, reason)


def incorrect(reason: str) -> Result:
    return Result(Verdict.INCORRECT, 0.0, reason)


def review(reason: str) -> Result:
    return Result(Verdict.REVIEW, None, reason)


def part_credit(share: float, reason: str, key: Key) -> Result:
    """A share of the marks, which only a question gives."""
    return Result(Verdict.PARTIAL, share, reason) if key.in_question and share > 0 else incorrect(reason)
