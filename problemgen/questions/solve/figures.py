"""A declared figure with a variant's numbers put in."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby

import sympy

from problemgen.maths.functions.display import dec
from problemgen.maths.printing.latex import prose
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Value, approximate, entries, scalar
from problemgen.questions.files.schema import AxisSpec, FigureSpec, TraceSpec
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Axis, Figure, Point, Trace

_CURVE_STEPS = 120
_MAX_TICKS = 100
_FLOAT_FUNCTIONS: dict[str, Callable[..., float]] = {
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": math.pow,
    "Abs": abs,
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    **{n: getattr(math, n) for n in ("exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "gamma")},
    **{n: getattr(math, n) for n in ("sinh", "cosh", "tanh")},
}


def build_figures(graph: Graph, place: Place, specs: list[FigureSpec]) -> tuple[Figure, ...]:
    return tuple(_figure(graph, (*place, index), spec) for index, spec in enumerate(specs))


def _figure(graph: Graph, place: Place, spec: FigureSpec) -> Figure:
    x, y = _axis(graph, (*place, "x"), spec.x), _axis(graph, (*place, "y"), spec.y)
    traces: list[Trace] = []
    for index, trace in enumerate(spec.draw):
        here = (*place, "draw", index)
        if graph.holds((*here, "when"), trace.when):
            with graph.blaming(here):
                traces += _traces(graph, here, trace, x, y)
    description = graph.prose((*place, "describe"), spec.describe)
    caption = graph.prose((*place, "caption"), spec.caption)
    return Figure(description, x, y, tuple(traces), spec.width, spec.height, spec.grid, spec.axes, caption)


def _number(value: Value) -> float:
    number = approximate(scalar(value))
    if abs(number) > 10**100:
        raise MathsError("this number is too large to draw")
    return float(number)


def _axis(graph: Graph, place: Place, spec: AxisSpec) -> Axis:
    with graph.blaming(place):
        ends = entries(graph.value((*place, "range"), spec.range))
        if len(ends) != 2 or not _number(ends[0]) < _number(ends[1]):
            raise MathsError("a range is two numbers, the lower first")
        low, high = map(_number, ends)
        ticks = entries(graph.value((*place, "ticks"), spec.ticks)) if spec.ticks else _round_ticks(low, high)
        labels = entries(graph.value((*place, "labels"), spec.labels)) if spec.labels else None
        if len(ticks) > _MAX_TICKS or (labels is not None and len(labels) != len(ticks)):
            raise MathsError(f"an axis has at most {_MAX_TICKS} ticks, and one label for each")
        texts = map(prose, labels or (ticks if spec.ticks else map(dec, ticks)))
        marked = tuple(zip(map(_number, ticks), texts, strict=True))
    return Axis(graph.prose((*place, "label"), spec.label), low, high, marked)


def _round_ticks(low: float, high: float) -> tuple[Expr, ...]:
    unit = sympy.Integer(10) ** math.floor(math.log10((high - low) / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / float(unit * size) <= 7)
    first, last = math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9)
    return tuple(step * index for index in range(first, last + 1))


def _points(value: Value) -> tuple[Point, ...]:
    points = [entries(point) for point in entries(value)]
    if any(len(point) != 2 for point in points):
        raise MathsError("expected a list of points, such as [(0, 1), (2, 3)] or zip(xs, ys)")
    return tuple((_number(x), _number(y)) for x, y in points)


def _traces(graph: Graph, place: Place, spec: TraceSpec, x: Axis, y: Axis) -> Iterator[Trace]:
    (shape,) = spec.shapes
    value = graph.value((*place, shape), getattr(spec, shape))
    legend = graph.prose((*place, "legend"), spec.legend)
    if shape in ("points", "at"):
        points = _points(value)
        labels, sizes = (
            entries(graph.value((*place, key), getattr(spec, key) or "[]")) for key in ("labels", "sizes")
        )
        if {len(labels), len(sizes)} - {0, len(points)}:
            raise MathsError("give one label, and one size, for each point")
        texts = tuple(prose((label,)) for label in labels)
        yield Trace(
            "points" if shape == "points" else "labels",
            points,
            marker=spec.marker,
            labels=texts,
            sizes=tuple(map(_number, sizes)),
            side=spec.side,
            legend=legend,
        )
        return
    for index, points in enumerate(_strokes(shape, value, x, y)):
        yield Trace(
            "area" if shape == "area" else "line", points, spec.stroke, legend="" if index else legend
        )


def _strokes(shape: str, value: Value, x: Axis, y: Axis) -> list[tuple[Point, ...]]:
    if shape == "curve":
        return _curve(scalar(value), x, y)
    if shape in ("horizontal", "vertical"):
        levels = map(_number, value if isinstance(value, tuple) else (value,))
        across = shape == "horizontal"
        return [((x.low, at), (x.high, at)) if across else ((at, y.low), (at, y.high)) for at in levels]
    rows = entries(value)
    several = all(isinstance(row, tuple) and row and isinstance(row[0], tuple) for row in rows)
    return [_points(line) for line in (rows if several else [rows])]


def _curve(formula: Expr, x: Axis, y: Axis) -> list[tuple[Point, ...]]:
    """The curve in pieces, broken where it has no value or runs far off the axes."""
    if len(formula.free_symbols) > 1:
        raise MathsError("a curve is a formula in one symbol")
    height, margin = _as_float_function(formula), 2 * (y.high - y.low)

    def point(step: int) -> Point | None:
        at = x.low + (x.high - x.low) * step / _CURVE_STEPS
        try:
            value = height(at)
        except (ValueError, ArithmeticError):
            return None
        # Rounding hides the last-digit differences between machines' maths libraries.
        return (
            (float(f"{at:.6g}"), float(f"{value:.6g}")) if y.low - margin < value < y.high + margin else None
        )

    runs = groupby(map(point, range(_CURVE_STEPS + 1)), key=bool)
    return [tuple(filter(None, run)) for drawn, run in runs if drawn]


def _as_float_function(formula: Expr) -> Callable[[float], float]:
    if formula.is_Symbol:
        return float
    if formula.is_number:
        constant = _number(formula)
        return lambda _: constant
    if (combine := _FLOAT_FUNCTIONS.get(formula.func.__name__)) is None:
        raise MathsError(f"a curve cannot use {formula.func.__name__}")
    inner = [_as_float_function(argument) for argument in formula.args]
    return lambda at: combine(*[function(at) for function in inner])
