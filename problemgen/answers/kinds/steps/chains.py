"""Reads a chain: its steps, the relations between them, and where each new statement begins."""

import re

from problemgen.answers.context import Marking
from problemgen.answers.syntax.one_value import read_formula, with_decimal_commas
from problemgen.answers.syntax.tokens import Token, Tokens, cut, find, is_word, trimmed
from problemgen.maths.numeric.tree import Node, Unreadable

MAX_STEPS = 40
_RELATIONS = {"=": "=", "<": "<", ">": ">", "≤": "<=", "≥": ">="}
_CONJUNCTIONS = ("so", "hence", "thus", "therefore", "then", "since", "because", "as", "where")
_CITED = r"(?:by|from|using) (?:part )?\([a-h]\)"
_CITATION = re.compile(rf"\({_CITED}\)|\[{_CITED}\]|\b{_CITED}", re.IGNORECASE)
_BREAKS = frozenset({"\n", ";", ",", ".", "⇒"})


def _is_filler(token: Token) -> bool:
    return token.kind in ("&", "∎", "□", "■", "✓") or is_word(token, "qed")


def _as_sign(token: Token) -> Token:
    """`so` starts a new statement. Dropping it would multiply the formulas on either side."""
    return token._replace(kind="⇒") if is_word(token, *_CONJUNCTIONS) else token


def _with_derivatives(tokens: list[Token], marking: Marking) -> list[Token]:
    """Makes one token of `d/dz`, and of `df/dz`. With several variables they leave too much unsaid."""
    if len(marking.known.variables) != 1:
        return tokens
    variable = marking.known.variables[0]
    spellings = (["d", "/", f"d{variable}"], ["\\frac", "{", "d", "}", "{", f"d{variable}", "}"])
    for index in reversed(range(len(tokens))):
        token, primed = tokens[index], f"{tokens[index].text[1:]}'"
        is_ratio = (
            token.text[0] == "d" and [t.text for t in tokens[index + 1 : index + 3]] == spellings[0][1:]
        )
        if is_ratio and primed in marking.known.definitions:
            tokens[index : index + 3] = [token._replace(kind="notation", text=primed)]
        for spelling in spellings:
            end = index + len(spelling)
            if tokens[index].text == spelling[0] and [token.text for token in tokens[index:end]] == spelling:
                tokens[index:end] = [tokens[index]._replace(kind="d/d", text=variable)]
    return tokens


def read_step(tokens: Tokens, marking: Marking) -> Node:
    if len(tokens) > 2 and tokens[-1].kind == "..." and tokens[-2].kind == "+":
        return Node("series", (read_formula(tokens[:-2], marking),))
    return read_formula(tokens, marking)


def _is_new_name(tokens: Tokens) -> bool:
    """Such as `M` or `|b1|`, where the question's notation has no such name."""
    name = trimmed(tokens, ("|",))
    if len(name) == 2:
        return name[0].kind == "variable" and name[1].kind == "number" and not name[1].spaced
    return len(name) == 1 and name[0].kind == "word" and not is_word(name[0], "lhs", "rhs")


def _without_end_names(tokens: Tokens) -> Tokens:
    """The `= M` of `… <= 1/4 = M`, or of `… <= M = 1/4`, only names the bound."""
    signs = find(tokens, _RELATIONS)
    if len(signs) < 3:
        return tokens
    first, before, last = signs[0], signs[-2], signs[-1]
    if tokens[last].kind == "=" and _is_new_name(tokens[before + 1 : last]):
        return [*tokens[: before + 1], *tokens[last + 1 :]]
    is_named_first = tokens[first].kind == "=" and _is_new_name(tokens[:first])
    is_named_last = tokens[last].kind == "=" and _is_new_name(tokens[last + 1 :])
    return tokens[first + 1 if is_named_first else 0 : last if is_named_last else None]


def read_chain(typed: str, marking: Marking, start: Node | None, end: Node | None) -> Node:
    """A step that begins a new line without a relation is given the relation ""."""
    # A citation ends its formula. The padding keeps each character where it was typed.
    uncited = _CITATION.sub(lambda match: ";".ljust(len(match[0])), typed)
    signed = [_as_sign(token) for token in marking.tokens(uncited) if not _is_filler(token)]
    tokens = with_decimal_commas(_with_derivatives(signed, marking))
    # In the author's own chain, an unknown name is a slip to be reported.
    if typed != marking.key.value:
        tokens = _without_end_names(tokens)
    marks = find(tokens, _BREAKS | _RELATIONS.keys())
    steps: list[Node] = []
    pending: Token | None = None
    for piece, mark in zip(cut(tokens, marks), [*(tokens[index] for index in marks), None], strict=True):
        if piece:
            side = {"lhs": start, "rhs": end}.get(piece[0].text.lower()) if len(piece) == 1 else None
            if pending and not steps and start:
                steps.append(Node("step", (start,)))
            relation = _RELATIONS[pending.kind] if pending else ""
            steps.append(Node("step", (side or read_step(piece, marking),), relation))
            if len(steps) > MAX_STEPS:
                raise Unreadable("too-many-steps", MAX_STEPS, at=piece[0].position)
            pending = None
        if mark and mark.kind in _RELATIONS:
            # A relation may end one line and be repeated at the start of the next.
            if pending and pending.kind != mark.kind:
                raise Unreadable("step-missing", at=mark.position)
            pending = mark
    if pending or not steps:
        raise Unreadable("chain-unfinished", at=pending.position if pending else 0)
    return Node("chain", tuple(steps))
