"""Demands on how a right value is written, so that typing the question back is not an answer."""

from collections.abc import Callable

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.records import Form
from problemgen.answers.scoring.algebraic_forms import is_expanded, is_factored
from problemgen.answers.syntax.vocabulary import FUNCTIONS
from problemgen.maths.numeric.tree import ONE, Node, decimal_of, power, product, quotient, unsigned
from problemgen.support.messages import Message, message

_LOGISTIC = {"expit", "logit"}


def functions_in(formula: Node) -> set[str]:
    names = {node.text for node in formula.walk() if node.op in ("call", "notation")}
    if any(node.op == "power" and node.args[0].is_constant("e") for node in formula.walk()):
        names.add("exp")
    return names | {"ln"} if "log" in names else names


def exponentiated(formula: Node) -> Node | None:
    """For a sum of multiples of logarithms, the number whose logarithm it is."""
    if formula.op == "call" and formula.text == "ln":
        return formula.args[0]
    parts = [exponentiated(argument) for argument in formula.args]
    found = [part for part in parts if part is not None]
    if formula.op == "sum" and len(found) == len(parts):
        return product(*found)
    if formula.op == "negative" and found:
        return quotient(ONE, found[0])
    if formula.op == "product" and len(found) == 1:
        return power(found[0], product(*(a for a, part in zip(formula.args, parts, strict=True) if not part)))
    if formula.op == "quotient" and parts[0] and not parts[1]:
        return power(parts[0], quotient(ONE, formula.args[1]))
    return None


def _is_reduced(fraction: Node) -> bool:
    top, bottom = unsigned(fraction.args[0])[1], fraction.args[1]
    if not (top.is_integer and bottom.is_integer):
        return False
    return int(bottom.text) > 1 and fmpq(int(top.text), int(bottom.text)).q == int(bottom.text)


def _in_lowest_terms(answer: Node, wanted: Node, marking: Marking) -> bool:
    answer = unsigned(answer)[1]
    if isinstance(marking.compare.value(wanted), fmpq):
        return answer.is_integer or (answer.op == "quotient" and _is_reduced(answer))
    fractions = (n for n in answer.walk() if n.op == "quotient" and all(a.op == "number" for a in n.args))
    return all(map(_is_reduced, fractions))


def _is_single_log(answer: Node, wanted: Node, marking: Marking) -> bool:
    answer = unsigned(answer)[1]
    if answer.op == "number":
        return answer.value == 0
    return answer.op == "call" and answer.text == "ln" and "ln" not in functions_in(answer.args[0])


_DEMANDS: dict[Form, Callable[[Node, Node, Marking], bool]] = {
    "lowest-terms": _in_lowest_terms,
    "single-log": _is_single_log,
    "decimal": lambda answer, *_: decimal_of(answer) is not None,
    "integer": lambda answer, *_: unsigned(answer)[1].is_integer,
    "expanded": is_expanded,
    "factored": is_factored,
}


def _is_plain_number(wanted: Node, marking: Marking) -> bool:
    """Whether this is a rational number, or the logarithm of one."""
    candidates = filter(None, (wanted, exponentiated(wanted)))
    return any(isinstance(marking.compare.value(candidate), fmpq) for candidate in candidates)


def unmet_demand(answer: Node, wanted: Node, marking: Marking) -> Message | None:
    """How the answer should have been written, to end the sentence "it was asked for …"."""
    key = marking.key
    for form in key.forms:
        if not _DEMANDS[form](answer, wanted, marking):
            return message(f"as-{form}")
    if not answer.args or not (key.without or key.in_question):
        return None
    used = functions_in(answer)
    for name in key.without:
        if name in used or ("ln" if name == "log" else FUNCTIONS.get(name)) in used:
            return message("without-function", name)
    left = sorted(used & _LOGISTIC) if key.in_question else []
    if left and not functions_in(wanted) & _LOGISTIC and _is_plain_number(wanted, marking):
        return message("function-worked-out", left[0])
    return None
