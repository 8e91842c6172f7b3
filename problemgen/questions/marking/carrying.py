"""Which of a student's own values may be carried into later answers."""

from collections.abc import Hashable, Mapping

import sympy

from problemgen.answers.records import Key
from problemgen.errors import UserError
from problemgen.maths.language import evaluate
from problemgen.maths.library import REFUSALS
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Value, equal, leaves, truth
from problemgen.questions.files.question import Slot
from problemgen.questions.marking.written import as_written
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.runaways import RunawayError
from problemgen.support.translation import ENGLISH, speaking

# What is raised when a value leads to no answer at all.
NO_VALUE = (MathsError, UserError, *REFUSALS)
_PLAIN_FRACTION_BITS = 40


@speaking(ENGLISH)
def exact_value(key: Key, text: str) -> Value | None:
    """Of a key or a listed mistake. None if it is not real, or too elaborate for sympy to handle at once."""
    written = as_written(key, text)
    return written.value if written else None


def worked_out(graph: Graph, values: Mapping[str, Value], name: str) -> Value | None:
    try:
        return graph.replacing(values)[name]
    except RunawayError:
        raise
    except NO_VALUE:
        return None


def leaves_work(slot: Slot, value: Value, key: Value) -> bool:
    """Whether going on from this value is the same job as going on from the key."""
    try:
        return (slot.spec.path or _same_shape(value, key)) and not trivialises(value, key)
    except NO_VALUE:
        return False


def is_valid(graph: Graph, slot: Slot, value: Value) -> bool:
    try:
        return truth(evaluate(slot.spec.valid or "true", graph.replacing({slot.name: value})))
    except NO_VALUE:
        return False


def trivialises(value: Value, key: Value) -> bool:
    """Whether the value, unlike the key, leaves no work: 0, 1, all alike, or a formula with no letters."""
    mine, right = list(leaves(value)), list(leaves(key))
    if any(entry in (sympy.nan, sympy.oo, -sympy.oo) and entry not in right for entry in mine):
        return True
    if _letters(right) and not _letters(mine):
        return True
    return _is_bland(mine) and not (_is_bland(right) and len(right) > 1) and not equal(value, key)


def _is_bland(entries: list[Value]) -> bool:
    return all(entry in (0, 1) for entry in entries) or (len(entries) > 1 and len(set(entries)) == 1)


def _letters(entries: list[Value]) -> bool:
    return any(getattr(entry, "free_symbols", None) for entry in entries)


def _same_shape(value: Value, key: Value) -> bool:
    if isinstance(key, tuple):
        return isinstance(value, tuple) and len(value) == len(key) and all(map(_same_shape, value, key))
    return any(isinstance(value, t) and isinstance(key, t) for t in (sympy.Expr, sympy.Set, frozenset, str))


def is_tame(value: Value, key: Value, *, foreseen: bool) -> bool:
    """Whether sympy's searches will take about as long on this value as they did on the key.

    A `foreseen` formula that uses each letter once will do too: it is undone one function at a time.
    """
    formulas = [entry for entry in leaves(value) if isinstance(entry, sympy.Expr)]
    if foreseen and all(_uses_once(entry, letter) for entry in formulas for letter in entry.free_symbols):
        return True
    outlines = {_outline(entry) for entry in leaves(key)} | {"number"}
    return all(_outline(entry) in outlines for entry in leaves(value))


def _uses_once(formula: Expr, letter: Expr) -> bool:
    """A ratio such as x/(1 - x) is one use, since it is 1/(1 - x) - 1."""

    def is_linear_ratio(part: Expr) -> bool:
        sides = part.as_numer_denom() if part.is_Mul and part.has(letter) else ()
        return bool(sides) and not any(side.diff(letter).has(letter) for side in sides)

    return bool(formula.replace(is_linear_ratio, lambda _: letter).count(letter) == 1)


def _outline(value: Value) -> Hashable:
    """A formula with its coefficients rubbed out."""
    if not isinstance(value, sympy.Basic):
        return "number"
    if value.is_Rational:
        return "number" if max(abs(value.p), value.q).bit_length() <= _PLAIN_FRACTION_BITS else value
    if value.is_Pow and value.exp.is_Rational:
        return (_outline(value.base), value.exp)
    parts = frozenset(map(_outline, value.args)) - ({"number"} if value.is_Add or value.is_Mul else set())
    if len(parts) == 1 and (value.is_Add or value.is_Mul):
        return next(iter(parts))
    return (value.func, parts) if value.args else value
