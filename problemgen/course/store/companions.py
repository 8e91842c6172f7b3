"""The bytes of the pictures and tables that questions and variants refer to, each kept once."""

from functools import cache

from problemgen.course.store.database import Database, Record, adapter


class Companions:
    def __init__(self, db: Database) -> None:
        self._db = db
        # A digest always names the same bytes, so all the variants that have them share one copy.
        self._packed = cache(self._fetch)

    def _fetch(self, digest: str) -> bytes:
        packed: bytes = self._db.value("SELECT packed FROM companions WHERE digest = ?", digest)
        return packed

    def dump(self, kind: type[Record], record: Record) -> str:
        """The record's JSON, once every file that it refers to is in the store."""
        found: dict[str, bytes] = {}
        text = adapter(kind).dump_json(record, context=found).decode()
        if found:
            insert = "INSERT OR IGNORE INTO companions (digest, packed) VALUES (?, ?)"
            self._db.run_many(insert, found.items())
        return text

    def load(self, kind: type[Record], text: str) -> Record:
        record: Record = adapter(kind).validate_json(text, context=self._packed)
        return record
