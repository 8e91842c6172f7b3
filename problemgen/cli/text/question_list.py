"""The table that `list` prints."""

from problemgen.questions.listing import Listed
from problemgen.support.counts import marks_text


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
