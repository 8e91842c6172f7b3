"""`list`."""

import json
from dataclasses import asdict

import click

from problemgen.cli.options import (
    optional_sources_argument,
    selecting,
)
from problemgen.questions.filters import Filters


@click.command("list")
@optional_sources_argument
@selecting
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each question's topics.")
def list_(sources: tuple[str, ...], filters: Filters, as_json: bool) -> None:
    """List questions, with their style, minutes and marks.

    SOURCE is a bundled bank, one of its questions, or the path of a question file, a bank folder
    or a sheet file. Without one, every bundled question is listed.

    \b
    Example:
      problemgen list logistic --style proof
    """
    from problemgen.cli.text.question_list import as_table
    from problemgen.questions.listing import list_questions
    from problemgen.questions.sources import bundled_sheet, load_sheet

    questions = list_questions(load_sheet(sources, filters) if sources else bundled_sheet(filters))
    click.echo(json.dumps([asdict(q) for q in questions], indent=2) if as_json else as_table(questions))


COMMANDS = (list_,)
