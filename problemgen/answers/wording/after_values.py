"""Drops the units and other harmless words after a value."""

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import CLOSERS, Token, Tokens
from problemgen.answers.syntax.vocabulary import TRIGONOMETRIC
from problemgen.answers.wording.clauses import BETWEEN_CLAUSES, ENDS_VALUE
from problemgen.answers.wording.glossary import glossary, phrase_at, spellings
from problemgen.answers.wording.quantities import asked_for, fit, read_label

_FOLLOWS_VALUE = frozenset({*BETWEEN_CLAUSES, *CLOSERS, "±", "to"})
CURRENCIES = frozenset("£€")


def _end_of_degrees(tokens: Tokens, spelt: list[str], start: int, key: Key) -> int:
    """Passes over the `on 2 df` that follows a statistic, in a box known not to ask for the 2."""
    number = start + (spelt[start] in glossary().qualifiers)
    name, end = phrase_at(spelt, number + 1, glossary().names)
    is_set_off = number > start or spelt[start - 1] == "("
    if not (name and is_set_off and tokens[number].kind == "number"):
        return start
    named, asked = glossary().meanings[name], asked_for(key)
    return end if "degrees-of-freedom" in named and asked and asked.isdisjoint(named) else start


def _end_of_tail(tokens: Tokens, spelt: list[str], start: int, key: Key) -> int:
    """Where the harmless words that begin here end, if the value ends with them. Otherwise `start`."""
    words = glossary()
    lists = [words.fillers, words.links, words.counted, words.names]
    if not key.unit:
        lists.append(words.units)
    if "change" in asked_for(key):
        lists.append(words.rises)
    index, is_open, said = start, False, ""
    while index < len(tokens):
        if (end := _end_of_degrees(tokens, spelt, index, key)) > index:
            index, said = end, spelt[end - 1]
            continue
        phrase, end = phrase_at(spelt, index, *lists)
        if phrase and not any(token.kind in ("variable", "notation") for token in tokens[index:end]):
            is_symbol = len(phrase) == 1 and phrase.isalpha()
            # `5 a`, and `5m` beside variables, may be products with a letter that was not declared.
            if is_symbol and index == start and (phrase in words.fillers or key.variables):
                return start
            is_quantity = phrase in words.names and "interval" not in words.meanings[phrase]
            if is_quantity and fit(read_label(tokens[index:end]), key) == "other":
                return start
            said = phrase
        elif spelt[index] == ("(" if not is_open else ")"):
            is_open, end = not is_open, index + 1
        elif said and (
            spelt[index] in ("", ".") or (spelt[index] == "/" and said in words.units | words.counted)
        ):
            said, end = said if spelt[index] != "/" else "", index + 1
        else:
            break
        index = end
    is_last = index == len(tokens) or spelt[index] in _FOLLOWS_VALUE
    return index if said and is_last and not is_open else start


def without_tails(tokens: Tokens, key: Key) -> Tokens:
    """Drops `patients` or `cm` after each value. Those that differ, as in `4 women, 3 men`, say something."""
    if any(token.kind == "function" and token.text in TRIGONOMETRIC for token in tokens[:-1]):
        # The degrees of `sin(30°)` change its value.
        return tokens
    spelt = spellings(tokens)
    kept: list[Token] = []
    tails: set[str] = set()
    index = 0
    while index < len(tokens):
        end = _end_of_tail(tokens, spelt, index, key) if kept and kept[-1].kind in ENDS_VALUE else index
        if end > index:
            tails.add("".join(spelt[index:end]).removesuffix("s"))
        elif key.unit or tokens[index].kind not in CURRENCIES:
            kept.append(tokens[index])
        index = max(end, index + 1)
    return kept if kept and len(tails) <= 1 else tokens
