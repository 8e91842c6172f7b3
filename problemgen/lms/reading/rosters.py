"""A class list, as any LMS or spreadsheet saves it."""

from collections.abc import Iterator
from pathlib import Path

from problemgen.lms.exchange import Roster, Student
from problemgen.lms.reading.people import ID_KINDS, People, identifier, is_ruined
from problemgen.lms.tables.headings import role_of
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message
from problemgen.support.name_lists import quoted_list
from problemgen.support.tables.table import OVERFLOW, Row, Table, named, read_file, read_tables
from problemgen.support.tables.tidying import fold

_FAULTS_SHOWN = 20


def read_roster(path: Path, id_column: str | None = None, encoding: str | None = None) -> Roster:
    """`encoding`, such as "windows-1250", is for text that is not Unicode."""

    def recognise(heading: str) -> bool:
        return role_of(heading) is not None or (id_column is not None and fold(heading) == fold(id_column))

    with named(path):
        tables = read_tables(read_file(path), recognise, encoding)
        heading = tables[0].header[_id_column(tables[0], id_column)]
        return _roster(tables, heading)


def _refusal(cause: str) -> UnreadableError:
    """A roster's faults are neither stored nor shown to students, so they need no codes."""
    return UnreadableError(message("verbatim", cause))


def _id_column(table: Table, chosen: str | None) -> int:
    if chosen is not None:
        if (column := table.column(chosen)) is None:
            raise table.missing(chosen)
        return column
    if not table.rows:
        raise _refusal("It has no students. A roster is a row of headings, then a row for each student.")
    people = People.of(table)
    for columns in (people.columns("id", "number"), *(people.columns(kind) for kind in ID_KINDS[1:])):
        # Columns that agree throughout are no choice at all.
        distinct = {tuple(identifier(row.cells[column]) for row in table.rows): column for column in columns}
        filled = sorted(column for values, column in distinct.items() if any(values))
        if len(filled) == 1:
            return filled[0]
        if filled:
            headings = [table.header[column] for column in filled]
            raise _refusal(
                f"More than one column could hold the students' ids: {quoted_list(headings)}. "
                f'Choose one, as in --id-column "{headings[0]}".'
            )
    raise _refusal(
        f"No column of ids, usernames or emails was found among {quoted_list(table.header)}. "
        "Head one 'id', or name it with --id-column."
    )


def _roster(tables: list[Table], heading: str) -> Roster:
    students: dict[str, tuple[Student, Table, Row]] = {}
    faults, notes = [], []
    for table in tables:
        if (column := table.column(heading)) is None:
            notes.append(f"Sheet '{table.sheet}' was left out: it has no column '{heading}'.")
            continue
        before = len(students)
        for row, student in _students(table, column, notes):
            earlier, earlier_table, earlier_row = students.setdefault(
                student.id.casefold(), (student, table, row)
            )
            fault = _fault(row, column, student, heading)
            # Another sheet may well list the same student again.
            again = earlier_table is not table and student.name in (earlier.name, "")
            if not fault and earlier_row is not row and not again:
                fault = (
                    f"The id {student.id} is also in {earlier_table.place(earlier_row)}. Keep one of them."
                )
            if fault:
                faults.append(f"{table.place(row)}: {fault}")
        if table.sheet:
            notes.append(f"Students taken from sheet '{table.sheet}': {len(students) - before}.")
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        raise _refusal("\n  ".join(["Some rows cannot be used.", *faults[:_FAULTS_SHOWN], *more]))
    if not students:
        raise _refusal("It has no students under its headings.")
    return Roster(tuple(student for student, _, _ in students.values()), heading, tuple(notes))


def _students(table: Table, column: int, notes: list[str]) -> Iterator[tuple[Row, Student]]:
    people = People.of(table)
    role = people.roles[column]
    for row in table.rows:
        student_id, name, identifiers = (
            identifier(row.cells[column]),
            people.name(row),
            people.identifiers(row),
        )
        if role == "participant":
            student_id = identifiers.get(role, "")
        elif role in ("id", "number", None) and student_id:
            identifiers["email" if "@" in student_id else "number"] = student_id
        student = Student(student_id, name, identifiers)
        # Canvas's posting and points rows, in any language, have no Canvas id.
        nobody = not (student_id or identifiers or (name and "canvas" not in people.roles))
        if nobody or people.is_summary(row):
            continue
        if _is_test_account(student):
            notes.append(f"The test account '{name}' in {table.place(row)} was left out.")
        elif _is_remark(row):
            notes.append(f"The remark in {table.place(row)} was left out.")
        else:
            yield row, student


def _is_test_account(student: Student) -> bool:
    if any(
        text.casefold().endswith("_previewuser") for text in (student.name, *student.identifiers.values())
    ):
        return True
    has_only_canvas_id = "canvas" in student.identifiers and "number" not in student.identifiers
    return student.name.casefold() == "test student" and has_only_canvas_id


def _is_remark(row: Row) -> bool:
    """A line such as `Printed on 4 January 2027` under the table."""
    first, *rest = row.cells
    words = first.text.split()
    return (
        bool(rest)
        and all(cell.blank for cell in rest)
        and len(words) > 2
        and any(map(str.isdigit, first.text))
    )


def _fault(row: Row, column: int, student: Student, heading: str) -> str | None:
    if row.overflows:
        return OVERFLOW.in_english
    if is_ruined(row.cells[column]):
        return (
            f"A spreadsheet has changed this id to {row.cells[column].text}. Download the roster again and "
            "use it without saving it from a spreadsheet, or format the column as text and retype it."
        )
    if not student.id:
        who = student.name or next(iter(student.identifiers.values()))
        return f"{who} has no '{heading}'. Fill it in, or use another column with --id-column."
    return None
