"""Arrays of floats, worked out to the same bits on every machine.

IEEE 754 fixes the results of +, -, *, / and the square root, but not a library's exp or log, or the order in
which numpy adds a sum. So these are built from the fixed operations alone.
"""

import math
from typing import Any, TypeAlias

import numpy as np

# A numpy array of floats, or one float.
Doubles: TypeAlias = Any

# ln 2 in two parts, the first so short that its product with a whole number is exact.
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_EXP_SERIES = [1 / math.factorial(k) for k in range(15)]
_ATANH_SERIES = [1 / (2 * k + 1) for k in range(12)]
_NORMAL_SERIES = [1 / math.prod(range(1, 2 * k + 2, 2)) for k in range(36)]
_SERIES_REACH, _FRACTION_DEPTH = 2.5, 80


def _polynomial(coefficients: list[float], x: Doubles) -> Doubles:
    value = 0.0
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value


def exp(x: Doubles) -> Doubles:
    x = np.clip(x, -700, 710)
    doublings = np.rint(np.nan_to_num(x) / _LN2_HIGH)
    rest = x - doublings * _LN2_HIGH - doublings * _LN2_LOW
    return np.ldexp(_polynomial(_EXP_SERIES, rest), doublings.astype(np.int32))


def ln(x: Doubles) -> Doubles:
    """NaN where x is not positive."""
    fraction, doublings = np.frexp(np.where(x > 0, x, np.nan))
    is_small = fraction < math.sqrt(0.5)
    fraction, doublings = np.where(is_small, 2 * fraction, fraction), doublings - is_small
    ratio = (fraction - 1) / (fraction + 1)
    rest = 2 * ratio * _polynomial(_ATANH_SERIES, ratio * ratio)
    return doublings * _LN2_HIGH + (rest + doublings * _LN2_LOW)


def expit(z: Doubles) -> Doubles:
    return 1 / (1 + exp(np.minimum(-z, 700)))


def normal_density(z: Doubles) -> Doubles:
    return exp(-z * z / 2) / math.sqrt(2 * math.pi)


def normal_area(z: Doubles) -> Doubles:
    """A series near the middle, and Laplace's continued fraction in the tails."""
    near, far = np.clip(z, -_SERIES_REACH, _SERIES_REACH), np.maximum(abs(z), _SERIES_REACH)
    density, fraction = normal_density(z), far
    for depth in range(_FRACTION_DEPTH, 0, -1):
        fraction = far + depth / fraction
    tail = density / fraction
    middle = 0.5 + density * near * _polynomial(_NORMAL_SERIES, near * near)
    return np.where(z == near, middle, np.where(z < 0, tail, 1 - tail))


def total(values: Doubles) -> Doubles:
    """The sum along the last axis, by adding halves."""
    while (size := values.shape[-1]) > 1:
        half = size // 2
        folded = values[..., :half] + values[..., half : 2 * half]
        if size % 2:
            folded[..., 0] += values[..., -1]
        values = folded
    return values[..., 0]
