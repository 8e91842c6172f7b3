"""A second process that loads the typesetter and sets each question while the next ones are being drawn.

It only fills the typesetter's memory of blocks, so a PDF is the same with or without it.
"""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeVar

from problemgen.questions.variant import Variant
from problemgen.render.cores import all_cores, core_count
from problemgen.render.documents import USUAL_LAYOUT, Layout, View

Outcome = TypeVar("Outcome")


@dataclass(frozen=True, slots=True)
class Ahead:
    worker: Executor | None = None
    views: Sequence[View] = ()
    layout: Layout = USUAL_LAYOUT

    def prepare(self, number: int, variant: Variant) -> None:
        """A fault is not reported here: it comes up again when the file is written."""
        if self.worker:
            self.worker.submit(_prepare, number, variant, self.views, self.layout)

    def run(self, function: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """In the process that has the blocks."""
        return self.worker.submit(function, *arguments).result() if self.worker else function(*arguments)


NOT_AHEAD = Ahead()


@contextmanager
def typesetting_ahead(views: Sequence[View], layout: Layout) -> Iterator[Ahead]:
    # A user's templates are read afresh for each job, which would discard the blocks.
    if not views or layout.templates or "weasyprint" in sys.modules or core_count() == 1:
        yield NOT_AHEAD
        return
    with all_cores(1) as worker:
        worker.submit(_start, layout)
        yield Ahead(worker, views, layout)


def _start(layout: Layout) -> None:
    """Loads the fonts and templates too, while there is no question yet."""
    from problemgen.render.press import shop
    from problemgen.render.press.passages import Passage

    # WeasyPrint imports these to embed fonts, which it never does in this process.
    for name in ("fontTools.subset", "fontTools.varLib.instancer"):
        sys.modules[name] = SimpleNamespace(instantiateVariableFont=None)  # type: ignore[assignment]
    heading = Passage("question.html", "heading", (1, "Title", "", 1, 1))
    shop.lay_out([Passage("front.html", "typing_note", (False,)), heading], layout)
    gc.freeze()


def _prepare(number: int, variant: Variant, views: Sequence[View], layout: Layout) -> None:
    from problemgen.render.press import shop
    from problemgen.render.press.passages import Contents

    contents = Contents(layout)
    for view in views:
        contents.question(number, variant, view)
    shop.lay_out(contents.passages, layout)
