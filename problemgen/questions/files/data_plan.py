"""A question's `data` section: which columns it has, and the rows that come from a file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from problemgen.errors import UserError, did_you_mean
from problemgen.maths.syntax import parse
from problemgen.questions.files.population import population_in
from problemgen.questions.files.question import Question
from problemgen.questions.files.schema import DataSpec
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.variant import DATA
from problemgen.support.limits import UnreadableError

MOST_ROWS, MOST_COLUMNS = 10_000, 50
# In a column's formula, the number of rows.
ROWS = "rows"


@dataclass(frozen=True, slots=True)
class DataPlan:
    spec: DataSpec
    file_name: str
    # The columns of the file beside the question that are issued, or that a formula reads.
    listed: dict[str, list[str]]
    issued: list[str]


@contextmanager
def reading_csv(question: Question, place: Place, name: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        # The usual advice is --encoding, which does not reach a question's file.
        is_encoding = isinstance(error, UnreadableError) and error.reason.code in (
            "not-text",
            "encoding-unclear",
        )
        problem = (
            "It is not UTF-8, and its encoding is unclear. Save it as UTF-8." if is_encoding else str(error)
        )
        raise question.document.error(place, f"{name}: {problem}") from None


def listed_names(question: Question, spec: DataSpec) -> list[str]:
    if not spec.source:
        return []
    file = question.companion((DATA, "from"), spec.source)
    with reading_csv(question, (DATA, "from"), spec.source):
        return population_in(file).names


@lru_cache(maxsize=16)
def data_plan(question: Question) -> DataPlan:
    """The columns' formulas must be readable."""
    spec, error = question.spec.data, question.document.error
    assert spec
    names = listed_names(question, spec)
    available = list(dict.fromkeys([*names, *spec.columns]))
    for name in spec.keep:
        if name not in available:
            hint = did_you_mean(name, available) or f" The columns are {', '.join(available)}."
            raise error((DATA, "keep"), f"no column is called '{name}'.{hint}")
    issued = list(dict.fromkeys(spec.keep)) or available
    if len(issued) > MOST_COLUMNS:
        raise error((DATA,), f"a table may have at most {MOST_COLUMNS} columns; choose some under `keep`")
    listed = {}
    if spec.source:
        needed = {*issued}.difference(spec.columns).union(*(parse(f).names for f in spec.columns.values()))
        with reading_csv(question, (DATA, "from"), spec.source):
            population = population_in(question.companion((DATA, "from"), spec.source))
            listed = population.columns([name for name in names if name in needed], spec.gaps == "drop")
        if not listed:
            raise error((DATA, "from"), f"no column of {spec.source} is used; `keep` one, or remove this")
    default = re.sub(r"[^A-Za-z0-9_-]+", "-", question.stream).strip("-")[:60] or DATA
    return DataPlan(spec, spec.file or f"{default}.csv", listed, issued)
