"""Whether a label names the quantity that its box asks for, or another."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import CLOSER_OF, CLOSERS, Tokens, outermost, tokenise
from problemgen.answers.syntax.vocabulary import vocabulary
from problemgen.answers.wording.glossary import glossary, phrase_at, spellings
from problemgen.maths.numeric.tree import Unreadable

Fit = Literal["own", "harmless", "other"]
_OPERATORS = frozenset({"√", "\\frac", *"+-*/^|"})
_BRACKETS = frozenset({*CLOSER_OF, *CLOSERS})
_CONNECTIVES = {"and": "∩", ",": "∩", "&": "∩", "or": "∪"}
_PUNCTUATION = frozenset({"", "_", ".", ",", "'", "%", "⇒", "\n", *_BRACKETS})
_SUBSCRIPT = re.compile(r"_.*|(?<=[a-z])\d+$")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class Label:
    whole: str
    # Its phrases, without fillers; then those that say what is measured, as the SE of `SE of the log OR`.
    phrases: tuple[str, ...]
    head: tuple[str, ...]
    # What it may name: None if it names nothing known, and nothing if its names contradict each other.
    meanings: frozenset[str] | None
    is_formula: bool
    # What its brackets hold, as the A∩B of `P(A and B)`.
    argument: str = ""


def _meanings(phrase: str) -> frozenset[str] | None:
    known = glossary().meanings
    singular = phrase.removesuffix("s") if len(phrase) > 3 else phrase
    return known.get(phrase.replace("_", "")) or known.get(_SUBSCRIPT.sub("", phrase)) or known.get(singular)


def _phrases(spelt: list[str]) -> tuple[str, ...]:
    words, found, index = glossary(), [], 0
    while index < len(spelt):
        phrase, end = phrase_at(spelt, index, words.meanings, words.fillers)
        found.append(phrase or spelt[index])
        index = max(end, index + 1)
    return tuple(phrase for phrase in found if phrase not in words.fillers and phrase not in _PUNCTUATION)


def _argument(tokens: Tokens, spelt: list[str]) -> str:
    start = next((index for index, token in enumerate(tokens) if token.kind in ("(", "[")), len(tokens))
    inside = zip(tokens[start:], spelt[start:], strict=True)
    return "".join(_CONNECTIVES.get(token.kind, part) for token, part in inside if part not in _BRACKETS)


def read_label(tokens: Tokens) -> Label:
    words, spelt = glossary(), spellings(tokens)
    whole = "".join(part for part in spelt if part not in _BRACKETS).replace("_", "")
    phrases = _phrases(spelt)
    for name in (whole, "".join(phrases)):
        if name in words.meanings:
            return Label(whole, (name,), (name,), words.meanings[name], False)
    outside = [index for index, _ in outermost(tokens)]
    ends = (index for index in outside if spelt[index] in words.qualifiers and _phrases(spelt[:index]))
    end = next(ends, len(tokens))
    end = max(end, phrase_at(spelt, end - 1, words.names)[1])
    kept = [spelt[index] for index in outside if index < end]
    # `p(1-p)` is a product, whereas `P(Y = 1)` and `Var(X - Y)` are names.
    is_product = spelt[0] not in words.names and any(t.text == tokens[0].text[-1] for t in tokens[2:end])
    is_formula = is_product or not _OPERATORS.isdisjoint(_phrases(kept))
    is_call = tokens[0].kind == "function" and _meanings(spelt[0]) is None
    head = _phrases([part for part in spelt[:end] if part not in ("(", ")")] if is_call else kept)
    named = [meanings for phrase in head if (meanings := _meanings(phrase))]
    if is_call and len(head) == len(named) == 1:
        is_call = False
    meanings = frozenset.intersection(*named) if named and not (is_formula or is_call) else None
    return Label(whole, phrases, head, meanings, is_formula or is_call, _argument(tokens, spelt))


@lru_cache(maxsize=1024)
def _read_labels(written: tuple[str, ...]) -> tuple[Label, ...]:
    labels = []
    for spelling in written:
        with suppress(Unreadable):
            labels.append(read_label(tokenise(spelling, vocabulary())))
    return tuple(labels)


def meanings_of(written: tuple[str, ...]) -> frozenset[str]:
    """All that any of these labels may name."""
    return frozenset().union(*(label.meanings or () for label in _read_labels(written)))


def _box_names(key: Key) -> tuple[str, ...]:
    if key.heading:
        return (key.heading,)
    return key.labels[0] if len(key.labels) == 1 else ()


def box_labels(key: Key) -> tuple[Label, ...]:
    return _read_labels(_box_names(key))


def asked_for(key: Key) -> frozenset[str]:
    return meanings_of(_box_names(key))


def _is_numbered_otherwise(label: Label, own: Label) -> bool:
    """As `p0` is beside `p1`."""
    numbers = _DIGITS.findall(label.whole), _DIGITS.findall(own.whole)
    return (
        all(numbers)
        and numbers[0] != numbers[1]
        and _DIGITS.sub("", label.whole) == _DIGITS.sub("", own.whole)
    )


def _is_of_something_else(label: Label, own: Label) -> bool:
    """As `P(A | B)` and `1 - P(A ∩ B)` are beside `P(A ∩ B)`. One letter for another is only carelessness."""
    if not (label.argument and own.argument):
        return False
    if label.is_formula:
        return own.whole in label.whole
    return label.argument != own.argument and not (label.argument + own.argument).isalpha()


def _fit_of_formula(label: Label, key: Key) -> Fit:
    """`e^b` and `ad/bc` may be how the answer was found, but `1/OR` and `2 RR` are something else."""
    own = {box.whole for box in box_labels(key)}
    names = [phrase for phrase in label.phrases if phrase in glossary().names]
    is_of_answer = not own.isdisjoint(label.phrases) or any(
        asked_for(key) & glossary().meanings[name] for name in names
    )
    letters = [
        phrase for phrase in label.phrases if phrase[0].isalpha() and phrase not in ("log", "exp", "sqrt")
    ]
    return "other" if is_of_answer or len(names) == len(letters) == 1 else "harmless"


def unknown_words(label: Label, key: Key) -> list[str]:
    """The words of its head that are no quantity, short symbol or thing counted, and not the box's own."""
    words = glossary()
    own = {phrase for box in box_labels(key) for phrase in box.phrases}
    return [
        phrase
        for phrase in label.head
        if len(_SUBSCRIPT.sub("", phrase)) > 1
        and not (phrase[0].isdigit() or _meanings(phrase) or phrase in own)
        and phrase not in words.qualifiers
        and not (phrase in words.counted or phrase in words.units or phrase in words.ends)
    ]


