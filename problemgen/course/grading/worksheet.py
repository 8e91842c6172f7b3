"""Marking by hand in a spreadsheet: written out, filled in by one or more markers, and read back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from problemgen.course import by_hand
from problemgen.course.by_hand import Group
from problemgen.course.grading.marks import marks_alike
from problemgen.course.grading.review import printed_number, read_confirmation, read_mark, rubric_lines
from problemgen.course.paper.confirming import doubt_of
from problemgen.course.paper.picture_files import write_pictures
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import Mark
from problemgen.errors import UserError
from problemgen.lms.tables.writing import table_bytes
from problemgen.questions.variant import Answer
from problemgen.support.counts import marks_text, rounded_marks
from problemgen.support.files import write_whole
from problemgen.support.tables.cells import Cell
from problemgen.support.tables.table import read_rows

_HEADER = (
    "field",
    "box",
    "students",
    "answer",
    "why",
    "key",
    "rubric",
    "out of",
    "mark",
    "note",
    "retype",
    "code",
)
_WIDTHS = {
    "students": 18,
    "answer": 50,
    "why": 30,
    "key": 40,
    "rubric": 50,
    "out of": 7,
    "mark": 7,
    "note": 30,
    "picture": 16,
}
_ROWS_PER_COMMIT = 200
_TO_CONFIRM = "Look at its picture. Put `ok` or `blank` under mark, or what it really says under retype."
# A letter first, so that no spreadsheet takes a code for a number.
_CODE = re.compile(r"k(?P<basis>[0-9a-f]+)(?:-(?P<sheet>\d{1,9}))?")


@dataclass(frozen=True, slots=True)
class _Entry:
    place: str
    who: str
    mark: str
    note: str
    retype: str


@dataclass(slots=True)
class Imported:
    """What an import did. The counts are of students' answers, not of rows."""

    marked: int = 0
    retyped: int = 0
    unchanged: int = 0
    conflicts: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@in_its_language
def write_worksheet(store: Store, groups: Sequence[Group], path: Path) -> None:
    """Write a row for each group of answers. Students are named only where their work has to be found."""
    store.check_not_handed_out(path)
    if path.exists():
        raise UserError(f"{path} already exists, and may hold someone's marks. Choose another name.")
    rows: list[tuple[str | float | None, ...]] = []
    for group in groups:
        mark, answer = group.first, group.answer
        student = store.sheet(mark.sheet).student
        rows.append(
            (
                mark.field,
                printed_number(store, group),
                f"{student.id} {student.name}".strip() if group.needs_name else len(group.marks),
                mark.answer,
                f"{doubt_of(store, mark)} {_TO_CONFIRM}".strip()
                if mark.is_unconfirmed
                else mark.result.reason,
                "" if mark.is_unconfirmed else answer.model,
                "\n".join(rubric_lines(answer)),
                rounded_marks(answer.marks),
                *(None, None, None),
                f"k{mark.basis}-{mark.sheet}" if group.on_paper else f"k{mark.basis}",
            )
        )
    header: tuple[str, ...] = _HEADER
    pictures = [write_pictures(store, group.first, pictures_folder(path)) for group in groups]
    if any(pictures):
        header += ("picture",)
        names = ("\n".join(picture.name for picture in own) for own in pictures)
        rows = [(*row, own) for row, own in zip(rows, names, strict=True)]
    # It holds keys, and may be saved outside the private folder.
    write_whole(path, table_bytes(path.suffix, header, rows, _WIDTHS), private=True)


def pictures_folder(worksheet: Path) -> Path:
    return worksheet.with_name(f"{worksheet.stem}-pictures")


@in_its_language
def import_marks(
    store: Store, paths: Iterable[Path], who: str, replace: bool = False, encoding: str | None = None
) -> Imported:
    """Enter the worksheets' marks, except where markers disagree with each other or an earlier mark."""
    imported = Imported()
    entries: dict[str, list[_Entry]] = defaultdict(list)
    for path in paths:
        for code, entry in _entries(store, path, who, encoding, imported.problems):
            entries[code].append(entry)
    # Looking everything up first spares marking a question again after each of its rows.
    found = [(_marks_with(store, code), same) for code, same in entries.items()]
    for start in range(0, len(found), _ROWS_PER_COMMIT):
        with store.writing():
            for marks, same in found[start : start + _ROWS_PER_COMMIT]:
                try:
                    _enter(store, marks, same, replace, imported)
                except UserError as error:
                    imported.problems.append(f"{same[0].place}: {error}")
    return imported


