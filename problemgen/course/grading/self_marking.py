"""A filled-in practice sheet marks on its own: its PDF says how to draw the same paper again.

It names questions by id and never by path, so a PDF cannot make us open a file of its choosing.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field as Rule

from problemgen.bundled import BANKS
from problemgen.course.store.database import digest, dump, load
from problemgen.errors import UserError
from problemgen.lms.exchange import Problem, Submission
from problemgen.lms.marked_fields import MarkedField, mark_fields
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.questions.files.question import Question
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Heading, Paper
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.sources import bundled_banks, load_sheet
from problemgen.questions.variant import Variant, wording_of

PRACTICE_PREFIX = "practice1:"


@dataclass(frozen=True, slots=True)
class _Entry:
    id: str
    marks: Annotated[dict[str, Annotated[float, Rule(gt=0, le=1e6)]], Rule(min_length=1)]
    printed: str


@dataclass(frozen=True, slots=True)
class _Recipe:
    seed: str | None
    questions: Annotated[list[_Entry], Rule(min_length=1, max_length=500)]


def practice_identity(paper: Paper, seed: str | None) -> str:
    """The hidden code for the PDF of `make_paper(sheet, seed)`. It holds only what the sheet prints."""
    entries = [
        _Entry(variant.question, {answer.name: answer.marks for answer in variant.answers}, _printed(variant))
        for variant in paper.variants
    ]
    return PRACTICE_PREFIX + base64.urlsafe_b64encode(dump(_Recipe(seed, entries)).encode()).decode()


def mark_practice(path: Path, sources: Sequence[str] = ()) -> list[MarkedField]:
    """`sources` hold the questions, where they are not bundled ones."""
    submission = _submission(path)
    recipe = _recipe(path, submission.identity or "")
    questions = _questions(recipe, sources)
    marks = []
    for number, entry in enumerate(recipe.questions, 1):
        if entry.id not in questions:
            raise UserError(
                f"{path}: question {number}, '{entry.id}', is not among the bundled questions. "
                "Give the file or folder that the sheet was made from with --questions."
            )
        variant, marker = _drawn_again(questions[entry.id], entry, recipe.seed)
        if _printed(variant) != entry.printed:
            raise UserError(
                f"{path}: question {number}, '{entry.id}', has changed since this sheet was printed, so it "
                "cannot be marked. Give the question as it was with --questions, or print a new sheet."
            )
        marks += mark_fields(marker, number, variant, submission)
    return marks


def _drawn_again(question: Question, entry: _Entry, seed: str | None) -> tuple[Variant, QuestionMarker]:
    from problemgen.questions.sampling import make_paper

    sheet = Sheet(Heading(""), (Item(question, entry.marks),))
    return make_paper(sheet, seed).variants[0], QuestionMarker(lambda: question)


def _submission(path: Path) -> Submission:
    findings = [found for found in read_submissions([path]) if isinstance(found, Submission | Problem)]
    if isinstance(first := findings[0], Problem):
        raise UserError(f"{first.source}: {first.message}")
    return first


def _recipe(path: Path, identity: str) -> _Recipe:
    if not identity.startswith(PRACTICE_PREFIX):
        raise UserError(
            f"{path} is not a practice sheet. Work on an assignment is marked with its folder first: "
            f"problemgen mark DIR {path}"
        )
    try:
        recipe = load(_Recipe, base64.urlsafe_b64decode(identity.removeprefix(PRACTICE_PREFIX)).decode())
    except ValueError:
        recipe = None
    if not recipe or len({entry.id for entry in recipe.questions}) < len(recipe.questions):
        raise UserError(f"{path}: the sheet's hidden code is damaged. Fill in a fresh copy.")
    return recipe


def _questions(recipe: _Recipe, sources: Sequence[str]) -> dict[str, Question]:
    named = {entry.id.partition("/")[0] for entry in recipe.questions}
    banks = [str(BANKS / bank) for bank in bundled_banks() if bank in named]
    sheets = [load_sheet([source]) for source in (*banks, *sources)]
    return {item.question.id: item.question for sheet in sheets for item in sheet.items}


def _printed(variant: Variant) -> str:
    return digest(variant.givens.values, wording_of(variant))[:12]
