"""From the page as it was set to the image: by its symbols, and then each box by its own outline."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from problemgen.scans.geometry import PrintedPage, Rect
from problemgen.scans.page_codes import CORNERS, symbol_squares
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


@dataclass(frozen=True)
class Placement:
    """Where a page lies in an image."""

    # The homography from millimetres.
    to_pixels: Pixels
    # Whether all four symbols vouch for it. If not, one lost box puts the whole page in doubt.
    is_firm: bool


def placed_by_symbols(sighting: Sighting, page: PrintedPage) -> Placement:
    squares = symbol_squares(page.width, page.height)
    printed = np.array([point for corner in sighting.symbols for point in _corners(squares[corner])])
    seen = np.array([point for points in sighting.symbols.values() for point in points], float) - 0.5
    if len(sighting.symbols) > 2:
        return Placement(cv2.findHomography(printed, seen)[0], len(sighting.symbols) == len(CORNERS))
    # Two small symbols say too little about perspective, but place a flat scan well.
    similarity = cv2.estimateAffinePartial2D(printed, seen, ransacReprojThreshold=1000)[0]
    return Placement(np.vstack([similarity, [0, 0, 1]]), is_firm=False)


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
    upper, lower = _trace(region[:, left : left + width], top, top + height)
    near, far = _trace(region[top : top + height].T, left, left + width)
    if upper is None or lower is None or near is None or far is None:
        return StraightBox(region, False, rect)
    # Each pixel is placed between the two pairs of traced sides.
    u = np.arange(-SURROUND, width + SURROUND, dtype=np.float32)[None, :] / width
    v = np.arange(-SURROUND, height + SURROUND, dtype=np.float32)[:, None] / height
    x, y = _between(near, far, v, u), _between(upper, lower, u, v)
    (x0, x1), (y0, y1) = (cv2.minMaxLoc(each[SURROUND:-SURROUND, SURROUND:-SURROUND])[:2] for each in (x, y))
    origin = rect.x + (x0 - margin) / PER_MM, rect.y + (y0 - margin) / PER_MM
    seen_at = Rect(*origin, (x1 - x0) / PER_MM, (y1 - y0) / PER_MM)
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
    capped = cv2.threshold(region, 70, 255, cv2.THRESH_TRUNC)[1]
    slack = 3 if min(width, height) < _PIECE else 7
    sums = cv2.integral(cv2.blur(cv2.dilate(capped, square(slack)), (slack, slack)))[SURROUND:, SURROUND:]
    span = 2 * reach
    # The mean of a side that starts at each place.
    across = np.diff(sums[:, width : width + span] - sums[:, :span], axis=0) / width
    down = np.diff(sums[height : height + span] - sums[:span], axis=1) / height
    upper, lower = across[:span], across[height : height + span]
    near, far = down[:, :span], down[:, width : width + span]
    faintest = np.minimum(np.minimum(upper, lower), np.minimum(near, far))
    row, column = divmod(int((upper + lower + near + far + 2 * faintest).argmax()), span)
    return column + SURROUND, row + SURROUND


def _trace(strip: Pixels, first: int, second: int) -> list[Pixels | None]:
    """The lines that run along the strip near two rows, as polynomials in the share of its length."""
    length = strip.shape[1]
    bow = _BOW if length > _PIECE else _BOW // 2
    offsets = np.arange(-bow, bow + 1)[:, None]
    count = max(3, length // _PIECE)
    bands = strip[offsets + np.array((first, second)), : length // count * count]
    pieces = bands.astype(np.int32).reshape(len(offsets), 2 * count, -1)
    # Only a line is dark along nearly all of a piece; ink that crosses it is not.
    pieces.sort()
    profiles = pieces[:, :, pieces.shape[2] // 4]
    weights = profiles**2 * (np.abs(offsets + bow - profiles.argmax(axis=0)) <= 2) + 1e-9
    shifts = (offsets * weights).sum(axis=0) / weights.sum(axis=0)
    kept = profiles.max(axis=0) >= _FAINTEST_LINE
    # Across the whole page, curled paper bends a line more than once.
    powers = _powers(count, degree=0 if length <= _PIECE else 1 if count < 6 else 2 if count < 16 else 4)
    return [
        _fitted(powers, first + shifts[:count], kept[:count]),
        _fitted(powers, second + shifts[count:], kept[count:]),
    ]


@cache
def _powers(count: int, degree: int) -> Pixels:
    return np.vander((np.arange(count) + 0.5) / count, degree + 1)


def _fitted(powers: Pixels, rows: Pixels, kept: Pixels) -> Pixels | None:
    """Pieces that lie off the line are dropped, the worst first."""
    while np.count_nonzero(kept) >= max(2, 0.65 * len(rows)):
        line: Pixels = cv2.solve(powers[kept], rows[kept, None], flags=cv2.DECOMP_QR)[1][:, 0]
        errors = np.abs(powers @ line - rows) * kept
        if errors[worst := errors.argmax()] <= 1.6:
            return line
        kept[worst] = False
    return None
