"""People have the last word: marking, overriding, retyping, accepting and dropping. All of it is logged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from problemgen.answers.marker import read
from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.grading.marks import marks_alike, marks_of
from problemgen.course.handin.submissions import work_of
from problemgen.course.paper import confirming
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import Box, Decision, IssuedSheet, Mark
from problemgen.course.store.database import now
from problemgen.course.store.hand_marks import MarkerAct
from problemgen.errors import UserError
from problemgen.questions.variant import Answer
from problemgen.support.counts import marks_text
from problemgen.support.translation import ENGLISH, gettext, speaking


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
        """A name for the group that lasts for as long as the answer and the key are unchanged."""
        return self.first.basis

    @property
    def waiting(self) -> int:
        return sum(mark.score is None for mark in self.marks)

    @property
    def decision(self) -> Decision | None:
        """The latest that any of them has."""
        given = (mark.decision for mark in self.marks if mark.decision)
        return max(given, key=lambda decision: decision.step, default=None)

    @property
    def on_paper(self) -> bool:
        return self.answer.key.on_paper or not self.first.answer.strip()

    @property
    def needs_name(self) -> bool:
        """Whether it is one student's, and cannot be marked without finding their work."""
        return self.on_paper or self.first.damaged


def is_open(mark: Mark) -> bool:
    """Whether a marker has yet to see it: it is pending, or is an empty box that may be filled on paper."""
    return not mark.decision and (mark.score is None or not mark.answer.strip())


def grouped(store: Store, marks: Iterable[Mark]) -> list[Group]:
    alike: dict[str, list[Mark]] = {}
    for mark in marks:
        alike.setdefault(mark.basis, []).append(mark)
    return [Group(tuple(same), store.answer(same[0].variant, same[0].field)) for same in alike.values()]


