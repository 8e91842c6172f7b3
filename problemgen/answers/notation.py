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


def _head(text: str) -> tuple[str, tuple[str, ...]]:
    match = _HEAD.fullmatch(normalise(text)[0])
    if not match:
        raise UserError(f"'{text}' cannot be defined: write a name such as p, f(z) or f'(z).")
    return match[1], tuple(name.strip() for name in (match[2] or "").split(",") if name.strip())


@lru_cache(maxsize=512)
def _with_definitions(
    variables: tuple[str, ...], names: tuple[str, ...], definitions: tuple[tuple[str, str], ...]
) -> Vocabulary:
    heads = [_head(head) for head, _ in definitions]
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
