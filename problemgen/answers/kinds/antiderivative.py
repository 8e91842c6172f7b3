"""`antiderivative`: equal up to a constant, under any letter. Its variable is the key's first."""

import re
from dataclasses import replace
from functools import lru_cache

from flint import fmpq

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.notation import start_marking
from problemgen.answers.numeric.samples import sampled
from problemgen.answers.records import Key, Result, Shape, Variable, Verdict
from problemgen.answers.scoring.entries import HALF, judge_entry
from problemgen.answers.syntax.one_value import EQUALS, read_value
from problemgen.answers.syntax.tokens import split
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.points import Range, real_points
from problemgen.maths.numeric.tree import Node, Notation, Unreadable, call, difference, rational, rewritten
from problemgen.support.messages import message
from problemgen.support.translation import gettext

_CONSTANT = re.compile(r"[^\W\d_](?:_?\{?\d\}?)?|(?i:const(?:ant)?|cst|cte)")
_REMARK = re.compile(r",? (?:where|with|for) \w is an?(?: arbitrary| real)? constant\.?$")
_NUMBERED_C = re.compile(r"\bC\d\b")
# No rule of algebra makes these two values of a constant special.
_TRIED = fmpq(11, 7), fmpq(13, 29)
_NEARBY = fmpq(1025, 1024)
_LOCAL_POINTS = 24


def _letters(typed: str, marking: Marking) -> list[str]:
    """The names in the answer, after any label, that could stand for its constant."""
    tokens = split(marking.tokens(typed), EQUALS)[-1]
    letters = [
        token.text
        for token, after in zip(tokens, [*tokens[1:], None], strict=False)
        if (token.kind == "word" and _CONSTANT.fullmatch(token.text))
        or (token.kind == "function" and token.text == "C" and not (after and after.kind == "("))
    ]
    return list(dict.fromkeys(letters + _NUMBERED_C.findall(typed)))


def _constant(name: str, value: fmpq) -> Node:
    """It is shown as its letter, and calculated as the value."""
    return Node("notation", text=name, definition=Notation((), rational(value)))


def _with_constant(formula: Node, value: fmpq) -> Node:
    # Several constants get different values, so that those in `C1 - C2` do not cancel.
    names = sorted({node.text for node in formula.walk() if node.op == "notation"})
    values = {name: value**place for place, name in enumerate(names, 1)}
    return rewritten(formula, lambda n: _constant(n.text, values[n.text]) if n.op == "notation" else n)


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    key = marking.key
    if not key.variables:
        raise Unreadable("no-variable-of-integration")
    typed = _REMARK.sub("", typed)
    letters = _letters(typed, marking)
    widened = start_marking(replace(key, variables=(*key.variables, *map(Variable, letters))))
    formula = tree.bare(read_value(typed, widened))
    if not tree.is_formula(formula):
        raise Unreadable("infinity-in-formula")
    # A parameter that is only added on is a constant too, as C is where the author declared it.
    terms = formula.args if formula.op == "sum" else ()
    names = [node.text for node in formula.walk() if node.op == "variable"]
    letters += [term.text for term in terms if term.op == "variable" and names.count(term.text) == 1]
    constants = set(letters) - {key.variables[0].name}
    # Later answers are worked from this one without its constant, or with 1 for the C of ln(Cx).
    added = {term.text for term in terms}

    def fixed(node: Node) -> Node:
        is_constant = node.op == "variable" and node.text in constants
        return _constant(node.text, fmpq(node.text not in added)) if is_constant else node

    return rewritten(formula, fixed)


def model(key: Key) -> str:
    if any(node.op == "notation" for node in read(key.value, start_marking(key), None).walk()):
        return key.value
    taken = {variable.name for variable in key.variables}
    return f"{key.value} + {next((letter for letter in 'CKck' if letter not in taken), 'const')}"


def samples(formula: Node, marking: Marking) -> list[fmpq | None]:
    """Values that are the same whatever constant is added."""
    values = sampled(formula, marking.compare)
    start = next((value for value in values if value is not None), fmpq(0))
    return [None if value is None else value - start for value in values]


def _at(formula: Node, name: str, value: Node) -> Node:
    return rewritten(formula, lambda node: value if node.op == "variable" and node.text == name else node)


@lru_cache(maxsize=1024)
def _rise(wanted: Node, variables: tuple[Range, ...]) -> tuple[Node, Node]:
    """A value of the variable at which the key is real, and how much the key has risen since then."""
    name = variables[0].name
    start = rational(real_points(wanted, variables)[0][name])
    return start, difference(wanted, _at(wanted, name, start))


def _compared(answer: Node, wanted: Node, marking: Marking) -> Result:
    """Two formulas differ by a constant if they rise alike."""
    start, rise = _rise(wanted, marking.compare.variables)
    return judge_entry(difference(answer, _at(answer, marking.key.variables[0].name, start)), rise, marking)


def _slope_differs(answer: Node, wanted: Node, marking: Marking) -> bool:
    """Whether they rise differently over some short stretch on which both are real."""
    compare, name = marking.compare, marking.key.variables[0].name
    gap = difference(answer, wanted)
    change = difference(gap, _at(gap, name, tree.product(rational(_NEARBY), Node("variable", text=name))))
    return any(
        compare.sign(change, point) for point in real_points(wanted, compare.variables)[:_LOCAL_POINTS]
    )


def _with_bars(formula: Node) -> Node:
    def barred(node: Node) -> Node:
        return call("ln", call("abs", *node.args)) if node.op == "call" and node.text == "ln" else node

    return rewritten(formula, barred)


def _has_constant(one: Node, other: Node, wanted: Node, marking: Marking) -> bool:
    """Whether the answer changes with the value of its constant."""
    points = real_points(wanted, marking.compare.variables)[:_LOCAL_POINTS]
    change = difference(one, other)
    return any(marking.compare.sign(change, point) for point in points)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    has_letter = any(node.op == "notation" for node in answer.walk())
    tried = [_with_constant(answer, value) for value in _TRIED] if has_letter else [answer]
    results = [_compared(one, wanted, marking) for one in tried]
    if pending := next((result for result in results if result.credit is None), None):
        return pending
    has_constant = has_letter and _has_constant(tried[0], tried[1], wanted, marking)
    if all(result.credit == 1 for result in results):
        if has_constant:
            return correct("differs-by-constant")
        return Result(Verdict.PARTIAL, HALF, message("constant-missing"), mistake="constant left out")
    if any(_slope_differs(one, wanted, marking) for one in tried):
        return incorrect("other-derivative")
    if all(_compared(_with_bars(one), wanted, marking).credit == 1 for one in tried):
        if has_constant:
            return Result(Verdict.PARTIAL, HALF, message("bars-missing"), mistake="absolute value left out")
        return Result(Verdict.PARTIAL, HALF * HALF, message("bars-and-constant-missing"))
    return review("antiderivative-in-places")


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    return _compared(_with_constant(answer, _TRIED[0]), mistake, marking).credit == 1


def hint(key: Key, shape: Shape) -> str:
    return gettext("general form")
