"""Which page an image shows, whichever way up it lies."""

import math
from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np
import zxingcpp

from problemgen.scans.page_codes import CORNERS, PageCode, parse_symbol
from problemgen.scans.page_contents import Sighting
from problemgen.scans.pixels import Pixels, darkness, patches, scaled, square, turned
from problemgen.support.messages import Message, message

_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
# Below this, a symbol's module is under two pixels wide even if the page fills the image.
_LEAST_PIXELS = 950


def find_page(grey: Pixels) -> Sighting | Message:
    """The page's code and where it lies, or the reason that there is none."""
    found: defaultdict[PageCode, dict[int, list[tuple[int, int]]]] = defaultdict(dict)
    for image in _attempts(grey):
        factor = grey.shape[1] / image.shape[1]
        for symbol in zxingcpp.read_barcodes(image, _QR, try_invert=False):
            if named := parse_symbol(symbol.text):
                at = symbol.position
                points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
                found[named[0]].setdefault(
                    named[1], [(round(p.x * factor), round(p.y * factor)) for p in points]
                )
        if any(len(symbols) == len(CORNERS) for symbols in found.values()):
            break
    if not found:
        return _why_no_code(grey)
    code, *others = sorted(found, key=lambda each: -len(found[each]))
    # One corner of the page beneath often shows in a photo, and is harmless beside a whole page.
    if others and (len(found[code]) < len(CORNERS) or len(found[others[0]]) > 2):
        return message("page-several-codes")
    return Sighting(code, found[code])


def upright(image: Pixels, sighting: Sighting) -> Pixels:
    """The image turned for a person to read. The sighting does not hold for the turned image."""
    (left_x, left_y), (right_x, right_y), *_ = next(iter(sighting.symbols.values()))
    quarter_turns = round(math.atan2(right_y - left_y, right_x - left_x) / (math.pi / 2))
    return turned(image, quarter_turns)


def _attempts(grey: Pixels) -> Iterator[Pixels]:
    yield grey
    even = cv2.bitwise_not(darkness(grey))
    yield cv2.GaussianBlur(even, (0, 0), 1)
    sharpened = cv2.addWeighted(even, 2.5, cv2.GaussianBlur(even, (0, 0), 2), -1.5, 0)
    yield scaled(sharpened, 1.5)
    yield scaled(sharpened, 0.7)
    yield scaled(even, 2)


def _why_no_code(grey: Pixels) -> Message:
    if max(grey.shape) < _LEAST_PIXELS:
        return message("page-too-small")
    if np.median(grey[::8, ::8]) < 50:
        return message("page-too-dark")
    dark = cv2.blur(darkness(grey), (3, 3))
    # A copier leaves a shadow along the paper's edge.
    edge = max(grey.shape) // 80
    inner = dark[edge:-edge, edge:-edge]
    if not inner.size:
        return message("page-too-small")
    if not patches(inner > 22, least_area=40):
        return message("page-empty")
    steepest = cv2.morphologyEx(inner, cv2.MORPH_GRADIENT, square(3))
    # In focus, a stroke reaches most of its darkness within a pixel or two.
    if np.percentile(steepest[inner > 22], 99) < 0.45 * np.percentile(inner[inner > 22], 99):
        return message("page-blurred")
    return message("page-no-code")
