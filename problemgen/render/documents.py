"""What to print, and how: plain records that callers fill in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from problemgen.questions.companion import Companion
from problemgen.questions.exam import NO_EXAM, Exam
from problemgen.questions.paper import Paper
from problemgen.support.messages import Message
from problemgen.support.translation import ENGLISH, Language

View = Literal["sheet", "solutions", "reveal", "key", "feedback"]
PaperSize = Literal["a4", "letter"]


@dataclass(frozen=True, slots=True)
class Layout:
    paper: PaperSize = "a4"
    # Blank working space after each part.
    space: bool = False
    large_print: bool = False
    # A folder whose files replace the bundled templates of the same name.
    templates: Path | None = None
    # A paper is always printed in its own language, whatever this says.
    language: Language = ENGLISH

    def for_paper(self, paper: Paper) -> "Layout":
        return replace(self, language=paper.language)


USUAL_LAYOUT = Layout()


@dataclass(frozen=True, slots=True)
class Writing:
    """A picture of what a student wrote."""

    # A PNG, in a `data:` address. Empty if an earlier answer shows the same page.
    uri: str
    # The scanned page that it comes from.
    scan: int
    # Whether it is a short answer or ticks, which are read, rather than prose or a sketch.
    is_read: bool
    is_page: bool = False

    @property
    def is_short(self) -> bool:
        return self.is_read and not self.is_page


@dataclass(frozen=True, slots=True)
class MarkedAnswer:
    typed: str
    # Marks earned; None while a person has to decide.
    marks: float | None
    # A string is plain text.
    reason: Message | str = ""
    # LaTeX.
    read_as: str = ""
    # The marker's note, as plain text.
    note: str = ""
    dropped: bool = False
    # Nothing was typed, because it was answered with a pen.
    on_paper: bool = False
    # If the first `is_read`, `typed` is its reading.
    writing: tuple[Writing, ...] = ()


@dataclass(frozen=True, slots=True)
class Feedback:
    # By field name. A field left out prints as not answered.
    answers: Mapping[str, MarkedAnswer]
    # After the penalty.
    score: float
    maximum: float
    # Marks that still wait for a person.
    pending: float = 0
    # Marks taken off for lateness.
    penalty: float = 0
    # Lines of plain text under the total.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a sheet's pages are called, in the codes at their corners."""

    assignment: str
    fresh: str
    # Fingerprints and their codes. A sheet that comes out just as it once did takes that code again.
    earlier: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """One view of one paper. Every string here is plain text."""

    paper: Paper
    view: View = "sheet"
    # A sheet with neither gets boxes to write them in.
    name: str = ""
    student_id: str = ""
    version: str = ""
    # Printed under the title, and at the foot of every page.
    notice: str = ""
    footer: str = ""
    # Makes a sheet fillable, and is what the filled-in file is recognised by.
    identity: str = ""
    feedback: Feedback | None = None
    # False for the problem sheet, and for its solutions and reveal forms.
    boxes: bool = True
    stamp: Stamp | None = None

    @property
    def exam(self) -> Exam:
        """Only the paper that is sat has a cover, page breaks and a formula sheet."""
        return self.paper.exam if self.view in ("sheet", "reveal") else NO_EXAM

    @property
    def data_files(self) -> tuple[Companion, ...]:
        """Those to attach. A sheet in the pile is only for printing."""
        is_in_pile = self.stamp and not self.identity
        return () if is_in_pile or self.view == "key" else self.paper.data_files

    @property
    def is_problem_sheet(self) -> bool:
        """What is filled in or marked always has boxes."""
        return not (self.boxes or self.identity or self.view in ("key", "feedback"))
