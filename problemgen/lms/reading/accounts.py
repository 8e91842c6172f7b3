"""Who uploaded a file, from the names that Canvas and Moodle give their downloads."""

import re
from collections.abc import Sequence

from problemgen.lms.exchange import Account, Student
from problemgen.lms.tables.headings import fold, tidy

_MOODLE = re.compile(r"(?P<name>[^_]+)_(?P<participant>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?P<name>(?!\d)[a-z0-9\x80-\U0010ffff]*)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d{2,19})"
    r"_(?:(?P<upload>[1-9]\d{0,17})_.|(?:text|link)\.html$)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)_(?P<upload>[1-9]\d{0,17})_.")


def account_of(path: Sequence[str]) -> Account | None:
    """The outermost name decides, because the student chose the rest."""
    for part in map(tidy, path):
        if moodle := _MOODLE.match(part):
            return Account("participant", moodle["participant"], moodle["name"])
    file = tidy(path[-1])
    if canvas := _CANVAS_ANONYMOUS.match(file) or _CANVAS.match(file):
        upload = int(canvas["upload"]) if canvas["upload"] else None
        name = canvas.groupdict().get("name", "anonymous")
        return Account("canvas", canvas["user"], name, upload=upload, late=bool(canvas["late"]))
    return None


def belongs_to(account: Account, student: Student) -> bool | None:
    """Whether this is the student's own account; None if there is no telling."""
    own = {student.id.casefold(), *(value.casefold() for value in student.identifiers.values())}
    # A roster's participant numbers may come from another assignment, so they decide nothing.
    theirs = {kind: value for kind, value in account.identifiers.items() if kind != "participant"}
    if account.kind == "canvas" and account.value.isdigit():
        theirs["canvas"] = account.value
    if any(value.casefold() in own for value in theirs.values()):
        return True
    if theirs.keys() & student.identifiers.keys():
        return False
    return True if student.name and _spellings(student.name) & {fold(account.name)} else None


def _spellings(name: str) -> set[str]:
    """A name run together, with each of its words as the start of the surname."""
    words = [fold(word) for word in name.split()]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
