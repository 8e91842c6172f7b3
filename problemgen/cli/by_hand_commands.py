"""`review`, `import-marks`, `override`, `retype`, `accept` and `drop`."""

from collections.abc import Callable
from pathlib import Path

import click

from problemgen.cli.console import changing, say
from problemgen.cli.options import encoding_option, folder_argument, who_option
from problemgen.support.counts import counted, marks_text

_attempt = click.option(
    "--attempt", type=click.IntRange(min=1), help="After a resit.  [default: the one that counts]"
)
# An answer such as -1/2 is not an option.
_ANSWERS = {"ignore_unknown_options": True}


def _one_answer(command: Callable[..., None]) -> Callable[..., None]:
    """The arguments that say which answer is meant."""
    return folder_argument(click.argument("student")(click.argument("field")(command)))


@click.command()
@folder_argument
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@click.option("--field", "fields", multiple=True, help="Only this box, part or question: 3a.2, 3a or 3.")
@click.option("--paper", is_flag=True, help="Work on paper, from the STUDENTs or from all who sent no file.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write an .xlsx or .csv to fill in.")
@who_option
def review(
    folder: Path,
    students: tuple[str, ...],
    fields: tuple[str, ...],
    paper: bool,
    output: Path | None,
    who: str,
) -> None:
    """Confirm handwriting and mark pending answers, here or in a spreadsheet.

    Identical answers to the same variant come up once. Each mark is saved as you give it.

    \b
    Examples:
      problemgen review week1
      problemgen review week1 --field 3 -o question3.xlsx
      problemgen review week1 --paper 20260002
    """
    from problemgen.cli.text.conversation import Conversation
    from problemgen.cli.text.standing import awaited_lines
    from problemgen.course.grading.review import queue
    from problemgen.course.grading.worksheet import pictures_folder, write_worksheet
    from problemgen.course.handin.matching import find_sheets

    with changing(folder) as store:
        groups = queue(store, find_sheets(store, students), fields, paper)
        if not groups:
            say(["Nothing is waiting for a mark.", *awaited_lines(store)])
        elif output:
            write_worksheet(store, groups, output)
            say(f"Wrote {counted(len(groups), 'row')} to {output}. It holds keys, so keep it from students.")
            if any(group.first.box or group.first.attached for group in groups):
                say(f"The handwriting is in {pictures_folder(output)}.")
            say(f"Fill in `mark` or `retype`, then run: problemgen import-marks {folder} {output}")
        else:
            Conversation(store, who).run(groups)


@click.command("import-marks")
@folder_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Let these marks replace different ones given earlier.")
@encoding_option
@who_option
def import_marks(
    folder: Path, files: tuple[Path, ...], replace: bool, encoding: str | None, who: str
) -> None:
    """Read back the spreadsheets that `review -o` wrote. Conflicts are reported and left alone.

    \b
    Example:
      problemgen import-marks week1 ana.xlsx ben.xlsx
    """
    from problemgen.cli.text.summaries import import_lines
    from problemgen.course.grading import worksheet

    with changing(folder) as store:
        imported = worksheet.import_marks(store, files, who, replace, encoding)
        say(import_lines(store, imported))
    if imported.problems or imported.conflicts:
        raise click.exceptions.Exit(1)


@click.command(context_settings=_ANSWERS)
@_one_answer
@click.argument("score", metavar="[MARK]", required=False)
@click.option("--note", help="Why. It goes in the log and on the student's feedback.")
@click.option("--undo", is_flag=True, help="Take back the mark given by hand, restoring the one before it.")
@click.option("--identical", is_flag=True, help="Also for the identical answers that share its mark.")
@_attempt
@who_option
def override(
    folder: Path,
    student: str,
    field: str,
    score: str | None,
    note: str | None,
    undo: bool,
    identical: bool,
    attempt: int | None,
    who: str,
) -> None:
    """Set one student's mark for one answer, whatever it has now.

    \b
    Example:
      problemgen override week1 20260002 3a_odds 1 --note "Right on paper"
    """
    from problemgen.cli.text.history import replaced_lines, standing_after
    from problemgen.course import by_hand
    from problemgen.course.grading.review import override_as_typed, sheet_of

    if undo == (score is not None) or not (undo or (note and note.strip())):
        raise click.UsageError("Give a MARK and a --note that says why, or --undo.")
    with changing(folder) as store:
        sheet = sheet_of(store, student, attempt)
        box = store.box(field, sheet)
        before = by_hand.paper_marks(store, sheet.id)[box.field]
        if score is None:
            by_hand.undo(store, sheet.id, box.field, who, identical)
        else:
            override_as_typed(store, sheet, box, score, who, note or "", identical)
        say(replaced_lines(store, before, identical))
        say(standing_after(store, sheet, box))


