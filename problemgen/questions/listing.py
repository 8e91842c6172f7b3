"""A summary of each question on a sheet."""

from dataclasses import dataclass

from problemgen.questions.sheet import Sheet
from problemgen.support.counts import marks_text


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    title: str
    style: str
    minutes: int
    marks: float
    machine_marks: float
    topics: tuple[str, ...]


def list_questions(sheet: Sheet) -> list[Listed]:
    return [
        Listed(
            item.question.id,
            item.question.spec.title,
            item.question.spec.style,
            item.minutes,
            _tidy(item.total),
            _tidy(item.machine_marks),
            tuple(item.question.spec.topics),
        )
        for item in sheet.items
    ]


def _tidy(marks: float) -> float:
    return int(marks) if marks == int(marks) else marks


def as_table(questions: list[Listed]) -> str:
    sums = [sum(getattr(q, column) for q in questions) for column in ("minutes", "marks", "machine_marks")]
    rows = [
        ("question", "style", "min", "marks", "machine", "title"),
        *(
            (q.id, q.style, f"{q.minutes}", marks_text(q.marks), marks_text(q.machine_marks), q.title)
            for q in questions
        ),
        (f"{len(questions)} in all", "", *map(marks_text, sums), ""),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>><", widths, strict=True)
        ).rstrip()
        for row in rows
    )
