"""A Figure as a Picture: black and grey only, so that it survives a photocopier."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import sqrt

from problemgen.questions.variant import Axis, Figure, Fill, Marker, Point, Side, Stroke, Trace
from problemgen.render.pictures.clipping import clip_area, clip_line, inside
from problemgen.render.pictures.formula import typeset
from problemgen.render.pictures.picture import EM, Contour, Inset, Picture, polyline, rectangle
from problemgen.render.prose import Formula, runs

# A centimetre, when the type size is 11 pt.
_CM = EM * 72 / 2.54 / 11
_LABEL, _SMALL, _SMALLEST = 0.88, 0.8, 0.6
_DIGIT, _ASCENDER = 680, 740
_AXIS_LINE, _TICK, _GAP, _RADIUS = 50, 230, 220, 200
_LEGEND_SAMPLE, _LEGEND_ROW = 1900, 1200
_AREA, _GRID, _WHITE = "#dddddd", "#cccccc", "#ffffff"
_STROKES: dict[Stroke, tuple[float, tuple[float, ...]]] = {
    "solid": (95, ()),
    "dashed": (80, (380, 300)),
    "dotted": (100, (1, 230)),
    "thin": (42, ()),
}
_BAR_LINE, _HATCH_LINE, _HATCH_STEP = 42, 32, 330
# Each fill's colour, and the slopes of its hatching.
_FILLS: dict[Fill, tuple[str, tuple[int, ...]]] = {
    "light": (_AREA, ()),
    "dark": ("#777777", ()),
    "white": (_WHITE, ()),
    "hatched": (_WHITE, (1,)),
    "black": ("#000000", ()),
    "crossed": (_WHITE, (1, -1)),
}
# A speck's diameter among a few points, and among so many that larger ones would merge.
_SPECK, _FINE_SPECK, _FEW_SPECKS = 210, 120, 1000
_SIDES: dict[Side, tuple[int, int]] = {
    "above": (0, 1),
    "below": (0, -1),
    "left": (-1, 0),
    "right": (1, 0),
    "centre": (0, 0),
}
_TEX_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "%&#_{}$"} | {"\\": r"\textbackslash{}", "^": "ˆ", "~": "∼", "'": "’"}
)


@lru_cache(maxsize=512)
def draw(figure: Figure) -> Picture:
    canvas = _Canvas(figure)
    # Areas first, so that they hide neither the grid nor a line.
    for trace in figure.traces:
        if trace.shape == "area":
            canvas.area(trace)
    canvas.frame()
    for trace in figure.traces:
        if trace.shape == "bars":
            canvas.bars(trace)
    for trace in sorted(figure.traces, key=lambda trace: trace.shape != "line"):
        canvas.trace(trace)
    canvas.legend()
    if figure.letter:
        canvas.write(rf"$\mathbf{{{figure.letter}}}$", (EM / 2, canvas.top), "above", _GAP, scale=1)
    return canvas.picture()


def label(text: str) -> Picture:
    """Prose on one line, wholly in the maths font, whose letters match the text's."""
    return typeset(
        "".join(f"{{{run.tex}}}" if isinstance(run, Formula) else _words(run) for run in runs(text))
    )


def _words(markdown: str) -> str:
    tex = ""
    for stars, stressed, plain in re.findall(r"(\*{1,2})(\S[^*]*)\1|([^*]+|\*)", markdown):
        words = re.sub(r"\\([^\w\s])", r"\1", stressed or plain)
        words = re.sub(r"(?<!\w)-(?=[\d.])", "−", words).translate(_TEX_ESCAPES)
        tex += "\\" + ("text", "textit", "textbf")[len(stars)] + f"{{{words}}}"
    return tex


