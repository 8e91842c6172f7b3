"""Drawing one student's table."""

from collections.abc import Mapping

import numpy as np
import sympy

from problemgen.maths.chance import Chance
from problemgen.maths.columns.column_formula import column_of
from problemgen.maths.columns.column_values import as_doubles, decimal_texts, is_column
from problemgen.maths.language import evaluate
from problemgen.maths.repeats import per_value
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import UndefinedError, Value, as_value, whole
from problemgen.questions.companion import Companion
from problemgen.questions.data.data_file import data_file, values_of
from problemgen.questions.files.data_plan import MOST_ROWS, ROWS, DataPlan, data_plan, reading_csv
from problemgen.questions.files.population import PLAIN_NUMBER, population_in
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.graph import blaming
from problemgen.questions.variant import DATA

_LONGEST_TEXT = 200


def draw_table(question: Question, drawn: Mapping[str, Value], chance: Chance) -> Companion:
    """`drawn` is what `sample` and `given` chose."""
    plan = data_plan(question)
    with blaming(question, (DATA, "rows")):
        rows, columns = _listed_rows(plan, drawn, chance)
    scope = {**drawn, ROWS: as_value(rows)}
    unread = set(columns)
    for name, formula in plan.spec.columns.items():
        # A formula reads the values as they are written, and not as they were before rounding.
        for earlier in unread & parse(formula).names:
            scope[earlier] = _for_formulas(columns[earlier])
            unread.remove(earlier)
        with blaming(question, (DATA, "columns", name)):
            columns[name] = _texts(column_of(formula, scope, rows, chance), rows)
        unread.add(name)
    return data_file(plan.file_name, {name: columns[name] for name in plan.issued})


def pinned_table(question: Question, place: Place, name: str) -> Companion:
    """An example's own rows, from the file that it names."""
    plan, file = data_plan(question), question.companion(place, name)
    with reading_csv(question, place, name):
        names = population_in(file).names
    if lacking := [column for column in plan.issued if column not in names]:
        raise question.document.error(place, f"{name} has no column '{lacking[0]}'")
    with reading_csv(question, place, name):
        columns = population_in(file).columns(plan.issued, plan.spec.gaps == "drop")
    if len(columns[plan.issued[0]]) > MOST_ROWS:
        raise question.document.error(place, f"a table may have at most {MOST_ROWS:,} rows")
    return data_file(plan.file_name, columns)


def _listed_rows(
    plan: DataPlan, drawn: Mapping[str, Value], chance: Chance
) -> tuple[int, dict[str, list[str]]]:
    """How many rows there are, and those chosen from the question's file, in the file's order."""
    available = max(map(len, plan.listed.values()), default=0)
    rows = whole(evaluate(plan.spec.rows, drawn, chance)) if plan.spec.rows else available
    if not 1 <= rows <= MOST_ROWS:
        raise MathsError(f"a table has 1 to {MOST_ROWS:,} rows, not {rows:,}; say how many under `rows`")
    if plan.listed and rows > available:
        raise MathsError(f"{plan.spec.source} has only {available:,} complete rows")
    chosen = sorted(chance.shuffled(range(available))[:rows])
    return rows, {name: [cells[row] for row in chosen] for name, cells in plan.listed.items()}


def _for_formulas(texts: list[str]) -> Value:
    if all(map(PLAIN_NUMBER.fullmatch, set(texts))):
        return np.array(list(map(float, texts)))
    return values_of(texts)


def _texts(column: Value, rows: int) -> list[str]:
    if is_column(column):
        return decimal_texts(column)
    if all(isinstance(entry, bool) for entry in column):
        return ["TRUE" if entry else "FALSE" for entry in column]
    if all(isinstance(entry, sympy.Integer) for entry in column):
        return [str(entry.p) for entry in column]
    if all(isinstance(entry, str) for entry in column):
        return per_value(_checked_text, column)
    if (numbers := as_doubles(column, rows)) is None:
        raise MathsError("a column must be all numbers, all text or all truth values")
    return decimal_texts(numbers)


def _checked_text(text: str) -> str:
    tidied = " ".join(text.split())
    if tidied in ("", "NA"):
        raise UndefinedError(f"R would read '{tidied}' as a gap, and a table cannot have gaps")
    if len(tidied) > _LONGEST_TEXT:
        raise MathsError(f"a cell may have at most {_LONGEST_TEXT} characters")
    return tidied
