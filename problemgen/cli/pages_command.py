"""`pages`: the scanned pages that need a person, and what to do with each."""

from pathlib import Path

import click

from problemgen.cli.console import changing, say
from problemgen.cli.options import folder_argument, who_option


@click.command()
@folder_argument
@click.argument("scans", metavar="[SCAN]...", nargs=-1, type=click.IntRange(1, 2**62))
@click.option("--for", "student", metavar="STUDENT", help="Give it to this student or copy.")
@click.option("--page", type=click.IntRange(1), metavar="N", help="As this page.  [default: a further side]")
@click.option("--code", metavar="CODE", help="Place it by the code printed on it.")
@click.option("--keep", is_flag=True, help="Count it, and set other scans of its page aside.")
@click.option("--aside", is_flag=True, help="Keep it on record, but do not count it.")
@click.option("--undo", is_flag=True, help="Bring back what was set aside.")
@who_option
def pages(
    folder: Path,
    scans: tuple[int, ...],
    student: str | None,
    page: int | None,
    code: str | None,
    keep: bool,
    aside: bool,
    undo: bool,
    who: str,
) -> None:
    """Place or settle scanned pages. With no SCAN, list those that need it.

    \b
    Examples:
      problemgen pages exam
      problemgen pages exam 17 --code 7KQ2-M9XD4-01F
      problemgen pages exam 18 --for 20260002 --page 3
      problemgen pages exam 41 --keep
    """
    from problemgen.cli.text.page_lists import page_line, paper_lines
    from problemgen.course.handin.matching import find_sheets
    from problemgen.course.paper import placing

    actions = sum(map(bool, (student, code, keep, aside, undo)))
    if actions > 1 or (actions and not scans) or (page and not student):
        raise click.UsageError("Give a SCAN and one of --for, --code, --keep, --aside and --undo.")
    if (page or code) and len(scans) > 1:
        raise click.UsageError("--page and --code place one SCAN.")
    with changing(folder) as store, store.writing():
        for scan in scans:
            if student:
                placing.place(store, scan, find_sheets(store, [student])[0], page, who)
            elif code:
                placing.place_by_code(store, scan, code, who)
            elif keep:
                placing.keep(store, scan, who)
            elif aside or undo:
                placing.set_aside(store, scan, who, undo)
        lines = [page_line(store, placing.numbered(store, scan)) for scan in scans]
        say(lines or list(paper_lines(store, in_full=True)) or "No pages have been scanned.")


COMMANDS = (pages,)
