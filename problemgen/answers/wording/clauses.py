"""The parts of a sentence about a value."""

from problemgen.answers.syntax.parser import STARTS_ATOM
from problemgen.answers.syntax.tokens import CLOSERS, Token, Tokens

BETWEEN_CLAUSES = frozenset({",", ";", "\n", "and"})
SIGNS = frozenset({"=", "≈", ":"})
ENDS_VALUE = frozenset({"number", "variable", "constant", "%", "!", *CLOSERS})


def labelled(label: Tokens, value: Tokens) -> list[Token]:
    return [*label, Token("=", "=", label[-1].position), *value] if label else list(value)


def starts_value(tokens: Tokens, index: int) -> bool:
    """Whether a value is set off from the words before it. The dash of `mean - 3` may be punctuation."""
    if index >= len(tokens) or not tokens[index].spaced:
        return False
    if tokens[index].kind in ("-", "+"):
        return index + 1 < len(tokens) and not tokens[index + 1].spaced
    return tokens[index].kind in STARTS_ATOM or tokens[index].text in ("between", "from")
