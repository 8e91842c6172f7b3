"""The values that expressions have, and how they compare.

A value is a sympy number or formula, a truth value, text, a list (tuple), a set (frozenset),
a record (dict) or a sympy interval. sympy would run text as Python, so nothing reaches it
without passing `scalar`, and all text is `Words`, which it refuses.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import mpmath
import sympy
from sympy.core.sympify import CantSympify

from problemgen.maths.lazy_record import LazyRecord
from problemgen.maths.numeric.constants import binary_digits
from problemgen.maths.numeric.from_sympy import vanishes
from problemgen.maths.syntax import MathsError

Value: TypeAlias = Any
Expr: TypeAlias = Any

MAX_ENTRIES = 20_000
_DIGITS = 60
_BITS = mpmath.libmp.dps_to_prec(_DIGITS)
_NO_REAL_NUMBER = (*map(type, (sympy.zoo, sympy.nan, sympy.I)), sympy.AccumBounds)


class UndefinedError(MathsError):
    """No real value exists, as for 1/0. A sampler draws again when it meets one."""


class Words(str, CantSympify):  # type: ignore[misc]
    """Text that sympy will not parse, as it otherwise does even to compare `1 == ["text"]`."""

    __slots__ = ()


class Latex(Words):
    """Text that is already typeset mathematics."""

    __slots__ = ()


_READY = sympy.Expr | bool | Words | sympy.Set | sympy.Eq | LazyRecord


class Phi(sympy.Function):  # type: ignore[misc]
    """The standard normal distribution function, kept by name because students type it so."""

    is_real = True
    is_positive = True

    @classmethod
    def eval(cls, z: Expr) -> Expr:
        return {sympy.S.Zero: sympy.S.Half, sympy.oo: sympy.S.One, -sympy.oo: sympy.S.Zero}.get(z)

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.exp(-(self.args[0] ** 2) / 2) / sympy.sqrt(2 * sympy.pi)

    def _eval_mpmath(self) -> tuple[Callable[..., Any], tuple[Expr, ...]]:
        return mpmath.ncdf, self.args


class probit(sympy.Function):  # type: ignore[misc]
    """The inverse of `Phi`. Its name is as it is typed."""

    is_real = True

    @classmethod
    def eval(cls, p: Expr) -> Expr:
        return p.args[0] if isinstance(p, Phi) else {sympy.S.Half: sympy.S.Zero}.get(p)

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.sqrt(2 * sympy.pi) * sympy.exp(self**2 / 2)

    def _eval_mpmath(self) -> tuple[Callable[..., Any], tuple[Expr, ...]]:
        return lambda p: mpmath.sqrt(2) * mpmath.erfinv(2 * p - 1), self.args


def symbol(name: str) -> Expr:
    return sympy.Symbol(name, real=True)


@lru_cache(maxsize=16_384)
def fraction(top: int, bottom: int) -> Expr:
    return sympy.Rational(top, bottom)


def parts_of(formula: Expr) -> list[Expr]:
    """The formula and all that it is made of. This is several times as fast as sympy's `atoms`."""
    parts = [formula]
    for part in parts:
        parts += part.args
    return parts


def describe(value: Value) -> str:
    kinds = {bool: "a truth value", str: "text", tuple: "a list", frozenset: "a set", dict: "a record"}
    for kind, name in kinds.items():
        if isinstance(value, kind):
            return name
    if isinstance(value, sympy.Expr):
        return "a number" if value.is_number else "a formula"
    if isinstance(value, sympy.Eq):
        return "an equation"
    return "an interval" if isinstance(value, sympy.Set) else "a function"


