"""A figure's axes: as its author declares them, or else fitted to what is drawn."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

import sympy

from problemgen.maths.functions.display import dec
from problemgen.maths.printing.latex import prose
from problemgen.maths.statistics.chart_numbers import pretty
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Value, approximate, as_value, entries, scalar
from problemgen.questions.files.figure_schema import AxisSpec
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Axis

_MAX_TICKS = 100
_MAX_EDGE_TICKS = 11
# The share of the range that is left clear at each end, so that no point sits on an axis.
_MARGIN = 0.05
# The centimetres that a letter or a digit of a tick's label takes.
LETTER_CM = 0.16


@dataclass(frozen=True, slots=True)
class Scale:
    """What a chart wants of an axis. `from-zero` and `counts` are for the lengths of bars."""

    kind: Literal["padded", "symmetric", "from-zero", "counts", "bins", "categories", "unit"] = "padded"
    label: str = ""
    categories: tuple[str, ...] = ()
    edges: tuple[Fraction, ...] = ()


def drawable(value: Value) -> float:
    number = approximate(scalar(value))
    if abs(number.numerator) > 10**100 * number.denominator:
        raise MathsError("this number is too large to draw")
    return float(number)


def build_axis(graph: Graph, place: Place, spec: AxisSpec, scale: Scale, drawn: Iterable[float]) -> Axis:
    """`drawn` is read only if the author gives no range."""
    with graph.blaming(place):
        low, high = _declared_range(graph, place, spec) if spec.range else _fitted_range(scale, drawn)
        if spec.ticks:
            ticks = names = entries(graph.value((*place, "ticks"), spec.ticks))
        else:
            ticks = _usual_ticks(scale, low, high, is_fitted=not spec.range)
            names = tuple(filter(None, scale.categories) if scale.categories else map(dec, ticks))
        if spec.labels:
            names = entries(graph.value((*place, "labels"), spec.labels))
        if len(ticks) > _MAX_TICKS or len(names) != len(ticks):
            raise MathsError(f"an axis has at most {_MAX_TICKS} ticks, and one label for each")
        marked = tuple(zip(map(drawable, ticks), map(prose, names), strict=True))
    label = scale.label if spec.label is None else graph.prose((*place, "label"), spec.label)
    return Axis(label, low, high, marked)


def with_spaced_numbers(axis: Axis, length: float) -> Axis:
    """Where the numbers would touch along so many centimetres, only the rounder ticks keep theirs."""
    if len(axis.ticks) < 2:
        return axis
    step = axis.ticks[1][0] - axis.ticks[0][0]
    wanted = LETTER_CM * (1 + max(len(name.strip("$")) for _, name in axis.ticks))
    every = math.ceil(wanted * (axis.high - axis.low) / (step * length))
    if every == 1:
        return axis
    first = -round(axis.ticks[0][0] / step) % every
    ticks = ((at, name if index % every == first else "") for index, (at, name) in enumerate(axis.ticks))
    return replace(axis, ticks=tuple(ticks))


def _declared_range(graph: Graph, place: Place, spec: AxisSpec) -> tuple[float, float]:
    ends = entries(graph.value((*place, "range"), spec.range))
    if len(ends) != 2 or not drawable(ends[0]) < drawable(ends[1]):
        raise MathsError("a range is two numbers, the lower first")
    return drawable(ends[0]), drawable(ends[1])


def _fitted_range(scale: Scale, drawn: Iterable[float]) -> tuple[float, float]:
    if scale.kind == "categories":
        return 0.4, len(scale.categories) + 0.6
    if scale.kind == "unit":
        return 0.0, 1.0
    values = [value for value in drawn if math.isfinite(value)]
    if not values:
        raise MathsError("add a `range`, since nothing that is drawn sets one")
    low, high = min(values), max(values)
    if scale.kind == "symmetric":
        low, high = min(low, -high), max(high, -low)
    if scale.kind in ("from-zero", "counts"):
        return _round_ends(min(low, 0), max(high, 0) if low or high else 1)
    margin = _MARGIN * ((high - low) or abs(low) or 1)
    return low - margin, high + margin


def _round_ends(low: float, high: float) -> tuple[float, float]:
    """A bar's end can be read only between two ticks."""
    steps = pretty(Fraction(f"{low:.12g}"), Fraction(f"{high:.12g}"), 5)
    return float(steps[0]), float(steps[-1])


def _usual_ticks(scale: Scale, low: float, high: float, is_fitted: bool) -> tuple[Expr, ...]:
    if scale.kind == "categories":
        return tuple(sympy.Integer(at) for at, name in enumerate(scale.categories, 1) if name)
    if scale.edges and is_fitted and all(10**6 % edge.denominator == 0 for edge in scale.edges):
        every = math.ceil(len(scale.edges) / _MAX_EDGE_TICKS)
        if every <= 2:
            # The rounder of the two ways to label every other edge.
            choices = [scale.edges[start::every] for start in range(every)]
            return tuple(as_value(min(choices, key=lambda edges: edges[0] % (edges[1] - edges[0]))))
    if scale.kind in ("from-zero", "counts") and is_fitted:
        ticks = as_value(pretty(Fraction(f"{low:.12g}"), Fraction(f"{high:.12g}"), 5))
    else:
        ticks = _round_ticks(low, high)
    return tuple(tick for tick in ticks if tick.is_Integer or scale.kind != "counts")


def _round_ticks(low: float, high: float) -> tuple[Expr, ...]:
    unit = sympy.Integer(10) ** math.floor(math.log10((high - low) / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / float(unit * size) <= 7)
    first, last = math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9)
    return tuple(step * index for index in range(first, last + 1))
