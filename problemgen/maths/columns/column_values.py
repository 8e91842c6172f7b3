"""A column of numbers is a numpy array. Any other value is as the language has it."""

from decimal import Decimal

import numpy as np
import sympy

from problemgen.maths.numeric.doubles import Doubles
from problemgen.maths.repeats import per_object, per_value
from problemgen.maths.values import UndefinedError, Value, approximate, is_finite

# The digits kept of a column's largest value. The rest of a float's sixteen may be rounding error.
_DIGITS = 10


def is_column(value: Value) -> bool:
    return isinstance(value, np.ndarray)


def as_doubles(value: Value, rows: int) -> Doubles | None:
    """None unless it is a number, or a number for each row."""
    if is_column(value):
        return value
    if isinstance(value, tuple) and len(value) == rows:
        numbers = per_object(_float, value)
        return None if None in numbers else np.array(numbers)
    number = _float(value)
    return None if number is None else np.float64(number)


def _float(value: Value) -> float | None:
    try:
        if isinstance(value, sympy.Rational):
            return float(value.p / value.q)
        if isinstance(value, bool):
            return float(value)
        return float(approximate(value)) if is_finite(value) else None
    except OverflowError:
        return None


def finite(column: Doubles) -> Doubles:
    if not np.isfinite(column).all():
        raise UndefinedError("a row's value is undefined, as a division by 0 or the logarithm of -1 is")
    return column


def decimal_texts(column: Doubles) -> list[str]:
    places = max(0, _DIGITS - 1 - Decimal(float(abs(column).max())).adjusted())

    def written(number: float) -> str:
        text = f"{number:z.{places}f}"
        return text.rstrip("0").rstrip(".") if places else text

    return per_value(written, column.tolist())


def exact_number(text: str) -> Value:
    return sympy.Rational(*Decimal(text).as_integer_ratio())


def as_exact(value: Value) -> Value:
    if not is_column(value):
        return value
    return tuple(per_value(exact_number, decimal_texts(value)))
