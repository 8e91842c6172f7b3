"""What the store holds about pages of paper. Plain data."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from problemgen.course.store.contents import InkKind, Standing
from problemgen.lms.exchange import Account
from problemgen.scans.page_contents import BoxState
from problemgen.support.messages import Message

# `extra`: a person gave it to a sheet as a further side. `empty`: bare paper, without even a code.
PageState = Literal[
    "counted", "unused", "duplicate", "conflict", "held", "set-aside", "extra", "unknown", "empty", "unusable"
]
NAME_BOX, ID_BOX = "problemgen_name", "problemgen_student_id"


@dataclass(frozen=True, slots=True)
class Delivery:
    """How a file of pages came. The first six are as in `Submission`."""

    source: str
    origin: str = ""
    account: Account | None = None
    time: datetime | None = None
    clock: str = ""
    draft: bool = False
    # The fields that the same file has as typed text.
    typed: tuple[str, ...] = ()
    # The sheet of whoever sent it, and whether they did so through their own link.
    sender: int | None = None
    own: bool = False
    hold: Message | None = None
    # The answer that it is a picture for.
    field: str = ""


@dataclass(frozen=True, slots=True)
class ScannedPage:
    id: int
    delivery: Delivery
    # Its place in its file, from 1.
    number: int
    # The copy in private/handed-in. Empty if the file gave no image.
    image: str
    received: datetime
    # The code that it prints, or that a person gave it.
    code: str
    sheet: int | None
    page: int | None
    problem: Message | None
    # Whether there is writing outside its boxes, and whether there is certainly none anywhere.
    strays: bool
    unused: bool
    # All its ink was known from another scan.
    duplicate: bool
    aside: bool
    submission: int | None
    standing: Standing | None
    hold: Message | None

    @property
    def source(self) -> str:
        return self.delivery.source

    @property
    def sender(self) -> int | None:
        return self.delivery.sender

    @property
    def own(self) -> bool:
        return self.delivery.own

    @property
    def field(self) -> str:
        return self.delivery.field

    @property
    def state(self) -> PageState:
        if self.aside or self.standing in ("rejected", "replaced"):
            return "set-aside"
        if self.standing == "held":
            return "conflict" if self.hold and self.hold.code == "other-ink" else "held"
        if self.standing:
            return "unused" if self.unused else "duplicate" if self.duplicate else "counted"
        if self.sheet:
            return "unusable" if self.page else "extra"
        code = self.problem.code if self.problem else ""
        if code == "page-empty":
            return "empty"
        return "unknown" if code in ("page-no-code", "page-not-ours") else "unusable"

    @property
    def has_loose_ink(self) -> bool:
        """Whether it is a side of a script, with writing that no box holds."""
        if self.field:
            return False
        if self.state == "extra":
            return not (self.unused or (self.problem and self.problem.code == "page-empty"))
        return self.strays and self.state in ("counted", "duplicate")


@dataclass(frozen=True, slots=True)
class Confirmation:
    """What a person says that a box holds."""

    text: str
    who: str
    by_student: bool
    step: int
    # It cannot be typed, so a marker judges the ink itself.
    referred: bool = False


@dataclass(frozen=True, slots=True)
class BoxReading:
    """What the machine made of one answer's box, or of one question's tick boxes."""

    field: str
    kind: InkKind
    state: BoxState
    text: str = ""
    doubt: Message | None = None
    # A PNG; empty if the page could not be aligned.
    crop: bytes = b""


@dataclass(frozen=True, slots=True)
class WrittenBox:
    """One box of one scan. Staff confirm what missed the key, so its student may not see that."""

    id: int
    scan: int
    field: str
    kind: InkKind
    state: BoxState
    reading: str
    doubt: Message | None
    confirmation: Confirmation | None
    # What its student said that it holds, too late for that to count by itself.
    suggestion: str | None
    # What its student last said that it holds, whether or not that counts.
    own_text: str | None

    @property
    def blank(self) -> bool:
        return self.state is BoxState.EMPTY

    @property
    def is_bare(self) -> bool:
        """Whether no ink was found in it, whatever may stand beside it."""
        is_outside = self.doubt is not None and self.doubt.code in ("ink-beside-box", "ink-elsewhere")
        # A crop of tick boxes shows a ring round an option too.
        return self.blank or (is_outside and self.kind != "ticks")

    @property
    def text(self) -> str:
        return self.confirmation.text if self.confirmation else self.reading

    @property
    def is_settled(self) -> bool:
        """Whether it may lose marks: a person has confirmed it, or it is a certain blank or clear ticks."""
        if self.confirmation:
            return not self.confirmation.referred
        return self.state in (BoxState.EMPTY, BoxState.TICKED)

    @property
    def awaits_model(self) -> bool:
        unread = self.doubt is not None and self.doubt.code == "writing-not-read"
        return unread and self.kind == "writing"
