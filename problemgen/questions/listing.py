"""A summary of each question on a sheet."""

from dataclasses import dataclass

from problemgen.questions.sheet import Sheet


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
