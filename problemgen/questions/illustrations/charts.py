"""Histograms, box plots, bar charts and residual plots, as traces and what they want of their axes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist, quantiles
from typing import get_args

from problemgen.maths.functions.descriptive_statistics import box_and_whiskers
from problemgen.maths.functions.regression import refitted
from problemgen.maths.printing.latex import prose
from problemgen.maths.statistics.chart_numbers import binned, plotting_positions, standardised_residuals
from problemgen.maths.statistics.model_formula import level_order
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, Value, approximate, as_value, entries, scalar, whole
from problemgen.questions.files.figure_schema import FigureSpec
from problemgen.questions.illustrations.axes import LETTER_CM, Scale, drawable
from problemgen.questions.variant import Fill, Point, Trace
from problemgen.support.messages import message

_MAX_CATEGORIES = 40
_FILLS: tuple[Fill, ...] = get_args(Fill)
# Up to this many points are open circles, which show where they overlap.
_MOST_CIRCLES, _CIRCLE_AREA = 100, 0.5
# As shares of the distance between neighbouring categories.
_BOX_WIDTH, _STAPLE_WIDTH, _BARS_WIDTH = 0.56, 0.28, 0.76
# The centimetres that a bar, a box and a row want, and the most that a chart takes.
_BAR_CM, _BOX_CM, _ROW_CM, _MOST_CM = 0.45, 1.1, 0.8, 13.0

# Gives the value of one of the figure's keys, or None if the author has left it out.
Setting = Callable[[str], Value | None]


@dataclass(frozen=True, slots=True)
class Chart:
    traces: tuple[Trace, ...]
    x: Scale
    y: Scale
    width: float = 6
    height: float = 4


def build_chart(spec: FigureSpec, setting: Setting) -> Chart:
    builders = {
        "histogram": _histogram,
        "boxplot": _box_plot,
        "bars": _bar_chart,
        "residuals": _residual_plot,
        "qq": _normal_plot,
    }
    chart = builders[spec.kind](spec, setting)
    return _on_its_side(chart) if spec.horizontal else chart


def _on_its_side(chart: Chart) -> Chart:
    """The first category is at the top, where reading starts."""
    count = len(chart.x.categories)
    traces = tuple(
        replace(trace, points=tuple((y, count + 1 - x) for x, y in trace.points)) for trace in chart.traces
    )
    rows = replace(chart.x, categories=chart.x.categories[::-1])
    series = sum(1 for trace in chart.traces if trace.legend)
    height = (count + 0.5) * max(_ROW_CM, series * _BAR_CM)
    return Chart(traces, chart.y, rows, 8, min(max(height, 1.6), _MOST_CM))


def _histogram(spec: FigureSpec, setting: Setting) -> Chart:
    bins = binned(setting("histogram"), setting("breaks"), spec.right)
    # With unequal widths only a density shows each bin's share truly.
    is_density = len(set(bins.widths)) > 1 if spec.density is None else spec.density
    heights: Sequence[Fraction | int] = bins.density if is_density else bins.counts
    corners: list[Point] = []
    for (left, right), height in zip(pairwise(bins.breaks), heights, strict=True):
        corners += [(float(left), 0), (float(right), float(height))]
    if is_density:
        y = Scale("from-zero", str(message("axis-density")))
    else:
        y = Scale("counts", str(message("axis-frequency")))
    return Chart((Trace("bars", tuple(corners)),), Scale("bins", edges=tuple(bins.breaks)), y, width=7)


def _box_plot(spec: FigureSpec, setting: Setting) -> Chart:
    groups = _groups(setting("boxplot"), setting("by"))
    reach, quartiles = setting("whiskers"), setting("quartiles")
    traces: list[Trace] = []
    for at, values in enumerate(groups.values(), 1):
        stats, out = box_and_whiskers(
            values,
            Fraction(3, 2) if reach is None else approximate(scalar(reach)),
            None if quartiles is None else whole(quartiles),
        )
        traces += _box(at, [float(number) for number in stats])
        if out:
            traces.append(_cloud([(at, float(value)) for value in sorted(set(out))]))
    x = _categories(list(groups), setting("names"))
    return Chart(tuple(traces), x, Scale(), _width(x, _BOX_CM, least=3), height=4.5)


def _box(at: float, stats: list[float]) -> Iterator[Trace]:
    lowest, lower, median, upper, highest = stats
    left, right = at - _BOX_WIDTH / 2, at + _BOX_WIDTH / 2
    yield Trace("bars", ((left, lower), (right, upper)))
    yield Trace("line", ((left, median), (right, median)), "solid")
    for edge, end in ((lower, lowest), (upper, highest)):
        yield Trace("line", ((at, edge), (at, end)), "thin")
        yield Trace("line", ((at - _STAPLE_WIDTH / 2, end), (at + _STAPLE_WIDTH / 2, end)), "thin")


def _groups(data: Value, by: Value | None) -> dict[Value, Value]:
    if by is not None:
        if len(entries(by)) != len(entries(data)):
            raise MathsError("`by` needs one group for each value")
        members = defaultdict(list)
        for level, value in zip(entries(by), entries(data), strict=True):
            members[_level(level)].append(value)
        return {level: tuple(members[level]) for level in sorted(members, key=level_order)}
    if isinstance(data, dict):
        return data
    if entries(data) and all(isinstance(group, tuple) for group in entries(data)):
        return {str(number): group for number, group in enumerate(entries(data), 1)}
    return {"": data}


def _level(value: Value) -> Value:
    """A truth value is 0 or 1, as it is in a data set's file."""
    return value if isinstance(value, str) else scalar(value)


