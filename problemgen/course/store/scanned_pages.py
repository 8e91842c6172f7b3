"""Pages of paper. Which page each is, where it lay, what was read and what people said are kept apart."""

import json
from collections.abc import Iterable
from datetime import datetime

from problemgen.course.store.database import Database, Row, dump, load, now, stamp
from problemgen.course.store.paper_contents import BoxReading, Confirmation, Delivery, ScannedPage, WrittenBox
from problemgen.scans.page_contents import BoxState, Sighting
from problemgen.support.messages import Message, message
from problemgen.support.storable_text import storable

# A page is where its latest submission is, since `approve --for` moves only that.
_PAGES = """
SELECT scans.*, coalesce(latest.sheet, scans.sheet) AS now_on, latest.id AS submission,
  holds.state, holds.code AS hold, holds.details
FROM scans LEFT JOIN submissions latest ON latest.id = (
  SELECT max(id) FROM submissions WHERE scan = scans.id
  AND NOT EXISTS (SELECT 1 FROM choices WHERE submission = submissions.id AND choice = 'withdrawn')
) LEFT JOIN holds ON holds.submission = latest.id"""
_LATEST = "(SELECT max(id) FROM confirmations WHERE box = readings.id AND NOT taken_back AND {})"
_BOXES = f"""
SELECT readings.id, scan, field, kind, state, readings.text, doubt,
  said.text AS confirmed, said.who, said.by_student, said.step, said.referred,
  offered.text AS suggestion,
  (SELECT text FROM confirmations WHERE id = {_LATEST.format("by_student")}) AS own_text
FROM readings LEFT JOIN confirmations said ON said.id = {_LATEST.format("counts")}
LEFT JOIN confirmations offered ON offered.id = {_LATEST.format("NOT counts")}"""


