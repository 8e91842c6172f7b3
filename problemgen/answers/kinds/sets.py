"""`set`: entries in any order. A wrong entry cancels a right one, so that listing many earns nothing."""

from dataclasses import replace

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.records import Key, Result, Shape, Verdict
from problemgen.answers.scoring.entries import (
    accuracy_asked,
    are_only_inaccurate,
    are_right_in_some_order,
    judge_entry,
    pair_up,
    tally,
)
from problemgen.answers.scoring.plus_or_minus import both_signs, centre_and_reach, judge_pair
from problemgen.answers.syntax.separators import read_entries
from problemgen.maths.numeric.tree import Node, bare, is_formula, negative
from problemgen.support.messages import message
from problemgen.support.translation import gettext


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    entries = read_entries(typed, marking, like, is_set=True)
    return Node("set", tuple(value for entry in entries for value in both_signs(entry)))


def _only_numbers(answer: Node) -> bool:
    return bool(answer.args) and not any(bare(entry).op == "point" for entry in answer.args)


def _best_for_members(table: list[list[Result]], marking: Marking) -> list[Result]:
    """The result for each member that some entry stands for. The table has a row for each entry."""
    if marking.key.tolerance:
        # An entry stands for one member only, however many it is near.
        pairs = pair_up([[bool(result.credit) for result in row] for row in table])
        return [table[row][member] for member, row in pairs.items()]
    best: dict[int, Result] = {}
    for row in table:
        # Members that round alike are written once, but any other approximation stands for one only.
        matched = [member for member, result in enumerate(row) if result.verdict is Verdict.CORRECT]
        near = [member for member, result in enumerate(row) if result.credit]
        for member in matched or [member for member in near if member not in best][:1] or near[:1]:
            best[member] = max(best.get(member, row[member]), row[member], key=lambda r: r.credit or 0)
    return list(best.values())


def _is_negated(answer: Node, wanted: Node, marking: Marking) -> bool:
    given = [bare(entry) for entry in answer.args]
    return all(map(is_formula, given)) and are_right_in_some_order(
        list(map(negative, given)), wanted.args, marking
    )


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    if not wanted.args:
        return incorrect("all-wrong") if answer.args else correct("empty-set")
    if all(bare(right).op == "point" for right in wanted.args) and _only_numbers(answer):
        return review("values-for-points")
    if len(answer.args) == len(wanted.args) == 2 and centre_and_reach(*answer.args):
        for members in (wanted.args, wanted.args[::-1]):
            if all(result.credit == 1 for result in judge_pair(answer.args, members, marking)):
                return correct("all-right")
    table = [[judge_entry(entry, right, marking) for right in wanted.args] for entry in answer.args]
    if pending := next((result for row in table for result in row if result.credit is None), None):
        return pending
    best = _best_for_members(table, marking)
    wrong = [row for row in table if not any(result.credit for result in row)]
    result = tally(best, len(wanted.args), marking, penalty=len(wrong))
    if result.credit == 0 and _is_negated(answer, wanted, marking):
        return replace(result, why=message("wrong-sign"), mistake="wrong sign")
    is_complete = len(best) + len(wrong) == len(wanted.args)
    if wrong and is_complete and all(any(are_only_inaccurate([one]) for one in row) for row in wrong):
        return replace(result, why=message("entries-inaccurate", len(wrong), accuracy_asked(marking)))
    return result


def hint(key: Key, shape: Shape) -> str:
    return gettext("set, in any order")
