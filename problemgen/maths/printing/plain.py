"""Values as plain text: as a student would type them, and as source that evaluates to them again."""

from functools import lru_cache
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from problemgen.maths.printing.latex import positive_first
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Latex, Value, describe, entries

_NAMES = {"log": "ln", "Abs": "abs", "gamma": "Gamma", "binomial": "C", "asin": "arcsin",
          "acos": "arccos", "atan": "arctan"}  # fmt: skip


class _Printer(StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: Expr, order: Any = None) -> list[Expr]:
        return positive_first(expr)

    def _print_Function(self, call: Expr) -> str:
        name = call.func.__name__
        return f"{_NAMES.get(name, name)}({self.stringify(call.args, ', ')})"

    def _print_Exp1(self, _: Expr) -> str:
        return "exp(1)"

    def _print_NaN(self, _: Expr) -> str:
        return "undefined"


class _StudentPrinter(_Printer):
    def _print_factorial(self, factorial: Expr) -> str:
        argument = factorial.args[0]
        return f"{argument}!" if argument.is_Symbol else f"({self._print(argument)})!"

    def _print_Relational(self, equation: Expr) -> str:
        return f"{self._print(equation.lhs)} = {self._print(equation.rhs)}"

    def _print_Interval(self, interval: Expr) -> str:
        ends = f"{self._print(interval.start)}, {self._print(interval.end)}"
        return ("(" if interval.left_open else "[") + ends + (")" if interval.right_open else "]")

    def _print_Union(self, union: Expr) -> str:
        return " U ".join(map(self._print, union.args))

    def _print_EmptySet(self, _: Expr) -> str:
        return "{}"


@lru_cache(maxsize=8_192)
def _formula(expression: Expr, printer: type[_Printer]) -> str:
    return str(printer().doprint(expression)).replace("**", "^")


def _fraction(number: Expr) -> str:
    return str(number.p) if number.q == 1 else f"{number.p}/{number.q}"


def typed(value: Value, *, nested: bool = False) -> str:
    """In the students' grammar. A list is bare at the top, and a point when it is inside something."""
    if isinstance(value, sympy.Rational):
        return _fraction(value)
    if isinstance(value, sympy.Basic):
        return _formula(value, _StudentPrinter)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        inside = ", ".join(typed(entry, nested=True) for entry in value)
        return f"({inside})" if nested else inside
    if isinstance(value, frozenset):
        return f"{{{typed(entries(value))}}}"
    raise MathsError(f"{describe(value)} cannot be typed as an answer")


def typed_matrix(rows: Value) -> str:
    return "[" + ", ".join(f"[{typed(entries(row))}]" for row in entries(rows)) + "]"


def source(value: Value) -> str:
    """In the authors' language. This is how an assignment stores its givens."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Latex):
        return f"tex({source(str(value))})"
    if isinstance(value, str):
        # Text has no escapes, so a double quote is spliced in from single quotes.
        return " + '\"' + ".join(f'"{piece}"' for piece in value.split('"'))
    if isinstance(value, tuple):
        return f"[{', '.join(map(source, value))}]"
    if isinstance(value, frozenset):
        return f"set({source(entries(value))})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{source(key)}: {source(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, sympy.Interval):
        ends = ("(" if value.left_open else "[") + (")" if value.right_open else "]")
        return f'interval({source(value.start)}, {source(value.end)}, "{ends}")'
    if isinstance(value, sympy.Union):
        return " | ".join(map(source, value.args))
    if isinstance(value, sympy.Eq):
        return f"equation({source(value.lhs)}, {source(value.rhs)})"
    if isinstance(value, sympy.Expr):
        return _fraction(value) if value.is_Rational else _formula(value, _Printer)
    raise MathsError(f"{describe(value)} cannot be a given")
