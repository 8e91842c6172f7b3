"""Answers in a table: a row per student, or a row per answer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from problemgen.errors import did_you_mean
from problemgen.lms.cells import Cell
from problemgen.lms.headings import fold, role_of, tidy
from problemgen.lms.limits import UnreadableError
from problemgen.lms.people import ID_KINDS, People, identifier, is_ruined
from problemgen.lms.records import DateOrder, Expected, Finding, Note, Problem, Submission
from problemgen.lms.tables import OVERFLOW, Row, Table, listed
from problemgen.lms.times import date_order, read_time

# Beside each question of a quiz, Google Forms and Microsoft Forms add columns of their own.
_QUIZ_COLUMN = re.compile(r"(?:Points|Feedback) - .*|.* \[(?:Score|Feedback)\]", re.IGNORECASE)
_CLOCK = re.compile(r"\d.*\d:\d\d")
_UNKNOWN_SHOWN = 30


class FieldFinder:
    """Finds the field that a heading names, alone or inside a question's title."""

    def __init__(self, fields: Sequence[str]) -> None:
        self.fields = fields
        spellings = defaultdict(list)
        for name in fields:
            spellings[fold(name)].append(name)
        unique = {folded: names[0] for folded, names in spellings.items() if len(names) == 1}
        self._by_spelling = unique | {name: name for name in fields}

    def _named(self, text: str) -> str | None:
        return self._by_spelling.get(text) or self._by_spelling.get(fold(text).removeprefix("q"))

    def __call__(self, heading: str) -> str | None:
        if whole := self._named(heading):
            return whole
        found = [self._named(word) if "_" in word else None for word in re.findall(r"\w+", heading)]
        names = set(filter(None, found))
        # A title may mention an earlier answer too. Then its own name has to come first.
        return found[0] if len(names) > 1 else next(iter(names), None)

    def recognises(self, heading: str) -> bool:
        return bool(self(heading) or role_of(heading))


@dataclass(frozen=True, slots=True)
class _Layout:
    people: People
    id_columns: list[int]
    time_column: int | None
    order: DateOrder


def read_answers(source: str, table: Table, expected: Expected) -> Iterator[Finding]:
    finder = FieldFinder(expected.fields)
    people = People.of(table)
    fields = _field_columns(table, finder, people)
    field_column = None if fields else _column_of_field_names(table, finder, people)
    if not fields and field_column is None:
        hint = next(filter(None, (did_you_mean(heading, finder.fields) for heading in table.header[:50])), "")
        example = f", such as '{finder.fields[0]}'" if finder.fields else ""
        raise UnreadableError(
            f"No column is headed with the name of an answer box{example}. "
            f"The headings are {listed(table.header)}.{hint}"
        )
    layout = _layout(table, people, expected)
    unknown: dict[str, None] = {}
    if field_column is None:
        unknown = {
            heading or f"(no heading, number {column + 1})": None
            for column, heading in enumerate(table.header)
            if people.roles[column] is None and not all(row.cells[column].blank for row in table.rows)
        }

    found = False
    # With a row per answer, a student's rows make one submission until a field comes again.
    submissions: list[Submission] = []
    current: dict[object, Submission] = {}
    for row in table.rows:
        if field_column is None:
            cells = [(name, row.cells[column]) for column, name in fields.items()]
        elif name := finder(written := tidy(row.cells[field_column].text)):
            cells = [(name, row.cells[people.columns("answer")[0]])]
        else:
            unknown[written] = None
            continue
        if field_column is None and (all(cell.blank for _, cell in cells) or people.is_summary(row)):
            continue
        place = f"{source}, {table.place(row)}"
        try:
            submission = _submission(place, row, layout, expected)
        except UnreadableError as error:
            found = True
            yield Problem(place, str(error))
            continue
        who = (submission.identifiers, submission.name, submission.time)
        if field_column is None or who not in current or cells[0][0] in current[who].answers:
            current[who] = submission
            submissions.append(submission)
        _record(cells, current[who])
    for submission in submissions:
        if any(text.strip() for text in submission.answers.values()):
            found = True
            yield submission

    what = "column" if field_column is None and table.row_word == "row" else "field"
    for heading in list(unknown)[:_UNKNOWN_SHOWN]:
        hint = did_you_mean(heading[:100], finder.fields)
        yield Note(source, f"The {what} '{heading[:80]}' names no answer box and was ignored.{hint}")
    if len(unknown) > _UNKNOWN_SHOWN:
        yield Note(
            source, f"{len(unknown) - _UNKNOWN_SHOWN} more {what}s name no answer box and were ignored."
        )
    if not found:
        yield Note(
            source, f"Sheet '{table.sheet}' holds no answers." if table.sheet else "It holds no answers."
        )


