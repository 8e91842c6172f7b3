"""Ink outside the boxes, found by comparing the page with a rendering of it as it was printed."""

import cv2
import numpy as np

from problemgen.scans.alignment import straighten
from problemgen.scans.geometry import PrintedPage, Rect
from problemgen.scans.pixels import Pixels, patches, scaled, square

_PER_MM = 3
# Staples, a copier's shadow and the table under a curled edge lie this near to the paper's edge.
_EDGE_MM = 5
_FAINTEST = 20


def stray_ink(dark: Pixels, to_pixels: Pixels, page: PrintedPage, clean: Pixels) -> tuple[Rect, ...]:
    whole = Rect(0, 0, page.width, page.height)
    seen = straighten(cv2.blur(dark, (3, 3)), to_pixels, whole, _PER_MM)
    printed = cv2.bitwise_not(cv2.resize(clean, seen.shape[::-1], interpolation=cv2.INTER_AREA))
    boxes = np.zeros_like(printed)
    for box in page.boxes:
        x, y, width, height = (
            round(_PER_MM * n) for n in (box.rect.x, box.rect.y, box.rect.width, box.rect.height)
        )
        boxes[y : y + height, x : x + width] = 255
    expected = cv2.dilate(cv2.max(printed, boxes), square(2 * _PER_MM + 1))
    bare = expected < _FAINTEST // 2
    # Uncurling can itself push a line astray, so ink counts only if it was astray beforehand too.
    astray = cv2.dilate(((seen > _FAINTEST) & bare).astype(np.uint8), square(8 * _PER_MM))
    extra = (astray > 0) & (_uncurled(seen, printed) > _FAINTEST) & bare
    edge = _EDGE_MM * _PER_MM
    # A written character covers about two square millimetres; a speck of toner covers less.
    found = patches(extra[edge:-edge, edge:-edge], least_area=1.5 * _PER_MM**2)
    return tuple(
        Rect((x + edge) / _PER_MM, (y + edge) / _PER_MM, width / _PER_MM, height / _PER_MM)
        for x, y, width, height in found
    )


def _uncurled(seen: Pixels, printed: Pixels) -> Pixels:
    """The page moved, smoothly, so that its print lies on the clean page's."""
    small_printed, small_seen = (scaled(cv2.blur(image, (3, 3)), 0.5) for image in (printed, seen))
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    flow.setFinestScale(1)
    moves = flow.calc(small_printed, small_seen, None)  # type: ignore[call-overload]
    # Only print says how the paper moved, so bare parts follow the print round them.
    weight = small_printed.astype(np.float32)[..., None] + 0.01
    moves = cv2.blur(moves * weight, (31, 31)) / cv2.blur(weight, (31, 31))[..., None]
    rows, columns = np.indices(seen.shape, np.float32)
    moves = 2 * cv2.resize(moves, seen.shape[::-1])
    return cv2.remap(seen, columns + moves[..., 0], rows + moves[..., 1], cv2.INTER_LINEAR)
