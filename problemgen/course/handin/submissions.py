"""Submissions are appended and never changed. Laid over one another in order, they are a sheet's work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Literal

from problemgen.course.access import is_closed
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Received, Work
from problemgen.course.store.database import digest, now, stamp, storable
from problemgen.errors import UserError
from problemgen.lms.exchange import Submission
from problemgen.support.messages import Message, message

_TICK = timedelta(microseconds=1)
_JUST_NOW = timedelta(minutes=1)
_UNMARKED = message("unmarked")


@dataclass(frozen=True, slots=True)
class Outcome:
    # `older`: later work has replaced some of its answers, and it changes none of the rest.
    status: Literal["counted", "unchanged", "older", "held", "rejected"]
    # The fields that it changed, or would change once approved, and those of them that it emptied.
    changed: tuple[str, ...] = ()
    emptied: tuple[str, ...] = ()


def work_of(store: Store, sheet: int) -> Work:
    return store.hand_ins.work(sheet) or Work()


def submissions_of(store: Store, sheet: int) -> list[Received]:
    return store.hand_ins.of_sheet(sheet)


def held(store: Store) -> list[Received]:
    return store.hand_ins.held()


def _named(store: Store, name: str) -> list[Received]:
    """The submission with this number, or all that came from the file, folder or zip of this name."""
    if number := re.fullmatch(r"#?(\d{1,18})", name):
        found = [one] if (one := store.hand_ins.numbered(int(number[1]))) else []
    else:
        within = re.compile(rf"(?:^|[/\\]|: ){re.escape(str(Path(name)))}(?:$|[/\\]|[,:] )")
        found = [each for each in store.hand_ins.everything() if within.search(each.source)]
    if not found:
        raise UserError(
            f"No submission came from '{name}'. Give the file's name alone, or a number from `show`."
        )
    return found


def append(store: Store, sheet: IssuedSheet, submission: Submission, hold: Message | None = None) -> Outcome:
    """Record a submission, unless it is there already. `hold` is a reason not to count it yet."""
    with store.writing():
        sheet = store.sheet(sheet.id)
        new = _received(store, sheet, submission)
        content = _fingerprint(new, submission, doubted=hold is not None)
        if seen := store.hand_ins.with_digest(sheet.student.id, content):
            return _repeated(store, seen)
        if hold:
            # Feedback goes back to a sheet's latest account, which must never be a classmate's.
            new = replace(new, account=None)
        before = work_of(store, sheet.id)
        new = replace(new, skipped=tuple(field for field in new.skipped if not before.covers(field)))
        after = _with(store, before, new)
        changed = _differences(before, after)
        emptied = tuple(field for field in changed if not after.answers[field].strip())
        if changed and not hold and is_closed(store.assignment(), sheet):
            hold = message("after-feedback")
        id = store.hand_ins.add(new, content)
        if hold:
            store.hand_ins.set_hold(id, hold, "held")
            return Outcome("held", changed, emptied)
        _keep(store, sheet.id, before, after)
        if changed or not before.ordered or _newly_covered(before, after):
            return Outcome("counted", changed, emptied)
        return _without_effect(after, new)


def _fingerprint(new: Received, submission: Submission, doubted: bool) -> str:
    """The file's name is left out, so that a renamed or re-downloaded copy is still the same."""
    answers = dict.fromkeys(new.skipped, "") | new.answers
    uploader = new.account and (new.account.value, new.account.upload)
    return digest(answers, new.damaged, stamp(new.time), stamp(submission.saved), uploader, doubted)


def settle(store: Store, submission: int, approve: bool, who: str) -> None:
    """Approve or reject a held submission. A rejected one can still be approved."""
    with store.writing():
        new = store.hand_ins.numbered(submission)
        if not new or not new.hold or new.standing == "counted":
            raise UserError(f"Submission {submission} is not held. `problemgen approve DIR` lists what is.")
        if approve:
            before = work_of(store, new.sheet)
            _keep(store, new.sheet, before, _with(store, before, new))
        store.hand_ins.set_hold(new.id, new.hold, "counted" if approve else "rejected")
        _log(store, who, "Approved" if approve else "Rejected", new)


def _log(store: Store, who: str, verb: str, submission: Received) -> None:
    student = store.sheet(submission.sheet).student.id
    store.log(who, student, f"{verb} submission {submission.id} ({submission.source}).")


