"""`mark`, `unmark`, `approve`, `regrade` and `feedback`, and looking at the results."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from problemgen.cli.console import changing, confirm_feedback, opened, progress_bars, say
from problemgen.cli.options import (
    complete_source,
    encoding_option,
    folder_argument,
    id_column_option,
    optional_sources_argument,
    templates_option,
    who_option,
)
from problemgen.support.counts import counted
from problemgen.support.translation import speaking

if TYPE_CHECKING:
    from problemgen.course.handin.intake import Intake
    from problemgen.lms.exchange import DateOrder


@click.command()
@folder_argument
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@id_column_option
@encoding_option
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy"], case_sensitive=False), help="How to read 03/04/2027."
)
@click.option("--time-zone", "zone", metavar="ZONE", help="For times without one.  [default: the deadline's]")
@click.option("--absent-blank", is_flag=True, help="Give 0 for answers that no file has had a place for.")
@click.option(
    "--questions",
    metavar="SOURCE",
    multiple=True,
    shell_complete=complete_source,
    help="For a practice sheet: your own questions that it was made from.",
)
@click.option("--language", metavar="FILE", help="The .po file that a practice sheet was printed with.")
def mark(
    folder: Path,
    files: tuple[Path, ...],
    id_column: str | None,
    encoding: str | None,
    dates: "DateOrder | None",
    zone: str | None,
    absent_blank: bool,
    questions: tuple[str, ...],
    language: str | None,
) -> None:
    """Record what was handed in, mark it and write private/grades.csv.

    FILE is a filled-in PDF, a scan, a photo, a table, JSON, a folder or an LMS's zip, in any mix. With
    none, this says where the class stands. A filled-in practice sheet is given alone, in place of DIR.

    \b
    Examples:
      problemgen mark week1 submissions.zip form.csv
      problemgen mark exam scans.pdf
      problemgen mark sheet.pdf
    """
    from problemgen.cli.text.standing import intake_lines, standing_lines
    from problemgen.cli.text.summaries import practice_lines
    from problemgen.course.deadlines import read_zone
    from problemgen.course.grading.self_marking import mark_practice, practice_language
    from problemgen.course.handin.intake import mark_files

    if all(path.suffix.lower() == ".pdf" and not path.is_dir() for path in (folder, *files)):
        for path in (folder, *files):
            with speaking(practice_language(path, language)):
                say([str(path), *practice_lines(mark_practice(path, questions, language))])
        return
    if language:
        raise click.UsageError(
            "An assignment keeps the language that it was issued in. Leave out --language."
        )
    with changing(folder) as store:
        with progress_bars() as progress:
            intake = mark_files(
                store, files, id_column, dates, zone and read_zone(zone), progress, absent_blank, encoding
            )
        if files:
            say(intake_lines(intake))
        say(standing_lines(store))
        say(f"Grades: {store.private / 'grades.csv'}")
    if _has_failed(intake, files):
        raise click.exceptions.Exit(1)


def _has_failed(intake: "Intake", files: tuple[Path, ...]) -> bool:
    """A bad file among good ones is an ordinary day's work. A missing file, or nothing usable, is not."""
    has_read = intake.outcomes or any(page.sheet and not page.unused for page in intake.pages)
    has_faults = intake.problems or any(page.state in ("unknown", "unusable") for page in intake.pages)
    return bool(has_faults) and not (has_read and all(path.exists() for path in files))


@click.command()
@folder_argument
@click.argument("names", metavar="FILE|NUMBER...", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="Count it again.")
@who_option
def unmark(folder: Path, names: tuple[str, ...], undo: bool, who: str) -> None:
    """Stop counting what was marked by mistake. It stays on record, and earlier work counts again.

    FILE is a name that was given to `mark`. NUMBER is one submission's, as `show` lists it.

    \b
    Example:
      problemgen unmark week1 last-week.csv
    """
    from problemgen.cli.text.standing import standing_lines
    from problemgen.course.handin import unmarking

    with changing(folder) as store:
        changed = unmarking.unmark(store, names, who, undo)
        say(f"{'Restored' if undo else 'Unmarked'} {counted(changed, 'submission')}.")
        say(standing_lines(store))


