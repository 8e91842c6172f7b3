"""Showing students their results, from the desk or the command line."""

from problemgen.course.access import (
    is_closed,
    kept_waiting,
    marks_visible,
    release_marks,
    release_solutions,
    still_working,
)
from problemgen.course.deadlines import show_time
from problemgen.course.handin.rehearsal import refuse_rehearsal
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Solutions
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed


def release(store: Store, solutions: Solutions, who: str) -> None:
    with store.writing():
        refuse_rehearsal(store, "released")
        release_solutions(store, solutions, who)
        release_marks(store, True, who)


def withdraw(store: Store, who: str) -> None:
    with store.writing():
        release_marks(store, False, who)
        release_solutions(store, "withheld", who)


def closing_early(store: Store) -> int:
    """How many students a release now would stop early: before their deadline, or on a resit with none."""
    assignment = store.assignment()
    untimed = [sheet for sheet in store.sheets() if sheet.added and not sheet.due(assignment.deadline)]
    return sum(
        not (sheet.extension or is_closed(assignment, sheet)) for sheet in (*still_working(store), *untimed)
    )


def describe_release(store: Store) -> str:
    assignment = store.assignment()
    deadline, solutions = assignment.deadline, assignment.release.solutions
    if not assignment.release.marks:
        hidden = "Students see no marks, feedback or solutions."
        if shown := sum(sheet.shown_at is not None for sheet in store.sheets()):
            students = counted(shown, "student")
            return f"{hidden} {students} could see them, so their new work is held. Offer a resit."
        return hidden
    dues = [due for sheet in still_working(store) if (due := sheet.due(deadline))]
    rest = "feedback" if solutions == "withheld" else "feedback and solutions"
    released = [sheet for sheet in store.sheets() if marks_visible(assignment, sheet)]
    waiting = kept_waiting(store, released)
    everything = f"Students see their marks{' and' if solutions == 'withheld' else ','} {rest}."
    if not dues:
        return everything
    last = show_time(deadline, max(dues))
    if solutions == "now":
        return f"Students see their marks, {rest}, though some have until {last}."
    if released and not waiting:
        return everything
    if len(waiting) < len(released):
        ids = listed([sheet.student.id for sheet in waiting], 10)
        reason = "Some feedback could help with a resit"
        return f"{everything} {reason}, so until {last} these see only totals: {ids}."
    return f"Students see their totals, and will see {rest} once the last deadline has passed: {last}."
