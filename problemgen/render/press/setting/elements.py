"""A block's elements with their styles, before and after they are set. Lengths are CSS pixels."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from problemgen.render.press.setting.typeface import Typeface
from problemgen.render.press.slicing import Flow, Keeping

Display = Literal["block", "inline", "inline-block", "table", "rows", "row", "cell"]


class Sides(NamedTuple):
    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


class Length(NamedTuple):
    pixels: float
    share: float = 0

    def of(self, whole: float) -> float:
        return self.pixels + self.share * whole


@dataclass(frozen=True, slots=True, eq=False)
class Lettering:
    """How an element's text is set. A colour is the operands of `rg`."""

    face: Typeface
    size: float
    colour: bytes
    # How far a line of it reaches above and below the baseline.
    above: float
    below: float
    align: Literal["left", "center", "right", "justify"]
    wraps: bool
    keeps_spaces: bool
    # The ways to end a line within a word, longest first: what stays on the line, and the hyphen.
    hyphenated: Callable[[str], Iterable[tuple[str, str]]] | None


@dataclass(frozen=True, slots=True, eq=False)
class Looks:
    """The part of CSS that the setter knows."""

    display: Display
    lettering: Lettering
    keeping: Keeping
    margin: Sides
    # Percentages are known only in the side margins. Two `auto` ones centre the element.
    margin_left: Length
    is_centred: bool
    border: Sides
    border_colours: tuple[bytes, ...]
    # Border and padding together.
    inset: Sides
    background: bytes
    width: Length | None
    min_width: float
    max_width: Length | None
    height: float | None
    sizes_border_box: bool
    # A keyword, or how far the element is raised.
    vertical_align: str | float
    position: Literal["static", "relative", "absolute"]
    # Where an absolute element stands in its relative ancestor. With no top, it stays on its line.
    top: float | None
    right: float
    # How far a relative inline block moves to the right, leaving its room behind.
    shift: Length
    has_fixed_columns: bool

    @property
    def is_decorated(self) -> bool:
        return bool(self.background) or any(self.border)


class TextSlot(NamedTuple):
    """Stands for one of a block's texts, and for the pictures among its words."""

    number: int
    # The top margin of each picture.
    clearance: float = 0


class Tag(NamedTuple):
    """An element, which any number of blocks may share. Its only literal text is white space."""

    name: str
    looks: Looks
    attributes: Mapping[str, str]
    children: tuple["Tag | TextSlot | str", ...]
    # The number of the text that is its data-label.
    label: int | None = None
    # The bullet or number that hangs to the left of a list's item.
    bullet: tuple[str, Lettering] | None = None


class SetWords(NamedTuple):
    x: float
    baseline: float
    lettering: Lettering
    words: str
    width: float
    spacing: float


class SetGap(NamedTuple):
    x: float
    baseline: float
    lettering: Lettering
    number: int


@dataclass(slots=True)
class Panel(Flow):
    """An element that has been set. Its place and size are its border's, and it holds its own origin."""

    # None for a run of lines.
    tag: Tag | None = None
    x: float = 0
    width: float = 0
    # In reading order.
    contents: list["SetWords | SetGap | Panel"] = field(default_factory=list)
    baselines: list[float] = field(default_factory=list)
    # Its own margins, and those of its children that adjoin them.
    margins_above: tuple[float, ...] = ()
    margins_below: tuple[float, ...] = ()
