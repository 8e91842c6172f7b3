"""From the page as it was set to the image: by its symbols, and then each box by its own outline."""

from dataclasses import dataclass

import cv2
import numpy as np

from problemgen.scans.geometry import PrintedPage, Rect
from problemgen.scans.page_codes import symbol_squares
from problemgen.scans.page_contents import Sighting
from problemgen.scans.pixels import PER_MM, Pixels, square

# A straightened box comes with this much of its surroundings, in pixels.
SURROUND = 2 * PER_MM
# Curled paper moves a box this far from where the symbols put it.
_CURL_MM = 4.5
# Once a box is found, any part of a side may still be this many pixels out.
_BOW = 10
_PIECE = 6 * PER_MM
_FAINTEST_LINE = 28


@dataclass(frozen=True)
class StraightBox:
    # Darkness at `PER_MM`, with the outline `SURROUND` from each edge if it was found.
    dark: Pixels
    found: bool
    # The least rectangle round the outline where it was found, on the page that the symbols straighten.
    seen_at: Rect


def homography(sighting: Sighting, page: PrintedPage) -> Pixels:
    """The map from millimetres to pixels."""
    squares = symbol_squares(page.width, page.height)
    printed = np.array([point for corner in sighting.symbols for point in _corners(squares[corner])])
    seen = np.array([point for points in sighting.symbols.values() for point in points], float) - 0.5
    if len(sighting.symbols) > 2:
        return cv2.findHomography(printed, seen)[0]
    # Two small symbols say too little about perspective, but place a flat scan well.
    similarity = cv2.estimateAffinePartial2D(printed, seen, ransacReprojThreshold=1000)[0]
    return np.vstack([similarity, [0, 0, 1]])


def straighten(dark: Pixels, to_pixels: Pixels, rect: Rect, per_mm: float = PER_MM) -> Pixels:
    to_mm = np.array([[1 / per_mm, 0, rect.x], [0, 1 / per_mm, rect.y], [0, 0, 1]])
    size = (round(rect.width * per_mm), round(rect.height * per_mm))
    return cv2.warpPerspective(dark, to_pixels @ to_mm, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def fit_box(dark: Pixels, to_pixels: Pixels, rect: Rect) -> StraightBox:
    # A tick box's neighbour looks just like it, so the search must stop short of that.
    reach = round(min(_CURL_MM, 0.65 * min(rect.width, rect.height)) * PER_MM)
    margin = reach + SURROUND
    region = straighten(dark, to_pixels, rect.grown(margin / PER_MM))
    height, width = region.shape[0] - 2 * margin, region.shape[1] - 2 * margin
    left, top = _best_place(region, width, height, reach)
    across, down = region[:, left : left + width], region[top : top + height].T
    upper, lower = _trace(across, top), _trace(across, top + height)
    near, far = _trace(down, left), _trace(down, left + width)
    if upper is None or lower is None or near is None or far is None:
        return StraightBox(region, False, rect)
    # Each pixel is placed between the two pairs of traced sides.
    u = np.arange(-SURROUND, width + SURROUND, dtype=np.float32)[None, :] / width
    v = np.arange(-SURROUND, height + SURROUND, dtype=np.float32)[:, None] / height
    x, y = _between(near, far, v, u), _between(upper, lower, u, v)
    xs, ys = ((places[SURROUND:-SURROUND, SURROUND:-SURROUND] - margin) / PER_MM for places in (x, y))
    seen_at = Rect(rect.x + float(xs.min()), rect.y + float(ys.min()), float(np.ptp(xs)), float(np.ptp(ys)))
    return StraightBox(cv2.remap(region, x, y, cv2.INTER_LINEAR), True, seen_at)


def _between(first: Pixels, second: Pixels, along: Pixels, across: Pixels) -> Pixels:
    start, end = (np.polyval(side, along).astype(np.float32) for side in (first, second))
    return np.asarray(start + across * (end - start))


def _corners(rect: Rect) -> list[tuple[float, float]]:
    right, bottom = rect.x + rect.width, rect.y + rect.height
    return [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)]


def _best_place(region: Pixels, width: int, height: int, reach: int) -> tuple[int, int]:
    """The top left corner at which all four sides lie on the most line."""
    # Capping the darkness keeps heavy ink from outweighing a thin outline.
    capped = np.minimum(region, 70)
    slack = 3 if min(width, height) < _PIECE else 7
    sums = cv2.integral(cv2.blur(cv2.dilate(capped, square(slack)), (slack, slack)))

    def at(x: int, y: int) -> Pixels:
        return sums[SURROUND + y : SURROUND + y + 2 * reach, SURROUND + x : SURROUND + x + 2 * reach]

    def mean(x: int, y: int, w: int, h: int) -> Pixels:
        return np.asarray((at(x + w, y + h) - at(x + w, y) - at(x, y + h) + at(x, y)) / (w * h))

    sides = [
        mean(0, 0, width, 1),
        mean(0, height, width, 1),
        mean(0, 0, 1, height),
        mean(width, 0, 1, height),
    ]
    row, column = divmod(int(np.argmax(np.sum(sides, axis=0) + 2 * np.min(sides, axis=0))), 2 * reach)
    return column + SURROUND, row + SURROUND


def _trace(strip: Pixels, row: int) -> Pixels | None:
    """The line that runs along the strip near this row, as a polynomial in the share of its length."""
    length = strip.shape[1]
    bow = _BOW if length > _PIECE else _BOW // 2
    band = strip[row - bow : row + bow + 1]
    count = max(3, length // _PIECE)
    pieces = band[:, : length // count * count].reshape(len(band), count, -1)
    # Only a line is dark along nearly all of a piece; ink that crosses it is not.
    profiles = np.sort(pieces.astype(np.int32), axis=2)[:, :, pieces.shape[2] // 4].astype(float)
    peaks = profiles.max(axis=0)
    near_peak = np.abs(np.arange(len(band))[:, None] - profiles.argmax(axis=0)) <= 2
    weights = profiles**2 * near_peak + 1e-9
    rows = row - bow + np.arange(len(band)) @ weights / weights.sum(axis=0)
    kept = peaks >= _FAINTEST_LINE
    # Across the whole page, curled paper bends a line more than once.
    degree = 0 if length <= _PIECE else 1 if count < 6 else 2 if count < 16 else 4
    powers = np.vander((np.arange(count) + 0.5) / count, degree + 1)
    while kept.sum() >= max(2, 0.65 * count):
        line: Pixels = cv2.solve(powers[kept], rows[kept, None], flags=cv2.DECOMP_QR)[1][:, 0]
        errors = np.abs(powers @ line - rows) * kept
        if errors.max() <= 1.6:
            return line
        kept[errors.argmax()] = False
    return None
