"""Grey images, and the few things that every stage does to them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's own types do not keep track of what an array holds.
Pixels = NDArray[Any]

# The long side of an A4 page at 200 dpi, which is enough for a ballpoint's stroke.
PAGE_PIXELS = 2340
# Boxes are straightened to this scale, whatever the scan's.
PER_MM = 8
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


def darkness(grey: Pixels) -> Pixels:
    """How much darker each pixel is than the paper round it, from 0 to 255, so that shadows drop out."""
    height, width = grey.shape
    small = grey
    for _ in range(3):
        small = cv2.resize(small, ((small.shape[1] + 1) // 2, (small.shape[0] + 1) // 2))
    # Closing keeps a shadow's edge where it is, and fills anything narrower than about 15 mm.
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(15)), (3, 3))
    paper = cv2.resize(np.maximum(paper, 1), (width, height))
    return cv2.bitwise_not(cv2.divide(cv2.max(grey, np.ones_like(grey)), paper, scale=255))


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def scaled(image: Pixels, factor: float) -> Pixels:
    # Averaging by area is slow, and is needed only where pixels would be skipped.
    method = cv2.INTER_AREA if factor < 0.5 else cv2.INTER_LINEAR
    size = (max(1, round(image.shape[1] * factor)), max(1, round(image.shape[0] * factor)))
    return cv2.resize(image, size, interpolation=method)


def turned(image: Pixels, quarters: int) -> Pixels:
    """Anticlockwise."""
    return cv2.rotate(image, _TURNS[quarters % 4]) if quarters % 4 else image


def patches(mask: Pixels, least_area: float) -> list[tuple[int, int, int, int]]:
    """The left, top, width and height of each connected patch of at least this many pixels."""
    left, top, inked = cropped(mask)
    if not inked.size:
        return []
    # Labelling takes as long over bare rows as over ink, so one is left of each run of them.
    has_ink: Pixels = inked.max(axis=1) > 0
    rows = np.flatnonzero(has_ink | np.append(False, has_ink[:-1]))
    stats = cv2.connectedComponentsWithStats(inked[rows])[2][1:].tolist()
    return [
        (left + x, top + int(rows[y]), width, height)
        for x, y, width, height, area in stats
        if area >= least_area
    ]


def cropped(mask: Pixels) -> tuple[int, int, Pixels]:
    """The left and top of the part that holds anything, and that part. Most of a mask is empty."""
    mask = mask.astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    return left, top, mask[top : top + height, left : left + width]


def nth_darkest(image: Pixels, rank: int) -> int:
    counts = cv2.calcHist([image], [0], None, [256], [0, 256]).ravel()
    return 255 - int(np.searchsorted(counts[::-1].cumsum(), rank))


def padded(image: Pixels, margin: int) -> Pixels:
    return cv2.copyMakeBorder(image, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=0)
