"""Ink of our own: wobbly strokes for answers and ticks, and writing any ink into a page's boxes.

Ink is a grey image on white at `PER_MM`. Pages are grey too, with any number of pixels to the millimetre.
"""

import re
from itertools import pairwise

import cv2
import numpy as np

from problemgen.scans.geometry import Rect
from problemgen.scans.pixels import Pixels

PER_MM = 200 / 25.4
BALLPOINT, BLUE, PENCIL, FAINT_PENCIL = 0.9, 0.68, 0.48, 0.2

Strokes = list[Pixels]

# Each stroke is a row of points, written as two digits: across and down. Digits stand between rows 0 and 8.
_SHAPES = {
    "0": "20 11 03 05 17 28 37 45 43 31 20",
    "1": "10 08",
    "2": "02 11 20 30 41 43 25 08 08 48",
    "3": "01 20 41 42 24 24 45 47 28 07",
    "4": "20 05 05 55|42 48",
    "5": "40 10 10 04 04 23 44 47 28 07",
    "6": "30 12 05 07 28 47 45 24 05",
    "7": "00 50 50 28",
    "8": "41 20 01 02 24 46 47 28 07 06 24 42 41",
    "9": "41 20 01 03 24 43 41 41 45 38",
    "-": "04 44",
    "+": "04 44|22 26",
    "/": "40 09",
    "(": "20 03 06 29",
    ")": "00 23 26 09",
    "[": "20 00 00 09 09 29",
    "]": "00 20 20 29 29 09",
    "x": "03 48|43 08",
    "l": "00 08",
    "n": "03 08 08 05 23 44 48",
    "A": "08 30 30 68|15 55",
    "B": "00 08|00 30 41 43 14 14 45 47 38 08",
    "C": "51 30 11 04 17 38 57",
}

# The corners of each stroke, as shares of the answer's width and height.
STRIKES: dict[str, list[list[tuple[float, float]]]] = {
    "level": [[(0, 0.5), (1, 0.5)]],
    "two level": [[(0, 0.38), (1, 0.38)], [(0, 0.62), (1, 0.62)]],
    "rising": [[(0, 0.9), (1, 0.1)]],
    "falling": [[(0, 0.1), (1, 0.9)]],
    "two rising": [[(0, 0.7), (1, 0)], [(0, 1), (1, 0.3)]],
    "cross": [[(0, 0.95), (1, 0.05)], [(0, 0.05), (1, 0.95)]],
    "scribble": [[(turn % 2, 0.1 + 0.16 * turn) for turn in range(6)]],
}


def handwrite(text: str, rng: np.random.Generator, height_mm: float = 4.5) -> Pixels:
    """`2^4` is raised, `3//4` is stacked, and `sqrt(2)` gets its sign."""
    return _drawn([stroke * height_mm / 8 for stroke in _arranged(text, rng)])


def tick(style: str, rng: np.random.Generator) -> Pixels:
    """A mark for a 4 mm box: `tick`, `cross` or `filled`."""
    shapes = {
        "tick": [[(0, 2), (1, 3.4), (3.6, 0)]],
        "cross": [[(0, 0), (3.2, 3.2)], [(3.2, 0), (0, 3.2)]],
        "filled": [[(3.6 * (turn % 2), 0.2 * turn) for turn in range(19)]],
    }
    size = rng.uniform(0.9, 1.3)
    return _drawn([size * np.array(line) + rng.normal(0, 0.12, (len(line), 2)) for line in shapes[style]])


def crossed_out(ink: Pixels, rng: np.random.Generator, lines: int = 1) -> Pixels:
    struck = np.pad(ink, ((0, 0), (6, 6)), constant_values=255)
    height, width = struck.shape
    for _ in range(lines):
        start, end = (rng.uniform(0.3, 0.7, 2) * height).astype(int).tolist()
        cv2.line(struck, (1, start), (width - 2, end), 0, 2, cv2.LINE_AA)
    return struck


def struck_out(ink: Pixels, style: str, rng: np.random.Generator) -> Pixels:
    """The ink under slightly bowed strokes, in one of the `STRIKES`, that reach a little past it."""
    struck = np.pad(ink, 20, constant_values=255)
    left, top, width, height = cv2.boundingRect((struck < 128).astype(np.uint8))
    for stroke in STRIKES[style]:
        over = rng.uniform(0.4, 1.5) * PER_MM
        corners = np.array(stroke) + rng.normal(0, (0.02, 0.06), (len(stroke), 2))
        corners = corners * (width + 2 * over, height) + (left - over, top)
        for start, end in pairwise(corners):
            along = np.linspace(0, 1, 12)[:, None]
            bow = np.sin(np.pi * along) * rng.normal(0, 0.02) * (end - start)[::-1] * (1, -1)
            points = 16 * (start + along * (end - start) + bow)
            cv2.polylines(struck, [points.astype(np.int32)], False, 0, 2, cv2.LINE_AA, 4)
    return struck


