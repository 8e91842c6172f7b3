"""Who uploaded a file, by the name of its download, and which student an LMS's account or row is."""

import re
from collections.abc import Iterable, Sequence

from problemgen.lms.exchange import Account, IdKind, Student
from problemgen.support.tables.tidying import fold, tidy

_MOODLE = re.compile(r"(?P<name>[^_]+)_(?P<participant>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?P<name>[a-z0-9_\x80-\U0010ffff]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d{0,19})"
    r"_(?:(?P<upload>[1-9]\d{0,17})_.|(?:text|link)\.html$)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)_(?P<upload>[1-9]\d{0,17})_.")
# A roster's plain `id` may be any of these.
_PLAIN_ID_KINDS: tuple[IdKind, ...] = ("number", "username", "email")


def account_of(path: Sequence[str], students: Iterable[Student] = ()) -> Account | None:
    """The outermost name decides, because the student chose the rest."""
    for part in map(tidy, path):
        if moodle := _MOODLE.match(part):
            return Account("participant", moodle["participant"], moodle["name"])
    file = tidy(path[-1])
    canvas = _CANVAS_ANONYMOUS.match(file) or _named_by_canvas(file, students)
    if not canvas:
        return None
    upload = int(canvas["upload"]) if canvas["upload"] else None
    name = canvas.groupdict().get("name", "anonymous")
    return Account("canvas", canvas["user"], name, upload=upload, late=bool(canvas["late"]))


def _named_by_canvas(file: str, students: Iterable[Student]) -> re.Match[str] | None:
    found = _CANVAS.match(file)
    if not found:
        return None
    name = found["name"]
    is_usual = len(found["user"]) > 2 and "_" not in name and not name[:1].isdigit()
    # Anyone might call a file `hw_1_2_final.pdf`, so such a name needs Canvas's flag or a student's name.
    if is_usual or found["late"] == "_LATE" or any(has_name(student, name) for student in students):
        return found
    return None


def has_any_identifier(student: Student, identifiers: Iterable[str]) -> bool:
    return not student.known_as.isdisjoint(map(str.casefold, identifiers))


def has_name(student: Student, name: str) -> bool:
    """An LMS may run a name together, and may take any of its words for the start of the surname."""
    plain, _, suffix = student.name.partition(",")
    spellings = _rotations(student.name) | {spelling + fold(suffix) for spelling in _rotations(plain)}
    return fold(name) in spellings - {""}


def _rotations(name: str) -> set[str]:
    words = [fold(word) for word in name.replace("_", " ").split()]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def lasting(identifiers: dict[IdKind, str]) -> dict[IdKind, str]:
    """Without Moodle's participant number, which decides nothing since it may be another assignment's."""
    return {kind: value for kind, value in identifiers.items() if kind != "participant"}


def belongs_to(account: Account, student: Student) -> bool | None:
    """Whether this is the student's own account; None if there is no telling."""
    theirs = lasting(account.identifiers)
    if account.kind == "canvas" and account.value.isdigit():
        theirs["canvas"] = account.value
    if has_any_identifier(student, theirs.values()):
        return True
    if theirs.keys() & student.identifiers.keys():
        return False
    return True if has_name(student, account.name) else None


class RowFinder:
    """Finds students among people whom another file lists by their identifiers."""

    def __init__(self, people: Iterable[dict[IdKind, str]]) -> None:
        self._rows: dict[tuple[IdKind, str], set[int]] = {}
        for row, identifiers in enumerate(people):
            for kind, value in identifiers.items():
                self._rows.setdefault((kind, value.casefold()), set()).add(row)

    def find(self, student: Student) -> int | None:
        """The student's row, or None unless exactly one fits."""
        keys = [*lasting(student.identifiers).items(), *((kind, student.id) for kind in _PLAIN_ID_KINDS)]
        rows = {row for kind, value in keys for row in self._rows.get((kind, value.casefold()), ())}
        return rows.pop() if len(rows) == 1 else None
