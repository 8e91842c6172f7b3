"""The authors' language, read as a formula for every row.

Exact arithmetic on thousands of rows takes seconds, and a column is rounded in the end. So what is common is
done in floats, and anything else is handed to the exact language.
"""

import ast
import inspect
import operator
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from problemgen.maths.arithmetic import COMPARISONS, OPERATORS
from problemgen.maths.chance import Chance
from problemgen.maths.columns.column_values import as_doubles, as_exact, finite, is_column
from problemgen.maths.columns.quick_functions import FUNCTIONS, SAMPLERS, power
from problemgen.maths.language import Defined, evaluate_tree
from problemgen.maths.library import library
from problemgen.maths.numeric.doubles import Doubles
from problemgen.maths.repeats import per_value
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import Value, as_value, truth

_QUICK_OPERATORS: dict[type[ast.operator], Callable[[Doubles, Doubles], Doubles | None]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: power,
}
_AFRESH_FOR_EACH_ROW = ("pick", "integer")
_EXTREMES = {"min": np.minimum, "max": np.maximum}

_Scope = Mapping[str, Value]


def column_of(source: str, scope: _Scope, rows: int, chance: Chance) -> Value:
    """An array or a list, with an entry for each row. `scope` may hold earlier columns."""
    reading = _Reading(rows, chance)
    try:
        with np.errstate(all="ignore"):
            value = reading.value(parse(source).tree, scope)
    except RecursionError:
        raise MathsError("functions or values are nested too deeply") from None
    return value if is_column(value) else reading.by_row(value)