class _Canvas:
    """The origin is the plotting area's bottom left corner."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.width, self.height = figure.width * _CM, figure.height * _CM
        self.shapes: list[Contour] = []
        self.insets: list[Inset] = []
        self.left, self.bottom, self.right, self.top = 0.0, 0.0, self.width, self.height

    def picture(self) -> Picture:
        edge = 2 * _AXIS_LINE
        image = next((trace.image for trace in self.figure.traces if trace.image), None)
        plot = Picture(
            self.width, self.height, 0, "", shapes=tuple(self.shapes), insets=tuple(self.insets), image=image
        )
        # The baseline is the x axis, so that figures side by side line up.
        return Picture(
            width=self.right - self.left + 2 * edge,
            height=self.top + edge,
            depth=edge - self.bottom,
            speech=self.figure.description,
            insets=(Inset(plot, edge - self.left, 0, 1),),
        )

    def place(self, point: Point) -> Point:
        return _along(self.figure.x, point[0]) * self.width, _along(self.figure.y, point[1]) * self.height

    def cover(self, left: float, bottom: float, right: float, top: float) -> None:
        self.left, self.bottom = min(self.left, left), min(self.bottom, bottom)
        self.right, self.top = max(self.right, right), max(self.top, top)

    def write(self, text: str, at: Point, side: Side, gap: float = 0, scale: float = _SMALL) -> None:
        if not text:
            return
        picture = label(text)
        # Ordinary letters count as a digit's height, so that labels in a row share a baseline.
        tallest = picture.height if picture.height > _ASCENDER else _DIGIT
        width, height, depth = picture.width * scale, tallest * scale, picture.depth * scale
        across, up = _SIDES[side]
        x = at[0] - width / 2 + across * (width / 2 + gap)
        y = at[1] + {1: gap + depth, 0: -270 * scale, -1: -gap - height}[up]
        self.insets.append(Inset(picture, x, y, scale))
        self.cover(x, y - depth, x + width, y + height)

    def frame(self) -> None:
        figure = self.figure
        xs, ys = list(_ticks(figure.x, self.width)), list(_ticks(figure.y, self.height))
        if figure.grid:
            self.shapes += [Contour(polyline([(x, 0), (x, self.height)]), 30, _GRID) for x, _ in xs]
            self.shapes += [Contour(polyline([(0, y), (self.width, y)]), 30, _GRID) for y, _ in ys]
        if not figure.axes:
            return
        lines = [polyline([(0, self.height), (0, 0), (self.width, 0)])]
        lines += [polyline([(x, 0), (x, -_TICK)]) for x, _ in xs]
        lines += [polyline([(0, y), (-_TICK, y)]) for y, _ in ys]
        self.shapes.append(Contour(" ".join(lines), _AXIS_LINE))
        self.cover(-_TICK, -_TICK, 0, 0)
        scale = max(_SMALLEST, _uncrowded(xs))
        for x, text in xs:
            self.write(text, (x, -_TICK), "below", _GAP, scale)
        for y, text in ys:
            self.write(text, (-_TICK, y), "left", _GAP)
        self.write(figure.x.label, (self.width / 2, self.bottom), "below", _GAP * 1.3, _LABEL)
        self.y_label()

    def y_label(self) -> None:
        picture = label(self.figure.y.label)
        if picture.width <= 1.5 * EM:
            self.write(self.figure.y.label, (self.left, self.height / 2), "left", _GAP * 1.5, _LABEL)
            return
        length = picture.width * _LABEL
        x, y = self.left - _GAP * 1.5 - picture.depth * _LABEL, (self.height - length) / 2
        self.insets.append(Inset(picture, x, y, _LABEL, turned=True))
        self.cover(x - picture.height * _LABEL, y, x, y + length)

    def area(self, trace: Trace) -> None:
        if corners := clip_area([self.place(point) for point in trace.points], self.width, self.height):
            self.shapes.append(Contour(polyline(corners) + " Z", colour=_AREA))

    def bars(self, trace: Trace) -> None:
        corners = [self.place(point) for point in trace.points]
        for one, other in zip(corners[::2], corners[1::2], strict=True):
            left, right = sorted(min(max(x, 0), self.width) for x in (one[0], other[0]))
            bottom, top = sorted(min(max(y, 0), self.height) for y in (one[1], other[1]))
            self.shapes += _bar(trace.fill, left, bottom, right - left, top - bottom)

    def trace(self, trace: Trace) -> None:
        points = [self.place(point) for point in trace.points]
        if trace.shape == "points" and trace.marker == "speck" and not trace.labels:
            self.shapes += _specks([point for point in points if inside(point, self.width, self.height)])
            return
        if trace.shape == "line":
            self.shapes += [_line(line, trace.stroke) for line in clip_line(points, self.width, self.height)]
        for point, text, size in zip_longest(points, trace.labels[: len(points)], trace.sizes[: len(points)]):
            # A label may stand a little outside the axes.
            if trace.shape != "points" and text:
                if inside((point[0] + self.width, point[1] + self.height), 3 * self.width, 3 * self.height):
                    self.write(text, point, trace.side, _GAP)
            elif trace.shape == "points" and inside(point, self.width, self.height):
                radius = _RADIUS * sqrt(1 if size is None else max(size, 0))
                self.shapes += _marker(trace.marker, point, radius)
                self.cover(point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius)
                self.write(text or "", point, trace.side, radius + _GAP * 0.7)

    def legend(self) -> None:
        """Under the plot, where it can hide nothing."""
        x, y = 0.0, self.bottom - _LEGEND_ROW * 0.7
        for trace in self.figure.traces:
            if not trace.legend:
                continue
            sample = _LEGEND_SAMPLE if trace.shape == "line" else _LEGEND_SAMPLE / 3
            length = sample + 1.5 * _GAP + label(trace.legend).width * _SMALL
            if x and x + length > self.width:
                x, y = 0, y - _LEGEND_ROW
            if trace.shape == "line":
                self.shapes.append(_line([(x, y), (x + sample, y)], trace.stroke))
            elif trace.shape == "area":
                self.shapes.append(Contour(rectangle(x, y - sample / 2, sample, sample), colour=_AREA))
            elif trace.shape == "bars":
                self.shapes += _bar(trace.fill, x, y - sample / 2, sample, sample)
            elif trace.shape == "points":
                self.shapes += _marker(trace.marker, (x + sample / 2, y), _RADIUS)
            self.write(trace.legend, (x + sample, y), "right", 1.5 * _GAP)
            self.cover(x, y - _LEGEND_SAMPLE / 6, x, y)
            x += length + EM


def _along(axis: Axis, value: float) -> float:
    return (value - axis.low) / (axis.high - axis.low) if axis.high != axis.low else 0.5


def _ticks(axis: Axis, length: float) -> Iterator[tuple[float, str]]:
    for value, text in sorted(axis.ticks):
        if -1e-6 <= (share := _along(axis, value)) <= 1 + 1e-6:
            yield share * length, text


def labels_collide(figure: Figure) -> bool:
    """Whether the labels along the x axis overlap even in the smallest type."""
    return _uncrowded(list(_ticks(figure.x, figure.width * _CM))) < _SMALLEST * 0.9


def _uncrowded(ticks: list[tuple[float, str]]) -> float:
    """The type size at which neighbouring labels do not touch."""
    labelled = [(x, label(text).width + 300) for x, text in ticks if text]
    fits = (2 * abs(b - a) / (first + second) for (a, first), (b, second) in pairwise(labelled))
    return min([_SMALL, *fits])


def _line(points: list[Point], stroke: Stroke) -> Contour:
    width, dashes = _STROKES[stroke]
    return Contour(polyline(points), width, dashes=dashes)


def _bar(fill: Fill, left: float, bottom: float, width: float, height: float) -> list[Contour]:
    colour, slopes = _FILLS[fill]
    outline = rectangle(left, bottom, width, height)
    hatching = [
        polyline([(left + x, bottom + y) for x, y in line])
        for slope in slopes
        for start in range(-round(height + width), round(height + width), _HATCH_STEP)
        for line in clip_line([(0, start), (width, start + slope * width)], width, height)
    ]
    inside_lines = [Contour(" ".join(hatching), _HATCH_LINE)] if hatching else []
    return [Contour(outline, colour=colour), *inside_lines, Contour(outline, _BAR_LINE)]


def _specks(points: list[Point]) -> list[Contour]:
    """Each is the round end of a line too short to see, which takes a tenth of the bytes of a circle."""
    if not points:
        return []
    path = " ".join(polyline([(x, y), (x + 1, y)]) for x, y in points)
    return [Contour(path, _SPECK if len(points) <= _FEW_SPECKS else _FINE_SPECK)]


def _marker(marker: Marker, at: Point, radius: float) -> list[Contour]:
    x, y = at

    def around(*offsets: Point) -> list[Point]:
        return [(x + across * radius, y + up * radius) for across, up in offsets]

    if marker == "speck":
        return _specks([at])
    if marker == "cross":
        return [Contour(f"{polyline(around((-1, -1), (1, 1)))} {polyline(around((-1, 1), (1, -1)))}", 75)]
    if marker == "square":
        return [Contour(rectangle(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius))]
    if marker == "triangle":
        return [Contour(polyline(around((-1.2, -0.75), (1.2, -0.75), (0, 1.35))) + " Z")]
    circle = polyline(around((1, 0)))
    bend = 0.5523  # Makes a cubic curve a quarter circle.
    for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        quarter = around((a - bend * b, b + bend * a), (bend * a - b, bend * b + a), (-b, a))
        circle += " C" + " ".join(f"{px:.0f} {py:.0f}" for px, py in quarter)
    circle += " Z"
    return [Contour(circle)] if marker == "dot" else [Contour(circle, colour=_WHITE), Contour(circle, 60)]
