"""`check`, `new`, `preview` and `schema`."""

import json
from dataclasses import asdict

import click

from problemgen.cli.options import complete_source


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, shell_complete=complete_source)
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
    from problemgen.authoring import checking, summary

    reports = checking.check(sources, variants or checking.DEFAULT_VARIANTS, seed)
    click.echo(json.dumps(list(map(asdict, reports)), indent=2) if as_json else summary.as_text(reports))
    if any(report.problems for report in reports):
        raise SystemExit(1)


COMMANDS = (check,)
