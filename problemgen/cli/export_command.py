"""`export`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from problemgen.cli.console import changing, confirm_feedback, say
from problemgen.cli.options import (
    GRADEBOOK_SYSTEMS,
    complete_source,
    encoding_option,
    language_option,
    out_of_option,
    selecting,
    who_option,
)

if TYPE_CHECKING:
    from problemgen.questions.filters import Filters

_SYSTEMS = (*GRADEBOOK_SYSTEMS, "gradescope", "moodle-xml")


@click.command()
@click.argument("sources", metavar="DIR|SOURCE...", nargs=-1, required=True, shell_complete=complete_source)
@click.option("--to", "system", required=True, type=click.Choice(_SYSTEMS, case_sensitive=False))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: in DIR/private]"
)
@click.option(
    "--gradebook",
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's own export, for its identifiers, column and maximum; or Moodle's worksheet, to fill in.",
)
@encoding_option
@click.option("--column", metavar="NAME", help="The assignment's name in the LMS.")
@out_of_option
@click.option("--provisional", is_flag=True, help="Include unfinished marking, with the marks so far.")
@click.option("--zero-missing", is_flag=True, help="Give 0 to students who handed nothing in.")
@click.option(
    "--ignore-unowned", is_flag=True, help="Give those zeros despite unreadable files that are nobody's."
)
@click.option("--feedback", is_flag=True, help="A zip of feedback PDFs for Canvas or Moodle, not grades.")
@click.option(
    "-y", "--yes", is_flag=True, help="With --feedback: do not ask, even if students still have time."
)
@click.option(
    "--variants",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Of each question in a SOURCE.  [default: 30]",
)
@click.option("--seed", help="For a SOURCE: the same seed gives the same variants.  [default: random]")
@language_option
@selecting
@who_option
def export(
    sources: tuple[str, ...],
    system: str,
    output: Path | None,
    yes: bool,
    who: str,
    filters: "Filters",
    **options: Any,
) -> None:
    """Write grades, feedback, an autograder or quiz questions for another system.

    DIR is an assignment. moodle-xml also takes a SOURCE: a bank, a question or a sheet file.
    Students with no submission or with marks pending are left out and listed.

    \b
    Examples:
      problemgen export hw1 --to canvas --out-of 10
      problemgen export hw1 --to moodle --worksheet Grades.csv
      problemgen export hw1 --to moodle --feedback
      problemgen export logistic --to moodle-xml -o logistic.xml
    """
    from problemgen.course.export import ExportOptions, write_export

    chosen = ExportOptions(filters=filters, **options)
    with ExitStack() as stack:
        if chosen.feedback and system in ("canvas", "moodle"):
            confirm_feedback(stack.enter_context(changing(Path(sources[0]))), (), yes)
        path, made = write_export(sources, system, output, chosen, who)
    say(f"{made.summary}: {path}")
    if made.left_out:
        say("Set as essay questions, to mark by hand:" if system == "moodle-xml" else "Left out:")
    say([*(f"  {entry}" for entry in made.left_out), *made.notes])


COMMANDS = (export,)
