"""Reads a key and its listed mistakes, once."""

from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import Protocol

from problemgen.answers.context import Marking
from problemgen.answers.kinds.registry import KINDS
from problemgen.answers.notation import start_marking
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.answers.records import Key, Mistake, Result
from problemgen.answers.scoring.tolerance import parse_tolerance
from problemgen.errors import UserError, did_you_mean
from problemgen.maths.numeric.points import FEWEST, real_points
from problemgen.maths.numeric.tree import CONTAINERS, Node, Unreadable, map_entries
from problemgen.support.translation import ENGLISH, speaking

MAX_DIGITS = 100
MAX_UNIT_LENGTH = 60


class Scheme(Protocol):
    """A kind's module. `like` is the key, or None while the key itself is being read.

    It may also have `shows(mistake, answer, wanted, marking)`, where being judged equal is not the test
    of a listed mistake; `hint(key, shape)`, which starts its hint; `stand_in(key, shape, wanted)`, where
    the text in its record will not do; `model(key)`, where the key's own text would not earn full marks; and
    `samples(answer, marking)`, for the class report to tell which answers are alike.
    """

    def read(self, typed: str, marking: Marking, like: Node | None) -> Node: ...

    def judge(self, answer: Node, wanted: Node, marking: Marking) -> Result: ...


def scheme_of(key: Key) -> Scheme:
    kind = import_module(key.traits.module)
    if not key.unit:
        return kind
    from problemgen.answers.units.measured import Measured

    return Measured(kind)


@dataclass(frozen=True, slots=True)
class ParsedKey:
    scheme: Scheme
    wanted: Node
    mistakes: tuple[tuple[Node, Mistake], ...]


def _check_settings(key: Key) -> None:
    if key.kind not in KINDS:
        hint = did_you_mean(key.kind, KINDS) or f" The kinds are {', '.join(KINDS)}."
        raise UserError(f"There is no kind of answer called '{key.kind}'.{hint}")
    if key.unit and not (key.unit.strip() and len(key.unit) <= MAX_UNIT_LENGTH):
        raise UserError(f"unit cannot be '{key.unit[:MAX_UNIT_LENGTH]}': give a short one, such as m/s.")
    if key.unit and "unit" not in key.traits.takes:
        raise UserError(f"A key of kind '{key.kind}' cannot have a unit.")
    if key.traits.needs_rounding and not key.is_approximate:
        raise UserError(f"A key of kind '{key.kind}' needs its rounding: give dp or sf, or a tolerance.")
    if key.tolerance:
        parse_tolerance(key.tolerance)
        if not key.traits.valued:
            raise UserError(f"A tolerance applies to numbers, so a key of kind '{key.kind}' cannot have one.")
    if not (0 <= (key.dp or 0) <= MAX_DIGITS and (key.sf is None or 1 <= key.sf <= MAX_DIGITS)):
        raise UserError(f"dp must be from 0 to {MAX_DIGITS}, and sf from 1 to {MAX_DIGITS}.")


@lru_cache(maxsize=4096)
def _tree(written: str, key: Key, like: Node | None) -> Node:
    marking = start_marking(key)

    def check_real(entry: Node) -> Node:
        if entry.varies:
            real_points(entry, ranges_of(key.variables), FEWEST)
        elif marking.compare.value(entry) is None:
            raise Unreadable("key-not-real")
        return entry

    node = scheme_of(key).read(written, marking, like)
    if key.traits.valued:
        map_entries(node, check_real)
    return node


def _read(written: str, key: Key, what: str, like: Node | None = None) -> Node:
    # A value reads alike as a key and as a mistake, and drawing a variant tries it as both.
    settings = replace(key, value="" if key.traits.valued else key.value, mistakes=())
    try:
        return _tree(written, settings, like)
    except Unreadable as problem:
        raise UserError(f"The {what} '{written[:200]}' cannot be read. {problem}") from problem


@lru_cache(maxsize=4096)
@speaking(ENGLISH)
def parse_key(key: Key) -> ParsedKey:
    """A key has decimal points and English words, whatever the language of its sheet."""
    _check_settings(key)
    if "=" in key.value and key.traits.entries == "one":
        from problemgen.answers.kinds.equation.equations import refuse_equation

        refuse_equation(start_marking(key))
    wanted = _read(key.value, key, "key")
    if key.tolerance and wanted.varies and wanted.op not in CONTAINERS:
        raise UserError("A tolerance applies to numbers, so a formula in variables cannot have one.")
    # Any value may be tried in a condition, so only the example says what shape a mistake has.
    like = wanted if key.condition else None
    mistakes = tuple((_read(m.value, key, "listed mistake", like), m) for m in key.mistakes)
    return ParsedKey(scheme_of(key), wanted, mistakes)
