"""Names the mistakes that students make in any question."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from problemgen.answers.context import Marking
from problemgen.answers.records import Result
from problemgen.answers.scoring.entries import judge_entry
from problemgen.answers.scoring.forms import functions_in
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import HUNDRED, ONE, TEN, Node, bare, call, is_formula, product, quotient
from problemgen.support.messages import message


def _in_base_ten(formula: Node) -> Node:
    return tree.rewritten(
        formula, lambda n: call("log", *n.args, TEN) if n.op == "call" and n.text == "ln" else n
    )


def _slips(entries: list[Node], marking: Marking) -> Iterator[tuple[str, Callable[[Node], Node]]]:
    """Each slip that could apply: its id, and what it makes of a right value."""
    values = [marking.compare.value(entry) for entry in entries]
    yield "wrong sign", tree.negative
    if all(value != 0 for value in values):
        yield "reciprocal", lambda x: quotient(ONE, x)
    if all(value is None or 0 <= value <= 1 for value in values):
        yield "complement", lambda x: tree.difference(ONE, x)
    if any("ln" in functions_in(entry) for entry in entries):
        yield "base-10 logarithm", _in_base_ten
    yield "percent for proportion", lambda x: product(HUNDRED, x)
    yield "percent for proportion", lambda x: quotient(x, HUNDRED)


def _matches(answer: Node, slipped: Node, wanted: Node, marking: Marking) -> bool:
    if not slipped.varies and marking.compare.value(slipped) is None:
        return False
    return bool(judge_entry(answer, slipped, marking, domain=wanted).credit)


def _entries(node: Node) -> list[Node]:
    if node.op in ("list", "matrix"):
        return [entry for argument in node.args for entry in _entries(argument)]
    return [node]


def name_slip(result: Result, answer: Node, wanted: Node, marking: Marking) -> Result:
    """The result for a wrong value, list or matrix, with the slip named if one explains every entry."""
    given, right = _entries(answer), _entries(wanted)
    entries = [bare(entry) for entry in right]
    if len(answer.args) != len(wanted.args) and wanted.op == "matrix":
        return result
    if len(given) != len(right) or not entries or not all(map(is_formula, entries)):
        return result
    # A rounded slip is recognised by its own digits, whatever rounding was asked for.
    key = marking.key
    exactly = replace(marking, key=replace(key, dp=None, sf=None)) if key.is_approximate else marking
    # A tolerance is on the key's scale, which only these two slips keep.
    rescaled = replace(exactly, key=replace(exactly.key, tolerance="")) if key.tolerance else exactly
    for id, slip in _slips(entries, marking):
        terms = exactly if id in ("wrong sign", "complement") else rescaled
        if all(_matches(a, slip(entry), entry, terms) for a, entry in zip(given, entries, strict=True)):
            return replace(result, why=message(id.replace(" ", "-")), mistake=id)
    return result
