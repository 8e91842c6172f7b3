"""Whether a decimal, or arithmetic on rounded numbers, is a rounding of the key."""

from dataclasses import replace
from decimal import Decimal

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.maths.numeric.balls import midpoint
from problemgen.maths.numeric.tree import Node, decimal_of, last_place, rational

# Each costs two more calculations of the whole answer.
_MOST_ROUNDED_NUMBERS = 12


def rounding_place(wanted: Node, marking: Marking) -> int | None:
    """The power of ten that the key is to be rounded to, if it is."""
    key = marking.key
    if wanted.varies or (key.dp is None and key.sf is None):
        return None
    return -key.dp if key.dp is not None else marking.compare.leading_place(wanted) + 1 - (key.sf or 1)


def _figures(written: Decimal) -> str:
    return "".join(map(str, written.as_tuple().digits)).lstrip("0")


def _decimals(formula: Node) -> dict[Node, Decimal]:
    return {
        node: written
        for node in formula.walk()
        if node.op == "number" and not node.is_integer and (written := decimal_of(node)) is not None
    }


def rounded_numbers(formula: Node) -> dict[Node, Decimal]:
    """The decimals in it that look rounded. One with a single figure, such as 0.5, is meant exactly."""
    return {
        node: written for node, written in _decimals(formula).items() if 2 <= len(_figures(written)) <= 16
    }


def is_rounded(answer: Node, place: int, marking: Marking) -> bool:
    """Whether it is offered as a rounded value. 22/7 is offered as exact, however near it is to π."""
    if decimal_of(answer) is not None or _decimals(answer):
        return not answer.varies
    # Where whole numbers were asked for, the 14 and the 10 of `14 ± 10` are rounded too.
    value = marking.compare.value(answer) if place >= 0 and answer.op == "sum" else None
    return isinstance(value, fmpq) and value.q == 1


def is_right_to(place: int, answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether it is within half a unit of the last place that was asked for."""
    if marking.key.dp is None and marking.compare.value(answer) != 0:
        # Figures are ten times finer below a power of ten, so 96 is not 100 to two of them.
        place = min(place, rounding_place(answer, marking) or 0)
    return marking.compare.within_half_unit(answer, wanted, place)


def has_figures_asked(answer: Node, marking: Marking) -> bool:
    """Whether it has no more significant figures than were asked for."""
    if marking.key.sf is None:
        return True
    written = decimal_of(answer)
    if written is not None:
        figures = _figures(written)
        return len(figures.rstrip("0") if last_place(written) == 0 else figures) <= marking.key.sf
    place = rounding_place(answer, marking) or 0
    value = marking.compare.value(answer)
    return is_rounded(answer, place, marking) and isinstance(value, fmpq) and (value / _unit(place)).q == 1


def _unit(place: int) -> fmpq:
    return fmpq(10) ** place


def _replacing(formula: Node, old: Node, new: Node) -> Node:
    if formula is old:
        return new
    if not formula.args:
        return formula
    return replace(formula, args=tuple(_replacing(argument, old, new) for argument in formula.args))


def rounding_explains(answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether the arithmetic could give the key, if its numbers had not been rounded or cut."""
    numbers = rounded_numbers(answer)
    value, key = marking.compare.value(answer), marking.compare.value(wanted)
    if value is None or key is None or not 0 < len(numbers) <= _MOST_ROUNDED_NUMBERS:
        return False
    lowest = highest = centre = midpoint(value)
    for number, written in numbers.items():
        shifts = [fmpq(0)]
        for units in (fmpq(-1, 2), fmpq(1)):
            unrounded = rational((number.value or 0) + units * _unit(last_place(written)))
            moved = marking.compare.value(_replacing(answer, number, unrounded))
            if moved is not None:
                shifts.append(midpoint(moved) - centre)
        lowest, highest = lowest + min(shifts), highest + max(shifts)
    return bool(lowest < midpoint(key) < highest)


def are_far_apart(one: float | None, other: float | None) -> bool:
    """Cutting a number to two figures changes it by less than a tenth."""
    return one is not None and other is not None and abs(one - other) > 0.11 * max(abs(one), abs(other))


def is_approximation(answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether it is the key rounded or cut to two or more significant digits."""
    compare = marking.compare
    if are_far_apart(compare.rough(answer), compare.rough(wanted)):
        return False
    written = decimal_of(answer)
    if written is None:
        return (
            bool(rounded_numbers(answer))
            and compare.value(wanted) != 0
            and compare.within_half_unit(answer, wanted, compare.leading_place(wanted) - 1)
            and rounding_explains(answer, wanted, marking)
        )
    figures, place = _figures(written), last_place(written)
    value = compare.value(wanted)
    if place == 0 and not (isinstance(value, fmpq) and value.q == 1):
        # The final zeros of 2750 may be mere padding; but 120 for a count of 121 is simply wrong.
        padding = min(len(figures) - len(figures.rstrip("0")), compare.leading_place(wanted) - 1)
        if padding > 0 and compare.within_half_unit(answer, wanted, padding):
            return True
    return len(figures) >= 2 and compare.rounds_or_cuts(answer, wanted, place)


def _is_too_short(place: int, answer: Node, written: Decimal, wanted: Node, marking: Marking) -> bool:
    # Among significant figures, the final zeros of 1200 only pad.
    is_padded = marking.key.dp is None and last_place(written) == 0
    own_place = last_place(written.normalize() if is_padded else written)
    return written != 0 and own_place > place and marking.compare.within_half_unit(answer, wanted, own_place)


def fault_in_rounding(place: int, answer: Node, wanted: Node, marking: Marking) -> str | None:
    """For an answer that is not right to this place, the code of its fault if it is only inaccurate."""
    compare, written = marking.compare, decimal_of(answer)
    if written is None:
        is_near = compare.within_half_unit(answer, wanted, compare.leading_place(wanted))
        if is_near and rounding_explains(answer, wanted, marking):
            return "rounded-too-early"
    elif _is_too_short(place, answer, written, wanted, marking):
        return "too-few-digits"
    elif is_approximation(answer, wanted, marking):
        return "badly-rounded"
    # Further off than two units, or than the key's second figure allows, rounding is not the likely cause.
    reach = min(2 * _unit(place), _unit(compare.leading_place(wanted) - 1))
    if not compare.within(answer, wanted, rational(reach)):
        return None
    return "nearly" if is_rounded(answer, place, marking) else "neither-exact-nor-rounded"
