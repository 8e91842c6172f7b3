"""A question as it comes out for a student who reads printed tables in place of a calculator."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import sympy

from problemgen.answers.records import Key
from problemgen.errors import UserError
from problemgen.maths.library import Function, library
from problemgen.maths.values import Expr, Phi, Value, approximate, probit, round_half_away
from problemgen.questions.files.program import Program
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import build_key
from problemgen.questions.variant import Answer, Variant

_Reader = Callable[[Expr], Expr]
_TABULATED = frozenset({"Phi()", "probit()", "chi2_point()"})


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


@cache
def _functions(area: _Reader, point: _Reader) -> dict[str, Value]:
    """The language's functions that would be looked up, as a scope files them."""

    def looked_up(formula: Expr) -> Expr:
        formula = formula.replace(lambda part: isinstance(part, probit) and part.is_number, point)
        return formula.replace(lambda part: isinstance(part, Phi) and part.is_number, area)

    # A formula such as Phi(x) has nothing to look up until `at` gives it a number.
    readers = {"Phi": looked_up, "probit": looked_up, "at": looked_up, "chi2_point": point}
    return {f"{name}()": _reading(name, read) for name, read in readers.items()}


def tables_behind(program: Program, name: str) -> frozenset[str]:
    """The calls that a value depends on and that a table could answer."""
    # A question may give one of these names to a function of its own.
    return (_TABULATED & program.upstream.get(name, frozenset())).difference(program.solve)


def table_graphs(graph: Graph, answer: Answer) -> Iterator[Graph]:
    """The graph for each way of reading the tables behind this answer. A `tolerance` replaces them."""
    calls = tables_behind(graph.program, answer.name)
    if answer.key.tolerance or not calls:
        return
    for area in _AREAS if "Phi()" in calls else _AREAS[:1]:
        for point in _POINTS if calls != {"Phi()"} else _POINTS[:1]:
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
