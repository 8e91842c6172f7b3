"""The mark scheme for one value, whether it is the whole answer or an entry of it: value, then form."""

from collections.abc import Sequence
from dataclasses import replace

from problemgen.answers.context import Marking, correct, incorrect, part_credit, review
from problemgen.answers.records import Result, Verdict
from problemgen.answers.scoring.accuracy import (
    fault_in_rounding,
    has_figures_asked,
    is_approximation,
    is_right_to,
    is_rounded,
    rounded_numbers,
    rounding_place,
)
from problemgen.answers.scoring.forms import unmet_demand
from problemgen.answers.scoring.tolerance import is_tolerated, margin
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.tree import Node, Unreadable, bare, infinite, is_formula
from problemgen.support.messages import Message, message

HALF = 0.5
_MOST_REARRANGED = 16
EQUAL = correct("equal")
UNEQUAL = incorrect("unequal")
EXCHANGED = incorrect("coordinates-exchanged")
INEXACT = Result(Verdict.INEXACT, HALF, message("inexact"))
# The codes of an answer whose only fault is its accuracy.
_INACCURATE = frozenset({"too-few-digits", "badly-rounded", "rounded-too-early", "nearly"})


def _credit(result: Result) -> float:
    return result.credit or 0.0


def _wrong_form(how: Message) -> Result:
    return Result(Verdict.PARTIAL, HALF, message("wrong-form", how))


def accuracy_asked(marking: Marking) -> Message:
    key = marking.key
    return message("to-places", key.dp) if key.dp is not None else message("to-figures", key.sf or 1)


def are_only_inaccurate(results: Sequence[Result]) -> bool:
    """Whether some are wrong, and those only in their last digits."""
    codes = {result.code for result in results if result.verdict is Verdict.INCORRECT}
    return bool(codes) and codes <= _INACCURATE


def _judge_rounded(answer: Node, wanted: Node, place: int, marking: Marking) -> Result:
    asked = accuracy_asked(marking)
    if is_rounded(answer, place, marking) and is_right_to(place, answer, wanted, marking):
        result = correct("rightly-rounded", asked)
    elif is_tolerated(answer, wanted, marking):
        result = correct("within-tolerance")
    elif marking.compare.equal(answer, wanted):
        result = EQUAL
    else:
        fault = None if answer.varies else fault_in_rounding(place, answer, wanted, marking)
        return incorrect(fault, asked) if fault else incorrect("wrong-value")
    return result if has_figures_asked(answer, marking) else _wrong_form(asked)


def _judge_unrounded(answer: Node, wanted: Node, marking: Marking, domain: Node | None) -> Result:
    if marking.compare.equal(answer, wanted, domain):
        return EQUAL
    if wanted.varies and rounded_numbers(answer) and marking.compare.is_near(answer, wanted):
        return review("rounded-formula")
    if wanted.varies or answer.varies:
        return incorrect("formula-differs")
    if is_tolerated(answer, wanted, marking):
        return correct("within-tolerance")
    is_near = is_approximation(answer, wanted, marking)
    if margin(wanted, marking):
        return incorrect("outside-tolerance" if is_near else "wrong-value")
    return INEXACT if is_near else UNEQUAL


def _judge_formula(answer: Node, wanted: Node, marking: Marking, domain: Node | None) -> Result:
    if not answer.varies and marking.compare.value(answer) is None:
        return incorrect("not-real")
    place = rounding_place(wanted, marking)
    if place is None:
        result = _judge_unrounded(answer, wanted, marking, domain)
    else:
        result = _judge_rounded(answer, wanted, place, marking)
    if result.verdict is Verdict.CORRECT and (how := unmet_demand(answer, wanted, marking)):
        return _wrong_form(how)
    return result


def _judge_restated(answer: Node, wanted: Node, marking: Marking, domain: Node | None) -> Result:
    results = [judge_entry(form, wanted, marking, domain) for form in answer.args]
    best = max(results, key=_credit)
    if answer.text == "≈" and not marking.key.is_approximate and best.credit and not results[0].credit:
        return review("restated-differs")
    return best


