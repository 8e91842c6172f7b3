"""Solving the stored givens again from corrected question files: first a preview, then the change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.grading.marks import marks_of, refresh, refresh_on_all_cores
from problemgen.course.issue import handouts
from problemgen.course.regrade_sources import corrected_questions, lost_box
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import IssuedSheet, Mark, SetQuestion
from problemgen.errors import UserError
from problemgen.questions.files.question import Question, parse_question
from problemgen.questions.sheet import Item
from problemgen.questions.variant import Variant, wording_of
from problemgen.render.documents import Layout
from problemgen.support.counts import marks_text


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
    found, notes = corrected_questions(store, sources)
    corrections = []
    for stored in store.questions():
        if question := found.get(stored.number):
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


def _recipe(question: Question) -> tuple[object, ...]:
    """What its tables of data are drawn from."""
    data = question.spec.data
    return data, [file for file in question.companions if data and file.name == data.source]


def _worth(question: Question, stored: SetQuestion) -> dict[str, float]:
    return {name: marks for name, marks in Item.whole(question).marks.items() if name in stored.marks}


def _correct(store: Store, stored: SetQuestion, question: Question) -> Correction:
    from problemgen.questions.solve.solving import solve

    boxes = [box for box in store.boxes.values() if box.number == stored.number]
    if lost := lost_box(store, stored, question):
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
