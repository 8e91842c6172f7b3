"""An assignment's folder and what was issued from it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from problemgen.course.store.contents import (
    Assignment,
    Box,
    Deadline,
    Event,
    IssuedSheet,
    Release,
    SetQuestion,
)
from problemgen.course.store.database import Database, dump, load, moment, now, stamp
from problemgen.errors import UserError, did_you_mean
from problemgen.lms.exchange import Student
from problemgen.questions.paper import Heading, Paper, fields_of
from problemgen.questions.variant import Answer, Variant
from problemgen.render.documents import Layout

STORE_FILE = Path("private", "assignment.sqlite")

_SHEETS = """
    SELECT sheets.id, student, name, identifiers, attempt, identity, stem, variants, issued, added,
           large_print, extension, handed_in, feedback_at
    FROM sheets JOIN students ON students.id = student
"""


def is_assignment(folder: Path) -> bool:
    return (folder / STORE_FILE).is_file()


class Store(Database):
    """Safe to share between threads. Only what cannot change, or is checked on each use, is cached."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / STORE_FILE)
        self.folder = folder
        self.private = folder / STORE_FILE.parent
        self.handouts = folder / "students"
        self._variants: dict[tuple[int, int], Variant] = {}

    @classmethod
    def open(cls, folder: Path) -> Self:
        if not is_assignment(folder):
            raise UserError(
                f"{folder} is not an assignment: it has no {STORE_FILE}. "
                "Give the folder that `problemgen batch --roster` made."
            )
        store = cls(folder)
        try:
            store.check_format()
        except UserError:
            store.close()
            raise
        return store

    def check_not_handed_out(self, path: Path) -> None:
        """For a file that is to hold keys or marks."""
        if path.resolve().is_relative_to(self.handouts.resolve()):
            raise UserError(f"{path} would be handed out with the students' sheets. Put it somewhere else.")

    def assignment(self) -> Assignment:
        id, heading, layout, deadline, release = self.rows(
            "SELECT id, heading, layout, deadline, release FROM assignment"
        )[0]
        return Assignment(
            id, load(Heading, heading), load(Layout, layout), load(Deadline, deadline), load(Release, release)
        )

    def questions(self) -> list[SetQuestion]:
        return [
            SetQuestion(number, id, path, source, json.loads(marks), revision, bool(dropped))
            for number, id, path, source, marks, revision, dropped in self.rows(
                "SELECT number, id, path, source, marks, revision, dropped FROM questions ORDER BY number"
            )
        ]

    def question(self, name: str) -> SetQuestion:
        """By number or id, as a user would type it."""
        questions = self.questions()
        for question in questions:
            if name in (str(question.number), question.id, question.id.rpartition("/")[2]):
                return question
        raise UserError(
            f"There is no question '{name}'. Give its id or a number from 1 to {len(questions)}."
            + did_you_mean(name, (question.id for question in questions))
        )

    def dropped(self) -> set[int]:
        return {number for (number,) in self.rows("SELECT number FROM questions WHERE dropped")}

    def maximum(self) -> float:
        dropped = self.dropped()
        return round(sum(box.marks for box in self.boxes.values() if box.number not in dropped), 6)

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        """By field name, in printed order."""
        firsts = self.rows("SELECT number, min(id) FROM variants GROUP BY number ORDER BY number")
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
            for number, id in firsts
            for field in fields_of(number, self.variant(id))
        }

    def box(self, name: str) -> Box:
        """By field name in any letter case, as a user would type it."""
        for candidate in (self.boxes.get(name), *self.boxes.values()):
            if candidate and candidate.field.casefold() == name.casefold():
                return candidate
        hint = did_you_mean(name, self.boxes) or f" Fields are named like '{next(iter(self.boxes))}'."
        raise UserError(f"There is no field '{name}'.{hint}")

    def variant(self, id: int) -> Variant:
        """As issued, or as last corrected by a regrade."""
        with self.reading():
            revision = self.value(
                "SELECT revision FROM variants JOIN questions USING (number) WHERE variants.id = ?", id
            )
            if (id, revision) not in self._variants:
                body = self.value("SELECT coalesce(corrected, issued) FROM variants WHERE id = ?", id)
                self._variants[id, revision] = load(Variant, body)
        return self._variants[id, revision]

    def pool(self, number: int) -> dict[int, Variant]:
        """A question's variants by id."""
        ids = self.rows("SELECT id FROM variants WHERE number = ? ORDER BY id", number)
        return {id: self.variant(id) for (id,) in ids}

    def answer(self, variant: int, field: str) -> Answer:
        """The key, model answer and rubric of one field in one variant."""
        name = self.boxes[field].answer
        return next(answer for answer in self.variant(variant).answers if answer.name == name)

    def accepted(self, variant: int) -> dict[str, list[str]]:
        """The further answers accepted for a variant, by answer name."""
        found: dict[str, list[str]] = {}
        for answer, value in self.rows("SELECT answer, value FROM accepted WHERE variant = ?", variant):
            found.setdefault(answer, []).append(value)
        return found

    def paper(self, sheet: IssuedSheet) -> Paper:
        heading = load(Heading, self.value("SELECT heading FROM assignment"))
        return Paper(heading, tuple(map(self.variant, sheet.variants)))

    def all_sheets(self) -> list[IssuedSheet]:
        """Every attempt of every student, in roster order."""
        return [_sheet(row) for row in self.rows(f"{_SHEETS} ORDER BY students.rowid, attempt")]

    def sheets(self) -> list[IssuedSheet]:
        """Each student's latest sheet, in roster order."""
        return list({sheet.student.id: sheet for sheet in self.all_sheets()}.values())

    def attempts(self, student: str) -> list[IssuedSheet]:
        """The sheets of the student with exactly this id, oldest first."""
        return [_sheet(row) for row in self.rows(f"{_SHEETS} WHERE student = ? ORDER BY attempt", student)]

    def sheet(self, id: int) -> IssuedSheet:
        return _sheet(self.rows(f"{_SHEETS} WHERE sheets.id = ?", id)[0])

    def add_variants(self, number: int, variants: Iterable[Variant]) -> list[int]:
        insert = "INSERT INTO variants (number, issued) VALUES (?, ?) RETURNING id"
        with self.writing():
            return [self.value(insert, number, dump(variant)) for variant in variants]

    def outdate(self, sheets: Iterable[int], numbers: Sequence[int]) -> None:
        """Have these questions marked again before their marks are next read."""
        self.run_many(
            "INSERT OR REPLACE INTO stale (sheet, number) VALUES (?, ?)",
            [(sheet, number) for sheet in sheets for number in numbers],
        )

    def log(self, who: str, student: str | None, message: str) -> None:
        insert = "INSERT INTO log (at, who, student, message) VALUES (?, ?, ?, ?)"
        self.run(insert, stamp(now()), who, student, message)

    def events(self, student: str | None = None) -> list[Event]:
        """Every logged change, or those that touch one student, oldest first."""
        rows = self.rows(
            "SELECT at, who, student, message FROM log "
            "WHERE ? IS NULL OR student IS NULL OR student = ? ORDER BY id",
            student,
            student,
        )
        return [Event(datetime.fromisoformat(at), *rest) for at, *rest in rows]


def _sheet(row: Sequence[Any]) -> IssuedSheet:
    id, student, name, identifiers, attempt, identity, stem, variants, issued, added, large, *times = row
    return IssuedSheet(
        id,
        Student(student, name, json.loads(identifiers)),
        attempt,
        identity,
        stem,
        tuple(json.loads(variants)),
        datetime.fromisoformat(issued),
        bool(added),
        bool(large),
        *map(moment, times),
    )
