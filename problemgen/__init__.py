"""Exercise sheets with exact answers, and a marker for them. docs/python.md shows these in use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from problemgen.answers.marker import judge as judge
    from problemgen.answers.records import Result as Result
    from problemgen.answers.records import Verdict as Verdict
    from problemgen.authoring.checks.checking import check as check
    from problemgen.course.grading.feedback import write_feedback as write_feedback
    from problemgen.course.grading.grades import grades as grades
    from problemgen.course.handin.intake import mark_files as mark_files
    from problemgen.course.issue.batch import issue as issue
    from problemgen.course.store.assignment import Store as Store
    from problemgen.errors import UserError as UserError
    from problemgen.lms.reading.rosters import read_roster as read_roster
    from problemgen.questions.filters import Filters as Filters
    from problemgen.questions.listing import list_questions as list_questions
    from problemgen.questions.sampling import make_paper as make_paper
    from problemgen.questions.sources import load_sheet as load_sheet
    from problemgen.render.documents import Layout as Layout
    from problemgen.render.practice import answer_key as answer_key
    from problemgen.render.practice import write_practice as write_practice

# Imported on first use, so that marking never waits for sympy or WeasyPrint.
_HOMES = {
    "judge": "answers.marker",
    "Result": "answers.records",
    "Verdict": "answers.records",
    "check": "authoring.checks.checking",
    "issue": "course.issue.batch",
    "write_feedback": "course.grading.feedback",
    "grades": "course.grading.grades",
    "mark_files": "course.handin.intake",
    "Store": "course.store.assignment",
    "UserError": "errors",
    "read_roster": "lms.reading.rosters",
    "Filters": "questions.filters",
    "list_questions": "questions.listing",
    "make_paper": "questions.sampling",
    "load_sheet": "questions.sources",
    "Layout": "render.documents",
    "answer_key": "render.practice",
    "write_practice": "render.practice",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'problemgen' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"problemgen.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_HOMES)
