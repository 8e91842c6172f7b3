"""What the marker is given and what it returns. Plain data, so that keys can be stored as issued."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from problemgen.answers.kinds.registry import KINDS, UNKNOWN, Traits
from problemgen.support.messages import Message

# A name in the registry of kinds.
Kind = str
Form = Literal["lowest-terms", "single-log", "decimal", "integer", "expanded", "factored"]


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    PARTIAL = "partial"
    INEXACT = "inexact"
    INCORRECT = "incorrect"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    REVIEW = "review"


@dataclass(frozen=True, slots=True)
class Variable:
    """A letter an answer may use, and the open range it lies in."""

    name: str
    low: str = "-oo"
    high: str = "oo"
    integer: bool = False


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong answer the author foresaw, written like `Key.value`, and what to tell the student."""

    value: str
    say: str
    # The same in every variant of a question, whatever numbers `say` quotes.
    id: str = "listed"


@dataclass(frozen=True, slots=True)
class Key:
    """All that is needed to judge one answer. Mathematics is text in the students' own grammar."""

    kind: Kind
    # The exact value; option letters for `choice`; one good answer for `witness`, `steps` and `order`.
    value: str
    variables: tuple[Variable, ...] = ()
    # Words that entries may be. Several run together (`XZ`, `Z:X`) are one unordered term.
    names: tuple[str, ...] = ()
    dp: int | None = None
    sf: int | None = None
    forms: tuple[Form, ...] = ()
    # Functions that the answer may not use.
    without: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    # A bare `judge` is all or nothing; a question gives credit per entry and wants `expit` evaluated.
    in_question: bool = False
    ends_count: bool = True
    # A list of points that is a curve, so that collinear interior points are optional.
    path: bool = False
    # `choice` and `order`: how many lettered options are printed.
    options: int = 0
    # `choice`: the student is told to choose all that apply, however many are right.
    several: bool = False
    # `order`: each block of the proof, with the blocks it must follow. Other letters are distractors.
    after: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # `witness`: in the authors' language, over `unknowns`. One unknown takes the whole answer,
    # shaped like `value`; several take one entry each.
    condition: str = ""
    unknowns: tuple[str, ...] = ()
    # `steps`: the chain must lead from `start` to `end`, prove `relation`, and pass the milestones.
    # A milestone lists its accepted spellings.
    start: str = ""
    end: str = ""
    relation: Literal["=", "<", "<=", ">", ">="] = "="
    milestones: tuple[tuple[str, ...], ...] = ()
    # Notation that the question defines, such as ("f(z)", "1/(1+e^(-z))"), ("f'(z)", …) or ("p", "f(z)").
    definitions: tuple[tuple[str, str], ...] = ()
    # `text`: done on paper, so an empty box still needs a person.
    on_paper: bool = False
    # The value is a number of per cent, so a typed % sign is its unit.
    percent: bool = False
    # What each entry of a list is called, or what a single value is: the spellings of each.
    labels: tuple[tuple[str, ...], ...] = ()
    # The label of a box for several values, which says what they all are.
    heading: str = ""
    # `choice`: the options as printed, for an answer that gives the words instead of the letter.
    wording: tuple[str, ...] = ()
    # How far a value may be from the key: "0.002", or "1%" of it.
    tolerance: str = ""
    # Printed beside the box, and optional to type.
    unit: str = ""

    @property
    def is_approximate(self) -> bool:
        """Whether a value that is only near the key can earn full marks."""
        return self.dp is not None or self.sf is not None or bool(self.tolerance)

    @property
    def traits(self) -> Traits:
        return KINDS.get(self.kind, UNKNOWN)


@dataclass(frozen=True, slots=True)
class Shape:
    """What the sheet tells the student about an answer. It is no secret, so boxes and previews use it."""

    # How many entries to give, or 0 if the student has to find that out.
    entries: int = 0
    points: bool = False
    rows: bool = False
    # The author's wording already says to order the blocks, or to tick all that apply.
    directed: bool = False
    # The author's hint replaces the usual one.
    own_hint: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    # The share of the marks earned, 0 to 1. None while a person has to decide.
    credit: float | None
    why: Message
    # How the answer was read, as LaTeX. Empty when it is blank, prose or unreadable.
    read_as: str = ""
    # The id of the mistake behind it, whether the question lists that or any question could have it.
    mistake: str | None = None
    # For an unreadable answer, the index of the character at fault in the text as typed.
    position: int | None = None

    @property
    def code(self) -> str:
        return self.why.code

    @property
    def reason(self) -> str:
        """One sentence of plain text. A listed mistake's may hold Markdown and `$…$`."""
        return str(self.why)


@dataclass(frozen=True, slots=True)
class Reading:
    """How an answer was read, for showing while it is typed."""

    read_as: str
    # Why it cannot be read, and the index of the character at fault.
    problem: str | None = None
    position: int | None = None
