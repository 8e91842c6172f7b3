"""Copies that are printed without a name, and saying who wrote each.

What a copy prints never changes. Until its writer is known, a stand-in whose id is the copy's letters holds
it, so it is marked like any sheet. Its work and marks go with it to whoever is named.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice, product
from string import ascii_uppercase

from problemgen.course.issue.file_names import file_stem, new_identity
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError
from problemgen.lms.exchange import Student


def stand_ins(copies: int, students: Sequence[Student]) -> list[Student]:
    """A to Z, then AA and so on, passing over whatever is a student's username."""
    codes = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    taken = _identifiers(students)
    return [Student(code, "", {}) for code in islice((code for code in codes if code not in taken), copies)]


def find_copy(store: Store, code: str) -> IssuedSheet:
    copies = {sheet.copy: sheet for sheet in store.all_sheets() if sheet.copy}
    if not copies:
        raise UserError("This assignment has no unnamed copies: every sheet was printed with its name.")
    if code.strip().upper() not in copies:
        raise UserError(f"There is no copy '{code}'. Give the version that is printed beside its title.")
    return copies[code.strip().upper()]


def assign(store: Store, code: str, student: Student | None, who: str) -> IssuedSheet:
    """Say who wrote a copy, in place of anyone named before; None for nobody."""
    with store.writing():
        sheet = find_copy(store, code)
        writer = student or Student(sheet.copy, "", {})
        if writer.id == sheet.student.id:
            return sheet
        if student:
            _check_has_none(store, student)
        store.set_writer(sheet.id, writer)
        if not sheet.is_unnamed:
            store.log(who, sheet.student.id, f"Copy {sheet.copy} is not theirs after all.")
        if student:
            store.log(who, student.id, f"Wrote copy {sheet.copy}.")
    return store.sheet(sheet.id)


def assign_photocopy(store: Store, code: str, student: Student, who: str) -> IssuedSheet:
    """Say that a student wrote on a version that others may have too. They get a sheet of their own."""
    with store.writing():
        version, everyone = find_copy(store, code).version, store.all_sheets()
        for sheet in store.attempts(student.id):
            if sheet.version == version:
                return sheet
        taken = _identifiers(sheet.student for sheet in everyone) | _identifiers(store.without_sheet())
        taken |= {sheet.copy for sheet in everyone} | _identifiers([student])
        copy = next(copy for number in count(2) if (copy := f"{version}{number}") not in taken)
        stem = file_stem(copy, 1, {sheet.stem.lower() for sheet in everyone})
        original, holder = find_copy(store, version), Student(copy, "", {})
        store.add_sheet(replace(original, student=holder, copy=copy, stem=stem, identity=new_identity(store)))
        return assign(store, copy, student, who)


def swap(store: Store, owner: IssuedSheet, writer: IssuedSheet, who: str) -> None:
    """Say that a student wrote on a classmate's named sheet. The two exchange sheets, with their work."""
    with store.writing():
        if owner.id == writer.id or owner.copy or writer.copy:
            raise UserError("Give two different students whose sheets were printed with their names.")
        for sheet in (owner, writer):
            counted = (each for each in store.hand_ins.of_sheet(sheet.id) if each.standing == "counted")
            if any(each.route not in ("scanned", "model") or each.account for each in counted):
                raise UserError(f"{sheet.student.label} sent work for their sheet, so it has to stay theirs.")
        store.swap_writers(owner, writer)
        for sheet, other in ((owner, writer), (writer, owner)):
            (store.private / "feedback" / f"{sheet.stem}.pdf").unlink(missing_ok=True)
            store.log(who, sheet.student.id, f"Exchanged sheets with {other.student.label}.")


def written_by_nobody(store: Store) -> list[IssuedSheet]:
    """The copies from which something has come back, and whose writer is not yet known."""
    hand_ins = store.hand_ins
    return [
        sheet
        for sheet in store.all_sheets()
        if sheet.is_unnamed
        and (
            hand_ins.work(sheet.id)
            or hand_ins.held(sheet.id)
            or hand_ins.problems(sheet.id)
            or store.hand_marks.any_on(sheet.id)
        )
    ]


def _check_has_none(store: Store, student: Student) -> None:
    if any(sheet.copy == student.id.upper() for sheet in store.all_sheets()):
        raise UserError(f"'{student.id}' is what a copy is called. Give the student's id.")
    for own in store.attempts(student.id):
        if own.copy:
            raise UserError(
                f"{student.label} has copy {own.copy} already. If that is wrong, take it back first: "
                f"problemgen assign {store.folder} {own.copy} --nobody"
            )
        if own.attempt == 1:
            raise UserError(f"{student.label} was issued a sheet with their name on it.")


def _identifiers(students: Iterable[Student]) -> set[str]:
    return {value.upper() for student in students for value in (student.id, *student.identifiers.values())}
