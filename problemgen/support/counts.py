"""Counts and marks as text."""


def rounded_marks(marks: float) -> float:
    """To two places with halves going up, which binary fractions would leave to chance."""
    return round(marks + 1e-7, 2)


def marks_text(marks: float) -> str:
    return f"{rounded_marks(marks):.2f}".rstrip("0").rstrip(".")


def counted(number: float, one: str, many: str = "") -> str:
    """A count or a mark with its noun. `many` is needed only where the plural does not just add an s."""
    return f"{marks_text(number)} {one if number == 1 else many or one + 's'}"
