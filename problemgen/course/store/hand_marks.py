"""What markers decided: marks given by hand, retyped answers and further accepted answers."""

from problemgen.course.store.contents import Decision, Mark
from problemgen.course.store.database import Database, dump, load


class HandMarks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def decisions(self, sheet: int) -> dict[str, tuple[str, Decision]]:
        """By field, each with the basis of the answer that it was given to."""
        rows = self._db.rows("SELECT field, basis, body FROM decisions WHERE sheet = ?", sheet)
        return {field: (basis, load(Decision, body)) for field, basis, body in rows}

    def any_on(self, sheet: int) -> bool:
        """Whether a person has marked or typed in any answer of this sheet."""
        return bool(self.decisions(sheet) or self.retyped(sheet))

    def shared(self, basis: str) -> Decision | None:
        """The latest decision that was given to every answer with this basis."""
        body = self._db.value(
            "SELECT body FROM decisions WHERE shared AND basis = ? ORDER BY rowid DESC", basis
        )
        return load(Decision, body) if body else None

    def add(self, mark: Mark, decision: Decision) -> None:
        place = {"sheet": mark.sheet, "field": mark.field}
        self._db.upsert("decisions", **place, basis=mark.basis, shared=decision.shared, body=dump(decision))

    def remove(self, sheet: int, field: str) -> bool:
        """Whether there was a decision to remove."""
        return self._db.run("DELETE FROM decisions WHERE sheet = ? AND field = ?", sheet, field) > 0

    def forget(self, sheet: int) -> None:
        """Removes every mark and retyped answer on a sheet."""
        self._db.run("DELETE FROM decisions WHERE sheet = ?", sheet)
        self._db.run("DELETE FROM retyped WHERE sheet = ?", sheet)

    def stop_sharing(self, basis: str) -> None:
        self._db.run("UPDATE decisions SET shared = 0 WHERE shared AND basis = ?", basis)

    def retyped(self, sheet: int) -> dict[tuple[str, str], str]:
        """By field and original text."""
        rows = self._db.rows("SELECT field, original, typed FROM retyped WHERE sheet = ?", sheet)
        return {(field, original): typed for field, original, typed in rows}

    def retype(self, mark: Mark, text: str) -> None:
        self._db.upsert("retyped", sheet=mark.sheet, field=mark.field, original=mark.typed, typed=text)

    def accepted(self, variant: int) -> dict[str, list[str]]:
        """The further answers accepted for a variant, by answer name."""
        found: dict[str, list[str]] = {}
        for answer, value in self._db.rows("SELECT answer, value FROM accepted WHERE variant = ?", variant):
            found.setdefault(answer, []).append(value)
        return found

    def accept(self, variant: int, answer: str, value: str) -> None:
        self._db.upsert("accepted", variant=variant, answer=answer, value=value)

    def stop_accepting(self, variant: int, answer: str, value: str) -> bool:
        """Whether the value was accepted until now."""
        delete = "DELETE FROM accepted WHERE (variant, answer, value) = (?, ?, ?)"
        return self._db.run(delete, variant, answer, value) > 0
