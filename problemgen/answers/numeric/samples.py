"""A formula's values at a few fixed points, by which answers that are alike can be found."""

from flint import fmpq

from problemgen.maths.numeric.balls import NotReal, OutOfRange, midpoint
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.points import any_points
from problemgen.maths.numeric.tree import Node

_POINTS = 5
# The values are compared as floating-point numbers.
_LARGEST = 10**300


def sampled(formula: Node, compare: Comparer) -> list[fmpq | None]:
    """None stands for a point at which it has no value."""
    values: list[fmpq | None] = []
    for point in any_points(compare.variables, _POINTS):
        try:
            value = midpoint(compare.at(point).value(formula))
            values.append(value if abs(value) < _LARGEST else None)
        except (NotReal, OutOfRange):
            values.append(None)
    return values
