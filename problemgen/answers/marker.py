"""One typed answer in, one verdict out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.kinds import choice, order, witness
from problemgen.answers.kinds.steps import kind as steps
from problemgen.answers.notation import start_marking
from problemgen.answers.parsed_keys import VALUE_KINDS, ParsedKey, parse_key
from problemgen.answers.records import Key, Kind, Reading, Result, Variable, Verdict
from problemgen.answers.scoring.entries import rounding_place
from problemgen.answers.scoring.forms import exponentiated, unmet_demand
from problemgen.answers.scoring.second_readings import second_reading
from problemgen.answers.scoring.slips import name_slip
from problemgen.answers.syntax.normalising import is_blank
from problemgen.answers.syntax.printer import plain, shown
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import NotReal
from problemgen.maths.numeric.tree import Node, Unreadable
from problemgen.support.messages import message

_SHOWS = {"choice": choice.shows, "order": order.shows, "steps": steps.shows, "witness": witness.shows}


def _listed_mistake(result: Result, answer: Node, parsed: ParsedKey, marking: Marking) -> Result | None:
    key = marking.key
    lenient = replace(marking, key=replace(key, in_question=False, forms=(), without=()))
    for mistake, listed in parsed.mistakes:
        if key.kind in _SHOWS:
            is_shown = _SHOWS[key.kind](mistake, answer, parsed.wanted, marking)
        else:
            # A rounding of the mistake counts too, unless it is as much a rounding of the key.
            credit = parsed.scheme.judge(answer, mistake, lenient).credit or 0
            is_shown = credit == 1 or (credit > 0 and result.verdict is not Verdict.INEXACT)
        if is_shown:
            judged = (
                replace(result, verdict=Verdict.INCORRECT, credit=0.0)
                if result.verdict is Verdict.INEXACT
                else result
            )
            return replace(judged, why=message("listed-mistake", listed.say), mistake=listed.id)
    return None


def _explained(result: Result, answer: Node, parsed: ParsedKey, marking: Marking) -> Result:
    """Names the mistake behind an answer that lost marks, if one is known."""
    if listed := _listed_mistake(result, answer, parsed, marking):
        return listed
    if result.verdict is Verdict.INCORRECT and marking.key.kind in VALUE_KINDS:
        return name_slip(result, answer, parsed.wanted, marking)
    return result


def _position(problem: Unreadable, typed: str) -> int:
    return max(0, min(problem.position, len(typed) - 1))


def mark(key: Key, typed: str, scope: Mapping[str, Any] | None = None) -> Result:
    """`scope` holds the names that a witness's condition uses. A key that cannot be read raises UserError."""
    parsed = parse_key(key)
    if is_blank(typed) and not key.on_paper:
        return Result(Verdict.BLANK, 0.0, message("blank"))
    marking = start_marking(key, scope)
    try:
        answer = parsed.scheme.read(typed, marking, parsed.wanted)
        result = parsed.scheme.judge(answer, parsed.wanted, marking)
    except Unreadable as problem:
        return Result(Verdict.UNREADABLE, None, problem.why, position=_position(problem, typed))
    if result.credit is not None and result.credit < 1:
        # The verdict stands even if the search for its cause runs into a limit.
        with suppress(Unreadable, NotReal):
            result = _explained(result, answer, parsed, marking)
        result = second_reading(typed, parsed, marking) or result
    return Result(result.verdict, result.credit, result.why, shown(answer), result.mistake)


def read(key: Key, typed: str) -> Reading:
    """How an answer is read, with nothing on whether it is right."""
    parsed = parse_key(key)
    if is_blank(typed):
        return Reading("")
    try:
        return Reading(shown(parsed.scheme.read(typed, start_marking(key), parsed.wanted)))
    except Unreadable as problem:
        return Reading("", str(problem), _position(problem, typed))


def judge(
    key: str,
    answer: str,
    kind: str = "exact",
    vars: Iterable[str] = (),
    positive: Iterable[str] = (),
    dp: int | None = None,
    **settings: Any,
) -> Result:
    """Compares an answer with a key, all or nothing. `settings` are further fields of `Key`, such as `sf`.

    A `witness` key is a condition on `vars`, and a `steps` key is a model chain.
    """
    above_zero = _words(positive)
    names = dict.fromkeys([*_words(vars), *above_zero])
    settings = {name: tuple(value) if isinstance(value, list) else value for name, value in settings.items()}
    if kind == "witness":
        return mark(witness.bare_key(key, tuple(names), above_zero, **settings), answer)
    variables = tuple(Variable(name, low="0" if name in above_zero else "-oo") for name in names)
    return mark(Key(cast(Kind, kind), key, variables, dp=dp, **settings), answer)


def _words(names: Iterable[str]) -> list[str]:
    return [
        word
        for name in ([names] if isinstance(names, str) else names)
        for word in name.replace(",", " ").split()
    ]


def _as_demanded(entry: Node, marking: Marking) -> Node:
    compare, forms = marking.compare, marking.key.forms
    place = rounding_place(entry, marking)
    value = compare.value(entry)
    if place is None and "decimal" in forms and isinstance(value, fmpq):
        place = next((-places for places in range(30) if (value * 10**places).q == 1), None)
    if place is not None:
        rounded = compare.rounded(entry, place)
        if marking.key.sf and len(rounded.as_tuple().digits) > marking.key.sf:
            # 9.96 to two figures is 10, not 10.0.
            rounded = compare.rounded(entry, place + 1)
        digits = Node("number", text=f"{rounded.copy_abs():f}")
        return tree.negative(digits) if rounded.is_signed() else digits
    if not unmet_demand(entry, entry, marking):
        return entry
    if "single-log" in forms and (inside := exponentiated(entry)):
        value = compare.value(inside)
        return tree.call("ln", tree.rational(value) if isinstance(value, fmpq) else inside)
    return tree.rational(value) if isinstance(value, fmpq) else entry


def model_text(key: Key) -> str:
    """Text that a student could type for full marks: the key, rounded and in the form it demands."""
    if key.kind not in VALUE_KINDS or (key.dp is None and key.sf is None and not key.forms):
        return key.value
    marking = start_marking(key)
    return plain(tree.map_entries(parse_key(key).wanted, lambda entry: _as_demanded(entry, marking)))
