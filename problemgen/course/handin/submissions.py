"""Submissions and people's choices about them go into the store, and the rules are then applied."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from problemgen.course.access import is_closed
from problemgen.course.handin.rules import decide, differences, laid_over, same_answer
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, PaperSide, Received, Route, Work
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.lms.exchange import Problem, Submission
from problemgen.support.messages import Message, message
from problemgen.support.storable_text import storable


@dataclass(frozen=True, slots=True)
class Outcome:
    # `older`: later work has replaced some of its answers, and it changes none of the rest.
    status: Literal["counted", "unchanged", "older", "held", "rejected"]
    # The id of the submission's first reading.
    original: int
    changed: tuple[str, ...] = ()


def work_of(store: Store, sheet: int) -> Work:
    return store.hand_ins.work(sheet) or Work()


def submissions_of(store: Store, sheet: int) -> list[Received]:
    return store.hand_ins.of_sheet(sheet)


def held(store: Store) -> list[Received]:
    return store.hand_ins.held()


def append(
    store: Store,
    sheet: IssuedSheet,
    submission: Submission,
    doubt: Message | None = None,
    route: Route | None = None,
    corrects: int | None = None,
    side: PaperSide | None = None,
) -> Outcome:
    """Record a submission. `doubt` is a reason why it should not count without a person."""
    with store.writing():
        sheet = store.sheet(sheet.id)
        if not doubt and is_closed(store.assignment(), sheet):
            doubt = message("after-feedback")
        new = _received(store, sheet, submission, route or ("pdf" if submission.identity else "row"))
        new = replace(new, doubt=doubt, corrects=corrects, side=side)
        before = work_of(store, sheet.id)
        new = replace(new, id=store.hand_ins.add(new))
        if _is_simply_next(store, new, before):
            _keep(store, sheet.id, laid_over(before, new))
        else:
            apply_rules(store, sheet.id)
        return outcome_of(store, new.id, before)


def _is_simply_next(store: Store, new: Received, work: Work) -> bool:
    """A student saves hundreds of times, and the earlier saves need not be weighed again for each."""
    is_latest = work.ordered is not None and new.ordered >= work.ordered
    return new.is_live and is_latest and not new.doubt and not store.hand_ins.held(new.sheet)


def _received(store: Store, sheet: IssuedSheet, submission: Submission, route: Route) -> Received:
    received = now()
    # A viewer that does not update the date leaves the one the PDF was issued with.
    saved = submission.saved if submission.saved and submission.saved > sheet.issued else None
    boxes = store.boxes_of(sheet)
    answers = {field: storable(text) for field, text in submission.answers.items() if field in boxes}
    return Received(
        id=0,
        sheet=sheet.id,
        source=storable(submission.source),
        account=submission.account,
        received=received,
        time=submission.time,
        ordered=min(submission.time or saved or received, received),
        answers=answers,
        damaged={field: cause for field, cause in submission.damaged.items() if field in answers},
        skipped=submission.skipped,
        route=route,
        origin=storable(submission.origin),
        file=submission.file,
        clock=submission.clock,
        saved=saved,
    )


def outcome_of(store: Store, id: int, before: Work | None = None) -> Outcome:
    """What became of a submission. `before` is its sheet's work without it, if it is new."""
    new = _numbered(store, id)
    if new.standing == "held" or new.standing == "rejected":
        return Outcome(new.standing, new.original)
    after = work_of(store, new.sheet)
    if before and (changed := _touched(before, after)):
        return Outcome("counted", new.original, changed)
    if before and (before.changed != after.changed or not before.ordered):
        return Outcome("counted", new.original)
    given = {field: text for field, text in new.answers.items() if text.strip()}
    agrees = all(same_answer(text, after.answers.get(field, "")) for field, text in given.items())
    return Outcome("unchanged" if agrees else "older", new.original)


def apply_rules(store: Store, sheet: int) -> None:
    ruling = decide(submissions_of(store, sheet))
    store.hand_ins.set_holds(sheet, ruling.holds)
    _keep(store, sheet, ruling.work)