def _judge_undefined(answer: Node, marking: Marking) -> Result:
    if answer.is_constant("undefined"):
        return EQUAL
    if not is_formula(answer) or answer.varies or marking.compare.value(answer) is not None:
        return UNEQUAL
    if answer.op == "quotient" and all(marking.compare.value(side) == 0 for side in answer.args):
        return EQUAL
    return review("no-value")


def _judge_point(answer: Node, wanted: Node, marking: Marking) -> Result:
    if answer.op != "point" or len(answer.args) != len(wanted.args):
        return UNEQUAL
    worst = EQUAL
    for coordinate, right in zip(answer.args, wanted.args, strict=True):
        result = judge_entry(coordinate, right, marking)
        if result.verdict is Verdict.INCORRECT:
            exchanged = zip(answer.args[::-1], wanted.args, strict=True)
            is_exchanged = all(judge_entry(one, other, marking).credit for one, other in exchanged)
            return EXCHANGED if is_exchanged else result
        worst = min(worst, result, key=_credit)
    return worst


def judge_entry(answer: Node, wanted: Node, marking: Marking, domain: Node | None = None) -> Result:
    """`domain` is the part of the key that says where to compare, when `wanted` was derived from it."""
    wanted = bare(wanted)
    if answer.op == "labelled":
        answer = answer.args[0]
    if answer.op == "restated":
        return _judge_restated(answer, wanted, marking, domain)
    if wanted.op == "point":
        return _judge_point(answer, wanted, marking)
    if wanted.op == "term":
        same = answer.op == "term" and [n.text for n in answer.args] == [n.text for n in wanted.args]
        return EQUAL if same else UNEQUAL
    if wanted.is_constant("undefined"):
        return _judge_undefined(answer, marking)
    if not (is_formula(wanted) and is_formula(answer)):
        return EQUAL if infinite(answer) == infinite(wanted) != 0 else UNEQUAL
    return _judge_formula(answer, wanted, marking, domain)


def pair_up(fits: Sequence[Sequence[bool]]) -> dict[int, int]:
    """As many pairs as possible of a column and a row that fits it, with none of either used twice."""
    row_of: dict[int, int] = {}

    def seat(row: int, tried: set[int]) -> bool:
        for column, is_fit in enumerate(fits[row]):
            if is_fit and column not in tried:
                tried.add(column)
                if column not in row_of or seat(row_of[column], tried):
                    row_of[column] = row
                    return True
        return False

    for row in range(len(fits)):
        seat(row, set())
    return row_of


def are_right_in_some_order(given: Sequence[Node], wanted: Sequence[Node], marking: Marking) -> bool:
    """This only picks a reason, so it stays cheap."""
    if not len(given) == len(wanted) <= _MOST_REARRANGED:
        return False
    # It has its own allowance of work, so that the search for a listed mistake still has the answer's.
    marking = replace(marking, compare=Comparer(marking.compare.variables))
    fits = []
    try:
        for entry in given:
            fits.append([judge_entry(entry, right, marking).credit == 1 for right in wanted])
            if not any(fits[-1]):
                return False
    except Unreadable:
        return False
    return len(pair_up(fits)) == len(wanted)


def tally(results: Sequence[Result], out_of: int, marking: Marking, penalty: int = 0) -> Result:
    """One result from those of the entries. `penalty` is a number of right entries to forfeit."""
    if pending := next((result for result in results if result.credit is None), None):
        return pending
    flawed = [result for result in results if result.verdict is not Verdict.CORRECT]
    earned = sum(map(_credit, results))
    if len(results) == out_of and not penalty and all(result.credit for result in results):
        if not flawed:
            return correct("all-right")
        credit = earned / out_of if marking.key.in_question else HALF
        return Result(flawed[0].verdict, credit, flawed[0].why)
    right = sum(bool(result.credit) for result in results)
    wrong = len(results) - right + penalty
    right_ones = message("entries-right", right)
    if len(results) == out_of and not penalty and are_only_inaccurate(results):
        why = message("entries-inaccurate", wrong, accuracy_asked(marking))
    elif flawed and not penalty and all(result is EXCHANGED for result in flawed):
        why = EXCHANGED.why
    elif not right:
        why = message("all-wrong" if wrong else "none-given")
    elif wrong:
        why = message("some-wrong", wrong, right_ones)
    else:
        why = message("more-needed", right_ones)
    return part_credit((earned - penalty) / out_of, why, marking.key)
