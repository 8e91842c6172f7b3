"""Whether a straightened box holds ink, a tick, or nothing."""

from dataclasses import dataclass

import cv2
import numpy as np

from problemgen.scans.alignment import SURROUND
from problemgen.scans.page_contents import BoxState
from problemgen.scans.pixels import PER_MM, Pixels, nth_darkest, patches, square
from problemgen.support.messages import Message, message

# A blurred outline reaches half a millimetre to each side of its centre.
_OUTLINE = 4
_INSIDE = SURROUND + _OUTLINE + 1
# Darkness that bare paper never reaches. Hard pencil does, and so may print on the other side.
_TRACE = 17
# Darkness that print on the other side never reaches.
_INK = 70
# A pen's dot covers this many pixels; dust covers fewer.
_DOT = 5
# A speck of dust, blurred, is this many pixels across. The smallest character is over a millimetre.
_DUST = 7
# Any box may have this many specks of dust, and one more for each such area.
_SPECKS, _AREA_A_SPECK = 3, 500 * PER_MM**2
_CHARACTER = 6 * PER_MM


@dataclass(frozen=True)
class BoxInk:
    # Darkness inside the outline, and which of its pixels are strokes.
    dark: Pixels
    strokes: Pixels
    doubt: Message | None


def ink_in(box: Pixels) -> BoxInk | None:
    """None only if the box is certainly empty."""
    inside = _inside(box)
    smooth = _smoothed(inside)
    overruns = _overruns(box)
    if not overruns and not _has_trace(smooth):
        return None
    darkest = nth_darkest(smooth, 4 * _DOT)
    # Sharpening parts the strokes that a photo's blur has run together.
    sharp = cv2.addWeighted(
        cv2.GaussianBlur(inside, (0, 0), 0.5), 2, cv2.GaussianBlur(inside, (0, 0), 1.6), -1, 0
    )
    strokes = sharp > max(0.48 * darkest, 1.5 * _TRACE)
    doubt = None
    if darkest < _INK:
        doubt = message("ink-faint")
    elif overruns:
        doubt = message("ink-over-edge")
    elif patches((smooth > max(0.22 * darkest, 2 * _TRACE)) & ~_near(strokes, 7), 3 * _DOT):
        # A pale minus sign, or an answer that was rubbed out.
        doubt = message("ink-faint")
    return BoxInk(sharp, strokes, doubt)


def tick_in(box: Pixels) -> tuple[BoxState, Message | None]:
    inside = _inside(box)
    if not _has_trace(_smoothed(inside)):
        return BoxState.EMPTY, None
    darkest = nth_darkest(inside, 2 * _DOT)
    if darkest < _INK:
        return BoxState.DOUBTFUL, message("ink-faint")
    strokes = inside > 0.5 * darkest
    # Filling a box in is how a tick is taken back.
    gaps = cv2.distanceTransform((~strokes).astype(np.uint8), cv2.DIST_L2, 3)
    # A cross cuts the box into four, and a scribble into more.
    if strokes.mean() > 0.62 or gaps.max() < 4 or len(patches(gaps > 1, 2)) > 4:
        return BoxState.DOUBTFUL, message("tick-corrected")
    quarter = len(inside) // 4
    spans = [max(width, height) for _, _, width, height in patches(strokes, _DOT)]
    # The tail of a neighbour's tick clips a corner, and a resting pen leaves a dot.
    if max(spans, default=0) < 0.6 * len(inside) or not strokes[quarter:-quarter, quarter:-quarter].any():
        return BoxState.DOUBTFUL, message("tick-unclear")
    return BoxState.TICKED, None


def _inside(box: Pixels) -> Pixels:
    inside = box[_INSIDE : 1 - _INSIDE, _INSIDE : 1 - _INSIDE]
    # Grain makes all the paper seem slightly dark. A box that is mostly ink must not pass for grain.
    grain = min(nth_darkest(inside, inside.size // 2), _TRACE // 2)
    return cv2.subtract(inside, np.full_like(inside, grain))


def _smoothed(inside: Pixels) -> Pixels:
    return cv2.GaussianBlur(inside, (0, 0), 0.8)


def _has_trace(smooth: Pixels) -> bool:
    # The rim holds the outline's halo, so only real ink counts there.
    traces = smooth[1:-1, 1:-1] > _TRACE
    for mask, least_area in ((smooth > _INK, _DOT), (traces, 2 * _DOT)):
        if any(max(width, height) > _DUST for _, _, width, height in patches(mask, least_area)):
            return True
    # A copier set to black and white breaks pencil up into specks.
    specks = np.array([patch[:2] for patch in patches(traces, _DOT)])
    if len(specks) > _SPECKS + traces.size / _AREA_A_SPECK:
        return True
    # Dust is spread thinly over a large box, while the specks of one character lie together.
    return any((np.abs(specks - speck).max(axis=1) < _CHARACTER).sum() > _SPECKS for speck in specks)


def _near(mask: Pixels, side: int) -> Pixels:
    return cv2.dilate(mask.astype(np.uint8), square(side)) > 0


def _overruns(box: Pixels) -> bool:
    """Whether a stroke crosses the outline, so that part of the answer lies outside."""
    for side in (box, box[::-1], box.T, box.T[::-1]):
        along = side[:, _INSIDE:-_INSIDE] > _INK
        inner, outer = along[_INSIDE], along[SURROUND - _OUTLINE - 2]
        if inner.any() and (np.convolve(inner, np.ones(17), "same") * outer).any():
            return True
    return False
