"""How much of the marking a student may see. Every student route asks here."""

from enum import IntEnum

from problemgen.course.access import marks_visible, solutions_visible, still_working
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet


class Disclosure(IntEnum):
    NOTHING = 0
    # A tick beside an answer would give the key to a classmate who has the same variant and more time.
    TOTAL = 1
    FEEDBACK = 2
    SOLUTIONS = 3


def disclosure(store: Store, sheet: IssuedSheet) -> Disclosure:
    with store.reading():
        assignment = store.assignment()
        if not marks_visible(assignment, sheet) or store.hand_ins.is_rehearsal():
            return Disclosure.NOTHING
        if _waits_only_for_resits(store, sheet):
            withheld = assignment.release.solutions == "withheld"
            return Disclosure.FEEDBACK if withheld else Disclosure.SOLUTIONS
        if solutions_visible(store, sheet):
            return Disclosure.SOLUTIONS
        return Disclosure.TOTAL if still_working(store) else Disclosure.FEEDBACK


def _waits_only_for_resits(store: Store, sheet: IssuedSheet) -> bool:
    """The time given for a resit must not take away the feedback that its student is to learn from."""
    if not sheet.shown_at or sheet.attempt == len(store.attempts(sheet.student.id)):
        return False
    return all(each.attempt > 1 for each in still_working(store))
