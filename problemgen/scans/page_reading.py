"""What each box of a page holds."""

from dataclasses import replace

from problemgen.scans.alignment import Placement, StraightBox, fit_box
from problemgen.scans.box_ink import ink_in, tick_in
from problemgen.scans.geometry import BoxUse, PrintedBox, PrintedPage, Rect
from problemgen.scans.handwriting.recogniser import Recogniser
from problemgen.scans.handwriting.writing_layout import read_handwriting
from problemgen.scans.page_contents import BoxFinding, BoxState, PageFinding
from problemgen.scans.pixels import Pixels
from problemgen.scans.stored_form import png_of
from problemgen.scans.strays import stray_ink
from problemgen.support.messages import message

# Writing this near to a box may be its answer.
_BESIDE_MM = 10
_NO_OUTLINE = message("box-not-found")
_NOT_READ = message("writing-not-read")


def read_page(
    dark: Pixels,
    placement: Placement,
    page: PrintedPage,
    recogniser: Recogniser | None,
    clean: Pixels | None = None,
) -> PageFinding:
    """`dark` is the image's darkness, and `clean` the unwritten page in grey, at 75 dpi or more.

    Without `clean`, only the boxes are looked at.
    """
    to_pixels = placement.to_pixels
    fitted = [fit_box(dark, to_pixels, box.rect) for box in page.boxes]
    outlines = [straight.seen_at for straight in fitted]
    strays = None if clean is None else stray_ink(dark, to_pixels, page, clean, outlines)
    boxes = {}
    for box, straight in zip(page.boxes, fitted, strict=True):
        boxes[box.name] = _minding_strays(_read_box(straight, box, recogniser), box, strays or ())
    lost = sum(finding.doubt == _NO_OUTLINE for finding in boxes.values())
    if lost <= (len(boxes) / 2 if placement.is_firm else 0):
        return PageFinding(boxes, strays)
    # When the page is out of place, a box that was found may be its neighbour.
    doubted = {
        name: BoxFinding(BoxState.DOUBTFUL, box.picture, doubt=_NO_OUTLINE) for name, box in boxes.items()
    }
    return PageFinding(doubted, strays, message("page-boxes-not-found"))


def _minding_strays(finding: BoxFinding, box: PrintedBox, strays: tuple[Rect, ...]) -> BoxFinding:
    if box.use is BoxUse.TICK:
        return finding
    if finding.state is BoxState.EMPTY and any(map(box.rect.grown(_BESIDE_MM).overlaps, strays)):
        return replace(finding, state=BoxState.DOUBTFUL, doubt=message("ink-beside-box"))
    # The sheet asks for a new answer beside the old one, and a stroke through one digit is easily missed.
    line = replace(box.rect, x=box.rect.x - _BESIDE_MM, width=box.rect.width + 2 * _BESIDE_MM)
    is_read = finding.state is BoxState.WRITTEN and box.use is not BoxUse.PICTURE
    # That doubt is how a box is known to await the model.
    if is_read and finding.doubt != _NOT_READ and any(map(line.overlaps, strays)):
        return replace(finding, doubt=message("ink-beside-answer"))
    return finding


def _read_box(straight: StraightBox, box: PrintedBox, recogniser: Recogniser | None) -> BoxFinding:
    picture = png_of(straight.dark)
    if not straight.found:
        return BoxFinding(BoxState.DOUBTFUL, picture, doubt=_NO_OUTLINE)
    if box.use is BoxUse.TICK:
        state, doubt = tick_in(straight.dark)
        return BoxFinding(state, picture, doubt=doubt)
    ink = ink_in(straight.dark)
    if ink is None:
        return BoxFinding(BoxState.EMPTY, picture)
    if not ink.strokes.any():
        return BoxFinding(BoxState.DOUBTFUL, picture, doubt=message("ink-faint"))
    if box.use is BoxUse.PICTURE or recogniser is None:
        return BoxFinding(BoxState.WRITTEN, picture, doubt=_NOT_READ)
    reading = read_handwriting(ink.dark, ink.strokes, recogniser, numeric=box.use is BoxUse.NUMBER)
    return BoxFinding(BoxState.WRITTEN, picture, reading.text, ink.doubt or reading.doubt)
