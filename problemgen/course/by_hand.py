"""People have the last word: marking, overriding, retyping, accepting and dropping. All of it is logged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from problemgen.answers.marker import read
from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.grading.marks import marks_of, pending_marks
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Decision, Mark
from problemgen.course.store.database import dump, now
from problemgen.errors import UserError
from problemgen.questions.variant import Answer

_HAS_WORK = "SELECT 1 FROM work WHERE sheet = ? UNION ALL SELECT 1 FROM decisions WHERE sheet = ? LIMIT 1"


@dataclass(frozen=True, slots=True)
class Group:
    """Identical answers to the same variant, with its key and rubric."""

    marks: tuple[Mark, ...]
    answer: Answer

    @property
    def first(self) -> Mark:
        return self.marks[0]

    @property
    def id(self) -> str:
        """Stays the same for as long as the answer and the key do."""
        return self.first.basis

    @property
    def on_paper(self) -> bool:
        return self.answer.key.on_paper or not self.first.answer.strip()

    @property
    def needs_name(self) -> bool:
        """Whether it is one student's, and cannot be marked without finding their work."""
        return self.on_paper or self.first.damaged


def is_open(mark: Mark) -> bool:
    """Pending; or an empty box that scored 0, though on paper it may hold an answer."""
    return not mark.decision and (mark.score is None or not mark.answer.strip())


def grouped(store: Store, marks: Iterable[Mark]) -> list[Group]:
    alike: dict[str, list[Mark]] = {}
    for mark in marks:
        alike.setdefault(mark.basis, []).append(mark)
    return [Group(tuple(same), store.answer(same[0].variant, same[0].field)) for same in alike.values()]


def pending_groups(store: Store, field: str | None = None) -> list[Group]:
    """The queue for marking by hand: one field at a time, and within it one variant at a time."""
    return grouped(store, pending_marks(store, field))


def paper_marks(store: Store, sheet: int) -> dict[str, Mark]:
    """Like `marks_of`, but a sheet with nothing handed in has every field, waiting for a mark."""
    if marks := marks_of(store, sheet):
        return marks
    script = script_of(store, sheet)
    judges = [
        Judge(question, {id: store.variant(id)})
        for question, id in zip(store.questions(), script.sheet.variants, strict=True)
    ]
    return {mark.field: mark for judge in judges for mark in judge.marks(store, script)}


def rubric_score(answer: Answer, points: Iterable[int]) -> float:
    """The marks for these rubric points, counted from 0."""
    chosen = set(points)
    if not chosen <= set(range(len(answer.rubric))):
        raise UserError(f"The rubric has {len(answer.rubric)} points.")
    return min(round(sum(answer.rubric[point].marks for point in chosen), 6), answer.marks)


def decide(
    store: Store,
    marks: Sequence[Mark],
    score: float,
    who: str,
    note: str = "",
    points: Iterable[int] = (),
    shared: bool = True,
) -> None:
    """Give a mark to answers as they were shown. One that has changed since then stays pending.

    A shared mark also settles identical pending answers that arrive later.
    """
    decision = Decision(score, note.strip(), who, now(), tuple(sorted(set(points))), shared)
    with store.writing():
        for mark in marks:
            if not 0 <= score <= mark.available:
                raise UserError(f"{mark.field}: give a mark from 0 to {mark.available:g}, not {score:g}.")
            first = not store.value(_HAS_WORK, mark.sheet, mark.sheet)
            store.run(
                "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?)",
                *(mark.sheet, mark.field, mark.basis, shared, dump(decision)),
            )
            sheet = store.sheet(mark.sheet)
            store.outdate([sheet.id], range(1, len(sheet.variants) + 1) if first else [mark.number])
            was = "pending" if mark.score is None else f"{mark.score:g}"
            change = (
                f"{mark.field}: marked {score:g} of {mark.available:g} by hand (was {was}). {decision.note}"
            )
            store.log(who, sheet.student.id, change.strip())
        for basis, number in {mark.basis: mark.number for mark in marks if shared}.items():
            _outdate_alike(store, basis, number)


def override(store: Store, sheet: int, field: str, score: float, who: str, note: str) -> None:
    """Set one student's mark, whatever the machine or anyone else gave."""
    decide(store, [paper_marks(store, sheet)[field]], score, who, note, shared=False)


