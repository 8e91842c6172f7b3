"""Practice sheets and their keys: what `problemgen sheet` and `problemgen key` do."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.answers.records import Kind
from problemgen.errors import UserError
from problemgen.questions.paper import Paper
from problemgen.render.background import IN_THIS_PROCESS, BackgroundTypesetter
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout, View
from problemgen.render.overwriting import holds_work
from problemgen.support.files import replacing
from problemgen.support.translation import gettext, speaking

_SUFFIXES = (".pdf", ".html", ".htm")


@dataclass(frozen=True, slots=True)
class KeyEntry:
    field: str
    question: str
    kind: Kind
    marks: float
    # Text that earns full marks when typed.
    answer: str
    # The number printed by its box.
    label: str


@dataclass(frozen=True, slots=True)
class Written:
    paths: list[Path]
    warnings: list[str]


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def answer_key(paper: Paper) -> list[KeyEntry]:
    return [
        KeyEntry(
            field.name,
            field.variant.question,
            field.answer.key.kind,
            field.answer.marks,
            field.answer.model,
            field.label,
        )
        for field in paper.fields
    ]


def files_for(sources: Sequence[str], view: View, output: Path | None, new_numbers: bool) -> dict[View, Path]:
    """Where each view goes: by default a name such as `roc-auc-solutions.pdf`, in the current folder."""
    name = Path(sources[0]).resolve().stem if len(sources) == 1 else ""
    path = output or Path(f"{name or 'sheet'}{'' if view == 'sheet' else f'-{view}'}.pdf")
    if view != "solutions" or not new_numbers:
        return {view: path}
    # Nobody has a sheet with these numbers yet, so one goes beside the solutions.
    stem = path.stem.removesuffix("-solutions")
    return {view: path, "sheet": path.with_stem(f"{stem}-sheet" if stem in (path.stem, "") else stem)}


def write_practice(
    paper: Paper,
    seed: str | None,
    files: dict[View, Path],
    layout: Layout = USUAL_LAYOUT,
    identity: str = "",
    background: BackgroundTypesetter = IN_THIS_PROCESS,
    boxes: bool = False,
) -> Written:
    """Writes views of `make_paper(sheet, seed)`, each as PDF or HTML by its file's extension.

    They are of the problem sheet, unless `boxes` asks for the boxed form. An `identity`, from
    `self_marking.practice_identity`, gives that form with fillable boxes.
    """
    for path in files.values():
        background.run(_check_target, path, bool(identity))
    with speaking(paper.language):
        footer = _footer(seed)
    sheet = Document(paper, footer=footer, boxes=boxes or bool(identity))
    warnings = [] if sheet.boxes else _unused_templates(layout)
    documents = {
        path: replace(sheet, view=view, identity=identity if view in ("sheet", "reveal") else "")
        for view, path in files.items()
    }
    tables = write_data(paper, files.get("sheet") or next(iter(files.values())))
    pdfs = {path: document for path, document in documents.items() if _is_pdf(path)}
    for path in documents.keys() - pdfs.keys():
        from problemgen.render.html import html_page

        page = html_page(documents[path], layout)
        with replacing(path) as file:
            file.write(page.encode())
    if not pdfs:
        return Written([*documents, *tables], warnings)
    warnings += background.run(_write_each, pdfs, layout)
    return Written([*documents, *tables], warnings)


def rehearse_writing(files: dict[View, Path], background: BackgroundTypesetter) -> None:
    """Has the background load what `write_practice` needs, while it has no question to lay out."""
    background.rehearse(_write_each, {}, USUAL_LAYOUT)
    for path in files.values():
        background.rehearse(_check_target, path, False)


def _write_each(pdfs: dict[Path, Document], layout: Layout) -> list[str]:
    """Only the process that typesets pays for this import."""
    from problemgen.render.pdf import PdfFile, write_pdfs

    return write_pdfs([PdfFile(path, [document]) for path, document in pdfs.items()], layout)


def write_data(paper: Paper, sheet: Path) -> list[Path]:
    """Writes the paper's data files beside the sheet's own file."""
    beside = paper.data_beside(sheet)
    for path, data in beside.items():
        with replacing(path) as file:
            file.write(data.content)
    return list(beside)


def _footer(seed: str | None) -> str:
    if seed is None:
        return gettext("For practice only: anyone can get the answers from the questions’ worked examples.")
    return gettext("For practice only: anyone can get the answers from seed {seed}.", seed=seed)


def _unused_templates(layout: Layout) -> list[str]:
    folder = layout.templates
    if folder is None or (folder / "problem.html").exists():
        return []
    return [
        f"{folder / name} is used only with --boxes. The problem sheet is laid out by problem.html."
        for name in ("question.html", "solution.html")
        if (folder / name).exists()
    ]


def pdf_views(files: dict[View, Path]) -> list[View]:
    return [view for view, path in files.items() if _is_pdf(path)]


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _check_target(path: Path, fillable: bool) -> None:
    if path.is_dir() or path.suffix.lower() not in _SUFFIXES:
        example = path / "sheet.pdf" if path.is_dir() else path.with_suffix(".pdf")
        raise UserError(f"{path}: name a file that ends in .pdf or .html, such as {example}.")
    if fillable and not _is_pdf(path):
        raise UserError(
            f"{path}: only a PDF can be fillable. To answer in a browser, use `problemgen serve`."
        )
    if _is_pdf(path) and holds_work(path):
        raise UserError(
            f"{path} has answers or notes in it, which would be lost. Move it, or use another name."
        )
