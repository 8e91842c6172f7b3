"""Finding two options that a student could not choose between: they read the same, or are equal in value."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from problemgen.answers.notation import start_marking
from problemgen.answers.records import Key, Variable
from problemgen.answers.syntax.parser import parse
from problemgen.maths.numeric.balls import NotReal
from problemgen.maths.numeric.tree import Unreadable
from problemgen.questions.files.audit import audited
from problemgen.questions.files.question import Question, Slot

_MATHS = re.compile(
    r"\$+(?P<formula>(?:\\.|[^\\$])+)\$+|(?<![\w.])(?P<number>[-−]?\d*\.?\d+(?:/\d+)?%?)(?!\w)"
)
_RELATION = re.compile(r"([=<>,;]|\\(?:leq?|geq?|neq?|approx|in|sim|pm)(?![a-zA-Z]))")
_OUTER_BRACKETS = re.compile(r"(?:\\left)?(\\?[(\[{])(.*,.*?)(?:\\right)?(\\?[)\]}])")
# Such as the bit pattern 01, which is a name and not the number 1.
_PADDED = re.compile(r"0\d+")

# A stretch of an option, and whether it is mathematics.
_Piece = tuple[str, bool]


def twin_options(question: Question, slot: Slot, options: tuple[str, ...]) -> tuple[str, str] | None:
    """The first two that are alike. The steps of a proof are often equal in value, so only words count."""
    variables = tuple(audited(question).variables.values())
    for one, other in combinations(options, 2):
        if one.split() == other.split() or (not slot.spec.blocks and _say_the_same(one, other, variables)):
            return one, other
    return None


def _say_the_same(one: str, other: str, variables: tuple[Variable, ...]) -> bool:
    ones, others = _pieces(one), _pieces(other)
    if len(ones) != len(others):
        return False
    differing = [(a, b) for a, b in zip(ones, others, strict=True) if a[0] != b[0]]
    if not all(a[1] and b[1] for a, b in differing):
        return False
    return all(_equal(a[0], b[0], variables) for a, b in differing)


@lru_cache(maxsize=4_096)
def _pieces(option: str) -> tuple[_Piece, ...]:
    pieces: list[_Piece] = []
    start = 0
    for found in _MATHS.finditer(option):
        pieces.append((option[start : found.start()], False))
        pieces += _sides(found["formula"] or found["number"])
        start = found.end()
    pieces.append((option[start:].removesuffix("."), False))
    return tuple((" ".join(text.split()), is_maths) for text, is_maths in pieces if text.strip())


def _sides(formula: str) -> Iterator[_Piece]:
    """The values in a formula such as `x = 1/2` or `(0, 1/2]`, and the signs between them."""
    bracketed = _OUTER_BRACKETS.fullmatch(formula.strip())
    opening, inside, closing = bracketed.groups() if bracketed else ("", formula, "")
    yield opening, False
    for index, text in enumerate(_RELATION.split(inside.replace("\\ ", " "))):
        yield text, index % 2 == 0 and not _PADDED.fullmatch(text.strip())
    yield closing, False


@lru_cache(maxsize=16_384)
def _equal(one: str, other: str, variables: tuple[Variable, ...]) -> bool:
    marking = start_marking(Key("expression", "0", variables))
    try:
        left, right = (parse(marking.tokens(text), marking.known) for text in (one, other))
        return marking.compare.equal(left, right) and marking.compare.equal(right, left)
    except (Unreadable, NotReal):
        # Notation that is not a value, such as P(A | B), differs when it is written differently.
        return False