def fit(label: Label, key: Key) -> Fit:
    boxes, asked = box_labels(key), asked_for(key)
    if any(label.whole == box.whole for box in boxes):
        return "own"
    if glossary().changers.intersection(label.phrases).difference(*(box.phrases for box in boxes)):
        return "other"
    if not boxes:
        return "harmless"
    if any(_is_numbered_otherwise(label, box) or _is_of_something_else(label, box) for box in boxes):
        return "other"
    if label.is_formula:
        return _fit_of_formula(label, key)
    if asked and unknown_words(label, key):
        return "other"
    if label.meanings is None:
        return "harmless"
    if asked:
        return "own" if label.meanings & asked else "other"
    # Nothing says what this box holds, so a letter may be the question's own, but a name may be wrong.
    strange = set(label.head).difference(*(box.phrases for box in boxes))
    return "harmless" if glossary().names.isdisjoint(strange) or "count" in label.meanings else "other"


def refuse_other_quantity(labels: Sequence[Tokens], key: Key) -> None:
    """Where OR is asked for, `RR = 3` and `ln(OR) = 3` do not say that OR is 3. `e^b = OR = 3` does."""
    fits = [fit(read_label(label), key) for label in labels]
    if "other" in fits and "own" not in fits:
        raise Unreadable("label-of-another", at=labels[fits.index("other")][0].position)


def _measured(label: Label) -> frozenset[str]:
    """What its first quantity may be. That of `CI for the odds ratio` is the odds ratio."""
    named = (meanings for phrase in label.phrases if (meanings := _meanings(phrase)))
    return next((meanings for meanings in named if "interval" not in meanings), frozenset())


def is_other_heading(tokens: Tokens, key: Key, symbols_count: bool) -> bool:
    """Whether a label among several values names another quantity."""
    label, boxes = read_label(tokens), box_labels(key)
    asked = frozenset().union(*(_measured(box) for box in boxes if not box.is_formula))
    is_named = any(phrase in glossary().names for phrase in label.phrases)
    is_shared = any(set(label.phrases) <= set(box.phrases) for box in boxes)
    if label.is_formula or is_shared or not (is_named or symbols_count):
        return False
    return bool(asked and _measured(label)) and asked.isdisjoint(_measured(label))
