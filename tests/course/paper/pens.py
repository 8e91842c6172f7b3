"""Writing on the sheets that `batch` printed, and scanning them."""

import io
from contextlib import closing

import numpy as np
import pikepdf
import pypdfium2
from PIL import Image

from benchmarks.paper.pen import handwrite, tick_in, write_in
from problemgen.course.issue.handouts import sheet_path
from tests.course.classroom import right, sheet

PER_MM = 200 / 25.4
CHOICE = """
title: Parity
style: concept
minutes: 1
given:
  j: integer(2, 60)
text: Consider the number $<< 2*j >>$.
parts:
  - ask: What is it?
    answers:
      parity:
        value: '"even"'
        options: {even: It is even., odd: It is odd., neither: It is neither.}
    solution: Divide it by two.
examples:
  - given: {j: 2}
"""


def sides(store, student):
    return [side for side in store.printings.of_sheet(sheet(store, student).id)[-1] if not side.is_back]


def written(store, student, answers, seed=0):
    """Each page as a grey image. A name such as `4a_parity:B` is ticked in the style that it is given."""
    rng, pages = np.random.default_rng(seed), []
    for side in sides(store, student):
        page = np.array(side.clean(200))
        for box in side.page.boxes:
            if (text := answers.get(box.name)) and ":" in box.name:
                tick_in(page, PER_MM, box.rect, text, rng)
            elif text:
                write_in(page, PER_MM, box.rect, handwrite(text, rng), rng)
        pages.append(page)
    return pages


def page_of(store, student, field):
    """Its index among the sheet's pages."""
    holds = [any(box.name.startswith(field) for box in side.page.boxes) for side in sides(store, student)]
    return holds.index(True)


def one_page(store, student, answers, seed=0):
    return written(store, student, answers, seed)[page_of(store, student, next(iter(answers)))]


def all_right(store, student):
    keys = right(store, student)
    return keys | {"3a_why": "2468", f"4a_parity:{keys.pop('4a_parity')}": "cross"}


def encoded(pages, kind="PDF", **options):
    first, *rest = (Image.fromarray(page) for page in pages)
    file = io.BytesIO()
    first.save(file, kind, **({"save_all": True, "append_images": rest} if rest else {}), **options)
    return file.getvalue()


def saved(path, pages, **options):
    path.write_bytes(encoded(pages, Image.registered_extensions()[path.suffix], **options))
    return path


def flattened(store, student, answers, path):
    """The student's own PDF, typed into and then printed to PDF."""

    with pikepdf.open(sheet_path(store, sheet(store, student))) as pdf:
        for field in pdf.Root.AcroForm.Fields:
            if str(field.T) in answers:
                field.V = answers[str(field.T)]
                if "/AP" in field:
                    del field.AP
        pdf.save(path)
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as pdf:
        pdf.init_forms()
        for page in pdf:
            page.flatten()
        pdf.save(path)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        if "/AcroForm" in pdf.Root:
            del pdf.Root.AcroForm
        pdf.save(path)
    return path
