import cv2
import numpy as np
import pytest

from benchmarks.paper import pen, spoiling
from benchmarks.paper.plain_page import PAGE_PER_MM, plain_layout, print_page
from problemgen.scans.alignment import placed_by_symbols
from problemgen.scans.box_ink import ink_in
from problemgen.scans.door import ScanFile
from problemgen.scans.finding_codes import find_page, upright
from problemgen.scans.geometry import BoxUse, PrintedPage, Rect
from problemgen.scans.page_codes import PageCode, symbol_squares
from problemgen.scans.page_contents import BoxState
from problemgen.scans.page_reading import read_page
from problemgen.scans.pixels import darkness, scaled
from problemgen.scans.stored_form import MAX_BYTES, compact
from problemgen.scans.strays import stray_ink
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking

CODE = PageCode("7KQ2", "M9XD4", 2)
LAYOUT = plain_layout([BoxUse.NUMBER] * 10 + [BoxUse.FORMULA, BoxUse.PICTURE], ticks=10)
RECTS = {box.name: box.rect for box in LAYOUT.boxes}
CLEAN = print_page(CODE, LAYOUT)
FIRST_OPTIONS, SECOND_OPTIONS = [f"t{n}" for n in range(5)], [f"t{n}" for n in range(5, 10)]


class Paper:
    def __init__(self, seed=0):
        self.page, self.rng = CLEAN.copy(), np.random.default_rng(seed)

    def write(self, name, text, tone=pen.BALLPOINT):
        ink = pen.handwrite(text, self.rng) if isinstance(text, str) else text
        pen.write_in(self.page, PAGE_PER_MM, RECTS[str(name)], ink, self.rng, tone)

    def write_at(self, place, text):
        pen.write_at(self.page, PAGE_PER_MM, place, pen.handwrite(text, self.rng))

    def tick(self, name, style):
        pen.tick_in(self.page, PAGE_PER_MM, RECTS[name], style, self.rng)

    def cover(self, rect):
        x, y, width, height = (round(PAGE_PER_MM * n) for n in (rect.x, rect.y, rect.width, rect.height))
        self.page[y : y + height, x : x + width] = 255

    def scanned(self):
        return scaled(self.page, 2 / 3)

    def spoiled(self, spoil):
        return opened(spoil(self.page, PAGE_PER_MM, self.rng))


def opened(file):
    with ScanFile(file) as pages:
        return pages.page(0)


def read(grey, recogniser=None):
    sighting = find_page(grey)
    assert sighting.code == CODE
    return read_page(darkness(grey), placed_by_symbols(sighting, LAYOUT), LAYOUT, recogniser, CLEAN)


@pytest.mark.parametrize("spoil", [spoiling.copied, spoiling.photographed])
def test_a_spoiled_page_is_read_and_so_is_its_stored_form(spoil, recogniser):
    written = ["1024", "-0.75", "3/4", "-3//8", "1, 2, 3", "[-2.5, 3)", "ln 3", "2^4", "3sqrt(5)"]
    paper = Paper()
    for name, text in [*enumerate(written), (10, "2x+1"), (11, "123")]:
        paper.write(name, text, pen.BLUE)
    for name, style in {"t1": "tick", "t3": "cross", "t5": "filled", "t6": "cross"}.items():
        paper.tick(name, style)
    grey = paper.spoiled(spoil)
    kept = compact(darkness(grey))
    assert len(kept) < MAX_BYTES
    for image in (grey, opened(kept)):
        found = read(image, recogniser)
        boxes = [found.boxes[str(name)] for name in (*range(9), 10)]
        typed = [text.replace("//", "/").replace(", ", ",") for text in (*written, "2x+1")]
        assert [box.text for box in boxes] == typed and sum(box.sure for box in boxes) >= 9
        assert found.boxes["9"].state is BoxState.EMPTY
        assert (found.boxes["11"].state, found.boxes["11"].text) == (BoxState.WRITTEN, "")
        assert (found.ticked(FIRST_OPTIONS), found.ticked(SECOND_OPTIONS)) == (["t1", "t3"], None)
        assert not found.unused