class _Reading:
    def __init__(self, rows: int, chance: Chance) -> None:
        self.rows, self.chance = rows, chance

    def value(self, node: ast.expr, scope: _Scope) -> Value:
        match node:
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.BinOp(left, sign, right):
                return self._binary(type(sign), self.value(left, scope), self.value(right, scope))
            case ast.UnaryOp(ast.USub(), operand):
                return self._binary(ast.Mult, as_value(-1), self.value(operand, scope))
            case ast.UnaryOp(ast.Not(), operand):
                return self._each(lambda flag: not truth(flag), self.value(operand, scope))
            case ast.BoolOp(word, operands):
                combine = all if isinstance(word, ast.And) else any
                parts = (self.value(operand, scope) for operand in operands)
                return self._each(lambda *flags: combine(map(truth, flags)), *parts)
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.IfExp():
                return self._conditional(node, scope)
            case ast.Subscript(collection, index) if not isinstance(index, ast.Slice):
                return self._entry(as_exact(self.value(collection, scope)), self.value(index, scope))
            case ast.Call(ast.Name(name), arguments) if not any(
                isinstance(a, ast.Starred) for a in arguments
            ):
                return self._call(name, node, scope)
        read = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        exact = {name: as_exact(scope[name]) for name in read if name in scope}
        return evaluate_tree(node, ChainMap(exact, scope), self.chance)  # type: ignore[arg-type]

    def _varies(self, value: Value) -> bool:
        return is_column(value) or (isinstance(value, tuple) and len(value) == self.rows)

    def by_row(self, value: Value) -> tuple[Value, ...]:
        if isinstance(value, tuple) and len(value) != self.rows:
            raise MathsError(f"this has {len(value):,} values, but the table has {self.rows:,} rows")
        return as_exact(value) if self._varies(value) else (value,) * self.rows

    def _each(self, rule: Callable[..., Value], *values: Value) -> Value:
        """Applies a rule of the exact language to each row."""
        if not any(map(self._varies, values)):
            return rule(*values)
        if any(isinstance(value, dict) for value in values):
            raise MathsError("a record cannot be combined with a column")
        return tuple(per_value(lambda row: rule(*row), list(zip(*map(self.by_row, values), strict=True))))

    def _quickly(self, rule: Callable[..., Doubles | None], *values: Value, **named: Value) -> Doubles | None:
        numbers = [as_doubles(value, self.rows) for value in values]
        settings = {name: as_doubles(value, self.rows) for name, value in named.items()}
        if any(number is None for number in (*numbers, *settings.values())):
            return None
        result = rule(*numbers, **settings)
        return None if result is None else finite(result)

    def _binary(self, sign: type[ast.operator], left: Value, right: Value) -> Value:
        if not (self._varies(left) or self._varies(right)):
            return OPERATORS[sign](left, right)
        result = self._quickly(_QUICK_OPERATORS[sign], left, right) if sign in _QUICK_OPERATORS else None
        return self._each(OPERATORS[sign], left, right) if result is None else result

    def _comparison(self, node: ast.Compare, scope: _Scope) -> Value:
        sides = [self.value(side, scope) for side in (node.left, *node.comparators)]
        results = []
        for relation, left, right in zip(node.ops, sides, sides[1:], strict=False):
            holds = COMPARISONS[type(relation)]
            if isinstance(relation, ast.In | ast.NotIn):
                results.append(self._among(holds, left, as_exact(right)))
            else:
                results.append(self._each(holds, left, right))
        return self._each(lambda *flags: all(flags), *results)

    def _among(self, holds: Callable[[Value, Value], bool], entries: Value, collection: Value) -> Value:
        return self._each(lambda entry: holds(entry, collection), entries)

    def _conditional(self, node: ast.IfExp, scope: _Scope) -> Value:
        test = self.value(node.test, scope)
        if not self._varies(test):
            return self.value(node.body if truth(test) else node.orelse, scope)
        rows = zip(
            *map(self.by_row, (test, self.value(node.body, scope), self.value(node.orelse, scope))),
            strict=True,
        )
        return tuple(one if truth(flag) else other for flag, one, other in rows)

    def _entry(self, collection: Value, index: Value) -> Value:
        tree = parse("collection[index]").tree
        return self._each(lambda key: evaluate_tree(tree, {"collection": collection, "index": key}), index)

    def _call(self, name: str, node: Any, scope: _Scope) -> Value:
        arguments = [self.value(argument, scope) for argument in node.args]
        keywords = {keyword.arg or "**": self.value(keyword.value, scope) for keyword in node.keywords}
        if isinstance(own := scope.get(f"{name}()"), Defined):
            passed = own.bind(name, arguments, keywords)
            return self.value(parse(own.source).tree, {**own.scope, **passed})
        if (result := self._quick_call(name, arguments, keywords)) is not None:
            return result
        exact, named = list(map(as_exact, arguments)), {key: as_exact(v) for key, v in keywords.items()}
        function = library()[name]
        if name not in _AFRESH_FOR_EACH_ROW:
            return function.call(exact, named, self.chance)
        # The first draw checks the arguments, so that the others need not.
        first = function.call(exact, named, self.chance)
        if name == "integer":
            exact, named = list(map(int, exact)), {key: int(v) for key, v in named.items()}
        return (first, *(as_value(function.body(self.chance, *exact, **named)) for _ in range(self.rows - 1)))

    def _quick_call(self, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Doubles | None:
        varies = any(map(self._varies, arguments))
        if name in _EXTREMES and varies and len(arguments) > 1 and not keywords:
            return self._quickly(lambda *sides: reduce(_EXTREMES[name], sides), *arguments)
        if name in FUNCTIONS and varies and _takes(FUNCTIONS[name], arguments, keywords):
            return self._quickly(FUNCTIONS[name], *arguments, **keywords)
        is_column_long = bool(arguments) and not is_column(arguments[0]) and arguments[0] == self.rows
        if (
            name in SAMPLERS
            and is_column_long
            and _takes(SAMPLERS[name], [self.chance, *arguments], keywords)
        ):
            sampler = SAMPLERS[name]
            return self._quickly(
                lambda *a, **k: sampler(self.chance, self.rows, *a, **k), *arguments[1:], **keywords
            )
        return None


def _takes(function: Callable[..., Any], arguments: list[Any], keywords: dict[str, Any]) -> bool:
    try:
        inspect.signature(function).bind(*arguments, **keywords)
    except TypeError:
        return False
    return True
