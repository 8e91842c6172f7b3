"""An assignment's folder and what was issued from it."""

import csv
import json
import re
import stat
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, Self

from problemgen.course.store import migration
from problemgen.course.store.companions import Companions
from problemgen.course.store.contents import (
    Assignment,
    Box,
    Deadline,
    Event,
    IssuedSheet,
    Release,
    SetQuestion,
)
from problemgen.course.store.database import Database, Row, adapter, dump, load, moment, now, stamp
from problemgen.course.store.hand_ins import HandIns
from problemgen.course.store.hand_marks import HandMarks
from problemgen.course.store.kept_files import KeptFiles
from problemgen.course.store.link_tokens import Tokens
from problemgen.course.store.printings import Printings
from problemgen.course.store.rubric_changes import RubricChanges
from problemgen.course.store.scanned_pages import ScannedPages
from problemgen.course.store.stored_marks import StoredMarks
from problemgen.errors import UserError, did_you_mean
from problemgen.lms.exchange import IdKind, Student
from problemgen.questions.companion import Companion
from problemgen.questions.exam import Exam
from problemgen.questions.paper import Heading, Paper, fields_of
from problemgen.questions.variant import Answer, Givens, Variant
from problemgen.render.documents import Layout
from problemgen.support.languages.catalogues import kept_language, kept_text
from problemgen.support.translation import Arguments, Language, Outcome, speaking

STORE_FILE = Path("private", "assignment.sqlite")

SheetTime = Literal["extension", "handed_in", "feedback_at", "shown_at"]
_Files = tuple[Companion, ...]
_LABEL = re.compile(r"\d+[a-z](\.\d+)?")


def is_assignment(folder: Path) -> bool:
    return (folder / STORE_FILE).is_file()


