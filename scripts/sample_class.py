"""Stands in for a class: fills in an assignment's PDFs with right answers, slips and blanks, and zips them.

The answers are made up from the assignment's own keys, so it can keep its secret seed.
"""

from pathlib import Path

import click

from benchmarks.handing_in import write_filled_pdfs
from problemgen import UserError


@click.command(help=__doc__)
@click.argument("assignment", type=Path)
@click.argument("zip_file", type=Path)
def main(assignment: Path, zip_file: Path) -> None:
    try:
        write_filled_pdfs(assignment, zip_file)
    except (UserError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{zip_file} holds the students' PDFs, filled in with made-up answers.")


if __name__ == "__main__":
    main()