def _entries(
    store: Store, path: Path, who: str, encoding: str | None, problems: list[str]
) -> Iterator[tuple[str, _Entry]]:
    """The rows that a marker filled in, each with its code."""
    try:
        rows = read_rows(path, ["code", "mark"], encoding)
    except UserError as error:
        problems.append(str(error))
        return
    names = {*store.boxes, *store.labels()}
    for number, row in rows:
        cells = {heading.strip().lower(): cell for heading, cell in row.items()}
        note, retype = (cells.get(heading, Cell("")) for heading in ("note", "retype"))
        place = f"{path}, row {number}"
        if cells["code"].blank and "field" in cells and cells["field"].text.strip() not in names:
            # This row is a marker's own total or remark.
            continue
        if damage := cells["mark"].damage or retype.damage:
            problems.append(f"{place}: {damage} Format the cell as text and type it again.")
        elif not (cells["mark"].blank and retype.blank):
            entry = _Entry(place, f"{who} ({path.name})", cells["mark"].typed, note.typed, retype.typed)
            yield cells["code"].text.strip(), entry


def _marks_with(store: Store, code: str) -> list[Mark]:
    match = _CODE.fullmatch(code)
    if not match:
        return []
    marks = marks_alike(store, match["basis"])
    if not marks and match["sheet"] and store.has_sheet(int(match["sheet"])):
        unmarked = by_hand.paper_marks(store, int(match["sheet"])).values()
        marks = [mark for mark in unmarked if mark.basis == match["basis"]]
    return marks


def _enter(store: Store, marks: list[Mark], entries: list[_Entry], replace: bool, imported: Imported) -> None:
    first = entries[0]
    if not marks:
        raise UserError(
            "No answer matches this row now: it has been retyped or replaced, its key has changed, or the "
            "code is missing or from another assignment. Nothing was changed."
        )
    answer = store.answer(marks[0].variant, marks[0].field)
    meanings = {_meaning(marks[0], answer, entry) for entry in entries}
    if len(meanings) > 1:
        given = "; ".join(
            f"{entry.place} gives {_shown(_meaning(marks[0], answer, entry))}" for entry in entries
        )
        imported.conflicts.append(f"{marks[0].field}: {given}. Neither was used.")
        return
    meaning = meanings.pop()
    differing = [mark for mark in marks if mark.decision and mark.decision.shared and mark.score != meaning]
    if differing and not replace and (earlier := differing[0].decision):
        imported.conflicts.append(
            f"{marks[0].field}: {first.place} gives {_shown(meaning)}, but {earlier.who} gave "
            f"{marks_text(earlier.score)}, which stands. Use --replace to change it."
        )
    elif not (targets := [*filter(by_hand.is_open, marks), *differing]):
        imported.unchanged += len(marks)
    elif isinstance(meaning, str):
        by_hand.retype(store, targets, meaning, first.who)
        imported.retyped += len(targets)
    else:
        notes = " ".join(dict.fromkeys(entry.note.strip() for entry in entries))
        by_hand.decide(store, targets, meaning, first.who, notes, read_mark(answer, first.mark)[1])
        imported.marked += len(targets)


def _meaning(mark: Mark, answer: Answer, entry: _Entry) -> float | str:
    if entry.mark.strip() and entry.retype.strip():
        raise UserError("It has both a mark and a retyped answer. Keep one.")
    if (said := read_confirmation(mark, entry.mark)) is not None:
        return said
    return entry.retype.strip() or read_mark(answer, entry.mark)[0]


def _shown(meaning: float | str) -> str:
    return f"the answer '{meaning}'" if isinstance(meaning, str) else marks_text(meaning)
