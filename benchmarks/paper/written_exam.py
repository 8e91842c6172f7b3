"""An exam whose keys are what the samples of handwriting say, issued as any other, and written on."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.classes import sample_students
from benchmarks.paper import pen, spoiling
from problemgen.course.issue.batch import issue
from problemgen.course.store.assignment import Store
from problemgen.course.store.printings import PrintedSide
from problemgen.questions.sources import load_sheet
from problemgen.scans.geometry import BoxUse, Rect
from problemgen.scans.pixels import Pixels

DPI = 300
PER_MM = DPI / 25.4
NUMBERS = ("integer", "decimal", "fraction")
BOXES = 12
_OPTIONS = ("up", "down", "flat", "nil", "odd")
_PROSE = (
    "A trial followed $<< n >>$ patients for a year, and recorded which of them went back into hospital. "
    "Give each of the quantities below, as exactly as the data allow."
)


@dataclass(frozen=True)
class Sample:
    text: str
    kind: str
    ink: Pixels


@dataclass(frozen=True)
class Script:
    """One written side, and the truth about it."""

    side: PrintedSide
    written: Pixels
    # By the box's name. A box that is not here was left blank.
    answers: dict[str, Sample]
    # `tick`, `cross` or `filled`.
    ticks: dict[str, str]
    has_note: bool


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


def issue_exam(folder: Path, pages: Sequence[Sequence[Sample]], students: int) -> Path:
    """A cover, then a page of 12 boxes and 15 tick boxes for each group of samples."""
    bank = folder / "bank"
    bank.mkdir(parents=True)
    names = [f"page{number}" for number in range(len(pages))]
    for name, samples in zip(names, pages, strict=True):
        (bank / f"{name}.yaml").write_text(json.dumps(_question(samples)), "utf-8")
    (bank / "exam.yaml").write_text(
        json.dumps({"cover": True, "new_page": True, "questions": names}), "utf-8"
    )
    issue(load_sheet([str(bank / "exam.yaml")]), sample_students(students), folder / "exam")
    return folder / "exam"


def scripts(
    store: Store, sheet: int, pages: Sequence[Sequence[Sample]], rng: np.random.Generator
) -> Iterator[Script]:
    _cover, *sides = (side for side in store.printings.of_sheet(sheet)[-1] if not side.is_back)
    for side, samples in zip(sides, pages, strict=True):
        clean = np.asarray(side.clean(DPI))
        page = spoiling.showing_through(clean, clean, rng.uniform(0, 0.06))
        tone = rng.choice([pen.BALLPOINT, pen.BLUE, pen.PENCIL], p=[0.45, 0.4, 0.15])
        answers, ticks = {}, {}
        boxes = [box for box in side.page.boxes if box.use is not BoxUse.TICK]
        for box, sample in zip(boxes, samples, strict=False):
            pen.write_in(page, PER_MM, box.rect, sample.ink, rng, tone)
            answers[box.name] = sample
        for box in side.page.boxes:
            if box.use is BoxUse.TICK and rng.random() < 0.42:
                ticks[box.name] = str(rng.choice(["tick", "cross", "filled"], p=[0.47, 0.47, 0.06]))
                pen.tick_in(page, PER_MM, box.rect, ticks[box.name], rng, tone)
        if has_note := rng.random() < 0.3:
            pen.write_in(page, PER_MM, Rect(rng.uniform(30, 150), 268, 30, 12), samples[0].ink, rng, tone)
        yield Script(side, page, answers, ticks, has_note)


def _question(samples: Sequence[Sample]) -> dict[str, object]:
    keys = [*map(_key, samples), *["1"] * (BOXES - len(samples))]
    # Long options are set one under another, and short ones in a row.
    choices = {
        f"c{n}": {"options": {name: wording.format(name) for name in _OPTIONS}, "value": "[up, nil]"}
        for n, wording in enumerate(("The difference between the groups is {}.", "{}", "{}"))
    }
    boxes = {
        f"v{n}": {"value": key, "kind": "expression" if key == "x" else "exact"} for n, key in enumerate(keys)
    }
    parts = [
        {"ask": "Find these.", "answers": boxes},
        {"ask": "Compare the two groups.", "answers": choices},
    ]
    return {
        "title": "Readmission",
        "style": "computation",
        "minutes": 5,
        "sample": {"n": "integer(100, 999)"},
        "given": {"n": "n"},
        "symbols": {"x": "real"},
        "text": _PROSE,
        "parts": [part | {"solution": "See the notes."} for part in parts],
    }


def _key(sample: Sample) -> str:
    """A number is its own key. A power's is its digits run together, which must not be credited."""
    if sample.kind in NUMBERS:
        return re.sub(r"(?<![\d.])0+(?=\d)", "", sample.text)
    if re.fullmatch(r"[1-9]\d*\^\d+", sample.text):
        return sample.text.replace("^", "")
    return "x" if sample.kind in ("letter", "formula") else "1"