class Store:
    """An open assignment, which threads may share. It caches only what cannot go out of date."""

    def __init__(self, folder: Path) -> None:
        self._db = Database(folder / STORE_FILE)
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
        self._companions = Companions(self._db)
        self._variants: dict[tuple[int, int], Variant] = {}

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

    @cached_property
    def exam(self) -> Exam:
        return load(Exam, self._db.value("SELECT exam FROM assignment"))

    @cached_property
    def places(self) -> list[list[int]]:
        """For each place on a sheet, the numbers of the questions that may fill it."""
        return self.exam.places([question.id for question in self.questions()])

    def titles(self) -> dict[int, str]:
        return {number: variant.title for number, variant in self._first_variants().items()}

    def data_columns(self) -> list[list[str]]:
        """The headings of each question's data file, for the questions that have one."""
        files = (variant.givens.data for variant in self._first_variants().values())
        return [next(csv.reader(file.content.decode("utf-8-sig").splitlines())) for file in files if file]

    def _first_variants(self) -> dict[int, Variant]:
        firsts = self._db.rows("SELECT number, min(id) FROM variants GROUP BY number ORDER BY number")
        return {number: self.variant(id) for number, id in firsts}

    def set_deadline(self, deadline: Deadline) -> None:
        self._db.run("UPDATE assignment SET deadline = ?", dump(deadline))

    def set_release(self, release: Release) -> None:
        self._db.run("UPDATE assignment SET release = ?", dump(release))

    def questions(self) -> list[SetQuestion]:
        return [
            SetQuestion(
                *(number, id, path, source, json.loads(marks), revision),
                dropped=dropped == len(json.loads(marks)),
                companions=self._companions.load(_Files, files),
            )
            for number, id, path, source, marks, revision, files, dropped in self._db.rows(
                "SELECT number, id, path, source, marks, revision, companions, count(field) "
                "FROM questions LEFT JOIN dropped USING (number) GROUP BY number ORDER BY number"
            )
        ]

    def question(self, name: str) -> SetQuestion:
        """The question with this number or id, as a user would type it."""
        questions = self.questions()
        for question in questions:
            if name in (str(question.number), question.id, question.id.rpartition("/")[2]):
                return question
        raise UserError(
            f"There is no question '{name}'. Give its id or a number from 1 to {len(questions)}."
            + did_you_mean(name, (question.id for question in questions))
        )

    def add_question(
        self, number: int, id: str, path: str, source: str, marks: dict[str, float], companions: _Files
    ) -> None:
        files = self._companions.dump(_Files, companions)
        sources = {"issued_source": source, "source": source, "issued_companions": files, "companions": files}
        self._db.insert("questions", number=number, id=id, path=path, **sources, marks=json.dumps(marks))

    def correct(self, question: SetQuestion, pool: Mapping[int, Variant]) -> None:
        """Make this the question's next revision. What was issued is kept beside it."""
        update = "UPDATE questions SET source = ?, path = ?, companions = ?, revision = revision + 1"
        files = self._companions.dump(_Files, question.companions)
        self._db.run(f"{update} WHERE number = ?", question.source, question.path, files, question.number)
        for id, variant in pool.items():
            body = self._companions.dump(Variant, variant)
            self._db.run("UPDATE variants SET corrected = ? WHERE id = ?", body, id)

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

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        """Every answer box, by field name, in the order that the questions were listed."""
        return {
            field.name: Box(
                field.name,
                number,
                field.part.letter,
                field.answer.name,
                field.answer.label,
                field.answer.marks,
                field.answer.by_hand,
            )
            for number, variant in self._first_variants().items()
            for field in fields_of(number, variant)
        }

    def boxes_of(self, sheet: IssuedSheet) -> Mapping[str, Box]:
        """The boxes that this sheet has, in its printed order."""
        if not self.exam.varies:
            return self.boxes
        own = (box for box in self.boxes.values() if box.number in sheet.numbers)
        return {box.field: box for box in sorted(own, key=lambda box: sheet.numbers.index(box.number))}

    def labels(self, sheet: IssuedSheet | None = None) -> dict[str, str]:
        """Field names by the number printed at each box. Where copies differ, only a sheet has numbers."""
        if sheet:
            return {field.label: field.name for field in self.paper(sheet).fields}
        questions = {} if self.exam.varies else self._first_variants()
        return {field.label: field.name for pair in questions.items() for field in fields_of(*pair)}

    def box(self, name: str, sheet: IssuedSheet | None = None) -> Box:
        """The box with this field name or printed number, in any letter case, as a user would type it."""
        for candidate in (self.boxes.get(name), *self.boxes.values()):
            if candidate and candidate.field.casefold() == name.casefold():
                if sheet and candidate.number not in sheet.numbers:
                    raise UserError(f"The copy of {sheet.student.label} has no box {candidate.field}.")
                return candidate
        labels = self.labels(sheet)
        if field := labels.get(name.lower()):
            return self.boxes[field]
        example = next(iter(self.boxes))
        if not labels and _LABEL.fullmatch(name.lower()):
            raise UserError(
                f"Box {name} differs from copy to copy. Give its field's name, such as '{example}'."
            )
        hint = did_you_mean(name, [*self.boxes, *labels]) or f" Fields are named like '{example}'."
        raise UserError(f"There is no field '{name}'.{hint}")

    def boxes_named(self, name: str) -> list[Box]:
        """Those of a question, a part or one field, as typed by a user: roc-auc, 3, 3a, 3a.2 or 3a_odds."""
        if not (place := re.fullmatch(r"(\d+) ?\(?([a-z]?)\)?", name.lower())):
            if re.match(r"\d+[a-z]?_", name.lower()) or _LABEL.fullmatch(name.lower()):
                return [self.box(name)]
            return self.boxes_named(str(self.question(name).number))
        number = self.question(place[1]).number
        own = (box for box in self.boxes.values() if box.number == number)
        boxes = [box for box in own if place[2] in ("", box.letter or "a")]
        if not boxes:
            raise UserError(f"Question {number} has no part ({place[2]}).")
        return boxes

    def variant(self, id: int) -> Variant:
        """The variant as it was issued, or as a regrade last corrected it."""
        with self.reading():
            revision = self._db.value(
                "SELECT revision FROM variants JOIN questions USING (number) WHERE variants.id = ?", id
            )
            if (id, revision) not in self._variants:
                query = "SELECT number, coalesce(corrected, issued) FROM variants WHERE id = ?"
                number, body = self._db.rows(query, id)[0]
                self._variants[id, revision] = replace(self._companions.load(Variant, body), listed=number)
        return self._variants[id, revision]

    def variant_ids(self, number: int) -> list[int]:
        return [id for (id,) in self._db.rows("SELECT id FROM variants WHERE number = ? ORDER BY id", number)]

    def pool(self, number: int) -> dict[int, Variant]:
        """A question's variants by id."""
        return {id: self.variant(id) for id in self.variant_ids(number)}

    def add_variants(self, number: int, variants: Iterable[Variant]) -> None:
        revision = self._db.value("SELECT revision FROM questions WHERE number = ?", number)
        for variant in variants:
            id = self._db.insert("variants", number=number, issued=self._companions.dump(Variant, variant))
            # These share most of their parts, and would each have their own if they were read back.
            self._variants[id, revision] = replace(variant, listed=number)

    def avoided(self, number: int) -> list[Givens]:
        rows = self._db.rows("SELECT givens FROM avoided WHERE number = ?", number)
        return [load(Givens, givens) for (givens,) in rows]

    def add_avoided(self, number: int, used: Iterable[Givens]) -> None:
        for givens in used:
            self._db.insert("avoided", number=number, givens=dump(replace(givens, data=None)))

    def answer(self, variant: int, field: str) -> Answer:
        """The key, model answer and rubric of one field in one variant."""
        box = self.boxes[field]
        issued = next(answer for answer in self.variant(variant).answers if answer.name == box.answer)
        return self.rubrics.over_answer(box.number, issued)

    def paper(self, sheet: IssuedSheet) -> Paper:
        heading = load(Heading, self._db.value("SELECT heading FROM assignment"))
        variants = (self.rubrics.over_variant(n, self.variant(sheet.variants[n - 1])) for n in sheet.numbers)
        return Paper(heading, tuple(variants), self.exam, self.language)

    def all_sheets(self) -> list[IssuedSheet]:
        """Every attempt of every student, in roster order."""
        return self._sheets("ORDER BY students.rowid, attempt")

    def sheets(self) -> list[IssuedSheet]:
        """Each student's latest sheet, in roster order."""
        return list({sheet.student.id: sheet for sheet in self.all_sheets()}.values())

    def attempts(self, student: str) -> list[IssuedSheet]:
        """The sheets of the student with exactly this id, oldest first."""
        return self._sheets("WHERE student = ? ORDER BY attempt", student)

    def sheet(self, id: int) -> IssuedSheet:
        return self._sheets("WHERE sheets.id = ?", id)[0]

    def has_sheet(self, id: int) -> bool:
        return bool(self._sheets("WHERE sheets.id = ?", id))

    def _sheets(self, clause: str, *values: object) -> list[IssuedSheet]:
        query = (
            "SELECT sheets.*, name, identifiers, large_print "
            "FROM sheets JOIN students ON students.id = student"
        )
        return [_sheet(row) for row in self._db.named_rows(f"{query} {clause}", *values)]

    def add_sheet(self, new: IssuedSheet) -> IssuedSheet:
        """Its own id is ignored."""
        self.enrol(new.student)
        id = self._db.insert(
            "sheets",
            student=new.student.id,
            attempt=new.attempt,
            identity=new.identity,
            stem=new.stem,
            variants=json.dumps(new.variants),
            numbers=json.dumps(new.numbers),
            copy=new.copy or None,
            issued=stamp(new.issued),
            added=new.added,
        )
        return self.sheet(id)

    def enrol(self, student: Student) -> None:
        self._db.run(
            "INSERT OR IGNORE INTO students (id, name, identifiers) VALUES (?, ?, ?)",
            *(student.id, student.name, json.dumps(student.identifiers)),
        )

    def without_sheet(self) -> list[Student]:
        """Those in the class who are not known to have written any of the unnamed copies."""
        rows = self._db.rows(
            "SELECT id, name, identifiers FROM students WHERE id NOT IN (SELECT student FROM sheets) "
            "AND id NOT IN (SELECT copy FROM sheets WHERE copy NOT NULL) ORDER BY rowid"
        )
        return [Student(id, name, json.loads(identifiers)) for id, name, identifiers in rows]

    def set_writer(self, sheet: int, student: Student) -> None:
        self.enrol(student)
        self._db.run("UPDATE sheets SET student = ? WHERE id = ?", student.id, sheet)

    def swap_writers(self, one: IssuedSheet, other: IssuedSheet) -> None:
        """Each takes their file name and their extension along. No two rows may agree, even for a moment."""
        move = "UPDATE sheets SET student = ?, attempt = ?, stem = ?, extension = ? WHERE id = ?"
        self._db.run(move, one.student.id, 0, "", None, one.id)
        for writer, sheet in ((one, other), (other, one)):
            self._db.run(
                move, writer.student.id, writer.attempt, writer.stem, stamp(writer.extension), sheet.id
            )

    def set_time(self, sheet: int, which: SheetTime, time: datetime | None) -> None:
        self._db.run(f"UPDATE sheets SET {which} = ? WHERE id = ?", stamp(time), sheet)

    def set_identifiers(self, student: str, identifiers: Mapping[IdKind, str]) -> None:
        self._db.run("UPDATE students SET identifiers = ? WHERE id = ?", json.dumps(identifiers), student)

    def set_large_print(self, student: str, wanted: bool) -> None:
        self._db.run("UPDATE students SET large_print = ? WHERE id = ?", wanted, student)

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


def _sheet(row: Row) -> IssuedSheet:
    variants = tuple(json.loads(row["variants"]))
    return IssuedSheet(
        id=row["id"],
        student=Student(row["student"], row["name"], json.loads(row["identifiers"])),
        attempt=row["attempt"],
        identity=row["identity"],
        stem=row["stem"],
        variants=variants,
        numbers=tuple(json.loads(row["numbers"]) if row["numbers"] else range(1, len(variants) + 1)),
        copy=row["copy"] or "",
        issued=datetime.fromisoformat(row["issued"]),
        added=bool(row["added"]),
        large_print=bool(row["large_print"]),
        extension=moment(row["extension"]),
        handed_in=moment(row["handed_in"]),
        feedback_at=moment(row["feedback_at"]),
        shown_at=moment(row["shown_at"]),
    )
