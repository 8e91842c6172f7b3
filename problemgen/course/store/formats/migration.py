"""The store's format: creating today's tables, and bringing an older store up to them."""

import sqlite3
from collections.abc import Callable
from importlib.resources import files

from problemgen.course.store.database import Database, Tables
from problemgen.course.store.formats import format_1
from problemgen.errors import UserError
from problemgen.support.files import write_whole

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"pgen")

# Each step turns the rows of one format into those of the next.
_STEPS: dict[int, Callable[[Tables], Tables]] = {1: format_1.upgraded}


def create(db: Database) -> None:
    db.path.touch(mode=0o600, exist_ok=False)
    db.rows("PRAGMA journal_mode = WAL")
    with db.writing():
        _create_tables(db)


def bring_up_to_date(db: Database) -> None:
    if _format_of(db) == FORMAT:
        return
    # Tables are dropped and filled in any order. SQLite ignores this setting inside a transaction.
    db.rows("PRAGMA foreign_keys = OFF")
    with db.writing():
        # Another process may have migrated the store while this one waited for its turn.
        if (found := _format_of(db)) < FORMAT:
            _migrate(db, found)
    db.rows("PRAGMA foreign_keys = ON")


def _format_of(db: Database) -> int:
    found: int = db.value("PRAGMA user_version")
    if found < 1 or db.value("PRAGMA application_id") != APPLICATION_ID:
        raise UserError(f"{db.path} is not a problemgen assignment. Restore it from a backup.")
    if found > FORMAT:
        raise UserError(
            f"{db.path} was made by a newer problemgen (format {found}; this one reads format "
            f"{FORMAT}). Install the newer one, from its clone or its git URL."
        )
    return found


def _migrate(db: Database, found: int) -> None:
    """Keep a copy, and refill today's tables from it, so that the schema is always that of a new store."""
    copy = db.path.with_suffix(f".format-{found}.sqlite")
    write_whole(copy, db.contents(), private=True)
    old = Database(copy, "immutable=1")
    try:
        names = old.rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        # The order of rows is data: it is the roster's order, and says which shared mark is the latest.
        tables: Tables = {name: old.named_rows(f"SELECT * FROM {name} ORDER BY rowid") for (name,) in names}
        for name in tables:
            db.run(f"DROP TABLE {name}")
        _create_tables(db)
        for step in range(found, FORMAT):
            tables = _STEPS[step](tables)
        for name, rows in tables.items():
            for row in rows:
                db.insert(name, **row)
    finally:
        old.close()


def _create_tables(db: Database) -> None:
    # The statements are run one by one, because `executescript` would commit the transaction.
    statement = ""
    for line in (
        files("problemgen.course.store").joinpath("schema.sql").read_text("utf-8").splitlines(keepends=True)
    ):
        statement += line
        if sqlite3.complete_statement(statement):
            db.run(statement)
            statement = ""
    db.run(f"PRAGMA application_id = {APPLICATION_ID}")
    db.run(f"PRAGMA user_version = {FORMAT}")
