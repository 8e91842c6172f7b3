"""What markers decided: marks given by hand, retyped answers and further accepted answers."""

from dataclasses import dataclass, replace

from problemgen.course.store.contents import Decision, Mark
from problemgen.course.store.database import Database, dump, load

_IS_LATEST = (
    "NOT EXISTS (SELECT 1 FROM decisions later WHERE NOT later.taken_back AND later.id > decisions.id "
    "AND (later.sheet, later.field) = (decisions.sheet, decisions.field))"
)


@dataclass(frozen=True, slots=True)
class MarkerAct:
    """What a marker did to one student's answer: gave it a mark, or retyped it."""

    id: int
    step: int
    sheet: int
    field: str
    who: str
    basis: str
    decision: Decision | None
    original: str | None
    typed: str | None


class HandMarks:
    """Acts are listed oldest first, without those that were taken back."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def decisions(self, sheet: int) -> dict[str, tuple[str, Decision]]:
        """Those in force, by field, each with the basis of the answer that it was given to."""
        latest = self._select(f"sheet = ? AND {_IS_LATEST}", sheet)
        return {each.field: (each.basis, each.decision) for each in latest if each.decision}

    def retyped(self, sheet: int) -> dict[tuple[str, str], str]:
        """By field and original text."""
        acts = self._select("sheet = ? AND body IS NULL", sheet)
        return {(each.field, each.original or ""): each.typed or "" for each in acts}

    def any_on(self, sheet: int) -> bool:
        """Whether a person has marked or typed in any answer of this sheet."""
        return bool(self._db.value("SELECT 1 FROM decisions WHERE sheet = ? AND NOT taken_back", sheet))

    def shared(self, basis: str) -> Decision | None:
        """The latest decision that was given to every answer with this basis."""
        acts = self._select("shared AND basis = ?", basis, order="step DESC LIMIT 1")
        return acts[0].decision if acts else None

    def history(self, sheet: int, field: str) -> list[MarkerAct]:
        return self._select("sheet = ? AND field = ?", sheet, field)

    def of_field(self, field: str) -> list[MarkerAct]:
        return self._select("field = ?", field)

    def of_step(self, step: int) -> list[MarkerAct]:
        return self._select("step = ?", step)

    def retyping_of(self, basis: str) -> MarkerAct | None:
        return next(reversed(self._select("basis = ? AND body IS NULL", basis)), None)

    def last_by(self, who: str) -> MarkerAct | None:
        """This marker's latest shared mark or retyping that nothing has replaced."""
        own = f"who = ? AND (shared OR body IS NULL) AND {_IS_LATEST}"
        return next(iter(self._select(own, who, order="step DESC LIMIT 1")), None)

    def withdrawn_note(self, basis: str, who: str) -> str:
        """The comment on the mark that this marker last took back from this answer."""
        query = "SELECT body FROM decisions WHERE basis = ? AND who = ? AND taken_back AND body NOT NULL"
        body = self._db.value(f"{query} ORDER BY id DESC", basis, who)
        return load(Decision, body).note if body else ""

    def next_step(self) -> int:
        return int(self._db.value("SELECT coalesce(max(step), 0) + 1 FROM decisions"))

    def add(self, mark: Mark, decision: Decision) -> None:
        self._insert(mark, decision.step, decision.who, shared=decision.shared, body=dump(decision))

    def retype(self, mark: Mark, text: str, who: str, step: int) -> None:
        self._insert(mark, step, who, original=mark.typed, typed=text)

    def revise(self, act: MarkerAct, decision: Decision) -> None:
        self._db.run("UPDATE decisions SET body = ? WHERE id = ?", dump(decision), act.id)

    def take_back(self, act: MarkerAct) -> None:
        self._db.run("UPDATE decisions SET taken_back = 1 WHERE id = ?", act.id)

    def stop_sharing(self, step: int, basis: str) -> None:
        self._db.run("UPDATE decisions SET shared = 0 WHERE step = ? AND basis = ?", step, basis)

    def forget(self, sheet: int) -> None:
        """Takes back every mark and retyped answer on a sheet."""
        self._db.run("UPDATE decisions SET taken_back = 1 WHERE sheet = ?", sheet)

    def _insert(self, mark: Mark, step: int, who: str, **columns: object) -> None:
        place = {"sheet": mark.sheet, "field": mark.field, "basis": mark.basis}
        self._db.insert("decisions", step=step, who=who, **place, **columns)

    def _select(self, condition: str, *values: object, order: str = "id") -> list[MarkerAct]:
        rows = self._db.rows(
            "SELECT id, step, sheet, field, who, basis, body, original, typed FROM decisions "
            f"WHERE NOT taken_back AND {condition} ORDER BY {order}",
            *values,
        )
        acts = []
        for id, step, sheet, field, who, basis, body, original, typed in rows:
            decision = replace(load(Decision, body), step=step) if body else None
            acts.append(MarkerAct(id, step, sheet, field, who, basis, decision, original, typed))
        return acts

    def accepted(self, variant: int) -> dict[str, list[str]]:
        """The further answers accepted for a variant, by answer name."""
        found: dict[str, list[str]] = {}
        for answer, value in self._db.rows("SELECT answer, value FROM accepted WHERE variant = ?", variant):
            found.setdefault(answer, []).append(value)
        return found

    def accept(self, variant: int, answer: str, value: str) -> None:
        self._db.upsert("accepted", variant=variant, answer=answer, value=value)

    def stop_accepting(self, variant: int, answer: str, value: str) -> bool:
        """Whether the value was accepted until now."""
        delete = "DELETE FROM accepted WHERE (variant, answer, value) = (?, ?, ?)"
        return self._db.run(delete, variant, answer, value) > 0
