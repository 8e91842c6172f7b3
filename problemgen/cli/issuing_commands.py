"""`batch`, `assign`, `add`, `resit` and `reprint`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from problemgen.cli.console import changing, opened, progress_bars, say
from problemgen.cli.options import (
    encoding_option,
    folder_argument,
    id_column_option,
    language_option,
    laying_out,
    penalty_option,
    selecting,
    sources_argument,
    templates_option,
    who_option,
    zone_option,
)
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed

if TYPE_CHECKING:
    from problemgen.course.joining import Printed
    from problemgen.lms.exchange import Student
    from problemgen.questions.filters import Filters
    from problemgen.render.documents import PaperSize

_roster = click.option(
    "--roster", type=click.Path(path_type=Path), help="The class list, as your LMS or spreadsheet saves it."
)
_own_deadline = click.option("--deadline", "due", metavar="TIME", help="Their own deadline.")


@click.command()
@sources_argument
@_roster
@click.option(
    "-o", "--output", "folder", required=True, type=click.Path(path_type=Path), help="A new folder."
)
@click.option(
    "--variants",
    type=click.IntRange(1, 5000),
    metavar="N",
    help="Of each question.  [default: one for each sheet, up to 300]",
)
@click.option(
    "--versions", type=click.IntRange(1, 5000), metavar="N", help="Lettered copies, with name and id boxes."
)
@click.option(
    "--avoid",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="An earlier assignment, whose numbers are not to be used again. Repeatable.",
)
@id_column_option
@encoding_option
@click.option("--deadline", "due", metavar="TIME", help="Such as '2027-03-05 17:00'.")
@zone_option
@penalty_option
@laying_out
@templates_option
@language_option
@selecting
@who_option
def batch(
    sources: tuple[str, ...],
    roster: Path | None,
    folder: Path,
    variants: int | None,
    versions: int | None,
    avoid: tuple[Path, ...],
    id_column: str | None,
    encoding: str | None,
    due: str | None,
    zone: str | None,
    penalty: str | None,
    paper: "PaperSize",
    space: bool,
    large_print: bool,
    templates: Path | None,
    language: str | None,
    filters: "Filters",
    who: str,
) -> None:
    """Issue an assignment, with a different sheet for every student.

    Hand out what is in students/, or print print.pdf. Keep private/ to yourself.

    \b
    Examples:
      problemgen batch logistic --roster class.csv -o week1
      problemgen batch logistic/roc-auc --versions 4 -o quiz
    """
    from problemgen.cli.text.summaries import batch_lines, handing_out_lines
    from problemgen.course.deadlines import amended, describe
    from problemgen.course.issue.batch import issue
    from problemgen.course.store.contents import NO_DEADLINE
    from problemgen.lms.reading.rosters import read_roster
    from problemgen.questions.sources import load_sheet
    from problemgen.render.documents import Layout

    if not roster and not versions:
        raise click.UsageError("Give the class with --roster FILE, or ask for --versions N.")
    sheet = load_sheet(sources, filters, language=language)
    layout = Layout(paper, space, large_print, templates)
    deadline = amended(NO_DEADLINE, due, zone, penalty)
    students: Sequence[Student] = ()
    if roster:
        class_list = read_roster(roster, id_column, encoding)
        students = class_list.students
        say(f"{roster}: {counted(len(students), 'student')}, by '{class_list.id_column}'.")
        say(class_list.notes)
    with progress_bars() as progress:
        issued = issue(
            sheet, students, folder, variants, layout, deadline, None, who, progress, versions or 0, avoid
        )
    made = counted(issued.sheets, "version" if versions else "sheet")
    say([f"Issued {made} in {folder}.", *batch_lines(issued)])
    if due:
        say(describe(deadline))
    say(handing_out_lines(folder, issued.has_data, has_versions=bool(versions)))


@click.command()
@folder_argument
@click.argument("copy", required=False)
@click.argument("student", required=False)
@click.argument("name", nargs=-1)
@click.option("--photocopy", is_flag=True, help="Others wrote on this version too.")
@click.option("--swap", is_flag=True, help="COPY is a student, on whose named sheet STUDENT wrote.")
@click.option("--nobody", is_flag=True, help="Take the copy back from whoever was named.")
@who_option
def assign(
    folder: Path,
    copy: str | None,
    student: str | None,
    name: tuple[str, ...],
    photocopy: bool,
    swap: bool,
    nobody: bool,
    who: str,
) -> None:
    """Say who wrote an unnamed copy, or correct that. With no COPY, list them.

    Give a NAME too for a student who is not on the roster.

    \b
    Examples:
      problemgen assign quiz C 20260002
      problemgen assign quiz A 20260007 "Sam Seven" --photocopy
    """
    from problemgen.cli.text.copy_lists import assigned_line, copy_lines
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.issue import copies
    from problemgen.course.joining import name_copy

    if (copy and bool(student) == nobody) or (photocopy and not student) or (nobody and not copy):
        raise click.UsageError("Give a COPY, and then either a STUDENT or --nobody.")
    if swap:
        if not (copy and student) or photocopy or name:
            raise click.UsageError("Give --swap the student named on the sheet, and the one who wrote on it.")
        with changing(folder) as store:
            owner, writer = (find_sheets(store, [each])[0] for each in (copy, student))
            copies.swap(store, owner, writer, who)
            say(f"{owner.student.label} and {writer.student.label} have exchanged sheets.")
        return
    with opened(folder) as store:
        if copy:
            say(assigned_line(*name_copy(store, copy, student, name, photocopy, who)))
        else:
            say(copy_lines(store))


def _report(printed: "Printed") -> None:
    say(f"Wrote {listed(map(str, printed.paths))}." if printed.paths else "Everyone has a sheet already.")
    say(printed.notes)


@click.command()
@folder_argument
@click.argument("id", required=False)
@click.argument("name", nargs=-1)
@_roster
@id_column_option
@encoding_option
@_own_deadline
@templates_option
@who_option
def add(
    folder: Path,
    id: str | None,
    name: tuple[str, ...],
    roster: Path | None,
    id_column: str | None,
    encoding: str | None,
    due: str | None,
    templates: Path | None,
    who: str,
) -> None:
    """Issue a sheet to a late joiner, or to everyone in a new roster who has none.

    \b
    Examples:
      problemgen add week1 20260007 "Sam Seven"
      problemgen add week1 --roster class.csv
    """
    from problemgen.course.deadlines import own_time
    from problemgen.course.issue.handouts import layout_of
    from problemgen.course.joining import add_students, named_student
    from problemgen.lms.reading.rosters import read_roster

    if (id is None) == (roster is None):
        raise click.UsageError("Give either one student's ID and NAME, or --roster FILE.")
    with opened(folder) as store:
        students = (
            read_roster(roster, id_column, encoding).students
            if roster
            else [named_student(store, id or "", name)]
        )
        _report(add_students(store, students, layout_of(store, templates), who, own_time(store, due)))


@click.command()
@folder_argument
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
@_own_deadline
@templates_option
@who_option
def resit(folder: Path, students: tuple[str, ...], due: str | None, templates: Path | None, who: str) -> None:
    """Issue a further attempt, with new numbers. Its grade counts once it is handed in.

    \b
    Example:
      problemgen resit week1 20260002 --deadline 2027-04-30
    """
    from problemgen.course.deadlines import own_time
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.issue.handouts import layout_of
    from problemgen.course.joining import add_resits

    with opened(folder) as store:
        sitting = [sheet.student for sheet in find_sheets(store, students)]
        _report(add_resits(store, sitting, layout_of(store, templates), who, own_time(store, due)))


@click.command()
@folder_argument
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@click.option(
    "--large-print/--no-large-print",
    default=None,
    help="16 pt type. It is remembered for each STUDENT named.",
)
@click.option("--keys", is_flag=True, help="Compact keys to mark paper against, in private/keys.pdf.")
@templates_option
@who_option
def reprint(
    folder: Path,
    students: tuple[str, ...],
    large_print: bool | None,
    keys: bool,
    templates: Path | None,
    who: str,
) -> None:
    """Print some students' sheets again, or everyone's, with the same numbers.

    \b
    Examples:
      problemgen reprint week1 20260002 --large-print
      problemgen reprint week1 --keys
    """
    from problemgen.course import joining
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.issue.handouts import layout_of

    with opened(folder) as store:
        sheets, layout = find_sheets(store, students), layout_of(store, templates, bool(large_print))
        if large_print is not None and not keys:
            joining.set_large_print(store, sheets, large_print, who)
        _report((joining.print_keys if keys else joining.reprint)(store, sheets, layout))


COMMANDS = (batch, assign, add, resit, reprint)
