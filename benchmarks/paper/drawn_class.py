"""A made-up class sits its printed sheets, in ink of our own, and the pile goes through a copier."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.paper import pen, spoiling
from problemgen.course.store.assignment import Store
from problemgen.course.store.printings import PrintedSide
from problemgen.questions.paper import TICK_SEPARATOR
from problemgen.scans.geometry import BoxUse
from problemgen.scans.pixels import Pixels

_DPI = 200
# The pen knows only these characters, so other answers are left blank.
_WRITABLE = re.compile(r"([-+\d./, ()\[\]]|ln)+")
_SLIPS = 0.15


def write_pile(folder: Path, path: Path, seed: int = 0) -> int:
    """Returns how many sides the pile has. They are shuffled, and lie any way up."""
    rng = np.random.default_rng(seed)
    with Store.open(folder) as store:
        scans = [spoiling.copied(page, _DPI / 25.4, rng, _DPI) for page in _sat(store, rng)]
    path.write_bytes(spoiling.pile(scans[index] for index in rng.permutation(len(scans))))
    return len(scans)


def _sat(store: Store, rng: np.random.Generator) -> Iterator[Pixels]:
    for sheet in store.sheets():
        models = {field.name: field.answer.model for field in store.paper(sheet).fields}
        for side in store.printings.of_sheet(sheet.id)[-1]:
            yield _written(side, models, rng)


def _written(side: PrintedSide, models: dict[str, str], rng: np.random.Generator) -> Pixels:
    page = np.array(side.clean(_DPI))
    for box in side.page.boxes:
        field, _, letter = box.name.partition(TICK_SEPARATOR)
        text = models.get(field, "")
        if box.use is BoxUse.TICK:
            if letter in text:
                pen.tick_in(page, _DPI / 25.4, box.rect, "cross", rng)
        elif _WRITABLE.fullmatch(text):
            if rng.random() < _SLIPS:
                text = re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), text, count=1)
            pen.write_in(page, _DPI / 25.4, box.rect, pen.handwrite(text, rng), rng)
    return page
