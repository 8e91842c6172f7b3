"""The operators. On lists they work entry by entry, as in R."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import sympy

from problemgen.maths.syntax import MAX_DIGITS, MathsError
from problemgen.maths.values import (
    Expr,
    UndefinedError,
    Value,
    approximate,
    as_value,
    check_size,
    compare,
    contains,
    equal,
    fraction,
    parts_of,
    real,
    scalar,
)

_MAX_BITS = 10 * MAX_DIGITS
_MAX_EXPONENT = 5_000
_MAX_ROOT_BITS = 100_000
_MAX_FACTORIAL = 1_000


def broadcast(combine: Callable[[Expr, Expr], Expr], left: Value, right: Value) -> Value:
    if isinstance(left, sympy.Rational) and isinstance(right, sympy.Rational):
        return _of_fractions(combine, left.p, left.q, right.p, right.q)
    if isinstance(left, tuple) and isinstance(right, tuple):
        if len(left) != len(right):
            raise MathsError(f"lists of {len(left)} and {len(right)} entries cannot be combined")
        return tuple(broadcast(combine, a, b) for a, b in zip(left, right, strict=True))
    if isinstance(left, tuple):
        return tuple(broadcast(combine, entry, right) for entry in left)
    if isinstance(right, tuple):
        return tuple(broadcast(combine, left, entry) for entry in right)
    return bounded(combine(scalar(left), scalar(right)))


@lru_cache(maxsize=16_384)
def _of_fractions(combine: Callable[[Expr, Expr], Expr], p: int, q: int, r: int, s: int) -> Expr:
    """Most arithmetic is on a few small fractions, and Python's integers are far quicker to look up."""
    return bounded(combine(fraction(p, q), fraction(r, s)))


def bounded(result: Expr) -> Expr:
    for part in (result,) if result.is_Rational else parts_of(result):
        if part.is_Rational and max(part.p.bit_length(), part.q.bit_length()) > _MAX_BITS:
            raise UndefinedError("a number has grown past 3,000 digits")
    return real(result)


def _height(formula: Expr) -> int:
    return max((max(abs(n.p), n.q) for n in parts_of(formula) if n.is_Rational), default=1)


def _check_power(base_height: int, exponent: Expr) -> None:
    """For a power p/q, sympy raises the base's factors to nearly p or q, whichever is larger."""
    bits = base_height.bit_length() - 1
    if bits * abs(exponent.p) > _MAX_BITS * exponent.q or bits * exponent.q > _MAX_ROOT_BITS:
        raise UndefinedError("a number has grown past 3,000 digits")


def check_logs(formula: Expr) -> None:
    """sympy turns c*ln(a) into a^c when it gathers logarithms or takes an exponential."""

    def visit(part: Expr, factor: Expr) -> None:
        if isinstance(part, sympy.log):
            _check_power(_height(part.args[0]), factor)
        elif part.is_Mul:
            factor *= sympy.Mul(*(number for number in part.args if number.is_Rational))
        for inner in part.args:
            visit(inner, factor)

    visit(formula, sympy.S.One)


def check_exponent(exponent: Expr) -> None:
    """sympy would work out every digit of 9^9^9, or of exp(10^9*ln(2))."""
    check_logs(exponent)
    for term in sympy.Add.make_args(exponent):
        factor = term.as_coeff_Mul()[0]
        if factor.is_Rational and abs(factor.p) > _MAX_EXPONENT * factor.q:
            raise UndefinedError(f"an exponent must lie within ±{_MAX_EXPONENT:,}")


def check_factorial(x: Expr) -> Expr:
    if x.is_number and abs(approximate(x)) > _MAX_FACTORIAL:
        raise UndefinedError(f"the argument may be at most {_MAX_FACTORIAL:,}")
    return x


