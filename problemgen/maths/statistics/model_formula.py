"""R's model formulas, such as `y ~ dose*sex`, and the columns that they make from a record of data."""

import itertools
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from problemgen.maths.language import Defined, evaluate
from problemgen.maths.printing.plain import typed
from problemgen.maths.repeats import per_object
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, Value, approximate, describe, leaves, scalar, sort_key

Columns = Mapping[str, Value]
_Term = tuple[str, ...]

MAX_COEFFICIENTS = 60
INTERCEPT = "(Intercept)"
_ZERO, _ONE = Fraction(0), Fraction(1)
_VARIABLE = re.compile(r"[^\W\d]\w*(?:\(.*\))?")
_DOTTED = re.compile(r"[A-Za-z]\w*(\.\w+)+")
_OWN_FUNCTIONS = {
    **{f"{name}()": Defined(("x",), "x", {}) for name in ("I", "factor", "offset")},
    "log()": Defined(("x",), "ln(x)", {}),
    "cbind()": Defined(("a", "b"), "zip(a, b)", {}),
}


@dataclass(frozen=True, slots=True)
class ModelFormula:
    response: str
    # The intercept is the empty term.
    terms: tuple[_Term, ...]
    offsets: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ModelMatrix:
    names: list[str]
    columns: list[list[Fraction]]
    offset: list[Fraction]
    # Each term's name, and how many columns it and the terms before it have.
    ends: dict[str, int]
    # Whether the entries are the data themselves, and not roundings of irrational numbers.
    is_exact: bool


def _split(text: str, signs: str) -> list[tuple[str, str]]:
    """The pieces between these signs, outside any brackets, each with the sign before it."""
    pieces, depth = [[signs[0], ""]], 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        if letter in signs and depth == 0:
            pieces.append([letter, ""])
        else:
            pieces[-1][1] += letter
    return [(sign, piece.strip()) for sign, piece in pieces]


def _crossed(product: str) -> list[_Term]:
    factors = [[name for _, name in _split(factor, ":")] for _, factor in _split(product, "*")]
    if 2 ** len(factors) > 2 * MAX_COEFFICIENTS:
        raise MathsError(f"a model may have at most {MAX_COEFFICIENTS} coefficients")
    terms: list[_Term] = []
    for factor in factors:
        for name in factor:
            if _DOTTED.fullmatch(name):
                raise MathsError(f"a column's name has no dots here, so write {name.replace('.', '_')}")
            if not _VARIABLE.fullmatch(name):
                raise MathsError(f"cannot read the term `{product}`. Put arithmetic inside I(), as in I(x^2)")
        terms += [tuple(factor), *((*term, *factor) for term in terms)]
    return terms


def read_formula(text: str, data: Columns) -> ModelFormula:
    response, tilde, right = (side.strip() for side in text.partition("~"))
    if not (response and tilde and right):
        raise MathsError('a formula is written as in R: "y ~ x + group"')
    terms: list[_Term] = [()]
    order: dict[str, int] = {}
    for sign, piece in _split(right if right[0] in "+-" else f"+{right}", "+-")[1:]:
        if piece == ".":
            named: list[_Term] = [(name,) for name in data if name not in re.findall(r"\w+", response)]
        else:
            named = [()] if piece in ("0", "1") else _crossed(piece)
        for name in itertools.chain(*named):
            order.setdefault(name, len(order))
        named = [tuple(sorted(set(term), key=order.__getitem__)) for term in named]
        is_added = (sign == "+") != (piece == "0")
        terms = [*terms, *named] if is_added else [term for term in terms if term not in named]
    offsets = tuple(name for name in order if name.startswith("offset("))
    kept = (term for term in dict.fromkeys(terms) if set(term).isdisjoint(offsets))
    return ModelFormula(response, tuple(sorted(kept, key=len)), offsets)


