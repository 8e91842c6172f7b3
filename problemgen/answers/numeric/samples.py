"""A formula's values at a few fixed points, by which answers that are alike can be found."""

from flint import fmpq

from problemgen.maths.numeric.balls import NotReal, OutOfRange, midpoint
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.points import any_points
from problemgen.maths.numeric.tree import Node

_POINTS = 5


def sampled(formula: Node, compare: Comparer) -> list[fmpq | None]:
    """None stands for a point at which it has no value."""
    values: list[fmpq | None] = []
    for point in any_points(compare.variables, _POINTS):
        try:
            values.append(midpoint(compare.at(point).value(formula)))
        except (NotReal, OutOfRange):
            values.append(None)
    return values
