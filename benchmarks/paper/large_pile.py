"""A copier's PDF of a whole class, made quickly: a few scripts are written, and the rest are restamped."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from benchmarks.paper import spoiling
from benchmarks.paper.written_exam import DPI, PER_MM, Sample, scripts
from problemgen.course.store.assignment import Store
from problemgen.scans.finding_codes import find_page
from problemgen.scans.page_codes import MODULES, PageCode, symbols
from problemgen.scans.page_contents import Sighting
from problemgen.scans.pixels import Pixels

WRITERS = 10
_MODULE_PIXELS = 8


def scans(store: Store, pages: Sequence[Sequence[Sample]], rng: np.random.Generator) -> Iterator[bytes]:
    """Every student's pages at 300 dpi. The reader remembers no ink, so repeated ink costs it as much."""
    sheets = store.sheets()
    for start, writer in enumerate(sheets[-WRITERS:]):
        printings = [store.printings.of_sheet(sheet.id)[-1] for sheet in sheets[start::WRITERS]]
        for script in scripts(store, writer.id, pages, rng):
            data = spoiling.copied(script.written, PER_MM, rng, DPI)
            scan = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE)
            sighting = find_page(scan)
            for sides in printings:
                _stamp(scan, sighting, sides[script.side.code.page - 1].code)
                yield cv2.imencode(".jpg", scan, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()


def _stamp(scan: Pixels, sighting: Sighting, code: PageCode) -> None:
    side = MODULES * _MODULE_PIXELS
    square = np.array([(0, 0), (side, 0), (side, side), (0, side)], np.float32)
    for corner, rows in enumerate(symbols(code)):
        modules = np.where(np.array([list(row) for row in rows]), 20, 240).astype(np.uint8)
        symbol = modules.repeat(_MODULE_PIXELS, 0).repeat(_MODULE_PIXELS, 1)
        points = np.array(sighting.symbols[corner], np.float32)
        left, top, width, height = cv2.boundingRect(points)
        view = cv2.getPerspectiveTransform(square, points - np.float32((left, top)))
        patch = scan[top : top + height, left : left + width]
        patch[:] = cv2.warpPerspective(symbol, view, (width, height), borderValue=240)
