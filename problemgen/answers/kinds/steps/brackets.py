"""Supplies the brackets that `ab/cd`, `ln 2/4` and `e^u(1 + e^u)` leave out.

A single answer like these is refused, but a step has neighbours that it must equal.
"""

from problemgen.answers.syntax.tokens import CLOSER_OF, CLOSERS, Token, Tokens, outermost
from problemgen.maths.numeric.tree import Unreadable

_LETTERS = ("variable", "notation", "constant")


def bracketed(tokens: Tokens) -> list[Token]:
    return [tokens[0]._replace(kind="(", text="("), *tokens, tokens[-1]._replace(kind=")", text=")")]


def _with_times(tokens: Tokens, index: int) -> Tokens:
    return [*tokens[:index], tokens[index]._replace(kind="*", text="*"), *tokens[index:]]


def _with_brackets(tokens: Tokens, first: int, last: int) -> Tokens:
    return [*tokens[:first], *bracketed(tokens[first:last]), *tokens[last:]]


def _operand_start(tokens: Tokens, end: int) -> int:
    """Where the letter, number or bracket begins that stops just before `end`."""
    depth = 0
    for index in reversed(range(end)):
        depth += (tokens[index].kind in CLOSERS) - (tokens[index].kind in CLOSER_OF)
        if not depth:
            return index
    return 0


def _factors_end(tokens: Tokens, start: int, kinds: tuple[str, ...]) -> int:
    """Where factors stop that are typed without a space."""
    for index, token in outermost(tokens[start:]):
        is_closer = token.kind in CLOSERS
        is_unmatched = is_closer and _operand_start(tokens, start + index + 1) < start
        if is_unmatched or (not is_closer and (token.spaced or token.kind not in kinds)):
            return start + index
    return len(tokens)


def as_usually_meant(tokens: Tokens, problem: Unreadable) -> Tokens:
    """The problem's position is that of the token at which the two readings part."""
    index = next((i for i, token in enumerate(tokens) if token.position == problem.position), 0)
    if problem.why.code == "value-or-product":
        return _with_times(tokens, index + 1)
    first = _operand_start(tokens, index)
    if not first:
        return tokens
    token, sign = tokens[index], tokens[first - 1].kind
    runs_on = tokens[first].kind != "number" and not token.spaced and token.kind not in ("/", "*")
    if sign == "function" and not runs_on:
        return _with_brackets(tokens, first - 1, index)
    if sign in ("function", "/") and runs_on:
        return _with_brackets(
            tokens, first, _factors_end(tokens, index, (*_LETTERS, *CLOSER_OF, "^", "number"))
        )
    if token.kind == "/" or (token.kind in _LETTERS and not token.spaced):
        return _with_brackets(tokens, first, _factors_end(tokens, index, _LETTERS))
    return _with_times(tokens, index)
