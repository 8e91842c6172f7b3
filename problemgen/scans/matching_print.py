"""Where a page lies in an image that has lost its symbols, by the print that it shares with a clean copy."""

import cv2
import numpy as np

from problemgen.scans.alignment import Placement, straighten
from problemgen.scans.geometry import PrintedPage, Rect
from problemgen.scans.page_codes import INSET_MM, SYMBOL_MM
from problemgen.scans.pixels import Pixels, scaled, square

_PER_MM = 4
MATCHING_DPI = 25.4 * _PER_MM
_FEATURES = 3000
_LEAST_MATCHES = 20
# A match counts only if it is this much nearer than the next best, since letters recur.
_DISTINCT = 0.8
# Curled paper moves print this far from where one homography puts it.
_CURL_MM = 1.5
# Another page of the same sheet shares a heading and a foot, but not this much of its print.
_LEAST_SHARED = 0.8
_PRINT, _TRACE = 100, 20


def placed_by_print(dark: Pixels, page: PrintedPage, clean: Pixels) -> Placement | None:
    """None unless the image shows this page."""
    printed = cv2.bitwise_not(scaled(clean, _PER_MM * page.height / len(clean)))
    factor = 1.1 * max(printed.shape) / max(dark.shape)
    here, there = _matches(printed, scaled(cv2.blur(dark, (2, 2)), factor))
    if len(here) < _LEAST_MATCHES:
        return None
    to_pixels = cv2.findHomography(here / _PER_MM, there / factor, cv2.RANSAC, _CURL_MM * _PER_MM / factor)[0]
    if to_pixels is None:
        return None
    seen = straighten(dark, to_pixels, Rect(0, 0, page.width, page.height), _PER_MM)
    near = cv2.dilate(cv2.resize(seen, printed.shape[::-1]), square(round(2 * _CURL_MM * _PER_MM) + 1))
    is_print = printed > _PRINT
    # The symbols are much of a page's print, and are known to be spoilt.
    corner = round((INSET_MM + SYMBOL_MM + 1) * _PER_MM)
    is_print[:corner] = is_print[-corner:] = False
    shared = np.count_nonzero(near[is_print] > _TRACE)
    return Placement(to_pixels, is_firm=False) if shared > _LEAST_SHARED * is_print.sum() else None


def _matches(first: Pixels, second: Pixels) -> tuple[Pixels, Pixels]:
    """Points of the first image, and the points of the second that look like them."""
    finder = cv2.SIFT.create(_FEATURES)
    (here, looks), (there, others) = (finder.detectAndCompute(image, None) for image in (first, second))
    pairs = cv2.BFMatcher().knnMatch(looks, others, k=2) if here and len(there) > 1 else []
    distinct = [best for best, rival in pairs if best.distance < _DISTINCT * rival.distance]
    return (
        np.array([here[match.queryIdx].pt for match in distinct]),
        np.array([there[match.trainIdx].pt for match in distinct]),
    )