@click.command(context_settings=_ANSWERS)
@_one_answer
@click.argument("answer", required=False)
@click.option("--undo", is_flag=True, help="Take back the latest retyping.")
@_attempt
@who_option
def retype(
    folder: Path, student: str, field: str, answer: str | None, undo: bool, attempt: int | None, who: str
) -> None:
    """Type what a student meant. That answer, and what follows from it, is marked again.

    \b
    Example:
      problemgen retype week1 20260002 3a_odds "(1/2)x"
    """
    from problemgen.cli.text.history import standing_after
    from problemgen.course import by_hand
    from problemgen.course.grading.review import sheet_of

    if undo == (answer is not None):
        raise click.UsageError("Give the ANSWER that was meant, or --undo.")
    with changing(folder) as store:
        sheet = sheet_of(store, student, attempt)
        box = store.box(field, sheet)
        marks = [by_hand.paper_marks(store, sheet.id)[box.field]]
        if answer is None:
            by_hand.undo_retype(store, marks, who)
        else:
            by_hand.retype(store, marks, answer, who)
        say(standing_after(store, sheet, box))


@click.command(context_settings=_ANSWERS)
@_one_answer
@click.argument("answer", required=False)
@click.option("--undo", is_flag=True, help="Stop accepting it.")
@_attempt
@who_option
def accept(
    folder: Path, student: str, field: str, answer: str | None, undo: bool, attempt: int | None, who: str
) -> None:
    """Accept a further answer from everyone who has this student's variant.

    Without ANSWER, it is the one that the student gave. By default no other student has that
    variant, so to change the key for the class, correct the question file and run `regrade`.

    \b
    Example:
      problemgen accept week1 20260002 3a_odds 2/3
    """
    from problemgen.cli.text.history import standing_after
    from problemgen.course import by_hand
    from problemgen.course.grading.review import sheet_of

    with changing(folder) as store:
        sheet = sheet_of(store, student, attempt)
        box = store.box(field, sheet)
        own = by_hand.paper_marks(store, sheet.id)[box.field]
        sheets = by_hand.accept(store, own.variant, box.field, answer or own.answer, who, not undo)
        say(f"{store.events(sheet.student.id)[-1].message} It is on {counted(sheets, 'sheet')}.")
        say(standing_after(store, sheet, box))


@click.command()
@folder_argument
@click.argument("what", metavar="QUESTION|PART|FIELD")
@click.option("--note", default="", help="Why, for the log.")
@click.option("--undo", is_flag=True, help="Count it again.")
@who_option
def drop(folder: Path, what: str, note: str, undo: bool, who: str) -> None:
    """Leave a question, a part or one answer out of every score and of the maximum.

    \b
    Examples:
      problemgen drop week1 3 --note "Not covered in lectures"
      problemgen drop week1 3b
      problemgen drop week1 3b_odds
    """
    from problemgen.course import by_hand

    with changing(folder) as store:
        before = store.maxima()
        by_hand.drop(store, what, who, not undo, note)
        say(f"{store.events()[-1].message} {_maximum_line(before, store.maxima())}")


def _maximum_line(before: list[float], after: list[float]) -> str:
    lead = f"The maximum is {'still' if before == after else 'now'} {marks_text(min(after))}"
    if min(after) == max(after):
        return f"{lead}."
    return f"{lead} to {marks_text(max(after))}, depending on the sheet."


COMMANDS = (review, import_marks, override, retype, accept, drop)
