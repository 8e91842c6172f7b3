"""What one process does towards a job: lay out portions, or assemble files from portions laid out.

In a job for several processes, the portions wait between those steps in a temporary folder, the spool.
"""

import pickle
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from problemgen.render.documents import Layout
from problemgen.render.places import PackedPlaces
from problemgen.render.press.assembly import Assembly, assemble
from problemgen.render.press.blocks import Block, GlyphSet, LaidPortion, Layered
from problemgen.render.press.composing import PageParts
from problemgen.render.press.passages import Passage, Portion, calls_in
from problemgen.render.press.planning import Plan
from problemgen.render.press.weasy.pango import load_weasyprint
from problemgen.scans.page_codes import PRINTED_CHARACTERS
from problemgen.support.files import replacing

if TYPE_CHECKING:
    from problemgen.render.press.weasy.typesetter import Typesetter

# WeasyPrint's styles and words build up. Past this many layouts it starts afresh, so that memory stays level.
_MOST_LAYOUTS = 6000
_SPOOL_PORTIONS_IN_MEMORY = 1000

# Pango's font map is not for two threads at once.
_lock = threading.Lock()
_typesetters: dict[Layout, "Typesetter"] = {}


class PlannedFile(NamedTuple):
    path: Path
    plans: list[Plan]
    # Whether anyone wants to know where its boxes are.
    with_places: bool
    # By the place of a plan, a file of just the same pages. It is written with them, to save composing twice.
    offprints: dict[int, "PlannedFile"]


class LaidOut(NamedTuple):
    portions: list[LaidPortion]
    glyph_set: GlyphSet
    unprintable: list[str]


def start_job(layout: Layout) -> None:
    """Forgets blocks made from a user's templates, which may have changed since the last job."""
    if layout.templates:
        with _lock:
            _typesetters.pop(layout, None)


def lay_out(portions: Sequence[Portion], layout: Layout) -> LaidOut:
    calls = [list(calls_in(portion, layout)) for portion in portions]
    passages = [call[0] for each in calls for call in each if not isinstance(call, str)]
    with _lock:
        blocks, glyph_set, unprintable = _typesetter(layout).lay_out(passages)
    in_turn = iter(blocks)
    laid: list[LaidPortion] = []
    for each in calls:
        laid.append([])
        for call in each:
            if isinstance(call, str):
                laid[-1].append(call)
            else:
                laid[-1] += [(block, "" if call[1] == "always" else call[1]) for block in next(in_turn)]
    return LaidOut(laid, glyph_set, unprintable)


def page_parts(portion: Callable[[int], LaidPortion], glyph_set: GlyphSet, layout: Layout) -> PageParts:
    def blocks_of(passages: list[Passage]) -> list[list[Block]]:
        with _lock:
            blocks, glyphs, _ = _typesetter(layout).lay_out(passages)
        glyph_set.add(glyphs)
        return blocks

    @cache
    def page_numbers(pages: int) -> list[list[Layered]]:
        passages = [Passage("front.html", "page_number", (i + 1, pages)) for i in range(pages)]
        return [[(block, "") for block in blocks] for blocks in blocks_of(passages)]

    @cache
    def code_alphabet() -> list[Block]:
        return blocks_of([Passage("stamp.html", "alphabet", (PRINTED_CHARACTERS,))])[0]

    with _lock:
        page = _typesetter(layout).page
    field_size = 16 if layout.large_print else 11
    return PageParts(page, glyph_set, portion, page_numbers, code_alphabet, field_size, layout.language)


def write_file(file: PlannedFile, parts: PageParts) -> PackedPlaces:
    places = PackedPlaces()
    with replacing(file.path) as draft:
        assembly = Assembly(file.plans, parts, draft)
        for place, plan in enumerate(file.plans):
            composed = assembly.add_document(plan, file.with_places)
            places.append(composed.places)
            if offprint := file.offprints.get(place):
                with replacing(offprint.path) as own:
                    assemble(offprint.plans[0], parts, own, composed)
        assembly.close()
    return places


def lay_out_for_spool(portions: Sequence[Portion], layout: Layout) -> tuple[list[bytes], GlyphSet, list[str]]:
    laid = lay_out(portions, layout)
    return list(map(pickle.dumps, laid.portions)), laid.glyph_set, laid.unprintable


def write_from_spool(files: Sequence[PlannedFile], spool: Path, layout: Layout) -> list[PackedPlaces]:
    return [write_file(file, _spooled_parts(spool, layout)) for file in files]


@lru_cache(maxsize=1)
def _spooled_parts(spool: Path, layout: Layout) -> PageParts:
    """Unpickling is safe, because the spool is private to the job and nothing else writes to it."""
    # Layout is over, so the typesetters give up their memory to the blocks read from the spool.
    for typesetter in _typesetters.values():
        typesetter.forget()
    offsets, glyph_set = pickle.loads((spool / "index").read_bytes())

    @lru_cache(maxsize=_SPOOL_PORTIONS_IN_MEMORY)
    def portion(number: int) -> LaidPortion:
        with (spool / "portions").open("rb") as file:
            file.seek(offsets[number])
            return list(pickle.load(file))

    return page_parts(portion, glyph_set, layout)


def _typesetter(layout: Layout) -> "Typesetter":
    if layout not in _typesetters or _typesetters[layout].layouts > _MOST_LAYOUTS:
        load_weasyprint()
        from problemgen.render.press.weasy.typesetter import Typesetter

        _typesetters[layout] = Typesetter(layout)
    return _typesetters[layout]
