"""Names the mistakes that students make in any question."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from problemgen.answers.context import Marking
from problemgen.answers.records import Result
from problemgen.answers.scoring.entries import judge_entry
from problemgen.answers.scoring.forms import functions_in
from problemgen.answers.syntax import tree
from problemgen.answers.syntax.tree import HUNDRED, ONE, TEN, Node, bare, call, is_formula, product, quotient


def _in_base_ten(formula: Node) -> Node:
    return tree.rewritten(
        formula, lambda n: call("log", *n.args, TEN) if n.op == "call" and n.text == "ln" else n
    )


def _slips(entries: list[Node], marking: Marking) -> Iterator[tuple[str, str, Callable[[Node], Node]]]:
    """Each slip that could apply: its name, what to say, and what it makes of a right value."""
    values = [marking.compare.value(entry) for entry in entries]
    yield "wrong sign", "The sign is wrong.", tree.negative
    if all(value != 0 for value in values):
        yield (
            "reciprocal",
            "This is upside down: check which quantity goes on top.",
            lambda x: quotient(ONE, x),
        )
    if all(value is None or 0 <= value <= 1 for value in values):
        say = "This is the complement: check which event was asked about."
        yield "complement", say, lambda x: tree.difference(ONE, x)
    if any("ln" in functions_in(entry) for entry in entries):
        yield (
            "base-10 logarithm",
            "This uses logarithms to base 10, where natural ones are meant.",
            _in_base_ten,
        )
    say = "This mixes up a percentage and a proportion: check the factor of 100."
    yield "percent for proportion", say, lambda x: product(HUNDRED, x)
    yield "percent for proportion", say, lambda x: quotient(x, HUNDRED)


def _matches(answer: Node, slipped: Node, wanted: Node, marking: Marking) -> bool:
    if not slipped.varies and marking.compare.value(slipped) is None:
        return False
    return bool(judge_entry(answer, slipped, marking, domain=wanted).credit)


def name_slip(result: Result, answer: Node, wanted: Node, marking: Marking) -> Result:
    """The result for a wrong value or list, with the slip named if one explains every entry."""
    given, right = (node.args if node.op == "list" else (node,) for node in (answer, wanted))
    entries = [bare(entry) for entry in right]
    if len(given) != len(right) or not entries or not all(map(is_formula, entries)):
        return result
    # A rounded slip is recognised by its own digits, whatever rounding was asked for.
    exactly = replace(marking, key=replace(marking.key, dp=None, sf=None))
    for name, say, slip in _slips(entries, marking):
        if all(_matches(a, slip(entry), entry, exactly) for a, entry in zip(given, entries, strict=True)):
            return replace(result, reason=say, mistake=name)
    return result
