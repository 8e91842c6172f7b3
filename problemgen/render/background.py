"""A second process that loads the typesetter and sets each question while the next ones are being drawn.

It only fills the typesetter's memory of blocks, so a PDF is the same with or without it.
It is a bare subprocess, since a process pool's own start-up would add a tenth to a sheet's time.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from subprocess import PIPE
from types import SimpleNamespace
from typing import Any, TypeVar

from problemgen.errors import UserError
from problemgen.questions.variant import Variant
from problemgen.render.documents import USUAL_LAYOUT, Layout, View
from problemgen.support.garbage import collect_rarely
from problemgen.support.translation import current_language

Outcome = TypeVar("Outcome")


@dataclass(frozen=True, slots=True)
class BackgroundTypesetter:
    worker: "subprocess.Popen[bytes] | None" = None
    views: Sequence[View] = ()
    layout: Layout = USUAL_LAYOUT
    boxes: bool = True

    def prepare(self, number: int, variant: Variant) -> None:
        """Starts laying out a question. A fault is not reported until the file is written."""
        layout = replace(self.layout, language=current_language())
        self.rehearse(_prepare, number, variant, self.views, layout, self.boxes)

    def rehearse(self, function: Callable[..., object], *arguments: Any) -> None:
        """Calls the function in the background, only for what it loads. Its outcome is ignored."""
        if self.worker:
            _send(self.worker, function, arguments, reply=False)

    def run(self, function: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """Calls the function in whichever process has laid out the blocks."""
        if not (self.worker and self.worker.stdout):
            return function(*arguments)
        _send(self.worker, function, arguments, reply=True)
        outcome: Outcome | Exception = pickle.load(self.worker.stdout)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


IN_THIS_PROCESS = BackgroundTypesetter()


@contextmanager
def typesetting_in_background(
    views: Sequence[View], layout: Layout, boxes: bool
) -> Iterator[BackgroundTypesetter]:
    # A user's templates are read afresh for each job, which would discard the blocks.
    if not views or layout.templates or "weasyprint" in sys.modules or os.cpu_count() == 1:
        yield IN_THIS_PROCESS
        return
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        # In a session of its own it never sees Ctrl+C, and just ends when its pipe closes.
        with subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True
        ) as worker:
            _send(worker, _start, (layout, boxes), reply=False)
            yield BackgroundTypesetter(worker, views, layout, boxes)
    except (EOFError, BrokenPipeError) as error:
        raise UserError("The typesetting process was stopped before it finished. Try again.") from error


def _send(worker: "subprocess.Popen[bytes]", function: Any, arguments: Any, *, reply: bool) -> None:
    assert worker.stdin
    pickle.dump((function, arguments, reply), worker.stdin)
    worker.stdin.flush()


def serve() -> None:
    """Makes the calls that the parent sends, until it closes the pipe or is killed."""
    collect_rarely()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, arguments, reply = pickle.load(sys.stdin.buffer)
            try:
                outcome = function(*arguments)
            except Exception as error:
                outcome = error
            if reply:
                pickle.dump(outcome, replies)
                replies.flush()


def _start(layout: Layout, boxes: bool) -> None:
    """Loads the fonts and templates too, while there is no question yet."""
    from problemgen.render.press import workers
    from problemgen.render.press.passages import Passage

    # WeasyPrint imports these to embed fonts, which it never does in this process.
    for name in ("fontTools.subset", "fontTools.varLib.instancer"):
        sys.modules[name] = SimpleNamespace(instantiateVariableFont=None)  # type: ignore[assignment]
    if boxes:
        passages = [
            Passage("front.html", "typing_note", (False,)),
            Passage("cells.html", "with_answers", ("", ())),
        ]
    else:
        passages = [Passage("problem.html", "note", ()), Passage("problem.html", "heading", (1, "Title", 1))]
    passages.append(Passage("front.html", "page_number", (1, 2)))
    workers.lay_out([(passage, "always") for passage in passages], layout)
    gc.freeze()


def _prepare(number: int, variant: Variant, views: Sequence[View], layout: Layout, boxes: bool) -> None:
    from problemgen.render.press import workers
    from problemgen.render.press.passages import WholeQuestion

    workers.lay_out([WholeQuestion(number, variant, view, boxes) for view in views], layout)
