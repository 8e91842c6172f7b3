"""What a person decides about a page: where it belongs, whether it counts, and which of two does."""

from problemgen.course.handin.submissions import apply_rules, outdate_empty_boxes, work_of
from problemgen.course.paper.scripts import printed_sides
from problemgen.course.paper.submitting import choose, submit
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import InkKind, IssuedSheet
from problemgen.course.store.paper_contents import BoxReading, ScannedPage
from problemgen.course.store.printings import PrintedSide
from problemgen.errors import UserError
from problemgen.questions.paper import TICK_SEPARATOR
from problemgen.scans.extra import missing_extra
from problemgen.scans.geometry import BoxUse
from problemgen.scans.page_codes import parse_page_code
from problemgen.scans.page_contents import BoxState
from problemgen.support.messages import message

_KINDS: dict[BoxUse, InkKind] = {BoxUse.TICK: "ticks", BoxUse.PICTURE: "picture"}


def numbered(store: Store, scan: int) -> ScannedPage:
    if not (page := store.scans.find(scan)):
        raise UserError(f"There is no scan {scan}. `problemgen pages {store.folder}` gives their numbers.")
    return page


def side_with_code(store: Store, typed: str) -> PrintedSide:
    if not (code := parse_page_code(typed)):
        raise UserError(f"'{typed}' is mistyped. A page's code is like 7KQ2-M9XD4-01F, and is at its foot.")
    if not (side := store.printings.side(code)):
        raise UserError(message("page-not-ours", str(code)))
    return side


def place(store: Store, scan: int, sheet: IssuedSheet, page: int | None, who: str) -> None:
    """Say which page of which sheet a scan shows. With no page, it is a further side of that script."""
    chosen = numbered(store, scan)
    _place(store, chosen, sheet, None if page is None else _side(store, chosen, sheet, page), who)


def place_by_code(store: Store, scan: int, typed: str, who: str) -> None:
    chosen, side = numbered(store, scan), side_with_code(store, typed)
    if store.scans.is_aligned(scan) and chosen.code != str(side.code):
        raise UserError(f"Scan {scan} prints the code {chosen.code}.")
    _place(store, chosen, store.sheet(side.sheet), side, who)


def _side(store: Store, scan: ScannedPage, sheet: IssuedSheet, page: int) -> PrintedSide:
    if not store.scans.is_aligned(scan.id):
        sides = printed_sides(store, sheet)
        if not 1 <= page <= len(sides):
            raise UserError(f"The sheet of {sheet.student.label} has no page {page} with a code on it.")
        return sides[page - 1]
    side = side_with_code(store, scan.code)
    printed_for = store.sheet(side.sheet)
    if side.code.page != page:
        raise UserError(f"Scan {scan.id} is printed as page {side.code.page}.")
    if printed_for.variant_ids != sheet.variant_ids:
        raise UserError(
            f"Scan {scan.id} has the questions of {printed_for.student.label}, so it cannot be marked "
            f"against another sheet. If {sheet.student.label} wrote on that sheet, see `problemgen assign`."
        )
    return side


def _place(store: Store, scan: ScannedPage, sheet: IssuedSheet, side: PrintedSide | None, who: str) -> None:
    if not scan.image or scan.field:
        raise UserError(f"Scan {scan.id} is not a picture of a page, so it cannot be placed.")
    # Finding the boxes takes a second or so, and students' saves must not wait for that.
    readings = _readings(store, scan, side) if side and not store.scans.is_aligned(scan.id) else []
    with store.writing():
        was_on = store.scans.page(scan.id).sheet
        choose(store, scan.id, "withdrawn")
        store.scans.set_aside(scan.id, False)
        if side:
            store.scans.set_place(scan.id, sheet.id, side.code.page, str(side.code))
            store.scans.set_readings(scan.id, readings)
            boxes = [box for box in store.scans.boxes_on(scan.id) if box.field in _kinds(side)]
            submit(store, store.scans.page(scan.id), boxes, scan.delivery.hold)
        else:
            store.scans.set_place(scan.id, sheet.id, None, scan.code)
        _sides_changed(store, was_on, sheet.id)
        what = f"page {side.code.page}" if side else "a further side"
        store.log(who, sheet.student.id, f"Scan {scan.id} ({scan.source}) is {what} of their script.")


def _readings(store: Store, scan: ScannedPage, side: PrintedSide) -> list[BoxReading]:
    """Crops, if the page's print shows where its boxes are. If not, a person reads each from the whole."""
    if side.page.boxes and not missing_extra():
        from problemgen.course.paper.page_reader import read_without_codes

        if found := read_without_codes(store, scan.image, side):
            return found
    unfound = message("box-not-found")
    return [BoxReading(field, kind, BoxState.DOUBTFUL, doubt=unfound) for field, kind in _kinds(side).items()]


def _kinds(side: PrintedSide) -> dict[str, InkKind]:
    return {box.name.partition(TICK_SEPARATOR)[0]: _KINDS.get(box.use, "writing") for box in side.page.boxes}


def set_aside(store: Store, scan: int, who: str, undo: bool = False) -> None:
    """Stop counting a page, or stop asking about it. It stays on record."""
    with store.writing():
        page = numbered(store, scan)
        if undo and page.state != "set-aside":
            raise UserError(f"Scan {scan} is not set aside.")
        store.scans.set_aside(scan, not undo)
        choose(store, scan, None if undo else "unmarked")
        _sides_changed(store, page.sheet)
        _log(store, page, who, "was restored" if undo else "was set aside")


def rivals(store: Store, scan: int) -> list[ScannedPage]:
    """The other scans that count as the same page, or wait to."""
    page = numbered(store, scan)
    if not (page.sheet and page.page):
        return []
    others = (other for other in store.scans.of_sheet(page.sheet) if other.id != scan)
    return [other for other in others if other.page == page.page and other.standing in ("counted", "held")]


def keep(store: Store, scan: int, who: str) -> None:
    """Count this scan of a page, and set the others aside."""
    with store.writing():
        page = numbered(store, scan)
        if not (page.submission and page.sheet):
            raise UserError(f"Scan {scan} is not a page of anyone's sheet. Place it first.")
        for other in rivals(store, scan):
            set_aside(store, other.id, who)
        store.scans.set_aside(scan, False)
        store.hand_ins.choose(page.submission, "approved")
        apply_rules(store, page.sheet)
        _log(store, page, who, "counts")


def _sides_changed(store: Store, *sheets: int | None) -> None:
    """A further side is no submission, so the rules do not notice it come or go."""
    for sheet in filter(None, sheets):
        outdate_empty_boxes(store, sheet, work_of(store, sheet))


def _log(store: Store, page: ScannedPage, who: str, what: str) -> None:
    student = store.sheet(page.sheet).student.id if page.sheet else None
    store.log(who, student, f"Scan {page.id} ({page.source}) {what}.")
