"""The words that a key brings with it: its variables, its names and its question's notation."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from problemgen.answers.context import Marking
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.answers.records import Key
from problemgen.answers.syntax.normalising import normalise
from problemgen.answers.syntax.parser import parse
from problemgen.answers.syntax.tokens import tokenise
from problemgen.answers.syntax.vocabulary import Vocabulary, vocabulary
from problemgen.errors import UserError
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.tree import Notation, Unreadable

_HEAD = re.compile(r"(\w+'*) ?(?:\(([\w, ]+)\))?")
# These take random variables and events, so `E(X): mu` says nothing about `E(Y)`.
_OPERATORS = frozenset({"E", "P", "Pr", "Var", "var", "Cov", "cov", "Corr", "corr", "SD", "sd"})


def _head(text: str, body: str, variables: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A name and its parameters. Anything else, such as `P(A | B)`, is a phrase that is taken whole."""
    head = normalise(text)[0]
    if not head[:1].isalpha():
        raise UserError(f"'{text}' cannot be defined: start with a letter, as in p, f'(z) or P(A | B).")
    match = _HEAD.fullmatch(head)
    if not match:
        return head, ()
    parameters = tuple(name.strip() for name in (match[2] or "").split(",") if name.strip())
    is_function = any(name in variables or re.search(rf"{name}(?!\w)", body) for name in parameters)
    return (head, ()) if match[1] in _OPERATORS and not is_function else (match[1], parameters)


@lru_cache(maxsize=512)
def _with_definitions(
    variables: tuple[str, ...], names: tuple[str, ...], definitions: tuple[tuple[str, str], ...]
) -> Vocabulary:
    heads = [_head(head, body, variables) for head, body in definitions]
    notation = tuple(name for name, _ in heads)
    defined: dict[str, Notation] = {}
    for (name, parameters), (head, body) in zip(heads, definitions, strict=True):
        # A definition may use those before it, and `sigma(z)` may be defined by the built-in sigma.
        inner = replace(vocabulary((*variables, *parameters), names, tuple(defined)), definitions=defined)
        try:
            defined[name] = Notation(parameters, parse(tokenise(body, inner), inner))
        except Unreadable as problem:
            raise UserError(f"The definition of {head}, '{body}', cannot be read. {problem}") from problem
    return replace(vocabulary(variables, names, notation), definitions=defined)


def start_marking(key: Key, scope: Mapping[str, Any] | None = None) -> Marking:
    """A fresh allowance of work, and the key's vocabulary."""
    known = _with_definitions(tuple(variable.name for variable in key.variables), key.names, key.definitions)
    return Marking(key, known, Comparer(ranges_of(key.variables)), scope or {})
