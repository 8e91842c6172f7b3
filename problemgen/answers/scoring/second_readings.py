"""Text with a usual meaning and a rarer one. If only the rarer is right, a person decides."""

import re
from contextlib import suppress

from problemgen.answers.context import Marking, review
from problemgen.answers.parsed_keys import VALUE_KINDS, ParsedKey
from problemgen.answers.records import Result, Verdict
from problemgen.answers.syntax.tree import Unreadable

# Nobody types these in a long answer, and reading one several times would take too long.
MAX_LENGTH = 200


def _recurring(match: re.Match[str]) -> str:
    nines = "9" * len(match[2]) + "0" * len(match[1].partition(".")[2])
    return f"({match[1]}+{match[2]}/{nines})"


_READINGS = [
    (re.compile(pattern), replacement, doubt)
    for pattern, replacement, doubt in (
        (r"(?<=\d)e(?=[+-]\d)", "*e", "The e could be the constant or a power of ten"),
        (r"(?<=\d)\.(?=000(?!\d))", "", "The point could be grouping thousands"),
        (r"(?<=\d)·(?=\d)", ".", "The raised dot could be a decimal point"),
        (r"\A[-–] (?=.*\n[-–] )|(?<=\n)[-–] ", "", "The dashes could be bullets or minus signs"),
        (r"(?<=\S) [-–/] (?=\S)", "; ", "The dashes or slashes could separate entries"),
        (
            r"^[\d.]+(?:[-/][\d.]+){2,}$",
            lambda m: re.sub("[-/]", "; ", m[0]),
            "The dashes or slashes could separate entries",
        ),
        (r"^\d{3,9}$", lambda m: "; ".join(m[0]), "Each digit could be an entry"),
        (r"(?<![^\s,;])-?[\d.]+ ?(?:->|→)", "", "The arrows could follow labels"),
        (r"^\(([\d.]+)\)$", r"-\1", "The brackets could be a spreadsheet's minus sign"),
        (r"(\d+\.\d*)\((\d+)\)", _recurring, "The bracket could hold recurring digits"),
        (r"^([^=]+)=([^=]+)$", r"\1-(\2)", "This could be an equation rather than a label and a formula"),
    )
]


def second_reading(typed: str, parsed: ParsedKey, marking: Marking) -> Result | None:
    """For an answer that lost marks as it was first read."""
    if marking.key.kind not in VALUE_KINDS or len(typed) > MAX_LENGTH:
        return None
    for pattern, replacement, doubt in _READINGS:
        other, changes = pattern.subn(replacement, typed)
        if changes:
            with suppress(Unreadable):
                answer = parsed.scheme.read(other, marking, parsed.wanted)
                if parsed.scheme.judge(answer, parsed.wanted, marking).verdict is Verdict.CORRECT:
                    return review(f"{doubt}, so a person will decide.")
    return None
