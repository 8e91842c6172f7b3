"""What is read from outside files, and what is written back. Plain data that knows no assignment."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from problemgen.support.messages import Message

if TYPE_CHECKING:
    from PIL.Image import Image

# Draws a page as it was issued, in grey, at so many dots to the inch. None if its copy is lost.
CleanPage = Callable[[float], "Image | None"]

# `number` is the institution's student number, `canvas` is Canvas's own user id, and `participant`
# is Moodle's number for one student in one assignment.
IdKind = Literal["number", "username", "email", "canvas", "participant"]
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    # Given name first; empty if the roster has no names.
    name: str
    # Every identifier the roster holds, the one chosen as `id` included.
    identifiers: dict[IdKind, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id

    @property
    def known_as(self) -> set[str]:
        """The id and every other identifier, case-folded for matching."""
        return {text.casefold() for text in (self.id, *self.identifiers.values())}


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Student, ...]
    # The heading of the column that the ids came from.
    id_column: str
    # For the instructor, such as which rows were left out.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Account:
    """Who uploaded a file, according to the name the LMS gave it."""

    kind: Literal["canvas", "participant"]
    value: str
    # As the LMS spells it: `onestudent` on Canvas, `Student One` on Moodle.
    name: str
    # The same person's identifiers in a Moodle worksheet that came with the files.
    identifiers: dict[IdKind, str] = field(default_factory=dict)
    # Canvas's attachment id, which is higher for a later upload.
    upload: int | None = None
    # The LMS marked it late.
    late: bool = False
    # The file's date in Moodle's zip, in no known zone. It tells an old download from a new one.
    zipped: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's answers from one PDF, table row or JSON entry."""

    # Such as `week1.zip: one_50101_7_sheet.pdf` or `answers.csv, row 4`.
    source: str
    # By field name, as typed. A field that the source lacks is absent; an empty box is "".
    answers: dict[str, str]
    # Fields whose text cannot be trusted, each with the cause. They need a person.
    damaged: dict[str, Message] = field(default_factory=dict)
    # What a table or JSON entry calls the student, in any kind of identifier, most trusted first.
    identifiers: tuple[str, ...] = ()
    name: str = ""
    # What a PDF says it is.
    identity: str | None = None
    account: Account | None = None
    # When it was handed in, by the form's or the LMS's clock. Always has a zone.
    time: datetime | None = None
    # When a PDF says it was last saved. The student's clock: good for order, not for deadlines.
    saved: datetime | None = None
    # Fields that the source has room for, but that are not in `answers`. They clear nothing.
    skipped: tuple[str, ...] = ()
    # `time` as it was written, which stays the same whichever zone it is read in.
    clock: str = ""
    # Moodle's worksheet says that the student has not submitted it.
    draft: bool = False
    # Its file's full path, and what the copy that was kept is called.
    origin: str = ""
    file: str = ""
    # A PDF has ink or text laid over its pages.
    drawn_on: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    """A file or row that gave no answers, and whose it seems to be."""

    source: str
    # With the remedy. A string is for staff, and has no translation.
    cause: Message | str
    identity: str | None = None
    account: Account | None = None
    # A row's ids, or a file's name without its ending.
    identifiers: tuple[str, ...] = ()
    # The text on the pages of a PDF that has no identity, where a printed sheet names its student.
    printed: str = field(default="", repr=False)
    file: str = ""
    # A PDF has nothing typed into boxes, so any answers have to be read from how its pages look.
    has_only_pages: bool = False

    @property
    def message(self) -> str:
        return str(self.cause)


@dataclass(frozen=True, slots=True)
class Scanned:
    """A file whose pages have to be read as pictures."""

    path: Path
    name: str
    # Where it came from and when, with any answers that are typed into it.
    about: Submission
    # What to report if its pages give nothing. A picture's has no message.
    problem: Problem


@dataclass(frozen=True, slots=True)
class Extension:
    """More time, granted in the LMS."""

    account: Account
    until: datetime


@dataclass(frozen=True, slots=True)
class Note:
    """Something in a file that is not an answer, such as an unknown column or a worksheet's extensions."""

    source: str
    message: str
    extensions: tuple[Extension, ...] = ()


Finding = Submission | Problem | Note


@dataclass(frozen=True, slots=True)
class Expected:
    """What the caller knows, to help find its way round a table."""

    fields: Sequence[str] = ()
    # Every identifier of every student.
    identifiers: Collection[str] = ()
    # For times written without one.
    zone: tzinfo = UTC
    id_column: str | None = None
    date_order: DateOrder | None = None
    # For text that is not Unicode.
    encoding: str | None = None
    # Their names tell Canvas's file names from look-alikes.
    students: Sequence[Student] = ()
    # Field names by the number printed at each box.
    labels: Mapping[str, str] = field(default_factory=dict)
    # The files were sent to the desk, so their names mean something and their folders do not.
    are_uploads: bool = False
    # The headings of each question's data file, which students may hand back with their work.
    data_columns: Sequence[Collection[str]] = ()
    # By a PDF's identity, the pages of each printing of its sheet. They show what a pen has added.
    clean_pages: Callable[[str], Sequence[Sequence[CleanPage]]] = lambda _: ()
    # A PDF that is drawn on will be read as paper too.
    reads_ink: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    student: Student
    marks: float
    # Where their work was last uploaded.
    account: Account | None = None


@dataclass(frozen=True, slots=True)
class Export:
    """A file for another system."""

    data: bytes
    # What it holds, such as `Grades for 28 students, out of 20`.
    summary: str
    # Who or what is not in it, and why.
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
