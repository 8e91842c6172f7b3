"""What a distribution's parameters may be. One out of range is undefined, so a sampler draws again."""

from typing import Annotated, Any, TypeAlias

import sympy

from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, UndefinedError, Value, approximate, compare, scalar, whole

MAX_PARAMETER = 1_000_000


def positive(value: Value) -> Expr:
    """A formula passes, so that a density can have letters for its parameters."""
    number = scalar(value)
    if number.is_number and (compare(number, sympy.S.Zero) <= 0 or number is sympy.oo):
        raise UndefinedError(f"expected a positive number, found {number}")
    return number


def shape(value: Value) -> Expr:
    number = positive(value)
    if number.is_number and compare(number, sympy.Integer(MAX_PARAMETER)) > 0:
        raise UndefinedError(f"a shape, a mean count or degrees of freedom may be at most {MAX_PARAMETER:,}")
    return number


def unit_interval(value: Value) -> Expr:
    number = scalar(value)
    if number.is_number and not 0 <= approximate(number) <= 1:
        raise UndefinedError(f"expected a probability, found {number}")
    return number


def size(value: Value) -> int:
    if not 0 <= whole(value) <= MAX_PARAMETER:
        raise UndefinedError(f"expected a whole number from 0 to {MAX_PARAMETER:,}, found {value}")
    return whole(value)


def non_centrality(value: Value) -> Expr:
    """False would count as 0, and so give the lower tail to someone who asked for the upper."""
    if isinstance(value, bool):
        raise MathsError("that place is for ncp; for the upper tail, write lower_tail=false")
    return scalar(value)


NonCentrality: TypeAlias = Annotated[Any, non_centrality]
Positive: TypeAlias = Annotated[Any, positive]
ShapeParameter: TypeAlias = Annotated[Any, shape]
Probability: TypeAlias = Annotated[Any, unit_interval]
Size: TypeAlias = Annotated[int, size]
