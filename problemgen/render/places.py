"""Where a document's boxes were printed, in millimetres from the top left corner of the page."""

from typing import Literal, NamedTuple

# One line, several lines, one option's tick box, or the area for a sketch.
BoxKind = Literal["field", "multiline", "tick", "area"]


class BoxPlace(NamedTuple):
    """The outer edge of a printed outline. In a fillable PDF it is also the field's rectangle."""

    field: str
    kind: BoxKind
    # A tick box's letter.
    option: str
    x: float
    y: float
    width: float
    height: float


class PagePlaces(NamedTuple):
    width: float
    height: float
    boxes: tuple[BoxPlace, ...]


# A document's pages, without the blank side that may follow it in a file for printing.
Places = tuple[PagePlaces, ...]
