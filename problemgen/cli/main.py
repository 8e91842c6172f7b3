"""The `problemgen` command."""

import io
import sys
from typing import Any

import click

from problemgen.cli import (
    authoring_commands,
    by_hand_commands,
    deadline_commands,
    export_command,
    grades_command,
    issuing_commands,
    judge_command,
    list_command,
    marking_commands,
    pages_command,
    report_command,
    serving_commands,
    sheet_commands,
)
from problemgen.cli.console import plain
from problemgen.errors import UserError
from problemgen.support.garbage import collect_rarely

_SECTIONS = {
    "Practice": (list_command, sheet_commands, judge_command),
    "Issuing": (issuing_commands, deadline_commands),
    "Marking and giving back": (
        marking_commands,
        grades_command,
        pages_command,
        report_command,
        export_command,
    ),
    "Marking by hand": (by_hand_commands,),
    "In the browser": (serving_commands,),
    "Writing questions": (authoring_commands,),
}


class Commands(click.Group):
    """Lists its commands by task, and turns a user's mistake into one message and exit code 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(plain(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, modules in _SECTIONS.items():
            commands = [command for module in modules for command in module.COMMANDS]
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:{width}}", c.get_short_help_str(200)) for c in commands])


@click.group(
    cls=Commands,
    commands=[command for modules in _SECTIONS.values() for module in modules for command in module.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="problemgen")
def main() -> None:
    """Print exercise sheets, issue them to a class and mark the answers.

    \b
    Example:
      problemgen sheet logistic/hour --solutions
    """
    collect_rarely()
    # Names and mathematics must print whatever the locale, as when output is piped on Windows.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
