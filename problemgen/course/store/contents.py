"""What the store holds and hands out. Plain data; every time has a zone."""

from dataclasses import dataclass, field
from datetime import datetime
from string import digits
from typing import Literal

from problemgen.answers.records import Result
from problemgen.lms.exchange import Account, Student
from problemgen.questions.companion import Companion
from problemgen.questions.paper import Heading
from problemgen.render.documents import Layout
from problemgen.support.messages import Message, message

Role = Literal["student", "instructor", "assistant"]
# `replaced`: a correction has taken its place, or its file no longer has it.
Standing = Literal["counted", "held", "rejected", "replaced"]
# `typed`, `uploaded` and `photographed` are the browser's. `model` is a row of private/answers.csv, and
# `format-1` is anything that release 0.1.0 recorded.
Route = Literal["typed", "uploaded", "photographed", "pdf", "scanned", "row", "model", "format-1"]
# `withdrawn`: the instructor took it out of its file, or the rehearsal that it was part of ended.
Choice = Literal["approved", "rejected", "unmarked", "withdrawn"]
# A `picture` is prose, a proof or a sketch, which is never read.
InkKind = Literal["writing", "ticks", "picture"]

# When students may see the worked solutions.
Solutions = Literal["withheld", "after-deadlines", "now"]
NOT_SET = 0


@dataclass(frozen=True, slots=True)
class Deadline:
    due: datetime | None = None
    # An IANA name. Times are shown in it, and times written without a zone are read in it.
    zone: str = "UTC"
    # A percentage of the maximum mark, taken once or for each day or part of a day.
    penalty: float = 0
    daily: bool = False


NO_DEADLINE = Deadline()


@dataclass(frozen=True, slots=True)
class Release:
    # When marks and feedback were released.
    marks: datetime | None = None
    solutions: Solutions = "withheld"


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    heading: Heading
    layout: Layout
    deadline: Deadline
    release: Release


@dataclass(frozen=True, slots=True)
class SetQuestion:
    """A question in its place on the assignment."""

    number: int
    id: str
    path: str
    source: str
    # The answers that were set, by name.
    marks: dict[str, float]
    revision: int
    # Every one of its answers is dropped.
    dropped: bool
    # The files that its source names.
    companions: tuple[Companion, ...] = ()

    @property
    def name(self) -> str:
        """Its id without the bank, which changes when a copy of the file is kept elsewhere."""
        return self.id.rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class Box:
    """A field as it is on every sheet that has its question."""

    field: str
    number: int
    letter: str
    answer: str
    label: str
    marks: float
    by_hand: bool
    is_sketch: bool = False


@dataclass(frozen=True, slots=True)
class IssuedSheet:
    """One student's sheet. A resit is a further sheet with a higher attempt."""

    id: int
    student: Student
    attempt: int
    # What its PDF carries. Random, so that one student cannot make a file pass for another's.
    identity: str
    # Its file name without the extension; safe on every file system.
    stem: str
    # Variant ids, by question number less one. An alternative that it does not have is NOT_SET.
    variants: tuple[int, ...]
    # The numbers of its questions, in the order that it prints them.
    numbers: tuple[int, ...]
    issued: datetime
    # Issued after the batch, to a late joiner or for a resit.
    added: bool
    # The student's need, so the same on all their attempts.
    large_print: bool = False
    extension: datetime | None = None
    # Stated by the instructor; overrules the submissions' own times.
    handed_in: datetime | None = None
    feedback_at: datetime | None = None
    # Since when its student is known to have been able to see its solutions. Nothing takes this back.
    shown_at: datetime | None = None
    # What it is called if it was printed without a name: A, or A2 for a photocopy of that.
    copy: str = ""

    def due(self, deadline: Deadline) -> datetime | None:
        """A sheet added after the class's deadline has passed has none, unless it is given its own."""
        if not deadline.due or (self.added and self.issued > deadline.due):
            return self.extension
        return max(deadline.due, self.extension or deadline.due)

    @property
    def variant_ids(self) -> tuple[int, ...]:
        """The variants that it prints, in that order."""
        return tuple(self.variants[number - 1] for number in self.numbers)

    @property
    def version(self) -> str:
        """The letters that it prints in place of a name, if any."""
        return self.copy.rstrip(digits)

    @property
    def is_unnamed(self) -> bool:
        """Whether it is a copy that nobody is yet known to have written."""
        return self.copy == self.student.id


@dataclass(frozen=True, slots=True)
class Ink:
    """An answer on paper. What it says is kept apart, so that reading it again changes no submission."""

    # The id of its `WrittenBox`.
    box: int
    kind: InkKind
    blank: bool


@dataclass(frozen=True, slots=True)
class PaperSide:
    """What one scanned page, or one attached picture, gives a submission."""

    scan: int
    boxes: dict[str, Ink]
    attached_to: str = ""
    unused: bool = False


