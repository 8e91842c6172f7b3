"""Which student an identifier, a name or an LMS account means. It never guesses."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError, nearest
from problemgen.lms.exchange import Account, Student
from problemgen.lms.reading.accounts import belongs_to, lasting
from problemgen.support.tables.tidying import fold

# Looking for a near match reads every identifier, and a file from another class has none to find.
_SUGGESTIONS = 25
_SHORT_ID = 4


class Directory:
    def __init__(self, sheets: Iterable[IssuedSheet], without_sheet: Iterable[Student] = ()) -> None:
        self._attempts: dict[str, list[IssuedSheet]] = defaultdict(list)
        self._students = {student.id: student for student in without_sheet}
        self._by_identity: dict[str, IssuedSheet] = {}
        for sheet in sheets:
            self._attempts[sheet.student.id].append(sheet)
            self._students[sheet.student.id] = sheet.student
            self._by_identity[sheet.identity] = sheet
        self._exact: dict[str, set[str]] = defaultdict(set)
        self._without_zeros: dict[str, set[str]] = defaultdict(set)
        self._by_letters: dict[str, set[str]] = defaultdict(set)
        self.identifiers: dict[str, Student] = {}
        for id, student in self._students.items():
            copies = (sheet.copy for sheet in self._attempts.get(id, ()) if sheet.copy)
            for value in (id, *student.identifiers.values(), *copies):
                self._exact[value.casefold()].add(id)
                self._without_zeros[_unpadded(value)].add(id)
                self.identifiers[value] = student
            if student.name:
                self._by_letters[_letters(student.name)].add(id)
        self._suggestions = _SUGGESTIONS

    def with_identity(self, identity: str | None) -> IssuedSheet | None:
        return self._by_identity.get(identity or "")

    def attempts(self, student: Student) -> list[IssuedSheet]:
        return self._attempts[student.id]

    def latest(self, student: Student) -> IssuedSheet:
        return self._attempts[student.id][-1]

    def find(self, identifiers: Sequence[str], name: str = "") -> Student:
        """The one student whom every known identifier fits; by name only if there is no identifier."""
        fits = {text: ids for text in identifiers if (ids := self.having(text))}
        if not identifiers and name:
            fits = {name: ids} if (ids := self._named(name)) else {}
        if not fits:
            raise UserError(self._unknown(identifiers, name))
        common = set.intersection(*fits.values())
        if not common:
            meanings = "; ".join(f"'{text}' is {self._listed(ids)}" for text, ids in fits.items())
            raise UserError(
                f"It names different students: {meanings}. Correct it, or choose with --id-column."
            )
        # One student's id may be another's number in the LMS.
        own = {id for id in common if id.casefold() in map(str.casefold, identifiers)}
        if len(own or common) > 1:
            raise UserError(f"'{next(iter(fits))}' could be {self._listed(common)}. Give the id in full.")
        student = self._students[(own or common).pop()]
        # A slip in typing an id often gives a classmate's.
        if (named := self._named(name)) and student.id not in named:
            raise UserError(
                f"It names different students: '{next(iter(fits))}' is {student.label}; "
                f"'{name}' is {self._listed(named)}. Correct it."
            )
        return student

    def possible_sheets(self, identifiers: Iterable[str], name: str) -> list[IssuedSheet]:
        """The latest sheet of everyone whom the name or any of the identifiers fits."""
        ids = self._named(name).union(*map(self.having, identifiers))
        return [self._attempts[id][-1] for id in sorted(ids)]

    def printed_on(self, text: str) -> list[IssuedSheet]:
        """The latest sheets of those whom printed pages name: by name and id, or failing that by either."""
        lines, words, letters = set(map(str.strip, text.splitlines())), set(text.split()), fold(text)
        named = {
            id for id, student in self._students.items() if (name := fold(student.name)) and name in letters
        }
        # A short id may well be a number in a question, unless it stands where the heading puts it.
        numbered = {id for id in self._students if id in words}
        headed = {
            id
            for id in numbered
            if len(id) > _SHORT_ID
            or any(line.endswith(f"· {id}") for line in lines)
            or not self._students[id].name
        }
        return [self._attempts[id][-1] for id in sorted(named & numbered or headed or named)]

    def is_name(self, text: str) -> bool:
        return not self.having(text) and bool(self._named(text))

    def same_person(self, listed: Student) -> Student | None:
        """The student already in the class whom a row of another roster means."""
        own = {
            id for id in self._exact.get(listed.id.casefold(), ()) if id.casefold() == listed.id.casefold()
        }
        ids = own or {
            id
            for kind, value in lasting(listed.identifiers).items()
            for id in self.having(value)
            if _unpadded(self._students[id].identifiers.get(kind, id)) == _unpadded(value)
        }
        if len(ids) > 1:
            raise UserError(f"{listed.label} could be {self._listed(ids)}. Correct the roster.")
        return self._students[min(ids)] if ids else None

    def owners(self, account: Account) -> list[Student]:
        """The students whose LMS account this may be."""
        ids = self._by_letters.get(_letters(account.name), set()).union(
            *map(self.having, (account.value, *account.identifiers.values()))
        )
        return [self._students[id] for id in sorted(ids) if belongs_to(account, self._students[id])]

    def having(self, identifier: str) -> set[str]:
        text = identifier.strip().casefold()
        return self._exact.get(text) or self._without_zeros.get(_unpadded(text), set())

    def _named(self, name: str) -> set[str]:
        candidates = self._by_letters.get(_letters(name), ())
        return {id for id in candidates if _words(self._students[id].name) == _words(name)}

    def _listed(self, ids: Collection[str]) -> str:
        return " or ".join(self._students[id].label for id in sorted(ids))

    def _unknown(self, identifiers: Sequence[str], name: str) -> str:
        given = [*identifiers, name] if name else identifiers
        if not given:
            return "It does not say whose answers these are. Add the student's id."
        message = f"No student is known as {' or '.join(repr(text) for text in given)}."
        if namesakes := self._named(name):
            return f"{message} Did you mean {self._listed(namesakes)}?"
        self._suggestions -= 1
        for text in given if self._suggestions >= 0 else ():
            known = [*self.identifiers, *(student.name for student in self._students.values())]
            if near := _clearly_nearest(text, known):
                return f"{message} Did you mean '{near}'?"
        if any(sheet.copy for sheet in self._by_identity.values()):
            return f"{message} Say which copy is theirs with `problemgen assign`."
        return f"{message} For a late joiner, use `problemgen add`."


def find_sheets(store: Store, names: Iterable[str]) -> list[IssuedSheet]:
    """The latest sheet of each student named on the command line, by any identifier or in full."""
    directory = Directory(store.all_sheets())
    students = (
        directory.find([], name) if directory.is_name(name) else directory.find([name]) for name in names
    )
    return list({student.id: directory.latest(student) for student in students}.values())


def _unpadded(identifier: str) -> str:
    """As it compares once a spreadsheet has dropped its leading zeros."""
    return identifier.casefold().lstrip("0") or identifier[:1]


def _letters(name: str) -> str:
    """A name's letters in order, which stay the same however an LMS arranges or joins its parts."""
    return "".join(sorted(fold(name)))


def _words(name: str) -> list[str]:
    return sorted(map(fold, name.replace(",", " ").split()))


def _clearly_nearest(text: str, known: Sequence[str]) -> str | None:
    """Consecutive ids are equally near a mistyped one, and naming any of them would be a guess."""
    near = nearest(text, known)
    if near is None:
        return None
    rival = nearest(text, [other for other in known if other.casefold() != near.casefold()])
    return near if rival is None or _likeness(rival, text) < _likeness(near, text) else None


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio()