class ScannedPages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self,
        key: str,
        delivery: Delivery,
        number: int,
        *,
        image: str,
        sighting: Sighting | None,
        problem: Message | None,
        strays: bool,
        unused: bool,
    ) -> int:
        id = self._db.insert(
            "scans",
            key=key,
            delivery=dump(delivery),
            sender=delivery.sender,
            number=number,
            image=image,
            received=stamp(now()),
            code=str(sighting.code) if sighting else "",
            problem=dump(problem) if problem else None,
            strays=strays,
            unused=unused,
        )
        if sighting:
            self._db.insert("alignments", scan=id, sighting=dump(sighting))
        return id

    def with_key(self, key: str) -> ScannedPage | None:
        return next(iter(self._pages("key = ?", key)), None)

    def find(self, id: int) -> ScannedPage | None:
        return next(iter(self._pages("scans.id = ?", id)), None)

    def page(self, id: int) -> ScannedPage:
        return self._pages("scans.id = ?", id)[0]

    def pages(self) -> list[ScannedPage]:
        return self._pages("1")

    def of_sheet(self, sheet: int) -> list[ScannedPage]:
        """Its pages in order, and then its other pictures, with those that its student sent in vain."""
        touching = (
            "scans.id IN (SELECT id FROM scans WHERE sheet = ? OR sender = ? "
            "UNION SELECT scan FROM submissions WHERE sheet = ?)"
        )
        own = [page for page in self._pages(touching, sheet, sheet, sheet) if page.sheet in (sheet, None)]
        return sorted(own, key=lambda page: (page.page is None, page.page or 0))

    def with_loose_ink(self, sheet: int) -> list[ScannedPage]:
        """The sides of a script on which an answer may stand outside its box."""
        return [page for page in self.of_sheet(sheet) if page.has_loose_ink]

    def is_aligned(self, scan: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM alignments WHERE scan = ?", scan))

    def set_place(self, scan: int, sheet: int | None, page: int | None, code: str) -> None:
        self._db.run("UPDATE scans SET sheet = ?, page = ?, code = ? WHERE id = ?", sheet, page, code, scan)

    def set_delivery(self, scan: int, delivery: Delivery) -> None:
        self._db.run("UPDATE scans SET delivery = ? WHERE id = ?", dump(delivery), scan)

    def set_aside(self, scan: int, aside: bool) -> None:
        self._db.run("UPDATE scans SET aside = ? WHERE id = ?", aside, scan)

    def set_duplicate(self, scan: int, duplicate: bool) -> None:
        self._db.run("UPDATE scans SET duplicate = ? WHERE id = ?", duplicate, scan)

    def _pages(self, condition: str, *values: object) -> list[ScannedPage]:
        return list(map(_page, self._db.named_rows(f"{_PAGES} WHERE {condition} ORDER BY scans.id", *values)))

    def set_readings(self, scan: int, readings: Iterable[BoxReading]) -> None:
        """A box that is read again keeps its id, and so whatever people have said about it."""
        self._db.run_many(
            "INSERT INTO readings (scan, field, kind, state, text, doubt, crop) VALUES (?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (scan, field) DO UPDATE SET "
            "text = excluded.text, doubt = excluded.doubt, crop = excluded.crop",
            [
                (scan, box.field, box.kind, box.state, box.text, box.doubt and dump(box.doubt), box.crop)
                for box in readings
            ],
        )

    def box(self, id: int) -> WrittenBox:
        return self.boxes([id])[id]

    def boxes(self, ids: Iterable[int]) -> dict[int, WrittenBox]:
        listed = "readings.id IN (SELECT value FROM json_each(?))"
        return {box.id: box for box in self._boxes(listed, json.dumps(list(ids)))}

    def boxes_on(self, scan: int) -> list[WrittenBox]:
        return self._boxes("scan = ?", scan)

    def crop(self, box: int) -> bytes:
        return bytes(self._db.value("SELECT crop FROM readings WHERE id = ?", box) or b"")

    def _boxes(self, condition: str, *values: object) -> list[WrittenBox]:
        query = f"{_BOXES} WHERE {condition} ORDER BY readings.id"
        return list(map(_box, self._db.named_rows(query, *values)))

    def sheets_of(self, scan: int) -> list[int]:
        """Every sheet whose marks may rest on this scan's boxes."""
        return [id for (id,) in self._db.rows("SELECT DISTINCT sheet FROM submissions WHERE scan = ?", scan)]

    def next_step(self) -> int:
        return int(self._db.value("SELECT coalesce(max(step), 0) + 1 FROM confirmations"))

    def confirm(self, box: int, said: Confirmation, counts: bool = True) -> None:
        self._db.insert(
            "confirmations",
            step=said.step,
            box=box,
            text=storable(said.text),
            who=storable(said.who),
            by_student=said.by_student,
            referred=said.referred,
            counts=counts,
            at=stamp(now()),
        )

    def last_step(self, who: str) -> int | None:
        query = "SELECT max(step) FROM confirmations WHERE who = ? AND NOT by_student AND NOT taken_back"
        step: int | None = self._db.value(query, who)
        return step

    def of_step(self, step: int) -> list[WrittenBox]:
        said = "readings.id IN (SELECT box FROM confirmations WHERE step = ? AND NOT taken_back)"
        return self._boxes(said, step)

    def take_back(self, step: int, box: int) -> None:
        self._db.run("UPDATE confirmations SET taken_back = 1 WHERE step = ? AND box = ?", step, box)


def _page(row: Row) -> ScannedPage:
    return ScannedPage(
        id=row["id"],
        delivery=load(Delivery, row["delivery"]),
        number=row["number"],
        image=row["image"],
        received=datetime.fromisoformat(row["received"]),
        code=row["code"],
        sheet=row["now_on"],
        page=row["page"],
        problem=load(Message, row["problem"]) if row["problem"] else None,
        strays=bool(row["strays"]),
        unused=bool(row["unused"]),
        duplicate=bool(row["duplicate"]),
        aside=bool(row["aside"]),
        submission=row["submission"],
        standing=(row["state"] or "counted") if row["submission"] else None,
        hold=message(row["hold"], *json.loads(row["details"])) if row["hold"] else None,
    )


def _box(row: Row) -> WrittenBox:
    said = None
    if row["step"]:
        said = Confirmation(
            row["confirmed"], row["who"], bool(row["by_student"]), row["step"], bool(row["referred"])
        )
    return WrittenBox(
        id=row["id"],
        scan=row["scan"],
        field=row["field"],
        kind=row["kind"],
        state=BoxState(row["state"]),
        reading=row["text"],
        doubt=load(Message, row["doubt"]) if row["doubt"] else None,
        confirmation=said,
        suggestion=row["suggestion"],
        own_text=row["own_text"],
    )
