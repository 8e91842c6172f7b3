"""Who may have written each unnamed copy, going by the id on it. Only a person assigns one."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from problemgen.course.issue.copies import written_by_nobody
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.paper_contents import ID_BOX, NAME_BOX, WrittenBox
from problemgen.lms.exchange import Student

_LOOK_ALIKES = str.maketrans("oilszbg", "0115269")
_LEAST_LIKENESS, _MOST_SUGGESTED = 0.6, 3


@dataclass(frozen=True, slots=True)
class Suggestion:
    sheet: IssuedSheet
    # The boxes for the name and the id, if their page has come.
    boxes: tuple[WrittenBox, ...]
    # The likeliest first.
    students: tuple[Student, ...]

    @property
    def written_id(self) -> str:
        return next((box.text for box in self.boxes if box.field == ID_BOX), "")


def suggestions(store: Store) -> list[Suggestion]:
    """One for each copy that has come back on paper and is nobody's yet."""
    roster, found = store.without_sheet(), []
    for sheet in written_by_nobody(store):
        if pages := [page for page in store.scans.of_sheet(sheet.id) if page.standing == "counted"]:
            boxes = {box.field: box for page in pages for box in store.scans.boxes_on(page.id)}
            written = boxes[ID_BOX].text if ID_BOX in boxes else ""
            own = tuple(boxes[name] for name in (NAME_BOX, ID_BOX) if name in boxes)
            found.append(Suggestion(sheet, own, likeliest(written, roster)))
    return found


def likeliest(written: str, roster: Sequence[Student]) -> tuple[Student, ...]:
    """Those whose id or username is most like what was read; several only if they are equally so."""
    matcher = SequenceMatcher(b=_plain(written))

    def likeness(identifier: str) -> float:
        matcher.set_seq1(_plain(identifier))
        return matcher.ratio()

    scores = [max(map(likeness, student.known_as)) for student in roster]
    best = max([*scores, _LEAST_LIKENESS])
    alike = [student for student, score in zip(roster, scores, strict=True) if score == best]
    return tuple(alike[:_MOST_SUGGESTED])


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold().translate(_LOOK_ALIKES)
