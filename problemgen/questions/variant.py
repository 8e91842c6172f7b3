"""One question with its numbers chosen: plain data, ready to print, store and mark.

Prose is Markdown with `$…$`, `$$…$$` and pipe tables, and holds no template tags.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from problemgen.answers.records import Key, Shape
from problemgen.questions.companion import Companion
from problemgen.support.placed_boxes import PLACED

Style = Literal["computation", "proof", "critique", "sketch", "concept"]
Point = tuple[float, float]
Stroke = Literal["solid", "dashed", "dotted", "thin"]
Marker = Literal["dot", "circle", "square", "triangle", "cross", "speck"]
Fill = Literal["light", "dark", "white", "hatched", "black", "crossed"]
Side = Literal["above", "below", "left", "right", "centre"]

# What a question's expressions call its table of data, and the name of that table's file.
DATA, DATA_FILE = "data", "data_file"

_OWN_LINE = re.compile(r"\s*(\||```|([-*+>]|#+|\d+\.) )|[^$\n]*\|")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def printed_unit(unit: str) -> str:
    """As plain text: `kg*m/s^2` is kg·m/s², and `degC` is °C."""
    unit = re.sub(r"(?:\^|\*\*)(-?\d+)(?![.\d])", lambda power: power[1].translate(_RAISED), unit)
    return re.sub(r"\bdeg([CF])\b", r"°\1", unit).replace("**", "^").replace("*", "·")


def continued(prose: str, more: str) -> str:
    """`more` runs on, unless a table, list or heading stands where the two meet."""
    prose, more = prose.strip(), more.strip()
    stands_apart = _OWN_LINE.match(prose.rpartition("\n")[2]) or _OWN_LINE.match(more)
    return (prose + ("\n\n" if stands_apart else " ") + more).strip()


@dataclass(frozen=True, slots=True)
class Axis:
    label: str
    low: float
    high: float
    # Each tick's position and its label, as prose.
    ticks: tuple[tuple[float, str], ...]


@dataclass(frozen=True, slots=True)
class Trace:
    """Something drawn, in the axes' units, and cut off at their ranges. A bar is two opposite corners."""

    shape: Literal["line", "area", "points", "labels", "bars", "image"]
    points: tuple[Point, ...]
    stroke: Stroke = "solid"
    marker: Marker = "dot"
    # Empty, or one per point: prose to print beside it, and its marker's area (1 is the usual).
    labels: tuple[str, ...] = ()
    sizes: tuple[float, ...] = ()
    side: Side = "above"
    legend: str = ""
    fill: Fill = "light"
    # A PNG, JPEG or SVG that fills the plotting area.
    image: Companion | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    # What a screen reader says.
    description: str
    x: Axis
    y: Axis
    traces: tuple[Trace, ...]
    # Of the plotting area, in centimetres at the normal type size.
    width: float = 6.0
    height: float = 4.0
    grid: bool = False
    # False for a diagram, such as a graph or a tree.
    axes: bool = True
    caption: str = ""
    # Among panels, printed at its top left.
    letter: str = ""

    @property
    def bare_image(self) -> Companion | None:
        """Its picture file, if nothing else is drawn."""
        return (
            self.traces[0].image
            if len(self.traces) == 1 and not (self.axes or self.grid or self.letter)
            else None
        )


@dataclass(frozen=True, slots=True)
class RubricPoint:
    text: str
    marks: float


@dataclass(frozen=True, slots=True)
class Answer:
    """One box on the sheet. `key`, `model` and `rubric` are secret; the rest is printed."""

    name: str
    label: str
    marks: float
    key: Key
    # Text that earns full marks when typed; for prose, a model answer.
    model: str
    # The model answer as prose, for solutions.
    shown: str
    # What to type, such as "3 values, to 2 d.p.", as prose.
    hint: str = ""
    # Wording printed just above this box, and left out with it.
    ask: str = ""
    # Choices or proof blocks in printed order, lettered A, B, C…
    options: tuple[str, ...] = ()
    rubric: tuple[RubricPoint, ...] = ()
    shape: Shape = field(default_factory=Shape)

    @property
    def by_hand(self) -> bool:
        return self.key.traits.by_hand

    @property
    def unit(self) -> str:
        """Printed beside the box."""
        return printed_unit(self.key.unit)


@dataclass(frozen=True, slots=True)
class Part:
    """`solution` and `solution_figures` are secret."""

    letter: str
    ask: str
    answers: tuple[Answer, ...]
    solution: str
    # Figures are set side by side where they fit.
    figures: tuple[Figure, ...] = ()
    solution_figures: tuple[Figure, ...] = ()
    # In a variant's open form: `ask` asks for all the answers, and `solution` gives them all.
    is_open: bool = False

    @property
    def marks(self) -> float:
        return sum(answer.marks for answer in self.answers)

    @property
    def cells(self) -> tuple[Answer, ...]:
        """The answers whose boxes stand in a table in `ask`."""
        placed = PLACED.findall(self.ask)
        return tuple(answer for answer in self.answers if answer.name in placed)


@dataclass(frozen=True, slots=True)
class Givens:
    """What was drawn: with the question file, enough to solve the variant again."""

    # In the authors' language.
    values: dict[str, str]
    story: dict[str, str]
    # For each answer that has options, their ids in printed order.
    orders: dict[str, tuple[str, ...]]
    # The student's CSV file. `values` has the start of its digest, which tells variants apart.
    data: Companion | None = None


@dataclass(frozen=True, slots=True)
class Variant:
    question: str
    title: str
    style: Style
    minutes: int
    text: str
    parts: tuple[Part, ...]
    givens: Givens
    figures: tuple[Figure, ...] = ()
    # In an assignment, the question's number there. It names the fields, wherever a copy prints it.
    listed: int = field(default=0, compare=False)
    # The code of its author's language, where that may not be the sheet's.
    language: str = field(default="", compare=False)
    # The same variant as the problem sheet words it, once `with_open_form` has been asked.
    open_form: "Variant | None" = None

    @property
    def answers(self) -> Iterator[Answer]:
        return (answer for part in self.parts for answer in part.answers)

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts)


def wording_of(variant: Variant) -> list[str]:
    """What a student reads, for telling whether a question has changed. Practice PDFs hold its digest."""
    words = [variant.text]
    for part in variant.parts:
        words += [part.letter, part.ask]
        for answer in part.answers:
            words += [answer.name, answer.ask, answer.label, *answer.options]
            if answer.unit:
                words.append(answer.unit)
    return [" ".join(text.split()) for text in words]
