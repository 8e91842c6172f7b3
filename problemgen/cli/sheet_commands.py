"""`sheet` and `key`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from problemgen.cli.console import plain
from problemgen.cli.options import (
    language_option,
    laying_out,
    selecting,
    sources_argument,
)

if TYPE_CHECKING:
    from problemgen.questions.filters import Filters
    from problemgen.render.documents import PaperSize, View

_example = click.option("--example", is_flag=True, help="Use each question's first pinned example.")


def _at_most_one(**options: object) -> None:
    if len(given := [f"--{name}" for name, value in options.items() if value]) > 1:
        raise click.UsageError(f"Choose one of {' and '.join(given)}.")


def _seed(context: click.Context, parameter: click.Parameter, seed: str | None) -> str | None:
    if seed is not None and not (seed.strip() and seed.isprintable() and len(seed) <= 40):
        raise click.BadParameter("give a number or a word, of at most 40 characters.")
    return seed and seed.strip()


@click.command()
@sources_argument
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .pdf or .html file.")
@click.option("--seed", callback=_seed, help="The same seed gives the same sheet. Chosen for you if absent.")
@_example
@click.option("--solutions", is_flag=True, help="Worked solutions; without --seed, the matching sheet too.")
@click.option("--reveal", is_flag=True, help="Solutions that open with a click and are never printed.")
@click.option("--boxes", is_flag=True, help="The form with options and answer boxes, as `batch` issues it.")
@click.option(
    "--fillable", is_flag=True, help="Boxes to type in; `problemgen mark FILE` marks the saved PDF."
)
@laying_out
@click.option("--templates", type=click.Path(path_type=Path), metavar="DIR", help="Your own templates.")
@language_option
@selecting
def sheet(
    sources: tuple[str, ...],
    output: Path | None,
    seed: str | None,
    example: bool,
    solutions: bool,
    reveal: bool,
    boxes: bool,
    fillable: bool,
    paper: "PaperSize",
    space: bool,
    large_print: bool,
    templates: Path | None,
    language: str | None,
    filters: "Filters",
) -> None:
    """Print a problem sheet, as PDF or HTML.

    SOURCE is a bundled bank or question, or the path of a question file, bank folder or sheet file.
    The seed in the footer gives the answers too, so issue assessed work with `problemgen batch`.

    \b
    Examples:
      problemgen sheet logistic
      problemgen sheet logistic --seed 7 --solutions
      problemgen sheet logistic --boxes
      problemgen sheet logistic/roc-auc --reveal -o roc.html
    """
    from problemgen.course.issue.practice_sheet import print_practice
    from problemgen.render.documents import Layout
    from problemgen.render.practice import files_for, new_seed

    _at_most_one(seed=seed, example=example)
    _at_most_one(solutions=solutions, reveal=reveal)
    view: View = "solutions" if solutions else "reveal" if reveal else "sheet"
    is_new = not (seed or example)
    if is_new:
        seed = new_seed()
    else:
        _at_most_one(solutions=solutions, fillable=fillable)
    files = files_for(sources, view, output, is_new)
    layout = Layout(paper, space, large_print, templates)
    written = print_practice(sources, filters, seed, files, layout, boxes, fillable, language)
    for warning in written.warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Wrote {' and '.join(map(str, written.paths))}{f' (seed {seed})' if seed else ''}.")
    if seed and view == "sheet":
        click.echo(
            "It is for practice: the seed also gives the answers. For assessed work, use `problemgen batch`."
        )


@click.command()
@sources_argument
@click.option("--seed", callback=_seed, help="The seed in the sheet's footer.")
@_example
@click.option(
    "--json", "as_json", is_flag=True, help="A list of {field, question, kind, marks, answer, label}."
)
@language_option
@selecting
def key(
    sources: tuple[str, ...],
    seed: str | None,
    example: bool,
    as_json: bool,
    language: str | None,
    filters: "Filters",
) -> None:
    """Show a practice sheet's answers, as a student would type them.

    They are those of its boxed form, `sheet --boxes`, which has the same numbers.
    Give the same SOURCE and selection options as for the sheet.

    \b
    Example:
      problemgen key logistic --seed 7
    """
    from problemgen.questions.sampling import make_paper
    from problemgen.questions.sources import load_sheet
    from problemgen.render.practice import answer_key, new_seed

    _at_most_one(seed=seed, example=example)
    questions = load_sheet(sources, filters, language=language)
    if not (seed or example):
        seed = new_seed()
        click.echo(f"This key is for a new seed, {seed}. For a sheet you have, give its --seed.", err=True)
    entries = answer_key(make_paper(questions, seed))
    if as_json:
        click.echo(json.dumps([asdict(entry) for entry in entries], indent=2))
        return
    width = max(len(entry.field) + len(entry.label) for entry in entries) + 2
    for entry in entries:
        names = entry.field + entry.label.rjust(width - len(entry.field))
        answer = plain(entry.answer).strip().replace("\n", "\n" + " " * (width + 10))
        click.echo(f"{names}  {f'[{entry.marks:.3g}]':<6}  {answer}")


COMMANDS = (sheet, key)