@pytest.mark.parametrize("text", ["2^4", "10^-3", "3^12", "1//2", "1.5", "-7", "2ln(3)", "(1, 5]", "sqrt(2)"])
def test_a_sure_reading_is_never_a_flattened_one(text, recogniser):
    paper = Paper(1)
    for name in range(10):
        paper.write(name, pen.handwrite(text, paper.rng, height_mm=3.5 + 0.2 * name))
    boxes = read(paper.scanned(), recogniser).boxes
    sure = [boxes[str(name)].text for name in range(10) if boxes[str(name)].sure]
    typed = text.replace("//", "/").replace("^-3", "^(-3)").replace(", ", ",")
    assert set(sure) == {typed} and len(sure) >= 7


def test_a_comma_before_three_digits_is_doubted_only_where_it_may_mean_thousands(recogniser):
    paper = Paper()
    paper.write(0, "1,234")
    english = read(paper.scanned(), recogniser).boxes["0"]
    with speaking(find_language("de")):
        german = read(paper.scanned(), recogniser).boxes["0"]
    assert (english.text, english.sure) == ("1,234", False)
    assert (german.text, german.sure) == ("1,234", True)


def test_crossed_out_doubled_and_overrunning_answers_go_to_a_person(recogniser):
    paper = Paper()
    for name, text in enumerate(["24", "365", "0.75", "8", "-12", "5"]):
        paper.write(name, pen.crossed_out(pen.handwrite(text, paper.rng), paper.rng, lines=1 + name % 3))
    paper.write(6, "2     4")
    paper.write(7, np.vstack([pen.handwrite("24", np.random.default_rng(0))] * 2))
    box = RECTS["8"]
    paper.write_at(Rect(box.x + box.width - 10, box.y + 3, 13, 5.5), "123")
    boxes = read(paper.scanned(), recogniser).boxes
    assert [(boxes[str(n)].state, boxes[str(n)].sure) for n in range(9)] == [(BoxState.WRITTEN, False)] * 9


@pytest.mark.parametrize("seed", range(3))
def test_the_least_writing_is_not_taken_for_blank(seed):
    paper = Paper(seed)
    for name, text in enumerate(["1", "-", "7", "0.5"]):
        paper.write(name, text, pen.FAINT_PENCIL)
        paper.write(name + 4, pen.handwrite(text, paper.rng, height_mm=2.5))
    boxes = read(paper.spoiled(spoiling.photographed)).boxes
    assert [name for name in range(12) if boxes[str(name)].state is BoxState.EMPTY] == [8, 9, 10, 11]
    assert not any(boxes[str(name)].sure for name in range(8))


def test_an_unused_page_is_told_from_one_with_a_note():
    paper = Paper()
    paper.page = spoiling.showing_through(CLEAN, CLEAN, 0.05)
    found = read(paper.spoiled(spoiling.copied))
    assert found.unused and found.ticked(FIRST_OPTIONS) == []

    note = Rect(RECTS["0"].x + RECTS["0"].width + 3, RECTS["0"].y + 3, 8, 5)
    paper.write_at(note, "42")
    found = read(paper.spoiled(spoiling.copied))
    assert found.strays and all(stray.overlaps(note) for stray in found.strays)
    assert found.boxes["0"].doubt.code == "ink-beside-box" and found.boxes["5"].state is BoxState.EMPTY
    assert not found.unused and found.ticked(FIRST_OPTIONS) is None


@pytest.mark.parametrize("place", [(100, 824), (230, 824), (100, 600)])
def test_a_note_on_a_nearly_bare_page_is_not_lost_in_uncurling(place):
    font, to_pixels = cv2.FONT_HERSHEY_SIMPLEX, np.diag([3.0, 3, 1])
    clean = cv2.putText(np.full((891, 630), 255, np.uint8), "Page 2 of 2", (70, 846), font, 0.5, 0, 1)
    page = cv2.putText(clean.copy(), "x = 46", place, font, 0.75, 0, 2)
    assert stray_ink(255 - page, to_pixels, PrintedPage(210, 297, ()), clean, [])


