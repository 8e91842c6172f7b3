"""Where a document's boxes were printed, in millimetres from the top left corner of the page."""

import pickle
from collections.abc import Iterator
from typing import Literal, NamedTuple

from problemgen.scans.page_codes import PageCode

# A line, several lines, a tick box, or an area that only a pen can fill: a sketch, a name or an id.
BoxKind = Literal["field", "multiline", "tick", "area"]


class BoxPlace(NamedTuple):
    """The outer edge of a printed outline. In a fillable PDF it is also the field's rectangle."""

    # The boxes for a name and an id are `problemgen_name` and `problemgen_student_id`.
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
    # Only a stamped document has these. The fingerprint is that of all its pages together.
    code: PageCode | None = None
    fingerprint: str = ""


# A document's pages, without the blank side that may follow it in a file for printing.
Places = tuple[PagePlaces, ...]


class PackedPlaces:
    """Each document's places in turn. Unpacked, those of a class of thousands would fill 150 MB."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def append(self, document: Places) -> None:
        self._packed.append(pickle.dumps(document))

    def __iter__(self) -> Iterator[Places]:
        return map(pickle.loads, self._packed)
