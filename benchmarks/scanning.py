"""Real handwriting, written into issued sheets, spoiled as copiers and phones do, and given to `mark`.

The samples are for measuring only. The reader was developed on every other writer, and the rest are reported.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.latex_baseline import pdflatex
from benchmarks.paper import large_pile, spoiling
from benchmarks.paper.stand_in_model import make_model_folder
from benchmarks.paper.written_exam import (
    BOXES,
    NUMBERS,
    PER_MM,
    Sample,
    Script,
    issue_exam,
    load_samples,
    scripts,
)
from benchmarks.timing import Cost, run
from problemgen.course.grading.marks import marks_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Mark
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.questions.paper import TICK_SEPARATOR
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from problemgen.scans.page_contents import BoxState

SAMPLES_VARIABLE = "PROBLEMGEN_HANDWRITING_SAMPLES"
SPOILERS = {"scans": spoiling.copied, "photos": spoiling.photographed}
PAGES_EACH, CLASSES = 6, (10, 300)


@dataclass
class Tally:
    hits: Counter[str] = field(default_factory=Counter)
    trials: Counter[str] = field(default_factory=Counter)
    sizes: list[int] = field(default_factory=list)

    def count(self, what: str, hit: bool) -> None:
        self.trials[what] += 1
        self.hits[what] += hit

    def share(self, what: str) -> str:
        hits, trials = self.hits[what], self.trials[what]
        return f"{hits / trials:.1%} ({hits}/{trials})" if trials else ""


def as_labelled(text: str) -> str:
    return re.sub(r"log\(?(\d+)\)?", r"log\1", text.replace(" ", "").replace(",", "."))


def count_answer(tally: Tally, sample: Sample, box: WrittenBox, mark: Mark) -> None:
    credited = mark.score == mark.available
    sure = as_labelled(box.reading) if box.doubt is None else ""
    tally.count("ink taken for blank", box.blank)
    tally.count("marked down unseen", mark.score is not None and not credited)
    tally.count("sure but misread, of all answers", sure not in ("", sample.text))
    if sample.kind not in NUMBERS:
        tally.count(f"read rightly and surely: {sample.kind}", sure == sample.text)
        if re.fullmatch(r"[1-9]\d*\^\d+", sample.text):
            tally.count("near misses credited: 2⁴ for 24", credited)
        return
    tally.count(f"credited unaided: {sample.kind}", credited)
    tally.count("credited unaided: integers, decimals and fractions", credited)
    # The reader never sees the key, so one reading says what every other key would have made of this ink.
    near = [
        sample.text[: digit.start()] + other + sample.text[digit.end() :]
        for digit in re.finditer(r"\d", sample.text)
        for other in "0123456789".replace(digit[0], "")
    ]
    tally.count("near misses credited: one digit out, for the unluckiest key", sure in near)
    for key in near:
        tally.count("near misses credited: one digit out, over all such keys", sure == key)


def count_choice(tally: Tally, script: Script, box: WrittenBox) -> None:
    prefix = box.field + TICK_SEPARATOR
    styles = {name.removeprefix(prefix): s for name, s in script.ticks.items() if name.startswith(prefix)}
    if "filled" in styles.values():
        tally.count("choices: corrected ones sent to a person", not box.is_settled)
        return
    is_right = box.reading == ", ".join(sorted(styles))
    tally.count("choices: clear ones read", box.is_settled and is_right)
    tally.count("choices: misread", box.is_settled and not is_right)
    read = box.reading.split(", ")
    for printed in script.side.page.boxes:
        if (letter := printed.name.removeprefix(prefix)) != printed.name:
            tally.count("choices: single boxes read, settled or not", (letter in read) == (letter in styles))


def count_pages(store: Store, written: dict[str, Script]) -> Tally:
    tally = Tally()
    pages = {Path(page.source).name: page for page in store.scans.pages()}
    marks = {sheet: marks_of(store, sheet) for sheet in {script.side.sheet for script in written.values()}}
    for name, script in written.items():
        page, side = pages[name], script.side
        tally.sizes.append(store.files.path(page.image).stat().st_size)
        is_there = (page.sheet, page.page) == (side.sheet, side.code.page)
        tally.count("pages placed rightly", is_there and page.state == "counted" and not page.problem)
        tally.count("pages placed wrongly", page.sheet is not None and not is_there)
        if not is_there:
            continue
        tally.count("margin: notes noticed" if script.has_note else "margin: false alarms", page.strays)
        for box in store.scans.boxes_on(page.id):
            if box.kind == "ticks":
                count_choice(tally, script, box)
            elif sample := script.answers.get(box.field):
                count_answer(tally, sample, box, marks[side.sheet][box.field])
            else:
                tally.count("blanks known to be blank", box.state is BoxState.EMPTY)
    return tally


def mark(exam: Path, files: Sequence[Path]) -> Cost:
    return run([sys.executable, "-m", "problemgen", "mark", exam, *files], exam.parent)


def measure_reading(
    folder: Path, samples: list[Sample], rounds: int, rng: np.random.Generator
) -> list[Tally]:
    """Each round is one student for each way of spoiling, who writes every sample."""
    shuffled = [samples[index] for index in rng.permutation(len(samples))]
    # The last box of each page is left blank.
    pages = [shuffled[start : start + BOXES - 1] for start in range(0, len(samples), BOXES - 1)]
    exam = issue_exam(folder, pages, rounds * len(SPOILERS))
    written: dict[str, dict[str, Script]] = {way: {} for way in SPOILERS}
    with Store.open(exam) as store:
        for sheet, way in zip(store.sheets(), cycle(SPOILERS)):
            for script in scripts(store, sheet.id, pages, rng):
                data = SPOILERS[way](script.written, PER_MM, rng)
                name = f"{way}-{len(written[way])}.{'tif' if data.startswith(b'II') else 'jpg'}"
                (folder / name).write_bytes(data)
                written[way][name] = replace(script, written=np.empty(0))
    mark(exam, [folder / name for names in written.values() for name in names])
    with Store.open(exam) as store:
        return [count_pages(store, written[way]) for way in SPOILERS]


def measure_cost(folder: Path, samples: list[Sample], students: int, rng: np.random.Generator) -> Cost:
    """One copier's PDF of the whole pile, at 300 dpi, with all 12 boxes of every page written in."""
    supply = cycle([samples[index] for index in rng.permutation(len(samples))])
    pages = [list(islice(supply, BOXES)) for _ in range(PAGES_EACH)]
    exam = issue_exam(folder, pages, students)
    with Store.open(exam) as store:
        (folder / "pile.pdf").write_bytes(spoiling.pile(large_pile.scans(store, pages, rng)))
    return mark(exam, [folder / "pile.pdf"])