def as_value(result: Any) -> Value:
    """What a Python function returned, as a value."""
    if isinstance(result, _READY):
        return result
    if isinstance(result, int):
        return fraction(result, 1)
    if isinstance(result, str):
        return Words(result)
    if isinstance(result, sympy.logic.boolalg.BooleanAtom):
        return bool(result)
    if isinstance(result, Fraction):
        return fraction(result.numerator, result.denominator)
    if isinstance(result, dict):
        return {as_value(key): as_value(entry) for key, entry in result.items()}
    if isinstance(result, set | frozenset):
        return as_set(as_value(entry) for entry in result)
    if isinstance(result, sympy.MatrixBase):
        return as_value(result.tolist())
    entries = []
    for entry in result:
        entries.append(as_value(entry))
        check_size(len(entries))
    return tuple(entries)


def as_set(entries: Any) -> frozenset[Value]:
    try:
        return frozenset(entries)
    except TypeError:
        raise MathsError("a set cannot hold records") from None


def check_size(size: int) -> None:
    if size > MAX_ENTRIES:
        raise MathsError(f"a list or a text may have at most {MAX_ENTRIES:,} entries")


def scalar(value: Value) -> Expr:
    if isinstance(value, sympy.Expr):
        return value
    if isinstance(value, bool):
        return sympy.Integer(int(value))
    raise MathsError(f"expected a number or a formula, found {describe(value)}")


def whole(value: Value) -> int:
    if not scalar(value).is_Integer:
        raise UndefinedError(f"expected a whole number, found {value}")
    return int(value)


def truth(value: Value) -> bool:
    if isinstance(value, sympy.Eq):
        raise MathsError("expected true or false, found an equation; write == to compare")
    if not isinstance(value, bool):
        raise MathsError(f"expected true or false, found {describe(value)}; compare it with something")
    return value


