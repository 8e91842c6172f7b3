"""One SQLite file, shared by threads and processes, and how records are written in it."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter

from problemgen.errors import UserError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"pgen")
BUSY_SECONDS = 30

Record = TypeVar("Record")


class Database:
    """Each thread gets a connection of its own. Readers never wait; writers take turns."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._connections: dict[int, sqlite3.Connection] = {}
        # SQLite's own wait polls with long sleeps, so this process's writers queue here instead.
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    @property
    def _connection(self) -> sqlite3.Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = sqlite3.connect(
                f"{self.path.as_uri()}?mode=rw",
                uri=True,
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            self._connections[thread].executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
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

    def create_tables(self) -> None:
        self.path.touch(mode=0o600, exist_ok=False)
        schema = files("problemgen.course.store").joinpath("schema.sql").read_text(encoding="utf-8")
        with self._explaining():
            self._connection.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {schema}"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
            )

    def check_format(self) -> None:
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise UserError(f"{self.path} is not a problemgen assignment. Restore it from a backup.")
        if (found := self.value("PRAGMA user_version")) > FORMAT:
            raise UserError(
                f"{self.path} was made by a newer problemgen (format {found}; this one reads format "
                f"{FORMAT}). Upgrade with: pip install --upgrade problemgen"
            )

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
        with self._turn, self._transaction("BEGIN IMMEDIATE"):
            yield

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

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        with self.writing():
            return self._connection.execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.writing():
            self._connection.executemany(sql, rows)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(record: object, defaults: bool = True) -> str:
    return _adapter(type(record)).dump_json(record, exclude_defaults=not defaults).decode()


def load(kind: type[Record], text: str) -> Record:
    record: Record = _adapter(kind).validate_json(text)
    return record


def storable(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def now() -> datetime:
    return datetime.now(UTC)


def stamp(time: datetime | None) -> str | None:
    return time.astimezone(UTC).isoformat(timespec="microseconds") if time else None


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
