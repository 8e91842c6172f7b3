"""Turns `twenty-one`, `two thirds`, `minus 5`, `3.4 million` and `8 out of 28` into digits and signs."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from problemgen.answers.syntax.tokens import Token, Tokens
from problemgen.answers.wording.glossary import phrase_at
from problemgen.answers.wording.word_lists import WORD_LISTS, items, phrases


@dataclass(frozen=True, slots=True)
class _Words:
    below_hundred: dict[str, int]
    scales: dict[str, int]
    parts: dict[str, int]
    minus: frozenset[str]
    point: frozenset[str]
    articles: frozenset[str]
    over: frozenset[str]


@cache
def _words() -> _Words:
    lists = WORD_LISTS["numbers"]
    ones = items(lists["ones"])
    small = {word: value for value, word in enumerate(ones)}
    for tens, word in enumerate(items(lists["tens"]), 2):
        small |= {word + (ones[unit] if unit else ""): 10 * tens + unit for unit in range(10)}
    parts = {word: int(size) for size, listed in lists["parts"].items() for word in items(listed)}
    signs = (phrases(lists[name]) for name in ("minus", "point", "articles", "over"))
    return _Words(small, lists["scales"], parts, *signs)


def _whole(spelt: list[str], start: int) -> tuple[int, int]:
    """The whole number whose words begin here, and where they end."""
    words = _words()
    total, group, index = 0, 0, start
    while True:
        joined = index > start and spelt[index : index + 1] == ["and"]
        small, end = phrase_at(spelt, index + joined, words.below_hundred)
        if not small or (index > start and spelt[index - 1] not in words.scales):
            return total + group, index
        group, index = group + words.below_hundred[small], end
        while index < len(spelt) and (scale := words.scales.get(spelt[index])):
            total, group = (total, group * scale) if scale == 100 else (total + group * scale, 0)
            index += 1


def _number(tokens: Tokens, spelt: list[str], start: int) -> tuple[str, int]:
    """The digits of the number that begins here, and where it ends. With none, "" and `start`."""
    words, after = _words(), "".join(spelt[start + 1 : start + 2])
    if tokens[start].kind == "number":
        if after in words.scales and spelt[start].replace(".", "").isdigit():
            return f"{(Decimal(spelt[start]) * words.scales[after]).normalize():f}", start + 2
        return tokens[start].text, start + 1
    if spelt[start] in words.articles and (after in words.parts or after in words.scales):
        return (str(words.scales[after]), start + 2) if after in words.scales else ("1", start + 1)
    value, end = _whole(spelt, start)
    if end == start:
        return "", start
    decimals = ""
    if end < len(spelt) and spelt[end] in words.point:
        for word in spelt[end + 1 :]:
            if words.below_hundred.get(word, 10) >= 10:
                break
            decimals += str(words.below_hundred[word])
    return (f"{value}.{decimals}", end + 1 + len(decimals)) if decimals else (str(value), end)


def _fraction(tokens: Tokens, spelt: list[str], start: int) -> tuple[list[Token], int]:
    """The tokens of the number or fraction that begins here, and where it ends."""
    token, parts = tokens[start], _words().parts
    if len(tokens) == 1 and parts.get(spelt[0]) == 2:
        return _written(token, "1", "/", "2"), 1
    digits, end = _number(tokens, spelt, start)
    if not digits:
        return [], start
    part, after = phrase_at(spelt, end, parts)
    if part and token.kind == "word":
        return _written(token, digits, "/", str(parts[part])), after
    if digits.isdigit() and spelt[end : end + 1] == ["and"] and end + 2 < len(tokens):
        top, bottom = _number(tokens, spelt, end + 1)
        part, after = phrase_at(spelt, bottom, parts)
        if top and part:
            return _written(token, "(", digits, "+", top, "/", str(parts[part]), ")"), after
    return _written(token, digits), end


def _written(first: Token, *texts: str) -> list[Token]:
    kinds = [text if text in "()+-/" else "number" for text in texts]
    pieces = enumerate(zip(kinds, texts, strict=True))
    return [Token(kind, text, first.position, first.spaced and not index) for index, (kind, text) in pieces]


def _is_in_label(rest: Tokens) -> bool:
    """Whether only words, and then a sign, follow: the `one` of `one step = 3` is no value."""
    sign = next((index for index, token in enumerate(rest) if token.kind != "word"), 0)
    return sign > 0 and rest[sign].kind in ("=", ":")


def in_digits(tokens: Tokens, spelt: list[str]) -> list[Token]:
    """`spelt` has the tokens' spellings."""
    words = _words()
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        number, end = _fraction(tokens, spelt, index) if token.kind in ("word", "number") else ([], index)
        sign, after = (
            phrase_at(spelt, index, words.minus, words.over) if token.kind == "word" else ("", index)
        )
        operand, stop = _fraction(tokens, spelt, after) if sign and after < len(tokens) else ([], after)
        follows_number = bool(found) and found[-1].kind == "number"
        if operand and sign in words.minus:
            # Only a sign touches its number, which is how it is told from a subtraction.
            number = [*_written(token, "-"), operand[0]._replace(spaced=follows_number), *operand[1:]]
            end = stop
        elif len(operand) == 1 and follows_number:
            number, end = [*_written(token, "/"), *operand], stop
        if token.kind == "word" and _is_in_label(tokens[end:]):
            number, end = [], index
        found += number or [token]
        index = max(end, index + 1)
    return found