def column(variable: str, data: Columns) -> tuple[Value, ...]:
    values = evaluate(variable, {**data, **_OWN_FUNCTIONS})
    if not isinstance(values, tuple):
        raise MathsError(f"{variable} is {describe(values)}, not a column of the data")
    return values


def level_order(level: Value) -> tuple[object, ...]:
    """For sorting as R does: numbers by size, and text by the alphabet, with small letters first."""
    return (1, level.casefold(), level.swapcase()) if isinstance(level, str) else sort_key(level)


def _levels(variable: str, data: Columns) -> list[Value] | None:
    """A factor's levels in R's order, or None for a number."""
    values = column(variable, data)
    if all(isinstance(value, bool) for value in values):
        return [False, True]
    is_factor = variable.startswith("factor(") or all(isinstance(value, str) for value in values)
    return sorted(set(values), key=level_order) if is_factor else None


def _fractions(values: tuple[Value, ...]) -> list[Fraction]:
    return per_object(lambda value: approximate(scalar(value)), values)


def _level_name(level: Value) -> str:
    return str(level).upper() if isinstance(level, bool) else typed(level)


def _indicator(level: Value, value: Value) -> Fraction:
    return _ONE if value == level else _ZERO


def _combined(
    combine: Callable[[Fraction, Fraction], Fraction], columns: list[list[Fraction]]
) -> list[Fraction]:
    return reduce(lambda one, other: list(map(combine, one, other)), columns)


def _coded(
    variable: str, levels: list[Value] | None, new: Columns, has_baseline: bool
) -> dict[str, list[Fraction]]:
    values = column(variable, new)
    if levels is None:
        return {variable: _fractions(values)}
    if len(levels) < 2:
        raise UndefinedError(f"{variable} has only one level")
    if unknown := [value for value in dict.fromkeys(values) if value not in levels]:
        raise MathsError(f"the model has no level {unknown[0]} of {variable}")
    return {
        variable + _level_name(level): per_object(partial(_indicator, level), values)
        for level in levels[has_baseline:]
    }


def is_rational(values: tuple[Value, ...]) -> bool:
    return all(per_object(lambda entry: all(scalar(leaf).is_Rational for leaf in leaves(entry)), values))


def model_matrix(formula: ModelFormula, data: Columns, new: Columns) -> ModelMatrix:
    """The rows for `new`, with factors coded by their levels in `data`, the first being the baseline."""
    size = len(next(iter(new.values())))
    levels = {variable: _levels(variable, data) for term in formula.terms for variable in term}
    columns: list[tuple[str, list[Fraction]]] = []
    ends = {}
    # The terms whose columns are accounted for. Without an intercept, the first factor takes its place.
    spanned = set(formula.terms)
    for term in formula.terms:
        codings = [
            _coded(name, levels[name], new, tuple(other for other in term if other != name) in spanned)
            for name in term
        ]
        if len(columns) + math.prod(map(len, codings)) > MAX_COEFFICIENTS:
            raise MathsError(f"a model may have at most {MAX_COEFFICIENTS} coefficients")
        if len(term) == 1 and levels[term[0]]:
            spanned.add(())
        # As in R, the first variable's levels change fastest.
        for backwards in itertools.product(*(coding.items() for coding in reversed(codings))):
            name = ":".join(label for label, _ in reversed(backwards)) or INTERCEPT
            parts = [values for _, values in backwards] or [[_ONE] * size]
            columns.append((name, _combined(operator.mul, parts)))
        ends[":".join(term) or INTERCEPT] = len(columns)
    if not columns:
        raise MathsError("the model has no terms")
    offsets = [_fractions(column(name, new)) for name in formula.offsets]
    used = tuple(column(name, new) for name in (*levels, *formula.offsets) if not levels.get(name))
    return ModelMatrix(
        names=[name for name, _ in columns],
        columns=[values for _, values in columns],
        offset=_combined(operator.add, offsets or [[_ZERO] * size]),
        ends=ends,
        is_exact=all(map(is_rational, used)),
    )
