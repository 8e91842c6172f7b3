"""A change of the response's unit only rescales a fit."""

from fractions import Fraction

import pytest

from problemgen.maths.language import evaluate
from problemgen.maths.values import as_value


def coefficients(rows, link, unit):
    xs = [1 + row % 4 for row in range(rows)]
    ys = [x * (1 + row * row % 7) * unit for row, x in enumerate(xs)]
    scope = {"data": as_value({"x": xs, "y": ys})}
    return [float(b) for b in evaluate(f'glm("y ~ x", "Gamma", data, "{link}").coef', scope)]


@pytest.mark.parametrize("rows", [20, 120])
@pytest.mark.parametrize("size", [10**11, 10**24])
@pytest.mark.parametrize("link", ["inverse", "identity"])
def test_a_tiny_linear_predictor_keeps_its_digits(rows, size, link):
    unit = size if link == "inverse" else Fraction(1, size)
    rescaled = [b * size for b in coefficients(rows, link, unit)]
    assert rescaled == pytest.approx(coefficients(rows, link, 1), rel=1e-10)