def paper_marks(store: Store, sheet: int) -> dict[str, Mark]:
    """Like `marks_of`, but a sheet with nothing handed in has every field, waiting for a mark."""
    if marks := marks_of(store, sheet):
        return marks
    script, questions = script_of(store, sheet), store.questions()
    judges = [
        Judge(questions[number - 1], {id: store.variant(id)})
        for number, id in zip(script.sheet.numbers, script.sheet.variant_ids, strict=True)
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

    A shared mark also replaces the one that identical answers share, and settles those that arrive later.
    """
    with store.writing():
        step = store.hand_marks.next_step()
        decision = Decision(score, note.strip(), who, now(), tuple(sorted(set(points))), shared, step)
        given = {(mark.sheet, mark.field): mark for mark in marks}
        if shared:
            for mark in {mark.basis: mark for mark in marks}.values():
                given = {(other.sheet, other.field): other for other in _sharing(store, mark)} | given
                store.marks.outdate_alike(mark)
        for mark in given.values():
            _give(store, mark, decision)


def _sharing(store: Store, mark: Mark) -> Iterator[Mark]:
    """The identical answers that were given a shared mark. Nothing is marked again to find them."""
    for other in store.marks.alike(mark.basis):
        basis, decision = store.hand_marks.decisions(other.sheet).get(other.field, ("", None))
        if decision and decision.shared and basis == mark.basis:
            yield other


def _give(store: Store, mark: Mark, decision: Decision) -> None:
    if not 0 <= decision.score <= mark.available:
        raise UserError(f"{mark.field}: give a mark from 0 to {mark.available:g}, not {decision.score:g}.")
    sheet = store.sheet(mark.sheet)
    _outdate(store, mark)
    store.hand_marks.add(mark, decision)
    was = "pending" if mark.score is None else marks_text(mark.score)
    if mark.decision:
        was += f", by {mark.decision.who}"
    change = f"marked {marks_text(decision.score)} of {marks_text(mark.available)} by hand (was {was})"
    store.log(decision.who, sheet.student.id, f"{mark.field}: {change}. {decision.note}".strip())


def _outdate(store: Store, mark: Mark) -> None:
    """Call this before the change. A sheet's first shows that it came on paper, so all of it is marked."""
    has_marks = store.hand_marks.any_on(mark.sheet) or store.hand_ins.work(mark.sheet)
    store.marks.outdate([mark.sheet], [mark.number] if has_marks else store.sheet(mark.sheet).numbers)


def override(
    store: Store, sheet: int, field: str, score: float, who: str, note: str, identical: bool = False
) -> None:
    """Set one student's mark, or that of all `identical` answers. The comment on a shared mark is kept."""
    mark = paper_marks(store, sheet)[field]
    if mark.decision and mark.decision.shared and mark.decision.note not in note:
        note = f"{mark.decision.note} {note}"
    decide(store, [mark], score, who, note, shared=identical)


def sharing_with(store: Store, mark: Mark) -> list[Mark]:
    """The other students' answers that have this one's shared mark."""
    alike = marks_alike(store, mark.basis)
    return [
        other for other in alike if other.sheet != mark.sheet and other.decision and other.decision.shared
    ]


def zero_the_rest(store: Store, sheet: int, who: str) -> int:
    """Finish a paper by giving 0 to every box that has no mark entered. Returns how many there were."""
    rest = [mark for mark in marks_of(store, sheet).values() if mark.score is None and mark.is_on_paper]
    decide(store, [mark for mark in rest if mark.retyped is None], 0, who, shared=False)
    return sum(mark.retyped is None for mark in rest)


def undo(store: Store, sheet: int, field: str, who: str, identical: bool = False) -> None:
    """Take back the latest mark given by hand, so that the one before it, or the machine's, stands."""
    with store.writing():
        mark = paper_marks(store, sheet)[field]
        if not (decision := mark.decision or store.hand_marks.decisions(sheet).get(field, ("", None))[1]):
            raise UserError(f"{field} has no mark given by hand to take back.")
        if mark.decision and decision.shared and not identical:
            _leave_group(store, mark, decision)
        acts = [each for each in store.hand_marks.of_step(decision.step) if each.field == field]
        is_whole = identical and decision.shared
        take_back(store, [each for each in acts if is_whole or each.sheet == sheet], who)


def _leave_group(store: Store, mark: Mark, decision: Decision) -> None:
    """Otherwise a classmate's identical answer would hand the same mark straight back."""
    holders = {act.sheet for act in store.hand_marks.of_step(decision.step)}
    for other in marks_alike(store, mark.basis):
        if other.decision == decision and other.sheet not in holders:
            store.hand_marks.add(other, decision)
    store.hand_marks.stop_sharing(decision.step, mark.basis)


def take_back(store: Store, acts: Sequence[MarkerAct], who: str) -> None:
    """Each answer goes back to what it had before."""
    with store.writing():
        # An answer that arrived later loses a shared mark along with the first.
        for basis in {act.basis for act in acts}:
            for mark in store.marks.alike(basis)[:1]:
                store.marks.outdate_alike(mark)
        for act in acts:
            store.hand_marks.take_back(act)
        for act in acts:
            sheet = store.sheet(act.sheet)
            store.marks.outdate([sheet.id], sheet.numbers)
            _rejoin_group(store, act)
            what = "the mark given by hand" if act.decision else f"the retyping as '{act.typed}'"
            store.log(who, sheet.student.id, f"{act.field}: {what} was taken back.")


def _rejoin_group(store: Store, act: MarkerAct) -> None:
    """The shared mark that comes back may have been corrected while this answer had one of its own."""
    basis, restored = store.hand_marks.decisions(act.sheet).get(act.field, ("", None))
    if restored and restored.shared and (latest := store.hand_marks.shared(basis)):
        mark = paper_marks(store, act.sheet)[act.field]
        if latest.step > restored.step and mark.basis == basis:
            _outdate(store, mark)
            store.hand_marks.add(mark, latest)


@in_its_language
def retype(store: Store, marks: Sequence[Mark], text: str, who: str) -> None:
    """Say what these answers meant. They, and what follows from them, are marked again by machine."""
    with store.writing():
        step = store.hand_marks.next_step()
        for mark in marks:
            answer = store.answer(mark.variant, mark.field)
            if mark.box and _is_reading(store, mark):
                confirming.confirm(store, {mark.box: text}, who)
                continue
            if not answer.by_hand and (problem := read(answer.key, text).problem):
                raise UserError(f"{mark.field}: '{text}' cannot be read either. {problem}")
            _outdate(store, mark)
            store.hand_marks.retype(mark, text, who, step)
            student = store.sheet(mark.sheet).student.id
            change = f"'{mark.typed}' retyped" if mark.typed.strip() else "typed in from paper"
            store.log(who, student, f"{mark.field}: {change} as '{text}'.")


def _is_reading(store: Store, mark: Mark) -> bool:
    """Whether the answer is ink that nobody has read, so that typing it says what is written."""
    typed = work_of(store, mark.sheet).answers.get(mark.field, "")
    return mark.retyped is None and not (typed.strip() or store.scans.box(mark.box or 0).is_settled)


def undo_retype(store: Store, marks: Sequence[Mark], who: str) -> None:
    """Take back the latest retyping of these answers, with any marks given to the retyped text."""
    with store.writing():
        for mark in marks:
            history = store.hand_marks.history(mark.sheet, mark.field)
            if places := [place for place, each in enumerate(history) if each.original == mark.typed]:
                take_back(store, history[places[-1] :], who)
            elif mark.box and (said := store.scans.box(mark.box).confirmation):
                confirming.take_back(store, said.step, who, only=mark.box)
            else:
                raise UserError(f"{mark.field} has not been retyped.")


@in_its_language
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
        if accepted:
            store.hand_marks.accept(variant, box.answer, value)
        elif not store.hand_marks.stop_accepting(variant, box.answer, value):
            raise UserError(f"{field}: '{value}' is not among the further answers for this variant.")
        sheets = [sheet for sheet in store.all_sheets() if variant in sheet.variants]
        store.marks.outdate([sheet.id for sheet in sheets], [box.number])
        for sheet in sheets:
            state = "also" if accepted else "no longer"
            store.log(who, sheet.student.id, f"{field}: '{value}' is {state} accepted for this variant.")
    return len(sheets)


@speaking(ENGLISH)
def drop(store: Store, what: int | str, who: str, dropped: bool = True, note: str = "") -> None:
    """Leave a question, a part or a field out of every score and of the maximum, or put it back."""
    boxes = store.boxes_named(str(what))
    (name,) = names_of(store, {box.field for box in boxes})
    if store.exam.varies:
        # Its number in the sheet file may not be the one on the copy that the instructor is holding.
        name += f" ({store.titles()[boxes[0].number]})"
    with store.writing():
        for box in boxes:
            store.set_dropped(box, dropped)
        if not all(map(store.maximum, store.sheets())):
            raise UserError(f"{name} is the only one left, so it cannot be dropped.")
        store.log(who, None, f"{name} {'dropped' if dropped else 'restored'}. {note}".strip())


def names_of(store: Store, fields: set[str], sheet: IssuedSheet | None = None) -> list[str]:
    """These fields in the fewest words, naming a question or a part where all of it is among them.

    Given a sheet, only those that it has, and by the numbers that it prints.
    """
    boxes = (store.boxes_of(sheet) if sheet else store.boxes).values()
    others = [box for box in boxes if box.field not in fields]
    labels = {field: label for label, field in store.labels(sheet).items()} if sheet and fields else {}

    def name(box: Box) -> str:
        number = sheet.numbers.index(box.number) + 1 if sheet else box.number
        letters = {other.letter for other in others if other.number == box.number}
        if not letters:
            return gettext("Question {number}", number=number)
        if box.letter not in letters:
            return gettext("Part {number}({letter})", number=number, letter=box.letter)
        return gettext("Answer {box}", box=labels.get(box.field, box.field))

    return list(dict.fromkeys(name(box) for box in boxes if box.field in fields))
