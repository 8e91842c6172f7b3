"""Issuing an assignment: the whole folder appears at once, or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problemgen.bundled import is_bundled
from problemgen.course.grading.grades import write_grades
from problemgen.course.issue import handouts
from problemgen.course.issue.dealing import most_shared
from problemgen.course.issue.issuing import combinations_of, create_store, pool_sizes
from problemgen.course.issue.printing import print_sheets
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import NO_DEADLINE, Deadline
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.sheet import Sheet
from problemgen.render.documents import USUAL_LAYOUT, Layout
from problemgen.render.pdf import require_pdf_support
from problemgen.support.cores import keeping_workers
from problemgen.support.files import scratch_folder
from problemgen.support.progress import Progress, quietly
from problemgen.support.translation import speaking

# Up to this size, the workers that draw go on to print. Past it, what they hold on to costs too much memory.
_SMALL_CLASS = 100


@dataclass(frozen=True, slots=True)
class Issued:
    sheets: int
    marks: float
    # The answers on all the sheets together, and how many of them a person has to mark.
    answers: int
    by_hand: int
    # The questions on each sheet, and how many different sheets their variants could make.
    questions: int
    combinations: int
    # How many variants each question has, by id, and how many were asked for.
    pools: dict[str, int]
    wanted: dict[str, int]
    # The most questions that any two sheets have in common.
    most_shared: int
    # The ids of the questions that came with problemgen, which anyone can read.
    bundled: tuple[str, ...]
    warnings: tuple[str, ...]
    has_data: bool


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
    copies: int = 0,
    avoid: Sequence[Path] = (),
) -> Issued:
    """Write the assignment's folder. The arguments are those of `create_store`."""
    require_pdf_support()
    with (
        _staged(folder) as draft,
        speaking(sheet.language),
        keeping_workers() if (copies or len(students)) <= _SMALL_CLASS else nullcontext(),
        create_store(
            draft, sheet, students, variants, layout, deadline, seed, who, progress, copies, avoid
        ) as store,
    ):
        sheets = store.sheets()
        files = [handouts.solutions_file(store, issued) for issued in sheets]
        files += [handouts.copy_key_file(store, issued) for issued in sheets if issued.copy]
        warnings = print_sheets(store, sheets, layout, partial(progress, "Printing"), pile=True, also=files)
        handouts.write_responses(store)
        handouts.write_answers(store)
        write_grades(store)
        return _issued(store, sheet, pool_sizes(sheet, variants, len(sheets)), warnings)


def _issued(store: Store, sheet: Sheet, wanted: Sequence[int], warnings: Sequence[str]) -> Issued:
    sheets, questions = store.sheets(), store.questions()
    boxes = [box for issued in sheets for box in store.boxes_of(issued).values()]
    pools = {question.id: len(store.variant_ids(question.number)) for question in questions}
    return Issued(
        sheets=len(sheets),
        marks=store.maximum(),
        answers=len(boxes),
        by_hand=sum(box.by_hand for box in boxes),
        questions=len(store.places),
        combinations=combinations_of(sheet, list(pools.values())),
        pools=pools,
        wanted=dict(zip(pools, wanted, strict=True)),
        most_shared=most_shared([issued.variant_ids for issued in sheets]),
        bundled=tuple(question.id for question in questions if is_bundled(Path(question.path))),
        warnings=tuple(warnings),
        has_data=bool(store.data_columns()),
    )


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
