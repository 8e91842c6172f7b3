"""The students, and the sheets that they were issued."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.database import Database, Row, moment, stamp
from problemgen.lms.exchange import IdKind, Student

SheetTime = Literal["extension", "handed_in", "feedback_at", "shown_at"]


class StudentSheets:
    _db: Database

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
