"""A practice sheet from its sources to its files: what `problemgen sheet` does."""

from collections.abc import Sequence
from pathlib import Path

from problemgen.questions.filters import Filters
from problemgen.render import practice
from problemgen.render.background import typesetting_in_background
from problemgen.render.documents import Layout, View


def print_practice(
    sources: Sequence[str],
    filters: Filters,
    seed: str | None,
    files: dict[View, Path],
    layout: Layout,
    boxes: bool,
    fillable: bool,
    language: str | None = None,
) -> practice.Written:
    """With no seed, each question has its first pinned example. A fillable sheet has boxes."""
    boxes = boxes or fillable
    with typesetting_in_background(practice.pdf_views(files), layout, boxes) as background:
        practice.rehearse_writing(files, background)
        # Imported only now, so that sympy loads while WeasyPrint does.
        from problemgen.questions.sampling import make_paper
        from problemgen.questions.sources import load_sheet

        sheet = load_sheet(sources, filters, language=language)
        paper = make_paper(sheet, seed, background.prepare)
        identity = ""
        if fillable:
            from problemgen.course.grading.self_marking import practice_identity

            identity = practice_identity(paper, seed)
        return practice.write_practice(paper, seed, files, layout, identity, background, boxes)