def entries(value: Value) -> tuple[Value, ...]:
    """What a loop runs over. Sets are sorted, so that the order is the same on every machine."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, frozenset):
        return tuple(sorted(value, key=sort_key))
    if isinstance(value, dict):
        return tuple(value)
    if isinstance(value, str):
        return tuple(map(Words, value))
    raise MathsError(f"expected a list, found {describe(value)}")


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple | frozenset):
        for entry in entries(value):
            yield from leaves(entry)
    elif isinstance(value, sympy.Interval):
        yield from (value.start, value.end)
    elif isinstance(value, sympy.Union | sympy.FiniteSet | sympy.Eq):
        yield from leaves(value.args)
    else:
        yield value


def map_leaves(value: Value, change: Callable[[Value], Value]) -> Value:
    """The same structure with each leaf changed, in the order of `leaves`."""
    if isinstance(value, tuple | frozenset):
        return type(value)(map_leaves(entry, change) for entry in entries(value))
    if isinstance(value, sympy.Interval):
        return sympy.Interval(change(value.start), change(value.end), value.left_open, value.right_open)
    if isinstance(value, sympy.Eq):
        return sympy.Eq(*map(change, value.args), evaluate=False)
    if isinstance(value, sympy.Union | sympy.FiniteSet):
        return value.func(*map_leaves(value.args, change))
    return change(value)


def is_finite(value: Value) -> bool:
    """Whether it is a number, and neither infinite nor undefined."""
    return isinstance(value, sympy.Expr) and value.is_number and not value.has(sympy.nan, sympy.oo, -sympy.oo)


def sort_key(value: Value) -> tuple[Any, ...]:
    if isinstance(value, sympy.Expr) and value.is_number and value is not sympy.nan:
        if value.is_Rational:
            size = value.p if value.q == 1 else Fraction(value.p, value.q)
            return (0, size, str(size))
        return (0, float(value), str(value))
    if isinstance(value, str):
        return (1, len(value), value)
    if isinstance(value, tuple):
        return (2, 0, tuple(map(sort_key, value)))
    if isinstance(value, frozenset):
        return (3, len(value), tuple(map(sort_key, entries(value))))
    return (4, 0, str(value))


def real(result: Expr) -> Expr:
    """Refuses what sympy answers with a complex number or with no number."""
    if result.is_Rational:
        return result
    if any(isinstance(part, _NO_REAL_NUMBER) or _is_root_of_negative(part) for part in parts_of(result)):
        raise UndefinedError("the result is undefined, as a division by 0 or the logarithm of -1 is")
    return result


def _is_root_of_negative(part: Expr) -> bool:
    if not (part.is_Pow and part.base.is_Rational and part.base.p < 0):
        return False
    return part.exp.is_number and not part.exp.is_Integer


def approximate(number: Expr) -> Fraction:
    """A number to 60 significant digits."""
    if number.is_Rational:
        return Fraction(number.p, number.q)
    if not number.is_number:
        raise MathsError(f"expected a number, found the formula {number}")
    return _approximate(number)


@lru_cache(maxsize=4_096)
def _approximate(number: Expr) -> Fraction:
    if quickly := binary_digits(number, _BITS):
        return quickly
    digits = number.evalf(_DIGITS, maxn=4 * _DIGITS)
    if not (digits.is_Float or digits.is_zero):
        raise UndefinedError(f"{number} is not a finite real number")
    # When everything cancels, as in ln(6) - ln(2) - ln(3), evalf returns no significant digit.
    if digits.is_zero or digits._prec < _DIGITS:
        return Fraction(0)
    if not -4000 < digits._mpf_[2] < 4000:
        raise UndefinedError("a number must lie within 10^±1000")
    exact = sympy.Rational(digits)
    return Fraction(exact.p, exact.q)


def compare(left: Value, right: Value) -> int:
    """-1, 0 or 1, as the first number is below, at or above the second."""
    left, right = scalar(left), scalar(right)
    if left.is_Rational and right.is_Rational:
        gap = left.p * right.q - right.p * left.q
    elif left is sympy.nan or right is sympy.nan:
        raise UndefinedError("`undefined` is neither larger nor smaller than anything")
    elif left == right:
        return 0
    elif left is sympy.oo or right is -sympy.oo:
        return 1
    elif left is -sympy.oo or right is sympy.oo:
        return -1
    else:
        gap = approximate(left - right)
    return int(gap > 0) - int(gap < 0)


def equal(left: Value, right: Value) -> bool:
    """Equality of value, however each side is written."""
    if isinstance(left, sympy.Rational) and isinstance(right, sympy.Rational):
        return bool(left.p == right.p and left.q == right.q)
    if left == right:
        return True
    if isinstance(left, sympy.Expr) and isinstance(right, sympy.Expr):
        if sympy.nan in (left, right):
            return False
        if left.is_number and right.is_number:
            return compare(left, right) == 0
        return vanishes(left - right)
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, sympy.Eq) and isinstance(right, sympy.Eq):
        gap = left.lhs - left.rhs
        return equal(gap, right.lhs - right.rhs) or equal(gap, right.rhs - right.lhs)
    if isinstance(left, frozenset) and isinstance(right, frozenset):
        return all(contains(right, entry) for entry in left) and all(contains(left, e) for e in right)
    return False


def contains(collection: Value, entry: Value) -> bool:
    if isinstance(collection, sympy.Set):
        return bool(collection.contains(scalar(entry)) is sympy.true)
    if isinstance(collection, str) and isinstance(entry, str):
        return entry in collection
    members = collection if isinstance(collection, frozenset) else entries(collection)
    return any(equal(member, entry) for member in members)


def round_half_away(number: Expr, places: int) -> Fraction:
    if abs(places) > _DIGITS // 2:
        raise MathsError(f"rounding is limited to {_DIGITS // 2} places")
    top, bottom = approximate(number).as_integer_ratio()
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
    units, rest = divmod(abs(top) * up, bottom * down)
    shortfall = bottom * down - 2 * rest
    # A disguised tie, such as ln(4)/ln(16), may fall just short.
    if shortfall <= 0 or (not number.is_Rational and shortfall * 10 ** (_DIGITS - 15) <= 2 * bottom * down):
        units += 1
    return Fraction((units if top >= 0 else -units) * down, up)
