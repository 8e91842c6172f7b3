"""`interval`: one interval or a union of them. The ends are judged like any value."""

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.records import Key, Result, Shape, Verdict
from problemgen.answers.scoring.entries import (
    accuracy_asked,
    are_only_inaccurate,
    are_right_in_some_order,
    tally,
)
from problemgen.answers.scoring.plus_or_minus import judge_pair
from problemgen.answers.syntax.intervals import UNSOLVED, read_intervals
from problemgen.maths.numeric.tree import Node, bare, infinite
from problemgen.support.translation import gettext


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return read_intervals(typed, marking)


def _wrong_ends(ends: list[Result], pairs: list[tuple[Node, Node]], marking: Marking) -> Result:
    wrong = [result for result in ends if result.verdict is Verdict.INCORRECT]
    if all(result.code == "too-few-digits" for result in wrong):
        return incorrect("ends-too-short", accuracy_asked(marking))
    if are_only_inaccurate(ends):
        return incorrect("ends-inaccurate", accuracy_asked(marking))
    if len(pairs) > 1 and len(wrong) < len(ends):
        return incorrect("one-end-wrong" if len(wrong) == 1 else "some-ends-wrong")
    if len(wrong) == 1:
        return incorrect("lower-end-wrong" if wrong[0] is ends[0] else "upper-end-wrong")
    exchanged = (judge_pair(given.args[::-1], right.args, marking) for given, right in pairs)
    is_exchanged = all(result.credit for results in exchanged for result in results)
    return incorrect("ends-exchanged" if is_exchanged else "ends-wrong")


def _is_other_side(answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether it has the key's boundaries, but starts from -∞ where the key does not, or the reverse."""
    ends = [[end for piece in side.args for end in piece.args] for side in (answer, wanted)]
    if not all(ends) or bool(infinite(bare(ends[0][0]))) == bool(infinite(bare(ends[1][0]))):
        return False
    given, right = ([end for end in side if not infinite(bare(end))] for side in ends)
    return bool(given) and are_right_in_some_order(given, right, marking)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    if _is_other_side(answer, wanted, marking):
        return incorrect("wrong-side")
    if len(answer.args) != len(wanted.args):
        return incorrect("wrong-interval")
    pairs = list(zip(answer.args, wanted.args, strict=True))
    ends = [result for given, right in pairs for result in judge_pair(given.args, right.args, marking)]
    if any(result.verdict is Verdict.INCORRECT for result in ends):
        return _wrong_ends(ends, pairs, marking)
    if marking.key.ends_count:
        brackets = [pair for given, right in pairs for pair in zip(given.text, right.text, strict=True)]
        if any(given != right and "?" not in (given, right) for given, right in brackets):
            return incorrect("ends-included")
        # Outside a question, nobody has asked an estimate such as `2.82 ± 2.43` whether its ends belong.
        is_excused = marking.key.is_approximate and not marking.key.in_question
        if not is_excused and any(given == "?" != right for given, right in brackets):
            return review("ends-unstated")
    if answer.text == UNSOLVED:
        return review("right-but-unsolved")
    result = tally(ends, len(ends), marking)
    return correct("right-interval") if result.verdict is Verdict.CORRECT else result


def hint(key: Key, shape: Shape) -> str:
    return gettext("interval, with open or closed ends") if key.ends_count else gettext("interval")
