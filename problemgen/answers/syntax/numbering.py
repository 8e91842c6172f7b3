"""Takes the numbering off entries such as `(i) 2 (ii) 17` and `2. A, 1. B`, and puts them in its order."""

import re
from string import ascii_lowercase

from problemgen.maths.numeric.tree import MAX_LENGTH

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_SERIES = (tuple(map(str, range(1, 100))), _ROMAN, tuple(ascii_lowercase))
_BEGINS = r"(?<![^\s,;])"
# Among values, only what cannot begin a formula: `(1) `, `1) `, `1. `, `(ii) `, `(b) `.
BEFORE_VALUES = re.compile(rf"{_BEGINS}(?:\(?(\d\d?|[ivx]{{1,4}}|[a-h])\)|(\d\d?)\.)(?=\s)")
# Before the letters of options, also `1A`, `ii-B` and `Model 1:`.
BEFORE_LETTERS = re.compile(
    rf"{_BEGINS}(?:(?i:model|test|step|item|part) ?)?\(?(?:(\d\d?)|([ivx]{{1,4}})\b|([a-h])(?=\)))\)?"
    r"(?: ?(?:->|[-–.:=→]))?"
)


def without_numbering(typed: str, marker: re.Pattern[str], taken: tuple[str, ...] = ()) -> str:
    """The text is unchanged unless it starts with a number, and the numbers are 1 to n in some order.

    `taken` are letters that mean something else here.
    """
    marks = list(marker.finditer(typed)) if len(typed) <= MAX_LENGTH else []
    if len(marks) < 2 or typed[: marks[0].start()].strip():
        return typed
    numbers = [next(filter(None, mark.groups())) for mark in marks]
    series = next((series for series in _SERIES if sorted(series[: len(marks)]) == sorted(numbers)), None)
    if series is None or set(numbers) & set(taken):
        return typed
    entries = {}
    for number, mark, end in zip(numbers, marks, [*(m.start() for m in marks[1:]), len(typed)], strict=True):
        entry = typed[mark.end() : end].rstrip(",; \t\r\n")
        if not entry.strip() or entry.lstrip()[0] in "+*/^":
            return typed
        # The padding keeps each character where it was typed, for pointing at a fault.
        entries[number] = (";".ljust(len(mark[0])) + entry).ljust(end - mark.start())
    return "".join(entries[number] for number in series[: len(marks)])
