"""Reading marks. A change only notes which questions it touches; they are marked when next read."""

import threading
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from weakref import WeakKeyDictionary

from problemgen.course.grading.judging import Judge, script_of
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import Mark, SetQuestion
from problemgen.course.store.stored_marks import Stale
from problemgen.support.cores import all_cores, as_done, core_count
from problemgen.support.progress import Progress, quietly

# Small enough that a student's save never waits long behind a class being marked.
_QUESTIONS_PER_COMMIT = 200
# Below this many students' questions, starting processes costs more than it saves.
_SMALL_JOB = 200
# Each holds about 100 MB, and `mark` must fit in 1 GB on any machine.
_MOST_MARKERS = 6

_marking = threading.Lock()
# A judge remembers what it has worked out, so each lives as long as its store and revision.
_judges: WeakKeyDictionary[Store, dict[int, Judge]] = WeakKeyDictionary()


@in_its_language
def refresh(store: Store, sheet: int | None = None, number: int | None = None) -> None:
    """Bring the marks up to date: all of them, one sheet's or one question's."""
    stale = store.marks.stale(sheet, number)
    for start in range(0, len(stale), _QUESTIONS_PER_COMMIT):
        with _marking, store.reading():
            done = list(_marked(store, stale[start : start + _QUESTIONS_PER_COMMIT]))
        with store.writing():
            for row, marks in done:
                store.marks.renew(row, marks)


def refresh_on_all_cores(store: Store, progress: Progress = quietly) -> None:
    """Refresh a whole class. Each worker marks one question, so that its caches stay warm."""
    counts = store.marks.stale_counts()
    progress("Marking", 0)
    if len(counts) > 1 and sum(counts.values()) >= _SMALL_JOB:
        with all_cores(min(core_count(), len(counts), _MOST_MARKERS)) as workers:
            finished = as_done(workers, partial(_refresh_question, store.folder.resolve()), counts)
            for count, _ in enumerate(finished, 1):
                progress("Marking", count / len(counts))
    refresh(store)


def _refresh_question(folder: Path, number: int) -> None:
    with Store.open(folder) as store:
        refresh(store, number=number)


def _marked(store: Store, stale: list[Stale]) -> Iterator[tuple[Stale, list[Mark]]]:
    questions = store.questions()
    for sheet, rows in groupby(stale, key=lambda row: row.sheet):
        script = script_of(store, sheet)
        for row in rows:
            if row.number not in script.sheet.numbers:
                yield row, []
                continue
            judge = _judge(store, questions[row.number - 1], script.sheet.variants[row.number - 1])
            earlier = store.marks.of_question(sheet, row.number)
            yield row, judge.marks(store, script, earlier) if script.handed_in else []


def _judge(store: Store, question: SetQuestion, variant: int) -> Judge:
    judges = _judges.setdefault(store, {})
    judge = judges.get(question.number)
    if not judge or judge.revision != question.revision or variant not in judge.pool:
        judge = judges[question.number] = Judge(question, store.pool(question.number))
    return judge


def marks_of(store: Store, sheet: int) -> dict[str, Mark]:
    """A sheet's marks by field, in printed order, with dropped questions. Empty if nothing was handed in."""
    refresh(store, sheet)
    marks = {mark.field: mark for mark in store.marks.of_sheet(sheet)}
    return {field: marks[field] for field in store.boxes_of(store.sheet(sheet)) if field in marks}


def pending_marks(store: Store, field: str | None = None) -> list[Mark]:
    """The answers that wait for a person, in printed order, without dropped questions."""
    refresh(store)
    places = {name: place for place, name in enumerate(store.boxes)}
    return sorted(store.marks.pending(field), key=lambda mark: (places[mark.field], mark.variant, mark.sheet))


def marks_alike(store: Store, basis: str) -> list[Mark]:
    """Every identical answer to one variant, pending or not."""
    refresh(store)
    return store.marks.alike(basis)


def pending_counts(store: Store, awaited: bool = False) -> dict[str, int]:
    """How many answers wait for a person in each field, in printed order; or, if `awaited`, for a file."""
    refresh(store)
    counts = store.marks.pending_counts(awaited)
    return {field: counts[field] for field in store.boxes if field in counts}


def seen_by_hand(store: Store, field: str) -> list[Mark]:
    """The answers in this field that a person has marked or retyped."""
    refresh(store, number=store.boxes[field].number)
    return store.marks.seen_by_hand(field)


def unentered_counts(store: Store) -> dict[int, int]:
    """For each sheet that has only some of its marks entered from paper, how many boxes have none."""
    refresh(store)
    return store.marks.unentered_counts()
