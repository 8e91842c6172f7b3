"""Solving the stored givens again from corrected question files: first a preview, then the change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.bundled import BANKS, is_bundled
from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.grading.marks import marks_of, refresh, refresh_on_all_cores
from problemgen.course.issue import handouts
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import Box, IssuedSheet, Mark, SetQuestion
from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.files.cut_wording import refuse_cut_wording
from problemgen.questions.files.question import Question, parse_question, question_from
from problemgen.questions.files.yaml_file import parse_document, read_source
from problemgen.questions.sheet import Item
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Variant, wording_of
from problemgen.render.documents import Layout
from problemgen.support.counts import marks_text
from problemgen.support.translation import ENGLISH


@dataclass(frozen=True, slots=True)
class Correction:
    # With its new source and path, and still its old revision.
    question: SetQuestion
    pool: dict[int, Variant]
    # How many variants have a different key in each field.
    keys: dict[str, int]
    # Whether what the students were asked is different, in its words or its figures.
    reworded: bool


@dataclass(frozen=True, slots=True)
class Change:
    sheet: IssuedSheet
    before: Mark
    after: Mark
    old_key: str
    new_key: str

    def __str__(self) -> str:
        scores = " to ".join(
            "pending" if m.score is None else marks_text(m.score) for m in (self.before, self.after)
        )
        key = f" The key was {self.old_key} and is {self.new_key}." if self.old_key != self.new_key else ""
        return f"{self.after.field}: '{self.after.answer}' goes from {scores}.{key} {self.after.reason}"


@dataclass(frozen=True, slots=True)
class Regrade:
    corrections: tuple[Correction, ...]
    changes: tuple[Change, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Regraded:
    warnings: tuple[str, ...]
    # Feedback was produced before these corrections, so it has to be made again.
    feedback_outdated: bool


@in_its_language
def preview(store: Store, sources: Sequence[str] = ()) -> Regrade:
    """What a regrade would change. By default, the user's own questions are read from where they were."""
    found, notes = _given(store, sources) if sources else _where_they_were(store)
    corrections = []
    for stored in store.questions():
        question = found.get(stored.number)
        question = question and _with_usable_rows(question, stored, notes)
        if question and _differs(question, stored):
            corrections.append(_correct(store, stored, question))
            before = parse_question(stored.source, stored.id, stored.path, stored.companions)
            if question.spec.data and _recipe(before) != _recipe(question):
                notes.append(
                    f"Question {stored.number} keeps the rows that were issued. "
                    "The change to its data reaches only late joiners and resits."
                )
            if _worth(before, stored) != _worth(question, stored):
                notes.append(f"Question {stored.number} keeps the marks that were printed on the sheets.")
    return Regrade(tuple(corrections), _changes(store, corrections), tuple(notes))


@in_its_language
def carry_out(store: Store, regrade: Regrade, layout: Layout, who: str) -> Regraded:
    """Apply a previewed regrade and rewrite the folder's files."""
    apply(store, regrade, who)
    # Even with nothing to correct now, an earlier regrade may have stopped before its files were written.
    regraded = any(question.revision for question in store.questions())
    warnings = rewrite_files(store, layout) if regraded else []
    had_feedback = any(sheet.feedback_at for sheet in store.all_sheets())
    return Regraded(tuple(warnings), had_feedback and bool(regrade.corrections))


@in_its_language
def apply(store: Store, regrade: Regrade, who: str) -> None:
    """Change the store. `rewrite_files` then brings the folder into line."""
    # Work may have come in while the preview was being read, and the log has to cover it.
    changes = _changes(store, regrade.corrections)
    with store.writing():
        sheets = [sheet.id for sheet in store.all_sheets()]
        for correction in regrade.corrections:
            question = correction.question
            revised = store.questions()[question.number - 1].revision != question.revision
            if revised or store.variant_ids(question.number) != list(correction.pool):
                raise UserError("The assignment has changed since the preview. Run `regrade` again.")
            store.correct(question, correction.pool)
            store.marks.outdate(sheets, [question.number])
            store.log(who, None, f"Question {question.number} regraded from {question.path}.")
        for change in changes:
            store.log(who, change.sheet.student.id, f"Regraded {change}")


def rewrite_files(store: Store, layout: Layout) -> list[str]:
    """Write the grades, model answers and solutions again, and return any warnings."""
    refresh_on_all_cores(store)
    write_grades(store)
    handouts.write_answers(store)
    files = [(sheet, handouts.solutions_file(store, sheet)) for sheet in store.all_sheets()]
    return handouts.write_own(files, layout)


def _given(store: Store, sources: Sequence[str]) -> tuple[dict[int, Question], list[str]]:
    given = [
        item.question for item in load_sheet(sources, kept=_kept_files(store), language=ENGLISH.code).items
    ]
    found = {}
    for stored in store.questions():
        # A corrected copy is often kept outside its bank, which changes the first half of its id.
        rivals = [other for other in store.questions() if other.name == stored.name]
        same = [question for question in given if question.id == stored.id]
        alike = [question for question in given if question.stream == stored.name and len(rivals) == 1]
        if len(same or alike) == 1:
            found[stored.number] = (same or alike)[0]
    if not found:
        ids = ", ".join(stored.id for stored in store.questions())
        raise UserError(f"None of those questions is in the assignment. Name the file after one of: {ids}.")
    return found, []


