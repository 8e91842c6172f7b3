"""Where SQL may be, and how the file is written."""

import ast
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import problemgen
from problemgen.course.store import database
from problemgen.course.store.assignment import STORE_FILE, Store

SOURCE = Path(problemgen.__file__).parent
PACKAGE = SOURCE / "course" / "store"
SQL = re.compile(r"\b(SELECT .* FROM|(INSERT|REPLACE) .*INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b", re.DOTALL)

WRITING = """
import pathlib, sys
from problemgen.course.store import database
from problemgen.course.store.assignment import Store

database.LOG_BYTES = 20_000
with Store.open(pathlib.Path(sys.argv[1])) as store:
    for n in range(200):
        store.log(sys.argv[2], None, str(n))
"""


def nodes(inside):
    for path in SOURCE.rglob("*.py"):
        if path.is_relative_to(PACKAGE) == inside:
            yield from ((path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))))


def texts(inside):
    return [
        (p, n.value) for p, n in nodes(inside) if isinstance(n, ast.Constant) and isinstance(n.value, str)
    ]


def test_nothing_outside_the_package_has_sql_or_a_way_to_run_it(store):
    assert any(SQL.search(text) for _, text in texts(inside=True))
    assert not [(path, text) for path, text in texts(inside=False) if SQL.search(text)]
    for path, node in nodes(inside=False):
        names = {getattr(node, part, None) for part in ("name", "module", "attr")}
        assert not names & {"sqlite3", "Database", "_db"}, path
    assert not [name for name in ("rows", "value", "run", "insert") if hasattr(store, name)]


def test_every_insert_names_its_columns():
    inserts = [text for _, text in texts(inside=True) if re.search(r"INTO \w", text)]
    assert inserts
    assert not [text for text in inserts if not re.search(r"INTO \w+ \(\w", text)]


def test_a_commit_waits_for_the_drive(store):
    assert (store._db.value("PRAGMA synchronous"), store._db.value("PRAGMA fullfsync")) == (2, 1)


def test_nobody_can_write_while_the_log_is_checkpointed(store, monkeypatch):
    """SQLite's WAL-reset bug needs a commit to land while a checkpoint is starting."""
    connect, rivals = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(store.folder / STORE_FILE, timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                    rivals.append("let in")
                except sqlite3.OperationalError as error:
                    rivals.append(error.sqlite_errorname)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(database, "LOG_BYTES", 50_000)
    with Store.open(store.folder) as writer:
        assert writer._db.value("PRAGMA wal_autocheckpoint") == 0
        for n in range(100):
            writer.log("me", None, str(n))
    assert set(rivals) == {"SQLITE_BUSY"}
    assert len(rivals) < 20
    assert Path(f"{store.folder / STORE_FILE}-wal").stat().st_size < 100_000


def test_processes_that_write_and_checkpoint_at_once_lose_nothing(store):
    store.close()
    writers = [subprocess.Popen([sys.executable, "-c", WRITING, store.folder, who]) for who in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    for who in "abc":
        assert [event.message for event in store.events() if event.who == who] == list(map(str, range(200)))
    assert store._db.rows("PRAGMA integrity_check") == [("ok",)]
