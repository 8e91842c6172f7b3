"""One SQLite file, shared by threads and processes, and how records are written in it."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from problemgen.errors import UserError

BUSY_SECONDS = 30
# A write-ahead log that has grown past this is copied into the main file and started again.
LOG_BYTES = 4_000_000

Record = TypeVar("Record")
Row = dict[str, Any]
Tables = dict[str, Iterable[Row]]


class Database:
    """Each thread gets a connection of its own. Readers never wait; writers take turns."""

    def __init__(self, path: Path, options: str = "mode=rw") -> None:
        self.path = path.resolve()
        self._uri = f"{self.path.as_uri()}?{options}"
        self._log = Path(f"{self.path}-wal")
        self._connections: dict[int, sqlite3.Connection] = {}
        # SQLite's own wait polls with long sleeps, so this process's writers queue here instead.
        self._turn = threading.RLock()
        self._undoings: list[Callable[[], object]] = []

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # Without `fullfsync`, macOS reports a write as done while it is still in the drive's cache.
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; "
            f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {LOG_BYTES};"
        )
        return connection

    @property
    def _connection(self) -> sqlite3.Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._connect()
        return self._connections[thread]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                remedy = "Another command is writing to it; try again when that has finished."
            elif error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                remedy = "Restore it from a backup."
            else:
                remedy = "Check that the folder can be written to and that the disk is not full."
            raise UserError(f"{self.path}: {error}. {remedy}") from error

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explaining():
            connection = self._connection
            if connection.in_transaction:
                yield
                return
            connection.execute(begin)
            with connection:
                yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on disk when the outermost block ends."""
        with self._turn, self._explaining():
            if self._connection.in_transaction:
                yield
                return
            self._checkpoint_if_due()
            try:
                with self._transaction("BEGIN IMMEDIATE"):
                    yield
            except BaseException:
                for undo in self._undoings:
                    undo()
                raise
            finally:
                self._undoings.clear()

    def if_rolled_back(self, undo: Callable[[], object]) -> None:
        """Call this while writing, for whatever is kept in memory about rows that are not yet committed."""
        self._undoings.append(undo)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Changes that are taken back when the block ends, to see what they would do."""
        with self.writing():
            self._connection.execute("SAVEPOINT trial")
            try:
                yield
            finally:
                self._connection.execute("ROLLBACK TO trial")

    def _checkpoint_if_due(self) -> None:
        """Copy a long log into the main file, while holding the lock that keeps every writer out.

        SQLite's own checkpoints run without that lock. Before 3.51.3, one that starts just as another
        connection commits can lose the commit: https://sqlite.org/wal.html#walresetbug
        """
        if self._log.exists() and self._log.stat().st_size > LOG_BYTES:
            # A connection cannot checkpoint inside its own transaction, so a second one does it.
            with self._transaction("BEGIN IMMEDIATE"), closing(self._connect()) as other:
                other.execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several queries that see the same moment. Nothing inside may write."""
        with self._transaction("BEGIN"):
            yield

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._explaining():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        found = self.rows(sql, *values)
        return found[0][0] if found else None

    def named_rows(self, sql: str, *values: object) -> Iterator[Row]:
        with self._explaining():
            cursor = self._connection.execute(sql, values)
            names = [column[0] for column in cursor.description]
            for row in cursor:
                yield dict(zip(names, row, strict=True))

    def contents(self) -> bytes:
        """The whole database as one file, with all that is still in the log."""
        return self._connection.serialize()

    def run(self, sql: str, *values: object) -> int:
        """Returns how many rows were changed."""
        with self.writing():
            return self._connection.execute(sql, values).rowcount

    def insert(self, table: str, /, **columns: object) -> int:
        """Returns the new row's id."""
        return self._put("INSERT", table, columns)

    def upsert(self, table: str, /, **columns: object) -> None:
        self._put("INSERT OR REPLACE", table, columns)

    def _put(self, verb: str, table: str, columns: Row) -> int:
        sql = f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self.writing():
            return self._connection.execute(sql, [*columns.values()]).lastrowid or 0

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.writing():
            self._connection.executemany(sql, rows)


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(record: object, defaults: bool = True) -> str:
    return adapter(type(record)).dump_json(record, exclude_defaults=not defaults).decode()


def load(kind: type[Record], text: str) -> Record:
    record: Record = adapter(kind).validate_json(text)
    return record


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def now() -> datetime:
    return datetime.now(UTC)


def stamp(time: datetime | None) -> str | None:
    return time.astimezone(UTC).isoformat(timespec="microseconds") if time else None


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