def _categories(levels: Sequence[Value], names: Value | None) -> Scale:
    if not 1 <= len(levels) <= _MAX_CATEGORIES:
        raise MathsError(f"a chart has from 1 to {_MAX_CATEGORIES} categories, not {len(levels)}")
    if names is not None and len(entries(names)) != len(levels):
        raise MathsError(f"give one of `names` for each of the {len(levels)} categories")
    return Scale("categories", categories=tuple(map(prose, levels if names is None else entries(names))))


def _width(x: Scale, each: float, least: float) -> float:
    longest = max(len(name) for name in x.categories)
    wanted = (len(x.categories) + 0.2) * max(each, longest * LETTER_CM + 0.2)
    return round(min(max(wanted, least), _MOST_CM), 1)


def _bar_chart(spec: FigureSpec, setting: Setting) -> Chart:
    series = _series(setting("bars"))
    levels = list(dict.fromkeys(level for heights in series.values() for level in heights))
    x = _categories(levels, setting("names"))
    each = _BARS_WIDTH / len(series)
    traces = []
    for number, (name, heights) in enumerate(series.items()):
        corners: list[Point] = []
        for at, level in enumerate(levels, 1):
            left = at - _BARS_WIDTH / 2 + number * each
            corners += [(left, 0), (left + each, drawable(heights[level]) if level in heights else 0)]
        traces.append(Trace("bars", tuple(corners), fill=_FILLS[number], legend=prose(name)))
    is_whole = all(float(y).is_integer() for trace in traces for _, y in trace.points)
    y = Scale("counts" if is_whole else "from-zero")
    return Chart(tuple(traces), x, y, _width(x, (len(series) + 0.5) * _BAR_CM, least=6))


def _series(data: Value) -> dict[Value, dict[Value, Value]]:
    """Each series' name, with its height in each category."""
    if not isinstance(data, dict) or not any(isinstance(entry, tuple | dict) for entry in data.values()):
        return {"": _heights(data)}
    if len(data) > len(_FILLS):
        raise MathsError(f"at most {len(_FILLS)} series can be told apart in black and white")
    if len({len(heights) for heights in data.values() if isinstance(heights, tuple)}) > 1:
        raise MathsError("every series needs one height for each category")
    return {name: _heights(heights) for name, heights in data.items()}


def _heights(data: Value) -> dict[Value, Value]:
    if isinstance(data, dict):
        return data
    if any(isinstance(entry, tuple) for entry in entries(data)):
        raise MathsError('name each series, as in {"Men": [3, 5], "Women": [4, 6]}')
    if all(isinstance(entry, str | bool) for entry in entries(data)):
        counts = Counter(map(_level, entries(data)))
        return {level: as_value(counts[level]) for level in sorted(counts, key=level_order)}
    if len(entries(data)) > _MAX_CATEGORIES:
        raise MathsError("these are too many to be heights; to count them, write [text(x) for x in xs]")
    return {str(number): height for number, height in enumerate(entries(data), 1)}


def _residual_plot(spec: FigureSpec, setting: Setting) -> Chart:
    fit = refitted(setting("residuals"))
    fitted, residuals = (list(map(drawable, fit.record[key])) for key in ("fitted", "residuals"))
    zero = Trace("line", ((min(fitted), 0), (max(fitted), 0)), "dotted")
    label = message("axis-residual" if fit.is_linear else "axis-deviance-residual")
    cloud = _cloud(list(zip(fitted, residuals, strict=True)))
    return Chart((zero, cloud), Scale(label=str(message("axis-fitted"))), Scale("symmetric", str(label)))


def _normal_plot(spec: FigureSpec, setting: Setting) -> Chart:
    data = setting("qq")
    is_fit = isinstance(data, dict)
    values = sorted(standardised_residuals(refitted(data)) if is_fit else map(drawable, entries(data)))
    if len(values) < 2:
        raise UndefinedError("it takes at least two values")
    normal = NormalDist().inv_cdf
    scores = list(map(normal, plotting_positions(len(values))))
    lower, _, upper = quantiles(values, method="inclusive")
    slope = (upper - lower) / (2 * normal(0.75))
    line = tuple((score, (lower + upper) / 2 + slope * score) for score in (scores[0], scores[-1]))
    label = message("axis-standardised-residual" if is_fit else "axis-sample-quantile")
    traces = (Trace("line", _rounded(line), "thin"), _cloud(list(zip(scores, values, strict=True))))
    return Chart(traces, Scale(label=str(message("axis-normal-quantile"))), Scale(label=str(label)))


def _cloud(points: list[Point]) -> Trace:
    """Sorted, so that the drawing does not tell which row of the data a point is."""
    ordered = tuple(sorted(_rounded(points)))
    if len(points) > _MOST_CIRCLES:
        return Trace("points", ordered, marker="speck")
    return Trace("points", ordered, marker="circle", sizes=(_CIRCLE_AREA,) * len(points))


def _rounded(points: Sequence[Point]) -> tuple[Point, ...]:
    """Rounding hides the last-digit differences between machines' maths libraries."""
    return tuple((float(f"{x:.8g}"), float(f"{y:.8g}")) for x, y in points)
