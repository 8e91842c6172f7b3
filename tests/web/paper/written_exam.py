"""An exam of the usual three questions and a choice, answered with a pen and put through a copier."""

from contextlib import closing

import numpy as np
import pypdfium2

from benchmarks.paper import pen, spoiling
from problemgen.course.issue.batch import issue
from problemgen.course.issue.handouts import sheet_path
from problemgen.course.store.assignment import Store
from problemgen.questions.sources import load_sheet
from problemgen.scans.geometry import Rect
from tests.course.classroom import people
from tests.course.issue.test_exams import sheet_file

PER_MM = 200 / 25.4
PARITY = """
title: Parity
style: concept
minutes: 1
given: {k: "integer(2, 60)"}
text: Consider $<< 2*k >>$.
parts:
  - ask: What is it?
    answers:
      kind: {options: {even: It is even., odd: It is odd., neither: It is neither.}, value: even}
    solution: Two divides it.
examples: [{given: {k: 2}}]
"""


def print_exam(folder, students, copies=0):
    source = sheet_file(folder, "title: Test\nquestions: [halves, squares, reasons, parity]")
    (folder / "bank" / "parity.yaml").write_text(PARITY, "utf-8")
    issue(load_sheet([source]), people(students), folder / "exam", seed="test", copies=copies)
    return Store.open(folder / "exam")


def key_of(store, sheet):
    return {field.name: field.answer.model for field in store.paper(sheet).fields}


def scanned(store, sheet, texts, seed=0):
    """Each side, as a copier's image. A tick box is given its style, and `margin` goes beside page 1."""
    rng = np.random.default_rng([sheet.id, seed])
    with closing(pypdfium2.PdfDocument(sheet_path(store, sheet))) as pdf:
        pages = [page.render(200 / 72, grayscale=True).to_numpy().copy() for page in pdf]
    for page, side in zip(pages, store.printings.of_sheet(sheet.id)[-1], strict=False):
        for box in (box for box in side.page.boxes if box.name in texts):
            if ":" in box.name:
                pen.tick_in(page, PER_MM, box.rect, texts[box.name], rng)
            else:
                pen.write_in(page, PER_MM, box.rect, pen.handwrite(texts[box.name], rng), rng)
    if "margin" in texts:
        pen.write_at(pages[0], PER_MM, Rect(3, 150, 12, 6), pen.handwrite(texts["margin"], rng))
    return [spoiling.copied(page, PER_MM, rng, 200) for page in pages]
