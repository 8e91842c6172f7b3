"""`deadline`, `extend` and `handed-in`."""

from pathlib import Path

import click

from problemgen.cli.console import changing, say
from problemgen.cli.options import folder_argument, penalty_option, who_option, zone_option


@click.command()
@folder_argument
@click.argument("due", metavar="[TIME]", required=False)
@zone_option
@penalty_option
@who_option
def deadline(folder: Path, due: str | None, zone: str | None, penalty: str | None, who: str) -> None:
    """Show or change the deadline and the late penalty. `none` removes either.

    \b
    Example:
      problemgen deadline week1 "2027-03-05 17:00" --time-zone Europe/London --late-penalty 10%/day
    """
    from problemgen.course.deadlines import amended, describe, set_deadline

    with changing(folder) as store:
        current = store.assignment().deadline
        if (new := amended(current, due, zone, penalty)) != current:
            set_deadline(store, new, who)
        say(describe(new))


@click.command()
@folder_argument
@click.argument("student")
@click.argument("until", metavar="TIME")
@click.option("--note", default="", help="Why, for the log.")
@who_option
def extend(folder: Path, student: str, until: str, note: str, who: str) -> None:
    """Give one student a later deadline. `none` takes it away.

    \b
    Example:
      problemgen extend week1 20260002 "2027-03-12 17:00" --note "Illness"
    """
    from problemgen.course import deadlines
    from problemgen.course.handin.matching import find_sheets

    with changing(folder) as store:
        sheet = find_sheets(store, [student])[0]
        deadlines.extend(store, sheet, deadlines.own_time(store, until), who, note)
        say(store.events(sheet.student.id)[-1].message)


@click.command("handed-in")
@folder_argument
@click.argument("student")
@click.argument("when", metavar="TIME")
@who_option
def handed_in(folder: Path, student: str, when: str, who: str) -> None:
    """Say when a student's work came in, where the file does not. `none` takes that back.

    \b
    Example:
      problemgen handed-in week1 20260002 "2027-03-06 09:15"
    """
    from problemgen.cli.text.history import grade_line
    from problemgen.course.deadlines import own_time, set_handed_in
    from problemgen.course.handin.matching import find_sheets

    with changing(folder) as store:
        sheet = find_sheets(store, [student])[0]
        set_handed_in(store, sheet, own_time(store, when), who)
        say([store.events(sheet.student.id)[-1].message, grade_line(store, sheet)])


COMMANDS = (deadline, extend, handed_in)