def _field_columns(table: Table, finder: FieldFinder, people: People) -> dict[int, str]:
    named = {column: name for column, heading in enumerate(table.header) if (name := finder(heading))}
    titles = {table.header[column] for column in named}
    for column, heading in enumerate(table.header):
        # The same pattern as `_QUIZ_COLUMN`, in any language.
        beside = {heading.rpartition(" [")[0], heading.partition(" - ")[2]} & titles
        if beside or _QUIZ_COLUMN.fullmatch(heading):
            named.pop(column, None)
            people.roles[column] = "other"
        elif column in named:
            people.roles[column] = "other"
    return named


def _column_of_field_names(table: Table, finder: FieldFinder, people: People) -> int | None:
    if not people.columns("answer"):
        return None
    return max(
        people.columns("field"),
        key=lambda column: sum(bool(finder(row.cells[column].text)) for row in table.rows[:200]),
        default=None,
    )


def _layout(table: Table, people: People, expected: Expected) -> _Layout:
    if _is_microsoft_form(table):
        # Its `ID` only counts the responses.
        people.roles[:3] = ["other", "other", "time"]
    times = people.columns("time")
    time_column = max(times, key=lambda column: _is_timestamp(table, column), default=None)
    if (
        time_column is not None
        and not _is_timestamp(table, time_column)
        and _is_plain_time(table, time_column)
    ):
        raise UnreadableError(
            f"The column '{table.header[time_column]}' has times without dates. "
            "Give the date and the time in one column headed 'Timestamp'."
        )
    texts = [] if time_column is None else [row.cells[time_column].text for row in table.rows]
    return _Layout(
        people, _id_columns(table, people, expected), time_column, date_order(texts, expected.date_order)
    )


def _is_timestamp(table: Table, column: int) -> bool:
    return any(
        _CLOCK.search(text) and len(text) > len("11:59:59 PM")
        for text in (row.cells[column].text[:60] for row in table.rows[:20])
    )


def _is_plain_time(table: Table, column: int) -> bool:
    return any(re.match(r"\s*\d\d?:\d\d", row.cells[column].text) for row in table.rows[:20])


def _is_microsoft_form(table: Table) -> bool:
    if len(table.header) < 5 or fold(table.header[0]) != "id":
        return False
    return fold(table.header[2]) == "completiontime" or (_is_timestamp(table, 1) and _is_timestamp(table, 2))


def _id_columns(table: Table, people: People, expected: Expected) -> list[int]:
    if expected.id_column is not None and (chosen := table.column(expected.id_column)) is not None:
        people.roles[chosen] = "id"
        return [chosen]
    known = {value.casefold().lstrip("0") for value in expected.identifiers}

    def holds_known(column: int) -> bool:
        values = {identifier(row.cells[column]).casefold().lstrip("0") for row in table.rows} - {""}
        return 2 * len(values & known) > len(values)

    columns = people.columns("id", *ID_KINDS[:-1])
    if not any(map(holds_known, columns)):
        unexplained = (column for column, role in enumerate(people.roles) if role in (None, "name"))
        by_content = [column for column in unexplained if holds_known(column)]
        for column in by_content:
            people.roles[column] = "id"
        columns = by_content + columns
    if not columns and expected.id_column is not None:
        raise table.missing(expected.id_column)
    if not columns:
        raise UnreadableError(
            "No column says which student each row is. Head one 'id' or 'email', or use --id-column."
        )
    return columns


def _submission(place: str, row: Row, layout: _Layout, expected: Expected) -> Submission:
    if row.overflows:
        raise UnreadableError(OVERFLOW)
    cells = [row.cells[column] for column in layout.id_columns]
    values = (identifier(cell) for cell in cells if not is_ruined(cell))
    identifiers = tuple(dict.fromkeys(value for value in values if value.casefold() not in ("", "anonymous")))
    name = layout.people.name(row)
    if not identifiers:
        ruined = next(filter(is_ruined, cells), None)
        cause = f"A spreadsheet has changed the id to {ruined.text}" if ruined else "It has answers but no id"
        raise UnreadableError(f"{cause}{f' ({name})' if name else ''}. Type the student's id there as text.")
    submission = Submission(place, {}, {}, identifiers, name)
    if layout.time_column is None or row.cells[layout.time_column].blank:
        return submission
    return replace(
        submission, time=read_time(row.cells[layout.time_column].text, expected.zone, layout.order)
    )


def _record(cells: list[tuple[str, Cell]], submission: Submission) -> None:
    for name, cell in cells:
        earlier = submission.answers.get(name, "")
        if cell.kind == "absent" or (earlier.strip() and cell.blank):
            continue
        submission.answers[name] = cell.typed
        if earlier.strip() not in ("", cell.typed.strip()):
            submission.damaged[name] = f"Two columns give different answers: '{earlier}' and '{cell.typed}'."
        elif cause := cell.damage:
            submission.damaged[name] = cause