def unmark(store: Store, names: Iterable[str], who: str, undo: bool = False) -> int:
    """Stop counting submissions that were loaded by mistake, or count them again. Returns how many."""
    with store.writing():
        found = {each.id: each for name in names for each in _named(store, name)}.values()
        if undo:
            chosen = [each for each in found if each.standing == "rejected" and each.hold == _UNMARKED]
        else:
            chosen = [each for each in found if each.standing == "counted"]
        for each in chosen:
            if undo:
                store.hand_ins.remove_hold(each.id)
            else:
                store.hand_ins.set_hold(each.id, _UNMARKED, "rejected")
            _log(store, who, "Restored" if undo else "Unmarked", each)
        for sheet in {each.sheet for each in chosen}:
            store.hand_ins.remove_work(sheet)
            store.marks.outdate([sheet], store.sheet(sheet).numbers)
            if any(each.answers for each in _counted(store, sheet)):
                _keep(store, sheet, Work(), _laid_over(Work(), _counted(store, sheet)))
    return len(chosen)


def count_absent_as_blank(store: Store) -> None:
    """Blank the fields that are missing from work that was handed in. A later answer still counts."""
    with store.writing():
        for sheet in store.all_sheets():
            work = work_of(store, sheet.id)
            if work.ordered and not all(map(work.covers, store.boxes)):
                blanks = Submission("mark --absent-blank", {}, saved=now(), skipped=tuple(store.boxes))
                append(store, sheet, blanks)


def _received(store: Store, sheet: IssuedSheet, submission: Submission) -> Received:
    received = now()
    # A viewer that does not update the date leaves the one the PDF was issued with.
    saved = submission.saved if submission.saved and submission.saved > sheet.issued else None
    ordered = min(submission.time or saved or received, received)
    answers = {field: storable(text) for field, text in submission.answers.items() if field in store.boxes}
    damaged = {field: cause for field, cause in submission.damaged.items() if field in answers}
    new = Received(
        0,
        sheet.id,
        storable(submission.source),
        submission.account,
        received,
        submission.time,
        ordered,
        answers,
        damaged,
        submission.skipped,
    )
    if not new.account and (not new.time or abs(new.time - received) < _JUST_NOW):
        return new
    for other in store.hand_ins.with_evidence_of_order(sheet.id):
        if _precedes(new, other):
            return replace(new, ordered=min(new.ordered, other.ordered - _TICK))
        if _precedes(other, new):
            new = replace(new, ordered=max(new.ordered, other.ordered + _TICK))
    return new


def _precedes(one: Received, other: Received) -> bool:
    """Whether `one` came first, by evidence surer than a student's clock or the order of loading.

    Times read in the wrong zone may lie in the future, and still say which came first.
    """
    if one.time and other.time and one.time != other.time:
        return one.time < other.time
    if not (one.account and other.account):
        return False
    if one.account.upload and other.account.upload:
        return one.account.upload < other.account.upload
    return bool(one.account.zipped) and one.account.zipped < other.account.zipped


def _repeated(store: Store, seen: Received) -> Outcome:
    if seen.standing != "counted":
        return Outcome(seen.standing)
    return _without_effect(work_of(store, seen.sheet), seen)


def _without_effect(work: Work, submission: Received) -> Outcome:
    agrees = all(work.answers.get(field) == text for field, text in submission.answers.items())
    return Outcome("unchanged" if agrees else "older")


def _with(store: Store, work: Work, new: Received) -> Work:
    """The sheet's work, were this submission to count too."""
    if work.ordered and new.ordered < work.ordered:
        return _laid_over(Work(), sorted([*_counted(store, new.sheet), new], key=lambda layer: layer.ordered))
    return _laid_over(work, [new])


def _counted(store: Store, sheet: int) -> list[Received]:
    return [each for each in submissions_of(store, sheet) if each.standing == "counted"]


def _laid_over(work: Work, layers: Iterable[Received]) -> Work:
    for layer in layers:
        damaged = {field: cause for field, cause in work.damaged.items() if field not in layer.answers}
        after = replace(
            work,
            answers=work.answers | layer.answers,
            damaged=damaged | layer.damaged,
            skipped=tuple(dict.fromkeys(work.skipped + layer.skipped)),
            ordered=layer.ordered,
            account=layer.account or work.account,
        )
        # Sending the same answers again after the deadline is not lateness.
        if _differences(work, after):
            flagged = layer.account is not None and layer.account.late and not layer.time
            after = replace(after, changed=layer.time or work.changed, flagged_late=flagged)
        work = after
    return work


def _differences(before: Work, after: Work) -> tuple[str, ...]:
    return tuple(
        field
        for field, text in after.answers.items()
        if text != before.answers.get(field, "") or after.damaged.get(field) != before.damaged.get(field)
    )


def _newly_covered(before: Work, after: Work) -> tuple[str, ...]:
    return tuple({*after.answers, *after.skipped}.difference(before.answers, before.skipped))


def _keep(store: Store, sheet: int, before: Work, after: Work) -> None:
    store.hand_ins.set_work(sheet, after)
    fields = _differences(before, after) + _newly_covered(before, after) if before.ordered else store.boxes
    store.marks.outdate([sheet], sorted({store.boxes[field].number for field in fields}))
