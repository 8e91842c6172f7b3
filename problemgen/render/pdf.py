"""PDFs, from one sheet to a whole class."""

import io
import pickle
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import parent_process
from pathlib import Path

from problemgen.errors import UserError
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout
from problemgen.render.places import PackedPlaces, Places
from problemgen.render.press import workers
from problemgen.render.press.assembly import assemble
from problemgen.render.press.blocks import GlyphSet
from problemgen.render.press.composing import PageParts
from problemgen.render.press.passages import Portion, WholeQuestion
from problemgen.render.press.planning import Contents
from problemgen.render.press.weasy.pango import require_pdf_support
from problemgen.render.press.workers import PlannedFile
from problemgen.support.cores import all_cores, as_done, core_count
from problemgen.support.files import scratch_folder

__all__ = ["PdfFile", "pdf_bytes", "require_pdf_support", "write_pdfs"]

# Work is counted in passages, of which a question has about ten. Assembling a document is like thirty.
_QUESTION_COST, _DOCUMENT_COST = 10, 30
# Below this much work, starting processes costs more than it saves.
_SMALL_JOB = 2000
_SHORT_TASK, _LONG_TASK = 600, 6000
_CHARACTERS_NAMED = 8
_SPOOL = ".problemgen-spool-"

Progress = Callable[[float], None]
_Written = Callable[[PlannedFile, PackedPlaces], None]


@dataclass(frozen=True, slots=True)
class PdfFile:
    """With several documents, each starts on a fresh leaf and none is fillable."""

    path: Path
    documents: Sequence[Document]
    # Once the file is written, this is told where each document has its boxes.
    on_placed: Callable[[Iterable[Places]], None] | None = None


def pdf_bytes(document: Document, layout: Layout = USUAL_LAYOUT) -> bytes:
    layout = layout.for_paper(document.paper)
    contents = Contents(layout)
    plan = contents.plan(document)
    file = io.BytesIO()
    assemble(plan, _parts_here(contents.portions, layout)[0], file)
    return file.getvalue()


def write_pdfs(
    files: Sequence[PdfFile], layout: Layout = USUAL_LAYOUT, progress: Progress | None = None
) -> list[str]:
    """Writes every file, laying out what they have in common once. Returns warnings for the user.

    `progress` is told the share done, from 0 to 1.
    """
    if not files:
        return []
    if empty := next((file for file in files if not file.documents), None):
        raise UserError(f"{empty.path.absolute()}: there is no document to put in this file.")
    papers = [each.paper for file in files for each in file.documents]
    if len({paper.language for paper in papers}) > 1:
        raise UserError("These papers are in different languages. Print each language by itself.")
    layout = layout.for_paper(papers[0])
    contents = Contents(layout)
    planned = _with_offprints([_planned(file, contents) for file in files])
    listeners = {file.path.absolute(): file.on_placed for file in files}
    total, done = _layout_cost(contents.portions) + _cost(planned), 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if progress:
            progress(done / total)

    def written(file: PlannedFile, places: PackedPlaces) -> None:
        if on_placed := listeners[file.path]:
            on_placed(places)
        advance(_cost([file]))

    # A worker starts no workers of its own.
    if total < _SMALL_JOB or parent_process():
        return _warnings(_write_here(contents.portions, planned, layout, advance, written))
    # What is laid out holds the solutions, so it waits where they are going to be kept.
    most_secret = max(files, key=lambda file: any(each.view != "sheet" for each in file.documents))
    return _warnings(
        _write_on_all_cores(contents, planned, layout, advance, written, most_secret.path.absolute().parent)
    )


def _planned(file: PdfFile, contents: Contents) -> PlannedFile:
    plans = list(map(contents.plan, file.documents))
    return PlannedFile(file.path.absolute(), plans, with_places=bool(file.on_placed), offprints={})


