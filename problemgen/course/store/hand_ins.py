"""What students handed in: submissions, holds, the work that counts, and files that gave no answers."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

from problemgen.course.store.contents import Choice, PaperSide, Received, Standing, Work
from problemgen.course.store.database import Database, dump, load, moment, now, stamp
from problemgen.lms.exchange import Account, Problem
from problemgen.support.messages import Message, message
from problemgen.support.storable_text import storable

_REHEARSED = "route = 'model' AND id NOT IN (SELECT submission FROM choices WHERE choice = 'withdrawn')"


class HandIns:
    """Submissions are listed oldest first, by their own times."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, new: Received) -> int:
        return self._db.insert(
            "submissions",
            sheet=new.sheet,
            route=new.route,
            source=new.source,
            origin=new.origin,
            file=new.file,
            account=dump(new.account) if new.account else None,
            received=stamp(new.received),
            time=stamp(new.time),
            clock=new.clock,
            saved=stamp(new.saved),
            ordered=stamp(new.ordered),
            answers=json.dumps(new.answers),
            damaged=json.dumps({field: asdict(cause) for field, cause in new.damaged.items()}),
            skipped=json.dumps(new.skipped),
            doubt=dump(new.doubt) if new.doubt else None,
            corrects=new.corrects,
            scan=new.scan,
            side=dump(new.side) if new.side else None,
        )

    def everything(self) -> list[Received]:
        return self._select("1")

    def numbered(self, id: int) -> Received | None:
        return next(iter(self._select("id = ?", id)), None)

    def of_sheet(self, sheet: int) -> list[Received]:
        return self._select("sheet = ?", sheet)

    def of_scan(self, scan: int) -> list[Received]:
        return self._select("scan = ?", scan)

    def files_of(self, student: str) -> list[Received]:
        """What `mark` has recorded for any of a student's attempts, apart from pages of paper."""
        own = "sheet IN (SELECT id FROM sheets WHERE student = ?)"
        return self._select(f"{own} AND scan IS NULL AND route NOT IN ('typed', 'uploaded')", student)

    def readings_of(self, originals: Sequence[int]) -> list[Received]:
        """These submissions, and those that correct them."""
        return self._select(
            "coalesce(corrects, id) IN (SELECT value FROM json_each(?))", json.dumps(originals)
        )

    def last_reading(self, origin: str) -> list[int]:
        """The submissions that a table held when it was last marked, by their first readings."""
        rows = self._db.value("SELECT submissions FROM last_readings WHERE origin = ?", storable(origin))
        return list(json.loads(rows or "[]"))

    def set_last_reading(self, origin: str, originals: Sequence[int]) -> None:
        self._db.upsert("last_readings", origin=storable(origin), submissions=json.dumps(originals))

    def held(self, sheet: int | None = None) -> list[Received]:
        waiting = "id IN (SELECT submission FROM holds WHERE state = 'held')"
        return self._select(f"{waiting} AND sheet = coalesce(?, sheet)", sheet)

    def set_aside(self, sheet: int) -> list[Received]:
        """Those of a sheet that are held or were rejected."""
        return self._select("sheet = ? AND state IN ('held', 'rejected')", sheet)

    def files_from(self, sheet: int, source: str) -> dict[str, datetime]:
        """The files that were kept from one source, readable or not, and when each first came."""
        rows = self._db.rows(
            "SELECT file, min(received) AS first FROM (SELECT sheet, source, file, received FROM submissions "
            "UNION ALL SELECT sheet, source, file, received FROM problems) "
            "WHERE sheet = ? AND source = ? AND file != '' GROUP BY file ORDER BY first",
            *(sheet, source),
        )
        return {file: datetime.fromisoformat(received) for file, received in rows}

    def rehearsed(self) -> list[Received]:
        return self._select(_REHEARSED)

    def is_rehearsal(self) -> bool:
        """Whether the grades are those of the model answers."""
        return bool(self._db.value(f"SELECT 1 FROM submissions WHERE {_REHEARSED} LIMIT 1"))

    def has_work(self) -> bool:
        """Whether any submission counts or is held."""
        return bool(self._db.value("SELECT 1 FROM work UNION ALL SELECT 1 FROM holds WHERE state = 'held'"))

    def choose(self, submission: int, choice: Choice | None) -> None:
        if choice:
            self._db.upsert("choices", submission=submission, choice=choice)
        else:
            self._db.run("DELETE FROM choices WHERE submission = ?", submission)

    def work(self, sheet: int) -> Work | None:
        body = self._db.value("SELECT body FROM work WHERE sheet = ?", sheet)
        return load(Work, body) if body else None

    def set_work(self, sheet: int, work: Work) -> None:
        if work.ordered:
            self._db.upsert("work", sheet=sheet, body=dump(work))
        else:
            self._db.run("DELETE FROM work WHERE sheet = ?", sheet)

    def set_holds(self, sheet: int, holds: Mapping[int, tuple[Standing, Message]]) -> None:
        self._db.run(
            "DELETE FROM holds WHERE submission IN (SELECT id FROM submissions WHERE sheet = ?)", sheet
        )
        for id, (state, why) in holds.items():
            self._db.insert(
                "holds", submission=id, state=state, code=why.code, details=json.dumps(why.details)
            )

    def add_problem(self, sheet: int, problem: Problem) -> None:
        account = dump(problem.account) if problem.account else None
        self._db.run(
            "INSERT OR IGNORE INTO problems (sheet, source, message, account, received, file) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(
                sheet,
                storable(problem.source),
                _stored_cause(problem),
                account,
                stamp(now()),
                problem.file,
            ),
        )

    def remove_problem(self, sheet: int, source: str) -> None:
        self._db.run("DELETE FROM problems WHERE sheet = ? AND source = ?", sheet, source)

    def problems(self, sheet: int) -> list[Problem]:
        """The files handed in for this sheet that gave no answers."""
        query = "SELECT source, message, file FROM problems WHERE sheet = ? ORDER BY received"
        return [
            Problem(source, load(Message, why), file=file)
            for source, why, file in self._db.rows(query, sheet)
        ]

    def ends_with_unread_file(self, sheet: int) -> bool:
        """Whether a file that gave no answers came after all of the sheet's submissions."""
        latest = "SELECT coalesce(max(received), '') FROM submissions WHERE sheet = problems.sheet"
        query = f"SELECT 1 FROM problems WHERE sheet = ? AND file != '' AND received > ({latest})"
        return bool(self._db.value(query, sheet))

    def add_stray(self, problem: Problem) -> None:
        source, why = storable(problem.source), _stored_cause(problem)
        self._db.upsert("strays", source=source, message=why, file=problem.file)

    def remove_stray(self, source: str) -> None:
        self._db.run("DELETE FROM strays WHERE source = ?", storable(source))

    def strays(self) -> list[Problem]:
        """What was handed in, gave no answers and could be anybody's."""
        rows = self._db.rows("SELECT source, message, file FROM strays ORDER BY source")
        return [Problem(source, load(Message, why), file=file) for source, why, file in rows]

    def with_later_problems(self) -> set[int]:
        """Sheets with work that counts, and a file that came after all of it and could not be marked."""
        rows = self._db.rows(
            "SELECT sheet FROM problems JOIN work USING (sheet) "
            "WHERE received > (SELECT max(received) FROM submissions WHERE sheet = problems.sheet)"
        )
        return {sheet for (sheet,) in rows}

    def _select(self, condition: str, *values: object) -> list[Received]:
        query = (
            "FROM submissions LEFT JOIN holds ON holds.submission = id "
            f"LEFT JOIN choices ON choices.submission = id WHERE {condition} ORDER BY ordered, id"
        )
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
                damaged=load(dict[str, Message], row["damaged"]),
                skipped=tuple(json.loads(row["skipped"])),
                route=row["route"],
                origin=row["origin"],
                file=row["file"],
                clock=row["clock"],
                saved=moment(row["saved"]),
                doubt=load(Message, row["doubt"]) if row["doubt"] else None,
                corrects=row["corrects"],
                side=load(PaperSide, row["side"]) if row["side"] else None,
                choice=row["choice"],
                standing=row["state"] or "counted",
                hold=message(row["code"], *json.loads(row["details"])) if row["code"] else None,
            )
            for row in self._db.named_rows(f"SELECT * {query}", *values)
        ]


def _stored_cause(problem: Problem) -> str:
    cause = problem.cause
    return dump(cause if isinstance(cause, Message) else message("verbatim", storable(cause)))
