"""Who may open the assignment in a browser, and what students may see yet."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Assignment, IssuedSheet, Link, Role, Solutions
from problemgen.course.store.database import now

# `late`: changes in the browser count, with the penalty, once the student has agreed to that.
Phase = Literal["open", "late", "closed"]


def links(store: Store) -> list[Link]:
    """Every link that has not been revoked."""
    return store.tokens.in_force()


def find_link(store: Store, token: str) -> Link | None:
    return store.tokens.find(token)


def link_for(store: Store, role: Role, name: str = "") -> Link:
    """The holder's link, made now if they have none."""
    with store.writing():
        if not (link := store.tokens.held_by(role, name)):
            link = Link(secrets.token_urlsafe(24), role, name)
            store.tokens.add(link)
    return link


def revoke(store: Store, role: Role, name: str, who: str) -> bool:
    """End the holder's link, and return whether they had one."""
    with store.writing():
        if revoked := store.tokens.revoke(role, name):
            holder = f"{role} {name}".strip()
            store.log(who, name if role == "student" else None, f"Revoked the link of {holder}.")
    return revoked


def release_marks(store: Store, released: bool, who: str) -> None:
    with store.writing():
        note_solutions_shown(store)
        store.set_release(replace(store.assignment().release, marks=now() if released else None))
        store.log(who, None, "Marks released." if released else "Marks withheld.")


def release_solutions(store: Store, when: Solutions, who: str) -> None:
    with store.writing():
        note_solutions_shown(store)
        store.set_release(replace(store.assignment().release, solutions=when))
        store.log(who, None, "Solutions withheld." if when == "withheld" else f"Solutions released: {when}.")


def is_extended(sheet: IssuedSheet) -> bool:
    """Whether the sheet has an extension that is still running."""
    return sheet.extension is not None and now() < sheet.extension


def marks_visible(assignment: Assignment, sheet: IssuedSheet) -> bool:
    """Whether marks are released to this sheet. One issued since, or still extended, has to wait."""
    released = assignment.release.marks
    return released is not None and sheet.issued <= released and not is_extended(sheet)


def solutions_visible(store: Store, sheet: IssuedSheet) -> bool:
    """Solutions need the marks to be visible, and to be of no help to anyone who still has time."""
    assignment = store.assignment()
    if assignment.release.solutions == "withheld" or not marks_visible(assignment, sheet):
        return False
    return assignment.release.solutions == "now" or not kept_waiting(store, [sheet])


def still_working(store: Store) -> list[IssuedSheet]:
    """The sheets whose deadline or extension has yet to pass."""
    deadline, time = store.assignment().deadline, now()
    return [sheet for sheet in store.sheets() if (due := sheet.due(deadline)) and time < due]


def kept_waiting(store: Store, sheets: Sequence[IssuedSheet]) -> list[IssuedSheet]:
    """Those of these sheets whose feedback could help someone who still has time.

    Resits take back feedback that was already shown only where it has their numbers, and never the
    feedback on an attempt that has been resat, which its student is to learn from.
    """
    if not (working := still_working(store)):
        return []
    if any(sheet.attempt == 1 for sheet in working):
        return list(sheets)
    secret = {variant for resit in working for variant in _to_keep_from(store, resit)}

    def may_stay(sheet: IssuedSheet) -> bool:
        return secret.isdisjoint(sheet.variants) or sheet.attempt < len(store.attempts(sheet.student.id))

    return [sheet for sheet in sheets if not (sheet.shown_at and may_stay(sheet))]


def _to_keep_from(store: Store, resit: IssuedSheet) -> set[int]:
    """The variants whose solutions would tell this student something that their own have not."""
    shown = [sheet for sheet in store.attempts(resit.student.id)[:-1] if sheet.shown_at]
    if not shown:
        return {variant for number in resit.numbers for variant in store.variant_ids(number)}
    return set(resit.variants) - {variant for sheet in shown for variant in sheet.variants}


def shown_solutions(store: Store) -> list[IssuedSheet]:
    """The sheets whose solutions, or feedback on each answer, the release lets their students see now."""
    assignment = store.assignment()
    if not assignment.release.marks or (assignment.release.solutions != "now" and still_working(store)):
        return []
    return [sheet for sheet in store.all_sheets() if marks_visible(assignment, sheet)]


def note_solutions_shown(store: Store) -> None:
    """Call before any change that may hide solutions again, since students cannot unsee them."""
    for sheet in shown_solutions(store):
        if not sheet.shown_at:
            store.set_time(sheet.id, "shown_at", now())


def is_closed(assignment: Assignment, sheet: IssuedSheet) -> bool:
    """Whether further work needs approval. An extension reopens only a sheet whose solutions are unseen."""
    feedback_out = sheet.feedback_at is not None and not is_extended(sheet)
    return sheet.shown_at is not None or feedback_out or marks_visible(assignment, sheet)


def phase_of(assignment: Assignment, sheet: IssuedSheet, time: datetime) -> Phase:
    due = sheet.due(assignment.deadline)
    if is_closed(assignment, sheet):
        return "closed"
    if not due or time <= due:
        return "open"
    return "late" if assignment.deadline.penalty else "closed"
