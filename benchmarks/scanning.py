"""Real handwriting, written into simulated pages, spoiled as copiers and phones do, and read back.

The samples are for measuring only. The reader was developed on every other writer, and the rest are reported.
"""

import argparse
import json
import os
import re
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.paper import pen, spoiling
from benchmarks.paper.plain_page import PAGE_PER_MM, plain_layout, print_page
from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.scans.door import ScanFile
from problemgen.scans.finding_codes import find_page
from problemgen.scans.geometry import BoxUse, PrintedPage, Rect
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from problemgen.scans.handwriting.recogniser import Recogniser
from problemgen.scans.page_codes import PageCode, new_assignment_code, new_sheet_code
from problemgen.scans.page_contents import BoxFinding, BoxState, PageFinding, Sighting
from problemgen.scans.page_reading import read_page
from problemgen.scans.pixels import Pixels, scaled
from problemgen.scans.stored_form import compact

SAMPLES_VARIABLE = "PROBLEMGEN_HANDWRITING_SAMPLES"
NUMBERS = ("integer", "decimal", "fraction")
WRITTEN, BOXES, TICKS = 11, 12, 20

Spoil = Callable[[Pixels, float, np.random.Generator], bytes]


@dataclass(frozen=True)
class Sample:
    text: str
    kind: str
    ink: Pixels


@dataclass(frozen=True)
class Script:
    """One written page, and the truth about it."""

    code: PageCode
    layout: PrintedPage
    clean: Pixels
    written: Pixels
    answers: list[Sample]
    ticks: list[str]
    has_note: bool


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


def load_samples(path: Path, development: bool = False) -> list[Sample]:
    with zipfile.ZipFile(path) as archive:
        labels = [json.loads(line) for line in archive.read("labels.jsonl").splitlines()]
        writers = sorted({label["writer"] for label in labels})[0 if development else 1 :: 2]
        inks = ((label, np.frombuffer(archive.read(label["file"]), np.uint8)) for label in labels)
        return [
            Sample(label["text"], label["kind"], cv2.imdecode(data, cv2.IMREAD_GRAYSCALE))
            for label, data in inks
            if label["writer"] in writers
        ]


def write_script(answers: list[Sample], rng: np.random.Generator) -> Script:
    uses = [
        BoxUse.FORMULA if re.search("[A-Za-z]", re.sub("sqrt|log", "", a.text)) else BoxUse.NUMBER
        for a in answers
    ]
    layout = plain_layout(uses + [BoxUse.NUMBER] * (BOXES - len(answers)), TICKS)
    code = PageCode(new_assignment_code(), new_sheet_code(), int(rng.integers(1, 7)))
    clean = print_page(code, layout)
    page = spoiling.showing_through(clean, clean, rng.uniform(0, 0.06))
    tone = rng.choice([pen.BALLPOINT, pen.BLUE, pen.PENCIL], p=[0.45, 0.4, 0.15])
    for box, answer in zip(layout.boxes, answers, strict=False):
        pen.write_in(page, PAGE_PER_MM, box.rect, answer.ink, rng, tone)
    ticks = rng.choice(["", "tick", "cross", "filled"], TICKS, p=[0.55, 0.2, 0.2, 0.05]).tolist()
    for box, style in zip(layout.boxes[BOXES:], ticks, strict=True):
        if style:
            pen.tick_in(page, PAGE_PER_MM, box.rect, style, rng, tone)
    if has_note := rng.random() < 0.3:
        pen.write_in(page, PAGE_PER_MM, Rect(rng.uniform(30, 150), 268, 30, 12), answers[0].ink, rng, tone)
    return Script(code, layout, scaled(clean, 1 / 3), page, answers, ticks, has_note)


def scripts(samples: list[Sample], rounds: int, rng: np.random.Generator) -> Iterator[Script]:
    for _ in range(rounds):
        shuffled = [samples[index] for index in rng.permutation(len(samples))]
        for start in range(0, len(shuffled), WRITTEN):
            yield write_script(shuffled[start : start + WRITTEN], rng)


def take_in(
    file: bytes, script: Script, recogniser: Recogniser
) -> tuple[PageCode | None, PageFinding | None, int]:
    """All that is done to a page: its code, its boxes and the size of its stored form."""
    with ScanFile(file) as pages:
        (grey,) = pages
    size, sighting = len(compact(grey)), find_page(grey)
    if not isinstance(sighting, Sighting):
        return None, None, size
    return sighting.code, read_page(grey, sighting, script.layout, recogniser, script.clean), size


def as_labelled(text: str) -> str:
    return re.sub(r"log\(?(\d+)\)?", r"log\1", text.replace(" ", "").replace(",", "."))


