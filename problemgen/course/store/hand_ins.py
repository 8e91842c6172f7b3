"""What students handed in: submissions, holds, the work that counts, and files that gave no answers."""

import json
from datetime import datetime

from problemgen.course.store.contents import Received, Standing, Work
from problemgen.course.store.database import Database, dump, load, moment, now, stamp, storable
from problemgen.lms.exchange import Account, Problem
from problemgen.support.messages import Message, message


class HandIns:
    """Submissions are listed oldest first, by their own times."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, new: Received, digest: str) -> int:
        return self._db.insert(
            "submissions",
            sheet=new.sheet,
            digest=digest,
            source=new.source,
            account=dump(new.account) if new.account else None,
            received=stamp(new.received),
            time=stamp(new.time),
            ordered=stamp(new.ordered),
            answers=json.dumps(new.answers),
            damaged=json.dumps(new.damaged),
            skipped=json.dumps(new.skipped),
        )

    def everything(self) -> list[Received]:
        return self._select("1")

    def numbered(self, id: int) -> Received | None:
        return next(iter(self._select("id = ?", id)), None)

    def with_digest(self, student: str, digest: str) -> Received | None:
        same = "sheet IN (SELECT id FROM sheets WHERE student = ?) AND digest = ?"
        return next(iter(self._select(same, student, digest)), None)

    def of_sheet(self, sheet: int) -> list[Received]:
        return self._select("sheet = ?", sheet)

    def with_evidence_of_order(self, sheet: int) -> list[Received]:
        """The submissions that came through an LMS, or whose own time is later than their place."""
        return self._select("sheet = ? AND (account IS NOT NULL OR time > ordered)", sheet)

    def held(self) -> list[Received]:
        return self._select("id IN (SELECT submission FROM holds WHERE state = 'held')")

    def set_hold(self, submission: int, hold: Message, state: Standing) -> None:
        details = json.dumps(hold.details)
        self._db.upsert("holds", submission=submission, state=state, code=hold.code, details=details)

    def remove_hold(self, submission: int) -> None:
        self._db.run("DELETE FROM holds WHERE submission = ?", submission)

    def work(self, sheet: int) -> Work | None:
        body = self._db.value("SELECT body FROM work WHERE sheet = ?", sheet)
        return load(Work, body) if body else None

    def set_work(self, sheet: int, work: Work) -> None:
        self._db.upsert("work", sheet=sheet, body=dump(work))

    def remove_work(self, sheet: int) -> None:
        self._db.run("DELETE FROM work WHERE sheet = ?", sheet)

    def add_problem(self, sheet: int, source: str, message: str, account: Account | None) -> None:
        self._db.run(
            "INSERT OR IGNORE INTO problems (sheet, source, message, account, received) "
            "VALUES (?, ?, ?, ?, ?)",
            *(sheet, storable(source), storable(message), dump(account) if account else None, stamp(now())),
        )

    def problems(self, sheet: int) -> list[Problem]:
        """The files handed in for this sheet that gave no answers."""
        rows = self._db.rows("SELECT source, message FROM problems WHERE sheet = ? ORDER BY received", sheet)
        return [Problem(*row) for row in rows]

    def with_later_problems(self) -> set[int]:
        """Sheets with work that counts, and a file that came after all of it and could not be marked."""
        rows = self._db.rows(
            "SELECT sheet FROM problems JOIN work USING (sheet) "
            "WHERE received > (SELECT max(received) FROM submissions WHERE sheet = problems.sheet)"
        )
        return {sheet for (sheet,) in rows}

    def _select(self, condition: str, *values: object) -> list[Received]:
        query = f"FROM submissions LEFT JOIN holds ON submission = id WHERE {condition} ORDER BY ordered, id"
        return [
            Received(
                id=row["id"],
                sheet=row["sheet"],
                source=row["source"],
                account=load(Account, row["account"]) if row["account"] else None,
                received=datetime.fromisoformat(row["received"]),
                time=moment(row["time"]),
                ordered=datetime.fromisoformat(row["ordered"]),
                answers=json.loads(row["answers"]),
                damaged=json.loads(row["damaged"]),
                skipped=tuple(json.loads(row["skipped"])),
                standing=row["state"] or "counted",
                hold=message(row["code"], *json.loads(row["details"])) if row["code"] else None,
            )
            for row in self._db.named_rows(f"SELECT * {query}", *values)
        ]
