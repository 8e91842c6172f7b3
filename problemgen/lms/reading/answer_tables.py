"""Answers in a table: a row per student, or a row per answer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from problemgen.errors import did_you_mean
from problemgen.lms.exchange import Expected, Finding, Note, Problem, Submission
from problemgen.lms.reading.people import ID_KINDS, People, identifier, is_ruined
from problemgen.lms.tables.headings import role_of
from problemgen.lms.tables.times import date_order, read_time
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import Message, message
from problemgen.support.name_lists import quoted_list
from problemgen.support.tables.cells import Cell
from problemgen.support.tables.table import OVERFLOW, Row, Table, suggestion
from problemgen.support.tables.tidying import fold, tidy

# Beside each question of a quiz, Google Forms and Microsoft Forms add columns of their own.
_QUIZ_COLUMN = re.compile(r"(?:Points|Feedback) - .*|.* \[(?:Score|Feedback)\]", re.IGNORECASE)
_CLOCK = re.compile(r"\d.*\d:\d\d")
_DIGITS = re.compile(r"\d")
_COULD_BE_AN_ANSWER = re.compile(r"[1-9]\d{0,4}|.{1,2}")
# A box's number in a title opens it, or closes it in brackets. Elsewhere it could be algebra or a reference.
_NUMBER = r"Q?(\d+[a-z](?:\.\d+)?)"
_NUMBER_IN_A_TITLE = re.compile(
    rf"^(?:(?:Box|Question) )?{_NUMBER}[.:)]?\s|[(\[]{_NUMBER}[)\]]\W*$", re.IGNORECASE
)
_UNKNOWN_SHOWN = 30


class FieldFinder:
    """Finds the field that a heading gives by name or number, alone or inside a question's title."""

    def __init__(self, expected: Expected) -> None:
        exact = {**expected.labels, **{name: name for name in expected.fields}}
        self.fields = list(exact)
        spellings = defaultdict(set)
        for spelling, name in exact.items():
            spellings[fold(spelling)].add(name)
        unique = {folded: names.pop() for folded, names in spellings.items() if len(names) == 1}
        self._by_spelling = unique | exact

    def _named(self, text: str) -> str | None:
        return self._by_spelling.get(text) or self._by_spelling.get(fold(text).removeprefix("q"))

    def __call__(self, heading: str) -> str | None:
        if whole := self._named(heading):
            return whole
        found = [self._named(word) if "_" in word else None for word in re.findall(r"\w+", heading)]
        names = set(filter(None, found))
        if not names:
            numbered = {self._named("".join(found)) for found in _NUMBER_IN_A_TITLE.findall(heading)} - {None}
            return numbered.pop() if len(numbered) == 1 else None
        # A title may mention an earlier answer too. Then its own name has to come first.
        return found[0] if len(names) > 1 else next(iter(names), None)

    def recognises(self, heading: str) -> bool:
        return bool(self(heading) or role_of(heading))


