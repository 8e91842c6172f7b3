"""Marking private/answers.csv tries an assignment out. Its grades last only until real work comes."""

from pathlib import Path

from problemgen.course.handin.submissions import apply_rules
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError


def is_model(store: Store, origin: str) -> bool:
    return Path(origin) == (store.private / "answers.csv").resolve()


def has_real_work(store: Store) -> bool:
    if store.hand_ins.is_rehearsal():
        return False
    return store.hand_ins.has_work() or any(store.hand_marks.any_on(sheet.id) for sheet in store.all_sheets())


def refuse_rehearsal(store: Store, verb: str) -> None:
    """`verb` is what cannot be done to the grades, such as `exported`."""
    if store.hand_ins.is_rehearsal():
        raise UserError(
            f"These grades are a rehearsal with the model answers, so they cannot be {verb}. "
            "Mark the students' own work first."
        )


def end_rehearsal(store: Store) -> bool:
    """Takes back the model answers, with the marks and feedback given to them. Whether there were any."""
    with store.writing():
        if not (models := store.hand_ins.rehearsed()):
            return False
        for model in models:
            store.hand_ins.choose(model.id, "withdrawn")
        for sheet in map(store.sheet, {model.sheet for model in models}):
            apply_rules(store, sheet.id)
            store.hand_marks.forget(sheet.id)
            store.marks.outdate([sheet.id], sheet.numbers)
            (store.private / "feedback" / f"{sheet.stem}.pdf").unlink(missing_ok=True)
        store.log("problemgen", None, "The rehearsal with the model answers ended.")
    return True
