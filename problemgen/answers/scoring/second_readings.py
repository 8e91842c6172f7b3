"""Text with a usual meaning and a rarer one. If only the rarer is right, a person decides."""

import re
from contextlib import suppress
from itertools import product

from problemgen.answers.context import Marking, review
from problemgen.answers.local.numerals import (
    has_numbers,
    with_commas_taken_otherwise,
    with_points_taken_otherwise,
)
from problemgen.answers.local.reading import read_answer
from problemgen.answers.notation import start_marking
from problemgen.answers.parsed_keys import ParsedKey
from problemgen.answers.records import Result, Verdict
from problemgen.answers.syntax.printer import shown
from problemgen.answers.wording.glossary import glossary
from problemgen.answers.wording.word_lists import WORD_LISTS
from problemgen.maths.numeric.tree import Node, Unreadable
from problemgen.support.dates import may_be_date
from problemgen.support.messages import message
from problemgen.support.translation import ENGLISH, current_language, speaking

# Nobody types these in a long answer, and reading one several times would take too long.
_LONGEST_REREAD = 200


def _recurring(match: re.Match[str]) -> str:
    nines = "9" * len(match[2]) + "0" * len(match[1].partition(".")[2])
    return f"({match[1]}+{match[2]}/{nines})"


_READINGS = [
    (re.compile(pattern), replacement, doubt)
    for pattern, replacement, doubt in (
        (r"(?<=\d) ?e ?(?=[+-]\d)", "*e", "doubtful-e"),
        (r"(?<![\d.])([1-9]\d{0,2})\.(\d{3})(?![\d.])", r"\1\2", "doubtful-point"),
        (rf"(?<=\d) (?:{WORD_LISTS['patterns']['describing']})", "", "doubtful-words"),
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
_THREE_DIGITS = re.compile(r"(?<![\d.])([1-9]\d{0,2}),(\d{3})(?!\d|[,.]\d)")
# What an unreadable separator may stand for: a decimal mark, a mixed number, thousands, a sign or a gap.
_SEPARATOR = re.compile(
    r"(?P<comma>(?<=\d),(?=\d))|(?P<mixed>(?<![\d./^])\d+ \d+/\d+)|(?P<group>(?<=\d) (?=\d{3}(?!\d)))"
    r"|(?P<sign>(?<=[\d)]) [-+](?=\S))|(?P<point>\d+\. (?=\d))"
)
_MEASURED = re.compile(r"(.*\d) ?([A-Za-z°]+)\.?\s*")
_CONVERSIONS = ("10", "100", "1000", "1000000", "60", "3600", "24", "7", "12", "365", "(pi/180)")
_IN_DOUBT = ("comma-or-separator", "ambiguous-space", "no-operator")
_MAX_SEPARATORS = 4


def _judged(typed: str, parsed: ParsedKey, marking: Marking) -> tuple[Node, Result]:
    answer = read_answer(typed, parsed, marking)
    return answer, parsed.scheme.judge(answer, parsed.wanted, marking)


def _other_comma(typed: str, first: Result, parsed: ParsedKey, marking: Marking) -> Result | None:
    """`1,234` earns more if its comma is read the other way."""
    comma = _THREE_DIGITS.search(typed)
    if not comma:
        return None
    for replacement in (r"\1.\2", r"\1\2"):
        with suppress(Unreadable):
            credit = _judged(_THREE_DIGITS.sub(replacement, typed), parsed, marking)[1].credit
            if (credit or 0) > (first.credit or 0):
                readings = message("either", comma.expand(r"\1\2"), comma.expand(r"\1.\2"))
                return Result(
                    Verdict.UNREADABLE, None, message("ambiguous-comma", readings), position=comma.end(1)
                )
    return None


def _other_unit(typed: str, parsed: ParsedKey, marking: Marking) -> Result | None:
    """Where the key has no unit, `1.5 hours` may be the 90 minutes that the question's text asks for."""
    measured = _MEASURED.fullmatch(typed)
    if marking.key.unit or not measured or measured[2].lower() not in glossary().units:
        return None
    for factor in _CONVERSIONS:
        for operator in "*/":
            with suppress(Unreadable):
                if _judged(measured[1] + operator + factor, parsed, marking)[1].credit:
                    return review("doubtful-unit")
    return None


def _other_marks(typed: str, first: Result, parsed: ParsedKey, marking: Marking) -> Result | None:
    """Under a decimal comma, `1.500`, `1,500` or `{1,5}` earns more if its mark is taken the other way."""
    for others, doubt in (
        (with_points_taken_otherwise(typed), review("doubtful-point")),
        (with_commas_taken_otherwise(typed), review("doubtful-comma")),
    ):
        for other in others:
            with suppress(Unreadable):
                result = _judged(other, parsed, start_marking(marking.key, marking.scope))[1]
                if result.verdict is Verdict.REVIEW or (result.credit or 0) > (first.credit or 0):
                    return doubt
    return None


def second_reading(
    typed: str, english: str, first: Result, parsed: ParsedKey, marking: Marking
) -> Result | None:
    """For an answer that lost marks as it was first read, which was as the text `english`."""
    if current_language() is ENGLISH:
        return _in_english(typed, first, parsed, marking)
    has_two_marks = current_language().has_decimal_comma and has_numbers(marking.key)
    if has_two_marks and (doubt := _other_marks(typed, first, parsed, marking)):
        return doubt
    with speaking(ENGLISH):
        return _in_english(english, first, parsed, marking)


def _in_english(typed: str, first: Result, parsed: ParsedKey, marking: Marking) -> Result | None:
    if not marking.key.traits.valued or len(typed) > _LONGEST_REREAD:
        return None
    for pattern, replacement, doubt in _READINGS:
        if pattern.search(typed):
            with suppress(Unreadable):
                if _judged(pattern.sub(replacement, typed), parsed, marking)[1].verdict is Verdict.CORRECT:
                    return review(doubt)
    if marking.key.traits.entries == "one" and may_be_date(typed.strip()):
        return Result(Verdict.UNREADABLE, None, message("became-date"), position=0)
    return _other_comma(typed, first, parsed, marking) or _other_unit(typed, parsed, marking)


def _meanings(separator: re.Match[str]) -> tuple[str, ...]:
    text = separator[0]
    match separator.lastgroup:
        case "comma":
            return (".", "; ", "")
        case "mixed":
            return (f"({text.replace(' ', '+')})", text.replace(" ", "*"), text.replace(" ", "; "))
        case "group":
            return ("", "; ")
        case "sign":
            return (f"{text} ", f";{text}")
    # `1. 50` is a phone's automatic space, or the first of some numbered answers.
    return (text.strip(), "")


def wrong_on_every_reading(
    typed: str, problem: Unreadable, parsed: ParsedKey, marking: Marking
) -> Result | None:
    """An answer with a separator in doubt needs no person if it earns nothing however that is read."""
    if problem.why.code not in _IN_DOUBT or not marking.key.traits.valued or len(typed) > _LONGEST_REREAD:
        return None
    separators = list(_SEPARATOR.finditer(typed))
    if not 0 < len(separators) <= _MAX_SEPARATORS:
        return None
    wrong = None
    for chosen in product(*map(_meanings, separators)):
        other = typed
        for separator, meaning in reversed(list(zip(separators, chosen, strict=True))):
            other = other[: separator.start()] + meaning + other[separator.end() :]
        try:
            answer, result = _judged(other, parsed, marking)
        except Unreadable as unreadable:
            if unreadable.why.code == "several-answers":
                continue
            return None
        if result.verdict is not Verdict.INCORRECT:
            return None
        wrong = wrong or Result(Verdict.INCORRECT, 0.0, message("wrong-on-every-reading"), shown(answer))
    return wrong
