"""Which answers Moodle's cloze gaps can mark as problemgen would, and the gaps that do it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from string import ascii_uppercase

from flint import fmpq

from problemgen.answers.notation import start_marking
from problemgen.answers.parsed_keys import parse_key
from problemgen.answers.records import Key
from problemgen.answers.scoring.tolerance import margin, parse_tolerance
from problemgen.lms.systems.moodle.number_gaps import (
    MOST_DIGITS,
    NeedsPersonError,
    Target,
    alternatives,
    places_for,
)
from problemgen.maths.numeric.balls import Allowance, Calculator, midpoint
from problemgen.maths.numeric.tree import Node, infinite, is_formula
from problemgen.maths.printing.decimal_commas import local_typed
from problemgen.questions.variant import Answer, Part
from problemgen.render.html import prose_mathjax
from problemgen.support.translation import gettext, ngettext

_FEWEST_PLACES, _MOST_PLACES = 3, 8
_NARROWEST = 16
TYPED = "SHORTANSWER"

# These read an author's prose, in English, German, Spanish or French.
_ASKS_FOR_A_FORM = re.compile(
    r"\bas (?:\w+ ){0,3}(?:fractions?|logarithms?|surds?|ratios?|multiples?|powers?)\b"
    r"|\blowest terms|\bals (?:\w+ )?Br[uü]ch"
    r"|\b(?:como|forma de) (?:una )?fracci|\bforme d(?:e |['’]une )fraction",
    re.IGNORECASE,
)
_ASKS_FOR_A_PERCENTAGE = re.compile(
    r"\bper ?cent(?:age)?s?\b|\bProzent|\bporcentaje|\bpor ciento|\bpour ?cent", re.IGNORECASE
)
_ASKS_FOR_A_FORMULA = re.compile(
    r"\bin the form\b|\bclosed form|\bin terms of\b"
    r"|\bin der Form\b|\bde la forma\b|\bsous la forme\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Gap:
    type: str
    alternatives: tuple[str, ...]

    def cloze(self, weight: int) -> str:
        return f"{{{weight}:{self.type}:{'~'.join(self.alternatives)}}}"


@dataclass(frozen=True, slots=True)
class Gaps:
    """One answer: a gap for each entry, in rows. They share its marks equally."""

    rows: list[list[Gap]]
    # What to type, as prose.
    hint: str = ""
    # The sheet asks for an exact value that no short decimal equals.
    rounds_exact: bool = False

    @property
    def count(self) -> int:
        return sum(map(len, self.rows))


def gaps_for(variants: Sequence[tuple[Part, Answer]], further: Sequence[Sequence[Key]]) -> list[Gaps]:
    """One answer's gaps in each variant. All are asked for alike, so the wording gives nothing away.

    `further` has each variant's other keys that earn full marks.
    """
    answers = [answer for _, answer in variants]
    for key in (answer.key for answer in answers):
        if reason := key.traits.manual_because:
            raise NeedsPersonError(reason)
    if all(answer.key.options for answer in answers):
        return [_choices(answer) for answer in answers]
    for part, answer in variants:
        _check_form(part, answer)
    tables = [[[entry.value for entry in row] for row in _targets(answer.key)] for answer in answers]
    slips = [_slips(answer.key, table) for answer, table in zip(answers, tables, strict=True)]
    places = _places(tables, slips) if answers[0].key.dp is None and not answers[0].key.sf else None
    return _alike_in_width(
        [_numerical(*each, places) for each in zip(answers, tables, slips, further, strict=True)]
    )


def own_hint(answer: Answer) -> str:
    """The author's hint. The usual one describes typing into a single box."""
    return answer.hint if answer.shape.own_hint else ""


def _choices(answer: Answer) -> Gaps:
    # The options are printed above the gap and chosen by letter, because a menu cannot show mathematics.
    key, letters = answer.key, ascii_uppercase[: answer.key.options]
    right = re.findall("[A-Z]", key.value)
    if key.traits.is_collection:
        menus = [tuple(f"={letter}" if letter == entry else letter for letter in letters) for entry in right]
        return Gaps([[Gap("MULTICHOICE", menu) for menu in menus]])
    says = {mistake.value: _feedback(mistake.say) for mistake in key.mistakes}
    # Between them the wrong ticks cancel all the right ones.
    cost = f"%{-ceil(100 / max(len(letters) - len(right), 1))}%" if key.several else ""
    menu = (f"={letter}" if letter in right else cost + letter + says.get(letter, "") for letter in letters)
    gap = Gap("MULTIRESPONSE_H" if key.several else "MULTICHOICE", tuple(menu))
    return Gaps([[gap]], gettext("tick all that apply") if key.several else "")


def _check_form(part: Part, answer: Answer) -> None:
    if set(answer.key.forms) - {"decimal", "integer"}:
        raise NeedsPersonError("its form is marked, not only its value")
    wording = " ".join([part.ask, answer.ask, answer.label, own_hint(answer)])
    asked = _ASKS_FOR_A_FORM.search(wording)
    if not any(other.key.variables for other in part.answers):
        asked = asked or _ASKS_FOR_A_FORMULA.search(wording)
    # Where no key is a number of per cent, 25% is meant as 0.25, and Moodle would read 25.
    if not any(other.key.percent for other in part.answers):
        asked = asked or _ASKS_FOR_A_PERCENTAGE.search(wording)
    if asked:
        raise NeedsPersonError(f"the wording ('{asked[0]}') asks for more than a plain decimal")


