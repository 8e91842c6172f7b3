"""`problemgen judge`: try a key against an answer."""

import json
from typing import Any, get_args

import click

from problemgen.answers.kinds.registry import KINDS
from problemgen.answers.records import Form
from problemgen.cli.options import language_option

_JSON_FIELDS = ("verdict", "credit", "reason", "code", "read_as", "mistake", "position")


# Unknown options pass as arguments, so that -1/2 can be one. `-h` would claim the h of -tanh(1).
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("key")
@click.argument("answer")
@click.option(
    "--kind", type=click.Choice(KINDS), default="exact", show_default=True, help="The kind of answer."
)
@click.option("--vars", "--var", "vars", multiple=True, metavar="X,Y", help="The variables allowed.")
@click.option("--positive", multiple=True, metavar="X,Y", help="Variables that are above zero.")
@click.option("--dp", type=int, help="Decimal places asked for.")
@click.option("--sf", type=int, help="Significant figures asked for.")
@click.option("--tolerance", metavar="0.002|1%", help="How far from the key a number may lie.")
@click.option("--unit", metavar="UNIT", help="The key's unit, such as m/s. Others are converted.")
@click.option("--unknowns", metavar="G,H", help="A witness's unknowns, if they are formulas in --vars.")
@click.option("--names", default="", metavar="X,Y", help="Words that entries may be.")
@click.option(
    "--form", "forms", type=click.Choice(get_args(Form)), multiple=True, help="A form that is demanded."
)
@click.option("--without", multiple=True, metavar="FUNCTION", help="A function the answer may not use.")
@click.option("--path", is_flag=True, help="Compare a list of points as a curve.")
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def judge(key: str, answer: str, as_json: bool, **settings: Any) -> None:
    """Judge ANSWER against KEY, and say how it was read.

    \b
    Examples:
      problemgen judge "2*ln(3)" "ln 9"
      problemgen judge -1/2 -0.5
      problemgen judge "ln(3)" 1.10 --kind number --dp 2
      problemgen judge "Phi(9/7)" 0.9015 --kind number --tolerance 0.002
      problemgen judge "p*(1-p)" "p - p^2" --kind expression --vars p
    """
    from problemgen.answers import marker

    result = marker.judge(key, answer, **settings)
    if as_json:
        click.echo(json.dumps({name: getattr(result, name) for name in _JSON_FIELDS}))
        return
    click.echo(f"{result.verdict}: {result.reason}")
    if result.read_as:
        click.echo(f"Read as: {result.read_as}")
    if result.position is not None and answer.isprintable() and len(answer) < 80:
        click.echo(f"  {answer}\n  {' ' * result.position}^")


COMMANDS = (judge,)
