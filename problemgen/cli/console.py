"""Printing to the terminal, and opening an assignment for a command."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from problemgen.support.counts import counted
from problemgen.support.translation import speaking

if TYPE_CHECKING:
    from problemgen.course.store.assignment import Store
    from problemgen.course.store.contents import IssuedSheet

# Control characters steer a terminal, and the bidirectional ones reorder the rest of a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_REHEARSAL = (
    "This is a rehearsal: the grades are the model answers'. They cannot be exported or released, "
    "and they go when real work comes, or if you `unmark` answers.csv."
)


def plain(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text.replace("\r\n", "\n"))


def say(lines: str | Iterable[str]) -> None:
    for line in [lines] if isinstance(lines, str) else lines:
        click.echo(plain(line).replace("\n", "\n    "))


@contextmanager
def opened(folder: Path) -> Iterator["Store"]:
    """Answers are read, and reasons given, in the assignment's language."""
    from problemgen.course.store.assignment import Store

    with Store.open(folder) as store, speaking(store.language):
        yield store


@contextmanager
def changing(folder: Path) -> Iterator["Store"]:
    """The store, for a command that may change marks or close sheets.

    Even if the command stops part way, grades.csv follows, and what it cost students is said.
    """
    from problemgen.cli.text.costs import consequence_lines
    from problemgen.course.grading.consequences import consequences, snapshot
    from problemgen.course.grading.grades import write_grades

    with opened(folder) as store:
        before = snapshot(store)
        try:
            yield store
        finally:
            write_grades(store)
            after = snapshot(store)
            say(consequence_lines(consequences(before, after)))
            if after.is_rehearsal:
                say(_REHEARSAL)


def confirm_feedback(store: "Store", only: Sequence["IssuedSheet"], yes: bool) -> None:
    from problemgen.course.grading.feedback import stopped_early

    if not yes and (early := stopped_early(store, only)):
        warning = f"Feedback holds the solutions, so it closes {counted(early, 'sheet')} before the deadline."
        click.confirm(f"{warning} Go on?", abort=True)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """A bar for each stage, shown only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        stages: dict[str, TaskID] = {}

        def report(stage: str, share: float) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=1)
            bars.update(stages[stage], completed=share)

        yield report
