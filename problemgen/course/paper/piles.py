"""The scans and photographs among the files that `mark` was given."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from problemgen.course.handin.matching import Directory
from problemgen.course.handin.senders import senders_of, uploader_of
from problemgen.course.paper.page_recorder import OpenedScan
from problemgen.course.paper.taking_in import open_scan, pages_of, take_pile
from problemgen.course.store.assignment import Store
from problemgen.course.store.paper_contents import Delivery, ScannedPage
from problemgen.lms.exchange import Note, Problem, Scanned
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import Message, message
from problemgen.support.progress import Progress
from problemgen.support.tables.table import read_file


@dataclass(slots=True)
class TakenPile:
    pages: list[ScannedPage] = field(default_factory=list)
    # How many of those were in the store already.
    known: int = 0
    findings: list[Problem | Note] = field(default_factory=list)


def take_files(store: Store, files: Sequence[Scanned], progress: Progress) -> TakenPile:
    taken, directory = TakenPile(), Directory(store.all_sheets())
    opened: list[tuple[Scanned, OpenedScan]] = []
    for file in files:
        scan = open_scan(file.path, _delivery(file, directory))
        if isinstance(scan, OpenedScan):
            opened.append((file, scan))
        else:
            taken.findings.append(_refused(store, file, scan))
    if not opened:
        return taken
    before = {page.id for _, scan in opened for page in pages_of(store, scan)}
    if no_model := take_pile(store, [scan for _, scan in opened], progress):
        taken.findings.append(Note("Scans", f"{no_model} Then mark the same files again."))
    for file, scan in opened:
        pages = pages_of(store, scan)
        taken.known += sum(page.id in before for page in pages)
        before |= {page.id for page in pages}
        taken.pages += pages
        if problem := _problem(store, file, pages, directory):
            taken.findings.append(problem)
        else:
            store.hand_ins.remove_stray(file.about.source)
    return taken


def _delivery(file: Scanned, directory: Directory) -> Delivery:
    about = file.about
    sender = uploader_of(about, directory) or directory.with_identity(about.identity)
    return Delivery(
        *(about.source, about.origin, about.account, about.time, about.clock, about.draft),
        typed=tuple(field for field, text in about.answers.items() if text.strip()),
        sender=sender.id if sender else None,
    )


def _refused(store: Store, file: Scanned, why: Message) -> Problem | Note:
    if file.about.answers:
        return Note(file.about.source, f"What is drawn on it was not read. {why}")
    said = message("one-then-another", why, file.problem.cause) if file.problem.cause else why
    return replace(file.problem, cause=said, file=_kept(store, file))


def _problem(store: Store, file: Scanned, pages: list[ScannedPage], directory: Directory) -> Problem | None:
    """A file that gave nothing is reported, so that its sender is not taken to have handed nothing in."""
    problem = file.problem
    if not all(page.image for page in pages):
        problem = replace(problem, file=_kept(store, file))
    # Saving a form wrongly, or printing it to PDF, can lose its answers. An empty scan is simply unused.
    is_form = problem.identity is not None or bool(senders_of(problem, directory))
    is_unsaved = is_form or problem.account is not None
    if file.about.answers or any(page.sheet and not (is_unsaved and page.unused) for page in pages):
        return None
    if problem.cause:
        is_coded = any(page.sheet for page in pages)
        found = message("pages-show-nothing" if is_coded else "pages-without-codes", problem.cause)
        return replace(problem, cause=found, file=_kept(store, file))
    if not (problem.account and pages):
        return None
    why = pages[0].problem or message("nothing-written")
    return replace(problem, cause=why, file=problem.file or pages[0].image)


def _kept(store: Store, file: Scanned) -> str:
    """The file itself is kept only where its pages do not stand for it, and never past the size limit."""
    with suppress(UnreadableError):
        return file.problem.file or store.files.keep(file.name, read_file(file.path))
    return ""
