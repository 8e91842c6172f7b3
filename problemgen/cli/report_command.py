"""The report on a class."""

from pathlib import Path

import click

from problemgen.cli.console import opened, progress_bars, say
from problemgen.cli.options import folder_argument


@click.command()
@folder_argument
def report(folder: Path) -> None:
    """Write DIR/private/report.html: how the class did, and what to look at.

    It changes no mark and closes no sheet, so run it before `feedback` to catch a wrong key.

    \b
    Example:
      problemgen report week1
    """
    from problemgen.course.grading.marks import refresh_on_all_cores
    from problemgen.course.report.page import write_report

    with opened(folder) as store:
        with progress_bars() as progress:
            refresh_on_all_cores(store, progress)
        say(f"Wrote {write_report(store)}. It holds keys and students' names, so keep it private.")


COMMANDS = (report,)
