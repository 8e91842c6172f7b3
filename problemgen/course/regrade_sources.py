"""Finding the corrected files of an assignment's questions."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from problemgen.bundled import BANKS, is_bundled
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box, SetQuestion
from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.files.cut_wording import refuse_cut_wording
from problemgen.questions.files.question import Question, question_from
from problemgen.questions.files.yaml_file import parse_document, read_source
from problemgen.questions.sources import load_sheet
from problemgen.support.translation import ENGLISH


def corrected_questions(store: Store, sources: Sequence[str]) -> tuple[dict[int, Question], list[str]]:
    """Those that differ from the stored ones, by number, and notes. With no sources, each is where it was."""
    found, notes = _given(store, sources) if sources else _where_they_were(store)
    corrected = {}
    for stored in store.questions():
        if stored.number in found:
            question = _with_usable_rows(found[stored.number], stored, notes)
            if _differs(question, stored):
                corrected[stored.number] = question
    return corrected, notes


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
    if lost_box(store, stored, _read(today, stored)):
        return f"{note} Its answer boxes are different now, so it cannot be used for these sheets."
    return f"{note} To try that: problemgen regrade {store.folder} {stored.id}"


def lost_box(store: Store, stored: SetQuestion, question: Question) -> Box | None:
    """The first box on the sheets that this version of the question lacks, or has in another part."""
    letters = {slot.name: slot.letter for slot in question.slots}
    boxes = (box for box in store.boxes.values() if box.number == stored.number)
    return next((box for box in boxes if letters.get(box.answer) != box.letter), None)
