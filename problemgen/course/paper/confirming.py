"""People say what was written. They confirm the writing and not the mark, which the machine then gives."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from problemgen.course.access import phase_of
from problemgen.course.grading.handwritten import MAY_BE_ELSEWHERE
from problemgen.course.grading.marks import refresh
from problemgen.course.handin.rules import same_answer
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Mark
from problemgen.course.store.paper_contents import Confirmation, WrittenBox
from problemgen.errors import UserError
from problemgen.support.messages import message

MarkedBox = tuple[Mark, WrittenBox]


def boxes_of(store: Store, sheet: int) -> dict[str, WrittenBox]:
    """The boxes on paper that count for a sheet, blank or not, by field."""
    ids = (ink.box for ink in work_of(store, sheet).boxes.values())
    return {box.field: box for box in store.scans.boxes(ids).values()}


def doubt_of(store: Store, mark: Mark) -> str:
    """Why the reading of this answer is unsure, if it is."""
    return str(_with_doubt(mark, store.scans.box(mark.box)).doubt or "") if mark.box else ""


def _with_doubt(mark: Mark, box: WrittenBox) -> WrittenBox:
    """An empty box waits only because of its script's other writing, which its own reading cannot know."""
    return replace(box, doubt=message(MAY_BE_ELSEWHERE)) if box.blank and mark.is_unconfirmed else box


def waiting_counts(store: Store) -> dict[str, int]:
    """How many readings wait for a person in each field, in printed order."""
    refresh(store)
    counts = store.marks.unconfirmed_counts()
    return {field: counts[field] for field in store.boxes if field in counts}


def short_fields(store: Store) -> set[str]:
    """The fields in which someone has written a short answer by hand."""
    inks = (each for sheet in store.all_sheets() for each in work_of(store, sheet.id).boxes.items())
    return {field for field, ink in inks if ink.kind == "writing" and not ink.blank}


def waiting(store: Store, field: str) -> list[MarkedBox]:
    return [(mark, _with_doubt(mark, box)) for mark, box in _marked(store, field) if mark.is_unconfirmed]


def credited(store: Store, field: str) -> list[MarkedBox]:
    """The readings that earned their marks, and that no person has seen."""
    unseen = (pair for pair in _marked(store, field) if not pair[1].is_settled and pair[1].kind != "picture")
    return [(mark, box) for mark, box in unseen if mark.score and not mark.decision and mark.retyped is None]


def confirmed(store: Store, field: str) -> list[MarkedBox]:
    return [(mark, box) for mark, box in _marked(store, field) if box.confirmation]


def _marked(store: Store, field: str) -> list[MarkedBox]:
    refresh(store, number=store.boxes[field].number)
    with store.reading():
        marks = {mark.box: mark for mark in store.marks.written(field) if mark.box}
        return [(marks[id], box) for id, box in store.scans.boxes(marks).items()]


def confirm(store: Store, texts: Mapping[int, str | None], who: str, only_new: bool = False) -> int:
    """Say what these boxes hold, by their ids. Returns the step, by which it can be taken back.

    None sends a box to a marker. With `only_new`, a box that was confirmed meanwhile is left alone.
    """
    with store.writing():
        step, boxes = store.scans.next_step(), store.scans.boxes(texts)
        if len(boxes) < len(texts):
            raise UserError("There is no such box.")
        for box in boxes.values():
            if not (only_new and box.confirmation):
                text = texts[box.id]
                _say(store, box, Confirmation((text or "").strip(), who, False, step, referred=text is None))
    return step


def confirm_own(store: Store, sheet: IssuedSheet, texts: Mapping[int, str], time: datetime) -> int:
    """A student says what their own photos hold.

    That is as good as typing a new answer. So until the deadline it overrules staff, and afterwards a
    correction is only a suggestion.
    """
    with store.writing():
        step, boxes = store.scans.next_step(), store.scans.boxes(texts)
        own = {page.id for page in store.scans.of_sheet(sheet.id) if page.own and page.sheet}
        if len(boxes) < len(texts) or any(box.scan not in own for box in boxes.values()):
            raise UserError("Only the boxes of your own photos can be confirmed.")
        is_open = phase_of(store.assignment(), store.sheet(sheet.id), time) == "open"
        for box in boxes.values():
            if box.kind == "picture":
                continue
            said = Confirmation(texts[box.id].strip(), sheet.student.id, True, step)
            # Agreeing late with an unsure reading could earn marks for what was never written.
            if is_open or (same_answer(said.text, box.text) and not (box.doubt or box.confirmation)):
                _say(store, box, said)
            else:
                store.scans.confirm(box.id, said, counts=False)
    return step


def _say(store: Store, box: WrittenBox, said: Confirmation) -> None:
    store.scans.confirm(box.id, said)
    is_change = not (said.referred or same_answer(said.text, box.text))
    _changed(store, box, said.who, f"the box holds '{said.text}', not '{box.text}'" if is_change else "")


def last_step(store: Store, who: str) -> int | None:
    return store.scans.last_step(who)


def take_back(store: Store, step: int, who: str, only: int | None = None) -> None:
    """Each box of that step, or `only` one of them, goes back to what it had before."""
    with store.writing():
        for box in store.scans.of_step(step):
            if only in (None, box.id):
                store.scans.take_back(step, box.id)
                _changed(store, box, who, "the confirmation of its reading was taken back")


def _changed(store: Store, box: WrittenBox, who: str, for_the_log: str) -> None:
    sheets = store.scans.sheets_of(box.scan)
    if box.field in store.boxes:
        store.marks.outdate(sheets, [store.boxes[box.field].number])
    if for_the_log and (sheet := store.scans.page(box.scan).sheet):
        store.log(who, store.sheet(sheet).student.id, f"{box.field}: {for_the_log}.")
