"""Issuing an assignment: the whole folder appears at once, or not at all."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from pathlib import Path
from string import ascii_uppercase

from problemgen.course.grading.grades import write_grades
from problemgen.course.issue import handouts
from problemgen.course.issue.dealing import Dealer, most_shared
from problemgen.course.issue.issuing import DEFAULT_VARIANTS, create_store
from problemgen.course.issue.pools import draw_pools
from problemgen.course.store.contents import NO_DEADLINE, Deadline
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.paper import Paper
from problemgen.questions.sheet import Sheet
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout
from problemgen.render.pdf import PdfFile, require_pdf_support, write_pdfs
from problemgen.support.files import scratch_folder
from problemgen.support.progress import Progress, quietly


@dataclass(frozen=True, slots=True)
class Issued:
    sheets: int
    marks: float
    # The answers on each sheet, and how many of them a person has to mark.
    answers: int
    by_hand: int
    # How many variants each question has, by id, and how many were asked for.
    pools: dict[str, int]
    wanted: int
    # The most questions that any two sheets have in common.
    most_shared: int
    warnings: tuple[str, ...]

    @property
    def combinations(self) -> int:
        return prod(self.pools.values())


def issue(
    sheet: Sheet,
    students: Sequence[Student],
    folder: Path,
    variants: int | None = None,
    layout: Layout = USUAL_LAYOUT,
    deadline: Deadline = NO_DEADLINE,
    seed: str | None = None,
    who: str = "instructor",
    progress: Progress = quietly,
) -> Issued:
    """Write the assignment's folder. Give a seed only where nothing is assessed."""
    require_pdf_support()
    with (
        _staged(folder) as draft,
        create_store(draft, sheet, students, variants, layout, deadline, seed, who, progress) as store,
    ):
        sheets = store.sheets()
        files = [handouts.sheet_file(store, issued) for issued in sheets]
        files += [handouts.solutions_file(store, issued) for issued in sheets]
        files.append(handouts.print_file(store, sheets))
        warnings = write_pdfs(files, layout, partial(progress, "Printing"))
        handouts.write_responses(store)
        handouts.write_answers(store)
        write_grades(store)
        pools = {question.id: len(store.pool(question.number)) for question in store.questions()}
        shared = most_shared([issued.variants for issued in sheets])
        wanted = min(variants or DEFAULT_VARIANTS, len(sheets))
        return _issued(store.paper(sheets[0]), len(sheets), pools, wanted, shared, warnings)


def issue_versions(
    sheet: Sheet, count: int, folder: Path, layout: Layout = USUAL_LAYOUT, progress: Progress = quietly
) -> Issued:
    """Lettered versions with name boxes, for a quiz that is marked by hand."""
    if not 1 <= count <= len(ascii_uppercase):
        raise UserError(f"Versions are lettered, so ask for 1 to {len(ascii_uppercase)} of them.")
    require_pdf_support()
    with _staged(folder) as draft:
        seed = secrets.token_hex(16)
        pools = draw_pools(sheet.items, seed, count, progress=progress)
        variants = [variant for pool in pools for variant in pool]
        ids = iter(range(len(variants)))
        dealer = Dealer([[next(ids) for _ in pool] for pool in pools], seed)
        hands = [dealer.deal() for _ in range(count)]
        versions = [
            Document(Paper(sheet.heading, tuple(variants[id] for id in hand)), version=letter)
            for letter, hand in zip(ascii_uppercase, hands, strict=False)
        ]
        private = draft / "private"
        private.mkdir(mode=0o700)
        files = [PdfFile(draft / "print.pdf", versions)]
        for version in versions:
            name = f"{version.version}.pdf"
            files += [
                PdfFile(draft / "students" / name, [version]),
                PdfFile(private / "keys" / name, [replace(version, view="key")]),
                PdfFile(private / "solutions" / name, [replace(version, view="solutions")]),
            ]
        warnings = write_pdfs(files, layout, partial(progress, "Printing"))
    sizes = {item.question.id: len(pool) for item, pool in zip(sheet.items, pools, strict=True)}
    return _issued(versions[0].paper, count, sizes, count, most_shared(hands), warnings)


def _issued(
    paper: Paper, sheets: int, pools: dict[str, int], wanted: int, shared: int, warnings: Sequence[str]
) -> Issued:
    answers = [field.answer for field in paper.fields]
    by_hand = sum(answer.by_hand for answer in answers)
    return Issued(sheets, paper.marks, len(answers), by_hand, pools, wanted, shared, tuple(warnings))


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A draft beside the folder, which only its owner can enter, and which takes the folder's place."""
    _check_free(folder)
    target = folder.resolve()
    with scratch_folder(target.parent, f".{target.name}.unfinished-") as cover:
        draft = cover / target.name
        draft.mkdir()
        yield draft
        _check_free(folder)
        if target.exists():
            target.rmdir()
        draft.rename(target)


def _check_free(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise UserError(
            f"{folder} already exists, and an assignment is never overwritten. Choose another folder, "
            "or use `problemgen add` for a late joiner."
        )
    if folder.resolve() == Path.cwd():
        raise UserError("An assignment needs a folder of its own. Name one, as in -o week1.")
