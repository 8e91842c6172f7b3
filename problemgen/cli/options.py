"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from problemgen.bundled import BANKS
from problemgen.questions.filters import Filters
from problemgen.questions.variant import Style


def complete_source(context: click.Context, parameter: click.Parameter, start: str) -> list[Any]:
    """Bundled banks and questions; otherwise the shell completes a path."""
    from click.shell_completion import CompletionItem

    files = [path.relative_to(BANKS) for path in sorted(BANKS.rglob("*.yaml"))]
    ids = [path.parts[0] if path.stem == "bank" else f"{path.parts[0]}/{path.stem}" for path in files]
    return [id for id in ids if id.startswith(start)] or [CompletionItem(start, type="file")]


def _checked_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        from problemgen.support.tables.decoding import known_encoding

        known_encoding(name)
    return name


GRADEBOOK_SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace")

sources_argument = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=complete_source
)
optional_sources_argument = click.argument(
    "sources", metavar="[SOURCE]...", nargs=-1, shell_complete=complete_source
)
folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
who_option = click.option(
    "--by",
    "who",
    metavar="NAME",
    envvar=["USER", "USERNAME"],
    default="instructor",
    help="Your name, for the log.  [default: your login]",
)
templates_option = click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Your own templates.",
)
id_column_option = click.option("--id-column", metavar="HEADING", help="The column that holds students' ids.")
zone_option = click.option("--time-zone", "zone", metavar="ZONE", help="Such as Europe/London.")
penalty_option = click.option(
    "--late-penalty", "penalty", metavar="RATE", help="A share of the maximum mark: 20% or 10%/day."
)
out_of_option = click.option(
    "--out-of", type=click.FloatRange(0.01, 100_000), metavar="N", help="Its maximum in the LMS, to scale to."
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_checked_encoding,
    help="Of text files that are not Unicode, such as windows-1250.",
)


language_option = click.option(
    "--language",
    metavar="CODE",
    help="Of problemgen's own wording and of numbers: de, en, es, fr, or your own .po file.",
)


def laying_out(command: Callable[..., None]) -> Callable[..., None]:
    papers = click.Choice(["a4", "letter"], case_sensitive=False)
    paper = click.option("--paper", type=papers, default="a4", show_default=True)
    space = click.option("--space", is_flag=True, help="Leave working space after each part.")
    large_print = click.option("--large-print", is_flag=True, help="16 pt type.")
    return paper(space(large_print(command)))


def selecting(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that narrow a SOURCE, and passes them on as `filters`."""

    @click.option("--topic", "topics", multiple=True, help="Only questions on this topic. Repeatable.")
    @click.option(
        "--style",
        "styles",
        multiple=True,
        type=click.Choice(get_args(Style), case_sensitive=False),
        help="Only questions in this style. Repeatable.",
    )
    @click.option("--minutes", type=click.IntRange(min=1), help="Only as many questions as fit this time.")
    @click.option("--machine-only", is_flag=True, help="Leave out what a person would have to mark.")
    @wraps(command)
    def with_filters(
        topics: tuple[str, ...], styles: tuple[str, ...], minutes: int | None, machine_only: bool, **rest: Any
    ) -> None:
        command(filters=Filters(topics, styles, minutes, machine_only), **rest)

    return with_filters
