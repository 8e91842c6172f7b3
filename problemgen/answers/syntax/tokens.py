"""Cuts text into tokens, and token lists into pieces."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from problemgen.answers.syntax.normalising import normalise
from problemgen.answers.syntax.vocabulary import Vocabulary
from problemgen.maths.numeric.tree import MAX_LENGTH, Unreadable
from problemgen.support.dates import date_or_time
from problemgen.support.messages import Message, message


class Token(NamedTuple):
    # A sign is its own kind. The others: number, variable, notation, constant, function, name, and, or,
    # and `word` for letters that mean nothing here.
    kind: str
    text: str
    position: int
    # Whether white space comes before it.
    spaced: bool = False


Tokens = Sequence[Token]
CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
CLOSERS = frozenset(CLOSER_OF.values())

_NUMBER = re.compile(r"(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+(?![0-9]*\.[0-9]))?")
_WORD = re.compile(r"[^\W\d_](?:_\{[^{}]{0,20}\}|[\w\u0300-\u036f])*")
_WORD_GOES_ON = re.compile(r"[^\W\d]|[\u0300-\u036f]")
_SIGN = re.compile(r"\\[A-Za-z]+|\.{2,}|.", re.DOTALL)


def _words(text: str, start: int, known: Vocabulary) -> list[tuple[str, str, int, int]]:
    """The known words that make up a run of letters such as `nln`, or else the run as one unknown word."""
    run = _WORD.match(text, start)
    end = run.end() if run else start + 1
    whole = text[start:end]
    if whole.lower() in ("and", "or") and whole not in known.words:
        return [(whole.lower(), whole, start, end)]
    found, index = [], start
    while spelling := known.spelling_at(text, index):
        kind, name = known.words[spelling]
        found.append((kind, name, index, index + len(spelling)))
        index += len(spelling)
        if not _WORD_GOES_ON.match(text, index) or (name == "log" and text[index] == "_"):
            return found
    return [("word", whole, start, end)]


def tokenise(typed: str, known: Vocabulary) -> list[Token]:
    text, places = normalise(typed, known.words)
    # A question may have a variable that is also a month in some language, as in `gen/2`.
    if date_or_time(text) and known.words.keys().isdisjoint(re.findall("[A-Za-z]{3,}", text)):
        raise Unreadable("became-date")
    tokens: list[Token] = []
    index, spaced = 0, False
    while index < len(text):
        character = text[index]
        if character == " ":
            index, spaced = index + 1, True
            continue
        if number := _NUMBER.match(text, index):
            tokens.append(Token("number", number[0], places[index], spaced))
            index = number.end()
        elif character.isalpha() and character != "ℝ":
            for kind, name, start, end in _words(text, index, known):
                tokens.append(Token(kind, name, places[start], spaced))
                index, spaced = end, False
        elif sign := _SIGN.match(text, index):
            kind = "name" if sign[0] in known.names else sign[0]
            tokens.append(Token(kind, sign[0], places[index], spaced))
            index = sign.end()
        spaced = False
    if not tokens:
        raise Unreadable("only-punctuation")
    if len(tokens) > MAX_LENGTH:
        raise Unreadable("too-many-parts", at=tokens[MAX_LENGTH].position)
    return tokens


def outermost(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    """The tokens outside all brackets, and the outermost brackets themselves, with their indices."""
    depth = 0
    for index, token in enumerate(tokens):
        if token.kind in CLOSERS:
            depth -= 1
        if depth <= 0:
            yield index, token
        if token.kind in CLOSER_OF:
            depth += 1


def find(tokens: Tokens, kinds: Container[str]) -> list[int]:
    for token in tokens:
        if token.kind in kinds:
            return [index for index, token in outermost(tokens) if token.kind in kinds]
    return []


def cut(tokens: Tokens, separators: Sequence[int]) -> list[Tokens]:
    """The pieces between the tokens at these indices."""
    edges = [-1, *separators, len(tokens)]
    return [tokens[start + 1 : end] for start, end in pairwise(edges)]


def split(tokens: Tokens, kinds: Container[str]) -> list[Tokens]:
    return cut(tokens, find(tokens, kinds))


def is_bracketed(tokens: Tokens) -> bool:
    """Whether one pair of brackets holds all the tokens."""
    if len(tokens) < 2 or CLOSER_OF.get(tokens[0].kind) != tokens[-1].kind:
        return False
    outside = outermost(tokens)
    next(outside)
    return next(outside, (0,))[0] == len(tokens) - 1


def trimmed(tokens: Tokens, kinds: Container[str]) -> Tokens:
    """The tokens without any of these kinds at either end."""
    kept = [index for index, token in enumerate(tokens) if token.kind not in kinds]
    return tokens[kept[0] : kept[-1] + 1] if kept else ()


def written(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)


def is_word(token: Token, *words: str) -> bool:
    return token.kind == "word" and token.text.lower() in words


def quoted(text: str) -> str | Message:
    """A short piece of the student's text, fit to print in a reason."""
    if text == "\n":
        return message("line-break")
    shown = "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in text[:20])
    return f"'{shown}…'" if len(text) > 20 else f"'{shown}'"
