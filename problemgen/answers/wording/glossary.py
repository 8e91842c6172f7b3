"""Finds the phrases of the word lists among tokens."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from problemgen.answers.syntax.normalising import BAR, GREEK, HAT
from problemgen.answers.syntax.tokens import Token, Tokens
from problemgen.answers.wording.word_lists import WORD_LISTS, phrases

LATIN = str.maketrans({letter: name for name, letter in GREEK.items()})
_HAT = re.compile(rf"{HAT}|(?<!^[tw])_?hat(?![a-z])")
# The tokeniser has already taken these for functions.
_AS_TYPED = {"expit": "sigma"}
_SPELT_AS_TYPED = re.compile(r"(?!ln|expit|.*(?:hat|beta))[a-z0-9.]+", re.IGNORECASE | re.ASCII)
_LONGEST_PHRASE = 7


@dataclass(frozen=True, slots=True)
class Glossary:
    """`english.toml` says what each list is for. Phrases are in lower case, with their words run together."""

    fillers: frozenset[str]
    links: frozenset[str]
    qualifiers: frozenset[str]
    changers: frozenset[str]
    denials: frozenset[str]
    rises: frozenset[str]
    ends: frozenset[str]
    counted: frozenset[str]
    units: frozenset[str]
    # The quantities' names, as opposed to their symbols.
    names: frozenset[str]
    # The quantities that each name or symbol may mean.
    meanings: dict[str, frozenset[str]]


@cache
def glossary() -> Glossary:
    names: frozenset[str] = frozenset()
    meanings: dict[str, frozenset[str]] = {}
    for quantity, listed in WORD_LISTS["quantities"].items():
        in_words, in_symbols = map(phrases, listed.split(";"))
        names |= in_words
        for phrase in in_words | in_symbols:
            meanings[phrase] = meanings.get(phrase, frozenset()) | {quantity}
    plain = {name: phrases(listed) for name, listed in WORD_LISTS.items() if isinstance(listed, str)}
    return Glossary(**plain, names=names, meanings=meanings)


def _spelt(token: Token) -> str:
    if token.kind == token.text != "or":
        return token.text
    if token.kind == "or" and token.text != "OR":
        # The conjunction must not pass for an odds ratio.
        return "∨"
    if _SPELT_AS_TYPED.fullmatch(token.text):
        return token.text.lower()
    text = _HAT.sub("", _AS_TYPED.get(token.text, token.text).translate(LATIN).lower())
    text = text.replace("beta", "b").replace(BAR, "bar").replace("{", "").replace("}", "")
    return "log" + text[2:] if text.startswith("ln") else text


def spellings(tokens: Tokens) -> list[str]:
    """Each token as the glossary spells it. A hyphen within a name is nothing, but a minus sign stays."""
    spelt = [_spelt(token) for token in tokens]
    for index in range(1, len(tokens) - 1):
        is_tight = spelt[index] == "-" and not (tokens[index].spaced or tokens[index + 1].spaced)
        if is_tight and spelt[index - 1].isalpha() and spelt[index + 1].isalpha():
            spelt[index] = ""
        elif spelt[index - 1 : index + 1] == ["^", "{"] and spelt[index + 2 : index + 3] == ["}"]:
            spelt[index] = spelt[index + 2] = ""
    return spelt


def phrase_at(spelt: list[str], start: int, *lists: Container[str]) -> tuple[str, int]:
    """The longest listed phrase that begins here, and where it ends. With none, "" and `start`."""
    if spelt[start : start + 1] == [""]:
        return "", start
    for end in range(min(len(spelt), start + _LONGEST_PHRASE), start, -1):
        phrase = "".join(spelt[start:end])
        for listed in lists:
            if phrase in listed:
                return phrase, end
    return "", start