def _keep(store: Store, sheet: int, after: Work) -> None:
    before = work_of(store, sheet)
    store.hand_ins.set_work(sheet, after)
    fields = _touched(before, after) if bool(before.ordered) == bool(after.ordered) else store.boxes
    store.marks.outdate([sheet], sorted({store.boxes[field].number for field in fields}))
    outdate_empty_boxes(store, sheet, after)


def outdate_empty_boxes(store: Store, sheet: int, work: Work) -> None:
    """Whether an empty box waits depends on every side of its script, so call this when those may change."""
    numbers = {store.boxes[field].number for field, ink in work.boxes.items() if ink.blank}
    store.marks.outdate([sheet], sorted(numbers))


def _touched(before: Work, after: Work) -> tuple[str, ...]:
    """The fields that have to be marked again."""
    retouched = (field for field, text in after.answers.items() if text != before.answers.get(field, ""))
    covered = {*before.answers, *before.skipped} ^ {*after.answers, *after.skipped}
    covered |= {field for field, _ in before.boxes.items() ^ after.boxes.items()}
    return tuple(dict.fromkeys((*differences(before, after), *retouched, *sorted(covered))))


def _numbered(store: Store, id: int) -> Received:
    if not (found := store.hand_ins.numbered(id)):
        raise UserError(f"There is no submission {id}. `problemgen show DIR STUDENT` gives their numbers.")
    return found


def undecided(store: Store, id: int) -> Received:
    found = store.hand_ins.numbered(id)
    if not found or found.standing not in ("held", "rejected"):
        raise UserError(f"Submission {id} is not held. `problemgen approve DIR` lists what is.")
    return found


def settle(store: Store, submission: int, approve: bool, who: str) -> None:
    """Approve or reject a held submission. A rejected one can still be approved."""
    with store.writing():
        chosen = undecided(store, submission)
        store.hand_ins.choose(chosen.id, "approved" if approve else "rejected")
        apply_rules(store, chosen.sheet)
        log_choice(store, who, "Approved" if approve else "Rejected", chosen)


def reassign(store: Store, submission: int, student: str | None, attempt: int | None, who: str) -> None:
    """Count a held submission for another student or attempt than the one that it was taken for."""
    with store.writing():
        chosen = undecided(store, submission)
        attempts = store.attempts(student or store.sheet(chosen.sheet).student.id)
        if attempt and attempt > len(attempts):
            raise UserError(f"{attempts[0].student.label} has no attempt {attempt}.")
        sheet = attempts[attempt - 1 if attempt else -1]
        if sheet.id != chosen.sheet:
            settle(store, chosen.id, False, who)
            # The row stays where its file puts it, so that marking the file again finds it rejected.
            moved = replace(chosen, sheet=sheet.id, account=None, origin="", clock="", corrects=None)
            chosen = replace(moved, id=store.hand_ins.add(moved))
        store.hand_ins.choose(chosen.id, "approved")
        apply_rules(store, sheet.id)
        log_choice(store, who, "Approved", chosen)


def log_choice(store: Store, who: str, verb: str, submission: Received) -> None:
    student = store.sheet(submission.sheet).student.id
    store.log(who, student, f"{verb} submission {submission.id} ({submission.source}).")


def count_absent_as_blank(store: Store) -> None:
    """Blank the fields that are missing from work that was handed in. A later answer still counts."""
    with store.writing():
        for sheet in store.all_sheets():
            work, boxes = work_of(store, sheet.id), store.boxes_of(sheet)
            if work.ordered and not all(map(work.covers, boxes)):
                append(store, sheet, Submission("mark --absent-blank", {}, skipped=tuple(boxes)))


def copy_files(store: Store, student: str, folder: Path) -> list[Path]:
    """Copies out every file that was kept for a student, without replacing any that is there."""
    store.check_not_handed_out(folder)
    records: list[Received | Problem] = []
    for sheet in store.attempts(student):
        records += [*submissions_of(store, sheet.id), *store.hand_ins.problems(sheet.id)]
    kept = dict.fromkeys(each.file for each in records if each.file)
    return [store.files.copy_out(copy, folder) for copy in kept]
