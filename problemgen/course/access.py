"""Who may open the assignment in a browser, and what students may see yet."""

import secrets
from dataclasses import replace
from typing import Literal

from problemgen.course.deadlines import due_for
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Assignment, IssuedSheet, Link, Role
from problemgen.course.store.database import dump, now, stamp


def links(store: Store) -> list[Link]:
    """Those in force."""
    return [Link(*row) for row in store.rows("SELECT token, role, name FROM links WHERE revoked IS NULL")]


def find_link(store: Store, token: str) -> Link | None:
    rows = store.rows("SELECT token, role, name FROM links WHERE token = ? AND revoked IS NULL", token)
    return Link(*rows[0]) if rows else None


def link_for(store: Store, role: Role, name: str = "") -> Link:
    """The holder's link, made now if none is in force."""
    with store.writing():
        token = store.value(
            "SELECT token FROM links WHERE role = ? AND name = ? AND revoked IS NULL", role, name
        )
        if not token:
            token = secrets.token_urlsafe(24)
            store.run("INSERT INTO links VALUES (?, ?, ?, ?, NULL)", token, role, name, stamp(now()))
    return Link(token, role, name)


def revoke(store: Store, role: Role, name: str, who: str) -> bool:
    """Whether there was a link to revoke."""
    with store.writing():
        update = "UPDATE links SET revoked = ? WHERE role = ? AND name = ? AND revoked IS NULL"
        revoked = store.run(update, stamp(now()), role, name).rowcount > 0
        if revoked:
            holder = f"{role} {name}".strip()
            store.log(who, name if role == "student" else None, f"Revoked the link of {holder}.")
    return revoked


def release_marks(store: Store, released: bool, who: str) -> None:
    with store.writing():
        release = replace(store.assignment().release, marks=now() if released else None)
        store.run("UPDATE assignment SET release = ?", dump(release))
        store.log(who, None, "Marks released." if released else "Marks withheld.")


def release_solutions(store: Store, when: Literal["withheld", "after-deadlines", "now"], who: str) -> None:
    with store.writing():
        release = replace(store.assignment().release, solutions=when)
        store.run("UPDATE assignment SET release = ?", dump(release))
        store.log(who, None, "Solutions withheld." if when == "withheld" else f"Solutions released: {when}.")


def is_extended(sheet: IssuedSheet) -> bool:
    """Whether its own extension is still running."""
    return sheet.extension is not None and now() < sheet.extension


def marks_visible(assignment: Assignment, sheet: IssuedSheet) -> bool:
    """Never for a sheet issued since the release, nor while its own extension runs."""
    released = assignment.release.marks
    return released is not None and sheet.issued <= released and not is_extended(sheet)


def solutions_visible(store: Store, sheet: IssuedSheet) -> bool:
    """Only along with the marks. Classmates share variants, so by default everyone's time must be up."""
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