def show_reading(tallies: list[Tally]) -> None:
    print(f"\n| real handwriting on simulated pages | {' | '.join(SPOILERS)} |\n|---|--:|--:|")
    for what in sorted(tallies[0].trials):
        print(f"| {what} | {' | '.join(tally.share(what) for tally in tallies)} |")
    print(f"| largest stored page, kB | {' | '.join(f'{max(t.sizes) / 1000:.0f}' for t in tallies)} |\n")


def show_costs(folder: Path, samples: list[Sample], classes: Sequence[int], rng: np.random.Generator) -> None:
    paper = make_paper(load_sheet(["logistic"]), "1")
    one_pass = median(pdflatex(paper, False, folder).cpu for _ in range(5))
    print(f"\n| `mark`, pages | wall, s | CPU a page, s | pdflatex passes of {one_pass:.2f} s | peak, MB |")
    print("|--:|--:|--:|--:|--:|")
    for students in classes:
        cost, pages = measure_cost(folder / str(students), samples, students, rng), students * PAGES_EACH
        each = cost.cpu / pages
        print(f"| {pages} | {cost.wall:.0f} | {each:.3f} | {each / one_pass:.2f} | {cost.megabytes:.0f} |")


def report(
    path: Path | None,
    development: bool = False,
    rounds: int = 2,
    classes: Sequence[int] = CLASSES,
    seed: int | None = None,
) -> None:
    if not (path := samples_or_say_why(path)):
        return
    samples, rng = load_samples(path, development), np.random.default_rng(seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        choose_model(folder)
        if rounds:
            show_reading(measure_reading(folder / "reading", samples, rounds, rng))
        if classes:
            show_costs(folder, samples, classes, rng)


def samples_or_say_why(path: Path | None) -> Path | None:
    if path and path.is_file():
        return path
    print(f"\nScans are skipped: set {SAMPLES_VARIABLE} to the path of handwriting.zip.")
    return None


def choose_model(folder: Path) -> None:
    if not os.environ.get(FOLDER_VARIABLE):
        print("\nThe handwriting model is the copy in the rapidocr wheel.")
        os.environ[FOLDER_VARIABLE] = str(make_model_folder(folder / "model"))


def samples_path() -> Path | None:
    return Path(named) if (named := os.environ.get(SAMPLES_VARIABLE)) else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=Path, default=samples_path(), help="the path of handwriting.zip")
    parser.add_argument("--development", action="store_true", help="use the writers that may be tuned to")
    parser.add_argument("--rounds", type=int, default=2, help="how many times each sample is written")
    parser.add_argument("--classes", type=int, nargs="*", default=CLASSES, help="the sizes of class to time")
    parser.add_argument("--seed", type=int)
    options = parser.parse_args()
    report(options.samples, options.development, options.rounds, options.classes, options.seed)
