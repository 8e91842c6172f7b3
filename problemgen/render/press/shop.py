"""What one process does towards a job: lay out passages, or assemble files from passages laid out."""

import gc
import pickle
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from problemgen.render.atomic import replacing
from problemgen.render.documents import Layout
from problemgen.render.press.assembly import Stock, assemble
from problemgen.render.press.blocks import Block, Typecase
from problemgen.render.press.pango import require_pdf_support
from problemgen.render.press.passages import Passage, Plan

if TYPE_CHECKING:
    from problemgen.render.press.typesetter import Typesetter

# A typesetter remembers its blocks. Past this many it is replaced, so that memory stays level.
_MOST_BLOCKS = 12_000
_SHELF_PASSAGES_IN_MEMORY = 12_000

# Pango's font map is not for two threads at once.
_lock = threading.Lock()
_typesetters: dict[Layout, "Typesetter"] = {}


class Laid(NamedTuple):
    passages: list[list[Block]]
    typecase: Typecase
    unprintable: list[str]


def start_job(layout: Layout) -> None:
    """A user's templates may have changed since the last job."""
    if layout.templates:
        with _lock:
            _typesetters.pop(layout, None)


def lay_out(passages: Sequence[Passage], layout: Layout) -> Laid:
    with _lock:
        return Laid(*_typesetter(layout).lay_out(passages))


def stock(passage: Callable[[int], list[Block]], typecase: Typecase, layout: Layout) -> Stock:
    @cache
    def page_numbers(pages: int) -> list[list[Block]]:
        laid = lay_out([Passage("front.html", "page_number", (i + 1, pages)) for i in range(pages)], layout)
        typecase.add(laid.typecase)
        return laid.passages

    with _lock:
        page = _typesetter(layout).page
    return Stock(page, typecase, passage, page_numbers, field_size=14 if layout.large_print else 10)


def write_file(path: Path, plans: Sequence[Plan], made_from: Stock) -> None:
    with replacing(path) as file:
        assemble(plans, made_from, file)


def lay_out_for_shelf(passages: Sequence[Passage], layout: Layout) -> tuple[list[bytes], Typecase, list[str]]:
    laid = lay_out(passages, layout)
    return [pickle.dumps(blocks) for blocks in laid.passages], laid.typecase, laid.unprintable


def write_from_shelf(files: Sequence[tuple[Path, list[Plan]]], shelf: Path, layout: Layout) -> None:
    for path, plans in files:
        write_file(path, plans, _shelf_stock(shelf, layout))


@lru_cache(maxsize=1)
def _shelf_stock(shelf: Path, layout: Layout) -> Stock:
    """The shelf is the job's own private temporary folder, which nothing else writes."""
    # Laying out is over, and the memory that its blocks held is wanted for the shelf's.
    _typesetters.clear()
    gc.collect()
    offsets, typecase = pickle.loads((shelf / "index").read_bytes())

    @lru_cache(maxsize=_SHELF_PASSAGES_IN_MEMORY)
    def passage(number: int) -> list[Block]:
        with (shelf / "passages").open("rb") as file:
            file.seek(offsets[number])
            return list(pickle.load(file))

    return stock(passage, typecase, layout)


def _typesetter(layout: Layout) -> "Typesetter":
    if layout not in _typesetters or _typesetters[layout].size > _MOST_BLOCKS:
        require_pdf_support()
        from problemgen.render.press.typesetter import Typesetter

        _typesetters[layout] = Typesetter(layout)
    return _typesetters[layout]
