"""A filled-in practice sheet marks on its own: its PDF says how to draw the same paper again.

It names questions by id and never by path, so a PDF cannot make us open a file of its choosing.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field as Rule

from problemgen.answers.records import Result, Verdict
from problemgen.bundled import BANKS
from problemgen.course.store.database import digest, dump, load
from problemgen.course.wording import wording_of
from problemgen.errors import UserError
from problemgen.lms.exchange import Problem, Submission
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.questions.files.question import Question
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Field, Heading, Paper, fields_of
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.sources import bundled_banks, load_sheet
from problemgen.questions.variant import Variant
from problemgen.support.messages import message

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


@dataclass(frozen=True, slots=True)
class PracticeMark:
    field: Field
    typed: str
    result: Result

    @property
    def score(self) -> float | None:
        return None if self.result.credit is None else self.result.credit * self.field.answer.marks


def practice_identity(paper: Paper, seed: str | None) -> str:
    """For the PDF of `make_paper(sheet, seed)`. It holds nothing that is not printed on the sheet."""
    entries = [
        _Entry(variant.question, {answer.name: answer.marks for answer in variant.answers}, _printed(variant))
        for variant in paper.variants
    ]
    return PRACTICE_PREFIX + base64.urlsafe_b64encode(dump(_Recipe(seed, entries)).encode()).decode()


def mark_practice(path: Path, sources: Sequence[str] = ()) -> list[PracticeMark]:
    """`sources` hold the questions, where they are not bundled ones."""
    from problemgen.questions.sampling import make_paper

    submission = _submission(path)
    recipe = _recipe(path, submission.identity or "")
    questions = _questions(recipe, sources)
    marks = []
    for number, entry in enumerate(recipe.questions, 1):
        if not (question := questions.get(entry.id)):
            raise UserError(
                f"{path}: question {number}, '{entry.id}', is not among the bundled questions. "
                "Give the file or folder that the sheet was made from with --questions."
            )
        sheet = Sheet(Heading(""), (Item(question, entry.marks),))
        variant = make_paper(sheet, recipe.seed).variants[0]
        if _printed(variant) != entry.printed:
            raise UserError(
                f"{path}: question {number}, '{entry.id}', has changed since this sheet was printed, so it "
                "cannot be marked. Give the question as it was with --questions, or print a new sheet."
            )
        marks += _marks(question, number, variant, submission)
    return marks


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


def _marks(question: Question, number: int, variant: Variant, submission: Submission) -> list[PracticeMark]:
    fields = list(fields_of(number, variant))
    typed = {field.answer.name: submission.answers.get(field.name, "") for field in fields}
    results = QuestionMarker(lambda: question).mark(variant, typed)
    for field in fields:
        if cause := submission.damaged.get(field.name):
            results[field.answer.name] = Result(Verdict.REVIEW, None, message("verbatim", cause))
    return [PracticeMark(field, typed[field.answer.name], results[field.answer.name]) for field in fields]


def _printed(variant: Variant) -> str:
    return digest(variant.givens.values, wording_of(variant))[:12]
