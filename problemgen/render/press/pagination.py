"""Decides which page each slice goes on, and where."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from problemgen.render.press.blocks import Layered, Slice

# What belongs together moves to the next page together, unless that wastes more than this share of a page.
_MOST_WASTED = 0.25
# Less than this share of a page is only the lead-in to something tall, such as a picture, and goes with it.
_LEAD_IN = 0.08


class Placed(NamedTuple):
    slice: Slice
    # The distance from the top margin. Until the slice has a page, this is the gap above it.
    y: float
    scale: float
    # "hidden" or "screen" for what is not printed.
    layer: str
    in_table: bool = False
    # The distance from the left margin.
    x: float = 0

    @property
    def height(self) -> float:
        return self.slice.height * self.scale


def paginate(blocks: Iterable[Layered], room: float) -> list[list[Placed]]:
    pages: list[list[Placed]] = [[]]
    used = 0.0
    for run in _runs(blocks, room):
        needed = sum(item.y + item.height for item in run)
        # Even a run that is split keeps its heading with its first line, and with a table that follows.
        table = next((index for index, item in enumerate(run) if item.in_table), 0)
        opening = sum(item.y + item.height for item in run[: max(table + 1, 2)])
        moves = room - used < room * _MOST_WASTED or (needed <= room and _has_table_and_boxes(run))
        is_stranded = used + opening > room or _height_within(run, room - used) < room * _LEAD_IN
        if used and used + needed > room and (moves or is_stranded):
            pages.append([])
            used = 0
        for item in run:
            if used and used + item.y + item.height > room:
                pages.append([])
                used = 0
            y = used + item.y if pages[-1] else 0
            pages[-1].append(Placed(item.slice, y, item.scale, item.layer))
            used = max(used, y + item.height)
    return pages


def _height_within(run: list[Placed], space: float) -> float:
    """How much of the run would stay on a page that has this much space left."""
    bottoms = accumulate(item.y + item.height for item in run)
    return max((bottom for bottom in bottoms if bottom <= space), default=0)


def _has_table_and_boxes(run: list[Placed]) -> bool:
    """Nobody should have to turn a leaf between reading a figure off a table and writing it down."""
    return any(item.in_table for item in run) and any(item.slice.spots for item in run)


def _runs(blocks: Iterable[Layered], room: float) -> Iterator[list[Placed]]:
    """The slices, grouped into what should stay on one page."""
    run: list[Placed] = []
    margin, joined = 0.0, False
    for block, layer in blocks:
        gap = max(margin, block.margin_top, 0) + min(margin, block.margin_top, 0)
        joined = joined or block.keep_with_previous
        for piece in block.slices:
            if run and not joined:
                yield run
                run = []
            # Something taller than a page shrinks, leaving room for a heading.
            scale = block.scale if piece.height * block.scale <= room else 0.9 * room / piece.height
            run.append(Placed(piece, gap, scale, layer, block.has_table))
            gap, joined = 0, False
        margin, joined = block.margin_bottom, block.keep_with_next
    yield run
