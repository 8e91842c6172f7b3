"""Puts a list's entries in the order asked, by their labels."""

import re
from collections.abc import Sequence
from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.wording.entry_names import entry_names, names_another, place_of
from problemgen.maths.numeric.tree import Node, Unreadable

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def _count_upwards(labels: Sequence[str]) -> bool:
    """Whether they are like `p1, p2, p3`."""
    numbers = [tuple(map(float, _NUMBER.findall(label))) for label in labels]
    stems = {_NUMBER.sub("", label) for label in labels}
    return len(stems) == 1 and all(one < other for one, other in pairwise(numbers))


def in_order_asked(entries: list[Node], marking: Marking) -> list[Node]:
    """Labels outrank positions. Those that cannot be placed may contradict the order, so they are refused."""
    labels = {index: entry.text for index, entry in enumerate(entries) if entry.op == "labelled"}
    known = entry_names(marking.key, marking.known) if labels else []
    if not labels or not (known or marking.key.in_question):
        return entries
    places = {index: place for index, text in labels.items() if (place := place_of(text, known)) is not None}
    strange = [text for index, text in labels.items() if index not in places]
    in_place = all(index == place for index, place in places.items())
    by_place = {place: entries[index] for index, place in places.items()}
    others = [entry for index, entry in enumerate(entries) if index not in places]
    if in_place and (len(set(strange)) <= 1 or _count_upwards(strange)):
        ordered = entries
    elif len(entries) == len(known) == len(by_place) + len(others) and len(others) <= 1:
        ordered = [by_place.get(place) or others[0] for place in range(len(known))]
    else:
        raise Unreadable("labels-in-doubt")
    for entry, spellings in zip(ordered, known, strict=False):
        if entry.op == "labelled" and entry.text in strange and names_another(entry.text, spellings):
            raise Unreadable("label-of-another")
    return ordered