def write_in(
    page: Pixels, per_mm: float, box: Rect, ink: Pixels, rng: np.random.Generator, pen: float = BALLPOINT
) -> None:
    """Writes somewhere in the box, and smaller where the ink would not fit, as a student does."""
    rows, columns = np.nonzero(ink < 200)
    ink = ink[max(0, rows.min() - 1) : rows.max() + 2, max(0, columns.min() - 1) : columns.max() + 2]
    room = box.grown(-0.8)
    shrink = min(1, room.width * PER_MM / ink.shape[1], room.height * PER_MM / ink.shape[0])
    width, height = (side * shrink / PER_MM for side in ink.shape[::-1])
    x = room.x + rng.uniform(0, 0.6) * (room.width - width)
    y = room.y + rng.uniform(0.2, 0.8) * (room.height - height)
    if shrink < 0.7:
        # Smaller writing is still done with the same pen.
        ink = cv2.erode(ink, np.ones((2, 2), np.uint8))
    write_at(page, per_mm, Rect(x, y, width, height), ink, pen)


def tick_in(
    page: Pixels, per_mm: float, box: Rect, style: str, rng: np.random.Generator, pen: float = BALLPOINT
) -> None:
    ink = tick(style, rng)
    width, height = (side / PER_MM for side in ink.shape[::-1])
    x, y = rng.uniform(-0.4, 0.4, 2)
    place = Rect(box.x + (box.width - width) / 2 + x, box.y + (box.height - height) / 2 + y, width, height)
    write_at(page, per_mm, place, ink, pen)


def write_at(page: Pixels, per_mm: float, place: Rect, ink: Pixels, pen: float = BALLPOINT) -> None:
    x, y, width, height = (round(per_mm * n) for n in (place.x, place.y, place.width, place.height))
    cover = 1 - cv2.resize(ink, (max(1, width), max(1, height)), interpolation=cv2.INTER_AREA) / 255
    region = page[y : y + len(cover), x : x + cover.shape[1]]
    region[:] = region * (1 - pen * cover)


def _arranged(text: str, rng: np.random.Generator) -> Strokes:
    if "//" in text:
        top, bottom = (_arranged(part, rng) for part in text.removeprefix("-").split("//"))
        width = max(_right(top), _right(bottom)) + 3
        strokes = [np.add(stroke, ((width - _right(top)) / 2, -11)) for stroke in top]
        strokes += [np.add(stroke, ((width - _right(bottom)) / 2, 3)) for stroke in bottom]
        minus = [np.array([(-7.0, 0), (-3, 0)])] if text.startswith("-") else []
        return [*minus, *strokes, np.array([(0, 0), (width, rng.normal(0, 0.3))])]
    strokes, x = [], 0.0
    for root, power, character in re.findall(r"sqrt\((.*?)\)|\^(-?\d+)|(.)", text):
        if root:
            piece = [np.add(stroke, (6, 0)) for stroke in _arranged(root, rng)]
            piece.append(np.array([(0, 4), (2, 9), (4, -2.5), (_right(piece) + 1, -2.5)]))
        elif power:
            piece = [0.65 * stroke + (0, -3.5) for stroke in _arranged(power, rng)]
        elif character == " ":
            x += 2.5
            continue
        else:
            piece = _character(character, rng)
        strokes += [np.add(stroke, (x, 0)) for stroke in piece]
        x = _right(strokes) + rng.uniform(1.8, 2.6)
    return strokes


def _character(character: str, rng: np.random.Generator) -> Strokes:
    if character in ".,":
        return [np.array([(0, 7.8), (0.2, 8)] if character == "." else [(0.8, 7.3), (0, 10.3)])]
    strokes = []
    for stroke in _SHAPES[character].split("|"):
        points = np.array([(int(x), int(y)) for x, y in stroke.split()], float)
        for _ in range(2):
            # Cutting each corner rounds the stroke. A point given twice stays sharp.
            cuts = np.stack(
                [0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1
            )
            points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
        strokes.append(points)
    lean, drop = np.eye(2) + rng.normal(0, 0.03, (2, 2)), rng.normal(0, 0.15)
    return [stroke @ lean + (0, drop) for stroke in strokes]


def _right(strokes: Strokes) -> float:
    return max(stroke[:, 0].max() for stroke in strokes)


def _drawn(strokes_mm: Strokes) -> Pixels:
    fine = 3 * PER_MM
    origin = np.vstack(strokes_mm).min(axis=0) - 0.5
    lines = [((stroke - origin) * fine).round().astype(np.int32) for stroke in strokes_mm]
    width, height = np.vstack(lines).max(axis=0) + round(0.5 * fine)
    canvas = np.full((height, width), 255, np.uint8)
    cv2.polylines(canvas, lines, False, 0, round(0.38 * fine), cv2.LINE_AA)
    return cv2.resize(canvas, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
