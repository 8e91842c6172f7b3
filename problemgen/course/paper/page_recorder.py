"""Pages that have been read go into the store, and become their sheets' submissions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from problemgen.course.handin.matching import Directory
from problemgen.course.handin.submissions import work_of
from problemgen.course.paper.placing import rivals
from problemgen.course.paper.submitting import choose, doubt_about, submit
from problemgen.course.store.assignment import Store
from problemgen.course.store.paper_contents import BoxReading, Delivery, ScannedPage
from problemgen.scans.page_contents import BoxState
from problemgen.support.messages import message

if TYPE_CHECKING:
    from problemgen.course.paper.page_reader import ReadPage


@dataclass(frozen=True, slots=True)
class OpenedScan:
    """A file that has pages."""

    file: Path | bytes
    delivery: Delivery
    # One for each page. The same page of the same file, from the same sender, has the same key.
    keys: tuple[str, ...]


class PageRecorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._directory = Directory(store.all_sheets())

    def record(self, scan: OpenedScan, indexes: Sequence[int], pages: Sequence["ReadPage"]) -> None:
        with self._store.writing():
            for index, read in zip(indexes, pages, strict=True):
                if known := self._store.scans.with_key(scan.keys[index]):
                    self._add_handwriting(known, read)
                else:
                    self._add(scan.keys[index], scan.delivery, index + 1, read)

    def _add(self, key: str, delivery: Delivery, number: int, read: "ReadPage") -> None:
        scans, sheet, problem = self._store.scans, read.sheet, read.problem
        if delivery.field:
            # A sketch needs no code, and a poor picture of one is better than none.
            sheet = delivery.sender if read.image else None
            is_harmless = problem and problem.code in (
                "page-no-code",
                "page-too-small",
                "page-boxes-not-found",
            )
            problem = None if is_harmless else problem
        elif delivery.own and sheet and not self._may_send(delivery, sheet):
            sheet, problem = None, message("page-not-yours")
        elif delivery.own and sheet:
            sheet = delivery.sender
        id = scans.add(
            key,
            delivery,
            number,
            image=read.image,
            sighting=read.sighting,
            problem=problem,
            strays=read.strays,
            unused=read.unused and not delivery.field,
        )
        if delivery.field:
            scans.set_place(id, sheet, None, "")
        elif read.sighting and read.sheet:
            scans.set_readings(id, (self._doubting_two_ticks(box, read.sheet) for box in read.boxes))
            scans.set_place(id, sheet, read.sighting.code.page if sheet else None, str(read.sighting.code))
        if sheet and self._takes_the_place(page := scans.page(id)):
            self._submit(page)

    def _may_send(self, delivery: Delivery, printed_for: int) -> bool:
        """A photocopy prints the code of its original."""
        own, printed = self._store.sheet(delivery.sender or 0), self._store.sheet(printed_for)
        return own.id == printed.id or (bool(own.version) and own.version == printed.copy)

    def _doubting_two_ticks(self, box: BoxReading, sheet: int) -> BoxReading:
        """Where the sheet asks for one tick, a second is probably a change of mind."""
        if box.state is not BoxState.TICKED or "," not in box.text:
            return box
        variant = self._store.sheet(sheet).variants[self._store.boxes[box.field].number - 1]
        if self._store.answer(variant, box.field).key.several:
            return box
        return replace(box, state=BoxState.DOUBTFUL, doubt=message("ticks-several"))

    def _takes_the_place(self, page: ScannedPage) -> bool:
        """A spoilt scan counts only until a sound one comes, unless a person has worked on it."""
        others = rivals(self._store, page.id)
        if page.problem and not page.field:
            return not (page.own or others)
        for spoilt in (other for other in others if other.problem):
            boxes = self._store.scans.boxes_on(spoilt.id)
            marked = self._store.hand_marks.decisions(spoilt.sheet or 0)
            if not (page.unused or any(box.confirmation or box.field in marked for box in boxes)):
                choose(self._store, spoilt.id, "withdrawn")
        return True

    def _submit(self, page: ScannedPage, corrects: int | None = None) -> None:
        store = self._store
        doubt = doubt_about(page.delivery, store.sheet(page.sheet or 0), self._directory)
        if page.own and (time := page.delivery.time) and (last := work_of(store, page.sheet or 0).ordered):
            # Reading takes a while, so a later save may have reached the store first.
            page = replace(page, delivery=replace(page.delivery, time=max(time, last)))
        submit(store, page, store.scans.boxes_on(page.id), doubt, corrects)

    def _add_handwriting(self, page: ScannedPage, read: "ReadPage") -> None:
        store = self._store
        unread = {box.field for box in store.scans.boxes_on(page.id) if box.awaits_model}
        store.scans.set_readings(page.id, (box for box in read.boxes if box.field in unread))
        numbers = {store.boxes[field].number for field in unread if field in store.boxes}
        store.marks.outdate(store.scans.sheets_of(page.id), sorted(numbers))

    def meet_again(self, page: ScannedPage, delivery: Delivery) -> None:
        """The same file may come with a worksheet, or a time zone, that it lacked before."""
        was, store = page.delivery, self._store
        is_same = (was.time, was.draft, was.account) == (delivery.time, delivery.draft, delivery.account)
        if is_same or (was.time and not delivery.time):
            return
        store.scans.set_delivery(page.id, delivery)
        if (old := store.hand_ins.numbered(page.submission or 0)) and old.choice in (None, "approved"):
            boxes = {box.field for box in store.scans.boxes_on(page.id)} - set(old.answers)
            # Its other boxes gave way to typing, or belong to a page that it was once taken for.
            self._submit(replace(page, delivery=replace(delivery, typed=tuple(boxes))), old.original)

    def send_again(self, page: ScannedPage, delivery: Delivery) -> None:
        """A student may go back to an earlier photo, or to one that they removed."""
        if page.submission and page.sheet == delivery.sender:
            self._store.scans.set_delivery(page.id, delivery)
            self._store.scans.set_aside(page.id, False)
            self._submit(self._store.scans.page(page.id))
