"""Whether two scans of a box show the same writing."""

import cv2

from problemgen.scans.pixels import patches, square
from problemgen.scans.stored_form import grey_of

# Two scans of one stroke lie within half a millimetre of each other, and a pen's dot covers five pixels.
_SAME_STROKE, _DOT = 9, 5
# A copier's dust covers fewer than this, and a minus sign twice as many.
_DUST = 20
_INK_GREY, _PAPER_GREY = 200, 255


def is_same_ink(one: bytes, other: bytes, dots_count: bool) -> bool:
    """Whether neither of two crops of a box has a stroke, or perhaps a dot, that the other lacks."""
    if not (one and other):
        return False
    first, second = grey_of(one), grey_of(other)
    if first.shape != second.shape:
        return False
    least = _DOT if dots_count else _DUST
    return not any(
        patches((ink < _INK_GREY) & (cv2.erode(near, square(_SAME_STROKE)) == _PAPER_GREY), least)
        for ink, near in ((first, second), (second, first))
    )
