"""`list`: entries in order, each earning its share. A curve's points are compared as the path they trace."""

from problemgen.answers.entries import judge_entry, tally
from problemgen.answers.marking import Marking, review
from problemgen.answers.records import Result, Verdict
from problemgen.answers.separators import read_entries
from problemgen.answers.tree import Node, bare, difference, is_formula, product


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return Node("list", tuple(read_entries(typed, marking, like, is_set=False)))


def _in_order(given: tuple[Node, ...], wanted: tuple[Node, ...], marking: Marking) -> Result:
    results = [judge_entry(entry, right, marking) for entry, right in zip(given, wanted, strict=False)]
    # Each entry too many costs a right one, so that nothing is gained by listing more.
    return tally(results, len(wanted), marking, penalty=max(0, len(given) - len(wanted)))


def _is_curve(points: tuple[Node, ...]) -> bool:
    return all(
        point.op == "point" and len(point.args) == 2 and all(is_formula(bare(c)) for c in point.args)
        for point in map(bare, points)
    )


def _lies_between(before: Node, point: Node, after: Node, marking: Marking) -> bool:
    ax, ay = (difference(bare(p), bare(q)) for p, q in zip(point.args, before.args, strict=True))
    bx, by = (difference(bare(p), bare(q)) for p, q in zip(after.args, point.args, strict=True))
    if marking.compare.value(difference(product(ax, by), product(ay, bx))) != 0:
        return False
    onwards = marking.compare.value(Node("sum", (product(ax, bx), product(ay, by))))
    return onwards is not None and onwards >= 0


def _corners(points: tuple[Node, ...], marking: Marking) -> tuple[Node, ...]:
    corners: list[Node] = []
    for point in map(bare, points):
        if len(corners) >= 2 and _lies_between(corners[-2], corners[-1], point, marking):
            corners.pop()
        corners.append(point)
    return tuple(corners)


def _is_rearranged(given: tuple[Node, ...], wanted: tuple[Node, ...], marking: Marking) -> bool:
    if all(judge_entry(entry, right, marking).credit for entry, right in zip(given, wanted, strict=False)):
        return False
    left = list(wanted)
    for entry in given:
        match = next((right for right in left if judge_entry(entry, right, marking).credit), None)
        if match is None:
            return False
        left.remove(match)
    return not left


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    result = _in_order(answer.args, wanted.args, marking)
    if result.verdict in (Verdict.CORRECT, Verdict.INEXACT):
        return result
    if marking.key.path and _is_curve(answer.args) and _is_curve(wanted.args):
        given, right = _corners(answer.args, marking), _corners(wanted.args, marking)
        as_paths = _in_order(given, right, marking), _in_order(given[::-1], right, marking)
        return max(result, *as_paths, key=lambda result: result.credit or 0)
    labels = {entry.text for entry in answer.args if entry.op == "labelled"}
    if len(labels) == len(answer.args) > 1 and _is_rearranged(answer.args, wanted.args, marking):
        return review("The entries are labelled and may be in another order, so a person will match them up.")
    return result
