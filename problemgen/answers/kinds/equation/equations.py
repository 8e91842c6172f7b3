"""Reads and judges an equation. Algebra earns the mark, a counterexample loses it, or a person decides."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from flint import fmpq

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.kinds.equation.counterexamples import has_other_solution, misses_a_solution
from problemgen.answers.kinds.equation.rearranging import is_rearrangement
from problemgen.answers.numeric.samples import sampled
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.scoring.structure import structure
from problemgen.answers.syntax.normalising import HAT
from problemgen.answers.syntax.one_value import EQUALS, is_label, read_formula
from problemgen.answers.syntax.tokens import Token, Tokens, find, is_word, outermost, split, trimmed
from problemgen.errors import UserError
from problemgen.maths.numeric.points import real_points
from problemgen.maths.numeric.tree import Node, Unreadable, difference, is_formula
from problemgen.support.translation import gettext

MAX_SIDES = 6
_HAT = re.compile(f"{HAT}|_?hat")


def _without_hat(token: Token, marking: Marking) -> Token:
    """A fitted line is as often written with ŷ as with y."""
    kind, name = marking.known.words.get(_HAT.sub("", token.text), ("", ""))
    return token._replace(kind=kind, text=name) if token.kind == "word" and kind == "variable" else token


def _without_arguments(side: Tokens) -> Tokens:
    """In a side such as `logit(p(x))`, whose only letter is always written so, `p(x)` is no product."""
    kept: list[Token] = []
    rest = list(side)
    while rest:
        kept.append(rest.pop(0))
        if kept[-1].kind == "variable":
            end = next((index for index, token in enumerate(rest) if token.kind == ")"), 0)
            kinds = [token.kind for token in rest[:end]]
            if kinds[:2] != ["(", "variable"] or set(kinds[2::2]) - {","} or set(kinds[1::2]) != {"variable"}:
                return side
            del rest[: end + 1]
    return kept if len({token.text for token in kept if token.kind == "variable"}) == 1 else side


def _sides(typed: str, marking: Marking) -> list[Node]:
    tokens = marking.tokens(typed)
    end = next((index for index, token in outermost(tokens) if token.kind == ":" or is_word(token, "is")), 0)
    if end and not find(tokens[:end], EQUALS) and is_label(tokens[:end]):
        tokens = tokens[end + 1 :]
    pieces = [trimmed(piece, ("\n",)) for piece in split(tokens, EQUALS)]
    if not 2 <= len(pieces) <= MAX_SIDES or not all(pieces):
        raise Unreadable("not-equation")
    if marking.key.traits.written_as == "equation":
        pieces = [_without_arguments([_without_hat(token, marking) for token in piece]) for piece in pieces]
    sides = [read_formula(piece, marking) for piece in pieces]
    if not all(map(is_formula, sides)):
        raise Unreadable("infinity-in-formula")
    return sides


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    sides = _sides(typed, marking)
    # In `logit(p) = ln(p/(1-p)) = 3x - 2` only one of the signs says anything.
    links = list(pairwise(sides))
    if len(links) > 1:
        links = [link for link in links if not marking.compare.may_be_equal(*link)] or links[:1]
    if len(links) > 1:
        raise Unreadable("several-equations")
    left, right = links[0]
    if like is None:
        if not (left.varies or right.varies):
            raise Unreadable("equation-without-variables")
        real_points(difference(left, right), marking.compare.variables)
    return Node("chain", (Node("step", (left,)), Node("step", (right,), "=")))


def gap_of(equation: Node) -> Node:
    """The left side less the right."""
    return difference(*(step.args[0] for step in equation.args))


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    given, right = gap_of(answer), gap_of(wanted)
    spelt = [{structure(step.args[0]) for step in equation.args} for equation in (answer, wanted)]
    if spelt[0] == spelt[1] or is_rearrangement(given, right, marking.compare.variables):
        return correct("same-solutions")
    if misses_a_solution(given, right, marking.compare.variables):
        return incorrect("misses-solutions")
    if has_other_solution(given, right, marking.compare.variables):
        return incorrect("other-solutions")
    return review("solutions-unsettled")


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    return is_rearrangement(gap_of(answer), gap_of(mistake), marking.compare.variables)


def samples(equation: Node, marking: Marking) -> list[fmpq | None]:
    """Values that are the same for all its multiples."""
    values = sampled(gap_of(equation), marking.compare)
    scale = next(filter(None, values), fmpq(1))
    return [None if value is None else value / scale for value in values]


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    return replace(key, value=f"{key.variables[0].name} = 0")


def refuse_equation(marking: Marking) -> None:
    """For a key that should be one value. A label, as in `f(x) = 2x`, is no formula, so it passes."""
    key = marking.key
    with suppress(Unreadable):
        first, *_, last = _sides(key.value, marking)
        if first.varies and not marking.compare.may_be_equal(first, last):
            raise UserError(
                f"The key '{key.value[:200]}' is an equation, but kind '{key.kind}' is for one value. "
                "Use kind 'equation', or give only the side that is asked for."
            )


def hint(key: Key, shape: Shape) -> str:
    return gettext("an equation")