@dataclass(frozen=True, slots=True)
class Received:
    """A submission as it was recorded."""

    id: int
    sheet: int
    source: str
    account: Account | None
    received: datetime
    # When it was handed in, if a clock that can be trusted says so.
    time: datetime | None
    ordered: datetime
    answers: dict[str, str]
    damaged: dict[str, Message]
    skipped: tuple[str, ...]
    route: Route
    # These four are as in `Submission`.
    origin: str = ""
    file: str = ""
    clock: str = ""
    saved: datetime | None = None
    # What was known against it when it came.
    doubt: Message | None = None
    # The first reading of the row or file that this is a further reading of.
    corrects: int | None = None
    # Its `answers` are then all empty.
    side: PaperSide | None = None
    choice: Choice | None = None
    # What the rules made of all that. The reason for a hold stays once it is approved or rejected.
    standing: Standing = "counted"
    hold: Message | None = None

    @property
    def original(self) -> int:
        return self.corrects or self.id

    @property
    def scan(self) -> int | None:
        return self.side.scan if self.side else None

    @property
    def boxes(self) -> dict[str, Ink]:
        return self.side.boxes if self.side else {}

    @property
    def is_live(self) -> bool:
        """Whether it came through the browser, where the student sees what it replaces."""
        return self.route in ("typed", "uploaded", "photographed")

    @property
    def erases(self) -> bool:
        """Whether an empty box in it clears the answer that was there."""
        return self.route in ("typed", "format-1")

    @property
    def is_dated(self) -> bool:
        # Release 0.1.0 kept a PDF's date only as its place in the order.
        return bool(self.time or self.saved) or self.ordered < self.received

    @property
    def reason(self) -> str:
        return str(self.hold or "")


@dataclass(frozen=True, slots=True)
class Work:
    """The answers that count for one sheet. A field that no submission had is absent."""

    answers: dict[str, str] = field(default_factory=dict)
    damaged: dict[str, Message] = field(default_factory=dict)
    # Fields that a submission had room for and left out. Unless another has them, they are blank.
    skipped: tuple[str, ...] = ()
    # The place in time of the latest submission; None if there is none.
    ordered: datetime | None = None
    # The latest trusted time at which an answer changed.
    changed: datetime | None = None
    # The LMS called the latest change late without saying when it came.
    flagged_late: bool = False
    account: Account | None = None
    # The boxes on paper that count, and the scans that are attached to answers. Both are by field.
    boxes: dict[str, Ink] = field(default_factory=dict)
    attached: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def ink(self, field: str) -> tuple[int | None, tuple[int, ...]]:
        """The field's box on paper unless that is blank, and its attachments."""
        written = self.boxes.get(field)
        return written.box if written and not written.blank else None, self.attached.get(field, ())

    def has_ink(self, field: str) -> bool:
        return any(self.ink(field))

    def covers(self, field: str) -> bool:
        """Whether the student is known to have answered this or left it blank."""
        return field in self.answers or field in self.skipped


@dataclass(frozen=True, slots=True)
class Decision:
    """A mark given by a person."""

    score: float
    note: str
    who: str
    at: datetime
    # The rubric points awarded, counted from 0.
    points: tuple[int, ...] = ()
    # Given to every identical answer to the variant, rather than to one student.
    shared: bool = False
    # Its place among all that markers have done, which names it when it is taken back.
    step: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """One answer and what it earned."""

    sheet: int
    field: str
    number: int
    variant: int
    available: float
    # None while a person has to decide.
    score: float | None
    # As the student typed it, and as a marker retyped it.
    typed: str
    retyped: str | None
    # What the machine made of it. A decision overrules this.
    result: Result
    decision: Decision | None
    # A digest of the answer and the key; equal for identical answers to the same variant.
    basis: str
    # A digest of all that the machine was given for this question; empty if `result` is not its own.
    inputs: str = ""
    # What was typed is lost or in doubt, so the marker has to go back to this student.
    damaged: bool = False
    # No submission had this field, so it waits for a file rather than for a marker.
    awaited: bool = False
    # The id of its box on paper, whose text `typed` then is, and the scans that are attached to it.
    box: int | None = None
    attached: tuple[int, ...] = ()

    @property
    def is_unconfirmed(self) -> bool:
        """Whether it waits for a person to say what is written."""
        return self.score is None and self.result.code == "unconfirmed"

    @property
    def answer(self) -> str:
        """The text that was judged."""
        return self.typed if self.retyped is None else self.retyped

    @property
    def is_on_paper(self) -> bool:
        """Whether the box is empty, but a person found an answer on paper or has yet to look there."""
        if self.typed.strip():
            return False
        return bool(self.retyped or self.score) or self.result.code == "on-paper"

    @property
    def reason(self) -> str:
        if self.decision:
            return self.decision.note or str(message("marked-by-hand"))
        return self.result.reason


@dataclass(frozen=True, slots=True)
class Subtotal:
    """One sheet's marks for one question."""

    earned: float | None = None
    pending: float = 0
    pending_answers: int = 0


@dataclass(frozen=True, slots=True)
class Grade:
    """A student's standing, from the latest attempt that has any work."""

    sheet: IssuedSheet
    submitted: bool
    # The marks so far, less any penalty. None if nothing was submitted or nothing is marked yet.
    score: float | None
    maximum: float
    # The marks that wait for a person, and how many answers they belong to.
    pending: float
    pending_answers: int
    penalty: float
    # The marks so far by question number, without dropped questions; None as for `score`.
    questions: dict[int, float | None]

    @property
    def student(self) -> Student:
        return self.sheet.student

    @property
    def final(self) -> bool:
        return self.submitted and not self.pending_answers


@dataclass(frozen=True, slots=True)
class Link:
    token: str = field(repr=False)
    role: Role
    # A student's id, an assistant's name, or empty for the instructor.
    name: str


@dataclass(frozen=True, slots=True)
class Event:
    at: datetime
    who: str
    # None for a change to the whole class.
    student: str | None
    message: str
