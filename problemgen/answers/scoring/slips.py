"""Names the mistakes that students make in any question."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from problemgen.answers.context import Marking
from problemgen.answers.records import Result
from problemgen.answers.scoring.accuracy import are_far_apart
from problemgen.answers.scoring.entries import judge_entry
from problemgen.answers.scoring.forms import functions_in
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.comparison import SMOOTH_POINTS
from problemgen.maths.numeric.points import real_points
from problemgen.maths.numeric.tree import HUNDRED, ONE, TEN, Node, bare, call, is_formula, product, quotient
from problemgen.support.messages import message


def _in_base_ten(formula: Node) -> Node:
    return tree.rewritten(
        formula, lambda n: call("log", *n.args, TEN) if n.op == "call" and n.text == "ln" else n
    )


class _Slip(NamedTuple):
    id: str
    # What it makes of a right value, and of that value as a float where this can be told.
    made_of: Callable[[Node], Node]
    roughly: Callable[[float], float | None]


_SIGN = _Slip("wrong sign", tree.negative, lambda x: -x)
_RECIPROCAL = _Slip("reciprocal", lambda x: quotient(ONE, x), lambda x: 1 / x)
# Near 1, a float has lost the digits of the complement.
_COMPLEMENT = _Slip(
    "complement", lambda x: tree.difference(ONE, x), lambda x: 1 - x if abs(1 - x) > 0.001 else None
)
_BASE_TEN = _Slip("base-10 logarithm", _in_base_ten, lambda x: None)
_PERCENT = _Slip("percent for proportion", lambda x: product(HUNDRED, x), lambda x: 100 * x)
_PROPORTION = _Slip("percent for proportion", lambda x: quotient(x, HUNDRED), lambda x: x / 100)


def _slips(entries: list[Node], marking: Marking) -> Iterator[_Slip]:
    """Each slip that could apply."""
    values = [marking.compare.value(entry) for entry in entries]
    yield _SIGN
    if all(value != 0 for value in values):
        yield _RECIPROCAL
    if all(value is None or 0 <= value <= 1 for value in values):
        yield _COMPLEMENT
    if any("ln" in functions_in(entry) for entry in entries):
        yield _BASE_TEN
    yield _PERCENT
    yield _PROPORTION


def _matches(answer: Node, slipped: Node, wanted: Node, marking: Marking) -> bool:
    if not slipped.varies and marking.compare.value(slipped) is None:
        return False
    return bool(judge_entry(answer, slipped, marking, domain=wanted).credit)


def _entries(node: Node) -> list[Node]:
    if node.op in ("list", "matrix"):
        return [entry for argument in node.args for entry in _entries(argument)]
    return [node]


def _terms_for(slip: _Slip, marking: Marking) -> Marking:
    """A rounded slip is recognised by its own digits, whatever rounding was asked for."""
    key = marking.key
    if not key.is_approximate:
        return marking
    # A tolerance is on the key's scale, which only these two slips keep.
    tolerance = key.tolerance if slip in (_SIGN, _COMPLEMENT) else ""
    return replace(marking, key=replace(key, dp=None, sf=None, tolerance=tolerance))


def name_slip(result: Result, answer: Node, wanted: Node, marking: Marking) -> Result:
    """The result for a wrong value, list or matrix, with the slip named if one explains every entry."""
    given, right = _entries(answer), _entries(wanted)
    entries = [bare(entry) for entry in right]
    if len(answer.args) != len(wanted.args) and wanted.op == "matrix":
        return result
    if len(given) != len(right) or not entries or not all(map(is_formula, entries)):
        return result
    # The first entry's size rules out most slips at once.
    compare = marking.compare
    point = real_points(entries[0], compare.variables, SMOOTH_POINTS)[0] if entries[0].varies else None
    typed, size = compare.rough(given[0], point), compare.rough(entries[0], point)
    for slip in _slips(entries, marking):
        if size and not marking.key.tolerance and are_far_apart(typed, slip.roughly(size)):
            continue
        terms = _terms_for(slip, marking)
        if all(
            _matches(a, slip.made_of(entry), entry, terms) for a, entry in zip(given, entries, strict=True)
        ):
            return replace(result, why=message(slip.id.replace(" ", "-")), mistake=slip.id)
    return result