def read_answers(source: str, table: Table, expected: Expected) -> Iterator[Finding]:
    finder = FieldFinder(expected)
    people = People.of(table)
    fields = _field_columns(table, finder, people)
    field_column = None if fields else _column_of_field_names(table, finder, people)
    if not fields and field_column is None:
        raise UnreadableError(_no_answer_columns(table, finder))
    reader = _Reader(source, table, people, expected)
    if field_column is None:
        offered = tuple(dict.fromkeys(fields.values()))
        found = list(reader.row_per_student(fields))
        unknown = [
            heading or f"(no heading, number {column + 1})"
            for column, heading in enumerate(table.header)
            if people.roles[column] is None and not all(row.cells[column].blank for row in table.rows)
        ]
    else:
        written = dict.fromkeys(row.cells[field_column].text for row in table.rows)
        names = {text: name for text in written if (name := finder(tidy(text)))}
        offered = tuple(dict.fromkeys(names.values()))
        found = reader.row_per_answer(field_column, names)
        unknown = [tidy(text) for text in written if text not in names]
    for each in found:
        if isinstance(each, Submission) and len(each.answers) < len(offered):
            each = replace(each, skipped=tuple(name for name in offered if name not in each.answers))
        yield each
    used = {name for column, name in fields.items() if not _is_unused(table, column)}
    if fields and len(found) > 1 and (empty := [name for name in offered if name not in used]):
        yield Note(source, f"No row has an answer to {quoted_list(empty)}. Check that none has been lost.")
    if expected.id_column is not None and table.column(expected.id_column) is None:
        yield Note(source, f"{table.missing(expected.id_column)} Its usual columns were used.")
    for name in unknown[:_UNKNOWN_SHOWN]:
        hint = did_you_mean(name[:100], finder.fields)
        yield Note(source, f"'{name[:80]}' names no answer box, so what is under it was ignored.{hint}")
    if len(unknown) > _UNKNOWN_SHOWN:
        yield Note(source, f"{len(unknown) - _UNKNOWN_SHOWN} more unknown names were ignored.")
    if not found:
        yield Note(
            source, f"Sheet '{table.sheet}' holds no answers." if table.sheet else "It holds no answers."
        )


def _no_answer_columns(table: Table, finder: FieldFinder) -> Message:
    headings = quoted_list(table.header)
    if not finder.fields:
        return message("no-answer-columns", headings)
    cause = message("no-answer-columns-such-as", finder.fields[0], headings)
    hints = (suggestion(heading[:100], finder.fields) for heading in table.header[:50])
    hint = next(filter(None, hints), None)
    return message("one-then-another", cause, hint) if hint else cause


class _Reader:
    def __init__(self, source: str, table: Table, people: People, expected: Expected) -> None:
        self._source, self._table, self._people, self._zone = source, table, people, expected.zone
        self._time_column = _time_column(table, people)
        self._id_columns = _id_columns(table, people, expected)
        times = [] if self._time_column is None else {row.cells[self._time_column].text for row in table.rows}
        self._order = date_order(sorted(times), expected.date_order)

    def row_per_student(self, fields: dict[int, str]) -> Iterator[Submission | Problem]:
        rows = self._table.rows
        if len(rows) > 1 and self._time_column is None:
            # Whoever types one question into a copy of the blank table has not yet come to the others.
            fields = {c: name for c, name in fields.items() if not _is_unused(self._table, c)}
        for row in rows:
            cells = [(name, row.cells[column]) for column, name in fields.items()]
            if row.overflows or not (all(cell.blank for _, cell in cells) or self._people.is_summary(row)):
                yield self._record(self._start(row), cells)

    def row_per_answer(self, field_column: int, names: dict[str, str]) -> list[Submission | Problem]:
        """A student's rows make one submission until a field comes again."""
        answer_column = self._people.columns("answer")[0]
        about = [*self._id_columns, *self._people.columns("time", "name", "first", "last")]
        found = []
        current: dict[tuple[object, ...], Submission | Problem] = {}
        for row in self._table.rows:
            if (name := names.get(row.cells[field_column].text)) is None:
                continue
            who = (row.overflows and row.number, *(row.cells[column] for column in about))
            latest = current.get(who)
            if latest is None or (isinstance(latest, Submission) and name in latest.answers):
                latest = current[who] = self._start(row)
                found.append(latest)
            self._record(latest, [(name, row.cells[answer_column])])
        return [each for each in found if isinstance(each, Problem) or "".join(each.answers.values()).strip()]

    def _start(self, row: Row) -> Submission | Problem:
        """Whose row it is and when it was handed in, with no answers yet."""
        place = f"{self._source}, {self._table.place(row)}"
        cells = [row.cells[column] for column in self._id_columns]
        values = (identifier(cell) for cell in cells if not is_ruined(cell))
        identifiers = tuple(
            dict.fromkeys(value for value in values if value.casefold() not in ("", "anonymous"))
        )
        if row.overflows:
            return Problem(place, OVERFLOW, identifiers=identifiers)
        name = self._people.name(row)
        if not (identifiers or name):
            ruined = next(filter(is_ruined, cells), None)
            return Problem(place, message("id-ruined", ruined.text) if ruined else message("id-missing"))
        written = "" if self._time_column is None else row.cells[self._time_column].text.strip()
        try:
            time = read_time(written, self._zone, self._order) if written else None
        except UnreadableError as error:
            return Problem(place, error.reason, identifiers=identifiers)
        return Submission(place, {}, {}, identifiers, name, time=time, clock=written)

    @staticmethod
    def _record(into: Submission | Problem, cells: list[tuple[str, Cell]]) -> Submission | Problem:
        if isinstance(into, Problem):
            return into
        for name, cell in cells:
            earlier = into.answers.get(name, "").strip()
            if cell.kind == "absent" or (earlier and cell.blank):
                continue
            into.answers[name] = cell.typed
            if earlier and earlier != cell.typed.strip():
                into.damaged[name] = message("columns-differ", earlier, cell.typed)
            elif cause := cell.damage:
                into.damaged[name] = cause
        return into


