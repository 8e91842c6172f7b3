"""An assignment's folder and what was issued from it."""

import stat
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, Self

from problemgen.course.store.contents import Assignment, Box, Deadline, Event, IssuedSheet, Release
from problemgen.course.store.database import Database, adapter, dump, load, now, stamp
from problemgen.course.store.formats import migration
from problemgen.course.store.hand_ins import HandIns
from problemgen.course.store.hand_marks import HandMarks
from problemgen.course.store.kept_files import KeptFiles
from problemgen.course.store.link_tokens import Tokens
from problemgen.course.store.named_boxes import NamedBoxes
from problemgen.course.store.printings import Printings
from problemgen.course.store.rubric_changes import RubricChanges
from problemgen.course.store.scanned_pages import ScannedPages
from problemgen.course.store.stored_marks import StoredMarks
from problemgen.course.store.student_sheets import StudentSheets
from problemgen.errors import UserError
from problemgen.questions.exam import Exam
from problemgen.questions.paper import Heading, Paper
from problemgen.questions.variant import Answer
from problemgen.render.documents import Layout
from problemgen.support.languages.catalogues import kept_language, kept_text
from problemgen.support.translation import Arguments, Language, Outcome, speaking

STORE_FILE = Path("private", "assignment.sqlite")


def is_assignment(folder: Path) -> bool:
    return (folder / STORE_FILE).is_file()


class Store(NamedBoxes, StudentSheets):
    """An open assignment, which threads may share. It caches only what cannot go out of date."""

    def __init__(self, folder: Path) -> None:
        super().__init__(Database(folder / STORE_FILE))
        self.reading, self.writing, self.close = self._db.reading, self._db.writing, self._db.close
        self.trying = self._db.trying
        self.hand_ins = HandIns(self._db)
        self.hand_marks = HandMarks(self._db)
        self.marks = StoredMarks(self._db)
        self.rubrics = RubricChanges(self._db)
        self.scans = ScannedPages(self._db)
        self.tokens = Tokens(self._db)
        self.folder = folder
        self.private = folder / STORE_FILE.parent
        self.handouts = folder / "students"
        self.files = KeptFiles(self.private / "handed-in")
        self.printings = Printings(self._db, self.private / "printed")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @classmethod
    def open(cls, folder: Path) -> Self:
        if not is_assignment(folder):
            raise UserError(
                f"{folder} is not an assignment: it has no {STORE_FILE}. "
                "Give the folder that `problemgen batch` made."
            )
        store = cls(folder)
        # A zip or a memory stick forgets who may read a folder. Only its owner can put that right.
        if store.private.stat().st_mode & stat.S_IRWXO:
            with suppress(OSError):
                store.private.chmod(0o700)
        try:
            migration.bring_up_to_date(store._db)
        except BaseException:
            store.close()
            raise
        return store

    def create_tables(self) -> None:
        migration.create(self._db)

    def check_not_handed_out(self, path: Path) -> None:
        """Refuse to put a file that holds keys or marks among the students' sheets."""
        if path.resolve().is_relative_to(self.handouts.resolve()):
            raise UserError(f"{path} would be handed out with the students' sheets. Put it somewhere else.")

    def assignment(self) -> Assignment:
        id, heading, layout, deadline, release = self._db.rows(
            "SELECT id, heading, layout, deadline, release FROM assignment"
        )[0]
        layout = replace(load(Layout, layout), language=self.language)
        return Assignment(
            id, load(Heading, heading), layout, load(Deadline, deadline), load(Release, release)
        )

    @cached_property
    def language(self) -> Language:
        return kept_language(self._db.value("SELECT language FROM assignment"))

    def seed(self) -> str:
        return str(self._db.value("SELECT seed FROM assignment"))

    def add_assignment(self, new: Assignment, seed: str, exam: Exam) -> None:
        settings = {name: dump(getattr(new, name)) for name in ("heading", "deadline", "release")}
        settings["layout"] = adapter(Layout).dump_json(new.layout, exclude={"language"}).decode()
        settings["language"] = kept_text(new.layout.language)
        self._db.insert("assignment", id=new.id, seed=seed, exam=dump(exam), **settings)

    def set_deadline(self, deadline: Deadline) -> None:
        self._db.run("UPDATE assignment SET deadline = ?", dump(deadline))

    def set_release(self, release: Release) -> None:
        self._db.run("UPDATE assignment SET release = ?", dump(release))

    def set_dropped(self, box: Box, dropped: bool) -> None:
        if dropped:
            self._db.upsert("dropped", field=box.field, number=box.number)
        else:
            self._db.run("DELETE FROM dropped WHERE field = ?", box.field)

    def dropped(self) -> set[str]:
        """The fields that count for nobody."""
        return {field for (field,) in self._db.rows("SELECT field FROM dropped")}

    def maximum(self, sheet: IssuedSheet | None = None) -> float:
        """A sheet's, or the highest. They differ only once something is dropped from an alternative."""
        dropped, worth = self.dropped(), defaultdict[int, float](float)
        for box in self.boxes.values():
            if box.field not in dropped:
                worth[box.number] += box.marks
        places = [[number] for number in sheet.numbers] if sheet else self.places
        return round(sum(max(worth[number] for number in place) for place in places), 6)

    def maxima(self) -> list[float]:
        """Each sheet's maximum."""
        return [self.maximum(sheet) for sheet in self.all_sheets()] or [self.maximum()]

    def answer(self, variant: int, field: str) -> Answer:
        """The key, model answer and rubric of one field in one variant."""
        box = self.boxes[field]
        issued = next(answer for answer in self.variant(variant).answers if answer.name == box.answer)
        return self.rubrics.over_answer(box.number, issued)

    def paper(self, sheet: IssuedSheet) -> Paper:
        heading = load(Heading, self._db.value("SELECT heading FROM assignment"))
        variants = (self.rubrics.over_variant(n, self.variant(sheet.variants[n - 1])) for n in sheet.numbers)
        return Paper(heading, tuple(variants), self.exam, self.language)

    def log(self, who: str, student: str | None, message: str) -> None:
        self._db.insert("log", at=stamp(now()), who=who, student=student, message=message)

    def events(self, student: str | None = None) -> list[Event]:
        """Every logged change, or those that touch one student, oldest first."""
        rows = self._db.rows(
            "SELECT at, who, student, message FROM log "
            "WHERE ? IS NULL OR student IS NULL OR student = ? ORDER BY id",
            student,
            student,
        )
        return [Event(datetime.fromisoformat(at), *rest) for at, *rest in rows]


def in_its_language(
    function: Callable[Concatenate[Store, Arguments], Outcome],
) -> Callable[Concatenate[Store, Arguments], Outcome]:
    """For work that draws, reads or words something, and that may be called in any language."""

    @wraps(function)
    def spoken(store: Store, /, *arguments: Any, **named: Any) -> Outcome:
        with speaking(store.language):
            return function(store, *arguments, **named)

    return spoken
