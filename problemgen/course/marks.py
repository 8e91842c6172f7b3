"""Reading marks. A change only notes which questions it touches; they are marked when next read."""

import threading
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from problemgen.course.database import dump, load
from problemgen.course.judging import Judge, script_of
from problemgen.course.progress import Progress, quietly
from problemgen.course.records import Mark, SetQuestion
from problemgen.course.store import Store

# Small enough that a student's save never waits long behind a class being marked.
_SHEETS_PER_COMMIT = 20

_marking = threading.Lock()
# A judge remembers what it has worked out, so each lives as long as its store and revision.
_judges: WeakKeyDictionary[Store, dict[int, tuple[int, Judge]]] = WeakKeyDictionary()


def refresh(store: Store, sheet: int | None = None, progress: Progress = quietly) -> None:
    """Bring the marks up to date, for everyone or for one sheet."""
    which = "SELECT DISTINCT sheet FROM stale WHERE ? IS NULL OR sheet = ?"
    sheets = [id for (id,) in store.rows(which, sheet, sheet)]
    for start in range(0, len(sheets), _SHEETS_PER_COMMIT):
        with _marking, store.reading():
            questions = store.questions()
            done = [
                marked
                for id in sheets[start : start + _SHEETS_PER_COMMIT]
                for marked in _mark_stale(store, id, questions)
            ]
        with store.writing():
            for stale, id, number, marks in done:
                # If the row has gone, something changed meanwhile and these marks are already old.
                if store.run("DELETE FROM stale WHERE id = ?", stale).rowcount:
                    _replace(store, id, number, marks)
        progress("Marking", min(1, (start + _SHEETS_PER_COMMIT) / len(sheets)))


def _mark_stale(
    store: Store, sheet: int, questions: list[SetQuestion]
) -> Iterator[tuple[int, int, int, list[Mark]]]:
    script = script_of(store, sheet)
    judges = _judges.setdefault(store, {})
    for stale, number in store.rows("SELECT id, number FROM stale WHERE sheet = ?", sheet):
        question = questions[number - 1]
        revision, judge = judges.get(number, (None, None))
        if not judge or revision != question.revision or script.sheet.variants[number - 1] not in judge.pool:
            judge = Judge(question, store.pool(number))
            judges[number] = question.revision, judge
        yield stale, sheet, number, judge.marks(store, script) if script.handed_in else []


def _replace(store: Store, sheet: int, number: int, marks: list[Mark]) -> None:
    if not marks:
        store.run("DELETE FROM marks WHERE sheet = ? AND number = ?", sheet, number)
    store.run_many(
        "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(sheet, mark.field, number, mark.available, mark.score, mark.basis, dump(mark)) for mark in marks],
    )


def marks_of(store: Store, sheet: int) -> dict[str, Mark]:
    """By field, in printed order, dropped questions included. Empty if nothing was handed in."""
    refresh(store, sheet)
    bodies = dict(store.rows("SELECT field, body FROM marks WHERE sheet = ?", sheet))
    return {field: load(Mark, bodies[field]) for field in store.boxes if field in bodies}


def pending_marks(store: Store, field: str | None = None) -> list[Mark]:
    """Those that wait for a person, in printed order, without dropped questions."""
    refresh(store)
    rows = store.rows(
        "SELECT body FROM marks JOIN questions USING (number) "
        "WHERE score IS NULL AND NOT dropped AND (? IS NULL OR field = ?)",
        field,
        field,
    )
    places = {name: place for place, name in enumerate(store.boxes)}
    marks = [load(Mark, body) for (body,) in rows]
    return sorted(marks, key=lambda mark: (places[mark.field], mark.variant, mark.sheet))


def marks_alike(store: Store, basis: str) -> list[Mark]:
    """Every identical answer to one variant, pending or not."""
    refresh(store)
    return [load(Mark, body) for (body,) in store.rows("SELECT body FROM marks WHERE basis = ?", basis)]


def pending_counts(store: Store) -> dict[str, int]:
    """How many answers wait in each field that has any, in printed order."""
    refresh(store)
    counts = dict(
        store.rows(
            "SELECT field, count(*) FROM marks JOIN questions USING (number) "
            "WHERE score IS NULL AND NOT dropped GROUP BY field"
        )
    )
    return {field: counts[field] for field in store.boxes if field in counts}
