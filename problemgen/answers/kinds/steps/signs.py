"""The signs that only a step of a chain may use, such as `d/dz`."""

from problemgen.answers.context import Marking
from problemgen.answers.kinds.steps.brackets import bracketed
from problemgen.answers.syntax.parser import STARTS_ATOM
from problemgen.answers.syntax.tokens import CLOSER_OF, CLOSERS, Token, is_word

ENDS_OPERAND = frozenset({"number", "variable", "notation", *CLOSERS})


def _with_derivatives(tokens: list[Token], marking: Marking) -> list[Token]:
    """Makes one token of `d/dz`, and of `df/dz`."""
    known = marking.known
    for index in reversed(range(len(tokens))):
        token, texts = tokens[index], [token.text for token in tokens[index : index + 7]]
        if texts[:5] == ["\\frac", "{", "d", "}", "{"] and texts[6:] == ["}"]:
            top, bottom, length = "d", texts[5], 7
        elif token.text[0] == "d" and texts[1:2] == ["/"] and len(texts) > 2:
            top, bottom, length = token.text, texts[2], 3
        else:
            continue
        kind, variable = known.words.get(bottom[1:], ("", ""))
        if bottom[0] != "d" or kind != "variable":
            continue
        if top == "d":
            tokens[index : index + length] = [token._replace(kind="d/d", text=variable)]
        elif len(known.variables) == 1 and f"{top[1:]}'" in known.definitions:
            tokens[index : index + length] = [token._replace(kind="notation", text=f"{top[1:]}'")]
    return tokens


def _with_primes(tokens: list[Token], marking: Marking) -> list[Token]:
    """With one variable, `(…)'` is `d/dz (…)`."""
    if len(marking.known.variables) != 1:
        return tokens
    written: list[Token] = []
    openings: list[int] = []
    closed = None
    for token in tokens:
        if token.kind == "'" and closed is not None:
            prime = written[closed]._replace(kind="d/d", text=marking.known.variables[0])
            written[closed:] = bracketed([prime, *written[closed:]])
            continue
        closed = openings.pop() if token.kind in CLOSERS and openings else None
        if token.kind in CLOSER_OF:
            openings.append(len(written))
        written.append(token)
    return written


def _with_usual_signs(tokens: list[Token]) -> list[Token]:
    """Reads `⋯` as dots, and an x that stands between two factors and means nothing else as times."""
    for index, token in enumerate(tokens):
        if token.kind == "⋯":
            tokens[index] = token._replace(kind="...")
        elif is_word(token, "x") and token.spaced and 0 < index < len(tokens) - 1:
            before, after = tokens[index - 1], tokens[index + 1]
            if before.kind in ENDS_OPERAND and after.spaced and after.kind in STARTS_ATOM:
                tokens[index] = token._replace(kind="*")
    return tokens


def step_tokens(typed: str, marking: Marking) -> list[Token]:
    return _with_primes(_with_derivatives(_with_usual_signs(marking.tokens(typed)), marking), marking)
