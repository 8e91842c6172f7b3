"""How much of the marking a student may see. Every student route asks here."""

from enum import IntEnum

from problemgen.course.access import kept_waiting, marks_visible, solutions_visible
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
        if solutions_visible(store, sheet):
            return Disclosure.SOLUTIONS
        return Disclosure.TOTAL if kept_waiting(store, [sheet]) else Disclosure.FEEDBACK