def power(base: Expr, exponent: Expr) -> Expr:
    check_exponent(exponent)
    if isinstance(base, sympy.exp):
        check_exponent(base.exp * exponent)
    elif exponent.is_Rational:
        _check_power(_height(base), exponent)
        if base.is_Rational and exponent.is_Integer and exponent.p > 0:
            # sympy would first ask many questions about the base, which makes a sum of squares slow.
            return fraction(base.p**exponent.p, base.q**exponent.p)
    return base**exponent


def substitute(formula: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """Rebuilds the formula with these values in it, under the same limits as the operators."""
    if formula in values:
        return values[formula]
    parts = [substitute(part, values) for part in formula.args]
    if parts == list(formula.args):
        return formula
    if formula.is_Pow:
        return power(*parts)
    if isinstance(formula, sympy.exp):
        check_exponent(parts[0])
    if isinstance(formula, sympy.factorial | sympy.gamma | sympy.binomial):
        check_factorial(parts[-1])
    return formula.func(*parts)


def _floor_divide(left: Expr, right: Expr) -> Expr:
    return sympy.Integer(math.floor(approximate(real(left / right))))


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, str) and isinstance(right, str):
        check_size(len(left) + len(right))
        return left + right
    return broadcast(operator.add, left, right)


def _subtract(left: Value, right: Value) -> Value:
    if isinstance(left, frozenset) and isinstance(right, frozenset):
        return left - right
    return broadcast(operator.sub, left, right)


def _of_sets(combine: Callable[[Any, Any], Any]) -> Callable[[Value, Value], Value]:
    def apply(left: Value, right: Value) -> Value:
        if any(isinstance(left, kind) and isinstance(right, kind) for kind in (frozenset, sympy.Set)):
            return combine(left, right)
        raise MathsError("| and & join two sets or two intervals; for conditions write `or` and `and`")

    return apply


def as_matrix(rows: Value) -> Any:
    """A list of rows as a sympy matrix; a flat list is a column."""
    if not isinstance(rows, tuple):
        raise MathsError("expected a matrix, written as a list of rows")
    cells = [[scalar(cell) for cell in (row if isinstance(row, tuple) else (row,))] for row in rows]
    if len({len(row) for row in cells}) != 1:
        raise MathsError("a matrix's rows must all have the same length")
    return sympy.Matrix(cells)


def _matrix_product(left: Value, right: Value) -> Value:
    first, second = as_matrix(left), as_matrix(right)
    flat = [not isinstance(side[0], tuple) for side in (left, right)]
    if flat[0]:
        first = first.T
    if first.cols != second.rows:
        raise MathsError(f"cannot multiply {first.cols} columns by {second.rows} rows")
    product = (first * second).applyfunc(bounded)
    if all(flat):
        return product[0]
    return tuple(product) if any(flat) else as_value(product)


OPERATORS: dict[type[ast.operator], Callable[[Value, Value], Value]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: partial(broadcast, operator.mul),
    ast.Div: partial(broadcast, operator.truediv),
    ast.Pow: partial(broadcast, power),
    ast.FloorDiv: partial(broadcast, _floor_divide),
    ast.Mod: partial(broadcast, lambda left, right: left - right * _floor_divide(left, right)),
    ast.MatMult: _matrix_product,
    ast.BitOr: _of_sets(operator.or_),
    ast.BitAnd: _of_sets(operator.and_),
}


def _ordering(holds: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def apply(left: Value, right: Value) -> bool:
        if isinstance(left, frozenset) and isinstance(right, frozenset):
            return holds(left, right)
        return holds(compare(left, right), 0)

    return apply


COMPARISONS: dict[type[ast.cmpop], Callable[[Value, Value], bool]] = {
    ast.Eq: equal,
    ast.NotEq: lambda left, right: not equal(left, right),
    ast.Lt: _ordering(operator.lt),
    ast.LtE: _ordering(operator.le),
    ast.Gt: _ordering(operator.gt),
    ast.GtE: _ordering(operator.ge),
    ast.In: lambda entry, collection: contains(collection, entry),
    ast.NotIn: lambda entry, collection: not contains(collection, entry),
}