def test_a_box_without_its_outline_is_not_blank_and_a_dot_is_no_tick():
    paper = Paper()
    paper.cover(RECTS["3"].grown(1))
    pen.write_at(paper.page, PAGE_PER_MM, RECTS["t0"].grown(-1.5), np.zeros((4, 4), np.uint8))
    boxes = read(paper.scanned()).boxes
    assert {name: box.doubt.code for name, box in boxes.items() if box.state is not BoxState.EMPTY} == {
        "3": "box-not-found",
        "t0": "tick-unclear",
    }


@pytest.mark.parametrize("lost", [1, 2])
def test_torn_corners_do_not_lose_the_page(lost):
    paper = Paper()
    paper.tick("t2", "tick")
    for square in symbol_squares(LAYOUT.width, LAYOUT.height)[:lost]:
        paper.cover(square.grown(1))
    assert read(paper.spoiled(spoiling.copied)).ticked(FIRST_OPTIONS) == ["t2"]


def test_the_wrong_layout_is_a_problem_and_nothing_is_blank():
    grey = Paper().scanned()
    layout = plain_layout([BoxUse.NUMBER] * 12, size=(216, 356))
    found = read_page(darkness(grey), placed_by_symbols(find_page(grey), layout), layout, None)
    assert found.problem.code == "page-boxes-not-found"
    assert {box.state for box in found.boxes.values()} == {BoxState.DOUBTFUL}


def test_a_page_without_a_code_says_why():
    page, scrap = Paper().scanned(), Paper()
    scrap.page[:] = 255
    bare = scrap.spoiled(spoiling.copied)
    scrap.write_at(Rect(50, 50, 5, 6), "7")
    other = scaled(print_page(PageCode("7KQ2", "M9XD4", 3), LAYOUT), 2 / 3)
    cases = {
        "page-blurred": cv2.GaussianBlur(page, (0, 0), 5),
        "page-too-small": scaled(page, 0.15),
        "page-too-dark": np.zeros_like(page),
        "page-empty": bare,
        "page-no-code": scrap.spoiled(spoiling.copied),
        "page-several-codes": np.hstack([page, other]),
    }
    assert [find_page(image).code for image in cases.values()] == list(cases)


@pytest.mark.parametrize("turns", range(4))
def test_a_page_is_turned_upright(turns):
    page = Paper().scanned()
    turned = np.ascontiguousarray(np.rot90(page, turns))
    assert np.array_equal(upright(turned, find_page(turned)), page)


def test_a_barely_raised_or_touching_exponent_is_not_credited_as_a_digit(recogniser):
    paper = Paper()
    places = [(lift, gap) for lift in (0.4, 0.5, 0.6, 0.7, 0.9) for gap in (-1.2, 0)]
    for name, (lift, gap) in enumerate(places):
        x, y = RECTS[str(name)].x + 5, RECTS[str(name)].y + 4.5
        paper.write_at(Rect(x, y, 3.6, 6), "2")
        paper.write_at(Rect(x + 3.6 + gap, y + 2 - 5 * lift, 2.8, 4), "4")
    boxes = read(paper.scanned(), recogniser).boxes
    assert {boxes[str(name)].text for name in range(10) if boxes[str(name)].sure} == {"2^4"}


def test_a_digit_may_drift_after_a_point_but_an_exponent_there_is_not_credited(recogniser):
    paper = Paper()
    for name, (height, lift) in enumerate([(5.5, 1.3), (3.8, 1.8)]):
        x, y = RECTS[str(name)].x + 5, RECTS[str(name)].y + 4.5
        paper.write_at(Rect(x, y, 9, 5.5), "3.2")
        paper.write_at(Rect(x + 9.3, y + 5.5 - height - lift, 0.65 * height, height), "4")
    paper.write(2, "07")
    boxes = read(paper.scanned(), recogniser).boxes
    assert [boxes[name].text if boxes[name].sure else None for name in "012"] == ["3.24", None, None]


@pytest.mark.parametrize(("apart", "is_empty"), [(130, True), (12, False)])
def test_dust_over_a_large_box_is_told_from_pencil_broken_into_specks(apart, is_empty):
    box = np.zeros((480, 1280), np.uint8)
    for x in range(100, 100 + 8 * apart, apart):
        box[200:202, x : x + 2] = 160
    assert (ink_in(box) is None) == is_empty