def _kept_files(store: Store) -> dict[str, tuple[Companion, ...]]:
    return {stored.name: stored.companions for stored in store.questions()}


def _where_they_were(store: Store) -> tuple[dict[int, Question], list[str]]:
    found, notes, moved = {}, [], []
    for stored in store.questions():
        path, today = Path(stored.path), BANKS / f"{stored.id}.yaml"
        # An upgrade may rewrite or remove a bundled question, which must not change an assignment.
        if is_bundled(path):
            if today.is_file() and _differs(_read(today, stored), stored):
                notes.append(_rewritten_note(store, stored, today))
        elif path.is_file():
            found[stored.number] = _read(path, stored)
            if found[stored.number].source != stored.source:
                refuse_cut_wording(found[stored.number].document)
        else:
            moved.append(stored)
            notes.append(f"Question {stored.number} is no longer at {stored.path}, so it stays as it is.")
    if len(moved) == len(store.questions()):
        raise UserError(
            f"The question files have moved from {Path(moved[0].path).parent}. "
            f"Say where they are: problemgen regrade {store.folder} SOURCE"
        )
    return found, notes


def _read(path: Path, stored: SetQuestion) -> Question:
    source = read_source(path)
    return question_from(parse_document(source, str(path)), source, stored.id, stored.companions)


def _recipe(question: Question) -> tuple[object, ...]:
    """What its tables of data are drawn from."""
    data = question.spec.data
    return data, [file for file in question.companions if data and file.name == data.source]


def _with_usable_rows(question: Question, stored: SetQuestion, notes: list[str]) -> Question:
    """Issued rows are stored, so a CSV file that has since been spoilt must not stop a correction."""
    data = question.spec.data
    kept = {file.name: file for file in stored.companions if data and file.name == data.source}
    if not kept or set(kept.values()) <= set(question.companions):
        return question
    from problemgen.questions.files.audit import static_faults

    as_stored = replace(question, companions=tuple(kept.get(file.name, file) for file in question.companions))
    faults = static_faults(question)
    if not faults or static_faults(as_stored):
        return question
    notes.append(f"Question {stored.number} keeps its stored copy of {min(kept)}. {faults[0]}")
    return as_stored


def _differs(question: Question, stored: SetQuestion) -> bool:
    return (question.source, question.companions) != (stored.source, stored.companions)


def _rewritten_note(store: Store, stored: SetQuestion, today: Path) -> str:
    note = f"Question {stored.number} stays as it was issued, though the bundled one has changed."
    if _lost_box(store, stored, _read(today, stored)):
        return f"{note} Its answer boxes are different now, so it cannot be used for these sheets."
    return f"{note} To try that: problemgen regrade {store.folder} {stored.id}"


def _lost_box(store: Store, stored: SetQuestion, question: Question) -> Box | None:
    """The first box on the sheets that this version of the question lacks, or has in another part."""
    letters = {slot.name: slot.letter for slot in question.slots}
    boxes = (box for box in store.boxes.values() if box.number == stored.number)
    return next((box for box in boxes if letters.get(box.answer) != box.letter), None)


def _worth(question: Question, stored: SetQuestion) -> dict[str, float]:
    return {name: marks for name, marks in Item.whole(question).marks.items() if name in stored.marks}


def _correct(store: Store, stored: SetQuestion, question: Question) -> Correction:
    from problemgen.questions.solve.solving import solve

    boxes = [box for box in store.boxes.values() if box.number == stored.number]
    if lost := _lost_box(store, stored, question):
        raise UserError(
            f"{question.path}: the sheets have the answer `{lost.answer}` in part ({lost.letter}), and "
            "this file does not. Keep the parts and names as issued, or use `problemgen drop`."
        )
    item, old = Item(question, stored.marks), store.pool(stored.number)
    pool = {
        id: replace(item.restrict(solve(question, variant.givens)), question=stored.id)
        for id, variant in old.items()
    }
    keys = {
        box.field: sum(_model(old[id], box.answer) != _model(pool[id], box.answer) for id in pool)
        for box in boxes
    }
    path = str(Path(question.path).resolve())
    return Correction(
        replace(stored, source=question.source, path=path, companions=question.companions),
        pool,
        {field: count for field, count in keys.items() if count},
        any(_asked(old[id]) != _asked(pool[id]) for id in pool),
    )


def _asked(variant: Variant) -> tuple[object, ...]:
    return wording_of(variant), variant.figures, [part.figures for part in variant.parts]


def _model(variant: Variant, name: str) -> str:
    return next(answer.model for answer in variant.answers if answer.name == name)


def _changes(store: Store, corrections: Sequence[Correction]) -> tuple[Change, ...]:
    if not corrections:
        return ()
    refresh(store)
    judges = [Judge(correction.question, correction.pool) for correction in corrections]
    return tuple(change for sheet in store.all_sheets() for change in _changes_to(store, sheet, judges))


def _changes_to(store: Store, sheet: IssuedSheet, judges: Sequence[Judge]) -> Iterator[Change]:
    before, script = marks_of(store, sheet.id), script_of(store, sheet.id)
    for judge in judges:
        id = sheet.variants[judge.number - 1]
        if not before or id not in judge.pool:
            continue
        for after in judge.marks(store, script):
            if after.score != before[after.field].score:
                name = store.boxes[after.field].answer
                old_key, new_key = _model(store.variant(id), name), _model(judge.pool[id], name)
                yield Change(sheet, before[after.field], after, old_key, new_key)
