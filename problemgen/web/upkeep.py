"""Work done in the background, so that the desk need not wait for it."""

import math
import threading
import time

from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.marks import refresh
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.web.base import log

ROUND_SECONDS = 1.0
# Marking a sheet while it is being typed would mostly mark half-written answers.
QUIET_SECONDS = 45.0
# A page that needs the whole class's marks waits for this many students' questions, and no more.
WAITED_FOR = 150
# A class that is still typing is never quite marked, and the desk must open all the same.
_FRESH_SECONDS = 15.0


class Upkeep:
    """Marks sheets that students have stopped changing, and keeps private/grades.csv up with the desk."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed: dict[int, float] = {}
        self._grades_due = False
        self._grades_due_at_close = False
        self._class_due = False
        self._class_marked = -math.inf
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def note_change(self, sheet: int) -> None:
        self._changed[sheet] = time.monotonic()

    def rewrite_grades_soon(self) -> None:
        self._grades_due = True

    def rewrite_grades_at_close(self) -> None:
        self._grades_due_at_close = True

    def is_behind(self) -> bool:
        """Whether too much is unmarked for a page to wait. If so, it is now marked in the background."""
        if time.monotonic() - self._class_marked < _FRESH_SECONDS:
            return False
        if sum(self._store.marks.stale_counts().values()) > WAITED_FOR:
            self._class_due = True
        return self._class_due

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _run(self) -> None:
        closing = False
        while not closing:
            closing = self._closing.wait(ROUND_SECONDS)
            if closing and self._grades_due_at_close:
                self.rewrite_grades_soon()
            try:
                self._catch_up()
            except (OSError, UserError) as error:
                log.warning("grades.csv may be out of date: %s", error)
            except Exception:
                # One answer that breaks the marker must not stop the rounds.
                log.exception("Marking in the background failed")

    def _catch_up(self) -> None:
        if self._class_due:
            try:
                refresh(self._store)
            finally:
                # After a failure the page does the marking itself, and so shows the cause.
                self._class_marked, self._class_due = time.monotonic(), False
        for sheet, changed in self._changed.copy().items():
            if time.monotonic() - changed > QUIET_SECONDS:
                del self._changed[sheet]
                refresh(self._store, sheet)
        if self._grades_due:
            self._grades_due = False
            write_grades(self._store)
