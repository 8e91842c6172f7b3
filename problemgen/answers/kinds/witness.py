"""`witness`: any value that satisfies the key's condition."""

from collections import ChainMap
from dataclasses import replace
from types import ModuleType

from flint import fmpq

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.kinds import lists, matrix, sets, single
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.syntax.separators import SEPARATORS
from problemgen.answers.syntax.tokens import find, is_bracketed
from problemgen.errors import UserError
from problemgen.maths.numeric.balls import NotReal, OutOfRange, Pole
from problemgen.maths.numeric.comparison import SMOOTH_POINTS
from problemgen.maths.numeric.points import Range, real_points
from problemgen.maths.numeric.tree import Node, Unreadable, bare, is_formula
from problemgen.support.translation import gettext

_NEAR = fmpq(1, 10**9)
_KIND_OF = {"list": lists, "set": sets, "matrix": matrix}


def _kind_of_example(typed: str, marking: Marking) -> ModuleType:
    tokens = marking.tokens(typed)
    inside = tokens[1:-1] if is_bracketed(tokens) else tokens
    if len(marking.key.unknowns) > 1:
        return lists
    if tokens[0].kind == "∅" or (tokens[0].kind == "{" and is_bracketed(tokens)):
        return sets
    if [token.kind for token in tokens[:2]] == ["[", "["] or find(inside, (";", "\n")):
        return matrix
    return lists if find(inside, SEPARATORS) or (tokens[0].kind == "[" and is_bracketed(tokens)) else single


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    kind = _KIND_OF.get(like.op, single) if like else _kind_of_example(typed, marking)
    answer: Node = kind.read(typed, marking, like)
    unknowns = marking.key.unknowns
    if len(unknowns) > 1 and len(answer.args) != len(unknowns):
        raise Unreadable("value-count", len(unknowns), ", ".join(unknowns))
    return answer


def _is_shaped_like(node: Node, example: Node) -> bool:
    node, example = bare(node), bare(example)
    if example.op == "set":
        return all(_is_shaped_like(entry, first) for entry in node.args for first in example.args[:1])
    if example.op in ("list", "matrix", "point"):
        same_size = node.op == example.op and len(node.args) == len(example.args)
        return same_size and all(map(_is_shaped_like, node.args, example.args))
    return node.op != "point" and (node.op == "term") == (example.op == "term")


def _is_real(node: Node, marking: Marking) -> bool:
    node = bare(node)
    if node.op in ("list", "set", "matrix", "point"):
        return all(_is_real(entry, marking) for entry in node.args)
    return node.op == "term" or node.varies or (is_formula(node) and marking.compare.value(node) is not None)


def _hole(answer: Node, example: Node, marking: Marking) -> tuple[Range, ...]:
    """A small region in which a formula has no value although the example has, if there is one."""
    answer, example, variables = bare(answer), bare(example), marking.compare.variables
    if not (answer.varies and is_formula(answer) and is_formula(example)):
        return ()
    for point in real_points(example, variables)[:SMOOTH_POINTS]:
        try:
            marking.compare.at(point).value(answer)
        except (Pole, OutOfRange):
            continue
        except NotReal:
            return tuple(v._replace(low=point[v.name] - _NEAR, high=point[v.name] + _NEAR) for v in variables)
    return ()


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    # Only this kind needs sympy, which takes longer to import than a class takes to mark.
    from problemgen.answers.numeric.exact_value import value_of
    from problemgen.maths.language import evaluate
    from problemgen.maths.numeric.from_sympy import ranging_over
    from problemgen.maths.syntax import MathsError
    from problemgen.maths.values import symbol

    key = marking.key
    if not _is_shaped_like(answer, wanted):
        return incorrect("wrong-shape")
    if not _is_real(answer, marking):
        return incorrect("not-finite")
    value = value_of(answer, marking)
    if value is None:
        return review("witness-too-elaborate")
    chosen = dict(zip(key.unknowns, value if len(key.unknowns) > 1 else [value], strict=False))
    letters = {variable.name: symbol(variable.name) for variable in key.variables}
    # A question's scope works each value out on demand, so it must not be copied.
    scope = ChainMap(chosen, marking.scope, letters)  # type: ignore[arg-type]
    try:
        with ranging_over(marking.compare.variables):
            holds = evaluate(key.condition, scope)
        if holds is True and (hole := _hole(answer, wanted, marking)):
            # Formulas are compared where both are real, so 2 ln x would pass for ln(x²).
            with ranging_over(hole):
                if not evaluate(key.condition, scope):
                    return review("partly-real")
    except MathsError:
        return review("condition-unsettled")
    if not isinstance(holds, bool):
        raise UserError(f"The condition '{key.condition}' is not true or false: compare something in it.")
    return correct("satisfies") if holds else incorrect("does-not-satisfy")


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    bare_marking = replace(marking, key=replace(marking.key, in_question=False))
    return bool(_KIND_OF.get(wanted.op, single).judge(answer, mistake, bare_marking).credit == 1)


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    """A witness must have its example's shape, so the question has to state that."""
    return key


def hint(key: Key, shape: Shape) -> str:
    return gettext("any that works")
