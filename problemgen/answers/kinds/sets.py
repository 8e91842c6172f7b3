"""`set`: entries in any order. A wrong entry cancels a right one, so that listing many earns nothing."""

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.records import Result, Verdict
from problemgen.answers.scoring.entries import judge_entry, tally
from problemgen.answers.syntax.separators import read_entries
from problemgen.maths.numeric.tree import Node, Unreadable, bare, negative, rewritten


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


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    entries = read_entries(typed, marking, like, is_set=True)
    return Node("set", tuple(value for entry in entries for value in both_signs(entry)))


def _only_numbers(answer: Node) -> bool:
    return bool(answer.args) and not any(bare(entry).op == "point" for entry in answer.args)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    if not wanted.args:
        return incorrect("all-wrong") if answer.args else correct("empty-set")
    if all(bare(right).op == "point" for right in wanted.args) and _only_numbers(answer):
        return review("values-for-points")
    best: dict[Node, Result] = {}
    wrong = 0
    for entry in answer.args:
        results = {right: judge_entry(entry, right, marking) for right in wanted.args}
        if pending := next((result for result in results.values() if result.credit is None), None):
            return pending
        matched = [right for right, result in results.items() if result.verdict is Verdict.CORRECT]
        # An approximation stands for one member only, however many it is near.
        near = [right for right, result in results.items() if result.credit]
        matched = matched or [right for right in near if right not in best][:1] or near[:1]
        wrong += not matched
        for right in matched:
            best[right] = max(best.get(right, results[right]), results[right], key=lambda r: r.credit or 0)
    return tally(list(best.values()), len(wanted.args), marking, penalty=wrong)
