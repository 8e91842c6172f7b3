"""Pages of a file become stored images and readings. This needs the `scan` extra, and is told no key."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from problemgen.course.store.assignment import Store
from problemgen.course.store.paper_contents import BoxReading
from problemgen.course.store.printings import CleanCopies, PrintedSide
from problemgen.questions.paper import TICK_SEPARATOR
from problemgen.scans.alignment import Placement, placed_by_symbols, straighten
from problemgen.scans.door import ScanFile
from problemgen.scans.finding_codes import find_page, upright
from problemgen.scans.geometry import BoxUse, PrintedBox, PrintedPage, Rect
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE, load_recogniser
from problemgen.scans.handwriting.recogniser import Recogniser
from problemgen.scans.matching_print import MATCHING_DPI, placed_by_print
from problemgen.scans.page_contents import BoxState, PageFinding, Sighting
from problemgen.scans.page_reading import read_page
from problemgen.scans.pixels import Pixels, darkness
from problemgen.scans.stored_form import compact, grey_of, png_of
from problemgen.scans.strays import CLEAN_DPI
from problemgen.support.messages import Message, message

# A crop of tick boxes also shows the start of each option, and any ring round its letter.
_AROUND_TICKS_MM, _AFTER_TICKS_MM, _TICKS_PER_MM = 3, 45, 6

# By the folder that was named. A failure is not remembered, since the model may be downloaded meanwhile.
_recognisers: dict[str | None, Recogniser] = {}
# A worker keeps its last file open, since opening a TIFF means going through all its pages.
_open_in_worker: dict[Path | bytes, ScanFile] = {}
_copies_in_worker = CleanCopies()


@dataclass(frozen=True, slots=True)
class ReadPage:
    # The copy that was kept; empty if the page gave no image.
    image: str = ""
    problem: Message | None = None
    sighting: Sighting | None = None
    # The sheet that its code names.
    sheet: int | None = None
    boxes: tuple[BoxReading, ...] = ()
    strays: bool = False
    unused: bool = False


def recogniser(download: bool = False) -> Recogniser | Message:
    named = os.environ.get(FOLDER_VARIABLE)
    if named not in _recognisers:
        if isinstance(loaded := load_recogniser(download), Message):
            return loaded
        _recognisers[named] = loaded
    return _recognisers[named]


def read_in_worker(folder: Path, file: Path | bytes, indexes: Sequence[int]) -> list[ReadPage]:
    # Every core has a process already.
    cv2.setNumThreads(1)
    with Store.open(folder) as store:
        if file not in _open_in_worker:
            while _open_in_worker:
                _open_in_worker.popitem()[1].close()
            _open_in_worker[file] = ScanFile(file)
        return [_read(store, _copies_in_worker, _open_in_worker[file].page(index)) for index in indexes]


def read_pages(store: Store, file: Path | bytes, indexes: Sequence[int]) -> list[ReadPage]:
    with ScanFile(file) as pages, closing(CleanCopies()) as copies:
        return [_read(store, copies, pages.page(index)) for index in indexes]


def _read(store: Store, copies: CleanCopies, grey: Pixels | Message) -> ReadPage:
    if isinstance(grey, Message):
        return ReadPage(problem=grey)
    sighting, dark = find_page(grey), darkness(grey)
    if isinstance(sighting, Message):
        return ReadPage(store.files.keep("page.png", compact(dark)), sighting)
    image = store.files.keep("page.png", compact(upright(dark, sighting)))
    if not (side := store.printings.side(sighting.code)):
        return ReadPage(image, message("page-not-ours", str(sighting.code)))
    clean, placement = copies.of(side, CLEAN_DPI), placed_by_symbols(sighting, side.page)
    found = read_page(dark, placement, side.page, _model(), None if clean is None else np.asarray(clean))
    boxes = tuple(_readings(dark, placement, side.page, found))
    if found.strays and not any(box.state in (BoxState.WRITTEN, BoxState.TICKED) for box in boxes):
        # Someone who has used none of the boxes may have answered elsewhere on the page.
        elsewhere = message("ink-elsewhere")
        boxes = tuple(replace(box, state=BoxState.DOUBTFUL, doubt=box.doubt or elsewhere) for box in boxes)
    return ReadPage(image, found.problem, sighting, side.sheet, boxes, bool(found.strays), found.unused)


def read_without_codes(store: Store, image: str, side: PrintedSide) -> list[BoxReading]:
    """The boxes of a kept page that a person says is this side. Empty unless all of them are found."""
    if (clean := side.clean(MATCHING_DPI)) is None or not store.files.path(image).is_file():
        return []
    dark = cv2.bitwise_not(grey_of(store.files.path(image).read_bytes()))
    if not (placement := placed_by_print(dark, side.page, np.asarray(clean))):
        return []
    found = read_page(dark, placement, side.page, _model())
    # The kept copy has lost its faintest ink, and no code vouches for the page, so a person sees every box.
    by_hand = message("placed-by-hand")
    boxes = () if found.problem else _readings(dark, placement, side.page, found)
    return [replace(box, state=BoxState.DOUBTFUL, doubt=by_hand) for box in boxes]


def _model() -> Recogniser | None:
    return None if isinstance(model := recogniser(), Message) else model


def _readings(
    dark: Pixels, placement: Placement, page: PrintedPage, found: PageFinding
) -> Iterator[BoxReading]:
    choices: dict[str, list[PrintedBox]] = defaultdict(list)
    for box in page.boxes:
        if box.use is BoxUse.TICK:
            choices[box.name.partition(TICK_SEPARATOR)[0]].append(box)
        else:
            seen = found.boxes[box.name]
            yield BoxReading(
                box.name,
                "picture" if box.use is BoxUse.PICTURE else "writing",
                *(seen.state, seen.text, seen.doubt, seen.picture),
            )
    for field, options in choices.items():
        crop = png_of(straighten(dark, placement.to_pixels, _around(options), _TICKS_PER_MM))
        yield replace(_ticks(field, [option.name for option in options], found), crop=crop)


def _ticks(field: str, options: list[str], found: PageFinding) -> BoxReading:
    clear = [name for name in options if found.boxes[name].state is BoxState.TICKED]
    letters = ", ".join(sorted(name.partition(TICK_SEPARATOR)[2] for name in clear))
    if found.ticked(options) is None:
        doubts = (found.boxes[name].doubt for name in options)
        doubt = next(filter(None, doubts), message("ink-elsewhere"))
        return BoxReading(field, "ticks", BoxState.DOUBTFUL, letters, doubt)
    return BoxReading(field, "ticks", BoxState.TICKED if clear else BoxState.EMPTY, letters)


def _around(options: list[PrintedBox]) -> Rect:
    rects = [option.rect for option in options]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    right = max(rect.x + rect.width for rect in rects) + _AFTER_TICKS_MM
    bottom = max(rect.y + rect.height for rect in rects)
    return Rect(left, top, right - left, bottom - top).grown(_AROUND_TICKS_MM)
