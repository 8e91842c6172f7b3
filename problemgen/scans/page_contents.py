"""What was found on a page."""

from dataclasses import dataclass
from enum import StrEnum

from problemgen.scans.geometry import Rect
from problemgen.scans.page_codes import PageCode
from problemgen.support.messages import Message


@dataclass(frozen=True, slots=True)
class Sighting:
    """A page's code, and where its symbols lie in one image."""

    code: PageCode
    # For each corner that was found, its symbol's four corners in pixels, clockwise from its own top left.
    symbols: dict[int, list[tuple[int, int]]]


class BoxState(StrEnum):
    EMPTY = "empty"
    TICKED = "ticked"
    WRITTEN = "written"
    # A person must look, even to say whether it is empty.
    DOUBTFUL = "doubtful"


@dataclass(frozen=True, slots=True)
class Handwritten:
    """A reading, in the grammar of typed answers. Its text is empty if nothing could be made of the ink."""

    text: str
    doubt: Message | None = None

    @property
    def sure(self) -> bool:
        """Whether it may earn marks unaided. No reading may lose them until a person confirms it."""
        return self.doubt is None


@dataclass(frozen=True, slots=True)
class BoxFinding:
    state: BoxState
    # The box with a little of its surroundings, upright, as a PNG.
    picture: bytes
    text: str = ""
    doubt: Message | None = None

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True, slots=True)
class PageFinding:
    boxes: dict[str, BoxFinding]
    # Ink outside the boxes; None if there was no clean page to compare with.
    strays: tuple[Rect, ...] | None
    # Why the page should be scanned or photographed again.
    problem: Message | None = None

    @property
    def unused(self) -> bool:
        """Whether it is certain that nobody wrote on the page."""
        empty = all(box.state is BoxState.EMPTY for box in self.boxes.values())
        return empty and self.strays == () and self.problem is None

    def ticked(self, options: list[str]) -> list[str] | None:
        """The ticked boxes among one question's options, or None if a person must look.

        One doubtful box puts all in doubt: it may be a correction, or each may have been taken for the next.
        """
        if any(self.boxes[name].state is BoxState.DOUBTFUL for name in options):
            return None
        chosen = [name for name in options if self.boxes[name].state is BoxState.TICKED]
        # Someone who ticks nothing may have ringed an option instead.
        return chosen if chosen or self.strays == () else None
