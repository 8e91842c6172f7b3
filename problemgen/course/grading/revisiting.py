"""A part's answers as markers see them: those that wait, and those that were marked or retyped."""

from problemgen.course.by_hand import Group, grouped
from problemgen.course.grading.marks import marks_alike, marks_of, pending_marks, seen_by_hand
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Decision, Mark
from problemgen.course.store.database import digest
from problemgen.course.store.hand_marks import MarkerAct


def groups_of(store: Store, field: str) -> list[Group]:
    """In an order that marking does not change. One student's own override is not among them."""
    marks = {mark.sheet: mark for mark in (*pending_marks(store, field), *seen_by_hand(store, field))}
    common = (mark for mark in marks.values() if not mark.decision or mark.decision.shared)
    return grouped(store, sorted(common, key=lambda mark: (mark.variant, mark.sheet)))


def successor(store: Store, basis: str) -> Mark | None:
    """What the answer with this basis became, if it was retyped."""
    act = store.hand_marks.retyping_of(basis)
    return marks_of(store, act.sheet).get(act.field) if act else None


def overrides_of(store: Store, basis: str) -> list[Decision]:
    """The marks that single students were given for this answer."""
    return [mark.decision for mark in marks_alike(store, basis) if mark.decision and not mark.decision.shared]


def state_of(store: Store, group: Group) -> str:
    """A form carries this, so that it replaces no mark and uses no rubric that its marker has not seen."""
    rubric = [(point.text, point.marks) for point in group.answer.rubric]
    retyping = retyping_behind(store, group.first)
    return digest(group.id, group.decision and group.decision.step, retyping and retyping.step, rubric)


def retyping_behind(store: Store, mark: Mark) -> MarkerAct | None:
    if mark.retyped is None:
        return None
    history = store.hand_marks.history(mark.sheet, mark.field)
    return next((each for each in reversed(history) if each.original == mark.typed), None)