def _is_unused(table: Table, column: int) -> bool:
    """A script's `null` is meant, unlike a cell that nobody touched."""
    return all(row.cells[column].blank and row.cells[column].kind != "verbatim" for row in table.rows)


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


def _time_column(table: Table, people: People) -> int | None:
    if _is_microsoft_form(table):
        # Its `ID` only counts the responses.
        people.roles[:3] = ["other", "other", "time"]
    # A column headed `Submitted` may hold just yes or no.
    columns = [
        c for c in people.columns("time") if any(_DIGITS.search(row.cells[c].text) for row in table.rows)
    ]
    if stamped := [column for column in columns if _is_timestamp(table, column)]:
        return stamped[0]
    for column in columns:
        if any(re.match(r"\s*\d\d?:\d\d", row.cells[column].text) for row in table.rows):
            raise UnreadableError(message("times-without-dates", table.header[column]))
    return next(iter(columns), None)


def _is_timestamp(table: Table, column: int) -> bool:
    return any(
        _CLOCK.search(text) and len(text) > len("11:59:59 PM")
        for text in (row.cells[column].text[:60] for row in table.rows[:20])
    )


def _is_microsoft_form(table: Table) -> bool:
    if len(table.header) < 5 or fold(table.header[0]) != "id":
        return False
    return fold(table.header[2]) == "completiontime" or (_is_timestamp(table, 1) and _is_timestamp(table, 2))


def _id_columns(table: Table, people: People, expected: Expected) -> list[int]:
    if expected.id_column is not None and (chosen := table.column(expected.id_column)) is not None:
        people.roles[chosen] = "id"
        return [chosen]
    columns = people.columns("id", *ID_KINDS[:-1])
    known = {value.casefold().lstrip("0") for value in expected.identifiers}
    if not any(value.lstrip("0") in known for column in columns for value in _values(table, column)):
        found = _id_columns_by_content(table, people, expected)
        for column in found:
            people.roles[column] = "id"
        columns = found + columns
    if not columns and expected.id_column is not None:
        raise table.missing(expected.id_column)
    if not columns and not people.columns("name", "last"):
        raise UnreadableError(message("no-id-column"))
    return columns


def _values(table: Table, column: int) -> set[str]:
    return {identifier(row.cells[column]).casefold() for row in table.rows} - {""}


def _id_columns_by_content(table: Table, people: People, expected: Expected) -> list[int]:
    """Columns of mostly known ids under any heading. A misspelt column of answers must never pass for one."""
    telling = {value.casefold() for value in expected.identifiers if not _COULD_BE_AN_ANSWER.fullmatch(value)}
    return [
        column
        for column, heading in enumerate(table.header)
        if people.roles[column] in (None, "name")
        and 2 * len((values := _values(table, column)) & telling) > len(values)
        and not did_you_mean(heading[:100], expected.fields)
    ]
