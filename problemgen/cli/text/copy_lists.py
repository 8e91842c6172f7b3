"""Who wrote which unnamed copy, as text."""

from collections.abc import Iterator

from problemgen.course.issue.copies import written_by_nobody
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.support.name_lists import listed


def assigned_line(before: IssuedSheet, after: IssuedSheet) -> str:
    writer = "nobody" if after.is_unnamed else after.student.label
    line = f"Copy {after.copy} was written by {writer}."
    if before.id != after.id or before.is_unnamed or before.student == after.student:
        return line
    return f"{line} It is no longer that of {before.student.label}, who now has no copy."


def copy_lines(store: Store) -> Iterator[str]:
    copies = sorted((sheet for sheet in store.all_sheets() if sheet.copy), key=lambda sheet: sheet.id)
    if not copies:
        yield "Every sheet was printed with its student's name."
    yield from (f"{sheet.copy:5} {sheet.student.label}" for sheet in copies if not sheet.is_unnamed)
    written = written_by_nobody(store)
    if written:
        yield f"Handed in, but nobody's yet: {listed(sheet.copy for sheet in written)}."
    if unused := [sheet.copy for sheet in copies if sheet.is_unnamed and sheet not in written]:
        yield f"Nobody's, and nothing handed in: {listed(unused)}."
    if absent := store.without_sheet():
        yield f"Without a copy: {listed(student.label for student in absent)}."
