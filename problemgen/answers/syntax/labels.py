"""What the labels in an answer say: which entry is which, or that the value is of something else."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.syntax.normalising import GREEK
from problemgen.answers.syntax.tokens import Tokens, tokenise
from problemgen.maths.numeric.tree import Node, Unreadable

_SHORTEST_ABBREVIATION = 3
_LATIN = str.maketrans({letter: name for name, letter in GREEK.items()})
_DECORATION = re.compile(r"hat|[^\w'/^+.-]|_")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ARITHMETIC = frozenset({"function", "√", "\\frac", *"+-*/^|"})


def written(label: Tokens) -> str:
    return "".join(token.text for token in label)


def _spelt(label: str) -> str:
    """A label in a spelling that is the same for `β̂₀`, `beta_0` and `b0`."""
    return _DECORATION.sub("", label.translate(_LATIN)).replace("beta", "b").replace("alpha", "a")


def _known_labels(marking: Marking) -> list[list[str]]:
    key = marking.key
    known: list[list[str]] = []
    for spellings in key.labels or [(name,) for name in key.unknowns if len(key.unknowns) > 1]:
        known.append([])
        for spelling in spellings:
            with suppress(Unreadable):
                known[-1].append(_spelt(written(tokenise(spelling, marking.known))))
    return known


def _place(label: str, known: list[list[str]]) -> int | None:
    """The one entry that a label names, exactly, in another case or cut short."""
    name = _spelt(label)
    lower = name.lower()
    may_be_short = len(name) >= _SHORTEST_ABBREVIATION and name.isalpha()
    for matches in (
        lambda spelling: spelling == name,
        lambda spelling: spelling.lower() == lower,
        lambda spelling: may_be_short and spelling.lower().startswith(lower),
    ):
        if places := [index for index, spellings in enumerate(known) if any(map(matches, spellings))]:
            return places[0] if len(places) == 1 else None
    return None


def with_equals_signs(tokens: Tokens, marking: Marking) -> Tokens:
    """Turns `TP 3, FP 4` into `TP = 3, FP = 4`."""
    bare = {
        index
        for index, (token, after) in enumerate(pairwise(tokens))
        if token.kind == "word" and after.kind == "number" and after.spaced
    }
    if 0 not in bare or any(token.kind in "=:" for token in tokens):
        return tokens
    known = _known_labels(marking)
    if any(_place(tokens[index].text, known) is None for index in bare):
        return tokens
    signed = []
    for index, token in enumerate(tokens):
        signed += [token, token._replace(kind="=", text="=")] if index in bare else [token]
    return signed


def _count_upwards(labels: Sequence[str]) -> bool:
    """Whether they are like `p1, p2, p3`."""
    numbers = [tuple(map(float, _NUMBER.findall(label))) for label in labels]
    stems = {_NUMBER.sub("", label) for label in labels}
    return len(stems) == 1 and all(one < other for one, other in pairwise(numbers))


def in_order_asked(entries: list[Node], marking: Marking) -> list[Node]:
    """Labels outrank positions. Those that cannot be placed may contradict the order, so they are refused."""
    labels = {index: entry.text for index, entry in enumerate(entries) if entry.op == "labelled"}
    known = _known_labels(marking) if labels else []
    if not labels or not (known or marking.key.in_question):
        return entries
    places = {index: place for index, text in labels.items() if (place := _place(text, known)) is not None}
    strange = [text for index, text in labels.items() if index not in places]
    in_place = all(index == place for index, place in places.items())
    if in_place and (len(set(strange)) <= 1 or _count_upwards(strange)):
        return entries
    by_place = {place: entries[index] for index, place in places.items()}
    others = [entry for index, entry in enumerate(entries) if index not in places]
    if len(entries) == len(known) == len(by_place) + len(others) and len(others) <= 1:
        return [by_place.get(place) or others[0] for place in range(len(known))]
    raise Unreadable("labels-in-doubt")


def refuse_other_quantity(label: Tokens, marking: Marking) -> None:
    """Where OR is asked for, `ln(OR) = 3` does not say that OR is 3."""
    if not marking.key.labels or not any(token.kind in _ARITHMETIC for token in label):
        return
    own = _known_labels(marking)[0]
    if _spelt(written(label)) in own and label[0].kind != "|":
        return
    if any(_spelt(token.text) in own for token in label if token.kind not in _ARITHMETIC):
        raise Unreadable("label-of-another", at=label[0].position)
