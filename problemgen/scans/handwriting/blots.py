"""Connected pieces of ink, and their shapes."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from problemgen.scans.pixels import PER_MM, Pixels, cropped, padded, patches

# Dust and toner leave specks of fewer pixels than a pen's dot.
_SPECK = 3
_TWO_LINES = 6 * PER_MM


class Blot:
    def __init__(self, xs: Pixels, ys: Pixels) -> None:
        self.xs, self.ys = xs, ys
        self.left, self.right = int(xs.min()), int(xs.max()) + 1
        self.top, self.bottom = int(ys.min()), int(ys.max()) + 1
        self.width, self.height = self.right - self.left, self.bottom - self.top
        # The middle of the rectangle round it.
        self.x, self.y = (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @cached_property
    def mask(self) -> Pixels:
        mask = np.zeros((self.height, self.width), np.uint8)
        mask[self.ys - self.top, self.xs - self.left] = 1
        return mask

    @cached_property
    def is_dash(self) -> bool:
        """Whether it is one roughly level stroke: a minus sign, a fraction's bar or the cap of a 5."""
        if self.width < max(0.8 * PER_MM, 1.6 * self.height):
            return False
        across, down = self.xs - self.xs.mean(), self.ys - self.ys.mean()
        off_line = down - across * (across @ down) / (across @ across)
        thickness = min(len(self.xs) / self.width, 0.8 * PER_MM)
        return bool(off_line.std() < 0.3 + 0.3 * thickness + 0.025 * self.width)

    @cached_property
    def hole_heights(self) -> list[int]:
        paper = patches(padded(self.mask, 2) == 0, 2 * _SPECK)
        # The paper round the blot is one of the patches.
        return [height for *_, height in paper if height < self.height]

    @property
    def holes(self) -> int:
        return len(self.hole_heights)

    @cached_property
    def pen_width(self) -> float:
        outlines = cv2.findContours(self.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        return 2 * len(self.xs) / max(1, sum(cv2.arcLength(outline, True) for outline in outlines))

    @cached_property
    def strokes_down(self) -> Pixels:
        """How many strokes each column meets."""
        return np.asarray(np.count_nonzero(np.diff(self.mask, axis=0, prepend=0) == 1, axis=0))

    @cached_property
    def strokes_across(self) -> Pixels:
        """How many strokes each row meets."""
        return np.asarray(np.count_nonzero(np.diff(self.mask, axis=1, prepend=0) == 1, axis=1))

    @cached_property
    def pieces(self) -> list["Blot"]:
        return blots_of(self.mask)

    def shared_width(self, other: "Blot") -> int:
        return min(self.right, other.right) - max(self.left, other.left)

    def level_at(self, x: float) -> float:
        """How far down the ink is, in the column nearest to this one."""
        apart = np.abs(self.xs - int(x))
        return float(self.ys[apart == apart.min()].mean())


def blots_of(strokes: Pixels) -> list[Blot]:
    """From left to right."""
    left, top, inked = cropped(strokes)
    if not inked.size:
        return []
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked)
    blots = []
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        if label and area >= _SPECK:
            ys, xs = np.nonzero(labels[y : y + height, x : x + width] == label)
            blots.append(Blot(xs + left + x, ys + top + y))
    return sorted(blots, key=lambda blot: blot.x)


def joined(blots: Sequence[Blot]) -> Blot:
    if len(blots) == 1:
        return blots[0]
    return Blot(np.concatenate([blot.xs for blot in blots]), np.concatenate([blot.ys for blot in blots]))


def level_line(blot: Blot, near: float, reach: float) -> tuple[Pixels, float]:
    """The straight, roughly level line that has most ink, as a row for each column, and its share of ink.

    Its centre is within `reach` of the level `near`.
    """
    columns = np.arange(blot.width)
    centres = np.arange(near - reach, near + reach, 0.7) - blot.top
    slopes = np.linspace(-0.3, 0.3, 21)
    rows = (centres[:, None, None] + slopes[:, None] * (columns - blot.width / 2)).reshape(-1, blot.width)
    rows = np.clip(rows.round().astype(int), -1, blot.height)
    mask = padded(blot.mask, 2)[:, 2:-2]
    # Ink on the line counts four times as much as ink beside it.
    scores = (4 * mask[1:-1] + mask[:-2] + mask[2:]).take((rows + 1) * blot.width + columns)
    best = int(scores.sum(axis=1).argmax())
    return rows[best], float((scores[best] > 0).mean())


def cut_at_bar(blots: list[Blot]) -> list[Blot] | None:
    """The blots with a fraction's bar parted from the digits that touch it, if there may be such a bar."""
    whole = joined(blots)
    # Ink that is only one line high has been struck through.
    if whole.height < _TWO_LINES:
        return None
    lines = {blot: level_line(blot, whole.y, 0.2 * whole.height) for blot in blots if not blot.is_dash}
    barred = [blot for blot, (_, share) in lines.items() if share >= 0.8]
    if not barred:
        return None
    widest = max(barred, key=lambda blot: blot.width)
    rows = lines[widest][0]
    on_bar = np.abs(widest.ys - widest.top - rows[widest.xs - widest.left]) <= 2
    rest = np.zeros((widest.bottom, widest.right), np.uint8)
    rest[widest.ys[~on_bar], widest.xs[~on_bar]] = 1
    digits = [blot for blot in blots_of(rest) if blot.height > 3]
    return [Blot(widest.xs[on_bar], widest.ys[on_bar]), *digits, *(b for b in blots if b is not widest)]
