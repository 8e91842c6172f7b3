"""A question as it comes out for a student who reads printed tables in place of a calculator."""

import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import sympy

from problemgen.answers.records import Key
from problemgen.errors import UserError
from problemgen.maths.functions.regression import critical_value
from problemgen.maths.library import Function, library
from problemgen.maths.values import Expr, Phi, Value, approximate, probit, round_half_away
from problemgen.questions.files.program import Program
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import build_key
from problemgen.questions.variant import Answer, Variant

_Reader = Callable[[Expr], Expr]
_AREA_CALLS = frozenset({"Phi()", "pnorm()"})
_INTERVALS = ("confint", "predict_interval")
_POINT_CALLS = frozenset(
    f"{name}()" for name in ("probit", "qnorm", "chi2_point", "qt", "qchisq", "qf", *_INTERVALS)
)


def _to(places: int, number: Expr) -> Expr:
    return sympy.Rational(round_half_away(number, places))


def _by_row_and_column(area: Expr) -> Expr:
    return _to(4, Phi(_to(2, area.args[0])))


def _other_neighbour(point: Expr) -> Expr:
    """A point that falls midway between two entries is read as either: 1.64 or 1.65, and 2.58 or 2.57."""
    hundredths = approximate(point) * 100
    below = math.floor(hundredths)
    if not 0.4 < hundredths - below < 0.6:
        return _to(2, point)
    return sympy.Rational(2 * below + 1, 100) - _to(2, point)


# The ways to read an area, and the ways to read a critical value.
_AREAS: tuple[_Reader, ...] = (_by_row_and_column, partial(_to, 4))
_POINTS: tuple[_Reader, ...] = (partial(_to, 3), partial(_to, 2), _other_neighbour)


def _reading(name: str, read: _Reader) -> Function:
    function = library()[name]
    return replace(function, body=lambda *arguments, **named: read(function.body(*arguments, **named)))


def _with_table_multiple(name: str, read: _Reader) -> Function:
    """An interval whose t or z is looked up, unless the question gives its own."""
    function = library()[name]

    def body(*arguments: Value, **named: Value) -> Value:
        call = inspect.signature(function.body).bind(*arguments, **named)
        call.apply_defaults()
        given = call.arguments
        given["critical"] = given["critical"] or read(critical_value(given["fit"], given["level"]))
        return function.body(**given)

    return replace(function, body=body)


@cache
def _functions(area: _Reader, point: _Reader) -> dict[str, Value]:
    """The language's functions that would be looked up, as a scope files them."""

    def looked_up(formula: Expr) -> Expr:
        formula = formula.replace(lambda part: isinstance(part, probit) and part.is_number, point)
        return formula.replace(lambda part: isinstance(part, Phi) and part.is_number, area)

    def f_point(value: Expr) -> Expr:
        # Tables of F have only upper points. A lower one is the reciprocal of one of those.
        return 1 / point(1 / value) if 0 < value < 1 else point(value)

    # A formula such as Phi(x) has nothing to look up until `at` gives it a number.
    readers: dict[str, _Reader] = {
        **dict.fromkeys(("Phi", "probit", "pnorm", "qnorm", "at"), looked_up),
        **dict.fromkeys(("chi2_point", "qt", "qchisq"), point),
        "qf": f_point,
    }
    functions = {f"{name}()": _reading(name, read) for name, read in readers.items()}
    return functions | {f"{name}()": _with_table_multiple(name, point) for name in _INTERVALS}


def tables_behind(program: Program, name: str) -> frozenset[str]:
    """The calls that a value depends on and that a table could answer."""
    # A question may give one of these names to a function of its own.
    return ((_AREA_CALLS | _POINT_CALLS) & program.upstream.get(name, frozenset())).difference(program.solve)


def table_graphs(graph: Graph, answer: Answer) -> Iterator[Graph]:
    """The graph for each way of reading the tables behind this answer. A `tolerance` replaces them."""
    calls = tables_behind(graph.program, answer.name)
    if answer.key.tolerance or not calls:
        return
    for area in _AREAS if calls & _AREA_CALLS else _AREAS[:1]:
        for point in _POINTS if calls & _POINT_CALLS else _POINTS[:1]:
            functions = _functions(area, point)
            yield graph.replacing({n: f for n, f in functions.items() if n not in graph.program.solve})


def keys_from_tables(graph: Graph, slot: Slot, answer: Answer) -> list[Key]:
    """The answer's other keys, with their listed mistakes. Options have none."""
    keys = []
    if answer.key.traits.valued and not answer.key.options:
        for with_tables in table_graphs(graph, answer):
            # A table's 0.0000 may leave nothing to divide by.
            with suppress(UserError):
                keys.append(build_key(with_tables, slot, {}))
    return [key for key in dict.fromkeys(keys) if key.value != answer.key.value]


def table_keys(question: Question, variant: Variant) -> dict[str, list[Key]]:
    """By answer, the further keys that earn full marks."""
    graph, slots = Graph.of(question, variant.givens), {slot.name: slot for slot in question.slots}
    found = {answer.name: keys_from_tables(graph, slots[answer.name], answer) for answer in variant.answers}
    return {name: keys for name, keys in found.items() if keys}
