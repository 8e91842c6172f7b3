"""A placed page becomes a submission, which the five rules then weigh like any other."""

from problemgen.course.handin.matching import Directory
from problemgen.course.handin.rehearsal import end_rehearsal
from problemgen.course.handin.rules import same_answer
from problemgen.course.handin.senders import account_doubt
from problemgen.course.handin.submissions import append, apply_rules, work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Choice, Ink, IssuedSheet, PaperSide, Work
from problemgen.course.store.paper_contents import Delivery, ScannedPage, WrittenBox
from problemgen.lms.exchange import Submission
from problemgen.scans.extra import missing_extra
from problemgen.scans.page_contents import BoxState
from problemgen.support.messages import Message, message


def doubt_about(delivery: Delivery, sheet: IssuedSheet, directory: Directory) -> Message | None:
    # A page's code is as hard to guess as a PDF's.
    sent = Submission(delivery.source, {}, identity=sheet.identity, account=delivery.account)
    draft = message("draft") if delivery.draft else None
    return delivery.hold or account_doubt(sent, sheet.student, directory) or draft


def submit(
    store: Store,
    page: ScannedPage,
    boxes: list[WrittenBox],
    doubt: Message | None,
    corrects: int | None = None,
) -> None:
    assert page.sheet
    if not page.unused:
        end_rehearsal(store)
    sheet, delivery = store.sheet(page.sheet), page.delivery
    work = Work() if store.hand_ins.is_rehearsal() else work_of(store, sheet.id)
    fields = store.boxes_of(sheet)
    boxes = [box for box in boxes if box.field in fields and not _yields_to_typing(box, delivery, work)]
    ink = {box.field: _ink(store, box, work, delivery.own or bool(delivery.account)) for box in boxes}
    inked = [box for box in boxes if not box.blank]
    store.scans.set_duplicate(page.id, bool(inked) and all(ink[box.field].box != box.id for box in inked))
    submission = Submission(
        delivery.source if page.number == 1 else f"{delivery.source}, page {page.number}",
        dict.fromkeys([page.field] if page.field else ink, ""),
        account=delivery.account,
        time=delivery.time,
        # The student who attaches a picture has every box in front of them, as when they type.
        skipped=tuple(fields) if page.field else (),
        clock=delivery.clock,
        origin=delivery.origin,
        file=page.image,
    )
    side = PaperSide(page.id, ink, page.field, page.unused)
    append(store, sheet, submission, doubt, "photographed" if delivery.own else "scanned", corrects, side)


def _yields_to_typing(box: WrittenBox, delivery: Delivery, work: Work) -> bool:
    """A picture of a typed answer does not take its place. Nor does a student's photo, until they choose."""
    if box.field in delivery.typed:
        return True
    typed = work.answers.get(box.field, "")
    is_rival = box.kind != "picture" or box.state is BoxState.DOUBTFUL
    return bool(typed.strip()) and (same_answer(typed, box.reading) or (delivery.own and is_rival))


def _ink(store: Store, box: WrittenBox, work: Work, from_student: bool) -> Ink:
    """Ink that was scanned before is the same answer, and keeps what people have decided about it."""
    known = work.boxes.get(box.field)
    if known and known.box != box.id and _is_same(store, store.scans.box(known.box), box, from_student):
        return known
    return Ink(box.id, box.kind, box.blank)


def _is_same(store: Store, old: WrittenBox, new: WrittenBox, from_student: bool) -> bool:
    if old.blank or new.blank:
        return old.blank and new.blank
    if old.state is new.state is BoxState.TICKED:
        return old.reading == new.reading
    # A student may have altered one stroke, so any sign of a change is believed.
    if old.reading != new.reading and (from_student or not (old.doubt or new.doubt)):
        return False
    if missing_extra():
        return False
    from problemgen.scans.same_ink import is_same_ink

    # A speck is dust unless it changed the reading, or may be a point that a student has since added.
    dots_count = old.reading != new.reading or (from_student and new.kind == "writing" and bool(new.doubt))
    return is_same_ink(store.scans.crop(old.id), store.scans.crop(new.id), dots_count)


def choose(store: Store, scan: int, choice: Choice | None) -> None:
    """Makes one choice for every submission of a page, apart from those that were withdrawn."""
    submissions = [each for each in store.hand_ins.of_scan(scan) if each.choice != "withdrawn"]
    for each in submissions:
        store.hand_ins.choose(each.id, choice)
    for sheet in {each.sheet for each in submissions}:
        apply_rules(store, sheet)
