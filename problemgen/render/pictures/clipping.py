"""Cuts a figure's lines and areas off at the edges of its plotting area."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import isfinite

from problemgen.questions.variant import Point

# Lines that run along an edge survive rounding.
_SLACK = 1.0


def finite(point: Point) -> bool:
    return isfinite(point[0]) and isfinite(point[1])


def inside(point: Point, width: float, height: float) -> bool:
    return all(_beyond(point, edge) <= 0 for edge in _edges(width, height))


def clip_line(points: list[Point], width: float, height: float) -> list[list[Point]]:
    """The stretches that show. A point with no finite value leaves a gap."""
    lines = [list(run) for is_finite, run in groupby(points, finite) if is_finite]
    for edge in _edges(width, height):
        lines = [stretch for line in lines for stretch in _stretches(line, edge) if len(stretch) > 1]
    return lines


def clip_area(points: list[Point], width: float, height: float) -> list[Point]:
    corners = [point for point in points if finite(point)]
    for edge in _edges(width, height):
        corners = [point for stretch in _stretches(corners + corners[:1], edge) for point in stretch]
    return corners


# The coordinate, its limit, and which way is out.
_Edge = tuple[int, float, int]


def _edges(width: float, height: float) -> tuple[_Edge, ...]:
    return (0, -_SLACK, -1), (0, width + _SLACK, 1), (1, -_SLACK, -1), (1, height + _SLACK, 1)


def _beyond(point: Point, edge: _Edge) -> float:
    coordinate, limit, outwards = edge
    return (point[coordinate] - limit) * outwards


def _stretches(line: list[Point], edge: _Edge) -> Iterator[list[Point]]:
    stretch = [point for point in line[:1] if _beyond(point, edge) <= 0]
    for start, end in pairwise(line):
        before, after = _beyond(start, edge), _beyond(end, edge)
        if (before > 0) != (after > 0):
            # From the end that is inside, since the other may be too far off for the sum to be accurate.
            near, far = (end, start) if before > 0 else (start, end)
            share = _beyond(near, edge) / -abs(before - after)
            stretch.append((near[0] + share * (far[0] - near[0]), near[1] + share * (far[1] - near[1])))
        if after <= 0:
            stretch.append(end)
        elif stretch:
            yield stretch
            stretch = []
    yield stretch
