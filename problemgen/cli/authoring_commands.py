"""`check`, `new`, `preview` and `schema`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Literal, TextIO

import click

from problemgen.cli.options import (
    complete_source,
    language_option,
    optional_sources_argument,
    sources_argument,
)
from problemgen.support.languages.catalogues import is_language_file


@click.command()
@optional_sources_argument
@click.option(
    "--variants", type=click.IntRange(1, 10_000), help="Try up to this many of each question.  [default: 40]"
)
@click.option("--seed", default="check", help="Try another sample of variants.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON: a list of {id, variants, problems, …}.")
def check(sources: tuple[str, ...], variants: int | None, seed: str, as_json: bool) -> None:
    """Test questions and sheet files, and list every problem with its line.

    Without a SOURCE, every bundled bank is checked. The exit code is 1 if there is a problem;
    advice does not count.

    \b
    Example:
      problemgen check mine/risks.yaml --variants 200
    """
    from problemgen.authoring.checks import checking, summary

    reports = checking.check(sources, variants or checking.DEFAULT_VARIANTS, seed)
    click.echo(json.dumps(list(map(asdict, reports)), indent=2) if as_json else summary.as_text(reports))
    if any(report.problems for report in reports):
        raise SystemExit(1)


@click.command()
@click.argument("path", required=False, type=click.Path())
@click.option(
    "--from",
    "original",
    metavar="SOURCE",
    shell_complete=complete_source,
    help="Copy this question, bank or language.",
)
@click.option("--bank", is_flag=True, help="Make a folder of questions, with a sheet file.")
def new(path: str | None, original: str | None, bank: bool) -> None:
    """Start a question, a bank or a language, commented and ready to run.

    A schema is written beside it, for completion in editors. No file is ever replaced.

    \b
    Examples:
      problemgen new risks.yaml
      problemgen new mine --bank
      problemgen new mine/roc.yaml --from logistic/roc-auc
      problemgen new nl.po
    """
    from problemgen.authoring.new import new as start
    from problemgen.authoring.new import preview_command

    if path and is_language_file(path):
        from problemgen.support.languages.starting import start_language

        start_language(Path(path), original)
        click.echo(f"Wrote {path}\nNext: fill in each msgstr, and give the file to --language.")
        return
    files = start(path, original, bank=bank)
    click.echo("".join(f"Wrote {file}\n" for file in files), nl=False)
    click.echo(f"Next: {preview_command(files)}")


@click.command()
@sources_argument
@click.option(
    "--variants", type=click.IntRange(1, 30), default=3, show_default=True, help="Of each question."
)
@click.option("--port", type=click.IntRange(0, 65_535), default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@language_option
def preview(
    sources: tuple[str, ...], variants: int, port: int, no_browser: bool, language: str | None
) -> None:
    """Show variants and their solutions in the browser, afresh on every save.

    The page also lists what `check` finds. Only this computer can reach it.

    \b
    Example:
      problemgen preview risks.yaml
    """
    import webbrowser
    from threading import Thread

    from problemgen.authoring.preview_server import preview_server

    serve, address = preview_server(sources, variants, port, language)
    click.echo(f"Previewing at {address} (Ctrl+C stops it)")
    if not no_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    serve()


@click.command()
@click.argument("kind", type=click.Choice(["question", "sheet", "bank"]), default="question")
@click.option(
    "-o", "--output", type=click.File("w", encoding="utf-8"), default="-", help="Write to this file."
)
def schema(kind: Literal["question", "sheet", "bank"], output: TextIO) -> None:
    """Print the JSON Schema of a question, sheet or bank file, for editors.

    \b
    Example:
      problemgen schema -o question.schema.json
    """
    from problemgen.authoring.json_schema import json_schema

    output.write(json_schema(kind))


COMMANDS = (check, new, preview, schema)
