"""Marks as last worked out, and which are out of date. `grading/marks.py` refreshes and then reads them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from problemgen.course.store.contents import Mark, Subtotal
from problemgen.course.store.database import Database, dump, load

# One sheet, or all if it is NULL. Written as a range, so that SQLite still uses the index.
_SHEET_OR_ALL = "sheet BETWEEN coalesce(?, 0) AND coalesce(?, 1e18)"
_COUNTS = "field NOT IN (SELECT field FROM dropped)"
_WHY = "json_extract(body, '$.result.why.code')"
# Nobody knows whether the rest of a paper was answered, so its boxes wait in no queue.
_ON_PAPER = f"{_WHY} = 'on-paper'"
_UNMARKED = f"FROM marks WHERE score IS NULL AND {_COUNTS}"
# Handwriting is confirmed before it is marked, in a queue of its own.
_PENDING = f"{_UNMARKED} AND {_WHY} NOT IN ('on-paper', 'unconfirmed', 'after-unconfirmed')"
# The first condition only spares reading the body of every mark.
_SEEN = (
    "FROM marks WHERE field IN (SELECT field FROM decisions) "
    "AND coalesce(json_extract(body, '$.decision'), json_extract(body, '$.retyped')) NOT NULL"
)


class Stale(NamedTuple):
    """One sheet's question that has to be marked again."""

    id: int
    sheet: int
    number: int


class StoredMarks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def outdate(self, sheets: Iterable[int], numbers: Sequence[int]) -> None:
        """Have these questions marked again before their marks are next read."""
        self._db.run_many(
            "INSERT OR REPLACE INTO stale (sheet, number) VALUES (?, ?)",
            [(sheet, number) for sheet in sheets for number in numbers],
        )

    def outdate_alike(self, mark: Mark) -> None:
        """Outdate every identical answer, since each may take its mark from a shared decision."""
        alike = self._db.rows("SELECT sheet FROM marks WHERE basis = ?", mark.basis)
        self.outdate([sheet for (sheet,) in alike], [mark.number])

    def stale(self, sheet: int | None, number: int | None) -> list[Stale]:
        query = f"FROM stale WHERE {_SHEET_OR_ALL} AND number = coalesce(?, number) ORDER BY sheet"
        return [
            Stale(*row) for row in self._db.rows(f"SELECT id, sheet, number {query}", sheet, sheet, number)
        ]

    def stale_counts(self) -> dict[int, int]:
        """How many sheets are out of date, by question number."""
        return dict(self._db.rows("SELECT number, count(*) FROM stale GROUP BY number"))

    def renew(self, stale: Stale, marks: Sequence[Mark]) -> None:
        # If the row has gone, something changed meanwhile and these marks are already old.
        if not self._db.run("DELETE FROM stale WHERE id = ?", stale.id):
            return
        if not marks:
            self._db.run("DELETE FROM marks WHERE sheet = ? AND number = ?", stale.sheet, stale.number)
        self._db.run_many(
            "INSERT OR REPLACE INTO marks (sheet, field, number, available, score, awaited, basis, body) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(m.sheet, m.field, m.number, m.available, m.score, m.awaited, m.basis, dump(m)) for m in marks],
        )

    def of_sheet(self, sheet: int) -> list[Mark]:
        return self._select("FROM marks WHERE sheet = ?", sheet)

    def of_question(self, sheet: int, number: int) -> list[Mark]:
        return self._select("FROM marks WHERE sheet = ? AND number = ?", sheet, number)

    def alike(self, basis: str) -> list[Mark]:
        return self._select("FROM marks WHERE basis = ?", basis)

    def pending(self, field: str | None) -> list[Mark]:
        return self._select(f"{_PENDING} AND NOT awaited AND field = coalesce(?, field)", field)

    def pending_counts(self, awaited: bool) -> dict[str, int]:
        return dict(
            self._db.rows(f"SELECT field, count(*) {_PENDING} AND awaited = ? GROUP BY field", awaited)
        )

    def unconfirmed_counts(self) -> dict[str, int]:
        """Dropped answers are among them, since later ones may follow from them."""
        unconfirmed = f"FROM marks WHERE score IS NULL AND {_WHY} = 'unconfirmed'"
        return dict(self._db.rows(f"SELECT field, count(*) {unconfirmed} GROUP BY field"))

    def written(self, field: str) -> list[Mark]:
        return self._select("FROM marks WHERE field = ? AND json_extract(body, '$.box') NOT NULL", field)

    def seen_by_hand(self, field: str) -> list[Mark]:
        return self._select(f"{_SEEN} AND field = ?", field)

    def marked_counts(self) -> dict[str, int]:
        """By field, how many answers a shared mark or a retyping has settled."""
        settled = "score NOT NULL AND json_extract(body, '$.decision.shared') IS NOT 0"
        return dict(self._db.rows(f"SELECT field, count(*) {_SEEN} AND {settled} GROUP BY field"))

    def unentered_counts(self) -> dict[int, int]:
        return dict(self._db.rows(f"SELECT sheet, count(*) {_UNMARKED} AND {_ON_PAPER} GROUP BY sheet"))

    def subtotals(self, sheet: int | None = None) -> dict[int, dict[int, Subtotal]]:
        """By sheet and question number, leaving out dropped answers."""
        query = (
            "SELECT sheet, number, sum(score) FILTER (WHERE counts), "
            "total(available) FILTER (WHERE counts AND score IS NULL), sum(counts AND score IS NULL) "
            f"FROM (SELECT sheet, number, score, available, {_COUNTS} AS counts FROM marks) "
            f"WHERE {_SHEET_OR_ALL} GROUP BY sheet, number"
        )
        found: dict[int, dict[int, Subtotal]] = defaultdict(dict)
        for id, number, *sums in self._db.rows(query, sheet, sheet):
            found[id][number] = Subtotal(*sums)
        return found

    def _select(self, query: str, *values: object) -> list[Mark]:
        return [load(Mark, body) for (body,) in self._db.rows(f"SELECT body {query}", *values)]
