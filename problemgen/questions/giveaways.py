"""Finding that one question prints the formula which another asks for.

Numbers coincide all the time, so only formulas count. Each is reduced to the symbols that it is made
of, so that `1 + \\mu^2` as an author types it matches `\\mu^{2} + 1` as a key is printed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from problemgen.errors import UserError
from problemgen.questions.variant import Variant

_FORMULA = re.compile(r"\$+((?:\\.|[^\\$])+)\$+")
_BETWEEN_EQUATIONS = re.compile(r"\\q?quad|\\\\|\\text\{[^{}]*\}")
_TOKEN = re.compile(r"\\[A-Za-z]+|\d+(?:\.\d+)?|[A-Za-z+\-/^_'!]")
_SPACING = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|cdot|times|operatorname|mathrm)(?![a-z])")
_SPELLINGS = {r"\frac": "/", r"\dfrac": "/", r"\tfrac": "/", r"\log": r"\ln", r"\varphi": r"\phi"}
# A formula of this many symbols is recognised without its name, and one of a single symbol never is.
_DISTINCTIVE, _TRIVIAL = 10, 1


@dataclass(frozen=True, slots=True)
class Exposure:
    printed: frozenset[str]
    # The keys, each with its answer's name.
    asked: dict[str, str]


def gives_away(printing: Exposure, asking: Exposure) -> bool:
    return not printing.printed.isdisjoint(asking.asked)


def clash(one: Exposure, other: Exposure) -> bool:
    return gives_away(one, other) or gives_away(other, one)


def inseparable(one: Variant, other: Variant) -> UserError:
    printing, asking = (one, other) if gives_away(exposure(one), exposure(other)) else (other, one)
    asked = exposure(asking).asked
    name = min(asked[formula] for formula in exposure(printing).printed & asked.keys())
    return UserError(
        f"{printing.question} prints the answer `{name}` of {asking.question}, and no other variants were "
        "found that avoid it. Leave out one of them, or that part."
    )


def exposure(variant: Variant) -> Exposure:
    """A variant that has its open form is exposed in both wordings."""
    forms = filter(None, (variant, variant.open_form))
    printed = frozenset(mark for form in forms for text in _statements(form) for mark in _marks(text))
    asked: dict[str, str] = {}
    for answer in variant.answers:
        if answer.key.variables and answer.key.traits.is_solved and not answer.options:
            for key in _FORMULA.findall(answer.shown):
                names = [f"{name} = " for name in _FORMULA.findall(answer.label)] or [""]
                marks = (mark for name in names for mark in _marks(f"${name}{key}$"))
                # What a question prints itself is no secret.
                asked |= {mark: answer.name for mark in marks if mark not in printed}
    return Exposure(printed, asked)


def _statements(variant: Variant) -> Iterator[str]:
    """Options are left out, since a student cannot tell which of them is true."""
    yield variant.text
    for part in variant.parts:
        yield part.ask
        for answer in part.answers:
            yield answer.ask
            if answer.key.traits.letters == "ordered":
                yield from answer.options


@lru_cache(maxsize=4_096)
def _marks(prose: str) -> tuple[str, ...]:
    """Each pair of formulas that are said to be equal, and each long formula on its own."""
    marks = []
    for formula in _FORMULA.findall(prose):
        for equation in _BETWEEN_EQUATIONS.split(formula):
            sides = [_symbols(side) for side in equation.split("=")]
            marks += [" ".join(side) for side in sides if len(side) >= _DISTINCTIVE]
            pairs = (
                pair for pair in permutations(sides, 2) if min(map(len, pair)) and len(pair[1]) > _TRIVIAL
            )
            marks += [" ".join([*name, "=", *value]) for name, value in pairs]
    return tuple(marks)


def _symbols(formula: str) -> list[str]:
    tokens = _TOKEN.findall(_SPACING.sub("", formula).replace(r"\exp", " e^"))
    return sorted(_SPELLINGS.get(token, token) for token in tokens)
