"""Submissions are appended and never changed. Laid over one another in order, they are a sheet's work."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from problemgen.course.access import is_closed
from problemgen.course.database import digest, dump, load, moment, now, stamp, storable
from problemgen.course.records import IssuedSheet, Received, Work
from problemgen.course.store import Store
from problemgen.errors import UserError
from problemgen.lms.records import Account, Submission

_TICK = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Outcome:
    # `older`: later work has replaced some of its answers, and it changes none of the rest.
    status: Literal["counted", "unchanged", "older", "held"]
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


def save_answers(store: Store, sheet: IssuedSheet, answers: Mapping[str, str], source: str) -> Outcome:
    """Answers handed in at this moment. They are on disk when this returns, and are marked later."""
    with store.writing():
        return append(store, sheet, Submission(source, dict(answers), time=now()))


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
            new.answers, new.damaged, stamp(new.time), stamp(submission.saved), uploader, bool(hold)
        )
        same = "sheet IN (SELECT id FROM sheets WHERE student = ?) AND digest = ?"
        if seen := _select(store, same, sheet.student.id, content):
            return _repeated(store, seen[0])

        after = _with(store, before, new)
        changed = _differences(before, after)
        if changed and not hold and is_closed(store.assignment(), sheet):
            hold = "It arrived after feedback was given."
        id = store.run(
            "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(sheet.id, content, new.source, account),
            *map(stamp, (new.received, new.time, new.ordered)),
            *map(json.dumps, (new.answers, new.damaged)),
        ).lastrowid
        emptied = tuple(field for field in changed if not after.answers[field].strip())
        if hold:
            store.run("INSERT INTO holds VALUES (?, ?, 'held')", id, hold)
            return Outcome("held", changed, emptied, hold)
        _keep(store, sheet.id, before, after)
        if changed or not before.ordered:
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


def _received(store: Store, sheet: IssuedSheet, submission: Submission) -> Received:
    received = now()
    # A viewer that does not update the date leaves the one the PDF was issued with.
    saved = submission.saved if submission.saved and submission.saved > sheet.issued else None
    ordered = min(submission.time or saved or received, received)
    account = submission.account
    if account and account.upload and not submission.time:
        ordered = _by_upload(submissions_of(store, sheet.id), account.upload, ordered)
    answers = {field: storable(text) for field, text in submission.answers.items() if field in store.boxes}
    damaged = {field: cause for field, cause in submission.damaged.items() if field in answers}
    return Received(
        0,
        sheet.id,
        storable(submission.source),
        account,
        received,
        submission.time,
        ordered,
        answers,
        damaged,
    )


def _by_upload(others: Iterable[Received], upload: int, ordered: datetime) -> datetime:
    """The LMS's own numbering of uploads is surer than a student's clock."""
    for other in others:
        if other.account and other.account.upload and other.account.upload < upload:
            ordered = max(ordered, other.ordered + _TICK)
        elif other.account and other.account.upload and other.account.upload > upload:
            return min(ordered, other.ordered - _TICK)
    return ordered


def _repeated(store: Store, seen: Received) -> Outcome:
    if seen.standing == "held":
        return Outcome("held", reason=seen.reason)
    if seen.standing == "rejected":
        return Outcome("unchanged")
    return _without_effect(work_of(store, seen.sheet), seen)


def _without_effect(work: Work, submission: Received) -> Outcome:
    agrees = all(work.answers.get(field) == text for field, text in submission.answers.items())
    return Outcome("unchanged" if agrees else "older")


def _with(store: Store, work: Work, new: Received) -> Work:
    """The sheet's work, were this submission to count too."""
    layers = [new]
    if work.ordered and new.ordered < work.ordered:
        counted = [other for other in submissions_of(store, new.sheet) if other.standing == "counted"]
        work, layers = Work(), sorted([*counted, new], key=lambda layer: layer.ordered)
    for layer in layers:
        damaged = {field: cause for field, cause in work.damaged.items() if field not in layer.answers}
        after = replace(
            work,
            answers=work.answers | layer.answers,
            damaged=damaged | layer.damaged,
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


def _keep(store: Store, sheet: int, before: Work, after: Work) -> None:
    store.run("INSERT OR REPLACE INTO work VALUES (?, ?)", sheet, dump(after))
    fields = _differences(before, after) if before.ordered else store.boxes
    store.outdate([sheet], sorted({store.boxes[field].number for field in fields}))


def _select(store: Store, condition: str, *values: object) -> list[Received]:
    rows = store.rows(
        "SELECT id, sheet, source, account, received, time, ordered, answers, damaged, state, reason "
        f"FROM submissions LEFT JOIN holds ON submission = id WHERE {condition} ORDER BY ordered, id",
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
            state or "counted",
            reason or "",
        )
        for id, sheet, source, account, received, time, ordered, answers, damaged, state, reason in rows
    ]
