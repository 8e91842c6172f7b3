"""Ink outside the boxes, found by comparing the page with a rendering of it as it was printed."""

import cv2
import numpy as np

from problemgen.scans.alignment import straighten
from problemgen.scans.geometry import PrintedPage, Rect
from problemgen.scans.pixels import Pixels, patches, scaled, square

_PER_MM = 3
# A clean page that is rendered at this resolution needs no resizing.
CLEAN_DPI = 25.4 * _PER_MM
# Staples, a copier's shadow and the table under a curled edge lie this near to the paper's edge.
_EDGE_MM = 5
_FAINTEST = 20
# Uncurling moves nothing by more pixels than this.
_MOST_MOVE = 4 * _PER_MM


def stray_ink(
    dark: Pixels, to_pixels: Pixels, page: PrintedPage, clean: Pixels, outlines: list[Rect]
) -> tuple[Rect, ...]:
    """`outlines` are where the boxes were found."""
    whole = Rect(0, 0, page.width, page.height)
    seen = straighten(cv2.blur(dark, (3, 3)), to_pixels, whole, _PER_MM)
    # Averaging by area is slow, and a pixel gained in rounding does not call for it.
    method = cv2.INTER_AREA if len(clean) > len(seen) + 1 else cv2.INTER_LINEAR
    printed = cv2.bitwise_not(cv2.resize(clean, seen.shape[::-1], interpolation=method))
    # Boxes are taken out of both pages, since the writing in them would mislead the uncurling.
    _erase(seen, [outline.grown(1) for outline in outlines])
    _erase(printed, [box.rect.grown(0.5) for box in page.boxes])
    bare = cv2.dilate(printed, square(2 * _PER_MM + 1)) < _FAINTEST // 2
    astray = (seen > _FAINTEST) & bare
    if not _marks(astray):
        return ()
    # Uncurling can itself push a line astray, so ink counts only if it was astray beforehand too.
    suspect = cv2.dilate(astray.astype(np.uint8), square(2 * _MOST_MOVE)) > 0
    return _marks(suspect & (_uncurled(seen, printed) > _FAINTEST) & bare)


def _erase(image: Pixels, rects: list[Rect]) -> None:
    for rect in rects:
        edges = (rect.x, rect.y, rect.x + rect.width, rect.y + rect.height)
        left, top, right, bottom = (max(0, round(_PER_MM * edge)) for edge in edges)
        image[top : bottom + 1, left : right + 1] = 0


def _marks(extra: Pixels) -> tuple[Rect, ...]:
    edge = _EDGE_MM * _PER_MM
    # A written character covers about two square millimetres; a speck of toner covers less.
    found = patches(extra[edge:-edge, edge:-edge], least_area=1.5 * _PER_MM**2)
    return tuple(
        Rect((x + edge) / _PER_MM, (y + edge) / _PER_MM, width / _PER_MM, height / _PER_MM)
        for x, y, width, height in found
        # A pen's stroke is thicker than the fringe of a printed line.
        if min(width, height) > 1
    )


def _uncurled(seen: Pixels, printed: Pixels) -> Pixels:
    """The page moved, smoothly, so that its print lies on the clean page's."""
    small_printed, small_seen = (scaled(cv2.blur(image, (3, 3)), 0.5) for image in (printed, seen))
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    flow.setFinestScale(1)
    moves = flow.calc(small_printed, small_seen, None)  # type: ignore[call-overload]
    # Only print says how the paper moved, so bare parts follow the print round them, or else stay put.
    weight = cv2.merge([small_printed, small_printed]).astype(np.float32)
    moves = cv2.blur(moves * weight, (31, 31)) / (cv2.blur(weight, (31, 31)) + 0.01)
    # Writing that moved further would no longer be known for the ink that was astray.
    moves = np.clip(2 * moves, -_MOST_MOVE, _MOST_MOVE)
    across, down = (cv2.resize(part, seen.shape[::-1]) for part in cv2.split(moves))
    return cv2.remap(seen, across, down, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP)
