"""What one process does towards a job: lay out passages, or assemble files from passages laid out.

In a job for several processes, the passages wait between those steps in a temporary folder, the spool.
"""

import gc
import pickle
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from problemgen.render.documents import Layout
from problemgen.render.places import Places
from problemgen.render.press.assembly import PageParts, assemble
from problemgen.render.press.blocks import Block, GlyphSet
from problemgen.render.press.passages import Passage, Plan
from problemgen.render.press.weasy.pango import require_pdf_support
from problemgen.scans.page_codes import PRINTED_CHARACTERS
from problemgen.support.files import replacing

if TYPE_CHECKING:
    from problemgen.render.press.weasy.typesetter import Typesetter

# A typesetter remembers its blocks. Past this many it is replaced, so that memory stays level.
_MOST_BLOCKS = 12_000
_SPOOL_PASSAGES_IN_MEMORY = 12_000

# Pango's font map is not for two threads at once.
_lock = threading.Lock()
_typesetters: dict[Layout, "Typesetter"] = {}


class LaidOut(NamedTuple):
    passages: list[list[Block]]
    glyph_set: GlyphSet
    unprintable: list[str]


def start_job(layout: Layout) -> None:
    """Forgets blocks made from a user's templates, which may have changed since the last job."""
    if layout.templates:
        with _lock:
            _typesetters.pop(layout, None)


def lay_out(passages: Sequence[Passage], layout: Layout) -> LaidOut:
    with _lock:
        return LaidOut(*_typesetter(layout).lay_out(passages))


def page_parts(passage: Callable[[int], list[Block]], glyph_set: GlyphSet, layout: Layout) -> PageParts:
    @cache
    def page_numbers(pages: int) -> list[list[Block]]:
        laid = lay_out([Passage("front.html", "page_number", (i + 1, pages)) for i in range(pages)], layout)
        glyph_set.add(laid.glyph_set)
        return laid.passages

    @cache
    def code_alphabet() -> list[Block]:
        laid = lay_out([Passage("stamp.html", "alphabet", (PRINTED_CHARACTERS,))], layout)
        glyph_set.add(laid.glyph_set)
        return laid.passages[0]

    with _lock:
        page = _typesetter(layout).page
    field_size = 16 if layout.large_print else 11
    return PageParts(page, glyph_set, passage, page_numbers, code_alphabet, field_size, layout.language.code)


def write_file(path: Path, plans: Sequence[Plan], parts: PageParts) -> list[Places]:
    with replacing(path) as file:
        return assemble(plans, parts, file)


def lay_out_for_spool(passages: Sequence[Passage], layout: Layout) -> tuple[list[bytes], GlyphSet, list[str]]:
    laid = lay_out(passages, layout)
    return [pickle.dumps(blocks) for blocks in laid.passages], laid.glyph_set, laid.unprintable


def write_from_spool(
    files: Sequence[tuple[Path, list[Plan]]], spool: Path, layout: Layout, with_places: bool
) -> list[list[Places]]:
    """Each file's places are sent back only if wanted, since a large class has very many."""
    places = [write_file(path, plans, _spooled_parts(spool, layout)) for path, plans in files]
    return places if with_places else []


@lru_cache(maxsize=1)
def _spooled_parts(spool: Path, layout: Layout) -> PageParts:
    """Unpickling is safe, because the spool is private to the job and nothing else writes to it."""
    # Layout is over, so the typesetters give up their memory to the blocks read from the spool.
    _typesetters.clear()
    gc.collect()
    offsets, glyph_set = pickle.loads((spool / "index").read_bytes())

    @lru_cache(maxsize=_SPOOL_PASSAGES_IN_MEMORY)
    def passage(number: int) -> list[Block]:
        with (spool / "passages").open("rb") as file:
            file.seek(offsets[number])
            return list(pickle.load(file))

    return page_parts(passage, glyph_set, layout)


def _typesetter(layout: Layout) -> "Typesetter":
    if layout not in _typesetters or _typesetters[layout].size > _MOST_BLOCKS:
        require_pdf_support()
        from problemgen.render.press.weasy.typesetter import Typesetter

        _typesetters[layout] = Typesetter(layout)
    return _typesetters[layout]
