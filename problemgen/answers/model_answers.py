"""What a student would type for a key, or for one of its listed mistakes."""

from dataclasses import replace

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.notation import start_marking
from problemgen.answers.parsed_keys import parse_key, scheme_of
from problemgen.answers.records import Key, Mistake
from problemgen.answers.scoring.accuracy import rounding_place
from problemgen.answers.scoring.forms import exponentiated, unmet_demand
from problemgen.answers.scoring.tolerance import margin
from problemgen.answers.syntax.printer import plain
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import Node


def _model_place(entry: Node, marking: Marking) -> int | None:
    """The last place of the model answer's decimal, or None if it is not to be a decimal."""
    compare, forms = marking.compare, marking.key.forms
    if (place := rounding_place(entry, marking)) is not None:
        return place
    value, ends_at = compare.value(entry), None
    if isinstance(value, fmpq):
        ends_at = next((-places for places in range(30) if (value * 10**places).q == 1), None)
    if set(forms) <= {"decimal"} and (allowed := margin(entry, marking)):
        # One digit beyond the tolerance's first, and enough to show the value itself.
        place = min(0, compare.leading_place(tree.rational(allowed)) - 1, compare.leading_place(entry) - 1)
        return place if ends_at is None else max(place, ends_at)
    return ends_at if "decimal" in forms else None


def _as_demanded(entry: Node, marking: Marking) -> Node:
    compare, forms = marking.compare, marking.key.forms
    place, value = _model_place(entry, marking), compare.value(entry)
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
    if model := getattr(scheme_of(key), "model", None):
        return str(model(key))
    if not key.traits.valued or not (key.is_approximate or key.forms):
        return key.value
    marking = start_marking(key)
    return plain(tree.map_entries(parse_key(key).wanted, lambda entry: _as_demanded(entry, marking)))


def mistake_text(key: Key, mistake: Mistake) -> str:
    """What a student who made this listed mistake would type."""
    return model_text(replace(key, value=mistake.value, mistakes=()))
