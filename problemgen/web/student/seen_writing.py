"""Answers on paper, as their student may see them.

Staff confirm only the readings that missed the key, so nothing that staff have said is ever shown here.
"""

from dataclasses import dataclass

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Work
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.scans.page_contents import BoxState


@dataclass(frozen=True, slots=True)
class SeenWriting:
    id: int
    # The student's own word on what the box holds or, failing that, the machine's reading.
    text: str
    is_confirmed: bool
    is_blank: bool
    is_picture: bool
    # Whether there is certainly ink, and not just a shadow that a marker will look at.
    has_strokes: bool
    awaits_model: bool

    @property
    def is_answer(self) -> bool:
        return bool(self.text) if self.is_confirmed else not self.is_blank

    @property
    def can_be_confirmed(self) -> bool:
        return bool(self.text) and not self.is_confirmed


def seen_writing(box: WrittenBox) -> SeenWriting:
    is_confirmed = box.own_text is not None
    unread = box.kind == "writing" and box.doubt is not None and box.doubt.code == "writing-not-read"
    return SeenWriting(
        id=box.id,
        text=box.reading if box.own_text is None else box.own_text,
        is_confirmed=is_confirmed,
        is_blank=box.blank,
        is_picture=box.kind == "picture",
        has_strokes=box.state is BoxState.WRITTEN,
        awaits_model=unread and not is_confirmed,
    )


def photographed(store: Store, work: Work) -> dict[str, SeenWriting]:
    """The boxes that count and came in the student's own photos. Any other scan may be a classmate's."""
    if not work.boxes:
        return {}
    boxes = store.scans.boxes(ink.box for ink in work.boxes.values()).values()
    own = {scan for scan in {box.scan for box in boxes} if store.scans.page(scan).own}
    return {box.field: seen_writing(box) for box in boxes if box.scan in own}


def ink_names(work: Work) -> dict[str, str]:
    """A name for each answer on paper that typing would replace. A page sends it to show that it knows."""
    short = {field: ink for field, ink in work.boxes.items() if not ink.blank and ink.kind != "picture"}
    return {field: f"box {ink.box} on paper" for field, ink in short.items()}
