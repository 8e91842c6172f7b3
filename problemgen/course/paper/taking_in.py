"""Files of pages are read, kept and placed. Each few pages are one commit, so a killed run loses none."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from problemgen.course.paper.page_recorder import OpenedScan, PageRecorder
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.database import digest
from problemgen.course.store.paper_contents import Delivery, ScannedPage
from problemgen.errors import UserError
from problemgen.scans.extra import missing_extra
from problemgen.support.cores import all_cores, core_count
from problemgen.support.messages import Message, message
from problemgen.support.progress import Progress, quietly
from problemgen.support.storable_text import storable

if TYPE_CHECKING:
    from problemgen.course.paper.page_reader import ReadPage

_PAGES_PER_COMMIT = 6
# Below this many pages, starting processes costs more than it saves.
_SMALL_PILE = 16
# Each holds the model and a page, about 200 MB, and a pile must fit in 1 GB on any machine.
_MOST_READERS = 3
# Otherwise glibc gives each page's images back to the system, which must clear them again for the next.
_KEEPING_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "32000000", "MALLOC_TRIM_THRESHOLD_": "64000000"}
MOST_PAGES_UPLOADED = 40

_Job = tuple[OpenedScan, list[int]]


def open_scan(file: Path | bytes, delivery: Delivery) -> OpenedScan | Message:
    if missing := missing_extra():
        return missing
    from problemgen.scans.door import ScanFile, ScanRefused

    try:
        with ScanFile(file) as pages:
            count = len(pages)
    except ScanRefused as refusal:
        return refusal.reason
    account = delivery.account
    sender = (account.value, account.upload) if account else delivery.own and delivery.sender
    content = _content_digest(file)
    delivery = replace(delivery, source=storable(delivery.source), origin=storable(delivery.origin))
    return OpenedScan(file, delivery, tuple(digest(content, n, sender, delivery.field) for n in range(count)))


def _content_digest(file: Path | bytes) -> str:
    if isinstance(file, bytes):
        return hashlib.sha256(file).hexdigest()
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def pages_of(store: Store, scan: OpenedScan) -> list[ScannedPage]:
    return [page for page in map(store.scans.with_key, scan.keys) if page]


def take_pile(store: Store, scans: Sequence[OpenedScan], progress: Progress = quietly) -> Message | None:
    """Takes in what staff supply. Returns why handwriting was left unread, if it was."""
    from problemgen.course.paper.page_reader import recogniser

    recorder = PageRecorder(store)
    with store.writing():
        for scan in scans:
            for page in pages_of(store, scan):
                recorder.meet_again(page, scan.delivery)
    # The model is fetched only once there is handwriting, and the workers then find it. If they have it
    # already, this process never loads it.
    fetch = cache(partial(recogniser, download=True))
    jobs = list(_jobs(store, scans, unread_too=False))
    for done, (job, pages) in enumerate(zip(jobs, _read(store, jobs), strict=True), 1):
        recorder.record(*job, pages)
        progress("Reading pages", done / len(jobs))
        if any(_jobs(store, [_part(job)], unread_too=True)):
            fetch()
    if not (jobs := list(_jobs(store, scans, unread_too=True))):
        return None
    if isinstance(model := fetch(), Message):
        return model
    for done, (job, pages) in enumerate(zip(jobs, _read(store, jobs), strict=True), 1):
        recorder.record(*job, pages)
        progress("Reading handwriting", done / len(jobs))
    return None


def _part(job: _Job) -> OpenedScan:
    scan, indexes = job
    return replace(scan, keys=tuple(scan.keys[index] for index in indexes))


def _jobs(store: Store, scans: Sequence[OpenedScan], unread_too: bool) -> Iterator[_Job]:
    """The pages that are new and, if `unread_too`, those that were taken in without the model."""

    def is_wanted(key: str) -> bool:
        if not (known := store.scans.with_key(key)):
            return True
        return unread_too and any(box.awaits_model for box in store.scans.boxes_on(known.id))

    for scan in scans:
        indexes = [index for index, key in enumerate(scan.keys) if is_wanted(key)]
        for start in range(0, len(indexes), _PAGES_PER_COMMIT):
            yield scan, indexes[start : start + _PAGES_PER_COMMIT]


def _read(store: Store, jobs: Sequence[_Job]) -> Iterator[list["ReadPage"]]:
    """In the order of the jobs, so that the same pile always gives the same result."""
    from problemgen.course.paper.page_reader import read_in_worker, read_pages

    files, indexes = [scan.file for scan, _ in jobs], [indexes for _, indexes in jobs]
    if sum(map(len, indexes)) < _SMALL_PILE:
        yield from map(partial(read_pages, store), files, indexes)
        return
    with all_cores(min(core_count(), _MOST_READERS), _KEEPING_MEMORY) as workers:
        yield from workers.map(partial(read_in_worker, store.folder.resolve()), files, indexes)


def take_photos(
    store: Store, sheet: IssuedSheet, name: str, data: bytes, time: datetime, hold: Message | None = None
) -> list[ScannedPage]:
    """Whole pages from a student's own link. The file itself is not kept, nor therefore its location data."""
    return _take_own(store, data, Delivery(name, time=time, sender=sheet.id, own=True, hold=hold))


def attach(
    store: Store,
    sheet: IssuedSheet,
    field: str,
    name: str,
    data: bytes,
    time: datetime,
    hold: Message | None = None,
) -> list[ScannedPage]:
    """A student's picture for one answer. It is added to whatever that answer has."""
    if field not in store.boxes_of(sheet):
        raise UserError("There is no such answer on this sheet.")
    return _take_own(
        store, data, Delivery(name, time=time, sender=sheet.id, own=True, hold=hold, field=field)
    )


def _take_own(store: Store, data: bytes, delivery: Delivery) -> list[ScannedPage]:
    if isinstance(scan := open_scan(data, delivery), Message):
        raise UserError(scan)
    if len(scan.keys) > MOST_PAGES_UPLOADED:
        raise UserError(message("scan-too-many-pages", MOST_PAGES_UPLOADED))
    from problemgen.course.paper.page_reader import read_pages

    recorder, known = PageRecorder(store), pages_of(store, scan)
    for job in _jobs(store, [scan], unread_too=False):
        recorder.record(*job, read_pages(store, data, job[1]))
    with store.writing():
        for page in known:
            recorder.send_again(page, scan.delivery)
    return pages_of(store, scan)
