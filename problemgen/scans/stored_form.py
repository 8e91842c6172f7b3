"""A page as it is kept: a small grey PNG that holds nothing but pixels, so no place and no device."""

import cv2
import numpy as np

from problemgen.scans.pixels import PAGE_PIXELS, Pixels, scaled

MAX_BYTES = 150_000

# The paper's grain is most of a scan's size. The first step is low so that faint pencil survives.
_STEPS = [22, 50, 95, 160]
_GREYS = np.array([255, 220, 185, 128, 30], np.uint8)[np.digitize(np.arange(256), _STEPS)]


def compact(dark: Pixels) -> bytes:
    """From a page's darkness. The door opens this again like any other PNG."""
    factor = min(1, PAGE_PIXELS / max(dark.shape))
    while len(data := png_of(scaled(dark, factor))) >= MAX_BYTES:
        factor *= min(0.92, (MAX_BYTES / len(data)) ** 0.6)
    return data


def png_of(dark: Pixels) -> bytes:
    options = [cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE]
    options += [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE]
    return cv2.imencode(".png", cv2.LUT(dark, _GREYS), options)[1].tobytes()


def grey_of(png: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE))
