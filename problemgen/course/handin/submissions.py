"""Submissions are appended and never changed. Laid over one another in order, they are a sheet's work."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from problemgen.course.access import is_closed
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Received, Work
from problemgen.course.store.database import digest, dump, load, moment, now, stamp, storable
from problemgen.errors import UserError
from problemgen.lms.exchange import Account, Submission

_TICK = timedelta(microseconds=1)
_UNMARKED = "It was unmarked."
_JUST_NOW = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Outcome:
    # `older`: later work has replaced some of its answers, and it changes none of the rest.
    status: Literal["counted", "unchanged", "older", "held", "rejected"]
    # The fields that it changed, or would change once approved, and those of them that it emptied.
    changed: tuple[str, ...] = ()
    emptied: tuple[str, ...] = ()
    reason: str = ""


def work_of(store: Store, sheet: int) -> Work:
    body = store.value("SELECT body FROM work WHERE sheet = ?", sheet)
    return load(Work, body) if body else Work()


def submissions_of(store: Store, sheet: int) -> list[Received]:
    """Oldest first, by their own times."""
    return _select(store, "sheet = ?", sheet)


def held(store: Store) -> list[Received]:
    return _select(store, "id IN (SELECT submission FROM holds WHERE state = 'held')")


def _named(store: Store, name: str) -> list[Received]:
    """By number, or all that came from the file, folder or zip of this name."""
    if number := re.fullmatch(r"#?(\d{1,18})", name):
        found = _select(store, "id = ?", int(number[1]))
    else:
        within = re.compile(rf"(?:^|[/\\]|: ){re.escape(str(Path(name)))}(?:$|[/\\]|[,:] )")
        found = [each for each in _select(store, "1") if within.search(each.source)]
    if not found:
        raise UserError(
            f"No submission came from '{name}'. Give the file's name alone, or a number from `show`."
        )
    return found


def append(store: Store, sheet: IssuedSheet, submission: Submission, hold: str = "") -> Outcome:
    """Record a submission, unless it is there already. `hold` is a reason not to count it yet."""
    with store.writing():
        sheet = store.sheet(sheet.id)
        before = work_of(store, sheet.id)
        new = _received(store, sheet, submission)
        account = dump(new.account) if new.account else None
        # The file's name is left out, so that a renamed or re-downloaded copy is still the same.
        uploader = new.account and (new.account.value, new.account.upload)
        if hold:
            # Feedback goes back to a sheet's latest account, which must never be a classmate's.
            new, account = replace(new, account=None), None
        content = digest(
            dict.fromkeys(new.skipped, "") | new.answers,
            new.damaged,
            stamp(new.time),
            stamp(submission.saved),
            uploader,
            bool(hold),
        )
        same = "sheet IN (SELECT id FROM sheets WHERE student = ?) AND digest = ?"
        if seen := _select(store, same, sheet.student.id, content):
            return _repeated(store, seen[0])

        new = replace(new, skipped=tuple(field for field in new.skipped if not before.covers(field)))
        after = _with(store, before, new)
        changed = _differences(before, after)
        if changed and not hold and is_closed(store.assignment(), sheet):
            hold = "It arrived after feedback was given."
        id = store.run(
            "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(sheet.id, content, new.source, account),
            *map(stamp, (new.received, new.time, new.ordered)),
            *map(json.dumps, (new.answers, new.damaged, new.skipped)),
        ).lastrowid
        emptied = tuple(field for field in changed if not after.answers[field].strip())
        if hold:
            store.run("INSERT INTO holds VALUES (?, ?, 'held')", id, hold)
            return Outcome("held", changed, emptied, hold)
        _keep(store, sheet.id, before, after)
        if changed or not before.ordered or _newly_covered(before, after):
            return Outcome("counted", changed, emptied)
        return _without_effect(after, new)


def settle(store: Store, submission: int, approve: bool, who: str) -> None:
    """Approve or reject a held submission. A rejected one can still be approved."""
    with store.writing():
        found = _select(store, "id = ? AND state IN ('held', 'rejected')", submission)
        if not found:
            raise UserError(f"Submission {submission} is not held. `problemgen approve DIR` lists what is.")
        new = found[0]
        if approve:
            before = work_of(store, new.sheet)
            _keep(store, new.sheet, before, _with(store, before, new))
        store.run(
            "UPDATE holds SET state = ? WHERE submission = ?", "counted" if approve else "rejected", new.id
        )
        verb = "Approved" if approve else "Rejected"
        store.log(who, store.sheet(new.sheet).student.id, f"{verb} submission {new.id} ({new.source}).")


def unmark(store: Store, names: Iterable[str], who: str, undo: bool = False) -> int:
    """Stop counting submissions that were loaded by mistake, or count them again. Returns how many."""
    with store.writing():
        found = {each.id: each for name in names for each in _named(store, name)}.values()
        if undo:
            chosen = [each for each in found if each.standing == "rejected" and each.reason == _UNMARKED]
        else:
            chosen = [each for each in found if each.standing == "counted"]
        for each in chosen:
            store.run("DELETE FROM holds WHERE submission = ?", each.id)
            if not undo:
                store.run("INSERT INTO holds VALUES (?, ?, 'rejected')", each.id, _UNMARKED)
            verb = "Restored" if undo else "Unmarked"
            student = store.sheet(each.sheet).student.id
            store.log(who, student, f"{verb} submission {each.id} ({each.source}).")
        for sheet in {each.sheet for each in chosen}:
            store.run("DELETE FROM work WHERE sheet = ?", sheet)
            store.outdate([sheet], sorted({box.number for box in store.boxes.values()}))
            if any(each.answers for each in _counted(store, sheet)):
                _keep(store, sheet, Work(), _laid_over(Work(), _counted(store, sheet)))
    return len(chosen)


def count_absent_as_blank(store: Store) -> None:
    """For everyone who has handed something in. An answer that comes later still counts."""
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
    for other in _select(store, "sheet = ? AND (account IS NOT NULL OR time > ordered)", sheet.id):
        if _precedes(new, other):
            return replace(new, ordered=min(new.ordered, other.ordered - _TICK))
        if _precedes(other, new):
            new = replace(new, ordered=max(new.ordered, other.ordered + _TICK))
    return new


def _precedes(one: Received, other: Received) -> bool:
    """By evidence surer than a student's clock or the order of loading.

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
    if seen.standing == "held":
        return Outcome("held", reason=seen.reason)
    if seen.standing == "rejected":
        return Outcome("rejected")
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
    store.run("INSERT OR REPLACE INTO work VALUES (?, ?)", sheet, dump(after))
    fields = _differences(before, after) + _newly_covered(before, after) if before.ordered else store.boxes
    store.outdate([sheet], sorted({store.boxes[field].number for field in fields}))


def _select(store: Store, condition: str, *values: object) -> list[Received]:
    rows = store.rows(
        "SELECT id, sheet, source, account, received, time, ordered, answers, damaged, skipped, state, "
        f"reason FROM submissions LEFT JOIN holds ON submission = id WHERE {condition} ORDER BY ordered, id",
        *values,
    )
    return [
        Received(
            id,
            sheet,
            source,
            load(Account, account) if account else None,
            datetime.fromisoformat(received),
            moment(time),
            datetime.fromisoformat(ordered),
            json.loads(answers),
            json.loads(damaged),
            tuple(json.loads(skipped)),
            state or "counted",
            why or "",
        )
        for id, sheet, source, account, received, time, ordered, answers, damaged, skipped, state, why in rows
    ]
