"""A filled-in practice sheet marks on its own: its PDF says how to draw the same paper again.

It names questions by id and never by path, so a PDF cannot make us open a file of its choosing.
"""

import base64
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import Field as Rule

from problemgen.bundled import BANKS, bundled_banks
from problemgen.course.grading.first_banks import first_edition
from problemgen.course.issue.file_names import PRACTICE_PREFIX
from problemgen.course.store.database import digest, dump, load
from problemgen.errors import UserError
from problemgen.lms.exchange import Problem, Submission
from problemgen.lms.marked_fields import MarkedField, mark_fields
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.questions.files.question import Question
from problemgen.questions.locating import question_id, yaml_files
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Paper
from problemgen.questions.sheet import Item
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Variant, wording_of
from problemgen.support.languages.catalogues import find_language, supplied_codes
from problemgen.support.translation import ENGLISH, Language, speaking


@dataclass(frozen=True, slots=True)
class _Entry:
    id: str
    marks: Annotated[dict[str, Annotated[float, Rule(gt=0, le=1e6)]], Rule(min_length=1)]
    printed: str


@dataclass(frozen=True, slots=True)
class _Recipe:
    seed: str | None
    questions: Annotated[list[_Entry], Rule(min_length=1, max_length=500)]
    # Release 0.1.0 wrote none.
    edition: int = 1
    # A supplied language's code, or else only the decimal mark of the user's own.
    language: str = ENGLISH.code


class _NotFoundError(Exception):
    """Why a question cannot be drawn again, as the end of a sentence."""


def practice_identity(paper: Paper, seed: str | None) -> str:
    """The hidden code for the PDF of `make_paper(sheet, seed)`. It holds only what the sheet prints."""
    entries = [
        _Entry(variant.question, {answer.name: answer.marks for answer in variant.answers}, _printed(variant))
        for variant in paper.variants
    ]
    recipe = dump(
        _Recipe(
            seed, entries, 2, paper.language.decimal_mark if paper.language.own_file else paper.language.code
        )
    )
    return PRACTICE_PREFIX + base64.urlsafe_b64encode(recipe.encode()).decode()


def practice_language(path: Path, named: str | None = None) -> Language:
    """The language that a practice PDF was printed in. A user's own has to be `named` again."""
    printed = _recipe(path, _submission(path).identity or "").language
    if printed in supplied_codes():
        return find_language(printed)
    if named and (language := find_language(named)).decimal_mark == printed:
        return language
    raise UserError(f"{path} was printed with a language file. Give that file with --language.")


def mark_practice(path: Path, sources: Sequence[str] = (), language: str | None = None) -> list[MarkedField]:
    """`sources` hold the questions, where they are not bundled ones."""
    with speaking(practice_language(path, language)):
        return _marked(path, sources)


def _marked(path: Path, sources: Sequence[str]) -> list[MarkedField]:
    submission = _submission(path)
    recipe = _recipe(path, submission.identity or "")
    sheets = (load_sheet([source], language=ENGLISH.code) for source in sources)
    given = {item.question.id: item.question for sheet in sheets for item in sheet.items}
    marks = []
    for number, entry in enumerate(recipe.questions, 1):
        try:
            question, variant = _drawn_again(recipe, entry, given.get(entry.id))
        except _NotFoundError as cause:
            raise UserError(f"{path}: question {number}, '{entry.id}', {cause}") from None
        marks += mark_fields(_marker(question), number, variant, submission)
    return marks


def _marker(question: Question) -> QuestionMarker:
    return QuestionMarker(lambda: question)


def _drawn_again(recipe: _Recipe, entry: _Entry, given: Question | None) -> tuple[Question, Variant]:
    first = first_edition(entry.id) if recipe.edition == 1 and not given else None
    question = given or first or _bundled(entry.id)
    if not question:
        raise _NotFoundError(
            "is not among the bundled questions. "
            "Give the file or folder that the sheet was made from with --questions."
        )
    # It loads sympy, which most commands that import this module never need.
    from problemgen.maths.printing.latex import untidied

    item = Item(question, entry.marks)
    with untidied() if recipe.edition == 1 else nullcontext():
        for variant in map(item.restrict, _candidates(question, recipe)):
            if _printed(variant) == entry.printed:
                return question, variant
    raise _NotFoundError(
        "has changed since this sheet was printed, so it cannot be marked. "
        "Give the question as it was with --questions, or print a new sheet."
    )


def _candidates(question: Question, recipe: _Recipe) -> Iterable[Variant]:
    """A sheet has the first, unless that would have given away an answer or was thought unsuitable."""
    from problemgen.questions.sampling import REDRAWS, variants_of
    from problemgen.questions.solve.examples import example

    if recipe.seed is None:
        return [example(question)]
    return islice(variants_of(question, recipe.seed), REDRAWS)


def _bundled(id: str) -> Question | None:
    paths = {question_id(path): path for bank in bundled_banks() for path in yaml_files(BANKS / bank)}
    return load_sheet([str(paths[id])]).items[0].question if id in paths else None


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


def _printed(variant: Variant) -> str:
    return digest(variant.givens.values, wording_of(variant))[:12]
