"""Sheets with codes on them. Nobody is given one until the store knows where its boxes are."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from problemgen.course.issue import handouts
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.paper_contents import ID_BOX
from problemgen.course.store.printings import Printing
from problemgen.questions.paper import TICK_SEPARATOR, Paper
from problemgen.questions.variant import Answer
from problemgen.render.documents import Document, Layout, Stamp
from problemgen.render.pdf import PdfFile, write_pdfs
from problemgen.render.places import BoxPlace, PagePlaces, Places
from problemgen.render.practice import write_data
from problemgen.scans.geometry import BoxUse, PrintedBox, PrintedPage, Rect
from problemgen.scans.page_codes import new_assignment_code, new_sheet_code
from problemgen.support.files import replacing, scratch_folder


def print_sheets(
    store: Store,
    sheets: Sequence[IssuedSheet],
    layout: Layout,
    progress: Callable[[float], None] | None = None,
    *,
    own: bool = True,
    pile: bool = False,
    also: Sequence[PdfFile] = (),
) -> list[str]:
    """Writes each student's `own` file, the `pile` print.pdf, and `also` other files. Returns warnings."""
    documents = list(_stamped(store, sheets))
    with scratch_folder(store.private, ".printing-") as drafts:
        placed: list[Iterable[Places]] = []
        clean = PdfFile(drafts / "clean.pdf", documents, on_placed=placed.append)
        fillable = {
            handouts.sheet_path(store, sheet): PdfFile(
                drafts / f"{sheet.id}.pdf", [replace(document, identity=sheet.identity)]
            )
            for sheet, document in zip(sheets, documents, strict=True)
            if own
        }
        warnings = write_pdfs([*fillable.values(), *also, clean], layout, progress)
        _record(store, sheets, documents, placed[0], clean.path)
        for path, draft in fillable.items():
            _copy(draft.path, path)
        for sheet, document in zip(sheets, documents, strict=True) if own else ():
            write_data(document.paper, handouts.sheet_path(store, sheet))
        if pile:
            _copy(clean.path, store.folder / "print.pdf")
    return warnings


def _copy(draft: Path, path: Path, durably: bool = False) -> None:
    """A file that was only moved would keep the permissions of the private folder on Windows."""
    with draft.open("rb") as source, replacing(path) as file:
        shutil.copyfileobj(source, file)
        if durably:
            file.flush()
            os.fsync(file.fileno())


def _stamped(store: Store, sheets: Sequence[IssuedSheet]) -> Iterator[Document]:
    assignment, earlier = store.printings.assignment_code() or new_assignment_code(), store.printings.codes()
    taken = {code for codes in earlier.values() for code in codes.values()}
    for sheet in sheets:
        while (code := new_sheet_code()) in taken:
            pass
        taken.add(code)
        stamp = Stamp(assignment, code, tuple(earlier[sheet.id].items()))
        yield replace(handouts.document(store, sheet, "sheet"), stamp=stamp)


def _record(
    store: Store,
    sheets: Sequence[IssuedSheet],
    documents: list[Document],
    placed: Iterable[Places],
    clean: Path,
) -> None:
    with clean.open("rb") as file:
        name, start = f"{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}.pdf", 0
    with store.writing():
        _copy(clean, store.printings.folder / name, durably=True)
        before = store.printings.files()
        for sheet, document, places in zip(sheets, documents, placed, strict=True):
            code, fingerprint = places[0].code, places[0].fingerprint
            assert code
            pages = _printed_pages(places, document.paper)
            store.printings.add(
                Printing(sheet.id, code.assignment, code.sheet, fingerprint, pages, name, start)
            )
            start += len(pages) + len(pages) % 2
        superseded = before - store.printings.files()
    for unused in superseded:
        (store.printings.folder / unused).unlink(missing_ok=True)


def _printed_pages(places: Places, paper: Paper) -> tuple[PrintedPage, ...]:
    answers = {field.name: field.answer for field in paper.fields}

    def printed(page: PagePlaces) -> PrintedPage:
        boxes = tuple(_printed_box(box, answers.get(box.field)) for box in page.boxes)
        return PrintedPage(round(page.width, 2), round(page.height, 2), boxes)

    return tuple(map(printed, places))


def _printed_box(box: BoxPlace, answer: Answer | None) -> PrintedBox:
    rect = Rect(*(round(length, 2) for length in (box.x, box.y, box.width, box.height)))
    if box.kind == "tick":
        return PrintedBox(box.field + TICK_SEPARATOR + box.option, rect, BoxUse.TICK)
    if box.field == ID_BOX:
        return PrintedBox(box.field, rect, BoxUse.FORMULA)
    if box.kind != "field" or answer is None or answer.by_hand:
        return PrintedBox(box.field, rect, BoxUse.PICTURE)
    return PrintedBox(box.field, rect, BoxUse.NUMBER if _asks_for_numbers(answer) else BoxUse.FORMULA)


def _asks_for_numbers(answer: Answer) -> bool:
    """This goes by the kind and by the letters that the question offers, and never by the key's value."""
    key = answer.key
    return "tolerance" in key.traits.takes and not (key.variables or key.names or answer.options)
