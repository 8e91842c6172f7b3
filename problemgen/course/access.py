"""Who may open the assignment in a browser, and what students may see yet."""

import secrets
from dataclasses import replace
from typing import Literal

from problemgen.course.deadlines import due_for
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Assignment, IssuedSheet, Link, Role
from problemgen.course.store.database import now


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
        store.set_release(replace(store.assignment().release, marks=now() if released else None))
        store.log(who, None, "Marks released." if released else "Marks withheld.")


def release_solutions(store: Store, when: Literal["withheld", "after-deadlines", "now"], who: str) -> None:
    with store.writing():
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
    """Solutions need the marks to be visible and, since classmates share variants, everyone's time up."""
    assignment = store.assignment()
    if assignment.release.solutions == "withheld" or not marks_visible(assignment, sheet):
        return False
    return assignment.release.solutions == "now" or not still_working(store)


def still_working(store: Store) -> list[IssuedSheet]:
    """The sheets whose deadline or extension has yet to pass."""
    deadline, time = store.assignment().deadline, now()
    return [sheet for sheet in store.sheets() if (due := due_for(deadline, sheet)) and time < due]


def is_closed(assignment: Assignment, sheet: IssuedSheet) -> bool:
    """Whether feedback is out, so that further work needs approval. An extension keeps a sheet open."""
    return (sheet.feedback_at is not None and not is_extended(sheet)) or marks_visible(assignment, sheet)
