"""Two values written as one, with ±."""

from collections.abc import Sequence
from dataclasses import replace

from problemgen.answers.context import Marking
from problemgen.answers.records import Result, Verdict
from problemgen.answers.scoring.accuracy import rounding_place
from problemgen.answers.scoring.entries import judge_entry
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric.tree import (
    Node,
    Unreadable,
    bare,
    difference,
    is_formula,
    negative,
    quotient,
    rational,
    rewritten,
)


def both_signs(entry: Node) -> list[Node]:
    """The one or two values that an entry stands for."""
    signs = sum(node.op == "either-sign" for node in entry.walk())
    if signs > 1:
        raise Unreadable("several-signs")
    if not signs:
        return [entry]
    return [
        rewritten(entry, lambda node: negative(node.args[0]) if node.op == "either-sign" else node),
        rewritten(entry, lambda node: node.args[0] if node.op == "either-sign" else node),
    ]


def centre_and_reach(low: Node, high: Node) -> tuple[Node, ...]:
    """What stood on each side of the ±, if these two values were written with one."""
    if not (low.op == high.op == "sum" and len(low.args) == len(high.args) == 2):
        return ()
    return high.args if structure(low) == structure(difference(*high.args)) else ()


def judge_pair(given: Sequence[Node], wanted: Sequence[Node], marking: Marking) -> list[Result]:
    """The results for a lower and an upper value.

    Rounding a centre and a half-width as asked can move an end by a whole unit, and is right all the same.
    """
    results = [judge_entry(value, right, marking) for value, right in zip(given, wanted, strict=True)]
    low, high = map(bare, wanted)
    if all(result.credit == 1 for result in results) or not (is_formula(low) and is_formula(high)):
        return results
    if rounding_place(low, marking) is None or not (written := centre_and_reach(*given)):
        return results
    exact = (quotient(twice, rational(2)) for twice in (Node("sum", (low, high)), difference(high, low)))
    # The tolerance is for the ends, and would count twice if each part had it.
    strict = replace(marking, key=replace(marking.key, tolerance=""))
    parts = [judge_entry(part, right, strict) for part, right in zip(written, exact, strict=True)]
    return parts if all(part.verdict is Verdict.CORRECT for part in parts) else results
