"""Wraps any kind of answer, so that it reads and judges values in the key's own unit."""

from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from types import ModuleType
from typing import Any

from flint import fmpq

from problemgen.answers.context import Marking, incorrect
from problemgen.answers.records import Key, Result
from problemgen.answers.syntax.normalising import normalise, position_as_typed
from problemgen.answers.syntax.printer import plain
from problemgen.answers.syntax.tokens import quoted
from problemgen.answers.units.conversion import SAME, Conversion, OtherDimension, UnknownUnit, conversion
from problemgen.answers.units.phrases import powers_of, unit_in_label, units_in, with_degree_signs
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import Node, Unreadable, decimal_of, map_entries

# A converted decimal keeps this many figures, which is more than any rounding that a unit is used with.
_FIGURES = 15
# Where one of these is asked for, the words mean it, and not a weight or an angle.
_ALSO_CALLED = {"$": ("dollar", "usd"), "£": ("pound", "gbp"), "€": ("euro", "eur")}
_ALSO_CALLED |= dict.fromkeys(("°C", "°F"), ("°", "degree"))


@dataclass(slots=True, eq=False)
class _Converted(Node):
    """An answer in the key's unit, which remembers how it was typed. No conversion fits another dimension."""

    typed: Node | None = None
    conversion: Conversion | None = None


def _conversion(typed: str, own: str, position: int) -> Conversion | None:
    """None if the unit measures something else."""
    if typed == f"({own})" or typed.lower().removesuffix("s") in _ALSO_CALLED.get(own, ()):
        return SAME
    if own in ("°C", "°F") and typed in ("C", "F"):
        typed = f"°{typed}"
    source, target = powers_of(typed), powers_of(own)
    if typed == own or (source and target and sorted(source) == sorted(target)):
        return SAME
    doubt = Unreadable("unit-unknown", quoted(typed), own, at=position)
    if not (source and target):
        raise doubt
    try:
        found = conversion(source, target)
    except UnknownUnit:
        raise doubt from None
    except OtherDimension:
        found = None
    # `G` and `Mg` are units too, but more likely `g` and `mg` in the wrong case. So is `m` short for `min`.
    is_short = found is None and own.isalpha() and own.lower().startswith(typed.lower())
    if found != SAME and (typed.lower() == own.lower() or is_short):
        raise doubt
    return found


def _labels_conversion(text: str, own: str) -> Conversion:
    """A label may hold anything, such as the A of `weight (A)`, so only a unit that fits counts."""
    with suppress(Unreadable):
        if (unit := unit_in_label(text)) and (change := _conversion(unit, own, 0)):
            return change
    return SAME


def _in_own_unit(entry: Node, change: Conversion, marking: Marking) -> Node:
    """A decimal stays a decimal, so that it is judged as a rounded value."""
    exact = change.forwards(entry)
    value, written = marking.compare.value(exact), decimal_of(entry)
    if value is None or written is None or not marking.key.is_approximate:
        return tree.rational(value) if isinstance(value, fmpq) else exact
    digits = marking.compare.rounded(exact, marking.compare.leading_place(exact) + 1 - _FIGURES).normalize()
    size = Node("number", text=f"{abs(digits):f}", value=fmpq(*abs(digits).as_integer_ratio()))
    return tree.negative(size) if digits < Decimal(0) else size


def _as_factor(change: Conversion | None, after: str, is_sum: bool, position: int) -> str:
    """What stands in for one unit of several, as in `1.2 kg, 300 g` or `1 h 30 min`."""
    runs_on = after.lstrip(" ")[:1].isdigit()
    if change is None or change.offset or (runs_on and not is_sum):
        raise Unreadable("units-mixed", at=position)
    return ("" if change == SAME else f"*({plain(change.scale)})") + (" +" if runs_on else "")


def _own_unit(key: Key) -> str:
    # Normalising takes a dollar sign for LaTeX's, and drops it.
    return with_degree_signs(normalise(key.unit)[0]).strip() or key.unit


class Measured:
    def __init__(self, kind: ModuleType) -> None:
        self.kind = kind

    def __getattr__(self, name: str) -> Any:
        return getattr(self.kind, name)

    def read(self, typed: str, marking: Marking, like: Node | None) -> Node:
        plain_text, places = normalise(typed)
        text, own = with_degree_signs(plain_text), _own_unit(marking.key)
        if len(own) == 1 and not own.isalpha():
            # A sign such as £ may come before its number.
            text = text.replace(own, " ") if own != "°" else text
        found = [
            (start, end, _conversion(unit, own, places[start]))
            for start, end, unit in units_in(text, own, marking.known)
        ]
        changes = {change for _, _, change in found} or {_labels_conversion(text, own)}
        if not found and text == plain_text:
            text, places = typed, list(range(len(typed)))
        is_one = marking.key.traits.entries == "one"
        # In `2 m * 3 m` or `1/(2 h)` the unit typed is not that of the whole answer.
        is_inside = is_one and changes == {None} and any(sign in text[found[0][1] :] for sign in "*/)")
        is_mixed = len(changes) > 1 or is_inside
        for start, end, change in reversed(found):
            factor = (
                _as_factor(change, text[end:], is_one and "-" not in text, places[start]) if is_mixed else ""
            )
            text = text[:start] + factor + text[end:]
            places = places[:start] + [places[start]] * len(factor) + places[end:]
        answer = self._read(text, places, marking, like)
        change = SAME if is_mixed else changes.pop()
        if change == SAME:
            return answer
        whole = map_entries(answer, lambda entry: _in_own_unit(entry, change, marking)) if change else answer
        return _Converted(whole.op, whole.args, whole.text, whole.value, typed=answer, conversion=change)

    def _read(self, text: str, places: list[int], marking: Marking, like: Node | None) -> Node:
        try:
            answer: Node = self.kind.read(text, marking, like)
        except Unreadable as problem:
            problem.position = position_as_typed(problem.position, places)
            raise
        return answer

    def judge(self, answer: Node, wanted: Node, marking: Marking) -> Result:
        key = marking.key
        if not isinstance(answer, _Converted):
            return self._judge(answer, wanted, marking)
        if answer.conversion is None or answer.typed is None:
            return incorrect("other-dimension", key.unit)
        in_own_unit = self._judge(answer, wanted, marking)
        # Places and tolerances belong to the key's unit, but figures and forms are the same in any.
        if key.is_approximate and (key.sf is None or answer.conversion.offset):
            return in_own_unit
        untolerant = replace(marking, key=replace(key, tolerance=""))
        as_typed = self._judge(answer.typed, map_entries(wanted, answer.conversion.backwards), untolerant)
        return max(as_typed, in_own_unit, key=lambda result: result.credit or 0) if key.sf else as_typed

    def _judge(self, answer: Node, wanted: Node, marking: Marking) -> Result:
        result: Result = self.kind.judge(answer, wanted, marking)
        return result