@click.command()
@folder_argument
@click.argument("numbers", metavar="[NUMBER]...", nargs=-1, type=click.IntRange(1, 2**62))
@click.option("--all", "everything", is_flag=True, help="Everything that is held.")
@click.option("--reject", is_flag=True, help="Keep it on record, but do not count it.")
@click.option("--for", "student", metavar="STUDENT", help="Count it for this student instead.")
@click.option("--attempt", type=click.IntRange(1), metavar="N", help="Count it for this attempt instead.")
@who_option
def approve(
    folder: Path,
    numbers: tuple[int, ...],
    everything: bool,
    reject: bool,
    student: str | None,
    attempt: int | None,
    who: str,
) -> None:
    """Count work that was held. With no NUMBER, list what is held, why, and what approving it would do.

    \b
    Examples:
      problemgen approve week1
      problemgen approve week1 41 42
      problemgen approve week1 43 --for 20260002
    """
    from problemgen.cli.text.standing import held_lines
    from problemgen.course.grading.review import settle_together
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.handin.submissions import held, reassign

    if everything and numbers:
        raise click.UsageError("Give either NUMBERs or --all.")
    if (student or attempt) and (reject or len(numbers) != 1):
        raise click.UsageError("--for and --attempt approve one submission. Give its NUMBER alone.")
    with changing(folder) as store:
        waiting = held(store)
        if not (chosen := [submission.id for submission in waiting] if everything else sorted(set(numbers))):
            say(list(held_lines(store, waiting, in_full=True)) or "Nothing is held.")
            return
        if student or attempt:
            reassign(store, chosen[0], student and find_sheets(store, [student])[0].student.id, attempt, who)
        else:
            settle_together(store, chosen, not reject, who)
        say(f"{'Rejected' if reject else 'Approved'} {counted(len(chosen), 'submission')}.")


@click.command()
@folder_argument
@optional_sources_argument
@click.option("-y", "--yes", is_flag=True, help="Apply the changes without asking.")
@templates_option
@who_option
def regrade(folder: Path, sources: tuple[str, ...], yes: bool, templates: Path | None, who: str) -> None:
    """Mark again from corrected question files, after showing whose marks would change.

    Each student keeps their numbers. SOURCE is needed only if the corrected file is somewhere new.

    \b
    Example:
      problemgen regrade week1
    """
    from problemgen.cli.text.summaries import regrade_lines
    from problemgen.course import regrade as regrading
    from problemgen.course.issue.handouts import layout_of

    with opened(folder) as store:
        layout = layout_of(store, templates)
        plan = regrading.preview(store, sources)
        say(regrade_lines(plan))
        if not plan.corrections:
            say("No question file has changed, so no mark would.")
        elif not (yes or click.confirm("Apply this?")):
            say("Nothing was changed.")
            return
        done = regrading.carry_out(store, plan, layout, who)
        say(done.warnings)
        if plan.corrections:
            say("Regraded. The grades, model answers and solutions are up to date.")
        if done.feedback_outdated:
            say(f"Make the feedback again with: problemgen feedback {folder}")


@click.command()
@folder_argument
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@click.option("--large-print", is_flag=True, help="16 pt type, this time only.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask, even if students still have time.")
@templates_option
@who_option
def feedback(
    folder: Path, students: tuple[str, ...], large_print: bool, yes: bool, templates: Path | None, who: str
) -> None:
    """Write each student's feedback PDF, and the class report.

    The PDFs hold worked solutions, so work that arrives afterwards is held for your approval. Before
    the deadline, it asks first.

    \b
    Example:
      problemgen feedback week1
    """
    from problemgen.cli.text.summaries import feedback_lines
    from problemgen.course.grading.feedback import write_feedback
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.issue.handouts import layout_of
    from problemgen.course.report.page import write_report

    with changing(folder) as store:
        only, layout = find_sheets(store, students), layout_of(store, templates, large_print)
        confirm_feedback(store, only, yes)
        with progress_bars() as progress:
            returned = write_feedback(store, who, only, layout, progress)
        say(feedback_lines(store, returned))
        say(f"Class report: {write_report(store)}")


@click.command()
@folder_argument
@click.argument("student")
@click.option(
    "--files",
    "copy_to",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Copy the files that they handed in to this folder.",
)
def show(folder: Path, student: str, copy_to: Path | None) -> None:
    """Show one student's whole history: submissions, marks, reasons and every change.

    STUDENT is an id, an email, a username or a full name.

    \b
    Example:
      problemgen show week1 20260002
    """
    from problemgen.cli.text.history import history_lines
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.handin.submissions import copy_files

    with opened(folder) as store:
        id = find_sheets(store, [student])[0].student.id
        say(history_lines(store, id))
        if copy_to:
            say(["", f"Copied {counted(len(copy_files(store, id, copy_to)), 'file')} to {copy_to}."])


@click.command()
@folder_argument
def log(folder: Path) -> None:
    """List every change that a person has made, with who made it and when.

    \b
    Example:
      problemgen log week1
    """
    from problemgen.cli.text.history import log_lines

    with opened(folder) as store:
        say(log_lines(store))


COMMANDS = (mark, unmark, approve, regrade, feedback, show, log)
