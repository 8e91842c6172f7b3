"""The `problemgen` command."""

import importlib
import pkgutil
from typing import Any

import click

import problemgen.cli
from problemgen.cli.console import plain
from problemgen.errors import UserError
from problemgen.garbage import collect_rarely


class Commands(click.Group):
    """Turns a user's mistake into one message and exit code 1."""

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


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="problemgen")
def main() -> None:
    """Print exercise sheets, issue them to a class and mark the answers."""
    collect_rarely()


for module in pkgutil.iter_modules(problemgen.cli.__path__):
    if module.name != "main":
        for command in getattr(importlib.import_module(f"problemgen.cli.{module.name}"), "COMMANDS", ()):
            main.add_command(command)
