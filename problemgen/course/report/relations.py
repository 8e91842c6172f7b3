"""Simple ways in which a wrong value can be related to the key."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from problemgen.course.report.answer_values import Value

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "the key with the opposite sign": lambda key: -key,
    "1 ÷ the key": lambda key: 1 / key,
    "1 − the key": lambda key: 1 - key,
    "the square of the key": lambda key: key * key,
    "the square root of the key": math.sqrt,
    "e to the power of the key": math.exp,
    "the natural logarithm of the key": math.log,
}
# Each finds a constant from an answer and its key, and gives the answer back from the constant and the key.
_WITH_A_CONSTANT: dict[str, tuple[Callable[[float, float], float], Callable[[float, float], float]]] = {
    "{} × the key": (lambda answer, key: answer / key, lambda constant, key: constant * key),
    "the key + {}": (lambda answer, key: answer - key, lambda constant, key: key + constant),
    "{} − the key": (lambda answer, key: answer + key, lambda constant, key: constant - key),
    "{} ÷ the key": (lambda answer, key: answer * key, lambda constant, key: constant / key),
}


def relations(answer: Value, key: Value) -> Iterator[str]:
    """Every description that fits all the entries, the simplest first."""
    if not key.numbers or len(answer.numbers) != len(key.numbers):
        return
    if answer.numbers == key.numbers:
        yield "the key's numbers with other brackets"
        return
    if sorted(answer.numbers) == sorted(key.numbers):
        yield "the key's entries in another order"
    for name, function in _FUNCTIONS.items():
        if _fits(answer, key, function):
            yield name
    # The largest entry is the one that rounding disturbs least.
    given, right = max(zip(answer.numbers, key.numbers, strict=True), key=lambda pair: abs(pair[1]))
    for name, (constant_of, rebuild) in _WITH_A_CONSTANT.items():
        with suppress(ArithmeticError, ValueError):
            for written, constant in _constants(constant_of(given, right)):
                if constant and _fits(answer, key, lambda key: rebuild(constant, key)):  # noqa: B023
                    yield name.format(written).replace("-", "−").replace("+ −", "− ")
                    break


def _constants(found: float) -> Iterator[tuple[str, float]]:
    """A rounded answer gives its constant only roughly, so simple ones are tried first."""
    yield f"{round(found):g}", round(found)
    simple = Fraction(found).limit_denominator(12)
    yield str(simple), float(simple)
    yield f"{found:.5g}", found


def _fits(answer: Value, key: Value, function: Callable[[float], float]) -> bool:
    try:
        for given, right in zip(answer.numbers, key.numbers, strict=True):
            ends = function(right - key.slack), function(right + key.slack)
            slack = answer.slack + 1e-9 * abs(given)
            if not min(ends) - slack <= given <= max(ends) + slack:
                return False
    except (ArithmeticError, ValueError):
        return False
    return True
