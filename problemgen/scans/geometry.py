"""What was printed on a page, in millimetres from its top left corner."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlaps(self, other: "Rect") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class BoxUse(StrEnum):
    """What the question asks for, which the student knows too. It says nothing of the key."""

    # Numbers, and lists and intervals of them. Here an S is a 5.
    NUMBER = "number"
    # Anything short that may hold letters.
    FORMULA = "formula"
    TICK = "tick"
    # Prose, a proof or a sketch, which is never read.
    PICTURE = "picture"


@dataclass(frozen=True, slots=True)
class PrintedBox:
    name: str
    # The printed outline, to within half a millimetre.
    rect: Rect
    use: BoxUse


@dataclass(frozen=True, slots=True)
class PrintedPage:
    """The size is that of the page as it was set, whatever paper and scale it was then printed at."""

    width: float
    height: float
    boxes: tuple[PrintedBox, ...]
