"""Solving the stored givens again from corrected question files: first a preview, then the change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.bundled import BANKS
from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.grading.marks import marks_of, refresh, refresh_on_all_cores
from problemgen.course.issue import handouts
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Mark, SetQuestion
from problemgen.course.store.database import dump
from problemgen.course.wording import wording_of
from problemgen.errors import UserError
from problemgen.questions.files.question import Question, parse_question
from problemgen.questions.files.yaml_file import read_source
from problemgen.questions.sheet import Item
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Variant
from problemgen.render.documents import Layout


@dataclass(frozen=True, slots=True)
class Correction:
    # With its new source and path, and still its old revision.
    question: SetQuestion
    pool: dict[int, Variant]
    # How many variants have a different key in each field.
    keys: dict[str, int]
    # Whether what the students were asked is different.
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
            "pending" if m.score is None else f"{m.score:g}" for m in (self.before, self.after)
        )
        key = f" The key was {self.old_key} and is {self.new_key}." if self.old_key != self.new_key else ""
        return f"{self.after.field}: '{self.after.answer}' goes from {scores}.{key} {self.after.reason}"


@dataclass(frozen=True, slots=True)
class Regrade:
    corrections: tuple[Correction, ...]
    changes: tuple[Change, ...]
    notes: tuple[str, ...]


def preview(store: Store, sources: Sequence[str] = ()) -> Regrade:
    """Changes nothing. With no sources, each question is read from where it was last found."""
    found, notes = _given(store, sources) if sources else _where_they_were(store)
    corrections = []
    for stored in store.questions():
        if (question := found.get(stored.number)) and question.source != stored.source:
            corrections.append(_correct(store, stored, question))
            if _worth(parse_question(stored.source, stored.id, stored.path), stored) != _worth(
                question, stored
            ):
                notes.append(f"Question {stored.number} keeps the marks that were printed on the sheets.")
    return Regrade(tuple(corrections), _changes(store, corrections), tuple(notes))


def apply(store: Store, regrade: Regrade, who: str) -> None:
    """Change the store. `rewrite_files` then brings the folder into line."""
    # Work may have come in while the preview was being read, and the log has to cover it.
    changes = _changes(store, regrade.corrections)
    with store.writing():
        sheets = [sheet.id for sheet in store.all_sheets()]
        for correction in regrade.corrections:
            question = correction.question
            updated = store.run(
                "UPDATE questions SET source = ?, path = ?, revision = revision + 1 "
                "WHERE number = ? AND revision = ?",
                *(question.source, question.path, question.number, question.revision),
            )
            variants = store.value("SELECT count(*) FROM variants WHERE number = ?", question.number)
            if not updated.rowcount or variants != len(correction.pool):
                raise UserError("The assignment has changed since the preview. Run `regrade` again.")
            store.run_many(
                "UPDATE variants SET corrected = ? WHERE id = ?",
                [(dump(variant), id) for id, variant in correction.pool.items()],
            )
            store.outdate(sheets, [question.number])
            store.log(who, None, f"Question {question.number} regraded from {question.path}.")
        for change in changes:
            store.log(who, change.sheet.student.id, f"Regraded {change}")


def rewrite_files(store: Store, layout: Layout) -> list[str]:
    """The grades, model answers and solutions. Returns warnings."""
    refresh_on_all_cores(store)
    write_grades(store)
    handouts.write_answers(store)
    files = [(sheet, handouts.solutions_file(store, sheet)) for sheet in store.all_sheets()]
    return handouts.write_own(files, layout)


def _given(store: Store, sources: Sequence[str]) -> tuple[dict[int, Question], list[str]]:
    given = [item.question for item in load_sheet(sources).items]
    found = {}
    for stored in store.questions():
        # A corrected copy is often kept outside its bank, which changes the first half of its id.
        name = stored.id.rpartition("/")[2]
        rivals = [other for other in store.questions() if other.id.rpartition("/")[2] == name]
        same = [question for question in given if question.id == stored.id]
        alike = [question for question in given if question.stream == name and len(rivals) == 1]
        if len(same or alike) == 1:
            found[stored.number] = (same or alike)[0]
    if not found:
        ids = ", ".join(stored.id for stored in store.questions())
        raise UserError(f"None of those questions is in the assignment. Name the file after one of: {ids}.")
    return found, []


def _where_they_were(store: Store) -> tuple[dict[int, Question], list[str]]:
    found, notes = {}, []
    for stored in store.questions():
        places = (Path(stored.path), BANKS / f"{stored.id}.yaml")
        if path := next((place for place in places if place.is_file()), None):
            found[stored.number] = parse_question(read_source(path), stored.id, str(path))
        else:
            notes.append(f"Question {stored.number} is no longer at {stored.path}, so it stays as it is.")
    if not found:
        raise UserError(
            f"The question files have moved from {Path(store.questions()[0].path).parent}. "
            f"Say where they are: problemgen regrade {store.folder} SOURCE"
        )
    return found, notes


def _worth(question: Question, stored: SetQuestion) -> dict[str, float]:
    return {name: marks for name, marks in Item.whole(question).marks.items() if name in stored.marks}


def _correct(store: Store, stored: SetQuestion, question: Question) -> Correction:
    from problemgen.questions.solve.solving import solve

    boxes = [box for box in store.boxes.values() if box.number == stored.number]
    letters = {slot.name: slot.letter for slot in question.slots}
    for box in boxes:
        if letters.get(box.answer) != box.letter:
            raise UserError(
                f"{question.path}: the sheets have the answer `{box.answer}` in part ({box.letter}), and "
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
    return Correction(
        replace(stored, source=question.source, path=str(Path(question.path).resolve())),
        pool,
        {field: count for field, count in keys.items() if count},
        any(wording_of(old[id]) != wording_of(pool[id]) for id in pool),
    )


def _model(variant: Variant, name: str) -> str:
    return next(answer.model for answer in variant.answers if answer.name == name)


def _changes(store: Store, corrections: Sequence[Correction]) -> tuple[Change, ...]:
    refresh(store)
    judges = [Judge(correction.question, correction.pool) for correction in corrections]
    changes = []
    for sheet in store.all_sheets() if judges else ():
        before, script = marks_of(store, sheet.id), script_of(store, sheet.id)
        for judge in judges if before else ():
            for after in judge.marks(store, script) if sheet.variants[judge.number - 1] in judge.pool else ():
                if after.score != before[after.field].score:
                    name = store.boxes[after.field].answer
                    keys = (
                        _model(v, name) for v in (store.variant(after.variant), judge.pool[after.variant])
                    )
                    changes.append(Change(sheet, before[after.field], after, *keys))
    return tuple(changes)
