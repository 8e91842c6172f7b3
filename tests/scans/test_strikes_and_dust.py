import cv2
import numpy as np
import pytest

from benchmarks.paper import pen
from problemgen.scans.page_contents import BoxState
from tests.scans.test_page_reading import Paper, read

SHORT = ["0", "2", "3", "4", "5", "6", "8", "9", "12", "25"]


def boxes_with(inks, recogniser):
    paper = Paper()
    for name, ink in enumerate(inks):
        paper.write(name, ink)
    boxes = read(paper.scanned(), recogniser).boxes
    return [boxes[str(name)] for name in range(len(inks))]


@pytest.mark.parametrize("style", pen.STRIKES)
def test_a_short_answer_that_is_struck_out_is_not_sure(style, recogniser):
    rng = np.random.default_rng(0)
    boxes = boxes_with([pen.struck_out(pen.handwrite(text, rng), style, rng) for text in SHORT], recogniser)
    assert {box.state for box in boxes} == {BoxState.WRITTEN}
    assert [box.text for box in boxes if box.sure] == []


def test_the_same_answers_are_sure_when_left_standing(recogniser):
    assert [box.text for box in boxes_with(SHORT, recogniser) if box.sure] == SHORT


def with_speck(side, grey, depth):
    rng = np.random.default_rng(0)
    four, six = (cv2.resize(pen.handwrite(digit, rng), (30, 44)) for digit in "46")
    gap = np.full((44, 8), 255, np.uint8)
    row = round(4 + 36 * depth)
    gap[row : row + side, 2 : 2 + side] = grey
    return np.hstack([four, gap, six])


@pytest.mark.parametrize(
    ("side", "grey", "depth"), [(2, 0, 0.9), (4, 110, 0.9), (4, 0, 0.45)], ids=["small", "faint", "high"]
)
def test_a_speck_is_no_decimal_point(side, grey, depth, recogniser):
    point, speck = boxes_with([with_speck(4, 0, 0.9), with_speck(side, grey, depth)], recogniser)
    assert (point.text, point.sure) == ("4.6", True)
    assert speck.text == "46" or not speck.sure
