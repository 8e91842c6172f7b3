"""What a student's page shows of their photos. Nothing here looks at a key or a mark."""

from dataclasses import dataclass
from itertools import groupby

from problemgen.course.handin.rules import same_answer
from problemgen.course.store.assignment import Store
from problemgen.course.store.paper_contents import ScannedPage
from problemgen.questions.paper import Field
from problemgen.web.student.seen_writing import SeenWriting, seen_writing
from problemgen.web.student.status import HandInStatus


@dataclass(frozen=True, slots=True)
class ReviewedBox:
    field: Field
    writing: SeenWriting
    counts: bool
    # What is typed for the same answer.
    typed: str

    @property
    def wants_a_look(self) -> bool:
        if self.counts:
            return self.writing.can_be_confirmed
        return self.differs

    @property
    def differs(self) -> bool:
        """Whether the photo has a short answer, and something else counts in its place."""
        is_short_answer = self.writing.is_answer and not self.writing.is_picture
        return is_short_answer and not self.counts and not same_answer(self.writing.text, self.typed)


@dataclass(frozen=True, slots=True)
class ReviewedPage:
    photo: ScannedPage
    boxes: list[ReviewedBox]


def sent_by(store: Store, sheet: int) -> list[ScannedPage]:
    """Every picture that came through the student's link for this sheet, of use or not."""
    return [page for page in store.scans.of_sheet(sheet) if page.own]


def reviewed_pages(store: Store, status: HandInStatus, photos: list[ScannedPage]) -> list[ReviewedPage]:
    """The latest photo that counts of each page, with its boxes in printed order."""
    counted = [photo for photo in photos if photo.page and photo.standing == "counted"]
    fields = list(store.paper(status.sheet).fields) if counted else []
    pages = []
    for _, same_page in groupby(counted, lambda photo: photo.page):
        latest = max(same_page, key=lambda photo: photo.submission or 0)
        seen = {box.field: seen_writing(box) for box in store.scans.boxes_on(latest.id)}
        boxes = [
            ReviewedBox(
                field,
                status.photographed.get(field.name, seen[field.name]),
                counts=field.name in status.photographed,
                typed=status.work.answers.get(field.name, "").strip(),
            )
            for field in fields
            if field.name in seen
        ]
        pages.append(ReviewedPage(latest, boxes))
    return pages


def attached_pictures(
    store: Store, status: HandInStatus, photos: list[ScannedPage]
) -> dict[str, list[ScannedPage]]:
    """For each answer that takes pictures, those that count or wait for approval."""
    standing = [photo for photo in photos if photo.standing in ("counted", "held")]
    fields = (name for name, box in store.boxes_of(status.sheet).items() if box.by_hand)
    return {name: [photo for photo in standing if photo.field == name] for name in fields}
