"""Drops the words before a value, or makes a label of them."""

from itertools import pairwise

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import CLOSERS, Tokens, find, outermost
from problemgen.answers.wording.clauses import SIGNS, labelled, starts_value
from problemgen.answers.wording.glossary import glossary, phrase_at, spellings
from problemgen.answers.wording.quantities import asked_for, read_label, unknown_words


def _without_level(clause: Tokens) -> Tokens:
    """The 95% of `95% CI` is no value."""
    words, spelt = glossary(), spellings(clause)
    for index, (token, sign) in enumerate(pairwise(clause)):
        if token.kind == "number" and sign.kind == "%":
            start = phrase_at(spelt, index + 2, words.fillers)[1]
            if "interval" in words.meanings.get(phrase_at(spelt, start, words.names)[0], ()):
                return [*clause[:index], *clause[index + 2 :]]
    return clause


def _without_fillers(clause: Tokens) -> Tokens:
    """Takes `so the` off the front, but leaves the `a` of `a + 1` and the `answer` of `answer = 1`."""
    words, spelt = glossary(), spellings(clause)
    start = 0
    while clause[start].kind in ("word", "⇒", "≈"):
        phrase, end = phrase_at(spelt, start, words.fillers, words.links, words.names)
        if not phrase or phrase in words.names or end == len(clause):
            break
        may_be_factor = len(phrase) == 1 and phrase.isalpha() and clause[end].kind != "number"
        before_value = starts_value(clause, end) and not may_be_factor
        before_name = clause[end].spaced and phrase_at(spelt, end, words.names)[0]
        if not (before_value or before_name or clause[end].kind in ("word", "or", "≈")):
            break
        start = end
    return clause[start:]


def _at_link(clause: Tokens, key: Key) -> Tokens | None:
    """`odds ratio for smokers is about 5`, if its label's head is understood."""
    spelt = spellings(clause)
    for index, token in outermost(clause):
        if token.kind in ("=", ":"):
            break
        link, end = phrase_at(spelt, index, glossary().links)
        if (
            link
            and index
            and token.kind in ("word", "→")
            and end < len(clause)
            and clause[0].kind != "number"
        ):
            label = read_label(clause[:index])
            is_whole = label.is_formula and clause[index - 1].kind not in ("word", "function")
            if token.kind == "→" and (key.traits.entries != "one" or label.whole not in glossary().names):
                return None
            if is_whole or not (label.is_formula or unknown_words(label, key)):
                return labelled(clause[:index], _without_fillers(clause[end:]))
    return None


def _after_name(clause: Tokens, key: Key) -> Tokens | None:
    """`odds ratio 5`, `variance of 5` and `CI [1, 2]`. `logit 5` and `logit of 5` may be calls."""
    words, spelt = glossary(), spellings(clause)
    name, end = phrase_at(spelt, 0, words.names, words.ends)
    if not name or clause[end - 1].kind not in ("word", "or"):
        return None
    if any(token.kind in ("variable", "notation") for token in clause[:end]):
        return None
    second, after = phrase_at(spelt, end, words.names)
    if "interval" in words.meanings.get(second, ()):
        # `OR 95% CI`, as journals head it.
        name, end = second, after
    rise, start = phrase_at(spelt, end, words.rises) if "change" in asked_for(key) else ("", end)
    while (skipped := phrase_at(spelt, start, words.fillers, ("of", ".", "≈"))[1]) > start:
        start = skipped
    is_interval = "interval" in words.meanings.get(name, ()) and clause[-1].kind in CLOSERS
    if is_interval and not find(clause, SIGNS):
        start = max(find(clause, ("(", "[")), default=0)
        is_plain = start >= end and words.changers.isdisjoint(spelt[:start])
        is_qualified = spelt[end:start] in ([], ["."]) or spelt[end] in words.qualifiers
        has_other_value = any(token.kind == "number" for token in clause[:start])
        return (
            labelled(clause[:start], clause[start:])
            if is_plain and is_qualified and not has_other_value
            else None
        )
    if not starts_value(clause, start) or find(clause[start:], (":",)):
        return None
    if clause[start].kind == "(" and find(clause[start:], SIGNS):
        return None
    return labelled(() if rise else clause[:end], clause[start:])


def with_sign(clause: Tokens, key: Key) -> Tokens:
    if not clause:
        return clause
    clause = _without_fillers(_without_level(clause))
    if "change" in asked_for(key):
        end = phrase_at(spellings(clause), 0, glossary().rises)[1]
        if end and starts_value(clause, end):
            return clause[end:]
    return _at_link(clause, key) or _after_name(clause, key) or clause