def _targets(key: Key) -> list[list[Target]]:
    wanted = parse_key(key).wanted
    if key.traits.entries == "in rows":
        rows = [row.args for row in wanted.args]
    else:
        rows = [wanted.args if key.traits.is_collection else (wanted,)]
    for entry in (entry for row in rows for entry in row):
        if infinite(entry) or entry.is_constant("undefined"):
            raise NeedsPersonError("it can be infinite or undefined")
        if not _is_number(entry):
            raise NeedsPersonError("its entries are not plain numbers")
    marking = start_marking(key)
    return [[Target(_value(entry), _fraction(margin(entry, marking))) for entry in row] for row in rows]


def _is_number(node: Node) -> bool:
    return is_formula(node) and not node.varies


def _value(node: Node) -> Fraction:
    return _fraction(midpoint(Calculator({}, Allowance()).value(node)))


def _fraction(value: fmpq) -> Fraction:
    # Rounded, so that a value such as ln(4)/ln(2) comes out whole.
    return round(Fraction(int(value.p), int(value.q)), 30)


def _slips(key: Key, table: list[list[Fraction]]) -> list[tuple[Fraction, str]]:
    """The listed mistakes of a single number that could be typed as a decimal."""
    if key.traits.is_collection:
        return []
    values = ((_value(slip), say) for slip, say in parse_key(key).mistakes if _is_number(slip))
    return [
        (value, listed.say)
        for value, listed in values
        if value != table[0][0] and abs(value) < 10**MOST_DIGITS
    ]


def _places(tables: list[list[list[Fraction]]], slips: list[list[tuple[Fraction, str]]]) -> int:
    """Enough to give every value two figures and tell it from every listed mistake; 0 for whole numbers."""
    values = [value for table in tables for row in table for value in row]
    if all(value.denominator == 1 for value in values):
        return 0
    gaps = [abs(slip - table[0][0]) for table, own in zip(tables, slips, strict=True) for slip, _ in own]
    smallest = min([abs(value) / 10 for value in values if value] + [gap / 2 for gap in gaps])
    for places in range(_FEWEST_PLACES, _MOST_PLACES + 1):
        if smallest * 10**places >= 1:
            return places
    raise NeedsPersonError(f"it would take more than {_MOST_PLACES} decimal places")


def _numerical(
    answer: Answer,
    table: list[list[Fraction]],
    slips: list[tuple[Fraction, str]],
    further: Sequence[Key],
    places: int | None,
) -> Gaps:
    """`places` is None if the question sets its own rounding."""
    key = answer.key
    feedback = [(slip, _feedback(say)) for slip, say in slips]
    rows = [
        [Gap(TYPED, tuple(alternatives(entry, feedback, key, places))) for entry in zip(*row, strict=True)]
        for row in zip(*map(_targets, [key, *further]), strict=True)
    ]
    shown = places_for(Fraction(1), key, places)
    has_bare_tolerance = (
        places is not None and bool(key.tolerance) and parse_tolerance(key.tolerance).size > 0
    )
    if key.sf:
        asked = ngettext(
            "as a decimal, to {count} significant figure",
            "as a decimal, to {count} significant figures",
            key.sf,
        )
    elif has_bare_tolerance:
        asked = gettext("as a decimal, to within {tolerance}", tolerance=local_typed(key.tolerance))
    elif shown:
        asked = ngettext("as a decimal, to {count} place", "as a decimal, to {count} places", shown)
    else:
        asked = gettext("as a number") if places == 0 else gettext("to the nearest whole number")
    is_cut_short = (
        any((value * 10**shown).denominator > 1 for row in table for value in row) and places is not None
    )
    hint = gettext("in per cent without the % sign, {how}", how=asked) if key.percent else asked
    return Gaps(rows, hint, is_cut_short and not has_bare_tolerance)


def _alike_in_width(variants: list[Gaps]) -> list[Gaps]:
    """Moodle makes a gap as wide as its longest alternative, so each gets a longer, wrong one."""
    texts = (text for gaps in variants for row in gaps.rows for gap in row for text in gap.alternatives)
    filler = "_" * max(_NARROWEST, *(len(text.partition("#")[0]) for text in texts))
    return [
        replace(gaps, rows=[[Gap(TYPED, (*gap.alternatives, filler)) for gap in row] for row in gaps.rows])
        for gaps in variants
    ]


def _feedback(prose: str) -> str:
    html = " ".join(str(prose_mathjax(prose, inline=True)).split())
    # Moodle decodes entities in a gap, after which `a<b` would open a tag.
    html = re.sub(r"\\\(.*?\\\)", lambda tex: re.sub("&([lg]t);", r"\\\1 ", tex[0]).replace("~", r"\ "), html)
    html = re.sub("[}#]", r"\\\g<0>", html.replace("&lt;", "&lt; ").replace("~", "&sim;"))
    # A final backslash would escape the brace that closes the gap.
    return f"#{html} " if html.endswith("\\") else f"#{html}"
