"""The secret tokens in the links that open the assignment in a browser."""

from problemgen.course.store.contents import Link, Role
from problemgen.course.store.database import Database, now, stamp


class Tokens:
    """A revoked link stays on record, but is never found."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def in_force(self) -> list[Link]:
        return self._select("1")

    def find(self, token: str) -> Link | None:
        return next(iter(self._select("token = ?", token)), None)

    def held_by(self, role: Role, name: str) -> Link | None:
        return next(iter(self._select("role = ? AND name = ?", role, name)), None)

    def add(self, link: Link) -> None:
        self._db.insert("links", token=link.token, role=link.role, name=link.name, created=stamp(now()))

    def revoke(self, role: Role, name: str) -> bool:
        update = "UPDATE links SET revoked = ? WHERE role = ? AND name = ? AND revoked IS NULL"
        return self._db.run(update, stamp(now()), role, name) > 0

    def _select(self, condition: str, *values: object) -> list[Link]:
        query = f"SELECT token, role, name FROM links WHERE revoked IS NULL AND {condition}"
        return [Link(*row) for row in self._db.rows(query, *values)]
