"""Reading marks. A change only notes which questions it touches; they are marked when next read."""

import threading
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from weakref import WeakKeyDictionary

from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Mark
from problemgen.course.store.database import dump, load
from problemgen.support.cores import all_cores, as_done
from problemgen.support.progress import Progress, quietly

# Small enough that a student's save never waits long behind a class being marked.
_QUESTIONS_PER_COMMIT = 200
# Below this many students' questions, starting processes costs more than it saves.
_SMALL_JOB = 1_000

# A row of the table `stale`: its id, the sheet and the question's number.
_Stale = tuple[int, int, int]

_AWAITED = "coalesce(json_extract(body, '$.awaited'), 0)"

_marking = threading.Lock()
# A judge remembers what it has worked out, so each lives as long as its store and revision.
_judges: WeakKeyDictionary[Store, dict[int, tuple[int, Judge]]] = WeakKeyDictionary()


def refresh(store: Store, sheet: int | None = None, number: int | None = None) -> None:
    """Bring the marks up to date: all of them, one sheet's or one question's."""
    stale = store.rows(
        "SELECT id, sheet, number FROM stale WHERE sheet BETWEEN coalesce(?, 0) AND coalesce(?, 1e18) "
        "AND number = coalesce(?, number) ORDER BY sheet",
        *(sheet, sheet, number),
    )
    for start in range(0, len(stale), _QUESTIONS_PER_COMMIT):
        with _marking, store.reading():
            done = list(_marked(store, stale[start : start + _QUESTIONS_PER_COMMIT]))
        with store.writing():
            for row, marks in done:
                # If the row has gone, something changed meanwhile and these marks are already old.
                if store.run("DELETE FROM stale WHERE id = ?", row[0]).rowcount:
                    _replace(store, row[1], row[2], marks)


def refresh_on_all_cores(store: Store, progress: Progress = quietly) -> None:
    """For a whole class. Each worker opens the store and marks one question, so that its caches stay warm."""
    counts = dict(store.rows("SELECT number, count(*) FROM stale GROUP BY number"))
    progress("Marking", 0)
    if len(counts) > 1 and sum(counts.values()) >= _SMALL_JOB:
        with all_cores() as workers:
            finished = as_done(workers, partial(_refresh_question, store.folder.resolve()), counts)
            for count, _ in enumerate(finished, 1):
                progress("Marking", count / len(counts))
    refresh(store)


def _refresh_question(folder: Path, number: int) -> None:
    with Store.open(folder) as store:
        refresh(store, number=number)


def _marked(store: Store, stale: list[_Stale]) -> Iterator[tuple[_Stale, list[Mark]]]:
    questions, judges = store.questions(), _judges.setdefault(store, {})
    for sheet, rows in groupby(stale, key=lambda row: row[1]):
        script = script_of(store, sheet)
        stored = store.rows("SELECT number, body FROM marks WHERE sheet = ?", sheet)
        for row in rows:
            question = questions[row[2] - 1]
            variant = script.sheet.variants[question.number - 1]
            revision, judge = judges.get(question.number, (None, None))
            if not judge or revision != question.revision or variant not in judge.pool:
                judge = Judge(question, store.pool(question.number))
                judges[question.number] = question.revision, judge
            earlier = [load(Mark, body) for number, body in stored if number == question.number]
            yield row, judge.marks(store, script, earlier) if script.handed_in else []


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
        f"WHERE score IS NULL AND NOT dropped AND NOT {_AWAITED} AND (? IS NULL OR field = ?)",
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


def pending_counts(store: Store, awaited: bool = False) -> dict[str, int]:
    """How many answers wait for a person in each field, in printed order; or, if `awaited`, for a file."""
    refresh(store)
    counts = dict(
        store.rows(
            "SELECT field, count(*) FROM marks JOIN questions USING (number) "
            f"WHERE score IS NULL AND NOT dropped AND {_AWAITED} = ? GROUP BY field",
            awaited,
        )
    )
    return {field: counts[field] for field in store.boxes if field in counts}
