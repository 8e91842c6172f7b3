"""A page with corner symbols, prose and boxes, drawn without the typesetter."""

from collections.abc import Sequence

import cv2
import numpy as np

from problemgen.scans.geometry import BoxUse, PrintedBox, PrintedPage, Rect
from problemgen.scans.page_codes import PageCode, symbol_squares, symbols
from problemgen.scans.pixels import Pixels

PAGE_PER_MM = 300 / 25.4
_PROSE = "Find the odds ratio, and say what it means for the 120 patients in this trial."


def plain_layout(
    uses: Sequence[BoxUse], ticks: int = 0, size: tuple[float, float] = (210, 297)
) -> PrintedPage:
    """Up to 12 boxes named from `0`, and ticks named from `t0`, in columns of five."""
    boxes = [
        PrintedBox(str(n), Rect(35 + 85 * (n % 2), 42 + 28 * (n // 2), 45 + 10 * (n % 3), 12), use)
        for n, use in enumerate(uses)
    ]
    boxes += [
        PrintedBox(f"t{n}", Rect(30 + 40 * (n // 5), 212 + 6 * (n % 5), 4, 4), BoxUse.TICK)
        for n in range(ticks)
    ]
    return PrintedPage(*size, tuple(boxes))


def print_page(code: PageCode, layout: PrintedPage) -> Pixels:
    page = np.full(_pixels(layout.height, layout.width), 255, np.uint8)
    for square, rows in zip(symbol_squares(layout.width, layout.height), symbols(code), strict=True):
        x, y, side = _pixels(square.x, square.y, square.width)
        light = np.array([[255 * (1 - module) for module in row] for row in rows], np.uint8)
        page[y : y + side, x : x + side] = cv2.resize(
            light, (side, side), interpolation=cv2.INTER_NEAREST_EXACT
        )
    _print_text(page, str(code), 26, 16)
    for y in (*range(33, 200, 28), *range(38, 200, 28), 205, 250, 255, 260):
        _print_text(page, _PROSE, 22, y)
    for box in layout.boxes:
        at = box.rect
        cv2.rectangle(page, _pixels(at.x, at.y), _pixels(at.x + at.width, at.y + at.height), 40, 2)
        if box.use is BoxUse.TICK:
            _print_text(page, "An option", at.x + 5.5, at.y + 3.3)
        else:
            _print_text(page, "p =", at.x - 9, at.y + 7)
    return page


def _print_text(page: Pixels, text: str, x: float, y: float) -> None:
    cv2.putText(page, text, _pixels(x, y), cv2.FONT_HERSHEY_SIMPLEX, 1.4, 0, 2, cv2.LINE_AA)


def _pixels(*millimetres: float) -> tuple[int, ...]:
    return tuple(round(length * PAGE_PER_MM) for length in millimetres)
