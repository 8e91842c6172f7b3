"""After the batch: late joiners, resits and reprints. Nobody else's sheet changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from problemgen.course.grading.grades import write_grades
from problemgen.course.handin.matching import Directory
from problemgen.course.issue import copies, handouts
from problemgen.course.issue.issuing import issue_more, learn_identifiers
from problemgen.course.issue.printing import print_sheets
from problemgen.course.release import describe_release
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError, did_you_mean
from problemgen.lms.exchange import Student
from problemgen.render.documents import Layout
from problemgen.render.pdf import require_pdf_support, write_pdfs
from problemgen.support.tables.tidying import fold, tidy


@dataclass(frozen=True, slots=True)
class Printed:
    paths: tuple[Path, ...]
    notes: tuple[str, ...]


def named_student(store: Store, id: str, name: Sequence[str]) -> Student:
    """A student named by hand. Their id is taken to be of the roster's kind, so that exports can use it."""
    if not (id := tidy(id)):
        raise UserError("A student's id cannot be empty.")
    named = (sheet.student for sheet in store.all_sheets() if not sheet.is_unnamed)
    first = next(chain(named, store.without_sheet()), Student("", "", {}))
    kinds = [kind for kind, value in first.identifiers.items() if value == first.id and kind != "email"]
    student = Student(id, tidy(" ".join(name)), {"email": id} if "@" in id else dict.fromkeys(kinds[:1], id))
    same = Directory(store.all_sheets()).same_person(student)
    if same and same.name and student.name and fold(same.name) != fold(student.name):
        raise UserError(f"{same.label} has that id already. Check the id of {student.name}.")
    return student


def name_copy(
    store: Store, code: str, id: str | None, name: Sequence[str], photocopy: bool, who: str
) -> tuple[IssuedSheet, IssuedSheet]:
    """Say who wrote a copy, as typed on the command line. Returns its sheet before and after."""
    before, student = copies.find_copy(store, code), None if id is None else _writer(store, id, name)
    if photocopy and student:
        after = copies.assign_photocopy(store, code, student, who)
    else:
        after = copies.assign(store, code, student, who)
    write_grades(store)
    return before, after


def _writer(store: Store, id: str, name: Sequence[str]) -> Student:
    """An unknown id is taken for a slip, unless a name comes with it."""
    directory = Directory((s for s in store.all_sheets() if not s.is_unnamed), store.without_sheet())
    if name:
        typed = named_student(store, id, name)
        known = directory.same_person(typed)
        if known and known.name and fold(known.name) != fold(typed.name):
            raise UserError(f"{known.label} has that id already. Check the id of {typed.name}.")
        return known or typed
    if directory.is_name(id):
        return directory.find([], id)
    if not directory.having(id):
        hint = did_you_mean(id, directory.identifiers)
        raise UserError(f"No student is known as '{id}'.{hint} For a new student, give their name as well.")
    return directory.find([id])


def add_students(
    store: Store, students: Sequence[Student], layout: Layout, who: str, due: datetime | None = None
) -> Printed:
    """Issue a sheet to each of these students who has none, so that a whole new roster can be given."""
    require_pdf_support()
    directory = Directory(store.all_sheets())
    known = [(directory.same_person(student), student) for student in students]
    waiting = Directory((), store.without_sheet())
    new = [waiting.same_person(student) or student for same, student in known if not same]
    notes: list[str] = []
    sheets = issue_more(store, new, who, due, notes.append)
    learnt = sum(learn_identifiers(store, same, student, who) for same, student in known if same)
    if learnt:
        notes.append(f"Further identifiers were kept for {learnt} of those already in the class.")
    unprinted = [sheet for same, _ in known if same and (sheet := _unprinted(store, same))]
    return _print_new(store, [*sheets, *unprinted], layout, notes)


def add_resits(
    store: Store, students: Sequence[Student], layout: Layout, who: str, due: datetime | None = None
) -> Printed:
    require_pdf_support()
    unprinted = {student.id: _unprinted(store, student) for student in students}
    notes: list[str] = []
    shown = describe_release(store)
    sheets = issue_more(store, [s for s in students if not unprinted[s.id]], who, due, notes.append)
    if (shown_now := describe_release(store)) != shown:
        notes.append(shown_now)
    return _print_new(store, [*sheets, *filter(None, unprinted.values())], layout, notes)


def reprint(store: Store, sheets: Sequence[IssuedSheet], layout: Layout) -> Printed:
    """Print these sheets again, with any corrected wording. With none named, print all and print.pdf."""
    chosen = [store.sheet(sheet.id) for sheet in sheets] or store.sheets()
    for sheet in chosen:
        handouts.check_not_filled_in(handouts.sheet_path(store, sheet))
    larger = [sheet for sheet in chosen if handouts.own_layout(layout, sheet) != layout]
    usual = [sheet for sheet in chosen if handouts.own_layout(layout, sheet) == layout]
    notes = []
    for group in filter(None, (usual, larger)):
        notes += print_sheets(
            store, group, handouts.own_layout(layout, group[0]), pile=not (sheets or larger)
        )
    # The solutions come last, since they are the sign that a late joiner's printing was finished.
    notes += handouts.write_own(((sheet, handouts.solutions_file(store, sheet)) for sheet in chosen), layout)
    if larger and not sheets:
        print_sheets(store, chosen, layout, own=False, pile=True)
        ids = ", ".join(sheet.student.id for sheet in larger)
        notes.append(f"print.pdf is all in one size. For large print, use the files of {ids}.")
    return Printed(tuple(handouts.sheet_path(store, sheet) for sheet in chosen), tuple(dict.fromkeys(notes)))


def set_large_print(store: Store, sheets: Sequence[IssuedSheet], wanted: bool, who: str) -> None:
    """Set the type size of these students' future sheets, resits, solutions and feedback."""
    with store.writing():
        for sheet in sheets:
            if sheet.large_print != wanted:
                store.set_large_print(sheet.student.id, wanted)
                store.log(
                    who, sheet.student.id, "Large print from now on." if wanted else "Large print ended."
                )


def print_keys(store: Store, sheets: Sequence[IssuedSheet], layout: Layout) -> Printed:
    """A compact key for each sheet, to mark paper against. With no sheets named, everyone's."""
    file = handouts.keys_file(store, sheets or store.sheets())
    return Printed((file.path,), tuple(write_pdfs([file], layout)))


def _unprinted(store: Store, student: Student) -> IssuedSheet | None:
    """A sheet whose command was stopped before it printed, so that running that again finishes the job."""
    sheet = store.attempts(student.id)[-1]
    return sheet if sheet.added and not handouts.solutions_file(store, sheet).path.exists() else None


def _print_new(store: Store, sheets: Sequence[IssuedSheet], layout: Layout, notes: list[str]) -> Printed:
    if not sheets:
        return Printed((), tuple(notes))
    handouts.write_answers(store)
    write_grades(store)
    if any(sheet.attempt == 1 for sheet in sheets) and not handouts.write_responses(store):
        notes.append("responses.xlsx has answers in it, so it was left alone. Add the new rows yourself.")
    everyone = store.all_sheets()
    for sheet in sheets:
        if any(other.variants == sheet.variants and other.id != sheet.id for other in everyone):
            notes.append(f"The combinations have run out, so {sheet.student.id} has a sheet issued before.")
    if any(store.paper(sheet).data_files for sheet in sheets):
        notes.append("Hand out the data too: it lies beside each PDF, as a CSV file.")
    printed = reprint(store, sheets, layout)
    return Printed(printed.paths, (*notes, *printed.notes))
