import random
from dataclasses import replace
from math import inf, nan
from xml.etree import ElementTree

import pytest

from problemgen.questions.variant import Trace
from problemgen.render.html import figure_svg
from problemgen.render.pictures.clipping import clip_area, clip_line
from problemgen.render.pictures.plotting import draw, label
from tests.render.samples import BLANK_AXES, SIGMOID


def rounded(points):
    return [(round(x, -1), round(y, -1)) for x, y in points]


def test_a_line_is_cut_where_it_leaves_and_returns():
    up, down = clip_line([(0, 0), (500, 2000), (1000, 0)], 1000, 1000)
    assert rounded(up) == [(0, 0), (250, 1000)]
    assert rounded(down) == [(750, 1000), (1000, 0)]


def test_points_that_are_not_finite_leave_a_gap():
    points = [(0, 0), (1, 1), (2, nan), (3, 3), (4, 4), (5, inf)]
    assert clip_line(points, 10, 10) == [points[:2], points[3:5]]


def test_a_very_steep_line_ends_on_the_edge():
    (line,) = clip_line([(500, 1e30), (500, 0)], 1000, 1000)
    assert rounded(line) == [(500, 1000), (500, 0)]


def test_clipped_rectangles_have_the_area_of_the_overlap():
    rng = random.Random(1)
    for _ in range(200):
        (x0, x1), (y0, y1) = (sorted(rng.uniform(-900, 1900) for _ in range(2)) for _ in range(2))
        corners = clip_area([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], 1000, 1000)
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        area = sum(a[0] * b[1] - b[0] * a[1] for a, b in edges) / 2
        overlap = max(0, min(x1, 1000) - max(x0, 0)) * max(0, min(y1, 1000) - max(y0, 0))
        assert area == pytest.approx(overlap, abs=4100)


def test_a_point_is_drawn_at_its_coordinates():
    figure = replace(
        BLANK_AXES, axes=False, traces=(Trace("points", ((0.25, 0.75), (2, 2)), marker="square"),)
    )
    plot = draw(figure).insets[0].picture
    (square,) = plot.shapes
    corners = [tuple(map(float, point.split())) for point in square.path.strip("MZ ").split(" L")]
    assert sum(x for x, _ in corners) / 4 == pytest.approx(plot.width / 4, abs=1)
    assert sum(y for _, y in corners) / 4 == pytest.approx(plot.height * 3 / 4, abs=1)


@pytest.mark.parametrize(
    ("prose", "printed"),
    [
        ("-2.5", "−2.5"),
        (r"50% & {a_b} #1 \$", "50% & {a_b} #1 $"),
        ("*in* **bold**", "in bold"),
        ("a^b~\\", "aˆb∼\\"),
    ],
)
def test_a_label_may_hold_any_sign(prose, printed):
    assert label(prose).text == printed


def test_a_standalone_figure_is_well_formed_and_described():
    svg = ElementTree.fromstring(figure_svg(replace(SIGMOID, description="a < b & c")))
    assert svg.find("{*}title").text == "a < b & c"
    defined = {path.get("id") for path in svg.findall("{*}defs/{*}path")}
    assert defined == {use.get("href")[1:] for use in svg.findall(".//{*}use")}
