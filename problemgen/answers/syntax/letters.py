"""Reads the letters of printed options or blocks."""

from string import ascii_uppercase

from problemgen.answers.context import Marking
from problemgen.answers.syntax.tokens import Token, is_word, quoted, tokenise
from problemgen.answers.syntax.vocabulary import NO_WORDS
from problemgen.answers.wording.named_options import choice_words
from problemgen.maths.numeric.tree import Node, Unreadable

_PUNCTUATION = frozenset({*",;.:&+=⇒()[]{}\n", "and"})
# With no count of the options, enough letters for any real question but too few to spell most words.
_USUAL_OPTIONS = 8


def _allowed(marking: Marking, like: Node | None) -> str:
    if marking.key.options or like is None:
        return ascii_uppercase[: marking.key.options or None]
    last = ascii_uppercase.index(max(like.text, default="A"))
    return ascii_uppercase[: max(_USUAL_OPTIONS, last + 1)]


def _letters(token: Token, allowed: str) -> str:
    if token.kind == "or" or token.kind == "/":
        raise Unreadable("alternatives", at=token.position)
    letters = token.text.upper()
    if token.kind != "word" or not token.text.isascii() or not set(letters) <= set(allowed):
        raise Unreadable("unknown-letter", quoted(token.text), allowed[-1], at=token.position)
    return letters


def letters_in(typed: str, marking: Marking, like: Node | None) -> str:
    """The letters in the order typed. Only a matching may repeat one."""
    use = marking.key.traits.letters
    # Among options, `A-C` could be a range.
    ignored = _PUNCTUATION if use == "ticked" else _PUNCTUATION | {*"-→>"}
    tokens = [token for token in tokenise(typed, NO_WORDS) if token.kind not in ignored]
    tokens = [token for token in tokens if not is_word(token, *choice_words("fillers"))]
    if len(tokens) == 1 and (tokens[0].kind == "∅" or is_word(tokens[0], "none")):
        return ""
    if not tokens:
        raise Unreadable("no-letter")
    allowed, found = _allowed(marking, like), ""
    for token in tokens:
        found += _letters(token, allowed)
        if use and len(set(found)) < len(found):
            raise Unreadable("letter-repeated", at=token.position)
    return found
