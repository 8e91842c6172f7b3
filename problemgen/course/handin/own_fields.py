"""Answers to a paper whose copies differ in their questions or order, or were printed without names."""

from dataclasses import replace

from problemgen.course.handin.rules import same_answer
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError
from problemgen.lms.exchange import Submission
from problemgen.support.messages import Message, message
from problemgen.support.name_lists import listed


def printed_numbers(store: Store) -> list[str]:
    """Every box number on any copy, in order. A part's only box is its first, so that columns line up."""
    numbers = {_in_full(field.label) for sheet in store.sheets() for field in store.paper(sheet).fields}
    return sorted(numbers, key=_place)


def expected_fields(store: Store) -> list[str]:
    """Where copies differ, numbers are read as they stand, since each row gives them its own meaning."""
    if not store.exam.varies:
        return list(store.boxes)
    numbers = printed_numbers(store)
    return [
        *store.boxes,
        *numbers,
        *(number.removesuffix(".1") for number in numbers if number.endswith(".1")),
    ]


def on_own_sheet(store: Store, sheet: IssuedSheet, row: Submission) -> Submission:
    """The submission by field name, without the columns that are other copies'."""
    if not store.exam.varies:
        return row
    names: dict[str, str] = {}
    for field in store.paper(sheet).fields:
        names |= dict.fromkeys((field.name, field.label, _in_full(field.label)), field.name)
    given = {heading: text for heading, text in row.answers.items() if text.strip()}
    if foreign := [heading for heading in given if heading not in names]:
        raise UserError(
            f"The copy of {sheet.student.label} has no box {listed(foreign, 5)}. "
            "Check whose answers these are, and that each is under the number that their copy prints."
        )
    if len({names[heading] for heading in given}) < len(given):
        raise UserError("It answers one box in two columns. Keep one.")
    return replace(
        row,
        answers={names[key]: text for key, text in (*row.answers.items(), *given.items()) if key in names},
        damaged={names[key]: cause for key, cause in row.damaged.items() if key in names},
        skipped=tuple(names[key] for key in row.skipped if key in names),
    )


def second_script(store: Store, sheet: IssuedSheet, row: Submission) -> Message | None:
    """What names only a copy may be from another student with a photocopy, so it must replace nothing."""
    if not sheet.copy or not (row.identity or sheet.copy in map(str.upper, row.identifiers)):
        return None
    there = work_of(store, sheet.id).answers
    pairs = ((text, there.get(field, "")) for field, text in row.answers.items())
    differs = any(new.strip() and old.strip() and not same_answer(new, old) for new, old in pairs)
    return message("second-script", sheet.copy) if differs else None


def _in_full(label: str) -> str:
    return label if "." in label else f"{label}.1"


def _place(number: str) -> tuple[int, str, int]:
    part, _, box = number.partition(".")
    return int(part[:-1]), part[-1], int(box)
