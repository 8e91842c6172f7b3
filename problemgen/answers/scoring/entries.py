"""The mark scheme for one value, whether it is the whole answer or an entry of it: value, then form."""

from collections.abc import Sequence
from decimal import Decimal

from flint import fmpq

from problemgen.answers.context import Marking, correct, incorrect, part_credit, review
from problemgen.answers.records import Result, Verdict
from problemgen.answers.scoring.forms import unmet_demand
from problemgen.maths.numeric.tree import Node, bare, decimal_of, infinite, is_formula
from problemgen.support.messages import Message, message

HALF = 0.5
EQUAL = correct("equal")
UNEQUAL = incorrect("unequal")
INEXACT = Result(Verdict.INEXACT, HALF, message("inexact"))


def _credit(result: Result) -> float:
    return result.credit or 0.0


def _wrong_form(how: Message) -> Result:
    return Result(Verdict.PARTIAL, HALF, message("wrong-form", how))


def rounding_place(wanted: Node, marking: Marking) -> int | None:
    """The power of ten that the key is to be rounded to, if it is."""
    key = marking.key
    if wanted.varies or (key.dp is None and key.sf is None):
        return None
    return -key.dp if key.dp is not None else marking.compare.leading_place(wanted) + 1 - (key.sf or 1)


def _figures(written: Decimal) -> str:
    return "".join(map(str, written.as_tuple().digits)).lstrip("0")


def _is_approximation(answer: Node, written: Decimal, wanted: Node, marking: Marking) -> bool:
    """Whether a decimal is the key rounded or cut to two or more significant digits."""
    figures, place = _figures(written), int(written.as_tuple().exponent)
    value = marking.compare.value(wanted)
    if place == 0 and not (isinstance(value, fmpq) and value.q == 1):
        # The final zeros of 2750 may be mere padding; but 120 for a count of 121 is simply wrong.
        padding = min(len(figures) - len(figures.rstrip("0")), max(len(figures) - 2, 0))
        if padding and marking.compare.within_half_unit(answer, wanted, padding):
            return True
    return len(figures) >= 2 and marking.compare.rounds_or_cuts(answer, wanted, place)


def _judge_rounded(answer: Node, wanted: Node, place: int, marking: Marking) -> Result:
    key, written = marking.key, decimal_of(answer)
    asked = message("to-places", key.dp) if key.dp is not None else message("to-figures", key.sf or 1)
    if written is None:
        if not marking.compare.equal(answer, wanted):
            return incorrect("neither-exact-nor-rounded", asked)
        return EQUAL if key.sf is None else _wrong_form(asked)
    if not marking.compare.within_half_unit(answer, wanted, place):
        if _is_approximation(answer, written, wanted, marking):
            return incorrect("badly-rounded", asked)
        return incorrect("wrong-decimal", asked)
    figures = _figures(written)
    if written.as_tuple().exponent == 0:
        figures = figures.rstrip("0")
    if key.sf is not None and len(figures) > key.sf:
        return _wrong_form(asked)
    return correct("rightly-rounded", asked)


def _has_rounded_numbers(formula: Node) -> bool:
    decimals = (decimal_of(node) for node in formula.walk() if node.op == "number" and "." in node.text)
    return any(written is not None and 2 <= len(_figures(written)) <= 16 for written in decimals)


def _judge_formula(answer: Node, wanted: Node, marking: Marking, domain: Node | None) -> Result:
    if not answer.varies and marking.compare.value(answer) is None:
        return incorrect("not-real")
    place = rounding_place(wanted, marking)
    if place is not None:
        result = _judge_rounded(answer, wanted, place, marking)
    elif marking.compare.equal(answer, wanted, domain):
        result = EQUAL
    elif wanted.varies and _has_rounded_numbers(answer) and marking.compare.is_near(answer, wanted):
        return review("rounded-formula")
    elif wanted.varies or answer.varies:
        return incorrect("formula-differs")
    else:
        written = decimal_of(answer)
        is_near = written is not None and _is_approximation(answer, written, wanted, marking)
        return INEXACT if is_near else UNEQUAL
    if result.verdict is Verdict.CORRECT and (how := unmet_demand(answer, wanted, marking)):
        return _wrong_form(how)
    return result


def _judge_restated(answer: Node, wanted: Node, marking: Marking, domain: Node | None) -> Result:
    results = [judge_entry(form, wanted, marking, domain) for form in answer.args]
    best = max(results, key=_credit)
    exactly_asked = marking.key.dp is None and marking.key.sf is None
    if answer.text == "≈" and exactly_asked and best.credit and not results[0].credit:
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


def judge_entry(answer: Node, wanted: Node, marking: Marking, domain: Node | None = None) -> Result:
    """`domain` is the part of the key that says where to compare, when `wanted` was derived from it."""
    wanted = bare(wanted)
    if answer.op == "labelled":
        answer = answer.args[0]
    if answer.op == "restated":
        return _judge_restated(answer, wanted, marking, domain)
    if wanted.op == "point":
        if answer.op != "point" or len(answer.args) != len(wanted.args):
            return UNEQUAL
        worst = EQUAL
        for coordinate, right in zip(answer.args, wanted.args, strict=True):
            result = judge_entry(coordinate, right, marking)
            if result.verdict is Verdict.INCORRECT:
                return result
            worst = min(worst, result, key=_credit)
        return worst
    if wanted.op == "term":
        same = answer.op == "term" and [n.text for n in answer.args] == [n.text for n in wanted.args]
        return EQUAL if same else UNEQUAL
    if wanted.is_constant("undefined"):
        return _judge_undefined(answer, marking)
    if not (is_formula(wanted) and is_formula(answer)):
        return EQUAL if infinite(answer) == infinite(wanted) != 0 else UNEQUAL
    return _judge_formula(answer, wanted, marking, domain)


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
    right_ones = message("entries-right", right) if right else message("no-entries-right")
    if len(results) > right > 0 or penalty:
        why = message("some-wrong", wrong, right_ones)
    else:
        why = message("more-needed", right_ones) if right else message("all-wrong")
    return part_credit((earned - penalty) / out_of, why, marking.key)