def count_answer(tally: Tally, sample: Sample, box: BoxFinding) -> None:
    """A sure misreading is credited only if the key happens to be that very misreading."""
    credited = as_labelled(box.text) if box.sure else ""
    tally.count(f"credited unaided: {sample.kind}", credited == sample.text)
    tally.count("ink taken for blank", box.state is BoxState.EMPTY)
    tally.count("sure but misread, of all answers", credited not in ("", sample.text))
    if sample.kind == "power":
        tally.count("2⁴ credited as 24", credited == re.sub(r"[\^()]", "", sample.text))
    if sample.kind in NUMBERS:
        tally.count("credited unaided: integers, decimals and fractions", credited == sample.text)
        near = [
            sample.text[: digit.start()] + other + sample.text[digit.end() :]
            for digit in re.finditer(r"\d", sample.text)
            for other in "0123456789".replace(digit[0], "")
        ]
        tally.count("one digit from the key and credited, for the unluckiest key", credited in near)
        for key in near:
            tally.count("one digit from the key and credited, over all such keys", credited == key)


def count_page(tally: Tally, script: Script, found: PageFinding) -> None:
    for index in range(BOXES):
        box = found.boxes[str(index)]
        if index < len(script.answers):
            count_answer(tally, script.answers[index], box)
        else:
            tally.count("blanks known to be blank", box.state is BoxState.EMPTY)
    for index, style in enumerate(script.ticks):
        state = found.boxes[f"t{index}"].state
        if style == "filled":
            tally.count("ticks: corrected ones sent to a person", state is BoxState.DOUBTFUL)
        else:
            right = BoxState.TICKED if style else BoxState.EMPTY
            tally.count("ticks: clear ones read", state is right)
            tally.count("ticks: misread", state not in (right, BoxState.DOUBTFUL))
    tally.count("margin: notes noticed" if script.has_note else "margin: false alarms", bool(found.strays))


def measure(
    samples: list[Sample], spoil: Spoil, recogniser: Recogniser, rounds: int, seed: int | None
) -> Tally:
    tally, rng = Tally(), np.random.default_rng(seed)
    for script in scripts(samples, rounds, rng):
        code, found, size = take_in(spoil(script.written, PAGE_PER_MM, rng), script, recogniser)
        tally.sizes.append(size)
        tally.count("pages placed rightly", code == script.code and not found.problem)
        tally.count("pages placed on the wrong sheet", code not in (None, script.code))
        if code == script.code:
            count_page(tally, script, found)
    return tally


def cpu_seconds_a_page(samples: list[Sample], recogniser: Recogniser) -> float:
    """From a copier's 300 dpi PDF with 12 written boxes, to the readings and the stored form."""
    rng, supply, costs = np.random.default_rng(), cycle(samples), []
    for _ in range(9):
        script = write_script(list(islice(supply, BOXES)), rng)
        file = spoiling.pile([spoiling.copied(script.written, PAGE_PER_MM, rng, dpi=300)])
        start = time.process_time()
        take_in(file, script, recogniser)
        costs.append(time.process_time() - start)
    return median(costs)


def report(path: Path | None, development: bool = False, rounds: int = 1, seed: int | None = None) -> None:
    if path is None or not path.is_file():
        print(f"Scans are skipped: set {SAMPLES_VARIABLE} to the path of handwriting.zip.")
        return
    cv2.setNumThreads(1)
    samples = load_samples(path, development)
    with tempfile.TemporaryDirectory() as scratch:
        recogniser = Recogniser(Path(os.environ.get(FOLDER_VARIABLE) or make_model_folder(Path(scratch))))
    tallies = [
        measure(samples, spoil, recogniser, rounds, seed)
        for spoil in (spoiling.copied, spoiling.photographed)
    ]
    print("| real handwriting on simulated pages | scans | photos |\n|---|--:|--:|")
    for what in sorted(tallies[0].trials):
        print(f"| {what} | {' | '.join(tally.share(what) for tally in tallies)} |")
    print(f"| largest stored page, kB | {' | '.join(f'{max(t.sizes) / 1000:.0f}' for t in tallies)} |")
    print(f"| CPU for a 300 dpi page of 12 boxes, s | {cpu_seconds_a_page(samples, recogniser):.2f} | |")


def samples_path() -> Path | None:
    return Path(named) if (named := os.environ.get(SAMPLES_VARIABLE)) else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=Path, default=samples_path(), help="the path of handwriting.zip")
    parser.add_argument("--development", action="store_true", help="use the writers that may be tuned to")
    parser.add_argument("--rounds", type=int, default=1, help="how many times each sample is written")
    parser.add_argument("--seed", type=int)
    options = parser.parse_args()
    report(options.samples, options.development, options.rounds, options.seed)
