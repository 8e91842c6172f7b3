"""Which earlier submission a row or file is a new reading of, so that a correction takes its place."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from problemgen.course.handin.rules import same_answers
from problemgen.course.store.contents import Received
from problemgen.lms.exchange import Account, Submission
from problemgen.support.messages import Message

# A file that is read again may bring or settle these doubts, though its answers are the same.
_READ_FROM_FILES = ("other-account", "draft", "second-row")


def latest_readings(submissions: Sequence[Received]) -> list[Received]:
    """Without those that have been corrected or withdrawn, in the order of their first readings."""
    latest = {each.original: each for each in sorted(submissions, key=lambda each: each.id)}
    return [each for each in latest.values() if each.choice != "withdrawn"]


def earlier_readings(rows: Sequence[Submission], known: Sequence[Received]) -> list[Received | None]:
    """For each of one student's rows in one file, the submission that it was recorded as before, if any."""
    found: list[Received | None] = [None] * len(rows)
    unclaimed = list(known)

    def pair(fits: Callable[[Submission, Received], bool]) -> None:
        for place, row in enumerate(rows):
            if not found[place] and (old := next((each for each in unclaimed if fits(row, each)), None)):
                found[place] = old
                unclaimed.remove(old)

    # Rows without times are told apart by their order, unless some have been deleted.
    if len(rows) >= sum(_is_same_untimed_table(rows[0], each) for each in known):
        pair(_is_same_untimed_table)
    pair(_is_unchanged)
    pair(_is_edited)
    return found


def _is_unchanged(new: Submission, old: Received) -> bool:
    if not same_answers(new.answers, old.answers):
        return False
    if old.route == "format-1":
        earlier = new.time is not None and old.time is not None and new.time < old.time
        return new.time == old.time or (earlier and new.source == old.source)
    if new.account or new.identity:
        same_time = new.clock == old.clock or not (new.clock and old.clock)
        same_save = new.saved == old.saved or (
            bool(new.file) and Path(new.file).parent == Path(old.file).parent
        )
        same_kind = (old.route == "pdf") == bool(new.identity)
        return same_time and same_save and same_kind and _upload(new.account) == _upload(old.account)
    return _is_edited(new, old)


def _is_edited(new: Submission, old: Received) -> bool:
    if new.account or new.identity:
        # What a student submits in the end takes the place of their draft.
        is_draft = old.standing == "held" and old.hold is not None and old.hold.code == "draft"
        return is_draft and bool(new.clock) and _upload(new.account)[:1] == _upload(old.account)[:1]
    # A form's response is known by its time as written, whichever download it is in and however that is read.
    if new.clock:
        return new.clock == old.clock and not old.account
    return _is_same_untimed_table(new, old)


def _is_same_untimed_table(new: Submission, old: Received) -> bool:
    if new.clock or old.clock or new.account or new.identity or old.route == "pdf" or not new.origin:
        return False
    return new.origin == old.origin or (bool(new.file) and new.file == old.file)


def _upload(account: Account | None) -> tuple[object, ...]:
    return (account.value, account.upload, account.zipped) if account else ()


def rows_gone(
    before: Sequence[Received], after: Sequence[Received], owners: Mapping[int, str]
) -> tuple[list[Received], list[Received]]:
    """The rows that a table has lost since it was last marked: those that were deleted, and the rest.

    Another download may share the table's name, so a row is taken for deleted only where its student's other
    rows are as they were, or where it has come back under another id. `owners` is by sheet.
    """
    were, are = {each.original for each in before}, {each.original for each in after}
    added = [each for each in after if each.original not in were]
    present = {owners[each.sheet] for each in after}
    pruned = present - {owners[each.sheet] for each in added}
    deleted, missing = [], []
    for old in (each for each in before if each.original not in are):
        is_sure = bool(were & are) or old.standing == "held"
        has_moved = any(_is_moved(old, new, is_sure) for new in added)
        if old.route == "model" or owners[old.sheet] in pruned or has_moved:
            deleted.append(old)
        elif old.standing == "counted" and owners[old.sheet] not in present:
            missing.append(old)
    return deleted, missing


def _is_moved(old: Received, new: Received, is_same_table: bool) -> bool:
    same_place = new.clock == old.clock if old.clock else is_same_table and new.source == old.source
    return same_place and new.sheet != old.sheet and same_answers(new.answers, old.answers)


def adds_nothing(row: Submission, doubt: Message | None, old: Received) -> bool:
    """Whether reading the same answers again has brought nothing new about them."""
    if old.choice == "rejected" or (old.time and not row.time):
        return True
    if old.route == "format-1":
        return row.time == old.time
    was, now = (each.code if each and each.code in _READ_FROM_FILES else "" for each in (old.doubt, doubt))
    has_new_boxes = not {*row.answers, *row.skipped} <= {*old.answers, *old.skipped}
    return (row.time, row.damaged, now) == (old.time, old.damaged, was) and not has_new_boxes
