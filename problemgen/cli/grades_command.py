"""`grades`, for one assignment or a term."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from problemgen.cli.console import changing, opened, plain, say
from problemgen.cli.options import (
    GRADEBOOK_SYSTEMS,
    encoding_option,
    out_of_option,
)
from problemgen.support.counts import marks_text

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _weights(ctx: click.Context, option: click.Parameter, typed: Sequence[str]) -> list[tuple[str, float]]:
    weights = []
    for text in typed:
        name, _, number = text.rpartition("=")
        if not (name and number.replace(".", "", 1).isdecimal() and 0 < float(number) <= 1e6):
            raise click.BadParameter(f"'{text}' is not a folder and a number above 0, as in exam=2.5.")
        weights.append((name, float(number)))
    return weights


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--weight", "weights", metavar="DIR=N", multiple=True, callback=_weights, help="Its weight.  [default: 1]"
)
@click.option("--best", type=click.IntRange(1), metavar="N", help="Count each student's best N.")
@click.option("--always", metavar="DIR", multiple=True, help="With --best: count this one as well.")
@click.option("--zero-missing", is_flag=True, help="Count work that was not handed in as 0.")
@click.option("--ignore-unowned", is_flag=True, help="Do so despite unreadable files that are nobody's.")
@click.option(
    "--unissued", type=click.Choice(["excuse", "zero"]), help="For work that a student was never issued."
)
@click.option("--roster", type=_FILE, help="A class list with each kind of id, to match students by.")
@click.option("--same", nargs=2, multiple=True, metavar="DIR:ID DIR:ID", help="These are one student.")
@click.option("--different", nargs=2, multiple=True, metavar="DIR:ID DIR:ID", help="These are two students.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write a .csv or .xlsx file."
)
@click.option(
    "--to",
    "system",
    type=click.Choice(GRADEBOOK_SYSTEMS, case_sensitive=False),
    help="Write the totals for an LMS.",
)
@click.option("--gradebook", "--worksheet", type=_FILE, help="The LMS's own export, as for `export`.")
@click.option("--column", metavar="NAME", help="The total's name in the LMS.  [default: Term]")
@out_of_option
@encoding_option
def grades(folders: tuple[Path, ...], **options: Any) -> None:
    """Print every student's score, or add up a term.

    In a term, each assignment counts as a percentage of its own maximum. A total is given only when no
    pending, held or missing work could change it.

    \b
    Examples:
      problemgen grades week1
      problemgen grades hw1 hw2 hw3 --best 2 -o term.xlsx
      problemgen grades hw1 hw2 exam --weight exam=3 --to canvas --out-of 100
    """
    if len(folders) > 1 or any(options.values()):
        _term(folders, **options)
        return
    from problemgen.cli.text.standing import grade_rows

    with changing(folders[0]) as store:
        _print_table(["id", "name", "score", "max", "pending", ""], grade_rows(store))


def _term(
    folders: Sequence[Path],
    output: Path | None,
    system: str | None,
    gradebook: Path | None,
    column: str | None,
    out_of: float | None,
    **chosen: Any,
) -> None:
    from problemgen.course.export_grades import GradeOptions
    from problemgen.course.term.gathering import TermRules, gather_term
    from problemgen.course.term.term_tables import term_lines, term_table, write_term

    rules = TermRules(**chosen)
    if not system and (gradebook or column or out_of):
        raise click.UsageError("--gradebook, --column and --out-of go with --to.")
    if output and rules.roster and output.resolve() == rules.roster.resolve():
        raise click.UsageError(f"{output} is your roster. Give the table another name.")
    with ExitStack() as stack:
        stores = [stack.enter_context(opened(folder)) for folder in folders]
        term = gather_term(stores, rules)
        if system or output:
            options = GradeOptions(gradebook, column, out_of, encoding=rules.encoding)
            path, made = write_term(term, stores, system, output, options)
            say(f"{made.summary}: {path}")
            if made.left_out:
                say(["Left out:", *(f"  {entry}" for entry in made.left_out)])
            say(made.notes)
        else:
            _print_table(*term_table(term), wide=True)
    say(term_lines(term))


def _print_table(
    header: Sequence[str], rows: Iterable[Sequence[str | float | None]], *, wide: bool = False
) -> None:
    """A `wide` table keeps each row on one line, since many columns cannot all be squeezed."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    id, name, *figures, remark = (Text(plain(heading)) for heading in header)
    people = (Column(heading, overflow="fold") for heading in (id, name))
    table = Table(*people, *(Column(each, justify="right") for each in figures), Column(remark), box=None)
    for row in rows:
        cells = (marks_text(cell) if isinstance(cell, float | int) else cell or "" for cell in row)
        table.add_row(*(Text(plain(cell)) for cell in cells))
    Console(width=10_000 if wide else None).print(table)


COMMANDS = (grades,)