def undo(store: Store, sheet: int, field: str, who: str) -> None:
    """Take back a mark given by hand, so that the machine's stands or the answer is pending again."""
    mark = paper_marks(store, sheet)[field]
    with store.writing():
        own = store.rows("DELETE FROM decisions WHERE sheet = ? AND field = ? RETURNING 1", sheet, field)
        if not own and not mark.decision:
            raise UserError(f"{field} has no mark given by hand to take back.")
        if mark.decision and mark.decision.shared:
            # Otherwise a classmate's identical answer would hand the same mark straight back.
            store.run("UPDATE decisions SET shared = 0 WHERE shared AND basis = ?", mark.basis)
            _outdate_alike(store, mark.basis, mark.number)
        issued = store.sheet(sheet)
        store.outdate([sheet], range(1, len(issued.variants) + 1))
        store.log(who, issued.student.id, f"{field}: the mark given by hand was taken back.")


def retype(store: Store, marks: Sequence[Mark], text: str, who: str) -> None:
    """Say what these answers meant. They, and what follows from them, are marked again."""
    with store.writing():
        for mark in marks:
            answer = store.answer(mark.variant, mark.field)
            if not answer.by_hand and (problem := read(answer.key, text).problem):
                raise UserError(f"{mark.field}: '{text}' cannot be read either. {problem}")
            if not work_of(store, mark.sheet).ordered:
                raise UserError("Nothing was handed in on this sheet, so there is nothing to retype.")
            store.run(
                "INSERT OR REPLACE INTO retyped VALUES (?, ?, ?, ?)", mark.sheet, mark.field, mark.typed, text
            )
            # Retyping asks for the machine's verdict, in place of any earlier one by hand.
            store.run("DELETE FROM decisions WHERE sheet = ? AND field = ?", mark.sheet, mark.field)
            store.outdate([mark.sheet], [mark.number])
            student = store.sheet(mark.sheet).student.id
            store.log(who, student, f"{mark.field}: '{mark.typed}' retyped as '{text}'.")


def accept(store: Store, variant: int, field: str, value: str, who: str, accepted: bool = True) -> int:
    """Accept a further answer for one variant, or stop doing so. Returns how many sheets have it."""
    box, answer = store.boxes[field], store.answer(variant, field)
    if answer.by_hand:
        raise UserError(f"{field} is marked by hand, so it has no answers to accept. Use `review`.")
    if not value.strip():
        raise UserError(f"{field}: an empty answer cannot be accepted. Use `override`.")
    if problem := read(answer.key, value).problem:
        raise UserError(f"{field}: '{value}' cannot be read. {problem}")
    with store.writing():
        row = variant, box.answer, value
        if accepted:
            store.run("INSERT OR IGNORE INTO accepted VALUES (?, ?, ?)", *row)
        elif not store.run("DELETE FROM accepted WHERE (variant, answer, value) = (?, ?, ?)", *row).rowcount:
            raise UserError(f"{field}: '{value}' is not among the further answers for this variant.")
        sheets = [sheet for sheet in store.all_sheets() if variant in sheet.variants]
        store.outdate([sheet.id for sheet in sheets], [box.number])
        for sheet in sheets:
            state = "also" if accepted else "no longer"
            store.log(who, sheet.student.id, f"{field}: '{value}' is {state} accepted for this variant.")
    return len(sheets)


def drop(store: Store, number: int, who: str, dropped: bool = True, note: str = "") -> None:
    """Leave a question out of every score and of the maximum, or put it back."""
    with store.writing():
        store.run("UPDATE questions SET dropped = ? WHERE number = ?", dropped, number)
        if not store.maximum():
            raise UserError(f"Question {number} is the only one left, so it cannot be dropped.")
        store.log(who, None, f"Question {number} {'dropped' if dropped else 'restored'}. {note}".strip())


def _outdate_alike(store: Store, basis: str, number: int) -> None:
    """Identical answers may have taken their mark from a shared decision."""
    alike = store.rows("SELECT sheet FROM marks WHERE basis = ?", basis)
    store.outdate([sheet for (sheet,) in alike], [number])
