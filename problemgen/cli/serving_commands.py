"""`serve`, `links` and `release`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from problemgen.cli.console import changing, opened, say
from problemgen.cli.options import (
    complete_source,
    folder_argument,
    language_option,
    templates_option,
    who_option,
)

if TYPE_CHECKING:
    from problemgen.course.store.contents import Solutions

_base_url = click.option(
    "--base-url",
    metavar="URL",
    help="The address that students reach the server by. An assignment remembers it; 'none' forgets it.",
)


@click.command()
@click.argument("sources", metavar="[DIR | SOURCE...]", nargs=-1, shell_complete=complete_source)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@_base_url
@templates_option
@language_option
def serve(
    sources: tuple[str, ...],
    port: int,
    host: str,
    base_url: str | None,
    templates: Path | None,
    language: str | None,
) -> None:
    """Practise, hand in and mark in a browser.

    With an assignment's DIR, each student gets a link to their own sheet in DIR/private/links.csv,
    and the link to your marking desk is printed. With a SOURCE, or with nothing for every bundled
    bank, it serves practice with instant marking.

    \b
    Examples:
      problemgen serve logistic
      problemgen serve hw1 --base-url https://maths.example.edu/hw1
    """
    from problemgen.web import server

    server.serve(sources, host, port, base_url, templates, say, language)


@click.command()
@folder_argument
@_base_url
@click.option("--assistant", "added", metavar="NAME", multiple=True, help="Make a link that can only mark.")
@click.option("--revoke-assistant", "removed", metavar="NAME", multiple=True, help="End an assistant's link.")
@click.option("--revoke", "revoked", metavar="STUDENT", multiple=True, help="Replace a student's link.")
@click.option("--revoke-desk", is_flag=True, help="Replace your own link.")
@click.option("--student", "shown", metavar="STUDENT", multiple=True, help="Print a student's link.")
@click.option(
    "--mail-merge",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write this CSV or .xlsx file, with names and email addresses.",
)
@who_option
def links(folder: Path, who: str, **options: Any) -> None:
    """Make, list and revoke an assignment's links.

    Writes every student's link to DIR/private/links.csv, and prints yours and your assistants'.
    Changes take effect at once, even while the server runs.

    \b
    Examples:
      problemgen links hw1 --base-url https://maths.example.edu/hw1
      problemgen links hw1 --assistant Sam --revoke 0012345
    """
    from problemgen.course.links import LinkRequest, change_links

    with opened(folder) as store:
        say(change_links(store, LinkRequest(**options), who))


@click.command()
@folder_argument
@click.option(
    "--solutions",
    type=click.Choice(["after-deadlines", "now", "withheld"], case_sensitive=False),
    default="after-deadlines",
    show_default=True,
    help="When students see the worked solutions.",
)
@click.option("--withdraw", is_flag=True, help="Hide marks, feedback and solutions again.")
@click.option("--yes", "-y", is_flag=True, help="Release even if some students still have time.")
@who_option
def release(folder: Path, solutions: "Solutions", withdraw: bool, yes: bool, who: str) -> None:
    """Show students their marks, feedback and solutions in the browser.

    This closes every sheet that has no extension running. Feedback could help those who have one, so
    until the last extension has passed students see only their totals.

    \b
    Example:
      problemgen release hw1
    """
    from problemgen.course import release as results

    with changing(folder) as store:
        if withdraw:
            results.withdraw(store, who)
        else:
            if not yes and (early := results.closing_early(store)):
                click.confirm(f"Students who still have time: {early}. Close their sheets now?", abort=True)
            results.release(store, solutions, who)
        say(results.describe_release(store))


COMMANDS = (serve, links, release)
