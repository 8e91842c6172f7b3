"""Text with a usual meaning and a rarer one. If only the rarer is right, a person decides."""

import re
from contextlib import suppress

from problemgen.answers.context import Marking, review
from problemgen.answers.parsed_keys import ParsedKey
from problemgen.answers.records import Result, Verdict
from problemgen.maths.numeric.tree import Unreadable

# Nobody types these in a long answer, and reading one several times would take too long.
MAX_LENGTH = 200


def _recurring(match: re.Match[str]) -> str:
    nines = "9" * len(match[2]) + "0" * len(match[1].partition(".")[2])
    return f"({match[1]}+{match[2]}/{nines})"


_READINGS = [
    (re.compile(pattern), replacement, doubt)
    for pattern, replacement, doubt in (
        (r"(?<=\d)e(?=[+-]\d)", "*e", "doubtful-e"),
        (r"(?<=\d)\.(?=000(?!\d))", "", "doubtful-point"),
        (r"(?<=\d)·(?=\d)", ".", "doubtful-raised-dot"),
        (r"\A[-–] (?=.*\n[-–] )|(?<=\n)[-–] ", "", "doubtful-bullets"),
        (r"(?<=\S) [-–/] (?=\S)", "; ", "doubtful-dashes"),
        (r"^[\d.]+(?:[-/][\d.]+){2,}$", lambda m: re.sub("[-/]", "; ", m[0]), "doubtful-dashes"),
        (r"^\d{3,9}$", lambda m: "; ".join(m[0]), "doubtful-digits"),
        (r"(?<![^\s,;])-?[\d.]+ ?(?:->|→)", "", "doubtful-arrows"),
        (r"^\(([\d.]+)\)$", r"-\1", "doubtful-minus"),
        (r"(\d+\.\d*)\((\d+)\)", _recurring, "doubtful-recurring"),
        (r"^([^=]+)=([^=]+)$", r"\1-(\2)", "doubtful-equation"),
    )
]


def second_reading(typed: str, parsed: ParsedKey, marking: Marking) -> Result | None:
    """For an answer that lost marks as it was first read."""
    if not marking.key.traits.valued or len(typed) > MAX_LENGTH:
        return None
    for pattern, replacement, doubt in _READINGS:
        other, changes = pattern.subn(replacement, typed)
        if changes:
            with suppress(Unreadable):
                answer = parsed.scheme.read(other, marking, parsed.wanted)
                if parsed.scheme.judge(answer, parsed.wanted, marking).verdict is Verdict.CORRECT:
                    return review(doubt)
    return None
