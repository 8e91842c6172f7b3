"""Whose pages have come back, and which pages still need a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from problemgen.course.handin.submissions import work_of
from problemgen.course.issue.copies import find_copy
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.paper_contents import ScannedPage
from problemgen.course.store.printings import PrintedSide
from problemgen.lms.exchange import CleanPage
from problemgen.questions.paper import TICK_SEPARATOR

# A sharp page with no code is not among these, since it may be further working.
_WORTH_RETAKING = (
    "page-blurred",
    "page-too-dark",
    "page-too-small",
    "page-too-many-pixels",
    "page-several-codes",
    "page-damaged",
)


@dataclass(slots=True)
class ScriptTally:
    """Every sheet that has a scanned page is complete, incomplete, unused or held."""

    complete: list[IssuedSheet] = field(default_factory=list)
    # Each with the numbers of the pages that it lacks.
    incomplete: list[tuple[IssuedSheet, list[int]]] = field(default_factory=list)
    unused: list[IssuedSheet] = field(default_factory=list)
    # Those of the above that have writing, but none of it in an answer's box.
    unboxed: list[IssuedSheet] = field(default_factory=list)
    # Nothing counts until a person approves it.
    held: list[IssuedSheet] = field(default_factory=list)


def printed_sides(store: Store, sheet: IssuedSheet) -> list[PrintedSide]:
    """The sides of the printing that has come back or, failing that, of the latest."""
    seen = {page.code for page in store.scans.of_sheet(sheet.id) if page.page}
    if sheet.copy != sheet.version:
        # A photocopy was never printed itself.
        sheet = find_copy(store, sheet.version)
    printings = store.printings.of_sheet(sheet.id)
    returned = [sides for sides in printings if any(str(side.code) in seen for side in sides)]
    return list((returned or printings or [[]])[-1])


def clean_pages(store: Store, sheets: Sequence[IssuedSheet], identity: str) -> list[list[CleanPage]]:
    """For each printing of the sheet with this identity, its pages before anyone wrote on them."""
    own = (sheet for sheet in sheets if sheet.identity == identity)
    printings = (sides for sheet in own for sides in store.printings.of_sheet(sheet.id))
    return [[side.clean for side in sides if not side.is_back] for sides in printings]


def missing_pages(store: Store, sheet: IssuedSheet) -> list[int]:
    """The pages with answers that have come in no form. None are missing unless some page counts."""
    work, fields = work_of(store, sheet.id), store.boxes_of(sheet)
    if all(map(work.covers, fields)):
        return []
    pages = {page.page for page in store.scans.of_sheet(sheet.id) if page.standing == "counted"} - {None}
    if not pages:
        return []

    def lacks_answers(side: PrintedSide) -> bool:
        names = (box.name.partition(TICK_SEPARATOR)[0] for box in side.page.boxes)
        return any(name in fields and not work.covers(name) for name in names)

    sides = printed_sides(store, sheet)
    return [side.code.page for side in sides if side.code.page not in pages and lacks_answers(side)]


def tally(store: Store) -> ScriptTally:
    scripts = ScriptTally()
    pages = [page for page in store.scans.pages() if page.page and page.standing in ("counted", "held")]
    scanned = {page.sheet for page in pages}
    holding = {page.sheet for page in pages if page.standing == "held"}
    for sheet in (sheet for sheet in store.all_sheets() if sheet.id in scanned):
        work = work_of(store, sheet.id)
        if work.ordered and not any(
            text.strip() or work.has_ink(name) for name, text in work.answers.items()
        ):
            scripts.unboxed.append(sheet)
        if not work.ordered:
            (scripts.held if sheet.id in holding else scripts.unused).append(sheet)
        elif missing := missing_pages(store, sheet):
            scripts.incomplete.append((sheet, missing))
        else:
            scripts.complete.append(sheet)
    return scripts


def unplaced(store: Store) -> list[ScannedPage]:
    """The pages that count for nobody, and that no person has yet decided about."""
    pages = (page for page in store.scans.pages() if page.state in ("unknown", "unusable") and not page.sheet)
    return [page for page in pages if not _was_retaken(store, page)]


def _was_retaken(store: Store, photo: ScannedPage) -> bool:
    """A spoilt photo does not say which page it is, so the script must now be whole."""
    if not (photo.own and photo.sender and photo.problem and photo.problem.code in _WORTH_RETAKING):
        return False
    later = (page for page in store.scans.of_sheet(photo.sender) if page.id > photo.id)
    is_followed = any(page.own and page.standing == "counted" and page.field == photo.field for page in later)
    return is_followed and bool(photo.field or not missing_pages(store, store.sheet(photo.sender)))


def needing_a_person(store: Store) -> list[ScannedPage]:
    """Unplaced and conflicting pages, and spoilt ones that count for want of a better scan."""
    troubled = (page for page in store.scans.pages() if page.page)
    spoilt = [
        page for page in troubled if page.state == "conflict" or (page.state == "counted" and page.problem)
    ]
    return sorted(unplaced(store) + spoilt, key=lambda page: page.id)


def page_before(store: Store, page: ScannedPage) -> ScannedPage | None:
    """The placed page that comes just before it in its file, of which it may be the back."""
    before = store.scans.find(page.id - 1)
    follows = before and (before.source, before.number + 1) == (page.source, page.number)
    return before if before and follows and before.sheet else None
