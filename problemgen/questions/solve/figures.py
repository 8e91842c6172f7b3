"""A declared figure with a variant's numbers put in."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby, starmap
from string import ascii_uppercase

from problemgen.maths.printing.latex import prose
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Value, entries, scalar
from problemgen.questions.files.figure_schema import PANEL, FigureSpec, TraceSpec
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.illustrations.axes import Scale, build_axis, drawable, with_spaced_numbers
from problemgen.questions.illustrations.charts import Chart, build_chart
from problemgen.questions.illustrations.illustrating import picture_chart
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Axis, Figure, Point, Trace

_CURVE_STEPS = 120
_MAX_PANELS = 12
# The plotting areas, in centimetres, of panels set two to a row (even in large print) and three to a row.
_PANEL_OF_TWO, _PANEL_OF_THREE = (4.6, 3.2), (3.7, 2.8)
# Among more points than this, those within so many centimetres of another are not drawn again.
_CROWD, _TOUCHING = 300, 0.03
# Stands for an axis whose range is not yet known.
_ENDLESS = Axis("", -math.inf, math.inf, ())
_FLOAT_FUNCTIONS: dict[str, Callable[..., float]] = {
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": math.pow,
    "Abs": abs,
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    **{n: getattr(math, n) for n in ("exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "gamma")},
    **{n: getattr(math, n) for n in ("sinh", "cosh", "tanh")},
}


# One entry of `draw`, which needs the axes to become traces.
_Layer = Callable[[Axis, Axis], list[Trace]]


def build_figures(graph: Graph, place: Place, specs: list[FigureSpec]) -> tuple[Figure, ...]:
    figures: list[Figure] = []
    for index, spec in enumerate(specs):
        here = (*place, index)
        figures += _panels(graph, here, spec) if spec.panels else [_figure(graph, here, spec)]
    return tuple(figures)


def _panels(graph: Graph, place: Place, spec: FigureSpec) -> Iterator[Figure]:
    with graph.blaming((*place, "panels")):
        panels = entries(graph.value((*place, "panels"), spec.panels))
        if not 1 <= len(panels) <= _MAX_PANELS:
            raise MathsError(f"a figure has from 1 to {_MAX_PANELS} panels")
    for letter, panel in zip(ascii_uppercase, panels, strict=False):
        scope = graph.replacing({PANEL: panel})
        scope.boxed = graph.boxed
        yield lettered_figure(scope, place, spec, letter, len(panels))


def lettered_figure(graph: Graph, place: Place, spec: FigureSpec, letter: str, among: int) -> Figure:
    figure = _figure(graph, place, spec, _PANEL_OF_TWO if among in (1, 2, 4) else _PANEL_OF_THREE)
    return replace(figure, description=f"{letter}: {figure.description}", letter=letter)


def _figure(graph: Graph, place: Place, spec: FigureSpec, size: Point | None = None) -> Figure:
    chart = picture_chart(graph, place, spec, size) if spec.image else _chart(graph, place, spec, size)
    layers = list(_layers(graph, place, spec))

    def traces(x: Axis, y: Axis) -> Iterator[Trace]:
        yield from chart.traces
        for here, layer in layers:
            with graph.blaming(here):
                drawn = layer(x, y)
            yield from drawn

    def reached(coordinate: int, x: Axis) -> Iterator[float]:
        return (point[coordinate] for trace in traces(x, _ENDLESS) for point in trace.points)

    x = build_axis(graph, (*place, "x"), spec.x, chart.x, reached(0, _ENDLESS))
    if spec.kind and not (chart.x.categories or spec.x.ticks):
        x = with_spaced_numbers(x, chart.width)
    y = build_axis(graph, (*place, "y"), spec.y, chart.y, reached(1, x))
    cell = (x.high - x.low) / chart.width * _TOUCHING, (y.high - y.low) / chart.height * _TOUCHING
    thinned = tuple(_thinned(trace, cell) for trace in traces(x, y))
    description = graph.prose((*place, "describe"), spec.describe)
    caption = graph.prose((*place, "caption"), spec.caption)
    has_axes = not spec.image if spec.axes is None else spec.axes
    return Figure(description, x, y, thinned, chart.width, chart.height, spec.grid, has_axes, caption)


def _chart(graph: Graph, place: Place, spec: FigureSpec, size: Point | None) -> Chart:
    def setting(key: str) -> Value | None:
        return graph.value((*place, key), getattr(spec, key)) if getattr(spec, key) else None

    with graph.blaming((*place, spec.kind)):
        chart = build_chart(spec, setting) if spec.kind else Chart((), Scale(), Scale())
    width, height = size or (chart.width, chart.height)
    return replace(chart, width=spec.width or width, height=spec.height or height)


def _layers(graph: Graph, place: Place, spec: FigureSpec) -> Iterator[tuple[Place, _Layer]]:
    for index, trace in enumerate(spec.draw):
        here = (*place, "draw", index)
        if graph.holds((*here, "when"), trace.when):
            with graph.blaming(here):
                layer = _layer(graph, here, trace)
            yield here, layer


def _thinned(trace: Trace, cell: Point) -> Trace:
    """A crowd of points looks the same with one to each tiny cell, and is far smaller."""
    if trace.shape != "points" or len(trace.points) <= _CROWD or trace.labels or trace.sizes:
        return trace
    kept = {(x // cell[0], y // cell[1]): (x, y) for x, y in trace.points}
    marker = "speck" if trace.marker == "dot" else trace.marker
    return replace(trace, points=tuple(sorted(kept.values())), marker=marker)


def _points(value: Value) -> tuple[Point, ...]:
    points = [entries(point) for point in entries(value)]
    if any(len(point) != 2 for point in points):
        raise MathsError("expected a list of points, such as [(0, 1), (2, 3)] or zip(xs, ys)")
    return tuple((drawable(x), drawable(y)) for x, y in points)


def _layer(graph: Graph, place: Place, spec: TraceSpec) -> _Layer:
    (shape,) = spec.shapes
    value = graph.value((*place, shape), getattr(spec, shape))
    legend = graph.prose((*place, "legend"), spec.legend)
    if shape not in ("points", "at"):
        return partial(_lines, spec, value, legend)
    points = _points(value)
    labels, sizes = (
        entries(graph.value((*place, key), getattr(spec, key) or "[]")) for key in ("labels", "sizes")
    )
    if {len(labels), len(sizes)} - {0, len(points)}:
        raise MathsError("give one label, and one size, for each point")
    marks = Trace(
        "points" if shape == "points" else "labels",
        points,
        marker=spec.marker,
        labels=tuple(prose((label,)) for label in labels),
        sizes=tuple(map(drawable, sizes)),
        side=spec.side,
        legend=legend,
    )
    return lambda x, y: [marks]


def _lines(spec: TraceSpec, value: Value, legend: str, x: Axis, y: Axis) -> list[Trace]:
    (shape,) = spec.shapes
    return [
        Trace("area" if shape == "area" else "line", points, spec.stroke, legend="" if index else legend)
        for index, points in enumerate(_strokes(shape, value, x, y))
    ]


def _strokes(shape: str, value: Value, x: Axis, y: Axis) -> list[tuple[Point, ...]]:
    if shape == "curve":
        return _curve(scalar(value), x, y)
    if shape in ("horizontal", "vertical"):
        levels = map(drawable, value if isinstance(value, tuple) else (value,))
        across = shape == "horizontal"
        return [((x.low, at), (x.high, at)) if across else ((at, y.low), (at, y.high)) for at in levels]
    rows = entries(value)
    several = all(isinstance(row, tuple) and row and isinstance(row[0], tuple) for row in rows)
    return [_points(line) for line in (rows if several else [rows])]


def _curve(formula: Expr, x: Axis, y: Axis) -> list[tuple[Point, ...]]:
    """The curve in pieces, broken where it has no value or runs far off the axes."""
    if len(formula.free_symbols) > 1:
        raise MathsError("a curve is a formula in one symbol")
    if x is _ENDLESS:
        return []
    height, margin = _as_float_function(formula), 2 * (y.high - y.low)

    def point(at: float, across: float) -> Point | None:
        try:
            value = height(at)
        except (ValueError, ArithmeticError):
            return None
        return (across, _rounded(value)) if y.low - margin < value < y.high + margin else None

    runs = groupby(starmap(point, _steps_across(x.low, x.high)), key=bool)
    return [tuple(filter(None, run)) for drawn, run in runs if drawn]


def _rounded(value: float) -> float:
    """This hides the last-digit differences between machines' maths libraries."""
    return float(f"{value:.6g}")


@lru_cache(maxsize=256)
def _steps_across(low: float, high: float) -> list[Point]:
    """Each place where a curve is worked out, and that place rounded."""
    places = (low + (high - low) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
    return [(at, _rounded(at)) for at in places]


def _as_float_function(formula: Expr) -> Callable[[float], float]:
    if formula.is_Symbol:
        return float
    if formula.is_number:
        constant = drawable(formula)
        return lambda _: constant
    if (combine := _FLOAT_FUNCTIONS.get(formula.func.__name__)) is None:
        raise MathsError(f"a curve cannot use {formula.func.__name__}")
    inner = [_as_float_function(argument) for argument in formula.args]
    if len(inner) == 1:
        return lambda at: combine(inner[0](at))
    return lambda at: combine(*[function(at) for function in inner])
