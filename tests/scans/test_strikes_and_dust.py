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


def with_line(ink, start, end):
    """The ends of the line are pixels across, and down from the middle of the ink."""
    struck = np.pad(ink, ((0, 0), (10, 10)), constant_values=255)
    ends = [(x % struck.shape[1], len(struck) // 2 + y) for x, y in (start, end)]
    return cv2.line(struck, *ends, 0, 2, cv2.LINE_AA)


def test_a_strike_along_a_fraction_bar_is_not_sure(recogniser):
    rng = np.random.default_rng(0)
    # The line swells the bar, forks from it, lies beside it, and lies against a digit.
    drops = [(2, 2), (-3, -3), (-4, 4), (7, 7), (-10, -10)]
    inks = [pen.handwrite(text, rng, height_mm=3.5) for text in ("1//2", "3//8")]
    struck = [with_line(ink, (2, left), (-2, right)) for ink in inks for left, right in drops]
    assert [box.text for box in boxes_with(struck, recogniser) if box.sure] == []
    assert [box.text for box in boxes_with(inks, recogniser) if box.sure] == ["1/2", "3/8"]


def test_a_long_bowed_strike_is_not_sure(recogniser):
    rng = np.random.default_rng(1)
    texts = ["0.0307", "7.6", "1024", "13737.5", "-19.94"]
    inks = [
        pen.struck_out(pen.handwrite(t, rng), style, rng) for t in texts for style in ("rising", "falling")
    ]
    assert [box.text for box in boxes_with(inks, recogniser) if box.sure] == []


def test_a_minus_sign_that_touches_its_digit_is_not_lost(recogniser):
    rng = np.random.default_rng(0)
    inks = []
    for digit in "056897":
        ink = np.pad(pen.handwrite(digit, rng), ((0, 0), (24, 0)), constant_values=255)
        row = len(ink) // 2
        inks.append(cv2.line(ink, (10, row), (int(np.argmax(ink[row] < 128)), row), 0, 2, cv2.LINE_AA))
    assert [box.text for box in boxes_with(inks, recogniser) if box.sure and box.text[0] != "-"] == []


def test_dust_does_not_hold_up_a_number_that_has_its_point(recogniser):
    ink = np.pad(pen.handwrite("2.75", np.random.default_rng(0)), 4, constant_values=255)
    gap = np.flatnonzero(ink[:, :-12].min(axis=0) > 200)[-2]
    ink[-12:-9, gap - 2 : gap] = 0
    cramped = np.delete(with_speck(4, 0, 0.9), [29, 30, 37, 38], axis=1)
    boxes = boxes_with([ink, cramped, with_speck(3, 0, 0.9)], recogniser)
    assert [box.text for box in boxes if box.sure] == ["2.75", "4.6", "4.6"]


def test_a_continental_one_is_told_from_a_barred_seven(recogniser):
    def drawn(*strokes):
        paper = np.full((50, 40), 255, np.uint8)
        return cv2.polylines(paper, [np.array(stroke) for stroke in strokes], False, 0, 2, cv2.LINE_AA)

    ones = [drawn([(4, 4 + drop), (16, drop), (28, 4), (24, 46)]) for drop in (14, 18)]
    seven = drawn([(4, 10), (30, 4), (18, 46)], [(12, 27), (35, 26)])
    assert [box.text for box in boxes_with([*ones, seven], recogniser) if box.sure] == ["1", "1", "7"]
