"""PDFs, from one sheet to a whole class."""

import io
import pickle
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from multiprocessing import parent_process
from pathlib import Path

from problemgen.errors import UserError
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout
from problemgen.render.places import Places
from problemgen.render.press import workers
from problemgen.render.press.assembly import PageParts, assemble
from problemgen.render.press.blocks import GlyphSet
from problemgen.render.press.passages import Contents, Passage, Plan
from problemgen.render.press.weasy.pango import require_pdf_support
from problemgen.support.cores import all_cores, as_done, core_count
from problemgen.support.files import scratch_folder

__all__ = ["PdfFile", "pdf_bytes", "require_pdf_support", "write_pdfs"]

# Below this many passages and documents, starting processes costs more than it saves.
_SMALL_JOB = 600
_PASSAGES_PER_TASK, _DOCUMENTS_PER_TASK = 800, 25
# Assembling a document takes about as long as laying out this many passages.
_DOCUMENT_COST = 3
_CHARACTERS_NAMED = 8
_SPOOL = ".problemgen-spool-"

Progress = Callable[[float], None]
# Given a file's absolute path, and where each of its documents has its boxes.
OnPlaced = Callable[[Path, list[Places]], None]
_Files = list[tuple[Path, list[Plan]]]


@dataclass(frozen=True, slots=True)
class PdfFile:
    """With several documents, each starts on a fresh leaf and none is fillable."""

    path: Path
    documents: Sequence[Document]


def pdf_bytes(document: Document, layout: Layout = USUAL_LAYOUT) -> bytes:
    layout = layout.for_paper(document.paper)
    contents = Contents(layout)
    plan = contents.plan(document)
    file = io.BytesIO()
    assemble([plan], _parts_here(contents.passages, layout)[0], file)
    return file.getvalue()


def write_pdfs(
    files: Sequence[PdfFile],
    layout: Layout = USUAL_LAYOUT,
    progress: Progress | None = None,
    on_placed: OnPlaced | None = None,
) -> list[str]:
    """Writes every file, laying out what they have in common once. Returns warnings for the user.

    `progress` is told the share done, from 0 to 1. `on_placed` is told of each file once it is written.
    """
    papers = [each.paper for file in files for each in file.documents]
    if len({paper.language for paper in papers}) > 1:
        raise UserError("These papers are in different languages. Print each language by itself.")
    layout = layout.for_paper(papers[0]) if papers else layout
    contents = Contents(layout)
    planned = [(file.path.absolute(), [contents.plan(each) for each in file.documents]) for file in files]
    if empty := next((path for path, plans in planned if not plans), None):
        raise UserError(f"{empty}: there is no document to put in this file.")
    passages = contents.passages
    total, done = len(passages) + _cost(planned), 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if progress:
            progress(done / total)

    if not planned:
        return []
    # A worker starts no workers of its own.
    if total < _SMALL_JOB or parent_process():
        return _warnings(_write_here(passages, planned, layout, advance, on_placed))
    # What is laid out holds the solutions, so it waits where they are going to be kept.
    most_secret = max(files, key=lambda file: any(each.view != "sheet" for each in file.documents))
    return _warnings(
        _write_on_all_cores(passages, planned, layout, advance, on_placed, most_secret.path.absolute().parent)
    )


def _cost(files: _Files) -> int:
    return _DOCUMENT_COST * sum(len(plans) for _, plans in files)


def _parts_here(passages: list[Passage], layout: Layout) -> tuple[PageParts, list[str]]:
    workers.start_job(layout)
    laid = workers.lay_out(passages, layout)
    return workers.page_parts(laid.passages.__getitem__, laid.glyph_set, layout), laid.unprintable


def _write_here(
    passages: list[Passage],
    files: _Files,
    layout: Layout,
    advance: Callable[[int], None],
    on_placed: OnPlaced | None,
) -> set[str]:
    parts, unprintable = _parts_here(passages, layout)
    advance(len(passages))
    for path, plans in files:
        places = workers.write_file(path, plans, parts)
        if on_placed:
            on_placed(path, places)
        advance(_cost([(path, plans)]))
    return set(unprintable)


def _write_on_all_cores(
    passages: list[Passage],
    files: _Files,
    layout: Layout,
    advance: Callable[[int], None],
    on_placed: OnPlaced | None,
    folder: Path,
) -> set[str]:
    """Workers lay passages out into a spool in `folder`, then assemble files from it."""
    glyph_set, unprintable = GlyphSet(), set[str]()
    offsets = [0] * len(passages)
    tasks = sorted(_layout_tasks(passages), key=len, reverse=True)
    with scratch_folder(folder, _SPOOL) as spool, all_cores() as pool:
        lay_out = partial(workers.lay_out_for_spool, layout=layout)
        with (spool / "passages").open("wb") as file:
            for i, laid in as_done(pool, lay_out, ([passages[number] for number in task] for task in tasks)):
                pickles, fonts, missing = laid
                for number, pickled in zip(tasks[i], pickles, strict=True):
                    offsets[number] = file.tell()
                    file.write(pickled)
                glyph_set.add(fonts)
                unprintable.update(missing)
                advance(len(tasks[i]))
        (spool / "index").write_bytes(pickle.dumps((offsets, glyph_set)))
        groups = list(_assembly_tasks(files))
        write = partial(workers.write_from_spool, spool=spool, layout=layout, with_places=bool(on_placed))
        for i, placed in as_done(pool, write, groups):
            if on_placed:
                for (path, _), places in zip(groups[i], placed, strict=True):
                    on_placed(path, places)
            advance(_cost(groups[i]))
    return unprintable


def _layout_tasks(passages: list[Passage]) -> Iterator[list[int]]:
    """A question's passages stay with one worker as far as that leaves none idle: they share many blocks."""
    by_question = defaultdict[str, list[int]](list)
    for number, passage in enumerate(passages):
        by_question[passage.question].append(number)
    most = min(_PASSAGES_PER_TASK, ceil(len(passages) / (2 * core_count())))
    for numbers in by_question.values():
        size = ceil(len(numbers) / ceil(len(numbers) / most))
        yield from (numbers[start : start + size] for start in range(0, len(numbers), size))


def _assembly_tasks(files: _Files) -> Iterator[_Files]:
    """The longest files come first, so that no worker is left with one at the end."""
    group: _Files = []
    for file in sorted(files, key=lambda file: -len(file[1])):
        group.append(file)
        if _cost(group) >= _DOCUMENT_COST * _DOCUMENTS_PER_TASK:
            yield group
            group = []
    if group:
        yield group


def _warnings(unprintable: set[str]) -> list[str]:
    if not unprintable:
        return []
    named = [f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in sorted(unprintable)]
    more = f" and {len(named) - _CHARACTERS_NAMED} more" if len(named) > _CHARACTERS_NAMED else ""
    return [
        f"No font on this computer can print {', '.join(named[:_CHARACTERS_NAMED])}{more}, so each appears "
        "as its code in brackets. Install a font for that script, such as one of the Noto family, and print "
        "again."
    ]