def _with_offprints(files: list[PlannedFile]) -> list[PlannedFile]:
    """A stamped sheet's own file becomes an offprint of the pile that has the same pages."""
    singles = {file.plans[0].stamp: file for file in files if len(file.plans) == 1 and not file.with_places}
    for pile in (file for file in files if len(file.plans) > 1):
        for place, plan in enumerate(pile.plans):
            if plan.stamp and plan.stamp in singles and plan.prints_as(singles[plan.stamp].plans[0]):
                pile.offprints[place] = singles.pop(plan.stamp)
    taken = {offprint.path for file in files for offprint in file.offprints.values()}
    return [file for file in files if file.path not in taken]


def _layout_cost(portions: Iterable[Portion]) -> int:
    return sum(_QUESTION_COST if isinstance(portion, WholeQuestion) else 1 for portion in portions)


def _cost(files: list[PlannedFile]) -> int:
    return _DOCUMENT_COST * sum(len(file.plans) + len(file.offprints) for file in files)


def _parts_here(portions: list[Portion], layout: Layout) -> tuple[PageParts, list[str]]:
    workers.start_job(layout)
    laid = workers.lay_out(portions, layout)
    return workers.page_parts(laid.portions.__getitem__, laid.glyph_set, layout), laid.unprintable


def _write_here(
    portions: list[Portion],
    files: list[PlannedFile],
    layout: Layout,
    advance: Callable[[int], None],
    written: _Written,
) -> set[str]:
    parts, unprintable = _parts_here(portions, layout)
    advance(_layout_cost(portions))
    for file in files:
        written(file, workers.write_file(file, parts))
    return set(unprintable)


def _write_on_all_cores(
    contents: Contents,
    files: list[PlannedFile],
    layout: Layout,
    advance: Callable[[int], None],
    written: _Written,
    folder: Path,
) -> set[str]:
    """Workers lay portions out into a spool in `folder`, then assemble files from it."""
    glyph_set, unprintable = GlyphSet(), set[str]()
    portions = contents.portions
    offsets = [0] * len(portions)
    tasks = list(_layout_tasks(contents, core_count()))
    with scratch_folder(folder, _SPOOL) as spool, all_cores() as pool:
        lay_out = partial(workers.lay_out_for_spool, layout=layout)
        with (spool / "portions").open("wb") as file:
            for i, laid in as_done(pool, lay_out, ([portions[number] for number in task] for task in tasks)):
                pickles, fonts, missing = laid
                for number, pickled in zip(tasks[i], pickles, strict=True):
                    offsets[number] = file.tell()
                    file.write(pickled)
                glyph_set.add(fonts)
                unprintable.update(missing)
                advance(_layout_cost(portions[number] for number in tasks[i]))
        (spool / "index").write_bytes(pickle.dumps((offsets, glyph_set)))
        groups = list(_assembly_tasks(files))
        write = partial(workers.write_from_spool, spool=spool, layout=layout)
        for i, placed in as_done(pool, write, groups):
            for planned, places in zip(groups[i], placed, strict=True):
                written(planned, places)
    return unprintable


def _layout_tasks(contents: Contents, cores: int) -> Iterator[list[int]]:
    """A task has variants of one question, each with all its views.

    They share many formulas and blocks, which each worker that meets them must set. So tasks are long
    at first, and shrink towards the end, to let the workers finish together.
    """
    left = _layout_cost(contents.portions)
    for variants in contents.kindred.values():
        task: list[int] = []
        cost = 0
        for numbers in variants.values():
            task += numbers
            cost += _layout_cost(contents.portions[number] for number in numbers)
            if cost >= min(max(left / (2 * cores), _SHORT_TASK), _LONG_TASK):
                yield task
                task, cost, left = [], 0, left - cost
        if task:
            yield task
            left -= cost


def _assembly_tasks(files: list[PlannedFile]) -> Iterator[list[PlannedFile]]:
    """The longest files come first, so that no worker is left with one at the end."""
    group: list[PlannedFile] = []
    for file in sorted(files, key=lambda file: -len(file.plans)):
        group.append(file)
        if _cost(group) >= _SHORT_TASK // 2:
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
